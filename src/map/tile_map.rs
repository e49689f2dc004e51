//! The map: its images, its table of tiles and its layers.

use std::num::NonZeroU32;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::IVec2;
use rustc_hash::FxHashMap;

use super::cells::{self, CHUNK, CellPool};
use super::edit::journal::Journal;
use super::edit::looks::LookEdit;
use super::origin::{Kept, SectionOrigin};
use super::stream::transfer::Assets;
use super::*;
use crate::error::bail;
use crate::{Error, Limit, Result};

/// One Tiled map or LDtk level. A world has several.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Section {
    /// The map's file name without its extension, or the level's identifier.
    pub name: String,
    /// Its Tiled class.
    pub class: String,
    /// Where its cells lie.
    pub bounds: WorldRect,
    /// The editor's colour behind it, which is not drawn.
    pub background: Option<Color>,
    /// Its custom properties or fields.
    pub properties: Properties,
    pub(crate) origin: Kept<SectionOrigin>,
}

/// Tells maps apart. A clone gets its own, since the two then change apart.
#[derive(Debug)]
struct Identity(u64);

impl Identity {
    fn new() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

impl Clone for Identity {
    fn clone(&self) -> Self {
        Self::new()
    }
}

/// A world of tiles in layers, with a look for each reality.
///
/// Methods that take a [`LayerId`] or [`TileId`] and return no `Result` panic on an id that this map never gave out.
///
/// ```
/// use twinscape::map::{Reality, TileMap, TilePos};
///
/// let map = TileMap::open("assets/levels/template.tmx")?;
/// let terrain = map.find_layer("terrain").expect("the template has it");
/// let corner = TilePos::new(0, 22);
/// assert!(map.get(terrain, corner).is_some() && map.is_solid(corner, Reality::A));
/// # Ok::<(), twinscape::Error>(())
/// ```
#[derive(Clone)]
pub struct TileMap {
    identity: Identity,
    grid: Grid,
    pub(crate) extent: CellRect,
    pub(super) tiles: Vec<Tile>,
    pub(super) tile_ids: FxHashMap<Tile, TileId>,
    /// Entries of the table that went with a dropped section, and then the images and tilesets that did.
    pub(super) free_tiles: Vec<TileId>,
    pub(super) vacant: Assets,
    /// The loaded tiles that the program has given another look, as they were.
    pub(super) replaced: FxHashMap<Tile, TileId>,
    pub(crate) frame_count: usize,
    pub(crate) look_edits: Journal<LookEdit>,
    /// Changes whenever layers or chunks get other places, or tiles other looks.
    pub(crate) arrangement: u64,
    /// No tile's collision shape lies further than this from its anchor.
    pub(super) shape_reach: f64,
    pub(super) has_solid_tiles: bool,
    pub(super) has_shadow_tiles: bool,
    /// No tile at its own size draws further than this from the top left corner of that size.
    pub(crate) reach: f32,
    pub(super) layers: Vec<Layer>,
    next_layer_serial: u64,
    pub(crate) images: Vec<Image>,
    pub(crate) cells: CellPool,
    pub(crate) materials: Vec<Material>,
    /// The tiles that pens have added, or found no room for.
    pub(crate) pen_tiles: FxHashMap<PenTile, Option<TileId>>,
    pub(crate) bounds: Option<WorldRect>,
    pub(crate) tilesets: Vec<Tileset>,
    pub(crate) sections: Vec<Section>,
    pub(crate) warnings: Vec<String>,
    /// Those of the warnings that say what of its files was left out.
    pub(crate) losses: Vec<String>,
}

/// What a [`Pen`](crate::render::Pen) has made a tile of.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum PenTile {
    White,
    /// The serial number of a glyph's picture.
    Glyph(u64),
}

/// The cells of an infinite map.
pub(crate) const ENDLESS: CellRect =
    CellRect { min: IVec2::splat(-limits::COORDINATE), max: IVec2::splat(limits::COORDINATE) };

