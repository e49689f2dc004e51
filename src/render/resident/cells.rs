//! The map's cells on the GPU, four bytes each.
//!
//! They live in a texture array, one chunk to a row, because a storage buffer may end at 128 MiB.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::map::cells::{CHUNK_CELLS, CellPool, JOURNAL};
use crate::render::device::bindings::{CachedBindGroup, EditBindings};
use crate::render::device::buffer::GrowableBuffer;
use crate::render::device::texture;
use crate::render::device::upload::Uploader;
use crate::{Limit, Result};

/// The shaders' address arithmetic assumes this.
const ROWS_PER_PAGE: u32 = 2048;
const EDITS_PER_WORKGROUP: usize = 64;

pub struct CellTexture {
    pub view: wgpu::TextureView,
    edit_buffer: GrowableBuffer,
    /// The edits still to be scattered, after an entry that holds their number.
    edits: Vec<[u32; 2]>,
    known_chunks: u32,
    known_edits: u64,
    /// Whether the edits of the last update have gone into an encoder.
    scattered: bool,
    /// Set when edits were recorded into an encoder that was then dropped.
    edits_lost: Arc<AtomicBool>,
    bind_group: CachedBindGroup<EditBindings>,
}

/// Raises its flag when it is dropped, unless the work that it travels with has run.
struct LossGuard(Option<Arc<AtomicBool>>);

impl LossGuard {
    fn disarm(mut self) {
        self.0 = None;
    }
}

impl Drop for LossGuard {
    fn drop(&mut self) {
        if let Some(lost) = &self.0 {
            lost.store(true, Ordering::Relaxed);
        }
    }
}

impl CellTexture {
    pub fn new(device: &wgpu::Device) -> Self {
        Self {
            view: Self::texture(device, 1),
            edit_buffer: GrowableBuffer::storage(device, "edits"),
            edits: Vec::with_capacity(JOURNAL + 1),
            known_chunks: 0,
            known_edits: 0,
            scattered: false,
            edits_lost: Arc::default(),
            bind_group: CachedBindGroup::EMPTY,
        }
    }

    fn texture(device: &wgpu::Device, rows: u32) -> wgpu::TextureView {
        let size = [CHUNK_CELLS as u32, rows.min(ROWS_PER_PAGE), rows.div_ceil(ROWS_PER_PAGE)];
        let usage = wgpu::TextureUsages::STORAGE_BINDING | wgpu::TextureUsages::COPY_DST;
        texture::create(device, "cells", size, wgpu::TextureViewDimension::D2Array, wgpu::TextureFormat::R32Uint, usage)
    }

    pub fn gpu_bytes(&self) -> u64 {
        texture::bytes(&self.view) + self.edit_buffer.bytes()
    }

    pub fn forget(&mut self) {
        self.known_chunks = 0;
    }

    /// Uploads new chunks whole, and lists the edits to known ones.
    pub fn update(&mut self, uploader: &mut Uploader, pool: &CellPool) -> Result<()> {
        if self.has_edits() | self.edits_lost.swap(false, Ordering::Relaxed) {
            self.forget();
        }
        self.scattered = false;
        let count = pool.chunk_count();
        let size = self.view.texture().size();
        if count > size.height * size.depth_or_array_layers || (self.known_chunks == 0 && count > 0) {
            let most_pages = uploader.device.limits().max_texture_array_layers;
            Limit::DeviceTexturePages.check(count.div_ceil(ROWS_PER_PAGE), most_pages, "the room for the cells")?;
            self.view = Self::texture(uploader.device, (count + count / 16 + 16).min(most_pages * ROWS_PER_PAGE));
            self.known_chunks = 0;
        }
        self.edits.clear();
        self.edits.push([0; 2]);
        // Each edit carries the cell's present value, so repeats of an address cannot race.
        if self.known_chunks > 0 && !pool.list_edits(self.known_edits, self.known_chunks, &mut self.edits) {
            for slot in (0..self.known_chunks).filter(|&slot| pool.chunk_changed_since(slot, self.known_edits)) {
                self.write(uploader, pool, slot..slot + 1);
            }
        }
        while self.known_chunks < count {
            let end = (self.known_chunks + 1).next_multiple_of(ROWS_PER_PAGE).min(count);
            self.write(uploader, pool, self.known_chunks..end);
            self.known_chunks = end;
        }
        self.known_edits = pool.edits();
        self.edits[0][0] = self.edits.len() as u32 - 1;
        self.edit_buffer.fit::<[u32; 2]>(uploader.device, self.edits.len()).map(drop)
    }

    fn write(&self, uploader: &mut Uploader, pool: &CellPool, slots: Range<u32>) {
        let place = [0, slots.start % ROWS_PER_PAGE, slots.start / ROWS_PER_PAGE];
        let cells = bytemuck::cast_slice(pool.chunks(slots));
        uploader.write_texture(self.view.texture(), place, CHUNK_CELLS as u32, cells);
    }

    pub fn has_edits(&self) -> bool {
        self.edits.len() > 1
    }

    /// Copies the listed edits to the GPU, for [`Self::scatter`] in the same encoder.
    pub fn stage_edits(&self, uploader: &mut Uploader, encoder: &mut wgpu::CommandEncoder) {
        if self.has_edits() {
            let bytes: &[u8] = bytemuck::cast_slice(&self.edits);
            uploader.stage(encoder, &self.edit_buffer.buffer, bytes.len(), |write| write(0, bytes));
        }
    }

    /// Has the cells uploaded again if `encoder`, which a host may drop, was given edits and is never submitted.
    pub fn guard_edits(&self, encoder: &wgpu::CommandEncoder) {
        if self.scattered {
            let guard = LossGuard(Some(self.edits_lost.clone()));
            encoder.on_submitted_work_done(move || guard.disarm());
        }
    }

    pub fn scatter(
        &mut self,
        device: &wgpu::Device,
        pass: &mut wgpu::ComputePass,
        layout: &wgpu::BindGroupLayout,
        pipeline: &wgpu::ComputePipeline,
    ) {
        let bindings = EditBindings { edits: self.edit_buffer.buffer.clone(), cells: self.view.clone() };
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, self.bind_group.update(device, layout, bindings), &[]);
        pass.dispatch_workgroups((self.edits.len() - 1).div_ceil(EDITS_PER_WORKGROUP) as u32, 1, 1);
        self.edits.clear();
        self.scattered = true;
    }
}
