//! Everything that a view uploads for a frame, in one buffer and one write, since each write costs wgpu time and
//! allocations.
//!
//! In order: a header, the dynamic tiles' batches, records and poses, the lists' movers, the draws' uniforms, and the
//! runs. Each part begins at a multiple of its own records, so that a shader can index the whole buffer as those.

use super::depth::Depth;
use super::plan::Plan;
use super::visibility::VisibleLayer;
use crate::Result;
use crate::render::device::buffer::GrowableBuffer;
use crate::render::device::records::{Batch, DynamicRecord, FrameHeader, Mover, Pose};
use crate::render::device::upload::Uploader;
use crate::render::{DynamicTiles, View};

/// The greatest alignment that a device may ask of a uniform's offset.
const UNIFORM_STRIDE: usize = 256;

/// What goes into the buffer.
#[derive(Clone, Copy)]
pub struct FrameParts<'a> {
    pub plan: &'a Plan,
    pub depth: &'a Depth,
    pub visible: &'a [VisibleLayer],
    pub dynamic: &'a DynamicTiles,
}

pub struct FrameData {
    bytes: GrowableBuffer,
    /// There if the compute pass has sprites to build.
    header: Option<FrameHeader>,
    pub record_count: usize,
    first_uniform: usize,
    first_run: usize,
    end: usize,
}

impl FrameData {
    pub fn new(device: &wgpu::Device) -> Self {
        let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::STORAGE;
        let bytes = GrowableBuffer::new(device, "tiles in view", usage);
        Self { bytes, header: None, record_count: 0, first_uniform: 0, first_run: 0, end: 0 }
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

    /// Adds a part, and returns the index of its first record.
    fn append<T>(&mut self, count: usize) -> u32 {
        let first = self.end.div_ceil(size_of::<T>());
        self.end = (first + count) * size_of::<T>();
        first as u32
    }

    /// Lays a frame out, and makes room for it.
    pub fn fit(&mut self, device: &wgpu::Device, parts: FrameParts, view: &View) -> Result<()> {
        let FrameParts { plan, depth, visible, dynamic } = parts;
        self.record_count = visible.iter().map(|layer| dynamic.on(layer.id).records.len()).sum();
        self.end = 0;
        self.header = (!plan.batches.is_empty() || depth.len() > 0).then(|| {
            self.append::<FrameHeader>(1);
            FrameHeader {
                first_batch: self.append::<Batch>(plan.batches.len()),
                first_record: self.append::<DynamicRecord>(self.record_count),
                first_pose: self.append::<Pose>(dynamic.poses.records.len()),
                first_mover: self.append::<Mover>(depth.movers.len()),
                mover_count: depth.movers.len() as u32,
                static_count: depth.statics.tiles.len() as u32,
                milliseconds: view.time.as_millis() as u32,
                padding: 0,
            }
        });
        self.first_uniform = self.end.next_multiple_of(UNIFORM_STRIDE);
        self.first_run = self.first_uniform + plan.uniforms.len() * UNIFORM_STRIDE;
        self.end = self.first_run + size_of_val(&plan.runs[..]);
        self.bytes.fit::<u8>(device, self.end).map(drop)
    }

    /// Uploads what [`Self::fit`] was given.
    pub fn stage(&self, uploader: &mut Uploader, encoder: &mut wgpu::CommandEncoder, parts: FrameParts) {
        fn put<T: bytemuck::Pod>(write: &mut dyn FnMut(usize, &[u8]), first: u32, records: &[T]) {
            write(first as usize * size_of::<T>(), bytemuck::cast_slice(records));
        }
        let FrameParts { plan, depth, visible, dynamic } = parts;
        uploader.stage(encoder, self.buffer(), self.end, |write| {
            if let Some(header) = self.header {
                put(write, 0, &[header]);
                put(write, header.first_batch, &plan.batches);
                for layer in visible {
                    put(write, header.first_record + layer.first_record, &dynamic.on(layer.id).records);
                }
                put(write, header.first_pose, &dynamic.poses.records);
                put(write, header.first_mover, &depth.movers);
            }
            for (index, uniform) in plan.uniforms.iter().enumerate() {
                write(self.uniform_offset(index) as usize, bytemuck::bytes_of(uniform));
            }
            write(self.first_run, bytemuck::cast_slice(&plan.runs));
        });
    }
}
