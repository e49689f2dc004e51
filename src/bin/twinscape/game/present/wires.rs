//! Shows what works what. Each switch and plate has an emblem of its own shape and colour, which is repeated along its wires
//! and on all that it works. An emblem is hollow while it is off.

use glam::IVec2;
use hecs::Entity;
use twinscape::map::{Color, Presence};

use super::painter::{Align, INK, PAPER, Painter};
use super::things::things;
use crate::game::rules::Stage;
use crate::game::rules::components::{Rect, Sensor};
use crate::game::rules::layout::{Kind, Thing};

/// One fewer than there are shapes, so that a level needs 57 triggers before two are alike.
const COLORS: [Color; 7] = [
    Color::rgb(255, 200, 64),
    Color::rgb(96, 224, 255),
    Color::rgb(255, 130, 200),
    Color::rgb(150, 245, 110),
    Color::rgb(205, 175, 255),
    Color::rgb(255, 140, 80),
    Color::rgb(240, 240, 240),
];
/// The side of an emblem's plate.
const BADGE: i32 = 11;
/// How far a wire moves aside for those that run where it would, in the order tried.
const LANES: [i32; 5] = [0, 4, -4, 8, 12];
/// Pixels between the emblems of a wire, and between the sparks of a live one.
const EMBLEM_STEP: usize = 96;
const SPARK_STEP: usize = 12;
/// More than these are not drawn.
const MOST_WIRES: usize = 512;
const MOST_ON_A_TAG: usize = 6;

#[derive(Clone, Copy)]
pub struct Trigger {
    id: Entity,
    /// Its place among the level's triggers.
    number: usize,
}

impl Trigger {
    pub fn color(self) -> Color {
        COLORS[self.number % COLORS.len()]
    }

    pub fn is_on(self, stage: &Stage) -> bool {
        stage.get::<Sensor>(self.id).on
    }

    fn emblem(self, painter: &mut Painter, stage: &Stage, middle: IVec2) {
        let shapes = &painter.sprites.emblems[usize::from(self.is_on(stage))];
        let shape = shapes[self.number % shapes.len()];
        painter.tinted(shape, middle - shape.size / 2, self.color());
    }
}

/// From under a trigger along the ground, and then up or down to its target.
pub struct Wire {
    pub trigger: Trigger,
    start: IVec2,
    end: IVec2,
}

impl Wire {
    pub fn points(&self, first: usize, step: usize) -> impl Iterator<Item = IVec2> {
        let way = self.end - self.start;
        let along = move |done: i32| IVec2::new(done.min(way.x.abs()), (done - way.x.abs()).max(0));
        (first as i32..way.abs().element_sum()).step_by(step).map(move |done| self.start + way.signum() * along(done))
    }

    /// Its level and its upright stretch, reaching `by` pixels to each side.
    fn stretches(&self, by: i32) -> [Rect; 2] {
        let corner = IVec2::new(self.end.x, self.start.y);
        [self.start, self.end].map(|end| {
            let size = (corner - end).abs() + 2 * by + 1;
            Rect::new(corner.x.min(end.x) - by, corner.y.min(end.y) - by, size.x, size.y)
        })
    }
}

/// A plate with emblems, joined by a word.
struct Tag {
    middle: IVec2,
    triggers: Vec<Trigger>,
    word: &'static str,
    is_upright: bool,
    is_on_water: bool,
    /// Under a trigger, the realities that have it.
    presence: Presence,
}

#[derive(Default)]
pub struct Wiring {
    pub wires: Vec<Wire>,
    tags: Vec<Tag>,
}

fn under(trigger: &Thing) -> IVec2 {
    IVec2::new(trigger.area.center()[0], trigger.area.bottom() + BADGE / 2 + 3)
}

