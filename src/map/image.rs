//! Pictures in memory.

use std::path::Path;
use std::sync::Arc;

use image::ImageEncoder;
use image::codecs::png::PngEncoder;

use super::{Color, color, limits, load};
use crate::error::{ErrorContext, bail};
use crate::files::disk;
use crate::{Limit, Result};

/// RGBA pixels with straight alpha, row by row. A clone shares the pixels.
///
/// ```
/// use twinscape::map::{Color, Image};
///
/// let checks = Image::from_fn(8, 8, |x, y| if (x + y) % 2 == 0 { Color::WHITE } else { Color::BLACK })?;
/// assert_eq!(checks.pixel(1, 0), Color::BLACK);
/// # Ok::<(), twinscape::Error>(())
/// ```
#[derive(Clone)]
pub struct Image {
    width: u32,
    height: u32,
    rgba: Arc<Vec<u8>>,
    /// The file that a map's image came from, for as long as it is equal to that.
    pub(crate) file: Option<Arc<Path>>,
    pub(crate) edited: bool,
    pub(crate) normals: Option<Box<Self>>,
    /// The file's pixels after an edit, by which a stream knows the image again.
    unedited: Option<Arc<Vec<u8>>>,
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        (self.width, &self.rgba) == (other.width, &other.rgba)
    }
}

impl Eq for Image {}

impl Image {
    /// Takes four bytes for each pixel.
    pub fn from_rgba(width: u32, height: u32, rgba: Vec<u8>) -> Result<Self> {
        Self::check_size(width, height)?;
        if rgba.len() as u64 != u64::from(width) * u64::from(height) * 4 {
            bail!("{} bytes are not the RGBA pixels of a {width}x{height} image", rgba.len());
        }
        Ok(Self { width, height, rgba: Arc::new(rgba), file: None, edited: false, normals: None, unedited: None })
    }

    /// Asks `pixel(x, y)` for each colour.
    pub fn from_fn(width: u32, height: u32, mut pixel: impl FnMut(u32, u32) -> Color) -> Result<Self> {
        Self::check_size(width, height)?;
        let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        Self::from_rgba(width, height, places.flat_map(|(x, y)| pixel(x, y).bytes()).collect())
    }

    /// Reads a PNG, JPEG, BMP, GIF, WebP, TGA or Aseprite file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        load::picture::decode(&disk::read(path, limits::FILE_BYTES)?, path, limits::IMAGE_PIXELS).in_file(path)
    }

    /// Reads the bytes of any file that [`Self::open`] takes but TGA, which has no signature.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        load::picture::decode(bytes, Path::new(""), limits::IMAGE_PIXELS)
    }

    /// Writes a PNG file, whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let png = self.png().in_file(path)?;
        disk::write_atomically(path, |file| file.write_all(&png).in_file(path))
    }

    pub(crate) fn png(&self) -> Result<Vec<u8>> {
        let mut png = Vec::new();
        let encoder = PngEncoder::new(&mut png);
        encoder
            .write_image(&self.rgba, self.width, self.height, image::ExtendedColorType::Rgba8)
            .within("a PNG file")?;
        Ok(png)
    }

    /// Equal for images that share their pixels.
    pub(crate) fn address(&self) -> usize {
        Arc::as_ptr(&self.rgba).addr()
    }

    /// As [`Self::address`], but a loaded image keeps it when it is edited.
    pub(crate) fn lineage(&self) -> usize {
        Arc::as_ptr(self.unedited.as_ref().unwrap_or(&self.rgba)).addr()
    }

    pub(crate) fn is_shared(&self) -> bool {
        Arc::strong_count(&self.rgba) > 1
    }

    /// `pixels` must fit.
    pub(crate) fn paste(&mut self, pixels: &Self, x: u32, y: u32) {
        if self.file.take().is_some() && self.is_shared() {
            self.unedited = Some(self.rgba.clone());
        }
        let rows = Arc::make_mut(&mut self.rgba).chunks_mut(self.width as usize * 4).skip(y as usize);
        for (row, new) in rows.zip(pixels.rgba.chunks(pixels.width as usize * 4)) {
            row[x as usize * 4..][..new.len()].copy_from_slice(new);
        }
        self.edited = true;
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Four bytes for each pixel.
    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }

    /// The colour at (`x`, `y`); transparent outside the image.
    pub fn pixel(&self, x: u32, y: u32) -> Color {
        if x >= self.width || y >= self.height {
            return Color::TRANSPARENT;
        }
        let [r, g, b, a] = self.rgba.as_chunks().0[y as usize * self.width as usize + x as usize];
        Color::rgba(r, g, b, a)
    }

    pub(crate) fn premultiplied(&self, x: u32, y: u32) -> [u8; 4] {
        let Color { r, g, b, a } = self.pixel(x, y);
        [color::scale(r, a), color::scale(g, a), color::scale(b, a), a]
    }

    pub(crate) fn check_size(width: u32, height: u32) -> Result<()> {
        if width.min(height) == 0 {
            bail!("an image of {width}x{height} has no pixels");
        }
        let subject = format_args!("an image of {width}x{height}");
        Limit::ImageSide.check(width.max(height), limits::IMAGE_SIDE, subject)?;
        Limit::ImagePixels.check(u64::from(width) * u64::from(height), limits::IMAGE_PIXELS, subject)
    }
}

impl std::fmt::Debug for Image {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Image({}x{})", self.width, self.height)
    }
}
