//! What is in an agent's way.

use arrayvec::ArrayVec;

use super::components::{Ability, Barrier, Obstacle, Rect};
use super::layout::{Layout, MOST_THINGS, ground};
use super::{CELL, Scope};
use twinscape::map::Reality;

/// Spikes leave this much of their cell's sides and top harmless.
const SPIKE_MARGIN: [i32; 2] = [3, 9];
/// An agent drowns when it is this deep in water.
const WADING_PIXELS: i32 = 6;

/// The level's doors, trees and water, copied out of the world so that pixel steps need no query.
#[derive(Default)]
pub struct Obstacles(ArrayVec<Obstacle, MOST_THINGS>);

impl Obstacles {
    pub fn read(&mut self, scope: &Scope) -> &Self {
        self.fill(scope.query::<&Obstacle>().iter())
    }

    /// It is filled in place, since returning one would copy all its room.
    pub fn fill<'a>(&mut self, all: impl Iterator<Item = &'a Obstacle>) -> &Self {
        self.0.extend(all.filter(|obstacle| obstacle.barrier != Barrier::None).copied());
        self
    }

    /// The level as an agent with `ability` meets it in `reality`.
    pub fn space<'a>(&'a self, layout: &'a Layout, reality: Reality, ability: Ability) -> Space<'a> {
        Space { layout, obstacles: &self.0, reality, ability }
    }
}

pub struct Space<'a> {
    layout: &'a Layout,
    obstacles: &'a [Obstacle],
    reality: Reality,
    ability: Ability,
}

impl Space<'_> {
    fn cells(&self, area: Rect) -> impl Iterator<Item = (u8, Rect)> {
        let span = |from: i32, to: i32| from.div_euclid(CELL)..=(to - 1).div_euclid(CELL);
        let places = span(area.y, area.bottom())
            .flat_map(move |row| span(area.x, area.right()).map(move |column| (column, row)));
        places.map(|(column, row)| {
            (self.layout.ground(self.reality, column, row), Rect::new(column * CELL, row * CELL, CELL, CELL))
        })
    }

    fn things(&self, barrier: Barrier, area: Rect) -> impl Iterator<Item = Rect> {
        let touching = move |thing: &&Obstacle| thing.barrier == barrier && thing.place.touches(&area, self.reality);
        self.obstacles.iter().filter(touching).map(|thing| thing.place.area)
    }

    /// A wall that `area` overlaps.
    pub fn wall(&self, area: Rect) -> Option<Rect> {
        let blocks = |kind: u8| kind == ground::SOLID || (kind == ground::PHASE && self.ability != Ability::Phase);
        self.cells(area)
            .find(|(kind, _)| blocks(*kind))
            .map(|(_, cell)| cell)
            .or_else(|| self.things(Barrier::Wall, area).next())
    }

    /// Whether `area` stands on a ledge, a log, or water that it can walk on.
    pub fn ledge_under(&self, area: Rect, dropping: bool) -> bool {
        let below = area.foot(1).moved(0, 1);
        let level = |top: Rect| top.y == area.bottom();
        let ledge = || {
            self.cells(below).any(|(kind, cell)| kind == ground::LEDGE && level(cell))
                || self.things(Barrier::Ledge, below).any(level)
        };
        (!dropping && ledge()) || (self.ability == Ability::WaterWalk && self.things(Barrier::Water, below).any(level))
    }

    /// Whether `area` is clear of walls, and stands on something fixed.
    pub fn holds_up(&self, area: Rect) -> bool {
        self.wall(area).is_none() && (self.wall(area.moved(0, 1)).is_some() || self.ledge_under(area, false))
    }

    pub fn in_water(&self, area: Rect) -> bool {
        self.things(Barrier::Water, area).next().is_some()
    }

    pub fn drowns(&self, area: Rect) -> bool {
        self.ability != Ability::WaterWalk
            && self.in_water(Rect { height: area.height - WADING_PIXELS, ..area.widened(-4) })
    }

    pub fn on_spikes(&self, area: Rect) -> bool {
        let spikes = |cell: Rect| cell.widened(-SPIKE_MARGIN[0]).foot(CELL - SPIKE_MARGIN[1]);
        self.cells(area).any(|(kind, cell)| kind == ground::HAZARD && spikes(cell).overlaps(&area))
    }
}
