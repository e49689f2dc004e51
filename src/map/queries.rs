//! What a map holds at a place, and when its picture changes.

use std::time::Duration;

use super::*;

impl TileMap {
    /// The stamps of a layer whose rectangles hold a point in that layer's own pixels, back to front.
    pub fn stamps_at(&self, layer: LayerId, point: WorldPos) -> impl DoubleEndedIterator<Item = &Stamp> {
        let layer = self.layer(layer);
        let existing = layer.stamps().iter().filter(|stamp| stamp.presence != Presence::Neither);
        existing.filter(move |stamp| layer.shows(point) && self.covers(stamp, point))
    }

    fn covers(&self, stamp: &Stamp, point: WorldPos) -> bool {
        let tile = self.tile(stamp.tile);
        let from_anchor = stamp.axes().inverse() * (point.vec() - stamp.position.vec()).as_vec2();
        let unit = tile.anchor_from_unit(&tile.texture, tile.texture.source).inverse().transform_point2(from_anchor);
        // A flip turns the unit square about, and the left and top edges must still be the ones that belong to it.
        let [x, y] = [(unit.x, tile.flip.horizontal), (unit.y, tile.flip.vertical)]
            .map(|(along, flipped)| if flipped { 1.0 - along } else { along });
        (0.0..1.0).contains(&x) && (0.0..1.0).contains(&y)
    }

    /// The tiles of all layers at a point of the map, back to front: that of each layer's own cell there, and those that
    /// LDtk stacks on it. Layers' offsets and grids count, and parallax does not. For tile objects, see
    /// [`Self::stamps_at`].
    pub fn stack_at(&self, point: WorldPos) -> impl DoubleEndedIterator<Item = (LayerId, TileId)> {
        let in_layers =
            self.layers().map(move |(id, layer)| (id, layer, point.moved(-layer.offset.x, -layer.offset.y)));
        in_layers
            .filter(|(_, layer, point)| !layer.on_screen && point.vec().is_finite() && layer.shows(*point))
            .flat_map(move |(id, layer, point)| {
                let cell = layer.grid.cell_at(point);
                let stacked = layer.content.stamps.stacked.get(&cell.vec()).into_iter().flatten();
                let stamps = stacked.map(|&index| &layer.stamps()[index as usize]);
                let over = stamps.filter(move |stamp| self.covers(stamp, point)).map(|stamp| stamp.tile);
                self.get(id, cell).into_iter().chain(over).map(move |tile| (id, tile))
            })
    }

    /// Whether a solid tile, or any tile of a solid layer, is in [the stack](Self::stack_at) at a point in `reality`.
    pub fn is_solid_at(&self, point: WorldPos, reality: Reality) -> bool {
        self.stack_at(point).any(|(layer, tile)| {
            let layer = self.layer(layer);
            let tile = self.tile(tile);
            (layer.solid || tile.solid) && layer.presence.and(tile.presence).includes(reality)
        })
    }

    /// [`Self::stack_at`] the middle of a cell of [the map's grid](Self::grid), counted from the map's origin.
    pub fn stack(&self, cell: TilePos) -> impl DoubleEndedIterator<Item = (LayerId, TileId)> {
        self.stack_at(self.grid().center(cell))
    }

    /// [`Self::is_solid_at`] the middle of a cell of [the map's grid](Self::grid), counted from the map's origin.
    pub fn is_solid(&self, cell: TilePos, reality: Reality) -> bool {
        self.is_solid_at(self.grid().center(cell), reality)
    }

    /// How long after `time` an animated tile of a visible layer next changes its frame, if one ever does, or no time
    /// if a layer's material follows the clock. A program that shows a still view can rest until then.
    pub fn until_next_frame(&self, time: Duration) -> Option<Duration> {
        let visible = || self.layers().map(|(_, layer)| layer).filter(|layer| layer.visible);
        let mut materials = visible().filter_map(|layer| self.materials.get(layer.material?.index()));
        if materials.any(|material| material.program.reads_time) {
            return Some(Duration::ZERO);
        }
        let until_next = |stamp: &Stamp| {
            let played = (time.as_millis() as u32).wrapping_sub(stamp.started.as_millis() as u32);
            let textures = self.tile(stamp.tile).textures();
            textures.filter_map(|texture| until_next_frame(texture, played, stamp.once)).min()
        };
        let cells = visible().flat_map(|layer| &layer.content.used).map(|&tile| Stamp::new(tile, WorldPos::default()));
        let stamps = visible().flat_map(Layer::stamps).copied();
        cells.chain(stamps).filter_map(|stamp| until_next(&stamp)).min().map(Duration::from_millis)
    }
}

/// This follows `look_at` in looks.wgsl.
fn until_next_frame(texture: &Texture, milliseconds: u32, once: bool) -> Option<u64> {
    if once && milliseconds.cast_signed() < 0 {
        return Some(milliseconds.wrapping_neg().into());
    }
    let lengths = texture.frames.iter().map(|frame| u64::from(frame.milliseconds));
    let stops = once || lengths.clone().any(|length| length == 0);
    let played = u64::from(milliseconds.max(1) - 1);
    let in_loop = if stops { played } else { played.checked_rem(lengths.clone().sum())? };
    let mut end = 0;
    lengths.take_while(|&length| length > 0).find_map(|length| {
        end += length;
        (in_loop < end).then(|| end - in_loop)
    })
}
