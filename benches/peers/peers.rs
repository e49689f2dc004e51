//! Twinscape's benchmark scenes on Bevy, with its own `TilemapChunk` or `bevy_ecs_tilemap` for the cells and its sprites
//! for the rest: headless, with no MSAA, no tonemapping and no pipelined rendering. Its y points up.
//!
//! `scripts/compare` runs it. Arguments: `[firefly|lit] chunk-mask|chunk-blend|ecs CHUNK_SIDE rgba|bgra SCENE FRAMES PNG`,
//! where the first lights the scene. It prints JSON.

mod chunks;
mod entities;
mod lights;
mod sprites;
#[path = "../../src/bin/twinscape/bench/workload/mod.rs"]
mod workload;

use std::error::Error;

use bevy::asset::RenderAssetUsages;
use bevy::camera::RenderTarget;
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::gpu_readback::{Readback, ReadbackComplete};
use bevy::render::render_resource::{Extent3d, PollType, TextureDimension, TextureFormat, TextureUsages};
use bevy::render::renderer::{RenderAdapterInfo, RenderDevice};
use workload::*;

/// Gamma-space textures skip the sRGB conversions, which are slow on a software adapter.
fn format(order: &str) -> TextureFormat {
    if order == "bgra" { TextureFormat::Bgra8Unorm } else { TextureFormat::Rgba8Unorm }
}

trait Tilemap {
    fn set(&mut self, world: &mut World, x: u32, y: u32, tile: Option<u32>);
}

/// What a layer is made from.
struct LayerSetup {
    workload: Workload,
    layer: u32,
    tileset: Handle<Image>,
    first_tile: u32,
    chunk: u32,
    root: Entity,
}

/// One reality's copy of a layer. Both are kept loaded, and a switch toggles their visibility.
struct Layer {
    setup: LayerSetup,
    in_b: bool,
    cells: Box<dyn Tilemap>,
    animated: Vec<(u32, u32, u32)>,
}

fn image(order: &str, [width, height, depth_or_array_layers]: [u32; 3], pixels: Vec<u8>) -> Image {
    let size = Extent3d { width, height, depth_or_array_layers };
    let mut image =
        Image::new(size, TextureDimension::D2, in_order(order, pixels), format(order), RenderAssetUsages::all());
    image.texture_descriptor.usage |= TextureUsages::COPY_SRC;
    image
}

/// `TilemapChunk` takes an array of pictures, and the other a sheet, here of eight columns.
fn tileset(workload: Workload, set: Set, in_b: bool, as_array: bool, order: &str) -> Image {
    let [width, height] = set.size;
    let tiles: Vec<Vec<[u8; 4]>> = (0..set.count)
        .map(|at| workload.pixels(set.first + at + u32::from(in_b) * GROUP, set.size).collect())
        .collect();
    if as_array {
        return image(order, [width, height, set.count], tiles.concat().into_flattened());
    }
    let rows = tiles.chunks(8).flat_map(|row| {
        (0..height).flat_map(move |y| row.iter().flat_map(move |tile| &tile[(y * width) as usize..][..width as usize]))
    });
    image(order, [8 * width, set.count / 8 * height, 1], rows.flatten().copied().collect())
}

fn spawn_layers(world: &mut World, workload: Workload, peer: &str, chunk: u32, order: &str) -> Vec<Layer> {
    let mut layers = Vec::new();
    for in_b in [false, true].into_iter().filter(|in_b| workload.switches || !in_b) {
        let mut tilesets = [None, None];
        for layer in 0..if workload.look == Look::Forest { 1 } else { workload.layers } {
            let set = workload.sets()[workload.set_of(layer)];
            let tileset = tilesets[workload.set_of(layer)]
                .get_or_insert_with(|| world.add_asset(tileset(workload, set, in_b, peer != "ecs", order)))
                .clone();
            let place = Transform::from_xyz(0.0, workload.lift(layer) as f32, layer as f32 * 10.0 - 200.0);
            let root = world.spawn((place, Visibility::Visible)).id();
            let setup = LayerSetup { workload, layer, tileset, first_tile: set.first, chunk, root };
            let cells: Box<dyn Tilemap> = match peer {
                "ecs" => Box::new(entities::Entities::spawn(world, &setup)),
                _ => Box::new(chunks::Chunks::spawn(world, &setup, peer == "chunk-mask")),
            };
            let animated = workload.cells(layer).filter(|&(.., tile)| workload.is_animated(tile)).collect();
            layers.push(Layer { setup, in_b, cells, animated });
        }
    }
    layers
}

