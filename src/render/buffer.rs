//! Uploads, counted; and buffers that grow.

use bytemuck::Pod;

use crate::Result;
use crate::error::bail;
use crate::profile::in_wgpu;

/// Staging buffers are at least this large, so that a frame usually needs one.
const STAGING: u64 = 256 << 10;

/// The device and queue, with what has gone through them.
pub struct Link {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// Bytes uploaded this frame.
    pub uploaded: u64,
    /// Rises whenever a buffer or texture is replaced, which outdates bind groups.
    pub generation: u64,
    /// Whoever submits what was staged must finish and recall it.
    pub belt: wgpu::util::StagingBelt,
}

impl Link {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let belt = wgpu::util::StagingBelt::new(device.clone(), STAGING);
        Self { device: device.clone(), queue: queue.clone(), uploaded: 0, generation: 0, belt }
    }

    /// Has `encoder` replace the first `size` bytes of `target`, through staging memory that is used again. `fill` gets
    /// a function that puts bytes at an offset.
    pub fn stage(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        target: &Growing,
        size: usize,
        fill: impl FnOnce(&mut dyn FnMut(usize, &[u8])),
    ) {
        const ALIGNMENT: wgpu::BufferSize = wgpu::BufferSize::new(wgpu::MAP_ALIGNMENT).unwrap();
        // The belt never frees a buffer, so the sizes that it is asked for must be few.
        let room = (size as u64).next_power_of_two().min(target.buffer.size());
        let Some(room) = wgpu::BufferSize::new(room).filter(|_| size > 0) else { return };
        self.uploaded += size as u64;
        let mapped = in_wgpu(|| {
            let slice = self.belt.allocate(room, ALIGNMENT);
            let copy =
                |_: &_| encoder.copy_buffer_to_buffer(slice.buffer(), slice.offset(), &target.buffer, 0, size as u64);
            slice.get_mapped_range_mut().inspect(copy)
        });
        // Only a lost device has none, and it reports that itself. Unmapping the dead buffer would be a further error.
        let Ok(mut mapped) = mapped else { return self.release_staging() };
        fill(&mut |offset, bytes| mapped.slice(offset..offset + bytes.len()).copy_from_slice(bytes));
        release(mapped);
    }

    pub fn release_staging(&mut self) {
        in_wgpu(|| self.belt = wgpu::util::StagingBelt::new(self.device.clone(), STAGING));
    }

    /// Writes whole rows of texels, four bytes each, at `[x, y, array layer]`.
    pub fn write_texture(&mut self, texture: &wgpu::Texture, [x, y, z]: [u32; 3], width: u32, bytes: &[u8]) {
        self.uploaded += bytes.len() as u64;
        let place = wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x, y, z }, ..texture.as_image_copy() };
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(width * 4), rows_per_image: None };
        let size = wgpu::Extent3d { width, height: bytes.len() as u32 / (width * 4), depth_or_array_layers: 1 };
        in_wgpu(|| self.queue.write_texture(place, bytes, layout, size));
    }

    pub fn texture_array(
        &mut self,
        [width, height, depth_or_array_layers]: [u32; 3],
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
    ) -> wgpu::TextureView {
        self.generation += 1;
        let usage = usage | wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let texture = texture(&self.device, wgpu::Extent3d { width, height, depth_or_array_layers }, format, usage);
        let dimension = Some(wgpu::TextureViewDimension::D2Array);
        in_wgpu(|| texture.create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() }))
    }
}

pub fn texture(
    device: &wgpu::Device,
    size: wgpu::Extent3d,
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::Texture {
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    };
    in_wgpu(|| device.create_texture(&descriptor))
}

/// The size of a texture whose texels are four bytes.
pub fn texture_bytes(view: &wgpu::TextureView) -> u64 {
    let size = view.texture().size();
    u64::from(size.width) * u64::from(size.height) * u64::from(size.depth_or_array_layers) * 4
}

pub fn create(device: &wgpu::Device, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
    in_wgpu(|| device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false }))
}

pub fn sampler(device: &wgpu::Device, filter: wgpu::FilterMode) -> wgpu::Sampler {
    device.create_sampler(&wgpu::SamplerDescriptor {
        mag_filter: filter,
        min_filter: filter,
        lod_max_clamp: 0.0,
        ..Default::default()
    })
}

/// Drops wgpu objects. That is a call into wgpu like any other, and it can allocate.
pub fn release<T>(objects: T) {
    in_wgpu(|| drop(objects));
}

/// Binds resources to bindings 0, 1, 2 and so on.
pub fn bind<const N: usize>(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    resources: [wgpu::BindingResource; N],
) -> wgpu::BindGroup {
    let mut next = 0..;
    let entries = resources.map(|resource| wgpu::BindGroupEntry { binding: next.next().unwrap_or(0), resource });
    in_wgpu(|| device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries }))
}

/// A buffer that is replaced by a larger one when it must hold more.
pub struct Growing {
    pub buffer: wgpu::Buffer,
    /// What it holds, for the message when that is too much.
    holds: &'static str,
}

impl Growing {
    const LEAST: u64 = 16 << 10;

    pub fn new(link: &Link, holds: &'static str, usage: wgpu::BufferUsages) -> Self {
        let usage = usage | wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::COPY_SRC;
        Self { buffer: create(&link.device, Self::LEAST, usage), holds }
    }

    pub fn storage(link: &Link, holds: &'static str) -> Self {
        Self::new(link, holds, wgpu::BufferUsages::STORAGE)
    }

    /// Makes room for `count` items, and says whether the contents were lost.
    pub fn fit<T>(&mut self, link: &mut Link, count: usize) -> Result<bool> {
        let needed = (count * size_of::<T>()) as u64;
        if needed <= self.buffer.size() {
            return Ok(false);
        }
        let limits = link.device.limits();
        let most = limits.max_storage_buffer_binding_size.min(limits.max_buffer_size) & !3;
        if needed > most {
            bail!("too many {}: they need {needed} bytes, and a buffer of this device holds {most}", self.holds);
        }
        let larger = create(&link.device, needed.next_power_of_two().min(most), self.buffer.usage());
        release(std::mem::replace(&mut self.buffer, larger));
        link.generation += 1;
        Ok(true)
    }

    /// Writes items from index `first` on, for which [`Self::fit`] has made room.
    pub fn write<T: Pod>(&self, link: &mut Link, first: usize, items: &[T]) {
        if !items.is_empty() {
            link.uploaded += size_of_val(items) as u64;
            let offset = (first * size_of::<T>()) as u64;
            let bytes = bytemuck::cast_slice(items);
            in_wgpu(|| link.queue.write_buffer(&self.buffer, offset, bytes));
        }
    }

    /// Makes the buffer equal to `items`, given that it already holds the first `known`.
    pub fn mirror<T: Pod>(&mut self, link: &mut Link, items: &[T], known: usize) -> Result<()> {
        let first = if self.fit::<T>(link, items.len())? { 0 } else { known };
        self.write(link, first, &items[first..]);
        Ok(())
    }

    pub fn binding(&self) -> wgpu::BindingResource<'_> {
        self.buffer.as_entire_binding()
    }
}
