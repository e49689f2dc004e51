//! The game's look for what the library's pen draws, in whole pixels.

use std::fmt::Display;
use std::sync::LazyLock;

use glam::IVec2;

use super::sprites::{Sprite, Sprites};
use super::{SCREEN, world_pos};
use crate::game::assets;
use crate::game::rules::components::Rect;
use twinscape::map::{Color, TileMap, WorldRect};
pub use twinscape::render::Align;
use twinscape::render::{DynamicTile, Font, Pen, TextStyle};

pub const LINE: i32 = 12;
pub const PAPER: Color = Color::rgb(244, 240, 230);
pub const GOLD: Color = Color::rgb(255, 214, 102);
pub const FAINT: Color = Color::rgb(150, 148, 176);
pub const ALARM: Color = Color::rgb(255, 110, 110);
pub const INK: Color = Color::rgb(20, 16, 36);

/// The letters on the font's sheet: Latin-1, with a few others in place of control codes.
fn letters() -> impl Iterator<Item = char> {
    let mut others = "←↑→↓‘’“”–—\u{fffd}".chars();
    (' '..='ÿ').map(move |letter| (letter >= '\u{80}').then(|| others.next()).flatten().unwrap_or(letter))
}

/// With a shadow. What stands in square brackets is gold.
static STYLE: LazyLock<TextStyle> = LazyLock::new(|| {
    let font =
        assets::image("assets/art/font.png").and_then(|sheet| Font::trimmed_grid(&sheet, [8, LINE as u32], letters()));
    let mut style = TextStyle::new(&font.expect("the font is built in"));
    style.shadow = Some((INK, [0.0, 1.0]));
    style.highlight = Some(GOLD);
    style
});

pub fn can_write(letter: char) -> bool {
    letter.is_control() || STYLE.font.has(letter)
}

/// Gives a map every glyph, so that writing never allocates.
pub fn preload(map: &mut TileMap) {
    let mut style = STYLE.clone();
    style.highlight = None;
    style.preload(map, letters().collect::<String>());
}

/// Where a panel of any height stands.
#[derive(Clone, Copy)]
pub enum Edge {
    Top(i32),
    Bottom(i32),
}

pub struct Painter<'a> {
    pub pen: Pen<'a>,
    /// What is in view, where things may be too large to draw whole.
    pub visible: Option<Rect>,
    pub sprites: &'a Sprites,
}

fn world_rect(area: Rect) -> WorldRect {
    WorldRect::sized(world_pos(IVec2::new(area.x, area.y).as_dvec2()), area.width.into(), area.height.into())
}

pub fn tile(sprite: Sprite, at: impl Into<IVec2>) -> DynamicTile {
    DynamicTile::new(sprite.tile, world_pos(at.into().as_dvec2()))
}

impl<'a> Painter<'a> {
    pub fn new(pen: Pen<'a>, sprites: &'a Sprites) -> Self {
        Self { pen, visible: None, sprites }
    }

    pub fn sprite(&mut self, sprite: Sprite, at: impl Into<IVec2>) {
        self.pen.put(tile(sprite, at));
    }

    pub fn tinted(&mut self, sprite: Sprite, at: impl Into<IVec2>, color: Color) {
        self.pen.put(tile(sprite, at).tinted(color));
    }

    /// Stands a sprite on the middle of an area's bottom edge.
    pub fn standing(&mut self, sprite: Sprite, area: Rect) {
        self.sprite(sprite, [area.center()[0] - sprite.size.x / 2, area.bottom() - sprite.size.y]);
    }

    pub fn fill(&mut self, area: Rect, color: Color) {
        self.pen.fill(world_rect(area), color);
    }

    pub fn outline(&mut self, area: Rect, color: Color) {
        self.pen.outline(world_rect(area), 1.0, color);
    }

    /// A dark plate with clipped corners, for the HUD.
    pub fn plate(&mut self, area: Rect) {
        let color = INK.with_alpha(200);
        let side = Rect::new(area.x, area.y + 1, 1, area.height - 2);
        [area.widened(-1), side, side.moved(area.width - 1, 0)].into_iter().for_each(|part| self.fill(part, color));
    }

    pub fn panel(&mut self, area: Rect) {
        self.pen.panel(&self.sprites.panel, world_rect(area));
    }

    pub fn width(&self, text: impl Display) -> i32 {
        let [width, _] = STYLE.measure(text);
        width as i32
    }

    pub fn text(&mut self, at: impl Into<IVec2>, align: Align, color: Color, text: impl Display) {
        let mut style = STYLE.clone();
        style.align = align;
        style.color = color;
        self.pen.text(world_pos(at.into().as_dvec2()), &style, text);
    }

    /// Wrapped text in a panel that is centred on the screen.
    pub fn notice(&mut self, edge: Edge, color: Color, text: &str) {
        let mut style = STYLE.clone();
        style.align = Align::Center;
        style.color = color;
        style.width = Some((SCREEN.x - 48).into());
        style.most_lines = Some(12);
        let size = glam::DVec2::from(style.measure(text)).as_ivec2() + IVec2::new(24, 14);
        let top = match edge {
            Edge::Top(top) => top,
            Edge::Bottom(bottom) => bottom - size.y,
        };
        self.panel(Rect::new(SCREEN.x / 2 - size.x / 2, top, size.x, size.y));
        self.pen.text(world_pos(IVec2::new(SCREEN.x / 2, top + 7).as_dvec2()), &style, text);
    }
}
