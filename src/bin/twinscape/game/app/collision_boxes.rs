//! Outlines what agents collide with in the present reality.

use crate::game::present::painter::Painter;
use crate::game::rules::components::{Barrier, Body, Obstacle, Rect};
use crate::game::rules::layout::ground;
use crate::game::rules::{CELL, Stage};
use twinscape::map::Color;

pub fn draw(painter: &mut Painter, stage: &Stage) {
    let layout = &stage.resources.layout;
    let reality = stage.progress().reality();
    let [columns, rows] = layout.size();
    for (x, y) in (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y))) {
        let kind = layout.ground(reality, x, y);
        let exposed =
            [(0, -1), (0, 1), (-1, 0), (1, 0)].iter().any(|(dx, dy)| layout.ground(reality, x + dx, y + dy) != kind);
        if kind != ground::EMPTY && exposed {
            painter.outline(
                Rect::new(x * CELL, y * CELL, CELL, CELL),
                if kind == ground::HAZARD { Color::rgb(255, 60, 60) } else { Color::rgba(255, 255, 255, 150) },
            );
        }
    }
    for obstacle in
        stage.world.query::<&Obstacle>().iter().filter(|it| it.barrier != Barrier::None && it.place.exists_in(reality))
    {
        painter.outline(obstacle.place.area, Color::rgb(255, 220, 0));
    }
    stage.world.query::<&Body>().iter().for_each(|body| painter.outline(body.area, Color::rgb(0, 255, 120)));
}
