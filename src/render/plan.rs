//! Decides a frame's draws: what is in view on each layer, and which way it is drawn. It needs no GPU.

use std::ops::Range;

use glam::{DVec2, IVec2, Vec2};

use super::dynamic_pass::GROUP;
use super::layer_cache::LayerFacts;
use super::looks::Traits;
use super::pipelines::{Geometry, Key, Mix};
use super::records::{Batch, Draw, RUN, Run};
use super::{Circle, DebugView, DynamicTiles, View, mips, runs};
use crate::Result;
use crate::error::bail;
use crate::map::cells::{CHUNK, CHUNK_CELLS};
use crate::map::{Blend, CellRect, Layer, Orientation, TileMap, WorldRect};

/// Cells narrower than this many pixels are looked up by each pixel.
const LOOKUP_BELOW: f64 = 8.0;
/// More runs than this would take seconds to draw.
const MOST_RUNS: usize = 1 << 22;
/// How far from its origin a layer can be looked at. Beyond it, integer positions on the GPU could wrap.
const REACH: f64 = 1e9;

pub struct Command {
    pub key: Key,
    /// The runs drawn, or for dynamic tiles the batch.
    pub instances: Range<u32>,
}

/// What the planner reads.
pub struct Scene<'a> {
    pub map: &'a TileMap,
    pub facts: &'a [LayerFacts],
    pub dynamic: &'a DynamicTiles,
    pub view: &'a View,
    pub atlas_side: u32,
    pub animated: bool,
}

#[derive(Default)]
pub struct Plan {
    /// Draws everything as blended quads, which tests compare the fast paths with.
    pub plain: bool,
    pub commands: Vec<Command>,
    /// One for each command.
    pub uniforms: Vec<Draw>,
    pub runs: Vec<Run>,
    pub batches: Vec<Batch>,
    pub batch_layers: Vec<usize>,
    /// Cells and stamps handed to the GPU.
    pub visible_tiles: u64,
    unsorted: Vec<runs::Ordered>,
}

/// One layer as the frame sees it.
struct Sight<'a> {
    scene: &'a Scene<'a>,
    layer: &'a Layer,
    /// What is in view, in the layer's pixels.
    area: WorldRect,
    base: DVec2,
    zoom: f64,
    uniform: Draw,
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
            ..Self::default()
        }
    }

    pub fn clear(&mut self) {
        self.commands.clear();
        self.uniforms.clear();
        self.runs.clear();
        self.batches.clear();
        self.batch_layers.clear();
        self.visible_tiles = 0;
    }

    pub fn make(&mut self, scene: &Scene) -> Result<()> {
        for ((id, layer), facts) in scene.map.layers().zip(scene.facts) {
            let Some(sight) = Sight::new(scene, layer) else { continue };
            self.add_cells(&sight, &facts.traits)?;
            self.add_stamps(&sight, facts)?;
            self.add_dynamic(&sight, id.index());
        }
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

    fn add_cells(&mut self, sight: &Sight, traits: &Traits) -> Result<()> {
        let grid = &sight.layer.grid;
        let range = traits.draws().then(|| sight.cells(traits.low.as_dvec2(), traits.high.as_dvec2())).flatten();
        let Some(range) = range else { return Ok(()) };
        let cell = grid.cell_size();
        let aligned = grid.orientation == Orientation::Orthogonal
            && traits.fills_box
            && (traits.low, traits.high) == (Vec2::new(0.0, -cell.y as f32), Vec2::new(cell.x as f32, 0.0));
        let mut key = Key { animated: traits.animated, ..sight.key(Geometry::Cells) };

        let tiny = key.filtered && cell.max_element() * sight.zoom < LOOKUP_BELOW;
        if !self.plain && aligned && tiny && traits.least_source == traits.most_source {
            let size = traits.most_source;
            let (corner, size) = mips::level_for(size, (size.as_dvec2() / (cell * sight.zoom)).max_element() as f32);
            let uniform =
                Draw { level_corner: corner.as_vec2().into(), level_size: size.as_vec2().into(), ..sight.uniform };
            self.add_chunks(sight, range, Key { geometry: Geometry::Lookup, ..key }, uniform);
            return Ok(());
        }

        self.unsorted.clear();
        runs::chunks_in(sight.layer, range, |slot, _, part| {
            if self.unsorted.len() <= MOST_RUNS {
                runs::cut(grid, slot, part, sight.base, &mut self.unsorted);
            }
        });
        self.check_room(sight, self.unsorted.len() as f64)?;
        if self.plain || !aligned {
            self.unsorted.sort_unstable_by_key(|(order, _)| *order);
        }
        if !self.plain && key.mix == Mix::Normal && traits.opaque && sight.uniform.tint[3] == 1.0 {
            key.mix = Mix::Opaque;
        }
        let first = self.runs.len();
        self.runs.extend(self.unsorted.iter().map(|(_, run)| *run));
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
        let (period, count) = (sight.layer.repeat, sight.layer.stamps().len() as u32);
        let copy_at = |point: DVec2| DVec2::select(period.cmpgt(DVec2::ZERO), (point / period).floor(), DVec2::ZERO);
        let (low, high) = (copy_at(sight.area.min.vec()), copy_at(sight.area.max.vec()));
        self.check_room(sight, (high - low + 1.0).element_product() * facts.stamp_bounds.len() as f64)?;
        let (low, high, start) = (low.as_ivec2(), high.as_ivec2(), self.runs.len());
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
        self.push_runs(sight, sight.key(Geometry::Stamps), uniform, start);
        Ok(())
    }

    fn add_dynamic(&mut self, sight: &Sight, layer: usize) {
        let count = sight.scene.dynamic.layers.get(layer).map_or(0, Vec::len) as u32;
        if count == 0 {
            return;
        }
        let first = self.batches.last().map_or(0, |last| (last.first + last.count).next_multiple_of(GROUP));
        let (view_min, view_max) = (sight.area.min.vec().floor().as_ivec2(), sight.area.max.vec().ceil().as_ivec2());
        let batch = self.batches.len() as u32;
        self.batches.push(Batch { view_min: view_min.into(), view_max: view_max.into(), first, count });
        self.batch_layers.push(layer);
        self.push(sight, sight.key(Geometry::Dynamic), Draw { first_sprite: first, ..sight.uniform }, batch..batch + 1);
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
        let sides = if view.ripple.is_some() || view.lens.is_some() { 2 } else { 1 };
        for (other_side, reality) in (0..sides).zip([view.reality, view.reality.other()]) {
            let mixes = [Some(key.mix), (key.mix == Mix::Multiply).then_some(Mix::Behind)];
            for mix in mixes.into_iter().flatten().filter(|_| sight.layer.presence.includes(reality)) {
                self.commands.push(Command { key: Key { mix, ..key }, instances: instances.clone() });
                self.uniforms.push(Draw { reality: reality as u32, other_side, ..uniform });
            }
        }
    }
}

