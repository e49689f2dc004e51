//! Tiles that come from a program's state each frame, and never touch the map.

pub mod pass;
mod tile;

use glam::DVec2;

use super::View;
use super::device::records::DynamicRecord;
use crate::Result;
use crate::error::bail;
use crate::map::{LayerId, Light, TileMap, WorldRect};
pub use tile::DynamicTile;
pub(super) use tile::{Ordering, Poses};

/// One layer's dynamic tiles.
#[derive(Clone, Debug, Default)]
pub(super) struct LayerTiles {
    pub records: Vec<DynamicRecord>,
    pub flashes: bool,
    /// Whether any is tinted or open.
    pub colored: bool,
    /// Whether any has a blend mode or a material of its own.
    pub styled: bool,
    /// Whether any asks for a shadow.
    pub shadows: bool,
}

/// A function of its own, so that all that the search needs stays in registers.
#[inline(never)]
fn keep_near(
    records: &mut Vec<DynamicRecord>,
    poses: &mut Poses,
    near: WorldRect,
    mut tiles: impl Iterator<Item = DynamicTile>,
) {
    let center = near.center().vec();
    let half = DVec2::new(near.width(), near.height()) / 2.0;
    let may_show = |tile: &DynamicTile| {
        // Both signs in one comparison, so that the only branch is one that is rarely taken.
        let past = (tile.position.vec() - center).abs() - half;
        tile.is_reshaped() || (past.x.to_bits() & past.y.to_bits()).cast_signed() < 0
    };
    while let Some(tile) = tiles.find(may_show) {
        records.push(tile.record(poses));
    }
}

/// A frame's dynamic tiles and lights. Clear and refill it each frame; it keeps its memory.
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
    layers: Vec<LayerTiles>,
    pub(super) poses: Poses,
    pub(super) lights: Vec<Light>,
    /// The highest tile id, so that one from another map is refused without a search.
    highest_tile: u32,
    /// For each layer, where a tile must stand to be kept. Empty if all are.
    near: Vec<WorldRect>,
}

impl DynamicTiles {
    /// No tiles.
    pub const fn new() -> Self {
        let poses = Poses { records: Vec::new(), orderings: Vec::new() };
        Self { layers: Vec::new(), poses, lights: Vec::new(), highest_tile: 0, near: Vec::new() }
    }

    /// Makes room for `count` tiles on a layer, so that pushing them allocates nothing.
    pub fn reserve(&mut self, layer: LayerId, count: usize) {
        let records = &mut Self::layer_in(&mut self.layers, layer).records;
        records.reserve(count.saturating_sub(records.len()));
        let unused = self.layers.iter().map(|tiles| tiles.records.capacity() - tiles.records.len()).sum();
        self.poses.records.reserve(unused);
        self.poses.orderings.reserve(unused);
    }

    /// Makes room for `count` lights.
    pub fn reserve_lights(&mut self, count: usize) {
        self.lights.reserve(count.saturating_sub(self.lights.len()));
    }

    /// Removes every tile and light.
    pub fn clear(&mut self) {
        for tiles in &mut self.layers {
            tiles.records.clear();
            tiles.flashes = false;
            tiles.colored = false;
            tiles.styled = false;
            tiles.shadows = false;
        }
        self.poses.records.clear();
        self.poses.orderings.clear();
        self.lights.clear();
        self.highest_tile = 0;
        self.near.clear();
    }

    /// Removes every tile, and until the next clearing drops those that are pushed far outside `view`.
    ///
    /// The picture is the same, since the GPU culls in any case. With many tiles out of view this is several times faster,
    /// because they are neither stored nor uploaded. Tiles that are sized, scaled or turned are always kept, and
    /// so are all in a lit view, where they may glow or cast shadows into it. Draw the
    /// result with this view, and meanwhile neither move a layer nor add a tile to the map.
    pub fn clear_for(&mut self, map: &TileMap, view: &View) {
        self.clear();
        if view.light.is_some() {
            return;
        }
        let margin = f64::from(map.reach) + 1.0;
        self.near.extend(map.layers().map(|(_, layer)| {
            view.camera.place(layer, view.parallax).frustum(view.camera.extent()).area().inset(-margin)
        }));
    }

