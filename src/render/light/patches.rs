//! Cuts what an emitter shines on into rectangles, each with only the edges that can shade it. A rectangle that one edge
//! shades entirely is dropped. How finely they are cut changes the cost, and never the picture.

use std::ops::Range;

use glam::{DVec2, IVec2, Vec2, Vec3};

use super::LightGrid;
use super::emitters::{Beam, Emitter};
use super::grid::COARSER;
use super::surroundings::{NearEdge, Surroundings};
use super::walls::Edge;
use crate::map::WorldRect;
use crate::render::device::records::{Patch, ROW};
use crate::{Limit, Result};

/// As many as the tallest table that every device has can hold.
const MOST_EDGES: usize = ROW as usize * 8192;
/// No rectangle is cut that is at most this many texels each way.
const LEAST_SIDE: i32 = 16;

/// An edge in one of its two parts. It is an exit where light would leave its wall, and otherwise an entry.
#[derive(Clone, Copy)]
struct Crossing {
    edge: u32,
    is_exit: bool,
}

pub struct Patches {
    pub list: Vec<Patch>,
    pub edges: Vec<[f32; 4]>,
    /// A rectangle is cut while its texels times its edges are more than this.
    pub most_work: i64,
    /// The crossings of each rectangle that is being cut, one after another.
    stack: Vec<Crossing>,
}

/// What stays the same for all of one emitter's rectangles.
struct Cutting<'a> {
    grid: &'a LightGrid,
    around: &'a Surroundings,
    /// The side that a wall reflects to.
    facing: Vec2,
    wall_depth: f32,
    patch: Patch,
}

/// The rays from an emitter's source to a rectangle lie within this. `x` runs along it, from the emitter.
struct Shaft {
    middle: Vec2,
    half: Vec2,
    direction: Vec2,
    half_source: f32,
    /// How much wider it gets each way for a step along it. Infinite if the rectangle lies around the emitter.
    spread: f32,
}

enum Shade {
    None,
    Some,
    All,
}

impl Shaft {
    fn new(middle: Vec2, half: Vec2, half_source: f32) -> Self {
        let direction = middle.normalize_or(Vec2::X);
        let gap = middle.length() - direction.abs().dot(half);
        let wider = (direction.perp().abs().dot(half) - half_source).max(0.0);
        Self {
            middle,
            half,
            direction,
            half_source,
            spread: if gap > 0.0 { wider / (gap + half_source) } else { f32::INFINITY },
        }
    }

    /// 1 or -1 for a point that is outside on one side of its middle or the other, and otherwise 0.
    fn side(&self, point: Vec2) -> i32 {
        let width = (self.half_source + self.spread * (self.direction.dot(point) + self.half_source)).max(0.0);
        let across = self.direction.perp_dot(point);
        if self.spread.is_finite() { i32::from(across > width) - i32::from(across < -width) } else { 0 }
    }

    fn shade(&self, edge: &NearEdge, is_exit: bool, wall_depth: f32) -> Shade {
        let low = (self.middle - self.half).min(Vec2::splat(-self.half_source));
        let high = (self.middle + self.half).max(Vec2::splat(self.half_source));
        let is_apart = (edge.from.max(edge.to).cmplt(low) | edge.from.min(edge.to).cmpgt(high)).any();
        // How far the rectangle's middle lies past the edge, and its corners from there.
        let past = (edge.normal.dot(self.middle) + edge.height) * if is_exit { 1.0 } else { -1.0 };
        let reach = edge.normal.abs().dot(self.half);
        if is_apart || past + reach < 0.0 {
            return Shade::None;
        }
        let is_behind = past - reach > if is_exit { 0.0 } else { wall_depth } && edge.height.abs() > self.half_source;
        match self.side(edge.from) * self.side(edge.to) {
            1 => Shade::None,
            -1 if is_behind => Shade::All,
            _ => Shade::Some,
        }
    }
}

impl Patches {
    pub fn new(most_work: i64) -> Self {
        let edges = Vec::with_capacity(16_384);
        Self { list: Vec::with_capacity(4096), edges, most_work, stack: Vec::with_capacity(4096) }
    }

    /// Returns the patches that `add` has added.
    pub fn those_of(&mut self, add: impl FnOnce(&mut Self) -> Result<()>) -> Result<Range<u32>> {
        let first = self.list.len() as u32;
        add(self).map(|()| first..self.list.len() as u32)
    }

