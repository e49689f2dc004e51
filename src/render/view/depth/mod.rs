//! Lists the tiles whose order or style the CPU must decide one by one: all of a sorted layer's, and the dynamic tiles
//! of a layer where some have their own mode or material.
//!
//! Static and dynamic tiles are sorted apart, and `depth.wgsl` merges them. Neighbours of one style become one draw.

mod statics;

use std::ops::Range;

use glam::{DVec2, IVec2};

use super::style::LayerStyle;
use super::visibility::{FrameInputs, VisibleLayer};
use crate::map::{LayerId, TileMap};
use crate::profile::zone;
use crate::render::device::records::{DynamicRecord, Mover};
use crate::render::resident::looks::Needs;
use crate::render::sprites::Ordering;
use statics::Statics;

/// No buffer holds more dynamic tiles than so many bits count.
const INDEX_BITS: u32 = 28;

/// A tile's place in the drawing order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    list: u32,
    /// In sixteenths of a pixel, as positions are, so that rounding cannot break a tie.
    foot: i64,
    /// The layer's index among the visible ones.
    layer: u32,
    order: u32,
}

impl Rank {
    /// In `order`, marks a dynamic tile's record.
    const MOVER: u32 = 1 << 31;

    pub fn rounded(foot: f64) -> i64 {
        (foot * 16.0 + 0.5).floor() as i64
    }

    fn new(list: usize, foot: f64, layer: usize, order: u32) -> Self {
        Self { list: list as u32, foot: Self::rounded(foot), layer: layer as u32, order }
    }
}

/// Layers that are drawn as one, by their indices among the visible ones.
pub struct List {
    pub layers: Range<usize>,
    /// Whether any of its tiles has a flash.
    pub flashes: bool,
    pub needs: Needs,
}

/// Sprites that one draw shows.
pub struct Segment {
    pub list: usize,
    /// Its index in the styles.
    pub style: usize,
    pub sprites: Range<u32>,
    /// Its layer, if it is drawn apart. Only one layer's tiles are blended as one picture.
    pub apart: Option<LayerId>,
}

#[derive(Default)]
pub struct Depth {
    pub lists: Vec<List>,
    pub statics: Statics,
    pub movers: Vec<Mover>,
    pub segments: Vec<Segment>,
    pub styles: Vec<LayerStyle>,
    /// For each visible layer, the styles of its static and of its dynamic tiles.
    layer_styles: Vec<[usize; 2]>,
    /// As they were pushed.
    ranked_movers: Vec<Rank>,
    /// For each of those in drawing order, its foot and then its index, in a word that sorts quickly.
    sorted_movers: Vec<u64>,
}

impl Depth {
    pub fn update(&mut self, inputs: FrameInputs, visible: &[VisibleLayer]) {
        let _zone = zone("sort by depth");
        self.find_lists(inputs, visible);
        self.statics.update(inputs, visible, &self.lists);
        self.rank_movers(inputs, visible);
        self.merge(inputs, visible);
    }

    /// How many sprites all lists have.
    pub fn len(&self) -> u32 {
        (self.statics.tiles.len() + self.movers.len()) as u32
    }

    /// The index of the list that a visible layer belongs to.
    pub fn list_of(&self, at: usize) -> Option<usize> {
        let index = self.lists.partition_point(|list| list.layers.end <= at);
        self.lists.get(index).is_some_and(|list| list.layers.contains(&at)).then_some(index)
    }

    fn find_lists(&mut self, inputs: FrameInputs, visible: &[VisibleLayer]) {
        let FrameInputs { map, resident, dynamic, .. } = inputs;
        self.lists.clear();
        for (at, layer) in visible.iter().enumerate().filter(|(_, layer)| layer.sorted || dynamic.on(layer.id).styled) {
            let summary = &resident.layers.summaries[layer.id.index()];
            let flashes = dynamic.on(layer.id).flashes || summary.flashes > 0;
            let needs = inputs.dynamic_needs(layer.id) | summary.traits.needs | summary.stamp_needs;
            match self.lists.last_mut() {
                Some(list) if layer.sorted && sorted_together(map, visible[list.layers.end - 1].id, layer.id) => {
                    list.layers.end = at + 1;
                    list.flashes |= flashes;
                    list.needs = list.needs | needs;
                }
                _ => self.lists.push(List { layers: at..at + 1, flashes, needs }),
            }
        }
    }

