//! Finds the borders of the walls in one square block of the map: the edges of cells are cut to the block, those between
//! two walls are dropped, and those in one line are joined.

use glam::{DVec2, I64Vec2, IVec2};

use crate::map::query::Outline;

/// A block's side in pixels.
pub const BLOCK: f64 = 256.0;
/// Corners are rounded to so many steps in a pixel, so that lines can be compared exactly.
const STEPS: f64 = 256.0;

/// Where an edge begins or ends. Sorted, those on one line follow each other along it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct End {
    /// The line's direction in lowest terms, and how far it passes from the block's corner.
    line: ([i32; 2], i64),
    point: [i32; 2],
    /// How the numbers of edges that run along the line and against it change here.
    change: [i32; 2],
}

pub struct Borders {
    ends: Vec<End>,
}

impl Borders {
    pub fn new() -> Self {
        Self { ends: Vec::with_capacity(4096) }
    }

    /// Adds an outline to the block at `corner`. An open line has no inside, so its edges go straight to `take`.
    pub fn add(&mut self, outline: &Outline, corner: DVec2, mut take: impl FnMut([DVec2; 2])) {
        for edge in outline.edges() {
            let [from, to] = edge.map(|point| ((point - corner) * STEPS).round());
            // An edge and its opposite are cut alike.
            let is_against = (to.x, to.y) < (from.x, from.y);
            let Some([first, last]) = cut(if is_against { [to, from] } else { [from, to] }) else { continue };
            if !outline.is_closed() {
                take(placed(if is_against { [last, first] } else { [first, last] }, corner));
                continue;
            }
            // Rounding can leave a steep edge upright, and so the wrong way round.
            let is_reversed = (last.x, last.y) < (first.x, first.y);
            let [first, last] = if is_reversed { [last, first] } else { [first, last] };
            let is_against = is_against != is_reversed;
            let direction = (last - first) / greatest_common_divisor(last.x - first.x, last.y - first.y);
            let line = (direction.into(), I64Vec2::from(direction).perp_dot(first.into()));
            let change = IVec2::new((!is_against).into(), is_against.into());
            self.ends.push(End { line, point: first.into(), change: change.into() });
            self.ends.push(End { line, point: last.into(), change: (-change).into() });
        }
    }

    /// Gives `take` the borders of all that was added, with the wall on the right of each, and starts anew.
    pub fn finish(&mut self, corner: DVec2, mut take: impl FnMut([DVec2; 2])) {
        self.ends.sort_unstable();
        let mut counts = IVec2::ZERO;
        let mut start = IVec2::ZERO;
        let heading = |counts: IVec2| counts.x.min(1) - counts.y.min(1);
        for here in self.ends.chunk_by(|one, other| (one.line, one.point) == (other.line, other.point)) {
            let before = heading(counts);
            counts += here.iter().map(|end| IVec2::from(end.change)).sum::<IVec2>();
            if heading(counts) != before {
                let end = here[0].point.into();
                if before != 0 {
                    take(placed(if before > 0 { [start, end] } else { [end, start] }, corner));
                }
                start = end;
            }
        }
        self.ends.clear();
    }
}

fn placed(ends: [IVec2; 2], corner: DVec2) -> [DVec2; 2] {
    ends.map(|end| corner + end.as_dvec2() / STEPS)
}

/// The part of an edge that lies in the block, whose right and bottom sides belong to its neighbours.
fn cut([from, to]: [DVec2; 2]) -> Option<[IVec2; 2]> {
    const SIDE: DVec2 = DVec2::splat(BLOCK * STEPS);
    let along = to - from;
    let is_level = along.cmpeq(DVec2::ZERO);
    let [near, far] = [-from / along, (SIDE - from) / along];
    let enters = DVec2::select(is_level, DVec2::ZERO, near.min(far)).max_element().max(0.0);
    let leaves = DVec2::select(is_level, DVec2::ONE, near.max(far)).min_element().min(1.0);
    let is_beside = (is_level & (from.cmplt(DVec2::ZERO) | from.cmpge(SIDE))).any();
    let [first, last] = [enters, leaves].map(|share| (from + along * share).round().as_ivec2());
    (enters < leaves && !is_beside && (first.x, first.y) != (last.x, last.y) && along.is_finite())
        .then_some([first, last])
}

fn greatest_common_divisor(one: i32, other: i32) -> i32 {
    if other == 0 { one.abs() } else { greatest_common_divisor(other, one % other) }
}
