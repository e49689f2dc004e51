//! Lists only the cells that show, for layers that share a grid: not the empty ones, and not those under opaque tiles.
//!
//! Such tiles cannot overlap within their layer, so their order is free. The opaque ones are listed apart and drawn
//! without blending. The work is bit operations on rows of chunks, whose masks are cached until the chunk is edited.
//! The lists are kept until an edit, or until other cells are in view.

use std::ops::Range;

use glam::{DVec2, IVec2};

use super::records::Run;
use super::runs;
use crate::map::cells::{self, CHUNK, CHUNK_CELLS, CellPool};
use crate::map::{CellRect, Layer, LayerId, Presence, TileMap};

/// Quads that one instance draws: three words of three cells.
pub const PACKED: usize = 9;
/// A view of more chunks than this either way is drawn without cover.
const MOST_ACROSS: i32 = 32;
const CACHED: usize = 509;

type Rows = [u32; CHUNK as usize];

/// Where a layer's cells fall on the target. Only layers with equal lattices hide each other's cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lattice {
    pub origin: DVec2,
    pub cell: DVec2,
}

#[derive(Clone, Default)]
struct Masks {
    /// The chunk's slot, and the count of edits when these were made.
    of: Option<(u32, u64)>,
    filled: Rows,
    opaque: [Rows; 2],
}

/// A layer to list, and the realities in which a tile must be opaque to hide others, if this layer's can.
pub type Wanted = (LayerId, Option<Presence>);

pub struct Cover {
    cache: Vec<Masks>,
    /// The cells and the count of edits for which the lists were made, and their layers, front to back.
    made_for: Option<(CellRect, u64)>,
    layers: Vec<Wanted>,
    /// For each chunk in view, the cells that a layer in front hides.
    hidden: Vec<Rows>,
    /// The runs of opaque cells and of the others, back to front, so that neighbouring layers' runs can be one draw.
    pub lists: [Vec<Run>; 2],
    /// Each layer's part of both lists, counted from their ends.
    parts: Vec<[Range<usize>; 2]>,
    /// How many cells each list holds.
    pub counts: [usize; 2],
}

impl Cover {
    pub fn new() -> Self {
        Self {
            cache: vec![Masks::default(); CACHED],
            made_for: None,
            layers: Vec::with_capacity(64),
            hidden: Vec::with_capacity((MOST_ACROSS * MOST_ACROSS) as usize),
            lists: std::array::from_fn(|_| Vec::with_capacity(4096)),
            parts: Vec::with_capacity(64),
            counts: [0; 2],
        }
    }

    /// For when the map is another.
    pub fn forget(&mut self) {
        self.cache.iter_mut().for_each(|masks| masks.of = None);
        self.made_for = None;
    }

    /// Whether a view is small enough to be listed.
    pub fn takes(range: CellRect) -> bool {
        chunks_across(range).max_element() <= MOST_ACROSS
    }

    /// Lists what shows of `layers`, which come front to back, unless that is what was last listed.
    pub fn list(&mut self, map: &TileMap, range: CellRect, layers: &[Wanted], fills: &[u8]) {
        let now = (range, map.cells.edits());
        if self.made_for.replace(now) == Some(now) && self.layers == layers {
            return;
        }
        layers.clone_into(&mut self.layers);
        self.counts = [0; 2];
        self.parts.clear();
        self.lists.iter_mut().for_each(Vec::clear);
        self.hidden.clear();
        self.hidden.resize(chunks_across(range).element_product() as usize, Rows::default());
        for &(id, covers) in layers {
            let start = self.lists.each_ref().map(Vec::len);
            self.add(map.layer(id), range, covers, &map.cells, fills);
            self.parts.push([0, 1].map(|list| start[list]..self.lists[list].len()));
        }
        self.lists.iter_mut().for_each(|list| list.reverse());
    }

