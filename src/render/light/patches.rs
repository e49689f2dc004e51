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

/// The patches that have no edges, and those that have.
pub type ByShade = [Range<u32>; 2];

pub struct Patches {
    pub list: Vec<Patch>,
    pub edges: Vec<[f32; 4]>,
    /// A rectangle is cut while its texels times its edges are more than this.
    pub most_work: i64,
    /// Those without edges, until they join the list.
    unshaded: Vec<Patch>,
    /// The indices of the edges of each rectangle that is being cut, one rectangle after another.
    stack: Vec<usize>,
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

    fn shade(&self, edge: &NearEdge, wall_depth: f32) -> Shade {
        let source = Vec2::splat(self.half_source);
        let is_apart = !overlaps(edge, (self.middle - self.half).min(-source), (self.middle + self.half).max(source));
        // A source that lies across the edge's line shines on both its sides.
        let is_one_sided = edge.height.abs() > self.half_source;
        let [nearest, furthest] = self.past(edge);
        if is_apart || (is_one_sided && furthest < 0.0) {
            return Shade::None;
        }
        let is_behind = is_one_sided && nearest > if edge.height < 0.0 { 0.0 } else { wall_depth };
        match self.side(edge.from) * self.side(edge.to) {
            1 => Shade::None,
            -1 if is_behind => Shade::All,
            _ => Shade::Some,
        }
    }

    /// How far the rectangle's nearest and furthest corners lie behind an edge's line, seen from the emitter.
    fn past(&self, edge: &NearEdge) -> [f32; 2] {
        let middle = -(edge.normal.dot(self.middle) + edge.height) * edge.height.signum();
        let reach = edge.normal.abs().dot(self.half);
        [middle - reach, middle + reach]
    }

    /// Whether no part of the rectangle lies in a wall, given all the edges that cross the shaft.
    fn is_in_the_open<'a>(&self, edges: impl Iterator<Item = &'a NearEdge>) -> bool {
        let mut walls_entered = 0;
        for edge in edges {
            let [nearest, furthest] = self.past(edge);
            if nearest <= 0.0 && furthest >= 0.0 && overlaps(edge, self.middle - self.half, self.middle + self.half) {
                return false;
            }
            let spans = (self.direction.perp_dot(edge.from) > 0.0) != (self.direction.perp_dot(edge.to) > 0.0);
            walls_entered += i32::from(spans && nearest + furthest > 0.0) * edge.height.signum() as i32;
        }
        walls_entered == 0
    }
}

fn overlaps(edge: &NearEdge, low: Vec2, high: Vec2) -> bool {
    (edge.from.max(edge.to).cmpge(low) & edge.from.min(edge.to).cmple(high)).all()
}

impl Patches {
    pub fn new(most_work: i64) -> Self {
        let edges = Vec::with_capacity(16_384);
        Self {
            list: Vec::with_capacity(4096),
            edges,
            most_work,
            unshaded: Vec::with_capacity(2048),
            stack: Vec::with_capacity(4096),
        }
    }

    /// Returns the patches that `add` has added.
    pub fn those_of(&mut self, add: impl FnOnce(&mut Self) -> Result<()>) -> Result<ByShade> {
        let first = self.list.len() as u32;
        self.unshaded.clear();
        add(self)?;
        let between = self.list.len() as u32;
        self.list.append(&mut self.unshaded);
        Ok([between..self.list.len() as u32, first..between])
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
        self.stack.extend(0..around.edges.len());
        let cutting = Cutting { grid, around, facing, wall_depth, patch };
        self.cut(&cutting, grid.texels_in(emitter.bounds()), 0..self.stack.len())
    }

    fn cut(&mut self, cutting: &Cutting, [min, max]: [IVec2; 2], edges: Range<usize>) -> Result<()> {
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
        self.stack.truncate(edges.end);
        for at in edges.clone() {
            let index = self.stack[at];
            match shaft.shade(&around.edges[index], wall_depth) {
                Shade::None => {}
                Shade::Some => self.stack.push(index),
                Shade::All => return Ok(()),
            }
        }
        let own = edges.end..self.stack.len();
        if size.max_element() > LEAST_SIDE && i64::from(size.element_product()) * own.len() as i64 > self.most_work {
            let axis = if size.x >= size.y { IVec2::X } else { IVec2::Y };
            // Rasterisers shade blocks of 4×4, so the cut goes between those.
            let first_part = axis * (((min + size / 2) & !3) - min);
            self.cut(cutting, [min, max - axis * size + first_part], own.clone())?;
            return self.cut(cutting, [min + first_part, max], own);
        }
        Limit::ShadowEdges.check(self.edges.len() + own.len(), MOST_EDGES, "the frame")?;
        let own = self.stack[own].iter().map(|&index| &around.edges[index]);
        let first = self.edges.len() as u32;
        let mut add = |wanted: &dyn Fn(&NearEdge) -> bool| {
            self.edges
                .extend(own.clone().filter(|edge| wanted(edge)).map(|it| [it.from.x, it.from.y, it.to.x, it.to.y]));
            self.edges.len() as u32
        };
        // Where light enters a wall matters only to texels within one.
        let has_entries = !shaft.is_in_the_open(own.clone());
        let exits_end = add(&|edge| edge.height < around.half_source);
        let end = add(&|edge| has_entries && edge.height >= around.half_source);
        let list = if first == end { &mut self.unshaded } else { &mut self.list };
        list.push(Patch {
            corners: grid.clip_from_texels([min, max]),
            edges: [first, exits_end, end, patch.edges[3]],
            ..patch
        });
        Ok(())
    }

    /// Adds a colour, which may be negative, to the texels whose middles lie in `area`.
    pub fn add_even(&mut self, area: WorldRect, color: Vec3, grid: &LightGrid) {
        let [min, max] = grid.texels_in(area.inset(grid.texel / 2.0 - 1e-6).moved(-2e-6, -2e-6));
        if min.cmplt(max).all() {
            let even = Patch { source: [0.0, 0.0, 1e-30, 0.0], aim: [0.0, 0.0, -1.0, 1.0], ..Patch::default() };
            self.unshaded.push(Patch {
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
        self.unshaded.push(Patch {
            corners: grid.clip_from_texels(grid.texels_in(grid.area)),
            source,
            ..Patch::default()
        });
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
            self.unshaded.push(Patch {
                corners: grid.clip_from_texels([min, max]),
                source: middle,
                aim: half,
                ..Patch::default()
            });
        }
    }
}
