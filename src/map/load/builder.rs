//! What the Tiled and LDtk readers share while they fill a map.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use glam::DVec2;

use super::files::Files;
use crate::error::ErrorContext;
use crate::map::*;
use crate::{Limit, Result};

/// Pictures larger than this are cut up, so that every piece fits an atlas page.
const PIECE: u32 = 2048;

pub(super) struct Builder<'a> {
    pub map: TileMap,
    pub files: &'a mut Files,
    images: HashMap<(PathBuf, Option<Color>), Source>,
    pixels: u64,
    cells: u64,
    warned: HashSet<String>,
}

impl<'a> Builder<'a> {
    pub fn new(files: &'a mut Files) -> Result<Self> {
        let map = TileMap::infinite(Grid::default())?;
        Ok(Self { map, files, images: HashMap::new(), pixels: 0, cells: 0, warned: HashSet::new() })
    }

    pub fn warn(&mut self, warning: String) {
        if self.warned.insert(warning.clone()) {
            self.map.warnings.push(warning);
        }
    }

    /// The image in a file, read once, with the colour `key` made transparent.
    pub fn image(&mut self, path: PathBuf, key: Option<Color>) -> Result<Source> {
        if let Some(&source) = self.images.get(&(path.clone(), key)) {
            return Ok(source);
        }
        let bytes = self.files.read(&path)?;
        let source = self.decode_image(&bytes, &path, key).in_file(&path)?;
        self.images.insert((path, key), source);
        Ok(source)
    }

    pub fn decode_image(&mut self, bytes: &[u8], path: &Path, key: Option<Color>) -> Result<Source> {
        let mut image = super::picture::decode(bytes, path, limits::IMAGE_PIXELS.saturating_sub(self.pixels))?;
        if let Some(key) = key {
            let keyed = |x, y| Some(image.pixel(x, y)).filter(|&pixel| pixel != key).unwrap_or(Color::TRANSPARENT);
            image = Image::from_fn(image.width(), image.height(), keyed)?;
        }
        self.add_image(image)
    }

    pub fn add_image(&mut self, image: Image) -> Result<Source> {
        self.pixels += u64::from(image.width()) * u64::from(image.height());
        Limit::ImagePixels.check(self.pixels, limits::IMAGE_PIXELS, "with this image the map")?;
        Ok(self.map.add_image(image))
    }

    /// Counts a block of cells against the limit, before anything is allocated for it.
    pub fn claim_cells(&mut self, width: u32, height: u32) -> Result<()> {
        // Cells are stored in whole chunks, each of which four of Tiled's own blocks of 16×16 can share.
        let unit = if width.max(height) > 16 { cells::CHUNK as u64 } else { 16 };
        let [across, down] = [width, height].map(|side| u64::from(side).next_multiple_of(unit));
        self.cells = self.cells.saturating_add(across.saturating_mul(down));
        Limit::Cells.check(self.cells, limits::CELLS, format_args!("with {width}x{height} more cells the map"))
    }

    /// Adds a layer to the section that [`Self::end_section`] will end.
    pub fn add_layer(&mut self, mut layer: Layer) -> Result<LayerId> {
        Limit::Layers.check(self.map.layers().len() + 1, limits::LAYERS, "the map")?;
        layer.section = self.map.sections.len();
        Ok(self.map.push_layer(layer))
    }

    /// `framed` is what an export of the section shows.
    pub fn end_section(&mut self, section: Section, framed: WorldRect) {
        self.map.bounds = Some(self.map.bounds.map_or(framed, |bounds| bounds.union(framed)));
        self.map.sections.push(section);
    }

    /// Places a picture of any size with its top left corner at the layer's origin.
    pub fn stamp_picture(&mut self, layer: LayerId, picture: Source) -> Result<()> {
        for y in (0..picture.height).step_by(PIECE as usize) {
            for x in (0..picture.width).step_by(PIECE as usize) {
                let piece = picture.part(x, y, PIECE.min(picture.width - x), PIECE.min(picture.height - y));
                let tile = self.map.add_tile(Tile::new(piece))?;
                let foot = DVec2::new(x.into(), (y + piece.height).into());
                self.map.add_stamp(layer, Stamp::new(tile, WorldPos::at(foot)))?;
            }
        }
        Ok(())
    }
}
