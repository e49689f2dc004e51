//! Draws what stands in a level: signs, goals, nodes, trees, triggers and doors.

use glam::IVec2;
use hecs::Entity;

use super::painter::{Painter, tile};
use crate::game::rules::components::*;
use crate::game::rules::layout::{Kind, Thing, ground};
use crate::game::rules::{CELL, Stage};
use twinscape::map::{Color, Presence, Reality};

/// How strongly a thing that exists only in the other reality shows through.
const GHOST_ALPHA: u8 = 96;
/// The dashes and gaps around a thing of A or of B, as around blocks, and around an open door.
const ONLY_IN: [[Color; 2]; 2] = [
    [Color::rgba(255, 187, 61, 220), Color::rgba(32, 16, 8, 80)],
    [Color::rgba(106, 44, 208, 220), Color::rgba(246, 228, 255, 150)],
];
const OPEN: [Color; 2] = [Color::rgba(150, 240, 255, 230), Color::rgba(20, 16, 36, 110)];

pub fn things(stage: &Stage) -> impl Iterator<Item = (&Thing, Entity)> {
    stage.resources.layout.things.iter().zip(stage.resources.things.iter().copied())
}

/// The corners of an area's cells that are in view, or nearly.
pub fn cells(area: Rect, visible: Option<Rect>) -> impl Iterator<Item = IVec2> {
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
            let [x, y] = [area.center()[0] - fixture.size.x / 2, area.bottom() - fixture.size.y];
            painter.tinted(fixture, [x, y], Color::WHITE.with_alpha(GHOST_ALPHA));
            painter.dashed_outline(Rect::new(x, y, fixture.size.x, fixture.size.y), ONLY_IN[reality as usize]);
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
        let sprite = if flat { sprites.door_flat } else { part };
        if let (Presence::Only(reality), false) = (own, gate.open) {
            painter.pen.presence = Presence::Only(reality.other());
            painter.tinted(sprite, at, Color::WHITE.with_alpha(GHOST_ALPHA / 2));
            painter.pen.presence = own;
        }
        let mut piece = tile(sprite, at).opened(gate.open);
        piece.shadow = true;
        painter.pen.put(piece);
    }
    if gate.open {
        painter.dashed_outline(area, OPEN);
    }
    if let Presence::Only(reality) = own {
        painter.pen.presence = Presence::Only(reality.other());
        painter.dashed_outline(area, if gate.open { OPEN } else { ONLY_IN[reality as usize] });
    }
}

fn tree(painter: &mut Painter, stage: &Stage, area: Rect, id: Entity) {
    let sprites = painter.sprites;
    if stage.get::<Tree>(id).fallen == 0 {
        for at in cells(area, painter.visible) {
            painter.sprite(if at.y + CELL >= area.bottom() { sprites.trunk_base } else { sprites.trunk }, at);
        }
        painter.standing(sprites.crown, Rect { height: 4, ..area });
        if let Presence::Only(reality) = painter.pen.presence {
            painter.pen.presence = Presence::Only(reality.other());
            painter.dashed_outline(area, ONLY_IN[reality as usize]);
        }
        return;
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
