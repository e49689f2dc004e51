//! Prepares one view's frame: its plan, its uploads and its compute pass.

mod draw;
mod rehearsal;

use std::sync::Arc;

use super::View;
use super::compositor::{self, Compositor};
use super::depth::Depth;
use super::frame_data::{FrameData, FrameParts};
use super::occlusion::Occlusion;
use super::plan::Plan;
use super::timer::Timer;
use super::visibility::{self, FrameInputs, VisibleLayer};
use crate::error::bail;
use crate::map::{Color, TileMap};
use crate::profile::{WgpuEdge, zone};
use crate::render::device::bindings::{CachedBindGroup, DrawBindings};
use crate::render::device::gpu::frame_label;
use crate::render::device::upload::Uploader;
use crate::render::light::{LightGrid, LightPass};
use crate::render::sprites::pass::SpritePass;
use crate::render::{DynamicTiles, FrameStats, RenderContext, ResidentMap, Target};
use crate::{Limit, Result};

/// One camera's frame: what is in view, and the draws that show it. It holds no copy of the map.
///
/// Keep one for each view from frame to frame. Any number, of one map or of several, go into one submission.
///
/// ```
/// use twinscape::map::*;
/// use twinscape::render::*;
///
/// let mut map = TileMap::finite(Grid::default(), 8, 8)?;
/// let white = map.add_image(Image::from_fn(32, 32, |_, _| Color::WHITE)?);
/// let tile = map.add_tile(Tile::new(white))?;
/// let ground = map.add_layer("ground");
/// map.set(ground, TilePos::new(0, 0), Some(tile))?;
///
/// let gpu = Gpu::software()?;
/// let context = RenderContext::new(gpu.device(), gpu.queue());
/// let mut resident = ResidentMap::new(&context);
/// let mut main = ViewRenderer::new(&context, Offscreen::FORMAT);
/// let mut minimap = ViewRenderer::new(&context, Offscreen::FORMAT);
/// let large = Offscreen::new(gpu.device(), gpu.queue(), [256, 256])?;
/// let small = Offscreen::new(gpu.device(), gpu.queue(), [32, 32])?;
///
/// context.submit(|encoder| {
///     for (renderer, target) in [(&mut main, &large), (&mut minimap, &small)] {
///         let view = View::new(Camera::fitting(map.bounds(), target.size()));
///         renderer.prepare(encoder, &mut resident, &map, &DynamicTiles::new(), &view)?;
///         renderer.render(encoder, target.view());
///     }
///     Ok(())
/// })?;
/// assert_eq!(small.read()?.pixel(2, 2), Color::WHITE);
/// assert_eq!(minimap.stats().uploaded_tile_bytes, 0);
/// # Ok::<(), twinscape::Error>(())
/// ```
pub struct ViewRenderer {
    context: RenderContext,
    target: Target,
    /// The view that the rest was last prepared for, unless that failed.
    prepared: Option<View>,
    visible: Vec<VisibleLayer>,
    occlusion: Occlusion,
    depth: Depth,
    pub(in crate::render) plan: Plan,
    /// One for each of the plan's draws.
    pipelines: Vec<wgpu::RenderPipeline>,
    /// One for each of the map's materials.
    materials: Vec<wgpu::BindGroup>,
    frame: FrameData,
    pub(in crate::render) sprites: SpritePass,
    /// There only while the view is lit.
    pub(in crate::render) light: Option<Box<LightPass>>,
    group: CachedBindGroup<DrawBindings>,
    /// Whether it builds pipelines before they are needed.
    pub(in crate::render) rehearses: bool,
    /// How many there were, and the newest material, when it last did.
    rehearsed: (usize, Option<u64>),
    /// There only while a layer in view needs it.
    compositor: Option<Compositor>,
    /// What it has composed the prepared frame over, if it has yet.
    composed_over: Option<Color>,
    timer: Option<Timer>,
    stats: FrameStats,
}

impl ViewRenderer {
    /// A renderer that draws into one kind of target.
    pub fn new(context: &RenderContext, target: impl Into<Target>) -> Self {
        let device = &context.0.device;
        let mut renderer = Self {
            context: context.clone(),
            target: target.into(),
            prepared: None,
            visible: Vec::with_capacity(64),
            occlusion: Occlusion::new(),
            depth: Depth::default(),
            plan: Plan::new(),
            materials: Vec::new(),
            pipelines: Vec::with_capacity(256),
            frame: FrameData::new(device),
            sprites: SpritePass::new(device),
            light: None,
            group: CachedBindGroup::EMPTY,
            rehearses: true,
            rehearsed: (0, None),
            compositor: None,
            composed_over: None,
            timer: None,
            stats: FrameStats::default(),
        };
        renderer.time_passes(false);
        renderer
    }

