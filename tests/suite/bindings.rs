use twinscape::input::*;

use crate::fixtures::Folder;
use crate::input_cases::Act::*;
use crate::input_cases::{Act, chord};

fn bindings() -> Bindings<Act> {
    let mut bindings = crate::input_cases::bindings();
    bindings.command_mut(0, Confirm).essential = true;
    bindings.command_mut(0, Back).locked.push(Device::Keyboard);
    bindings
}

#[test]
fn two_clashes_are_both_shown_and_can_be_swapped() {
    let mut change = Rebinding::new(&bindings());
    change.replace(0, Left, Some(chord("a")), Some(chord("d"))).unwrap();
    change.replace(0, Jump, Some(chord("space")), Some(chord("1"))).unwrap();
    assert_eq!(
        change.clashes().iter().map(|clash| (clash.action, clash.other_action)).collect::<Vec<_>>(),
        [(Left, Right), (Jump, One)]
    );
    assert!(change.clone().finish().is_err());
    change.swap().unwrap();
    let swapped = change.finish().unwrap();
    assert_eq!(
        [Left, Right, Jump, One].map(|action| swapped.command(0, action).chords[0].to_string()),
        ["d", "a", "1", "space"]
    );
}

#[test]
fn the_last_confirm_control_and_a_locked_one_cannot_be_taken() {
    let mut change = Rebinding::new(&bindings());
    let refusal = |outcome: twinscape::Result<()>| outcome.unwrap_err().to_string();
    assert!(refusal(change.replace(0, Confirm, Some(chord("enter")), None)).contains("no keyboard control"));
    assert!(refusal(change.replace(0, Back, Some(chord("escape")), Some(chord("b")))).contains("locked"));
    change.replace(0, Back, None, Some(chord("pad east"))).unwrap();
    change.replace(0, Jump, None, Some(chord("enter"))).unwrap();
    assert!(refusal(change.swap()).contains("\"confirm\" would be left"));
}

#[test]
fn a_prompt_hears_a_chord_a_lone_modifier_and_a_stick_that_was_at_rest() {
    let key = |name: &str, down| Event::key(name.parse().unwrap(), down);
    let pad = Event::PadAdded { pad: PadId(5), identity: 0, style: PadStyle::Xbox };
    let cases = [
        (vec![key("right ctrl", true), key("k", true)], "ctrl+k"),
        (vec![key("enter", false), key("left alt", true), key("left alt", false)], "left alt"),
        (vec![pad, Event::PadAxis(PadId(5), PadAxis::LeftTrigger, 0.9)], "left trigger"),
    ];
    for (events, wanted) in cases {
        let mut input = Input::new(bindings());
        let mut prompt = ControlPrompt::default();
        input.add_context(Context::new("prompt", 0, [], Consume::CaptureAll));
        let heard = events.into_iter().find_map(|event| {
            input.push(event);
            input.tick();
            prompt.poll(&input)
        });
        assert_eq!(heard, Some(chord(wanted)));
    }
}

#[test]
fn labels_follow_the_layout_and_the_pad() {
    let label = |name: &str, style| chord(name).trigger().label(style, |key| (key.to_string() == "w").then_some('z'));
    assert_eq!(
        ["w", "space", "pad south", "pad up", "right trigger"].map(|name| label(name, PadStyle::Nintendo)),
        ["Z", "Space", "B", "D-pad up", "ZR"]
    );
    assert_eq!(label("pad south", PadStyle::PlayStation), "Cross");
}

#[test]
fn a_mistake_in_the_file_names_its_line_and_the_nearest_name_and_is_not_destroyed() {
    let folder = Folder::new();
    let cases = [
        ("jmup = [\"w\"]", "line 3: unknown action \"jmup\"; the nearest is \"jump\""),
        ("jump = [\n\"w\",\n\"spcae\"]", "line 5: unknown control \"spcae\"; the nearest is \"space\""),
        ("confirm = []", "line 3: \"confirm\" would be left"),
        ("jump = \"enter\"", "line 3: \"enter\" is bound to both"),
        ("jump = [w]", "line 3"),
    ];
    for (line, wanted) in cases {
        let content = format!("version = 1\n[player1]\n{line}\n");
        let path = folder.write("bindings.toml", &content);
        let message = bindings().load(&path).unwrap_err().to_string();
        assert!(message.contains("bindings.toml") && message.contains(wanted), "{message}");
        assert_eq!(std::fs::read_to_string(bindings().save(&path, &bindings()).unwrap().unwrap()).unwrap(), content);
        assert_eq!(bindings().load(&path), Ok(bindings()));
    }
}

