//! One bounce of light. Walls are cut into pieces of about a cell, each lamp's light on them is added up, and every lit
//! piece becomes an emitter in the wall's colour. It then has the same exact shadows as a lamp.

use glam::{DVec2, Vec2, Vec3, Vec4};
use rustc_hash::FxHashMap;

use super::emitters::{Beam, Emitter};
use super::surroundings::{OFF_A_FACE, Surroundings};
use super::walls::{EdgeId, Walls};
use crate::map::{LayerId, Reality, TileMap, WorldPos, WorldRect};
use crate::render::view::visibility::FrameInputs;

/// Reflected light reaches as far as so many pieces are long.
const REACH_IN_PIECES: f64 = 6.0;
/// A lamp's horizon has so many times 64 directions.
const HORIZON_WORDS: usize = 64;
/// A wall with no tile under it reflects this much.
const PLAIN_WALL: f32 = 0.5;
/// A piece that is darker than this is left out.
const LEAST_LIGHT: f32 = 1.0 / 256.0;

/// A piece's edge, and its number along that.
type PieceId = (EdgeId, u32);

/// A piece as one lamp sees it.
struct SeenPiece {
    id: PieceId,
    ends: [Vec2; 2],
    height: f32,
    distance: f32,
}

pub struct Bounce {
    received: FxHashMap<PieceId, Vec3>,
    seen: Vec<SeenPiece>,
    /// The layers that give walls their colour.
    layers: Vec<LayerId>,
}

fn piece_length(map: &TileMap) -> f64 {
    map.grid().cell_size().min_element().clamp(8.0, 64.0)
}

fn piece_count(walls: &Walls, id: EdgeId, length: f64) -> u32 {
    let edge = walls.edge(id);
    (edge.from.distance(edge.to) / length - 1e-6).ceil().max(1.0) as u32
}

/// How far reflected light reaches, in pixels.
pub fn reach(map: &TileMap) -> f64 {
    piece_length(map) * REACH_IN_PIECES
}

/// Grows with a direction's angle, from 0 up to the number of a horizon's directions.
fn bearing(direction: Vec2) -> usize {
    let rise = direction.y / direction.abs().element_sum();
    let quarters = if direction.x >= 0.0 { 1.0 + rise } else { 3.0 - rise };
    (quarters * (HORIZON_WORDS * 16) as f32) as usize % (HORIZON_WORDS * 64)
}

/// Marks the directions between two points as taken, and returns the share of them that was free.
fn take(horizon: &mut [u64; HORIZON_WORDS], [one, other]: [Vec2; 2]) -> f32 {
    let [first, last] = if one.perp_dot(other) >= 0.0 { [one, other] } else { [other, one] }.map(bearing);
    let count = (last + HORIZON_WORDS * 64 - first) % (HORIZON_WORDS * 64);
    // Rounding has swapped the ends of a piece that is seen edge on.
    if count > HORIZON_WORDS * 33 {
        return 0.0;
    }
    let mut free = 0;
    let mut at = first;
    while at < first + count {
        let within_word = (64 - at % 64).min(first + count - at);
        let bits = u64::MAX >> (64 - within_word) << (at % 64);
        let word = &mut horizon[at / 64 % HORIZON_WORDS];
        free += (bits & !*word).count_ones();
        *word |= bits;
        at += within_word;
    }
    free as f32 / count.max(1) as f32
}

impl Bounce {
    pub fn new() -> Self {
        let received = FxHashMap::with_capacity_and_hasher(4096, Default::default());
        Self { received, seen: Vec::with_capacity(4096), layers: Vec::with_capacity(64) }
    }

    pub fn clear(&mut self) {
        self.received.clear();
    }

