//! Twinscape's benchmark scenes on Bevy's `TilemapChunk` and on `bevy_ecs_tilemap`: headless, with no MSAA, no
//! tonemapping and no pipelined rendering. `scripts/compare` runs it.
//!
//! Arguments: `chunk-mask|chunk-blend|ecs CHUNK_SIDE rgba|bgra SCENE FRAMES PNG`. It prints the medians as JSON.

mod chunks;
mod entities;
#[expect(dead_code, reason = "the peers run only the scenes without movers")]
#[path = "../../../src/bin/twinscape/bench/workload.rs"]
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
use bevy::sprite_render::AlphaMode2d;
use workload::*;

/// Gamma-space textures skip the sRGB conversions, which are slow on a software adapter.
fn format(order: &str) -> TextureFormat {
    if order == "bgra" { TextureFormat::Bgra8Unorm } else { TextureFormat::Rgba8Unorm }
}

/// One reality's copy of the map. Both are kept loaded, and a switch toggles their visibility.
trait Tilemap {
    fn edit(&mut self, world: &mut World, edit: Edit);
    fn roots(&self) -> Vec<Entity>;
}

fn tileset_image(first: u32, as_array: bool, order: &str) -> Image {
    let bytes = (TILES * TILE * TILE * 4) as usize;
    let pixels = tileset()[bytes * (first / TILES) as usize..][..bytes].to_vec();
    let (height, depth_or_array_layers) = if as_array { (TILE, TILES) } else { (TILE * TILES, 1) };
    let mut image = Image::new(
        Extent3d { width: TILE, height, depth_or_array_layers },
        TextureDimension::D2,
        in_order(order, pixels),
        format(order),
        RenderAssetUsages::all(),
    );
    image.texture_descriptor.usage |= TextureUsages::COPY_SRC;
    image
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, peer, side, order, scene, frames, picture] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("see the top of main.rs".into());
    };
    let workload = WORKLOADS.into_iter().find(|workload| workload.name == scene).ok_or("unknown scene")?;
    let side = side.parse()?;
    let mut app = App::new();
    let window =
        WindowPlugin { primary_window: None, exit_condition: bevy::window::ExitCondition::DontExit, ..default() };
    let render = RenderPlugin { synchronous_pipeline_compilation: true, ..default() };
    app.add_plugins(DefaultPlugins.set(window).set(render).set(ImagePlugin::default_nearest()));
    if peer == "ecs" {
        app.add_plugins(bevy_ecs_tilemap::TilemapPlugin);
    }
    while app.plugins_state() == bevy::app::PluginsState::Adding {
        bevy::tasks::tick_global_task_pools_on_main_thread();
    }
    app.finish();
    app.cleanup();

    let world = app.insert_resource(ClearColor(Color::BLACK)).world_mut();
    let mut target = Image::new_target_texture(SCREEN[0], SCREEN[1], format(order), None);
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
    let mut realities: Vec<Box<dyn Tilemap>> = Vec::new();
    for first in (0..=u32::from(workload.switches)).map(|reality| reality * TILES) {
        let tileset = world.add_asset(tileset_image(first, peer != "ecs", order));
        realities.push(match peer.as_str() {
            "ecs" => Box::new(entities::Entities::spawn(world, workload, side, tileset)),
            "chunk-mask" => Box::new(chunks::Chunks::spawn(world, workload, side, tileset, AlphaMode2d::Mask(0.5))),
            _ => Box::new(chunks::Chunks::spawn(world, workload, side, tileset, AlphaMode2d::Blend)),
        });
    }
    let device = world.resource::<RenderDevice>().clone();
    let roots = realities.iter().map(|map| map.roots()).collect::<Vec<_>>();
    let adapter = world.resource::<RenderAdapterInfo>().name.clone();

    let mut timings = Timings::default();
    for frame in 0..WARM_UP + frames.parse::<u32>()? {
        let edits: Vec<Edit> = workload.edits(frame).collect();
        timings.time(frame, || {
            let world = app.world_mut();
            let [x, y] = workload.center(frame);
            world.entity_mut(camera).insert(Transform::from_xyz(x as f32, -y as f32, 0.0));
            edits.iter().for_each(|&edit| realities[0].edit(world, edit));
            for (reality, roots) in (0..).zip(&roots).filter(|_| workload.switches) {
                let shown = if reality * TILES == workload.first_tile(frame) {
                    Visibility::Visible
                } else {
                    Visibility::Hidden
                };
                roots.iter().for_each(|&root| _ = world.entity_mut(root).insert(shown));
            }
            app.update();
            device.poll(PollType::wait_indefinitely())
        })?;
        if frame == PICTURE_FRAME {
            let path = picture.clone();
            let order = order.clone();
            let save = move |done: On<ReadbackComplete>| {
                let rgba = in_order(&order, done.data.clone());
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
    let [frame_ms, cpu_ms] = timings.medians();
    println!("{}", serde_json::json!([{ "adapter": adapter, "frame_ms": frame_ms, "cpu_ms": cpu_ms }]));
    Ok(())
}
