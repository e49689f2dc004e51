//! Where cells lie in the picture, for each of Tiled's orientations.

use glam::{DAffine2, DMat2, DVec2, IVec2};

use super::{CellRect, TilePos, WorldPos, WorldRect, limits};
use crate::error::bail;
use crate::{Limit, Result};

/// A direction in the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// Across.
    X,
    /// Down.
    Y,
}

/// The shape of a grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Orientation {
    /// Rectangles.
    #[default]
    Orthogonal,
    /// Diamonds, with columns running down to the right.
    Isometric {
        /// The map's height in cells, which puts its left corner at x = 0.
        rows: u32,
    },
    /// Hexagons, or staggered diamonds if `side` is 0.
    Staggered {
        /// `X` shifts every other column down; `Y` shifts every other row right.
        axis: Axis,
        /// Whether the even columns or rows are the shifted ones.
        even: bool,
        /// The length of a hexagon's sides along `axis`, in pixels.
        side: u32,
    },
    /// Parallelograms.
    Oblique {
        /// How far each row is shifted right, and each column down, in pixels.
        skew: [i32; 2],
    },
}

/// The order in which an orthogonal or oblique layer's cells are drawn, which shows where tiles overlap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RenderOrder {
    /// Rows from the top, each from the left.
    #[default]
    RightDown,
    /// Rows from the bottom, each from the left.
    RightUp,
    /// Rows from the top, each from the right.
    LeftDown,
    /// Rows from the bottom, each from the right.
    LeftUp,
}

/// The layout of a layer's cells. The default is orthogonal, with cells of 32 px.
///
/// ```
/// use twinscape::map::{Grid, Orientation, TilePos, WorldPos};
///
/// let grid = Grid::new(Orientation::Isometric { rows: 4 }, 64, 32);
/// assert_eq!(grid.center(TilePos::new(1, 0)), WorldPos::new(160.0, 32.0));
/// assert_eq!(grid.cell_at(WorldPos::new(160.0, 32.0)), TilePos::new(1, 0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grid {
    /// The shape of the cells.
    pub orientation: Orientation,
    /// A cell's width in pixels.
    pub cell_width: u32,
    /// A cell's height in pixels.
    pub cell_height: u32,
    /// The drawing order.
    pub order: RenderOrder,
}

impl Default for Grid {
    fn default() -> Self {
        Self::new(Orientation::Orthogonal, 32, 32)
    }
}

impl Grid {
    /// A grid whose cells have this size in pixels.
    pub const fn new(orientation: Orientation, cell_width: u32, cell_height: u32) -> Self {
        Self { orientation, cell_width, cell_height, order: RenderOrder::RightDown }
    }

    /// The middle of a cell.
    pub fn center(&self, cell: TilePos) -> WorldPos {
        let half = match self.orientation {
            Orientation::Oblique { .. } => self.lattice().0 * DVec2::new(0.5, -0.5),
            _ => self.cell_box() * DVec2::new(0.5, -0.5),
        };
        WorldPos::at(self.anchor(cell.vec()) + half)
    }

    /// The cell whose outline holds a point.
    pub fn cell_at(&self, point: WorldPos) -> TilePos {
        let rough = self.cell_coordinates(point.vec()).floor().as_ivec2();
        let rough = rough.clamp(IVec2::MIN + 1, IVec2::MAX - 1);
        let Orientation::Staggered { axis, side, .. } = self.orientation else { return TilePos::new(rough.x, rough.y) };
        // A measure of distance that is 1 on a cell's outline. Outlines tile the plane, so the nearest cell is it.
        let half = self.cell_box() / 2.0;
        let distance = |cell: &TilePos| {
            let away = (point.vec() - self.center(*cell).vec()).abs();
            let (along, across) = if axis == Axis::X { (0, 1) } else { (1, 0) };
            let slope = (half[along] - f64::from(side) / 2.0) / half[across];
            (away[across] / half[across]).max((away[along] + away[across] * slope) / half[along])
        };
        let near = (0..9).map(|index| TilePos::new(rough.x + index % 3 - 1, rough.y + index / 3 - 1));
        near.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or_default()
    }

    /// The cells that share an edge with a cell, clockwise: six for hexagons, and otherwise four.
    pub fn neighbors(&self, cell: TilePos) -> impl Iterator<Item = TilePos> + use<> {
        let also = match self.orientation {
            Orientation::Staggered { axis: Axis::Y, side: 1.., .. } => Some(1),
            Orientation::Staggered { axis: Axis::X, side: 1.., .. } => Some(3),
            _ => None,
        };
        let around = self.around(cell.vec()).into_iter().zip(0..);
        around.filter(move |(_, index)| index % 2 == 0 || Some(index % 4) == also).map(|(cell, _)| TilePos::at(cell))
    }