    /// Adds a lamp's light to the pieces that it sees, going outwards.
    pub fn receive(&mut self, lamp: &Emitter, around: &Surroundings, map: &TileMap, walls: &Walls) {
        let length = piece_length(map);
        self.seen.clear();
        for edge in &around.edges {
            let count = piece_count(walls, edge.id, length);
            let step = (edge.to - edge.from) / count as f32;
            let pieces = (0..count).map(|index| {
                let ends = [index, index + 1].map(|end| edge.from + step * end as f32);
                // Of the two sides of a line, the one that faces the lamp comes first.
                let distance = ends[0].midpoint(ends[1]).length() + if edge.height > 0.0 { 0.0 } else { 0.01 };
                SeenPiece { id: (edge.id, index), ends, height: edge.height, distance }
            });
            self.seen.extend(pieces.filter(|piece| piece.distance < around.radius));
        }
        self.seen.sort_unstable_by_key(|piece| piece.distance.to_bits());
        let mut horizon = [0; HORIZON_WORDS];
        for &SeenPiece { id, ends: ends @ [from, to], height, distance } in &self.seen {
            let free = take(&mut horizon, ends);
            if free > 0.0 && height > 0.0 {
                let slant = height / ((from.length() + 2.0 * distance + to.length()) / 4.0);
                let falloff = (1.0 - (distance / around.radius).powi(2)).powi(2);
                let strength = free * slant * falloff * lamp.beam.strength(from.midpoint(to) / distance);
                *self.received.entry(id).or_default() += lamp.color * strength;
            }
        }
    }

    /// Replaces `reflections` with the lit pieces that reach `area`. `texel` is that of their light map.
    pub fn reflect(
        &mut self,
        inputs: FrameInputs,
        walls: &Walls,
        area: WorldRect,
        texel: f64,
        reflections: &mut Vec<Emitter>,
    ) {
        let FrameInputs { map, view, .. } = inputs;
        let near = area.inset(-reach(map));
        let colors = map.layers().filter(|(_, layer)| {
            let cells = layer.content.occupied.map(|cells| layer.grid.bounds(cells).shifted(layer.offset.vec()));
            let shows = layer.is_seen() && !layer.on_screen && !layer.unlit && layer.presence.includes(walls.reality);
            shows && cells.is_some_and(|cells| cells.overlaps(&near))
        });
        self.layers.clear();
        self.layers.extend(colors.map(|(id, _)| id));
        let strength = view.light.map_or(0.0, |light| light.bounce);
        reflections.clear();
        for (&(id, index), &light) in &self.received {
            let edge = walls.edge(id);
            let half = (edge.to - edge.from) / f64::from(2 * piece_count(walls, id, piece_length(map)));
            let middle = edge.from + half * f64::from(2 * index + 1);
            let inwards = half.perp().normalize_or_zero();
            let color = edge.color.unwrap_or_else(|| self.color_at(inputs, middle + inwards, walls.reality));
            let position = middle - inwards * texel * f64::from(OFF_A_FACE);
            let piece = Emitter {
                beam: Beam::Reflected { half },
                ..Emitter::new(position, reach(map), light * color * strength)
            };
            reflections.extend((piece.color.max_element() > LEAST_LIGHT && piece.reaches(area)).then_some(piece));
        }
        // The order in which light is added decides its rounding.
        reflections.sort_unstable_by_key(|piece| [piece.position.y, piece.position.x].map(f64::to_bits));
    }

    /// The average colour of the cells at a point, each laid over the last.
    fn color_at(&self, FrameInputs { map, resident, .. }: FrameInputs, point: DVec2, reality: Reality) -> Vec3 {
        let swatches = self.layers.iter().filter_map(|&id| {
            let layer = map.layer(id);
            let tile = map.get(id, layer.grid.cell_at(WorldPos::at(point - layer.offset.vec())))?;
            Some(resident.looks.swatch(tile, reality) * Vec4::from(layer.tint.premultiplied()) * layer.opacity.min(1.0))
        });
        let all = swatches.fold(Vec4::ZERO, |behind, own| own + behind * (1.0 - own.w));
        if all.w > 0.0 { all.truncate() / all.w } else { Vec3::splat(PLAIN_WALL) }
    }
}
