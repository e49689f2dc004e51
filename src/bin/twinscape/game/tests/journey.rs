use std::collections::BTreeSet;

use super::*;
use crate::game::journey::JOURNEY;
use crate::game::present::captions::{self, Captions, PromptDevice};
use crate::game::present::painter::{BAR_TEXT_WIDTH, BOTTOM_BAR, TOP_BAR, wrapped};
use crate::game::present::{Presenter, SCREEN};
use crate::game::{Level, campaign, controls, timing};
use twinscape::map::WorldPos;
use twinscape::sim::Tick;

fn signs(level: &Level) -> impl Iterator<Item = &str> {
    level
        .layout
        .things
        .iter()
        .filter_map(|thing| if let Kind::Sign { text } = &thing.kind { Some(&text[..]) } else { None })
}

#[test]
fn the_map_has_each_level_once_and_side_paths_leave_from_their_own_chapter() {
    let mut stops: Vec<&str> = JOURNEY.stops().map(|stop| &stop.name[..]).collect();
    let mut levels: Vec<&str> = campaign::entries().map(|entry| entry.name).collect();
    assert_eq!(JOURNEY.main_path().last().map(|stop| &stop.name[..]), levels.last().copied());
    stops.sort_unstable();
    levels.sort_unstable();
    assert_eq!(stops, levels);
    for stop in JOURNEY.stops().filter(|stop| stop.is_optional()) {
        assert!(stop.rank > 0 && JOURNEY.before(stop).unwrap().chapter == stop.chapter, "{stop:?}");
    }
}

/// What decides a level's times: all but its signs.
fn fingerprint(layout: &Layout) -> u32 {
    let things = layout.things.iter().filter(|thing| !matches!(thing.kind, Kind::Sign { .. }));
    let described = |thing: &Thing| {
        let targets: Vec<Rect> = thing.kind.targets().iter().map(|&target| layout.things[target].area).collect();
        let kind = if targets.is_empty() { serde_json::json!(thing.kind) } else { thing.kind.class().into() };
        serde_json::json!([kind, thing.area, thing.presence, targets]).to_string()
    };
    let mut sum = flate2::Crc::new();
    sum.update(
        &serde_json::to_vec(&(&layout.cells, layout.reality, things.map(described).collect::<BTreeSet<_>>())).unwrap(),
    );
    sum.sum()
}

/// The file only grows. A level that is new, or whose `revision` has been raised, adds the line that this names.
#[test]
fn a_level_that_changes_gets_a_new_revision() {
    let known = std::fs::read_to_string("tests/fixtures/revisions.txt").unwrap();
    let keys: BTreeSet<_> = known.lines().map(|line| line.split(' ').next()).collect();
    assert_eq!(keys.len(), known.lines().count(), "a revision has two lines");
    let line = |stop: &crate::game::journey::Stop| {
        format!("{} {:08x}", stop.key(stop.revision), fingerprint(&Level::find(&stop.name).unwrap().layout))
    };
    let missing: Vec<String> = JOURNEY.stops().map(line).filter(|line| !known.lines().any(|own| own == line)).collect();
    assert!(missing.is_empty(), "raise `revision` in assets/campaign.toml, or add:\n{}", missing.join("\n"));
}

#[test]
fn no_solution_needs_close_timing_and_each_is_within_par() {
    for entry in campaign::entries() {
        let solution = entry.solution().unwrap();
        assert_eq!(timing::tight_lines(&entry.load().unwrap().layout, &solution).unwrap(), [], "{}", entry.name);
        assert!(solution.length().0 < entry.par().unwrap().into());
    }
}

#[test]
fn a_jump_from_the_very_edge_is_close_timing() {
    let level = layout(
        &["............", "............", "............", "1...........", "####....####"],
        &[(Kind::Goal, [11, 3, 1, 1])],
    );
    let tight = |run_up: u64, held: u64| {
        timing::tight_lines(&level, &format!("{run_up} right\n# over\n{held} right jump\n120 right").parse().unwrap())
    };
    assert_eq!(tight(41, 30).unwrap(), []);
    // The lowest jump that still clears the gap.
    let run_ups = |held: u64| (20..70).filter(|&run_up| tight(run_up, held).is_ok()).collect::<Vec<_>>();
    let (held, winning) = (1..30).map(|held| (held, run_ups(held))).find(|(_, own)| !own.is_empty()).unwrap();
    let lengths = winning[0]..=winning[winning.len() - 1];
    assert_eq!(tight(winning[0], held).unwrap()[0], timing::Tight { line: 1, lengths });
}

