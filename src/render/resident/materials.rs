//! The parameters and textures of a map's materials on the GPU. Their pipelines belong to the device.

use crate::map::{Image, Material, Program};
use crate::render::device::bindings::{CachedBindGroup, MaterialBindings};
use crate::render::device::upload::Uploader;
use crate::render::device::{buffer, texture};
use crate::{Limit, Result};

pub struct ResidentMaterial {
    /// What `bindings` hold.
    values: [f32; Program::MOST_VALUES],
    images: [Option<Image>; Program::MOST_TEXTURES],
    bindings: MaterialBindings,
    pub group: CachedBindGroup<MaterialBindings>,
}

impl ResidentMaterial {
    /// Zeros and transparent textures.
    pub fn new(device: &wgpu::Device) -> Self {
        let values = [0.0; _];
        let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
        let sampler =
            |filter: wgpu::FilterMode| texture::sampler(device, "material", filter, wgpu::AddressMode::Repeat);
        let [texture_1, texture_2, texture_3, texture_4] = std::array::from_fn(|_| blank(device, 1, 1));
        let bindings = MaterialBindings {
            parameters: buffer::create(device, "material", size_of_val(&values) as u64, usage),
            texture_1,
            texture_2,
            texture_3,
            texture_4,
            nearest: sampler(wgpu::FilterMode::Nearest),
            linear: sampler(wgpu::FilterMode::Linear),
        };
        Self { values, images: Default::default(), bindings, group: CachedBindGroup::EMPTY }
    }

    pub fn gpu_bytes(&self) -> u64 {
        self.images.iter().flatten().map(|image| image.rgba().len() as u64).sum::<u64>()
            + self.bindings.parameters.size()
    }

    /// Uploads whatever differs from what it holds.
    pub fn update(
        &mut self,
        uploader: &mut Uploader,
        layout: &wgpu::BindGroupLayout,
        material: &Material,
    ) -> Result<()> {
        if self.values != material.values {
            self.values = material.values;
            uploader.write_buffer(&self.bindings.parameters, 0, bytemuck::cast_slice(&self.values));
        }
        let MaterialBindings { texture_1, texture_2, texture_3, texture_4, .. } = &mut self.bindings;
        let views = [texture_1, texture_2, texture_3, texture_4];
        for ((view, held), wanted) in views.into_iter().zip(&mut self.images).zip(&material.textures) {
            if held != wanted {
                *view = wanted.as_ref().map_or(Ok(blank(uploader.device, 1, 1)), |image| upload(uploader, image))?;
            }
            // Images that share their pixels compare at once.
            held.clone_from(wanted);
        }
        self.group.update(uploader.device, layout, self.bindings.clone());
        Ok(())
    }
}

fn blank(device: &wgpu::Device, width: u32, height: u32) -> wgpu::TextureView {
    let flat = wgpu::TextureViewDimension::D2;
    texture::create(
        device,
        "material",
        [width, height, 1],
        flat,
        wgpu::TextureFormat::Rgba8Unorm,
        wgpu::TextureUsages::COPY_DST,
    )
}

fn upload(uploader: &mut Uploader, image: &Image) -> Result<wgpu::TextureView> {
    let width = image.width();
    let height = image.height();
    let most = uploader.device.limits().max_texture_dimension_2d;
    Limit::DeviceTextureSide.check(
        width.max(height),
        most,
        format_args!("a material's texture of {width}x{height}"),
    )?;
    let view = blank(uploader.device, width, height);
    let texels: Vec<[u8; 4]> = (0..width * height).map(|at| image.premultiplied(at % width, at / width)).collect();
    uploader.write_texture(view.texture(), [0; 3], width, texels.as_flattened());
    Ok(view)
}
