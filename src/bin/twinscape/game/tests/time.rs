use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::game::campaign;
use twinscape::profile::Allocations;

fn press(action: Act) -> [PlayerEvent<Act>; 1] {
    [PlayerEvent { player: 0, event: ActionEvent::down(action) }]
}

#[test]
fn ten_minutes_of_nine_moving_agents_rewind_exactly_within_40_mb_and_without_allocating() {
    let rows = [
        "......", "......", "......", "9.....", "8.....", "7.....", "6.....", "5.....", "4.....", "3.....", "2.....",
        "1.....", "######",
    ];
    let (built, mut stage) = Allocations::during(|| Stage::begin(&layout(&rows, &[])).unwrap());
    assert!(built.live_bytes < 40_000_000);
    let script: Script<Act> = "20 right jump\n10 right\n20 left jump\n10 left\n".repeat(600).parse().unwrap();
    let mut hashes = Vec::with_capacity(40_000);
    let mut events = Vec::with_capacity(8);
    let (allocations, ()) = Allocations::during(|| {
        while stage.ticks < script.length() {
            hashes.push(stage.hash());
            events.clear();
            events.extend(script.events_after(stage.ticks));
            stage.step(&events);
        }
        assert_eq!((hashes.len(), body(&stage, 9).area.x), (36_000, body(&stage, 1).area.x));
        stage.step(&press(Act::Rewind));
        while stage.rewinding {
            assert_eq!(stage.hash(), hashes[stage.progress().clock as usize]);
            stage.step(&[]);
        }
    });
    assert_eq!((allocations.own, stage.progress().clock), (0, 0));
}

#[test]
fn a_retry_is_instant_and_can_be_rewound() {
    let level = layout(&["1....", "#####"], &[]);
    let mut stage = played(&level, "20 right");
    let before = stage.hash();
    run(&mut stage, "1 retry");
    assert_eq!(stage.hash(), Stage::begin(&level).unwrap().hash());
    run(&mut stage, "1 rewind");
    assert_eq!(stage.hash(), before);
}

#[test]
fn a_fork_takes_little_memory_leaves_its_stage_alone_and_has_no_past() {
    let stage = played(&campaign::find("all-of-us").unwrap().load().unwrap().layout, "20 right");
    let before = stage.hash();
    let (allocations, mut fork) = Allocations::during(|| stage.fork());
    assert!(allocations.bytes < 64 << 10, "{allocations:?}");
    run(&mut fork, "5 rewind");
    assert_eq!(fork.hash(), before);
    run(&mut fork, "20 left");
    assert!(body(&fork, 1).area.x < body(&stage, 1).area.x && stage.hash() == before);
}

/// Without rewinding, which would reach into history that two runs do not share.
fn mash_forwards(random: &mut fastrand::Rng) -> Vec<PlayerEvent<Act>> {
    let mut events = Vec::new();
    mash(random, &mut events);
    events.retain(|own| own.event.action != Act::Rewind);
    events
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_fork_goes_on_exactly_as_its_stage_does(seed: u64, level in 0..36_usize, split in 1..300_usize) {
        let level = Layout { players: 2, ..campaign::entries().nth(level).unwrap().load().unwrap().layout };
        let mut stage = Stage::begin(&level).unwrap();
        let mut random = fastrand::Rng::with_seed(seed);
        (0..split).for_each(|_| stage.step(&mash_forwards(&mut random)));
        let mut fork = stage.fork();
        prop_assert_eq!(fork.hash(), stage.hash());
        for _ in 0..300 {
            let events = mash_forwards(&mut random);
            stage.step(&events);
            fork.step(&events);
            prop_assert_eq!(fork.hash(), stage.hash());
        }
    }

    #[test]
    fn rolling_back_and_resimulating_gives_the_same_hash_at_every_tick(seed: u64, level in 0..36_usize, split in 1..300_usize) {
        let level = Layout { players: 2, ..campaign::entries().nth(level).unwrap().load().unwrap().layout };
        let mut stage = Stage::begin(&level).unwrap();
        let mut random = fastrand::Rng::with_seed(seed);
        (0..split).for_each(|_| stage.step(&mash_forwards(&mut random)));
        let before = stage.fork();
        let mut saved = Default::default();
        before.resources.rules.codec.save(&stage.world, &mut saved).unwrap();
        let future: Vec<_> = (0..300).map(|_| mash_forwards(&mut random)).collect();
        let play = |stage: &mut Stage| future.iter().map(|events| {
            stage.step(events);
            let mut now = Default::default();
            before.resources.rules.codec.save(&stage.world, &mut now).unwrap();
            now.hash()
        }).collect::<Vec<_>>();
        let first = play(&mut stage);
        before.resources.rules.codec.restore(&mut stage.world, &saved);
        stage.resources.players = before.resources.players.clone();
        stage.ticks = before.ticks;
        prop_assert_eq!(first, play(&mut stage));
    }
}

#[test]
fn a_skimming_rewind_skips_the_time_in_which_nothing_happened() {
    let level = layout(&["1.........", "##########"], &[]);
    let clock_after = |rewind: &str| {
        played(&level, &format!("20 right; 2000; 1 switch; 3000; 20 right; 600; {rewind}")).progress().clock
    };
    assert_eq!(clock_after("40 rewind"), 5641 - 40);
    assert!((5030..5046).contains(&clock_after("2 rewind skim")));
    assert!((1..25).contains(&clock_after("40 rewind skim")));
}
