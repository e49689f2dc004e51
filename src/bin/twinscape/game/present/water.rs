//! Draws water, which lies in front of agents, and the outline of water that has drained or is in the other reality.

use glam::IVec2;
use twinscape::map::{Color, Presence, Reality};

use super::painter::{Painter, edges};
use super::things::{cells, things};
use crate::game::rules::components::{Gate, Rect};
use crate::game::rules::layout::{Kind, ground};
use crate::game::rules::{CELL, Stage};

const DAMP: Color = Color::rgba(90, 170, 255, 36);
const SHORE: [Color; 2] = [Color::rgba(130, 205, 255, 230), Color::rgba(20, 60, 150, 130)];

/// Each piece of water, and whether it is there in `reality`.
fn pieces(stage: &Stage, reality: Reality) -> impl Iterator<Item = (Rect, bool)> {
    let waters = things(stage).filter(|(thing, _)| matches!(thing.kind, Kind::Water { .. }));
    let waters = waters.filter(|(thing, _)| thing.presence != Presence::Neither);
    waters.map(move |(thing, id)| (thing.area, thing.presence.includes(reality) && !stage.get::<Gate>(id).open))
}

/// A pool of several pieces has a surface or an outline only where it meets the air.
pub fn draw(painter: &mut Painter, stage: &Stage) {
    for reality in Reality::BOTH {
        painter.pen.presence = Presence::Only(reality);
        for (area, is_full) in pieces(stage, reality) {
            let meets_air = |edge: Rect, out: IVec2| {
                let beyond = edge.moved(out.x, out.y);
                let [x, y] = beyond.center().map(|pixels| pixels.div_euclid(CELL));
                let joins = |(other, its): (Rect, bool)| other.overlaps(&beyond) && (its || !is_full);
                stage.resources.layout.ground(reality, x, y) != ground::SOLID && !pieces(stage, reality).any(joins)
            };
            for at in cells(area, painter.visible) {
                let cell = Rect::new(at.x, at.y, CELL.min(area.right() - at.x), CELL.min(area.bottom() - at.y));
                let rim = edges(cell).into_iter().filter(|(edge, out)| !edge.moved(out.x, out.y).overlaps(&area));
                if is_full {
                    let is_surface = rim.take(1).any(|(edge, out)| out == IVec2::NEG_Y && meets_air(edge, out));
                    painter.sprite(if is_surface { painter.sprites.water_top } else { painter.sprites.water_body }, at);
                } else {
                    rim.filter(|&(edge, out)| meets_air(edge, out)).for_each(|(edge, _)| painter.dashes(edge, SHORE));
                }
            }
            if !is_full {
                painter.fill(area, DAMP);
            }
        }
    }
    painter.pen.presence = Presence::Both;
}
