//! `sprite.wgsl`, `dynamic.wgsl` and `depth.wgsl` again, on the CPU.

use std::time::Duration;

use glam::{DVec2, IVec2, Mat2, Vec2};

use super::GPU;
use crate::map::*;
use crate::render::device::readback::Readback;
use crate::render::device::records::{Batch, DrawArguments, RUN, SpriteInstance};
use crate::render::*;

const TIME: u32 = 5000;

/// From the tile itself, so that its record and pose are checked too.
fn sprite(map: &TileMap, tile: &DynamicTile) -> Option<SpriteInstance> {
    let natural = map.tile(tile.tile).texture.source.extent();
    let size = tile.size.map_or(natural, |size| size.map(f32::from).into());
    let flipped = Vec2::new(tile.mirrored.into(), tile.upside_down.into());
    let posed = tile::rotation(tile.rotation) * Mat2::from_diagonal(tile.scale.into());
    let axes = posed * Mat2::from_diagonal(size / natural * (1.0 - 2.0 * flipped));
    let pivot = Vec2::from(tile.pivot) * size;
    let position = (tile.position.vec() * 16.0).round() / 16.0;
    let fraction = position.fract_gl().as_vec2() + pivot + posed * ((Vec2::Y - flipped).abs() * size - pivot);
    (size.min_element() > 0.0 && tile.presence != Presence::Neither).then(|| SpriteInstance {
        whole: position.floor().as_ivec2().into(),
        fraction: fraction.into(),
        across: axes.x_axis.into(),
        down: axes.y_axis.into(),
        state: tile.tile.0.get()
            | tile.presence.bits() << 21
            | u32::from(tile.once) << 23
            | u32::from(tile.parameter) << 24,
        color: tile.color.with_alpha(tile.color.a / if tile.open { 5 } else { 1 }).packed(),
        flash: tile.flash.packed(),
        started: tile.clock.map_or(0, |clock| TIME.wrapping_sub(clock.as_millis() as u32)),
    })
}

/// How far a sprite reaches into the batch's view.
fn overlap(map: &TileMap, sprite: &SpriteInstance, batch: &Batch) -> f64 {
    let size = map.tiles()[(sprite.state & 0x1f_ffff) as usize - 1].texture.source.extent();
    let anchor = (IVec2::from(sprite.whole) - IVec2::from(batch.base)).as_vec2() + Vec2::from(sprite.fraction);
    let corners = [Vec2::ZERO, Vec2::X, Vec2::NEG_Y, Vec2::X - Vec2::Y].map(|unit| {
        let corner = anchor + Mat2::from_cols(sprite.across.into(), sprite.down.into()) * (unit * size);
        Vec2::from(batch.turn).rotate(corner).as_dvec2()
    });
    let around = WorldRect::around(corners);
    let half = Vec2::from(batch.half).as_dvec2();
    DVec2::min(around.max.vec() + half, half - around.min.vec()).min_element()
}

fn alike(one: &SpriteInstance, other: &SpriteInstance) -> bool {
    let exact = |it: &SpriteInstance| (it.whole, it.state, it.color, it.flash, it.started);
    let vectors = |it: &SpriteInstance| [it.fraction, it.across, it.down].map(Vec2::from);
    exact(one) == exact(other)
        && vectors(one).iter().zip(vectors(other)).all(|(one, other)| one.abs_diff_eq(other, 1e-3))
}

fn read<T: bytemuck::Pod>(buffer: &wgpu::Buffer) -> Vec<T> {
    let mut records = Vec::new();
    Readback::new(GPU.device(), GPU.queue(), buffer.size(), |encoder, copy| {
        encoder.copy_buffer_to_buffer(buffer, 0, copy, 0, None)
    })
    .rows(|bytes| records.extend(bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned::<T>)))
    .unwrap();
    records
}

fn map_with_tiles() -> (TileMap, [TileId; 3]) {
    let mut map = TileMap::infinite(Grid::default()).unwrap();
    let sheet = map.add_image(Image::from_fn(64, 64, |_, _| Color::WHITE).unwrap());
    let tiles = [8, 16, 64].map(|side| map.add_tile(Tile::new(sheet.part(0, 0, side, 32))).unwrap());
    (map, tiles)
}

fn random_tile(random: &mut fastrand::Rng, tiles: &[TileId]) -> DynamicTile {
    let position = WorldPos::new(random.f64() * 400.0 - 200.0, random.f64() * 400.0 - 200.0);
    let plain = DynamicTile {
        size: random.bool().then(|| [random.u16(0..50), random.u16(0..50)]),
        mirrored: random.bool(),
        upside_down: random.bool(),
        open: random.bool(),
        presence: [Presence::Both, Presence::Only(Reality::B), Presence::Neither][random.usize(..3)],
        color: Color::rgba(random.u8(..), 9, 9, random.u8(..)),
        ..DynamicTile::new(tiles[random.usize(..tiles.len())], position)
    };
    let posed = DynamicTile {
        pivot: [random.f32(), random.u8(..5) as f32 / 4.0],
        scale: [random.f32() * 4.0 - 2.0, [1.0, 2.0, -1.0][random.usize(..3)]],
        rotation: random.f64() * 720.0,
        flash: Color::rgba(1, 2, 3, random.u8(1..)),
        parameter: random.u8(..),
        clock: random.bool().then(|| Duration::from_millis(random.u64(..9000))),
        once: random.bool(),
        sort_offset: random.i8(..).into(),
        ..plain
    };
    if random.bool() { plain } else { posed }
}