    /// The eight cells around one, clockwise, in the order of Tiled's terrains: the even ones share an edge with it.
    pub(crate) fn around(&self, cell: IVec2) -> [IVec2; 8] {
        let steps = match self.orientation {
            Orientation::Staggered { axis: Axis::Y, even, .. } => {
                let right = (cell.y & 1) ^ i32::from(even);
                [[right, -1], [1, 0], [right, 1], [0, 2], [right - 1, 1], [-1, 0], [right - 1, -1], [0, -2]]
            }
            Orientation::Staggered { axis: Axis::X, even, .. } => {
                let down = (cell.x & 1) ^ i32::from(even);
                [[1, down - 1], [2, 0], [1, down], [0, 1], [-1, down], [-2, 0], [-1, down - 1], [0, -1]]
            }
            _ => [[0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1]],
        };
        steps.map(|step| cell.saturating_add(step.into()))
    }

    /// The corners of a cell, in order: six for hexagons, and otherwise four.
    pub fn outline(&self, cell: TilePos) -> impl Iterator<Item = WorldPos> + use<> {
        let half = self.cell_box() / 2.0;
        let (steps, _) = self.lattice();
        // One half of them. The rest lie opposite.
        let [first, second, third] = match self.orientation {
            Orientation::Staggered { axis: Axis::Y, side, .. } => {
                let side = f64::from(side) / 2.0;
                [DVec2::new(0.0, -half.y), DVec2::new(half.x, -side), DVec2::new(half.x, side)]
            }
            Orientation::Staggered { axis: Axis::X, side, .. } => {
                let side = f64::from(side) / 2.0;
                [DVec2::new(-half.x, 0.0), DVec2::new(-side, -half.y), DVec2::new(side, -half.y)]
            }
            _ => [-0.5, 0.5, 0.5].map(|across| steps * DVec2::new(across, -0.5)),
        };
        let center = self.center(cell).vec();
        let corners = [first, second, third].into_iter().take(if second == third { 2 } else { 3 });
        corners.clone().chain(corners.map(|corner| -corner)).map(move |corner| WorldPos::at(center + corner))
    }

    /// How far below its anchor a cell's box ends.
    pub(crate) fn below_anchor(&self) -> f64 {
        if let Orientation::Oblique { skew: [_, y] } = self.orientation { y.max(0).into() } else { 0.0 }
    }

    /// How far from its anchor a cell's outline can lie, on either axis.
    pub(crate) fn cell_reach(&self) -> DVec2 {
        (self.lattice().0.abs() * DVec2::ONE).max(self.cell_box())
    }

    /// What [`Self::project`] does.
    pub(crate) fn projection(&self) -> DAffine2 {
        let [origin, x, y] = [DVec2::ZERO, DVec2::X, DVec2::Y].map(|point| self.project(WorldPos::at(point)).vec());
        DAffine2::from_cols(x - origin, y - origin, origin)
    }

    /// Where an [`Object::position`](super::Object::position) lies in the picture.
    pub fn project(&self, position: WorldPos) -> WorldPos {
        let (axes, origin) = self.lattice();
        WorldPos::at(match self.orientation {
            Orientation::Isometric { .. } => axes * position.vec() / f64::from(self.cell_height) + origin,
            Orientation::Oblique { .. } => axes * (position.vec() / self.cell_size()),
            _ => position.vec(),
        })
    }

    pub(crate) fn check(&self) -> Result<()> {
        let side = if let Orientation::Staggered { side, .. } = self.orientation { side } else { 0 };
        let width = self.cell_width;
        let height = self.cell_height;
        if width.min(height) == 0 {
            bail!("the tile width and height are {width} and {height}; each must be 1 or more");
        }
        let longest = width.max(height).max(side);
        Limit::TileSide.check(longest, limits::TILE_SIDE, format_args!("a tile width, height or side of {longest}"))?;
        if self.lattice().0.determinant() == 0.0 {
            bail!("the grid's cells have no area");
        }
        Ok(())
    }

    pub(crate) fn cell_size(&self) -> DVec2 {
        DVec2::new(self.cell_width.into(), self.cell_height.into())
    }

