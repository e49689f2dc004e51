//! Shapes, panels and text, as dynamic tiles.

mod panel;
mod text;

use std::f64::consts::TAU;

use glam::DVec2;

use super::{DynamicTile, DynamicTiles};
use crate::map::{Color, Image, LayerId, PenTile, Presence, Source, Tile, TileId, TileMap, WorldPos, WorldRect};
pub use panel::Panel;
pub use text::{Align, TextStyle};

const CIRCLE_SIDES: u32 = 48;

/// Draws shapes, panels and text on a layer, in the world or [on the screen](crate::map::Layer::on_screen).
///
/// All of it becomes dynamic tiles, so draw it again each frame. A glyph is added to the map's tiles when it is first
/// drawn; after that nothing is allocated. Whatever has no size, or a number that is not finite, is not drawn.
///
/// ```
/// use twinscape::{map::*, render::*};
///
/// let mut map = TileMap::infinite(Grid::default())?;
/// let hud = map.add_layer("hud");
/// map.layer_mut(hud).on_screen = true;
/// let style = TextStyle::new(&Font::built_in());
///
/// let health = 72;
/// let mut dynamic = DynamicTiles::new();
/// let mut pen = Pen::new(&mut map, &mut dynamic, hud);
/// let corner = WorldPos::new(8.0, 8.0);
/// pen.fill(WorldRect::sized(corner, health.into(), 6.0), Color::rgb(220, 60, 60));
/// pen.outline(WorldRect::sized(corner, 100.0, 6.0).inset(-1.0), 1.0, Color::WHITE);
/// pen.text(corner.moved(0.0, 10.0), &style, format_args!("Health {health}"));
/// # Ok::<(), twinscape::Error>(())
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub struct Pen<'a> {
    /// The layer that it draws on.
    pub layer: LayerId,
    /// The realities in which what it draws exists.
    pub presence: Presence,
    /// In a [sorted](crate::map::Layer::y_sort) layer, the y by which all that it draws is sorted. Without it, each
    /// shape or text goes by its own bottom edge.
    pub foot: Option<f64>,
    map: &'a mut TileMap,
    tiles: &'a mut DynamicTiles,
}

impl<'a> Pen<'a> {
    /// A pen that pushes to `tiles`, which are to be drawn with `map`.
    pub fn new(map: &'a mut TileMap, tiles: &'a mut DynamicTiles, layer: LayerId) -> Self {
        Self { layer, presence: Presence::Both, foot: None, map, tiles }
    }

    /// Pushes any tile, in the pen's realities.
    pub fn put(&mut self, tile: DynamicTile) {
        self.tiles.push(self.layer, DynamicTile { presence: tile.presence.and(self.presence), ..tile });
    }

    /// Fills a rectangle.
    pub fn fill(&mut self, area: WorldRect, color: Color) {
        self.fill_part(area, color, area.max.y);
    }

    /// Draws a frame of this width just inside a rectangle.
    pub fn outline(&mut self, area: WorldRect, width: f64, color: Color) {
        let inner = area.inset(width.max(0.0));
        if !has_area(inner) {
            return self.fill(area, color);
        }
        let xs = [area.min.x, inner.min.x, inner.max.x, area.max.x];
        let ys = [area.min.y, inner.min.y, inner.max.y, area.max.y];
        for [left, top, right, bottom] in [[0, 0, 3, 1], [0, 2, 3, 3], [0, 1, 1, 2], [2, 1, 3, 2]] {
            let edge = WorldRect { min: WorldPos::new(xs[left], ys[top]), max: WorldPos::new(xs[right], ys[bottom]) };
            self.fill_part(edge, color, area.max.y);
        }
    }

    /// Draws a straight line of this width.
    pub fn line(&mut self, from: WorldPos, to: WorldPos, width: f64, color: Color) {
        self.line_part(from.vec(), to.vec(), width, color, from.y.max(to.y));
    }

    /// Draws the outline of a circle.
    pub fn circle(&mut self, center: WorldPos, radius: f64, width: f64, color: Color) {
        let corner =
            |index: u32| center.vec() + DVec2::from_angle(TAU * f64::from(index) / f64::from(CIRCLE_SIDES)) * radius;
        (0..CIRCLE_SIDES)
            .filter(|_| radius > 0.0)
            .for_each(|index| self.line_part(corner(index), corner(index + 1), width, color, center.y + radius));
    }

    fn fill_part(&mut self, area: WorldRect, color: Color, bottom: f64) {
        if let Some(tile) = white(self.map).and_then(|white| stretched(white, area)) {
            self.put_part(tile.tinted(color), bottom);
        }
    }

    fn line_part(&mut self, from: DVec2, to: DVec2, width: f64, color: Color, bottom: f64) {
        let Some(white) = white(self.map).filter(|_| width > 0.0) else { return };
        let tile = DynamicTile {
            size: Some([1; 2]),
            pivot: [0.0, 0.5],
            scale: [from.distance(to) as f32, width as f32],
            rotation: (to - from).to_angle().to_degrees(),
            ..DynamicTile::new(white, WorldPos::at(from - DVec2::Y * 0.5))
        };
        self.put_part(tile.tinted(color), bottom);
    }

    /// Pushes a sized part of something whose bottom edge is at `bottom`. Equal feet keep the parts in their order.
    fn put_part(&mut self, mut tile: DynamicTile, bottom: f64) {
        if self.map.layers().nth(self.layer.index()).is_some_and(|(_, layer)| layer.y_sort.is_some()) {
            let height = f64::from(tile.size.map_or(0, |[_, height]| height));
            let [pivot, scale] = [tile.pivot[1], tile.scale[1]].map(f64::from);
            let own = sixteenths(tile.position.y) + height * (pivot + (1.0 - pivot) * scale);
            tile.sort_offset = (sixteenths(self.foot.unwrap_or(bottom)) - own) as f32;
        }
        self.put(tile);
    }
}

fn has_area(rect: WorldRect) -> bool {
    [rect.width(), rect.height()].iter().all(|&side| side > 0.0 && side.is_finite())
}

/// As a dynamic tile's position is kept.
fn sixteenths(pixels: f64) -> f64 {
    (pixels * 16.0).round_ties_even() / 16.0
}

/// A tile that fills an area, and meets its neighbours exactly. At whole sizes it needs no pose.
fn stretched(tile: TileId, area: WorldRect) -> Option<DynamicTile> {
    let [min, max] = [area.min, area.max].map(|corner| corner.vec().map(sixteenths));
    let size = (max - min).ceil().as_u16vec2();
    (size.min_element() > 0).then(|| DynamicTile {
        size: Some(size.into()),
        pivot: [0.0; 2],
        scale: ((max - min) / size.as_dvec2()).as_vec2().into(),
        ..DynamicTile::new(tile, WorldPos::at(min))
    })
}

fn white(map: &mut TileMap) -> Option<TileId> {
    own_tile(map, PenTile::White, |map| Some(map.add_image(Image::from_rgba(1, 1, vec![255; 4]).ok()?)))
}

/// Nothing if the map has no room for another tile.
fn own_tile(map: &mut TileMap, key: PenTile, picture: impl FnOnce(&mut TileMap) -> Option<Source>) -> Option<TileId> {
    if let Some(&known) = map.pen_tiles.get(&key) {
        return known;
    }
    let tile = picture(map).and_then(|source| map.add_tile(Tile::new(source)).ok());
    map.pen_tiles.insert(key, tile);
    tile
}
