use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::game::campaign;
use crate::profile::Allocations;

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

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn rolling_back_and_resimulating_gives_the_same_hash_at_every_tick(seed: u64, level in 0..24_usize, split in 1..300_usize) {
        let level = Layout { players: 2, ..campaign::entries().nth(level).unwrap().load().unwrap().layout };
        let mut stage = Stage::begin(&level).unwrap();
        let mut random = fastrand::Rng::with_seed(seed);
        let mut events = Vec::new();
        // Rewinding past the split would reach into history that the two runs do not share.
        let mut next = || {
            mash(&mut random, &mut events);
            events.iter().copied().filter(|own| own.event.action != Act::Rewind).collect::<Vec<_>>()
        };
        (0..split).for_each(|_| stage.step(&next()));
        let codec = codec();
        let mut saved = Default::default();
        let hands = (stage.facts.players.clone(), stage.ticks);
        codec.save(&stage.world, &mut saved).unwrap();
        let future: Vec<_> = (0..300).map(|_| next()).collect();
        let play = |stage: &mut Stage| future.iter().map(|events| {
            stage.step(events);
            let mut now = Default::default();
            codec.save(&stage.world, &mut now).unwrap();
            now.hash()
        }).collect::<Vec<_>>();
        let first = play(&mut stage);
        codec.restore(&mut stage.world, &saved);
        (stage.facts.players, stage.ticks) = hands;
        prop_assert_eq!(first, play(&mut stage));
    }
}
