//! Decides a frame's draws: what is in view on each layer, and which way it is drawn. It needs no GPU.

use std::ops::Range;

use glam::{DVec2, IVec2};

use super::cover::{Cover, Wanted};
use super::dynamic_pass::GROUP;
use super::layer_cache::LayerFacts;
use super::looks::Traits;
use super::pipelines::{Geometry, Key, Mix};
use super::records::{Batch, Draw, RUN, Run};
use super::sight::{Scene, Sight};
use super::{DebugView, mips, runs};
use crate::Result;
use crate::error::bail;
use crate::map::cells::{self, CHUNK, CHUNK_CELLS};
use crate::map::{CellRect, Presence};

/// Cells narrower than this many pixels are looked up by each pixel.
const LOOKUP_BELOW: f64 = 8.0;
/// More runs than this would take seconds to draw.
const MOST_RUNS: usize = 1 << 22;

pub struct Command {
    pub key: Key,
    /// Its index in the uniforms.
    pub uniform: usize,
    /// The runs drawn, or for dynamic tiles the batch.
    pub instances: Range<u32>,
}

/// The last draws, if they are of packed cells and the next layer's may join them.
struct Joinable {
    commands: Range<usize>,
    style: (Key, Draw, Presence),
    first_runs: [u32; 2],
}

pub struct Plan {
    /// Draws everything as blended quads, which tests compare the fast paths with.
    pub plain: bool,
    pub commands: Vec<Command>,
    pub uniforms: Vec<Draw>,
    pub runs: Vec<Run>,
    pub batches: Vec<Batch>,
    pub batch_layers: Vec<usize>,
    /// Cells and stamps handed to the GPU.
    pub visible_tiles: u64,
    /// Whether opaque draws fill the whole view, so that it needs no clearing.
    pub covered: bool,
    joinable: Option<Joinable>,
    unsorted: Vec<runs::Ordered>,
    pub cover: Cover,
    /// The layers whose runs the cover has listed, front to back.
    uncovered: Vec<Wanted>,
}

impl Plan {
    pub fn new() -> Self {
        // Enough for a 4K view of several layers, so that panning over a sparse map does not grow them.
        Self {
            commands: Vec::with_capacity(256),
            uniforms: Vec::with_capacity(256),
            runs: Vec::with_capacity(16_384),
            batches: Vec::with_capacity(64),
            batch_layers: Vec::with_capacity(64),
            unsorted: Vec::with_capacity(4096),
            cover: Cover::new(),
            uncovered: Vec::with_capacity(64),
            plain: false,
            covered: false,
            joinable: None,
            visible_tiles: 0,
        }
    }

    pub fn clear(&mut self) {
        self.commands.clear();
        self.uniforms.clear();
        self.runs.clear();
        self.batches.clear();
        self.batch_layers.clear();
        self.visible_tiles = 0;
        self.covered = false;
        self.joinable = None;
    }

    pub fn make(&mut self, scene: &Scene) -> Result<()> {
        self.uncover(scene);
        for ((id, layer), facts) in scene.map.layers().zip(scene.facts) {
            let Some(sight) = Sight::new(scene, layer) else { continue };
            self.add_cells(&sight, id.index(), &facts.traits)?;
            self.add_stamps(&sight, facts)?;
            self.add_dynamic(&sight, id.index());
        }
        // What is drawn before the opaque cells may blend, which needs a cleared target.
        let opaque = |command: &Command| command.key.mix == Mix::Opaque;
        self.covered &= self.commands.iter().skip_while(|command| opaque(command)).all(|command| !opaque(command));
        if scene.view.debug == DebugView::Chunks {
            for sight in scene.map.layers().filter_map(|(_, layer)| Sight::new(scene, layer)) {
                let cell = sight.layer.grid.cell_size();
                if let Some(range) = sight.cells(-2.0 * cell, 2.0 * cell) {
                    self.add_chunks(&sight, range, Key::plain(Geometry::Borders), sight.uniform);
                }
            }
        }
        Ok(())
    }

    /// Lists what shows of the layers that share the grid of the largest one.
    fn uncover(&mut self, scene: &Scene) {
        self.uncovered.clear();
        let aligned = || {
            scene.map.layers().zip(scene.facts).filter_map(|((id, layer), facts)| {
                let sight = Sight::new(scene, layer).filter(|_| facts.traits.draws())?;
                Some((
                    id,
                    sight.aligned(&facts.traits).filter(|(lattice, _)| lattice.cell.max_element() >= LOOKUP_BELOW)?,
                    sight,
                ))
            })
        };
        let largest = aligned().max_by_key(|(_, _, sight)| sight.layer.content.chunks.len()).map(|(_, area, _)| area);
        let Some(shared @ (_, range)) = largest.filter(|(_, range)| !self.plain && Cover::takes(*range)) else {
            return;
        };
        let shown = scene.shown();
        let mut fills_view = false;
        for (id, _, sight) in aligned().rev().filter(|(_, area, _)| *area == shared) {
            self.uncovered.push((id, (sight.can_cover() && sight.layer.presence.and(shown) == shown).then_some(shown)));
            fills_view = sight.is_filled_by(range);
        }
        self.cover.list(scene.map, range, &self.uncovered, &scene.looks.fills);
        self.cover.lists.iter().for_each(|list| self.runs.extend_from_slice(list));
        let [opaque, others] = self.cover.counts;
        self.visible_tiles += (opaque + others) as u64;
        self.covered =
            fills_view && shown != Presence::Both && opaque == (range.max - range.min + 1).element_product() as usize;
    }

