//! The cells and stamps of sorted layers, in the order of their feet.
//!
//! They are listed for a little more than the view, and the list stays on the GPU until the view leaves that or one of
//! them changes. Then only the stretch that differs is uploaded.

use std::ops::Range;

use glam::{DVec2, Vec2};

use super::{List, Rank};
use crate::map::{Layer, LayerId, Presence};
use crate::render::device::records::{RUN, StaticTile, pair};
use crate::render::resident::layers::{LayerSummary, stamp_bounds};
use crate::render::view::frustum::Frustum;
use crate::render::view::runs;
use crate::render::view::visibility::{self, FrameInputs, VisibleLayer};

/// With more tiles in view than this, or more cells to search, each is too small for its order to show. Then they are
/// drawn unsorted.
const MOST_TILES: usize = 1 << 20;
const MOST_CELLS: i64 = 1 << 24;
/// Room from the start, so that walking into a forest allocates nothing.
const USUAL_TILES: usize = 1 << 14;

/// All that one layer's part of the lists follows from.
#[derive(Clone, Copy, PartialEq)]
struct Source {
    version: [u64; 3],
    id: LayerId,
    /// The indices of its list, and of itself among the visible layers.
    list: usize,
    at: usize,
    frustum: Frustum,
    offset: f64,
    cell_edits: u64,
    /// Where its stamps lie on the GPU, and how often they have changed.
    stamps: (u32, usize, u64),
}

#[derive(Default)]
pub struct Statics {
    /// What the lists were last made from, and what this frame wants.
    sources: Vec<Source>,
    wanted: Vec<Source>,
    /// List after list.
    pub ranked: Vec<(Rank, StaticTile)>,
    /// The same, as the GPU gets them.
    pub tiles: Vec<StaticTile>,
    /// Those that it has not got yet.
    pub unsent: Range<usize>,
    /// Whether there were too many, so that none is listed.
    pub overflowed: bool,
    runs: Vec<runs::Ordered>,
}

impl Statics {
    pub fn update(&mut self, inputs: FrameInputs, visible: &[VisibleLayer], lists: &[List]) {
        self.wanted.clear();
        for (list, at) in
            lists.iter().enumerate().flat_map(|(index, list)| list.layers.clone().map(move |at| (index, at)))
        {
            let VisibleLayer { id, frustum, sorted, .. } = visible[at];
            let layer = inputs.map.layer(id);
            let first_stamp = inputs.resident.layers.summaries[id.index()].first_stamp;
            self.wanted.extend(sorted.then(|| Source {
                version: inputs.version(),
                id,
                list,
                at,
                frustum: frustum.coarse(),
                offset: layer.offset.y,
                cell_edits: layer.content.cell_edits,
                stamps: (first_stamp, layer.stamps().len(), layer.content.stamps.journal.count()),
            }));
        }
        if self.wanted != self.sources {
            self.sources.clone_from(&self.wanted);
            self.list(inputs);
        }
    }

    fn list(&mut self, inputs: FrameInputs) {
        self.ranked.clear();
        self.ranked.reserve(USUAL_TILES);
        self.runs.reserve(USUAL_TILES.saturating_sub(self.runs.len()));
        self.overflowed = !(0..self.sources.len()).all(|index| {
            let source = self.sources[index];
            let layer = inputs.map.layer(source.id);
            let summary = &inputs.resident.layers.summaries[source.id.index()];
            self.add_cells(inputs, &source, layer, summary) && self.add_stamps(inputs, &source, layer, summary)
        });
        if self.overflowed {
            self.ranked.clear();
        }
        self.ranked.sort_unstable_by_key(|(rank, _)| *rank);

        let differs = |at: &usize| self.tiles.get(*at) != Some(&self.ranked[*at].1) || self.unsent.contains(at);
        let mut changed = (0..self.ranked.len()).filter(differs);
        self.unsent = changed.next().map_or(0..0, |first| first..changed.next_back().unwrap_or(first) + 1);
        self.tiles.clear();
        self.tiles.reserve(self.ranked.capacity());
        self.tiles.extend(self.ranked.iter().map(|(_, tile)| tile));
    }

    fn add(&mut self, source: &Source, foot: f64, tile: StaticTile) {
        self.ranked.push((Rank::new(source.list, foot + source.offset, source.at, self.ranked.len() as u32), tile));
    }

    /// False if there are too many.
    fn add_cells(
        &mut self,
        FrameInputs { map, .. }: FrameInputs,
        source: &Source,
        layer: &Layer,
        summary: &LayerSummary,
    ) -> bool {
        let traits = &summary.traits;
        let area = visibility::unclipped(layer, source.frustum.area()).filter(|_| traits.draws());
        let range = area
            .and_then(|area| visibility::cells_reaching(layer, area, traits.low.as_dvec2(), traits.high.as_dvec2()));
        let Some(range) = range else { return true };
        let base = source.frustum.center;
        let within = visibility::anchors_within(layer, source.frustum, traits);
        let mut cells = 0;
        self.runs.clear();
        layer.chunks_in(range).for_each(|(slot, _, part)| {
            cells += i64::from((part.max - part.min + 1).element_product());
            if cells <= MOST_CELLS {
                runs::cut(layer, slot, part, base, within, &mut self.runs);
            }
        });
        if cells > MOST_CELLS {
            return false;
        }
        self.runs.sort_unstable_by_key(|(order, _)| *order);
        let pixel_step = runs::pixel_step(&layer.grid);
        let address_step = runs::address_step(&layer.grid);
        (0..self.runs.len()).all(|index| {
            let (_, run) = self.runs[index];
            for step in 0..run.count as i32 {
                let what = map.cells.get(run.first.wrapping_add_signed(step * address_step));
                let Some(tile) = map.tiles().get((what as usize).wrapping_sub(1)) else { continue };
                let anchor = base + Vec2::from(run.anchor).as_dvec2() + pixel_step * f64::from(step);
                let fraction = (anchor.fract_gl() * 65_536.0).as_uvec2();
                let record = StaticTile {
                    whole: anchor.floor().as_ivec2().into(),
                    fraction: pair(fraction.x, fraction.y),
                    what,
                };
                self.add(source, anchor.y + layer.grid.below_anchor() + f64::from(tile.sort_offset), record);
            }
            self.ranked.len() <= MOST_TILES
        })
    }

    /// False if there are too many. An image that repeats has no foot, and is left to be drawn behind the list.
    fn add_stamps(&mut self, inputs: FrameInputs, source: &Source, layer: &Layer, summary: &LayerSummary) -> bool {
        let area = visibility::unclipped(layer, source.frustum.area()).filter(|_| layer.repeat == DVec2::ZERO);
        let Some(area) = area else { return true };
        let stamps = layer.stamps().chunks(RUN as usize).zip((summary.first_stamp..).step_by(RUN as usize));
        summary.stamp_runs.iter().zip(stamps).filter(|(run, _)| run.bounds.overlaps(&area)).all(
            |(_, (stamps, first))| {
                for (stamp, index) in
                    stamps.iter().zip(first..).filter(|(stamp, _)| stamp.presence != Presence::Neither)
                {
                    let bounds = stamp_bounds(stamp, &inputs.resident.looks);
                    if bounds.overlaps(&area) && source.frustum.touches(bounds) {
                        let record = StaticTile { what: StaticTile::STAMP | index, ..StaticTile::default() };
                        let own = f64::from(inputs.map.tile(stamp.tile).sort_offset);
                        self.add(source, stamp.position.y + f64::from(stamp.sort_offset) + own, record);
                    }
                }
                self.ranked.len() <= MOST_TILES
            },
        )
    }
}
