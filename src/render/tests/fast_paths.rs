use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::GPU;
use crate::map::*;
use crate::render::device::pipelines::{Blending, Geometry};
use crate::render::*;

/// Three layers of flipped, tinted, animated and two-faced tiles: one full and opaque, and two that are sparse. Some
/// maps have stamps between the layers.
fn random_map(random: &mut fastrand::Rng) -> (TileMap, Vec<TileId>) {
    let mut map = TileMap::infinite(Grid::new(Orientation::Orthogonal, 16, 16)).unwrap();
    let noise =
        |x: u32, _| Color::rgba(random.u8(..), random.u8(..), random.u8(..), if x < 64 { 255 } else { random.u8(..) });
    let sheet = map.add_image(Image::from_fn(128, 16, noise).unwrap());
    let tinted = random.bool();
    let animated = random.bool();
    let mut tile = |index: u32| {
        let picture = |offset: u32| sheet.part((index / 8 * 4 + (index + offset) % 4) * 16, 0, 16, 16);
        let mut tile = Tile::new(picture(0));
        tile.flip = Flip { diagonal: random.bool(), horizontal: random.bool(), vertical: random.bool(), sixths: 0 };
        tile.b = Look {
            texture: random.bool().then(|| picture(1).into()),
            color: (tinted && random.bool()).then_some(Color::rgb(255, 128, 60)),
        };
        if animated && index % 8 == 3 {
            tile.texture.frames = [1, 2].map(|offset| Frame { source: picture(offset), milliseconds: 100 }).to_vec();
        }
        map.add_tile(if index % 8 == 7 { tile.only_in(Reality::A) } else { tile }).unwrap()
    };
    let tiles: Vec<TileId> = (0..16).map(&mut tile).collect();
    for (choice, share) in [(&tiles[..7], 100), (&tiles[..], 40), (&tiles[..8], 40)] {
        let layer = map.add_layer("layer");
        for cell in (-40..40).flat_map(|y| (-40..40).map(move |x| TilePos::new(x, y))) {
            map.set(layer, cell, (random.u8(..100) < share).then(|| choice[random.usize(..choice.len())])).unwrap();
        }
    }
    for _ in 0..random.usize(..2) * 300 {
        let mut stamp = Stamp::new(tiles[random.usize(..4)], anywhere(random));
        stamp.scale = [[1.0; 2], [-2.0, 3.0]][random.usize(..2)];
        stamp.rotation = [0.0, 90.0, 30.0][random.usize(..3)];
        map.add_stamp(LayerId(1), stamp).unwrap();
    }
    (map, tiles)
}

fn anywhere(random: &mut fastrand::Rng) -> WorldPos {
    WorldPos::new(random.i32(-700..700).into(), random.i32(-700..700).into())
}

/// Some are stretched from far outside any view into it.
fn random_movers(random: &mut fastrand::Rng, tiles: &[TileId]) -> Vec<DynamicTile> {
    let mover = |_| DynamicTile {
        mirrored: random.bool(),
        open: random.u8(..8) == 0,
        size: (random.u16(..500) == 0).then_some([320, 32]),
        ..DynamicTile::new(tiles[random.usize(..tiles.len())], anywhere(random))
    };
    (0..1500).map(mover).collect()
}

