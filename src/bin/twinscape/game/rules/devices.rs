//! Switches, plates, nodes, doors, water and trees.

use super::collision::Obstacles;
use super::components::*;
use super::layout::ground;
use super::{CELL, Scope};
use twinscape::map::Reality;

/// How far to either side an agent can work something, in pixels.
pub const REACH: i32 = 5;
/// A plate feels what is in its lowest rows.
const PLATE_ROWS: i32 = 3;

fn cue(scope: &Scope, cue: Cue) {
    scope.query::<&mut Progress>().iter().for_each(|progress| progress.cues |= cue.bit());
}

pub fn work_triggers(scope: &Scope) {
    let reality = super::reality::current(scope);
    let mut agents = scope.query::<(&Body, &Intent)>();
    for (trigger, place) in &mut scope.query::<(&mut Sensor, &Place)>() {
        let changed = if trigger.is_plate {
            let pad = Place { area: place.area.foot(PLATE_ROWS), ..*place };
            trigger.on != agents.iter().any(|(body, _)| pad.touches(&body.area, reality))
        } else {
            agents.iter().any(|(body, intent)| intent.interact && place.touches(&body.area.widened(REACH), reality))
        };
        if changed {
            trigger.on = !trigger.on;
            cue(scope, if trigger.is_plate { Cue::Plate } else { Cue::Lever });
        }
    }
}

pub fn use_nodes(scope: &Scope) {
    let reality = super::reality::current(scope);
    for (agent, body, _) in
        scope.query::<(&mut Agent, &Body, &Intent)>().iter().filter(|(_, _, intent)| intent.interact)
    {
        let mut nodes = scope.query::<(&Node, &Place)>();
        let Some((node, _)) = nodes.iter().find(|(_, place)| place.touches(&body.area.widened(REACH), reality)) else {
            continue;
        };
        let changed = Agent { in_a: node.in_a, in_b: node.in_b, cues: agent.cues | Cue::Node.bit(), ..*agent };
        // Giving up the phase ability inside a marked wall would leave the agent stuck in it.
        if Obstacles::default()
            .read(scope)
            .space(&scope.resources.layout, reality, changed.ability(reality))
            .wall(body.area)
            .is_none()
        {
            *agent = changed;
        }
    }
}

/// A door waits to close until no agent is in it.
pub fn work_gates(scope: &Scope) {
    let reality = super::reality::current(scope);
    let mut agents = scope.query::<(&Agent, &Body, &Intent)>();
    for (id, sources) in scope.resources.gates.iter() {
        let Some((mut gate, mut obstacle)) = scope.get::<&mut Gate>(*id).zip(scope.get::<&mut Obstacle>(*id)) else {
            continue;
        };
        gate.unlocked |= gate.locked
            && agents.iter().any(|(agent, body, intent)| {
                let shows_card = (intent.ability || intent.interact) && agent.ability(reality) == Ability::Keycard;
                let near = Rect { y: body.area.y - 1, height: body.area.height + 2, ..body.area.widened(REACH) };
                shows_card && obstacle.place.touches(&near, reality)
            });
        let on =
            sources.iter().filter(|&&source| scope.get::<&Sensor>(source).is_some_and(|trigger| trigger.on)).count();
        let powered = on > 0 && (on == sources.len() || !gate.needs_all);
        let held_open = gate.open
            && !gate.is_water
            && agents.iter().any(|(_, body, _)| obstacle.place.touches(&body.area, reality));
        let open = gate.unlocked || held_open || powered != gate.open_at_rest;
        if open != gate.open {
            gate.open = open;
            obstacle.barrier = gate.barrier();
            cue(scope, if gate.is_water { Cue::Splash } else { Cue::Door });
        }
    }
}

impl Gate {
    pub const fn barrier(&self) -> Barrier {
        match (self.open, self.is_water) {
            (true, _) => Barrier::None,
            (false, true) => Barrier::Water,
            (false, false) => Barrier::Wall,
        }
    }
}

pub fn tree_in_reach(tree: &Tree, place: &Place, agent: &Agent, body: &Body, reality: Reality) -> bool {
    tree.fallen == 0 && place.touches(&body.area.moved(i32::from(agent.facing) * REACH, 0), reality)
}

/// When a chop's clip ends, the tree falls away from the agent and lies level with the ground, as far as a wall.
pub fn fell_trees(scope: &Scope) {
    let reality = super::reality::current(scope);
    let layout = &scope.resources.layout;
    let mut agents = scope.query::<(&Agent, &Body, &Animation)>();
    for (agent, body, _) in agents.iter().filter(|(_, _, animation)| animation.state == State::Chop && animation.ended)
    {
        for (tree, place, obstacle) in &mut scope.query::<(&mut Tree, &Place, &mut Obstacle)>() {
            if !tree_in_reach(tree, place, agent, body, reality) {
                continue;
            }
            let trunk = place.area;
            let side = i32::from(agent.facing);
            let [column, row] = [trunk.center()[0], trunk.bottom() - 1].map(|pixel| pixel.div_euclid(CELL));
            let cells = (1..=trunk.height / CELL)
                .take_while(|step| layout.ground(reality, column + side * step, row) != ground::SOLID);
            let length = cells.count() as i32 * CELL;
            let log = Rect::new(if side > 0 { trunk.right() } else { trunk.x - length }, trunk.bottom(), length, CELL);
            tree.fallen = side;
            *obstacle = Obstacle {
                place: Place { area: log, ..*place },
                barrier: if length > 0 { Barrier::Ledge } else { Barrier::None },
            };
            cue(scope, Cue::Chop);
        }
    }
}
