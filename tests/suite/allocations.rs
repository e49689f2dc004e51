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

#[test]
fn depth_poses_kept_stamps_materials_text_and_a_turning_inset_allocate_nothing() {
    let Rig { gpu, mut renderer, target, mut map, layers, tiles, mut dynamic, .. } = Rig::new(96, 0, 64);
    layers[1..3].iter().for_each(|&layer| map.layer_mut(layer).y_sort = Some(0));
    let dissolve = map.add_material(Material::open("examples/materials/dissolve.wgsl").unwrap());
    let kept = map.keep_stamp(layers[1], Stamp::new(tiles[0], WorldPos::default())).unwrap();
    let style = TextStyle::new(&Font::built_in());
    let mut follow = Follow::new(Camera::new(WorldPos::default(), [64, 64]));
    let mut frame = |frame: u32| {
        let place = WorldPos::new(f64::from(frame), f64::from(frame) * 1.5);
        follow.step(place, std::time::Duration::from_millis(16));
        follow.camera.rotation = frame.into();
        map.set_stamp(kept, Stamp::new(tiles[0], place)).unwrap();
        map.material_mut(dissolve).set("amount", &[frame as f32 / 900.0]).unwrap();
        dynamic.clear();
        for index in 0..20 {
            let mut sprite = DynamicTile::new(tiles[1], place.moved(0.0, index.into()));
            sprite.rotation = frame.into();
            sprite.material = (index % 4 == 0).then_some(dissolve);
            dynamic.push(layers[2], sprite);
        }
        let mut pen = Pen::new(&mut map, &mut dynamic, layers[3]);
        let lines = pen.text(place, &style, format_args!("Frame {frame:03}"));
        pen.outline(lines, 1.0, Color::WHITE);
        let view = View::new(follow.camera_at(1.0));
        renderer.render_views(&target, &map, &dynamic, &[view, view.at([32, 32])]).unwrap();
        gpu.finish().unwrap();
    };
    (0..5).for_each(&mut frame);
    for index in 5..300 {
        assert_eq!(Allocations::during(|| frame(index)).0.own, 0, "frame {index}");
    }
}
