//! Feeds `dynamic.wgsl`, which rebuilds the dynamic sprites and their indirect draws each frame.

use super::buffer::{self, Growing, Link};
use super::records::{Batch, DrawArguments, Group, Sprite};
use crate::Result;
use crate::error::bail;
use crate::profile::in_wgpu;

/// Records whose survivors share one word of bits.
pub const GROUP: u32 = 32;
const LANES: u32 = 64;

pub struct DynamicPass {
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
            group_buffer: Growing::storage(link, "dynamic tiles"),
            sprite_buffer: Growing::storage(link, "dynamic tiles"),
            draw_buffer: Growing::new(link, "layers with dynamic tiles", indirect),
            largest_batch: 0,
            batch_count: 0,
            bound: None,
        }
    }

    pub fn bytes(&self) -> u64 {
        let all = [&self.group_buffer, &self.sprite_buffer, &self.draw_buffer];
        all.iter().map(|growing| growing.buffer.size()).sum()
    }

    /// Makes room for what the batches become. Returns whether [`Self::rebuild`] has work.
    pub fn fit(&mut self, link: &mut Link, batches: &[Batch]) -> Result<bool> {
        let Some(last) = batches.last() else { return Ok(false) };
        let places = (last.first + last.count).next_multiple_of(GROUP) as usize;
        self.sprite_buffer.fit::<Sprite>(link, places)?;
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
        Ok(true)
    }

    pub fn rebuild(
        &mut self,
        link: &Link,
        pass: &mut wgpu::ComputePass,
        layout: &wgpu::BindGroupLayout,
        [mark, scan, place, all_steps]: &[wgpu::ComputePipeline; 4],
        [frame, outlines]: [&Growing; 2],
    ) {
        buffer::release(self.bound.take_if(|(generation, _)| *generation != link.generation));
        let (_, group) = self.bound.get_or_insert_with(|| {
            let buffers = [frame, frame, outlines, &self.group_buffer, &self.sprite_buffer, &self.draw_buffer];
            (link.generation, buffer::bind(&link.device, layout, buffers.map(Growing::binding)))
        });
        in_wgpu(|| pass.set_bind_group(0, &*group, &[]));
        let steps = [
            (mark, self.largest_batch.div_ceil(GROUP)),
            (scan, LANES),
            (place, self.largest_batch),
            (all_steps, LANES),
        ];
        for &(pipeline, threads) in if self.largest_batch <= GROUP * LANES { &steps[3..] } else { &steps[..3] } {
            in_wgpu(|| {
                pass.set_pipeline(pipeline);
                pass.dispatch_workgroups(threads.div_ceil(LANES), self.batch_count, 1);
            });
        }
    }
}
