//! Finds what of each layer is in view. The result is plain data, which the later steps only read.

use glam::{DVec2, UVec2};

use super::frustum::Frustum;
use super::style::LayerStyle;
use super::{DebugView, View};
use crate::map::{CellRect, Layer, LayerId, Orientation, Presence, TileMap, WorldRect};
use crate::render::resident::looks::{Needs, TileTraits};
use crate::render::{DynamicTiles, ResidentMap};

/// How far from its origin a layer can be looked at. Beyond it, integer positions on the GPU could wrap.
const REACH: f64 = 1e9;

/// All that a frame is planned from.
#[derive(Clone, Copy)]
pub struct FrameInputs<'a> {
    pub map: &'a TileMap,
    pub resident: &'a ResidentMap,
    pub dynamic: &'a DynamicTiles,
    pub view: &'a View,
}

impl FrameInputs<'_> {
    /// Changes with the map, with the places of its layers and chunks, and with the traits of its tiles.
    pub fn version(&self) -> [u64; 3] {
        [self.map.identity(), self.map.arrangement, self.resident.looks.revision]
    }

    pub fn dynamic_needs(&self, layer: LayerId) -> Needs {
        let tiles = self.dynamic.on(layer);
        self.resident.looks.needs_of(tiles.records.iter().map(|record| record.tile)) | Needs::COLOR.when(tiles.colored)
    }
}

/// Where a layer's cells fall on the target. Only layers with equal lattices hide each other's cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lattice {
    pub origin: DVec2,
    pub cell: DVec2,
    pub turn: DVec2,
}

impl Lattice {
    /// Whether a quad for each cell would be waste, so that each pixel had better look its cell up.
    pub fn is_tiny(&self) -> bool {
        self.cell.max_element() < 8.0
    }
}

/// A layer of which something may show.
pub struct VisibleLayer {
    pub id: LayerId,
    /// What is in view, in the layer's pixels, and the box around that.
    pub frustum: Frustum,
    pub area: WorldRect,
    /// The part of that in which cells and stamps show, if any.
    pub unclipped: Option<WorldRect>,
    /// A whole pixel near the middle of that. Positions are made relative to it before they become floats.
    pub base: DVec2,
    /// The cells whose tiles can reach into view.
    pub cells: Option<CellRect>,
    /// Set if every tile exactly fills its cell.
    pub lattice: Option<Lattice>,
    /// The cells whose chunks get a border, in that debug view.
    pub bordered: Option<CellRect>,
    pub style: LayerStyle,
    /// Whether it has a `y_sort`.
    pub sorted: bool,
    /// Where its dynamic tiles begin, among those of all visible layers.
    pub first_record: u32,
}

/// Replaces `visible` with the layers that may show, back to front.
pub fn find(inputs: FrameInputs, visible: &mut Vec<VisibleLayer>) {
    visible.clear();
    let layers = inputs.map.layers().filter(|(id, _)| inputs.view.includes(*id));
    visible.extend(layers.filter_map(|(id, layer)| VisibleLayer::find(inputs, id, layer)));
    let mut records = 0;
    for layer in visible {
        layer.first_record = records;
        records += inputs.dynamic.on(layer.id).records.len() as u32;
    }
}

impl VisibleLayer {
    fn find(inputs: FrameInputs, id: LayerId, layer: &Layer) -> Option<Self> {
        let FrameInputs { resident, dynamic, view, .. } = inputs;
        let (corner, size) = view.target_area();
        let mut placement = view.camera.place(layer, view.parallax);
        placement.origin -= UVec2::from(corner).as_dvec2();
        let size = UVec2::from(size).as_dvec2();
        let frustum = placement.frustum(size);
        let corners = WorldRect::new(DVec2::ZERO, size).corners();
        let area = WorldRect::around(corners.map(|corner| placement.layer_from_screen(corner)));
        let base = area.center().vec().floor();
        let exists = layer.presence.and(view.realities_shown()) != Presence::Neither;
        let reachable = placement.zoom > 0.0 && base.is_finite() && base.abs().max_element() < REACH;
        if !(layer.visible && layer.opacity > 0.0 && exists && reachable) {
            return None;
        }

        let clip = layer.clip.filter(|clip| clip.union(area) != *clip);
        let unclipped = unclipped(layer, area);
        let cells_reaching = |low: DVec2, high: DVec2| cells_reaching(layer, unclipped?, low, high);
        let traits = &resident.layers.summaries[id.index()].traits;
        let cell = layer.grid.cell_size();
        let cells = traits.draws().then(|| cells_reaching(traits.low.as_dvec2(), traits.high.as_dvec2())).flatten();
        let bordered = (view.debug == DebugView::Chunks).then(|| cells_reaching(-2.0 * cell, 2.0 * cell)).flatten();
        let has_stamps = unclipped.is_some() && !layer.stamps().is_empty();
        if cells.or(bordered).is_none() && !has_stamps && dynamic.on(id).records.is_empty() {
            return None;
        }
        let lattice = fills_cells(layer, traits).then_some(Lattice {
            origin: placement.origin,
            cell: cell * placement.zoom,
            turn: placement.turn,
        });
        let style = LayerStyle::new(inputs, layer, placement, base, clip);
        let sorted = layer.y_sort.is_some();
        Some(Self { id, frustum, area, unclipped, base, cells, lattice, bordered, style, sorted, first_record: 0 })
    }

    /// Where the cells fall and which are in view, if every tile exactly fills its cell and that block is all in view.
    pub fn aligned(&self) -> Option<(Lattice, CellRect)> {
        self.lattice.zip(self.cells).filter(|_| !(self.sorted || self.frustum.is_slanted()))
    }
}

/// The part of `area` in which the layer's cells and stamps show.
pub fn unclipped(layer: &Layer, area: WorldRect) -> Option<WorldRect> {
    layer.clip.map_or(Some(area), |clip| clip.overlaps(&area).then(|| clip.intersection(area)))
}

/// A block with all the cells whose tiles reach into `area`, if each spans from `low` to `high` around its anchor.
pub fn cells_reaching(layer: &Layer, area: WorldRect, low: DVec2, high: DVec2) -> Option<CellRect> {
    let [even, odd] = layer.row_shifts;
    let anchors = WorldRect::new(area.min.vec() - high - even.max(odd), area.max.vec() - low - even.min(odd));
    layer.grid.cells_anchored_in(anchors).intersection(layer.extent)
}

/// Where the anchors of cells that show lie, unless that is the whole block from [`cells_reaching`].
pub fn anchors_within(layer: &Layer, frustum: Frustum, traits: &TileTraits) -> Option<Frustum> {
    let is_block = layer.grid.orientation == Orientation::Orthogonal && !frustum.is_slanted();
    (!is_block).then(|| frustum.reached_by(traits.low.as_dvec2(), traits.high.as_dvec2()))
}

fn fills_cells(layer: &Layer, traits: &TileTraits) -> bool {
    let cell = layer.grid.cell_size();
    layer.grid.orientation == Orientation::Orthogonal
        && traits.fills_box
        && traits.low.as_dvec2() == cell * DVec2::NEG_Y
        && traits.high.as_dvec2() == cell * DVec2::X
}
