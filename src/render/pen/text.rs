//! Text, as a dynamic tile for each glyph.

use std::cell::Cell;
use std::fmt::{Display, Write};

use glam::{DVec2, IVec2};
use unicode_normalization::UnicodeNormalization;

use super::{Pen, own_tile, white};
use crate::font::{Font, Glyph, Place, Setting};
use crate::map::{Color, PenTile, TileId, TileMap, WorldPos, WorldRect};
use crate::render::DynamicTile;

/// Larger letters are drawn at this size and then enlarged.
const MOST_GLYPH_SIZE: f64 = 256.0;

/// Which point of each line stands where text is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Align {
    /// Its left end.
    #[default]
    Left,
    /// Its middle.
    Center,
    /// Its right end.
    Right,
}

/// How a [`Pen`] writes. A clone is cheap, and allocates nothing.
///
/// ```
/// use twinscape::render::{Font, TextStyle};
///
/// let mut style = TextStyle::new(&Font::built_in());
/// let [width, one_line] = style.measure("Mind the gap");
/// style.width = Some(width - 1.0);
/// assert_eq!(style.measure("Mind the gap")[1], one_line * 2.0);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TextStyle {
    /// Its font.
    pub font: Font,
    /// The font's size in the layer's pixels. At first it is 16, or a bitmap font's own.
    pub size: f64,
    /// Its colour.
    pub color: Color,
    /// How its lines stand.
    pub align: Align,
    /// Lines are broken to fit into this: between words, or inside one that is too long.
    pub width: Option<f64>,
    /// Lines after this many are left out.
    pub most_lines: Option<usize>,
    /// Only this many characters are drawn, each where it stands in the whole text, as if it were being typed.
    pub reveal: Option<usize>,
    /// Gives what stands in `[square brackets]` this colour, and hides the brackets.
    pub highlight: Option<Color>,
    /// Draws the text in this colour first, moved across and down by this much.
    pub shadow: Option<(Color, [f64; 2])>,
    /// Pixels of the glyphs' pictures for each pixel of the layer. Set it to the zoom for sharp letters. Each size and
    /// density adds its glyphs to the map, so keep them few. Bitmap fonts ignore it.
    pub density: f64,
}

/// A text as it is set: composed, without markup, and with no control character but `\n`.
struct Written {
    raw: String,
    plain: String,
    /// Where a highlight begins, or ends.
    marks: Vec<(usize, bool)>,
}

impl Written {
    /// Uses the thread's own memory again.
    fn with<T>(text: impl Display, markup: bool, work: impl FnOnce(&Self) -> T) -> T {
        thread_local!(static KEPT: Cell<Option<Written>> = const { Cell::new(None) });
        let roomy = || Self {
            raw: String::with_capacity(4096),
            plain: String::with_capacity(4096),
            marks: Vec::with_capacity(256),
        };
        let mut written = KEPT.take().unwrap_or_else(roomy);
        let Self { raw, plain, marks } = &mut written;
        raw.clear();
        plain.clear();
        marks.clear();
        let _ = write!(raw, "{text}");
        for letter in raw.nfc() {
            match letter {
                '[' | ']' if markup => marks.push((plain.len(), letter == '[')),
                '\t' => plain.push(' '),
                '\n' | '\u{2028}' | '\u{2029}' => plain.push('\n'),
                _ if letter.is_control() || letter == '\u{feff}' => {}
                _ => plain.push(letter),
            }
        }
        let result = work(&written);
        KEPT.set(Some(written));
        result
    }

    fn is_marked(&self, at: usize) -> bool {
        self.marks[..self.marks.partition_point(|(start, _)| *start <= at)].last().is_some_and(|(_, begins)| *begins)
    }
}

impl TextStyle {
    /// White, from the left, and unbroken.
    pub fn new(font: &Font) -> Self {
        Self {
            font: font.clone(),
            size: font.own_size().map_or(16.0, f64::from),
            color: Color::WHITE,
            align: Align::Left,
            width: None,
            most_lines: None,
            reveal: None,
            highlight: None,
            shadow: None,
            density: 1.0,
        }
    }