#[test]
fn every_level_has_its_own_hints_and_signs_that_fit_the_bar() {
    let bindings = controls::defaults().unwrap();
    let mut seen = BTreeSet::new();
    let ending = Level::embedded("assets/levels/ending.tmx", "ending").unwrap();
    for level in campaign::entries().map(|entry| entry.load().unwrap()).chain([ending]) {
        assert!(
            level.hints.texts.len() == 2 && level.hints.texts.iter().all(|text| seen.insert(text.clone())),
            "{}",
            level.name()
        );
        let captions = Captions::new(&level.layout, &bindings, &[PromptDevice::KEYBOARD], false, &|_| None);
        for sign in signs(&level) {
            assert_eq!(wrapped(&captions.fill(0, sign), BAR_TEXT_WIDTH).len(), 1, "{sign}");
        }
    }
}

#[test]
fn a_sign_on_the_main_path_names_each_control_before_a_solution_needs_it() {
    let mut taught = BTreeSet::new();
    for main in JOURNEY.main_path() {
        for stop in
            [main].into_iter().chain(JOURNEY.stops().filter(|stop| stop.is_optional() && stop.rank == main.rank))
        {
            let level = Level::find(&stop.name).unwrap();
            let mut known = taught.clone();
            known.extend(
                signs(&level).flat_map(captions::names_in).map(|name| name.replace(captions::HOW_TO_RUN, "run")),
            );
            let solution = level.hints.solution.unwrap();
            for own in (0..solution.length().0).flat_map(|tick| solution.events_after(Tick(tick))) {
                let is_stepping = Act::POSSESS.contains(&own.event.action) || own.event.action == Act::Previous;
                let action = if is_stepping { Act::Next } else { own.event.action };
                assert!(action == Act::Steady || known.contains(action.name()), "{}: {action:?}", stop.name);
            }
            if stop == main {
                taught = known;
            }
        }
    }
    assert!(["rewind", "retry", "peek", "possess1"].iter().all(|name| taught.contains(*name)), "{taught:?}");
}

#[test]
fn the_bars_never_cover_the_possessed_agent() {
    for entry in campaign::entries() {
        let level = entry.load().unwrap();
        let solution = entry.solution().unwrap();
        let mut stage = Stage::begin(&level.layout).unwrap();
        let mut presenter = Presenter::new(level, &stage).unwrap();
        while stage.ticks < solution.length() {
            stage.step(&solution.events_after(stage.ticks).collect::<Vec<_>>());
            presenter.tick(&stage);
            let area = body(&stage, stage.get::<Mind>(stage.resources.minds[0]).agent.into()).area;
            let camera = presenter.compose(&stage, 1.0).camera;
            let top = camera.screen_from_world(WorldPos::new(0.0, area.y.into())).y as i32;
            assert!(
                (TOP_BAR..=SCREEN.y - BOTTOM_BAR - area.height).contains(&top),
                "{} at {}",
                entry.name,
                stage.ticks
            );
        }
    }
}

#[test]
fn a_maps_hints_are_its_nudge_its_idea_and_its_solution_and_travel_in_its_code() {
    let folder = tempfile::tempdir().unwrap();
    let assets = format!("\"{}/assets/", env!("CARGO_MANIFEST_DIR"));
    let template = std::fs::read_to_string("assets/levels/template.tmx").unwrap().replace("\"../", &assets);
    let with = |from: &str, to: &str| {
        std::fs::write(folder.path().join("my.tmx"), template.replacen(from, to, 1)).unwrap();
        Level::find(folder.path().join("my.tmx").to_str().unwrap()).unwrap()
    };
    assert_eq!(with("\"nudge\"", "\"note\"").hints.texts, [""; 0]);
    let named = r#"<properties><property name="Solution" type="file" value="runs\é.txt"/>"#;
    assert!(with("<properties>", named).lints()[0].contains("é.txt"));
    std::fs::create_dir(folder.path().join("runs")).unwrap();
    std::fs::write(folder.path().join("runs/é.txt"), "\u{feff}80 Right\r\n1 interact\r\n200 right").unwrap();
    let level = with("<properties>", named);
    let script = level.hints.solution.clone().unwrap();
    let presses =
        (0..script.length().0).map(Tick).flat_map(|tick| script.events_after(tick).map(move |event| (tick, event)));
    let code = crate::game::share::Shared::of(&level).proven(presses, script.length()).unwrap().to_string();
    let shared = Level::find(&code).unwrap().hints;
    assert!(level.hints.texts.len() == 2 && shared.texts == level.hints.texts && shared.solution.is_some());
}
