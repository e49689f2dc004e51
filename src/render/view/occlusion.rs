//! Lists only the cells that show, for layers whose tiles fill their cells: not the empty ones, and not those under
//! opaque tiles on the same lattice.
//!
//! Such tiles cannot overlap within their layer, so their order is free. The opaque ones are listed apart and drawn
//! without blending. The work is bit operations on rows of chunks, whose masks are cached until the chunk is edited.
//! The lists are kept until an edit, or until other cells are in view.

use std::ops::Range;

use glam::IVec2;

use super::visibility::{FrameInputs, VisibleLayer};
use crate::map::cells::{self, CHUNK, CHUNK_CELLS, CellPool};
use crate::map::{CellRect, Layer, LayerId, Presence, Reality};
use crate::render::device::records::Run;
use crate::render::resident::looks::FILLED_BIT;

/// Quads that one instance draws: three words of three cells.
pub const PACKED: usize = 9;
/// A view of more chunks than this either way has none of its cells left out.
const MOST_ACROSS: i32 = 32;
const CACHED: usize = 509;
pub const MAIN: usize = 0;

type Rows = [u32; CHUNK as usize];

/// One for the opaque cells, and one for those that are blended.
#[derive(Clone, Copy, Default)]
pub struct ByOpacity<T> {
    pub opaque: T,
    pub blended: T,
}

#[derive(Clone, Default)]
struct Masks {
    /// The chunk's slot, and the count of edits when these were made.
    of: Option<(u32, u64)>,
    filled: Rows,
    opaque: [Rows; 2],
}

#[derive(Clone, Copy, PartialEq)]
struct ListedLayer {
    id: LayerId,
    range: CellRect,
    /// Layers hide each other's cells if they have the same number here. That of the largest is [`MAIN`].
    group: usize,
    /// The realities in which a tile must be opaque to hide others, if this layer's can.
    occludes: Option<Presence>,
}

pub struct Occlusion {
    /// Whether the opaque cells of the largest layer's group fill the whole view.
    pub fills_view: bool,
    /// What `cache` is of.
    version: [u64; 3],
    cache: Vec<Masks>,
    /// The map's count of edits when the lists were made.
    listed_edits: Option<u64>,
    /// Back to front, as last listed and as this frame wants them.
    layers: Vec<ListedLayer>,
    wanted: Vec<ListedLayer>,
    /// For each chunk in view, the cells that a layer in front hides: in the main group, and in the latest other.
    hidden: [Vec<Rows>; 2],
    /// Back to front, so that neighbouring layers' runs can be one draw.
    runs: ByOpacity<Vec<Run>>,
    /// For each layer, and after the last, how many runs it and the layers in front of it have.
    runs_from: Vec<ByOpacity<usize>>,
    pub cell_count: usize,
    main_opaque_count: usize,
}

impl Occlusion {
    pub fn new() -> Self {
        Self {
            fills_view: false,
            version: [0; 3],
            cache: vec![Masks::default(); CACHED],
            listed_edits: None,
            layers: Vec::with_capacity(64),
            wanted: Vec::with_capacity(64),
            hidden: [(); 2].map(|()| Vec::with_capacity((MOST_ACROSS * MOST_ACROSS) as usize)),
            runs: ByOpacity { opaque: Vec::with_capacity(4096), blended: Vec::with_capacity(4096) },
            runs_from: Vec::with_capacity(64),
            cell_count: 0,
            main_opaque_count: 0,
        }
    }

    pub fn update(&mut self, inputs: FrameInputs, visible: &[VisibleLayer]) {
        let FrameInputs { map, view, .. } = inputs;
        if std::mem::replace(&mut self.version, inputs.version()) != inputs.version() {
            self.cache.iter_mut().for_each(|masks| masks.of = None);
            self.listed_edits = None;
        }
        let candidates = visible.iter().filter_map(|layer| {
            let (lattice, range) = layer.aligned()?;
            (!lattice.is_tiny() && chunks_across(range).max_element() <= MOST_ACROSS).then_some((layer, lattice, range))
        });
        let largest = candidates.clone().rev().max_by_key(|(layer, ..)| map.layer(layer.id).content.chunks.len());
        let main = largest.map(|(_, lattice, range)| (lattice, range));
        let shown = view.realities_shown();
        let mut other = None;
        let mut other_group = MAIN;
        self.wanted.clear();
        self.wanted.extend(candidates.map(|(layer, lattice, range)| {
            let place = Some((lattice, range));
            other_group += usize::from(place != main && std::mem::replace(&mut other, place) != place);
            let group = if place == main { MAIN } else { other_group };
            let occludes = layer.style.can_occlude() && layer.style.presence.and(shown) == shown;
            ListedLayer { id: layer.id, range, group, occludes: occludes.then_some(shown) }
        }));
        if self.listed_edits.replace(map.cells.edits()) != Some(map.cells.edits()) || self.layers != self.wanted {
            self.list(inputs);
        }

        self.fills_view = largest.is_some_and(|(largest, _, range)| {
            let cell = map.layer(largest.id).grid.cell_size();
            let reaches_edges = (range.min.as_dvec2() * cell).cmple(largest.area.min.vec()).all()
                && ((range.max + 1).as_dvec2() * cell).cmpge(largest.area.max.vec()).all();
            let all_opaque = self.main_opaque_count == (range.max - range.min + 1).element_product() as usize;
            reaches_edges && all_opaque && shown != Presence::Both
        });
    }

