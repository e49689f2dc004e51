//! Tiled objects and LDtk entities, as data.

use glam::DVec2;

use super::{Presence, Properties, TileId, WorldPos, WorldRect};

/// The outline of an [`Object`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A rectangle of the object's size. LDtk entities are rectangles.
    #[default]
    Rectangle,
    /// An ellipse that fills the object's size.
    Ellipse,
    /// A rectangle with fully rounded ends.
    Capsule,
    /// A single point.
    Point,
    /// A closed outline, relative to the object's position.
    Polygon(Vec<WorldPos>),
    /// An open outline, relative to the object's position.
    Polyline(Vec<WorldPos>),
    /// Text, whose picture its layer holds as a [`Stamp`](super::Stamp).
    #[non_exhaustive]
    Text {
        /// What it says.
        text: String,
    },
    /// A tile, which its layer also holds as a [`Stamp`](super::Stamp). One that is past
    /// [`TILE_SIDE`](super::limits::TILE_SIDE) is cut into several stamps, and this is the first piece.
    Tile(TileId),
}

/// Something placed on a layer, with its template already applied.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Object {
    /// Tiled's id, which [`Property::Object`](super::Property::Object) refers to; 0 in LDtk.
    pub id: u32,
    /// Tiled's name, or LDtk's `iid`.
    pub name: String,
    /// Tiled's class, or LDtk's entity identifier.
    pub class: String,
    /// The position as the editor states it, before the layer's offset. [`Grid::project`](super::Grid::project)
    /// gives its place in the picture.
    pub position: WorldPos,
    /// Which point of the object lies at `position`: (0, 0) is its top left corner and (1, 1) its bottom right.
    pub pivot: [f64; 2],
    /// The width in pixels.
    pub width: f64,
    /// The height in pixels.
    pub height: f64,
    /// Degrees clockwise around `position`.
    pub rotation: f64,
    /// Whether the editor shows it.
    pub visible: bool,
    /// The realities in which it exists, if its layer does.
    pub presence: Presence,
    /// Its outline.
    pub shape: Shape,
    /// Its custom properties or fields.
    pub properties: Properties,
}

impl Object {
    /// Its rectangle before any rotation, in the units of [`Self::position`].
    pub fn bounds(&self) -> WorldRect {
        let size = DVec2::new(self.width, self.height);
        let corner = self.position.vec() - DVec2::from(self.pivot) * size;
        WorldRect::new(corner, corner + size)
    }
}