    /// The size of the box around a cell. Tiled rounds staggered cells down so that half of one is whole.
    fn cell_box(&self) -> DVec2 {
        let Orientation::Staggered { axis, side, .. } = self.orientation else { return self.cell_size() };
        let side = if axis == Axis::X { DVec2::X } else { DVec2::Y } * f64::from(side);
        ((self.cell_size() - side) / 2.0).trunc() * 2.0 + side
    }

    /// The steps from one column and row to the next, leaving staggering out, and where the corner of cell (0, 0) is.
    fn lattice(&self) -> (DMat2, DVec2) {
        let DVec2 { x: w, y: h } = self.cell_box();
        let (steps, left) = match self.orientation {
            Orientation::Orthogonal => ([w, 0.0, 0.0, h], 0.0),
            Orientation::Isometric { rows } => {
                ([w / 2.0, h / 2.0, -w / 2.0, h / 2.0], (f64::from(rows) * w / 2.0).floor())
            }
            Orientation::Staggered { axis: Axis::X, side, .. } => ([(w + f64::from(side)) / 2.0, 0.0, 0.0, h], 0.0),
            Orientation::Staggered { axis: Axis::Y, side, .. } => ([w, 0.0, 0.0, (h + f64::from(side)) / 2.0], 0.0),
            Orientation::Oblique { skew: [x, y] } => ([w, y.into(), x.into(), h], 0.0),
        };
        (DMat2::from_cols_array(&steps), DVec2::new(left, 0.0))
    }

    fn cell_coordinates(&self, point: DVec2) -> DVec2 {
        if self.orientation == Orientation::Orthogonal {
            return point / self.cell_size();
        }
        let (axes, origin) = self.lattice();
        axes.inverse() * (point - origin)
    }

    /// The point on which a cell's tile stands with its bottom left corner.
    pub(crate) fn anchor(&self, cell: IVec2) -> DVec2 {
        let (axes, origin) = self.lattice();
        let size = self.cell_box();
        let shifted = |index: i32, even: bool| f64::from((index & 1) ^ i32::from(even)) / 2.0;
        let corner = axes * cell.as_dvec2() + origin;
        corner
            + match self.orientation {
                Orientation::Orthogonal | Orientation::Oblique { .. } => axes.y_axis,
                Orientation::Isometric { .. } => DVec2::new(-size.x / 2.0, size.y),
                Orientation::Staggered { axis: Axis::X, even, .. } => {
                    size * DVec2::new(0.0, 1.0 + shifted(cell.x, even))
                }
                Orientation::Staggered { axis: Axis::Y, even, .. } => size * DVec2::new(shifted(cell.y, even), 1.0),
            }
    }

    /// A block that holds every cell whose anchor lies in `area`.
    pub(crate) fn cells_anchored_in(&self, area: WorldRect) -> CellRect {
        let to_corner = self.lattice().1 - self.anchor(IVec2::ZERO);
        let span = WorldRect::around(area.shifted(to_corner).corners().map(|corner| self.cell_coordinates(corner)));
        let slack = if matches!(self.orientation, Orientation::Staggered { .. }) { 1.0 } else { 1e-6 };
        let limit = DVec2::splat(f64::from(limits::COORDINATE) * 2.0);
        let cell = |point: DVec2| point.max(-limit).min(limit).as_ivec2();
        CellRect { min: cell((span.min.vec() - slack).ceil()), max: cell((span.max.vec() + slack).floor()) }
    }

    /// The rectangle that the outlines of a block of cells fill.
    pub(crate) fn bounds(&self, cells: CellRect) -> WorldRect {
        if let Orientation::Staggered { .. } = self.orientation {
            let size = self.cell_box();
            let edges = [cells.min, (cells.min + 1).min(cells.max), (cells.max - 1).max(cells.min), cells.max];
            let edges = (0..16).map(|index| IVec2::new(edges[index % 4].x, edges[index / 4].y));
            let boxes = edges.map(|cell| self.anchor(cell)).map(|at| [at - DVec2::Y * size, at + DVec2::X * size]);
            return WorldRect::around(boxes.flatten());
        }
        let (axes, origin) = self.lattice();
        let block = WorldRect::new(cells.min.as_dvec2(), cells.max.as_dvec2() + 1.0);
        // Tiled frames in whole pixels, which drops the half that diamonds of an odd size can leave.
        let exact = WorldRect::around(block.corners().map(|corner| axes * corner));
        let min = exact.min.vec().trunc() + origin;
        WorldRect::new(min, min + (exact.max.vec() - exact.min.vec()).floor())
    }
}
