//! Finds what a view draws at a pixel, by the pictures on the CPU.

use glam::DVec2;

use super::depth::{Rank, sorted_together};
use super::{Circle, ScreenPos, View, runs, visibility};
use crate::map::{Layer, LayerId, Reality, Stamp, StampId, TileId, TileMap, TilePos, WorldPos, WorldRect};
use crate::render::DynamicTiles;

/// What lies under the pointer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Picked {
    /// Its layer.
    pub layer: LayerId,
    /// What in that layer it is.
    pub item: Item,
    /// The tile that it shows.
    pub tile: TileId,
    /// The reality that shows at that pixel.
    pub reality: Reality,
}

/// Something that a layer draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Item {
    /// The tile of this cell, or one that LDtk stacks on it.
    Cell(TilePos),
    /// The picture of the object with this index in [`Layer::objects`].
    Object(usize),
    /// This stamp, whether or not it was added with a handle.
    Stamp(StampId),
    /// The dynamic tile with this index among the layer's. Those that [`DynamicTiles::clear_for`] has dropped do not
    /// count, so use `clear` where the index must be the order of pushing.
    Dynamic(usize),
}

/// Something that may cover the pixel: its foot, its place in its layer's order, and how it is drawn.
type Candidate = (f64, (u8, i32, i32), Item, Stamp);

impl View {
    /// The topmost cell, stamp or dynamic tile that is not transparent at the pixel that holds `point`. It follows the
    /// camera, sorting, animation, the ripple and the lens, but not materials, and allocates nothing.
    ///
    /// For a picture that is enlarged, [`Upscaler::picture_from_target`](crate::render::Upscaler::picture_from_target)
    /// gives the point.
    pub fn pick(&self, map: &TileMap, dynamic: &DynamicTiles, point: ScreenPos) -> Option<Picked> {
        // As in drawing, an edge on the very middle of a pixel goes right and down.
        let pixel = point.vec().floor() + 0.5 - 1.0 / 128.0;
        let pixel = ScreenPos::new(pixel.x, pixel.y);
        let world = self.camera.world_from_screen(pixel);
        let holds = |circle: Circle| circle.center.distance(world) < circle.radius;
        let is_other = self.ripple.is_some_and(|ripple| !holds(ripple)) != self.lens.is_some_and(holds);
        let reality = if is_other { self.reality.other() } else { self.reality };

        let mut best: Option<(_, Picked)> = None;
        for (id, layer) in map
            .layers()
            .rev()
            .filter(|(id, layer)| self.includes(*id) && layer.is_seen() && layer.presence.includes(reality))
        {
            if best.is_some_and(|(_, found)| layer.y_sort.is_none() || !sorted_together(map, id, found.layer)) {
                break;
            }
            let point = self.layer_from_screen(layer, pixel);
            let statics = layer.shows(point).then(|| cells(map, layer, point).chain(stamps(map, id, point)));
            let sprites = dynamic.on(id).records.iter().zip(0..).filter_map(|(record, index)| {
                let stamp = record.stamp(&dynamic.poses, map, self.time)?;
                let foot = f64::from(record.position[1]) / 16.0 + dynamic.foot_from_top(map, record);
                Some((foot, (2, index, 0), Item::Dynamic(index as usize), stamp))
            });
            for (foot, order, item, stamp) in statics.into_iter().flatten().chain(sprites) {
                let rank = (layer.y_sort.map(|_| Rank::rounded(foot + layer.offset.y)), id, order);
                if best.is_none_or(|(top, _)| rank > top)
                    && map.color_at(&stamp, point, reality, self.time.as_millis() as u32).a > 0
                {
                    best = Some((rank, Picked { layer: id, item, tile: stamp.tile, reality }));
                }
            }
        }
        let ((_, _, (_, index, _)), picked) = best?;
        let Item::Stamp(_) = picked.item else { return Some(picked) };
        let layer = map.layer(picked.layer);
        let cell = layer.grid.cell_at(self.layer_from_screen(layer, pixel));
        let stacked = layer.content.stamps.stack(cell.vec()).any(|(other, _)| other == index as usize);
        let item = if stacked { Item::Cell(cell) } else { picked.item };
        Some(Picked { item: layer.object_of_stamp(index as usize).map_or(item, Item::Object), ..picked })
    }
}

fn cells(map: &TileMap, layer: &Layer, point: WorldPos) -> impl Iterator<Item = Candidate> {
    let reach = DVec2::splat(layer.content.used.iter().map(|&tile| map.tile(tile).reach()).fold(0.0, f32::max).into());
    let near = visibility::cells_reaching(layer, WorldRect { min: point, max: point }, -reach, reach)
        .filter(|_| point.vec().is_finite());
    near.into_iter().flat_map(|near| map.tiles_in(layer, near)).map(|(cell, tile)| {
        let (row, place) = runs::order(&layer.grid, cell);
        let anchor = layer.grid.anchor(cell) + layer.row_shifts[(row & 1) as usize];
        let foot = anchor.y + layer.grid.below_anchor() + f64::from(map.tile(tile).sort_offset);
        (foot, (0, row, place), Item::Cell(TilePos::at(cell)), Stamp::new(tile, WorldPos::at(anchor)))
    })
}

fn stamps(map: &TileMap, id: LayerId, point: WorldPos) -> impl Iterator<Item = Candidate> {
    let layer = map.layer(id);
    let copy = DVec2::select(
        layer.repeat.cmpgt(DVec2::ZERO),
        (point.vec() / layer.repeat).floor() * layer.repeat,
        DVec2::ZERO,
    );
    layer.stamps().iter().zip(0..).map(move |(stamp, index)| {
        let foot = stamp.position.y + f64::from(stamp.sort_offset) + f64::from(map.tile(stamp.tile).sort_offset);
        let foot = if layer.repeat == DVec2::ZERO { foot } else { f64::NEG_INFINITY };
        (
            foot,
            (1, index, 0),
            Item::Stamp(map.stamp_id(id, index as usize)),
            Stamp { position: WorldPos::at(stamp.position.vec() + copy), ..*stamp },
        )
    })
}
