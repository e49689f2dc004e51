//! The WGSL sources, and which of them make up each module.

use std::borrow::Cow;

macro_rules! embedded {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../shaders/", $name)))),*] };
}

/// Each file of `shaders/` that the renderer uses, by name.
pub const FILES: [(&str, &str); 7] =
    embedded!["records.wgsl", "srgb.wgsl", "looks.wgsl", "quads.wgsl", "chunks.wgsl", "dynamic.wgsl", "edits.wgsl"];

pub const UPSCALE: &str = concat!(include_str!("../../shaders/srgb.wgsl"), include_str!("../../shaders/upscale.wgsl"));

/// The text of the renderer's three modules.
pub struct Sources {
    pub draw: String,
    pub dynamic: String,
    pub edits: String,
}

impl Sources {
    pub fn embedded() -> Self {
        Self::join(FILES.map(|(_, text)| text.into()))
    }

    /// WGSL has no imports, so files are joined. They come in the order of [`FILES`].
    pub fn join([records, srgb, looks, quads, chunks, dynamic, edits]: [Cow<str>; 7]) -> Self {
        Self {
            draw: [&*records, &srgb, &looks, &quads, &chunks].concat(),
            dynamic: [records, dynamic].concat(),
            edits: edits.into(),
        }
    }
}

pub fn module(device: &wgpu::Device, source: &str) -> wgpu::ShaderModule {
    device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: None,
        source: wgpu::ShaderSource::Wgsl(source.into()),
    })
}
