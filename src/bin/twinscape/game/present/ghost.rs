//! The ghost of the player's best run, which keeps step with the level's clock.

use glam::IVec2;
use twinscape::map::Color;
#[cfg(feature = "window")]
use twinscape::{Result, sim::Script, sim::Simulation};

use super::agents::{self, Pose};
use super::painter::Painter;
use crate::game::rules::Stage;
#[cfg(feature = "window")]
use crate::game::{Act, rules::layout::Layout, verify};

const COLOR: Color = Color::rgba(225, 240, 255, 110);

/// The first player's agent after each tick of the clock, with its corner.
#[derive(Default)]
pub struct Ghost(Vec<(Pose, IVec2)>);

impl Ghost {
    /// Plays a run and rewinds it, which leaves out all that was rewound or retried in it. One that loses has no ghost.
    #[cfg(feature = "window")]
    pub fn of(layout: &Layout, run: &Script<Act>) -> Result<Self> {
        let mut stage = verify::play(Stage::begin(&Layout { players: run.players(), ..layout.clone() })?, run, &[]);
        let mut track = Vec::new();
        let mut has_past = stage.progress().won;
        while has_past && stage.progress().clock > 0 {
            let first = super::possessed(&stage).next();
            track.extend(first.map(|(_, index, area)| (Pose::of(&stage, index), IVec2::new(area.x, area.y))));
            has_past = stage.rewind(1, false);
        }
        track.reverse();
        Ok(Self(if has_past { track } else { Vec::new() }))
    }

    pub fn at(&self, clock: u32) -> Option<(Pose, IVec2)> {
        self.0.get(clock.checked_sub(1)? as usize).copied()
    }

    pub fn draw(&self, painter: &mut Painter, stage: &Stage) {
        if let Some((pose, corner)) = self.at(stage.progress().clock) {
            agents::body(painter, painter.sprites.agent(pose.state), pose, corner, [COLOR; 2]);
        }
    }
}
