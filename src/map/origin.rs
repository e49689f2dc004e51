//! What a Tiled file said of the things that were loaded from it, so that saving writes it back: what the map has no
//! field for, and which values were a thing's own and not its group's, template's or class's.

use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::DVec2;
use serde_json::Value;

use super::load::tiled::classes::Classes;
use super::load::tiled::schema;
use super::{Color, Group, Layer, Object, Presence, Properties};

/// An element's fields, named as in Tiled's JSON.
pub type Fields = serde_json::Map<String, Value>;

/// There for what came from a file. It takes no part in comparisons.
pub struct Kept<T>(Option<Arc<T>>);

impl<T> Kept<T> {
    pub fn new(origin: T) -> Self {
        Self(Some(Arc::new(origin)))
    }
}

impl<T> Deref for Kept<T> {
    type Target = Option<Arc<T>>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T> Default for Kept<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Clone for Kept<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Kept<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> std::fmt::Debug for Kept<T> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("..")
    }
}

/// The fields of one of the schema's elements that differ from its defaults.
pub fn fields_of<T: serde::Serialize + Default>(element: &T) -> Fields {
    let [Ok(Value::Object(mut own)), Ok(defaults)] = [element, &T::default()].map(serde_json::to_value) else {
        return Fields::new();
    };
    own.retain(|key, value| *value != defaults[key]);
    own
}

pub struct SectionOrigin {
    /// Absolute, unless a loader's reader gave it. Paths in the section start from here.
    pub file: PathBuf,
    /// Where its origin lies in the map.
    pub place: DVec2,
    /// Empty for an LDtk level.
    pub written: Fields,
    pub classes: Arc<Classes>,
    /// Groups that hold no layer, each after those that hold it, with the number of the section's layers before it.
    pub empty_groups: Vec<(usize, Vec<Arc<Group>>)>,
}

/// What a group hands down to its layers.
#[derive(Clone, Copy, PartialEq)]
pub struct Style {
    pub visible: bool,
    pub opacity: f32,
    pub tint: Color,
    /// From the section's origin.
    pub offset: DVec2,
    pub parallax: [f64; 2],
    pub presence: Presence,
    pub solid: bool,
    pub sorted: bool,
    pub shadow: Option<bool>,
    pub unlit: bool,
}

impl Style {
    pub const PLAIN: Self = Self {
        visible: true,
        opacity: 1.0,
        tint: Color::WHITE,
        offset: DVec2::ZERO,
        parallax: [1.0; 2],
        presence: Presence::Both,
        solid: false,
        sorted: false,
        shadow: None,
        unlit: false,
    };

    pub fn of(layer: &Layer, place: DVec2) -> Self {
        let &Layer { visible, opacity, tint, parallax, presence, solid, shadow, unlit, .. } = layer;
        Self {
            visible,
            opacity,
            tint,
            offset: layer.offset.vec() - place,
            parallax,
            presence,
            solid,
            shadow,
            unlit,
            sorted: layer.y_sort.is_some(),
        }
    }
}

/// Of a layer or a group.
pub struct LayerOrigin {
    /// Without what it holds.
    pub written: Fields,
    /// As they were loaded, with all that was inherited.
    pub properties: Properties,
    pub style: Style,
    pub parent_style: Style,
}

pub struct ObjectOrigin {
    pub written: schema::Object,
    /// Its template's text, if it has none of its own.
    pub text: Option<schema::Text>,
    /// As it was loaded, with all that was inherited.
    pub loaded: Object,
}

pub struct TilesetOrigin {
    /// The file that holds it, and whether that holds nothing else.
    pub file: Arc<Path>,
    pub external: bool,
    /// Whether it or its tiles have properties from their classes.
    pub inherits: bool,
    pub written: Fields,
}
