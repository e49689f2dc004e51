//! One map on the GPU: its atlas, looks, cells, stamps and materials. Nothing here knows a camera.

mod atlas;
mod cells;
mod edits;
pub mod layers;
pub mod looks;
mod materials;
pub mod mips;

use super::RenderContext;
use super::device::bindings::EditBindings;
use super::device::upload::Uploader;
use crate::Result;
use crate::map::TileMap;
use crate::profile::zone;
use cells::CellTexture;
use edits::Edits;
use layers::LayerCache;
use looks::Looks;
use materials::ResidentMaterial;

/// One map on the GPU, which any number of [`ViewRenderer`](super::ViewRenderer)s draw.
///
/// The first view that is prepared after a change to the map uploads that change, and no more. Given another map, it
/// starts over. See [`ViewRenderer`](super::ViewRenderer) for an example.
pub struct ResidentMap {
    pub(super) context: RenderContext,
    /// Which map it holds all of.
    identity: Option<u64>,
    pub(super) looks: Looks,
    pub(super) layers: LayerCache,
    pub(super) cells: CellTexture,
    pub(super) edits: Edits,
    pub(super) materials: Vec<ResidentMaterial>,
}

impl ResidentMap {
    /// Room for a map, which it gets when a view is first prepared with it.
    pub fn new(context: &RenderContext) -> Self {
        let device = &context.0.device;
        Self {
            context: context.clone(),
            identity: None,
            looks: Looks::new(device),
            layers: LayerCache::new(device),
            cells: CellTexture::new(device),
            edits: Edits::new(device),
            materials: Vec::new(),
        }
    }

    /// The size of its buffers and textures.
    pub fn gpu_bytes(&self) -> u64 {
        let materials: u64 = self.materials.iter().map(ResidentMaterial::gpu_bytes).sum();
        self.looks.gpu_bytes()
            + self.layers.stamp_buffer.bytes()
            + self.cells.gpu_bytes()
            + self.edits.buffer.bytes()
            + materials
    }

    /// Uploads what the map has gained. Edits of single cells and stamps are left for a view's compute pass to scatter.
    pub(super) fn update(&mut self, uploader: &mut Uploader, map: &TileMap) -> Result<()> {
        let _zone = zone("upload tiles");
        // After a failure half way, nothing is known to be on the GPU.
        let is_new = self.identity.take() != Some(map.identity());
        if is_new {
            uploader.release_staging();
            self.looks.forget();
        }
        if self.edits.restart() || is_new {
            self.layers.forget();
            self.cells.forget();
        }
        self.looks.update(uploader, map)?;
        self.layers.update(uploader, map, &self.looks, &mut self.edits.stamps)?;
        self.cells.update(uploader, &map.cells, &mut self.edits.cells)?;
        self.edits.fit(uploader.device)?;
        self.identity = Some(map.identity());
        Ok(())
    }

    pub(super) fn update_materials(&mut self, uploader: &mut Uploader, map: &TileMap) -> Result<()> {
        self.materials.resize_with(map.materials.len(), || ResidentMaterial::new(uploader.device));
        let layout = &self.context.0.layouts.material;
        self.materials
            .iter_mut()
            .zip(&map.materials)
            .try_for_each(|(held, wanted)| held.update(uploader, layout, wanted))
    }

    /// Records the writing of the edits that were staged.
    pub(super) fn scatter(&mut self, pass: &mut wgpu::ComputePass, pipeline: &wgpu::ComputePipeline) {
        let bindings = EditBindings {
            cell_edits: self.edits.buffer.buffer.clone(),
            stamp_edits: self.edits.buffer.buffer.clone(),
            cells: self.cells.view.clone(),
            stamps: self.layers.stamp_buffer.buffer.clone(),
        };
        self.edits.scatter(&self.context.0.device, pass, &self.context.0.layouts.edits, pipeline, bindings);
    }
}

impl std::fmt::Debug for ResidentMap {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("ResidentMap").field("gpu_bytes", &self.gpu_bytes()).finish_non_exhaustive()
    }
}
