//! Several views and maps on one device, and a host's own work beside them.

use twinscape::map::*;
use twinscape::render::*;
use twinscape::{Error, Limit};

use crate::fixtures::*;
use crate::support::adapter;

const NO_TILES: DynamicTiles = DynamicTiles::new();
const SIZE: [u32; 2] = [64, 48];

/// Four layers of one style, which share their draws: a full one, and three with gaps and translucent tiles.
fn layered(seed: u64) -> (TileMap, Vec<LayerId>, [TileId; 4]) {
    let (mut map, sources, tiles) = blank(TileMap::finite(GRID, 40, 40));
    let mut glass = Tile::new(sources[2]);
    glass.color = Color::WHITE.with_alpha(128);
    let choices = [tiles[0], tiles[1], tiles[3], map.add_tile(glass).unwrap()];
    let mut random = fastrand::Rng::with_seed(seed);
    let layers: Vec<LayerId> = (0..4).map(|_| map.add_layer("layer")).collect();
    for (&layer, share) in layers.iter().zip([100, 30, 30, 30]) {
        for index in 0..40 * 40 {
            let tile = (random.u8(..100) < share).then(|| choices[random.usize(..4)]);
            map.set(layer, TilePos::new(index % 40, index / 40), tile).unwrap();
        }
    }
    (map, layers, tiles)
}

fn looking_at(x: f64, y: f64) -> View {
    View::new(Camera::new(WorldPos::new(x, y), SIZE))
}

fn offscreen(size: [u32; 2]) -> Offscreen {
    Offscreen::new(GPU.device(), GPU.queue(), size).unwrap()
}

fn cleared_pass<'a>(encoder: &'a mut wgpu::CommandEncoder, target: &Offscreen) -> wgpu::RenderPass<'a> {
    let ops = wgpu::Operations::default();
    let attachment =
        wgpu::RenderPassColorAttachment { view: target.view(), depth_slice: None, resolve_target: None, ops };
    encoder
        .begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments: &[Some(attachment)], ..Default::default() })
}

#[test]
fn the_parts_can_be_shared_between_threads() {
    fn shared<T: Send + Sync>() {}
    shared::<(RenderContext, ResidentMap, ViewRenderer, Renderer, Capture, Offscreen, Upscaler)>();

    let context = RenderContext::new(GPU.device(), GPU.queue());
    std::thread::scope(|scope| {
        for seed in 0..3 {
            let context = &context;
            scope.spawn(move || {
                let (map, ..) = layered(seed);
                let mut resident = ResidentMap::new(context);
                let mut renderer = ViewRenderer::new(context, Offscreen::FORMAT);
                let target = offscreen(SIZE);
                let view = looking_at(100.0, 100.0);
                let frame = |encoder: &mut _| {
                    renderer.prepare(encoder, &mut resident, &map, &NO_TILES, &view)?;
                    renderer.render(encoder, target.view());
                    Ok(())
                };
                context.submit(frame).unwrap();
                assert_eq!(target.read().unwrap(), draw(&map, &view));
            });
        }
    });
}

#[test]
fn views_of_two_maps_in_one_submission_draw_what_each_draws_alone_and_upload_each_change_once() {
    let context = RenderContext::new(GPU.device(), GPU.queue());
    let mut maps = [1, 2].map(|seed| (layered(seed), ResidentMap::new(&context)));
    let mut minimap = looking_at(160.0, 160.0);
    minimap.camera.zoom = 0.125;
    let views = [(0, looking_at(40.0, 40.0)), (0, looking_at(60.0, 50.0)), (1, looking_at(40.0, 40.0)), (0, minimap)];
    let mut renderers = views.map(|_| (ViewRenderer::new(&context, Offscreen::FORMAT), offscreen(SIZE)));
    let mut capture = Capture::new(&GPU);
    for frame in 0..3 {
        let dynamic = maps.each_mut().map(|((map, layers, tiles), _)| {
            map.set(layers[3], TilePos::new(5, 5), Some(tiles[frame])).unwrap();
            let mut dynamic = DynamicTiles::new();
            for x in [20.0, 80.0] {
                dynamic.push(layers[2], DynamicTile::new(tiles[2], WorldPos::new(x + frame as f64, 40.0)));
            }
            dynamic
        });
        let all = |encoder: &mut _| {
            for ((which, view), (renderer, _)) in views.iter().zip(&mut renderers) {
                let ((map, ..), resident) = &mut maps[*which];
                renderer.prepare(encoder, resident, map, &dynamic[*which], view)?;
            }
            renderers.iter_mut().for_each(|(renderer, target)| renderer.render(encoder, target.view()));
            Ok(())
        };
        context.submit(all).unwrap();
        for ((which, view), (_, target)) in views.iter().zip(&renderers) {
            let ((map, ..), _) = &maps[*which];
            assert_eq!(target.read().unwrap(), capture.picture(map, &dynamic[*which], view).unwrap());
        }
        let uploaded = renderers.each_ref().map(|(renderer, _)| renderer.stats().uploaded_tile_bytes > 0);
        assert_eq!(uploaded, [true, false, true, false]);
        assert!(frame == 0 || renderers.iter().all(|(renderer, _)| renderer.stats().uploaded_tile_bytes <= 16));
    }
    let (_, resident) = &maps[0];
    assert!(renderers.iter().all(|(renderer, _)| renderer.gpu_bytes() * 4 < resident.gpu_bytes()));
}

