//! Bind group layouts, and pipelines, each made when it is first needed.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;
use wgpu::{BindingType, BlendFactor, ShaderStages};

use super::records::{Draw, Look, Run};
use super::shaders::{self, Sources};
use crate::profile::in_wgpu;

/// The attachments of the render pass that tiles are drawn in. A texture format alone converts into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Target {
    /// The colour format. Only a format that is not sRGB blends exactly as the editors do.
    pub format: wgpu::TextureFormat,
    /// The format of the pass's depth attachment, which tiles neither test nor write.
    pub depth: Option<wgpu::TextureFormat>,
    /// Samples for each pixel.
    pub samples: u32,
}

impl From<wgpu::TextureFormat> for Target {
    fn from(format: wgpu::TextureFormat) -> Self {
        Self { format, depth: None, samples: 1 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Geometry {
    Cells,
    Packed,
    Stamps,
    Dynamic,
    Lookup,
    Swatches,
    Borders,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mix {
    Opaque,
    Normal,
    Add,
    Screen,
    /// Multiplying takes two draws. This darkens what is there, and `Behind` fills in where nothing was.
    Multiply,
    Behind,
}

impl Mix {
    fn state(self) -> Option<wgpu::BlendState> {
        use BlendFactor::*;
        let sum = |src_factor, dst_factor| wgpu::BlendComponent {
            src_factor,
            dst_factor,
            operation: wgpu::BlendOperation::Add,
        };
        let (color, alpha) = match self {
            Self::Opaque => return None,
            Self::Normal => (sum(One, OneMinusSrcAlpha), sum(One, OneMinusSrcAlpha)),
            Self::Add => (sum(One, One), sum(One, One)),
            Self::Screen => (sum(One, OneMinusSrc), sum(One, OneMinusSrcAlpha)),
            Self::Multiply => (sum(Dst, OneMinusSrcAlpha), sum(Zero, One)),
            Self::Behind => (sum(OneMinusDstAlpha, One), sum(OneMinusDstAlpha, One)),
        };
        Some(wgpu::BlendState { color, alpha })
    }
}

/// Everything in which two render pipelines differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key {
    pub geometry: Geometry,
    pub mix: Mix,
    pub masked: bool,
    pub tinted: bool,
    pub filtered: bool,
    pub animated: bool,
    /// Whether a pixel is only a texel of the first page times its quad's colour, and whether that can differ from white.
    pub lean: bool,
    pub colored: bool,
}

impl Key {
    pub const fn plain(geometry: Geometry) -> Self {
        Self {
            geometry,
            mix: Mix::Normal,
            masked: false,
            tinted: false,
            filtered: false,
            animated: true,
            lean: false,
            colored: true,
        }
    }
}

pub struct Layouts {
    pub draw: wgpu::BindGroupLayout,
    pub dynamic: wgpu::BindGroupLayout,
    pub edits: wgpu::BindGroupLayout,
}

impl Layouts {
    pub fn new(device: &wgpu::Device) -> Self {
        let layout = |visibility: ShaderStages, types: &[BindingType]| {
            let entry = |(&ty, binding)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
            let entries: Vec<_> = types.iter().zip(0..).map(entry).collect();
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
        };
        // With a least size given, wgpu need not remember each binding to check it at every draw.
        let storage = |read_only: bool, least: usize| BindingType::Buffer {
            ty: wgpu::BufferBindingType::Storage { read_only },
            has_dynamic_offset: false,
            min_binding_size: wgpu::BufferSize::new(least as u64),
        };
        let largest = size_of::<Look>();
        let read = storage(true, largest);
        let write = storage(false, largest);
        let uniform = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: true,
            min_binding_size: wgpu::BufferSize::new(size_of::<Draw>() as u64),
        };
        let view_dimension = wgpu::TextureViewDimension::D2Array;
        let texture =
            |sample_type, view_dimension| BindingType::Texture { sample_type, view_dimension, multisampled: false };
        let colors = wgpu::TextureSampleType::Float { filterable: true };
        let cells = texture(wgpu::TextureSampleType::Uint, view_dimension);
        let atlas = texture(colors, view_dimension);
        let page = texture(colors, wgpu::TextureViewDimension::D2);
        let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let access = wgpu::StorageTextureAccess::WriteOnly;
        let format = wgpu::TextureFormat::R32Uint;
        Self {
            draw: layout(
                ShaderStages::VERTEX_FRAGMENT,
                &[uniform, read, read, read, page, sampler, cells, atlas, sampler],
            ),
            dynamic: layout(ShaderStages::COMPUTE, &[read, read, read, write, write, write]),
            edits: layout(
                ShaderStages::COMPUTE,
                &[read, BindingType::StorageTexture { access, format, view_dimension }],
            ),
        }
    }
}

pub struct Pipelines {
    device: wgpu::Device,
    pub target: Target,
    draw: Stage,
    dynamic: Stage,
    edits: Stage,
    render: FxHashMap<Key, wgpu::RenderPipeline>,
    rebuild: OnceCell<[wgpu::ComputePipeline; 4]>,
    scatter: OnceCell<wgpu::ComputePipeline>,
}

struct Stage {
    module: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
}

impl Pipelines {
    pub fn new(device: &wgpu::Device, target: Target, layouts: &Layouts, sources: &Sources) -> Self {
        let stage = |source: &str, group: &wgpu::BindGroupLayout| {
            let descriptor =
                wgpu::PipelineLayoutDescriptor { bind_group_layouts: &[Some(group)], ..Default::default() };
            Stage { module: shaders::module(device, source), layout: device.create_pipeline_layout(&descriptor) }
        };
        Self {
            device: device.clone(),
            target,
            draw: stage(&sources.draw, &layouts.draw),
            dynamic: stage(&sources.dynamic, &layouts.dynamic),
            edits: stage(&sources.edits, &layouts.edits),
            render: FxHashMap::with_capacity_and_hasher(64, Default::default()),
            rebuild: OnceCell::new(),
            scatter: OnceCell::new(),
        }
    }

    /// Marks, scans and places the dynamic tiles, or does all three.
    pub fn rebuild(&self) -> &[wgpu::ComputePipeline; 4] {
        self.rebuild
            .get_or_init(|| ["mark", "scan", "place", "all_steps"].map(|entry| self.compute(&self.dynamic, entry)))
    }

    pub fn scatter(&self) -> &wgpu::ComputePipeline {
        self.scatter.get_or_init(|| self.compute(&self.edits, "scatter"))
    }

    fn compute(&self, stage: &Stage, entry: &str) -> wgpu::ComputePipeline {
        let descriptor = wgpu::ComputePipelineDescriptor {
            label: Some(entry),
            layout: Some(&stage.layout),
            module: &stage.module,
            entry_point: Some(entry),
            compilation_options: Default::default(),
            cache: None,
        };
        in_wgpu(|| self.device.create_compute_pipeline(&descriptor))
    }

    /// Makes a pipeline of each shader function, which brings out any mistake in it.
    pub fn prepare_every_entry_point(&mut self) {
        use Geometry::*;
        let lean = [true, false].map(|colored| Key { lean: true, colored, ..Key::plain(Cells) });
        for key in [Cells, Packed, Stamps, Dynamic, Lookup, Swatches, Borders].map(Key::plain).into_iter().chain(lean) {
            self.prepare(key);
        }
        self.rebuild();
        self.scatter();
    }

    /// One that [`Self::prepare`] has made.
    pub fn get(&self, key: Key) -> &wgpu::RenderPipeline {
        &self.render[&key]
    }

    pub fn prepare(&mut self, key: Key) {
        if self.render.contains_key(&key) {
            return;
        }
        let Target { format, depth, samples } = self.target;
        let lean = key.lean && !format.is_srgb();
        let quad = match (lean, key.colored) {
            (false, _) => "quad_fragment",
            (true, true) => "lean_fragment",
            (true, false) => "uncolored_fragment",
        };
        let (vertex, fragment) = match key.geometry {
            Geometry::Cells => ("cell_vertex", quad),
            Geometry::Packed => ("packed_vertex", quad),
            Geometry::Stamps => ("stamp_vertex", quad),
            Geometry::Dynamic => ("dynamic_vertex", quad),
            Geometry::Lookup => ("chunk_vertex", "lookup_fragment"),
            Geometry::Swatches => ("chunk_vertex", "swatch_fragment"),
            Geometry::Borders => ("chunk_vertex", "border_fragment"),
        };
        let flags = [
            ("MASKED", key.masked),
            ("TINTED", key.tinted),
            ("FILTERED", key.filtered),
            ("ANIMATED", key.animated),
            ("SRGB_TARGET", format.is_srgb()),
            ("LEAN", lean),
        ];
        let constants = flags.map(|(name, on)| (name, f64::from(u8::from(on))));
        let options = || wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
        let plain = wgpu::vertex_attr_array![0 => Float32x2, 1 => Uint32x2];
        let packed = wgpu::vertex_attr_array![0 => Uint32x4];
        let runs = [Some(wgpu::VertexBufferLayout {
            array_stride: size_of::<Run>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: if key.geometry == Geometry::Packed { &packed } else { &plain },
        })];
        let module = &self.draw.module;
        let descriptor = wgpu::RenderPipelineDescriptor {
            label: Some(vertex),
            layout: Some(&self.draw.layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: options(),
                buffers: if key.geometry == Geometry::Dynamic { &[] } else { &runs },
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options: options(),
                targets: &[Some(wgpu::ColorTargetState {
                    format,
                    blend: key.mix.state(),
                    write_mask: wgpu::ColorWrites::ALL,
                })],
            }),
            primitive: Default::default(),
            depth_stencil: depth.map(|format| wgpu::DepthStencilState {
                format,
                depth_write_enabled: Some(false),
                depth_compare: Some(wgpu::CompareFunction::Always),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: samples, ..Default::default() },
            multiview_mask: None,
            cache: None,
        };
        let pipeline = in_wgpu(|| self.device.create_render_pipeline(&descriptor));
        self.render.insert(key, pipeline);
    }
}
