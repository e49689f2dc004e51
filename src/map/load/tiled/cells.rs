//! Reads the cells of one tile layer.

use glam::IVec2;
use rustc_hash::{FxHashMap, FxHashSet};

use super::gids::{self, Absence, GidTable};
use super::isometric::{self, Reach};
use super::{data, schema};
use crate::Result;
use crate::map::load::builder::Builder;
use crate::map::{cells, *};

/// Tiled keeps cells in blocks of this many a side, and frames an infinite map by them.
const TILED_CHUNK: i32 = 16;

const RECENT: usize = 4096;

/// Flags move an id far along.
fn recent_slot(gid: u32) -> usize {
    (gid ^ gid >> 20) as usize % RECENT
}

/// What a global id puts in a cell.
struct CellContent {
    tile: TileId,
    /// The stamps of a picture that is too large for a tile, from the cell's anchor.
    pieces: Vec<Stamp>,
}

pub struct CellReader<'a, 'b> {
    builder: &'a mut Builder<'b>,
    layer: LayerId,
    gids: &'a GidTable,
    hexagonal: bool,
    known: FxHashMap<u32, Option<CellContent>>,
    /// Some of those that are just a tile, each with that tile's number.
    recent: [[u32; 2]; RECENT],
    /// So that each id is reported once for a layer.
    reported_ids: FxHashSet<u32>,
    reach: Reach,
    filled: Option<CellRect>,
}

impl<'a, 'b> CellReader<'a, 'b> {
    pub fn new(builder: &'a mut Builder<'b>, layer: LayerId, gids: &'a GidTable, hexagonal: bool) -> Self {
        Self {
            builder,
            layer,
            gids,
            hexagonal,
            known: FxHashMap::default(),
            recent: [[0; 2]; RECENT],
            reported_ids: FxHashSet::default(),
            reach: Reach::default(),
            filled: None,
        }
    }

    /// Returns the blocks that hold any tile.
    pub fn read(mut self, raw: schema::Layer) -> Result<Option<CellRect>> {
        // An empty layer may have no data, or data with nothing in it.
        let data = raw.data.filter(|data| !matches!(data, schema::Data::Text(written) if written.trim().is_empty()));
        let whole = schema::Chunk { x: raw.x as i32, y: raw.y as i32, width: raw.width, height: raw.height, data };
        for chunk in raw.chunks.into_iter().chain([whole]) {
            let Some(data) = chunk.data else { continue };
            let ids =
                data::decode(data, &raw.encoding, &raw.compression, chunk.width as usize * chunk.height as usize)?;
            for (row, mut ids) in ids.chunks(chunk.width.max(1) as usize).enumerate() {
                let mut first = IVec2::new(chunk.x, chunk.y.saturating_add(row as i32));
                while !ids.is_empty() {
                    let length = ids.len().min((TILED_CHUNK - first.x.rem_euclid(TILED_CHUNK)) as usize);
                    self.fill_row(first, &ids[..length])?;
                    first.x = first.x.saturating_add(length as i32);
                    ids = &ids[length..];
                }
            }
        }
        if let Some(filled) = self.filled {
            let layer = self.builder.map.layer_mut(self.layer);
            layer.row_shifts = isometric::row_shifts(layer.grid, filled, self.reach);
        }
        self.builder.map.layer_mut(self.layer).content.stamps.mark_derived();
        Ok(self.filled)
    }

    /// Fills neighbours in one of Tiled's blocks: together where their ids have been met before, and otherwise one by one.
    fn fill_row(&mut self, first: IVec2, gids: &[u32]) -> Result<()> {
        let extent = self.builder.map.layer(self.layer).extent;
        let is_inside = extent.contains(first) && extent.contains(first + IVec2::X * (gids.len() as i32 - 1));
        let mut tiles = [0; TILED_CHUNK as usize];
        for (column, (tile, &gid)) in tiles.iter_mut().zip(gids).enumerate() {
            match self.recent[recent_slot(gid)] {
                [known, number] if known == gid && is_inside => *tile = number,
                _ if gids::is_empty(gid) => {}
                _ => self.fill(TilePos::new(first.x.saturating_add(column as i32), first.y), gid)?,
            }
        }
        if tiles != [0; TILED_CHUNK as usize] {
            let TileMap { layers, cells: pool, .. } = &mut self.builder.map;
            let slot = layers[self.layer.index()].content.slot_for(cells::chunk_of(first), pool)?;
            pool.load(cells::address(slot, first), &tiles[..gids.len()]);
            self.note_filled(first);
        }
        Ok(())
    }

    fn note_filled(&mut self, cell: IVec2) {
        let min = cell & !(TILED_CHUNK - 1);
        let block = CellRect { min, max: min + (TILED_CHUNK - 1) };
        self.filled = Some(self.filled.map_or(block, |filled| filled.union(block)));
    }

    fn fill(&mut self, cell: TilePos, gid: u32) -> Result<()> {
        let content = match self.known.get(&gid) {
            Some(content) => content,
            None => {
                let mark = self.builder.faults.mark();
                let outcome = self.content(gid);
                let content =
                    self.builder.faults.end_part(mark, format_args!("cell ({}, {})", cell.x, cell.y), outcome)?;
                self.known.entry(gid).or_insert(content.flatten())
            }
        };
        let map = &mut self.builder.map;
        map.set(self.layer, cell, content.as_ref().map(|content| content.tile))?;
        for piece in content.iter().flat_map(|content| &content.pieces) {
            let position = WorldPos::at(map.layer(self.layer).grid.anchor(cell.vec()) + piece.position.vec());
            map.add_stamp(self.layer, Stamp { position, ..*piece })?;
        }
        if let Some(content) = content.as_ref().filter(|content| content.pieces.is_empty()) {
            self.recent[recent_slot(gid)] = [gid, content.tile.0.get()];
        }
        self.note_filled(cell.vec());
        Ok(())
    }

    fn content(&mut self, gid: u32) -> Result<Option<CellContent>> {
        let (mut tile, style) = match self.gids.tile(&self.builder.map, gid, self.hexagonal) {
            Ok(found) => found,
            Err(absence) => {
                self.report(gid, absence);
                return Ok(None);
            }
        };
        let grid = self.builder.map.layer(self.layer).grid;
        tile = self.builder.map.tilesets[style.index].fitted(tile, grid);
        self.reach.longest_side = self.reach.longest_side.max(style.longest_side);
        self.reach.offset = self.reach.offset.max(tile.offset.into());
        let mut pieces = Vec::new();
        if tile.is_too_large() {
            pieces = self.builder.stamps(&tile, |id| Stamp::new(id, WorldPos::default()))?;
            // The cell still answers for what is in it.
            tile = Tile { visible: false, ..tile.part(glam::UVec2::ZERO, glam::UVec2::ONE) };
        }
        Ok(Some(CellContent { tile: self.builder.map.add_tile(tile)?, pieces }))
    }

    fn report(&mut self, gid: u32, absence: Absence) {
        if !self.reported_ids.insert(gids::without_flags(gid)) {
            return;
        }
        let layer = self.builder.map.layer(self.layer);
        absence.report(self.builder.faults, layer.is_seen());
    }
}
