//! Reads object layers. Every object becomes data, and a tile or text object also stamps.

use std::path::Path;

use glam::{DVec2, Vec2};

use super::classes::{self, Classes};
use super::gids::{self, GidTable, TilesetStyle};
use super::templates::TemplateReader;
use super::{schema, shapes};
use crate::Result;
use crate::files::text;
use crate::font::shaping::Typeface;
use crate::map::load::builder::Builder;
use crate::map::load::typeset::{Align, TextBlock, Typesetter};
use crate::map::origin::{Kept, ObjectOrigin};
use crate::map::*;

/// Reads the objects of one map.
pub struct ObjectReader<'a> {
    pub path: &'a Path,
    pub grid: Grid,
    pub gids: &'a GidTable,
    pub classes: &'a Classes,
    pub templates: &'a mut TemplateReader,
    pub typesetter: &'a mut Typesetter,
}

/// A picture, and how an object shows it.
struct Shown {
    tile: Tile,
    /// From the object's position to the picture's bottom left corner.
    corner: Vec2,
    scale: Vec2,
    rotation: f64,
}

impl ObjectReader<'_> {
    pub fn read_layer(&mut self, builder: &mut Builder, raw: schema::Layer, mut layer: Layer) -> Result<()> {
        for written in raw.objects {
            let id = written.id;
            let mark = builder.faults.mark();
            let outcome = self.read_object(builder, written, layer.is_seen());
            layer.objects.extend(builder.faults.end_part(mark, format_args!("object {id}"), outcome)?);
        }
        let mut order: Vec<usize> = (0..layer.objects.len()).collect();
        if !text::same_name(&raw.draworder, "index") {
            order.sort_by(|&a, &b| layer.objects[a].position.y.total_cmp(&layer.objects[b].position.y));
        }
        for index in order {
            let picture = &mut layer.objects[index].picture;
            picture.first_serial = layer.content.stamps.claim_serials(picture.stamps.len());
            layer.redraw_object(index);
        }
        layer.content.stamps.ready_journal();
        layer.content.stamps.mark_derived();
        builder.add_layer(layer).map(drop)
    }

    fn read_object(&mut self, builder: &mut Builder, mut raw: schema::Object, layer_shows: bool) -> Result<Object> {
        let written = raw.clone();
        let template = raw.template.as_deref().map_or(Ok(None), |name| self.templates.get(builder, self.path, name))?;
        let mut object = shapes::plain(&raw, self.classes);
        let mut table = self.gids;
        if let Some(template) = &template {
            if raw.gid.is_none_or(gids::is_empty) {
                table = &template.gids;
            }
            raw = template.under(raw);
            let own = std::mem::replace(&mut object, shapes::plain(&raw, self.classes));
            object.properties = own.properties.over(&object.properties);
            if own.shape != Shape::Rectangle {
                object.shape = own.shape;
            }
        }
        let gid = raw.gid.filter(|&gid| !gids::is_empty(gid));
        let shown = match (gid.map(|gid| table.tile(&builder.map, gid, false)), &raw.text) {
            (Some(Ok((tile, style))), _) => Some(self.dress(&mut object, &builder.map, tile, style)),
            (Some(Err(absence)), _) => {
                absence.report(builder.faults, layer_shows && object.visible && raw.opacity != Some(0.0));
                None
            }
            (None, Some(label)) if object.visible => self.typeset(builder, &object, label).unwrap_or_else(|cause| {
                builder.faults.note(format!("its text is not drawn: {cause}"));
                None
            }),
            (None, _) => None,
        };
        let mut object = shapes::completed(object, self.classes)?;
        let text = raw.text.take().filter(|_| written.text.is_none());
        object.origin = Kept::new(ObjectOrigin { written, text, loaded: object.clone() });
        let Some(Shown { tile, corner, scale, rotation }) = shown else { return Ok(object) };
        let origin = self.grid.project(object.position).vec();
        let position = origin + corner.as_dvec2();
        let sort_offset = object.properties.sort_offset().unwrap_or_else(|cause| {
            builder.faults.note(format!("{cause}, so it is ignored"));
            0.0
        });
        let foot = origin.y + (1.0 - object.pivot[1]) * object.height + sort_offset;
        let mut stamps = builder.stamps(&tile, |id| Stamp {
            scale: scale.into(),
            rotation,
            color: Color::WHITE.with_alpha((raw.opacity.unwrap_or(1.0) * 255.0).round() as u8),
            presence: object.presence,
            ..Stamp::new(id, WorldPos::at(position))
        })?;
        if let (Some(_), [first, ..]) = (gid, &stamps[..]) {
            object.shape = Shape::Tile(first.tile);
        }
        for stamp in &mut stamps {
            stamp.sort_offset = (foot - stamp.position.y - f64::from(tile.sort_offset)) as f32;
        }
        if let Err(unusable) = stamps.iter().try_for_each(Stamp::check) {
            return if object.visible { Err(unusable) } else { Ok(object) };
        }
        object.picture.stamps = stamps;
        object.picture.loaded_at = object.position;
        Ok(object)
    }

    /// Gives a tile object what it takes from its tile.
    fn dress(&self, object: &mut Object, map: &TileMap, tile: Tile, style: &TilesetStyle) -> Shown {
        let natural = tile.texture.source.extent();
        for (side, own) in [(&mut object.width, natural.x), (&mut object.height, natural.y)] {
            if *side == 0.0 {
                *side = own.into();
            }
        }
        let tileset = &map.tilesets[style.index];
        object.pivot = tileset.pivot_on(self.grid);
        if let Some((id, data)) = tile.origin.and_then(|origin| tileset.tiles.get_key_value(&origin.id)) {
            let inherited = if object.class.is_empty() { &data.properties } else { &style.own_properties[id] };
            object.properties = std::mem::take(&mut object.properties).over(inherited);
            if object.class.is_empty() {
                object.class = data.class.clone();
            }
        }
        let size = Vec2::new(object.width as f32, object.height as f32);
        let scale = if tileset.keeps_aspect { Vec2::splat((size / natural).min_element()) } else { size / natural };
        let margin = (size - natural * scale) / 2.0;
        let corner = (Vec2::Y - DVec2::from(object.pivot).as_vec2()) * size + margin * Vec2::new(1.0, -1.0);
        Shown { tile, corner: tile::rotation(object.rotation) * corner, scale, rotation: object.rotation }
    }

    fn typeset(&mut self, builder: &mut Builder, object: &Object, raw: &schema::Text) -> Result<Option<Shown>> {
        let across = [("center", Align::Center), ("right", Align::Right), ("justify", Align::Justified)];
        let block = TextBlock {
            text: &raw.text,
            size: Vec2::new(object.width as f32, object.height as f32),
            turn: tile::rotation(object.rotation),
            color: classes::color(&raw.color)?.unwrap_or(Color::BLACK),
            wrap: raw.wrap,
            align: text::choose("alignment", &raw.halign, across).unwrap_or(Align::Left),
            room_above: text::choose("alignment", &raw.valign, [("center", 0.5), ("bottom", 1.0)]).unwrap_or(0.0),
            typeface: Typeface {
                family: raw.fontfamily.trim(),
                pixel_size: raw.pixelsize.filter(|&size| size >= 1.0).unwrap_or(16.0),
                bold: raw.bold,
                italic: raw.italic,
                underline: raw.underline,
                strikeout: raw.strikeout,
                kerning: raw.kerning.unwrap_or(true),
            },
        };
        Ok(self.typesetter.draw(builder, &block)?.map(|(picture, corner)| Shown {
            tile: Tile::new(picture),
            corner: corner + Vec2::Y * picture.extent(),
            scale: Vec2::ONE,
            rotation: 0.0,
        }))
    }
}
