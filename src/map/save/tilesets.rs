//! Gives each tile a global id. One that is still as its tileset has it keeps its place there, and any other goes into a
//! collection of images that is made for it.

use std::path::Path;

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::properties::{self, Context};
use super::{Output, objects, put, put_unless};
use crate::map::load::tiled::data;
use crate::map::origin::Fields;
use crate::map::*;
use crate::{Limit, Result};

const MOST_GIDS: u64 = 1 << 28;

/// A tile in the file.
#[derive(Clone, Copy)]
pub struct Entry {
    /// Without flags.
    pub gid: u32,
    /// The point of a tile object that lies at its position.
    pub pivot: [f64; 2],
}

/// What all tiles of a collection share.
#[derive(Clone, Copy, PartialEq)]
struct Shared {
    offset: [i32; 2],
    fits_grid: bool,
    keeps_aspect: bool,
}

struct Collection {
    shared: Shared,
    first_gid: u32,
    tiles: Vec<Fields>,
    /// The tiles that are frames, by their picture and opacity.
    frames: FxHashMap<(Source, u8), usize>,
}

pub struct Tilesets<'a> {
    map: &'a TileMap,
    grid: Grid,
    /// For each of the map's tilesets, and then for the first collection.
    first_gids: Vec<u64>,
    collections: Vec<Collection>,
    /// By the tile without its flip, and whether it is in a cell.
    known: FxHashMap<(Tile, bool), Entry>,
}

fn id_count(tileset: &Tileset) -> u64 {
    let cut = tileset.cut.map_or(0, |(_, _, [columns, rows])| u64::from(columns) * u64::from(rows));
    let named = tileset.loose.keys().chain(tileset.tiles.keys()).max().map_or(0, |&id| u64::from(id) + 1);
    let stated = tileset
        .origin
        .as_ref()
        .map_or(0, |origin| origin.written.get("tilecount").and_then(Value::as_u64).unwrap_or(0).clamp(1, 1 << 20));
    cut.max(named).max(stated)
}

impl<'a> Tilesets<'a> {
    pub fn new(map: &'a TileMap, grid: Grid) -> Self {
        let ends = map.tilesets.iter().scan(1_u64, |next, tileset| {
            *next = next.saturating_add(id_count(tileset));
            Some(*next)
        });
        Self {
            map,
            grid,
            first_gids: [1].into_iter().chain(ends).collect(),
            collections: Vec::new(),
            known: FxHashMap::default(),
        }
    }

    /// Whether a cell of the file can show a tile at its size.
    pub fn fits_a_cell(&self, tile: &Tile) -> bool {
        tile.size.is_none_or(|size| {
            size == [self.grid.cell_width, self.grid.cell_height] || size == tile.texture.source.size()
        })
    }

    /// An object has a size of its own, so that of its tile does not matter.
    pub fn entry(&mut self, id: TileId, in_cell: bool, output: &mut Output) -> Result<Entry> {
        let tile = Tile { flip: Flip::default(), ..self.map.tile(id).clone() };
        let key = (if in_cell { tile } else { Tile { size: None, ..tile } }, in_cell);
        if let Some(&known) = self.known.get(&key) {
            return Ok(known);
        }
        let (gid, pivot) = match self.own_place(&key.0, in_cell) {
            Some(origin) => (
                self.first_gids[origin.tileset] + u64::from(origin.id),
                self.map.tilesets[origin.tileset].pivot_on(self.grid),
            ),
            None => (self.collect(&key.0, output)?, [0.0, 1.0]),
        };
        Limit::Tiles.check(gid, MOST_GIDS - 1, "with its tilesets' unused ids the map")?;
        Ok(*self.known.entry(key).or_insert(Entry { gid: gid as u32, pivot }))
    }

    fn own_place(&self, tile: &Tile, in_cell: bool) -> Option<TileOrigin> {
        let origin = tile.origin?;
        let tileset = self.map.tilesets.get(origin.tileset)?;
        let own = tileset.tile(origin.id).ok()?;
        // One that is too large has been cut up, and the piece stands for it.
        let is_own = own.is_too_large()
            || if in_cell {
                tileset.fitted(own, self.grid) == *tile
            } else {
                own == Tile { keep_aspect: false, ..tile.clone() }
            };
        is_own.then_some(origin)
    }