#[test]
fn every_fast_path_draws_what_plain_quads_draw() {
    let captures = std::cell::RefCell::new((Capture::new(&GPU), Capture::new(&GPU), Vec::new()));
    let config = Config {
        cases: 100,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 8,
        ..Config::default()
    };
    let zooms =
        prop_oneof![Just(1.0), Just(1.0), Just(2.0), Just(0.25), Just(0.125), Just(0.0625), 0.07..0.49, 0.5..3.0];
    let outcome = TestRunner::new(config).run(&(any::<u64>(), zooms), |(seed, zoom)| {
        let (fast, plain, keys) = &mut *captures.borrow_mut();
        let mut random = fastrand::Rng::with_seed(seed);
        let (mut map, tiles) = random_map(&mut random);
        let center = anywhere(&mut random);
        let rotation = [0.0, 0.0, 0.0, 90.0, 180.0, 270.0, 33.0][random.usize(..7)];
        let mut view = View::new(Camera { zoom, rotation, ..Camera::new(center, [200, 150]) })
            .in_reality(Reality::BOTH[random.usize(..2)]);
        view.time = std::time::Duration::from_millis(random.u64(..500));
        view.lens = (random.u8(..4) == 0).then_some(Circle { center, radius: 40.0 / zoom });
        let top = map.layer_mut(LayerId(2));
        match random.u8(..8) {
            0 => top.opacity = 0.5,
            1 => top.offset.x = 5.0,
            2 => top.presence = Presence::Only(Reality::B),
            3 => top.blend = Blend::Add,
            4 => top.tint = Color::rgb(255, 128, 64),
            _ => {}
        }
        // The edits reach one renderer one by one, and the other as part of a map that is new to it.
        fast.picture(&map, &DynamicTiles::new(), &view).unwrap();
        for _ in 0..500 {
            let cell = TilePos::new(random.i32(-70..70), random.i32(-70..70));
            map.set(LayerId(random.u32(1..3)), cell, random.bool().then(|| tiles[random.usize(..8)])).unwrap();
        }
        let far_reaching = map.add_tile(Tile { offset: [70, -50], ..map.tile(tiles[9]).clone() }).unwrap();
        let mut all = DynamicTiles::new();
        let mut near = DynamicTiles::new();
        near.clear_for(&map, &view);
        if random.bool() {
            let movers = random_movers(&mut random, &[tiles[0], tiles[10], far_reaching]);
            all.extend(LayerId(2), movers.iter().copied());
            near.extend(LayerId(2), movers);
            prop_assert!(zoom < 1.0 || near.len() < all.len() / 2);
        }
        plain.renderer.view.plan.plain = true;
        let wanted = plain.picture(&map.clone(), &all, &view).unwrap();
        let (wrong, _) = capture::compare(&wanted, &fast.picture(&map, &near, &view).unwrap(), 3).unwrap();
        keys.extend(fast.renderer.view.plan.calls.iter().map(|call| (call.key, fast.renderer.view.plan.covered)));
        // At other zooms a tile's edge can fall within the rasteriser's rounding of a pixel's centre.
        let allowed = if zoom.log2().fract() == 0.0 && rotation % 90.0 == 0.0 { 0 } else { 200 * 150 / 50 };
        prop_assert!(wrong <= allowed, "{wrong} pixels differ");
        Ok(())
    });
    outcome.unwrap();
    let keys = captures.into_inner().2;
    for way in [Geometry::Packed, Geometry::Lookup, Geometry::Swatches] {
        assert!(keys.iter().any(|(key, _)| key.geometry == way), "{way:?}");
    }
    assert!(keys.iter().any(|&(key, covered)| key.blend == Blending::Opaque && covered));
    assert!([true, false].iter().all(|&colored| keys.iter().any(|(key, _)| key.lean && key.colored == colored)));
}

#[test]
fn layers_of_one_style_share_two_draws_and_a_view_that_they_fill_is_not_cleared() {
    let mut random = fastrand::Rng::with_seed(2);
    let (mut map, _) = random_map(&mut random);
    map.clear_stamps(LayerId(1));
    // A layer's tint gives all three the same style, whichever of their tiles are coloured.
    (0..3).for_each(|layer| map.layer_mut(LayerId(layer)).tint = Color::rgb(255, 255, 0));
    let mut capture = Capture::new(&GPU);
    let mut drawn = |x: f64| {
        capture
            .picture(&map, &DynamicTiles::new(), &View::new(Camera::new(WorldPos::new(x, 0.0), [320, 200])))
            .unwrap();
        (capture.stats().draws, capture.renderer.view.plan.covered)
    };
    assert_eq!([drawn(0.0), drawn(600.0)], [(2, true), (2, false)]);
}