#[test]
fn what_a_host_draws_between_two_layers_lies_between_them() {
    let context = RenderContext::new(GPU.device(), GPU.queue());
    let (map, layers, tiles) = layered(3);
    let view = looking_at(100.0, 100.0);
    let mut patch = DynamicTile::new(tiles[2], WorldPos::new(75.0, 83.0)).tinted(Color::rgba(255, 255, 255, 200));
    patch.size = Some([45, 30]);
    let [mut resident, mut hosts_resident] = [(); 2].map(|()| ResidentMap::new(&context));
    let [mut renderer, mut host] = [(); 2].map(|()| ViewRenderer::new(&context, Offscreen::FORMAT));
    let (mut hosts_map, ..) = blank(TileMap::infinite(GRID));
    let mut hosts_tiles = DynamicTiles::new();
    hosts_tiles.push(hosts_map.add_layer("own"), patch);
    let target = offscreen(SIZE);
    let mut pictures = Vec::new();
    for &layer in &layers {
        let frame = |encoder: &mut _| {
            renderer.prepare(encoder, &mut resident, &map, &NO_TILES, &view)?;
            host.prepare(encoder, &mut hosts_resident, &hosts_map, &hosts_tiles, &view)?;
            let mut pass = cleared_pass(encoder, &target);
            renderer.draw_layers(&mut pass, ..=layer);
            host.draw(&mut pass);
            renderer.draw_layers(&mut pass, (std::ops::Bound::Excluded(layer), std::ops::Bound::Unbounded));
            Ok(())
        };
        context.submit(frame).unwrap();
        assert_eq!(renderer.stats().draws, 2, "the layers must share their draws for this to show anything");
        let mut within = DynamicTiles::new();
        within.push(layer, patch);
        let picture = target.read().unwrap();
        assert_eq!(picture, Capture::new(&GPU).picture(&map, &within, &view).unwrap());
        assert!(!pictures.contains(&picture));
        pictures.push(picture);
    }
}

#[test]
fn a_view_of_some_layers_shows_what_the_others_would_hide() {
    let (mut map, layers, _) = layered(4);
    let view = looking_at(100.0, 100.0);
    let middle = draw(&map, &view.only_layers(layers[1]..layers[3]));
    for hidden in [0, 3] {
        map.layer_mut(layers[hidden]).visible = false;
    }
    assert_eq!(middle, draw(&map, &view));
}

#[test]
fn an_edit_is_not_lost_with_a_frame_that_is_never_submitted() {
    let (mut map, layers, tiles) = layered(5);
    let view = View::new(Camera::new(WorldPos::new(4.0, 4.0), [8, 8]));
    let target = offscreen([8, 8]);
    let mut renderer = Renderer::new(GPU.device(), GPU.queue(), Offscreen::FORMAT);
    for (tile, color) in tiles.into_iter().zip(COLORS) {
        map.set(layers[3], TilePos::new(0, 0), Some(tile)).unwrap();
        let mut dropped = GPU.device().create_command_encoder(&Default::default());
        renderer.prepare(&mut dropped, &map, &NO_TILES, &view).unwrap();
        drop(dropped);
        renderer.render(target.view(), &map, &NO_TILES, &view).unwrap();
        assert_eq!(row(&target.read().unwrap()), [color]);
    }
}

#[test]
fn a_view_that_failed_draws_nothing_and_parts_of_two_contexts_do_not_mix() {
    let (map, ..) = layered(6);
    let [context, other] = [(); 2].map(|()| RenderContext::new(GPU.device(), GPU.queue()));
    let mut renderer = ViewRenderer::new(&context, Offscreen::FORMAT);
    let target = offscreen(SIZE);
    let frame = |encoder: &mut _| {
        let view = looking_at(100.0, 100.0);
        renderer.prepare(encoder, &mut ResidentMap::new(&context), &map, &NO_TILES, &view)?;
        let mixed = renderer.prepare(encoder, &mut ResidentMap::new(&other), &map, &NO_TILES, &view);
        renderer.draw(&mut cleared_pass(encoder, &target));
        Ok(mixed)
    };
    assert!(matches!(context.submit(frame), Ok(Err(Error::Invalid(cause))) if cause.contains("different contexts")));
    assert!(target.read().unwrap().rgba().iter().all(|&channel| channel == 0));
}

