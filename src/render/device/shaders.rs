//! The WGSL sources, and which of them make up each module.

use std::convert::Infallible;
use std::path::Path;

use super::bindings::{
    BindingSet, BlendBindings, DepthBindings, DrawBindings, EditBindings, LightBindings, SpriteBindings,
    UpscaleBindings,
};
use crate::Result;
use crate::files::disk;
use crate::profile::WgpuEdge;

/// A file of `shaders/`.
#[derive(Clone, Copy)]
struct ShaderFile {
    name: &'static str,
    embedded: &'static str,
}

macro_rules! files {
    ($($name:literal),*) => {
        &[$(ShaderFile { name: $name, embedded: include_str!(concat!("../../../shaders/", $name)) }),*]
    };
}

// WGSL has no imports, so files are joined.
const DRAW: &[ShaderFile] =
    files!["records.wgsl", "srgb.wgsl", "looks.wgsl", "light_map.wgsl", "lit.wgsl", "quads.wgsl", "chunks.wgsl"];
const PLAIN: &[ShaderFile] = files!["plain.wgsl"];
const SHADED: &[ShaderFile] = files!["pixel.wgsl", "material.wgsl"];
const SPRITES: &[ShaderFile] = files!["records.wgsl", "sprite.wgsl", "dynamic.wgsl"];
const DEPTH: &[ShaderFile] = files!["records.wgsl", "sprite.wgsl", "depth.wgsl"];
const EDITS: &[ShaderFile] = files!["records.wgsl", "edits.wgsl"];
const BLEND: &[ShaderFile] = files!["srgb.wgsl", "blend.wgsl"];
const LIGHT: &[ShaderFile] = files!["records.wgsl", "light_map.wgsl", "light.wgsl"];
const UPSCALE: &[ShaderFile] = files!["srgb.wgsl", "upscale.wgsl"];

/// The material of tiles that have none.
pub const UNSHADED: &str = "fn shade(pixel: Pixel) -> vec4<f32> { return pixel.color; }";

/// The text of the renderer's modules.
pub struct Sources {
    pub draw: String,
    /// The same for materials, which lacks only their `shade`.
    pub shaded: String,
    pub sprites: String,
    pub depth: String,
    pub edits: String,
    pub blend: String,
    pub light: String,
}

impl Sources {
    pub fn embedded() -> Self {
        let Ok(sources) = Self::from_files(embedded);
        sources
    }

    pub fn read(folder: &Path) -> Result<Self> {
        Self::from_files(|file| disk::read_text(&folder.join(file.name)))
    }

    fn from_files<E>(text: impl Fn(&ShaderFile) -> Result<String, E>) -> Result<Self, E> {
        Ok(Self {
            draw: join::<DrawBindings, E>(&[DRAW, PLAIN].concat(), &text)?,
            shaded: join::<DrawBindings, E>(&[DRAW, SHADED].concat(), &text)?,
            depth: join::<DepthBindings, E>(DEPTH, &text)?,
            sprites: join::<SpriteBindings, E>(SPRITES, &text)?,
            edits: join::<EditBindings, E>(EDITS, &text)?,
            blend: join::<BlendBindings, E>(BLEND, &text)?,
            light: join::<LightBindings, E>(LIGHT, &text)?,
        })
    }
}

pub fn upscale_source() -> String {
    let Ok(source) = join::<UpscaleBindings, _>(UPSCALE, embedded);
    source
}

fn embedded(file: &ShaderFile) -> Result<String, Infallible> {
    Ok(file.embedded.to_owned())
}

fn join<B: BindingSet, E>(files: &[ShaderFile], text: impl Fn(&ShaderFile) -> Result<String, E>) -> Result<String, E> {
    Ok(files.iter().map(text).collect::<Result<String, E>>()? + "\n" + &B::wgsl())
}

/// A shader module with the layout of its bind groups.
pub struct ShaderProgram {
    pub module: wgpu::ShaderModule,
    pub layout: wgpu::PipelineLayout,
}

impl ShaderProgram {
    pub fn new<B: BindingSet>(device: &wgpu::Device, source: &str, group: &wgpu::BindGroupLayout) -> Self {
        Self::with_groups(device, B::LABEL, source, &[Some(group)])
    }

    pub fn with_groups(
        device: &wgpu::Device,
        label: &str,
        source: &str,
        bind_group_layouts: &[Option<&wgpu::BindGroupLayout>],
    ) -> Self {
        let _edge = WgpuEdge::enter();
        let label = Some(label);
        let source = wgpu::ShaderSource::Wgsl(source.into());
        let layout = wgpu::PipelineLayoutDescriptor { label, bind_group_layouts, ..Default::default() };
        Self {
            module: device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source }),
            layout: device.create_pipeline_layout(&layout),
        }
    }
}
