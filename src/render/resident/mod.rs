//! One map on the GPU: its atlas, looks, cells and stamps. Nothing here knows a camera.

mod atlas;
mod cells;
pub mod layers;
pub mod looks;
pub mod mips;

use super::RenderContext;
use super::device::upload::Uploader;
use crate::Result;
use crate::map::TileMap;
use crate::profile::zone;
use cells::CellTexture;
use layers::LayerCache;
use looks::Looks;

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
        }
    }

    /// The size of its buffers and textures.
    pub fn gpu_bytes(&self) -> u64 {
        self.looks.gpu_bytes() + self.layers.stamp_buffer.bytes() + self.cells.gpu_bytes()
    }

    /// Uploads what the map has gained. Edits of single cells are left for a view's compute pass to scatter.
    pub(super) fn update(&mut self, uploader: &mut Uploader, map: &TileMap) -> Result<()> {
        let _zone = zone("upload tiles");
        // After a failure half way, nothing is known to be on the GPU.
        if self.identity.take() != Some(map.identity()) {
            uploader.release_staging();
            self.looks.forget();
            self.layers.forget();
            self.cells.forget();
        }
        self.looks.update(uploader, map)?;
        self.layers.update(uploader, map, &self.looks)?;
        self.cells.update(uploader, &map.cells)?;
        self.identity = Some(map.identity());
        Ok(())
    }
}

impl std::fmt::Debug for ResidentMap {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("ResidentMap").field("gpu_bytes", &self.gpu_bytes()).finish_non_exhaustive()
    }
}
