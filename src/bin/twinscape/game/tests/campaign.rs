use std::collections::HashSet;

use super::*;
use crate::game::headless::HeadlessRenderer;
use crate::game::present::Presenter;
use crate::game::{Level, campaign, verify};
use twinscape::profile::Allocations;
use twinscape::render::Snapshot;

#[test]
fn every_solution_wins_needs_its_features_and_hopping_wins_no_level_but_the_first() {
    for (index, entry) in campaign::entries().enumerate() {
        let level = entry.load().unwrap();
        assert_eq!(level.lints(), [""; 0]);
        verify::verify(&level, &entry.solution().unwrap(), index == 0)
            .unwrap_or_else(|cause| panic!("{}: {cause}", entry.name));
    }
}

#[test]
fn verification_refuses_a_short_solution_a_needless_feature_and_a_trivial_level() {
    let entry = campaign::find("first-light").unwrap();
    let mut level = entry.load().unwrap();
    let solution = entry.solution().unwrap();
    let refusal = |level: &Level, script: &Script<Act>| verify::verify(level, script, false).err().unwrap().to_string();
    assert!(refusal(&level, &"60 right".parse().unwrap()).contains("does not win"));
    level.features = vec!["dash".to_owned()];
    assert!(refusal(&level, &solution).contains("wins without \"dash\""));
    assert!(verify::is_won_by_hopping(&layout(&["....", "1...", "####"], &[(Kind::Goal, [3, 1, 1, 1])])).unwrap());
}

#[test]
fn the_campaign_has_four_chapters_many_agents_and_every_ability() {
    let levels: Vec<Level> = campaign::entries().map(|entry| entry.load().unwrap()).collect();
    let chapters: HashSet<_> =
        levels.iter().map(|level| level.map.sections()[0].properties.text("chapter").unwrap()).collect();
    let agents: Vec<usize> = levels.iter().map(|level| level.layout.agents().len()).collect();
    assert!(levels.len() >= 36 && chapters.len() == 4);
    assert!(agents.iter().filter(|&&count| count > 1).count() >= 20 && agents.contains(&9));
    for (ability, _) in &Ability::NAMED[1..] {
        assert!(levels.iter().any(|level| level.features.iter().any(|feature| feature == ability)), "{ability}");
    }
}

#[test]
fn a_level_looks_as_it_did_in_both_realities_and_through_the_lens() {
    let level = Level::find("two-of-us").unwrap();
    let mut stage = Stage::begin(&level.layout).unwrap();
    let mut renderer = HeadlessRenderer::new(&crate::support::adapter::open(), level, &stage).unwrap();
    for (name, action, ticks) in [("level-lens", Act::Peek, 220), ("level-ripple", Act::Switch, 10)] {
        for tick in 0..ticks {
            let events =
                [ActionEvent::up(Act::Peek), ActionEvent::down(action)].map(|event| PlayerEvent { player: 0, event });
            stage.step(&events[..if tick == 0 { 2 } else { 0 }]);
            renderer.tick(&stage);
        }
        Snapshot::new(format!("tests/snapshots/{name}.png"))
            .tolerate(2, 20)
            .check(&renderer.picture(&stage).unwrap())
            .unwrap();
    }
}

#[test]
fn a_pool_larger_than_the_screen_is_drawn_only_where_it_is_in_view() {
    let drawn = |cells: usize| {
        let mut rows = vec![".".repeat(cells); cells];
        rows[0] = format!("1{}", ".".repeat(cells - 1));
        rows[1] = "#".repeat(cells);
        let rows: Vec<&str> = rows.iter().map(String::as_str).collect();
        let pool = (Kind::Water { drained: false, needs_all: false }, [0, 2, cells as i32, cells as i32 - 2]);
        let layout = layout(&rows, &[(Kind::Goal, [3, 0, 1, 1]), pool]);
        let stage = Stage::begin(&layout).unwrap();
        let mut presenter = Presenter::new(Level { layout, ..Level::find("first-light").unwrap() }, &stage).unwrap();
        presenter.compose(&stage, 1.0);
        presenter.tiles.len()
    };
    let few = drawn(60);
    assert!(few > 40 * 20 && drawn(200) == few, "{few}");
}

/// `TWINSCAPE_SOAK=1` makes these a million ticks and a thousand loads.
fn is_full_soak() -> bool {
    std::env::var_os("TWINSCAPE_SOAK").is_some()
}

#[test]
fn soak_of_random_input_leaves_no_agent_in_a_wall_and_allocates_nothing() {
    let mut random = fastrand::Rng::with_seed(9);
    let mut events = Vec::with_capacity(256);
    let (rounds, ticks) = if is_full_soak() { (28, 1000) } else { (2, 300) };
    for entry in campaign::entries() {
        let level = Layout { players: 2, ..entry.load().unwrap().layout };
        let solution = entry.solution().unwrap();
        for round in 0..rounds {
            // Part of the solution comes first, so that random play also meets abilities, doors and stacks.
            let mut stage = Stage::begin(&Layout { players: 1 + round % 2, ..level.clone() }).unwrap();
            (0..random.u64(..solution.length().0))
                .for_each(|_| stage.step(&solution.events_after(stage.ticks).collect::<Vec<_>>()));
            let (allocations, ()) = Allocations::during(|| {
                for _ in 0..ticks {
                    mash(&mut random, &mut events);
                    stage.step(&events);
                    assert_eq!(stage.agent_in_wall(), None, "{} at tick {}", entry.name, stage.ticks);
                }
            });
            assert_eq!(allocations.own, 0, "{}", entry.name);
        }
    }
}

#[test]
fn soak_of_level_loads_grows_neither_the_heap_nor_the_gpu_objects() {
    // The instance counts the objects of the whole process.
    if !crate::support::process::has_own_process() {
        return;
    }
    let gpu = crate::support::adapter::open();
    let mut capture = twinscape::render::Capture::new(&gpu);
    let (rounds, levels) = if is_full_soak() { (28, 36) } else { (2, 3) };
    let mut round = || {
        let (allocations, ()) = Allocations::during(|| {
            for entry in campaign::entries().take(levels) {
                let level = entry.load().unwrap();
                let stage = Stage::begin(&level.layout).unwrap();
                let mut presenter = Presenter::new(level, &stage).unwrap();
                let view = presenter.compose(&stage, 1.0);
                capture.picture(&presenter.map, &presenter.tiles, &view).unwrap();
            }
        });
        let hub = twinscape::render::Gpu::instance().generate_report().unwrap().hub;
        (
            allocations.live_bytes,
            [hub.buffers, hub.textures, hub.texture_views, hub.bind_groups].map(|kind| kind.num_allocated),
        )
    };
    let [_, (_, objects)] = [round(), round()];
    let growth: i64 =
        (0..rounds).map(|_| round()).inspect(|(_, now)| assert_eq!(*now, objects)).map(|(bytes, _)| bytes).sum();
    assert!(objects[0] > 0 && growth < 256 << 10, "the heap grew by {growth} bytes");
}
