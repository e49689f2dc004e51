//! Reads object layers and templates. Every object becomes data, and a tile object also a stamp.

use std::rc::Rc;

use glam::{DVec2, Vec2};

use super::layers::MapReader;
use super::tileset::{self, Sheets};
use super::{properties, schema};
use crate::error::{Context, bail};
use crate::map::*;
use crate::{Result, text};

pub struct Template {
    object: schema::Object,
    tilesets: Sheets,
}

/// The point of a tile object that a tileset's alignment names.
pub fn pivot(alignment: &str) -> Result<Option<[f64; 2]>> {
    let names = ["topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"];
    let points = (0..9).map(|index| Some([f64::from(index % 3) / 2.0, f64::from(index / 3) / 2.0]));
    text::choose(
        "object alignment",
        alignment,
        names.into_iter().zip(points).chain([("unspecified", None), ("", None)]),
    )
}

/// An object as it is written, leaving its template and tile aside.
pub fn plain(raw: &schema::Object) -> Result<Object> {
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
    let properties = properties::convert(&raw.properties)?;
    Ok(Object {
        id: raw.id,
        name: raw.name.clone().unwrap_or_default(),
        class: raw.class.clone().or(raw.r#type.clone()).unwrap_or_default(),
        position: WorldPos::new(raw.x, raw.y),
        pivot: [0.0; 2],
        width: raw.width.unwrap_or(0.0),
        height: raw.height.unwrap_or(0.0),
        rotation: raw.rotation.unwrap_or(0.0),
        visible: raw.visible.unwrap_or(true),
        presence: properties.presence()?,
        shape,
        properties,
    })
}

impl MapReader<'_, '_> {
    pub fn read_objects(&mut self, raw: schema::Layer, mut layer: Layer) -> Result<()> {
        let mut stamps = Vec::new();
        for written in raw.objects {
            let id = written.id;
            let (object, stamp) = self.read_object(written).within(format_args!("object {id}"))?;
            if let Shape::Text { text: label } = &object.shape {
                let label = text::excerpt(label);
                self.builder.warn(format!("layer \"{}\": text object {id} ({label:?}) is not drawn", raw.name));
            }
            stamps.extend(stamp.filter(|_| object.visible).map(|stamp| (object.position.y, stamp)));
            layer.objects.push(object);
        }
        if !text::same_name(&raw.draworder, "index") {
            stamps.sort_by(|a, b| a.0.total_cmp(&b.0));
        }
        let id = self.builder.add_layer(layer)?;
        stamps.into_iter().try_for_each(|(_, stamp)| self.builder.map.add_stamp(id, stamp))
    }

    fn read_object(&mut self, mut raw: schema::Object) -> Result<(Object, Option<Stamp>)> {
        let template = raw.template.as_deref().map(|name| self.template(name)).transpose()?;
        let own_gid = raw.gid.is_some();
        let mut object = plain(&raw)?;
        if let Some(template) = &template {
            let base = &template.object;
            let own = object;
            raw = schema::Object {
                id: raw.id,
                x: raw.x,
                y: raw.y,
                name: raw.name.or(base.name.clone()),
                class: raw.class.or(raw.r#type).or(base.class.clone()),
                width: raw.width.or(base.width),
                height: raw.height.or(base.height),
                rotation: raw.rotation.or(base.rotation),
                opacity: raw.opacity.or(base.opacity),
                visible: raw.visible.or(base.visible),
                gid: raw.gid.or(base.gid),
                ..base.clone()
            };
            object = plain(&raw)?;
            object.properties = own.properties.over(&object.properties);
            object.presence = object.properties.presence()?;
            if own.shape != Shape::Rectangle {
                object.shape = own.shape;
            }
        }
        let Some(gid) = raw.gid.filter(|&gid| !tileset::is_empty(gid)) else { return Ok((object, None)) };
        let tilesets = template.as_ref().filter(|_| !own_gid).map_or(&self.tilesets, |template| &template.tilesets);
        let (tile, sheet) = tilesets.tile(&self.builder.map, gid, false)?;

        let natural = tile.texture.source.extent();
        if object.width == 0.0 || object.height == 0.0 {
            object.width = natural.x.into();
            object.height = natural.y.into();
        }
        let isometric = matches!(self.grid.orientation, Orientation::Isometric { .. });
        object.pivot = sheet.pivot.unwrap_or([if isometric { 0.5 } else { 0.0 }, 1.0]);
        let id = self.builder.map.add_tile(tile)?;
        object.shape = Shape::Tile(id);
        if let Some(data) = self.builder.map.tile_data(id) {
            object.properties = object.properties.over(&data.properties);
            object.presence = object.properties.presence()?;
            if object.class.is_empty() {
                object.class = data.class.clone();
            }
        }

        let size = Vec2::new(object.width as f32, object.height as f32);
        let scale = if sheet.keeps_aspect { Vec2::splat((size / natural).min_element()) } else { size / natural };
        let margin = (size - natural * scale) / 2.0;
        let foot = (Vec2::Y - DVec2::from(object.pivot).as_vec2()) * size + margin * Vec2::new(1.0, -1.0);
        let position = self.grid.project(object.position).vec() + (tile::rotation(object.rotation) * foot).as_dvec2();
        let stamp = Stamp {
            scale: scale.into(),
            rotation: object.rotation,
            color: Color::WHITE.with_alpha((raw.opacity.unwrap_or(1.0) * 255.0).round() as u8),
            presence: object.presence,
            ..Stamp::new(id, WorldPos::at(position))
        };
        Ok((object, Some(stamp)))
    }

    fn template(&mut self, name: &str) -> Result<Rc<Template>> {
        let path = self.builder.files.resolve(self.path, name);
        if let Some(template) = self.templates.get(&path) {
            return Ok(template.clone());
        }
        let bytes = self.builder.files.read(&path)?;
        let mut read = || {
            let mut raw: schema::Template = super::parse(&text::decode(&bytes), "template")?;
            let Some(object) = raw.object else { bail!("the template holds no object") };
            if let Some(other) = &object.template {
                bail!("a template may not refer to itself or another, but this names \"{other}\"");
            }
            raw.tilesets.extend(raw.tileset);
            Ok(Rc::new(Template { object, tilesets: self.read_tilesets(&path, raw.tilesets)? }))
        };
        let template = read().in_file(&path)?;
        self.templates.insert(path, template.clone());
        Ok(template)
    }
}