    /// Adds a tile in front of the layer's static tiles and of those pushed before, unless the layer is
    /// [sorted](crate::map::Layer::y_sort).
    #[inline]
    pub fn push(&mut self, layer: LayerId, tile: DynamicTile) {
        self.extend(layer, [tile]);
    }

    /// Pushes many tiles, faster than one by one.
    #[inline]
    pub fn extend(&mut self, layer: LayerId, tiles: impl IntoIterator<Item = DynamicTile>) {
        let near = self.near.get(layer.index()).copied();
        let mut highest = self.highest_tile;
        let LayerTiles { records, flashes, colored, styled, shadows } = Self::layer_in(&mut self.layers, layer);
        let poses = &mut self.poses;
        let first = records.len();
        let first_pose = poses.records.len();
        match near {
            Some(near) => keep_near(records, poses, near, tiles.into_iter()),
            None => records.extend(tiles.into_iter().map(|tile| tile.record(poses))),
        }
        let mut tints = 0;
        for record in &records[first..] {
            highest = highest.max(record.tile);
            tints |= !record.color | (record.state & DynamicRecord::OPEN);
        }
        *colored |= tints != 0;
        self.highest_tile = highest;
        for (pose, ordering) in poses.records[first_pose..].iter().zip(&poses.orderings[first_pose..]) {
            *flashes |= pose.flash >> 24 > 0;
            *shadows |= ordering.shadow;
            *styled |= ordering.blend.is_some() || ordering.material.is_some();
        }
    }

    /// Adds a light to those of the map, for [lit](View::lit) views.
    pub fn push_light(&mut self, light: Light) {
        self.lights.push(light);
    }

    /// How many tiles there are.
    pub fn len(&self) -> usize {
        self.layers.iter().map(|tiles| tiles.records.len()).sum()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub(super) fn on(&self, layer: LayerId) -> &LayerTiles {
        static NONE: LayerTiles =
            LayerTiles { records: Vec::new(), flashes: false, colored: false, styled: false, shadows: false };
        self.layers.get(layer.index()).unwrap_or(&NONE)
    }

    /// How far below a tile's position its foot lies.
    pub(super) fn foot_from_top(&self, map: &TileMap, record: &DynamicRecord) -> f64 {
        let tile = &map.tiles()[record.tile as usize - 1];
        let height = record.size_of(tile).y;
        let bottom = record.pose().map_or(height, |index| {
            let pose = &self.poses.records[index];
            let [pivot, scale] = [pose.pivot[1], pose.scale[1]].map(f64::from);
            height * (pivot + ((1.0 - pivot) * scale).max(-pivot * scale))
                + f64::from(self.poses.orderings[index].sort_offset)
        });
        bottom + f64::from(tile.sort_offset)
    }

    pub(super) fn check(&self, map: &TileMap) -> Result<()> {
        let stray_layer = self.layers.iter().skip(map.layers().len()).any(|tiles| !tiles.records.is_empty());
        if stray_layer || self.highest_tile as usize > map.tile_count() {
            bail!("a dynamic tile's layer or tile belongs to another map");
        }
        let of_tiles = self.poses.orderings.iter().map(|ordering| ordering.material);
        let mut materials = of_tiles.chain(map.layers().map(|(_, layer)| layer.material)).flatten();
        if materials.any(|material| material.index() >= map.materials.len()) {
            bail!("the material of a layer or a dynamic tile belongs to another map");
        }
        Ok(())
    }

    #[inline]
    fn layer_in(layers: &mut Vec<LayerTiles>, layer: LayerId) -> &mut LayerTiles {
        if layer.index() >= layers.len() {
            layers.resize_with(layer.index() + 1, LayerTiles::default);
        }
        &mut layers[layer.index()]
    }
}
