//! One map in a split screen with a minimap, in one submission. The host draws a glow of its own between two layers.
//!
//! `cargo run --example split_screen -- picture.png`

use twinscape::map::{Reality, TileMap, WorldPos};
use twinscape::render::{Camera, DynamicTiles, Gpu, Offscreen, RenderContext, ResidentMap, View, ViewRenderer, wgpu};

const SIZE: [u32; 2] = [1280, 720];
const HALF: [u32; 2] = [636, 720];
const MINIMAP: [u32; 2] = [320, 184];

/// A round light in the middle of the viewport.
const GLOW: &str = "
    struct Corner { @builtin(position) position: vec4<f32>, @location(0) from_middle: vec2<f32> }

    @vertex fn vertex(@builtin(vertex_index) index: u32) -> Corner {
        let corner = vec2(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
        return Corner(vec4(corner, 0.0, 1.0), corner * vec2(1.0, 1.13));
    }

    @fragment fn fragment(corner: Corner) -> @location(0) vec4<f32> {
        return vec4(1.0, 0.8, 0.3, 1.0) * smoothstep(0.75, 0.2, length(corner.from_middle));
    }";

/// A view, and where on the screen it goes.
struct Pane {
    corner: [u32; 2],
    view: View,
    glows: bool,
    renderer: ViewRenderer,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let output = std::env::args().nth(1).unwrap_or("split_screen.png".to_owned());
    let map = TileMap::open(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/levels/03-two-of-us.tmx"))?;
    let terrain = map.find_layer("terrain").ok_or("the map has no terrain layer")?;
    let gpu = Gpu::new()?;
    let screen = Offscreen::new(gpu.device(), gpu.queue(), SIZE)?;
    let glow = glow_pipeline(gpu.device());

    // One context for the device, one resident map for the map, and a renderer for each view.
    let context = RenderContext::new(gpu.device(), gpu.queue());
    let mut resident = ResidentMap::new(&context);
    let pane = |corner: [u32; 2], view: View, glows: bool| Pane {
        corner,
        view,
        glows,
        renderer: ViewRenderer::new(&context, Offscreen::FORMAT),
    };
    let player_view = |x: f64| {
        let mut camera = Camera::new(WorldPos::new(x, 188.0), HALF);
        camera.zoom = 2.0;
        View::new(camera)
    };
    let mut minimap = View::whole(&map);
    minimap.camera = Camera::fitting(map.bounds(), MINIMAP);
    let mut panes = [
        pane([0, 0], player_view(160.0), true),
        pane([SIZE[0] - HALF[0], 0], player_view(480.0).in_reality(Reality::B), true),
        pane([(SIZE[0] - MINIMAP[0]) / 2, 16], minimap, false),
    ];

    // Each frame: prepare every view, and then draw them all in a pass of the host's.
    context.submit(|encoder| {
        for pane in &mut panes {
            pane.renderer.prepare(encoder, &mut resident, &map, &DynamicTiles::new(), &pane.view)?;
        }
        let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store: wgpu::StoreOp::Store };
        let attachment =
            wgpu::RenderPassColorAttachment { view: screen.view(), depth_slice: None, resolve_target: None, ops };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("split screen"),
            color_attachments: &[Some(attachment)],
            ..Default::default()
        });
        for pane in &panes {
            let [x, y] = pane.corner.map(|pixels| pixels as f32);
            let [width, height] = pane.view.camera.size.map(|pixels| pixels as f32);
            pass.set_viewport(x, y, width, height, 0.0, 1.0);
            pane.renderer.draw_layers(&mut pass, ..terrain);
            if pane.glows {
                pass.set_pipeline(&glow);
                pass.draw(0..3, 0..1);
            }
            pane.renderer.draw_layers(&mut pass, terrain..);
        }
        Ok(())
    })?;

    gpu.finish()?;
    screen.read()?.save(&output)?;
    let view_bytes: u64 = panes.iter().map(|pane| pane.renderer.gpu_bytes()).sum();
    println!("wrote {output}; the map takes {} bytes, and its three views {view_bytes}", resident.gpu_bytes());
    Ok(())
}

fn glow_pipeline(device: &wgpu::Device) -> wgpu::RenderPipeline {
    let label = Some("glow");
    let module = &device
        .create_shader_module(wgpu::ShaderModuleDescriptor { label, source: wgpu::ShaderSource::Wgsl(GLOW.into()) });
    let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label,
        layout: None,
        vertex: wgpu::VertexState { module, entry_point: None, compilation_options: Default::default(), buffers: &[] },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(wgpu::ColorTargetState { blend, ..Offscreen::FORMAT.into() })],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}