impl Wiring {
    pub fn new(stage: &Stage) -> Self {
        let triggers = things(stage).filter(|(thing, _)| !thing.kind.targets().is_empty()).enumerate();
        let triggers: Vec<_> = triggers.map(|(number, (thing, id))| (thing, Trigger { id, number })).collect();
        let sources = |target: usize| triggers.iter().filter(move |(thing, _)| thing.kind.targets().contains(&target));
        let mut wiring = Self::default();
        let mut tagged: Vec<(Rect, Vec<usize>)> = Vec::new();
        for (index, Thing { kind, area, .. }) in stage.resources.layout.things.iter().enumerate() {
            let (Kind::Door { needs_all, .. } | Kind::Water { needs_all, .. }) = *kind else { continue };
            let numbers: Vec<usize> = sources(index).map(|(_, trigger)| trigger.number).collect();
            let is_on_water = matches!(kind, Kind::Water { .. });
            // A pool in several pieces gets one tag.
            let joins_earlier = tagged.iter().any(|(other, its)| other.widened(1).overlaps(area) && *its == numbers);
            let is_tagged = !(numbers.is_empty() || (is_on_water && joins_earlier));
            tagged.extend(is_on_water.then_some((*area, numbers)));
            if is_tagged {
                let middle = IVec2::new(area.center()[0], if is_on_water { area.y + 10 } else { area.center()[1] });
                sources(index).for_each(|&(thing, trigger)| wiring.lay(trigger, under(thing), middle));
                wiring.tags.push(Tag {
                    middle,
                    triggers: sources(index).take(MOST_ON_A_TAG).map(|(_, trigger)| *trigger).collect(),
                    word: if needs_all { "and" } else { "or" },
                    is_upright: area.height > area.width && !is_on_water,
                    is_on_water,
                    presence: Presence::Both,
                });
            }
        }
        wiring.tags.extend(triggers.iter().map(|&(thing, trigger)| Tag {
            middle: under(thing),
            triggers: vec![trigger],
            word: "",
            is_upright: false,
            is_on_water: false,
            presence: thing.presence,
        }));
        wiring
    }

    /// Gives each stretch the first lane in which it runs along no other trigger's.
    fn lay(&mut self, trigger: Trigger, start: IVec2, end: IVec2) {
        if self.wires.len() == MOST_WIRES {
            return;
        }
        let shifted =
            |[down, across]: [i32; 2]| Wire { trigger, start: start + IVec2::Y * down, end: end + IVec2::X * across };
        let is_free = |lanes: [i32; 2], stretch: usize| {
            let own = shifted(lanes).stretches(1)[stretch];
            let mut others = self.wires.iter().filter(|other| other.trigger.id != trigger.id);
            !others.any(|other| other.stretches(1)[stretch].overlaps(&own))
        };
        let down = LANES.into_iter().find(|&down| is_free([down, 0], 0)).unwrap_or(0);
        let across = LANES.into_iter().find(|&across| is_free([down, across], 1)).unwrap_or(0);
        self.wires.push(shifted([down, across]));
    }

    /// Each wire has a dark sheath, so that it shows on any scenery, and plainly passes over those before it.
    pub fn draw_wires(&self, painter: &mut Painter, stage: &Stage, age: u32) {
        for wire in &self.wires {
            let is_live = wire.trigger.is_on(stage);
            let core = wire.trigger.color().with_alpha(if is_live { 255 } else { 190 });
            for (by, color) in [(1, INK.with_alpha(190)), (0, core)] {
                wire.stretches(by).into_iter().for_each(|stretch| painter.fill(stretch, color));
            }
            for place in wire.points(age as usize / 2 % SPARK_STEP, SPARK_STEP).take_while(|_| is_live) {
                painter.tinted(painter.sprites.wire, place - 1, wire.trigger.color());
            }
        }
        for wire in &self.wires {
            let is_clear = |place: &IVec2| (wire.end - *place).abs().element_sum() > 3 * BADGE;
            for place in wire.points(EMBLEM_STEP * 2 / 3, EMBLEM_STEP).filter(is_clear) {
                wire.trigger.emblem(painter, stage, place);
            }
        }
    }

    /// Those on water, which lies in front of agents, or else the others.
    pub fn draw_tags(&self, painter: &mut Painter, stage: &Stage, on_water: bool) {
        for tag in self.tags.iter().filter(|tag| tag.is_on_water == on_water) {
            let word = painter.width(tag.word);
            let joins = tag.triggers.len() as i32 - 1;
            let step = if tag.is_upright { IVec2::Y * (BADGE + 9) } else { IVec2::X * (BADGE + word + 3) };
            let breadth = if joins > 0 && tag.is_upright { (word + 4).max(BADGE) } else { BADGE };
            let size = IVec2::new(breadth, BADGE) + step * joins + 2;
            let corner = tag.middle - size / 2;
            painter.plate(Rect::new(corner.x, corner.y, size.x, size.y));
            for (index, trigger) in (0..).zip(&tag.triggers) {
                let place = tag.middle - step * joins / 2 + step * index;
                trigger.emblem(painter, stage, place);
                if index < joins {
                    painter.text(place + step / 2 + IVec2::new(1, -7), Align::Center, PAPER, tag.word);
                }
            }
            if let Presence::Only(reality) = tag.presence {
                painter.sprite(painter.sprites.reality_icon(reality), tag.middle + IVec2::new(-6, 6));
            }
        }
    }
}
