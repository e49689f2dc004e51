//! Faults that simple input layers have. Gamepads, layouts and combos are also tested on SDL and in the game.

use std::time::Duration;

use twinscape::input::*;
use twinscape::profile::Allocations;

twinscape::actions! {
    pub enum Act { Left = "left", Right = "right", Jump = "jump", One = "one", ShiftOne = "shift_one", Confirm = "confirm", Back = "back" }
}
use Act::*;

pub fn chord(name: &str) -> Chord {
    name.parse().unwrap()
}

pub fn bindings() -> Bindings<Act> {
    let mut bindings = Bindings::new(1);
    let keys = [
        (Left, "a"),
        (Left, "left"),
        (Right, "d"),
        (Right, "right"),
        (Jump, "space"),
        (Jump, "w"),
        (Jump, "wheel up"),
        (One, "1"),
    ];
    for (action, name) in keys.into_iter().chain([(ShiftOne, "shift+1"), (Confirm, "enter"), (Back, "escape")]) {
        bindings.bind(0, action, chord(name));
    }
    bindings.oppose(Left, Right);
    bindings
}

/// `+key` is a press, `-key` a release and `*key` a repeat. Each `|` runs a tick, and adds a letter for `watched`:
/// P for just pressed, H for held, R for just released, X for released and pressed again, and a dot for nothing.
fn feed(input: &mut Input<Act>, steps: &str, watched: Act) -> String {
    let mut letters = String::new();
    for step in steps.split(' ') {
        if step == "|" {
            input.tick();
            letters.push(match (input.actions(0).phase(watched), input.actions(0).just_released(watched)) {
                (Phase::Pressed, again) => {
                    if again {
                        'X'
                    } else {
                        'P'
                    }
                }
                (Phase::Held, _) => 'H',
                (Phase::Released, just) => {
                    if just {
                        'R'
                    } else {
                        '.'
                    }
                }
            });
        } else {
            input.push(Event::Key {
                key: step[1..].parse().unwrap(),
                down: !step.starts_with('-'),
                repeat: step.starts_with('*'),
            });
        }
    }
    letters
}

fn seen(steps: &str, watched: Act) -> String {
    feed(&mut Input::new(bindings()), steps, watched)
}

#[test]
fn a_tap_within_one_tick_is_never_lost_nor_is_a_second() {
    assert_eq!(seen("+space -space | | |", Jump), "PR.");
    assert_eq!(seen("+space -space +space -space | | | |", Jump), "PPR.");
}

#[test]
fn a_press_in_a_frame_with_no_tick_shows_in_exactly_one_later_tick() {
    let mut input = Input::new(bindings());
    let mut step = twinscape::sim::FixedStep::new(60, 8);
    feed(&mut input, "+space", Jump);
    let ticks = [5, 46].map(|milliseconds| step.advance(Duration::from_millis(milliseconds)));
    assert_eq!((ticks, feed(&mut input, "| | |", Jump).as_str()), ([0, 3], "PHH"));
}

#[test]
fn a_release_and_a_press_in_one_tick_is_a_second_press() {
    assert_eq!(seen("+space | -space +space | |", Jump), "PXH");
}

#[test]
fn key_repeats_are_one_press_and_one_release() {
    assert_eq!(seen(&format!("+d{} -d |", " *d |".repeat(30)), Right), format!("P{}R", "H".repeat(29)));
}

#[test]
fn an_action_stays_held_while_any_of_its_keys_is() {
    let mut input = Input::new(bindings());
    assert_eq!(feed(&mut input, "+a | +left | -a |", Left), "PPH");
    assert!(input.actions(0).held_for(Left, 3) && !input.actions(0).held_for(Left, 4));
}

#[test]
fn a_second_key_gives_a_new_press_that_a_buffer_can_take_once() {
    let mut input = Input::new(bindings());
    feed(&mut input, "+w |", Jump);
    assert!(input.actions_mut(0).consume(Jump, 6));
    feed(&mut input, "+space | | |", Jump);
    assert_eq!([1, 6, 6].map(|within| input.actions_mut(0).consume(Jump, within)), [false, true, false]);
}

#[test]
fn a_release_with_no_press_does_nothing() {
    assert_eq!(seen("-space | *space |", Jump), "..");
}

#[test]
fn losing_focus_releases_everything_and_asks_for_a_pause() {
    let mut input = Input::new(bindings());
    feed(&mut input, "+d |", Right);
    input.push(Event::FocusLost);
    assert_eq!((feed(&mut input, "|", Right).as_str(), input.interrupted()), ("R", true));
    assert_eq!((feed(&mut input, "+d |", Right).as_str(), input.interrupted()), ("P", false));
}

#[test]
fn a_key_held_while_a_menu_opens_does_nothing_there_until_pressed_again() {
    let mut input = Input::new(bindings());
    input.add_context(Context::new("game", 0, [Right], Consume::Bound));
    assert_eq!(feed(&mut input, "+enter +d |", Right), "P");
    input.add_context(Context::new("menu", 1, [Confirm], Consume::All));
    assert_eq!(feed(&mut input, "*enter | *enter +right | -enter | +enter |", Confirm), "...P");
    assert!(!input.actions(0).active(Right));
    input.reset();
    assert_eq!(feed(&mut input, "*enter |", Confirm), ".");
}