impl TileMap {
    /// Reads a Tiled map or world, or an LDtk project. [`Loader`] has more options.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Loader::new().load(path)
    }

    /// An empty map of `width` by `height` cells.
    pub fn finite(grid: Grid, width: u32, height: u32) -> Result<Self> {
        let extent = Self::checked_extent(width, height)?;
        Ok(Self { extent, bounds: Some(grid.bounds(extent)), ..Self::infinite(grid)? })
    }

    /// An empty map that grows in every direction.
    pub fn infinite(grid: Grid) -> Result<Self> {
        grid.check()?;
        Ok(Self {
            identity: Identity::new(),
            grid,
            extent: ENDLESS,
            tiles: Vec::new(),
            tile_ids: FxHashMap::default(),
            free_tiles: Vec::new(),
            vacant: Assets::default(),
            replaced: FxHashMap::default(),
            frame_count: 0,
            look_edits: Journal::default(),
            arrangement: 0,
            shape_reach: 0.0,
            has_solid_tiles: false,
            has_shadow_tiles: false,
            next_layer_serial: 0,
            reach: 0.0,
            layers: Vec::new(),
            images: Vec::new(),
            cells: CellPool::new(),
            materials: Vec::new(),
            pen_tiles: FxHashMap::default(),
            bounds: None,
            tilesets: Vec::new(),
            sections: Vec::new(),
            warnings: Vec::new(),
            losses: Vec::new(),
        })
    }

    pub(crate) fn checked_extent(width: u32, height: u32) -> Result<CellRect> {
        if width.min(height) == 0 {
            bail!("the width and height are {width} and {height} cells; each must be 1 or more");
        }
        let subject = format_args!("a width and height of {width} and {height}");
        Limit::Coordinate.check(width.max(height), limits::COORDINATE as u32, subject)?;
        Ok(CellRect::sized(width, height))
    }

    /// Adds an image, and returns all of it as a source for tiles.
    pub fn add_image(&mut self, image: Image) -> Source {
        let width = image.width();
        let height = image.height();
        self.images.push(image);
        Source { image: self.images.len() as u32 - 1, x: 0, y: 0, width, height }
    }

    /// Adds a tile to the table. Equal tiles share one id.
    pub fn add_tile(&mut self, tile: Tile) -> Result<TileId> {
        if let Some(&id) = self.tile_ids.get(&tile) {
            return Ok(id);
        }
        self.admit(&tile)?;
        if let Some(id) = self.free_tiles.pop() {
            self.replace_tile(id, tile);
            return Ok(id);
        }
        let id = TileId(NonZeroU32::MIN.saturating_add(self.tiles.len() as u32));
        self.tiles.push(tile.clone());
        self.tile_ids.insert(tile, id);
        Ok(id)
    }

    /// Checks a tile that is about to enter the table, and takes account of it.
    pub(crate) fn admit(&mut self, tile: &Tile) -> Result<()> {
        for source in tile.sources() {
            let [width, height] = source.size();
            let subject = format_args!("a tile of {width}x{height}");
            if width.min(height) == 0 {
                bail!("{subject} has no pixels");
            }
            Limit::TileSide.check(width.max(height), limits::TILE_SIDE, subject)?;
            if source.image as usize >= self.images.len() {
                bail!("a tile's image belongs to another map");
            }
        }
        Limit::Tiles.check(self.tiles.len() + 1 + self.frame_count + tile.frame_count(), limits::TILES, "the map")?;
        self.frame_count += tile.frame_count();
        self.reach = self.reach.max(tile.reach());
        self.shape_reach = self.shape_reach.max(self.reach_of_shapes(tile));
        self.has_solid_tiles |= tile.solid;
        self.has_shadow_tiles |= tile.shadow == Some(true);
        Ok(())
    }

    /// The tile that an id stands for.
    pub fn tile(&self, id: TileId) -> &Tile {
        &self.tiles[id.index()]
    }

    /// How many distinct tiles the table holds.
    pub fn tile_count(&self) -> usize {
        self.tiles.len()
    }

    /// The class, properties and collision shapes of a loaded tile that has any.
    pub fn tile_data(&self, id: TileId) -> Option<&TileData> {
        self.data_of(self.tile(id))
    }

    pub(crate) fn data_of(&self, tile: &Tile) -> Option<&TileData> {
        let origin = tile.origin?;
        self.tilesets.get(origin.tileset)?.tiles.get(&origin.id)
    }

    /// Adds an empty layer in front of the others.
    pub fn add_layer(&mut self, name: impl Into<String>) -> LayerId {
        self.push_layer(Layer::new(name.into(), self.grid, self.extent))
    }

    pub(crate) fn push_layer(&mut self, mut layer: Layer) -> LayerId {
        layer.content.serial = self.next_layer_serial;
        self.next_layer_serial += 1;
        self.layers.push(layer);
        LayerId(self.layers.len() as u32 - 1)
    }

    /// Sets what layers added from now on are laid out on.
    pub(crate) fn set_grid(&mut self, grid: Grid, extent: CellRect) {
        self.grid = grid;
        self.extent = extent;
    }

    /// The layout of its cells. In a world or an LDtk project each [`Layer::grid`] can differ, and this is the last's.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// Every layer, back to front.
    pub fn layers(&self) -> impl DoubleEndedIterator<Item = (LayerId, &Layer)> + ExactSizeIterator {
        self.layers.iter().enumerate().map(|(index, layer)| (LayerId(index as u32), layer))
    }

    /// The first layer with this name.
    pub fn find_layer(&self, name: &str) -> Option<LayerId> {
        self.layers().find(|(_, layer)| layer.name == name).map(|(id, _)| id)
    }

    /// A layer.
    pub fn layer(&self, id: LayerId) -> &Layer {
        &self.layers[id.index()]
    }

    /// A layer, to change its fields. That uploads no tile data. Do not put another layer in its place: its cells stay
    /// with the map.
    pub fn layer_mut(&mut self, id: LayerId) -> &mut Layer {
        &mut self.layers[id.index()]
    }

    /// The tile that a layer has in a cell.
    pub fn get(&self, layer: LayerId, cell: TilePos) -> Option<TileId> {
        let slot = *self.layer(layer).content.chunks.get(&cells::chunk_of(cell.vec()))?;
        NonZeroU32::new(self.cells.get(cells::address(slot, cell.vec()))).map(TileId)
    }

    /// Every cell of a layer that holds a tile, in no particular order.
    pub fn cells(&self, layer: LayerId) -> impl Iterator<Item = (TilePos, TileId)> {
        self.tiles_in(self.layer(layer), ENDLESS).map(|(cell, tile)| (TilePos::at(cell), tile))
    }

    /// Replaces or, with `None`, removes the tile that a layer has in a cell. A chunk that becomes empty is freed.
    #[inline]
    pub fn set(&mut self, layer: LayerId, cell: TilePos, tile: Option<TileId>) -> Result<()> {
        self.check_ids(layer, tile)?;
        let Layer { extent, content, .. } = &mut self.layers[layer.index()];
        if !extent.contains(cell.vec()) {
            return Err(Error::OutsideMap { x: cell.x, y: cell.y });
        }
        if !content.painted.is_empty() {
            content.painted.remove(&cell.vec());
        }
        self.put(layer, cell.vec(), tile)
    }

    /// Sets a cell that is known to lie in the layer.
    #[inline]
    pub(crate) fn put(&mut self, layer: LayerId, cell: IVec2, tile: Option<TileId>) -> Result<()> {
        let content = &mut self.layers[layer.index()].content;
        let chunk = cells::chunk_of(cell);
        let slot = match (content.chunks.get(&chunk), tile) {
            (Some(&slot), _) => slot,
            (None, None) => return Ok(()),
            (None, Some(_)) => content.slot_for(chunk, &mut self.cells)?,
        };
        let tile = tile.map_or(0, |id| id.0.get());
        content.note_use(tile, self.tiles.len());
        content.cell_edits += 1;
        self.cells.set(cells::address(slot, cell), tile);
        if self.cells.is_empty(slot) {
            self.free_chunk(layer, chunk, slot);
        }
        Ok(())
    }

    #[cold]
    fn free_chunk(&mut self, layer: LayerId, chunk: IVec2, slot: u32) {
        self.layers[layer.index()].content.chunks.remove(&chunk);
        self.cells.free(slot);
        self.shrink_cells();
    }

    /// The cells of a layer that lie in `range` and hold a tile.
    pub(crate) fn tiles_in(&self, layer: &Layer, range: CellRect) -> impl Iterator<Item = (IVec2, TileId)> {
        layer.chunks_in(range).flat_map(move |(slot, _, part)| {
            part.cells().filter_map(move |cell| {
                Some((cell, TileId(NonZeroU32::new(self.cells.get(cells::address(slot, cell)))?)))
            })
        })
    }

    #[inline]
    pub(crate) fn check_ids(&self, layer: LayerId, tile: Option<TileId>) -> Result<()> {
        if layer.index() >= self.layers.len() || tile.map_or(0, |id| id.0.get()) as usize > self.tiles.len() {
            bail!("the layer or the tile belongs to another map");
        }
        Ok(())
    }

    /// The rectangle that the editor exports. For an infinite map made in code, the chunks in use.
    pub fn bounds(&self) -> WorldRect {
        let chunk_bounds = self.layers.iter().flat_map(|layer| {
            layer.content.chunks.keys().map(|&chunk| {
                let cells = CellRect { min: chunk * CHUNK, max: chunk * CHUNK + (CHUNK - 1) };
                layer.grid.bounds(cells).shifted(layer.offset.vec())
            })
        });
        self.bounds.or_else(|| chunk_bounds.reduce(WorldRect::union)).unwrap_or(self.grid.bounds(CellRect::sized(1, 1)))
    }

    /// The tilesets of a loaded map.
    pub fn tilesets(&self) -> &[Tileset] {
        &self.tilesets
    }

    /// The Tiled maps or LDtk levels that were loaded.
    pub fn sections(&self) -> &[Section] {
        &self.sections
    }

    /// What the file holds that is lost, stale or not drawn, one sentence for each.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    pub(crate) fn identity(&self) -> u64 {
        self.identity.0
    }

    pub(crate) fn tiles(&self) -> &[Tile] {
        &self.tiles
    }
}

impl std::fmt::Debug for TileMap {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "TileMap({} layers, {} tiles)", self.layers.len(), self.tiles.len())
    }
}
