use std::time::Duration;

use super::*;
use crate::game::solver::{Budget, Verdict, audit, solve};
use crate::game::{Level, campaign, verify};

/// Searches that end by themselves get more time than any machine needs.
const AMPLE: Budget = Budget { time: Duration::from_secs(900), bytes: 1 << 30 };

fn verdict(layout: &Layout, muted: &[Act], budget: Budget) -> Verdict {
    solve(layout, muted, budget, |_| ()).unwrap().verdict
}

fn assert_won(layout: &Layout) {
    let Verdict::Won { script, ticks } = verdict(layout, &[], AMPLE) else { panic!("{layout:?}") };
    let end = verify::play(Stage::begin(layout).unwrap(), &script.parse().unwrap(), &[]);
    assert!(end.progress().won && end.ticks.0 == ticks);
}

#[test]
fn it_jumps_switches_in_the_air_stacks_and_works_a_switch() {
    assert_won(&layout(
        &["............", "............", "............", "1...........", "#aaa...bbb.#"],
        &[(Kind::Goal, [11, 3, 1, 1])],
    ));
    let door = Kind::Door { locked: false, open: false, needs_all: false };
    let things = [(door, [5, 4, 1, 2]), (Kind::Switch { targets: vec![0] }, [0, 2, 1, 1]), (Kind::Goal, [6, 5, 1, 1])];
    let rows = [".....##", ".....##", ".....##", "#....##", "#......", "#.1.2..", "#######"];
    assert_won(&layout(&rows, &things));
}

#[test]
fn a_goal_out_of_reach_is_none_and_a_search_that_is_cut_short_is_not() {
    let high = layout(&["....", "....", "...#", "...#", "1..#", "####"], &[(Kind::Goal, [3, 1, 1, 1])]);
    assert_eq!(verdict(&high, &[], AMPLE), Verdict::None);
    let low = layout(&["....", "....", "....", "...#", "1..#", "####"], &[(Kind::Goal, [3, 2, 1, 1])]);
    assert_won(&low);
    assert_eq!(verdict(&low, &[Act::Jump], AMPLE), Verdict::None);
    let last = Level::find("all-of-us").unwrap().layout;
    assert_eq!(verdict(&last, &[], Budget { time: Duration::ZERO, ..AMPLE }), Verdict::OutOfTime);
    assert_eq!(verdict(&last, &[], Budget { bytes: 1 << 16, ..AMPLE }), Verdict::OutOfMemory);
}

#[test]
fn an_audit_lists_a_needless_feature_and_what_no_solution_touches() {
    let node = (Kind::Node { abilities: [Ability::Dash; 2] }, [0, 0, 1, 1]);
    let mut layout =
        layout(&["......", "######", "......", "......", "1...#.", "######"], &[node, (Kind::Goal, [5, 4, 1, 1])]);
    layout.things.pop();
    let features = vec!["jump".to_owned(), "dash".to_owned()];
    let level = Level { features, ..Level::painted(layout, "grove", |_| false).unwrap() };
    let found = audit::audit(&level, None, AMPLE, |_, _| ()).unwrap();
    let verdicts: Vec<_> = found.searches.iter().map(|(feature, report)| (&feature[..], &report.verdict)).collect();
    assert!(matches!(verdicts[..], [("jump", Verdict::None), ("dash", Verdict::Won { .. })]), "{verdicts:?}");
    assert_eq!(found.untouched, level.layout.things[..1]);
}

/// The part of `scripts/audit` whose searches end soon.
#[test]
fn the_first_levels_and_those_that_teach_water_cannot_be_won_without_their_features() {
    for name in ["first-light", "leap-of-faith", "low-water", "stillwater"] {
        let entry = campaign::find(name).unwrap();
        let found = audit::audit(&entry.load().unwrap(), Some(&entry.solution().unwrap()), AMPLE, |_, _| ()).unwrap();
        assert!(
            !found.searches.is_empty() && found.searches.iter().all(|(_, own)| own.verdict == Verdict::None),
            "{name}"
        );
    }
}

/// Each `tests/shortcuts/LEVEL.FEATURE.txt` won that level without that feature, until the level was changed.
#[test]
fn no_known_shortcut_wins() {
    let paths: Vec<_> = std::fs::read_dir("tests/shortcuts").unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!paths.is_empty());
    for path in paths {
        let (name, feature) = path.file_stem().unwrap().to_str().unwrap().split_once('.').unwrap();
        let level = Level::find(name).unwrap();
        assert!(level.features.iter().any(|own| own == feature), "{path:?}");
        for (layout, muted) in [verify::without(feature, &level.layout).unwrap(), (level.layout, Vec::new())] {
            let end = verify::play(Stage::begin(&layout).unwrap(), &Script::open(&path).unwrap(), &muted);
            assert!(!end.progress().won, "{path:?}");
        }
    }
}
