//! Writes objects, and stamps as tile objects.

use std::mem::discriminant;

use glam::{BVec2, DVec2, Vec2};
use serde_json::Value;

use super::layers::LayerWriter;
use super::properties::{self, Context};
use super::{Output, put};
use crate::Result;
use crate::map::load::tiled::{gids, schema};
use crate::map::origin::{Fields, fields_of};
use crate::map::*;

/// All of an object but its tile. What is still as it was loaded is written as it was, so a template keeps its say.
pub fn fields(object: &Object, id: u32, position: DVec2, context: Context, output: &mut Output) -> Fields {
    fn stated<T: PartialEq + Clone>(now: &T, loaded: Option<&T>, written: Option<T>) -> Option<T> {
        if loaded == Some(now) { written } else { Some(now.clone()) }
    }
    let origin = object.origin.as_deref();
    let loaded = origin.map(|origin| &origin.loaded);
    let written = origin.map(|origin| origin.written.clone()).unwrap_or_default();
    let mut raw = schema::Object {
        id,
        template: written.template.as_deref().map(|path| output.rebased(context.file, path)),
        name: stated(&object.name, loaded.map(|it| &it.name), written.name.clone()),
        r#type: stated(&object.class, loaded.map(|it| &it.class), written.class.clone().or(written.r#type.clone())),
        class: None,
        width: stated(&object.width, loaded.map(|it| &it.width), written.width),
        height: stated(&object.height, loaded.map(|it| &it.height), written.height),
        rotation: stated(&object.rotation, loaded.map(|it| &it.rotation), written.rotation),
        visible: stated(&object.visible, loaded.map(|it| &it.visible), written.visible),
        gid: None,
        properties: Value::Null,
        ..written
    };
    if !matches!(object.shape, Shape::Tile(_)) && loaded.is_none_or(|loaded| loaded.shape != object.shape) {
        let points =
            |points: &[WorldPos]| Some(points.iter().map(|&WorldPos { x, y }| schema::Point { x, y }).collect());
        let style = raw.text.take().or(origin.and_then(|origin| origin.text.clone())).unwrap_or_default();
        [raw.ellipse, raw.capsule, raw.point] = [Shape::Ellipse, Shape::Capsule, Shape::Point]
            .map(|shape| discriminant(&shape) == discriminant(&object.shape));
        raw.polygon = if let Shape::Polygon(outline) = &object.shape { points(outline) } else { None };
        raw.polyline = if let Shape::Polyline(outline) = &object.shape { points(outline) } else { None };
        raw.text = if let Shape::Text { text } = &object.shape {
            Some(schema::Text { text: text.clone(), ..style })
        } else {
            None
        };
    }
    let mut fields = fields_of(&raw);
    fields.extend(raw.text.as_ref().map(|text| ("text".to_owned(), fields_of(text).into())));
    put(&mut fields, "x", position.x);
    put(&mut fields, "y", position.y);
    if raw.template.is_none() {
        fields.entry("visible").or_insert(true.into());
    }
    let mut own = object.properties.clone();
    if !properties::set_presence(&mut own, object.presence, Presence::Both) {
        output.warn(format_args!("object {id} is in no reality, which no property can say"));
    }
    context.put(
        &mut fields,
        &object.class,
        &own,
        origin.map(|origin| (&origin.loaded.properties, &origin.written.properties)),
        output,
    );
    fields
}