    fn collect(&mut self, tile: &Tile, output: &mut Output) -> Result<u64> {
        let fits_grid = tile.size == Some([self.grid.cell_width, self.grid.cell_height]);
        let shared = Shared { offset: tile.offset, fits_grid, keeps_aspect: tile.keep_aspect };
        let index = self.collections.iter().position(|collection| collection.shared == shared).unwrap_or_else(|| {
            // Each tile may be there for cells and for objects, with a picture for each reality.
            let room = 6 * self.map.tile_count() as u64 + self.map.frame_count as u64;
            let first_gid =
                (self.first_gids[self.map.tilesets.len()] + room * self.collections.len() as u64).min(MOST_GIDS) as u32;
            self.collections.push(Collection { shared, first_gid, tiles: Vec::new(), frames: FxHashMap::default() });
            self.collections.len() - 1
        });
        let collection = &mut self.collections[index];
        let data = self.map.data_of(tile).cloned().unwrap_or_default();
        let is_look = |name: &str| {
            ["a_tile", "b_tile", "a_color", "b_color"].iter().any(|look| look.eq_ignore_ascii_case(name.trim()))
        };
        let mut properties: Properties = data
            .properties
            .iter()
            .filter(|(name, _)| !is_look(name))
            .map(|(name, value)| (name.to_owned(), value.clone()))
            .collect();

        // Tiled does not show these colours, so the opacity of an LDtk tile goes into its picture.
        let is_ldtks = tile
            .origin
            .and_then(|origin| self.map.tilesets.get(origin.tileset))
            .is_some_and(|tileset| tileset.origin.is_none());
        let colors = [&tile.a, &tile.b].map(|look| look.color.unwrap_or(tile.color));
        let is_tinted = !is_ldtks || colors != [Color::WHITE.with_alpha(colors[0].a); 2];
        let alpha = if !tile.visible || tile.presence == Presence::Neither {
            0
        } else if is_tinted {
            255
        } else {
            colors[0].a
        };
        for ((look, color), [texture_name, color_name]) in
            [&tile.a, &tile.b].into_iter().zip(colors).zip([["a_tile", "a_color"], ["b_tile", "b_color"]])
        {
            if let Some(texture) = &look.texture {
                properties
                    .insert(texture_name, Property::Int(collection.add(self.map, texture, alpha, output)? as i64));
            }
            if is_tinted && color != Color::WHITE {
                properties.insert(color_name, Property::Color(color));
            }
        }
        properties::set_presence(&mut properties, tile.presence, Presence::Both);
        let solid = tile.solid && tile.presence != Presence::Neither;
        if properties.is_solid() != solid {
            properties.insert("solid", Property::Bool(solid));
        }
        if properties.sort_offset().unwrap_or(0.0).round() != f64::from(tile.sort_offset) {
            properties.insert("sort_offset", Property::Int(tile.sort_offset.into()));
        }
        properties.set_shadow(tile.shadow, None);
        let glows = [Some(tile.glow).filter(|glow| glow.a > 0), tile.a.glow, tile.b.glow];
        for ((name, stated), wanted) in Properties::GLOWS.into_iter().zip(properties.glows()).zip(glows) {
            if stated != wanted {
                properties.insert(name, wanted.map_or(Property::Text(String::new()), Property::Color));
            }
        }
        let id = collection.add(self.map, &tile.texture, alpha, output)?;
        let file = tile.origin.and_then(|origin| Some(&*self.map.tilesets.get(origin.tileset)?.origin.as_ref()?.file));
        put_data(&mut collection.tiles[id], &TileData { properties, ..data }, file, output);
        Ok(u64::from(collection.first_gid) + id as u64)
    }

    pub fn finish(self, output: &mut Output) -> Result<Vec<Value>> {
        let own = self.map.tilesets.iter().zip(&self.first_gids).filter(|(tileset, _)| id_count(tileset) > 0);
        let mut all = own
            .map(|(tileset, &first)| Ok((first, describe(self.map, tileset, output)?)))
            .collect::<Result<Vec<_>>>()?;
        all.extend(
            self.collections
                .into_iter()
                .zip(1..)
                .map(|(collection, number)| (collection.first_gid.into(), collection.describe(number))),
        );
        let with_first = |(first, mut fields): (u64, Fields)| {
            put(&mut fields, "firstgid", first);
            fields.into()
        };
        Ok(all.into_iter().map(with_first).collect())
    }
}

fn put_data(fields: &mut Fields, data: &TileData, file: Option<&Path>, output: &mut Output) {
    let context = Context { file, ..Context::default() };
    put_unless(fields, "type", data.class.as_str(), "");
    context.put(fields, &data.class, &data.properties, None, output);
    if !data.shapes.is_empty() {
        let shapes: Vec<Fields> = data
            .shapes
            .iter()
            .map(|shape| objects::fields(shape, shape.id, shape.position.vec(), context, output))
            .collect();
        put(
            fields,
            "objectgroup",
            json!({ "type": "objectgroup", "draworder": "index", "opacity": 1, "visible": true, "objects": shapes }),
        );
    }
}