impl<'a> Sight<'a> {
    /// `None` if nothing of the layer can show.
    fn new(scene: &'a Scene<'a>, layer: &'a Layer) -> Option<Self> {
        let view = scene.view;
        let (corner, size) = view.part.unwrap_or(([0; 2], view.camera.size));
        let [corner, size] = [corner, size].map(|pair| glam::UVec2::from(pair).as_dvec2());
        let mut placement = view.camera.place(layer, view.parallax);
        placement.origin -= corner;
        let area = WorldRect::new(placement.layer_from_screen(DVec2::ZERO), placement.layer_from_screen(size));
        let base = area.center().vec().floor();
        let exists = layer.presence.includes(view.reality) || view.ripple.is_some() || view.lens.is_some();
        let reachable = placement.zoom > 0.0 && base.is_finite() && base.abs().max_element() < REACH;
        if !(layer.visible && layer.opacity > 0.0 && exists && reachable) {
            return None;
        }
        let on_screen = |circle: Option<Circle>, otherwise: f32| {
            circle.map_or([0.0, 0.0, otherwise, 0.0], |Circle { center, radius }| {
                let center = (view.camera.screen_from_world(center).vec() - corner).as_vec2();
                [center.x, center.y, (radius * view.camera.zoom) as f32, 0.0]
            })
        };
        let uniform = Draw {
            tint: layer.tint.premultiplied().map(|channel| channel * layer.opacity.min(1.0)),
            ripple: on_screen(view.ripple, 1e9),
            lens: on_screen(view.lens, -1e9),
            base: base.as_ivec2().into(),
            screen_of_base: (placement.origin + base * placement.zoom).as_vec2().into(),
            viewport: size.as_vec2().into(),
            zoom: placement.zoom as f32,
            milliseconds: view.time.as_millis() as u32,
            atlas_texel: 1.0 / scene.atlas_side as f32,
            overdraw: u32::from(view.debug == DebugView::Overdraw),
            ..Draw::default()
        };
        Some(Self { scene, layer, area, base, zoom: placement.zoom, uniform })
    }

    /// The cells from which a tile that spans `low` to `high` around its anchor can reach into view.
    fn cells(&self, low: DVec2, high: DVec2) -> Option<CellRect> {
        let anchors = WorldRect::new(self.area.min.vec() - high, self.area.max.vec() - low);
        self.layer.grid.cells_anchored_in(anchors).intersection(self.layer.extent)
    }

    fn key(&self, geometry: Geometry) -> Key {
        let view = self.scene.view;
        let overdraw = view.debug == DebugView::Overdraw;
        let mix = match if overdraw { Blend::Add } else { self.layer.blend } {
            Blend::Normal => Mix::Normal,
            Blend::Add => Mix::Add,
            Blend::Multiply => Mix::Multiply,
            Blend::Screen => Mix::Screen,
        };
        let masked = overdraw || view.ripple.is_some() || view.lens.is_some();
        Key { geometry, mix, masked, filtered: self.zoom < 1.0, animated: self.scene.animated }
    }
}
