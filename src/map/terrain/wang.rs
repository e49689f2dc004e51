//! Tiled's terrain sets, in which each tile says what terrain lies at its corners and edges.
//!
//! A cell's tile follows from the strokes on it and its neighbours, from the tiles that they had before any stroke, and
//! from the seed. None of these depends on the order of the strokes.

use std::collections::BTreeMap;

use glam::IVec2;

use super::noise;
use crate::error::bail;
use crate::files::text;
use crate::map::{Color, Flip, Layer, LayerId, Properties, Tile, TileId, TileMap, TilePos};
use crate::{Error, Result};

/// The terrain at the top, the top right and so on clockwise, counted from 1. 0 is none.
type Points = [u8; 8];

/// Something that can be [painted](TileMap::paint), from one of Tiled's terrain sets.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Terrain {
    /// Its name.
    pub name: String,
    /// The name of its set.
    pub set: String,
    /// Its colour in the editor.
    pub color: Color,
    /// Its custom properties.
    pub properties: Properties,
    pub(crate) probability: f64,
}

/// One of a map's terrains. It means nothing to another map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TerrainId {
    pub(crate) set: SetId,
    /// From 1, with 0 for erasing.
    number: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct SetId {
    pub tileset: usize,
    index: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TerrainKind {
    Corner,
    Edge,
    Mixed,
}

/// How a tileset lets its tiles be changed to fit.
#[derive(Clone, Copy, Default)]
pub struct Transformations {
    pub horizontal: bool,
    pub vertical: bool,
    pub rotate: bool,
    pub prefer_plain: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TerrainSet {
    kind: TerrainKind,
    terrains: Vec<Terrain>,
    tiles: BTreeMap<u32, Points>,
    /// Each tile in each way that it may be flipped.
    variants: Vec<Variant>,
}

#[derive(Clone, Debug, PartialEq)]
struct Variant {
    id: u32,
    flip: Flip,
    points: Points,
    weight: f64,
    /// Whether it is used only where nothing else fits as well.
    last_resort: bool,
}

/// What is remembered of a cell that a stroke has reached.
#[derive(Clone, Copy, Debug)]
pub struct Painted {
    /// What was last painted on the cell itself.
    pub stroke: Option<TerrainId>,
    pub original: Option<TileId>,
}

fn flipped(mut points: Points, flip: Flip) -> Points {
    for (is_on, twice_the_axis) in [(flip.diagonal, 6), (flip.horizontal, 0), (flip.vertical, 4)] {
        if is_on {
            points = std::array::from_fn(|index| points[(8 + twice_the_axis - index) % 8]);
        }
    }
    points
}

impl TerrainSet {
    /// `tiles` have their ids, points and probabilities.
    pub fn new(
        kind: TerrainKind,
        terrains: Vec<Terrain>,
        tiles: impl Iterator<Item = (u32, Points, f64)>,
        allowed: Transformations,
    ) -> Self {
        let mut set = Self { kind, terrains, tiles: BTreeMap::new(), variants: Vec::new() };
        let all = (0..8).map(|bits| Flip {
            diagonal: bits & 4 != 0,
            horizontal: bits & 1 != 0,
            vertical: bits & 2 != 0,
            sixths: 0,
        });
        let flips = all.filter(|flip| match allowed.rotate {
            true => allowed.horizontal || allowed.vertical || !(flip.diagonal ^ flip.horizontal ^ flip.vertical),
            false => !flip.diagonal && (allowed.horizontal || !flip.horizontal) && (allowed.vertical || !flip.vertical),
        });
        for (id, written, probability) in tiles {
            let is_known = |index: usize| set.has_point(index) && usize::from(written[index]) <= set.terrains.len();
            let points: Points = std::array::from_fn(|index| if is_known(index) { written[index] } else { 0 });
            let terrains = points.iter().filter_map(|&number| set.terrains.get(usize::from(number).checked_sub(1)?));
            let weight =
                terrains.map(|terrain| terrain.probability).fold(probability, |all, one| all * one).clamp(0.0, 1e30);
            set.tiles.insert(id, points);
            set.variants.extend(flips.clone().filter(|_| points != [0; 8]).map(|flip| {
                let last_resort = weight == 0.0 || (allowed.prefer_plain && flip != Flip::default());
                Variant { id, flip, points: flipped(points, flip), weight, last_resort }
            }));
        }
        set
    }

    fn has_point(&self, index: usize) -> bool {
        self.kind == TerrainKind::Mixed || (self.kind == TerrainKind::Corner) == (index % 2 == 1)
    }

    /// The tile that fits best, by `chance` among equals. Where no terrain is wanted, the set's first is the least wrong.
    fn best(&self, wanted: Points, chance: f64) -> Option<&Variant> {
        let misfit = |variant: &Variant| {
            let wrong = variant.points.iter().zip(wanted).filter(|(own, wanted)| **own != *wanted);
            let [missing, surplus] = wrong.fold([0, 0], |[missing, surplus], (&own, wanted)| {
                if wanted == 0 { [missing, surplus + u32::from(own)] } else { [missing + 1, surplus] }
            });
            (missing, surplus, variant.last_resort, variant.weight == 0.0)
        };
        let least = self.variants.iter().map(misfit).min()?;
        let fitting = self.variants.iter().filter(|variant| misfit(variant) == least);
        let mut left = fitting.clone().map(|variant| variant.weight).sum::<f64>() * chance;
        let chosen = fitting.clone().find(|variant| {
            left -= variant.weight;
            left < 0.0
        });
        chosen.or(fitting.clone().next())
    }
}

impl TileMap {
    /// Every terrain of its tilesets.
    pub fn terrains(&self) -> impl Iterator<Item = (TerrainId, &Terrain)> {
        self.tilesets.iter().enumerate().flat_map(|(tileset, own)| {
            own.terrain_sets.iter().enumerate().flat_map(move |(index, set)| {
                set.terrains
                    .iter()
                    .zip(1..=u8::MAX)
                    .map(move |(terrain, number)| (TerrainId { set: SetId { tileset, index }, number }, terrain))
            })
        })
    }

    /// The first terrain with this name, in any letter case, or with this `set/name`.
    pub fn find_terrain(&self, name: &str) -> Result<TerrainId> {
        let names = self
            .terrains()
            .flat_map(|(id, terrain)| [(terrain.name.clone(), id), (format!("{}/{}", terrain.set, terrain.name), id)]);
        text::choose("terrain", name, names)
    }

    /// Paints a terrain on a cell, and mends its neighbours. The tiles follow from what is painted and from
    /// [`Layer::seed`](crate::map::Layer::seed), whatever the order of the strokes.
    ///
    /// With a corner set the cell is all of that terrain and its neighbours get the borders; where two painted terrains
    /// meet, the later in the set has the corner. With an edge or mixed set the cell joins the neighbours that have the
    /// terrain too. Where the set has no tile that fits, the nearest is taken. A cell between the strokes of two sets
    /// follows the later set.
    ///
    /// ```
    /// use twinscape::map::{TileMap, TilePos};
    ///
    /// let mut map = TileMap::open("examples/endless/endless.tmx")?;
    /// let layer = map.find_layer("water").expect("the map has it");
    /// let water = map.find_terrain("water")?;
    /// map.paint(layer, TilePos::new(5, 5), water)?;
    /// assert_eq!(map.cells(layer).count(), 9);
    /// map.erase(layer, TilePos::new(5, 5), water)?;
    /// assert_eq!(map.cells(layer).count(), 0);
    /// # Ok::<(), twinscape::Error>(())
    /// ```
    pub fn paint(&mut self, layer: LayerId, cell: TilePos, terrain: TerrainId) -> Result<()> {
        self.stroke(layer, cell, terrain.set, terrain.number)
    }

    /// Takes every terrain of this one's set from a cell, and mends its neighbours. With a corner set, painted neighbours
    /// keep their borders, so a gap of one cell between them closes.
    pub fn erase(&mut self, layer: LayerId, cell: TilePos, terrain: TerrainId) -> Result<()> {
        self.stroke(layer, cell, terrain.set, 0)
    }

    /// The terrain that most of a cell's tile shows.
    pub fn terrain_at(&self, layer: LayerId, cell: TilePos) -> Option<TerrainId> {
        let origin = self.tile(self.get(layer, cell)?).origin?;
        self.tilesets.get(origin.tileset)?.terrain_sets.iter().enumerate().find_map(|(index, set)| {
            let points = set.tiles.get(&origin.id)?;
            let own = (0..8).filter(|&at| set.has_point(at)).map(|at| points[at]);
            let number =
                own.clone().max_by_key(|&number| (own.clone().filter(|&other| other == number).count(), number))?;
            (number > 0).then_some(TerrainId { set: SetId { tileset: origin.tileset, index }, number })
        })
    }

    fn stroke(&mut self, layer: LayerId, cell: TilePos, set: SetId, number: u8) -> Result<()> {
        self.check_ids(layer, None)?;
        if self.tilesets.get(set.tileset).is_none_or(|tileset| set.index >= tileset.terrain_sets.len()) {
            bail!("the terrain belongs to another map");
        }
        if !self.layer(layer).contains(cell) {
            return Err(Error::OutsideMap { x: cell.x, y: cell.y });
        }
        let painted = Painted { stroke: Some(TerrainId { set, number }), ..self.painted(layer, cell.vec()) };
        self.layer_mut(layer).content.painted.insert(cell.vec(), painted);
        let extent = self.layer(layer).extent;
        for near in self
            .layer(layer)
            .grid
            .around(cell.vec())
            .into_iter()
            .chain([cell.vec()])
            .filter(|&near| extent.contains(near))
        {
            let painted = self.painted(layer, near);
            let tile = self.mended(layer, near, painted)?;
            self.layer_mut(layer).content.painted.insert(near, painted);
            self.put(layer, near, tile)?;
        }
        Ok(())
    }

    fn painted(&self, layer: LayerId, cell: IVec2) -> Painted {
        let known = self.layer(layer).content.painted.get(&cell);
        known.copied().unwrap_or_else(|| Painted { stroke: None, original: self.get(layer, TilePos::at(cell)) })
    }

    fn mended(&mut self, layer: LayerId, cell: IVec2, own: Painted) -> Result<Option<TileId>> {
        let &Layer { grid, extent, seed, .. } = self.layer(layer);
        let around = grid.around(cell).map(|near| extent.contains(near).then(|| self.painted(layer, near)));
        let strokes = around.iter().flatten().filter(|_| own.stroke.is_none()).chain([&own]);
        let sets = strokes.filter_map(|painted| painted.stroke).map(|stroke| stroke.set);
        let changes = sets.filter_map(|id| Some((id, self.wanted(id, own, &around)?)));
        let Some((id, wanted)) = changes.max_by_key(|(id, _)| *id) else { return Ok(own.original) };
        let tileset = &self.tilesets[id.tileset];
        let chosen =
            wanted.and_then(|wanted| tileset.terrain_sets[id.index].best(wanted, noise::share_at(seed.into(), cell)));
        let tile = chosen.map(|variant| {
            tileset.tile(variant.id).map(|tile| Tile { flip: variant.flip, ..tileset.fitted(tile, grid) })
        });
        tile.transpose()?.map(|tile| self.add_loaded_tile(tile)).transpose()
    }

    /// What a set makes of a cell, if it changes it: these points, or no tile.
    fn wanted(&self, id: SetId, own: Painted, around: &[Option<Painted>; 8]) -> Option<Option<Points>> {
        let set = self.tilesets.get(id.tileset)?.terrain_sets.get(id.index)?;
        let original_points = |painted: &Painted| {
            let tile = self.tile(painted.original?);
            let origin = tile.origin.filter(|origin| origin.tileset == id.tileset)?;
            Some(flipped(*set.tiles.get(&origin.id)?, tile.flip))
        };
        let stroke = |painted: &Painted| painted.stroke.map(|stroke| if stroke.set == id { stroke.number } else { 0 });
        let terrain =
            |painted: &Painted| stroke(painted).or_else(|| original_points(painted)?.into_iter().max()).unwrap_or(0);
        let original = original_points(&own).unwrap_or_default();
        let wanted: Points = std::array::from_fn(|index| {
            let others = if index % 2 == 0 { [index; 3] } else { [index - 1, index, (index + 1) % 8] };
            let sharing = others.iter().filter_map(|&other| around[other].as_ref()).chain([&own]);
            match sharing.clone().filter_map(stroke).max().filter(|_| set.has_point(index)) {
                None => original[index],
                Some(latest) if set.kind == TerrainKind::Corner => latest,
                Some(_) => sharing.map(terrain).min().unwrap_or(0),
            }
        });
        let is_empty = if set.kind == TerrainKind::Corner { wanted == [0; 8] } else { terrain(&own) == 0 };
        (own.stroke.is_some() || wanted != original).then_some((!is_empty).then_some(wanted))
    }
}