    /// The width and height of a text's lines, in the layer's pixels.
    pub fn measure(&self, text: impl Display) -> [f64; 2] {
        Written::with(text, self.highlight.is_some(), |written| self.set(written, &mut |_, _, _| {}).into())
    }

    /// Adds the tiles that a text needs to a map now, so that the frame that first shows it uploads no picture.
    pub fn preload(&self, map: &mut TileMap, text: impl Display) {
        white(map);
        Written::with(text, self.highlight.is_some(), |written| {
            self.set(written, &mut |glyph, _, _| {
                glyph_tile(map, glyph);
            })
        });
    }

    /// The size of the glyphs, and the layer's pixels for each of theirs, if the style can be used.
    fn glyph_size(&self) -> Option<[f64; 2]> {
        let [size, scale] = match (self.font.own_size().map(f64::from), self.size * self.density) {
            (Some(own), _) => [own, self.size / own],
            (None, wanted) if wanted > MOST_GLYPH_SIZE => [MOST_GLYPH_SIZE, self.size / MOST_GLYPH_SIZE],
            (None, wanted) => [(wanted * 4.0).round() / 4.0, 1.0 / self.density],
        };
        (size > 0.0 && scale > 0.0 && scale.is_finite() && self.width.is_none_or(|width| width > 0.0))
            .then_some([size, scale])
    }

    fn left_share(&self) -> f64 {
        match self.align {
            Align::Left => 0.0,
            Align::Center => 0.5,
            Align::Right => 1.0,
        }
    }

    fn set(&self, written: &Written, place: Place) -> DVec2 {
        let Some([size, scale]) = self.glyph_size() else { return DVec2::ZERO };
        let setting = Setting {
            size: size as f32,
            width: self.width.map(|width| (width / scale) as f32).filter(|width| width.is_finite()),
            left_share: self.left_share() as f32,
            most_lines: self.most_lines.unwrap_or(usize::MAX),
        };
        self.font.set(&written.plain, setting, place).as_dvec2() * scale
    }
}

fn glyph_tile(map: &mut TileMap, glyph: &Glyph) -> Option<TileId> {
    let Glyph { corner, size, .. } = glyph;
    own_tile(map, PenTile::Glyph(glyph.serial), |map| {
        Some(map.add_image(glyph.image.clone()).part(corner.x, corner.y, size.x, size.y))
    })
}

impl Pen<'_> {
    /// Writes anything that can be displayed, such as `format_args!`, and returns the box around its lines. The top of
    /// the first line is at `at`, and each line is [aligned](TextStyle::align) on it.
    pub fn text(&mut self, at: WorldPos, style: &TextStyle, text: impl Display) -> WorldRect {
        let Some([_, scale]) = style.glyph_size() else { return WorldRect { min: at, max: at } };
        // On the glyphs' own pixels, so that all of them are rounded alike.
        let step = scale.min(1.0);
        let origin = (at.vec() / step).round() * step;
        Written::with(text, style.highlight.is_some(), |written| {
            let size = style.set(written, &mut |_, _, _| {});
            let hidden =
                style.reveal.and_then(|count| written.plain.char_indices().nth(count)).map_or(usize::MAX, |(at, _)| at);
            for shadow in style.shadow.map(Some).into_iter().chain([None]) {
                style.set(written, &mut |glyph: &Glyph, corner: IVec2, at: usize| {
                    let Some(tile) = glyph_tile(self.map, glyph).filter(|_| at < hidden) else { return };
                    let own =
                        style.highlight.filter(|_| written.is_marked(at)).or(glyph.colored.then_some(Color::WHITE));
                    let (color, shift) = shadow.map_or((own, [0.0; 2]), |(color, shift)| (Some(color), shift));
                    let tile = DynamicTile {
                        color: color.map_or(style.color, |color| color.times(Color::WHITE.with_alpha(style.color.a))),
                        size: Some(glyph.size.as_u16vec2().into()),
                        pivot: [0.0; 2],
                        scale: [scale as f32; 2],
                        ..DynamicTile::new(tile, WorldPos::at(origin + DVec2::from(shift) + corner.as_dvec2() * scale))
                    };
                    self.put_part(tile, origin.y + size.y);
                });
            }
            WorldRect::sized(WorldPos::new(origin.x - size.x * style.left_share(), origin.y), size.x, size.y)
        })
    }
}
