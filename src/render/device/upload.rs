//! Hands bytes to the GPU, and counts them.

use std::sync::{Mutex, MutexGuard, PoisonError};

use wgpu::util::StagingBelt;

use crate::profile::WgpuEdge;

/// Staging buffers are at least this large, so that a view usually needs one for a frame.
const STAGING_BYTES: u64 = 256 << 10;

/// A device's staging memory. Each [`Uploader`] borrows a belt, so that none waits for another.
#[derive(Default)]
pub struct StagingPool(Mutex<Vec<StagingBelt>>);

impl StagingPool {
    fn belts(&self) -> MutexGuard<'_, Vec<StagingBelt>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The uploads of one view's frame.
pub struct Uploader<'a> {
    pub device: &'a wgpu::Device,
    queue: &'a wgpu::Queue,
    pool: &'a StagingPool,
    belt: Option<StagingBelt>,
    pub uploaded_bytes: u64,
}

impl Drop for Uploader<'_> {
    fn drop(&mut self) {
        self.pool.belts().extend(self.belt.take());
    }
}

impl<'a> Uploader<'a> {
    pub fn new(device: &'a wgpu::Device, queue: &'a wgpu::Queue, pool: &'a StagingPool) -> Self {
        Self { device, queue, pool, belt: pool.belts().pop(), uploaded_bytes: 0 }
    }

    /// Has `encoder` replace the first `size` bytes of `target`, through staging memory that is used again. `fill` gets
    /// a function that puts bytes at an offset. Then [close](Self::close) it.
    pub fn stage(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::Buffer,
        size: usize,
        fill: impl FnOnce(&mut dyn FnMut(usize, &[u8])),
    ) {
        const ALIGNMENT: wgpu::BufferSize = wgpu::BufferSize::new(wgpu::MAP_ALIGNMENT).unwrap();
        // The belt never frees a buffer, so the sizes that it is asked for must be few.
        let room = (size as u64).next_power_of_two().min(target.size());
        let Some(room) = wgpu::BufferSize::new(room).filter(|_| size > 0) else { return };
        self.uploaded_bytes += size as u64;
        let edge = WgpuEdge::enter();
        let belt = self.belt.get_or_insert_with(|| StagingBelt::new(self.device.clone(), STAGING_BYTES));
        let slice = belt.allocate(room, ALIGNMENT);
        // Only a lost device has no mapping, and it reports that itself. Unmapping would be a further error.
        let Ok(mut mapped) = slice.get_mapped_range_mut() else { return self.release_staging() };
        encoder.copy_buffer_to_buffer(slice.buffer(), slice.offset(), target, 0, size as u64);
        let mut write = |offset: usize, bytes: &[u8]| {
            if !bytes.is_empty() {
                mapped.slice(offset..offset + bytes.len()).copy_from_slice(bytes);
            }
        };
        edge.outside(|| fill(&mut write));
    }

    /// Readies what was staged for submission. One of the next two must follow.
    pub fn close(&mut self) {
        let _edge = WgpuEdge::enter();
        self.belt.iter_mut().for_each(StagingBelt::finish);
    }

    /// Gets the staging memory back once `encoder` has run, whoever submits it.
    pub fn recall_on_submit(mut self, encoder: &wgpu::CommandEncoder) {
        self.belt.iter_mut().for_each(|belt| belt.finish_and_recall_on_submit(encoder));
    }

    /// Does so for an encoder that has been submitted, which costs wgpu three allocations fewer.
    pub fn recall(mut self) {
        let _edge = WgpuEdge::enter();
        self.belt.iter_mut().for_each(StagingBelt::recall);
    }

    /// Frees the staging memory, whose sizes suited another map. Nothing may be staged yet.
    pub fn release_staging(&mut self) {
        self.belt = None;
    }

    pub fn write_buffer(&mut self, buffer: &wgpu::Buffer, offset: u64, bytes: &[u8]) {
        self.uploaded_bytes += bytes.len() as u64;
        let _edge = WgpuEdge::enter();
        self.queue.write_buffer(buffer, offset, bytes);
    }

    /// Writes whole rows of texels at `[x, y, array layer]`.
    pub fn write_texture(&mut self, texture: &wgpu::Texture, [x, y, z]: [u32; 3], width: u32, bytes: &[u8]) {
        self.uploaded_bytes += bytes.len() as u64;
        let place = wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x, y, z }, ..texture.as_image_copy() };
        let row = width * super::texture::texel_bytes(texture);
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(row), rows_per_image: None };
        let size = wgpu::Extent3d { width, height: bytes.len() as u32 / row, depth_or_array_layers: 1 };
        let _edge = WgpuEdge::enter();
        self.queue.write_texture(place, bytes, layout, size);
    }
}
