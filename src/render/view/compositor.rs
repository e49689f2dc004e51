//! Draws the layers up to the last one whose blend mode must read what is behind it.
//!
//! No pass can read its own target. So such a layer is drawn into a texture of its own, and a further pass blends that
//! and one backdrop into the other. The view's real pass then begins with the last backdrop.

use std::ops::Range;

use wgpu::TextureFormat;

use super::plan::DrawCall;
use crate::map::Color;
use crate::render::device::bindings::{BindingSet, BlendBindings};
use crate::render::device::pass::{self, Background};
use crate::render::device::pipelines::{BlendStep, Blending};
use crate::render::device::texture;
use crate::render::{RenderContext, Target};
use crate::{Limit, Result};

const BACKDROP: TextureFormat = TextureFormat::Bgra8Unorm;
/// Dodging and burning divide by a layer's colour, which eight bits hold badly where it is translucent.
const LAYER: TextureFormat = TextureFormat::Rgba16Float;

pub struct Compositor {
    layer: wgpu::TextureView,
    /// Each with the bind group that reads it and `layer`. The first is the one that was drawn last.
    backdrops: [(wgpu::TextureView, wgpu::BindGroup); 2],
    blend: wgpu::RenderPipeline,
    show: wgpu::RenderPipeline,
}

/// What a composed call draws into.
pub fn target_of(call: &DrawCall) -> Target {
    if call.key.blend == Blending::Apart { LAYER.into() } else { BACKDROP.into() }
}

impl Compositor {
    pub fn new(context: &RenderContext, target: Target, [width, height]: [u32; 2]) -> Result<Self> {
        let device = &context.0.device;
        let subject = format_args!("a view of {width}x{height} with blend modes");
        Limit::DeviceTextureSide.check(width.max(height), device.limits().max_texture_dimension_2d, subject)?;
        let create = |label: &str, format: TextureFormat| {
            let usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
            texture::create(device, label, [width, height, 1], wgpu::TextureViewDimension::D2, format, usage)
        };
        let layer = create("layer to blend", LAYER);
        let backdrops = std::array::from_fn(|_| {
            let bindings = BlendBindings { layer: layer.clone(), backdrop: create("backdrop", BACKDROP) };
            let group = bindings.bind(device, &context.0.layouts.blend);
            (bindings.backdrop, group)
        });
        let mut pipelines = context.pipelines();
        let blend = pipelines.blend(BACKDROP.into(), BlendStep::Blend).clone();
        Ok(Self { layer, backdrops, blend, show: pipelines.blend(target, BlendStep::Show).clone() })
    }

    pub fn size(&self) -> [u32; 2] {
        texture::size(&self.layer)
    }

    /// Two backdrops of four bytes a pixel, and a layer of eight.
    pub fn gpu_bytes(&self) -> u64 {
        texture::bytes(&self.layer) * 4
    }

    /// Records the passes for `calls`, over `background`. `draw` records some of the calls, by their indices.
    pub fn compose(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        background: Color,
        calls: &[DrawCall],
        draw: impl Fn(&mut wgpu::RenderPass, Range<usize>),
    ) {
        let mut waiting_mode = None;
        let mut next = 0;
        loop {
            self.backdrops.reverse();
            let [(backdrop, _), (_, reading_the_other)] = &self.backdrops;
            let mut pass = pass::begin(encoder, "backdrop", backdrop, Background::Clear(background, BACKDROP), None);
            if let Some(mode) = waiting_mode {
                pass.set_pipeline(&self.blend);
                pass.set_bind_group(0, reading_the_other, &[]);
                pass.draw(0..3, mode..mode + 1);
            }
            let Some(first) = (next..calls.len()).find(|&index| calls[index].key.blend == Blending::Apart) else {
                return;
            };
            draw(&mut pass, next..first);
            drop(pass);

            let joins = |call: &&DrawCall| {
                call.key.blend == Blending::Apart && (call.layer, call.mode) == (calls[first].layer, calls[first].mode)
            };
            next = first + calls[first..].iter().take_while(joins).count();
            let empty = Background::Clear(Color::TRANSPARENT, LAYER);
            draw(&mut pass::begin(encoder, "layer to blend", &self.layer, empty, None), first..next);
            waiting_mode = Some(calls[first].mode as u32);
        }
    }

    /// Draws what was composed over what `pass` holds.
    pub fn show(&self, pass: &mut wgpu::RenderPass) {
        let [(_, reading_the_last), _] = &self.backdrops;
        pass.set_pipeline(&self.show);
        pass.set_bind_group(0, reading_the_last, &[]);
        pass.draw(0..3, 0..1);
    }
}
