//! The short way: one map into one target.

use super::{DynamicTiles, FrameStats, RenderContext, ResidentMap, Target, View, ViewRenderer};
use crate::Result;
use crate::map::TileMap;

/// Draws one map into one target. For more of either, or to draw between layers, see [`ViewRenderer`].
///
/// It holds nothing that cannot be rebuilt from the map: after wgpu has refused a frame or lost the device, make a new
/// renderer. Give it the same map each frame and it uploads only what changed; give it another and it starts over.
///
/// ```
/// use twinscape::map::*;
/// use twinscape::render::*;
///
/// let mut map = TileMap::infinite(Grid::default())?;
/// let white = map.add_image(Image::from_fn(32, 32, |_, _| Color::WHITE)?);
/// let hero = map.add_tile(Tile::new(white))?;
/// let layer = map.add_layer("people");
///
/// let gpu = Gpu::software()?;
/// let target = Offscreen::new(gpu.device(), gpu.queue(), [64, 64])?;
/// let mut renderer = Renderer::new(gpu.device(), gpu.queue(), Offscreen::FORMAT);
///
/// let mut dynamic = DynamicTiles::new();
/// dynamic.push(layer, DynamicTile::new(hero, WorldPos::new(0.0, 0.0)));
/// let view = View::new(Camera::new(WorldPos::new(0.0, 0.0), target.size()));
/// renderer.render(target.view(), &map, &dynamic, &view)?;
/// assert_eq!(target.read()?.pixel(40, 40), Color::WHITE);
/// # Ok::<(), twinscape::Error>(())
/// ```
#[derive(Debug)]
pub struct Renderer {
    context: RenderContext,
    pub(super) resident: ResidentMap,
    pub(super) view: ViewRenderer,
    /// For the views after the first.
    more_views: Vec<ViewRenderer>,
    more_in_use: usize,
    target: Target,
}

impl Renderer {
    /// A renderer for a device that has wgpu's default limits. It needs no optional feature, but [`Self::render`] needs
    /// an instance without `STRICT_WEBGPU_COMPLIANCE`, which forbids leaving a target uncleared.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, target: impl Into<Target>) -> Self {
        let context = RenderContext::new(device, queue);
        let target = target.into();
        let view = ViewRenderer::new(&context, target);
        Self { resident: ResidentMap::new(&context), view, more_views: Vec::new(), more_in_use: 0, target, context }
    }

    /// Its share of the device, on which further maps and views can be made.
    pub fn context(&self) -> &RenderContext {
        &self.context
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
    pub fn render_then(
        &mut self,
        target: &wgpu::TextureView,
        map: &TileMap,
        dynamic: &DynamicTiles,
        view: &View,
        more: impl FnOnce(&mut wgpu::CommandEncoder),
    ) -> Result<()> {
        self.render_all(target, map, dynamic, std::slice::from_ref(view), more)
    }

    /// [`Self::render`] for several views, in order. All but the first should be [insets](View::at).
    pub fn render_views(
        &mut self,
        target: &wgpu::TextureView,
        map: &TileMap,
        dynamic: &DynamicTiles,
        views: &[View],
    ) -> Result<()> {
        self.render_all(target, map, dynamic, views, |_| {})
    }

    fn render_all(
        &mut self,
        target: &wgpu::TextureView,
        map: &TileMap,
        dynamic: &DynamicTiles,
        views: &[View],
        more: impl FnOnce(&mut wgpu::CommandEncoder),
    ) -> Result<()> {
        self.more_in_use = views.len().saturating_sub(1);
        while self.more_views.len() < self.more_in_use {
            self.more_views.push(ViewRenderer::new(&self.context, self.target));
        }
        let mut uploader = self.context.uploader();
        self.context.submit(|encoder| {
            let renderers = [&mut self.view].into_iter().chain(&mut self.more_views);
            for (index, (renderer, view)) in renderers.zip(views).enumerate() {
                // A mistake in a later view drops the encoder, and with it the edits that the first has recorded.
                let prepared = renderer.prepare_with(&mut uploader, encoder, &mut self.resident, map, dynamic, view);
                if prepared.is_err() && index > 0 {
                    self.resident = ResidentMap::new(&self.context);
                }
                prepared?;
                renderer.render(encoder, target);
            }
            more(encoder);
            Ok(())
        })?;
        uploader.recall();
        Ok(())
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
        self.more_in_use = 0;
        self.view.prepare(encoder, &mut self.resident, map, dynamic, view)
    }

    /// Draws the prepared frame over what `pass` holds, filling its viewport. This changes the pass's pipeline, first
    /// bind group, index buffer and first vertex buffer, and with materials its second bind group.
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.view.draw(pass);
    }

    /// What the frame last prepared cost, in all its views. The GPU's times are the first's.
    pub fn stats(&self) -> FrameStats {
        self.more_views[..self.more_in_use].iter().fold(self.view.stats(), |all, view| {
            let own = view.stats();
            FrameStats {
                visible_tiles: all.visible_tiles + own.visible_tiles,
                dynamic_tiles: all.dynamic_tiles + own.dynamic_tiles,
                lights: all.lights + own.lights,
                draws: all.draws + own.draws,
                uploaded_bytes: all.uploaded_bytes + own.uploaded_bytes,
                gpu_bytes: all.gpu_bytes + view.gpu_bytes(),
                ..all
            }
        })
    }

    /// Times the passes of [`Self::render`] on the GPU, if the device has `TIMESTAMP_QUERY`. With the `tracy` feature
    /// they are always timed.
    pub fn time_passes(&mut self, wanted: bool) {
        self.view.time_passes(wanted);
    }
}
