//! Draws into a host's own device and render pass, with dynamic tiles from the host's own data.

use twinscape::map::{Color, Grid, Image, Tile, TileMap, WorldPos};
use twinscape::render::{Camera, DynamicTile, DynamicTiles, Renderer, Target, View, wgpu};

struct Door {
    x: f64,
    open: bool,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // The host's side: a device, a multisampled sRGB target with depth, and some doors.
    let adapter = pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
    let color = wgpu::TextureFormat::Rgba8UnormSrgb;
    let depth = wgpu::TextureFormat::Depth32Float;
    let [color_view, depth_view] = [color, depth].map(|format| {
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: Some("host target"),
            size: wgpu::Extent3d { width: 320, height: 180, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 4,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            view_formats: &[],
        });
        texture.create_view(&Default::default())
    });
    let doors = [Door { x: -48.0, open: false }, Door { x: 16.0, open: true }];

    // Once: a map, and a renderer that knows the pass's attachments.
    let mut map = TileMap::infinite(Grid::default())?;
    let picture = map.add_image(Image::from_fn(32, 64, |_, _| Color::rgb(200, 120, 40))?);
    let layer = map.add_layer("doors");
    let door_tile = map.add_tile(Tile::new(picture))?;
    let mut target = Target::from(color);
    target.depth = Some(depth);
    target.samples = 4;
    let mut renderer = Renderer::new(&device, &queue, target);
    let mut dynamic = DynamicTiles::new();

    // Each frame: list the dynamic tiles, prepare, and draw within the host's pass.
    dynamic.clear();
    for door in &doors {
        dynamic.push(layer, DynamicTile::new(door_tile, WorldPos::new(door.x, -32.0)).opened(door.open));
    }
    let mut encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some("host frame") });
    renderer.prepare(&mut encoder, &map, &dynamic, &View::new(Camera::new(WorldPos::default(), [320, 180])))?;
    let attachment = wgpu::RenderPassColorAttachment {
        view: &color_view,
        depth_slice: None,
        resolve_target: None,
        ops: Default::default(),
    };
    let depth_ops = Some(wgpu::Operations::default());
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("host pass"),
        color_attachments: &[Some(attachment)],
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: &depth_view,
            depth_ops,
            stencil_ops: None,
        }),
        ..Default::default()
    });
    renderer.draw(&mut pass);
    drop(pass);
    queue.submit([encoder.finish()]);
    device.poll(wgpu::PollType::Wait { submission_index: None, timeout: Some(std::time::Duration::from_secs(60)) })?;
    println!("{:?}", renderer.stats());
    Ok(())
}
