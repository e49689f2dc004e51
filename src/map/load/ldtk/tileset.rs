//! An LDtk tileset, and the tiles cut from it.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{fields, schema};
use crate::Result;
use crate::error::bail;
use crate::map::load::builder::Builder;
use crate::map::*;

pub struct TilesetImage {
    pub index: usize,
    image: Source,
    pub side: u32,
    known: FxHashMap<([i32; 2], u8, u8), Option<TileId>>,
}

impl TilesetImage {
    pub fn new(builder: &mut Builder, image: Source, raw: &schema::Tileset) -> Result<Self> {
        if raw.tile_grid_size == 0 {
            bail!("its tiles have no size");
        }
        let mut pairs: BTreeMap<u32, Vec<(String, Property)>> = BTreeMap::new();
        for tag in &raw.enum_tags {
            for &id in &tag.tile_ids {
                pairs.entry(id).or_default().push((tag.enum_value_id.clone(), Property::Bool(true)));
            }
        }
        for custom in &raw.custom_data {
            pairs.entry(custom.tile_id).or_default().extend(fields::custom_data(&custom.data));
        }
        let data = |pairs: Vec<(String, Property)>| TileData {
            properties: pairs.into_iter().collect(),
            ..TileData::default()
        };
        let tiles = pairs.into_iter().map(|(id, pairs)| (id, data(pairs))).collect();

        // LDtk numbers tiles by the width that it saved, and counts a column that is only partly there.
        let step = raw.tile_grid_size.saturating_add(raw.spacing);
        let width = if raw.px_wid > 0 { raw.px_wid } else { image.width };
        let count = |length: u32| length.saturating_sub(raw.padding.saturating_mul(2)).div_ceil(step).max(1);
        let index = builder.map.tilesets.len();
        let side = raw.tile_grid_size;
        let cut =
            Some((image.part(raw.padding, raw.padding, side, side), [step; 2], [count(width), count(image.height)]));
        let tileset = Tileset { name: raw.identifier.clone(), tiles, index, cut, ..Tileset::default() };
        for &id in tileset.tiles.keys() {
            for (role, other) in tileset.missing_for(id) {
                builder
                    .faults
                    .stale(format_args!("tile {id}: {role} is tile {other}, which the tileset does not have"));
            }
        }
        builder.map.tilesets.push(tileset);
        Ok(Self { index, image, side, known: FxHashMap::default() })
    }

    /// `None` for a tile with a fault, which is reported once.
    pub fn tile(&mut self, builder: &mut Builder, raw: &schema::Tile) -> Result<Option<TileId>> {
        let alpha = (raw.a.unwrap_or(1.0) * 255.0).round() as u8;
        if let Some(&id) = self.known.get(&(raw.src, raw.f, alpha)) {
            return Ok(id);
        }
        let [x, y] = raw.src.map(i32::cast_unsigned);
        let id = if x < self.image.width && y < self.image.height {
            let number = builder.map.tilesets[self.index].id_at([x, y]);
            let mark = builder.faults.mark();
            let outcome = self.add(&mut builder.map, raw, number, alpha);
            builder.faults.end_part(mark, format_args!("tile {number}"), outcome)?
        } else {
            let [x, y] = raw.px;
            let [left, top] = raw.src;
            builder.faults.stale(format_args!("the tile at ({x}, {y}) is cut from ({left}, {top}), outside the image"));
            None
        };
        self.known.insert((raw.src, raw.f, alpha), id);
        Ok(id)
    }

    fn add(&self, map: &mut TileMap, raw: &schema::Tile, number: u32, alpha: u8) -> Result<TileId> {
        let [x, y] = raw.src.map(i32::cast_unsigned);
        let mut tile = Tile::new(self.image.part(x, y, self.side, self.side));
        tile.origin = Some(TileOrigin { tileset: self.index, id: number });
        tile.flip.horizontal = raw.f & 1 != 0;
        tile.flip.vertical = raw.f & 2 != 0;
        map.tilesets[self.index].apply_data(number, &mut tile)?;
        map.add_tile(tile.faded(alpha))
    }
}
