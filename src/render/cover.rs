//! Lists only the cells that show, for layers that share a grid: not the empty ones, and not those under opaque tiles.
//!
//! Such tiles cannot overlap within their layer, so their order is free. The opaque ones are listed apart and drawn
//! without blending. The work is bit operations on rows of chunks, whose masks are cached until the chunk is edited.

use std::ops::Range;

use glam::{DVec2, IVec2};

use super::records::Run;
use super::runs;
use crate::map::cells::{self, CHUNK, CellPool};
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
    blended: Vec<Run>,
}

impl Cover {
    pub fn new() -> Self {
        let (hidden, blended) = (Vec::with_capacity((MOST_ACROSS * MOST_ACROSS) as usize), Vec::with_capacity(4096));
        Self { cache: vec![Masks::default(); CACHED], range: CellRect::sized(1, 1), hidden, blended }
    }

    /// For when the map is another.
    pub fn forget(&mut self) {
        self.cache.iter_mut().for_each(|masks| masks.of = None);
    }

    /// Starts a frame with nothing hidden. False if the view is too large.
    pub fn begin(&mut self, range: CellRect) -> bool {
        let across = cells::chunk_of(range.max) - cells::chunk_of(range.min) + 1;
        let fits = across.max_element() <= MOST_ACROSS;
        self.range = range;
        self.hidden.clear();
        self.hidden.resize(if fits { across.element_product() as usize } else { 0 }, Rows::default());
        fits
    }

    /// Adds the runs of a layer's opaque cells and of its others. Layers come front to back. `covers` says in which
    /// realities a tile must be opaque to hide others, if this layer's can.
    pub fn add(
        &mut self,
        layer: &Layer,
        covers: Option<Presence>,
        pool: &CellPool,
        opaque_in: &[u8],
        runs: &mut Vec<Run>,
    ) -> [Range<usize>; 2] {
        let (start, first) = (runs.len(), cells::chunk_of(self.range.min));
        let across = cells::chunk_of(self.range.max).x - first.x + 1;
        self.blended.clear();
        runs::chunks_in(layer, self.range, |slot, corner, part| {
            let masks = &mut self.cache[slot as usize % CACHED];
            if masks.of.is_none_or(|(known, edits)| known != slot || pool.chunk_changed_since(slot, edits)) {
                *masks = Masks::read(pool, slot, opaque_in);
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
            pack(slot, chunk, &opaque, runs);
            pack(slot, chunk, &others, &mut self.blended);
        });
        let middle = runs.len();
        runs.extend_from_slice(&self.blended);
        [start..middle, middle..runs.len()]
    }
}

impl Masks {
    fn read(pool: &CellPool, slot: u32, opaque_in: &[u8]) -> Self {
        let mut masks = Self { of: Some((slot, pool.edits())), ..Self::default() };
        for (row, tiles) in pool.chunks(slot..slot + 1).chunks(CHUNK as usize).enumerate() {
            [masks.filled[row], masks.opaque[0][row], masks.opaque[1][row]] =
                tiles.iter().rev().fold([0; 3], |[filled, a, b], &tile| {
                    let opaque = u32::from(opaque_in[tile as usize]);
                    [filled << 1 | u32::from(tile != 0), a << 1 | opaque & 1, b << 1 | opaque >> 1]
                });
        }
        masks
    }
}

/// A packed run is four words. The first has the slot in 18 bits and the chunk's place in the view in twice 7. Each of
/// the others has up to three cells of 10 bits, and their number in its top two.
fn pack(slot: u32, chunk: IVec2, rows: &Rows, runs: &mut Vec<Run>) {
    let head = slot | (chunk.x as u32) << 18 | (chunk.y as u32) << 25;
    let (mut words, mut count) = ([head, 0, 0, 0], 0);
    for (row, mut bits) in (0_u32..).zip(*rows) {
        while bits != 0 {
            words[1 + count / 3] += (row << 5 | bits.trailing_zeros()) << (count % 3 * 10) | 1 << 30;
            (bits, count) = (bits & (bits - 1), count + 1);
            if count == PACKED {
                runs.push(bytemuck::cast(std::mem::replace(&mut words, [head, 0, 0, 0])));
                count = 0;
            }
        }
    }
    runs.extend((count > 0).then(|| bytemuck::cast::<_, Run>(words)));
}

/// How many cells a packed run holds.
pub fn count(run: &Run) -> u32 {
    bytemuck::cast::<Run, [u32; 4]>(*run)[1..].iter().map(|word| word >> 30).sum()
}