    fn list(&mut self, FrameInputs { map, resident, .. }: FrameInputs) {
        self.layers.clone_from(&self.wanted);
        self.runs.opaque.clear();
        self.runs.blended.clear();
        self.runs_from.clear();
        self.runs_from.push(ByOpacity::default());
        self.cell_count = 0;
        self.main_opaque_count = 0;
        let mut groups = [None; 2];
        for index in (0..self.layers.len()).rev() {
            let listed = self.layers[index];
            let which = usize::from(listed.group != MAIN);
            if groups[which].replace(listed.group) != Some(listed.group) {
                self.hidden[which].clear();
                self.hidden[which].resize(chunks_across(listed.range).element_product() as usize, Rows::default());
            }
            self.add(map.layer(listed.id), listed, &map.cells, &resident.looks.fills);
            self.runs_from.push(ByOpacity { opaque: self.runs.opaque.len(), blended: self.runs.blended.len() });
        }
        self.runs.opaque.reverse();
        self.runs.blended.reverse();
        self.runs_from.reverse();
    }

    fn add(&mut self, layer: &Layer, listed: ListedLayer, pool: &CellPool, fills: &[u8]) {
        let ListedLayer { range, group, occludes, .. } = listed;
        let first = cells::chunk_of(range.min);
        let across = chunks_across(range).x;
        layer.chunks_in(range).for_each(|(slot, corner, part)| {
            let masks = &mut self.cache[slot as usize % CACHED];
            if masks.of.is_none_or(|(known, edits)| known != slot || pool.chunk_changed_since(slot, edits)) {
                *masks = Masks::read(pool, slot, fills);
            }
            let chunk = cells::chunk_of(corner) - first;
            let low = part.min - corner;
            let high = part.max - corner;
            let hidden = &mut self.hidden[usize::from(group != MAIN)][(chunk.y * across + chunk.x) as usize];
            let columns = u32::MAX << low.x & u32::MAX >> (CHUNK - 1 - high.x);
            let mut opaque = Rows::default();
            let mut blended = Rows::default();
            for row in low.y as usize..=high.y as usize {
                let shown = masks.filled[row] & columns & !hidden[row];
                opaque[row] = shown
                    & match occludes {
                        None => 0,
                        Some(Presence::Only(reality)) => masks.opaque[reality as usize][row],
                        Some(_) => masks.opaque[0][row] & masks.opaque[1][row],
                    };
                blended[row] = shown & !opaque[row];
                hidden[row] |= opaque[row];
            }
            let opaque_count = pack(slot, chunk, &opaque, &mut self.runs.opaque);
            self.main_opaque_count += if group == MAIN { opaque_count } else { 0 };
            self.cell_count += opaque_count + pack(slot, chunk, &blended, &mut self.runs.blended);
        });
    }

    /// The group of a layer that is listed.
    pub fn group_of(&self, layer: LayerId) -> Option<usize> {
        self.layers.binary_search_by_key(&layer, |listed| listed.id).ok().map(|at| self.layers[at].group)
    }

    pub fn copy_runs_to(&self, runs: &mut Vec<Run>) {
        runs.extend_from_slice(&self.runs.opaque);
        runs.extend_from_slice(&self.runs.blended);
    }

    /// Which of the copied runs belong to the layers with these indices.
    pub fn runs_of(&self, layers: Range<usize>) -> ByOpacity<Range<u32>> {
        let from = |index: usize| self.runs_from[self.layers.partition_point(|listed| listed.id.index() < index)];
        let [start, end] = [layers.start, layers.end].map(from);
        let opaque_end = self.runs.opaque.len();
        let blended_end = opaque_end + self.runs.blended.len();
        ByOpacity {
            opaque: (opaque_end - start.opaque) as u32..(opaque_end - end.opaque) as u32,
            blended: (blended_end - start.blended) as u32..(blended_end - end.blended) as u32,
        }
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
            [masks.opaque[0][row], masks.opaque[1][row], masks.filled[row]] =
                [Reality::A as u32, Reality::B as u32, FILLED_BIT].map(|bit| {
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
            bits &= bits - 1;
            count += 1;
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
