//! A lit view's light map: a texture that is fixed to the map, and holds the light that reaches each point. Tiles multiply
//! their colour by it as they are drawn.
//!
//! `emitters` and `walls` → `surroundings` (of one emitter) → `bounce` (more emitters) and `patches` (its quads) → `plan`.

mod borders;
mod bounce;
mod emitters;
mod grid;
mod options;
mod patches;
pub mod plan;
mod surroundings;
mod walls;

use glam::Vec3;

use super::RenderContext;
use super::device::bindings::{CachedBindGroup, LightBindings};
use super::device::buffer::GrowableBuffer;
use super::device::gpu::frame_label;
use super::device::pipelines::LightStep;
use super::device::records::{Patch, ROW};
use super::device::table::Table;
use super::device::texture;
use super::device::upload::Uploader;
use super::resident::looks::{Looks, Needs};
use super::view::visibility::FrameInputs;
use crate::profile::{WgpuEdge, zone};
use crate::{Limit, Result};
pub use grid::LightGrid;
pub use options::{LightQuality, Lighting};
use plan::{Draws, LightPlan};

/// How many tests of a texel against an edge are worth one more patch. A GPU makes them far faster than we cut.
const MOST_WORK_ON_A_CPU: i64 = 1 << 10;
const MOST_WORK_ON_A_GPU: i64 = 1 << 18;
const MOST_PLANES: usize = 3;

/// The layers that one reality has in the light map. See `LightPlacement` in lit.wgsl.
pub fn planes(looks: &Looks) -> usize {
    if looks.needs.has(Needs::NORMALS) { MOST_PLANES } else { 1 }
}

struct LightMap {
    whole: wgpu::TextureView,
    layers: Vec<wgpu::TextureView>,
}

impl LightMap {
    fn new(device: &wgpu::Device, label: &str, size: [u32; 3]) -> Self {
        let _edge = WgpuEdge::enter();
        let whole = texture::light_map(device, label, size);
        Self { layers: (0..size[2]).map(|layer| texture::layer(&whole, label, layer)).collect(), whole }
    }

    fn fit(&mut self, device: &wgpu::Device, label: &str, grid: LightGrid, layers: usize) {
        if texture::size(&self.whole) != grid.size.to_array() || self.layers.len() < layers {
            let _edge = WgpuEdge::enter();
            *self = Self::new(device, label, [grid.size.x, grid.size.y, layers as u32]);
        }
    }
}

pub struct LightPass {
    context: RenderContext,
    pub plan: LightPlan,
    planes: usize,
    /// The planes for which every pipeline has drawn.
    rehearsed: usize,
    patches: GrowableBuffer,
    edges: Table<[f32; 4]>,
    direct: LightMap,
    /// One reality's after the other's.
    indirect: LightMap,
    for_direct: CachedBindGroup<LightBindings>,
    for_indirect: CachedBindGroup<LightBindings>,
}

impl LightPass {
    pub fn new(context: &RenderContext) -> Self {
        let device = &context.0.device;
        let is_software = device.adapter_info().device_type == wgpu::DeviceType::Cpu;
        Self {
            context: context.clone(),
            plan: LightPlan::new(if is_software { MOST_WORK_ON_A_CPU } else { MOST_WORK_ON_A_GPU }),
            planes: 1,
            rehearsed: 0,
            patches: GrowableBuffer::new(device, "patches of light", wgpu::BufferUsages::VERTEX),
            edges: Table::new(device, "edges of shadows"),
            direct: LightMap::new(device, "light map", [1; 3]),
            indirect: LightMap::new(device, "indirect light", [1; 3]),
            for_direct: CachedBindGroup::EMPTY,
            for_indirect: CachedBindGroup::EMPTY,
        }
    }

    pub fn map(&self) -> &wgpu::TextureView {
        &self.direct.whole
    }

    pub fn gpu_bytes(&self) -> u64 {
        texture::bytes(&self.direct.whole)
            + texture::bytes(&self.indirect.whole)
            + self.patches.bytes()
            + self.edges.bytes()
    }

    pub fn draws(&self) -> u64 {
        let all = self.plan.sides.iter().flat_map(|side| side.direct.iter().chain(&side.indirect)).flatten();
        all.filter(|patches| !patches.is_empty()).count() as u64
    }

