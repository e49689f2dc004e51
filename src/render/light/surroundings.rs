//! The edges around one emitter, as it sees them. Lengths are in the texels of the light map that it is drawn into.

use glam::{DVec2, Vec2};

use super::LightGrid;
use super::emitters::{Emitter, LEAST_TEXELS};
use super::walls::{EdgeId, Walls};
use crate::map::{TileMap, WorldRect};

/// An emitter's position is rounded to so many steps in a texel. It is then exact as a float, wherever the grid begins.
const STEPS: f64 = 256.0;
/// One that is this near to a wall's face is moved out by a little more, and so lights the open side.
const ON_A_FACE: f32 = 1.0 / 128.0;
pub const OFF_A_FACE: f32 = 1.0 / 32.0;

#[derive(Clone, Copy)]
pub struct NearEdge {
    pub id: EdgeId,
    pub from: Vec2,
    pub to: Vec2,
    /// Out of the wall, of length 1.
    pub normal: Vec2,
    /// How far the emitter is from the edge's line, which is negative on the wall's side, and from the edge itself.
    pub height: f32,
    pub distance: f32,
}

impl NearEdge {
    fn new(id: EdgeId, from: Vec2, to: Vec2) -> Self {
        let along = (to - from).normalize_or_zero();
        let beyond_ends = from.dot(along).max(-to.dot(along)).max(0.0);
        let height = along.perp().dot(from);
        Self { id, from, to, normal: -along.perp(), height, distance: Vec2::new(beyond_ends, height).length() }
    }
}

pub struct Surroundings {
    /// The emitter's place on the grid.
    pub center: Vec2,
    pub radius: f32,
    /// Half the width of its source, which is narrowed so that it never reaches through a wall.
    pub half_source: f32,
    /// Nearest first.
    pub edges: Vec<NearEdge>,
}

impl Surroundings {
    pub fn new() -> Self {
        Self { center: Vec2::ZERO, radius: 0.0, half_source: 0.0, edges: Vec::with_capacity(2048) }
    }

    /// Finds the edges that can come between an emitter and `area`.
    pub fn find(&mut self, emitter: &Emitter, area: WorldRect, grid: &LightGrid, map: &TileMap, walls: &mut Walls) {
        let center = (grid.texels_from_world(emitter.position) * STEPS).round() / STEPS;
        let radius = (emitter.radius / grid.texel) as f32;
        self.center = center.as_vec2();
        self.radius = radius;
        self.edges.clear();
        if emitter.shadows && emitter.radius >= LEAST_TEXELS * grid.texel {
            let source = WorldRect::new(emitter.position, emitter.position).inset(-emitter.size);
            // With a margin for the seams of what the light's rim is blended into.
            let between = area.union(source).intersection(emitter.bounds()).inset(-2.0 * grid.texel);
            let own_wall = (emitter.own_wall / grid.texel) as f32;
            let seen = |point: DVec2| (grid.texels_from_world(point) - center).as_vec2();
            walls.visit(map, between, emitter.position, |id, edge| {
                if WorldRect::around([edge.from, edge.to]).overlaps(&between) {
                    let near = NearEdge::new(id, seen(edge.from), seen(edge.to));
                    let is_own = near.height < 0.0 && near.distance < own_wall;
                    self.edges.extend((near.distance < radius && !is_own).then_some(near));
                }
            });
        }
        let touched = self.edges.iter().filter(|edge| edge.distance < ON_A_FACE);
        let step = touched.map(|edge| edge.normal).sum::<Vec2>().normalize_or_zero() * OFF_A_FACE;
        if step != Vec2::ZERO {
            self.center += step;
            self.edges.iter_mut().for_each(|edge| *edge = NearEdge::new(edge.id, edge.from - step, edge.to - step));
        }
        self.edges.sort_unstable_by_key(|edge| edge.distance.to_bits());
        let room = self.edges.first().map_or(radius, |nearest| nearest.distance);
        self.half_source = ((emitter.size / 2.0 / grid.texel) as f32).min(room).max(1e-3);
    }
}
