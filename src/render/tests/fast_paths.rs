use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::GPU;
use crate::map::*;
use crate::render::device::pipelines::{Blending, Geometry};
use crate::render::view::plan::Plan;
use crate::render::*;

/// Three layers of flipped, tinted, animated and two-faced tiles: one full and opaque, and two that are sparse. Some
/// maps have stamps between the layers, cut-outs in place of translucent tiles, or two atlas pages.
fn random_map(random: &mut fastrand::Rng, reach: i32) -> (TileMap, Vec<TileId>) {
    let mut map = TileMap::infinite(Grid::new(Orientation::Orthogonal, 16, 16)).unwrap();
    let cut_out = random.bool();
    let noise = |x: u32, _| {
        let alpha = if cut_out { random.u8(..2) * 255 } else { random.u8(..) };
        Color::rgba(random.u8(..), random.u8(..), random.u8(..), if x < 64 { 255 } else { alpha })
    };
    let sheet = map.add_image(Image::from_fn(128, 16, noise).unwrap());
    let tinted = random.bool();
    let animated = random.bool();
    let mut tile = |index: u32| {
        let picture = |offset: u32| sheet.part((index / 8 * 4 + (index + offset) % 4) * 16, 0, 16, 16);
        let mut tile = Tile::new(picture(0));
        tile.flip = Flip { diagonal: random.bool(), horizontal: random.bool(), vertical: random.bool(), sixths: 0 };
        tile.b = Look {
            glow: None,
            texture: random.bool().then(|| picture(1).into()),
            color: (tinted && random.bool()).then_some(Color::rgb(255, 128, 60)),
        };
        if animated && index % 8 == 3 {
            tile.texture.frames = [1, 2].map(|offset| Frame { source: picture(offset), milliseconds: 100 }).to_vec();
        }
        map.add_tile(if index % 8 == 7 { tile.only_in(Reality::A) } else { tile }).unwrap()
    };
    let tiles: Vec<TileId> = (0..16).map(&mut tile).collect();
    for x in 0..random.u32(..2) * 112 {
        map.add_tile(Tile::new(sheet.part(x, 0, 16, 16))).unwrap();
    }
    for (choice, share) in [(&tiles[..7], 100), (&tiles[..], 40), (&tiles[..8], 40)] {
        let layer = map.add_layer("layer");
        for cell in (-reach..reach).flat_map(|y| (-reach..reach).map(move |x| TilePos::new(x, y))) {
            map.set(layer, cell, (random.u8(..100) < share).then(|| choice[random.usize(..choice.len())])).unwrap();
        }
    }
    for _ in 0..[0, 0, 0, 0, 300, 300, 300, 20_000][random.usize(..8)] {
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

/// For each fast path, its name and whether this plan takes it.
fn ways_taken(plan: &Plan) -> Vec<(&'static str, bool)> {
    let of_each = plan.calls.iter().flat_map(|call| {
        let key = call.key;
        let uniform = plan.uniforms[call.uniform];
        [
            ("packed", key.geometry == Geometry::Packed),
            ("lookup", key.geometry == Geometry::Lookup),
            ("swatches", key.geometry == Geometry::Swatches),
            ("opaque lookup", key.geometry == Geometry::Lookup && key.blend == Blending::Opaque),
            ("lean", key.lean && key.colored),
            ("uncoloured", key.lean && !key.colored),
            ("lean under a tint", key.lean && uniform.tint[0] != uniform.tint[1]),
            ("lean sprites", key.lean && key.geometry == Geometry::Sprites),
        ]
    });
    let stamps = plan.batches.iter().any(|batch| batch.of_stamps == 1);
    of_each.chain([("no clearing", plan.covered), ("stamps culled by the compute pass", stamps)]).collect()
}

#[test]
fn every_fast_path_draws_what_plain_quads_draw() {
    let captures = std::cell::RefCell::new((Capture::new(&GPU), Capture::new(&GPU), BTreeSet::new()));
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
        let (fast, plain, taken) = &mut *captures.borrow_mut();
        let mut random = fastrand::Rng::with_seed(seed);
        let reach = [40, 64][random.usize(..2)];
        let (mut map, tiles) = random_map(&mut random, reach);
        let center = anywhere(&mut random);
        let rotation = [0.0, 0.0, 0.0, 90.0, 180.0, 270.0, 33.0][random.usize(..7)];
        let mut view = View::new(Camera { zoom, rotation, ..Camera::new(center, [200, 150]) })
            .in_reality(Reality::BOTH[random.usize(..2)]);
        view.time = std::time::Duration::from_millis(random.u64(..500));
        view.lens = (random.u8(..4) == 0).then_some(Circle { center, radius: 40.0 / zoom });
        map.layer_mut(LayerId(1)).parallax = [[1.0; 2], [1.0; 2], [2.0; 2]][random.usize(..3)];
        let top = map.layer_mut(LayerId(2));
        match random.u8(..8) {
            0 => top.opacity = 0.5,
            1 => top.offset.x = 5.0,
            2 => top.presence = Presence::Only(Reality::B),
            3 => top.blend = Blend::Add,
            4 => top.tint = Color::rgb(255, 128, 64),
            5 => top.parallax = [2.0; 2],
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
        taken.extend(ways_taken(&fast.renderer.view.plan));
        // At other zooms a tile's edge can fall within the rasteriser's rounding of a pixel's centre.
        let allowed = if zoom.log2().fract() == 0.0 && rotation % 90.0 == 0.0 { 0 } else { 200 * 150 / 50 };
        prop_assert!(wrong <= allowed, "{wrong} pixels differ");
        Ok(())
    });
    outcome.unwrap();
    let taken = captures.into_inner().2;
    for (way, _) in &taken {
        assert!(taken.contains(&(way, true)), "no case took the path: {way}");
    }
}

#[test]
fn the_first_ripple_lens_tint_and_material_build_no_pipeline() {
    let (mut map, tiles) = random_map(&mut fastrand::Rng::with_seed(3), 40);
    let source = "fn shade(pixel: Pixel) -> vec4<f32> { return pixel.color.bgra; }";
    let material = map.add_material(Material::new("swap.wgsl", source).unwrap());
    let target = Offscreen::new(GPU.device(), GPU.queue(), [64, 64]).unwrap();
    let mut renderer = Renderer::new(GPU.device(), GPU.queue(), Offscreen::FORMAT);
    let mut pipelines_after = |map: &TileMap, tile: DynamicTile, view: View| {
        let mut dynamic = DynamicTiles::new();
        dynamic.push(LayerId(2), tile);
        renderer.render(target.view(), map, &dynamic, &view).unwrap();
        GPU.finish().unwrap();
        renderer.context().pipelines().count()
    };
    let center = WorldPos::default();
    let view = View::new(Camera::new(center, target.size()));
    let tile = DynamicTile::new(tiles[0], center);
    let circle = Some(Circle { center, radius: 20.0 });
    let at_first = pipelines_after(&map, tile, view);
    assert_eq!(pipelines_after(&map, tile, View { ripple: circle, ..view }), at_first);
    assert_eq!(pipelines_after(&map, tile, View { lens: circle, ..view }), at_first);
    assert_eq!(pipelines_after(&map, tile.opened(true), view), at_first);
    assert_eq!(pipelines_after(&map, DynamicTile { material: Some(material), ..tile }, view), at_first);
    map.layer_mut(LayerId(1)).material = Some(material);
    assert_eq!(pipelines_after(&map, tile, view), at_first);
    assert_eq!(pipelines_after(&map, tile, View { ripple: circle, ..view }), at_first);
}

#[test]
fn layers_of_one_style_share_two_draws_and_a_view_that_they_fill_is_not_cleared() {
    let mut random = fastrand::Rng::with_seed(2);
    let is_plain = |map: &TileMap| map.tile_count() == 16 && map.tiles().iter().all(|tile| tile.b.color.is_none());
    let mut map = std::iter::repeat_with(|| random_map(&mut random, 40).0).find(is_plain).unwrap();
    map.clear_stamps(LayerId(1));
    let mut capture = Capture::new(&GPU);
    let mut drawn = |x: f64| {
        capture
            .picture(&map, &DynamicTiles::new(), &View::new(Camera::new(WorldPos::new(x, 0.0), [320, 200])))
            .unwrap();
        (capture.stats().draws, capture.renderer.view.plan.covered)
    };
    assert_eq!([drawn(0.0), drawn(600.0)], [(2, true), (2, false)]);
}
