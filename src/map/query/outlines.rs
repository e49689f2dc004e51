//! Merges solid cells and shapes into outlines.
//!
//! Every edge is split where others meet it, the parts with something solid on their outside are dropped, and the rest
//! are joined end to end.

use glam::DVec2;

use super::shapes::Solid;
use crate::map::*;

/// Points that are nearer than this many pixels are one.
const NEAR: f64 = 1.0 / 64.0;

/// The borders of a map's solid areas, for a physics engine. Fill it again when they change; it keeps its memory.
///
/// [`Self::vertices`] and [`Self::indices`] are what rapier's `ColliderBuilder::polyline` takes.
///
/// ```
/// use twinscape::map::*;
///
/// let map = TileMap::open("assets/levels/template.tmx")?;
/// let mut outlines = Outlines::default();
/// outlines.fill(&map, map.bounds(), Reality::A);
/// assert_eq!(outlines.loops().map(<[_]>::len).sum::<usize>(), outlines.indices().len());
/// # Ok::<(), twinscape::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Outlines {
    vertices: Vec<[f32; 2]>,
    indices: Vec<[u32; 2]>,
    /// The parts of edges that are on a border, by the x at which they begin, and whether each has been used.
    parts: Vec<([DVec2; 2], bool)>,
    splits: Vec<f64>,
    corners: Vec<DVec2>,
}

impl Outlines {
    /// Traces the solid cells and collision shapes that overlap `area` in `reality`, as if there were no others.
    pub fn fill(&mut self, map: &TileMap, area: WorldRect, reality: Reality) {
        self.parts.clear();
        let visit = |near: WorldRect, take: &mut dyn FnMut(&Solid)| {
            map.visit_solids(near, reality, &mut |solid| {
                if solid.outline.bounds().overlaps(&near) && solid.outline.overlaps(area) {
                    take(solid);
                }
            });
        };
        visit(area.inset(-NEAR), &mut |solid| {
            for edge @ [from, to] in solid.outline.edges().filter(|[from, to]| from.distance(*to) > NEAR) {
                self.splits.clear();
                self.splits.extend([0.0, 1.0]);
                visit(WorldRect::around(edge).inset(-NEAR), &mut |other| {
                    self.splits.extend(other.outline.edges().filter_map(|other| meeting(edge, other)))
                });
                self.splits.sort_unstable_by(f64::total_cmp);
                self.splits.dedup_by(|later, earlier| (*later - *earlier) * from.distance(to) <= NEAR);
                for part in self.splits.windows(2).map(|pair| [from.lerp(to, pair[0]), from.lerp(to, pair[1])]) {
                    let outside = part[0].midpoint(part[1]) - (to - from).normalize().perp() * NEAR / 2.0;
                    let mut is_covered = false;
                    visit(WorldRect::new(outside, outside).inset(-NEAR), &mut |other| {
                        is_covered |= other.outline.contains(outside)
                    });
                    self.parts.extend((!is_covered).then_some((part, false)));
                }
            }
        });
        self.parts.sort_unstable_by(|([one, _], _), ([other, _], _)| {
            one.x.total_cmp(&other.x).then(one.y.total_cmp(&other.y))
        });
        self.vertices.clear();
        self.indices.clear();
        (0..self.parts.len()).for_each(|first| self.trace(first));
    }

    fn trace(&mut self, first: usize) {
        self.corners.clear();
        let mut next = Some(first).filter(|&first| !self.parts[first].1);
        while let Some(index) = next {
            let ([from, to], _) = self.parts[index];
            self.corners.push(from);
            // Shapes that lie on each other have given the same part twice.
            let twins = self.beginning_near(from);
            self.parts[twins]
                .iter_mut()
                .filter(|([start, end], _)| is_near(*start, from) && is_near(*end, to))
                .for_each(|(_, used)| *used = true);
            self.parts[index].1 = true;
            // Turning right keeps areas apart that meet at a corner.
            let turn = |index: &usize| (to - from).angle_to(self.parts[*index].0[1] - to);
            let following =
                self.beginning_near(to).filter(|&index| !self.parts[index].1 && is_near(self.parts[index].0[0], to));
            next = following
                .max_by(|one, other| turn(one).total_cmp(&turn(other)))
                .filter(|_| !is_near(to, self.corners[0]));
        }
        let count = self.corners.len();
        let start = self.vertices.len() as u32;
        for (index, &corner) in self.corners.iter().enumerate() {
            let [before, after] =
                [count - 1, 1].map(|step| (self.corners[(index + step) % count] - corner).normalize_or_zero());
            if (before + after).length() > 1e-4 {
                self.vertices.push(corner.as_vec2().into());
            }
        }
        let end = self.vertices.len() as u32;
        self.indices.extend((start..end).map(|index| [index, if index + 1 == end { start } else { index + 1 }]));
    }

    fn beginning_near(&self, point: DVec2) -> std::ops::Range<usize> {
        let up_to = |x: f64| self.parts.partition_point(|([start, _], _)| start.x < x);
        up_to(point.x - 2.0 * NEAR)..up_to(point.x + 2.0 * NEAR)
    }

    /// The corners of all outlines, in the map's pixels.
    pub fn vertices(&self) -> &[[f32; 2]] {
        &self.vertices
    }

    /// Each edge, as the indices of its two vertices.
    pub fn indices(&self) -> &[[u32; 2]] {
        &self.indices
    }

    /// Each closed outline. It runs clockwise on the screen around a solid area, and the other way around a hole.
    pub fn loops(&self) -> impl Iterator<Item = &[[f32; 2]]> {
        self.indices
            .iter()
            .filter(|[from, to]| to <= from)
            .map(|&[last, first]| &self.vertices[first as usize..=last as usize])
    }
}

fn is_near(one: DVec2, other: DVec2) -> bool {
    one.distance(other) <= 2.0 * NEAR
}

/// The share of an edge at which another begins on it, or crosses it.
fn meeting([from, to]: [DVec2; 2], [start, end]: [DVec2; 2]) -> Option<f64> {
    let along = to - from;
    let [before, after] = [start, end].map(|point| along.perp_dot(point - from) / along.length());
    let point = if before.abs() <= NEAR / 4.0 {
        Some(start)
    } else {
        (before * after < 0.0).then(|| start.lerp(end, before / (before - after)))
    };
    Some(along.dot(point? - from) / along.length_squared()).filter(|share| (0.0..1.0).contains(share))
}
