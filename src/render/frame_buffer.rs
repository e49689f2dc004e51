//! Everything that a frame uploads, in one buffer and one write, since each write costs wgpu time and allocations.
//!
//! In order: the dynamic tiles' batches, their records, the draws' uniforms, and the runs.

use super::DynamicTiles;
use super::buffer::{Growing, Link};
use super::plan::Plan;
use super::records::{Batch, Record};
use crate::Result;

/// The greatest alignment that a device may ask of a uniform's offset.
const UNIFORM_STRIDE: usize = 256;
const _: () = assert!(size_of::<Batch>() == size_of::<Record>(), "dynamic.wgsl counts batches as records");

pub struct FrameBuffer {
    pub growing: Growing,
    first_uniform: usize,
}

impl FrameBuffer {
    pub fn new(link: &Link) -> Self {
        let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::STORAGE;
        Self { growing: Growing::new(link, "tiles in view", usage), first_uniform: 0 }
    }

    /// The runs begin where one more uniform would.
    pub fn uniform_offset(&self, draw: usize) -> u32 {
        (self.first_uniform + draw * UNIFORM_STRIDE) as u32
    }

    pub fn upload(
        &mut self,
        link: &mut Link,
        encoder: &mut wgpu::CommandEncoder,
        plan: &Plan,
        dynamic: &DynamicTiles,
    ) -> Result<()> {
        let record_offset = |place: u32| (plan.batches.len() + place as usize) * size_of::<Record>();
        let records_end = plan.batches.last().map_or(0, |last| record_offset(last.first + last.count));
        self.first_uniform = records_end.next_multiple_of(UNIFORM_STRIDE);
        let runs = self.first_uniform + plan.uniforms.len() * UNIFORM_STRIDE;
        let size = runs + size_of_val(&plan.runs[..]);
        self.growing.fit::<u8>(link, size)?;
        link.stage(encoder, &self.growing, size, |write| {
            write(0, bytemuck::cast_slice(&plan.batches));
            for (batch, &layer) in plan.batches.iter().zip(&plan.batch_layers) {
                write(record_offset(batch.first), bytemuck::cast_slice(&dynamic.layers[layer]));
            }
            for (draw, uniform) in plan.uniforms.iter().enumerate() {
                write(self.uniform_offset(draw) as usize, bytemuck::bytes_of(uniform));
            }
            write(runs, bytemuck::cast_slice(&plan.runs));
        });
        Ok(())
    }
}
