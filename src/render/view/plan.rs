//! Turns the visible layers into a frame's draws, choosing how each is drawn. It needs no GPU.

use std::ops::Range;

use glam::{DVec2, IVec2};

use super::occlusion::{ByOpacity, Occlusion};
use super::runs;
use super::style::UNCLIPPED;
use super::visibility::{FrameInputs, Lattice, VisibleLayer};
use crate::map::cells::{self, CHUNK, CHUNK_CELLS};
use crate::map::{Blend, CellRect, Layer, LayerId, Presence, TilePos};
use crate::render::device::pipelines::{Blending, Geometry, PipelineKey};
use crate::render::device::records::{Batch, DrawUniform, RUN, Run};
use crate::render::resident::layers::LayerSummary;
use crate::render::resident::looks::TileTraits;
use crate::render::resident::mips;
use crate::render::sprites::pass::GROUP;
use crate::{Limit, Result};

/// More runs than this would take seconds to draw.
const MOST_RUNS: usize = 1 << 22;

pub struct DrawCall {
    pub key: PipelineKey,
    /// Its index in the uniforms.
    pub uniform: usize,
    /// The runs drawn, or for dynamic tiles the batch.
    pub instances: Range<u32>,
    /// The layer drawn. Packed cells may also be of layers before it.
    pub layer: LayerId,
    /// That layer's mode.
    pub mode: Blend,
}

/// The last draws, if they are of packed cells and the next layer's may join them.
struct Joinable {
    calls: Range<usize>,
    style: (PipelineKey, DrawUniform, Presence),
    first_runs: ByOpacity<u32>,
}

pub struct Plan {
    /// Draws everything as blended quads, which tests compare the fast paths with.
    pub plain: bool,
    pub calls: Vec<DrawCall>,
    pub uniforms: Vec<DrawUniform>,
    pub runs: Vec<Run>,
    pub batches: Vec<Batch>,
    pub batch_layers: Vec<LayerId>,
    /// Cells and stamps handed to the GPU.
    pub visible_tiles: u64,
    /// Whether opaque draws fill the whole view, so that it needs no clearing.
    pub covered: bool,
    /// How many of the first calls are drawn into the view's own textures: all up to the last that is drawn apart.
    pub composed: usize,
    joinable: Option<Joinable>,
    unsorted: Vec<runs::Ordered>,
}

/// One layer with all that is known of it.
#[derive(Clone, Copy)]
struct PlannedLayer<'a> {
    inputs: FrameInputs<'a>,
    visible: &'a VisibleLayer,
    layer: &'a Layer,
    summary: &'a LayerSummary,
}

impl Plan {
    pub fn new() -> Self {
        // Enough for a 4K view of several layers, so that panning over a sparse map does not grow them.
        Self {
            plain: false,
            calls: Vec::with_capacity(256),
            uniforms: Vec::with_capacity(256),
            runs: Vec::with_capacity(16_384),
            batches: Vec::with_capacity(64),
            batch_layers: Vec::with_capacity(64),
            visible_tiles: 0,
            covered: false,
            composed: 0,
            joinable: None,
            unsorted: Vec::with_capacity(4096),
        }
    }

    pub fn make(&mut self, inputs: FrameInputs, visible: &[VisibleLayer], occlusion: &Occlusion) -> Result<()> {
        self.calls.clear();
        self.uniforms.clear();
        self.batches.clear();
        self.batch_layers.clear();
        self.joinable = None;
        self.runs.clear();
        occlusion.copy_runs_to(&mut self.runs);
        self.visible_tiles = occlusion.cell_count() as u64;

        let layers = visible.iter().map(|visible| PlannedLayer {
            inputs,
            visible,
            layer: inputs.map.layer(visible.id),
            summary: &inputs.resident.layers.summaries[visible.id.index()],
        });
        for planned in layers.clone() {
            self.add_cells(planned, occlusion)?;
            self.add_stamps(planned)?;
            self.add_dynamic(planned);
        }
        // What is drawn before the opaque cells may blend, which needs a cleared target.
        let is_opaque = |call: &DrawCall| call.key.blend == Blending::Opaque;
        let opaque_first = self.calls.iter().skip_while(|call| is_opaque(call)).all(|call| !is_opaque(call));
        self.composed =
            self.calls.iter().rposition(|call| call.key.blend == Blending::Apart).map_or(0, |last| last + 1);
        self.covered = occlusion.fills_view && opaque_first && self.composed == 0;
        for planned in layers {
            if let Some(range) = planned.visible.bordered {
                self.add_chunks(planned, range, PipelineKey::plain(Geometry::Borders), planned.visible.style.uniform);
            }
        }
        Ok(())
    }

