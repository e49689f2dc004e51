//! TrueType and OpenType fonts.
//!
//! Shaping allocates, so each text's layout is kept while it is in use. Texts that differ only in their digits share
//! one, if the font's digits are equally wide: then a clock or a score allocates nothing either.

use std::hash::BuildHasher;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use cosmic_text::{Align, CacheKey, Command, FontSystem, SwashCache, SwashContent, fontdb};
use glam::{IVec2, UVec2, Vec2};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::shaping::{self, Lines, Typeface};
use super::{Glyph, Place, Setting};
use crate::Result;
use crate::error::bail;
use crate::files::text;
use crate::map::{Color, Image};
use crate::profile::zone;

/// When it keeps this many layouts or more, it drops those that have not been used since it last did so.
const LEAST_KEPT: usize = 256;
/// No sound glyph reaches further than this many times the font's size.
const MOST_REACH: f32 = 8.0;
const DIGITS: &str = "0123456789";

pub struct OutlineFont {
    fonts: FontSystem,
    family: String,
    rasteriser: SwashCache,
    /// The face and the glyphs of the digits, if one can stand in another's place.
    digits: Option<(fontdb::ID, [u16; 10])>,
    glyphs: FxHashMap<CacheKey, Option<Glyph>>,
    layouts: FxHashMap<u64, Layout>,
    most_layouts: usize,
    /// The text whose layout is being looked for.
    pattern: String,
}

struct Layout {
    pattern: String,
    setting: Setting,
    placed: Vec<Placed>,
    size: Vec2,
    /// Whether each 0 has become the font's plain 0, and not a ligature or a variant.
    takes_any_digits: bool,
    used: bool,
}

struct Placed {
    key: CacheKey,
    origin: IVec2,
    /// Its letter's offset in the text.
    at: usize,
}

impl OutlineFont {
    pub fn built_in() -> Self {
        Self::new(with_one_file(dejavu::sans::regular()), shaping::BUILT_IN.to_owned())
    }

    pub fn system(typed: &str) -> Result<Self> {
        let fonts = shaping::system_fonts();
        let Some(family) = shaping::installed_family(fonts.db(), typed) else {
            bail!("the font \"{}\" is not installed", text::excerpt(typed))
        };
        Ok(Self::new(fonts, family))
    }

    pub fn decode(bytes: Vec<u8>) -> Result<Self> {
        let mut fonts = with_one_file(bytes);
        let first =
            fonts.db().faces().next().and_then(|face| Some((face.id, face.weight, face.families.first()?.0.clone())));
        match first.filter(|(id, weight, _)| fonts.get_font(*id, *weight).is_some()) {
            Some((_, _, family)) => Ok(Self::new(fonts, family)),
            None => bail!("not a readable TrueType or OpenType font"),
        }
    }

    fn new(fonts: FontSystem, family: String) -> Self {
        let mut font = Self {
            fonts,
            family,
            rasteriser: SwashCache::new(),
            digits: None,
            glyphs: FxHashMap::default(),
            layouts: FxHashMap::default(),
            most_layouts: LEAST_KEPT,
            pattern: String::with_capacity(256),
        };
        font.digits = font.shape(DIGITS, 64.0, None).and_then(|lines| {
            let glyphs: &[_; 10] = lines.buffer.layout_runs().next()?.glyphs.try_into().ok()?;
            let alike = glyphs
                .iter()
                .all(|glyph| (glyph.w, glyph.font_id) == (glyphs[0].w, glyphs[0].font_id) && glyph.glyph_id != 0);
            alike.then(|| (glyphs[0].font_id, glyphs.each_ref().map(|glyph| glyph.glyph_id)))
        });
        font
    }

    /// The shaper indexes with numbers from the file, so a damaged one can make it panic.
    fn shape(&mut self, text: &str, pixel_size: f32, width: Option<f32>) -> Option<Lines> {
        let typeface = Typeface { family: &self.family, pixel_size, kerning: true, ..Typeface::default() };
        catch_unwind(AssertUnwindSafe(|| shaping::lay_out(&mut self.fonts, typeface, text, width, true, Align::Left)))
            .ok()
    }

    pub fn has(&mut self, letter: char) -> bool {
        let lines = self.shape(letter.encode_utf8(&mut [0; 4]), 16.0, None);
        lines.is_some_and(|lines| {
            lines.buffer.layout_runs().flat_map(|line| line.glyphs).all(|glyph| glyph.glyph_id != 0)
        })
    }

    pub fn set(&mut self, text: &str, setting: Setting, place: Place) -> Vec2 {
        let mut digits = self.digits;
        let mut hash = self.find_layout(text, digits.is_some(), setting);
        if self.layouts.get(&hash).is_some_and(|layout| !layout.takes_any_digits) {
            digits = None;
            hash = self.find_layout(text, false, setting);
        }
        let Some(layout) = self.layouts.get(&hash) else { return Vec2::ZERO };
        for &Placed { key, origin, at } in &layout.placed {
            let mut place_as = |glyph_id: u16, at: usize| {
                if let Some(Some(glyph)) = self.glyphs.get(&CacheKey { glyph_id, ..key }) {
                    place(glyph, origin.saturating_add(glyph.offset), at);
                }
            };
            let digit = text.as_bytes().get(at).and_then(|&byte| char::from(byte).to_digit(10));
            match digit.zip(digits_for(digits, key)) {
                Some((digit, ids)) => ids
                    .into_iter()
                    .zip(0..)
                    .for_each(|(id, own)| place_as(id, if own == digit { at } else { usize::MAX })),
                None => place_as(key.glyph_id, at),
            }
        }
        layout.size
    }

