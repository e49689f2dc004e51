//! Makes textures and samplers, all of one mip level.

use crate::profile::WgpuEdge;

/// A texture of `[width, height, array layers]`, viewed whole as `dimension`.
pub fn create(
    device: &wgpu::Device,
    label: &str,
    [width, height, depth_or_array_layers]: [u32; 3],
    dimension: wgpu::TextureViewDimension,
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureView {
    let _edge = WgpuEdge::enter();
    let label = Some(label);
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label,
        size: wgpu::Extent3d { width, height, depth_or_array_layers },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: usage | wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    });
    texture.create_view(&wgpu::TextureViewDescriptor { label, dimension: Some(dimension), ..Default::default() })
}

/// Light can be brighter than white, and dark light needs finer steps than eight bits give.
pub const LIGHT_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;

/// A texture of `[width, height, array layers]` that light is drawn into.
pub fn light_map(device: &wgpu::Device, label: &str, size: [u32; 3]) -> wgpu::TextureView {
    create(
        device,
        label,
        size,
        wgpu::TextureViewDimension::D2Array,
        LIGHT_FORMAT,
        wgpu::TextureUsages::RENDER_ATTACHMENT,
    )
}

/// A view of one array layer.
pub fn layer(view: &wgpu::TextureView, label: &str, base_array_layer: u32) -> wgpu::TextureView {
    view.texture().create_view(&wgpu::TextureViewDescriptor {
        label: Some(label),
        dimension: Some(wgpu::TextureViewDimension::D2),
        base_array_layer,
        array_layer_count: Some(1),
        ..Default::default()
    })
}

/// The width and height of the texture behind a view.
pub fn size(view: &wgpu::TextureView) -> [u32; 2] {
    [view.texture().width(), view.texture().height()]
}

/// The size of one texel.
pub fn texel_bytes(texture: &wgpu::Texture) -> u32 {
    texture.format().block_copy_size(None).unwrap_or(0)
}

/// The memory of the texture behind a view.
pub fn bytes(view: &wgpu::TextureView) -> u64 {
    let size = view.texture().size();
    [size.width, size.height, size.depth_or_array_layers, texel_bytes(view.texture())].map(u64::from).iter().product()
}

pub fn sampler(
    device: &wgpu::Device,
    label: &str,
    filter: wgpu::FilterMode,
    edges: wgpu::AddressMode,
) -> wgpu::Sampler {
    let _edge = WgpuEdge::enter();
    device.create_sampler(&wgpu::SamplerDescriptor {
        label: Some(label),
        address_mode_u: edges,
        address_mode_v: edges,
        mag_filter: filter,
        min_filter: filter,
        lod_max_clamp: 0.0,
        ..Default::default()
    })
}
