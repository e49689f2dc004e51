//! A frame's changes to single cells and stamps, which go up as one list for `edits.wgsl` to scatter.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::Result;
use crate::map::cells::JOURNAL;
use crate::render::device::bindings::{CachedBindGroup, EditBindings};
use crate::render::device::buffer::GrowableBuffer;
use crate::render::device::records::StampEdit;
use crate::render::device::upload::Uploader;

const EDITS_PER_WORKGROUP: usize = 64;

pub struct Edits {
    /// Each cell's address and tile.
    pub cells: Vec<[u32; 2]>,
    pub stamps: Vec<StampEdit>,
    pub buffer: GrowableBuffer,
    /// Whether the edits of the last update have gone into an encoder.
    scattered: bool,
    /// Set when edits were recorded into an encoder that was then dropped.
    lost: Arc<AtomicBool>,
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

impl Edits {
    /// This many changed or added stamps are always listed, and that allocates nothing.
    pub const FEW_STAMPS: usize = 1024;

    pub fn new(device: &wgpu::Device) -> Self {
        Self {
            cells: Vec::with_capacity(JOURNAL),
            stamps: Vec::with_capacity(Self::FEW_STAMPS),
            buffer: GrowableBuffer::storage(device, "edits"),
            scattered: false,
            lost: Arc::default(),
            bind_group: CachedBindGroup::EMPTY,
        }
    }

    /// Empties the lists, and says whether any earlier edits never reached the GPU.
    pub fn restart(&mut self) -> bool {
        let lost = self.any() | self.lost.swap(false, Ordering::Relaxed);
        self.cells.clear();
        self.stamps.clear();
        self.scattered = false;
        lost
    }

    pub fn any(&self) -> bool {
        !(self.cells.is_empty() && self.stamps.is_empty())
    }

    /// Where the stamps begin in the buffer, and where it ends.
    fn offsets(&self) -> [usize; 2] {
        let cells_end = (1 + self.cells.len()) * size_of::<[u32; 2]>();
        let first_stamp = cells_end.next_multiple_of(size_of::<StampEdit>());
        [first_stamp, if self.stamps.is_empty() { cells_end } else { first_stamp + size_of_val(&self.stamps[..]) }]
    }

    pub fn fit(&mut self, device: &wgpu::Device) -> Result<()> {
        let [_, end] = self.offsets();
        self.buffer.fit::<u8>(device, end).map(drop)
    }

    /// Copies the lists to the GPU, for [`Self::scatter`] in the same encoder.
    pub fn stage(&self, uploader: &mut Uploader, encoder: &mut wgpu::CommandEncoder) {
        let [first_stamp, end] = self.offsets();
        let counts = [self.cells.len() as u32, self.stamps.len() as u32];
        uploader.stage(encoder, &self.buffer.buffer, if self.any() { end } else { 0 }, |write| {
            write(0, bytemuck::bytes_of(&counts));
            write(size_of_val(&counts), bytemuck::cast_slice(&self.cells));
            write(first_stamp, bytemuck::cast_slice(&self.stamps));
        });
    }

    /// Has everything uploaded again if `encoder`, which a host may drop, was given edits and is never submitted.
    pub fn guard(&self, encoder: &wgpu::CommandEncoder) {
        if self.scattered {
            let guard = LossGuard(Some(self.lost.clone()));
            encoder.on_submitted_work_done(move || guard.disarm());
        }
    }

    pub fn scatter(
        &mut self,
        device: &wgpu::Device,
        pass: &mut wgpu::ComputePass,
        layout: &wgpu::BindGroupLayout,
        pipeline: &wgpu::ComputePipeline,
        bindings: EditBindings,
    ) {
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, self.bind_group.update(device, layout, bindings), &[]);
        pass.dispatch_workgroups(self.cells.len().max(self.stamps.len()).div_ceil(EDITS_PER_WORKGROUP) as u32, 1, 1);
        self.cells.clear();
        self.stamps.clear();
        self.scattered = true;
    }
}
