use super::*;
use twinscape::input::{Bindings, Consume, Context, Event, Input};

fn flat() -> Layout {
    let [air, floor] = [".", "#"].map(|cell| cell.repeat(40));
    layout(&[&air, &air, &air, &air, &format!("{}1{}", &air[..10], &air[..29]), &floor], &[])
}

#[test]
fn a_held_jump_clears_two_cells_and_a_tap_is_a_short_hop() {
    let height = |lines| {
        let mut stage = played(&flat(), "2");
        body(&stage, 1).area.y - run(&mut stage, lines)
    };
    assert!((2 * CELL + 1..3 * CELL).contains(&height("60 jump")));
    assert!((8..=CELL + 4).contains(&height("1 jump; 59")));
}

#[test]
fn speed_builds_up_and_dies_down_over_a_few_ticks() {
    let speed = |lines| body(&played(&flat(), lines), 1).speed[0];
    assert!((1..Tuning::STANDARD.walk_speed).contains(&speed("2; 2 right")));
    assert_eq!(speed("2; 10 right"), Tuning::STANDARD.walk_speed);
    assert!(speed("2; 10 right; 2") > 0 && speed("2; 10 right; 8") == 0);
}

#[test]
fn a_jump_works_for_a_tenth_of_a_second_after_an_edge() {
    let jumps_after = |ticks: u32| {
        let mut stage = played(&layout(&["1....", "#....", ".....", ".....", "....."], &[]), "2");
        while body(&stage, 1).grounded {
            run(&mut stage, "1 right");
        }
        run(&mut stage, &format!("{ticks}; 1 jump"));
        body(&stage, 1).speed[1] < 0
    };
    assert!(jumps_after(5) && !jumps_after(7));
}

#[test]
fn a_jump_pressed_just_before_landing_happens_once() {
    let jumps = |early: u32| {
        let level = layout(&["1", ".", ".", ".", "#"], &[]);
        let landing = (1..).find(|ticks| body(&played(&level, &ticks.to_string()), 1).grounded).unwrap();
        let mut stage = played(&level, &format!("{}; 1 jump", landing - early));
        (0..120).filter(|_| run(&mut stage, "1") < i32::MAX && agent(&stage, 1).cues & Cue::Jump.bit() != 0).count()
    };
    assert_eq!((jumps(5), jumps(12)), (1, 0));
}

#[test]
fn a_head_that_clips_a_corner_slides_past_it() {
    let clears = |overlap: i32| {
        let mut level = layout(&["...", "...", "#..", "...", ".1.", "###"], &[]);
        level.things[0].area.x -= 2 + overlap;
        run(&mut played(&level, "2"), "30 jump") < 3 * CELL
    };
    assert!(clears(4) && !clears(6));
}

#[test]
fn no_speed_carries_an_agent_through_a_wall_or_a_ledge() {
    let mut level = layout(&["1....#..", ".....#..", ".....#..", "=====#..", "........"], &[]);
    let fastest = 1 << 16;
    level.tuning = Tuning {
        walk_speed: fastest,
        air_acceleration: fastest,
        gravity: fastest,
        fall_speed: fastest,
        ..level.tuning
    };
    let area = body(&played(&level, "10 right"), 1).area;
    assert_eq!((area.right(), area.bottom()), (5 * CELL, 3 * CELL));
}

#[test]
fn agents_stand_on_each_other_and_are_carried() {
    let mut stage =
        played(&layout(&["........", "........", "........", "2.......", "1.......", "########"], &[]), "5; 30 right");
    assert!(body(&stage, 1).area.x > 2 * CELL);
    assert_eq!(body(&stage, 2).area, body(&stage, 1).area.moved(0, -CELL));
    run(&mut stage, "10; 10 jump");
    assert_eq!(body(&stage, 2).area.bottom(), body(&stage, 1).area.y);
    run(&mut stage, "40; 1 possess2; 1 down jump; 30");
    assert_eq!(body(&stage, 2).area.y, body(&stage, 1).area.y);
}

#[test]
fn a_rising_head_catches_a_falling_agent() {
    for wait in 2..16 {
        let stage = played(&layout(&["2", ".", ".", ".", ".", "1", "#"], &[]), &format!("{wait}; 90 jump"));
        assert_eq!(body(&stage, 2).area.bottom(), body(&stage, 1).area.y, "after waiting {wait}");
    }
}

/// Keys through the default bindings into the game: `+d` is a press, `-d` a release, `*d` a repeat, a number ticks.
fn typed(steps: &str) -> (State, i8) {
    let bindings: Bindings<Act> = crate::game::controls::defaults().unwrap();
    let mut input = Input::new(bindings);
    let mut stage = played(&flat(), "2");
    input.add_context(Context::new("game", 0, [Act::Left, Act::Right], Consume::Bound));
    for step in steps.split(' ') {
        match step.parse::<u32>() {
            Err(_) => input.push(Event::Key {
                key: step[1..].parse().unwrap(),
                down: !step.starts_with('-'),
                repeat: step.starts_with('*'),
            }),
            Ok(ticks) => (0..ticks).for_each(|_| {
                input.tick();
                stage.step(&input.events(0).iter().map(|&event| PlayerEvent { player: 0, event }).collect::<Vec<_>>());
            }),
        }
    }
    (agent(&stage, 1).state, agent(&stage, 1).facing)
}

#[test]
fn key_repeats_walk_and_never_run() {
    assert_eq!(typed(&format!("+d{}", " *d 1".repeat(30))), (State::Walk, 1));
}

#[test]
fn a_double_tap_runs_and_keeps_running_through_a_turn() {
    assert_eq!(typed("+d 4 -d 4 +d 30"), (State::Run, 1));
    assert_eq!(typed("+d -d +d 5"), (State::Run, 1));
    assert_eq!(typed("+d 4 -d 4 +d 20 -d 2 +a 10"), (State::Run, -1));
    assert_eq!(typed("+d 4 -d 4 +d 20 -d 30 +d 10"), (State::Walk, 1));
}

#[test]
fn a_slow_second_tap_walks() {
    assert_eq!(typed("+d 4 -d 120 +d 10"), (State::Walk, 1));
}

#[test]
fn the_newest_events_decide_a_combo() {
    assert_eq!(typed("+a -a +d -d +d 10"), (State::Run, 1));
    assert_eq!(typed("+a 2 -a 2 +d 10"), (State::Walk, 1));
}

#[test]
fn with_run_on_a_button_a_double_tap_walks() {
    assert_eq!(agent(&played(&flat(), "3 steady right; 3 steady; 9 steady right"), 1).state, State::Walk);
    assert_eq!(agent(&played(&flat(), "9 steady right run"), 1).state, State::Run);
}

#[test]
fn down_forward_ability_vaults_further_than_a_dash() {
    let mut level = flat();
    level.things.push(Thing { kind: Kind::Node { abilities: [Ability::Dash; 2] }, ..level.things[0].clone() });
    let after = |lines: &str| played(&level, &format!("2; 1 interact; {lines}"));
    assert_eq!(agent(&after("2 down; 2 right; 2 right ability"), 1).state, State::Jump);
    assert_eq!(agent(&after("2 right; 2 right ability"), 1).state, State::Dash);
    assert!(
        body(&after("2 down; 2 right; 32 right ability"), 1).area.x
            > body(&after("2; 2 right; 32 right ability"), 1).area.x
    );
}