    fn add(&mut self, layer: &Layer, range: CellRect, covers: Option<Presence>, pool: &CellPool, fills: &[u8]) {
        let first = cells::chunk_of(range.min);
        let across = chunks_across(range).x;
        runs::chunks_in(layer, range, |slot, corner, part| {
            let masks = &mut self.cache[slot as usize % CACHED];
            if masks.of.is_none_or(|(known, edits)| known != slot || pool.chunk_changed_since(slot, edits)) {
                *masks = Masks::read(pool, slot, fills);
            }
            let chunk = cells::chunk_of(corner) - first;
            let low = part.min - corner;
            let high = part.max - corner;
            let hidden = &mut self.hidden[(chunk.y * across + chunk.x) as usize];
            let columns = u32::MAX << low.x & u32::MAX >> (CHUNK - 1 - high.x);
            let [mut opaque, mut others] = [Rows::default(); 2];
            for row in low.y as usize..=high.y as usize {
                let shown = masks.filled[row] & columns & !hidden[row];
                opaque[row] = shown
                    & match covers {
                        None => 0,
                        Some(Presence::Only(reality)) => masks.opaque[reality as usize][row],
                        Some(_) => masks.opaque[0][row] & masks.opaque[1][row],
                    };
                others[row] = shown & !opaque[row];
                hidden[row] |= opaque[row];
            }
            self.counts[0] += pack(slot, chunk, &opaque, &mut self.lists[0]);
            self.counts[1] += pack(slot, chunk, &others, &mut self.lists[1]);
        });
    }

    /// The runs of the layer at this place from the front, when the second list follows the first.
    pub fn runs_of(&self, place: usize) -> [Range<u32>; 2] {
        let ends = [self.lists[0].len(), self.lists[0].len() + self.lists[1].len()];
        [0, 1].map(|list| {
            let part = &self.parts[place][list];
            (ends[list] - part.end) as u32..(ends[list] - part.start) as u32
        })
    }
}

fn chunks_across(range: CellRect) -> IVec2 {
    cells::chunk_of(range.max) - cells::chunk_of(range.min) + 1
}

impl Masks {
    fn read(pool: &CellPool, slot: u32, fills: &[u8]) -> Self {
        let mut masks = Self { of: Some((slot, pool.edits())), ..Self::default() };
        for (row, tiles) in pool.chunks(slot..slot + 1).chunks(CHUNK as usize).enumerate() {
            let mut kinds = [0; CHUNK as usize];
            kinds.iter_mut().zip(tiles).for_each(|(kind, &tile)| *kind = fills[tile as usize]);
            // The product gathers one bit of each of eight bytes in its top byte.
            let gather = |eight: &[u8; 8], bit: u32| {
                (u64::from_le_bytes(*eight) >> bit & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56
            };
            [masks.opaque[0][row], masks.opaque[1][row], masks.filled[row]] = [0, 1, 2].map(|bit| {
                kinds.as_chunks().0.iter().rev().fold(0, |bits, eight| bits << 8 | gather(eight, bit) as u32)
            });
        }
        masks
    }
}

/// A packed run is four words. The first has the slot in 18 bits and the chunk's place in the view in twice 7. Each of
/// the others has up to three cells of 10 bits, and their number in its top two. Returns how many cells there were.
fn pack(slot: u32, chunk: IVec2, rows: &Rows, runs: &mut Vec<Run>) -> usize {
    let mut cells = [0_u16; CHUNK_CELLS + PACKED];
    let mut count = 0;
    for (first, &[upper, lower]) in (0..).step_by(64).zip(rows.as_chunks().0) {
        let mut bits = u64::from(upper) | u64::from(lower) << 32;
        while bits != 0 {
            cells[count] = first + bits.trailing_zeros() as u16;
            bits = bits & (bits - 1);
            count = count + 1;
        }
    }
    let head = slot | (chunk.x as u32) << 18 | (chunk.y as u32) << 25;
    runs.extend((0..count).step_by(PACKED).map(|first| {
        let word = |at: usize| {
            let cell = |index: usize| u32::from(cells[at + index]) << (index * 10);
            cell(0) | cell(1) | cell(2) | (count.saturating_sub(at).min(3) as u32) << 30
        };
        bytemuck::cast::<_, Run>([head, word(first), word(first + 3), word(first + 6)])
    }));
    count
}
