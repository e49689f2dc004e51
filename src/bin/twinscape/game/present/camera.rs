//! What the camera follows, and how.

use std::time::Duration;

use glam::{DVec2, IVec2};

use super::painter::{BOTTOM_BAR, TOP_BAR};
use super::{Accessibility, SCREEN, middle, possessed, world_pos};
use crate::game::Act;
use crate::game::rules::components::Rect;
use crate::game::rules::layout::Kind;
use crate::game::rules::{CELL, RATE, Stage};
use twinscape::map::{WorldPos, WorldRect};
use twinscape::render::{Camera, Follow};

const LAG: Duration = Duration::from_millis(177);
const DEAD_ZONE: [f64; 2] = [24.0, 40.0];
/// Holding up or down for this long looks that far.
const LOOK_TICKS: u32 = 30;
const LOOK_PIXELS: f64 = 130.0;
const BARS: [i32; 2] = [TOP_BAR, BOTTOM_BAR];
/// The height between the bars, and the room that things and agents keep from each.
const OPENING: i32 = SCREEN.y - TOP_BAR - BOTTOM_BAR;
const HEADROOM: i32 = 24;
const LABEL_ROOM: i32 = 40;
const FOOTROOM: i32 = 14;
const SHAKE_PIXELS: f64 = 1.6;
const SHAKE_LENGTH: Duration = Duration::from_millis(180);

pub fn start(stage: &Stage) -> Follow {
    let mut follow = Follow::new(Camera::new(WorldPos::default(), SCREEN.as_uvec2().into()));
    follow.camera.pixel_exact = true;
    follow.lag = LAG;
    follow.bounds = Some(bounds(stage, BARS));
    follow.cut(focus(stage));
    follow
}

/// `steer` is where to look in place of the agents.
pub fn tick(follow: &mut Follow, stage: &Stage, steer: Option<WorldPos>, shakes: bool, accessibility: Accessibility) {
    let target = steer.unwrap_or_else(|| focus(stage));
    follow.dead_zone = if steer.is_some() || is_one_screen(stage) { [0.0; 2] } else { DEAD_ZONE };
    follow.bounds = Some(bounds(stage, if steer.is_some() { [0; 2] } else { BARS }));
    let mut at_once = follow.clone();
    at_once.cut(target);
    // With reduced motion, a long way is a cut and not a pan.
    if accessibility.reduced_motion && at_once.camera.center.distance(follow.camera.center) > LOOK_PIXELS + DEAD_ZONE[1]
    {
        *follow = at_once;
    }
    follow.step(target, Duration::from_secs(1) / RATE);
    if shakes {
        follow.shake(SHAKE_PIXELS, SHAKE_LENGTH);
    }
}

fn size(stage: &Stage) -> IVec2 {
    IVec2::from(stage.resources.layout.size()) * CELL
}

fn is_one_screen(stage: &Stage) -> bool {
    size(stage).cmple(SCREEN + CELL).all()
}

/// The height of a view that rests on all the things of a one-screen level, and moves only to keep an agent's `area` in it.
fn framed(stage: &Stage, area: Rect) -> f64 {
    let things = || stage.resources.layout.things.iter().filter(|thing| !matches!(thing.kind, Kind::Water { .. }));
    let highest = things()
        .map(|thing| thing.area.y - if matches!(thing.kind, Kind::Node { .. }) { LABEL_ROOM } else { HEADROOM })
        .min()
        .unwrap_or(0);
    let lowest = things().map(|thing| thing.area.bottom() + FOOTROOM).max().unwrap_or(0);
    let rest = (size(stage).y - OPENING - HEADROOM).min(highest).max(lowest - OPENING);
    let top = rest.min(area.y - HEADROOM).max(area.bottom() + FOOTROOM - OPENING);
    f64::from(top - TOP_BAR + SCREEN.y / 2)
}

/// Midway between two players.
fn focus(stage: &Stage) -> WorldPos {
    let (sum, count) = possessed(stage).fold((DVec2::ZERO, 0.0), |(sum, count), (mind, _, area)| {
        let actions = &stage.resources.players[usize::from(mind.player)].actions;
        let look = f64::from(u8::from(actions.held_for(Act::Down, LOOK_TICKS)))
            - f64::from(u8::from(actions.held_for(Act::Up, LOOK_TICKS)));
        let own = if is_one_screen(stage) { middle(area).with_y(framed(stage, area)) } else { middle(area) };
        (sum + own + DVec2::Y * look * LOOK_PIXELS, count + 1.0)
    });
    world_pos(sum / f64::max(count, 1.0))
}

/// The level, with room for the bars above and below it. A low one stays on its floor.
fn bounds(stage: &Stage, [above, below]: [i32; 2]) -> WorldRect {
    let end = size(stage) + IVec2::Y * below;
    WorldRect { min: WorldPos::new(0.0, (-above).min(end.y - SCREEN.y).into()), max: world_pos(end.as_dvec2()) }
}
