//! Shows a picture of a fixed size on a target of any size, with bars where the shapes differ.

use super::pass::{self, Backdrop};
use super::{Gpu, Offscreen, buffer, shaders};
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
        let device = gpu.device();
        let picture = Offscreen::new(gpu, size);
        let module = &shaders::module(device, shaders::UPSCALE);
        let fractional = ("fractional_fragment", wgpu::FilterMode::Linear);
        let ways =
            [fractional, if format.is_srgb() { fractional } else { ("whole_fragment", wgpu::FilterMode::Nearest) }];
        let constants = &[("SRGB_TARGET", f64::from(u8::from(format.is_srgb())))];
        let ways = ways.map(|(fragment, filter)| {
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
                    entry_point: Some(fragment),
                    compilation_options: wgpu::PipelineCompilationOptions { constants, ..Default::default() },
                    targets: &[Some(format.into())],
                }),
                primitive: Default::default(),
                depth_stencil: None,
                multisample: Default::default(),
                multiview_mask: None,
                cache: None,
            });
            let sampler = buffer::sampler(device, filter);
            let resources =
                [wgpu::BindingResource::TextureView(&picture.view), wgpu::BindingResource::Sampler(&sampler)];
            let group = buffer::bind(device, &pipeline.get_bind_group_layout(0), resources);
            (pipeline, group)
        });
        Self { picture, ways }
    }

    pub fn draw(&self, encoder: &mut wgpu::CommandEncoder, target: &wgpu::TextureView) {
        let size = self.picture.size();
        let texture = target.texture();
        let whole = [texture.width(), texture.height()];
        let (corner, scale) = fit(size, whole);
        let [width, height] = size.map(|side| side as f32 * scale);
        let (pipeline, group) = &self.ways[usize::from(scale.fract() == 0.0)];
        let has_bars = [width, height] != whole.map(|side| side as f32);
        let backdrop = if has_bars { Backdrop::Clear(Color::BLACK, texture.format()) } else { Backdrop::Hidden };
        let mut pass = pass::begin(encoder, target, backdrop, None);
        in_wgpu(|| {
            pass.set_viewport(corner.x, corner.y, width, height, 0.0, 1.0);
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, group, &[]);
            pass.draw(0..6, 0..1);
            drop(pass);
        });
    }
}
