//! The edges that block light in one reality. Those of cells are kept in blocks, each found when a light first reaches
//! it and kept until the map changes. Those of objects and sprites are listed anew each frame.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use glam::{DVec2, IVec2, Vec3};
use rustc_hash::{FxHashMap, FxHasher};

use super::borders::{BLOCK, Borders};
use crate::map::query::Outline;
use crate::map::{CellRect, Reality, Stamp, TileMap, WorldRect};
use crate::render::device::records::DynamicRecord;
use crate::render::view::visibility::FrameInputs;

/// Blocks that no light reaches any more are dropped once there are so many more of them than of the others.
const SPARE_BLOCKS: usize = 64;

/// The wall is on its right, as the screen shows it.
#[derive(Clone, Copy)]
pub struct Edge {
    pub from: DVec2,
    pub to: DVec2,
    /// A sprite's colour. Other walls have that of the cells that they stand in.
    pub color: Option<Vec3>,
}

/// It stands for one edge until the frame ends.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum EdgeId {
    OfCells(u32),
    Loose(u32),
}

struct Block {
    edges: Range<u32>,
    last_used: u64,
}

/// One outline of an object or a sprite.
struct Loose {
    bounds: WorldRect,
    edges: Range<u32>,
    is_sprite: bool,
}

pub struct Walls {
    pub reality: Reality,
    /// Of all that the blocks depend on.
    signature: u64,
    frame: u64,
    blocks: FxHashMap<IVec2, Block>,
    /// The edges of each block that this frame has used.
    used: Vec<Range<u32>>,
    cell_edges: Vec<Edge>,
    loose: Vec<Loose>,
    loose_edges: Vec<Edge>,
    borders: Borders,
}

impl Walls {
    pub fn new(reality: Reality) -> Self {
        Self {
            reality,
            signature: 0,
            frame: 0,
            blocks: FxHashMap::with_capacity_and_hasher(1024, Default::default()),
            used: Vec::with_capacity(512),
            cell_edges: Vec::with_capacity(16_384),
            loose: Vec::with_capacity(256),
            loose_edges: Vec::with_capacity(1024),
            borders: Borders::new(),
        }
    }

    /// Begins a frame, in which no light reaches outside `area`.
    pub fn update(&mut self, inputs: FrameInputs, area: WorldRect) {
        let signature = signature(inputs.map);
        if std::mem::replace(&mut self.signature, signature) != signature
            || self.blocks.len() > 2 * self.used.len() + SPARE_BLOCKS
        {
            self.blocks.clear();
            self.cell_edges.clear();
        }
        self.frame += 1;
        self.used.clear();
        self.loose.clear();
        self.loose_edges.clear();
        self.list_loose(inputs, area);
    }

    fn list_loose(&mut self, FrameInputs { map, resident, dynamic, view }: FrameInputs, area: WorldRect) {
        let reality = self.reality;
        let mut add = |outline: &Outline, sprite: Option<&Stamp>| {
            let bounds = outline.bounds();
            if bounds.inset(-1.0).overlaps(&area) && bounds.width() + bounds.height() < 1e7 {
                let swatch = sprite.map(|stamp| resident.looks.swatch(stamp.tile, reality));
                let color = swatch.map(|swatch| swatch.truncate() / swatch.w.max(1e-3));
                let first = self.loose_edges.len() as u32;
                let edges = outline.edges().filter(|[from, to]| from != to);
                self.loose_edges.extend(edges.map(|[from, to]| Edge { from, to, color }));
                self.loose.push(Loose {
                    bounds,
                    edges: first..self.loose_edges.len() as u32,
                    is_sprite: sprite.is_some(),
                });
            }
        };
        for (id, layer) in map.layers().filter(|(_, layer)| !layer.on_screen && layer.presence.includes(reality)) {
            map.visit_loose_shadows(layer, reality, &mut add);
            let tiles = dynamic.on(id);
            if layer.shadow == Some(false) || !(tiles.shadows || layer.shadow.is_some() || map.has_shadow_tiles()) {
                continue;
            }
            let casts = |record: &&DynamicRecord| {
                let asks = record.pose().is_some_and(|pose| dynamic.poses.orderings[pose].shadow);
                let usually = map.tiles()[record.tile as usize - 1].shadow.or(layer.shadow) == Some(true);
                (asks || usually) && record.state & DynamicRecord::OPEN == 0
            };
            for stamp in tiles.records.iter().filter(casts).filter_map(|it| it.stamp(&dynamic.poses, map, view.time)) {
                map.outlines_of(layer, &stamp, reality).for_each(|outline| add(&outline, Some(&stamp)));
            }
        }
    }

