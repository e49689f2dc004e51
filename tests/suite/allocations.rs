use twinscape::map::*;
use twinscape::profile::Allocations;
use twinscape::render::*;
use twinscape::sim::hecs::World;

use crate::fixtures::*;

/// wgpu's allocations in a frame with a compute pass, four layers and two realities on screen.
const WGPU_BUDGET: u64 = 130;

struct Door(WorldPos, bool);

struct Rig {
    gpu: Gpu,
    renderer: Renderer,
    target: wgpu::TextureView,
    map: TileMap,
    layers: [LayerId; 4],
    sources: [Source; 4],
    tiles: [TileId; 4],
    world: World,
    dynamic: DynamicTiles,
}

impl Rig {
    fn new(side: i32, doors: i32, pixels: u32) -> Self {
        // A device of its own, since whichever thread waits on a device also frees what the others have finished with.
        let gpu = crate::support::adapter::open();
        let (mut map, sources, tiles) = blank(TileMap::finite(GRID, side as u32, side as u32));
        let layers = ["a", "b", "c", "d"].map(|name| map.add_layer(name));
        for (index, layer) in (0..side * side).flat_map(|index| (0..4).map(move |layer| (index, layer))) {
            map.set(
                layers[layer],
                TilePos::new(index % side, index / side),
                (index % 7 >= 2 * layer as i32).then_some(tiles[layer]),
            )
            .unwrap();
        }
        let mut world = World::new();
        world.spawn_batch(
            (0..doors)
                .map(|index| (Door(WorldPos::new(f64::from(index * 37 % 900), f64::from(index * 53 % 900)), false),)),
        );
        let format = wgpu::TextureFormat::Rgba8Unorm;
        let target = gpu.device().create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: pixels, height: pixels, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            view_formats: &[],
        });
        let renderer = Renderer::new(gpu.device(), gpu.queue(), format);
        let target = target.create_view(&Default::default());
        let mut rig = Self { gpu, renderer, target, map, layers, sources, tiles, world, dynamic: DynamicTiles::new() };
        (0..40).for_each(|frame| _ = rig.frame(frame, || {}));
        rig
    }

    /// Pans, switches reality with a ripple, opens doors, and edits a cell.
    fn frame(&mut self, frame: u32, plant: impl FnOnce()) -> Allocations {
        let (allocations, ()) = Allocations::during(|| {
            let center = WorldPos::new(100.0 + f64::from(frame % 400), 100.0 + f64::from(frame % 300) * 1.3);
            let mut view = View::new(Camera::new(center, [self.target.texture().width(); 2]))
                .in_reality(Reality::BOTH[frame as usize / 20 % 2]);
            view.ripple = (frame % 20 < 10).then_some(Circle { center, radius: f64::from(frame % 20) * 9.0 });
            self.map
                .set(self.layers[0], TilePos::new(frame as i32 % 60, 9), Some(self.tiles[frame as usize % 4]))
                .unwrap();
            self.dynamic.clear();
            for (index, door) in (0..).zip(self.world.query_mut::<&mut Door>()) {
                door.1 ^= (index + frame).is_multiple_of(30);
                let mut tile = DynamicTile::new(self.tiles[1], door.0);
                tile.open = door.1;
                self.dynamic.push(self.layers[2], tile);
            }
            plant();
            self.renderer.render(&self.target, &self.map, &self.dynamic, &view).unwrap();
            self.gpu.finish().unwrap();
        });
        allocations
    }

    /// wgpu's usual (lower quartile) and greatest count over some frames, in none of which our code may allocate.
    fn steady(&mut self, frames: u32) -> (u64, u64) {
        let counts = (40..40 + frames)
            .map(|frame| self.frame(frame, || {}))
            .inspect(|allocations| assert_eq!(allocations.own, 0));
        let mut wgpu: Vec<u64> = counts.map(|allocations| allocations.wgpu).collect();
        wgpu.sort_unstable();
        (wgpu[wgpu.len() / 4], wgpu[wgpu.len() - 1])
    }
}

#[test]
fn a_thousand_steady_frames_allocate_nothing_and_wgpus_share_does_not_grow_with_the_scene() {
    let small = Rig::new(96, 2100, 64).steady(1000);
    let large = Rig::new(256, 30_000, 256).steady(60);
    assert!(small.0 > 0 && small.1 <= WGPU_BUDGET && large.1 <= WGPU_BUDGET, "{small:?} {large:?}");
    assert!(large.0 <= small.0, "{small:?} {large:?}");
}

#[test]
fn the_counter_catches_a_planted_allocation_and_one_inside_the_renderer() {
    let mut rig = Rig::new(96, 20, 64);
    assert_eq!(rig.frame(40, || drop(std::hint::black_box(Box::new(0_u8)))).own, 1);
    // A new picture makes the renderer build its levels of detail, between calls to wgpu.
    rig.map.add_tile(Tile::new(rig.sources[0].part(1, 1, 5, 5))).unwrap();
    assert!(rig.frame(41, || {}).own > 0);
}