impl Layer {
    fn update(&mut self, world: &mut World, frame: u32) {
        let LayerSetup { workload, layer, first_tile, root, .. } = self.setup;
        let mut root = world.entity_mut(root);
        if workload.switches {
            root.insert(if self.in_b == workload.is_in_b(frame) { Visibility::Visible } else { Visibility::Hidden });
        }
        if let Some(mut place) = root.get_mut::<Transform>().filter(|_| workload.parallax(layer) != 1.0) {
            let [x, y] = workload.center(frame).map(|pixels| (pixels * (1.0 - workload.parallax(layer))) as f32);
            place.translation = Vec3::new(x, -y, place.translation.z);
        }
        for &(x, y, tile) in self.animated.iter().take_while(|_| frame.is_multiple_of(STEPS)) {
            self.cells.set(world, x, y, Some(workload.shown(tile, frame) - first_tile));
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let [.., first, peer, side, order, scene, frames, picture] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("see the top of peers.rs".into());
    };
    let lighting = [("firefly", lights::Plugin::Firefly), ("lit", lights::Plugin::Lit)];
    let lighting = lighting.into_iter().find(|(name, _)| name == first).map(|(_, plugin)| plugin);
    let workload = Workload::named(scene).ok_or("unknown scene")?;
    let side = side.parse()?;
    let mut app = App::new();
    let window =
        WindowPlugin { primary_window: None, exit_condition: bevy::window::ExitCondition::DontExit, ..default() };
    let render = RenderPlugin { synchronous_pipeline_compilation: true, ..default() };
    // The light plugins bring winit, which would want a display.
    let plugins = DefaultPlugins.build().disable::<bevy::winit::WinitPlugin>();
    app.add_plugins(plugins.set(window).set(render).set(ImagePlugin::default_nearest()));
    lighting.iter().for_each(|plugin| plugin.add_to(&mut app));
    if peer == "ecs" {
        app.add_plugins(bevy_ecs_tilemap::TilemapPlugin);
    }
    while app.plugins_state() == bevy::app::PluginsState::Adding {
        bevy::tasks::tick_global_task_pools_on_main_thread();
    }
    app.finish();
    app.cleanup();

    let world = app.insert_resource(ClearColor(Color::BLACK)).world_mut();
    // Firefly's pipeline is invalid on a target that is not sRGB. Its picture is decoded again when it is saved.
    let is_srgb = lighting == Some(lights::Plugin::Firefly);
    let target_format = if is_srgb { format(order).add_srgb_suffix() } else { format(order) };
    let mut target = Image::new_target_texture(SCREEN[0], SCREEN[1], target_format, None);
    target.texture_descriptor.usage |= TextureUsages::COPY_SRC;
    let target = world.add_asset(target);
    let projection = Projection::Orthographic(OrthographicProjection {
        scale: 1.0 / workload.zoom as f32,
        ..OrthographicProjection::default_2d()
    });
    let camera = world
        .spawn((
            Camera2d,
            RenderTarget::Image(target.clone().into()),
            projection,
            Msaa::Off,
            Tonemapping::None,
            DebandDither::Disabled,
        ))
        .id();
    let mut layers = spawn_layers(world, workload, peer, side, order);
    let ([width, height], pixels) = workload.sheet();
    let sheet = world.add_asset(image(order, [width, height, 1], pixels));
    let sprites = sprites::Sprites::spawn(world, workload, sheet);
    let lamps = lighting.map(|plugin| plugin.spawn(world, workload, camera)).unwrap_or_default();
    let device = world.resource::<RenderDevice>().clone();
    let adapter = world.resource::<RenderAdapterInfo>().name.clone();

    let mut timings = Timings::default();
    for frame in 0..WARM_UP + frames.parse::<u32>()? {
        let edits: Vec<Edit> = workload.edits(frame).collect();
        sprites.simulate(app.world_mut(), frame);
        lights::simulate(app.world_mut(), workload, &lamps, frame);
        timings.time(frame, || {
            let world = app.world_mut();
            let [x, y] = workload.center(frame);
            world.entity_mut(camera).insert(Transform::from_xyz(x as f32, -y as f32, 0.0));
            edits.iter().for_each(|edit| layers[edit.layer as usize].cells.set(world, edit.x, edit.y, edit.tile));
            layers.iter_mut().for_each(|layer| layer.update(world, frame));
            app.update();
            device.poll(PollType::wait_indefinitely())
        })?;
        if frame == PICTURE_FRAME {
            let path = picture.clone();
            let order = order.clone();
            let save = move |done: On<ReadbackComplete>| {
                let decoded = |&byte: &u8| (Srgba::gamma_function(f32::from(byte) / 255.0) * 255.0).round() as u8;
                let rgba =
                    in_order(&order, if is_srgb { done.data.iter().map(decoded).collect() } else { done.data.clone() });
                drop(image::save_buffer(&path, &rgba, SCREEN[0], SCREEN[1], image::ColorType::Rgba8))
            };
            let reader = app.world_mut().spawn(Readback::texture(target.clone())).observe(save).id();
            for update in 0..6 {
                if update == 3 {
                    app.world_mut().despawn(reader);
                }
                app.update();
                device.poll(PollType::wait_indefinitely())?;
            }
        }
    }
    println!("{}", timings.json(Some(&adapter)));
    Ok(())
}
