//! An object by itself, as a layer or a tile's collision shapes hold it.

use super::classes::Classes;
use super::schema;
use crate::Result;
use crate::files::text;
use crate::map::{Object, Presence, Shape, WorldPos};

/// The point of a tile object that a tileset's alignment names, if it names one.
pub fn pivot(alignment: &str) -> Option<[f64; 2]> {
    let points = [
        ("topleft", [0.0, 0.0]),
        ("top", [0.5, 0.0]),
        ("topright", [1.0, 0.0]),
        ("left", [0.0, 0.5]),
        ("center", [0.5, 0.5]),
        ("right", [1.0, 0.5]),
        ("bottomleft", [0.0, 1.0]),
        ("bottom", [0.5, 1.0]),
        ("bottomright", [1.0, 1.0]),
    ];
    text::choose("object alignment", alignment, points).ok()
}

/// An object as it is written, leaving its template, tile and class aside.
pub fn plain(raw: &schema::Object, classes: &Classes) -> Object {
    let points = |points: &[schema::Point]| points.iter().map(|point| WorldPos::new(point.x, point.y)).collect();
    let shape = match raw {
        schema::Object { ellipse: true, .. } => Shape::Ellipse,
        schema::Object { capsule: true, .. } => Shape::Capsule,
        schema::Object { point: true, .. } => Shape::Point,
        schema::Object { polygon: Some(outline), .. } => Shape::Polygon(points(outline)),
        schema::Object { polyline: Some(outline), .. } => Shape::Polyline(points(outline)),
        schema::Object { text: Some(label), .. } => Shape::Text { text: label.text.clone() },
        _ => Shape::Rectangle,
    };
    Object {
        id: raw.id,
        name: raw.name.clone().unwrap_or_default(),
        class: raw.class.clone().or(raw.r#type.clone()).unwrap_or_default(),
        position: WorldPos::new(raw.x, raw.y),
        pivot: [0.0; 2],
        width: raw.width.unwrap_or(0.0),
        height: raw.height.unwrap_or(0.0),
        rotation: raw.rotation.unwrap_or(0.0),
        visible: raw.visible.unwrap_or(true),
        presence: Presence::Both,
        shape,
        properties: classes.convert(&raw.properties),
        picture: Default::default(),
        origin: Default::default(),
    }
}

/// An object with the defaults of its class, and the reality that it then has.
pub fn completed(object: Object, classes: &Classes) -> Result<Object> {
    let properties = classes.completed(object.properties, &object.class, "object");
    Ok(Object { presence: properties.presence()?, properties, ..object })
}
