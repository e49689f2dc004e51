//! Feeds the two shaders that rebuild one view's sprites each frame: `depth.wgsl` for those that the CPU has listed,
//! and `dynamic.wgsl` for the batches that follow them, with their indirect draws.

use std::ops::Range;

use crate::render::ResidentMap;
use crate::render::device::bindings::{CachedBindGroup, DepthBindings, SpriteBindings};
use crate::render::device::buffer::GrowableBuffer;
use crate::render::device::pipelines::Pipelines;
use crate::render::device::records::{Batch, DrawArguments, SpriteInstance, StaticTile, SurvivorGroup};
use crate::render::device::upload::Uploader;
use crate::{Limit, Result};

/// Records whose survivors share one word of bits.
pub const GROUP: u32 = 32;
const LANES: u32 = 64;

pub struct SpritePass {
    group_buffer: GrowableBuffer,
    static_buffer: GrowableBuffer,
    pub sprite_buffer: GrowableBuffer,
    pub draw_buffer: GrowableBuffer,
    largest_batch: u32,
    batch_count: u32,
    /// The number of listed static tiles or of movers, whichever is greater.
    merge_threads: u32,
    for_batches: CachedBindGroup<SpriteBindings>,
    for_lists: CachedBindGroup<DepthBindings>,
}

impl SpritePass {
    pub fn new(device: &wgpu::Device) -> Self {
        let indirect = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::INDIRECT;
        Self {
            group_buffer: GrowableBuffer::storage(device, "groups of dynamic tiles"),
            static_buffer: GrowableBuffer::storage(device, "sorted tiles"),
            sprite_buffer: GrowableBuffer::storage(device, "dynamic tiles"),
            draw_buffer: GrowableBuffer::new(device, "draws of dynamic tiles", indirect),
            largest_batch: 0,
            batch_count: 0,
            merge_threads: 0,
            for_batches: CachedBindGroup::EMPTY,
            for_lists: CachedBindGroup::EMPTY,
        }
    }

    pub fn gpu_bytes(&self) -> u64 {
        [&self.group_buffer, &self.static_buffer, &self.sprite_buffer, &self.draw_buffer]
            .map(GrowableBuffer::bytes)
            .iter()
            .sum()
    }

    /// Makes room for what the lists and the batches become.
    pub fn fit(&mut self, device: &wgpu::Device, statics: usize, movers: usize, batches: &[Batch]) -> Result<()> {
        self.batch_count = batches.len() as u32;
        self.largest_batch = batches.iter().map(|batch| batch.count).max().unwrap_or(0);
        self.merge_threads = statics.max(movers) as u32;
        if !self.has_work() {
            return Ok(());
        }
        let places =
            batches.last().map_or(statics + movers, |last| (last.first + last.count).next_multiple_of(GROUP) as usize);
        self.sprite_buffer.fit::<SpriteInstance>(device, places)?;
        self.group_buffer.fit::<SurvivorGroup>(device, places / GROUP as usize)?;
        self.draw_buffer.fit::<DrawArguments>(device, batches.len())?;
        let workgroups = self.batch_count.max(self.largest_batch.max(self.merge_threads).div_ceil(LANES));
        let most = device.limits().max_compute_workgroups_per_dimension;
        Limit::DeviceWorkgroups.check(workgroups, most, "too many dynamic tiles: their dispatch")
    }

    /// Makes the GPU's sorted static tiles equal to these, of which only those in `changed` can differ.
    pub fn upload_statics(
        &mut self,
        uploader: &mut Uploader,
        statics: &[StaticTile],
        changed: Range<usize>,
    ) -> Result<()> {
        let changed = if self.static_buffer.fit::<StaticTile>(uploader.device, statics.len())? {
            0..statics.len()
        } else {
            changed
        };
        self.static_buffer.write(uploader, statics, changed);
        Ok(())
    }

    pub fn has_work(&self) -> bool {
        self.batch_count > 0 || self.merge_threads > 0
    }

    /// `frame` is the view's buffer of this frame's data.
    pub fn rebuild(
        &mut self,
        pass: &mut wgpu::ComputePass,
        pipelines: &mut Pipelines,
        frame: &wgpu::Buffer,
        resident: &ResidentMap,
    ) {
        let shared = &resident.context.0;
        let tile_bounds = &resident.looks.bounds_buffer.buffer;
        if self.merge_threads > 0 {
            let bindings = DepthBindings {
                header: frame.clone(),
                records: frame.clone(),
                poses: frame.clone(),
                tile_bounds: tile_bounds.clone(),
                sprites: self.sprite_buffer.buffer.clone(),
                movers: frame.clone(),
                statics: self.static_buffer.buffer.clone(),
                stamps: resident.layers.stamp_buffer.buffer.clone(),
            };
            pass.set_pipeline(pipelines.merge());
            pass.set_bind_group(0, self.for_lists.update(&shared.device, &shared.layouts.depth, bindings), &[]);
            pass.dispatch_workgroups(self.merge_threads.div_ceil(LANES), 1, 1);
        }
        if self.batch_count == 0 {
            return;
        }
        let bindings = SpriteBindings {
            header: frame.clone(),
            records: frame.clone(),
            poses: frame.clone(),
            tile_bounds: tile_bounds.clone(),
            sprites: self.sprite_buffer.buffer.clone(),
            batches: frame.clone(),
            groups: self.group_buffer.buffer.clone(),
            draws: self.draw_buffer.buffer.clone(),
            stamps: resident.layers.stamp_buffer.buffer.clone(),
        };
        pass.set_bind_group(0, self.for_batches.update(&shared.device, &shared.layouts.sprites, bindings), &[]);
        let mut dispatch = |pipeline: &wgpu::ComputePipeline, threads: u32| {
            pass.set_pipeline(pipeline);
            pass.dispatch_workgroups(threads.div_ceil(LANES), self.batch_count, 1);
        };
        let steps = pipelines.sprites();
        if self.largest_batch <= GROUP * LANES {
            dispatch(&steps.all_steps, LANES);
        } else {
            dispatch(&steps.mark, self.largest_batch.div_ceil(GROUP));
            dispatch(&steps.scan, LANES);
            dispatch(&steps.place, self.largest_batch);
        }
    }
}