    /// Brings `resident` up to date with `map`, plans a frame, and records its compute pass. Draw it in a later pass of
    /// `encoder`. After an error, there is nothing to draw.
    ///
    /// Until `encoder` is submitted, give `resident` no other map and no changed one. An encoder may be dropped, but if
    /// wgpu refuses it or runs out of memory, uploads are lost with it: make a new `ResidentMap`.
    pub fn prepare(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        resident: &mut ResidentMap,
        map: &TileMap,
        dynamic: &DynamicTiles,
        view: &View,
    ) -> Result<()> {
        let context = self.context.clone();
        let mut uploader = context.uploader();
        self.prepare_with(&mut uploader, encoder, resident, map, dynamic, view)?;
        let _edge = WgpuEdge::enter();
        self.compose(encoder, Color::TRANSPARENT);
        resident.edits.guard(encoder);
        uploader.recall_on_submit(encoder);
        Ok(())
    }

    pub(in crate::render) fn prepare_with(
        &mut self,
        uploader: &mut Uploader,
        encoder: &mut wgpu::CommandEncoder,
        resident: &mut ResidentMap,
        map: &TileMap,
        dynamic: &DynamicTiles,
        view: &View,
    ) -> Result<()> {
        self.prepared = None;
        if !Arc::ptr_eq(&self.context.0, &resident.context.0) {
            bail!("the view and the resident map were made on different contexts");
        }
        view.camera.check()?;
        dynamic.check(map)?;
        if let Some(corner) = view.inset {
            let end = (glam::UVec2::from(corner).saturating_add(view.camera.size.into())).max_element();
            Limit::DeviceTextureSide.check(
                end,
                uploader.device.limits().max_texture_dimension_2d,
                "the far corner of an inset",
            )?;
        }

        uploader.uploaded_bytes = 0;
        if view.light.is_some() {
            resident.looks.want_normals(map);
        }
        resident.update(uploader, map)?;
        let mut uploaded_tile_bytes = uploader.uploaded_bytes;
        resident.update_materials(uploader, map)?;
        self.make_plan(FrameInputs { map, resident, dynamic, view })?;
        self.fit(uploader, dynamic, view)?;
        self.plan_light(uploader, FrameInputs { map, resident, dynamic, view })?;
        uploaded_tile_bytes += self.upload_and_compute(uploader, encoder, resident, map, dynamic);

        self.prepared = Some(*view);
        self.stats = FrameStats {
            visible_tiles: self.plan.visible_tiles,
            dynamic_tiles: self.frame.record_count as u64,
            draws: self.plan.calls.len() as u64 + self.light.as_ref().map_or(0, |light| light.draws()),
            lights: self.light.as_ref().map_or(0, |light| light.plan.lamp_count),
            uploaded_bytes: uploader.uploaded_bytes,
            uploaded_tile_bytes,
            gpu_bytes: resident.gpu_bytes() + self.gpu_bytes(),
            gpu_times: self.timer.as_ref().and_then(|timer| timer.latest),
        };
        self.stats.plot();
        Ok(())
    }

    fn make_plan(&mut self, inputs: FrameInputs) -> Result<()> {
        let _zone = zone("cull");
        visibility::find(inputs, &mut self.visible);
        self.occlusion.update(inputs, if self.plan.plain { &[] } else { &self.visible });
        self.depth.update(inputs, &self.visible);
        self.plan.make(inputs, &self.visible, &self.occlusion, &self.depth)?;
        self.pipelines.reserve(self.plan.calls.len().saturating_sub(self.pipelines.len()));
        Ok(())
    }

    fn plan_light(&mut self, uploader: &mut Uploader, inputs: FrameInputs) -> Result<()> {
        let Some(grid) = LightGrid::of(inputs.view) else {
            self.light = None;
            return Ok(());
        };
        self.light.get_or_insert_with(|| Box::new(LightPass::new(&self.context))).prepare(uploader, inputs, grid)
    }

    /// Makes room for the plan on the GPU.
    fn fit(&mut self, uploader: &mut Uploader, dynamic: &DynamicTiles, view: &View) -> Result<()> {
        let Depth { statics, movers, .. } = &mut self.depth;
        self.sprites.fit(uploader.device, statics.tiles.len(), movers.len(), &self.plan.batches)?;
        self.sprites.upload_statics(uploader, &statics.tiles, statics.unsent.clone())?;
        statics.unsent = 0..0;
        let parts = FrameParts { plan: &self.plan, depth: &self.depth, visible: &self.visible, dynamic };
        self.frame.fit(uploader.device, parts, view)?;

        let (_, size) = view.target_area();
        self.composed_over = None;
        self.compositor.take_if(|compositor| self.plan.composed == 0 || compositor.size() != size);
        if self.plan.composed > 0 && self.compositor.is_none() {
            self.compositor = Some(Compositor::new(&self.context, self.target, size)?);
        }
        Ok(())
    }

