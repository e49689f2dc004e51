use std::time::Duration;

use bytemuck::{Pod, Zeroable};
use twinscape::sim::hecs::World;
use twinscape::sim::*;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Place(u32);
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Heat(u32);

fn codec() -> WorldCodec {
    WorldCodec::default().with::<Place>().with::<Heat>()
}

fn saved(world: &World) -> SavedWorld {
    let mut saved = SavedWorld::default();
    codec().save(world, &mut saved).unwrap();
    saved
}

fn world() -> World {
    let mut world = World::new();
    world.spawn_batch((0..500).map(|index| (Place(index), Heat(index * 3))));
    world
}

fn walk(name: &'static str) -> System<u32> {
    System::new::<&mut Place>(name, |scope| {
        scope.query::<&mut Place>().iter().for_each(|place| place.0 = place.0.wrapping_mul(3) ^ scope.resources)
    })
}

fn cool() -> System<u32> {
    System::new::<&mut Heat>("cool", |scope| scope.query::<&mut Heat>().iter().for_each(|heat| heat.0 /= 2))
}

fn rub(name: &'static str) -> System<u32> {
    System::new::<(&Place, &mut Heat)>(name, |scope| {
        scope.query::<(&Place, &mut Heat)>().iter().for_each(|(place, heat)| heat.0 ^= place.0)
    })
}

#[test]
fn threads_give_the_same_bits_as_one_thread() {
    let schedule = Schedule::new(rub("before") >> (walk("walk") | cool()) >> rub("after")).unwrap();
    let worlds = [world(), world()];
    for tick in 0..200 {
        schedule.run(&worlds[0], &tick);
        schedule.run_on_threads(&worlds[1], &tick);
    }
    assert!(saved(&worlds[0]) == saved(&worlds[1]) && saved(&worlds[0]).hash() != saved(&world()).hash());
}

#[test]
fn conflicting_branches_are_refused_when_built_and_when_changed() {
    let refusal = Schedule::new((cool() >> walk("walk")) | rub("rub")).err().unwrap().to_string();
    assert!(refusal.contains("\"cool\" and \"rub\""), "{refusal}");
    let mut schedule = Schedule::new(walk("walk") | cool()).unwrap();
    assert!(
        schedule.replace("cool", |old| Some(old >> rub("rub"))).is_err()
            && schedule.replace("nothing", |_| None).is_err()
    );
    schedule.replace("walk", |old| Some(old >> walk("again"))).unwrap();
    schedule.replace("cool", |_| None).unwrap();
    assert_eq!(schedule.names(), ["walk", "again"]);
}

#[test]
#[should_panic(expected = "did not declare")]
fn a_system_cannot_write_what_it_declared_only_to_read() {
    Schedule::new(System::new::<&Place>("sly", |scope| drop(scope.query::<&mut Place>()))).unwrap().run(&world(), &0);
}

#[test]
fn a_restore_brings_back_entities_their_order_and_the_next_ids() {
    let churn = |world: &mut World, seed: u64| {
        let mut random = fastrand::Rng::with_seed(seed);
        for value in 0..200 {
            let ids: Vec<_> = world.iter().map(|entity| entity.entity()).collect();
            match random.u8(..3) {
                0 => world.despawn(ids[random.usize(..ids.len())]).unwrap(),
                1 => drop(world.remove_one::<Heat>(ids[random.usize(..ids.len())])),
                _ => drop(world.spawn((Place(value), Heat(0)))),
            }
        }
        saved(world)
    };
    let mut world = world();
    let before = churn(&mut world, 1);
    let after = churn(&mut world, 2);
    codec().restore(&mut world, &before);
    assert!(saved(&world) == before && churn(&mut world, 2) == after);
    world.spawn((0_u8,));
    assert!(codec().save(&world, &mut SavedWorld::default()).is_err());
}

#[test]
fn a_full_history_forgets_its_oldest_ticks_and_rewinds_the_rest_exactly() {
    let world = world();
    let schedule = Schedule::new(walk("walk")).unwrap();
    let mut history = History::new(&saved(&world), 10 * 501 * 8);
    let mut states = Vec::new();
    for tick in 0..30 {
        states.push(saved(&world));
        schedule.run(&world, &(tick * 2 + 1));
        history.push(&saved(&world));
    }
    assert_eq!(history.ticks(), 10);
    assert!(states.iter().rev().take(10).all(|state| history.pop() == Some(state)) && history.pop().is_none());
}

#[test]
fn ticks_do_not_depend_on_the_frame_rate_and_a_slow_frame_does_not_spiral() {
    for milliseconds in [1, 4, 10, 40] {
        let mut step = FixedStep::new(60, 8);
        assert_eq!(
            (0..10_000 / milliseconds).map(|_| step.advance(Duration::from_millis(milliseconds))).sum::<u32>(),
            600
        );
    }
    let mut step = FixedStep::new(60, 8);
    assert_eq!([60_000, 25].map(|milliseconds| step.advance(Duration::from_millis(milliseconds))), [8, 1]);
    assert_eq!(step.fraction(), 0.5);
}