    fn add_cells(&mut self, planned: PlannedLayer, occlusion: &Occlusion) -> Result<()> {
        let PlannedLayer { visible, summary: LayerSummary { traits, .. }, .. } = planned;
        let Some(range) = visible.cells else { return Ok(()) };
        let key = visible.style.key_for(Geometry::Cells, traits);
        let can_look_up = !self.plain && key.filtered && traits.least_source == traits.most_source;
        if occlusion.lists(visible.id) {
            let runs = occlusion.runs_of(visible.id.index()..visible.id.index() + 1);
            self.add_packed(planned, range, PipelineKey { geometry: Geometry::Packed, ..key }, runs);
        } else if let Some(lattice) = visible.lattice.filter(|lattice| can_look_up && lattice.is_tiny()) {
            self.add_lookup(planned, range, key, lattice);
        } else {
            self.add_in_order(planned, range, key)?;
        }
        Ok(())
    }

    /// Neighbouring layers of one style share two draws: no opaque cell lies in front of any cell that was listed.
    fn add_packed(
        &mut self,
        planned: PlannedLayer,
        range: CellRect,
        key: PipelineKey,
        mut runs: ByOpacity<Range<u32>>,
    ) {
        let PlannedLayer { visible, layer, .. } = planned;
        let size = layer.grid.cell_size();
        let first_anchor = (cells::chunk_of(range.min) * CHUNK + IVec2::Y).as_dvec2() * size - visible.base;
        let uniform =
            DrawUniform { step: size.as_vec2().into(), down: first_anchor.as_vec2().into(), ..visible.style.uniform };
        let style = (key, uniform, layer.presence);
        if let Some(last) =
            self.joinable.take().filter(|last| last.calls.end == self.calls.len() && last.style == style)
        {
            self.calls.truncate(last.calls.start);
            self.uniforms.truncate(self.calls.last().map_or(0, |call| call.uniform + 1));
            runs.opaque.start = last.first_runs.opaque;
            runs.blended.start = last.first_runs.blended;
        }
        let first_call = self.calls.len();
        let first_runs = ByOpacity { opaque: runs.opaque.start, blended: runs.blended.start };
        for (blend, runs) in [(Blending::Opaque, runs.opaque), (key.blend, runs.blended)] {
            if !runs.is_empty() {
                self.push(planned, PipelineKey { blend, ..key }, uniform, runs);
            }
        }
        let calls = first_call..self.calls.len();
        self.joinable = (key.blend == Blending::Normal).then_some(Joinable { calls, style, first_runs });
    }

    fn add_lookup(&mut self, planned: PlannedLayer, range: CellRect, key: PipelineKey, lattice: Lattice) {
        let traits = &planned.summary.traits;
        let texels_per_pixel = (traits.most_source.as_dvec2() / lattice.cell).max_element() as f32;
        let (corner, size) = mips::level_for(traits.most_source, texels_per_pixel);
        let uniform = DrawUniform {
            level_corner: corner.as_vec2().into(),
            level_size: size.as_vec2().into(),
            ..planned.visible.style.uniform
        };
        let geometry = if size.max_element() == 1 && !key.tinted { Geometry::Swatches } else { Geometry::Lookup };
        self.add_chunks(planned, range, PipelineKey { geometry, animated: traits.animated, ..key }, uniform);
    }

    fn add_in_order(&mut self, planned: PlannedLayer, range: CellRect, key: PipelineKey) -> Result<()> {
        let PlannedLayer { visible, layer, summary, .. } = planned;
        let grid = &layer.grid;
        self.unsorted.clear();
        runs::chunks_in(layer, range, |slot, _, part| {
            if self.unsorted.len() <= MOST_RUNS {
                runs::cut(layer, slot, part, visible.base, &mut self.unsorted);
            }
        });
        self.check_room(layer, self.unsorted.len() as f64)?;
        self.unsorted.sort_unstable_by_key(|(order, _)| *order);
        let first = self.runs.len();
        self.runs.extend(self.unsorted.iter().map(|(_, run)| *run));
        let step = runs::step(grid);
        let pixels = (grid.anchor(step) - grid.anchor(IVec2::ZERO)).as_vec2();
        let uniform = DrawUniform { step: pixels.into(), cell_step: step.x + step.y * CHUNK, ..visible.style.uniform };
        self.push_runs(planned, self.unblended_if_opaque(visible, &summary.traits, key), uniform, first);
        Ok(())
    }

    fn unblended_if_opaque(&self, visible: &VisibleLayer, traits: &TileTraits, key: PipelineKey) -> PipelineKey {
        let is_opaque = !self.plain && traits.opaque && visible.style.can_occlude();
        if is_opaque { PipelineKey { blend: Blending::Opaque, ..key } } else { key }
    }

    fn add_chunks(&mut self, planned: PlannedLayer, range: CellRect, key: PipelineKey, uniform: DrawUniform) {
        let grid = &planned.layer.grid;
        let [across, down] = [IVec2::X, IVec2::Y].map(|axis| grid.anchor(axis * CHUNK) - grid.anchor(IVec2::ZERO));
        let first = self.runs.len();
        runs::chunks_in(planned.layer, range, |slot, cell, _| {
            let center = grid.center(TilePos::new(cell.x, cell.y)).vec();
            let anchor = (center - (across + down) / f64::from(2 * CHUNK) - planned.visible.base).as_vec2().into();
            self.runs.push(Run { anchor, first: slot * CHUNK_CELLS as u32, count: CHUNK_CELLS as u32 });
        });
        let uniform = DrawUniform { step: across.as_vec2().into(), down: down.as_vec2().into(), ..uniform };
        self.push_runs(planned, key, uniform, first);
    }

