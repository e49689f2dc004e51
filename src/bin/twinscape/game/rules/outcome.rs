//! Losing an agent, and winning the level.

use super::collision::Obstacles;
use super::components::*;
use super::{CELL, Scope};

pub fn endanger(scope: &Scope) {
    let resources = scope.resources;
    let reality = super::reality::current(scope);
    let mut obstacles = Obstacles::default();
    obstacles.read(scope);
    for (agent, body) in &mut scope.query::<(&mut Agent, &Body)>() {
        let space = obstacles.space(&resources.layout, reality, agent.ability(reality));
        let drowns = space.drowns(body.area);
        let lost = drowns || space.on_spikes(body.area) || body.area.y >= resources.layout.size()[1] * CELL;
        if lost && resources.rules.machine.enter(&mut agent.state, State::Lost) {
            agent.cues |= Cue::Lost.bit() | if drowns { Cue::Splash.bit() } else { 0 };
        }
    }
}

/// The level is won when every agent stands in a goal.
pub fn judge(scope: &Scope) {
    let reality = super::reality::current(scope);
    let mut goals = scope.query::<(&Goal, &Place)>();
    let mut won = true;
    let mut failed = false;
    for (body, animation) in &mut scope.query::<(&mut Body, &Animation)>() {
        let stands = body.grounded && animation.state != State::Lost;
        body.in_goal = stands && goals.iter().any(|(_, place)| place.touches(&body.area.widened(-4), reality));
        won &= body.in_goal;
        failed |= animation.state == State::Lost && animation.ended;
    }
    for progress in &mut scope.query::<&mut Progress>() {
        progress.won = won;
        progress.failed = failed;
        progress.clock = progress.clock.saturating_add(1);
        progress.cues |= if won { Cue::Win.bit() } else { 0 };
    }
}
