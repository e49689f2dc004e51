//! A layer: cells, freely placed tiles and data, drawn in one style.

use std::num::NonZeroU32;
use std::sync::Arc;

use glam::{DVec2, IVec2};
use rustc_hash::FxHashMap;

use super::cells::{self, CHUNK, CellPool};
use super::origin::{Kept, LayerOrigin};
use super::stamps::Stamps;
use super::terrain::{AutoLayer, Painted};
use super::{
    CellRect, Color, Grid, MaterialId, Object, Presence, Properties, Stamp, TileId, TilePos, WorldPos, WorldRect,
};
use crate::Result;

/// A place among a map's layers. Later layers are drawn over earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LayerId(pub(crate) u32);

impl LayerId {
    /// The layer's place from the back, starting at 0.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// How a layer's pixels combine with what is behind them, as the modes of these names do in Tiled.
///
/// The modes after `Screen` must read what is behind them. A view draws such a layer and all before it into textures
/// of its own, which costs two passes for each, and they do not see what a host has drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Blend {
    /// They cover it.
    #[default]
    Normal,
    /// They add light.
    Add,
    /// They darken it.
    Multiply,
    /// They lighten it.
    Screen,
    /// They multiply it where it is dark, and screen it where it is light.
    Overlay,
    /// The darker of the two shows, in each channel.
    Darken,
    /// The lighter of the two shows.
    Lighten,
    /// It is divided by their inverse.
    ColorDodge,
    /// Its inverse is divided by them.
    ColorBurn,
    /// Dark pixels multiply it, and light ones screen it.
    HardLight,
    /// A gentler `HardLight`.
    SoftLight,
    /// The darker is taken from the lighter.
    Difference,
    /// A gentler `Difference`.
    Exclusion,
}

/// A Tiled group. Its style is already part of each layer in it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Group {
    /// Its name.
    pub name: String,
    /// Its class.
    pub class: String,
    /// Its custom properties.
    pub properties: Properties,
    pub(crate) origin: Kept<LayerOrigin>,
}

/// The values of an LDtk IntGrid layer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IntGrid {
    pub(crate) width: u32,
    pub(crate) values: Vec<i32>,
    pub(crate) names: Vec<(i32, String)>,
    /// The group that each value is in.
    pub(crate) groups: Vec<(i32, i32)>,
    /// Its definition, by which the rules of other layers name it.
    pub(crate) uid: i64,
}

impl IntGrid {
    /// The value in a cell; 0 is empty, as is everything outside the level.
    pub fn get(&self, cell: TilePos) -> i32 {
        self.index(cell.vec()).map_or(0, |index| self.values[index])
    }

    pub(crate) fn index(&self, cell: IVec2) -> Option<usize> {
        let inside = cell.min_element() >= 0 && (cell.x as u32) < self.width;
        inside
            .then(|| cell.y as usize * self.width as usize + cell.x as usize)
            .filter(|&index| index < self.values.len())
    }

    /// The identifier that the project gives a value.
    pub fn name(&self, value: i32) -> Option<&str> {
        self.names.iter().find(|(named, _)| *named == value).map(|(_, name)| name.as_str())
    }
}

