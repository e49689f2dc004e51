//! Records, kept in a texture. Mesa's software adapter reads a storage buffer a word and a lane at a time, and a texel of
//! four words faster.

use std::marker::PhantomData;
use std::ops::Range;

use bytemuck::Pod;

use super::records::ROW;
use super::texture;
use super::upload::Uploader;
use crate::profile::WgpuEdge;
use crate::{Limit, Result};

/// A texture of [`ROW`] records a row, which is replaced by a taller one when it must hold more.
pub struct Table<T> {
    pub view: wgpu::TextureView,
    /// What it holds, in the plural. This also names what is too much for it.
    label: &'static str,
    records: PhantomData<T>,
}

impl<T: Pod> Table<T> {
    const TEXELS: u32 = (size_of::<T>() / size_of::<[u32; 4]>()) as u32;

    pub fn new(device: &wgpu::Device, label: &'static str) -> Self {
        Self::with_rows(device, label, 1)
    }

    fn with_rows(device: &wgpu::Device, label: &'static str, rows: u32) -> Self {
        let (flat, format) = (wgpu::TextureViewDimension::D2, wgpu::TextureFormat::Rgba32Uint);
        let view =
            texture::create(device, label, [ROW * Self::TEXELS, rows, 1], flat, format, wgpu::TextureUsages::COPY_DST);
        Self { view, label, records: PhantomData }
    }

    pub fn bytes(&self) -> u64 {
        texture::bytes(&self.view)
    }

    /// Makes room for `count` records, and says whether the contents were lost.
    fn fit(&mut self, device: &wgpu::Device, count: usize) -> Result<bool> {
        let rows = count.div_ceil(ROW as usize) as u32;
        if rows <= self.view.texture().height() {
            return Ok(false);
        }
        let most = device.limits().max_texture_dimension_2d;
        Limit::DeviceTextureSide.check(rows, most, format_args!("too many {}: the table of {count}", self.label))?;
        let _edge = WgpuEdge::enter();
        *self = Self::with_rows(device, self.label, rows.next_power_of_two().min(most));
        Ok(true)
    }

    /// Makes the table equal to `records`, given that it already holds the first `known`.
    pub fn mirror(&mut self, uploader: &mut Uploader, records: &[T], known: usize) -> Result<()> {
        let first = if self.fit(uploader.device, records.len())? { 0 } else { known };
        self.write(uploader, records, first..records.len());
        Ok(())
    }

    /// Uploads some of `records`, for all of which it has room: the end of a row, whole rows, and the start of one.
    pub fn write(&self, uploader: &mut Uploader, records: &[T], part: Range<usize>) {
        let [start, end] = [part.start, part.end].map(|index| index as u32);
        let whole_from = start.next_multiple_of(ROW).min(end);
        let whole_to = (end - end % ROW).max(whole_from);
        for [from, to] in [[start, whole_from], [whole_from, whole_to], [whole_to, end]] {
            if from < to {
                let corner = [from % ROW * Self::TEXELS, from / ROW, 0];
                let bytes = bytemuck::cast_slice(&records[from as usize..to as usize]);
                uploader.write_texture(self.view.texture(), corner, (to - from).min(ROW) * Self::TEXELS, bytes);
            }
        }
    }
}