    /// `wall_depth` is in the map's pixels. Normal maps follow light that is `directed`.
    pub fn add_emitter(
        &mut self,
        emitter: &Emitter,
        around: &Surroundings,
        grid: &LightGrid,
        wall_depth: f64,
        directed: bool,
    ) -> Result<()> {
        let wall_depth = (wall_depth / grid.texel).max(1e-3) as f32;
        let (aim, facing) = match emitter.beam {
            Beam::Cone { direction, rim, core } => ([direction.x, direction.y, rim, (core - rim).recip()], Vec2::ZERO),
            Beam::Reflected { half } => {
                let half = (half / grid.texel).as_vec2();
                ([half.x, half.y, 0.0, 0.0], -half.perp())
            }
        };
        let patch = Patch {
            source: [around.center.x, around.center.y, around.radius.powi(-2), around.half_source],
            color: emitter.color.extend(wall_depth.recip()).into(),
            aim,
            edges: [0, 0, 0, directed.into()],
            ..Patch::default()
        };
        self.stack.clear();
        for is_exit in [true, false] {
            let has_part = |edge: &NearEdge| if is_exit { edge.height < around.half_source } else { edge.height > 0.0 };
            let edges = (0..).zip(&around.edges).filter(|(_, edge)| has_part(edge));
            self.stack.extend(edges.map(|(edge, _)| Crossing { edge, is_exit }));
        }
        let cutting = Cutting { grid, around, facing, wall_depth, patch };
        self.cut(&cutting, grid.texels_in(emitter.bounds()), 0..self.stack.len())
    }

    fn cut(&mut self, cutting: &Cutting, [min, max]: [IVec2; 2], crossings: Range<usize>) -> Result<()> {
        let Cutting { grid, around, facing, wall_depth, patch } = *cutting;
        let size = max - min;
        // A little more, since a beam's own width and rounding count too.
        let half = size.as_vec2() / 2.0 + 0.125;
        let middle = (min + max).as_vec2() / 2.0 - around.center;
        let is_beyond = (middle.abs() - half).max(Vec2::ZERO).length() >= around.radius;
        if size.min_element() <= 0 || is_beyond || facing.dot(middle) + facing.abs().dot(half) < 0.0 {
            return Ok(());
        }
        let shaft = Shaft::new(middle, half, around.half_source);
        self.stack.truncate(crossings.end);
        for index in crossings.clone() {
            let crossing = self.stack[index];
            match shaft.shade(&around.edges[crossing.edge as usize], crossing.is_exit, wall_depth) {
                Shade::None => {}
                Shade::Some => self.stack.push(crossing),
                Shade::All => return Ok(()),
            }
        }
        let own = crossings.end..self.stack.len();
        if size.max_element() > LEAST_SIDE && i64::from(size.element_product()) * own.len() as i64 > self.most_work {
            let axis = if size.x >= size.y { IVec2::X } else { IVec2::Y };
            // Rasterisers shade blocks of 4×4, so the cut goes between those.
            let first_part = axis * (((min + size / 2) & !3) - min);
            self.cut(cutting, [min, max - axis * size + first_part], own.clone())?;
            return self.cut(cutting, [min + first_part, max], own);
        }
        let own = &self.stack[own];
        Limit::ShadowEdges.check(self.edges.len() + own.len(), MOST_EDGES, "the frame")?;
        let first = self.edges.len() as u32;
        let edges = own.iter().map(|crossing| &around.edges[crossing.edge as usize]);
        self.edges.extend(edges.map(|NearEdge { from, to, .. }| [from.x, from.y, to.x, to.y]));
        let exits = own.partition_point(|crossing| crossing.is_exit) as u32;
        let edges = [first, first + exits, self.edges.len() as u32, patch.edges[3]];
        self.list.push(Patch { corners: grid.clip_from_texels([min, max]), edges, ..patch });
        Ok(())
    }

    /// Adds a colour, which may be negative, to the texels whose middles lie in `area`.
    pub fn add_even(&mut self, area: WorldRect, color: Vec3, grid: &LightGrid) {
        let [min, max] = grid.texels_in(area.inset(grid.texel / 2.0 - 1e-6).moved(-2e-6, -2e-6));
        if min.cmplt(max).all() {
            let even = Patch { source: [0.0, 0.0, 1e-30, 0.0], aim: [0.0, 0.0, -1.0, 1.0], ..Patch::default() };
            self.list.push(Patch {
                corners: grid.clip_from_texels([min, max]),
                color: color.extend(0.0).into(),
                ..even
            });
        }
    }

    /// Adds all of the coarser light map to `grid`.
    pub fn add_enlargement(&mut self, grid: &LightGrid) {
        let share = grid.coarser().size.as_vec2().recip();
        let source = [share.x, share.y, (COARSER as f32).recip(), 0.0];
        self.list.push(Patch { corners: grid.clip_from_texels(grid.texels_in(grid.area)), source, ..Patch::default() });
    }

    /// Marks where an edge runs between texels. See light_map.wgsl.
    pub fn add_seam(&mut self, edge: &Edge, grid: &LightGrid) {
        let [from, to] = [edge.from, edge.to].map(|point| grid.texels_from_world(point));
        let [first, last] =
            [from.min(to), from.max(to)].map(|corner: DVec2| (corner - 0.5 - 1.0 / 256.0).floor().as_ivec2());
        let [min, max] = [first.max(IVec2::ZERO), last.saturating_add(IVec2::ONE).min(grid.size.as_ivec2())];
        if min.cmplt(max).all() {
            let [middle, half] =
                [from.midpoint(to), (to - from) / 2.0].map(|it| it.as_vec2().extend(0.0).extend(0.0).into());
            self.list.push(Patch {
                corners: grid.clip_from_texels([min, max]),
                source: middle,
                aim: half,
                ..Patch::default()
            });
        }
    }
}
