//! Switching between the realities.

use super::Scope;
use super::collision::Obstacles;
use super::components::{Agent, Body, Cue, Mind, Progress};
use twinscape::map::Reality;

pub fn current(scope: &Scope) -> Reality {
    scope.query::<&Progress>().iter().next().map_or(Reality::A, Progress::reality)
}

/// A switch that would put any agent in a wall is refused, and the wall is remembered so that it can be shown.
pub fn switch(scope: &Scope) {
    if !scope.query::<&Mind>().iter().any(|mind| mind.wants_switch) {
        return;
    }
    let mut obstacles = Obstacles::default();
    obstacles.read(scope);
    for progress in &mut scope.query::<&mut Progress>() {
        let other = progress.reality().other();
        let obstruction = scope.query::<(&Agent, &Body)>().iter().find_map(|(agent, body)| {
            Some((agent.number, obstacles.space(&scope.resources.layout, other, agent.ability(other)).wall(body.area)?))
        });
        match obstruction {
            Some(found) => (progress.obstructed, progress.obstruction) = found,
            None => progress.in_b = !progress.in_b,
        }
        progress.cues |= if obstruction.is_some() { Cue::Refuse } else { Cue::Shift }.bit();
    }
}
