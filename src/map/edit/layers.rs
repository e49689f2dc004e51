//! Moves and removes layers.

use crate::map::{LayerId, TileMap};

impl TileMap {
    /// Puts a layer in the place of another. A [`LayerId`] is a place, so the layer is `to` from now on, and those
    /// between the two move up or down by one. That uploads nothing.
    pub fn move_layer(&mut self, layer: LayerId, to: LayerId) {
        if layer < to {
            self.layers[layer.index()..=to.index()].rotate_left(1);
        } else {
            self.layers[to.index()..=layer.index()].rotate_right(1);
        }
        self.arrangement += 1;
    }

    /// Removes a layer, and frees its cells. Those in front of it get new ids; [`Self::find_layer`] gives them.
    pub fn remove_layer(&mut self, layer: LayerId) {
        self.layers.remove(layer.index()).content.chunks.into_values().for_each(|slot| self.cells.free(slot));
        self.arrangement += 1;
        self.shrink_cells();
    }

    /// Gives memory back once most of it is free.
    pub(crate) fn shrink_cells(&mut self) {
        if self.cells.is_sparse() {
            self.cells.compact(self.layers.iter_mut().flat_map(|layer| layer.content.chunks.values_mut()));
            self.layers.iter_mut().for_each(|layer| layer.content.chunks.shrink_to_fit());
            self.arrangement += 1;
        }
    }
}
