//! Positions, each in its own unit.

use glam::{DVec2, IVec2};

/// A cell's column and row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TilePos {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl TilePos {
    /// The cell at column `x` and row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub(crate) fn vec(self) -> IVec2 {
        IVec2::new(self.x, self.y)
    }

    pub(crate) fn at(cell: IVec2) -> Self {
        Self::new(cell.x, cell.y)
    }
}

/// A block of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TileRect {
    /// Its first column and row.
    pub corner: TilePos,
    /// How many columns it has.
    pub width: u32,
    /// How many rows it has.
    pub height: u32,
}

impl TileRect {
    /// The block of this many columns and rows from `corner` on.
    pub const fn new(corner: TilePos, width: u32, height: u32) -> Self {
        Self { corner, width, height }
    }

    /// Its cells, row by row.
    pub fn iter(self) -> impl Iterator<Item = TilePos> {
        self.cells().into_iter().flat_map(CellRect::cells).map(TilePos::at)
    }

    /// Nothing if it is empty.
    pub(crate) fn cells(self) -> Option<CellRect> {
        let beyond_corner = glam::UVec2::new(self.width.checked_sub(1)?, self.height.checked_sub(1)?);
        Some(CellRect { min: self.corner.vec(), max: self.corner.vec().saturating_add_unsigned(beyond_corner) })
    }
}

/// A point in the map's pixels, as the editor shows them at 100%: x to the right, y down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WorldPos {
    /// Pixels to the right.
    pub x: f64,
    /// Pixels down.
    pub y: f64,
}

impl WorldPos {
    /// The point at (`x`, `y`).
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The point `x` to the right and `y` down from this one.
    pub const fn moved(self, x: f64, y: f64) -> Self {
        Self::new(self.x + x, self.y + y)
    }

    /// How far away another point is.
    pub fn distance(self, other: Self) -> f64 {
        self.vec().distance(other.vec())
    }

    #[inline]
    pub(crate) fn vec(self) -> DVec2 {
        DVec2::new(self.x, self.y)
    }

    pub(crate) fn at(point: DVec2) -> Self {
        Self::new(point.x, point.y)
    }
}

/// A rectangle in the map's pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WorldRect {
    /// The top left corner.
    pub min: WorldPos,
    /// The bottom right corner.
    pub max: WorldPos,
}

impl WorldRect {
    /// The rectangle of this width and height whose top left corner is `min`.
    pub const fn sized(min: WorldPos, width: f64, height: f64) -> Self {
        Self { min, max: min.moved(width, height) }
    }

    /// The same rectangle with each edge moved inwards, or outwards by a negative number.
    pub const fn inset(self, pixels: f64) -> Self {
        Self { min: self.min.moved(pixels, pixels), max: self.max.moved(-pixels, -pixels) }
    }

    /// The same rectangle, `x` to the right and `y` down.
    pub const fn moved(self, x: f64, y: f64) -> Self {
        Self { min: self.min.moved(x, y), max: self.max.moved(x, y) }
    }

    /// Whether it holds a point. The left and top edges belong to it.
    pub fn contains(&self, point: WorldPos) -> bool {
        point.vec().cmpge(self.min.vec()).all() && point.vec().cmplt(self.max.vec()).all()
    }

    /// The width in pixels.
    #[inline]
    pub fn width(&self) -> f64 {
        self.max.x - self.min.x
    }

    /// The height in pixels.
    #[inline]
    pub fn height(&self) -> f64 {
        self.max.y - self.min.y
    }

    /// The middle.
    #[inline]
    pub fn center(&self) -> WorldPos {
        WorldPos::at(self.min.vec().midpoint(self.max.vec()))
    }

    pub(crate) fn new(min: DVec2, max: DVec2) -> Self {
        Self { min: WorldPos::at(min), max: WorldPos::at(max) }
    }

    /// The smallest rectangle that holds all the points.
    pub(crate) fn around(points: impl IntoIterator<Item = DVec2>) -> Self {
        let (min, max) = points
            .into_iter()
            .fold((DVec2::INFINITY, DVec2::NEG_INFINITY), |(min, max), point| (min.min(point), max.max(point)));
        Self::new(min, max)
    }

    pub(crate) fn corners(&self) -> [DVec2; 4] {
        [self.min.vec(), DVec2::new(self.max.x, self.min.y), self.max.vec(), DVec2::new(self.min.x, self.max.y)]
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self::new(self.min.vec().min(other.min.vec()), self.max.vec().max(other.max.vec()))
    }

    /// Its far corner lies before its near one if the two do not overlap.
    pub(crate) fn intersection(self, other: Self) -> Self {
        Self::new(self.min.vec().max(other.min.vec()), self.max.vec().min(other.max.vec()))
    }

    pub(crate) fn shifted(self, by: DVec2) -> Self {
        Self::new(self.min.vec() + by, self.max.vec() + by)
    }

    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        self.min.vec().cmplt(other.max.vec()).all() && other.min.vec().cmplt(self.max.vec()).all()
    }
}

/// A block of cells. Both corners belong to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CellRect {
    pub min: IVec2,
    pub max: IVec2,
}

impl CellRect {
    pub fn sized(width: u32, height: u32) -> Self {
        Self { min: IVec2::ZERO, max: IVec2::new(width as i32, height as i32) - 1 }
    }

    pub fn count(&self) -> u64 {
        let size = (self.max.as_i64vec2() - self.min.as_i64vec2() + 1).as_u64vec2();
        size.x.saturating_mul(size.y)
    }

    /// Row by row.
    pub fn cells(self) -> impl Iterator<Item = IVec2> + Clone {
        (self.min.y..=self.max.y).flat_map(move |y| (self.min.x..=self.max.x).map(move |x| IVec2::new(x, y)))
    }

    pub fn padded(self, cells: i32) -> Self {
        Self { min: self.min - cells, max: self.max + cells }
    }

    pub fn contains(&self, cell: IVec2) -> bool {
        cell.cmpge(self.min).all() && cell.cmple(self.max).all()
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn intersection(self, other: Self) -> Option<Self> {
        let min = self.min.max(other.min);
        let max = self.max.min(other.max);
        min.cmple(max).all().then_some(Self { min, max })
    }
}
