//! LDtk's auto-layer rules. What a rule puts at a cell follows from the values near it and from the seed alone, so
//! running them on any part of a layer gives what a full run gives there.

use std::cmp::Reverse;
use std::sync::Arc;

use glam::{BVec2, DVec2, IVec2};
use rustc_hash::FxHashSet;

use super::{noise, stacks};
use crate::error::bail;
use crate::map::{CellRect, IntGrid, LayerId, TileMap, TilePos, WorldRect};
use crate::profile::zone;
use crate::{Error, Result};

/// A full run goes in squares of this side, which bounds its memory.
const BLOCK: i32 = 128;

#[derive(Clone, Copy, Debug)]
pub enum Test {
    Anything,
    Value(i32),
    Group(i32),
}

/// Which lines of a modulo's pattern are shifted by one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Checker {
    None,
    Rows,
    Columns,
}

/// One tile, or a stamp of several.
#[derive(Debug)]
pub struct Choice {
    /// Each tile's id, and its pixels from the cell.
    pub tiles: Vec<(u32, IVec2)>,
    /// Whether it hides what later rules would put there.
    pub hides: bool,
}

#[derive(Debug)]
pub struct Rule {
    pub uid: i64,
    /// Each neighbour that matters, and whether it must pass its test or fail it.
    pub pattern: Vec<(IVec2, Test, bool)>,
    /// The value outside the level. Without one, a pattern that reaches there does not match.
    pub outside: Option<i32>,
    pub chance: f64,
    /// A seed, a scale and a number of octaves.
    pub noise: Option<(i64, f64, u32)>,
    pub modulo: IVec2,
    pub phase: IVec2,
    pub checker: Checker,
    pub flips: BVec2,
    pub breaks: bool,
    pub choices: Vec<Choice>,
    /// The least and the greatest shift of its tiles, in pixels.
    pub shift: [IVec2; 2],
    pub alpha: u8,
}

/// The rules that hold for one layer of one level.
#[derive(Clone, Debug)]
pub struct AutoLayer {
    /// The first is tried first, and drawn last.
    pub rules: Vec<Arc<Rule>>,
    /// The definition of the IntGrid layer that they read.
    pub source: i64,
    pub tileset: usize,
    /// Where in a cell its tile begins, in pixels.
    pub inset: DVec2,
    /// The level, in the layer's pixels.
    pub shown: WorldRect,
    /// The cells at which another layer's tiles switch the rules off.
    pub suppressed: FxHashSet<IVec2>,
    /// How many of the layer's first stamps are stored tiles that may still lie across cells.
    pub uncut: u64,
}

struct Placed {
    rule: usize,
    id: u32,
    flips: BVec2,
    /// Of its top left corner before it is flipped, from the layer's origin.
    pixels: DVec2,
}

impl Rule {
    fn applies_at(&self, cell: IVec2, seed: i64) -> bool {
        let alternate = cell / self.modulo % 2;
        let shifted = IVec2::new(
            if self.checker == Checker::Rows { cell.x + alternate.y } else { cell.x - self.phase.x },
            if self.checker == Checker::Columns { cell.y + alternate.x } else { cell.y - self.phase.y },
        );
        shifted % self.modulo == IVec2::ZERO
            && (self.chance >= 1.0 || (noise::ldtk_pick(seed + self.uid, cell, 100) as f64) < self.chance * 100.0)
    }

    fn matches(&self, values: &IntGrid, cell: IVec2, sign: IVec2) -> bool {
        self.pattern.iter().all(|&(offset, test, wanted)| {
            let value = values.index(cell + offset * sign).map(|index| values.values[index]).or(self.outside);
            value.is_some_and(|value| {
                wanted
                    == match test {
                        Test::Anything => value != 0,
                        Test::Value(own) => value == own,
                        Test::Group(group) => values.groups.contains(&(value, group)),
                    }
            })
        })
    }

    fn is_in_noise(&self, cell: IVec2, seed: i64) -> bool {
        self.noise.is_none_or(|(own, scale, octaves)| {
            noise::smooth((seed + own) as u64, cell.as_dvec2() * scale, octaves) >= 0.0
        })
    }
}

impl AutoLayer {
    /// How many cells away a value can change what a rule does.
    fn radius(&self) -> i32 {
        self.rules
            .iter()
            .flat_map(|rule| &rule.pattern)
            .map(|(offset, ..)| offset.abs().max_element())
            .max()
            .unwrap_or(0)
    }

    /// How many cells away from its own a rule's tile can lie.
    fn reach(&self, cell_side: f64, tile_side: f64) -> i32 {
        let furthest = |rule: &Arc<Rule>| {
            let offsets =
                rule.choices.iter().flat_map(|choice| &choice.tiles).map(|(_, offset)| offset.abs().max_element());
            offsets.max().unwrap_or(0) + rule.shift[0].abs().max(rule.shift[1].abs()).max_element()
        };
        let pixels = f64::from(self.rules.iter().map(furthest).max().unwrap_or(0)) + self.inset.abs().max_element();
        ((pixels + (tile_side - cell_side).abs()) / cell_side).ceil() as i32
    }

