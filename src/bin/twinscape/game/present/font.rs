//! The pixel font: Latin-1, as tiles.

use glam::IVec2;

use super::sprites::Sprite;
use crate::game::assets;
use twinscape::Result;
use twinscape::map::{Tile, TileMap};

pub const LINE: i32 = 12;
const CELL: [u32; 2] = [8, LINE as u32];
const COLUMNS: u32 = 16;
const FIRST: u32 = ' ' as u32;
const SPACE_WIDTH: u32 = 3;

/// Where the sheet has a letter, or one that looks like it.
fn code(letter: char) -> Option<u32> {
    match letter {
        '‘' | '’' => Some('\'' as u32),
        '“' | '”' => Some('"' as u32),
        '–' | '—' => Some('-' as u32),
        ..='ÿ' => Some(letter as u32),
        // The sheet has arrows where Latin-1 has control codes.
        _ => "←↑→↓".chars().position(|arrow| arrow == letter).map(|arrow| 128 + arrow as u32),
    }
}

pub fn has(letter: char) -> bool {
    code(letter).is_some()
}

pub struct Font(Vec<Sprite>);

impl Font {
    pub fn load(map: &mut TileMap) -> Result<Self> {
        let image = assets::image("assets/art/font.png")?;
        let sheet = map.add_image(image.clone());
        let glyph = |index: u32| {
            let [x, y] = [index % COLUMNS * CELL[0], index / COLUMNS * CELL[1]];
            let inked = (0..CELL[0]).rfind(|column| (0..CELL[1]).any(|row| image.pixel(x + column, y + row).a > 0));
            let width = inked.map_or(SPACE_WIDTH, |last| last + 1);
            Ok(Sprite {
                tile: map.add_tile(Tile::new(sheet.part(x, y, width, CELL[1])))?,
                size: IVec2::new(width as i32, LINE),
            })
        };
        (0..256 - FIRST).map(glyph).collect::<Result<_>>().map(Self)
    }

    pub fn glyph(&self, letter: char) -> Sprite {
        self.0[code(letter).unwrap_or('?' as u32).saturating_sub(FIRST) as usize]
    }

    /// Square brackets mark text to be highlighted, and take no room.
    pub fn width(&self, text: &str) -> i32 {
        text.chars().filter(|letter| !matches!(letter, '[' | ']')).map(|letter| self.glyph(letter).size.x + 1).sum()
    }

    /// Breaks text at spaces, or inside a word that is too long, into lines of at most `width` pixels.
    pub fn wrap<'a>(&'a self, mut rest: &'a str, width: i32) -> impl Iterator<Item = &'a str> + Clone {
        std::iter::from_fn(move || {
            let mut used = 0;
            let overflow = rest.char_indices().find(|&(index, letter)| {
                used += self.glyph(letter).size.x + 1;
                letter == '\n' || (used > width && index > 0)
            });
            let end = overflow.map_or(rest.len(), |(index, letter)| {
                if letter == '\n' { index } else { rest[..index].rfind(' ').unwrap_or(index) }
            });
            let (line, after) = rest.split_at(end);
            (!rest.is_empty()).then(|| {
                rest = after.strip_prefix([' ', '\n']).unwrap_or(after);
                line
            })
        })
    }
}
