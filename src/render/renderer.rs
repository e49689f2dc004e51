//! The renderer: follows a map onto the GPU, and records each frame's passes.

use std::path::Path;

use super::buffer::{self, Growing, Link};
use super::cell_texture::CellTexture;
use super::cover::PACKED;
use super::dynamic_pass::DynamicPass;
use super::frame_buffer::FrameBuffer;
use super::layer_cache::LayerCache;
use super::looks::Looks;
use super::pass::{self, Backdrop};
use super::pipelines::{Geometry, Layouts, Pipelines};
use super::plan::Plan;
use super::records::{Draw, DrawArguments, RUN};
use super::shaders::{self, Sources};
use super::sight::Scene;
use super::timer::Timer;
use super::{DebugView, DynamicTiles, FrameStats, Target, View};
use crate::error::{Context, bail};
use crate::map::{Color, TileMap};
use crate::profile::{in_wgpu, zone};
use crate::{Error, Result, text};

/// Draws maps on one device, into one kind of target.
///
/// It holds nothing that cannot be rebuilt from the map: after a device is lost, make a new renderer. Give it the same
/// map each frame and it uploads only what changed; give it another and it starts over.
pub struct Renderer {
    link: Link,
    layouts: Layouts,
    pipelines: Pipelines,
    /// Nearest and linear.
    samplers: [wgpu::Sampler; 2],
    indices: Growing,
    frame: FrameBuffer,
    /// With the stamps as sprites, and with the dynamic tiles.
    bound: Option<(u64, [wgpu::BindGroup; 2])>,
    known_map: Option<u64>,
    pub(super) looks: Looks,
    cells: CellTexture,
    layers: LayerCache,
    pub(super) dynamic: DynamicPass,
    pub(super) plan: Plan,
    timer: Option<Timer>,
    stats: FrameStats,
}

