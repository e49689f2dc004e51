//! Nine-slice panels.

use glam::UVec2;

use super::{Pen, has_area, stretched};
use crate::Result;
use crate::error::bail;
use crate::map::{Color, Flip, Tile, TileId, TileMap, WorldPos, WorldRect};

/// A frame for any size: its corners stay as they are, and its edges and middle stretch.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Panel {
    /// Multiplies its colours.
    pub color: Color,
    /// Row by row. Those of no width or height are missing.
    slices: [Option<TileId>; 9],
    borders: [u32; 4],
}

impl Panel {
    /// Cuts a tile's pictures into nine, with borders of these many pixels: left, top, right and bottom.
    pub fn new(map: &mut TileMap, tile: &Tile, borders: [u32; 4]) -> Result<Self> {
        let [left, top, right, bottom] = borders;
        let [width, height] = tile.texture.source.size();
        if left.saturating_add(right) >= width || top.saturating_add(bottom) >= height {
            bail!("borders of {borders:?} leave no middle in a panel of {width}x{height}");
        }
        let xs = [0, left, width - right, width];
        let ys = [0, top, height - bottom, height];
        let upright = Tile { flip: Flip::default(), sort_offset: 0, ..tile.clone() };
        let mut slices = [None; 9];
        for (index, slice) in slices.iter_mut().enumerate() {
            let [min, max] = [0, 1].map(|next| UVec2::new(xs[index % 3 + next], ys[index / 3 + next]));
            *slice = min.cmplt(max).all().then(|| map.add_tile(upright.part(min, max - min))).transpose()?;
        }
        Ok(Self { color: Color::WHITE, slices, borders })
    }
}

impl Pen<'_> {
    /// Draws a panel over an area. In one that is too small for its borders, they shrink.
    pub fn panel(&mut self, panel: &Panel, area: WorldRect) {
        if !has_area(area) {
            return;
        }
        let cuts = |start: f64, end: f64, before: f64, after: f64| {
            let shrink = ((end - start) / (before + after)).min(1.0);
            [start, start + before * shrink, end - after * shrink, end]
        };
        let [left, top, right, bottom] = panel.borders.map(f64::from);
        let xs = cuts(area.min.x, area.max.x, left, right);
        let ys = cuts(area.min.y, area.max.y, top, bottom);
        for (index, slice) in panel.slices.into_iter().enumerate() {
            let [min, max] = [0, 1].map(|next| WorldPos::new(xs[index % 3 + next], ys[index / 3 + next]));
            if let Some(tile) = slice.and_then(|slice| stretched(slice, WorldRect { min, max })) {
                self.put_part(tile.tinted(panel.color), area.max.y);
            }
        }
    }
}