#[test]
fn a_chord_hides_its_plain_key() {
    let steps = "+leftshift +1 | -leftshift | -1 | +1 |";
    assert_eq!([ShiftOne, One].map(|action| seen(steps, action)), ["PHR.", "...P"]);
}

#[test]
fn of_opposite_directions_the_last_pressed_wins_or_neither() {
    let steps = "+left | +right | -right |";
    assert_eq!([Left, Right].map(|action| seen(steps, action)), ["PRP", ".PR"]);
    let mut neutral = bindings();
    neutral.opposites = Opposites::Neutral;
    assert_eq!([Left, Right].map(|action| feed(&mut Input::new(neutral.clone()), steps, action)), ["PRP", "..."]);
}

#[test]
fn listeners_changed_during_a_call_change_from_the_next_tick() {
    let mut input = Input::new(bindings());
    let mut listeners = Listeners::<Act, String>::default();
    let mut heard = String::new();
    let doomed = std::rc::Rc::new(std::cell::Cell::new(None));
    let shared = doomed.clone();
    listeners.add(Jump, Trigger::Pressed, move |heard, changes| {
        heard.push('a');
        changes.remove(shared.get().unwrap());
        changes.add(Jump, Trigger::Active, |heard, _| heard.push('c'));
    });
    doomed.set(Some(listeners.add(Jump, Trigger::Active, |heard, _| heard.push('b'))));
    for steps in ["+space |", "|"] {
        feed(&mut input, steps, Jump);
        listeners.dispatch(input.actions(0), &mut heard);
        heard.push('|');
    }
    assert_eq!(heard, "ab|c|");
}

#[test]
fn a_capturing_overlay_gets_text_in_order_and_summed_motion_and_the_game_nothing() {
    let mut input = Input::new(bindings());
    input.add_context(Context::new("game", 0, Act::ALL.iter().copied(), Consume::Bound));
    input.add_context(Context::new("overlay", 1, [], Consume::CaptureKeyboardAndMouse));
    for letter in "wad".chars() {
        feed(&mut input, &format!("+{letter}"), Jump);
        input.push(Event::Text(letter));
        input.push(Event::MouseMotion { position: [0.0; 2], delta: [2.0, -1.0] });
    }
    input.tick();
    assert_eq!(
        (input.captured().text.as_str(), input.captured().motion, input.events(0)),
        ("wad", [6.0, -3.0], &[][..])
    );
}

#[test]
fn queue_order_holds_when_timestamps_run_backwards_and_the_cursor_steps_both_ways() {
    let mut input = Input::new(bindings());
    let space = "space".parse().unwrap();
    input.push(Event::key(space, true).at(Duration::from_secs(9)));
    input.push(Event::key(space, false).at(Duration::from_secs(1)));
    assert_eq!(feed(&mut input, "| |", Jump), "PR");
    let mut cursor = input.store().cursor(u64::MAX);
    assert!(!cursor.devices().key_down(space));
    assert!(cursor.back().unwrap().time.as_secs() == 1 && cursor.devices().key_down(space));
    assert!(cursor.back().is_some() && cursor.back().is_none() && cursor.forward().unwrap().time.as_secs() == 9);
}

#[test]
fn a_flood_of_events_loses_no_release_and_no_press_and_allocates_nothing() {
    let mut input = Input::new(bindings());
    let [a, w, one] = ["a", "w", "1"].map(|name| name.parse::<Key>().unwrap());
    feed(&mut input, "+a |", Left);
    let (allocations, ()) = Allocations::during(|| {
        [(a, false), (one, true), (one, false)].into_iter().for_each(|(key, down)| input.push(Event::key(key, down)));
        (0..10_000).for_each(|index| input.push(Event::key(w, index % 2 == 0)));
        input.push(Event::Wheel(1.0));
        input.tick();
        assert!(input.actions(0).just_released(Left) && input.actions(0).just_pressed(One));
        (0..5).for_each(|_| input.tick());
    });
    assert!(allocations.own == 0 && Act::ALL.iter().all(|&action| !input.actions(0).active(action)));
    assert_eq!(input.store().cursor(u64::MAX).devices(), *input.devices());
}

#[test]
fn the_longest_combo_wins_and_each_step_must_come_within_its_window() {
    let combo = |steps: &[Act], event| Combo::new(steps.iter().copied().map(ActionEvent::down), 10, event, ());
    let combos = Combos::new([combo(&[Right, Jump], "short"), combo(&[Left, Right, Jump], "long")]).unwrap();
    let matched = |presses: &[(Act, u64)]| {
        let mut buffer = ComboBuffer::default();
        for &(action, tick) in presses {
            buffer.push(ActionEvent::up(One), tick);
            buffer.push(ActionEvent::down(action), tick);
        }
        combos.matched(&buffer).map(|(event, ())| event)
    };
    assert_eq!(matched(&[(Left, 0), (Right, 10), (Jump, 20)]), Some("long"));
    assert_eq!(matched(&[(Left, 0), (Right, 11), (Jump, 20)]), Some("short"));
    assert_eq!(matched(&[(Right, 0), (One, 1), (Jump, 2)]), None);
}