    /// Plans the frame, and makes room for it.
    pub fn prepare(&mut self, uploader: &mut Uploader, inputs: FrameInputs, grid: LightGrid) -> Result<()> {
        let _zone = zone("plan light");
        let device = uploader.device;
        Limit::DeviceTextureSide.check(
            grid.size.max_element(),
            device.limits().max_texture_dimension_2d,
            "the view's light map",
        )?;
        self.plan.make(inputs, grid)?;
        self.planes = planes(&inputs.resident.looks);
        self.direct.fit(device, "light map", grid, self.plan.sides.len() * self.planes);
        self.indirect.fit(device, "indirect light", grid.coarser(), 1);
        self.patches.fit::<Patch>(device, self.plan.patches.list.len())?;
        // Whole rows are one upload.
        let edges = &mut self.plan.patches.edges;
        edges.resize(edges.len().next_multiple_of(ROW as usize), [0.0; 4]);
        self.edges.mirror(uploader, edges, 0)
    }

    pub fn stage(&self, uploader: &mut Uploader, encoder: &mut wgpu::CommandEncoder) {
        let bytes: &[u8] = bytemuck::cast_slice(&self.plan.patches.list);
        uploader.stage(encoder, &self.patches.buffer, bytes.len(), |write| write(0, bytes));
    }

    /// Records the passes that fill the light map. If it `rehearses`, the first also has every pipeline draw, since some
    /// drivers compile only then.
    pub fn draw(&mut self, encoder: &mut wgpu::CommandEncoder, rehearses: bool) {
        let _zone = zone("record light passes");
        let shared = &self.context.0;
        for (group, indirect) in
            [(&mut self.for_direct, &self.indirect.whole), (&mut self.for_indirect, &shared.no_light)]
        {
            let bindings = LightBindings {
                edges: self.edges.view.clone(),
                indirect: indirect.clone(),
                linear: shared.linear.clone(),
            };
            group.update(&shared.device, &shared.layouts.light, bindings);
        }
        if rehearses && std::mem::replace(&mut self.rehearsed, self.planes) != self.planes {
            let each = LightStep::ALL
                .map(|step| [0..1, 0..u32::from(matches!(step, LightStep::Lamps | LightStep::Reflections))]);
            self.fill(encoder, &self.indirect.layers, Vec3::ZERO, &each, &self.for_indirect);
            self.fill(encoder, &self.direct.layers[..self.planes], Vec3::ZERO, &each, &self.for_direct);
        }
        for (side, layers) in self.plan.sides.iter().zip(self.direct.layers.chunks(self.planes)) {
            if side.indirect.iter().flatten().any(|patches| !patches.is_empty()) {
                self.fill(encoder, &self.indirect.layers, Vec3::ZERO, &side.indirect, &self.for_indirect);
            }
            self.fill(encoder, layers, side.ambient, &side.direct, &self.for_direct);
        }
    }

    fn fill(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        planes: &[wgpu::TextureView],
        ambient: Vec3,
        draws: &Draws,
        group: &CachedBindGroup<LightBindings>,
    ) {
        let attachments: [_; MOST_PLANES] = std::array::from_fn(|plane| {
            let [r, g, b] = if plane == 0 { ambient.as_dvec3().into() } else { [0.0; 3] };
            let ops = wgpu::Operations {
                load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 0.0 }),
                store: wgpu::StoreOp::Store,
            };
            Some(wgpu::RenderPassColorAttachment {
                view: planes.get(plane)?,
                depth_slice: None,
                resolve_target: None,
                ops,
            })
        });
        let mut pipelines = self.context.pipelines();
        let _edge = WgpuEdge::enter();
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: frame_label("light"),
            color_attachments: &attachments[..planes.len()],
            ..Default::default()
        });
        pass.set_bind_group(0, group.get(), &[]);
        pass.set_index_buffer(self.context.0.indices.slice(..), wgpu::IndexFormat::Uint16);
        pass.set_vertex_buffer(0, self.patches.buffer.slice(..));
        for (step, patches) in LightStep::ALL.into_iter().zip(draws) {
            for (shaded, patches) in [false, true].into_iter().zip(patches).filter(|(_, patches)| !patches.is_empty()) {
                pass.set_pipeline(pipelines.light(step, shaded, planes.len()));
                pass.draw_indexed(0..6, 0, patches.clone());
            }
        }
    }
}
