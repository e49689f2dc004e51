//! Feeds `dynamic.wgsl`, which rebuilds the dynamic sprites and their indirect draws each frame.

use super::DynamicTiles;
use super::buffer::{self, Growing, Link};
use super::records::{Batch, DrawArguments, Group, Record, Sprite};
use crate::Result;
use crate::error::bail;
use crate::profile::in_wgpu;

/// Records whose survivors share one word of bits.
pub const GROUP: u32 = 32;
const LANES: u32 = 64;

pub struct DynamicPass {
    batch_buffer: Growing,
    record_buffer: Growing,
    group_buffer: Growing,
    pub sprite_buffer: Growing,
    pub draw_buffer: Growing,
    largest_batch: u32,
    batch_count: u32,
    bound: Option<(u64, wgpu::BindGroup)>,
}

impl DynamicPass {
    pub fn new(link: &Link) -> Self {
        let indirect = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::INDIRECT;
        Self {
            batch_buffer: Growing::storage(link, "layers with dynamic tiles"),
            record_buffer: Growing::storage(link, "dynamic tiles"),
            group_buffer: Growing::storage(link, "dynamic tiles"),
            sprite_buffer: Growing::storage(link, "dynamic tiles"),
            draw_buffer: Growing::new(link, "layers with dynamic tiles", indirect),
            largest_batch: 0,
            batch_count: 0,
            bound: None,
        }
    }

    pub fn bytes(&self) -> u64 {
        let all = [&self.batch_buffer, &self.record_buffer, &self.group_buffer, &self.sprite_buffer, &self.draw_buffer];
        all.iter().map(|growing| growing.buffer.size()).sum()
    }

    /// Uploads each batch's records; `layers` says whose they are. Returns whether [`Self::rebuild`] has work.
    pub fn upload(
        &mut self,
        link: &mut Link,
        tiles: &DynamicTiles,
        batches: &[Batch],
        layers: &[usize],
    ) -> Result<bool> {
        let Some(last) = batches.last() else { return Ok(false) };
        let places = (last.first + last.count).next_multiple_of(GROUP) as usize;
        self.sprite_buffer.fit::<Sprite>(link, places)?;
        self.record_buffer.fit::<Record>(link, places)?;
        self.group_buffer.fit::<Group>(link, places / GROUP as usize)?;
        self.draw_buffer.fit::<DrawArguments>(link, batches.len())?;
        self.batch_count = batches.len() as u32;
        self.largest_batch = batches.iter().map(|batch| batch.count).max().unwrap_or(0);
        let most = link.device.limits().max_compute_workgroups_per_dimension;
        if self.batch_count > most || self.largest_batch.div_ceil(LANES) > most {
            bail!(
                "too many dynamic tiles: this device takes {} on each of {most} layers",
                u64::from(most) * u64::from(LANES)
            );
        }
        self.batch_buffer.mirror(link, batches, 0)?;

        // One staging buffer for all layers, so that wgpu's allocations do not grow with them.
        const SIZE: usize = size_of::<Record>();
        let bytes = wgpu::BufferSize::new((places * SIZE) as u64).unwrap_or(wgpu::BufferSize::MIN);
        if let Some(mut staging) = in_wgpu(|| link.queue.write_buffer_with(&self.record_buffer.buffer, 0, bytes)) {
            for (batch, &layer) in batches.iter().zip(layers) {
                let (start, records) = (batch.first as usize * SIZE, bytemuck::cast_slice(&tiles.layers[layer]));
                staging.slice(start..start + records.len()).copy_from_slice(records);
            }
            in_wgpu(|| drop(staging));
        }
        link.uploaded += bytes.get();
        Ok(true)
    }

    pub fn rebuild(
        &mut self,
        link: &Link,
        pass: &mut wgpu::ComputePass,
        layout: &wgpu::BindGroupLayout,
        [mark, scan, place]: &[wgpu::ComputePipeline; 3],
        outlines: &Growing,
    ) {
        self.bound.take_if(|(generation, _)| *generation != link.generation);
        let (_, group) = self.bound.get_or_insert_with(|| {
            let (batches, records, groups) = (&self.batch_buffer, &self.record_buffer, &self.group_buffer);
            let buffers = [batches, records, outlines, groups, &self.sprite_buffer, &self.draw_buffer];
            (link.generation, buffer::bind(&link.device, layout, buffers.map(Growing::binding)))
        });
        in_wgpu(|| pass.set_bind_group(0, &*group, &[]));
        for (pipeline, threads) in
            [(mark, self.largest_batch.div_ceil(GROUP)), (scan, LANES), (place, self.largest_batch)]
        {
            in_wgpu(|| {
                pass.set_pipeline(pipeline);
                pass.dispatch_workgroups(threads.div_ceil(LANES), self.batch_count, 1);
            });
        }
    }
}
