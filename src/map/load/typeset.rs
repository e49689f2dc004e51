//! Draws a block of text into an image, as Tiled lays a text object out.

use std::collections::HashSet;

use cosmic_text::{FontSystem, PhysicalGlyph, SwashCache};
use glam::{IVec2, Mat2, UVec2, Vec2};

use super::builder::Builder;
use crate::Result;
use crate::error::bail;
use crate::files::text;
use crate::font::shaping::{self, BUILT_IN, Lines, Typeface};
use crate::map::{Color, Image, Source, WorldRect, color};
pub use cosmic_text::Align;

const MOST_PIXEL_SIZE: f32 = 4096.0;

pub struct TextBlock<'a> {
    pub text: &'a str,
    /// The box that it is laid out in and cut to.
    pub size: Vec2,
    /// About the box's top left corner. Turning the finished picture instead would make the letters ragged.
    pub turn: Mat2,
    pub color: Color,
    pub typeface: Typeface<'a>,
    pub wrap: bool,
    pub align: Align,
    /// The share of the box's spare height that lies above the text.
    pub room_above: f32,
}

/// The system's fonts are listed only for a map that has text.
#[derive(Default)]
pub struct Typesetter {
    fonts: Option<FontSystem>,
    missing_families: HashSet<String>,
}

impl Typesetter {
    /// The picture and where its top left corner lies from the box's, unless nothing shows.
    pub fn draw(&mut self, builder: &mut Builder, block: &TextBlock) -> Result<Option<(Source, Vec2)>> {
        let Typeface { pixel_size, family: typed, .. } = block.typeface;
        if pixel_size > MOST_PIXEL_SIZE {
            bail!("its font size is {pixel_size}, and may be at most {MOST_PIXEL_SIZE}");
        }
        let fonts = self.fonts.get_or_insert_with(shaping::system_fonts);
        let family = shaping::installed_family(fonts.db(), typed).unwrap_or_else(|| {
            if self.missing_families.insert(typed.to_owned()) {
                let name = text::excerpt(typed);
                builder.faults.note(format!("the font \"{name}\" is not installed, so {BUILT_IN} stands in"));
            }
            BUILT_IN.to_owned()
        });
        // In Tiled a tab is a space, and the mark makes every paragraph run from left to right, as they do there.
        let lines: Vec<String> =
            block.text.split('\n').map(|line| format!("\u{200e}{}", line.replace('\t', " "))).collect();
        let typeface = Typeface { family: &family, ..block.typeface };
        let Lines { buffer, ascent, descent } =
            shaping::lay_out(fonts, typeface, &lines.join("\n"), Some(block.size.x), block.wrap, block.align);
        let height = buffer.layout_runs().last().map_or(0.0, |line| line.line_top) + ascent + descent;
        let top = ((block.size.y - height) * block.room_above).round();

        // Letters reach a little past their lines, above all where they lean.
        let margin = pixel_size / 3.0;
        let ends = buffer.layout_runs().flat_map(|line| {
            let shift = overflow_shift(block, line.line_w);
            line.glyphs.iter().flat_map(move |glyph| [glyph.x + shift, glyph.x + glyph.w + shift])
        });
        let (left, right) =
            ends.fold((f32::INFINITY, f32::NEG_INFINITY), |(left, right), x| (left.min(x), right.max(x)));
        let corner = (Vec2::new(left, top) - margin).floor().max(Vec2::ZERO);
        let size = ((Vec2::new(right, top + height) + margin).ceil().min(block.size.round()) - corner).as_uvec2();
        if size.min_element() == 0 {
            return Ok(None);
        }
        builder.check_room(size.x, size.y)?;

        let coverage = vec![0; size.element_product() as usize];
        let mut canvas = Canvas { fonts, glyphs: SwashCache::new(), size, coverage, origin: IVec2::ZERO };
        let white = cosmic_text::Color::rgb(255, 255, 255);
        for line in buffer.layout_runs() {
            let to_baseline = top + line.line_top + ascent - line.line_y.round();
            canvas.origin = (Vec2::new(overflow_shift(block, line.line_w), to_baseline) - corner).round().as_ivec2();
            for glyph in line.glyphs {
                cosmic_text::Renderer::glyph(&mut canvas, glyph.physical((0.0, line.line_y.round()), 1.0), white);
            }
            cosmic_text::render_decoration(&mut canvas, &line, white);
        }
        canvas.finish(builder, block, corner).map(Some)
    }
}

