//! Fonts that are pictures of letters, set one after another from left to right.

use glam::{IVec2, UVec2, Vec2};
use rustc_hash::FxHashMap;

use super::{Glyph, Place, Setting};
use crate::Result;
use crate::error::bail;
use crate::map::Image;

pub struct Letter {
    pub glyph: Option<Glyph>,
    pub advance: i32,
}

#[derive(Default)]
pub struct BitmapFont {
    pub size: f32,
    pub line_height: i32,
    pub letters: FxHashMap<char, Letter>,
    pub kerning: FxHashMap<[char; 2], i32>,
}

impl BitmapFont {
    pub fn from_grid(sheet: &Image, cell: UVec2, letters: impl IntoIterator<Item = char>, trim: bool) -> Result<Self> {
        let columns = sheet.width().checked_div(cell.x).unwrap_or(0);
        let cells = columns * sheet.height().checked_div(cell.y).unwrap_or(0);
        let mut font = Self { size: cell.y as f32, line_height: cell.y as i32, ..Self::default() };
        for (letter, index) in letters.into_iter().zip(0..) {
            if index >= cells {
                bail!(
                    "a sheet of {}x{} has {cells} cells of {}x{}, and none for {letter:?}",
                    sheet.width(),
                    sheet.height(),
                    cell.x,
                    cell.y
                );
            }
            let corner = UVec2::new(index % columns, index / columns) * cell;
            let is_inked = |x: &u32| (0..cell.y).any(|y| sheet.pixel(corner.x + x, corner.y + y).a > 0);
            let inked = (0..cell.x).rfind(is_inked).map(|last| last + 1);
            let glyph = inked.map(|width| Glyph::new(sheet.clone(), corner, cell.with_x(width), IVec2::ZERO));
            let advance = if trim { inked.map_or(cell.x.div_ceil(2), |width| width + 1) } else { cell.x };
            font.letters.entry(letter).or_insert(Letter { glyph, advance: advance as i32 });
        }
        Ok(font)
    }

    /// Each letter's offset in `line`, its glyph, and where it begins and ends.
    fn walk<'a>(&'a self, line: &'a str) -> impl Iterator<Item = (usize, Option<&'a Glyph>, [i32; 2])> {
        let mut previous = '\0';
        let mut end: i32 = 0;
        line.char_indices().map(move |(at, letter)| {
            let found = self
                .letters
                .get(&letter)
                .or_else(|| self.letters.get(&char::REPLACEMENT_CHARACTER).filter(|_| letter != ' '));
            let start = end.saturating_add(
                self.kerning.get(&[std::mem::replace(&mut previous, letter), letter]).copied().unwrap_or(0),
            );
            let blank = if letter == ' ' { self.line_height / 3 } else { 0 };
            end = start.saturating_add(found.map_or(blank, |found| found.advance));
            (at, found.and_then(|found| found.glyph.as_ref()), [start, end])
        })
    }

    /// The length of the first line of a paragraph. It is broken at a space, or inside a word that is too long.
    fn first_line(&self, paragraph: &str, width: Option<f32>) -> usize {
        let overflow =
            width.and_then(|width| self.walk(paragraph).skip(1).find(|(_, _, [_, end])| *end as f32 > width));
        let Some((at, ..)) = overflow else { return paragraph.len() };
        let space = paragraph.as_bytes()[..=at].iter().rposition(|&byte| byte == b' ');
        space.map(|space| paragraph[..space].trim_end_matches(' ').len()).filter(|&length| length > 0).unwrap_or(at)
    }

    pub fn set(&self, text: &str, setting: Setting, place: Place) -> Vec2 {
        let mut size = IVec2::ZERO;
        let mut paragraphs = text.split('\n').filter(|_| !text.is_empty());
        let mut rest = None;
        for _ in 0..setting.most_lines {
            let Some(paragraph) = rest.or_else(|| paragraphs.next()) else { break };
            let (line, after) = paragraph.split_at(self.first_line(paragraph, setting.width));
            rest = Some(after.trim_start_matches(' ')).filter(|rest| !rest.is_empty());
            let width = self.walk(line).last().map_or(0, |(_, _, [_, end])| end);
            let origin = IVec2::new(setting.line_start(width as f32), size.y);
            let line_offset = line.as_ptr().addr() - text.as_ptr().addr();
            for (at, glyph, [start, _]) in self.walk(line) {
                if let Some(glyph) = glyph {
                    place(
                        glyph,
                        origin.saturating_add(IVec2::X * start).saturating_add(glyph.offset),
                        line_offset + at,
                    );
                }
            }
            size = IVec2::new(size.x.max(width), size.y.saturating_add(self.line_height));
        }
        size.as_vec2()
    }
}
