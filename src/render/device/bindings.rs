//! The bind groups. Each table below is the one place that states a group's order: the layout, the group and the
//! shaders' `@binding(NAME_BINDING)` all follow from it, and everything else goes by name.

use wgpu::{BindingResource, BindingType, Buffer, Sampler, ShaderStages, TextureView, TextureViewDimension};

use super::records::{DrawUniform, FrameHeader, StampEdit};
use crate::map::Program;
use crate::profile::WgpuEdge;

/// The resources of one bind group.
pub trait BindingSet: PartialEq {
    const LABEL: &str;
    const VISIBILITY: ShaderStages;
    const SLOTS: &[(&str, BindingType)];

    /// In the order of [`Self::SLOTS`].
    fn resources(&self) -> Vec<BindingResource<'_>>;

    fn layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {
        let visibility = Self::VISIBILITY;
        let entry = |(&(_, ty), binding)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
        let entries: Vec<_> = Self::SLOTS.iter().zip(0..).map(entry).collect();
        device
            .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some(Self::LABEL), entries: &entries })
    }

    fn bind(&self, device: &wgpu::Device, layout: &wgpu::BindGroupLayout) -> wgpu::BindGroup {
        let _edge = WgpuEdge::enter();
        let entry = |(resource, binding)| wgpu::BindGroupEntry { binding, resource };
        let entries: Vec<_> = self.resources().into_iter().zip(0..).map(entry).collect();
        device.create_bind_group(&wgpu::BindGroupDescriptor { label: Some(Self::LABEL), layout, entries: &entries })
    }

    /// The constants that give the shader's variables their bindings.
    fn wgsl() -> String {
        let constant =
            |(index, (name, _)): (usize, &(&str, _))| format!("const {}_BINDING = {index};\n", name.to_uppercase());
        Self::SLOTS.iter().enumerate().map(constant).collect()
    }
}