/// One layer. Unless it is [sorted](Self::y_sort), its cells are drawn first, then its stamps, then its dynamic tiles.
///
/// ```
/// use twinscape::map::{Grid, TileMap};
///
/// let mut map = TileMap::infinite(Grid::default())?;
/// let id = map.add_layer("clouds");
/// let clouds = map.layer_mut(id);
/// clouds.parallax = [0.25, 0.0];
/// clouds.opacity = 0.8;
/// # Ok::<(), twinscape::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Layer {
    /// Its name.
    pub name: String,
    /// Its Tiled class.
    pub class: String,
    /// Whether it is drawn.
    pub visible: bool,
    /// From 0 to 1, applied to each tile.
    pub opacity: f32,
    /// Multiplies each tile's colour.
    pub tint: Color,
    /// How it combines with what is behind it.
    pub blend: Blend,
    /// What shades its cells, stamps and dynamic tiles.
    pub material: Option<MaterialId>,
    /// Draws its cells, stamps and dynamic tiles in the order of their feet, so that what is lower is in front.
    /// Neighbouring layers with the same number are sorted as one list.
    ///
    /// A foot is the bottom of a cell, or of a tile before it is turned, plus the layer's offset and the tile's
    /// `sort_offset`. Of equal feet the earlier layer's is drawn first, and within a layer the usual order holds.
    pub y_sort: Option<u32>,
    /// Fixes it to the screen, as an interface. Its origin is the view's top left corner, and of the camera only
    /// [`screen_zoom`](crate::render::Camera::screen_zoom) applies.
    pub on_screen: bool,
    /// Where its origin lies in the map.
    pub offset: WorldPos,
    /// How fast it scrolls across and down: 1 is with the map, 0 is fixed to the view.
    pub parallax: [f64; 2],
    /// With the view's centre here, parallax shifts nothing.
    pub parallax_origin: WorldPos,
    /// Scales the layer wherever parallax applies, as LDtk does to suggest depth.
    pub parallax_scale: f64,
    /// The realities in which it exists.
    pub presence: Presence,
    /// Whether all its tiles block agents.
    pub solid: bool,
    /// Whether all its tiles and objects block light, or none do. A tile can still exempt itself.
    pub shadow: Option<bool>,
    /// Keeps its own colours in a lit view, as a sky does. So does any layer that is on the screen.
    pub unlit: bool,
    /// Its custom properties.
    pub properties: Properties,
    /// The groups that hold it, outermost first.
    pub groups: Vec<Arc<Group>>,
    /// Its objects or entities.
    pub objects: Vec<Object>,
    /// Its values, if it is an IntGrid layer.
    pub int_grid: Option<IntGrid>,
    /// Decides among the tiles that its terrains and rules leave to chance, from the next edit on.
    pub seed: u32,
    /// The index of its [`Section`](super::Section).
    pub section: usize,
    pub(crate) grid: Grid,
    /// The cells that may be set.
    pub(crate) extent: CellRect,
    /// The distance at which the stamps repeat on each axis; 0 if they do not.
    pub(crate) repeat: DVec2,
    /// The part of `offset` that `parallax_scale` scales.
    pub(crate) scaled_offset: DVec2,
    /// Cells and stamps show only within this, in the layer's own pixels.
    pub(crate) clip: Option<WorldRect>,
    /// How far tiles lie from their anchors in the even and the odd rows of an isometric picture.
    pub(crate) row_shifts: [DVec2; 2],
    pub(crate) origin: Kept<LayerOrigin>,
    pub(crate) content: Content,
}

impl Layer {
    pub(crate) fn new(name: String, grid: Grid, extent: CellRect) -> Self {
        Self {
            name,
            class: String::new(),
            visible: true,
            opacity: 1.0,
            tint: Color::WHITE,
            blend: Blend::Normal,
            material: None,
            y_sort: None,
            on_screen: false,
            offset: WorldPos::default(),
            parallax: [1.0; 2],
            parallax_origin: WorldPos::default(),
            parallax_scale: 1.0,
            presence: Presence::Both,
            solid: false,
            shadow: None,
            unlit: false,
            properties: Properties::default(),
            groups: Vec::new(),
            objects: Vec::new(),
            int_grid: None,
            seed: 0,
            section: 0,
            origin: Kept::default(),
            grid,
            extent,
            repeat: DVec2::ZERO,
            scaled_offset: DVec2::ZERO,
            clip: None,
            row_shifts: [DVec2::ZERO; 2],
            content: Content::default(),
        }
    }

    /// The layout of its cells.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// Whether a cell lies within it, so that it can be set.
    pub fn contains(&self, cell: TilePos) -> bool {
        self.extent.contains(cell.vec())
    }

