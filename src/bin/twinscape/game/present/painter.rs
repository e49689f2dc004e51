//! Draws sprites, rectangles, panels and text as dynamic tiles, without allocating.

use std::fmt::{Display, Write};

use glam::IVec2;

use super::font::Font;
pub use super::font::LINE;
use super::sprites::{Sprite, Sprites};
use super::world_pos;
use crate::game::rules::components::Rect;
use twinscape::map::{Color, LayerId, Presence};
use twinscape::render::{DynamicTile, DynamicTiles};

pub const PAPER: Color = Color::rgb(244, 240, 230);
pub const GOLD: Color = Color::rgb(255, 214, 102);
pub const FAINT: Color = Color::rgb(150, 148, 176);
pub const ALARM: Color = Color::rgb(255, 110, 110);
pub const INK: Color = Color::rgb(20, 16, 36);

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Middle,
    #[cfg(feature = "window")]
    Right,
}

/// Where a panel of any height stands.
#[derive(Clone, Copy)]
pub enum Edge {
    Top(i32),
    Bottom(i32),
}

pub struct Painter<'a> {
    tiles: &'a mut DynamicTiles,
    pub layer: LayerId,
    /// The realities that what is drawn next exists in.
    pub presence: Presence,
    /// What is in view, where things may be too large to draw whole.
    pub visible: Option<Rect>,
    pub sprites: &'a Sprites,
    pub font: &'a Font,
    scratch: &'a mut String,
}

pub fn tile(sprite: Sprite, at: impl Into<IVec2>) -> DynamicTile {
    DynamicTile::new(sprite.tile, world_pos(at.into().as_dvec2()))
}

impl<'a> Painter<'a> {
    pub fn new(
        tiles: &'a mut DynamicTiles,
        layer: LayerId,
        sprites: &'a Sprites,
        font: &'a Font,
        scratch: &'a mut String,
    ) -> Self {
        Self { tiles, layer, presence: Presence::Both, visible: None, sprites, font, scratch }
    }

    pub fn put(&mut self, mut tile: DynamicTile) {
        tile.presence = self.presence;
        self.tiles.push(self.layer, tile);
    }

    pub fn sprite(&mut self, sprite: Sprite, at: impl Into<IVec2>) {
        self.put(tile(sprite, at));
    }

    pub fn tinted(&mut self, sprite: Sprite, at: impl Into<IVec2>, color: Color) {
        self.put(tile(sprite, at).tinted(color));
    }

    /// Stands a sprite on the middle of an area's bottom edge.
    pub fn standing(&mut self, sprite: Sprite, area: Rect) {
        self.sprite(sprite, [area.center()[0] - sprite.size.x / 2, area.bottom() - sprite.size.y]);
    }

    fn stretched(&mut self, sprite: Sprite, area: Rect, color: Color) {
        let mut stretched = tile(sprite, [area.x, area.y]).tinted(color);
        stretched.size = Some([area.width, area.height].map(|side| side.max(0) as u16));
        self.put(stretched);
    }

    pub fn fill(&mut self, area: Rect, color: Color) {
        self.stretched(self.sprites.pixel, area, color);
    }

    pub fn outline(&mut self, area: Rect, color: Color) {
        let side = Rect::new(area.x, area.y + 1, 1, area.height - 2);
        for edge in [Rect { height: 1, ..area }, area.foot(1), side, side.moved(area.width - 1, 0)] {
            self.fill(edge, color);
        }
    }

    /// A dark plate with clipped corners, for the HUD.
    pub fn plate(&mut self, area: Rect) {
        let color = INK.with_alpha(200);
        let side = Rect::new(area.x, area.y + 1, 1, area.height - 2);
        [area.widened(-1), side, side.moved(area.width - 1, 0)].into_iter().for_each(|part| self.fill(part, color));
    }

    /// A framed panel of at least 16×16.
    pub fn panel(&mut self, area: Rect) {
        let spans = |start: i32, length: i32| [(start, 8), (start + 8, length - 16), (start + length - 8, 8)];
        for (index, &slice) in self.sprites.panel.iter().enumerate() {
            let (x, width) = spans(area.x, area.width)[index % 3];
            let (y, height) = spans(area.y, area.height)[index / 3];
            self.stretched(slice, Rect::new(x, y, width, height), Color::WHITE);
        }
    }

    pub fn width(&mut self, text: impl Display) -> i32 {
        self.scratch.clear();
        let _ = write!(self.scratch, "{text}");
        self.font.width(self.scratch)
    }

    /// One line with a shadow. What stands in square brackets is gold.
    pub fn text(&mut self, at: impl Into<IVec2>, align: Align, color: Color, text: impl Display) {
        let width = self.width(text);
        let left_of_anchor = match align {
            Align::Left => 0,
            Align::Middle => width / 2,
            #[cfg(feature = "window")]
            Align::Right => width,
        };
        let start = at.into() - IVec2::X * left_of_anchor;
        for shadow in [true, false] {
            let mut place = start + IVec2::Y * i32::from(shadow);
            let mut marked = false;
            for letter in self.scratch.chars() {
                if matches!(letter, '[' | ']') {
                    marked = letter == '[';
                    continue;
                }
                let glyph = self.font.glyph(letter);
                let shade = if shadow {
                    INK
                } else if marked {
                    GOLD
                } else {
                    color
                };
                if letter != ' ' {
                    let mut glyph = tile(glyph, place).tinted(shade.with_alpha(color.a));
                    glyph.presence = self.presence;
                    self.tiles.push(self.layer, glyph);
                }
                place.x += glyph.size.x + 1;
            }
        }
    }

    /// Wrapped text in a panel that is centred on the screen.
    pub fn notice(&mut self, edge: Edge, color: Color, text: &str) {
        let lines = self.font.wrap(text, super::SCREEN.x - 48).take(12);
        let width = lines.clone().map(|line| self.font.width(line)).max().unwrap_or(0) + 24;
        let height = lines.clone().count() as i32 * LINE + 14;
        let middle = super::SCREEN.x / 2;
        let top = match edge {
            Edge::Top(top) => top,
            Edge::Bottom(bottom) => bottom - height,
        };
        self.panel(Rect::new(middle - width / 2, top, width, height));
        for (line, y) in lines.zip((top + 7..).step_by(LINE as usize)) {
            self.text([middle, y], Align::Middle, color, line);
        }
    }
}