    fn run_at(&self, values: &IntGrid, cell: IVec2, seed: i64, cell_side: f64, placed: &mut Vec<Placed>) {
        for (index, rule) in self.rules.iter().enumerate().filter(|(_, rule)| rule.applies_at(cell, seed)) {
            let mut is_covered = false;
            for bits in 0..4 {
                let flips = BVec2::new(bits & 1 != 0, bits & 2 != 0);
                let sign = IVec2::select(flips, IVec2::NEG_ONE, IVec2::ONE);
                if (flips & !rule.flips).any() || !rule.matches(values, cell, sign) || !rule.is_in_noise(cell, seed) {
                    continue;
                }
                let pick = |salt: i64, count: i64| noise::ldtk_pick(seed + rule.uid + salt, cell, count);
                let choice = &rule.choices[pick(bits, rule.choices.len() as i64) as usize];
                let [least, most] = rule.shift;
                let spread = (most - least + 1).as_i64vec2();
                let shift = least + IVec2::new(pick(bits, spread.x) as i32, pick(1, spread.y) as i32);
                placed.extend(choice.tiles.iter().map(|&(id, offset)| Placed {
                    rule: index,
                    id,
                    flips,
                    pixels: cell.as_dvec2() * cell_side + ((offset + shift) * sign).as_dvec2(),
                }));
                if rule.breaks {
                    return;
                }
                is_covered |= choice.hides;
            }
            if is_covered {
                return;
            }
        }
    }
}

impl TileMap {
    /// Sets a value of an LDtk IntGrid layer, and runs the rules that read it on the cells that it can affect, in that
    /// layer and in the level's auto layers.
    pub fn set_int(&mut self, layer: LayerId, cell: TilePos, value: i32) -> Result<()> {
        self.check_ids(layer, None)?;
        let own = self.layer_mut(layer);
        let section = own.section;
        let Some(values) = &mut own.int_grid else { bail!("layer \"{}\" is no IntGrid layer", own.name) };
        let index = values.index(cell.vec()).ok_or(Error::OutsideMap { x: cell.x, y: cell.y })?;
        if std::mem::replace(&mut values.values[index], value) == value {
            return Ok(());
        }
        let uid = values.uid;
        own.content.cell_edits += 1;
        for id in (0..self.layers.len() as u32).map(LayerId) {
            let reader = self.layer(id);
            if let Some(auto) =
                reader.content.auto.as_ref().filter(|auto| auto.source == uid && reader.section == section)
            {
                let affected =
                    CellRect { min: cell.vec(), max: cell.vec() }.padded(auto.radius() + self.reach_of(id, auto));
                self.run_rules(id, affected)?;
            }
        }
        Ok(())
    }

    /// Runs all of a layer's LDtk rules again, as after changing its [`seed`](crate::map::Layer::seed). A layer with none
    /// stays as it is.
    pub fn retile(&mut self, layer: LayerId) -> Result<()> {
        self.check_ids(layer, None)?;
        let Some(auto) = &self.layer(layer).content.auto else { return Ok(()) };
        let all = stacks::cells_under(self.layer(layer), auto.shown);
        let Some(all) = all.intersection(self.layer(layer).extent.padded(self.reach_of(layer, auto))) else {
            return Ok(());
        };
        let blocks = CellRect { min: IVec2::ZERO, max: (all.max - all.min) / BLOCK };
        blocks
            .cells()
            .map(|block| all.min + block * BLOCK)
            .try_for_each(|min| self.run_rules(layer, CellRect { min, max: min + (BLOCK - 1) }))
    }

    fn sides(&self, layer: LayerId, auto: &AutoLayer) -> [f64; 2] {
        let tile_side = self.tilesets[auto.tileset].cut.map_or(0, |(first, ..)| first.width);
        [self.layer(layer).grid.cell_width, tile_side].map(f64::from)
    }

    fn reach_of(&self, layer: LayerId, auto: &AutoLayer) -> i32 {
        let [cell_side, tile_side] = self.sides(layer, auto);
        auto.reach(cell_side, tile_side)
    }

    /// Replaces what the cells in `range` hold.
    fn run_rules(&mut self, id: LayerId, range: CellRect) -> Result<()> {
        let _zone = zone("auto-layer rules");
        self.cut_stored_tiles(id)?;
        let layer = self.layer(id);
        let Some(auto) = &layer.content.auto else { return Ok(()) };
        let grids = self
            .layers
            .iter()
            .filter(|other| other.section == layer.section)
            .filter_map(|other| other.int_grid.as_ref());
        let values = grids.into_iter().find(|values| values.uid == auto.source);
        let Some((values, range)) = values.zip(range.intersection(stacks::cells_under(layer, auto.shown))) else {
            return Ok(());
        };
        let [cell_side, tile_side] = self.sides(id, auto);
        let mut placed = Vec::new();
        let sources = range.padded(auto.reach(cell_side, tile_side)).intersection(layer.extent);
        for cell in sources.into_iter().flat_map(CellRect::cells).filter(|cell| !auto.suppressed.contains(cell)) {
            auto.run_at(values, cell, layer.seed.into(), cell_side, &mut placed);
        }
        placed.sort_by_key(|tile| Reverse(tile.rule));

        let alphas: Vec<u8> = auto.rules.iter().map(|rule| rule.alpha).collect();
        let &AutoLayer { tileset, inset, shown, .. } = auto;
        let mut pieces = Vec::new();
        for Placed { rule, id: number, flips, pixels } in placed {
            // A rule may name a tile that the image has lost.
            let Ok(mut tile) = self.tilesets[tileset].tile(number) else { continue };
            [tile.flip.horizontal, tile.flip.vertical] = flips.into();
            let tile = self.add_loaded_tile(tile.faded(alphas[rule]))?;
            let corner = pixels + inset + DVec2::select(flips, DVec2::splat(cell_side - tile_side), DVec2::ZERO);
            self.cut(id, tile, corner, range, &mut pieces)?;
        }
        self.restack(id, Some(range), shown, &mut pieces)
    }
}