    /// Returns how many of its bytes were edits.
    fn upload_and_compute(
        &mut self,
        uploader: &mut Uploader,
        encoder: &mut wgpu::CommandEncoder,
        resident: &mut ResidentMap,
        map: &TileMap,
        dynamic: &DynamicTiles,
    ) -> u64 {
        let upload = zone("upload frame");
        let before = uploader.uploaded_bytes;
        resident.edits.stage(uploader, encoder);
        let edit_bytes = uploader.uploaded_bytes - before;
        self.frame.stage(
            uploader,
            encoder,
            FrameParts { plan: &self.plan, depth: &self.depth, visible: &self.visible, dynamic },
        );
        self.light.iter().for_each(|light| light.stage(uploader, encoder));
        uploader.close();
        self.bind(resident, map);
        drop(upload);
        let _edge = WgpuEdge::enter();
        if self.rehearses {
            self.rehearse(encoder, map);
        }
        if let Some(timer) = &mut self.timer {
            timer.collect(&self.context.0.device, &self.context.0.queue);
        }
        if resident.edits.any() || self.sprites.has_work() || self.timer.is_some() {
            self.compute(encoder, resident);
        }
        self.light.iter_mut().for_each(|light| light.draw(encoder, self.rehearses));
        edit_bytes
    }

    fn bind(&mut self, resident: &ResidentMap, map: &TileMap) {
        let shared = &self.context.0;
        let bindings = DrawBindings {
            draw: self.frame.buffer().clone(),
            stamps: resident.layers.stamp_buffer.buffer.clone(),
            sprites: self.sprites.sprite_buffer.buffer.clone(),
            first_page: resident.looks.atlas.first_page.clone(),
            nearest: shared.nearest.clone(),
            looks: resident.looks.still_table.view.clone(),
            frames: resident.looks.frame_table.view.clone(),
            cells: resident.cells.view.clone(),
            atlas: resident.looks.atlas.view.clone(),
            atlas_sampler: shared.linear.clone(),
            light_map: self.light.as_ref().map_or(&shared.no_light, |light| light.map()).clone(),
        };
        self.group.update(&shared.device, &shared.layouts.draw, bindings);
        self.materials.clear();
        self.materials.extend(resident.materials.iter().filter_map(|material| material.group.get().cloned()));
        let mut pipelines = self.context.pipelines();
        self.pipelines.clear();
        self.pipelines.extend(self.plan.calls.iter().enumerate().map(|(index, call)| {
            let target = if index < self.plan.composed { compositor::target_of(call) } else { self.target };
            pipelines.render(target, call.key, call.material.map(|id| &map.materials[id.index()].program)).clone()
        }));
    }

    fn compute(&mut self, encoder: &mut wgpu::CommandEncoder, resident: &mut ResidentMap) {
        let _zone = zone("record compute pass");
        let mut pipelines = self.context.pipelines();
        let timestamp_writes = self.timer.as_ref().map(Timer::compute_writes);
        let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
            label: frame_label("edits and sprites"),
            timestamp_writes,
        });
        if resident.edits.any() {
            resident.scatter(&mut pass, pipelines.scatter());
        }
        self.sprites.rebuild(&mut pass, &mut pipelines, self.frame.buffer(), resident);
    }

    /// What the frame last prepared cost. Its `gpu_bytes` count the resident map too.
    pub fn stats(&self) -> FrameStats {
        self.stats
    }

    /// The size of its own buffers and textures.
    pub fn gpu_bytes(&self) -> u64 {
        self.frame.buffer().size()
            + self.sprites.gpu_bytes()
            + self.light.as_ref().map_or(0, |light| light.gpu_bytes())
            + self.compositor.as_ref().map_or(0, Compositor::gpu_bytes)
    }

    /// Times the compute pass and the pass of [`Self::render`] on the GPU, if the device has `TIMESTAMP_QUERY`. With the
    /// `tracy` feature they are always timed.
    pub fn time_passes(&mut self, wanted: bool) {
        let wanted = wanted || cfg!(feature = "tracy");
        if wanted != self.timer.is_some() {
            self.timer = wanted.then(|| Timer::new(&self.context.0.device)).flatten();
        }
    }
}

impl std::fmt::Debug for ViewRenderer {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter
            .debug_struct("ViewRenderer")
            .field("target", &self.target)
            .field("stats", &self.stats)
            .finish_non_exhaustive()
    }
}
