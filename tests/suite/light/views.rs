use twinscape::Limit;
use twinscape::profile::Allocations;

use super::*;

#[test]
fn a_cropped_view_equals_that_part_of_the_whole_also_far_from_the_origin() {
    for (quality, far) in QUALITIES.into_iter().zip([0.0, 16_000_000.0, 0.0]) {
        let mut scene = Scattered::new(11);
        scene.lamps[0].intensity = 0.15;
        scene.lamps.iter_mut().for_each(|lamp| lamp.position.x += far);
        let mut room = scene.room();
        let ember = room.tile(|tile| tile.glow = RED);
        room.map.set(room.things, TilePos::new(2, 2), Some(ember)).unwrap();
        for id in room.map.layers().map(|(id, _)| id).collect::<Vec<_>>() {
            room.map.layer_mut(id).offset.x = far;
        }
        room.lighting().quality = quality;
        room.view.camera.center.x += far;
        let whole = room.picture();
        assert!(pixels(&whole).filter(|&(x, y)| whole.pixel(x, y).g > 20).count() > 5000);
        // Steps of a pixel show that panning makes no shimmer.
        for [left, top] in [[0, 0], [61, 33], [62, 33], [63, 34], [150, 101], [216, 20], [9, 160]] {
            room.view.camera = Camera::new(WorldPos::new(far + f64::from(left + 20), f64::from(top + 16)), [40, 32]);
            assert!(furthest(&room.picture(), &whole, [left, top]) <= 1, "{quality:?} at ({left}, {top})");
        }
    }
}

#[test]
fn zooming_keeps_the_light_of_each_place() {
    let mut room = Scattered::new(3).room();
    let mut mean_at = |zoom: f64| {
        room.view.camera.zoom = zoom;
        let picture = room.picture();
        pixels(&picture).map(|(x, y)| f64::from(picture.pixel(x, y).g)).sum::<f64>() / (zoom * zoom)
    };
    // The texels double between these two.
    let [finer, coarser] = [0.71, 0.70].map(&mut mean_at);
    assert!((finer / coarser - 1.0).abs() < 0.02 && (mean_at(1.0) / finer - 1.0).abs() < 0.02, "{finer} {coarser}");
}

#[test]
fn each_reality_has_its_own_light_also_inside_the_lens_and_the_ripple() {
    let mut room = Scattered::new(5).room().with_lamp(128.0, 100.0, |lamp| lamp.presence = Presence::Only(Reality::B));
    room.map.layer_mut(room.walls).presence = Presence::Only(Reality::A);
    room.lighting().ambient = Some([Color::BLACK, Color::rgb(0, 0, 60)]);
    let [in_b, in_a] = [Reality::B, Reality::A].map(|reality| {
        room.view.reality = reality;
        room.picture()
    });
    let circle = Some(Circle { center: WorldPos::new(100.0, 90.0), radius: 50.0 });
    for (lens, ripple, [inside, outside]) in [(circle, None, [&in_b, &in_a]), (None, circle, [&in_a, &in_b])] {
        (room.view.lens, room.view.ripple) = (lens, ripple);
        let both = room.picture();
        for (x, y) in pixels(&both) {
            let past_rim = (f64::from(x) - 100.0).hypot(f64::from(y) - 90.0) - 50.0;
            let wanted = if past_rim < 0.0 { inside } else { outside }.pixel(x, y);
            assert!(past_rim.abs() < 7.0 || difference(both.pixel(x, y), wanted) <= 1, "({x}, {y})");
        }
    }
    assert!(furthest(&in_a, &in_b, [0, 0]) > 200);
}

#[test]
fn with_light_off_a_frame_costs_what_it_did_whatever_lights_there_are() {
    let [bare, mut furnished] = [0, 1].map(|_| Room::new("..#. ...."));
    furnished = furnished.with_lamp(8.0, 8.0, |_| {});
    furnished.map.set_normal_map(furnished.white, Image::from_fn(CELL, CELL, |_, _| RED).unwrap()).unwrap();
    let [bare, furnished] = [bare, furnished].map(|mut room| {
        room.view.light = None;
        (room.picture(), room.capture.stats())
    });
    assert!(bare == furnished);
}

#[test]
fn faulty_lights_and_too_many_are_refused() {
    let refusal = |room: &mut Room| room.capture.picture(&room.map, &room.dynamic, &room.view).unwrap_err();
    type Spoil = fn(&mut Light);
    let faults: [(Spoil, &str); 4] = [
        (|lamp| lamp.radius = -1.0, "pushed light 0: its radius is -1; it must be from 0 to 16384"),
        (|lamp| lamp.intensity = f32::NAN, "intensity is NaN"),
        (|lamp| lamp.cone = 361.0, "cone is 361"),
        (|lamp| lamp.position.x = f64::INFINITY, "position"),
    ];
    for (change, words) in faults {
        let message = refusal(&mut Room::new("..").with_lamp(8.0, 8.0, change)).to_string();
        assert!(message.contains(words), "{message}");
    }
    let mut room = Room::new(".");
    let spark = Light::new(WorldPos::new(8.0, 8.0), Color::WHITE, 2.0);
    (0..limits::LIGHTS).for_each(|_| room.dynamic.push_light(spark));
    room.dynamic.push_light(Light::new(WorldPos::new(1e300, 8.0), Color::WHITE, 2.0));
    assert_eq!((room.green_at(8, 8), room.capture.stats().lights), (255, limits::LIGHTS as u64));
    room.dynamic.push_light(spark);
    assert_eq!(refusal(&mut room).limit(), Some(Limit::Lights));
}

#[test]
fn a_steady_lit_frame_allocates_nothing_in_our_code() {
    let gpu = crate::support::adapter::open();
    let mut map = TileMap::open("examples/village/village.tmx").unwrap();
    let walls = map.find_layer("walls").unwrap();
    let (cell, tile) = map.cells(walls).next().unwrap();
    let target = Offscreen::new(gpu.device(), gpu.queue(), [128, 96]).unwrap();
    let mut renderer = Renderer::new(gpu.device(), gpu.queue(), Offscreen::FORMAT);
    let mut dynamic = DynamicTiles::new();
    let mut lights = 0;
    for frame in 0..150 {
        let center = WorldPos::new(200.0 + f64::from(frame) * 3.0, 280.0);
        let mut view = View::new(Camera::new(center, target.size())).in_reality(Reality::B).lit(LightQuality::Medium);
        view.lens = (frame % 20 < 5).then_some(Circle { center, radius: 30.0 });
        let (allocations, drawn) = Allocations::during(|| {
            map.set(walls, cell, (frame % 2 == 0).then_some(tile))?;
            dynamic.clear();
            dynamic.push_light(Light::new(center, RED, 90.0));
            let mut door = DynamicTile::new(tile, center.moved(10.0, 0.0));
            door.shadow = true;
            dynamic.push(walls, door);
            renderer.render(target.view(), &map, &dynamic, &view).and_then(|()| gpu.finish())
        });
        drawn.unwrap();
        lights = lights.max(renderer.stats().lights);
        assert!(frame < 10 || allocations.own == 0, "{} in frame {frame}", allocations.own);
    }
    assert!(lights > 2);
}
