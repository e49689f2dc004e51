//! Draws what stands in a level: wires, signs, goals, nodes, trees, triggers, doors and water.

use glam::IVec2;
use hecs::Entity;

use super::pen::{INK, Pen, tile};
use crate::game::rules::components::*;
use crate::game::rules::layout::{Kind, Thing, ground};
use crate::game::rules::{CELL, Stage};
use crate::map::{Color, Presence, Reality};
use crate::render::DynamicTile;

/// Each trigger's wires have one of these.
const WIRE_COLORS: [Color; 5] = [
    Color::rgb(255, 196, 64),
    Color::rgb(96, 224, 255),
    Color::rgb(255, 120, 200),
    Color::rgb(150, 245, 110),
    Color::rgb(200, 170, 255),
];
const WIRE_STEP: usize = 6;
/// How strongly a thing that exists only in the other reality shows through.
const GHOST_ALPHA: u8 = 45;

fn things(stage: &Stage) -> impl Iterator<Item = (&Thing, Entity)> {
    stage.facts.layout.things.iter().zip(stage.facts.things.iter().copied())
}

/// The corners of an area's cells that are in sight, or nearly.
fn cells(area: Rect, sight: Option<Rect>) -> impl Iterator<Item = IVec2> {
    let sight = sight.unwrap_or(area);
    let steps = |from: i32, to: i32, [first, last]: [i32; 2]| {
        (from + ((first - from) / CELL - 1).max(0) * CELL..to.min(last + CELL)).step_by(CELL as usize)
    };
    let rows = steps(area.y, area.bottom(), [sight.y, sight.bottom()]);
    rows.flat_map(move |y| steps(area.x, area.right(), [sight.x, sight.right()]).map(move |x| IVec2::new(x, y)))
}

/// Everything that agents walk in front of.
pub fn behind(pen: &mut Pen, stage: &Stage, age: u32) {
    let sprites = pen.sprites;
    let triggers = things(stage).filter(|(thing, _)| !thing.kind.targets().is_empty());
    for ((source, id), &color) in triggers.zip(WIRE_COLORS.iter().cycle()) {
        pen.presence = Presence::Both;
        let targets = || source.kind.targets().iter().map(|&target| stage.facts.layout.things[target].area);
        // A pool in several pieces gets one wire.
        let joins_earlier =
            |index: usize, area: Rect| targets().take(index).any(|earlier| earlier.widened(1).overlaps(&area));
        for (_, target) in targets().enumerate().filter(|&(index, area)| !joins_earlier(index, area)) {
            wire(pen, source.area, target, color, stage.get::<Trigger>(id).on.then_some(age));
        }
    }
    for (thing, id) in things(stage) {
        let area = thing.area;
        pen.presence = thing.presence;
        let fixture = match thing.kind {
            Kind::Sign { .. } => sprites.sign,
            Kind::Goal => sprites.goal,
            Kind::Node { .. } => sprites.node,
            Kind::Switch { .. } => sprites.switch[usize::from(stage.get::<Trigger>(id).on)],
            Kind::Plate { .. } => sprites.plate[usize::from(stage.get::<Trigger>(id).on)],
            Kind::Tree => {
                tree(pen, stage, area, id);
                continue;
            }
            Kind::Door { .. } => {
                door(pen, area, stage.get(id));
                continue;
            }
            Kind::Agent { .. } | Kind::Water { .. } => continue,
        };
        pen.standing(fixture, area);
        if let Kind::Node { abilities } = thing.kind {
            node_label(pen, area, abilities);
        }
        if let Presence::Only(reality) = thing.presence {
            pen.presence = Presence::Only(reality.other());
            let corner = [area.center()[0] - fixture.size.x / 2, area.bottom() - fixture.size.y];
            pen.tinted(fixture, corner, Color::WHITE.with_alpha(GHOST_ALPHA));
        }
    }
    pen.presence = Presence::Both;
}

/// Dots from under the trigger, along the ground and then up or down to the target. They flow while it is on.
fn wire(pen: &mut Pen, from: Rect, to: Rect, color: Color, flowing: Option<u32>) {
    let start = IVec2::new(from.center()[0], from.bottom() + 12);
    let end = IVec2::from(to.center());
    let run = (end - start).abs();
    let lane = WIRE_COLORS.iter().position(|&known| known == color).unwrap_or(0) as i32;
    for done in (flowing.map_or(0, |age| age as usize / 3 % WIRE_STEP) as i32..run.element_sum()).step_by(WIRE_STEP) {
        let place =
            start + (end - start).signum() * IVec2::new(done.min(run.x), (done - run.x).max(0)) + (lane - 2) * 2 - 1;
        pen.tinted(pen.sprites.wire, place + IVec2::Y, INK);
        pen.tinted(pen.sprites.wire, place, color.with_alpha(if flowing.is_some() { 255 } else { 215 }));
    }
}

