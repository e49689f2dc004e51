//! Begins a render pass.

use super::gpu::frame_label;
use crate::map::Color;

/// What lies behind a pass's draws.
#[derive(Clone, Copy)]
pub enum Background {
    /// A colour, in a target that is viewed in this format.
    Clear(Color, wgpu::TextureFormat),
    /// Nothing: the first draws write every pixel without blending.
    Hidden,
    /// What the target holds.
    Kept,
}

impl Background {
    fn load(self) -> wgpu::LoadOp<wgpu::Color> {
        let (color, format) = match self {
            Self::Clear(color, format) => (color, format),
            Self::Kept => return wgpu::LoadOp::Load,
            #[allow(unsafe_code)]
            // SAFETY: `Hidden` is chosen only where every pixel is written before it is blended or stored.
            Self::Hidden => return wgpu::LoadOp::DontCare(unsafe { wgpu::LoadOpDontCare::enabled() }),
        };
        let [r, g, b, a] = color.premultiplied().map(f64::from);
        let linear = |gamma: f64| if gamma <= 0.04045 { gamma / 12.92 } else { ((gamma + 0.055) / 1.055).powf(2.4) };
        let [r, g, b] = if format.is_srgb() { [r, g, b].map(linear) } else { [r, g, b] };
        wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a })
    }
}

pub fn begin<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    label: &str,
    target: &wgpu::TextureView,
    background: Background,
    timestamp_writes: Option<wgpu::RenderPassTimestampWrites>,
) -> wgpu::RenderPass<'a> {
    let ops = wgpu::Operations { load: background.load(), store: wgpu::StoreOp::Store };
    let color_attachments =
        &[Some(wgpu::RenderPassColorAttachment { view: target, depth_slice: None, resolve_target: None, ops })];
    let descriptor = wgpu::RenderPassDescriptor {
        label: frame_label(label),
        color_attachments,
        timestamp_writes,
        ..Default::default()
    };
    encoder.begin_render_pass(&descriptor)
}
