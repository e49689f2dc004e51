//! Reads tilesets.

mod terrains;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;

use super::classes::{self, Classes};
use super::document::parse;
use super::gids::{Absence, GidTable, Listed, TilesetStyle};
use super::{data, schema, shapes};
use crate::error::{ErrorContext, bail};
use crate::files::text;
use crate::map::load::builder::Builder;
use crate::map::origin::{Fields, Kept, TilesetOrigin, fields_of};
use crate::map::*;
use crate::{Error, Limit, Result};

/// Reads tilesets, and each external one only once.
pub struct TilesetReader {
    classes: Arc<Classes>,
    external: HashMap<PathBuf, Listed>,
}

impl TilesetReader {
    pub fn new(classes: Arc<Classes>) -> Self {
        Self { classes, external: HashMap::new() }
    }

    /// Reads the tilesets that the file `from` holds or refers to.
    pub fn read_all(&mut self, builder: &mut Builder, from: &Path, raws: Vec<schema::Tileset>) -> Result<GidTable> {
        let read = |raw: schema::Tileset| {
            let first = raw.firstgid.max(1);
            let listed = match &raw.source {
                Some(source) => self.external(builder, from, source)?,
                None => self.read(builder, from, raw, false)?,
            };
            Ok((first, listed))
        };
        raws.into_iter().map(read).collect::<Result<_>>().map(GidTable::new)
    }

    fn external(&mut self, builder: &mut Builder, from: &Path, source: &str) -> Result<Listed> {
        if source.starts_with(":/") || source.starts_with("qrc:") {
            builder.faults.note(format!("the tileset \"{source}\" is built into Tiled, and its tiles are not drawn"));
            return Ok(Err(Absence::Reported));
        }
        let path = builder.files.resolve(from, source);
        let identity = builder.files.identity(&path);
        if let Some(listed) = self.external.get(&identity) {
            return Ok(listed.clone());
        }
        let listed = match builder.files.read(&path).and_then(|bytes| parse_file(&bytes).in_file(&path)) {
            Ok(raw) => {
                let mark = builder.faults.mark();
                let outcome = self.read(builder, &path, raw, true);
                let listed = builder.faults.end_file(mark, &path, outcome)?.unwrap_or(Err(Absence::Reported));
                listed.map_err(|absence| absence.through(&path))
            }
            Err(cause) => builder.faults.lost(cause.clone()).map(|()| Err(Absence::Lost(cause)))?,
        };
        self.external.insert(identity, listed.clone());
        Ok(listed)
    }

    fn read(&self, builder: &mut Builder, from: &Path, raw: schema::Tileset, external: bool) -> Result<Listed> {
        let label = format!("tileset \"{}\"", raw.name);
        let mark = builder.faults.mark();
        let outcome = self.read_parts(builder, from, raw, external);
        Ok(builder.faults.end_part(mark, label, outcome)?.unwrap_or(Err(Absence::Reported)))
    }

