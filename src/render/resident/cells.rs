//! The map's cells on the GPU, four bytes each.
//!
//! They live in a texture array, one chunk to a row, because a storage buffer may end at 128 MiB.

use std::ops::Range;

use crate::map::cells::{CHUNK_CELLS, CellPool};
use crate::render::device::texture;
use crate::render::device::upload::Uploader;
use crate::{Limit, Result};

/// The shaders' address arithmetic assumes this.
const ROWS_PER_PAGE: u32 = 2048;

pub struct CellTexture {
    pub view: wgpu::TextureView,
    known_chunks: u32,
    known_edits: u64,
    known_rewrites: u64,
    known_compactions: u64,
}

impl CellTexture {
    pub fn new(device: &wgpu::Device) -> Self {
        Self {
            view: Self::texture(device, 1),
            known_chunks: 0,
            known_edits: 0,
            known_rewrites: 0,
            known_compactions: 0,
        }
    }

    fn texture(device: &wgpu::Device, rows: u32) -> wgpu::TextureView {
        let size = [CHUNK_CELLS as u32, rows.min(ROWS_PER_PAGE), rows.div_ceil(ROWS_PER_PAGE)];
        let usage = wgpu::TextureUsages::STORAGE_BINDING | wgpu::TextureUsages::COPY_DST;
        texture::create(device, "cells", size, wgpu::TextureViewDimension::D2Array, wgpu::TextureFormat::R32Uint, usage)
    }

    pub fn gpu_bytes(&self) -> u64 {
        texture::bytes(&self.view)
    }

    pub fn forget(&mut self) {
        self.known_chunks = 0;
    }

    /// Uploads new chunks whole, and lists the edits to known ones.
    pub fn update(&mut self, uploader: &mut Uploader, pool: &CellPool, edits: &mut Vec<[u32; 2]>) -> Result<()> {
        let compacted = std::mem::replace(&mut self.known_compactions, pool.compactions) != pool.compactions;
        let count = pool.chunk_count();
        let size = self.view.texture().size();
        if count > size.height * size.depth_or_array_layers || (self.known_chunks == 0 && count > 0) || compacted {
            let most_pages = uploader.device.limits().max_texture_array_layers;
            Limit::DeviceTexturePages.check(count.div_ceil(ROWS_PER_PAGE), most_pages, "the room for the cells")?;
            self.view = Self::texture(uploader.device, (count + count / 16 + 16).min(most_pages * ROWS_PER_PAGE));
            self.known_chunks = 0;
        }
        // Each edit carries the cell's present value, so repeats of an address cannot race.
        let rewritten = pool.rewrites.since(std::mem::replace(&mut self.known_rewrites, pool.rewrites.count()));
        match rewritten.filter(|_| self.known_chunks > 0 && pool.list_edits(self.known_edits, self.known_chunks, edits))
        {
            Some(slots) => slots
                .chunk_by(u32::eq)
                .map(|same| same[0])
                .filter(|&slot| slot < self.known_chunks)
                .for_each(|slot| self.write(uploader, pool, slot..slot + 1)),
            None => (0..self.known_chunks)
                .filter(|&slot| pool.chunk_changed_since(slot, self.known_edits))
                .for_each(|slot| self.write(uploader, pool, slot..slot + 1)),
        }
        while self.known_chunks < count {
            let end = (self.known_chunks + 1).next_multiple_of(ROWS_PER_PAGE).min(count);
            self.write(uploader, pool, self.known_chunks..end);
            self.known_chunks = end;
        }
        self.known_edits = pool.edits();
        Ok(())
    }

    fn write(&self, uploader: &mut Uploader, pool: &CellPool, slots: Range<u32>) {
        let place = [0, slots.start % ROWS_PER_PAGE, slots.start / ROWS_PER_PAGE];
        let cells = bytemuck::cast_slice(pool.chunks(slots));
        uploader.write_texture(self.view.texture(), place, CHUNK_CELLS as u32, cells);
    }
}