    pub fn edge(&self, id: EdgeId) -> &Edge {
        match id {
            EdgeId::OfCells(index) => &self.cell_edges[index as usize],
            EdgeId::Loose(index) => &self.loose_edges[index as usize],
        }
    }

    /// Visits at least the edges in `area` that block a light at `source`. A sprite that holds the light does not.
    pub fn visit(&mut self, map: &TileMap, area: WorldRect, source: DVec2, mut visit: impl FnMut(EdgeId, &Edge)) {
        let [min, max] = [area.min, area.max].map(|corner| (corner.vec() / BLOCK).floor().as_ivec2());
        for place in (CellRect { min, max }).cells() {
            for index in self.block(map, place) {
                visit(EdgeId::OfCells(index), &self.cell_edges[index as usize]);
            }
        }
        for loose in self.loose.iter().filter(|loose| loose.bounds.inset(-1.0).overlaps(&area)) {
            let edges = &self.loose_edges[loose.edges.start as usize..loose.edges.end as usize];
            if !(loose.is_sprite && encloses(edges, source)) {
                loose.edges.clone().zip(edges).for_each(|(index, edge)| visit(EdgeId::Loose(index), edge));
            }
        }
    }

    /// At least every edge that has been visited in this frame.
    pub fn visited(&self) -> impl Iterator<Item = &Edge> {
        let of_cells = self.used.iter().flat_map(|edges| &self.cell_edges[edges.start as usize..edges.end as usize]);
        of_cells.chain(&self.loose_edges)
    }

    fn block(&mut self, map: &TileMap, place: IVec2) -> Range<u32> {
        let block = self.blocks.entry(place).or_insert_with(|| {
            let corner = place.as_dvec2() * BLOCK;
            let first = self.cell_edges.len() as u32;
            let mut take = |[from, to]: [DVec2; 2]| self.cell_edges.push(Edge { from, to, color: None });
            let area = WorldRect::new(corner, corner + BLOCK).inset(-1.0);
            map.visit_shadow_cells(area, self.reality, |outline| self.borders.add(outline, corner, &mut take));
            self.borders.finish(corner, take);
            Block { edges: first..self.cell_edges.len() as u32, last_used: 0 }
        });
        if std::mem::replace(&mut block.last_used, self.frame) != self.frame {
            self.used.push(block.edges.clone());
        }
        block.edges.clone()
    }
}

fn encloses(edges: &[Edge], point: DVec2) -> bool {
    let crosses = |Edge { from, to, .. }: &&Edge| {
        (from.y > point.y) != (to.y > point.y) && ((to - from).perp_dot(point - from) > 0.0) == (to.y > from.y)
    };
    edges.iter().filter(crosses).count() % 2 == 1
}

fn signature(map: &TileMap) -> u64 {
    let mut hasher = FxHasher::default();
    (map.identity(), map.arrangement, map.cells.edits()).hash(&mut hasher);
    for (_, layer) in map.layers().filter(|(_, layer)| layer.content.occupied.is_some()) {
        let stamps = &layer.content.stamps;
        (layer.content.serial, layer.shadow, layer.solid, layer.presence, layer.on_screen).hash(&mut hasher);
        [layer.offset.x, layer.offset.y].map(f64::to_bits).hash(&mut hasher);
        (!stamps.stacked.is_empty()).then(|| (stamps.list().len(), stamps.journal.count())).hash(&mut hasher);
    }
    hasher.finish()
}