/// The shaper starts a line that is wider than the box at its left edge, whatever the alignment.
fn overflow_shift(block: &TextBlock, line_width: f32) -> f32 {
    let share = match block.align {
        Align::Center => 0.5,
        Align::Right => 1.0,
        _ => 0.0,
    };
    (block.size.x - line_width).min(0.0) * share
}

/// How much of each pixel the text covers.
struct Canvas<'a> {
    fonts: &'a mut FontSystem,
    glyphs: SwashCache,
    size: UVec2,
    coverage: Vec<u8>,
    /// Where the layout's origin lies on it.
    origin: IVec2,
}

impl Canvas<'_> {
    /// `corner` is the canvas's own, in the box.
    fn finish(&self, builder: &mut Builder, block: &TextBlock, corner: Vec2) -> Result<(Source, Vec2)> {
        let upright = WorldRect::new(corner.as_dvec2(), corner.as_dvec2() + self.size.as_dvec2());
        let turned = WorldRect::around(upright.corners().map(|point| block.turn.as_dmat2() * point));
        let min = turned.min.vec().floor().as_vec2();
        let size = (turned.max.vec().ceil().as_vec2() - min).as_uvec2();
        builder.check_room(size.x, size.y)?;
        let pixel = |x: u32, y: u32| {
            let point = block.turn.transpose() * (min + UVec2::new(x, y).as_vec2() + 0.5) - corner;
            block.color.with_alpha(color::scale(self.sample(point), block.color.a))
        };
        Ok((builder.add_image(Image::from_fn(size.x, size.y, pixel)?)?, min))
    }

    /// Between the four nearest pixels.
    fn sample(&self, point: Vec2) -> u8 {
        let first = (point - 0.5).floor().as_ivec2();
        let share = |pixel: IVec2| {
            let weight = (1.0 - (pixel.as_vec2() + 0.5 - point).abs()).element_product();
            index(self.size, pixel).map_or(0.0, |index| f32::from(self.coverage[index]) * weight)
        };
        [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|step| share(first + step)).iter().sum::<f32>().round() as u8
    }
}

fn index(size: UVec2, pixel: IVec2) -> Option<usize> {
    pixel.as_uvec2().cmplt(size).all().then(|| pixel.y as usize * size.x as usize + pixel.x as usize)
}

fn cover(coverage: &mut [u8], size: UVec2, pixel: IVec2, amount: u8) {
    if let Some(index) = index(size, pixel) {
        coverage[index] += color::scale(255 - coverage[index], amount);
    }
}

impl cosmic_text::Renderer for Canvas<'_> {
    fn rectangle(&mut self, x: i32, y: i32, width: u32, height: u32, _: cosmic_text::Color) {
        let corner = self.origin.saturating_add(IVec2::new(x, y));
        let min = corner.max(IVec2::ZERO);
        let max = corner.saturating_add_unsigned(UVec2::new(width, height)).min(self.size.as_ivec2());
        for pixel in (min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| IVec2::new(x, y))) {
            cover(&mut self.coverage, self.size, pixel, 255);
        }
    }

    fn glyph(&mut self, glyph: PhysicalGlyph, color: cosmic_text::Color) {
        let pen = self.origin.saturating_add(IVec2::new(glyph.x, glyph.y));
        let reach = 2 * f32::from_bits(glyph.cache_key.font_size_bits) as i32;
        if pen.cmpgt(IVec2::splat(-reach)).all() && pen.cmplt(self.size.as_ivec2() + reach).all() {
            self.glyphs.with_pixels(self.fonts, glyph.cache_key, color, |x, y, pixel| {
                cover(&mut self.coverage, self.size, pen + IVec2::new(x, y), pixel.a());
            });
        }
    }
}
