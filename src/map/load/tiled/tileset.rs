//! Reads tilesets, and turns global tile ids into tiles.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde_json::Value;

use super::document::parse;
use super::{data, properties, schema, shapes};
use crate::Result;
use crate::error::{ErrorContext, bail};
use crate::files::text;
use crate::map::load::builder::Builder;
use crate::map::*;

const FLIP_HORIZONTAL: u32 = 1 << 31;
const FLIP_VERTICAL: u32 = 1 << 30;
const FLIP_DIAGONAL: u32 = 1 << 29;
const TURN_120: u32 = 1 << 28;

/// A tileset's drawing rules.
pub struct TilesetStyle {
    /// Its place in [`TileMap::tilesets`].
    index: usize,
    pub pivot: Option<[f64; 2]>,
    pub fits_grid: bool,
    pub keeps_aspect: bool,
}

/// Tilesets with their first global ids, in rising order.
#[derive(Default)]
pub struct GidTable(Vec<(u32, Rc<TilesetStyle>)>);

impl GidTable {
    /// The tile that a global id names, and its tileset. On hexagonal layers two of the flags mean turns.
    pub fn tile(&self, map: &TileMap, gid: u32, hexagonal: bool) -> Result<(Tile, Rc<TilesetStyle>)> {
        let number = gid & (TURN_120 - 1);
        let found = self.0[..self.0.partition_point(|(first, _)| *first <= number)].last();
        let Some((first, style)) =
            found.filter(|(first, style)| map.tilesets[style.index].source(number - first).is_ok())
        else {
            bail!("no tileset has tile id {number}");
        };
        let mut tile = map.tilesets[style.index].tile(number - first)?;
        let has = |flag: u32| gid & flag != 0;
        tile.flip = Flip {
            horizontal: has(FLIP_HORIZONTAL),
            vertical: has(FLIP_VERTICAL),
            diagonal: has(FLIP_DIAGONAL) && !hexagonal,
            sixths: if hexagonal { u8::from(has(FLIP_DIAGONAL)) + 2 * u8::from(has(TURN_120)) } else { 0 },
        };
        Ok((tile, style.clone()))
    }
}

/// Whether a global id, whatever its flags, means an empty cell.
pub fn is_empty(gid: u32) -> bool {
    gid & (TURN_120 - 1) == 0
}

/// Reads tilesets, and each external one only once.
#[derive(Default)]
pub struct TilesetReader {
    external: HashMap<PathBuf, Rc<TilesetStyle>>,
}

impl TilesetReader {
    /// Reads the tilesets that the file `from` holds or refers to.
    pub fn read_all(&mut self, builder: &mut Builder, from: &Path, raws: Vec<schema::Tileset>) -> Result<GidTable> {
        let mut styles = Vec::new();
        for raw in raws {
            let first = raw.firstgid.max(1);
            let style = match &raw.source {
                Some(source) => {
                    let path = builder.files.resolve(from, source);
                    self.external_tileset(builder, &path)?
                }
                None => Rc::new(read(builder, from, raw)?),
            };
            styles.push((first, style));
        }
        styles.sort_by_key(|(first, _)| *first);
        Ok(GidTable(styles))
    }

    fn external_tileset(&mut self, builder: &mut Builder, path: &Path) -> Result<Rc<TilesetStyle>> {
        let on_disk = builder.files.reader.is_none();
        let key = on_disk.then(|| path.canonicalize().ok()).flatten().unwrap_or(path.to_owned());
        if let Some(style) = self.external.get(&key) {
            return Ok(style.clone());
        }
        let bytes = builder.files.read(path)?;
        let raw: schema::Tileset = parse(&text::decode(&bytes), "tileset").in_file(path)?;
        if let Some(source) = &raw.source {
            return Err(format!("a tileset file may not refer to itself or another, but this names \"{source}\""))
                .in_file(path);
        }
        let style = Rc::new(read(builder, path, raw).in_file(path)?);
        self.external.insert(key, style.clone());
        Ok(style)
    }
}