    fn add_cells(&mut self, sight: &Sight, index: usize, traits: &Traits) -> Result<()> {
        let key = sight.key_for(Geometry::Cells, traits);
        let aligned = sight.aligned(traits).filter(|_| !self.plain);
        if let (Some((_, range)), Some(_)) = (aligned, self.uncovered.pop_if(|(layer, _)| layer.index() == index)) {
            let runs = self.cover.runs_of(self.uncovered.len());
            self.add_uncovered(sight, range, Key { geometry: Geometry::Packed, ..key }, runs);
            return Ok(());
        }
        match aligned {
            Some((lattice, range))
                if key.filtered
                    && lattice.cell.max_element() < LOOKUP_BELOW
                    && traits.least_source == traits.most_source =>
            {
                let size = traits.most_source;
                let (corner, size) = mips::level_for(size, (size.as_dvec2() / lattice.cell).max_element() as f32);
                let uniform =
                    Draw { level_corner: corner.as_vec2().into(), level_size: size.as_vec2().into(), ..sight.uniform };
                let geometry =
                    if size.max_element() == 1 && !key.tinted { Geometry::Swatches } else { Geometry::Lookup };
                self.add_chunks(sight, range, Key { geometry, animated: traits.animated, ..key }, uniform);
            }
            _ if traits.draws() => return self.add_in_order(sight, traits, key),
            _ => {}
        }
        Ok(())
    }

    /// Neighbouring layers of one style share two draws: no opaque cell lies in front of any cell that was listed.
    fn add_uncovered(&mut self, sight: &Sight, range: CellRect, key: Key, mut runs: [Range<u32>; 2]) {
        let size = sight.layer.grid.cell_size();
        let first_anchor = (cells::chunk_of(range.min) * CHUNK + IVec2::Y).as_dvec2() * size - sight.base;
        let uniform = Draw { step: size.as_vec2().into(), down: first_anchor.as_vec2().into(), ..sight.uniform };
        let style = (key, uniform, sight.layer.presence);
        if let Some(last) =
            self.joinable.take().filter(|last| last.commands.end == self.commands.len() && last.style == style)
        {
            self.commands.truncate(last.commands.start);
            self.uniforms.truncate(self.commands.last().map_or(0, |command| command.uniform + 1));
            [runs[0].start, runs[1].start] = last.first_runs;
        }
        let first = self.commands.len();
        let first_runs = [runs[0].start, runs[1].start];
        for (mix, runs) in [Mix::Opaque, key.mix].into_iter().zip(runs).filter(|(_, runs)| !runs.is_empty()) {
            self.push(sight, Key { mix, ..key }, uniform, runs);
        }
        self.joinable =
            (key.mix == Mix::Normal).then_some(Joinable { commands: first..self.commands.len(), style, first_runs });
    }

    fn add_in_order(&mut self, sight: &Sight, traits: &Traits, key: Key) -> Result<()> {
        let Some(range) = sight.cells(traits.low.as_dvec2(), traits.high.as_dvec2()) else { return Ok(()) };
        let grid = &sight.layer.grid;
        let first = self.runs.len();
        self.unsorted.clear();
        runs::chunks_in(sight.layer, range, |slot, _, part| {
            if self.unsorted.len() <= MOST_RUNS {
                runs::cut(grid, slot, part, sight.base, &mut self.unsorted);
            }
        });
        self.check_room(sight, self.unsorted.len() as f64)?;
        self.unsorted.sort_unstable_by_key(|(order, _)| *order);
        self.runs.extend(self.unsorted.iter().map(|(_, run)| *run));
        let key = self.unblended_if_opaque(sight, traits, key);
        let step = runs::step(grid);
        let pixels = (grid.anchor(step) - grid.anchor(IVec2::ZERO)).as_vec2();
        self.push_runs(
            sight,
            key,
            Draw { step: pixels.into(), cell_step: step.x + step.y * CHUNK, ..sight.uniform },
            first,
        );
        Ok(())
    }

    fn unblended_if_opaque(&self, sight: &Sight, traits: &Traits, key: Key) -> Key {
        if !self.plain && traits.opaque && sight.can_cover() { Key { mix: Mix::Opaque, ..key } } else { key }
    }

