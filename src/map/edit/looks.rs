//! Changes tiles and images in place, wherever they are shown.

use crate::Result;
use crate::error::bail;
use crate::map::{Image, Source, Tile, TileId, TileMap};

/// A renderer that has missed more changes than half of this uploads all pictures again.
const JOURNAL: usize = 4096;

#[derive(Clone, Copy, Debug)]
pub(crate) enum LookEdit {
    Tile(TileId),
    Pixels(Source),
    /// No tile showed the image that had this index.
    Image(u32),
}

impl TileMap {
    /// Replaces a tile in the table, and so in every cell, stamp and sprite that shows it. For a tileset's tile, that
    /// includes the cells that terrain, rules and streamed maps put it in later.
    pub fn set_tile(&mut self, id: TileId, tile: Tile) -> Result<()> {
        let Some(old) = self.tiles.get(id.index()) else { bail!("the tile belongs to another map") };
        if *old != tile {
            let loaded = old.origin.map(|_| old.clone()).filter(|_| !self.replaced.values().any(|&other| other == id));
            self.admit(&tile)?;
            self.replaced.extend(loaded.map(|loaded| (loaded, id)));
            self.replace_tile(id, tile);
        }
        Ok(())
    }

    /// Adds a tile of a tileset, unless the program has put another in its place.
    pub(crate) fn add_loaded_tile(&mut self, tile: Tile) -> Result<TileId> {
        self.replaced.get(&tile).copied().map_or_else(|| self.add_tile(tile), Ok)
    }

    /// Returns `index`.
    pub(crate) fn replace_image(&mut self, index: u32, image: Image) -> u32 {
        self.images[index as usize] = image;
        self.look_edits.push(LookEdit::Image(index), JOURNAL);
        index
    }

    /// `tile` has been admitted.
    pub(crate) fn replace_tile(&mut self, id: TileId, tile: Tile) {
        let old = std::mem::replace(&mut self.tiles[id.index()], tile.clone());
        self.frame_count -= old.frame_count();
        if self.tile_ids.get(&old) == Some(&id) {
            self.tile_ids.remove(&old);
        }
        self.tile_ids.entry(tile).or_insert(id);
        self.look_edits.push(LookEdit::Tile(id), JOURNAL);
        self.arrangement += 1;
    }

    /// Replaces the pixels of a part of an image, in every tile that shows them. `pixels` has that part's size.
    pub fn set_pixels(&mut self, part: Source, pixels: &Image) -> Result<()> {
        let Some(image) = self.images.get_mut(part.image as usize) else { bail!("the image belongs to another map") };
        let Source { x, y, width, height, .. } = part;
        if [width, height] != [pixels.width(), pixels.height()] {
            bail!("{}x{} pixels cannot replace a part of {width}x{height}", pixels.width(), pixels.height());
        }
        if x.saturating_add(width) > image.width() || y.saturating_add(height) > image.height() {
            bail!("a part of {width}x{height} at ({x}, {y}) reaches outside its image");
        }
        image.paste(pixels, x, y);
        self.look_edits.push(LookEdit::Pixels(part), JOURNAL);
        Ok(())
    }

    /// The pixels of a part of an image, such as a tile's picture.
    pub fn pixels(&self, part: Source) -> Result<Image> {
        let Some(image) = self.images.get(part.image as usize) else { bail!("the image belongs to another map") };
        Image::from_fn(part.width, part.height, |x, y| image.pixel(part.x.saturating_add(x), part.y.saturating_add(y)))
    }
}
