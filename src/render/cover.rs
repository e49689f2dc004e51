//! Lists only the cells that show, for layers that share a grid: not the empty ones, and not those under opaque tiles.
//!
//! Such tiles cannot overlap within their layer, so their order is free. The opaque ones are listed apart and drawn
//! without blending. The work is bit operations on rows of chunks, whose masks are cached until the chunk is edited.

use std::ops::Range;

use glam::{DVec2, IVec2};

use super::records::Run;
use super::runs;
use crate::map::cells::{self, CHUNK, CHUNK_CELLS, CellPool};
use crate::map::{CellRect, Layer, Presence};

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

pub struct Cover {
    cache: Vec<Masks>,
    /// The cells in view, and for each chunk there those that a layer in front hides.
    range: CellRect,
    hidden: Vec<Rows>,
    /// The runs of opaque cells and of the others, front to back.
    lists: [Vec<Run>; 2],
    /// How many cells each list holds.
    counts: [usize; 2],
}

impl Cover {
    pub fn new() -> Self {
        Self {
            cache: vec![Masks::default(); CACHED],
            range: CellRect::sized(1, 1),
            hidden: Vec::with_capacity((MOST_ACROSS * MOST_ACROSS) as usize),
            lists: std::array::from_fn(|_| Vec::with_capacity(4096)),
            counts: [0; 2],
        }
    }

    /// For when the map is another.
    pub fn forget(&mut self) {
        self.cache.iter_mut().for_each(|masks| masks.of = None);
    }

    /// Starts a frame with nothing hidden. False if the view is too large.
    pub fn begin(&mut self, range: CellRect) -> bool {
        let across = cells::chunk_of(range.max) - cells::chunk_of(range.min) + 1;
        let fits = across.max_element() <= MOST_ACROSS;
        (self.range, self.counts) = (range, [0; 2]);
        self.lists.iter_mut().for_each(Vec::clear);
        self.hidden.clear();
        self.hidden.resize(if fits { across.element_product() as usize } else { 0 }, Rows::default());
        fits
    }

    /// Lists a layer's opaque cells and its others, and returns their places in the two lists. Layers come front to back.
    /// `covers` says in which realities a tile must be opaque to hide others, if this layer's can.
    pub fn add(&mut self, layer: &Layer, covers: Option<Presence>, pool: &CellPool, fills: &[u8]) -> [Range<usize>; 2] {
        let (start, first) = (self.lists.each_ref().map(Vec::len), cells::chunk_of(self.range.min));
        let across = cells::chunk_of(self.range.max).x - first.x + 1;

        runs::chunks_in(layer, self.range, |slot, corner, part| {
            let masks = &mut self.cache[slot as usize % CACHED];
            if masks.of.is_none_or(|(known, edits)| known != slot || pool.chunk_changed_since(slot, edits)) {
                *masks = Masks::read(pool, slot, fills);
            }
            let (chunk, low, high) = (cells::chunk_of(corner) - first, part.min - corner, part.max - corner);
            let (hidden, columns) = (
                &mut self.hidden[(chunk.y * across + chunk.x) as usize],
                u32::MAX << low.x & u32::MAX >> (CHUNK - 1 - high.x),
            );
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
        [0, 1].map(|list| start[list]..self.lists[list].len())
    }

    /// Appends both lists back to front, so that neighbouring layers' runs can be one draw.
    pub fn finish(&self, runs: &mut Vec<Run>) {
        runs.extend(self.lists.iter().flat_map(|list| list.iter().rev()));
    }

    /// Where [`Self::finish`] puts what [`Self::add`] returned, if it gets no earlier runs.
    pub fn finished(&self, [opaque, others]: [Range<usize>; 2]) -> [Range<u32>; 2] {
        let (middle, end) = (self.lists[0].len(), self.lists[0].len() + self.lists[1].len());
        [(opaque, middle), (others, end)].map(|(part, end)| (end - part.end) as u32..(end - part.start) as u32)
    }

    pub fn cell_count(&self) -> usize {
        self.counts[0] + self.counts[1]
    }

    /// Whether every cell in view has an opaque tile.
    pub fn is_complete(&self) -> bool {
        self.counts[0] == (self.range.max - self.range.min + 1).element_product() as usize
    }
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
    let (mut cells, mut count) = ([0_u16; CHUNK_CELLS + PACKED], 0);
    for (first, &[upper, lower]) in (0..).step_by(64).zip(rows.as_chunks().0) {
        let mut bits = u64::from(upper) | u64::from(lower) << 32;
        while bits != 0 {
            cells[count] = first + bits.trailing_zeros() as u16;
            (bits, count) = (bits & (bits - 1), count + 1);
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
