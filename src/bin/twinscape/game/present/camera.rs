//! What the camera follows, and how.

use std::time::Duration;

use glam::{DVec2, IVec2};

use super::{Accessibility, SCREEN, middle, possessed, world_pos};
use crate::game::Act;
use crate::game::rules::{CELL, RATE, Stage};
use twinscape::map::{WorldPos, WorldRect};
use twinscape::render::{Camera, Follow};

const LAG: Duration = Duration::from_millis(177);
const DEAD_ZONE: [f64; 2] = [24.0, 40.0];
/// Holding up or down for this long looks that far.
const LOOK_TICKS: u32 = 30;
const LOOK_PIXELS: f64 = 130.0;
const SHAKE_PIXELS: f64 = 1.6;
const SHAKE_LENGTH: Duration = Duration::from_millis(180);

pub fn start(stage: &Stage) -> Follow {
    let mut follow = Follow::new(Camera::new(WorldPos::default(), SCREEN.as_uvec2().into()));
    follow.camera.pixel_exact = true;
    follow.lag = LAG;
    follow.bounds = Some(bounds(stage));
    follow.cut(focus(stage));
    follow
}

/// `steer` is where to look in place of the agents.
pub fn tick(follow: &mut Follow, stage: &Stage, steer: Option<WorldPos>, shakes: bool, accessibility: Accessibility) {
    let target = steer.unwrap_or_else(|| focus(stage));
    follow.dead_zone = if steer.is_some() { [0.0; 2] } else { DEAD_ZONE };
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

/// Midway between two players.
fn focus(stage: &Stage) -> WorldPos {
    let (sum, count) = possessed(stage).fold((DVec2::ZERO, 0.0), |(sum, count), (mind, _, area)| {
        let actions = &stage.resources.players[usize::from(mind.player)].actions;
        let look = f64::from(u8::from(actions.held_for(Act::Down, LOOK_TICKS)))
            - f64::from(u8::from(actions.held_for(Act::Up, LOOK_TICKS)));
        (sum + middle(area) + DVec2::Y * look * LOOK_PIXELS, count + 1.0)
    });
    world_pos(sum / f64::max(count, 1.0))
}

/// A level that is no more than a cell taller than the screen stays on its floor.
fn bounds(stage: &Stage) -> WorldRect {
    let size = IVec2::from(stage.resources.layout.size()) * CELL;
    let top = if size.y <= SCREEN.y + CELL { size.y - SCREEN.y } else { 0 };
    WorldRect { min: WorldPos::new(0.0, top.into()), max: world_pos(size.as_dvec2()) }
}
