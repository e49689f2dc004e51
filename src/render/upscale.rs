//! Shows a picture of a fixed size on a target of any size, with bars where the shapes differ.

use super::{Gpu, Offscreen, buffer, renderer, shaders};
use crate::map::Color;
use crate::profile::in_wgpu;

pub(crate) struct Upscale {
    pub picture: Offscreen,
    /// For fractional scales, and for whole ones.
    ways: [(wgpu::RenderPipeline, wgpu::BindGroup); 2],
}

/// The corner and scale at which a picture of `size` fills as much of `target` as it can.
pub(crate) fn fit(size: [u32; 2], target: [u32; 2]) -> (glam::Vec2, f32) {
    let [size, target] = [size, target].map(|pair| glam::UVec2::from(pair).as_vec2());
    let scale = (target / size).min_element();
    (((target - size * scale) / 2.0).floor().max(glam::Vec2::ZERO), scale)
}

impl Upscale {
    pub fn new(gpu: &Gpu, size: [u32; 2], format: wgpu::TextureFormat) -> Self {
        let (device, picture) = (gpu.device(), Offscreen::new(gpu, size));
        let module = &shaders::module(device, include_str!("../../shaders/upscale.wgsl"));
        let ways = [(0.0, wgpu::FilterMode::Linear), (1.0, wgpu::FilterMode::Nearest)].map(|(whole, filter)| {
            let constants = &[("WHOLE_SCALE", whole)];
            let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some("upscale"),
                layout: None,
                vertex: wgpu::VertexState {
                    module,
                    entry_point: None,
                    compilation_options: Default::default(),
                    buffers: &[],
                },
                fragment: Some(wgpu::FragmentState {
                    module,
                    entry_point: None,
                    compilation_options: wgpu::PipelineCompilationOptions { constants, ..Default::default() },
                    targets: &[Some(format.into())],
                }),
                primitive: wgpu::PrimitiveState {
                    topology: wgpu::PrimitiveTopology::TriangleStrip,
                    ..Default::default()
                },
                depth_stencil: None,
                multisample: Default::default(),
                multiview_mask: None,
                cache: None,
            });
            let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: filter,
                min_filter: filter,
                ..Default::default()
            });
            let resources =
                [wgpu::BindingResource::TextureView(&picture.view), wgpu::BindingResource::Sampler(&sampler)];
            let group = buffer::bind(device, &pipeline.get_bind_group_layout(0), resources);
            (pipeline, group)
        });
        Self { picture, ways }
    }

    pub fn draw(&self, encoder: &mut wgpu::CommandEncoder, target: &wgpu::TextureView) {
        let (size, texture) = (self.picture.size(), target.texture());
        let (corner, scale) = fit(size, [texture.width(), texture.height()]);
        let (pipeline, group) = &self.ways[usize::from(scale.fract() == 0.0)];
        let mut pass = renderer::clearing_pass(encoder, target, Color::BLACK, None);
        in_wgpu(|| {
            pass.set_viewport(corner.x, corner.y, size[0] as f32 * scale, size[1] as f32 * scale, 0.0, 1.0);
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, group, &[]);
            pass.draw(0..4, 0..1);
            drop(pass);
        });
    }
}
