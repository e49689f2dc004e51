//! The camera, which glides after whoever is possessed.

use glam::{DVec2, IVec2};

use super::{Accessibility, SCREEN, middle, possessed};
use crate::game::Act;
use crate::game::rules::{CELL, Stage};

/// The share of the remaining way that the camera covers in a tick.
const GLIDE: f64 = 0.09;
/// An agent moves this far from the middle before the camera follows.
const SLACK: DVec2 = DVec2::new(24.0, 40.0);
/// Holding up or down for this long looks that far.
const LOOK_TICKS: u32 = 30;
const LOOK_PIXELS: f64 = 130.0;

pub struct Follow {
    /// In the last tick and in this one.
    centers: [DVec2; 2],
    /// Where to look in place of the agents, as the title screen does.
    pub steer: Option<DVec2>,
}

impl Follow {
    pub fn new(stage: &Stage) -> Self {
        Self { centers: [within_level(stage, focus(stage)); 2], steer: None }
    }

    pub fn tick(&mut self, stage: &Stage, accessibility: Accessibility) {
        let [_, now] = self.centers;
        let focus = focus(stage);
        let wanted = within_level(stage, self.steer.unwrap_or(now.clamp(focus - SLACK, focus + SLACK)));
        // With reduced motion, a long way is a cut and not a pan.
        let cut = accessibility.reduced_motion && now.distance(wanted) > LOOK_PIXELS;
        self.centers = if cut { [wanted; 2] } else { [now, now.lerp(wanted, GLIDE)] };
    }

    /// On a whole pixel, so that the art stays sharp.
    pub fn center(&self, fraction: f64) -> DVec2 {
        let [last, now] = self.centers;
        last.lerp(now, fraction).round()
    }
}

/// Midway between two players.
fn focus(stage: &Stage) -> DVec2 {
    let (sum, count) = possessed(stage).fold((DVec2::ZERO, 0.0), |(sum, count), (mind, _, area)| {
        let actions = &stage.resources.players[usize::from(mind.player)].actions;
        let look = f64::from(u8::from(actions.held_for(Act::Down, LOOK_TICKS)))
            - f64::from(u8::from(actions.held_for(Act::Up, LOOK_TICKS)));
        (sum + middle(area) + DVec2::Y * look * LOOK_PIXELS, count + 1.0)
    });
    sum / f64::max(count, 1.0)
}

/// A level that is no more than a cell taller than the screen stays on its floor; a narrower one is centred.
fn within_level(stage: &Stage, center: DVec2) -> DVec2 {
    let size = (IVec2::from(stage.resources.layout.size()) * CELL).as_dvec2();
    let half = SCREEN.as_dvec2() / 2.0;
    let x = if size.x <= half.x * 2.0 { size.x / 2.0 } else { center.x.clamp(half.x, size.x - half.x) };
    let y = if size.y <= half.y * 2.0 + f64::from(CELL) {
        size.y - half.y
    } else {
        center.y.clamp(half.y, size.y - half.y)
    };
    DVec2::new(x, y)
}
