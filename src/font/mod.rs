//! Fonts, which turn text into pictures of glyphs at places. Nothing here knows a map or a GPU.

mod bitmap;
mod bmfont;
mod outline;
pub(crate) mod shaping;

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use glam::{IVec2, UVec2, Vec2};

use crate::Result;
use crate::error::ErrorContext;
use crate::files::disk;
use crate::map::Image;
use bitmap::BitmapFont;
use outline::OutlineFont;

/// No font comes near this size.
const MOST_BYTES: u64 = 256 << 20;

/// A TrueType, OpenType or bitmap font, for a [`TextStyle`](crate::render::TextStyle). A clone shares it. Each one that is
/// loaded adds its own glyphs to a map, so load it once.
///
/// A letter that it lacks draws nothing, unless it is a bitmap font with a picture for U+FFFD.
#[derive(Clone)]
pub struct Font(Arc<Kind>);

enum Kind {
    Outline(Box<Mutex<OutlineFont>>),
    Bitmap(BitmapFont),
}

/// One letter's picture.
#[derive(Clone)]
pub(crate) struct Glyph {
    /// Tells the glyphs of all fonts apart.
    pub serial: u64,
    /// The picture is this part of `image`.
    pub image: Image,
    pub corner: UVec2,
    pub size: UVec2,
    /// From the place where it is written to its top left corner.
    offset: IVec2,
    /// Whether it has colours of its own, like an emoji, which the text's does not multiply.
    pub colored: bool,
}

impl Glyph {
    fn new(image: Image, corner: UVec2, size: UVec2, offset: IVec2) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self { serial: NEXT.fetch_add(1, Ordering::Relaxed), image, corner, size, offset, colored: false }
    }
}

/// How text is set, in pixels of the glyphs' pictures.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Setting {
    pub size: f32,
    pub width: Option<f32>,
    /// The share of each line that lies left of the origin.
    pub left_share: f32,
    pub most_lines: usize,
}

impl Setting {
    fn line_start(&self, width: f32) -> i32 {
        -(width * self.left_share) as i32
    }
}

/// Is given each glyph, the place of its top left corner, and its letter's offset in the text. That is
/// `usize::MAX` for a digit that does not show, but soon may.
pub(crate) type Place<'a> = &'a mut dyn FnMut(&Glyph, IVec2, usize);

impl Font {
    /// DejaVu Sans, which is the same on every machine. It has Latin, Greek, Cyrillic, Arabic, Hebrew and more.
    pub fn built_in() -> Self {
        static SHARED: LazyLock<Font> = LazyLock::new(|| Font::outline(OutlineFont::built_in()));
        SHARED.clone()
    }

    /// An installed family, found as the text objects of maps find theirs. Other installed fonts give the letters that
    /// it lacks.
    pub fn system(family: &str) -> Result<Self> {
        OutlineFont::system(family).map(Self::outline)
    }

    /// Reads a TrueType or OpenType file, or a BMFont file (`.fnt` or `.xml`, as text or XML) with its pages.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let is_bitmap =
            ["fnt", "xml"].iter().any(|known| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(known)));
        let font =
            if is_bitmap { bmfont::open(path).map(Self::bitmap) } else { Self::decode(disk::read(path, MOST_BYTES)?) };
        font.in_file(path)
    }

    /// Takes the bytes of a TrueType or OpenType file.
    pub fn decode(bytes: impl Into<Vec<u8>>) -> Result<Self> {
        OutlineFont::decode(bytes.into()).map(Self::outline)
    }

    /// A bitmap font whose letters stand in cells of this width and height, row by row. Each is as wide as its cell.
    pub fn grid(sheet: &Image, cell: [u32; 2], letters: impl IntoIterator<Item = char>) -> Result<Self> {
        BitmapFont::from_grid(sheet, cell.into(), letters, false).map(Self::bitmap)
    }

    /// As [`Self::grid`], but each letter ends one pixel after its ink. An empty cell, like the space's, is half as wide.
    pub fn trimmed_grid(sheet: &Image, cell: [u32; 2], letters: impl IntoIterator<Item = char>) -> Result<Self> {
        BitmapFont::from_grid(sheet, cell.into(), letters, true).map(Self::bitmap)
    }

    /// Whether it can write a letter.
    pub fn has(&self, letter: char) -> bool {
        match &*self.0 {
            Kind::Outline(font) => lock(font).has(letter),
            Kind::Bitmap(font) => font.letters.contains_key(&letter),
        }
    }

    fn outline(font: OutlineFont) -> Self {
        Self(Arc::new(Kind::Outline(Box::new(Mutex::new(font)))))
    }

    fn bitmap(font: BitmapFont) -> Self {
        Self(Arc::new(Kind::Bitmap(font)))
    }

    /// The only size that a bitmap font has.
    pub(crate) fn own_size(&self) -> Option<f32> {
        if let Kind::Bitmap(font) = &*self.0 { Some(font.size) } else { None }
    }

    /// Sets text whose first line's top is at the origin, and returns the width and height of its lines.
    pub(crate) fn set(&self, text: &str, setting: Setting, place: Place) -> Vec2 {
        match &*self.0 {
            Kind::Outline(font) => lock(font).set(text, setting, place),
            Kind::Bitmap(font) => font.set(text, setting, place),
        }
    }
}

fn lock(font: &Mutex<OutlineFont>) -> MutexGuard<'_, OutlineFont> {
    font.lock().unwrap_or_else(PoisonError::into_inner)
}

impl std::fmt::Debug for Font {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Font").finish_non_exhaustive()
    }
}
