//! Draws what stands in a level: signs, goals, nodes, trees, triggers, doors and water.

use glam::IVec2;
use hecs::Entity;

use super::painter::{INK, Painter, tile};
use crate::game::rules::components::*;
use crate::game::rules::layout::{Kind, Thing, ground};
use crate::game::rules::{CELL, Stage};
use twinscape::map::{Color, Presence, Reality};

/// How strongly a thing that exists only in the other reality shows through.
const GHOST_ALPHA: u8 = 45;

pub fn things(stage: &Stage) -> impl Iterator<Item = (&Thing, Entity)> {
    stage.resources.layout.things.iter().zip(stage.resources.things.iter().copied())
}

/// The corners of an area's cells that are in view, or nearly.
fn cells(area: Rect, visible: Option<Rect>) -> impl Iterator<Item = IVec2> {
    let visible = visible.unwrap_or(area);
    let steps = |from: i32, to: i32, [first, last]: [i32; 2]| {
        (from + ((first - from) / CELL - 1).max(0) * CELL..to.min(last + CELL)).step_by(CELL as usize)
    };
    let rows = steps(area.y, area.bottom(), [visible.y, visible.bottom()]);
    rows.flat_map(move |y| steps(area.x, area.right(), [visible.x, visible.right()]).map(move |x| IVec2::new(x, y)))
}

/// Everything that agents walk in front of.
pub fn behind(painter: &mut Painter, stage: &Stage) {
    let sprites = painter.sprites;
    painter.pen.presence = Presence::Both;
    for (thing, id) in things(stage) {
        let area = thing.area;
        painter.pen.presence = thing.presence;
        let fixture = match thing.kind {
            Kind::Sign { .. } => sprites.sign,
            Kind::Goal => sprites.goal,
            Kind::Node { .. } => sprites.node,
            Kind::Switch { .. } => sprites.switch[usize::from(stage.get::<Sensor>(id).on)],
            Kind::Plate { .. } => sprites.plate[usize::from(stage.get::<Sensor>(id).on)],
            Kind::Tree => {
                tree(painter, stage, area, id);
                continue;
            }
            Kind::Door { .. } => {
                door(painter, area, stage.get(id));
                continue;
            }
            Kind::Agent { .. } | Kind::Water { .. } => continue,
        };
        painter.standing(fixture, area);
        if let Presence::Only(reality) = thing.presence {
            painter.pen.presence = Presence::Only(reality.other());
            let corner = [area.center()[0] - fixture.size.x / 2, area.bottom() - fixture.size.y];
            painter.tinted(fixture, corner, Color::WHITE.with_alpha(GHOST_ALPHA));
        }
    }
    painter.pen.presence = Presence::Both;
}

/// What each node gives in A and in B, floating over it.
pub fn node_labels(painter: &mut Painter, stage: &Stage) {
    for (thing, _) in things(stage) {
        if let Kind::Node { abilities } = thing.kind {
            painter.pen.presence = thing.presence;
            node_label(painter, thing.area, abilities);
        }
    }
    painter.pen.presence = Presence::Both;
}

fn node_label(painter: &mut Painter, area: Rect, abilities: [Ability; 2]) {
    let [x, y] = [area.center()[0], area.bottom() - 54];
    painter.plate(Rect::new(x - 15, y, 30, 28));
    for (reality, (ability, top)) in Reality::BOTH.into_iter().zip(abilities.into_iter().zip([y + 1, y + 15])) {
        painter.sprite(painter.sprites.reality_icon(reality), [x - 13, top]);
        painter.sprite(painter.sprites.ability_icon(ability), [x + 1, top]);
    }
}

fn door(painter: &mut Painter, area: Rect, gate: Gate) {
    let sprites = painter.sprites;
    let own = painter.pen.presence;
    let parts = if gate.locked { &sprites.locked } else { &sprites.door };
    for at in cells(area, painter.visible) {
        let part = match at.y {
            y if y == area.y => parts.top,
            y if y + CELL >= area.bottom() => parts.bottom,
            _ => parts.middle,
        };
        let flat = area.width > area.height && !gate.locked;
        let mut piece = tile(if flat { sprites.door_flat } else { part }, at).opened(gate.open);
        piece.shadow = true;
        painter.pen.put(piece);
    }
    // At 20% alpha alone, a bridge that a plate will close is lost against a bright sky.
    if gate.open {
        painter.outline(area.moved(0, 1), INK.with_alpha(70));
        painter.outline(area, Color::rgba(150, 240, 255, 150));
    }
    if let Presence::Only(reality) = own {
        painter.pen.presence = Presence::Only(reality.other());
        painter.outline(area, Color::WHITE.with_alpha(GHOST_ALPHA * 2));
    }
}

fn tree(painter: &mut Painter, stage: &Stage, area: Rect, id: Entity) {
    let sprites = painter.sprites;
    if stage.get::<Tree>(id).fallen == 0 {
        for at in cells(area, painter.visible) {
            painter.sprite(if at.y + CELL >= area.bottom() { sprites.trunk_base } else { sprites.trunk }, at);
        }
        return painter.standing(sprites.crown, Rect { height: 4, ..area });
    }
    painter.standing(sprites.stump, area);
}

/// Felled trees lie in front of the water that they bridge.
pub fn logs(painter: &mut Painter, stage: &Stage) {
    let felled = things(stage).filter(|(thing, id)| thing.kind == Kind::Tree && stage.get::<Tree>(*id).fallen != 0);
    for ((tree, id), reality) in felled.flat_map(|tree| Reality::BOTH.map(|reality| (tree, reality))) {
        painter.pen.presence = tree.presence.and(Presence::Only(reality));
        let in_the_air = |at: &IVec2| stage.resources.layout.ground(reality, at.x / CELL, at.y / CELL) != ground::SOLID;
        cells(stage.get::<Obstacle>(id).place.area, painter.visible)
            .filter(in_the_air)
            .for_each(|at| painter.sprite(painter.sprites.log, at));
    }
    painter.pen.presence = Presence::Both;
}

/// Water lies in front of agents. Where it has drained, or is in the other reality, a line shows its level.
pub fn water(painter: &mut Painter, stage: &Stage) {
    for (thing, id) in things(stage).filter(|(thing, _)| matches!(thing.kind, Kind::Water { .. })) {
        let area = thing.area;
        let drained = stage.get::<Gate>(id).open;
        painter.pen.presence = if drained { Presence::Neither } else { thing.presence };
        cells(area, painter.visible).for_each(|at| {
            painter.sprite(if at.y == area.y { painter.sprites.water_top } else { painter.sprites.water_body }, at)
        });
        painter.pen.presence = match painter.pen.presence {
            Presence::Only(reality) => Presence::Only(reality.other()),
            Presence::Neither => Presence::Both,
            Presence::Both => continue,
        };
        painter.fill(area, Color::rgba(90, 170, 255, 28));
        (area.x + 1..area.right())
            .step_by(8)
            .for_each(|x| painter.fill(Rect::new(x, area.y + 1, 5, 1), Color::rgba(120, 200, 255, 190)));
    }
    painter.pen.presence = Presence::Both;
}
