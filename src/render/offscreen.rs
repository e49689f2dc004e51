//! A target that is no window.

use super::device::{buffer, gpu, texture};
use crate::error::bail;
use crate::map::Image;
use crate::{Error, Limit, Result};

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
        let texture = self.view.texture();
        let stride = (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let bytes = read_back(&self.device, &self.queue, u64::from(stride) * u64::from(height), |encoder, buffer| {
            let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(stride), rows_per_image: None };
            let destination = wgpu::TexelCopyBufferInfo { buffer, layout };
            encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        })?;
        let mut rgba = bytes.chunks(stride as usize).map(|row| &row[..width as usize * 4]).collect::<Vec<_>>().concat();
        for pixel in rgba.as_chunks_mut().0 {
            let [b, g, r, a] = *pixel;
            let straight = |channel: u8| ((u32::from(channel) * 255 + u32::from(a) / 2) / u32::from(a)).min(255) as u8;
            *pixel = if matches!(a, 0 | 255) { [r, g, b, a] } else { [straight(r), straight(g), straight(b), a] };
        }
        Image::from_rgba(width, height, rgba)
    }
}

/// Lets `copy` fill a buffer of `size` bytes, and waits for them.
pub(super) fn read_back(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    size: u64,
    copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
) -> Result<Vec<u8>> {
    const LABEL: &str = "read back";
    let buffer = buffer::create(device, LABEL, size, wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST);
    let mut encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some(LABEL) });
    copy(&mut encoder, &buffer);
    queue.submit([encoder.finish()]);
    let (sender, mapped) = std::sync::mpsc::channel();
    buffer.map_async(wgpu::MapMode::Read, .., move |result| drop(sender.send(result)));
    gpu::wait(device)?;
    // Another thread that shares the device may be the one that runs the callback.
    drop(mapped.recv_timeout(gpu::WAIT_LIMIT));
    let bytes =
        buffer.get_mapped_range(..).map_err(|cause| Error::Gpu(format!("reading from the GPU failed: {cause}")))?;
    Ok(bytes.to_vec())
}
