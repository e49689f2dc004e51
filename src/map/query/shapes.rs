//! The outlines of cells, objects and collision shapes, and which of them are solid.

use std::f64::consts::PI;

use glam::{DAffine2, DMat2, DVec2, IVec2, Vec2};

use super::Blocked;
use crate::map::*;

/// The corners that stand for an ellipse or a capsule.
const ROUND: usize = 16;

#[derive(Clone, Copy)]
#[allow(clippy::large_enum_variant, reason = "a box would allocate")]
enum Corners<'a> {
    Few([DVec2; ROUND + 2], usize),
    Listed(&'a [WorldPos]),
}

/// A polygon or an open line, in the map's pixels.
#[derive(Clone, Copy)]
pub struct Outline<'a> {
    corners: Corners<'a>,
    world_from_own: DAffine2,
    closed: bool,
}

impl<'a> Outline<'a> {
    pub fn few(corners: impl IntoIterator<Item = DVec2>, world_from_own: DAffine2) -> Self {
        let mut all = [DVec2::ZERO; ROUND + 2];
        let count = all.iter_mut().zip(corners).map(|(place, corner)| *place = corner).count();
        Self { corners: Corners::Few(all, count), world_from_own, closed: true }
    }

    pub fn of_cell(layer: &Layer, cell: IVec2) -> Self {
        Self::few(
            layer.grid.outline(TilePos::at(cell)).map(WorldPos::vec),
            DAffine2::from_translation(layer.offset.vec()),
        )
    }

    /// `world_from_own` takes the object's pixels from its position, after they are `sheared` and turned.
    pub fn of_object(object: &'a Object, sheared: DMat2, world_from_own: DAffine2) -> Self {
        let world_from_own = world_from_own * DAffine2::from_mat2(tile::rotation(object.rotation).as_dmat2() * sheared);
        let area = object.bounds().shifted(-object.position.vec());
        let half = DVec2::new(area.width(), area.height()).abs() / 2.0;
        let middle = area.center().vec();
        let step = |index: usize| DVec2::from_angle(2.0 * PI * index as f64 / ROUND as f64);
        match &object.shape {
            Shape::Polygon(points) => Self { corners: Corners::Listed(points), world_from_own, closed: true },
            Shape::Polyline(points) => Self { corners: Corners::Listed(points), world_from_own, closed: false },
            Shape::Point => Self::few([DVec2::ZERO], world_from_own),
            Shape::Ellipse => Self::few((0..ROUND).map(|index| middle + step(index) * half), world_from_own),
            Shape::Capsule => {
                let radius = half.min_element();
                let start = if half.x > half.y { DVec2::NEG_Y } else { DVec2::X };
                let end = |sign: f64| {
                    (0..=ROUND / 2)
                        .map(move |index| middle + (half - radius + start.rotate(step(index)) * radius) * sign)
                };
                Self::few(end(1.0).chain(end(-1.0)), world_from_own)
            }
            _ => Self::few(area.corners(), world_from_own),
        }
    }

    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// The same outline, moved by `change`.
    pub fn placed(self, change: DAffine2) -> Self {
        Self { world_from_own: change * self.world_from_own, ..self }
    }

    fn len(&self) -> usize {
        match self.corners {
            Corners::Few(_, count) => count,
            Corners::Listed(points) => points.len(),
        }
    }

    fn corner(&self, index: usize) -> DVec2 {
        self.world_from_own.transform_point2(match &self.corners {
            Corners::Few(corners, _) => corners[index],
            Corners::Listed(points) => points[index].vec(),
        })
    }

    pub fn bounds(&self) -> WorldRect {
        WorldRect::around((0..self.len()).map(|index| self.corner(index)))
    }

    /// Clockwise on the screen, so that the outside is to the left of each. An open line goes there and back.
    pub fn edges(&self) -> impl Iterator<Item = [DVec2; 2]> {
        let count = self.len();
        let forwards = (usize::from(!self.closed)..count)
            .map(move |index| [self.corner((index + count - 1) % count), self.corner(index)]);
        let twice_the_area: f64 = forwards.clone().map(|[from, to]| (from - self.corner(0)).perp_dot(to - from)).sum();
        let ways = if self.closed { 1 } else { 2 };
        forwards.flat_map(move |[from, to]| {
            if twice_the_area < 0.0 { [[to, from], [from, to]] } else { [[from, to], [to, from]] }
                .into_iter()
                .take(ways)
        })
    }

    pub fn contains(&self, point: DVec2) -> bool {
        let crosses = |[from, to]: &[DVec2; 2]| {
            (from.y > point.y) != (to.y > point.y) && ((*to - *from).perp_dot(point - *from) > 0.0) == (to.y > from.y)
        };
        self.closed && self.edges().filter(crosses).count() % 2 == 1
    }

    /// Merely touching is no overlap, but a point or a line on the left or top edge of `area` lies in it.
    pub fn overlaps(&self, area: WorldRect) -> bool {
        let bounds = self.bounds();
        if bounds.width().min(bounds.height()) == 0.0 {
            return bounds.min.vec().cmplt(area.max.vec()).all() && bounds.max.vec().cmpge(area.min.vec()).all();
        }
        // Only where it can matter, so that an endless area has a middle.
        let area = area.intersection(bounds.inset(-1.0));
        let center = area.center().vec();
        let half = DVec2::new(area.width(), area.height()) / 2.0;
        let cuts = |[from, to]: [DVec2; 2]| {
            let across = (to - from).perp();
            WorldRect::around([from, to]).overlaps(&area) && across.dot(from - center).abs() < across.abs().dot(half)
        };
        half.cmpge(DVec2::ZERO).all()
            && (self.edges().any(cuts) || (bounds.contains(WorldPos::at(center)) && self.contains(center)))
    }
}

