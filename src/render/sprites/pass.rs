//! Feeds `dynamic.wgsl`, which rebuilds one view's dynamic sprites and their indirect draws each frame.

use crate::render::device::bindings::{CachedBindGroup, SpriteBindings};
use crate::render::device::buffer::GrowableBuffer;
use crate::render::device::pipelines::SpritePipelines;
use crate::render::device::records::{Batch, DrawArguments, SpriteInstance, SurvivorGroup};
use crate::{Limit, Result};

/// Records whose survivors share one word of bits.
pub const GROUP: u32 = 32;
const LANES: u32 = 64;

pub struct SpritePass {
    group_buffer: GrowableBuffer,
    pub sprite_buffer: GrowableBuffer,
    pub draw_buffer: GrowableBuffer,
    largest_batch: u32,
    batch_count: u32,
    bind_group: CachedBindGroup<SpriteBindings>,
}

impl SpritePass {
    pub fn new(device: &wgpu::Device) -> Self {
        let indirect = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::INDIRECT;
        Self {
            group_buffer: GrowableBuffer::storage(device, "groups of dynamic tiles"),
            sprite_buffer: GrowableBuffer::storage(device, "dynamic tiles"),
            draw_buffer: GrowableBuffer::new(device, "draws of dynamic tiles", indirect),
            largest_batch: 0,
            batch_count: 0,
            bind_group: CachedBindGroup::EMPTY,
        }
    }

    pub fn gpu_bytes(&self) -> u64 {
        self.group_buffer.bytes() + self.sprite_buffer.bytes() + self.draw_buffer.bytes()
    }

    /// Makes room for what the batches become.
    pub fn fit(&mut self, device: &wgpu::Device, batches: &[Batch]) -> Result<()> {
        self.batch_count = batches.len() as u32;
        let Some(last) = batches.last() else { return Ok(()) };
        let places = (last.first + last.count).next_multiple_of(GROUP) as usize;
        self.sprite_buffer.fit::<SpriteInstance>(device, places)?;
        self.group_buffer.fit::<SurvivorGroup>(device, places / GROUP as usize)?;
        self.draw_buffer.fit::<DrawArguments>(device, batches.len())?;
        self.largest_batch = batches.iter().map(|batch| batch.count).max().unwrap_or(0);
        let workgroups = self.batch_count.max(self.largest_batch.div_ceil(LANES));
        let most = device.limits().max_compute_workgroups_per_dimension;
        Limit::DeviceWorkgroups.check(workgroups, most, "too many dynamic tiles: their dispatch")
    }

    pub fn has_work(&self) -> bool {
        self.batch_count > 0
    }

    /// `frame` holds the batches and then their records.
    pub fn bindings(&self, frame: &wgpu::Buffer, tile_bounds: &wgpu::Buffer) -> SpriteBindings {
        SpriteBindings {
            batches: frame.clone(),
            records: frame.clone(),
            tile_bounds: tile_bounds.clone(),
            groups: self.group_buffer.buffer.clone(),
            sprites: self.sprite_buffer.buffer.clone(),
            draws: self.draw_buffer.buffer.clone(),
        }
    }

    pub fn rebuild(
        &mut self,
        device: &wgpu::Device,
        pass: &mut wgpu::ComputePass,
        layout: &wgpu::BindGroupLayout,
        pipelines: &SpritePipelines,
        bindings: SpriteBindings,
    ) {
        pass.set_bind_group(0, self.bind_group.update(device, layout, bindings), &[]);
        let mut dispatch = |pipeline: &wgpu::ComputePipeline, threads: u32| {
            pass.set_pipeline(pipeline);
            pass.dispatch_workgroups(threads.div_ceil(LANES), self.batch_count, 1);
        };
        if self.largest_batch <= GROUP * LANES {
            dispatch(&pipelines.all_steps, LANES);
        } else {
            dispatch(&pipelines.mark, self.largest_batch.div_ceil(GROUP));
            dispatch(&pipelines.scan, LANES);
            dispatch(&pipelines.place, self.largest_batch);
        }
    }
}
