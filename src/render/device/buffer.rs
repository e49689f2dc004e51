//! Buffers that grow.

use bytemuck::Pod;

use super::upload::Uploader;
use crate::profile::WgpuEdge;
use crate::{Limit, Result};

pub fn create(device: &wgpu::Device, label: &str, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
    let _edge = WgpuEdge::enter();
    device.create_buffer(&wgpu::BufferDescriptor { label: Some(label), size, usage, mapped_at_creation: false })
}

/// A buffer that is replaced by a larger one when it must hold more.
pub struct GrowableBuffer {
    pub buffer: wgpu::Buffer,
    /// What it holds, in the plural. This also names what is too much for it.
    label: &'static str,
}

impl GrowableBuffer {
    const LEAST_BYTES: u64 = 16 << 10;

    pub fn new(device: &wgpu::Device, label: &'static str, usage: wgpu::BufferUsages) -> Self {
        let usage = usage | wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::COPY_SRC;
        Self { buffer: create(device, label, Self::LEAST_BYTES, usage), label }
    }

    pub fn storage(device: &wgpu::Device, label: &'static str) -> Self {
        Self::new(device, label, wgpu::BufferUsages::STORAGE)
    }

    pub fn bytes(&self) -> u64 {
        self.buffer.size()
    }

    /// Makes room for `count` items, and says whether the contents were lost.
    pub fn fit<T>(&mut self, device: &wgpu::Device, count: usize) -> Result<bool> {
        let needed = (count * size_of::<T>()) as u64;
        if needed <= self.bytes() {
            return Ok(false);
        }
        let limits = device.limits();
        // wgpu pads a vertex buffer, and on Vulkan binds the padding too.
        let padding = 4 * u64::from(self.buffer.usage().contains(wgpu::BufferUsages::VERTEX));
        let most = (limits.max_storage_buffer_binding_size.min(limits.max_buffer_size) & !3) - padding;
        Limit::DeviceBuffer.check(needed, most, format_args!("too many {}: a size of {needed}", self.label))?;
        let _edge = WgpuEdge::enter();
        self.buffer = create(device, self.label, needed.next_power_of_two().min(most), self.buffer.usage());
        Ok(true)
    }

    /// Makes the buffer equal to `items`, given that it already holds the first `known`.
    pub fn mirror<T: Pod>(&mut self, uploader: &mut Uploader, items: &[T], known: usize) -> Result<()> {
        let first = if self.fit::<T>(uploader.device, items.len())? { 0 } else { known };
        self.write(uploader, items, first..items.len());
        Ok(())
    }

    /// Uploads some of `items`, for all of which it has room.
    pub fn write<T: Pod>(&self, uploader: &mut Uploader, items: &[T], part: std::ops::Range<usize>) {
        if !part.is_empty() {
            uploader.write_buffer(
                &self.buffer,
                (part.start * size_of::<T>()) as u64,
                bytemuck::cast_slice(&items[part]),
            );
        }
    }
}
