use super::*;

const DOOR: Kind = Kind::Door { locked: false, open: false, needs_all: false };
const WATER: Kind = Kind::Water { drained: false, needs_all: false };

fn node(ability: Ability) -> (Kind, [i32; 4]) {
    (Kind::Node { abilities: [ability, Ability::None] }, [0, 1, 1, 1])
}

#[test]
fn each_ability_gets_past_its_obstacle_and_only_in_its_reality() {
    let ground = ["..........", "1.........", "##########"];
    let cases = [
        (Ability::Keycard, ground, Some((Kind::Door { locked: true, open: false, needs_all: false }, [3, 0, 1, 2]))),
        (Ability::Axe, ground, Some((Kind::Tree, [3, 0, 1, 2]))),
        (Ability::Phase, ["...%......", "1..%......", "##########"], None),
        (Ability::WaterWalk, ["..........", "1.........", "###....###"], Some((WATER, [3, 2, 4, 1]))),
    ];
    for (ability, rows, obstacle) in cases {
        let level = layout(&rows, &[node(ability)].into_iter().chain(obstacle).collect::<Vec<_>>());
        let gets_past = |first: &str| {
            body(&played(&level, &format!("2; {first}; 40 right; 1 right ability; 100 right")), 1).area.x > 8 * CELL
        };
        assert!(gets_past("1 interact") && !gets_past("1") && !gets_past("1 interact; 1 switch"), "{ability:?}");
    }
}

#[test]
fn a_felled_tree_bridges_a_gap_as_long_as_it_was_tall() {
    let level = layout(&["........", "1.......", "###..###"], &[node(Ability::Axe), (Kind::Tree, [2, 0, 1, 2])]);
    assert!(body(&played(&level, "2; 1 interact; 20 right; 1 ability; 90 right"), 1).area.x > 6 * CELL);
}

#[test]
fn a_plate_holds_its_own_door_open_which_waits_for_an_agent_to_leave() {
    let things = [(Kind::Plate { targets: vec![1] }, [0, 0, 1, 1]), (DOOR, [3, 0, 1, 1]), (DOOR, [6, 0, 1, 1])];
    let mut stage = played(&layout(&["21......", "########"], &things), "2; 20 right; 1 possess2; 12 right");
    let open = |stage: &Stage| [1, 2].map(|index| stage.get::<Gate>(stage.resources.things[index]).open);
    assert!(!stage.get::<Sensor>(stage.resources.things[0]).on);
    assert_eq!(open(&stage), [true, false]);
    run(&mut stage, "1 next; 60 right");
    assert_eq!((open(&stage), body(&stage, 1).area.right()), ([false, false], 6 * CELL));
}

#[test]
fn water_takes_an_agent_unless_a_switch_has_drained_it() {
    let level =
        layout(&["1...", "#..#", "####"], &[(Kind::Switch { targets: vec![1] }, [0, 0, 1, 1]), (WATER, [1, 1, 2, 1])]);
    assert!(played(&level, "2; 15 right; 60").progress().failed);
    assert!(!played(&level, "2; 1 interact; 15 right; 60").progress().failed);
}

#[test]
fn a_switch_into_a_wall_is_refused_and_names_the_agent_and_the_wall() {
    let level = layout(&["1.2b.", "#####"], &[]);
    let progress = played(&level, "1 possess2; 10 right; 1 possess1; 1 switch").progress();
    assert_eq!((progress.in_b, progress.obstructed, progress.cues), (false, 2, Cue::Refuse.bit()));
    assert_eq!(progress.obstruction, Rect::new(3 * CELL, 0, CELL, CELL));
    assert!(played(&level, "1 switch").progress().in_b);
}

#[test]
fn a_level_is_won_only_when_every_agent_stands_in_a_goal() {
    let mut stage = played(&layout(&["12...", "#####"], &[(Kind::Goal, [4, 0, 1, 1])]), "60 right");
    assert!(body(&stage, 1).in_goal && !stage.progress().won);
    run(&mut stage, "1 previous; 60 right");
    assert!(stage.progress().won);
}

#[test]
fn two_players_move_only_their_own_agents_and_cannot_take_each_others() {
    let level = Layout { players: 2, ..layout(&["1...2...3", "#########"], &[]) };
    let start = Stage::begin(&level).unwrap();
    let moved = |lines: &str| {
        [1, 2, 3].map(|number| (body(&played(&level, lines), number).area.x - body(&start, number).area.x).signum())
    };
    assert_eq!(moved("9 right 2:left"), [1, -1, 0]);
    assert_eq!(moved("1 possess2; 9 right"), [1, 0, 0]);
    assert_eq!(moved("1 next; 9 left"), [0, 0, -1]);
}
