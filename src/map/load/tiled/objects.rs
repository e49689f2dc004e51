//! Reads object layers and templates. Every object becomes data, and a tile object also a stamp.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use glam::{DVec2, Vec2};

use super::document::parse;
use super::schema;
use super::shapes::plain;
use super::tileset::{self, GidTable, TilesetReader};
use crate::Result;
use crate::error::{ErrorContext, bail};
use crate::files::text;
use crate::map::load::builder::Builder;
use crate::map::*;

struct LoadedTemplate {
    object: schema::Object,
    gids: GidTable,
}

/// Reads the objects of one map.
pub struct ObjectReader<'a> {
    path: &'a Path,
    grid: Grid,
    gids: &'a GidTable,
    /// For the tilesets that templates name.
    tilesets: TilesetReader,
    templates: HashMap<PathBuf, Rc<LoadedTemplate>>,
}

impl<'a> ObjectReader<'a> {
    pub fn new(path: &'a Path, grid: Grid, gids: &'a GidTable, tilesets: TilesetReader) -> Self {
        Self { path, grid, gids, tilesets, templates: HashMap::new() }
    }

    pub fn read_layer(&mut self, builder: &mut Builder, raw: schema::Layer, mut layer: Layer) -> Result<()> {
        let mut stamps = Vec::new();
        for written in raw.objects {
            let id = written.id;
            let (object, stamp) = self.read_object(builder, written).within(format_args!("object {id}"))?;
            if let Shape::Text { text: label } = &object.shape {
                let label = text::excerpt(label);
                builder.warn(format!("layer \"{}\": text object {id} ({label:?}) is not drawn", raw.name));
            }
            stamps.extend(stamp.filter(|_| object.visible).map(|stamp| (object.position.y, stamp)));
            layer.objects.push(object);
        }
        if !text::same_name(&raw.draworder, "index") {
            stamps.sort_by(|a, b| a.0.total_cmp(&b.0));
        }
        let id = builder.add_layer(layer)?;
        stamps.into_iter().try_for_each(|(_, stamp)| builder.map.add_stamp(id, stamp))
    }

    fn read_object(&mut self, builder: &mut Builder, mut raw: schema::Object) -> Result<(Object, Option<Stamp>)> {
        let template = raw.template.as_deref().map(|name| self.template(builder, name)).transpose()?;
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
        let gids = template.as_ref().filter(|_| !own_gid).map_or(self.gids, |template| &template.gids);
        let (tile, style) = gids.tile(&builder.map, gid, false)?;

        let natural = tile.texture.source.extent();
        if object.width == 0.0 || object.height == 0.0 {
            object.width = natural.x.into();
            object.height = natural.y.into();
        }
        let isometric = matches!(self.grid.orientation, Orientation::Isometric { .. });
        object.pivot = style.pivot.unwrap_or([if isometric { 0.5 } else { 0.0 }, 1.0]);
        let id = builder.map.add_tile(tile)?;
        object.shape = Shape::Tile(id);
        if let Some(data) = builder.map.tile_data(id) {
            object.properties = object.properties.over(&data.properties);
            object.presence = object.properties.presence()?;
            if object.class.is_empty() {
                object.class = data.class.clone();
            }
        }

        let size = Vec2::new(object.width as f32, object.height as f32);
        let scale = if style.keeps_aspect { Vec2::splat((size / natural).min_element()) } else { size / natural };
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

    fn template(&mut self, builder: &mut Builder, name: &str) -> Result<Rc<LoadedTemplate>> {
        let path = builder.files.resolve(self.path, name);
        if let Some(template) = self.templates.get(&path) {
            return Ok(template.clone());
        }
        let bytes = builder.files.read(&path)?;
        let mut read = || {
            let mut raw: schema::Template = parse(&text::decode(&bytes), "template")?;
            let Some(object) = raw.object else { bail!("the template holds no object") };
            if let Some(other) = &object.template {
                bail!("a template may not refer to itself or another, but this names \"{other}\"");
            }
            raw.tilesets.extend(raw.tileset);
            Ok(Rc::new(LoadedTemplate { object, gids: self.tilesets.read_all(builder, &path, raw.tilesets)? }))
        };
        let template = read().in_file(&path)?;
        self.templates.insert(path, template.clone());
        Ok(template)
    }
}
