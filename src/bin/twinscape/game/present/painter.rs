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
/// The heights of the bars above and below a level.
pub const TOP_BAR: i32 = 20;
pub const BOTTOM_BAR: i32 = 18;
pub const BAR_TEXT_WIDTH: i32 = SCREEN.x - 12;
pub const PAPER: Color = Color::rgb(244, 240, 230);
pub const GOLD: Color = Color::rgb(255, 214, 102);
pub const FAINT: Color = Color::rgb(150, 148, 176);
pub const ALARM: Color = Color::rgb(255, 110, 110);
pub const INK: Color = Color::rgb(20, 16, 36);
const RULE: Color = Color::rgb(62, 58, 104);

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

/// Breaks a text into lines of at most `width` pixels, at spaces outside square brackets.
#[cfg(feature = "window")]
pub fn wrapped(text: &str, width: i32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        let takes = |line: &&mut String| {
            line.rfind('[') > line.rfind(']') || text_width(format_args!("{line} {word}")) <= width
        };
        match lines.last_mut().filter(takes) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.to_owned()),
        }
    }
    lines
}

pub fn text_width(text: impl Display) -> i32 {
    let [width, _] = STYLE.measure(text);
    width as i32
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

/// An area's outermost lines of pixels, each with the way out.
pub fn edges(area: Rect) -> [(Rect, IVec2); 4] {
    let [top, left] = [Rect { height: 1, ..area }, Rect { width: 1, ..area }];
    let [bottom, right] = [top.moved(0, area.height - 1), left.moved(area.width - 1, 0)];
    [(top, IVec2::NEG_Y), (bottom, IVec2::Y), (left, IVec2::NEG_X), (right, IVec2::X)]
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

    /// A line one pixel thick, across or down. Dashes mark what is not there now. They show on any ground if `colors`, for
    /// the dashes and for the gaps, are a light and a dark one.
    pub fn dashes(&mut self, line: Rect, [dash, gap]: [Color; 2]) {
        self.fill(line, gap);
        let seen = self.visible.unwrap_or(line);
        let starts = |from: i32, to: i32| (from + (2 - from).rem_euclid(8)..to - 3).step_by(8);
        if line.height == 1 {
            let lefts = starts(line.x.max(seen.x - 4), line.right().min(seen.right() + 4));
            lefts.for_each(|x| self.fill(Rect { x, width: 4, ..line }, dash));
        } else {
            let tops = starts(line.y.max(seen.y - 4), line.bottom().min(seen.bottom() + 4));
            tops.for_each(|y| self.fill(Rect { y, height: 4, ..line }, dash));
        }
    }

    pub fn dashed_outline(&mut self, area: Rect, colors: [Color; 2]) {
        edges(area).into_iter().for_each(|(edge, _)| self.dashes(edge, colors));
    }

    /// A dark plate with clipped corners, for the HUD.
    pub fn plate(&mut self, area: Rect) {
        let color = INK.with_alpha(200);
        let side = Rect::new(area.x, area.y + 1, 1, area.height - 2);
        [area.widened(-1), side, side.moved(area.width - 1, 0)].into_iter().for_each(|part| self.fill(part, color));
    }

    #[cfg(feature = "window")]
    pub fn panel(&mut self, area: Rect) {
        self.pen.panel(&self.sprites.panel, world_rect(area));
    }

    pub fn width(&self, text: impl Display) -> i32 {
        text_width(text)
    }

    pub fn text(&mut self, at: impl Into<IVec2>, align: Align, color: Color, text: impl Display) {
        let mut style = STYLE.clone();
        style.align = align;
        style.color = color;
        self.pen.text(world_pos(at.into().as_dvec2()), &style, text);
    }

    pub fn top_bar(&mut self) {
        self.fill(Rect::new(0, 0, SCREEN.x, TOP_BAR - 1), INK);
        self.fill(Rect::new(0, TOP_BAR - 1, SCREEN.x, 1), RULE);
    }

    /// Centred text in the bar, which grows if that needs more than a line. Returns where the text stands.
    pub fn bottom_bar(&mut self, color: Color, text: impl Display) -> i32 {
        let style = paragraph(color, BAR_TEXT_WIDTH);
        let [_, height] = style.measure(&text);
        let top = SCREEN.y - BOTTOM_BAR - (height as i32 - LINE).max(0);
        self.fill(Rect::new(0, top, SCREEN.x, 1), RULE);
        self.fill(Rect::new(0, top + 1, SCREEN.x, SCREEN.y - top - 1), INK);
        self.pen.text(world_pos(IVec2::new(SCREEN.x / 2, top + 4).as_dvec2()), &style, text);
        top + 4
    }

    /// Wrapped text in a panel that is centred on the screen.
    #[cfg(feature = "window")]
    pub fn notice(&mut self, top: i32, text: &str) {
        let style = paragraph(PAPER, SCREEN.x - 48);
        let size = glam::DVec2::from(style.measure(text)).as_ivec2() + IVec2::new(24, 14);
        self.panel(Rect::new(SCREEN.x / 2 - size.x / 2, top, size.x, size.y));
        self.pen.text(world_pos(IVec2::new(SCREEN.x / 2, top + 7).as_dvec2()), &style, text);
    }
}

fn paragraph(color: Color, width: i32) -> TextStyle {
    let mut style = STYLE.clone();
    style.align = Align::Center;
    style.color = color;
    style.width = Some(width.into());
    style.most_lines = Some(12);
    style
}
