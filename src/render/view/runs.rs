//! Cuts the cells in view into runs: short straight lines, listed in the editor's drawing order.
//!
//! This is all that knows about orientations when drawing. The shader only steps along each line.

use glam::{DVec2, IVec2};

use super::frustum::Frustum;
use crate::map::cells::{self, CHUNK};
use crate::map::{Axis, CellRect, Grid, Layer, Orientation, RenderOrder};
use crate::render::device::records::{RUN, Run};

/// A run, after its place in the drawing order.
pub type Ordered = ((i32, i32), Run);

/// The step from each cell of a run to the next.
pub fn step(grid: &Grid) -> IVec2 {
    match (grid.orientation, grid.order) {
        (Orientation::Isometric { .. }, _) => IVec2::new(1, -1),
        (Orientation::Staggered { axis: Axis::X, .. }, _) => IVec2::new(2, 0),
        (Orientation::Staggered { .. }, _) | (_, RenderOrder::RightDown | RenderOrder::RightUp) => IVec2::X,
        _ => IVec2::NEG_X,
    }
}

/// The same step in pixels.
pub fn pixel_step(grid: &Grid) -> DVec2 {
    grid.anchor(step(grid)) - grid.anchor(IVec2::ZERO)
}

/// The same step between addresses in a chunk.
pub fn address_step(grid: &Grid) -> i32 {
    step(grid).dot(IVec2::new(1, CHUNK))
}

/// A cell's place in the editor's drawing order: its row of the picture, and its place in that.
pub fn order(grid: &Grid, cell: IVec2) -> (i32, i32) {
    let row = match (grid.orientation, grid.order) {
        (Orientation::Isometric { .. }, _) => cell.element_sum(),
        // A row of the map is two rows of the picture: the higher columns, then the lower.
        (Orientation::Staggered { axis: Axis::X, even, .. }, _) => cell.y * 2 + ((cell.x & 1) ^ i32::from(even)),
        (Orientation::Staggered { .. }, _) | (_, RenderOrder::RightDown | RenderOrder::LeftDown) => cell.y,
        _ => -cell.y,
    };
    (row, cell.x * step(grid).x.signum())
}

/// Adds the runs that cover `part` of one chunk. Anchors are relative to `base`, and those outside `within` are left out.
pub fn cut(layer: &Layer, slot: u32, part: CellRect, base: DVec2, within: Option<Frustum>, runs: &mut Vec<Ordered>) {
    let CellRect { min, max } = part;
    let grid = &layer.grid;
    let step = step(grid);
    let mut line = |start: IVec2, length: i32| {
        let (rank, _) = order(grid, start);
        let shift = layer.row_shifts[(rank & 1) as usize];
        let origin = base - shift;
        let kept = within.map_or(0..length, |within| within.span(grid.anchor(start) + shift, pixel_step(grid), length));
        for done in kept.clone().step_by(RUN as usize) {
            let cell = start + step * done;
            let anchor = (grid.anchor(cell) - origin).as_vec2().into();
            let run = Run { anchor, first: cells::address(slot, cell), count: RUN.min((kept.end - done) as u32) };
            runs.push(((rank, cell.x * step.x.signum()), run));
        }
    };
    match grid.orientation {
        // A row of the picture is a diagonal of the map.
        Orientation::Isometric { .. } => {
            for sum in min.element_sum()..=max.element_sum() {
                let left = min.x.max(sum - max.y);
                let right = max.x.min(sum - min.y);
                line(IVec2::new(left, sum - left), right - left + 1);
            }
        }
        Orientation::Staggered { axis: Axis::X, .. } => {
            for (y, x) in (min.y..=max.y).flat_map(|y| (min.x..=max.x).take(2).map(move |x| (y, x))) {
                line(IVec2::new(x, y), (max.x - x) / 2 + 1);
            }
        }
        _ => {
            (min.y..=max.y).for_each(|y| line(IVec2::new(if step.x < 0 { max.x } else { min.x }, y), max.x - min.x + 1))
        }
    }
}
