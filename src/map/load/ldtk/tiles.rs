//! Puts the tiles of an LDtk layer where the editor draws them.

use glam::{BVec2, DVec2, IVec2};

use super::schema;
use super::tileset::TilesetImage;
use crate::Result;
use crate::map::load::builder::Builder;
use crate::map::*;

/// The first tile that exactly fills a cell goes into it. Any other becomes a stamp, which is drawn over the cells,
/// so every later tile that it touches must become one too. Returns a rectangle around them all.
pub fn place(
    builder: &mut Builder,
    layer: LayerId,
    raw: &schema::Layer,
    definition: &schema::LayerDefinition,
    sheet: &mut TilesetImage,
) -> Result<WorldRect> {
    let extent = builder.map.layer(layer).extent;
    let cell = f64::from(raw.grid_size);
    let side = f64::from(sheet.side);
    let pivot = DVec2::new(definition.tile_pivot_x, definition.tile_pivot_y);
    let auto = Pivots { in_cell: pivot, in_tile: DVec2::ZERO };
    // The editor takes the pivot's x for both axes of the cell.
    let painted = Pivots { in_cell: DVec2::splat(pivot.x), in_tile: pivot };
    let tiles =
        raw.auto_layer_tiles.iter().map(|tile| (tile, auto)).chain(raw.grid_tiles.iter().map(|tile| (tile, painted)));

    let mut taken = vec![false; raw.columns as usize * raw.rows as usize];
    let index = |cell: IVec2| cell.y as usize * raw.columns as usize + cell.x as usize;
    let mut covered = WorldRect::around([]);
    for (placed, pivots) in tiles {
        let Some(tile) = sheet.tile(builder, placed)? else { continue };
        let corner = pivots.corner(placed, cell, side);
        covered = covered.union(WorldRect::new(corner, corner + side));
        let cells = CellRect {
            min: (corner / cell).floor().as_ivec2(),
            max: (((corner + side) / cell).ceil() - 1.0).as_ivec2(),
        };
        let fills_cell = side == cell && cells.min == cells.max && extent.contains(cells.min);
        let map = &mut builder.map;
        if fills_cell && !std::mem::replace(&mut taken[index(cells.min)], true) {
            map.set(layer, TilePos::new(cells.min.x, cells.min.y), Some(tile))?;
            continue;
        }
        let stamp = Stamp::new(tile, WorldPos::at(corner + DVec2::Y * side));
        stamp.check()?;
        let content = &mut map.layer_mut(layer).content;
        let serial = content.stamps.push(stamp);
        let Some(cells) = cells.intersection(extent) else { continue };
        content.occupy(cells);
        for touched in cells.cells() {
            taken[index(touched)] = true;
            content.stamps.stacked.entry(touched).or_default().push(serial);
        }
    }
    Ok(covered)
}

/// The point of a tile that is laid on a point of its cell, each as shares of the side.
#[derive(Clone, Copy)]
struct Pivots {
    in_cell: DVec2,
    in_tile: DVec2,
}

impl Pivots {
    /// A tile's top left corner. To flip one, the editor moves it on by a cell and mirrors it about its pivot.
    fn corner(self, tile: &schema::Tile, cell: f64, side: f64) -> DVec2 {
        let flipped = BVec2::new(tile.f & 1 != 0, tile.f & 2 != 0);
        let from_pivot = DVec2::select(flipped, cell - (1.0 - self.in_tile) * side, -self.in_tile * side);
        IVec2::from(tile.px).as_dvec2() + self.in_cell * cell + from_pivot
    }
}