fn view(center: WorldPos, size: [u32; 2], rotation: f64) -> View {
    View { time: Duration::from_millis(TIME.into()), ..View::new(Camera { rotation, ..Camera::new(center, size) }) }
}

#[test]
fn the_compute_pass_equals_its_cpu_twin() {
    let (mut map, tiles) = map_with_tiles();
    let layers = ["one", "two", "three"].map(|name| map.add_layer(name));
    let mut random = fastrand::Rng::with_seed(7);
    let mut capture = Capture::new(&GPU);
    let mut dynamic = DynamicTiles::new();
    for (counts, rotation) in [([1, 0, 31], 0.0), ([32, 33, 2048], 25.0), ([20_000, 2049, 5], 0.0), ([3, 70, 0], 90.0)]
    {
        dynamic.clear();
        let pushed = counts.map(|count| (0..count).map(|_| random_tile(&mut random, &tiles)).collect::<Vec<_>>());
        layers.iter().zip(&pushed).for_each(|(&layer, pushed)| dynamic.extend(layer, pushed.iter().copied()));
        capture.picture(&map, &dynamic, &view(WorldPos::new(3.0, -9.0), [160, 120], rotation)).unwrap();
        let renderer = &capture.renderer.view;
        let sprites = read::<SpriteInstance>(&renderer.sprites.sprite_buffer.buffer);
        let draws = read::<DrawArguments>(&renderer.sprites.draw_buffer.buffer);
        assert_eq!(renderer.plan.batches.len(), counts.iter().filter(|&&count| count > 0).count());
        for ((batch, pushed), draw) in
            renderer.plan.batches.iter().zip(pushed.iter().filter(|it| !it.is_empty())).zip(draws)
        {
            let mut drawn = sprites[batch.first as usize..][..(draw.instance_count * RUN) as usize].iter().peekable();
            for wanted in pushed.iter().filter_map(|tile| sprite(&map, tile)).filter(|it| it.color >> 24 > 0) {
                let survived = drawn.next_if(|drawn| alike(drawn, &wanted)).is_some();
                let overlap = overlap(&map, &wanted, batch);
                assert!(survived == (overlap > 0.0) || overlap.abs() < 1e-3, "{wanted:?} overlaps by {overlap}");
            }
            assert!(drawn.len() < RUN as usize && drawn.all(|padding| padding.state == 0));
        }
    }
}

#[test]
fn the_merged_list_equals_a_stable_sort_of_everything() {
    let (mut map, tiles) = map_with_tiles();
    let mut random = fastrand::Rng::with_seed(8);
    let mut dynamic = DynamicTiles::new();
    let mut wanted = Vec::new();
    for name in ["back", "front"] {
        let layer = map.add_layer(name);
        map.layer_mut(layer).y_sort = Some(0);
        let standing = |tile: TileId, x: i32, y: i32| {
            sprite(&map_with_tiles().0, &DynamicTile::new(tile, WorldPos::default()))
                .map(|it| SpriteInstance { whole: [x, y], fraction: [0.0; 2], ..it })
                .unwrap()
        };
        for (x, y) in (-4..4).flat_map(|y| (-4..4).map(move |x| (x, y))) {
            let tile = tiles[random.usize(..3)];
            map.set(layer, TilePos::new(x, y), Some(tile)).unwrap();
            wanted.push((f64::from(y * 32 + 32), standing(tile, x * 32, y * 32 + 32)));
        }
        for x in 0..50 {
            let y = random.i32(-8..8) * 16;
            map.add_stamp(
                layer,
                Stamp { sort_offset: 16.0, ..Stamp::new(tiles[0], WorldPos::new(x.into(), y.into())) },
            )
            .unwrap();
            wanted.push((f64::from(y + 16), standing(tiles[0], x, y)));
        }
        for _ in 0..500 {
            let mut tile = random_tile(&mut random, &tiles);
            tile.position.y = tile.position.y.round();
            dynamic.push(layer, tile);
            let height = tile.size.map_or(32.0, |[_, height]| height.into());
            let edges = [0.0, 1.0].map(|edge| (tile.pivot[1] + (edge - tile.pivot[1]) * tile.scale[1]) * height);
            wanted.extend(
                sprite(&map, &tile)
                    .map(|it| (tile.position.y + f64::from(edges[0].max(edges[1]) + tile.sort_offset), it)),
            );
        }
    }
    wanted.sort_by(|one, other| one.0.partial_cmp(&other.0).unwrap());
    let mut capture = Capture::new(&GPU);
    capture.picture(&map, &dynamic, &view(WorldPos::default(), [500, 500], 0.0)).unwrap();
    let drawn = read::<SpriteInstance>(&capture.renderer.view.sprites.sprite_buffer.buffer);
    assert_eq!(capture.stats().draws, 1);
    for (index, ((_, wanted), drawn)) in wanted.iter().zip(&drawn).enumerate() {
        assert!(alike(wanted, drawn), "{index}: {wanted:?} is not {drawn:?}");
    }
}
