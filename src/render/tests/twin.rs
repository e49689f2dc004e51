//! `dynamic.wgsl` again, on the CPU.

use glam::{IVec2, Vec2};

use super::GPU;
use crate::map::*;
use crate::render::device::records::{Batch, DrawArguments, DynamicRecord, RUN, SpriteInstance, TileBounds};
use crate::render::*;

fn rebuild(records: &[DynamicRecord], batch: &Batch, tile_bounds: &[TileBounds]) -> Vec<SpriteInstance> {
    let sprite = |record: &DynamicRecord| {
        let bounds = tile_bounds[record.tile as usize];
        let size = if record.size == 0 {
            bounds.size.into()
        } else {
            Vec2::new((record.size & 0xffff) as f32, (record.size >> 16) as f32)
        };
        let mirrored = f32::from(u8::from(record.state & 4 != 0));
        let scale = size / Vec2::from(bounds.size) * Vec2::new(1.0 - 2.0 * mirrored, 1.0);
        let whole = IVec2::from(record.position) >> 4_i32;
        let position = IVec2::from(record.position);
        let fraction = (position & 15).as_vec2() / 16.0 + size * Vec2::new(mirrored, 1.0);
        let alpha = (record.color >> 24) / if record.state & 8 != 0 { 5 } else { 1 };
        let [one, other] = [bounds.low, bounds.high].map(|corner| Vec2::from(corner) * scale + fraction);
        let [min, max] = [batch.view_min, batch.view_max].map(|corner| (IVec2::from(corner) - whole).as_vec2());
        (one.max(other).cmpgt(min).all() && one.min(other).cmplt(max).all() && alpha > 0 && record.state & 3 != 0)
            .then_some(SpriteInstance {
                whole: whole.into(),
                fraction: fraction.into(),
                across: [scale.x, 0.0],
                down: [0.0, scale.y],
                tile: record.tile,
                color: record.color & 0xff_ffff | alpha << 24,
                presence: record.state & 3,
                padding: 0,
            })
    };
    records.iter().filter_map(sprite).collect()
}

fn read<T: bytemuck::Pod>(buffer: &wgpu::Buffer) -> Vec<T> {
    let bytes = offscreen::read_back(GPU.device(), GPU.queue(), buffer.size(), |encoder, copy| {
        encoder.copy_buffer_to_buffer(buffer, 0, copy, 0, None)
    })
    .unwrap();
    bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned).collect()
}

#[test]
fn the_compute_pass_equals_its_cpu_twin() {
    let mut map = TileMap::infinite(Grid::default()).unwrap();
    let sheet = map.add_image(Image::from_fn(64, 64, |_, _| Color::WHITE).unwrap());
    let tiles = [8, 16, 64].map(|side| map.add_tile(Tile::new(sheet.part(0, 0, side, 32))).unwrap());
    let layers = ["one", "two", "three"].map(|name| map.add_layer(name));
    let mut random = fastrand::Rng::with_seed(7);
    let mut capture = Capture::new(&GPU);
    let mut dynamic = DynamicTiles::new();
    for counts in [[1, 0, 31], [32, 33, 2048], [20_000, 2049, 5], [3, 70, 0]] {
        dynamic.clear();
        for layer in layers.into_iter().zip(counts).flat_map(|(layer, count)| std::iter::repeat_n(layer, count)) {
            let position = WorldPos::new(random.f64() * 400.0 - 200.0, random.f64() * 400.0 - 200.0);
            let tile = DynamicTile {
                size: random.bool().then(|| [random.u16(0..50), random.u16(0..50)]),
                mirrored: random.bool(),
                open: random.bool(),
                presence: [Presence::Both, Presence::Only(Reality::B), Presence::Neither][random.usize(..3)],
                ..DynamicTile::new(tiles[random.usize(..3)], position).tinted(Color::rgba(
                    random.u8(..),
                    9,
                    9,
                    random.u8(..),
                ))
            };
            dynamic.push(layer, tile);
        }
        capture.picture(&map, &dynamic, &View::new(Camera::new(WorldPos::new(3.0, -9.0), [160, 120]))).unwrap();
        let renderer = &capture.renderer;
        let sprites = read::<SpriteInstance>(&renderer.view.sprites.sprite_buffer.buffer);
        let draws = read::<DrawArguments>(&renderer.view.sprites.draw_buffer.buffer);
        assert_eq!(renderer.view.plan.batches.len(), counts.iter().filter(|&&count| count > 0).count());
        for ((batch, &layer), draw) in
            renderer.view.plan.batches.iter().zip(&renderer.view.plan.batch_layers).zip(draws)
        {
            let wanted = rebuild(dynamic.on(layer), batch, &renderer.resident.looks.tile_bounds);
            let drawn = &sprites[batch.first as usize..][..(draw.instance_count * RUN) as usize];
            assert_eq!(drawn.len(), wanted.len().next_multiple_of(RUN as usize));
            assert_eq!(drawn[..wanted.len()], wanted);
            assert!(drawn[wanted.len()..].iter().all(|padding| padding.presence == 0));
        }
    }
}
