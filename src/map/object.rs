//! Tiled objects and LDtk entities: data, and for some a picture that follows them.

use glam::DVec2;

use super::origin::{Kept, ObjectOrigin};
use super::{Layer, LayerId, Presence, Properties, Stamp, TileId, TileMap, WorldPos, WorldRect};
use crate::Result;
use crate::error::bail;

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
    /// Whether it is shown. [`TileMap::show_object`] changes that.
    pub visible: bool,
    /// The realities in which it exists, if its layer does.
    pub presence: Presence,
    /// Its outline.
    pub shape: Shape,
    /// Its custom properties or fields.
    pub properties: Properties,
    pub(crate) picture: ObjectPicture,
    pub(crate) origin: Kept<ObjectOrigin>,
}

/// The stamps that draw an object.
#[derive(Clone, Debug, Default)]
pub(crate) struct ObjectPicture {
    /// As they were loaded, with the object at `loaded_at`.
    pub stamps: Vec<Stamp>,
    pub loaded_at: WorldPos,
    pub first_serial: u64,
}

/// Objects are compared by their data alone.
impl PartialEq for ObjectPicture {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Object {
    /// Its rectangle before any rotation, in the units of [`Self::position`].
    pub fn bounds(&self) -> WorldRect {
        let size = DVec2::new(self.width, self.height);
        let corner = self.position.vec() - DVec2::from(self.pivot) * size;
        WorldRect::new(corner, corner + size)
    }
}

impl Layer {
    /// The index of the object that the stamp at `index` draws.
    pub(crate) fn object_of_stamp(&self, index: usize) -> Option<usize> {
        let serial = self.content.stamps.serial(index);
        self.objects
            .iter()
            .position(|Object { picture, .. }| serial.wrapping_sub(picture.first_serial) < picture.stamps.len() as u64)
    }

    /// Brings the stamps of the object at `index` up to date with its position and visibility.
    pub(crate) fn redraw_object(&mut self, index: usize) {
        let Object { position, visible, ref picture, .. } = self.objects[index];
        let shift = self.grid.project(position).vec() - self.grid.project(picture.loaded_at).vec();
        let stamps = &mut self.content.stamps;
        for (loaded, serial) in picture.stamps.iter().zip(picture.first_serial..) {
            let presence = if visible { loaded.presence } else { Presence::Neither };
            let stamp = Stamp { position: WorldPos::at(loaded.position.vec() + shift), presence, ..*loaded };
            match stamps.find(serial) {
                Ok(index) => stamps.set(index, stamp),
                Err(index) if visible => stamps.insert(index, serial, stamp),
                Err(_) => {}
            }
        }
    }
}

impl TileMap {
    /// Gives the object with this [`id`](Object::id) a new [`position`](Object::position), and moves its picture along.
    /// Unless the layer is [sorted](Layer::y_sort), that keeps its place in the drawing order.
    pub fn move_object(&mut self, layer: LayerId, id: u32, position: WorldPos) -> Result<()> {
        let index = self.find_object(layer, id)?;
        let layer = self.layer_mut(layer);
        let WorldPos { x, y } = layer.grid.project(position);
        if !(x.abs() < 1e9 && y.abs() < 1e9) {
            bail!("object {id} cannot be moved to ({}, {})", position.x, position.y);
        }
        layer.objects[index].position = position;
        layer.redraw_object(index);
        Ok(())
    }

    /// Shows or hides an object, also one that the editor hides. Hidden text has no picture to show.
    pub fn show_object(&mut self, layer: LayerId, id: u32, visible: bool) -> Result<()> {
        let index = self.find_object(layer, id)?;
        let layer = self.layer_mut(layer);
        layer.objects[index].visible = visible;
        layer.redraw_object(index);
        Ok(())
    }

    /// Removes an object with its picture, and returns it.
    pub fn remove_object(&mut self, layer: LayerId, id: u32) -> Result<Object> {
        let index = self.find_object(layer, id)?;
        let Layer { objects, content, .. } = self.layer_mut(layer);
        let mut object = objects.remove(index);
        let picture = std::mem::take(&mut object.picture);
        for serial in (picture.first_serial..).take(picture.stamps.len()) {
            if let Ok(index) = content.stamps.find(serial) {
                content.stamps.remove(index);
            }
        }
        Ok(object)
    }

    fn find_object(&self, layer: LayerId, id: u32) -> Result<usize> {
        self.check_ids(layer, None)?;
        let Layer { name, objects, .. } = self.layer(layer);
        let mut found = (0..objects.len()).filter(|&index| objects[index].id == id);
        match [found.next(), found.next()] {
            [Some(index), None] => Ok(index),
            [None, _] => bail!("layer \"{name}\" has no object {id}"),
            _ => bail!("layer \"{name}\" has several objects with the id {id}; change its `objects` instead"),
        }
    }
}
