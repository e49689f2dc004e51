//! A loaded tileset: its pictures, and what the editor's user attached to them.

use std::collections::BTreeMap;

use super::*;
use crate::Result;
use crate::error::{Context, bail};

/// What the editor's user attached to a tile.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TileData {
    /// Its class.
    pub class: String,
    /// Its custom properties.
    pub properties: Properties,
    /// Its collision shapes.
    pub shapes: Vec<Object>,
}

/// The data of a loaded tileset.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tileset {
    /// Its name.
    pub name: String,
    /// Its custom properties.
    pub properties: Properties,
    /// The tiles that have data, by id.
    pub tiles: BTreeMap<u32, TileData>,
    /// Its place in [`TileMap::tilesets`].
    pub(crate) index: usize,
    /// The first tile of a tileset that is cut from one image, the step to the next, and its columns and rows.
    pub(crate) cut: Option<(Source, [u32; 2], [u32; 2])>,
    pub(crate) loose: BTreeMap<u32, Source>,
    /// Each frame's tile and milliseconds.
    pub(crate) animations: BTreeMap<u32, Vec<(u32, u32)>>,
    pub(crate) offset: [i32; 2],
}

impl Tileset {
    /// A tile by its id in the editor, with its animation and its looks, whether or not the map uses it. Give it to
    /// [`TileMap::add_tile`] of the map that this tileset came with. It has its picture's size, also where the tileset
    /// fits tiles to the grid: set [`Tile::size`] for that.
    pub fn tile(&self, id: u32) -> Result<Tile> {
        let mut tile = Tile::new(self.texture(id)?);
        tile.offset = self.offset;
        tile.origin = Some(TileOrigin { tileset: self.index, id });
        if let Some(data) = self.tiles.get(&id) {
            apply_properties(&mut tile, &data.properties, |other| self.texture(other))?;
        }
        Ok(tile)
    }

    pub(crate) fn source(&self, id: u32) -> Result<Source> {
        match (self.loose.get(&id), self.cut) {
            (Some(&source), _) => Ok(source),
            (None, Some((first, [across, down], [columns, rows]))) if columns > 0 && id / columns < rows => {
                Ok(first.part(id % columns * across, id / columns * down, first.width, first.height))
            }
            _ => bail!("tileset \"{}\" has no tile {id}", self.name),
        }
    }

    fn texture(&self, id: u32) -> Result<Texture> {
        let frames = self.animations.get(&id).into_iter().flatten();
        let frames = frames.map(|&(shown, milliseconds)| Ok(Frame { source: self.source(shown)?, milliseconds }));
        Ok(Texture { source: self.source(id)?, frames: frames.collect::<Result<_>>().within("animation")? })
    }
}

/// Applies the `reality`, `solid`, `a_tile`, `b_tile`, `a_color` and `b_color` properties. `texture_of` finds another
/// tile of the same tileset.
pub(crate) fn apply_properties(
    tile: &mut Tile,
    properties: &Properties,
    texture_of: impl Fn(u32) -> Result<Texture>,
) -> Result<()> {
    tile.presence = properties.presence()?;
    tile.solid = properties.flag("solid")?;
    for (look, texture, color) in [(&mut tile.a, "a_tile", "a_color"), (&mut tile.b, "b_tile", "b_color")] {
        look.texture = properties.whole(texture)?.map(&texture_of).transpose().within(texture)?;
        look.color = properties.color(color)?;
    }
    Ok(())
}