    fn add_chunks(&mut self, sight: &Sight, range: CellRect, key: Key, uniform: Draw) {
        let grid = &sight.layer.grid;
        let [across, down] = [IVec2::X, IVec2::Y].map(|axis| grid.anchor(axis * CHUNK) - grid.anchor(IVec2::ZERO));
        let first = self.runs.len();
        runs::chunks_in(sight.layer, range, |slot, cell, _| {
            let center = grid.center(crate::map::TilePos::new(cell.x, cell.y)).vec();
            let anchor = (center - (across + down) / f64::from(2 * CHUNK) - sight.base).as_vec2().into();
            self.runs.push(Run { anchor, first: slot * CHUNK_CELLS as u32, count: CHUNK_CELLS as u32 });
        });
        self.push_runs(
            sight,
            key,
            Draw { step: across.as_vec2().into(), down: down.as_vec2().into(), ..uniform },
            first,
        );
    }

    fn add_stamps(&mut self, sight: &Sight, facts: &LayerFacts) -> Result<()> {
        if facts.stamp_bounds.is_empty() {
            return Ok(());
        }
        let period = sight.layer.repeat;
        let count = sight.layer.stamps().len() as u32;
        let copy_at = |point: DVec2| DVec2::select(period.cmpgt(DVec2::ZERO), (point / period).floor(), DVec2::ZERO);
        let low = copy_at(sight.area.min.vec());
        let high = copy_at(sight.area.max.vec());
        self.check_room(sight, (high - low + 1.0).element_product() * (facts.stamp_bounds.len() * 8) as f64)?;
        let low = low.as_ivec2();
        let high = high.as_ivec2();
        let start = self.runs.len();
        for copy in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| IVec2::new(x, y))) {
            let shift = copy.as_dvec2() * period;
            for (bounds, first) in facts.stamp_bounds.iter().zip((0..).step_by(RUN as usize)) {
                if bounds.shifted(shift).overlaps(&sight.area) {
                    let anchor = (shift - low.as_dvec2() * period).as_vec2().into();
                    self.runs.push(Run { anchor, first, count: RUN.min(count - first) });
                }
            }
        }
        // The first copy's shift goes into the integer base, where it stays exact.
        let base = (sight.base - low.as_dvec2() * period).as_ivec2().into();
        let uniform = Draw { base, first_sprite: facts.first_stamp, ..sight.uniform };
        let key = sight.key_for(Geometry::Stamps, &facts.stamp_traits);
        self.push_runs(sight, self.unblended_if_opaque(sight, &facts.stamp_traits, key), uniform, start);
        Ok(())
    }

    fn add_dynamic(&mut self, sight: &Sight, layer: usize) {
        let count = sight.scene.dynamic.layers.get(layer).map_or(0, Vec::len) as u32;
        if count == 0 {
            return;
        }
        let first = self.batches.last().map_or(0, |last| (last.first + last.count).next_multiple_of(GROUP));
        let view_min = sight.area.min.vec().floor().as_ivec2();
        let view_max = sight.area.max.vec().ceil().as_ivec2();
        let batch = self.batches.len() as u32;
        self.batches.push(Batch { view_min: view_min.into(), view_max: view_max.into(), first, count });
        self.batch_layers.push(layer);
        // Dynamic tiles that are fixed to the view are an interface, and not in the world that the circles light.
        let rim = f32::from(sight.layer.parallax != [0.0; 2]);
        self.push(
            sight,
            sight.key(Geometry::Dynamic),
            Draw { first_sprite: first, rim, ..sight.uniform },
            batch..batch + 1,
        );
    }

    fn check_room(&self, sight: &Sight, more: f64) -> Result<()> {
        if self.runs.len() as f64 + more > MOST_RUNS as f64 {
            bail!("layer \"{}\" has too many tiles in view to draw; zoom in", sight.layer.name);
        }
        Ok(())
    }

    fn push_runs(&mut self, sight: &Sight, key: Key, uniform: Draw, first: usize) {
        if first < self.runs.len() {
            self.visible_tiles += self.runs[first..].iter().map(|run| u64::from(run.count)).sum::<u64>();
            self.push(sight, key, uniform, first as u32..self.runs.len() as u32);
        }
    }

    /// Adds a draw for each reality on screen. They fill different pixels, so their order does not matter.
    fn push(&mut self, sight: &Sight, key: Key, uniform: Draw, instances: Range<u32>) {
        let view = sight.scene.view;
        let sides = if sight.scene.shown() == Presence::Both { 2 } else { 1 };
        for (other_side, reality) in (0..sides).zip([view.reality, view.reality.other()]) {
            let mixes = [Some(key.mix), (key.mix == Mix::Multiply).then_some(Mix::Behind)];
            for mix in mixes.into_iter().flatten().filter(|_| sight.layer.presence.includes(reality)) {
                let key = Key { mix, lean: key.lean && !self.plain, ..key };
                let uniform = Draw { reality: reality as u32, other_side, ..uniform };
                if self.uniforms.last() != Some(&uniform) {
                    self.uniforms.push(uniform);
                }
                self.commands.push(Command { key, uniform: self.uniforms.len() - 1, instances: instances.clone() });
            }
        }
    }
}
