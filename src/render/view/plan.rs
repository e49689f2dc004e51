//! Turns the visible layers into a frame's draws, choosing how each is drawn. It needs no GPU.

use std::ops::Range;

use glam::{DVec2, IVec2};

use super::depth::Depth;
use super::occlusion::{ByOpacity, MAIN, Occlusion};
use super::runs;
use super::style::LayerStyle;
use super::visibility::{self, FrameInputs, Lattice, VisibleLayer};
use crate::map::cells::{self, CHUNK, CHUNK_CELLS};
use crate::map::{Blend, CellRect, Color, Layer, LayerId, MaterialId, Presence, TilePos, WorldRect};
use crate::render::device::pipelines::{Blending, Geometry, PipelineKey, Shading};
use crate::render::device::records::{Batch, DrawUniform, RUN, Run};
use crate::render::resident::layers::LayerSummary;
use crate::render::resident::looks::Needs;
use crate::render::resident::mips;
use crate::render::sprites::pass::GROUP;
use crate::{Limit, Result};

/// More runs than this would take seconds to draw.
const MOST_RUNS: usize = 1 << 22;

/// One in so many runs of a layer's stamps is tried against the view. If many touch it, the compute pass culls the stamps,
/// provided that its buffer stays well within a binding's limit.
const RUNS_FOR_A_SAMPLE: usize = 64;
const MANY_SAMPLES: usize = 16;
const MOST_BATCHED: usize = 1 << 21;

/// What is laid over a whole view counts as a layer after all others.
const OVER_ALL: LayerId = LayerId(u32::MAX - 1);
/// How far back an equal uniform is looked for.
const RECENT_UNIFORMS: usize = 16;

pub struct DrawCall {
    pub key: PipelineKey,
    /// Its index in the uniforms.
    pub uniform: usize,
    /// The runs drawn, or a list's sprites, or a batch.
    pub instances: Range<u32>,
    pub is_batch: bool,
    /// The layer drawn. Packed cells and lists may also be of layers before it.
    pub layer: LayerId,
    pub mode: Blend,
    pub material: Option<MaterialId>,
}

/// The last draws, if they are of packed cells and the next layer's may join them.
struct Joinable {
    calls: Range<usize>,
    uniforms_before: usize,
    style: (PipelineKey, DrawUniform, Presence, Option<MaterialId>, usize),
    first_runs: ByOpacity<u32>,
}

