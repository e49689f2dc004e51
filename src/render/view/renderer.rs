//! Records one view's passes from its plan.

use std::ops::{Range, RangeBounds};
use std::sync::Arc;

use super::compositor::{self, Compositor};
use super::frame_data::FrameData;
use super::occlusion::{Occlusion, PACKED};
use super::options::layer_indices;
use super::plan::{DrawCall, Plan};
use super::timer::Timer;
use super::visibility::{self, FrameInputs, VisibleLayer};
use super::{DebugView, View};
use crate::Result;
use crate::error::bail;
use crate::map::{Color, LayerId, TileMap};
use crate::profile::{WgpuEdge, zone};
use crate::render::device::bindings::{CachedBindGroup, DrawBindings};
use crate::render::device::gpu::frame_label;
use crate::render::device::pass::{self, Background};
use crate::render::device::pipelines::{Blending, Geometry};
use crate::render::device::records::{DrawArguments, RUN};
use crate::render::device::texture;
use crate::render::device::upload::Uploader;
use crate::render::sprites::pass::SpritePass;
use crate::render::{DynamicTiles, FrameStats, RenderContext, ResidentMap, Target};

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
    pub(in crate::render) plan: Plan,
    /// One for each of the plan's draws.
    pipelines: Vec<wgpu::RenderPipeline>,
    frame: FrameData,
    pub(in crate::render) sprites: SpritePass,
    /// They differ in whose sprites they hold.
    with_stamps: CachedBindGroup<DrawBindings>,
    with_dynamic: CachedBindGroup<DrawBindings>,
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
            plan: Plan::new(),
            pipelines: Vec::with_capacity(256),
            frame: FrameData::new(device),
            sprites: SpritePass::new(device),
            with_stamps: CachedBindGroup::EMPTY,
            with_dynamic: CachedBindGroup::EMPTY,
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
        resident.cells.guard_edits(encoder);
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

        resident.update(uploader, map)?;
        self.make_plan(FrameInputs { map, resident, dynamic, view })?;
        self.sprites.fit(uploader.device, &self.plan.batches)?;
        self.frame.fit(uploader.device, &self.plan)?;
        self.fit_compositor(view)?;
        let uploaded_tile_bytes = self.upload_and_compute(uploader, encoder, resident, dynamic);

        self.prepared = Some(*view);
        self.stats = FrameStats {
            visible_tiles: self.plan.visible_tiles,
            dynamic_tiles: self.plan.batches.iter().map(|batch| u64::from(batch.count)).sum(),
            draws: self.plan.calls.len() as u64,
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
        self.plan.make(inputs, &self.visible, &self.occlusion)?;
        self.pipelines.reserve(self.plan.calls.len().saturating_sub(self.pipelines.len()));
        Ok(())
    }

    fn fit_compositor(&mut self, view: &View) -> Result<()> {
        let (_, size) = view.target_area();
        self.composed_over = None;
        self.compositor.take_if(|compositor| self.plan.composed == 0 || compositor.size() != size);
        if self.plan.composed > 0 && self.compositor.is_none() {
            self.compositor = Some(Compositor::new(&self.context, self.target, size)?);
        }
        Ok(())
    }

    fn compose(&mut self, encoder: &mut wgpu::CommandEncoder, background: Color) {
        if self.composed_over.replace(background) != Some(background)
            && let Some(mut compositor) = self.compositor.take()
        {
            let draw =
                |pass: &mut wgpu::RenderPass, calls: Range<usize>| self.draw_calls(pass, calls, &layer_indices(..));
            compositor.compose(encoder, background, &self.plan.calls[..self.plan.composed], draw);
            self.compositor = Some(compositor);
        }
    }

    /// Returns how many of the frame's bytes were tile data.
    fn upload_and_compute(
        &mut self,
        uploader: &mut Uploader,
        encoder: &mut wgpu::CommandEncoder,
        resident: &mut ResidentMap,
        dynamic: &DynamicTiles,
    ) -> u64 {
        let upload = zone("upload frame");
        resident.cells.stage_edits(uploader, encoder);
        let uploaded_tile_bytes = uploader.uploaded_bytes;
        self.frame.stage(uploader, encoder, &self.plan, dynamic);
        uploader.close();
        self.bind(resident);
        drop(upload);
        let _edge = WgpuEdge::enter();
        if let Some(timer) = &mut self.timer {
            timer.collect(&self.context.0.device, &self.context.0.queue);
        }
        if resident.cells.has_edits() || self.sprites.has_work() || self.timer.is_some() {
            self.compute(encoder, resident);
        }
        uploaded_tile_bytes
    }

    fn bind(&mut self, resident: &ResidentMap) {
        let shared = &self.context.0;
        let bindings = |sprites: &wgpu::Buffer| DrawBindings {
            draw: self.frame.buffer().clone(),
            looks: resident.looks.still_buffer.buffer.clone(),
            frames: resident.looks.animation_buffer.buffer.clone(),
            sprites: sprites.clone(),
            first_page: resident.looks.atlas.first_page.clone(),
            nearest: shared.nearest.clone(),
            cells: resident.cells.view.clone(),
            atlas: resident.looks.atlas.view.clone(),
            atlas_sampler: shared.linear.clone(),
        };
        self.with_stamps.update(&shared.device, &shared.layouts.draw, bindings(&resident.layers.stamp_buffer.buffer));
        self.with_dynamic.update(&shared.device, &shared.layouts.draw, bindings(&self.sprites.sprite_buffer.buffer));
        let mut pipelines = self.context.pipelines();
        self.pipelines.clear();
        self.pipelines.extend(self.plan.calls.iter().enumerate().map(|(index, call)| {
            let target = if index < self.plan.composed { compositor::target_of(call) } else { self.target };
            pipelines.render(target, call.key).clone()
        }));
    }

    fn compute(&mut self, encoder: &mut wgpu::CommandEncoder, resident: &mut ResidentMap) {
        let _zone = zone("record compute pass");
        let shared = &self.context.0;
        let mut pipelines = self.context.pipelines();
        let timestamp_writes = self.timer.as_ref().map(Timer::compute_writes);
        let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
            label: frame_label("edits and sprites"),
            timestamp_writes,
        });
        if resident.cells.has_edits() {
            resident.cells.scatter(&shared.device, &mut pass, &shared.layouts.edits, pipelines.scatter());
        }
        if self.sprites.has_work() {
            let bindings = self.sprites.bindings(self.frame.buffer(), &resident.looks.bounds_buffer.buffer);
            self.sprites.rebuild(&shared.device, &mut pass, &shared.layouts.sprites, pipelines.sprites(), bindings);
        }
    }

    /// Records a pass that clears `target` to the view's background and draws the prepared frame into all of it. That
    /// needs an instance without `STRICT_WEBGPU_COMPLIANCE`, which forbids leaving a covered target uncleared.
    pub fn render(&mut self, encoder: &mut wgpu::CommandEncoder, target: &wgpu::TextureView) {
        let Some(view) = &self.prepared else { return };
        let (_, size) = view.target_area();
        let color = if view.debug == DebugView::Overdraw { Color::BLACK } else { view.background };
        let is_hidden = self.plan.covered && texture::size(target) == size;
        let _edge = WgpuEdge::enter();
        self.compose(encoder, color);
        // What was composed has the background in it.
        let color = if self.compositor.is_some() { Color::TRANSPARENT } else { color };
        let background = if is_hidden { Background::Hidden } else { Background::Clear(color, self.target.format) };
        self.draw(&mut pass::begin(
            encoder,
            "tiles",
            target,
            background,
            self.timer.as_ref().map(Timer::render_writes),
        ));
        if let Some(timer) = &mut self.timer {
            timer.resolve(encoder);
        }
    }

    /// Draws the prepared frame over what `pass` holds, filling its viewport. This changes the pass's pipeline, first
    /// bind group, index buffer and first vertex buffer.
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.draw_layers(pass, ..);
    }

    /// As [`Self::draw`], for some of the layers: draw `..roofs`, then your own geometry, then `roofs..`.
    ///
    /// Cells that a later layer hides may be left out, so the rest must follow on the same target. To leave layers out
    /// for good, use [`View::only_layers`]. A layer whose [`Blend`](crate::map::Blend) reads what is behind it is drawn
    /// together with all before it, in its own place.
    pub fn draw_layers(&self, pass: &mut wgpu::RenderPass<'_>, layers: impl RangeBounds<LayerId>) {
        if self.prepared.is_none() {
            return;
        }
        let _zone = zone("record render pass");
        let layers = layer_indices(layers);
        let _edge = WgpuEdge::enter();
        if let Some(compositor) = &self.compositor
            && layers.contains(&self.plan.calls[self.plan.composed - 1].layer.index())
        {
            compositor.show(pass);
        }
        self.draw_calls(pass, self.plan.composed..self.plan.calls.len(), &layers);
    }

    fn draw_calls(&self, pass: &mut wgpu::RenderPass<'_>, calls: Range<usize>, layers: &Range<usize>) {
        pass.set_index_buffer(self.context.0.indices.slice(..), wgpu::IndexFormat::Uint16);
        if !self.plan.runs.is_empty() {
            pass.set_vertex_buffer(0, self.frame.runs());
        }
        let mut last_key = None;
        let mut last_binding = None;
        for (call, pipeline) in self.plan.calls[calls.clone()].iter().zip(&self.pipelines[calls]) {
            let instances = self.instances_in(call, layers);
            if instances.is_empty() {
                continue;
            }
            if last_key.replace(call.key) != Some(call.key) {
                pass.set_pipeline(pipeline);
            }
            let is_dynamic = call.key.geometry == Geometry::Dynamic;
            if last_binding.replace((is_dynamic, call.uniform)) != Some((is_dynamic, call.uniform)) {
                let group = if is_dynamic { &self.with_dynamic } else { &self.with_stamps };
                pass.set_bind_group(0, group.get(), &[self.frame.uniform_offset(call.uniform)]);
            }
            match call.key.geometry {
                Geometry::Cells | Geometry::Stamps => pass.draw_indexed(0..RUN * 6, 0, instances),
                Geometry::Lookup | Geometry::Swatches | Geometry::Borders => pass.draw_indexed(0..6, 0, instances),
                Geometry::Packed => pass.draw_indexed(0..PACKED as u32 * 6, 0, instances),
                Geometry::Dynamic => {
                    let arguments = u64::from(instances.start) * size_of::<DrawArguments>() as u64;
                    pass.draw_indexed_indirect(&self.sprites.draw_buffer.buffer, arguments);
                }
            }
        }
    }

    /// The part of a draw that belongs to these layers.
    fn instances_in(&self, call: &DrawCall, layers: &Range<usize>) -> Range<u32> {
        if call.key.geometry != Geometry::Packed {
            return if layers.contains(&call.layer.index()) { call.instances.clone() } else { 0..0 };
        }
        let runs = self.occlusion.runs_of(layers.clone());
        let wanted = if call.key.blend == Blending::Opaque { runs.opaque } else { runs.blended };
        call.instances.start.max(wanted.start)..call.instances.end.min(wanted.end)
    }

    /// What the frame last prepared cost. Its `gpu_bytes` count the resident map too.
    pub fn stats(&self) -> FrameStats {
        self.stats
    }

    /// The size of its own buffers and textures.
    pub fn gpu_bytes(&self) -> u64 {
        self.frame.buffer().size()
            + self.sprites.gpu_bytes()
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
