//! Brings bytes back from the GPU. It can work on them while the caller does something else.

use std::sync::mpsc::{Receiver, channel};

use super::{buffer, gpu, texture};
use crate::{Error, Result};

const LABEL: &str = "read back";

/// A copy that has been submitted.
pub struct Readback {
    device: wgpu::Device,
    buffer: wgpu::Buffer,
    mapped: Receiver<()>,
    /// The bytes in a row, and from one to the next.
    row: usize,
    stride: usize,
}

impl Readback {
    /// Lets `copy` fill a buffer of `size` bytes, which count as one row.
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        size: u64,
        copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
    ) -> Self {
        let buffer = buffer::create(device, LABEL, size, wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST);
        let mut encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some(LABEL) });
        copy(&mut encoder, &buffer);
        queue.submit([encoder.finish()]);
        let (sender, mapped) = channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |_| drop(sender));
        Self { device: device.clone(), buffer, mapped, row: size as usize, stride: size as usize }
    }

    pub fn of_texture(device: &wgpu::Device, queue: &wgpu::Queue, view: &wgpu::TextureView) -> Self {
        let source = view.texture();
        let row = source.width() * texture::texel_bytes(source);
        let stride = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let started = Self::new(device, queue, u64::from(stride) * u64::from(source.height()), |encoder, buffer| {
            let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(stride), rows_per_image: None };
            let destination = wgpu::TexelCopyBufferInfo { buffer, layout };
            encoder.copy_texture_to_buffer(source.as_image_copy(), destination, source.size());
        });
        Self { row: row as usize, stride: stride as usize, ..started }
    }

    /// Waits for the copy, and hands over each row.
    pub fn rows(self, mut take: impl FnMut(&[u8])) -> Result<()> {
        if !gpu::can_wait(&self.device) {
            return Err(gpu::cannot_wait());
        }
        gpu::wait(&self.device)?;
        // Another thread that shares the device may be the one that runs the callback.
        self.mapped.recv_timeout(gpu::WAIT_LIMIT).ok();
        let mapped = self.buffer.get_mapped_range(..);
        let bytes = mapped.map_err(|cause| Error::Gpu(format!("reading from the GPU failed: {cause}")))?;
        bytes.chunks(self.stride).for_each(|row| take(&row[..self.row]));
        Ok(())
    }

    /// Turns premultiplied BGRA into plain RGBA at the start of each of `rows`.
    pub fn into_rgba<'a>(self, mut rows: impl Iterator<Item = &'a mut [u8]>) -> Result<()> {
        self.rows(|drawn| {
            let pixels = &mut rows.next().unwrap_or_default().as_chunks_mut::<4>().0[..drawn.len() / 4];
            let mut is_translucent = false;
            for (pixel, &bgra) in pixels.iter_mut().zip(drawn.as_chunks().0) {
                let bits = u32::from_le_bytes(bgra);
                *pixel = (bits & 0xff00_ff00 | (bits & 0xff_00ff).rotate_left(16)).to_le_bytes();
                is_translucent |= (bits >> 24).wrapping_sub(1) < 254;
            }
            if is_translucent {
                pixels.iter_mut().filter(|pixel| !matches!(pixel[3], 0 | 255)).for_each(straighten);
            }
        })
    }
}

fn straighten(pixel: &mut [u8; 4]) {
    let alpha = u32::from(pixel[3]);
    pixel[..3]
        .iter_mut()
        .for_each(|channel| *channel = ((u32::from(*channel) * 255 + alpha / 2) / alpha).min(255) as u8);
}
