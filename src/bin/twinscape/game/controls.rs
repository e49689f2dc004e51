//! The default bindings.

use super::Act;
use super::rules::MOST_PLAYERS;
use twinscape::Result;
use twinscape::input::{Bindings, Chord, Device};

/// The first player's keys, the second player's, and either's gamepad.
const PLAY: [(Act, [&str; 3]); 15] = [
    (Act::Left, ["a,left", "j", "left stick left,pad left"]),
    (Act::Right, ["d,right", "l", "left stick right,pad right"]),
    (Act::Up, ["page up", "", "left stick up,pad up"]),
    (Act::Down, ["s,down", "k", "left stick down,pad down"]),
    (Act::Jump, ["space,w,up", "i", "pad south"]),
    (Act::Run, ["left shift", "right shift", "right trigger"]),
    (Act::Interact, ["e", "o", "pad west"]),
    (Act::Ability, ["f,x", "semicolon", "pad east"]),
    (Act::Switch, ["r", "p", "pad right shoulder"]),
    (Act::Peek, ["q", "u", "left trigger"]),
    (Act::Rewind, ["z,backspace", "m", "pad left shoulder"]),
    (Act::Retry, ["t", "", "pad back"]),
    (Act::Next, ["tab", "h", "pad north,right stick right"]),
    (Act::Previous, ["grave,shift+tab", "", "right stick left"]),
    (Act::Pause, ["escape", "", "pad start"]),
];
const MENU: [(Act, [&str; 3]); 7] = [
    (Act::MenuUp, ["up,w,wheel up", "", "pad up,left stick up"]),
    (Act::MenuDown, ["down,s,wheel down", "", "pad down,left stick down"]),
    (Act::MenuLeft, ["left,a", "", "pad left,left stick left"]),
    (Act::MenuRight, ["right,d", "", "pad right,left stick right"]),
    (Act::Confirm, ["enter,space,keypad enter", "", "pad south"]),
    (Act::Back, ["escape,mouse right", "", "pad east"]),
    (Act::Click, ["mouse left", "", ""]),
];
const ALWAYS: [(Act, [&str; 3]); 2] = [(Act::Overlay, ["f1", "", ""]), (Act::Fullscreen, ["f11,alt+enter", "", ""])];

const IN_PLAY: u32 = 1;
const IN_MENUS: u32 = 2;

pub fn defaults() -> Result<Bindings<Act>> {
    let mut bindings = Bindings::new(MOST_PLAYERS);
    bindings.oppose(Act::Left, Act::Right).oppose(Act::Up, Act::Down);
    for (number, action) in (1..).zip(Act::POSSESS) {
        bindings.bind(0, action, format!("{number}").parse::<Chord>()?);
    }
    for player in 0..MOST_PLAYERS {
        for (action, names) in PLAY.into_iter().chain(MENU).chain(ALWAYS) {
            let [keys @ .., pad] = names;
            for name in keys[player].split(',').chain(pad.split(',')).filter(|name| !name.is_empty()) {
                bindings.bind(player, action, name.parse::<Chord>()?);
            }
            let is_in = |table: &[(Act, [&str; 3])]| table.iter().any(|(own, _)| *own == action);
            let command = bindings.command_mut(player, action);
            command.groups = if is_in(&ALWAYS) {
                IN_PLAY | IN_MENUS
            } else if is_in(&MENU) {
                IN_MENUS
            } else {
                IN_PLAY
            };
            command.essential = is_in(&MENU) || action == Act::Pause;
            match action {
                Act::Overlay | Act::Back => command.locked.push(Device::Keyboard),
                Act::Click => command.locked.push(Device::Mouse),
                _ => {}
            }
        }
        for held_by_the_game in [Act::Steady, Act::Skim] {
            bindings.command_mut(player, held_by_the_game).locked =
                vec![Device::Keyboard, Device::Mouse, Device::Gamepad];
        }
    }
    Ok(bindings)
}
