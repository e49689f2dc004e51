//! LDtk's auto tiles, as a stack for each cell.
//!
//! The editor draws all of a layer's tiles in one order, and they can lie across cells. Cut at the cells' borders, only
//! the order within each cell matters, so that one cell's stack can be replaced by itself.

use glam::{BVec2, DVec2, IVec2};

use super::AutoLayer;
use crate::Result;
use crate::map::layer::Content;
use crate::map::{CellRect, Layer, LayerId, Presence, Stamp, TileId, TileMap, TilePos, WorldPos, WorldRect};

/// What lies in one cell of a tile.
#[derive(Clone, Copy)]
pub struct Piece {
    pub cell: IVec2,
    stamp: Stamp,
    area: WorldRect,
}

/// The cells that a rectangle of a layer with square cells lies in.
pub fn cells_under(layer: &Layer, area: WorldRect) -> CellRect {
    let side = layer.grid.cell_size();
    CellRect { min: (area.min.vec() / side).floor().as_ivec2(), max: ((area.max.vec() / side).ceil() - 1.0).as_ivec2() }
}

impl TileMap {
    /// Cuts up a layer's stored tiles, once, before its rules first run.
    pub(crate) fn cut_stored_tiles(&mut self, id: LayerId) -> Result<()> {
        let layer = self.layer(id);
        let Some(&AutoLayer { uncut: count @ 1.., shown, .. }) = layer.content.auto.as_ref() else { return Ok(()) };
        let range = cells_under(layer, shown);
        let side = layer.grid.cell_size();
        let stamps = &layer.content.stamps;
        let under =
            stamps.stacked.keys().filter_map(|&cell| Some((self.get(id, TilePos::at(cell))?, cell.as_dvec2() * side)));
        let stored = (0..count).filter_map(|serial| Some(stamps.list()[stamps.find(serial).ok()?]));
        let over =
            stored.filter(|stamp| stamp.presence != Presence::Neither).map(|Stamp { tile, position, .. }| {
                (tile, position.vec() - DVec2::Y * f64::from(self.tile(tile).texture.source.height))
            });
        let mut pieces = Vec::new();
        for (tile, corner) in under.chain(over).collect::<Vec<_>>() {
            self.cut(id, tile, corner, range, &mut pieces)?;
        }
        let Content { stamps, auto, .. } = &mut self.layer_mut(id).content;
        auto.iter_mut().for_each(|auto| auto.uncut = 0);
        for serial in stamps.stacked.drain().flat_map(|(_, serials)| serials).chain(0..count).collect::<Vec<_>>() {
            _ = stamps.find(serial).map(|index| stamps.remove(index));
        }
        self.restack(id, None, shown, &mut pieces)
    }

    /// Adds the pieces that lie in `range` of a tile whose top left corner is at `corner`.
    pub(crate) fn cut(
        &mut self,
        layer: LayerId,
        id: TileId,
        corner: DVec2,
        range: CellRect,
        pieces: &mut Vec<Piece>,
    ) -> Result<()> {
        let side = self.layer(layer).grid.cell_size();
        let size = self.tile(id).texture.source.extent().as_dvec2();
        let touched = cells_under(self.layer(layer), WorldRect::new(corner, corner + size)).intersection(range);
        for cell in touched.into_iter().flat_map(CellRect::cells) {
            let [from, to] =
                [cell, cell + 1].map(|edge| (edge.as_dvec2() * side - corner).round().clamp(DVec2::ZERO, size));
            let tile = if to - from == size {
                id
            } else if (to - from).min_element() > 0.0 {
                let whole = self.tile(id);
                let first = DVec2::select(BVec2::new(whole.flip.horizontal, whole.flip.vertical), size - to, from);
                self.add_tile(whole.part(first.as_uvec2(), (to - from).as_uvec2()))?
            } else {
                continue;
            };
            let stamp = Stamp::new(tile, WorldPos::at(corner + DVec2::new(from.x, to.y)));
            pieces.push(Piece { cell, stamp, area: WorldRect::new(corner + from, corner + to) });
        }
        Ok(())
    }

    /// Makes `pieces`, which are back to front, all that their cells and those in `range` hold. Nothing shows outside
    /// `shown`.
    pub(crate) fn restack(
        &mut self,
        layer: LayerId,
        range: Option<CellRect>,
        shown: WorldRect,
        pieces: &mut [Piece],
    ) -> Result<()> {
        if pieces.iter().any(|piece| shown.union(piece.area) != shown) {
            self.layer_mut(layer).clip = Some(shown);
        }
        pieces.sort_by_key(|piece| (piece.cell.y, piece.cell.x));
        let mut stacks = pieces.chunk_by(|one, other| one.cell == other.cell).peekable();
        for cell in range.into_iter().flat_map(CellRect::cells) {
            self.set_stack(layer, cell, stacks.next_if(|stack| stack[0].cell == cell).unwrap_or_default())?;
        }
        stacks.try_for_each(|stack| self.set_stack(layer, stack[0].cell, stack))
    }

    /// The lowest piece goes into the cell if it fills that. The rest are stamps, whose places are used again.
    fn set_stack(&mut self, id: LayerId, cell: IVec2, mut stack: &[Piece]) -> Result<()> {
        let layer = self.layer(id);
        if layer.extent.contains(cell) {
            let side = layer.grid.cell_size();
            let whole = WorldRect::new(cell.as_dvec2() * side, (cell + 1).as_dvec2() * side);
            let lowest =
                stack.first().is_some_and(|piece| piece.area == whole).then(|| stack.split_off_first()).flatten();
            self.put(id, cell, lowest.map(|piece| piece.stamp.tile))?;
        }
        let content = &mut self.layer_mut(id).content;
        let mut serials = content.stamps.stacked.remove(&cell).unwrap_or_default();
        for index in serials.iter().filter_map(|&serial| content.stamps.find(serial).ok()).collect::<Vec<_>>() {
            let unused = Stamp { presence: Presence::Neither, ..content.stamps.list()[index] };
            content.stamps.set(index, stack.split_off_first().map_or(unused, |piece| piece.stamp));
        }
        serials.extend(stack.iter().map(|piece| content.stamps.push(piece.stamp)));
        if !serials.is_empty() {
            content.occupy(CellRect { min: cell, max: cell });
            content.stamps.stacked.insert(cell, serials);
        }
        Ok(())
    }
}