    /// The slot, the first cell and the part in `range` of each of its chunks there. The cost follows the range or the
    /// layer, whichever is smaller.
    pub(crate) fn chunks_in(&self, range: CellRect) -> impl Iterator<Item = (u32, IVec2, CellRect)> {
        let chunks = &self.content.chunks;
        let wanted = CellRect { min: cells::chunk_of(range.min), max: cells::chunk_of(range.max) };
        let is_large = range.min.cmpgt(range.max).any() || wanted.count() > chunks.len() as u64;
        let all = is_large.then(|| chunks.iter().map(|(&chunk, &slot)| (chunk, slot)));
        let looked_up = (!is_large).then(|| wanted.cells().filter_map(|chunk| Some((chunk, *chunks.get(&chunk)?))));
        all.into_iter().flatten().chain(looked_up.into_iter().flatten()).filter_map(move |(chunk, slot)| {
            let min = chunk * CHUNK;
            Some((slot, min, range.intersection(CellRect { min, max: min + (CHUNK - 1) })?))
        })
    }

    pub(crate) fn is_seen(&self) -> bool {
        self.visible && self.opacity > 0.0 && self.tint.a > 0
    }

    /// Whether a point in its own pixels is not cut off, as what lies outside an LDtk level is.
    pub(crate) fn shows(&self, point: WorldPos) -> bool {
        self.clip.is_none_or(|clip| clip.contains(point))
    }

    /// Its freely placed tiles, back to front. One that was hidden or removed may still be listed, in no reality.
    pub fn stamps(&self) -> &[Stamp] {
        self.content.stamps.list()
    }
}

/// What a layer draws. Only [`TileMap`](super::TileMap) changes it, so that renderers learn of each change.
#[derive(Clone, Debug, Default)]
pub(crate) struct Content {
    /// Tells the map's layers apart, wherever they are moved.
    pub serial: u64,
    /// Whether it came with its section, and not from the program.
    pub loaded: bool,
    /// Whether it was loaded as one picture.
    pub is_picture: bool,
    /// Around every cell that has ever held something.
    pub occupied: Option<CellRect>,
    /// The cells in and around which terrain has been painted.
    pub painted: FxHashMap<IVec2, Painted>,
    pub auto: Option<AutoLayer>,
    /// The pool slot of each chunk.
    pub chunks: FxHashMap<IVec2, u32>,
    /// Every tile that a cell has ever held, in order of first use, and the same as a bit set.
    pub used: Vec<TileId>,
    used_bits: Vec<u64>,
    /// How many times a cell has been set.
    pub cell_edits: u64,
    pub stamps: Stamps,
}

impl Content {
    /// A chunk's slot, which it gets now if it has none.
    #[inline]
    pub fn slot_for(&mut self, chunk: IVec2, pool: &mut CellPool) -> Result<u32> {
        if let Some(&slot) = self.chunks.get(&chunk) {
            return Ok(slot);
        }
        self.occupy(CellRect { min: chunk * CHUNK, max: chunk * CHUNK + (CHUNK - 1) });
        Ok(*self.chunks.entry(chunk).or_insert(pool.add_chunk()?))
    }

    pub fn occupy(&mut self, cells: CellRect) {
        self.occupied = Some(self.occupied.map_or(cells, |before| before.union(cells)));
    }

    /// The same with no cells.
    pub fn without_cells(&self) -> Self {
        Self {
            loaded: self.loaded,
            is_picture: self.is_picture,
            occupied: self.occupied,
            auto: self.auto.clone(),
            stamps: self.stamps.clone(),
            ..Self::default()
        }
    }

    /// Takes a tile's id, or 0 for none.
    #[inline]
    pub fn note_use(&mut self, tile: u32, tile_count: usize) {
        if self.used_bits.get(tile as usize / 64).is_none_or(|word| word >> (tile % 64) & 1 == 0) {
            self.note_first_use(tile, tile_count);
        }
    }

    #[cold]
    fn note_first_use(&mut self, tile: u32, tile_count: usize) {
        // Room for every tile that the map has, so that using one of them later allocates nothing.
        if tile as usize / 64 >= self.used_bits.len() {
            self.used_bits.resize(tile_count / 64 + 1, 0);
            self.used.reserve((tile_count + 64).min(4096).saturating_sub(self.used.len()));
        }
        self.used_bits[tile as usize / 64] |= 1 << (tile % 64);
        self.used.extend(NonZeroU32::new(tile).map(TileId));
    }
}