#[test]
fn a_sound_file_is_replaced_even_if_the_new_bindings_could_not_go_back_to_it() {
    let folder = Folder::new();
    let mut changed = bindings();
    let path = folder.write("bindings.toml", bindings().to_toml(&bindings()));
    changed.bind(0, Confirm, chord("mouse middle"));
    assert_eq!((changed.save(&path, &bindings()), bindings().load(&path)), (Ok(None), Ok(changed)));
}

#[test]
fn a_saved_file_keeps_the_players_changes_and_follows_later_defaults_elsewhere() {
    let mut changed = bindings();
    let mut later = bindings();
    changed.bind(0, Jump, chord(";"));
    later.bind(0, Jump, chord("j")).bind(0, Left, chord("k")).dead_zone = 0.5;
    let file = changed.to_toml(&bindings());
    let loaded = later.with_toml(&file).unwrap();
    assert_eq!((loaded.command(0, Jump), loaded.command(0, Left)), (changed.command(0, Jump), later.command(0, Left)));
    assert!(loaded.dead_zone == 0.5 && file.contains("\"semicolon\""));
    assert_eq!(
        later.with_toml(&file.replace("# left =", "left =")).unwrap().command(0, Left),
        changed.command(0, Left)
    );
}

#[test]
fn a_prompt_does_not_take_the_alt_of_alt_tab() {
    let mut input = Input::new(bindings());
    let mut prompt = ControlPrompt::default();
    input.add_context(Context::new("prompt", 0, [], Consume::CaptureAll));
    let alt = |down| Event::key("left alt".parse().unwrap(), down);
    for events in [vec![alt(true)], vec![alt(false), Event::FocusLost]] {
        events.into_iter().for_each(|event| input.push(event));
        input.tick();
        assert_eq!(prompt.poll(&input), None);
    }
}

#[test]
fn a_prompt_that_has_answered_remembers_no_modifier_and_no_rested_stick() {
    let mut input = Input::new(bindings());
    let mut prompt = ControlPrompt::default();
    input.add_context(Context::new("prompt", 0, [], Consume::CaptureAll));
    let mut answer = |events: &[Event]| {
        events.iter().for_each(|&event| input.push(event));
        input.tick();
        prompt.poll(&input)
    };
    let key = |name: &str| Event::key(name.parse().unwrap(), true);
    let trigger = |value| Event::PadAxis(PadId(5), PadAxis::LeftTrigger, value);
    assert_eq!(answer(&[key("left ctrl"), key("k")]), Some(chord("ctrl+k")));
    assert_eq!(answer(&[key("j")]), Some(chord("j")));
    assert_eq!(answer(&[Event::PadAdded { pad: PadId(5), identity: 0, style: PadStyle::Xbox }]), None);
    assert_eq!([answer(&[trigger(0.9)]), answer(&[trigger(1.0)])], [Some(chord("left trigger")), None]);
}

#[test]
fn a_swap_that_would_leave_the_other_command_with_no_control_is_refused() {
    let mut change = Rebinding::new(&bindings());
    change.replace(0, Jump, None, Some(chord("1"))).unwrap();
    assert!(change.swap().unwrap_err().to_string().contains("\"one\" would be left with no control"));
    assert_eq!(change.clashes().len(), 1);
}

#[test]
fn a_stick_as_a_vector_keeps_its_direction_and_grows_from_a_round_dead_zone() {
    let mut bindings = Bindings::new(1);
    bindings.dead_zone = 0.25;
    bindings.bind(0, Right, chord("left stick right")).bind(0, Jump, chord("left stick down"));
    let mut input = Input::new(bindings);
    input.push(Event::PadAdded { pad: PadId(5), identity: 0, style: PadStyle::Xbox });
    let vector = |input: &mut Input<Act>, [x, y]: [f32; 2]| {
        input.push(Event::PadAxis(PadId(5), PadAxis::LeftStickRight, x));
        input.push(Event::PadAxis(PadId(5), PadAxis::LeftStickDown, y));
        input.tick();
        input.vector(0, [Left, Right], [One, Jump]).map(|part| (part * 100.0).round())
    };
    let leans = [[0.15, 0.19], [0.18, 0.24], [0.99, 0.1], [1.0, 1.0]];
    assert_eq!(leans.map(|lean| vector(&mut input, lean)), [[0.0, 0.0], [4.0, 5.0], [99.0, 10.0], [71.0, 71.0]]);
    input.add_context(Context::new("menu", 0, [Confirm], Consume::CaptureAll));
    assert_eq!(vector(&mut input, [1.0, 0.0]), [0.0; 2]);
}
