//! What lies in a rectangle.

use super::shapes::Outline;
use crate::map::*;

impl TileMap {
    /// The cells of a layer that overlap an area of the map and have a tile in `reality`, in no particular order. Like
    /// every query, this goes by the layer's offset and not by its parallax, and allocates nothing.
    pub fn cells_in(
        &self,
        layer: LayerId,
        area: WorldRect,
        reality: Reality,
    ) -> impl Iterator<Item = (TilePos, TileId)> {
        let layer = self.layer(layer);
        let near = layer.cells_near(area, 0.0).filter(|_| layer.presence.includes(reality));
        let tiles = near.into_iter().flat_map(move |near| self.tiles_in(layer, near));
        tiles
            .filter(move |&(cell, tile)| {
                self.tile(tile).presence.includes(reality) && Outline::of_cell(layer, cell).overlaps(area)
            })
            .map(|(cell, tile)| (TilePos::at(cell), tile))
    }

    /// The objects that exist in `reality` and whose outlines overlap an area of the map, hidden ones too. It looks at
    /// every object.
    pub fn objects_in(&self, area: WorldRect, reality: Reality) -> impl Iterator<Item = (LayerId, &Object)> {
        let layers = self.layers().filter(move |(_, layer)| !layer.on_screen && layer.presence.includes(reality));
        layers.flat_map(move |(id, layer)| {
            let overlaps =
                move |object: &&Object| object.presence.includes(reality) && layer.outline_of(object).overlaps(area);
            layer.objects.iter().filter(overlaps).map(move |object| (id, object))
        })
    }

    /// Whether anything solid overlaps an area in `reality`. A solid tile blocks its collision shapes if it has any, and
    /// otherwise its cell.
    pub fn overlaps_solid(&self, area: WorldRect, reality: Reality) -> bool {
        // What a sweep has stopped only touches, whatever the rounding.
        self.overlaps_exactly(area.inset((area.width().min(area.height()) / 2.0).min(1e-6)), reality)
    }

    pub(super) fn overlaps_exactly(&self, area: WorldRect, reality: Reality) -> bool {
        let mut found = false;
        self.visit_solids(area, reality, &mut |solid| found = found || solid.outline.overlaps(area));
        found
    }
}