/// The image that a tileset, tile or layer names or embeds, if it has one.
pub fn picture(builder: &mut Builder, from: &Path, name: &str, embedded: &str, key: &str) -> Result<Option<Source>> {
    let key = properties::color(key)?;
    if !name.is_empty() {
        builder.image(builder.files.resolve(from, name), key).map(Some)
    } else if !embedded.is_empty() {
        builder.decode_image(&data::base64(embedded)?, from, key).map(Some)
    } else {
        Ok(None)
    }
}

fn read(builder: &mut Builder, from: &Path, raw: schema::Tileset) -> Result<TilesetStyle> {
    let name = raw.name.clone();
    read_parts(builder, from, raw).within(format_args!("tileset \"{name}\""))
}

fn read_parts(builder: &mut Builder, from: &Path, raw: schema::Tileset) -> Result<TilesetStyle> {
    let mut data = Tileset {
        index: builder.map.tilesets.len(),
        name: raw.name,
        properties: properties::convert(&raw.properties)?,
        offset: [raw.tileoffset.x as i32, raw.tileoffset.y as i32],
        ..Tileset::default()
    };
    let style = TilesetStyle {
        index: data.index,
        pivot: shapes::pivot(&raw.objectalignment)?,
        fits_grid: text::same_name(&raw.tilerendersize, "grid"),
        keeps_aspect: text::same_name(&raw.fillmode, "preserve-aspect-fit"),
    };
    if let Some(image) = picture(builder, from, &raw.image, &raw.imagedata, &raw.transparentcolor)? {
        if raw.tilewidth.min(raw.tileheight) == 0 {
            bail!("the tile width and height must be 1 or more");
        }
        // As in Tiled, the image as it is now decides the columns, not the count that the file remembers.
        let step = [raw.tilewidth, raw.tileheight].map(|side| side.saturating_add(raw.spacing));
        let count =
            [0, 1].map(|axis| image.size()[axis].saturating_sub(raw.margin).saturating_add(raw.spacing) / step[axis]);
        data.cut = Some((image.part(raw.margin, raw.margin, raw.tilewidth, raw.tileheight), step, count));
    }

    for tile in tile_entries(raw.tiles, raw.tileproperties)? {
        let id = tile.id;
        let attached = read_tile(builder, from, tile, &mut data).within(format_args!("tile {id}"))?;
        data.tiles.insert(id, attached);
    }
    // A mistake is reported also on a tile that no cell uses yet. Data of tiles that the image has lost is harmless.
    for &id in data.tiles.keys().filter(|&&id| data.source(id).is_ok()) {
        data.tile(id).within(format_args!("tile {id}"))?;
    }
    builder.map.tilesets.push(data);
    Ok(style)
}

fn tile_entries(tiles: Value, old_properties: serde_json::Map<String, Value>) -> Result<Vec<schema::Tile>> {
    let mut keyed = match tiles {
        Value::Object(keyed) => keyed,
        Value::Null => serde_json::Map::new(),
        list => return serde_json::from_value(list).within("tiles"),
    };
    for id in old_properties.keys() {
        keyed.entry(id).or_insert(serde_json::json!({}));
    }
    let entries = keyed.into_iter().map(|(id, entry)| {
        let tile: schema::Tile = serde_json::from_value(entry).within("tiles")?;
        let properties = old_properties.get(&id).cloned().unwrap_or_default();
        Ok(schema::Tile { id: id.parse().within("tiles")?, properties, ..tile })
    });
    entries.collect()
}

fn read_tile(builder: &mut Builder, from: &Path, tile: schema::Tile, tileset: &mut Tileset) -> Result<TileData> {
    if let Some(image) = picture(builder, from, &tile.image, &tile.imagedata, &tile.transparentcolor)? {
        let side = |stated: Option<u32>, whole: u32| stated.filter(|&side| side > 0).unwrap_or(whole);
        tileset.loose.insert(
            tile.id,
            image.part(tile.x, tile.y, side(tile.width, image.width), side(tile.height, image.height)),
        );
    }
    tileset.animations.insert(tile.id, tile.animation.iter().map(|frame| (frame.tileid, frame.duration)).collect());
    Ok(TileData {
        class: if tile.class.is_empty() { tile.r#type } else { tile.class },
        properties: properties::convert(&tile.properties)?,
        shapes: tile.objectgroup.iter().flat_map(|group| &group.objects).map(shapes::plain).collect::<Result<_>>()?,
    })
}
