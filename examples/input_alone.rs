//! The input layer with an action type of its own, and no window or GPU. Any event source can feed it.

use twinscape::input::ActionEvent;
use twinscape::input::{Bindings, Chord, Combo, ComboBuffer, Combos, Event, Input};

twinscape::actions! {
    enum Ship { Thrust = "thrust", Fire = "fire" }
}

fn main() -> twinscape::Result<()> {
    let mut defaults = Bindings::new(1);
    defaults.bind(0, Ship::Thrust, "w".parse::<Chord>()?).bind(0, Ship::Fire, "space".parse::<Chord>()?);
    // What a player might write in a file, which `Bindings::load` would read.
    let mut input = Input::new(defaults.with_toml("version = 1\n[player1]\nfire = [\"ctrl+f\", \"pad south\"]")?);

    let down = ActionEvent::down(Ship::Thrust);
    let up = ActionEvent::up(Ship::Thrust);
    let combos = Combos::new([Combo::new([down, up, down], 15, "boost", ())])?;
    let mut buffer = ComboBuffer::default();

    let ticks: [&[(&str, bool)]; 4] =
        [&[("w", true)], &[("w", false)], &[("w", true), ("left ctrl", true), ("f", true), ("f", false)], &[]];
    for (keys, tick) in ticks.into_iter().zip(0..) {
        for &(name, down) in keys {
            input.push(Event::key(name.parse()?, down));
        }
        input.tick();
        if input.actions(0).just_pressed(Ship::Fire) {
            println!("tick {tick}: fire");
        }
        for &event in input.events(0) {
            buffer.push(event, tick);
            if let Some((combo, ())) = combos.matched(&buffer) {
                println!("tick {tick}: {combo}");
            }
        }
    }
    Ok(())
}
