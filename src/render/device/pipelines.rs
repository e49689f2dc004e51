//! Pipelines, each made when it is first needed.

use std::sync::{Arc, Weak};

use rustc_hash::FxHashMap;
use wgpu::BlendFactor;

use super::bindings::{
    BindGroupLayouts, BlendBindings, DepthBindings, DrawBindings, EditBindings, LightBindings, SpriteBindings,
};
use super::records::{Patch, Run};
use super::shaders::{ShaderProgram, Sources, UNSHADED};
use super::texture::LIGHT_FORMAT;
use crate::map::Program;
use crate::profile::{WgpuEdge, zone};

/// The attachments of the render pass that tiles are drawn in. A texture format alone converts into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    /// What the compute pass has made.
    Sprites,
    Lookup,
    Swatches,
    Borders,
    /// The whole view.
    Fill,
}

/// Which module colours the pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shading {
    Plain,
    /// That for materials, with none. It shows flashes, glow and normal maps.
    Detailed,
    /// That with the program of this serial number.
    Material(u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Blending {
    Opaque,
    Normal,
    Add,
    Screen,
    /// Multiplying takes two draws. This darkens what is there, and `Behind` fills in where nothing was.
    Multiply,
    Behind,
    /// Normally, but into a texture of the layer's own, which is then blended as a whole.
    Apart,
}

/// The steps of `blend.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BlendStep {
    Blend,
    Show,
}

/// What the patches of a draw in `light.wgsl` are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LightStep {
    Enlarge,
    Lamps,
    Reflections,
    Seams,
}

impl LightStep {
    pub const ALL: [Self; 4] = [Self::Enlarge, Self::Lamps, Self::Reflections, Self::Seams];
}

impl Blending {
    fn state(self) -> Option<wgpu::BlendState> {
        use BlendFactor::*;
        let sum = |src_factor, dst_factor| wgpu::BlendComponent {
            src_factor,
            dst_factor,
            operation: wgpu::BlendOperation::Add,
        };
        let (color, alpha) = match self {
            Self::Opaque => return None,
            Self::Normal | Self::Apart => (sum(One, OneMinusSrcAlpha), sum(One, OneMinusSrcAlpha)),
            Self::Add => (sum(One, One), sum(One, One)),
            Self::Screen => (sum(One, OneMinusSrc), sum(One, OneMinusSrcAlpha)),
            Self::Multiply => (sum(Dst, OneMinusSrcAlpha), sum(Zero, One)),
            Self::Behind => (sum(OneMinusDstAlpha, One), sum(OneMinusDstAlpha, One)),
        };
        Some(wgpu::BlendState { color, alpha })
    }
}

/// Everything in which two render pipelines for one target differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PipelineKey {
    pub geometry: Geometry,
    pub shading: Shading,
    pub blend: Blending,
    pub masked: bool,
    pub tinted: bool,
    pub filtered: bool,
    pub animated: bool,
    pub lit: bool,
    /// Whether a pixel is only a texel of the first page times its quad's colour, and whether that can differ from white.
    pub lean: bool,
    pub colored: bool,
}

impl PipelineKey {
    pub const fn plain(geometry: Geometry) -> Self {
        Self {
            geometry,
            shading: Shading::Plain,
            blend: Blending::Normal,
            masked: false,
            tinted: false,
            filtered: false,
            animated: true,
            lit: false,
            lean: false,
            colored: true,
        }
    }

    /// The same key, able to show a flash, a glow or a normal map if `any` of its tiles has one.
    pub fn detailed(self, any: bool) -> Self {
        if any && self.shading == Shading::Plain { self.shaded(Shading::Detailed) } else { self }
    }

    /// The key for the same tiles under a ripple or a lens.
    pub fn with_mask(self) -> Self {
        Self { masked: true, lean: false, colored: true, ..self }
    }

    pub fn shaded(self, shading: Shading) -> Self {
        Self { shading, lean: false, colored: true, ..self }
    }
}

/// The steps of `dynamic.wgsl`.
pub struct SpritePipelines {
    pub mark: wgpu::ComputePipeline,
    pub scan: wgpu::ComputePipeline,
    pub place: wgpu::ComputePipeline,
    pub all_steps: wgpu::ComputePipeline,
}

pub struct Pipelines {
    device: wgpu::Device,
    layouts: BindGroupLayouts,
    draw_program: ShaderProgram,
    sources: Sources,
    /// Each with its material's program, so that it can go when that has.
    shaded_programs: FxHashMap<Shading, (Weak<Program>, ShaderProgram)>,
    blend_program: Option<ShaderProgram>,
    blend: FxHashMap<(Target, BlendStep), wgpu::RenderPipeline>,
    render: FxHashMap<(Target, PipelineKey), wgpu::RenderPipeline>,
    light_program: Option<ShaderProgram>,
    /// By whether the patches have edges, and by the number of planes.
    light: FxHashMap<(LightStep, bool, usize), wgpu::RenderPipeline>,
    sprites: Option<SpritePipelines>,
    merge: Option<wgpu::ComputePipeline>,
    scatter: Option<wgpu::ComputePipeline>,
}