    /// Makes sure that there is a layout of the text, with 0 for each digit or not, and returns its key.
    fn find_layout(&mut self, text: &str, zeros: bool, setting: Setting) -> u64 {
        self.pattern.clear();
        self.pattern.extend(text.chars().map(|letter| if zeros && letter.is_ascii_digit() { '0' } else { letter }));
        let numbers = [setting.size, setting.width.unwrap_or(-1.0), setting.left_share].map(f32::to_bits);
        let hash = FxBuildHasher.hash_one((&self.pattern, numbers, setting.most_lines));
        match self.layouts.get_mut(&hash) {
            Some(layout) if layout.pattern == self.pattern && layout.setting == setting => layout.used = true,
            _ => {
                if self.layouts.len() >= self.most_layouts {
                    self.layouts.retain(|_, layout| std::mem::take(&mut layout.used));
                    self.most_layouts = self.layouts.len() + LEAST_KEPT.max(self.layouts.len() / 2);
                }
                let layout = self.lay_out(setting);
                self.layouts.insert(hash, layout);
            }
        }
        hash
    }

    fn lay_out(&mut self, setting: Setting) -> Layout {
        let _zone = zone("shape text");
        let mut layout = Layout {
            pattern: self.pattern.clone(),
            setting,
            placed: Vec::new(),
            size: Vec2::ZERO,
            takes_any_digits: true,
            used: true,
        };
        let text = &layout.pattern;
        let Some(Lines { buffer, ascent, .. }) =
            self.shape(text, setting.size, setting.width).filter(|_| !text.is_empty())
        else {
            return layout;
        };
        let paragraphs: Vec<usize> = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        for line in buffer.layout_runs().take(setting.most_lines) {
            let left = line.glyphs.iter().map(|glyph| glyph.x).fold(f32::INFINITY, f32::min);
            let origin = IVec2::new(setting.line_start(line.line_w), (line.line_top + ascent) as i32);
            let paragraph = paragraphs.get(line.line_i).copied().unwrap_or(0);
            for glyph in line.glyphs.iter().filter(|glyph| glyph.glyph_id != 0) {
                let physical = glyph.physical((-left, 0.0), 1.0);
                let key = physical.cache_key;
                let origin = origin.saturating_add(IVec2::new(physical.x, physical.y));
                layout.placed.push(Placed { key, origin, at: paragraph + glyph.start });
                for glyph_id in digits_for(self.digits, key).unwrap_or([key.glyph_id; 10]) {
                    let key = CacheKey { glyph_id, ..key };
                    let draw = AssertUnwindSafe(|| rasterise(&mut self.rasteriser, &mut self.fonts, key));
                    self.glyphs.entry(key).or_insert_with(|| catch_unwind(draw).ok().flatten());
                }
            }
            layout.size = layout.size.max(Vec2::new(line.line_w.ceil(), line.line_top + line.line_height));
        }
        let is_plain_zero = |placed: &&Placed| {
            text.as_bytes().get(placed.at) == Some(&b'0') && digits_for(self.digits, placed.key).is_some()
        };
        layout.takes_any_digits = layout.placed.iter().filter(is_plain_zero).count() == text.matches('0').count();
        layout
    }
}

/// The glyphs that can stand in this one's place, if it is a 0.
fn digits_for(digits: Option<(fontdb::ID, [u16; 10])>, key: CacheKey) -> Option<[u16; 10]> {
    digits.filter(|(face, ids)| (*face, ids[0]) == (key.font_id, key.glyph_id)).map(|(_, ids)| ids)
}

fn with_one_file(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> FontSystem {
    let mut fonts = fontdb::Database::new();
    fonts.load_font_source(fontdb::Source::Binary(Arc::new(bytes)));
    shaping::font_system(fonts)
}

fn rasterise(rasteriser: &mut SwashCache, fonts: &mut FontSystem, key: CacheKey) -> Option<Glyph> {
    let most = f32::from_bits(key.font_size_bits) * MOST_REACH;
    let is_near = |command: &Command| {
        let points = match *command {
            Command::MoveTo(to) | Command::LineTo(to) => [to; 3],
            Command::QuadTo(control, to) => [control, to, to],
            Command::CurveTo(first, second, to) => [first, second, to],
            Command::Close => return true,
        };
        points.iter().all(|point| point.x.abs() <= most && point.y.abs() <= most)
    };
    if !rasteriser.get_outline_commands_uncached(fonts, key).is_none_or(|outline| outline.iter().all(is_near)) {
        return None;
    }
    let drawn = rasteriser.get_image_uncached(fonts, key)?;
    let size = UVec2::new(drawn.placement.width, drawn.placement.height);
    let colored = drawn.content == SwashContent::Color;
    let rgba = if colored {
        drawn.data
    } else {
        drawn.data.iter().flat_map(|&cover| Color::WHITE.with_alpha(cover).bytes()).collect()
    };
    let image = Image::from_rgba(size.x, size.y, rgba).ok()?;
    Some(Glyph {
        colored,
        ..Glyph::new(image, UVec2::ZERO, size, IVec2::new(drawn.placement.left, -drawn.placement.top))
    })
}
