//! What the Tiled and LDtk readers share while they fill a map.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use glam::{BVec2, DVec2, UVec2, Vec2};

use super::faults::Faults;
use super::files::Files;
use crate::error::ErrorContext;
use crate::map::*;
use crate::{Limit, Result};

/// Pictures larger than this are cut up, so that every piece fits an atlas page.
const PIECE: u32 = 2048;
/// A small repeating image is tiled up to this size, so that few quads cover a view.
const LEAST_REPEAT: u32 = 256;
/// Tiled tries these in turn for an image that is named without one.
const IMAGE_EXTENSIONS: [&str; 7] = ["bmp", "gif", "jpeg", "jpg", "png", "tga", "webp"];

pub(crate) struct Builder<'a> {
    pub map: TileMap,
    pub files: &'a mut Files,
    pub faults: &'a mut Faults,
    images: HashMap<(PathBuf, Option<Color>), Source>,
    pixels: u64,
    cells: u64,
}

impl<'a> Builder<'a> {
    pub fn new(files: &'a mut Files, faults: &'a mut Faults) -> Result<Self> {
        let map = TileMap::infinite(Grid::default())?;
        Ok(Self { map, files, faults, images: HashMap::new(), pixels: 0, cells: 0 })
    }

    /// The image that the file `from` names, read once, with the colour `key` made transparent.
    pub fn image(&mut self, from: &Path, name: &str, key: Option<Color>) -> Result<Source> {
        let path = self.find_image(from, name);
        let identity = (self.files.identity(&path), key);
        if let Some(&source) = self.images.get(&identity) {
            return Ok(source);
        }
        let source = match self.files.images.as_ref().and_then(|shared| shared.get(&identity)) {
            Some(image) => self.add_image(image.clone())?,
            None => {
                let bytes = self.files.read(&path)?;
                self.decode_image(&bytes, &path, key).in_file(&path)?
            }
        };
        let image = &mut self.map.images[source.image as usize];
        image.file = key.is_none().then(|| self.files.absolute(&path).into());
        self.files.images.iter_mut().for_each(|shared| drop(shared.insert(identity.clone(), image.clone())));
        self.images.insert(identity, source);
        Ok(source)
    }

    fn find_image(&mut self, from: &Path, name: &str) -> PathBuf {
        let path = self.files.resolve(from, name);
        let is_bare = path.extension().is_none_or(|own| ::image::ImageFormat::from_extension(own).is_none());
        if !is_bare || self.files.exists(&path) {
            return path;
        }
        let longer = IMAGE_EXTENSIONS.map(|extension| self.files.resolve(from, &format!("{name}.{extension}")));
        longer.into_iter().find(|longer| self.files.exists(longer)).unwrap_or(path)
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
        self.check_room(image.width(), image.height())?;
        self.pixels += u64::from(image.width()) * u64::from(image.height());
        Ok(self.map.add_image(image))
    }

    /// Whether the map can take another image of this size.
    pub fn check_room(&self, width: u32, height: u32) -> Result<()> {
        Image::check_size(width, height)?;
        let pixels = self.pixels + u64::from(width) * u64::from(height);
        Limit::ImagePixels.check(pixels, limits::IMAGE_PIXELS, "with this image the map")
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
        layer.content.loaded = true;
        Ok(self.map.push_layer(layer))
    }

    /// `framed` is what an export of the section shows.
    pub fn end_section(&mut self, section: Section, framed: WorldRect) {
        self.map.bounds = Some(self.map.bounds.map_or(framed, |bounds| bounds.union(framed)));
        self.map.sections.push(section);
    }

    /// A world can do without some of its maps, but not without all.
    pub fn require_a_section(&mut self) {
        if self.map.sections.is_empty() {
            self.faults.refuse_for_last_loss();
        }
    }

    /// Adds a layer that shows one picture from its origin, at a scale, and over and over on the axes that repeat.
    pub fn add_picture_layer(
        &mut self,
        mut layer: Layer,
        mut picture: Source,
        scale: Vec2,
        repeats: BVec2,
    ) -> Result<()> {
        let own = UVec2::from(picture.size());
        let widened = UVec2::select(repeats, own.map(|side| LEAST_REPEAT.next_multiple_of(side)), own);
        if widened != own {
            let image = &self.map.images[picture.image as usize];
            picture =
                self.add_image(Image::from_fn(widened.x, widened.y, |x, y| image.pixel(x % own.x, y % own.y))?)?;
        }
        let size = (picture.extent() * scale).as_dvec2();
        layer.repeat = DVec2::select(repeats, size, DVec2::ZERO);
        let id = self.add_layer(layer)?;
        let place = |tile: TileId| Stamp { scale: scale.into(), ..Stamp::new(tile, WorldPos::new(0.0, size.y)) };
        let with_one_foot = |stamp: Stamp| Stamp { sort_offset: (size.y - stamp.position.y) as f32, ..stamp };
        let stamps = self.stamps(&Tile::new(picture), place)?;
        stamps.into_iter().try_for_each(|stamp| self.map.add_stamp(id, with_one_foot(stamp)))?;
        let content = &mut self.map.layer_mut(id).content;
        content.is_picture = true;
        content.stamps.mark_derived();
        Ok(())
    }

    /// The stamps that draw a tile of any size: one, or its pieces. `place` makes the stamp that the whole would have.
    pub fn stamps(&mut self, tile: &Tile, place: impl Fn(TileId) -> Stamp) -> Result<Vec<Stamp>> {
        let size = UVec2::from(tile.texture.source.size());
        if size.max_element() <= PIECE || (tile.origin.is_some() && !tile.is_too_large()) {
            return Ok(vec![place(self.map.add_tile(tile.clone())?)]);
        }
        let anchor_from_unit = tile.anchor_from_unit(&tile.texture, tile.texture.source);
        let starts = |length: u32| (0..length).step_by(PIECE as usize);
        let piece = |corner: UVec2| {
            let extent = (size - corner).min(UVec2::splat(PIECE));
            let ends = [corner, corner + extent].map(|texel| texel.as_dvec2() / size.as_dvec2());
            let area = WorldRect::around(ends.map(|unit| anchor_from_unit.as_daffine2().transform_point2(unit)));
            let whole = place(self.map.add_tile(tile.part(corner, extent))?);
            let natural = if tile.flip.diagonal { UVec2::new(extent.y, extent.x) } else { extent };
            let stretch = DVec2::new(area.width(), area.height()) / natural.as_dvec2();
            Ok(Stamp {
                position: WorldPos::at(
                    whole.position.vec() + whole.axes().as_dmat2() * DVec2::new(area.min.x, area.max.y),
                ),
                scale: (Vec2::from(whole.scale) * stretch.as_vec2()).into(),
                ..whole
            })
        };
        starts(size.y).flat_map(|y| starts(size.x).map(move |x| UVec2::new(x, y))).map(piece).collect()
    }
}