impl Pipelines {
    pub fn new(device: &wgpu::Device, layouts: &BindGroupLayouts, sources: Sources) -> Self {
        Self {
            device: device.clone(),
            draw_program: ShaderProgram::new::<DrawBindings>(device, &sources.draw, &layouts.draw),
            layouts: layouts.clone(),
            sources,
            shaded_programs: FxHashMap::with_capacity_and_hasher(16, Default::default()),
            blend_program: None,
            blend: FxHashMap::default(),
            // Room for all that a game meets, so that the first ripple does not grow it.
            render: FxHashMap::with_capacity_and_hasher(100, Default::default()),
            light_program: None,
            light: FxHashMap::with_capacity_and_hasher(16, Default::default()),
            sprites: None,
            merge: None,
            scatter: None,
        }
    }

    pub fn sprites(&mut self) -> &SpritePipelines {
        self.sprites.get_or_insert_with(|| {
            let program =
                ShaderProgram::new::<SpriteBindings>(&self.device, &self.sources.sprites, &self.layouts.sprites);
            let step = |entry: &str| compute_pipeline(&self.device, &program, entry);
            SpritePipelines {
                mark: step("mark"),
                scan: step("scan"),
                place: step("place"),
                all_steps: step("all_steps"),
            }
        })
    }

    pub fn scatter(&mut self) -> &wgpu::ComputePipeline {
        let program = || ShaderProgram::new::<EditBindings>(&self.device, &self.sources.edits, &self.layouts.edits);
        self.scatter.get_or_insert_with(|| compute_pipeline(&self.device, &program(), "scatter"))
    }

    pub fn merge(&mut self) -> &wgpu::ComputePipeline {
        let program = || ShaderProgram::new::<DepthBindings>(&self.device, &self.sources.depth, &self.layouts.depth);
        self.merge.get_or_insert_with(|| compute_pipeline(&self.device, &program(), "merge"))
    }

    /// `material` is the program that the key names, if it names one.
    pub fn render(
        &mut self,
        target: Target,
        key: PipelineKey,
        material: Option<&Arc<Program>>,
    ) -> &wgpu::RenderPipeline {
        if key.shading != Shading::Plain && !self.shaded_programs.contains_key(&key.shading) {
            self.add_shading(key.shading, material);
        }
        self.render.entry((target, key)).or_insert_with(|| {
            let program = self.shaded_programs.get(&key.shading).map_or(&self.draw_program, |(_, shaded)| shaded);
            render_pipeline(&self.device, program, target, key)
        })
    }

    pub fn count(&self) -> usize {
        self.render.len()
    }

    pub fn has(&self, target: Target, key: PipelineKey) -> bool {
        self.render.contains_key(&(target, key))
    }

    fn add_shading(&mut self, shading: Shading, material: Option<&Arc<Program>>) {
        let _edge = WgpuEdge::enter();
        self.shaded_programs
            .retain(|&shading, (program, _)| shading == Shading::Detailed || program.strong_count() > 0);
        self.render
            .retain(|(_, key), _| key.shading == Shading::Plain || self.shaded_programs.contains_key(&key.shading));
        let source = [material.map_or(UNSHADED, |program| &program.source), &self.sources.shaded].concat();
        let groups = [Some(&self.layouts.draw), Some(&self.layouts.material)];
        let groups = &groups[..1 + usize::from(material.is_some())];
        let shaded = ShaderProgram::with_groups(&self.device, "material", &source, groups);
        self.shaded_programs.insert(shading, (material.map(Arc::downgrade).unwrap_or_default(), shaded));
    }

    pub fn blend(&mut self, target: Target, step: BlendStep) -> &wgpu::RenderPipeline {
        let (fragment, blend) = match step {
            BlendStep::Blend => ("blend_fragment", Blending::Opaque),
            BlendStep::Show => ("show_fragment", Blending::Normal),
        };
        let constants = &[("SRGB_TARGET", f64::from(u8::from(target.format.is_srgb())))];
        let stages = Stages { vertex: "vertex", fragment, constants, buffers: &[], targets: ONE_TARGET };
        let program = || ShaderProgram::new::<BlendBindings>(&self.device, &self.sources.blend, &self.layouts.blend);
        let program = self.blend_program.get_or_insert_with(program);
        self.blend.entry((target, step)).or_insert_with(|| program.pipeline(&self.device, target, stages, blend))
    }

