//! Stands agents on the floor that their author meant.

use super::rules::Obstacles;
use super::rules::components::{Ability, Rect};
use super::rules::layout::{Kind, Layout, Thing};
use super::rules::{CELL, agent_area};

/// Less than half a cell, so that only one floor can be meant.
const MOST_SHIFT: i32 = CELL / 2 - 1;

/// Moves each agent that is a few pixels into or above the ground, a closed door or another agent onto it.
pub fn settle(layout: &mut Layout) {
    let is_door = |thing: &&Thing| matches!(thing.kind, Kind::Door { open: false, .. });
    let doors = layout.things.iter().filter(is_door).filter(|door| door.presence.includes(layout.reality));
    let mut supports: Vec<Rect> = doors.map(|door| door.area).collect();
    let mut agents: Vec<usize> =
        (0..layout.things.len()).filter(|&index| matches!(layout.things[index].kind, Kind::Agent { .. })).collect();
    agents.sort_by_key(|&index| -layout.things[index].area.bottom());
    let nothing = Obstacles::default();
    for index in agents {
        let body = agent_area(layout.things[index].area);
        let space = nothing.space(layout, layout.reality, Ability::None);
        let stands = |body: Rect| {
            let is_on = |support: &Rect| support.y == body.bottom() && support.overlaps(&body.moved(0, 1));
            space.holds_up(body) || (space.wall(body).is_none() && supports.iter().any(is_on))
        };
        let mut shifts = (0..=MOST_SHIFT).flat_map(|far| [-far, far]);
        let shift = shifts.find(|&shift| stands(body.moved(0, shift))).unwrap_or(0);
        layout.things[index].area.y += shift;
        supports.push(body.moved(0, shift));
    }
}