    fn read_parts(
        &self,
        builder: &mut Builder,
        from: &Path,
        mut raw: schema::Tileset,
        external: bool,
    ) -> Result<Listed> {
        let mut tileset = Tileset {
            index: builder.map.tilesets.len(),
            properties: self.classes.completed(self.classes.convert(&raw.properties), &raw.class, "tileset"),
            offset: [raw.tileoffset.x as i32, raw.tileoffset.y as i32],
            name: raw.name.clone(),
            pivot: shapes::pivot(&raw.objectalignment),
            fits_grid: text::same_name(&raw.tilerendersize, "grid"),
            keeps_aspect: text::same_name(&raw.fillmode, "preserve-aspect-fit"),
            ..Tileset::default()
        };
        let mut style = TilesetStyle {
            index: tileset.index,
            longest_side: raw.tilewidth.max(raw.tileheight),
            own_properties: HashMap::new(),
            lost_tiles: HashMap::new(),
        };
        let sheet = picture(builder, from, &raw.image, &raw.imagedata, &raw.transparentcolor)?;
        if let Picture::Found(image) = sheet {
            cut(&mut tileset, image, &raw)?;
            read_normal_map(builder, from, &tileset.properties, image)?;
        }
        let mut entries = tile_entries(raw.tiles.take(), std::mem::take(&mut raw.tileproperties))?;
        for tile in entries.iter().map(schema::Tile::deserialize).collect::<Result<Vec<_>, _>>().within("tiles")? {
            let id = tile.id;
            let mark = builder.faults.mark();
            let outcome = self.read_tile(builder, from, tile, &mut tileset, &mut style);
            builder.faults.end_part(mark, format_args!("tile {id}"), outcome)?;
        }
        check_tiles(builder, &tileset, &mut style)?;
        let inherits = tileset.properties != self.classes.convert(&raw.properties)
            || tileset.tiles.iter().any(|(id, data)| style.own_properties.get(id) != Some(&data.properties));
        let mut written = fields_of(&raw);
        terrains::modernise(&mut written, &mut entries);
        tileset.terrain_sets = terrains::read(&written, &entries, &self.classes, |id| tileset.tile(id).is_ok());
        written.extend((!entries.is_empty()).then(|| ("tiles".to_owned(), entries.into())));
        tileset.origin =
            Kept::new(TilesetOrigin { file: builder.files.absolute(from).into(), external, inherits, written });
        builder.map.tilesets.push(tileset);
        Ok(if let Picture::Lost(cause) = sheet { Err(Absence::Lost(cause)) } else { Ok(Arc::new(style)) })
    }