macro_rules! binding_sets {
    ($($set:ident($label:literal, $stages:ident) { $($(#[$doc:meta])* $name:ident: $handle:ty = $kind:expr,)* })*) => {$(
        #[derive(Clone, PartialEq)]
        pub struct $set { $($(#[$doc])* pub $name: $handle,)* }

        impl BindingSet for $set {
            const LABEL: &str = $label;
            const VISIBILITY: ShaderStages = ShaderStages::$stages;
            const SLOTS: &[(&str, BindingType)] = &[$((stringify!($name), $kind)),*];

            fn resources(&self) -> Vec<BindingResource<'_>> {
                vec![$(self.$name.resource($kind)),*]
            }
        }
    )*};
}

binding_sets! {
    DrawBindings("draw tiles", VERTEX_FRAGMENT) {
        draw: Buffer = uniform::<DrawUniform>(true),
        stamps: Buffer = READ,
        sprites: Buffer = READ,
        /// The software adapter's fastest path needs this to be the first texture, and `nearest` the first sampler.
        first_page: TextureView = colors(TextureViewDimension::D2),
        nearest: Sampler = SAMPLER,
        looks: TextureView = numbers(TextureViewDimension::D2),
        frames: TextureView = numbers(TextureViewDimension::D2),
        cells: TextureView = numbers(TextureViewDimension::D2Array),
        atlas: TextureView = colors(TextureViewDimension::D2Array),
        atlas_sampler: Sampler = SAMPLER,
        light_map: TextureView = colors(TextureViewDimension::D2Array),
    }
    LightBindings("draw light", FRAGMENT) {
        edges: TextureView = numbers(TextureViewDimension::D2),
        indirect: TextureView = colors(TextureViewDimension::D2Array),
        linear: Sampler = SAMPLER,
    }
    // Materials are written against these numbers.
    MaterialBindings("material", FRAGMENT) {
        parameters: Buffer = uniform::<[f32; Program::MOST_VALUES]>(false),
        texture_1: TextureView = colors(TextureViewDimension::D2),
        texture_2: TextureView = colors(TextureViewDimension::D2),
        texture_3: TextureView = colors(TextureViewDimension::D2),
        texture_4: TextureView = colors(TextureViewDimension::D2),
        nearest: Sampler = SAMPLER,
        linear: Sampler = SAMPLER,
    }
    SpriteBindings("rebuild sprites", COMPUTE) {
        header: Buffer = uniform::<FrameHeader>(false),
        records: Buffer = READ,
        poses: Buffer = READ,
        tile_bounds: Buffer = READ,
        sprites: Buffer = WRITE,
        batches: Buffer = READ,
        groups: Buffer = WRITE,
        draws: Buffer = WRITE,
        stamps: Buffer = READ,
    }
    DepthBindings("merge by depth", COMPUTE) {
        header: Buffer = uniform::<FrameHeader>(false),
        records: Buffer = READ,
        poses: Buffer = READ,
        tile_bounds: Buffer = READ,
        sprites: Buffer = WRITE,
        movers: Buffer = READ,
        statics: Buffer = READ,
        stamps: Buffer = READ,
    }
    EditBindings("scatter edits", COMPUTE) {
        cell_edits: Buffer = READ,
        stamp_edits: Buffer = READ,
        cells: TextureView = WRITTEN_CELLS,
        stamps: Buffer = WRITE,
    }
    BlendBindings("blend a layer", FRAGMENT) {
        layer: TextureView = colors(TextureViewDimension::D2),
        backdrop: TextureView = colors(TextureViewDimension::D2),
    }
    UpscaleBindings("upscale", FRAGMENT) {
        picture: TextureView = colors(TextureViewDimension::D2),
        picture_sampler: Sampler = SAMPLER,
    }
}

const READ: BindingType = storage(true);
const WRITE: BindingType = storage(false);
const SAMPLER: BindingType = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
const WRITTEN_CELLS: BindingType = BindingType::StorageTexture {
    access: wgpu::StorageTextureAccess::WriteOnly,
    format: wgpu::TextureFormat::R32Uint,
    view_dimension: TextureViewDimension::D2Array,
};

const fn numbers(view_dimension: TextureViewDimension) -> BindingType {
    BindingType::Texture { sample_type: wgpu::TextureSampleType::Uint, view_dimension, multisampled: false }
}

const fn uniform<T>(has_dynamic_offset: bool) -> BindingType {
    let min_binding_size = wgpu::BufferSize::new(size_of::<T>() as u64);
    BindingType::Buffer { ty: wgpu::BufferBindingType::Uniform, has_dynamic_offset, min_binding_size }
}

/// With a least size given, here the largest record's, wgpu need not remember each binding to check it at every draw.
const fn storage(read_only: bool) -> BindingType {
    BindingType::Buffer {
        ty: wgpu::BufferBindingType::Storage { read_only },
        has_dynamic_offset: false,
        min_binding_size: wgpu::BufferSize::new(size_of::<StampEdit>() as u64),
    }
}

const fn colors(view_dimension: TextureViewDimension) -> BindingType {
    let sample_type = wgpu::TextureSampleType::Float { filterable: true };
    BindingType::Texture { sample_type, view_dimension, multisampled: false }
}

trait Bindable {
    fn resource(&self, kind: BindingType) -> BindingResource<'_>;
}

impl Bindable for Buffer {
    /// As a uniform, only one item of it is bound.
    fn resource(&self, kind: BindingType) -> BindingResource<'_> {
        let size = match kind {
            BindingType::Buffer { ty: wgpu::BufferBindingType::Uniform, min_binding_size, .. } => min_binding_size,
            _ => None,
        };
        BindingResource::Buffer(wgpu::BufferBinding { buffer: self, offset: 0, size })
    }
}

impl Bindable for TextureView {
    fn resource(&self, _: BindingType) -> BindingResource<'_> {
        BindingResource::TextureView(self)
    }
}

impl Bindable for Sampler {
    fn resource(&self, _: BindingType) -> BindingResource<'_> {
        BindingResource::Sampler(self)
    }
}

#[derive(Clone)]
pub struct BindGroupLayouts {
    pub draw: wgpu::BindGroupLayout,
    pub material: wgpu::BindGroupLayout,
    pub sprites: wgpu::BindGroupLayout,
    pub depth: wgpu::BindGroupLayout,
    pub edits: wgpu::BindGroupLayout,
    pub blend: wgpu::BindGroupLayout,
    pub light: wgpu::BindGroupLayout,
}

impl BindGroupLayouts {
    pub fn new(device: &wgpu::Device) -> Self {
        Self {
            draw: DrawBindings::layout(device),
            material: MaterialBindings::layout(device),
            sprites: SpriteBindings::layout(device),
            depth: DepthBindings::layout(device),
            edits: EditBindings::layout(device),
            blend: BlendBindings::layout(device),
            light: LightBindings::layout(device),
        }
    }
}

/// A bind group that is made again only when one of its resources has been replaced.
pub struct CachedBindGroup<B>(Option<(B, wgpu::BindGroup)>);

impl<B: BindingSet> CachedBindGroup<B> {
    pub const EMPTY: Self = Self(None);

    pub fn update(&mut self, device: &wgpu::Device, layout: &wgpu::BindGroupLayout, wanted: B) -> &wgpu::BindGroup {
        if let Some(stale) = self.0.take_if(|(bound, _)| *bound != wanted) {
            let _edge = WgpuEdge::enter();
            drop(stale);
        }
        let (_, group) = self.0.get_or_insert_with(|| {
            let group = wanted.bind(device, layout);
            (wanted, group)
        });
        group
    }

    pub fn get(&self) -> Option<&wgpu::BindGroup> {
        self.0.as_ref().map(|(_, group)| group)
    }
}