/// A solid cell, or one of its collision shapes.
pub struct Solid<'a> {
    pub layer: LayerId,
    pub cell: IVec2,
    pub outline: Outline<'a>,
}

impl TileMap {
    /// The collision shapes of a tile whose anchor is at `anchor`.
    pub(super) fn shapes_of<'a>(&'a self, tile: &Tile, anchor: DVec2) -> impl Iterator<Item = Outline<'a>> + use<'a> {
        let shapes = self.data_of(tile).map_or(&[][..], |data| &data.shapes);
        let source = tile.texture.source;
        let world_from_picture = (!shapes.is_empty()).then(|| {
            let anchor_from_unit = tile.anchor_from_unit(&tile.texture, source).as_daffine2();
            DAffine2::from_translation(anchor)
                * anchor_from_unit
                * DAffine2::from_scale(1.0 / source.extent().as_dvec2())
        });
        shapes.iter().filter(|shape| shape.shape != Shape::Point).filter_map(move |shape| {
            Some(Outline::of_object(
                shape,
                DMat2::IDENTITY,
                world_from_picture? * DAffine2::from_translation(shape.position.vec()),
            ))
        })
    }

    pub(crate) fn reach_of_shapes(&self, tile: &Tile) -> f64 {
        let bounds = self.shapes_of(tile, DVec2::ZERO).map(|outline| outline.bounds());
        bounds
            .map(|bounds| bounds.min.vec().abs().max(bounds.max.vec().abs()).max_element())
            .filter(|reach| reach.is_finite())
            .fold(0.0, f64::max)
    }

    pub(super) fn may_block(&self, blocked: Blocked, layer: &Layer, reality: Reality) -> bool {
        let casts = blocked == Blocked::Light && (layer.shadow == Some(true) || self.has_shadow_tiles);
        (casts || layer.solid || self.has_solid_tiles) && !layer.on_screen && layer.presence.includes(reality)
    }

    fn blocking_layers(&self, blocked: Blocked, reality: Reality) -> impl Iterator<Item = (LayerId, &Layer, CellRect)> {
        let able = self.layers().filter(move |(_, layer)| self.may_block(blocked, layer, reality));
        able.filter_map(|(id, layer)| Some((id, layer, layer.content.occupied?)))
    }

    /// Nothing outside this is solid.
    pub(super) fn around_solids(&self, reality: Reality) -> WorldRect {
        let each = self
            .blocking_layers(Blocked::Agents, reality)
            .map(|(_, layer, cells)| layer.grid.bounds(cells).shifted(layer.offset.vec()));
        each.fold(WorldRect::around([]), WorldRect::union).inset(-self.shape_reach - 1.0)
    }

    /// Visits at least the solids that reach into `area`.
    pub(super) fn visit_solids(&self, area: WorldRect, reality: Reality, visit: &mut dyn FnMut(&Solid)) {
        self.visit_blocking(Blocked::Agents, area, reality, visit);
    }

    pub(super) fn visit_blocking(
        &self,
        blocked: Blocked,
        area: WorldRect,
        reality: Reality,
        visit: &mut dyn FnMut(&Solid),
    ) {
        for (id, layer, occupied) in self.blocking_layers(blocked, reality) {
            let near = layer.cells_near(area, self.shape_reach).and_then(|near| near.intersection(occupied));
            let Some(near) = near else { continue };
            for (cell, tile) in
                self.tiles_in(layer, near).filter(|&(_, tile)| self.blocks(blocked, layer, tile, reality))
            {
                let mut shapes =
                    self.shapes_of(self.tile(tile), layer.grid.anchor(cell) + layer.offset.vec()).peekable();
                let whole = shapes.peek().is_none().then(|| Outline::of_cell(layer, cell));
                shapes.chain(whole).for_each(|outline| visit(&Solid { layer: id, cell, outline }));
            }
            let stamps = &layer.content.stamps;
            for cell in (!stamps.stacked.is_empty()).then(|| near.cells()).into_iter().flatten() {
                for (_, stamp) in
                    stamps.stack(cell).filter(|(_, stamp)| self.blocks(blocked, layer, stamp.tile, reality))
                {
                    let size = (self.tile(stamp.tile).natural_size() * Vec2::new(1.0, -1.0)).as_dvec2();
                    let place = DAffine2::from_translation(stamp.position.vec() + layer.offset.vec());
                    visit(&Solid {
                        layer: id,
                        cell,
                        outline: Outline::few(WorldRect::new(DVec2::ZERO, size).corners(), place),
                    });
                }
            }
        }
    }
}

impl Layer {
    /// The outline of one of its objects.
    pub(super) fn outline_of<'a>(&self, object: &'a Object) -> Outline<'a> {
        // Pictures stand upright on any grid.
        let is_picture = matches!(object.shape, Shape::Tile(_) | Shape::Text { .. });
        let place = DAffine2::from_translation(self.grid.project(object.position).vec() + self.offset.vec());
        Outline::of_object(object, if is_picture { DMat2::IDENTITY } else { self.grid.projection().matrix2 }, place)
    }

    /// A block with every cell that reaches into an area of the map, or whose anchor lies within `reach` of it.
    pub(crate) fn cells_near(&self, area: WorldRect, reach: f64) -> Option<CellRect> {
        const FAR: DVec2 = DVec2::splat(1e15);
        let reach = self.grid.cell_reach().max(DVec2::splat(reach));
        let own = area.shifted(-self.offset.vec());
        let anchors = WorldRect::new((own.min.vec() - reach).max(-FAR), (own.max.vec() + reach).min(FAR));
        own.min.vec().cmple(own.max.vec()).all().then(|| self.grid.cells_anchored_in(anchors))
    }
}
