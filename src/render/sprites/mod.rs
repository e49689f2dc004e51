//! Tiles that come from a program's state each frame, and never touch the map.

pub mod pass;

use glam::DVec2;

use super::View;
use super::device::records::{DynamicRecord, pair};
use crate::Result;
use crate::error::bail;
use crate::map::{Color, LayerId, Presence, TileId, TileMap, WorldPos, WorldRect};

/// Sixteenths of a pixel fit 32 bits within this.
const REACH: f64 = 134e6;

/// One tile for one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DynamicTile {
    /// A tile of the map's table, with its looks and animation.
    pub tile: TileId,
    /// Its top left corner within its layer, kept to a sixteenth of a pixel. A tile that is 134 million pixels out
    /// or more, or at no finite position, is not drawn.
    pub position: WorldPos,
    /// Multiplies the tile's colour.
    pub color: Color,
    /// The size to stretch it to, in pixels.
    pub size: Option<[u16; 2]>,
    /// Swaps left and right.
    pub mirrored: bool,
    /// Draws it at 20% alpha, like an open door.
    pub open: bool,
    /// The realities in which it is drawn.
    pub presence: Presence,
}

impl DynamicTile {
    /// The tile as it is, with its top left corner at `position`.
    pub const fn new(tile: TileId, position: WorldPos) -> Self {
        Self { tile, position, color: Color::WHITE, size: None, mirrored: false, open: false, presence: Presence::Both }
    }

    /// The same tile with a tint.
    pub const fn tinted(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// The same tile, open or shut.
    pub const fn opened(self, open: bool) -> Self {
        Self { open, ..self }
    }

    #[inline]
    fn record(&self) -> DynamicRecord {
        let in_reach = (self.position.x.abs() < REACH) & (self.position.y.abs() < REACH);
        let empty = !in_reach | self.size.is_some_and(|size| size.contains(&0));
        DynamicRecord {
            position: [self.position.x, self.position.y].map(|pixels| nearest(pixels * 16.0)),
            tile: self.tile.0.get(),
            color: self.color.packed(),
            size: self.size.map_or(0, |[width, height]| pair(width.into(), height.into())),
            state: if empty {
                0
            } else {
                self.presence.bits() | u32::from(self.mirrored) << 2 | u32::from(self.open) << 3
            },
        }
    }
}

/// Rounds without a call into libm, which `f64::round` is on plain x86-64: the sum leaves the integer in its low bits.
#[inline]
fn nearest(value: f64) -> i32 {
    const SHIFT: f64 = (3_u64 << 51) as f64;
    (value + SHIFT).to_bits() as i32
}

/// A function of its own, so that all that the search needs stays in registers.
#[inline(never)]
fn keep_near(records: &mut Vec<DynamicRecord>, near: WorldRect, mut tiles: impl Iterator<Item = DynamicTile>) {
    let center = near.center().vec();
    let half = DVec2::new(near.width(), near.height()) / 2.0;
    let may_show = |tile: &DynamicTile| {
        // Both signs in one comparison, so that the only branch is one that is rarely taken.
        let past = (tile.position.vec() - center).abs() - half;
        tile.size.is_some() || (past.x.to_bits() & past.y.to_bits()).cast_signed() < 0
    };
    while let Some(tile) = tiles.find(may_show) {
        records.push(tile.record());
    }
}

/// A frame's dynamic tiles. Clear and refill it each frame; it keeps its memory.
///
/// ```
/// # use twinscape::{map::*, render::*};
/// # let mut map = TileMap::infinite(Grid::default())?;
/// # let picture = map.add_image(Image::from_fn(32, 32, |_, _| Color::WHITE)?);
/// # let door = map.add_tile(Tile::new(picture))?;
/// # let layer = map.add_layer("doors");
/// let mut dynamic = DynamicTiles::new();
/// for frame in 0..2 {
///     dynamic.clear();
///     dynamic.push(layer, DynamicTile::new(door, WorldPos::new(64.0, 0.0)).opened(frame > 0));
/// }
/// assert_eq!(dynamic.len(), 1);
/// # Ok::<(), twinscape::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct DynamicTiles {
    layers: Vec<Vec<DynamicRecord>>,
    /// The highest tile id, so that one from another map is refused without a search.
    highest_tile: u32,
    /// For each layer, where a tile must stand to be kept. Empty if all are.
    near: Vec<WorldRect>,
}

impl DynamicTiles {
    /// No tiles.
    pub const fn new() -> Self {
        Self { layers: Vec::new(), highest_tile: 0, near: Vec::new() }
    }

    /// Makes room for `count` tiles on a layer, so that pushing them allocates nothing.
    pub fn reserve(&mut self, layer: LayerId, count: usize) {
        let records = self.records(layer);
        records.reserve(count.saturating_sub(records.len()));
    }

    /// Removes every tile.
    pub fn clear(&mut self) {
        self.layers.iter_mut().for_each(Vec::clear);
        self.highest_tile = 0;
        self.near.clear();
    }

    /// Removes every tile, and until the next clearing drops those that are pushed far outside `view`.
    ///
    /// The picture is the same, since the GPU culls in any case. With many tiles out of view this is several times faster,
    /// because they are neither stored nor uploaded. Tiles with a [`size`](DynamicTile::size) are always kept. Draw the
    /// result with this view, and meanwhile neither move a layer nor add a tile to the map.
    pub fn clear_for(&mut self, map: &TileMap, view: &View) {
        self.clear();
        let margin = f64::from(map.reach) + 1.0;
        self.near.extend(map.layers().map(|(_, layer)| {
            let placement = view.camera.place(layer, view.parallax);
            let [min, max] = [DVec2::ZERO, view.camera.extent()].map(|corner| placement.layer_from_screen(corner));
            WorldRect::new(min - margin, max + margin)
        }));
    }

    /// Adds a tile in front of the layer's static tiles and of those pushed before.
    #[inline]
    pub fn push(&mut self, layer: LayerId, tile: DynamicTile) {
        self.extend(layer, [tile]);
    }

    /// Pushes many tiles, faster than one by one.
    #[inline]
    pub fn extend(&mut self, layer: LayerId, tiles: impl IntoIterator<Item = DynamicTile>) {
        let near = self.near.get(layer.index()).copied();
        let mut highest = self.highest_tile;
        let records = self.records(layer);
        let first = records.len();
        match near {
            Some(near) => keep_near(records, near, tiles.into_iter()),
            None => records.extend(tiles.into_iter().map(|tile| tile.record())),
        }
        records[first..].iter().for_each(|record| highest = highest.max(record.tile));
        self.highest_tile = highest;
    }

    /// How many tiles there are.
    pub fn len(&self) -> usize {
        self.layers.iter().map(Vec::len).sum()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub(super) fn on(&self, layer: LayerId) -> &[DynamicRecord] {
        self.layers.get(layer.index()).map_or(&[], Vec::as_slice)
    }

    pub(super) fn check(&self, map: &TileMap) -> Result<()> {
        let stray_layer = self.layers.iter().skip(map.layers().len()).any(|records| !records.is_empty());
        if stray_layer || self.highest_tile as usize > map.tile_count() {
            bail!("a dynamic tile's layer or tile belongs to another map");
        }
        Ok(())
    }

    #[inline]
    fn records(&mut self, layer: LayerId) -> &mut Vec<DynamicRecord> {
        if layer.index() >= self.layers.len() {
            self.layers.resize_with(layer.index() + 1, Vec::new);
        }
        &mut self.layers[layer.index()]
    }
}
