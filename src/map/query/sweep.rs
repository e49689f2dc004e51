//! Moves a point or a box until it meets something solid.
//!
//! It is tested against each edge that faces it, so shapes may be concave, and what is stuck in one can get out.

use glam::DVec2;

use crate::map::*;

/// Less overlap than this many pixels is touching, so a box slides along a wall of many tiles.
const SKIN: f64 = 1e-7;
/// An edge that it has passed by more than this no longer stops it.
const DEEPEST: f64 = 1e-3;
/// A sliding box that begins less deep than this is put back on the surface: the rounding of an `f32` position does that.
const NUDGE: f64 = 1.0 / 16.0;
/// A sliding box is at least twice this wide and high, so that it can rest on a surface.
const THINNEST: f64 = 1e-5;
/// The square of a longer way would overflow.
const LONGEST: f64 = 1e100;
/// A long way is searched in steps of at least this many pixels.
const STEP: f64 = 64.0;
/// A box slides along at most this many edges in one move.
const SLIDES: usize = 4;

/// Where a ray or a box meets something solid.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// A point at which they touch.
    pub point: WorldPos,
    /// The direction that the surface faces, of length 1.
    pub normal: [f64; 2],
    /// How much of the way was free, from 0 to 1.
    pub fraction: f64,
    /// The layer that is solid there.
    pub layer: LayerId,
    /// Its cell.
    pub cell: TilePos,
}

struct Contact {
    fraction: f64,
    /// When it came abreast of the edge. Of two edges that are met at once, the one that was passed for longer is the
    /// surface, and the other a seam between tiles.
    abreast: f64,
    normal: DVec2,
}

/// A box around the origin against an edge, by the three axes that can part them.
fn contact(half: DVec2, way: DVec2, [from, to]: [DVec2; 2]) -> Option<Contact> {
    let outwards = -(to - from).try_normalize()?.perp();
    if outwards.dot(way) >= -SKIN * way.length().min(1.0) {
        return None;
    }
    // A point gets a size towards the bottom right, so that a seam belongs to one of its cells.
    let grown = half.max(DVec2::splat(4.0 * SKIN));
    let mut overlap = f64::NEG_INFINITY..f64::INFINITY;
    let mut found = Contact { fraction: f64::NEG_INFINITY, abreast: f64::NEG_INFINITY, normal: outwards };
    for (index, axis) in [outwards, DVec2::X, DVec2::Y].into_iter().enumerate() {
        let axis = if axis.dot(way) < 0.0 { -axis } else { axis };
        let speed = axis.dot(way);
        let [near, far] = [f64::min, f64::max].map(|pick| pick(axis.dot(from), axis.dot(to)));
        let radius = axis.abs().dot(grown) - SKIN;
        let shift = axis.dot(grown - half);
        overlap = overlap.start.max((near - shift - radius) / speed.abs())
            ..overlap.end.min((far - shift + radius) / speed.abs());
        let touches = (near - axis.abs().dot(half)) / speed;
        if speed > 0.0 && (index == 0 || axis != -outwards) {
            found.abreast = found.abreast.max(touches.min(found.fraction));
            if touches > found.fraction {
                found = Contact { fraction: touches, normal: -axis, ..found };
            }
        }
    }
    let depth = found.fraction * found.normal.dot(way);
    (overlap.start < overlap.end && overlap.end > 0.0 && found.fraction <= 1.0 && depth <= DEEPEST).then_some(found)
}

impl TileMap {
    /// The first solid surface on the way from one point to another, in `reality`. A solid tile blocks its collision
    /// shapes if it has any, and otherwise its cell. The shape that the ray begins in does not stop it.
    pub fn raycast(&self, from: WorldPos, to: WorldPos, reality: Reality) -> Option<Hit> {
        self.sweep(WorldRect { min: from, max: from }, (to.vec() - from.vec()).into(), reality)
    }