    fn rank_movers(&mut self, inputs: FrameInputs, visible: &[VisibleLayer]) {
        self.ranked_movers.clear();
        let reach = DVec2::splat(f64::from(inputs.map.reach) + 1.0);
        for (list, at) in
            self.lists.iter().enumerate().flat_map(|(index, list)| list.layers.clone().map(move |at| (index, at)))
        {
            let VisibleLayer { id, frustum, sorted, first_record, .. } = visible[at];
            let near = frustum.reached_by(-reach, reach);
            let offset = inputs.map.layer(id).offset.y;
            let records = &inputs.dynamic.on(id).records;
            // Room for all, so that one coming into view allocates nothing.
            self.ranked_movers
                .reserve((first_record as usize + records.capacity()).saturating_sub(self.ranked_movers.len()));
            for (record, index) in records.iter().zip(first_record..) {
                let position = IVec2::from(record.position).as_dvec2() / 16.0;
                let may_show = record.size != 0 || record.pose().is_some() || near.contains(position);
                if record.state & DynamicRecord::PRESENCE != 0 && may_show {
                    let foot = if sorted {
                        offset + position.y + inputs.dynamic.foot_from_top(inputs.map, record)
                    } else {
                        0.0
                    };
                    self.ranked_movers.push(Rank::new(list, foot, at, Rank::MOVER | index));
                }
            }
        }
        self.sorted_movers.clear();
        self.sorted_movers.reserve(self.ranked_movers.capacity());
        for list in self.ranked_movers.chunk_by(|one, other| one.list == other.list) {
            let first = self.sorted_movers.len();
            let highest = list.iter().map(|rank| rank.foot).fold(i64::MAX, i64::min);
            let key = |rank: &Rank| rank.foot.abs_diff(highest).min(u64::MAX >> INDEX_BITS) << INDEX_BITS;
            self.sorted_movers.extend(list.iter().zip(first as u64..).map(|(rank, index)| key(rank) | index));
            self.sorted_movers[first..].sort_unstable();
        }
    }

    /// Finds each mover's place among the static tiles, and cuts the lists where the style changes.
    fn merge(&mut self, inputs: FrameInputs, visible: &[VisibleLayer]) {
        let Self { lists, statics, movers, segments, styles, layer_styles, ranked_movers, sorted_movers } = self;
        movers.clear();
        segments.clear();
        styles.clear();
        if lists.is_empty() {
            return;
        }
        movers.reserve(ranked_movers.capacity());
        segments.reserve(256);
        styles.reserve(32);
        layer_styles.resize(visible.len(), [0; 2]);
        for at in lists.iter().flat_map(|list| list.layers.clone()) {
            let VisibleLayer { id, style, .. } = visible[at];
            layer_styles[at] = [style, style.for_dynamic(inputs.map.layer(id))].map(|style| index_in(styles, style));
        }

        let mut extend = |rank: &Rank, style: usize, styles: &[LayerStyle]| {
            let apart = styles[style].is_apart().then_some(visible[rank.layer as usize].id);
            match segments.last_mut() {
                Some(last) if (last.style, last.list, last.apart) == (style, rank.list as usize, apart) => {
                    last.sprites.end += 1
                }
                last => {
                    let start = last.map_or(0, |last| last.sprites.end);
                    segments.push(Segment { list: rank.list as usize, style, sprites: start..start + 1, apart });
                }
            }
        };
        let mut statics_before = 0;
        let in_order = sorted_movers.iter().map(|key| &ranked_movers[(key % (1 << INDEX_BITS)) as usize]);
        for mover in in_order.map(Some).chain([None]) {
            let earlier =
                statics.ranked[statics_before..].iter().take_while(|(rank, _)| mover.is_none_or(|mover| rank < mover));
            for (rank, _) in earlier {
                extend(rank, layer_styles[rank.layer as usize][0], styles);
                statics_before += 1;
            }
            let Some(rank) = mover else { break };
            let record = rank.order - Rank::MOVER;
            movers.push(Mover { record, statics_before: statics_before as u32 });
            let layer = &visible[rank.layer as usize];
            let tiles = inputs.dynamic.on(layer.id);
            let [_, usual] = layer_styles[rank.layer as usize];
            let pose = tiles.styled.then(|| tiles.records[(record - layer.first_record) as usize].pose()).flatten();
            let own = pose.map(|pose| {
                let Ordering { blend, material, .. } = inputs.dynamic.poses.orderings[pose];
                let style = styles[usual].with(inputs.map, blend, material);
                index_in(styles, style)
            });
            extend(rank, own.unwrap_or(usual), styles);
        }
    }
}

/// Whether two layers and all between them have one number.
pub fn sorted_together(map: &TileMap, first: LayerId, last: LayerId) -> bool {
    (first.0..last.0).all(|index| map.layer(LayerId(index)).y_sort == map.layer(last).y_sort)
}

fn index_in(styles: &mut Vec<LayerStyle>, style: LayerStyle) -> usize {
    styles.iter().rposition(|known| *known == style).unwrap_or_else(|| {
        styles.push(style);
        styles.len() - 1
    })
}
