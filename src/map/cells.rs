//! The store of every layer's cells: chunks in one pool, and a journal of edits for renderers to follow.

use glam::IVec2;

use super::edit::journal::Journal;
use super::limits;
use crate::{Limit, Result};

/// A chunk's width and height in cells.
pub(crate) const CHUNK: i32 = 32;
pub(crate) const CHUNK_CELLS: usize = (CHUNK * CHUNK) as usize;
/// Edits remembered one by one. A reader that falls further behind gets whole chunks.
pub(crate) const JOURNAL: usize = 1 << 16;

/// So few free chunks are kept for use, however few others there are.
const SPARE_CHUNKS: usize = 64;
/// Chunks that were replaced whole are remembered up to half of this.
const REWRITES: usize = 1024;

/// Marks a journal entry that set a cell to the tile that it had, by putting it past every real address.
const UNCHANGED: u32 = 1 << 31;
const _: () = assert!(limits::CELLS <= UNCHANGED as u64);

/// The chunk that holds a cell.
pub(crate) fn chunk_of(cell: IVec2) -> IVec2 {
    cell >> CHUNK.ilog2()
}

/// A cell's index in the pool, given its chunk's slot.
pub(crate) fn address(slot: u32, cell: IVec2) -> u32 {
    let inside = cell & (CHUNK - 1);
    slot * CHUNK_CELLS as u32 + (inside.y * CHUNK + inside.x) as u32
}

#[derive(Clone)]
pub(crate) struct CellPool {
    /// Tile ids, with 0 for an empty cell.
    cells: Vec<u32>,
    /// For each chunk, the value of `edits` after its last change.
    changed: Vec<u64>,
    /// For each chunk, how many of its cells are not empty.
    filled: Vec<u16>,
    /// The slots that no layer has.
    free: Vec<u32>,
    /// The slots that were replaced whole.
    pub rewrites: Journal<u32>,
    /// How many times chunks have been given other slots.
    pub compactions: u64,
    /// A ring of the addresses last set.
    journal: Vec<u32>,
    edits: u64,
}

impl CellPool {
    pub fn new() -> Self {
        Self {
            cells: Vec::new(),
            changed: Vec::new(),
            filled: Vec::new(),
            free: Vec::new(),
            rewrites: Journal::default(),
            compactions: 0,
            journal: vec![0; JOURNAL],
            edits: 0,
        }
    }

    /// Adds an empty chunk and returns its slot.
    pub fn add_chunk(&mut self) -> Result<u32> {
        if let Some(slot) = self.free.pop() {
            self.rewrite(slot, &[0; CHUNK_CELLS]);
            return Ok(slot);
        }
        Limit::Cells.check((self.cells.len() + CHUNK_CELLS) as u64, limits::CELLS, "the map")?;
        self.cells.resize(self.cells.len() + CHUNK_CELLS, 0);
        self.changed.push(self.edits);
        self.filled.push(0);
        // So that freeing it and using it again allocate nothing.
        self.free.reserve(self.filled.len());
        self.rewrites.reserve(REWRITES);
        Ok(self.changed.len() as u32 - 1)
    }

    pub fn free(&mut self, slot: u32) {
        self.free.push(slot);
        self.count_edit();
    }

    pub fn is_empty(&self, slot: u32) -> bool {
        self.filled[slot as usize] == 0
    }

    pub fn is_full(&self, slot: u32) -> bool {
        usize::from(self.filled[slot as usize]) == CHUNK_CELLS
    }

    /// Sets cells from `address` on to those of `tiles` that are not 0, in a map that no renderer has seen.
    #[inline]
    pub fn load(&mut self, address: u32, tiles: &[u32]) {
        let mut added = 0;
        for (cell, &tile) in self.cells[address as usize..].iter_mut().zip(tiles) {
            added += u16::from((*cell == 0) & (tile != 0));
            *cell = if tile == 0 { *cell } else { tile };
        }
        self.filled[address as usize / CHUNK_CELLS] += added;
    }