    /// A pipeline that adds to so many planes of a light map.
    pub fn light(&mut self, step: LightStep, shaded: bool, planes: usize) -> &wgpu::RenderPipeline {
        let fragment = match step {
            LightStep::Enlarge => "enlarge_fragment",
            LightStep::Lamps if planes > 1 => "directed_lamp_fragment",
            LightStep::Lamps => "lamp_fragment",
            LightStep::Reflections => "reflection_fragment",
            LightStep::Seams => "seam_fragment",
        };
        let buffers = &[Some(wgpu::VertexBufferLayout {
            array_stride: size_of::<Patch>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Uint32x4],
        })];
        let targets = &[true, step == LightStep::Lamps, step == LightStep::Lamps][..planes];
        let constants = &[("SHADED", f64::from(u8::from(shaded)))];
        let stages = Stages { vertex: "patch_vertex", fragment, constants, buffers, targets };
        let program = || ShaderProgram::new::<LightBindings>(&self.device, &self.sources.light, &self.layouts.light);
        let program = self.light_program.get_or_insert_with(program);
        let make = || program.pipeline(&self.device, LIGHT_FORMAT.into(), stages, Blending::Add);
        self.light.entry((step, shaded, planes)).or_insert_with(make)
    }

    /// Makes one pipeline of each shader function, which brings out any mistake in it, and those of `other` that have no
    /// material.
    pub fn build_like(&mut self, other: &Self) {
        use Geometry::*;
        let plain = [Cells, Packed, Stamps, Sprites, Lookup, Swatches, Borders, Fill].map(PipelineKey::plain);
        let lean = [true, false].map(|colored| PipelineKey { lean: true, colored, ..PipelineKey::plain(Cells) });
        let samples = plain
            .into_iter()
            .chain(lean)
            .chain([PipelineKey::plain(Cells).detailed(true)])
            .map(|key| (wgpu::TextureFormat::Bgra8Unorm.into(), key));
        let known = other.render.keys().copied().filter(|(_, key)| !matches!(key.shading, Shading::Material(_)));
        for (target, key) in samples.chain(known) {
            self.render(target, key, None);
        }
        for step in [BlendStep::Blend, BlendStep::Show] {
            self.blend(wgpu::TextureFormat::Bgra8Unorm.into(), step);
        }
        for step in LightStep::ALL {
            self.light(step, true, 1);
        }
        self.light(LightStep::Lamps, true, 3);
        self.sprites();
        self.merge();
        self.scatter();
    }
}

fn compute_pipeline(device: &wgpu::Device, program: &ShaderProgram, entry: &str) -> wgpu::ComputePipeline {
    let _zone = zone("build a pipeline");
    let _edge = WgpuEdge::enter();
    device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: Some(entry),
        layout: Some(&program.layout),
        module: &program.module,
        entry_point: Some(entry),
        compilation_options: Default::default(),
        cache: None,
    })
}

fn render_pipeline(
    device: &wgpu::Device,
    program: &ShaderProgram,
    target: Target,
    key: PipelineKey,
) -> wgpu::RenderPipeline {
    let format = target.format;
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
        Geometry::Sprites => ("sprite_vertex", quad),
        Geometry::Fill => ("fill_vertex", "fill_fragment"),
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
        ("LIT", key.lit),
    ];
    let constants = flags.map(|(name, on)| (name, f64::from(u8::from(on))));
    let plain = wgpu::vertex_attr_array![0 => Float32x2, 1 => Uint32x2];
    let packed = wgpu::vertex_attr_array![0 => Uint32x4];
    let runs = [Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Run>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: if key.geometry == Geometry::Packed { &packed } else { &plain },
    })];
    let has_runs = !matches!(key.geometry, Geometry::Sprites | Geometry::Fill);
    let buffers = if has_runs { &runs[..] } else { &[] };
    program.pipeline(
        device,
        target,
        Stages { vertex, fragment, constants: &constants, buffers, targets: ONE_TARGET },
        key.blend,
    )
}

pub const ONE_TARGET: &[bool] = &[true];

/// The functions of a render pipeline, and what they are given.
pub struct Stages<'a> {
    pub vertex: &'a str,
    pub fragment: &'a str,
    pub constants: &'a [(&'a str, f64)],
    pub buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    /// Whether it writes to each colour attachment. All have one format.
    pub targets: &'a [bool],
}

impl ShaderProgram {
    pub fn pipeline(
        &self,
        device: &wgpu::Device,
        Target { format, depth, samples }: Target,
        stages: Stages,
        blend: Blending,
    ) -> wgpu::RenderPipeline {
        let Self { module, layout } = self;
        let Stages { vertex, fragment, constants, buffers, targets } = stages;
        let target = |&is_written: &bool| {
            let write_mask = if is_written { wgpu::ColorWrites::ALL } else { wgpu::ColorWrites::empty() };
            Some(wgpu::ColorTargetState { format, blend: blend.state(), write_mask })
        };
        let options = || wgpu::PipelineCompilationOptions { constants, ..Default::default() };
        let _zone = zone("build a pipeline");
        let _edge = WgpuEdge::enter();
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(vertex),
            layout: Some(layout),
            vertex: wgpu::VertexState { module, entry_point: Some(vertex), compilation_options: options(), buffers },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options: options(),
                targets: &targets.iter().map(target).collect::<Vec<_>>(),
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
        })
    }
}
