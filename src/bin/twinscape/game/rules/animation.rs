//! Follows each agent's state with a clip, and raises a flag when one ends.

use super::Scope;
use super::components::{Agent, Animation, State};

pub struct Clip {
    pub frames: u16,
    pub ticks_per_frame: u16,
    pub loops: bool,
}

impl Clip {
    pub const fn of(state: State) -> Self {
        let (frames, ticks_per_frame, loops) = match state {
            State::Idle => (4, 12, true),
            State::Walk => (6, 6, true),
            State::Run => (6, 4, true),
            State::Jump | State::Fall => (2, 6, true),
            State::Dash => (2, 3, true),
            State::Chop => (4, 5, false),
            State::Lost => (5, 6, false),
        };
        Self { frames, ticks_per_frame, loops }
    }
}

pub fn animate(scope: &Scope) {
    for (agent, animation) in &mut scope.query::<(&Agent, &mut Animation)>() {
        let clip = Clip::of(agent.state);
        let last = clip.frames * clip.ticks_per_frame - 1;
        let age = match animation.state == agent.state {
            false => 0,
            true if clip.loops => (animation.age + 1) % (last + 1),
            true => (animation.age + 1).min(last),
        };
        *animation = Animation { age, state: agent.state, ended: !clip.loops && age == last };
    }
}
