//! A target that is no window.

use super::device::readback::Readback;
use super::device::texture;
use crate::error::bail;
use crate::map::Image;
use crate::{Limit, Result};

/// A texture that can be drawn into, sampled and read back. A clone shares it. See [`Renderer`](super::Renderer) for an
/// example.
#[derive(Clone, Debug)]
pub struct Offscreen {
    pub(super) device: wgpu::Device,
    queue: wgpu::Queue,
    pub(super) view: wgpu::TextureView,
}

impl Offscreen {
    /// The order of channels that windows have. Mesa's software adapter draws it several times faster than RGBA.
    pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Bgra8Unorm;

    /// A transparent texture of this width and height, in [`Self::FORMAT`].
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, [width, height]: [u32; 2]) -> Result<Self> {
        let subject = format_args!("a target of {width}x{height}");
        if width.min(height) == 0 {
            bail!("{subject} has no pixels");
        }
        Limit::DeviceTextureSide.check(width.max(height), device.limits().max_texture_dimension_2d, subject)?;
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let flat = wgpu::TextureViewDimension::D2;
        let view = texture::create(device, "offscreen", [width, height, 1], flat, Self::FORMAT, usage);
        Ok(Self { device: device.clone(), queue: queue.clone(), view })
    }

    /// What to draw into, or to sample. Its colours are premultiplied.
    pub fn view(&self) -> &wgpu::TextureView {
        &self.view
    }

    /// The width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        texture::size(&self.view)
    }

    /// Waits for what has been submitted, and returns the picture.
    pub fn read(&self) -> Result<Image> {
        let [width, height] = self.size();
        let mut rgba = vec![0; width as usize * height as usize * 4];
        self.start_reading().into_rgba(rgba.chunks_mut(width as usize * 4))?;
        Image::from_rgba(width, height, rgba)
    }

    pub(super) fn start_reading(&self) -> Readback {
        Readback::of_texture(&self.device, &self.queue, &self.view)
    }
}