    fn read_tile(
        &self,
        builder: &mut Builder,
        from: &Path,
        tile: schema::Tile,
        tileset: &mut Tileset,
        style: &mut TilesetStyle,
    ) -> Result<()> {
        match picture(builder, from, &tile.image, &tile.imagedata, &tile.transparentcolor)? {
            Picture::Found(image) => {
                let side = |stated: Option<u32>, whole: u32| stated.filter(|&side| side > 0).unwrap_or(whole);
                let part = image.part(tile.x, tile.y, side(tile.width, image.width), side(tile.height, image.height));
                // A picture that is too large is cut up later, if the image really is that large.
                for (side, whole) in part.size().into_iter().zip(image.size()) {
                    Limit::TileSide.check(side, whole.max(limits::TILE_SIDE), "its rectangle")?;
                }
                style.longest_side = style.longest_side.max(part.width).max(part.height);
                tileset.loose.insert(tile.id, part);
                read_normal_map(builder, from, &self.classes.convert(&tile.properties), image)?;
            }
            Picture::Lost(cause) => drop(style.lost_tiles.insert(tile.id, cause)),
            Picture::None => {}
        }
        let own = self.classes.convert(&tile.properties);
        let frames: Vec<(u32, u32)> = tile.animation.iter().map(|frame| (frame.tileid, frame.duration)).collect();
        tileset.animations.insert(tile.id, if frames.is_empty() { frames_in_properties(&own) } else { frames });
        let class = if tile.class.is_empty() { tile.r#type } else { tile.class };
        let shape = |raw: &schema::Object| shapes::completed(shapes::plain(raw, &self.classes), &self.classes);
        let shapes = tile.objectgroup.iter().flat_map(|group| &group.objects).map(shape).collect::<Result<_>>()?;
        let properties = self.classes.completed(own.clone(), &class, "tile");
        tileset.tiles.insert(tile.id, TileData { class, properties, shapes });
        style.own_properties.insert(tile.id, own);
        Ok(())
    }
}

fn parse_file(bytes: &[u8]) -> Result<schema::Tileset> {
    let raw: schema::Tileset = parse(&text::decode(bytes), "tileset")?;
    if let Some(source) = &raw.source {
        bail!("a tileset file may not refer to itself or another, but this names \"{source}\"");
    }
    Ok(raw)
}

pub enum Picture {
    None,
    Found(Source),
    /// It has been reported.
    Lost(Error),
}

/// The image that a tileset, tile or layer names or embeds.
pub fn picture(builder: &mut Builder, from: &Path, name: &str, embedded: &str, key: &str) -> Result<Picture> {
    let key = classes::color(key).unwrap_or_else(|cause| {
        builder.faults.note(format!("its transparent colour is not used: {cause}"));
        None
    });
    if !name.is_empty() {
        let image = builder.image(from, name, key);
        image.map(Picture::Found).or_else(|cause| builder.faults.lost(cause.clone()).map(|()| Picture::Lost(cause)))
    } else if !embedded.is_empty() {
        builder.decode_image(&data::base64(embedded)?, from, key).map(Picture::Found)
    } else {
        Ok(Picture::None)
    }
}

/// Gives `image` the normal map that these properties name, if they name one.
fn read_normal_map(builder: &mut Builder, from: &Path, properties: &Properties, image: Source) -> Result<()> {
    let Some(Property::File(name) | Property::Text(name)) = properties.get("normal_map") else { return Ok(()) };
    if let Picture::Found(found) = picture(builder, from, name.trim(), "", "")? {
        let normals = builder.map.image_of(found).clone();
        if let Err(misfit) = builder.map.set_normal_map(image, normals) {
            builder.faults.note(format!("\"{name}\" is not used: {misfit}"));
        }
    }
    Ok(())
}

/// As in Tiled, the image as it is now decides the columns, not the count that the file remembers.
fn cut(tileset: &mut Tileset, image: Source, raw: &schema::Tileset) -> Result<()> {
    if raw.tilewidth.min(raw.tileheight) == 0 {
        bail!("the tile width and height must be 1 or more");
    }
    let step = [raw.tilewidth, raw.tileheight].map(|side| side.saturating_add(raw.spacing));
    let count =
        [0, 1].map(|axis| image.size()[axis].saturating_sub(raw.margin).saturating_add(raw.spacing) / step[axis]);
    tileset.cut = Some((image.part(raw.margin, raw.margin, raw.tilewidth, raw.tileheight), step, count));
    Ok(())
}

/// A mistake is reported also on a tile that no cell uses yet. Data of tiles that the image has lost is harmless.
fn check_tiles(builder: &mut Builder, tileset: &Tileset, style: &mut TilesetStyle) -> Result<()> {
    let mut also_lost = Vec::new();
    for &id in tileset.tiles.keys().filter(|&&id| tileset.source(id).is_ok()) {
        let mark = builder.faults.mark();
        for (role, other) in tileset.missing_for(id) {
            match style.lost_tiles.get(&other) {
                Some(cause) => also_lost.push((id, cause.clone())),
                None => builder.faults.stale(format_args!("{role} is tile {other}, which the tileset does not have")),
            }
        }
        builder.faults.end_part(mark, format_args!("tile {id}"), tileset.tile(id))?;
    }
    style.lost_tiles.extend(also_lost);
    Ok(())
}

/// Tiled still plays animations that are written as The Mana World wrote them, in hundredths of a second.
fn frames_in_properties(properties: &Properties) -> Vec<(u32, u32)> {
    let frame = |index: u32| {
        let number = |name: &str| properties.whole_number(&format!("animation-{name}{index}")).ok().flatten();
        Some((number("frame")?, number("delay")?.saturating_mul(10)))
    };
    (0..).map_while(frame).collect()
}

fn tile_entries(tiles: Value, mut old_properties: Fields) -> Result<Vec<Value>> {
    let mut keyed = match tiles {
        Value::Object(keyed) => keyed,
        Value::Null => Fields::new(),
        list => return serde_json::from_value(list).within("tiles"),
    };
    for id in old_properties.keys() {
        keyed.entry(id).or_insert(serde_json::json!({}));
    }
    let entries = keyed.into_iter().map(|(id, entry)| {
        let mut tile: Fields = serde_json::from_value(entry).within("tiles")?;
        tile.insert("id".to_owned(), id.parse::<u32>().within("tiles")?.into());
        tile.extend(old_properties.remove(&id).map(|properties| ("properties".to_owned(), properties)));
        Ok(tile.into())
    });
    entries.collect()
}