    fn add_stamps(&mut self, planned: PlannedLayer) -> Result<()> {
        let PlannedLayer { visible, layer, summary, .. } = planned;
        let Some(area) = visible.unclipped.filter(|_| !summary.stamp_bounds.is_empty()) else { return Ok(()) };
        let period = layer.repeat;
        let copy_at = |point: DVec2| DVec2::select(period.cmpgt(DVec2::ZERO), (point / period).floor(), DVec2::ZERO);
        let [low, high] = [area.min.vec(), area.max.vec()].map(copy_at);
        self.check_room(layer, (high - low + 1.0).element_product() * (summary.stamp_bounds.len() * 8) as f64)?;
        let [low, high] = [low, high].map(|copy| copy.as_ivec2());
        let count = layer.stamps().len() as u32;
        let start = self.runs.len();
        for copy in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| IVec2::new(x, y))) {
            let shift = copy.as_dvec2() * period;
            for (bounds, first) in summary.stamp_bounds.iter().zip((0..).step_by(RUN as usize)) {
                if bounds.shifted(shift).overlaps(&area) {
                    let anchor = (shift - low.as_dvec2() * period).as_vec2().into();
                    self.runs.push(Run { anchor, first, count: RUN.min(count - first) });
                }
            }
        }
        // The first copy's shift goes into the integer base, where it stays exact.
        let base = (visible.base - low.as_dvec2() * period).as_ivec2().into();
        let uniform = DrawUniform { base, first_sprite: summary.first_stamp, ..visible.style.uniform };
        let key = visible.style.key_for(Geometry::Stamps, &summary.stamp_traits);
        self.push_runs(planned, self.unblended_if_opaque(visible, &summary.stamp_traits, key), uniform, start);
        Ok(())
    }

    fn add_dynamic(&mut self, planned: PlannedLayer) {
        let PlannedLayer { inputs, visible, layer, .. } = planned;
        let count = inputs.dynamic.on(visible.id).len() as u32;
        if count == 0 {
            return;
        }
        let first = self.batches.last().map_or(0, |last| (last.first + last.count).next_multiple_of(GROUP));
        let view_min = visible.area.min.vec().floor().as_ivec2().into();
        let view_max = visible.area.max.vec().ceil().as_ivec2().into();
        let batch = self.batches.len() as u32;
        self.batches.push(Batch { view_min, view_max, first, count });
        self.batch_layers.push(visible.id);
        // Dynamic tiles that are fixed to the view are an interface, and not in the world that the circles light.
        let rim = f32::from(layer.parallax != [0.0; 2]);
        let uniform = DrawUniform { first_sprite: first, rim, clip: UNCLIPPED, ..visible.style.uniform };
        self.push(planned, visible.style.key(Geometry::Dynamic), uniform, batch..batch + 1);
    }

    fn check_room(&self, layer: &Layer, more_runs: f64) -> Result<()> {
        let tiles = (self.runs.len() as f64 + more_runs) * f64::from(RUN);
        let most = MOST_RUNS as f64 * f64::from(RUN);
        Limit::TilesInView.check(tiles, most, format_args!("with layer \"{}\" the frame", layer.name))
    }

    fn push_runs(&mut self, planned: PlannedLayer, key: PipelineKey, uniform: DrawUniform, first: usize) {
        if first < self.runs.len() {
            self.visible_tiles += self.runs[first..].iter().map(|run| u64::from(run.count)).sum::<u64>();
            self.push(planned, key, uniform, first as u32..self.runs.len() as u32);
        }
    }

    /// Adds a draw for each reality on screen. They fill different pixels, so their order does not matter.
    fn push(&mut self, planned: PlannedLayer, key: PipelineKey, uniform: DrawUniform, instances: Range<u32>) {
        let view = planned.inputs.view;
        let drawn = planned.layer.presence.and(view.realities_shown());
        for reality in [view.reality, view.reality.other()].into_iter().filter(|&reality| drawn.includes(reality)) {
            let other_side = u32::from(reality != view.reality);
            let uniform = DrawUniform { reality: reality as u32, other_side, ..uniform };
            if self.uniforms.last() != Some(&uniform) {
                self.uniforms.push(uniform);
            }
            let second_blend = (key.blend == Blending::Multiply).then_some(Blending::Behind);
            self.calls.extend([key.blend].into_iter().chain(second_blend).map(|blend| DrawCall {
                key: PipelineKey { blend, lean: key.lean && !self.plain, ..key },
                uniform: self.uniforms.len() - 1,
                instances: instances.clone(),
                layer: planned.visible.id,
                mode: planned.layer.blend,
            }));
        }
    }
}