impl Renderer {
    /// A renderer for a device that has wgpu's default limits. It needs no optional feature, but [`Self::render`] needs
    /// an instance without `STRICT_WEBGPU_COMPLIANCE`, which forbids leaving a target uncleared.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, target: impl Into<Target>) -> Self {
        let mut link = Link::new(device, queue);
        let layouts = Layouts::new(device);
        let indices = Growing::new(&link, "indices", wgpu::BufferUsages::INDEX);
        let quads: Vec<u16> =
            (0..RUN as u16).flat_map(|quad| [0, 1, 2, 2, 1, 3].map(|corner| quad * 4 + corner)).collect();
        indices.write(&mut link, 0, &quads);
        let mut renderer = Self {
            pipelines: Pipelines::new(device, target.into(), &layouts, &Sources::embedded()),
            layouts,
            samplers: [wgpu::FilterMode::Nearest, wgpu::FilterMode::Linear]
                .map(|filter| buffer::sampler(device, filter)),
            indices,
            frame: FrameBuffer::new(&link),
            bound: None,
            known_map: None,
            looks: Looks::new(&mut link),
            cells: CellTexture::new(&mut link),
            layers: LayerCache::new(&link),
            dynamic: DynamicPass::new(&link),
            plan: Plan::new(),
            timer: None,
            stats: FrameStats::default(),
            link,
        };
        renderer.time_passes(false);
        renderer
    }

    /// Clears `target` to the view's background, draws a frame into it, and submits that.
    pub fn render(
        &mut self,
        target: &wgpu::TextureView,
        map: &TileMap,
        dynamic: &DynamicTiles,
        view: &View,
    ) -> Result<()> {
        self.render_then(target, map, dynamic, view, |_| {})
    }

    /// [`Self::render`], with more passes in the same submission.
    pub(crate) fn render_then(
        &mut self,
        target: &wgpu::TextureView,
        map: &TileMap,
        dynamic: &DynamicTiles,
        view: &View,
        more: impl FnOnce(&mut wgpu::CommandEncoder),
    ) -> Result<()> {
        let mut encoder = in_wgpu(|| self.link.device.create_command_encoder(&Default::default()));
        let prepared = self.encode(&mut encoder, map, dynamic, view);
        in_wgpu(|| self.link.belt.finish());
        if prepared.is_ok() {
            self.render_pass(&mut encoder, target, view);
            more(&mut encoder);
            self.submit(encoder);
        }
        in_wgpu(|| self.link.belt.recall());
        prepared
    }

    fn render_pass(&self, encoder: &mut wgpu::CommandEncoder, target: &wgpu::TextureView, view: &View) {
        let background = if view.debug == DebugView::Overdraw { Color::BLACK } else { view.background };
        let size = [target.texture().width(), target.texture().height()];
        let hidden = self.plan.covered && size == view.part.map_or(view.camera.size, |(_, size)| size);
        let backdrop =
            if hidden { Backdrop::Hidden } else { Backdrop::Clear(background, self.pipelines.target.format) };
        let mut pass = pass::begin(encoder, target, backdrop, self.timer.as_ref().map(Timer::render_writes));
        self.draw(&mut pass);
        buffer::release(pass);
    }

    fn submit(&mut self, mut encoder: wgpu::CommandEncoder) {
        if let Some(timer) = &mut self.timer {
            timer.resolve(&mut encoder);
        }
        let _zone = zone("submit");
        in_wgpu(|| self.link.queue.submit([encoder.finish()]));
        if let Some(timer) = &mut self.timer {
            timer.collect(&self.link);
        }
    }

    /// Uploads what changed and records the compute pass. Call [`Self::draw`] in a later pass of `encoder`, and submit
    /// it before preparing again. After an error, `draw` draws nothing.
    pub fn prepare(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        map: &TileMap,
        dynamic: &DynamicTiles,
        view: &View,
    ) -> Result<()> {
        let prepared = self.encode(encoder, map, dynamic, view);
        in_wgpu(|| self.link.belt.finish_and_recall_on_submit(encoder));
        prepared
    }

    fn encode(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        map: &TileMap,
        dynamic: &DynamicTiles,
        view: &View,
    ) -> Result<()> {
        // Until this has succeeded there is nothing to draw, and nothing is known to be on the GPU.
        let known_map = self.known_map.take();
        view.camera.check()?;
        self.plan.clear();
        let stray_layer = dynamic.layers.iter().skip(map.layers().len()).any(|records| !records.is_empty());
        if stray_layer || dynamic.highest_tile as usize > map.tiles().len() {
            bail!("a dynamic tile's layer or tile belongs to another map");
        }
        self.link.uploaded = 0;

        if known_map != Some(map.identity()) {
            self.forget();
        }
        let edited = self.follow(encoder, map)?;
        let uploaded_tile_bytes = self.link.uploaded;
        {
            let _zone = zone("cull");
            self.plan.make(&Scene { map, facts: &self.layers.layers, looks: &self.looks, dynamic, view })?;
        }
        let moving = self.upload_plan(encoder, dynamic)?;
        self.known_map = Some(map.identity());
        self.compute(encoder, edited, moving);
        self.bind();
        self.stats = FrameStats {
            visible_tiles: self.plan.visible_tiles,
            dynamic_tiles: self.plan.batches.iter().map(|batch| u64::from(batch.count)).sum(),
            draws: self.plan.commands.len() as u64,
            uploaded_bytes: self.link.uploaded,
            uploaded_tile_bytes,
            gpu_bytes: self.gpu_bytes(),
            gpu_times: self.timer.as_ref().and_then(|timer| timer.latest),
        };
        self.stats.plot();
        Ok(())
    }

    fn forget(&mut self) {
        self.link.release_staging();
        self.looks.forget();
        self.cells.forget();
        self.layers.forget();
        self.plan.cover.forget();
    }

    /// Brings the static tiles up to date, and says whether edits wait to be scattered.
    fn follow(&mut self, encoder: &mut wgpu::CommandEncoder, map: &TileMap) -> Result<bool> {
        let _zone = zone("upload tiles");
        self.looks.update(&mut self.link, map)?;
        self.layers.update(&mut self.link, map, &self.looks)?;
        self.cells.update(&mut self.link, encoder, &map.cells)
    }

    fn upload_plan(&mut self, encoder: &mut wgpu::CommandEncoder, dynamic: &DynamicTiles) -> Result<bool> {
        let _zone = zone("upload frame");
        self.plan.commands.iter().for_each(|command| self.pipelines.prepare(command.key));
        let moving = self.dynamic.fit(&mut self.link, &self.plan.batches)?;
        self.frame.upload(&mut self.link, encoder, &self.plan, dynamic).map(|()| moving)
    }

    fn compute(&mut self, encoder: &mut wgpu::CommandEncoder, edited: bool, moving: bool) {
        if !edited && !moving && self.timer.is_none() {
            return;
        }
        let _zone = zone("record compute pass");
        let timestamp_writes = self.timer.as_ref().map(Timer::compute_writes);
        let mut pass =
            in_wgpu(|| encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: None, timestamp_writes }));
        if edited {
            self.cells.scatter(&self.link, &mut pass, &self.layouts.edits, self.pipelines.scatter());
        }
        if moving {
            let pipelines = self.pipelines.rebuild();
            let inputs = [&self.frame.growing, &self.looks.outline_buffer];
            self.dynamic.rebuild(&self.link, &mut pass, &self.layouts.dynamic, pipelines, inputs);
        }
        buffer::release(pass);
    }

    fn bind(&mut self) {
        if self.bound.as_ref().is_some_and(|(generation, _)| *generation == self.link.generation) {
            return;
        }
        let first_page = self.looks.atlas.first_page();
        let group = |sprites: &Growing| {
            let size = wgpu::BufferSize::new(size_of::<Draw>() as u64);
            let resources = [
                wgpu::BindingResource::Buffer(wgpu::BufferBinding {
                    buffer: &self.frame.growing.buffer,
                    offset: 0,
                    size,
                }),
                self.looks.still_buffer.binding(),
                self.looks.frame_buffer.binding(),
                sprites.binding(),
                wgpu::BindingResource::TextureView(&first_page),
                wgpu::BindingResource::Sampler(&self.samplers[0]),
                wgpu::BindingResource::TextureView(&self.cells.view),
                wgpu::BindingResource::TextureView(&self.looks.atlas.view),
                wgpu::BindingResource::Sampler(&self.samplers[1]),
            ];
            buffer::bind(&self.link.device, &self.layouts.draw, resources)
        };
        let sprites = [&self.layers.stamp_buffer, &self.dynamic.sprite_buffer];
        let groups = sprites.map(group);
        buffer::release(self.bound.replace((self.link.generation, groups)));
    }

    /// Draws the prepared frame over what `pass` holds, filling its viewport. This changes the pass's pipeline, first
    /// bind group, index buffer and first vertex buffer.
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        let _zone = zone("record render pass");
        let (Some((_, groups)), Some(_)) = (&self.bound, self.known_map) else { return };
        in_wgpu(|| pass.set_index_buffer(self.indices.buffer.slice(..), wgpu::IndexFormat::Uint16));
        if !self.plan.runs.is_empty() {
            let runs = self.frame.uniform_offset(self.plan.uniforms.len());
            in_wgpu(|| pass.set_vertex_buffer(0, self.frame.growing.buffer.slice(u64::from(runs)..)));
        }
        let mut last_key = None;
        let mut last_binding = None;
        for command in &self.plan.commands {
            let key = command.key;
            let instances = command.instances.clone();
            let group = usize::from(key.geometry == Geometry::Dynamic);
            let uniform = self.frame.uniform_offset(command.uniform);
            if last_key.replace(key) != Some(key) {
                let pipeline = self.pipelines.get(key);
                in_wgpu(|| pass.set_pipeline(pipeline));
            }
            if last_binding.replace((group, uniform)) != Some((group, uniform)) {
                in_wgpu(|| pass.set_bind_group(0, &groups[group], &[uniform]));
            }
            let arguments = u64::from(instances.start) * size_of::<DrawArguments>() as u64;
            in_wgpu(|| match key.geometry {
                Geometry::Cells | Geometry::Stamps => pass.draw_indexed(0..RUN * 6, 0, instances),
                Geometry::Lookup | Geometry::Swatches | Geometry::Borders => pass.draw_indexed(0..6, 0, instances),
                Geometry::Packed => pass.draw_indexed(0..PACKED as u32 * 6, 0, instances),
                Geometry::Dynamic => pass.draw_indexed_indirect(&self.dynamic.draw_buffer.buffer, arguments),
            });
        }
    }

    /// What the frame last prepared cost.
    pub fn stats(&self) -> FrameStats {
        self.stats
    }

    /// Times the passes of [`Self::render`] on the GPU, if the device has `TIMESTAMP_QUERY`. With the `tracy` feature
    /// they are always timed.
    pub fn time_passes(&mut self, wanted: bool) {
        let wanted = wanted || cfg!(feature = "tracy");
        if wanted != self.timer.is_some() {
            self.timer = wanted.then(|| Timer::new(&self.link.device)).flatten();
        }
    }

    /// Replaces the shaders with those in a copy of the `shaders` folder. If any is broken, the old ones stay.
    #[cfg_attr(not(any(test, feature = "window")), expect(dead_code, reason = "only a window watches for changes"))]
    pub(crate) fn reload_shaders(&mut self, folder: &Path) -> Result<()> {
        let mut files = shaders::FILES.map(|(_, embedded)| embedded.into());
        for (file, (name, _)) in files.iter_mut().zip(shaders::FILES) {
            let path = folder.join(name);
            *file = std::borrow::Cow::Owned(text::decode(&std::fs::read(&path).in_file(&path)?).into_owned());
        }
        let scope = self.link.device.push_error_scope(wgpu::ErrorFilter::Validation);
        let mut pipelines =
            Pipelines::new(&self.link.device, self.pipelines.target, &self.layouts, &Sources::join(files));
        pipelines.prepare_every_entry_point();
        self.plan.commands.iter().for_each(|command| pipelines.prepare(command.key));
        match pollster::block_on(scope.pop()) {
            Some(cause) => return Err(Error::file(folder, cause)),
            None => self.pipelines = pipelines,
        }
        Ok(())
    }

    fn gpu_bytes(&self) -> u64 {
        let Looks { still_buffer, frame_buffer, outline_buffer, atlas, .. } = &self.looks;
        let own = [&self.indices, &self.frame.growing, &self.layers.stamp_buffer, &self.cells.edit_buffer];
        let buffers: u64 =
            own.into_iter().chain([still_buffer, frame_buffer, outline_buffer]).map(|it| it.buffer.size()).sum();
        buffers + self.dynamic.bytes() + buffer::texture_bytes(&atlas.view) + buffer::texture_bytes(&self.cells.view)
    }
}

impl std::fmt::Debug for Renderer {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter
            .debug_struct("Renderer")
            .field("target", &self.pipelines.target)
            .field("stats", &self.stats)
            .finish_non_exhaustive()
    }
}
