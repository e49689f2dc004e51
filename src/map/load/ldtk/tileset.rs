//! An LDtk tileset, and the tiles cut from it.

use std::collections::BTreeMap;
use std::path::Path;

use rustc_hash::FxHashMap;

use super::{fields, schema};
use crate::Result;
use crate::error::{ErrorContext, bail};
use crate::map::load::builder::Builder;
use crate::map::*;

pub struct TilesetImage {
    index: usize,
    image: Source,
    pub side: u32,
    known: FxHashMap<([u32; 2], u8, u8), TileId>,
}

impl TilesetImage {
    /// `None` if it has no image file, like the icons built into the editor.
    pub fn read(builder: &mut Builder, project: &Path, raw: &schema::Tileset) -> Result<Option<Self>> {
        let Some(file) = &raw.rel_path else { return Ok(None) };
        let image = builder.image(builder.files.resolve(project, file), None)?;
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
        builder.map.tilesets.push(Tileset { name: raw.identifier.clone(), tiles, index, cut, ..Tileset::default() });
        Ok(Some(Self { index, image, side, known: FxHashMap::default() }))
    }

    pub fn tile(&mut self, map: &mut TileMap, raw: &schema::Tile) -> Result<TileId> {
        let alpha = (raw.a.unwrap_or(1.0) * 255.0).round() as u8;
        if let Some(&id) = self.known.get(&(raw.src, raw.f, alpha)) {
            return Ok(id);
        }
        let tileset = &map.tilesets[self.index];
        let [x, y] = raw.src;
        let number = tileset.id_at(raw.src);
        if x >= self.image.width || y >= self.image.height {
            bail!("the tileset has no tile {number}: ({x}, {y}) is outside its image");
        }
        let mut tile = Tile::new(self.image.part(x, y, self.side, self.side));
        tile.origin = Some(TileOrigin { tileset: self.index, id: number });
        tile.flip.horizontal = raw.f & 1 != 0;
        tile.flip.vertical = raw.f & 2 != 0;
        tileset.apply_data(number, &mut tile).within(format_args!("tile {number}"))?;
        for color in [Some(&mut tile.color), tile.a.color.as_mut(), tile.b.color.as_mut()].into_iter().flatten() {
            *color = color.times(Color::WHITE.with_alpha(alpha));
        }
        let id = map.add_tile(tile)?;
        self.known.insert((raw.src, raw.f, alpha), id);
        Ok(id)
    }
}