pub fn put_image(fields: &mut Fields, image: &Image, output: &mut Output) -> Result<()> {
    fields.retain(|key, _| key != "imagedata" && key != "transparentcolor");
    put(fields, "image", output.image(image)?);
    put(fields, "imagewidth", image.width());
    put(fields, "imageheight", image.height());
    Ok(())
}

/// Makes the image of a tileset, tile or layer that was in the file `from` right for the new place. `image` is what the
/// map has of it.
pub fn move_image(fields: &mut Fields, from: Option<&Path>, image: Option<&Image>, output: &mut Output) -> Result<()> {
    let mut take = |key: &str| {
        fields.remove(key).and_then(|value| value.as_str().map(str::to_owned)).filter(|text| !text.is_empty())
    };
    let [path, embedded, key] = ["image", "imagedata", "transparentcolor"].map(&mut take);
    match (image.filter(|image| image.edited), path, embedded) {
        (Some(edited), ..) => return put_image(fields, edited, output),
        (None, Some(path), _) => {
            let file = image.and_then(|image| image.file.as_deref()).map(|file| output.relative(file));
            put(fields, "image", file.unwrap_or_else(|| output.rebased(from, &path)));
        }
        (None, None, Some(embedded)) => put_image(fields, &Image::decode(&data::base64(&embedded)?)?, output)?,
        (None, None, None) => return Ok(()),
    }
    if let Some(image) = image {
        put(fields, "imagewidth", image.width());
        put(fields, "imageheight", image.height());
    }
    fields.extend(
        key.and_then(|key| key.parse().ok()).map(|key| ("transparentcolor".to_owned(), properties::color(key).into())),
    );
    Ok(())
}

/// One of the map's own tilesets.
fn describe(map: &TileMap, tileset: &Tileset, output: &mut Output) -> Result<Fields> {
    let image = |source: Source| &map.images[source.image as usize];
    let sheet = tileset.cut.map(|(first, ..)| image(first));
    let Some(origin) = tileset.origin.as_deref() else { return describe_sheet(map, tileset, output) };
    let context = map.sections.first().map(|section| Context::of(section, 0, output)).unwrap_or_default();
    if origin.external {
        if !sheet.into_iter().chain(tileset.loose.values().copied().map(image)).any(|image| image.edited)
            && origin.file.is_file()
        {
            if origin.inherits && context.spell_out {
                output.warn(format_args!(
                    "the new place lacks the project that gives the classes in tileset \"{}\" their defaults",
                    tileset.name
                ));
            }
            return Ok(Fields::from_iter([("source".to_owned(), output.relative(&origin.file).into())]));
        }
        output.warn(format_args!("tileset \"{}\" is not as its file has it, so the map holds a copy", tileset.name));
    }
    let file = Some(&*origin.file);
    let context = Context { file, ..context };
    let mut tree = Value::Object(origin.written.clone());
    context.rewrite_all(&mut tree, output);
    let Value::Object(mut fields) = tree else { return Ok(Fields::new()) };
    fields.retain(|key, _| !["type", "version", "tiledversion", "editorsettings"].contains(&key.as_str()));
    move_image(&mut fields, file, sheet, output)?;
    if let Some((_, _, [columns, rows])) = tileset.cut {
        for (key, value) in [("columns", columns), ("tilecount", columns.saturating_mul(rows))] {
            put(&mut fields, key, value);
        }
    }
    let written_tiles = origin.written.get("tiles").and_then(Value::as_array).into_iter().flatten();
    let tiles = fields.get_mut("tiles").and_then(Value::as_array_mut).into_iter().flatten();
    for (tile, written) in tiles.zip(written_tiles).filter_map(|(tile, written)| Some((tile.as_object_mut()?, written)))
    {
        let id = tile.entry("id").or_insert(0.into()).as_u64().unwrap_or(0) as u32;
        move_image(tile, file, tileset.loose.get(&id).copied().map(image), output)?;
        if let Some(data) = tileset.tiles.get(&id) {
            context.put(tile, &data.class, &data.properties, Some((&data.properties, &written["properties"])), output);
        }
        // Only in XML does Tiled read an animation from properties.
        if let Some(frames) = tileset.animations.get(&id).filter(|frames| !frames.is_empty()) {
            put(
                tile,
                "animation",
                frames.iter().map(|(id, duration)| json!({ "tileid": id, "duration": duration })).collect::<Value>(),
            );
        }
        // XML leaves out what JSON would take for 0.
        if let Some(Value::Object(shapes)) = tile.get_mut("objectgroup") {
            shapes.entry("opacity").or_insert(1.into());
            shapes.entry("visible").or_insert(true.into());
            put(shapes, "type", "objectgroup");
        }
    }
    Ok(fields)
}