pub struct Plan {
    /// Draws everything as blended quads, which tests compare the fast paths with.
    pub plain: bool,
    pub calls: Vec<DrawCall>,
    pub uniforms: Vec<DrawUniform>,
    pub runs: Vec<Run>,
    pub batches: Vec<Batch>,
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
    style: &'a LayerStyle,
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
            visible_tiles: 0,
            covered: false,
            composed: 0,
            joinable: None,
            unsorted: Vec::with_capacity(4096),
        }
    }

    pub fn make(
        &mut self,
        inputs: FrameInputs,
        visible: &[VisibleLayer],
        occlusion: &Occlusion,
        depth: &Depth,
    ) -> Result<()> {
        self.calls.clear();
        self.uniforms.clear();
        self.batches.clear();
        self.joinable = None;
        self.runs.clear();
        occlusion.copy_runs_to(&mut self.runs);
        self.visible_tiles = (occlusion.cell_count + depth.statics.tiles.len()) as u64;
        let view = inputs.view;

        let layers = visible.iter().map(|visible| PlannedLayer {
            inputs,
            visible,
            layer: inputs.map.layer(visible.id),
            summary: &inputs.resident.layers.summaries[visible.id.index()],
            style: &visible.style,
        });
        for (at, planned) in layers.clone().enumerate() {
            let statics_listed = planned.visible.sorted && !depth.statics.overflowed;
            if !statics_listed {
                self.add_cells(planned, occlusion)?;
            }
            if !statics_listed || planned.layer.repeat != DVec2::ZERO {
                self.add_stamps(planned, depth.len())?;
            }
            match depth.list_of(at) {
                None => self.add_dynamic(planned, depth.len()),
                Some(list) if depth.lists[list].layers.end == at + 1 => self.add_list(planned, depth, list),
                Some(_) => {}
            }
        }
        if view.tint != Color::WHITE {
            self.add_fill(OVER_ALL, view.tint, Blending::Multiply);
        }
        self.add_fill(OVER_ALL, view.fade, Blending::Normal);
        // What is drawn before the opaque cells may blend, which needs a cleared target.
        let is_opaque = |call: &DrawCall| call.key.blend == Blending::Opaque;
        let covers = |call: &DrawCall| is_opaque(call) && occlusion.group_of(call.layer) == Some(MAIN);
        let opaque_first = !self.calls.iter().skip_while(|call| is_opaque(call)).any(covers);
        let is_apart = |call: &DrawCall| call.key.blend == Blending::Apart;
        self.covered = occlusion.fills_view && opaque_first && !self.calls.iter().any(is_apart);
        if view.inset.is_some() && !self.covered {
            let others = self.calls.len();
            self.add_fill(LayerId(0), view.clear_color(), Blending::Normal);
            self.calls.rotate_left(others);
        }
        self.composed = self.calls.iter().rposition(is_apart).map_or(0, |last| last + 1);
        for planned in layers {
            if let Some(range) = planned.visible.bordered {
                let mut style = *planned.style;
                style.material = None;
                self.add_chunks(
                    PlannedLayer { style: &style, ..planned },
                    range,
                    PipelineKey::plain(Geometry::Borders),
                    style.uniform,
                );
            }
        }
        Ok(())
    }

    fn add_cells(&mut self, planned: PlannedLayer, occlusion: &Occlusion) -> Result<()> {
        let PlannedLayer { visible, summary: LayerSummary { traits, .. }, .. } = planned;
        let Some(range) = visible.cells else { return Ok(()) };
        let can_look_up = !self.plain && visible.style.uniform.zoom < 1.0 && traits.least_source == traits.most_source;
        if let Some(group) = occlusion.group_of(visible.id) {
            let runs = occlusion.runs_of(visible.id.index()..visible.id.index() + 1);
            self.add_packed(planned, range, group, runs);
        } else if let Some(lattice) = visible.lattice.filter(|lattice| can_look_up && lattice.is_tiny()) {
            self.add_lookup(planned, range, lattice);
        } else {
            self.add_in_order(planned, range)?;
        }
        Ok(())
    }

    /// Neighbouring layers of one style and group share two draws: no opaque cell lies in front of any cell that was listed.
    fn add_packed(&mut self, planned: PlannedLayer, range: CellRect, group: usize, mut runs: ByOpacity<Range<u32>>) {
        let PlannedLayer { visible, layer, .. } = planned;
        let (key, uniform) = self.draw_of(planned.style, Geometry::Packed, planned.summary.traits.needs);
        let size = layer.grid.cell_size();
        let first_anchor = (cells::chunk_of(range.min) * CHUNK + IVec2::Y).as_dvec2() * size - visible.base;
        let uniform = DrawUniform { step: size.as_vec2().into(), down: first_anchor.as_vec2().into(), ..uniform };
        let style = (key, uniform, layer.presence, layer.material, group);
        if let Some(last) =
            self.joinable.take().filter(|last| last.calls.end == self.calls.len() && last.style == style)
        {
            self.calls.truncate(last.calls.start);
            self.uniforms.truncate(last.uniforms_before);
            runs.opaque.start = last.first_runs.opaque;
            runs.blended.start = last.first_runs.blended;
        }
        let first_call = self.calls.len();
        let uniforms_before = self.uniforms.len();
        let first_runs = ByOpacity { opaque: runs.opaque.start, blended: runs.blended.start };
        for (blend, runs) in [(Blending::Opaque, runs.opaque), (key.blend, runs.blended)] {
            if !runs.is_empty() {
                self.push(planned, PipelineKey { blend, ..key }, uniform, runs);
            }
        }
        let calls = first_call..self.calls.len();
        let is_one_draw = key.blend == Blending::Normal;
        self.joinable = is_one_draw.then_some(Joinable { calls, uniforms_before, style, first_runs });
    }

    fn add_lookup(&mut self, planned: PlannedLayer, range: CellRect, lattice: Lattice) {
        let traits = &planned.summary.traits;
        let (key, uniform) = self.draw_of(planned.style, Geometry::Lookup, traits.needs);
        let texels_per_pixel = (traits.most_source.as_dvec2() / lattice.cell).max_element() as f32;
        let (corner, size) = mips::level_for(traits.most_source, texels_per_pixel);
        let uniform =
            DrawUniform { level_corner: corner.as_vec2().into(), level_size: size.as_vec2().into(), ..uniform };
        let is_flat = size.max_element() == 1 && !key.tinted && key.shading == Shading::Plain;
        let geometry = if is_flat { Geometry::Swatches } else { Geometry::Lookup };
        let key = PipelineKey { geometry, animated: traits.animated, ..key };
        let is_full = planned.layer.chunks_in(range).all(|(slot, ..)| planned.inputs.map.cells.is_full(slot));
        let key = self.unblended_if_opaque(planned.visible, is_full && traits.everywhere && traits.opaque, key);
        self.add_chunks(planned, range, key, uniform);
    }

    fn add_in_order(&mut self, planned: PlannedLayer, range: CellRect) -> Result<()> {
        let PlannedLayer { visible, layer, summary, .. } = planned;
        let within = visibility::anchors_within(layer, visible.frustum, &summary.traits).filter(|_| !self.plain);
        self.unsorted.clear();
        layer.chunks_in(range).for_each(|(slot, _, part)| {
            if self.unsorted.len() <= MOST_RUNS {
                runs::cut(layer, slot, part, visible.base, within, &mut self.unsorted);
            }
        });
        self.check_room(layer, self.unsorted.len() as f64)?;
        self.unsorted.sort_unstable_by_key(|(order, _)| *order);
        let first = self.runs.len();
        self.runs.extend(self.unsorted.iter().map(|(_, run)| *run));
        let step = runs::pixel_step(&layer.grid).as_vec2().into();
        let (key, uniform) = self.draw_of(planned.style, Geometry::Cells, summary.traits.needs);
        let uniform = DrawUniform { step, cell_step: runs::address_step(&layer.grid), ..uniform };
        self.push_runs(planned, self.unblended_if_opaque(visible, summary.traits.opaque, key), uniform, first);
        Ok(())
    }

    fn draw_of(&self, style: &LayerStyle, geometry: Geometry, needs: Needs) -> (PipelineKey, DrawUniform) {
        style.draw_of(geometry, if self.plain { Needs::ALL } else { needs })
    }

    fn unblended_if_opaque(&self, visible: &VisibleLayer, opaque: bool, key: PipelineKey) -> PipelineKey {
        let is_opaque = !self.plain && opaque && visible.style.can_occlude();
        if is_opaque { PipelineKey { blend: Blending::Opaque, ..key } } else { key }
    }

    fn add_chunks(&mut self, planned: PlannedLayer, range: CellRect, key: PipelineKey, uniform: DrawUniform) {
        let grid = &planned.layer.grid;
        let [across, down] = [IVec2::X, IVec2::Y].map(|axis| grid.anchor(axis * CHUNK) - grid.anchor(IVec2::ZERO));
        let first = self.runs.len();
        planned.layer.chunks_in(range).for_each(|(slot, cell, _)| {
            let center = grid.center(TilePos::new(cell.x, cell.y)).vec();
            let corner = center - (across + down) / f64::from(2 * CHUNK);
            let bounds = WorldRect::around([corner, corner + across, corner + down, corner + across + down]);
            if planned.visible.frustum.touches(bounds) {
                let anchor = (corner - planned.visible.base).as_vec2().into();
                self.runs.push(Run { anchor, first: slot * CHUNK_CELLS as u32, count: CHUNK_CELLS as u32 });
            }
        });
        let uniform = DrawUniform { step: across.as_vec2().into(), down: down.as_vec2().into(), ..uniform };
        self.push_runs(planned, key, uniform, first);
    }

    fn add_stamps(&mut self, planned: PlannedLayer, listed: u32) -> Result<()> {
        let PlannedLayer { visible, layer, summary, .. } = planned;
        let Some(area) = visible.unclipped.filter(|_| !summary.stamp_runs.is_empty()) else { return Ok(()) };
        let period = layer.repeat;
        let count = layer.stamps().len() as u32;
        let (key, uniform) = self.draw_of(planned.style, Geometry::Stamps, summary.stamp_needs);
        let key = self.unblended_if_opaque(visible, summary.stamps_opaque, key.detailed(summary.flashes > 0));
        let sampled = summary.stamp_runs.iter().step_by(RUNS_FOR_A_SAMPLE).filter(|run| run.bounds.overlaps(&area));
        let room = MOST_BATCHED.saturating_sub(listed as usize + planned.inputs.dynamic.len());
        if !self.plain
            && period == DVec2::ZERO
            && ((self.next_sprite(0) + count) as usize) < room
            && sampled.count() >= MANY_SAMPLES
        {
            self.visible_tiles += u64::from(count);
            let source = Batch { first_record: summary.first_stamp, count, of_stamps: 1, ..Batch::default() };
            self.add_batch(planned, PipelineKey { geometry: Geometry::Sprites, ..key }, uniform, source, listed);
            return Ok(());
        }
        let copy_at = |point: DVec2| DVec2::select(period.cmpgt(DVec2::ZERO), (point / period).floor(), DVec2::ZERO);
        let [low, high] = [area.min.vec(), area.max.vec()].map(copy_at);
        self.check_room(layer, (high - low + 1.0).element_product() * (summary.stamp_runs.len() * 8) as f64)?;
        let [low, high] = [low, high].map(|copy| copy.as_ivec2());
        let start = self.runs.len();
        for copy in (low.y..=high.y).flat_map(|y| (low.x..=high.x).map(move |x| IVec2::new(x, y))) {
            let shift = copy.as_dvec2() * period;
            for (run, first) in summary.stamp_runs.iter().zip((0..).step_by(RUN as usize)) {
                let bounds = run.bounds.shifted(shift);
                if bounds.overlaps(&area) && (self.plain || visible.frustum.touches(bounds)) {
                    let anchor = (shift - low.as_dvec2() * period).as_vec2().into();
                    self.runs.push(Run { anchor, first, count: RUN.min(count - first) });
                }
            }
        }
        // The first copy's shift goes into the integer base, where it stays exact.
        let base = (visible.base - low.as_dvec2() * period).as_ivec2().into();
        let uniform = DrawUniform { base, first_sprite: summary.first_stamp, ..uniform };
        self.push_runs(planned, key, uniform, start);
        Ok(())
    }

    fn add_dynamic(&mut self, planned: PlannedLayer, listed: u32) {
        let PlannedLayer { inputs, visible, layer, .. } = planned;
        let tiles = inputs.dynamic.on(visible.id);
        if !tiles.records.is_empty() {
            let style = visible.style.for_dynamic(layer);
            let (key, uniform) = self.draw_of(&style, Geometry::Sprites, inputs.dynamic_needs(visible.id));
            let source =
                Batch { first_record: visible.first_record, count: tiles.records.len() as u32, ..Batch::default() };
            self.add_batch(planned, key.detailed(tiles.flashes), uniform, source, listed);
        }
    }

    /// The batches' sprites follow the `listed` ones.
    fn next_sprite(&self, listed: u32) -> u32 {
        self.batches.last().map_or(listed, |last| last.first + last.count).next_multiple_of(GROUP)
    }

    fn add_batch(&mut self, planned: PlannedLayer, key: PipelineKey, uniform: DrawUniform, source: Batch, listed: u32) {
        let visible = planned.visible;
        let first = self.next_sprite(listed);
        let batch = self.batches.len() as u32;
        self.batches.push(Batch {
            base: visible.base.as_ivec2().into(),
            // The base lies up to a pixel from the middle, each way.
            half: (visible.frustum.half + 1.5).as_vec2().into(),
            turn: uniform.turn,
            first,
            ..source
        });
        let first_call = self.calls.len();
        self.push(planned, key, DrawUniform { first_sprite: first, ..uniform }, batch..batch + 1);
        self.calls[first_call..].iter_mut().for_each(|call| call.is_batch = true);
    }

    fn add_list(&mut self, last_layer: PlannedLayer, depth: &Depth, list: usize) {
        let first = depth.segments.partition_point(|segment| segment.list < list);
        for segment in depth.segments[first..].iter().take_while(|segment| segment.list == list) {
            let style = &depth.styles[segment.style];
            let (key, uniform) = self.draw_of(style, Geometry::Sprites, depth.lists[list].needs);
            let first_call = self.calls.len();
            self.push(
                PlannedLayer { style, ..last_layer },
                key.detailed(depth.lists[list].flashes),
                uniform,
                segment.sprites.clone(),
            );
            self.calls[first_call..].iter_mut().for_each(|call| call.layer = segment.apart.unwrap_or(call.layer));
        }
    }

    fn add_fill(&mut self, layer: LayerId, color: Color, blend: Blending) {
        if color.a > 0 {
            let key = PipelineKey { blend, ..PipelineKey::plain(Geometry::Fill) };
            let uniform = self.add_uniform(DrawUniform { tint: color.premultiplied(), ..DrawUniform::default() });
            self.calls.push(DrawCall {
                key,
                uniform,
                instances: 0..1,
                is_batch: false,
                layer,
                mode: Blend::Normal,
                material: None,
            });
        }
    }

    fn add_uniform(&mut self, uniform: DrawUniform) -> usize {
        (0..self.uniforms.len())
            .rev()
            .take(RECENT_UNIFORMS)
            .find(|&index| self.uniforms[index] == uniform)
            .unwrap_or_else(|| {
                self.uniforms.push(uniform);
                self.uniforms.len() - 1
            })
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
        let drawn = planned.style.presence.and(view.realities_shown());
        for reality in [view.reality, view.reality.other()].into_iter().filter(|&reality| drawn.includes(reality)) {
            let other_side = u32::from(reality != view.reality);
            let uniform = self.add_uniform(DrawUniform { reality: reality as u32, other_side, ..uniform });
            let second_blend = (key.blend == Blending::Multiply).then_some(Blending::Behind);
            self.calls.extend([key.blend].into_iter().chain(second_blend).map(|blend| DrawCall {
                key: PipelineKey { blend, ..key },
                uniform,
                instances: instances.clone(),
                is_batch: false,
                layer: planned.visible.id,
                mode: planned.style.mode,
                material: planned.style.material,
            }));
        }
    }
}
