//! Fills, clears and copies blocks of cells, with the tiles that LDtk stacks on them.

use glam::IVec2;
use rustc_hash::FxHashMap;

use crate::map::cells::{self, CHUNK, CHUNK_CELLS};
use crate::map::layer::Content;
use crate::map::{CellRect, LayerId, Stamp, TileId, TileMap, TilePos, TileRect, limits};
use crate::{Error, Limit, Result};

impl TileMap {
    /// Puts one tile in every cell of a block. If any lies outside the map, none is changed.
    ///
    /// ```
    /// # use twinscape::map::*;
    /// # let mut map = TileMap::infinite(Grid::default())?;
    /// # let picture = map.add_image(Image::from_fn(32, 32, |_, _| Color::WHITE)?);
    /// # let stone = map.add_tile(Tile::new(picture))?;
    /// # let walls = map.add_layer("walls");
    /// let room = TileRect::new(TilePos::new(0, 0), 8, 6);
    /// map.fill(walls, room, stone)?;
    /// map.clear(walls, TileRect::new(TilePos::new(1, 1), 6, 4));
    /// map.copy(walls, room, walls, TilePos::new(7, 0))?;
    /// assert_eq!(map.cells(walls).count(), 42);
    /// # Ok::<(), twinscape::Error>(())
    /// ```
    pub fn fill(&mut self, layer: LayerId, block: TileRect, tile: TileId) -> Result<()> {
        self.check_ids(layer, Some(tile))?;
        let Some(block) = block.cells() else { return Ok(()) };
        self.check_inside(layer, block)?;
        let chunks = CellRect { min: cells::chunk_of(block.min), max: cells::chunk_of(block.max) };
        let new = chunks.count() - self.layer(layer).chunks_in(block).count() as u64;
        Limit::Cells.check((self.cells.chunks_in_use() + new) * CHUNK_CELLS as u64, limits::CELLS, "the map")?;
        self.layer_mut(layer).content.forget(block);
        for chunk in chunks.cells() {
            let whole = CellRect { min: chunk * CHUNK, max: chunk * CHUNK + (CHUNK - 1) };
            match block.intersection(whole) {
                Some(part) if part != whole => part.cells().try_for_each(|cell| self.put(layer, cell, Some(tile)))?,
                _ => self.put_chunk(layer, chunk, &[tile.0.get(); CHUNK_CELLS])?,
            }
        }
        Ok(())
    }

    /// Empties a block of cells, which may reach outside the map. Chunks that become empty are freed.
    pub fn clear(&mut self, layer: LayerId, block: TileRect) {
        let Some(block) = block.cells() else { return };
        let parts: Vec<_> = self.layer(layer).chunks_in(block).collect();
        let content = &mut self.layers[layer.index()].content;
        content.forget(block);
        content.cell_edits += 1;
        for (slot, corner, part) in parts {
            let is_whole = part.count() == CHUNK_CELLS as u64;
            part.cells().filter(|_| !is_whole).for_each(|cell| self.cells.set(cells::address(slot, cell), 0));
            if is_whole || self.cells.is_empty(slot) {
                content.chunks.remove(&cells::chunk_of(corner));
                self.cells.free(slot);
            }
        }
        self.shrink_cells();
    }

    /// Makes the block whose top left cell is `corner` in the layer `to` equal to a block of `from`, empty cells and all.
    /// The two may overlap.
    pub fn copy(&mut self, from: LayerId, block: TileRect, to: LayerId, corner: TilePos) -> Result<()> {
        self.check_ids(from.max(to), None)?;
        let target = TileRect { corner, ..block };
        let Some((block, cells)) = block.cells().zip(target.cells()) else { return Ok(()) };
        self.check_inside(to, cells)?;
        let moved = |(cell, tile): (IVec2, TileId)| (cell - block.min + cells.min, tile);
        let mut wanted: Vec<(IVec2, TileId)> = self.tiles_in(self.layer(from), block).map(moved).collect();
        wanted.sort_unstable_by_key(|(cell, _)| (cell.y, cell.x));
        let is_surplus =
            |cell: &IVec2| wanted.binary_search_by_key(&(cell.y, cell.x), |(cell, _)| (cell.y, cell.x)).is_err();
        let surplus: Vec<IVec2> =
            self.tiles_in(self.layer(to), cells).map(|(cell, _)| cell).filter(is_surplus).collect();
        self.copy_stacks(from, block, to, cells);
        wanted.into_iter().try_for_each(|(cell, tile)| self.put(to, cell, Some(tile)))?;
        surplus.into_iter().try_for_each(|cell| self.put(to, cell, None))
    }

    /// Replaces the tiles that LDtk stacks on `cells`.
    fn copy_stacks(&mut self, from: LayerId, block: CellRect, to: LayerId, cells: CellRect) {
        let [source, target] = [from, to].map(|layer| self.layer(layer));
        let stamps = &source.content.stamps;
        let mut stacked = Vec::new();
        for cell in keys_in(&stamps.stacked, block) {
            let moved = cell - block.min + cells.min;
            let shift = target.grid.anchor(moved) - source.grid.anchor(cell);
            stacked.extend(stamps.stack(cell).map(|(index, stamp)| {
                (index, moved, Stamp { position: stamp.position.moved(shift.x, shift.y), ..*stamp })
            }));
        }
        stacked.sort_by_key(|(index, ..)| *index);
        let content = &mut self.layer_mut(to).content;
        content.forget(cells);
        for places in stacked.chunk_by(|one, other| one.0 == other.0) {
            let serial = content.stamps.push(places[0].2);
            places.iter().for_each(|&(_, cell, _)| content.stamps.stacked.entry(cell).or_default().push(serial));
            content.occupy(cells);
        }
    }

    fn check_inside(&self, layer: LayerId, block: CellRect) -> Result<()> {
        let outside = [block.min, block.max].into_iter().find(|&cell| !self.layer(layer).extent.contains(cell));
        outside.map_or(Ok(()), |IVec2 { x, y }| Err(Error::OutsideMap { x, y }))
    }

    /// Replaces a whole chunk with ids of which at least one is not 0.
    pub(crate) fn put_chunk(&mut self, layer: LayerId, chunk: IVec2, tiles: &[u32; CHUNK_CELLS]) -> Result<()> {
        let content = &mut self.layers[layer.index()].content;
        let slot = content.slot_for(chunk, &mut self.cells)?;
        tiles.iter().for_each(|&tile| content.note_use(tile, self.tiles.len()));
        content.cell_edits += 1;
        self.cells.rewrite(slot, tiles);
        Ok(())
    }
}

impl Content {
    /// Removes what was painted on a block, and the tiles that are stacked on it.
    fn forget(&mut self, block: CellRect) {
        keys_in(&self.painted, block).iter().for_each(|cell| _ = self.painted.remove(cell));
        for cell in keys_in(&self.stamps.stacked, block) {
            for serial in self.stamps.stacked.remove(&cell).unwrap_or_default() {
                _ = self.stamps.find(serial).map(|index| self.stamps.remove(index));
            }
        }
    }
}

/// The cost follows the block or the table, whichever is smaller.
fn keys_in<T>(table: &FxHashMap<IVec2, T>, block: CellRect) -> Vec<IVec2> {
    if block.count() < table.capacity() as u64 {
        block.cells().filter(|cell| table.contains_key(cell)).collect()
    } else {
        table.keys().copied().filter(|&cell| block.contains(cell)).collect()
    }
}