#[test]
fn a_hosts_mistake_is_reported_to_it_once_and_only_a_lost_device_is_final() {
    let gpu = adapter::open();
    let (map, ..) = layered(7);
    let view = looking_at(100.0, 100.0);
    let mut capture = Capture::new(&gpu);
    let usage = wgpu::BufferUsages::empty();
    let _buffer = gpu.device().create_buffer(&wgpu::BufferDescriptor {
        label: Some("mine"),
        size: 4,
        usage,
        mapped_at_creation: false,
    });
    assert_eq!(capture.picture(&map, &NO_TILES, &view), Ok(draw(&map, &view)));
    let mistake = gpu.finish().unwrap_err();
    assert!(matches!(&mistake, Error::Gpu(cause) if cause.contains("'mine'")) && !mistake.is_device_lost());
    assert_eq!(gpu.finish(), Ok(()));

    gpu.device().destroy();
    for _ in 0..2 {
        assert!(capture.picture(&map, &NO_TILES, &view).unwrap_err().is_device_lost());
        assert!(matches!(gpu.finish(), Err(lost @ Error::Gpu(_)) if lost.is_device_lost()));
    }
}

#[test]
fn wgpus_errors_name_our_objects() {
    let gpu = adapter::open();
    let (map, ..) = layered(8);
    let target = Offscreen::new(gpu.device(), gpu.queue(), SIZE).unwrap();
    let mut for_another_format = Renderer::new(gpu.device(), gpu.queue(), wgpu::TextureFormat::Rgba16Float);
    for_another_format.render(target.view(), &map, &NO_TILES, &looking_at(100.0, 100.0)).unwrap();
    let message = gpu.finish().unwrap_err().to_string();
    assert!(message.contains("'frame'") && message.contains("'packed_vertex'"), "{message}");
}

#[test]
fn whole_scaling_makes_every_pixel_equally_large_and_fitting_fills_the_target() {
    let (mut map, _, tiles) = blank(TileMap::finite(GRID, 1, 1));
    let layer = map.add_layer("ground");
    map.set(layer, TilePos::new(0, 0), Some(tiles[0])).unwrap();
    let picture = offscreen([8, 8]);
    let mut renderer = Renderer::new(GPU.device(), GPU.queue(), Offscreen::FORMAT);
    let mut shown = |scaling: Scaling, size: [u32; 2]| {
        let target = offscreen(size);
        let upscaler = Upscaler::new(&picture, Offscreen::FORMAT, scaling);
        let upscale = |encoder: &mut _| upscaler.draw(encoder, target.view());
        renderer.render_then(picture.view(), &map, &NO_TILES, &View::whole(&map), upscale).unwrap();
        target.read().unwrap()
    };
    let small = whole(&map);
    let tripled = |x: u32, y: u32| match (x.wrapping_sub(8), y.wrapping_sub(3)) {
        (x @ ..24, y @ ..24) => small.pixel(x / 3, y / 3),
        _ => Color::BLACK,
    };
    assert_eq!(shown(Scaling::Whole, [40, 30]), Image::from_fn(40, 30, tripled).unwrap());
    let fitted = shown(Scaling::Fit, [40, 30]);
    assert_eq!([4, 5, 34, 35].map(|x| fitted.pixel(x, 29)), [Color::BLACK, COLORS[0], COLORS[0], Color::BLACK]);
    assert_eq!(shown(Scaling::Whole, [4, 4]).pixel(3, 3), COLORS[0]);
}

#[test]
fn an_offscreen_target_of_no_size_or_past_the_devices_is_refused() {
    let refusal = |size: [u32; 2]| Offscreen::new(GPU.device(), GPU.queue(), size).unwrap_err();
    assert!(matches!(refusal([0, 5]), Error::Invalid(_)));
    assert_eq!(refusal([8193, 1]).limit(), Some(Limit::DeviceTextureSide));
}

/// What a view draws into the right half of a host's pass.
pub fn in_a_viewport(map: &TileMap, view: &View) -> Image {
    let [width, height] = view.camera.size;
    let target = offscreen([width * 2, height]);
    let mut renderer = Renderer::new(GPU.device(), GPU.queue(), Offscreen::FORMAT);
    let frame = renderer.context().clone().submit(|encoder| {
        renderer.prepare(encoder, map, &NO_TILES, view)?;
        let mut pass = cleared_pass(encoder, &target);
        pass.set_viewport(width as f32, 0.0, width as f32, height as f32, 0.0, 1.0);
        renderer.draw(&mut pass);
        Ok(())
    });
    let both = frame.and_then(|()| target.read()).unwrap();
    Image::from_fn(width, height, |x, y| both.pixel(x + width, y)).unwrap()
}

#[test]
fn a_lens_lies_where_it_should_in_a_viewport_that_is_not_at_the_corner() {
    let (map, ..) = layered(4);
    let mut view = looking_at(100.0, 100.0);
    view.lens = Some(Circle { center: view.camera.center, radius: 20.0 });
    assert_eq!(in_a_viewport(&map, &view), draw(&map, &view));
}