/// An LDtk tileset. The editors count a partial column differently, and the ids must stay, so such an image is padded.
fn describe_sheet(map: &TileMap, tileset: &Tileset, output: &mut Output) -> Result<Fields> {
    let mut fields = Fields::new();
    let Some((first, step, count)) = tileset.cut else { return Ok(fields) };
    let spacing = step[0] - first.width;
    let image = &map.images[first.image as usize];
    let [width, height] = [0, 1].map(|axis| count[axis].saturating_mul(step[axis]).saturating_add(first.x) - spacing);
    let is_cut_alike = (width..width.saturating_add(step[0])).contains(&image.width()) && image.height() >= height;
    put_image(
        &mut fields,
        &if is_cut_alike { image.clone() } else { Image::from_fn(width, height, |x, y| image.pixel(x, y))? },
        output,
    )?;
    put(&mut fields, "name", tileset.name.as_str());
    for (key, value) in [
        ("tilewidth", first.width),
        ("tileheight", first.height),
        ("margin", first.x),
        ("spacing", spacing),
        ("columns", count[0]),
        ("tilecount", count[0].saturating_mul(count[1])),
    ] {
        put(&mut fields, key, value);
    }
    let tiles = tileset.tiles.iter().filter(|(id, _)| tileset.source(**id).is_ok()).map(|(&id, data)| {
        let mut tile = Fields::from_iter([("id".to_owned(), id.into())]);
        put_data(&mut tile, data, None, output);
        Value::Object(tile)
    });
    put_unless(&mut fields, "tiles", tiles.collect(), Vec::new());
    Ok(fields)
}

impl Collection {
    /// Returns the new tile's id.
    fn add(&mut self, map: &TileMap, texture: &Texture, alpha: u8, output: &mut Output) -> Result<usize> {
        let mut animation = Vec::new();
        for frame in &texture.frames {
            let id = match self.frames.get(&(frame.source, alpha)) {
                Some(&id) => id,
                None => self.add(map, &frame.source.into(), alpha, output)?,
            };
            self.frames.insert((frame.source, alpha), id);
            animation.push(json!({ "tileid": id, "duration": frame.milliseconds.min(i32::MAX as u32) }));
        }
        let mut tile = Fields::from_iter([("id".to_owned(), self.tiles.len().into())]);
        let Source { image, mut x, mut y, width, height } = texture.source;
        let mut image = map.images[image as usize].clone();
        if alpha < 255 || x.saturating_add(width) > image.width() || y.saturating_add(height) > image.height() {
            let part = map.pixels(texture.source)?;
            image = Image::from_fn(width, height, |x, y| part.pixel(x, y).times(Color::WHITE.with_alpha(alpha)))?;
            [x, y] = [0; 2];
        }
        put_image(&mut tile, &image, output)?;
        for (key, value) in [("x", x), ("y", y), ("width", width), ("height", height)] {
            put(&mut tile, key, value);
        }
        put_unless(&mut tile, "animation", animation, Vec::new());
        self.tiles.push(tile);
        Ok(self.tiles.len() - 1)
    }

    fn describe(self, number: usize) -> Fields {
        let mut fields = Fields::new();
        put(&mut fields, "name", format!("made {number}"));
        for (key, side) in [("tilewidth", "width"), ("tileheight", "height")] {
            put(&mut fields, key, self.tiles.iter().filter_map(|tile| tile.get(side)?.as_u64()).max().unwrap_or(1));
        }
        put(&mut fields, "columns", 0);
        put(&mut fields, "tilecount", self.tiles.len());
        put(&mut fields, "objectalignment", "bottomleft");
        let Shared { offset: [x, y], fits_grid, keeps_aspect } = self.shared;
        put_unless(&mut fields, "tileoffset", json!({ "x": x, "y": y }), json!({ "x": 0, "y": 0 }));
        put_unless(&mut fields, "tilerendersize", if fits_grid { "grid" } else { "" }, "");
        put_unless(&mut fields, "fillmode", if keeps_aspect { "preserve-aspect-fit" } else { "" }, "");
        put(&mut fields, "tiles", self.tiles.into_iter().map(Value::Object).collect::<Value>());
        fields
    }
}
