//! Where Tiled exports the tiles of an isometric grid whose cells have an odd width or height.
//!
//! Half of such a cell is no whole pixel. Tiled finds the cell at the top left of what a layer can cover, and steps from
//! there by halves that it rounds down. So every other row lies a little to one side, and all may lie half a pixel low.

use glam::{DVec2, IVec2};

use crate::map::{CellRect, Grid, Orientation};

/// How far the tiles of a layer's tilesets can reach from their cells.
#[derive(Clone, Copy, Default)]
pub struct Reach {
    pub longest_side: u32,
    /// The greatest offset of a tileset, to the right and down.
    pub offset: IVec2,
}

/// The shift of the even and the odd rows of a layer whose tiles lie in the blocks `filled`.
pub fn row_shifts(grid: Grid, filled: CellRect, reach: Reach) -> [DVec2; 2] {
    let mut shifts = [DVec2::ZERO; 2];
    let Orientation::Isometric { rows } = grid.orientation else { return shifts };
    let size = grid.cell_size();
    let half = (size / 2.0).floor();
    let origin = DVec2::X * (f64::from(rows) * size.x / 2.0).floor();
    let corner = DVec2::new((filled.min.x - filled.max.y - 1).into(), filled.min.element_sum().into());
    let margin = reach.offset.as_dvec2() + DVec2::X * (f64::from(reach.longest_side) - size.x).max(0.0);
    let start = (corner * size / 2.0).trunc() + origin - margin;

    let along = (start - origin) / size;
    let mut cell = DVec2::new(along.y + along.x, along.y - along.x).floor().as_ivec2();
    let mut foot = grid.anchor(cell) + DVec2::X * (size.x / 2.0 - half.x);
    // To the neighbour above that is on the side of `start`.
    let side = if start.x - foot.x < half.x { -1.0 } else { 1.0 };
    let mut next_side = side;
    if foot.y - start.y > half.y {
        cell -= if side < 0.0 { IVec2::X } else { IVec2::Y };
        foot += DVec2::new(side * half.x, -half.y);
        next_side = -side;
    }
    let next_cell = cell + if next_side < 0.0 { IVec2::Y } else { IVec2::X };
    let next_foot = foot + DVec2::new(next_side * half.x, size.y / 2.0);
    for (cell, foot) in [(cell, foot), (next_cell, next_foot)] {
        shifts[(cell.element_sum() & 1) as usize] = foot.with_x(foot.x.trunc()) - grid.anchor(cell);
    }
    shifts
}
