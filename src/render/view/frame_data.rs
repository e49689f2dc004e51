//! Everything that a view uploads for a frame, in one buffer and one write, since each write costs wgpu time and
//! allocations.
//!
//! In order: the dynamic tiles' batches, their records, the draws' uniforms, and the runs.

use super::plan::Plan;
use crate::Result;
use crate::render::DynamicTiles;
use crate::render::device::buffer::GrowableBuffer;
use crate::render::device::records::{Batch, DynamicRecord};
use crate::render::device::upload::Uploader;

/// The greatest alignment that a device may ask of a uniform's offset.
const UNIFORM_STRIDE: usize = 256;
const _: () = assert!(size_of::<Batch>() == size_of::<DynamicRecord>(), "dynamic.wgsl counts batches as records");

pub struct FrameData {
    bytes: GrowableBuffer,
    first_uniform: usize,
    first_run: usize,
    end: usize,
}

fn record_offset(plan: &Plan, place: u32) -> usize {
    (plan.batches.len() + place as usize) * size_of::<DynamicRecord>()
}

impl FrameData {
    pub fn new(device: &wgpu::Device) -> Self {
        let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::STORAGE;
        Self { bytes: GrowableBuffer::new(device, "tiles in view", usage), first_uniform: 0, first_run: 0, end: 0 }
    }

    pub fn buffer(&self) -> &wgpu::Buffer {
        &self.bytes.buffer
    }

    pub fn uniform_offset(&self, uniform: usize) -> u32 {
        (self.first_uniform + uniform * UNIFORM_STRIDE) as u32
    }

    pub fn runs(&self) -> wgpu::BufferSlice<'_> {
        self.buffer().slice(self.first_run as u64..)
    }

    /// Lays a plan out, and makes room for it.
    pub fn fit(&mut self, device: &wgpu::Device, plan: &Plan) -> Result<()> {
        let records_end = plan.batches.last().map_or(0, |last| record_offset(plan, last.first + last.count));
        self.first_uniform = records_end.next_multiple_of(UNIFORM_STRIDE);
        self.first_run = self.first_uniform + plan.uniforms.len() * UNIFORM_STRIDE;
        self.end = self.first_run + size_of_val(&plan.runs[..]);
        self.bytes.fit::<u8>(device, self.end).map(drop)
    }

    /// Uploads the plan that [`Self::fit`] was given.
    pub fn stage(
        &self,
        uploader: &mut Uploader,
        encoder: &mut wgpu::CommandEncoder,
        plan: &Plan,
        dynamic: &DynamicTiles,
    ) {
        uploader.stage(encoder, self.buffer(), self.end, |write| {
            write(0, bytemuck::cast_slice(&plan.batches));
            for (batch, &layer) in plan.batches.iter().zip(&plan.batch_layers) {
                write(record_offset(plan, batch.first), bytemuck::cast_slice(dynamic.on(layer)));
            }
            for (index, uniform) in plan.uniforms.iter().enumerate() {
                write(self.uniform_offset(index) as usize, bytemuck::bytes_of(uniform));
            }
            write(self.first_run, bytemuck::cast_slice(&plan.runs));
        });
    }
}