    pub fn rewrite(&mut self, slot: u32, tiles: &[u32; CHUNK_CELLS]) {
        let chunk = &mut self.cells.as_chunks_mut().0[slot as usize];
        if chunk != tiles {
            *chunk = *tiles;
            self.filled[slot as usize] = tiles.iter().map(|&tile| u16::from(tile != 0)).sum();
            self.rewrites.push(slot, REWRITES);
            self.count_edit();
            self.changed[slot as usize] = self.edits;
        }
    }

    /// For a change that no single cell stands for.
    fn count_edit(&mut self) {
        self.journal[self.edits as usize % JOURNAL] = UNCHANGED;
        self.edits += 1;
    }

    pub fn chunks_in_use(&self) -> u64 {
        (self.filled.len() - self.free.len()) as u64
    }

    pub fn is_sparse(&self) -> bool {
        self.free.len() > SPARE_CHUNKS.max(self.filled.len() / 2)
    }

    /// Moves the last chunks into the free slots, and gives the rest of the memory back. `slots` are all that are in use.
    pub fn compact<'a>(&mut self, slots: impl Iterator<Item = &'a mut u32>) {
        let count = self.chunks_in_use() as usize;
        let holes = std::mem::take(&mut self.free).into_iter().filter(|&slot| (slot as usize) < count);
        for (slot, hole) in slots.filter(|slot| **slot as usize >= count).zip(holes) {
            self.cells.as_chunks_mut::<CHUNK_CELLS>().0.swap(*slot as usize, hole as usize);
            self.filled[hole as usize] = self.filled[*slot as usize];
            *slot = hole;
        }
        self.cells.truncate(count * CHUNK_CELLS);
        self.cells.shrink_to_fit();
        self.filled.truncate(count);
        self.changed.truncate(count);
        self.free.reserve(count);
        self.compactions += 1;
    }

    pub fn chunk_count(&self) -> u32 {
        self.changed.len() as u32
    }

    pub fn chunks(&self, slots: std::ops::Range<u32>) -> &[u32] {
        &self.cells[slots.start as usize * CHUNK_CELLS..slots.end as usize * CHUNK_CELLS]
    }

    #[inline]
    pub fn get(&self, address: u32) -> u32 {
        self.cells[address as usize]
    }

    /// No branch or address depends on the old tile, so that scattered edits can wait for memory together.
    #[inline]
    pub fn set(&mut self, address: u32, tile: u32) {
        let old = std::mem::replace(&mut self.cells[address as usize], tile);
        let differs = old != tile;
        let filled = &mut self.filled[address as usize / CHUNK_CELLS];
        *filled = *filled + u16::from(tile != 0) - u16::from(old != 0);
        self.journal[self.edits as usize % JOURNAL] = address | (UNCHANGED * u32::from(!differs));
        self.edits += 1;
        let changed = &mut self.changed[address as usize / CHUNK_CELLS];
        *changed = (*changed).max(self.edits * u64::from(differs));
    }

    /// How many times a cell has been set, to a new tile or not.
    pub fn edits(&self) -> u64 {
        self.edits
    }

    /// Appends the address and the present tile of each cell in the first `chunks` that changed after the first `seen`
    /// edits. False if the journal has forgotten some.
    pub fn list_edits(&self, seen: u64, chunks: u32, list: &mut Vec<[u32; 2]>) -> bool {
        if self.edits - seen > JOURNAL as u64 {
            return false;
        }
        let mut end = list.len();
        let cells = self.chunks(0..chunks);
        list.resize(end + (self.edits - seen) as usize, [0; 2]);
        for edit in seen..self.edits {
            // Writing every entry and keeping some avoids a branch that random edits would mispredict.
            let entry = self.journal[edit as usize % JOURNAL];
            list[end] = [entry, cells.get((entry & !UNCHANGED) as usize).copied().unwrap_or(0)];
            end += usize::from((entry as usize) < cells.len());
        }
        list.truncate(end);
        true
    }

    pub fn chunk_changed_since(&self, slot: u32, seen: u64) -> bool {
        self.changed[slot as usize] > seen
    }
}
