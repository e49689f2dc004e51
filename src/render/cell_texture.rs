//! The map's cells on the GPU, four bytes each.
//!
//! They live in a texture array, one chunk to a row, because a storage buffer may end at 128 MiB.

use super::buffer::{self, Growing, Link};
use crate::Result;
use crate::error::bail;
use crate::map::cells::{CHUNK_CELLS, CellPool, JOURNAL};
use crate::profile::in_wgpu;

/// The shaders' address arithmetic assumes this.
const ROWS_PER_PAGE: u32 = 2048;
const EDITS_PER_WORKGROUP: usize = 64;

pub struct CellTexture {
    pub view: wgpu::TextureView,
    pub edit_buffer: Growing,
    /// This frame's edits, after an entry that holds their number.
    edits: Vec<[u32; 2]>,
    known_chunks: u32,
    known_edits: u64,
    bound: Option<(u64, wgpu::BindGroup)>,
}

impl CellTexture {
    pub fn new(link: &mut Link) -> Self {
        Self {
            view: Self::texture(link, 1),
            edit_buffer: Growing::storage(link, "edits"),
            edits: Vec::with_capacity(JOURNAL + 1),
            known_chunks: 0,
            known_edits: 0,
            bound: None,
        }
    }

    fn texture(link: &mut Link, rows: u32) -> wgpu::TextureView {
        let size = [CHUNK_CELLS as u32, rows.min(ROWS_PER_PAGE), rows.div_ceil(ROWS_PER_PAGE)];
        link.texture_array(size, wgpu::TextureFormat::R32Uint, wgpu::TextureUsages::STORAGE_BINDING)
    }

    pub fn forget(&mut self) {
        self.known_chunks = 0;
    }

    /// Uploads new chunks whole, and edits one by one. Returns whether [`Self::scatter`] has work.
    pub fn update(&mut self, link: &mut Link, encoder: &mut wgpu::CommandEncoder, pool: &CellPool) -> Result<bool> {
        let count = pool.chunk_count();
        let size = self.view.texture().size();
        if count > size.height * size.depth_or_array_layers || (self.known_chunks == 0 && count > 0) {
            let most = link.device.limits().max_texture_array_layers * ROWS_PER_PAGE;
            if count > most {
                bail!("the map has {count} chunks of cells, and this device holds {most}");
            }
            self.view = Self::texture(link, (count + count / 16 + 16).min(most));
            self.known_chunks = 0;
        }
        self.edits.clear();
        self.edits.push([0; 2]);
        // Each edit carries the cell's present value, so repeats of an address cannot race.
        if self.known_chunks > 0 && !pool.list_edits(self.known_edits, self.known_chunks, &mut self.edits) {
            for slot in (0..self.known_chunks).filter(|&slot| pool.chunk_changed_since(slot, self.known_edits)) {
                self.write(link, pool, slot..slot + 1);
            }
        }
        while self.known_chunks < count {
            let end = (self.known_chunks + 1).next_multiple_of(ROWS_PER_PAGE).min(count);
            self.write(link, pool, self.known_chunks..end);
            self.known_chunks = end;
        }
        self.known_edits = pool.edits();
        let edited = self.edits.len() - 1;
        if edited > 0 {
            self.edits[0][0] = edited as u32;
            self.edit_buffer.fit::<[u32; 2]>(link, self.edits.len())?;
            link.stage(encoder, &self.edit_buffer, size_of_val(&self.edits[..]), |write| {
                write(0, bytemuck::cast_slice(&self.edits))
            });
        }
        Ok(edited > 0)
    }

    fn write(&self, link: &mut Link, pool: &CellPool, slots: std::ops::Range<u32>) {
        let place = [0, slots.start % ROWS_PER_PAGE, slots.start / ROWS_PER_PAGE];
        link.write_texture(self.view.texture(), place, CHUNK_CELLS as u32, bytemuck::cast_slice(pool.chunks(slots)));
    }

    pub fn scatter(
        &mut self,
        link: &Link,
        pass: &mut wgpu::ComputePass,
        layout: &wgpu::BindGroupLayout,
        pipeline: &wgpu::ComputePipeline,
    ) {
        buffer::release(self.bound.take_if(|(generation, _)| *generation != link.generation));
        let (_, group) = self.bound.get_or_insert_with(|| {
            let resources = [self.edit_buffer.binding(), wgpu::BindingResource::TextureView(&self.view)];
            (link.generation, buffer::bind(&link.device, layout, resources))
        });
        let workgroups = (self.edits.len() - 1).div_ceil(EDITS_PER_WORKGROUP) as u32;
        in_wgpu(|| {
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, &*group, &[]);
            pass.dispatch_workgroups(workgroups, 1, 1);
        });
    }
}