    /// As [`Self::raycast`], for a box that moves across and down by `way`. It never passes through, however fast it is.
    pub fn sweep(&self, area: WorldRect, way: [f64; 2], reality: Reality) -> Option<Hit> {
        let share = (LONGEST / DVec2::from(way).abs().max_element()).min(1.0);
        let way = DVec2::from(way) * share;
        let center = area.center().vec();
        let half = DVec2::new(area.width(), area.height()) / 2.0;
        if !(center.is_finite() && way.length().is_normal() && half.cmpge(DVec2::ZERO).all()) {
            return None;
        }
        let solids = self.around_solids(reality);
        let [one, other] = [solids.min.vec() - half, solids.max.vec() + half].map(|edge| (edge - center) / way);
        let mut done = one.min(other).max_element().max(0.0);
        let end = one.max(other).min_element().min(1.0);
        let step = STEP.max(half.max_element()) / way.length();
        let steps = if solids.width() > 0.0 && done <= end { ((end - done) / step) as u64 + 1 } else { 0 };
        let mut first: Option<(Contact, Hit)> = None;
        for _ in 0..steps {
            let ends = [done, (done + step).min(1.0)].map(|fraction| center + way * fraction);
            let passed = WorldRect::around(ends.into_iter().flat_map(|end| [end - half, end + half]));
            self.visit_solids(passed.inset(-DEEPEST), reality, &mut |solid| {
                for edge in solid.outline.edges().map(|edge| edge.map(|corner| corner - center)) {
                    let Some(found) = contact(half, way, edge) else { continue };
                    let is_first = first.as_ref().is_none_or(|(best, _)| {
                        let later = (found.fraction.max(0.0) - best.fraction.max(0.0)) * way.length();
                        later < -SKIN || (later <= SKIN && found.abreast < best.abreast)
                    });
                    if is_first {
                        let fraction = found.fraction.max(0.0);
                        let point = WorldPos::at(center + touching(way * fraction, half, found.normal, edge));
                        let hit = Hit {
                            point,
                            normal: (found.normal + 0.0).into(),
                            fraction,
                            layer: solid.layer,
                            cell: TilePos::at(solid.cell),
                        };
                        first = Some((found, hit));
                    }
                }
            });
            done += step;
            if first.as_ref().is_some_and(|(_, hit)| hit.fraction < done) {
                break;
            }
        }
        first.map(|(_, hit)| Hit { fraction: hit.fraction * share, ..hit })
    }

    /// Where a box ends up that moves by `way`, and slides along whatever it meets. One that begins up to a sixteenth of
    /// a pixel deep in something solid is first put back on its surface.
    ///
    /// ```
    /// use twinscape::map::*;
    ///
    /// let map = TileMap::open("assets/levels/template.tmx")?;
    /// let body = WorldRect::sized(WorldPos::new(200.0, 200.0), 12.0, 16.0);
    /// let landed = map.slide(body, [10.0, 1000.0], Reality::A);
    /// assert_eq!(landed.min.x.round(), 210.0);
    /// assert_eq!(map.sweep(landed, [0.0, 1.0], Reality::A).map(|hit| hit.normal), Some([0.0, -1.0]));
    /// # Ok::<(), twinscape::Error>(())
    /// ```
    pub fn slide(&self, area: WorldRect, way: [f64; 2], reality: Reality) -> WorldRect {
        let padding = if area.width().min(area.height()) < THINNEST { THINNEST } else { 0.0 };
        let mut area = self.surfaced(area.inset(-padding), reality);
        let wanted = DVec2::from(way);
        let mut way = wanted;
        for _ in (0..SLIDES).take_while(|_| wanted.is_finite()) {
            let Some(hit) = self.sweep(area, way.into(), reality) else {
                area = area.shifted(way);
                break;
            };
            area = area.shifted(way * hit.fraction);
            way = (way * (1.0 - hit.fraction)).reject_from_normalized(hit.normal.into());
            // In a corner, the second wall would turn it back.
            if way.dot(wanted) <= 0.0 {
                break;
            }
        }
        let min = area.min.moved(padding, padding);
        WorldRect { min, max: WorldPos::at(min.vec().max(area.max.vec() - padding)) }
    }

    fn surfaced(&self, area: WorldRect, reality: Reality) -> WorldRect {
        let is_free = |area: WorldRect| !self.overlaps_exactly(area.inset(SKIN / 2.0), reality);
        let nudges = [[0, 0], [0, -1], [0, 1], [-1, 0], [1, 0], [-1, -1], [1, -1], [-1, 1], [1, 1]];
        let nudges = nudges.map(|nudge| glam::IVec2::from(nudge).as_dvec2() * NUDGE);
        nudges.into_iter().find(|&nudge| is_free(area.shifted(nudge))).map_or(area, |nudge| {
            let back = self.sweep(area.shifted(nudge), (-nudge).into(), reality).map_or(1.0, |hit| hit.fraction);
            area.shifted(nudge * (1.0 - back))
        })
    }
}

/// A point that a box around `center` shares with an edge.
fn touching(center: DVec2, half: DVec2, normal: DVec2, [from, to]: [DVec2; 2]) -> DVec2 {
    let side = center - DVec2::select(normal.cmpeq(DVec2::ZERO), DVec2::ZERO, normal.signum()) * half;
    let along = ((side - from).dot(to - from) / (to - from).length_squared()).clamp(0.0, 1.0);
    from + (to - from) * along
}
