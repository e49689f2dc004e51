//! A loaded tileset: its pictures, and what the editor's user attached to them.

use std::collections::BTreeMap;

use super::origin::{Kept, TilesetOrigin};
use super::terrain::TerrainSet;
use super::*;
use crate::Result;
use crate::error::bail;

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
///
/// ```
/// let mut map = twinscape::map::TileMap::open("assets/levels/template.tmx")?;
/// let first = map.tilesets()[0].tile(0)?;
/// let id = map.add_tile(first)?;
/// # Ok::<(), twinscape::Error>(())
/// ```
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
    /// The point of a tile object that lies at its position, if the tileset names one.
    pub(crate) pivot: Option<[f64; 2]>,
    pub(crate) fits_grid: bool,
    pub(crate) keeps_aspect: bool,
    pub(crate) terrain_sets: Vec<TerrainSet>,
    pub(crate) origin: Kept<TilesetOrigin>,
}

impl Tileset {
    /// A tile by its id in the editor, with its animation and its looks, whether or not the map uses it. Give it to
    /// [`TileMap::add_tile`] of the map that this tileset came with. It has its picture's size, also where the tileset
    /// fits tiles to the grid: set [`Tile::size`] for that.
    pub fn tile(&self, id: u32) -> Result<Tile> {
        let mut tile = Tile::new(self.texture(id)?);
        tile.offset = self.offset;
        tile.origin = Some(TileOrigin { tileset: self.index, id });
        self.apply_data(id, &mut tile).map(|()| tile)
    }

    /// One of its tiles as a cell of `grid` holds it.
    pub(crate) fn fitted(&self, tile: Tile, grid: Grid) -> Tile {
        let size = self.fits_grid.then_some([grid.cell_width, grid.cell_height]);
        Tile { size, keep_aspect: self.keeps_aspect, ..tile }
    }

    pub(crate) fn pivot_on(&self, grid: Grid) -> [f64; 2] {
        self.pivot.unwrap_or([if matches!(grid.orientation, Orientation::Isometric { .. }) { 0.5 } else { 0.0 }, 1.0])
    }

    pub(crate) fn sources_mut(&mut self) -> impl Iterator<Item = &mut Source> {
        self.cut.iter_mut().map(|(first, ..)| first).chain(self.loose.values_mut())
    }

    /// Applies the `reality`, `solid`, `shadow`, `sort_offset`, the glows, and the tiles and colours for each reality, of tile `id`.
    pub(crate) fn apply_data(&self, id: u32, tile: &mut Tile) -> Result<()> {
        let Some(TileData { properties, .. }) = self.tiles.get(&id) else { return Ok(()) };
        tile.presence = properties.presence()?;
        tile.solid = properties.is_solid();
        tile.shadow = properties.shadow();
        let usual;
        [usual, tile.a.glow, tile.b.glow] = properties.glows();
        tile.glow = usual.unwrap_or(Color::TRANSPARENT);
        // Another game's `sort_offset` that is no number is only data to us.
        tile.sort_offset = properties.sort_offset().unwrap_or(0.0).round() as i32;
        for (look, texture, color) in [(&mut tile.a, "a_tile", "a_color"), (&mut tile.b, "b_tile", "b_color")] {
            // The loader has warned of an id that is stale.
            look.texture = properties.whole_number(texture)?.and_then(|other| self.texture(other).ok());
            look.color = properties.color(color)?;
        }
        Ok(())
    }

    /// The other tiles that tile `id` would show and that have no picture, each with what names it.
    pub(crate) fn missing_for(&self, id: u32) -> impl Iterator<Item = (&'static str, u32)> {
        let look = move |name: &'static str| Some((name, self.tiles.get(&id)?.properties.whole_number(name).ok()??));
        let frames =
            self.animations.get(&id).into_iter().flatten().map(|&(shown, _)| ("a frame of its animation", shown));
        frames
            .chain(["a_tile", "b_tile"].into_iter().filter_map(look))
            .filter(|&(_, other)| self.source(other).is_err())
    }

    /// The tile whose picture holds this pixel of a tileset that is cut from one image.
    pub(crate) fn id_at(&self, [x, y]: [u32; 2]) -> u32 {
        self.cut.map_or(0, |(first, [across, down], [columns, _])| {
            let column = x.saturating_sub(first.x) / across;
            let row = y.saturating_sub(first.y) / down;
            row.saturating_mul(columns).saturating_add(column)
        })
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
        let frames =
            frames.filter_map(|&(shown, milliseconds)| Some(Frame { source: self.source(shown).ok()?, milliseconds }));
        Ok(Texture { source: self.source(id)?, frames: frames.collect() })
    }
}