impl LayerWriter<'_> {
    fn object_id(&mut self, wanted: Option<u32>) -> u32 {
        wanted.filter(|&id| self.object_ids.insert(id)).unwrap_or_else(|| {
            self.next_object_id = self.next_object_id.saturating_add(1);
            self.next_object_id - 1
        })
    }

    fn object_gid(&mut self, tile: TileId, flip: Flip) -> Result<(u32, [f64; 2])> {
        let entry = self.tilesets.entry(tile, false, self.output)?;
        let flags = gids::flags(flip, false).unwrap_or_else(|| {
            self.output.warn("a tile that is turned by sixths is saved unturned, except in a hexagonal cell");
            0
        });
        Ok((entry.gid | flags, entry.pivot))
    }

    /// Nothing for one with a number that no file can hold.
    pub(super) fn object(&mut self, layer: &Layer, object: &Object, context: Context) -> Result<Option<Value>> {
        let points =
            if let Shape::Polygon(points) | Shape::Polyline(points) = &object.shape { &points[..] } else { &[] };
        let numbers = [
            object.position.vec(),
            object.pivot.into(),
            DVec2::new(object.width, object.height),
            DVec2::splat(object.rotation),
        ];
        if !numbers.into_iter().chain(points.iter().map(|point| point.vec())).all(DVec2::is_finite) {
            self.output.warn(format_args!(
                "object {} of layer \"{}\" has a number that is not finite, and is left out",
                object.id, layer.name
            ));
            return Ok(None);
        }
        let mut pivot = if points.is_empty() { [0.0; 2] } else { object.pivot };
        let mut gid = None;
        if let Shape::Tile(tile) = object.shape {
            self.map.check_ids(LayerId(0), Some(tile))?;
            let (own, own_pivot) = self.object_gid(tile, self.map.tile(tile).flip)?;
            let is_the_templates = object.origin.as_ref().is_some_and(|origin| {
                origin.written.template.is_some() && origin.written.gid.is_none_or(gids::is_empty)
            });
            gid = (!is_the_templates).then_some(own);
            pivot = if is_the_templates { object.pivot } else { own_pivot };
        }
        let to_pivot = tile::turn(object.rotation)
            .rotate((DVec2::from(pivot) - DVec2::from(object.pivot)) * DVec2::new(object.width, object.height));
        let position =
            if layer.grid.projection() == self.frame.grid.projection() && (gid.is_none() || to_pivot == DVec2::ZERO) {
                object.position.vec() + to_pivot
            } else {
                self.frame.unprojected(layer.grid.project(object.position).vec() + to_pivot)
            };
        let id = self.object_id((object.id > 0).then(|| object.id.saturating_add(context.first_id)));
        let mut fields = fields(object, id, position, context, self.output);
        fields.extend(gid.map(|gid| ("gid".to_owned(), gid.into())));
        // In JSON, Tiled does not take a side that is left out from the tile.
        if gid.is_some() && !fields.contains_key("template") {
            put(&mut fields, "width", object.width);
            put(&mut fields, "height", object.height);
        }
        Ok(Some(fields.into()))
    }

    pub(super) fn stamp(&mut self, layer: &Layer, stamp: &Stamp) -> Result<Value> {
        if stamp.color.with_alpha(255) != Color::WHITE
            || stamp.flash.a > 0
            || !stamp.started.is_zero()
            || stamp.once
            || stamp.parameter > 0
        {
            self.output.warn(format_args!(
                "layer \"{}\": a tile object has no tint, flash, clock or parameter, so its stamps lose theirs",
                layer.name
            ));
        }
        let tile = self.map.tile(stamp.tile);
        let scale = Vec2::from(stamp.scale).as_dvec2();
        let size = tile.natural_size().as_dvec2() * scale;
        let is_flipped: BVec2 = scale.cmplt(DVec2::ZERO);
        let flip = Flip {
            horizontal: tile.flip.horizontal != is_flipped.x,
            vertical: tile.flip.vertical != is_flipped.y,
            ..tile.flip
        };
        let (gid, pivot) = self.object_gid(stamp.tile, flip)?;
        // An object's size is never negative, and its flips leave its tile's offset alone.
        let outer = if tile.flip.diagonal {
            DVec2::new(tile.natural_size().y.into(), tile.natural_size().x.into()) * scale
        } else {
            size
        };
        let offset = glam::IVec2::from(tile.offset).as_dvec2() * size / tile.texture.source.extent().as_dvec2();
        let corner = DVec2::select(is_flipped, outer * DVec2::new(1.0, -1.0) + 2.0 * offset, DVec2::ZERO);
        let to_pivot = corner + (DVec2::from(pivot) - DVec2::Y) * size.abs();
        let position = stamp.position.vec() + tile::turn(stamp.rotation).rotate(to_pivot);

        let mut object = Object {
            width: size.x.abs(),
            height: size.y.abs(),
            rotation: stamp.rotation,
            visible: true,
            presence: stamp.presence.and(tile.presence),
            ..Object::default()
        };
        let foot = stamp.position.y + f64::from(stamp.sort_offset) + f64::from(tile.sort_offset);
        let sort_offset = foot - (position.y + (1.0 - pivot[1]) * object.height);
        if layer.y_sort.is_some() && (sort_offset - f64::from(tile.sort_offset)).abs() > 1e-6 {
            object.properties.insert("sort_offset", Property::Float(sort_offset));
        }
        let mut fields =
            fields(&object, self.object_id(None), self.frame.unprojected(position), Context::default(), self.output);
        put(&mut fields, "gid", gid);
        super::put_unless(&mut fields, "opacity", f32::from(stamp.color.a) / 255.0, 1.0);
        // A size of 0 would mean the tile's own.
        put(&mut fields, "visible", size.x != 0.0 && size.y != 0.0);
        Ok(fields.into())
    }
}