/// What a node gives in A and in B, floating over it.
fn node_label(pen: &mut Pen, area: Rect, abilities: [Ability; 2]) {
    let [x, y] = [area.center()[0], area.bottom() - 54];
    pen.plate(Rect::new(x - 15, y, 30, 28));
    for (reality, (ability, top)) in abilities.into_iter().zip([y + 1, y + 15]).enumerate() {
        pen.sprite(pen.sprites.realities[reality], [x - 13, top]);
        pen.sprite(pen.sprites.abilities[ability as usize], [x + 1, top]);
    }
}

fn door(pen: &mut Pen, area: Rect, gate: Gate) {
    let sprites = pen.sprites;
    let own = pen.presence;
    let parts = if gate.locked { &sprites.locked } else { &sprites.door };
    for at in cells(area, pen.sight) {
        let part = if at.y == area.y { 0 } else { 1 + usize::from(at.y + CELL >= area.bottom()) };
        let flat = area.width > area.height && !gate.locked;
        pen.put(DynamicTile { open: gate.open, ..tile(if flat { sprites.door_flat } else { parts[part] }, at) });
    }
    // At 20% alpha alone, a bridge that a plate will close is lost against a bright sky.
    if gate.open {
        pen.outline(area.moved(0, 1), INK.with_alpha(70));
        pen.outline(area, Color::rgba(150, 240, 255, 150));
    }
    if let Presence::Only(reality) = own {
        pen.presence = Presence::Only(reality.other());
        pen.outline(area, Color::WHITE.with_alpha(GHOST_ALPHA * 2));
    }
}

fn tree(pen: &mut Pen, stage: &Stage, area: Rect, id: Entity) {
    let sprites = pen.sprites;
    if stage.get::<Tree>(id).fallen == 0 {
        for at in cells(area, pen.sight) {
            pen.sprite(if at.y + CELL >= area.bottom() { sprites.trunk_base } else { sprites.trunk }, at);
        }
        return pen.standing(sprites.crown, Rect { height: 4, ..area });
    }
    pen.standing(sprites.stump, area);
}

/// Felled trees lie in front of the water that they bridge.
pub fn logs(pen: &mut Pen, stage: &Stage) {
    let felled = things(stage).filter(|(thing, id)| thing.kind == Kind::Tree && stage.get::<Tree>(*id).fallen != 0);
    for ((tree, id), reality) in felled.flat_map(|tree| Reality::BOTH.map(|reality| (tree, reality))) {
        pen.presence = tree.presence.and(Presence::Only(reality));
        let in_the_air = |at: &IVec2| stage.facts.layout.ground(reality, at.x / CELL, at.y / CELL) != ground::SOLID;
        cells(stage.get::<Obstacle>(id).place.area, pen.sight)
            .filter(in_the_air)
            .for_each(|at| pen.sprite(pen.sprites.log, at));
    }
    pen.presence = Presence::Both;
}

/// Water lies in front of agents. Where it has drained, or is in the other reality, a line shows its level.
pub fn water(pen: &mut Pen, stage: &Stage) {
    for (thing, id) in things(stage).filter(|(thing, _)| matches!(thing.kind, Kind::Water { .. })) {
        let area = thing.area;
        let drained = stage.get::<Gate>(id).open;
        pen.presence = if drained { Presence::Neither } else { thing.presence };
        cells(area, pen.sight).for_each(|at| pen.sprite(pen.sprites.water[usize::from(at.y != area.y)], at));
        pen.presence = match pen.presence {
            Presence::Only(reality) => Presence::Only(reality.other()),
            Presence::Neither => Presence::Both,
            Presence::Both => continue,
        };
        pen.fill(area, Color::rgba(90, 170, 255, 28));
        (area.x + 1..area.right())
            .step_by(8)
            .for_each(|x| pen.fill(Rect::new(x, area.y + 1, 5, 1), Color::rgba(120, 200, 255, 190)));
    }
    pen.presence = Presence::Both;
}
