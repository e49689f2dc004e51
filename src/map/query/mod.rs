//! What a map holds at a place, and when its picture changes. No query allocates.

mod areas;
mod costs;
mod outlines;
mod shadows;
mod shapes;
mod sweep;

use std::time::Duration;

use glam::Vec2;

use super::*;
pub use costs::CostGrid;
pub use outlines::Outlines;
pub(crate) use shapes::Outline;
pub use sweep::Hit;

#[derive(Clone, Copy, PartialEq)]
enum Blocked {
    Agents,
    Light,
}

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

    /// What a stamp draws at a point of its layer, `milliseconds` into the view's time.
    pub(crate) fn color_at(&self, stamp: &Stamp, point: WorldPos, reality: Reality, milliseconds: u32) -> Color {
        let tile = self.tile(stamp.tile);
        let Some((texture, tint)) = tile.look(reality).filter(|_| stamp.presence.includes(reality)) else {
            return Color::TRANSPARENT;
        };
        let source = texture.shown_at(milliseconds.wrapping_sub(stamp.started.as_millis() as u32), stamp.once);
        let from_anchor = stamp.axes().inverse() * (point.vec() - stamp.position.vec()).as_vec2();
        let unit = tile.anchor_from_unit(texture, source).inverse().transform_point2(from_anchor);
        if !(unit.cmpge(Vec2::ZERO).all() && unit.cmplt(Vec2::ONE).all()) {
            return Color::TRANSPARENT;
        }
        let texel = (unit * source.extent()).as_uvec2().saturating_add([source.x, source.y].into());
        self.images[source.image as usize].pixel(texel.x, texel.y).times(tint).times(stamp.color)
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
                let stamps = layer.content.stamps.stack(cell.vec()).map(|(_, stamp)| stamp);
                let over = stamps.filter(move |stamp| self.covers(stamp, point)).map(|stamp| stamp.tile);
                self.get(id, cell).into_iter().chain(over).map(move |tile| (id, tile))
            })
    }

    /// Whether a solid tile, or any tile of a solid layer, is in [the stack](Self::stack_at) at a point in `reality`.
    /// That goes by whole cells; [`Self::overlaps_solid`] goes by their collision shapes.
    pub fn is_solid_at(&self, point: WorldPos, reality: Reality) -> bool {
        self.stack_at(point).any(|(layer, tile)| self.blocks(Blocked::Agents, self.layer(layer), tile, reality))
    }

    fn blocks(&self, blocked: Blocked, layer: &Layer, tile: TileId, reality: Reality) -> bool {
        let tile = self.tile(tile);
        let is_solid = layer.solid || tile.solid;
        let does = match blocked {
            Blocked::Agents => is_solid,
            Blocked::Light => shadows::casts([layer.shadow, tile.shadow], is_solid),
        };
        does && layer.presence.and(tile.presence).includes(reality)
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
