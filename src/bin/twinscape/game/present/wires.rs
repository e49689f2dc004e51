//! Shows what works what. Each switch and plate has an emblem of its own shape and colour, which is repeated on all that it
//! works, at the ends of its wires. An emblem is hollow while it is off.

use glam::IVec2;
use hecs::Entity;
use twinscape::map::{Color, Presence, Reality};

use super::painter::{Align, INK, LINE, PAPER, Painter, text_width};
use super::things::things;
use crate::game::rules::components::{Rect, Sensor};
use crate::game::rules::layout::{Kind, Layout, Thing, ground};
use crate::game::rules::{CELL, Stage};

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
/// How far a wire moves aside for what lies where it would run, in the order tried.
const LANES: [i32; 7] = [0, 4, -4, 8, 12, 16, 20];
/// Pixels between the sparks of a live wire.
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

/// From a trigger's tag down to its lane, along that, and then up or down to its target's tag.
pub struct Wire {
    pub trigger: Trigger,
    corners: [IVec2; 5],
}

impl Wire {
    pub fn points(&self, first: usize, step: usize) -> impl Iterator<Item = IVec2> {
        self.corners.windows(2).flat_map(move |ends| {
            let way = ends[1] - ends[0];
            (first as i32..way.abs().element_sum()).step_by(step).map(move |done| ends[0] + way.signum() * done)
        })
    }

    /// Its straight stretches, reaching `by` pixels to each side.
    fn stretches(&self, by: i32) -> [Rect; 4] {
        std::array::from_fn(|index| {
            let [from, to] = [self.corners[index], self.corners[index + 1]];
            let size = (to - from).abs() + 2 * by + 1;
            Rect::new(from.x.min(to.x) - by, from.y.min(to.y) - by, size.x, size.y)
        })
    }
}

/// A plate with emblems, joined by a word.
struct Tag {
    middle: IVec2,
    triggers: Vec<Trigger>,
    word: &'static str,
    is_upright: bool,
    /// On water, what they do to it.
    verb: Option<&'static str>,
    is_on_water: bool,
    /// Under a trigger, the realities that have it.
    presence: Presence,
}

impl Tag {
    fn under(thing: &Thing, trigger: Trigger) -> Self {
        let middle = IVec2::new(thing.area.center()[0], thing.area.bottom() + BADGE / 2 + 3);
        Self {
            middle,
            triggers: vec![trigger],
            word: "",
            is_upright: false,
            verb: None,
            is_on_water: false,
            presence: thing.presence,
        }
    }

    /// From one emblem to the next.
    fn step(&self) -> IVec2 {
        if self.is_upright { IVec2::Y * (BADGE + 9) } else { IVec2::X * (BADGE + text_width(self.word) + 3) }
    }

    fn area(&self) -> Rect {
        let joins = self.triggers.len() as i32 - 1;
        let breadth = if joins > 0 && self.is_upright { (text_width(self.word) + 2).max(BADGE) } else { BADGE };
        let size = IVec2::new(breadth, BADGE) + self.step() * joins + 2;
        Rect::new(self.middle.x - size.x / 2, self.middle.y - size.y / 2, size.x, size.y)
    }

    /// Moves it off a small door or a lone block that it would hide, to the first side that has no other thing.
    fn uncover(self, layout: &Layout) -> Self {
        let (own, all) = (self.area(), &layout.things);
        let is_small = |door: &Rect| {
            let longest = (own.width.max(own.height) + CELL).max(2 * CELL);
            door.width.min(door.height) <= CELL && door.width.max(door.height) <= longest
        };
        let doors = all.iter().filter(|thing| matches!(thing.kind, Kind::Door { .. })).map(|door| door.area);
        let IVec2 { x, y } = self.middle.div_euclid(IVec2::splat(CELL));
        let is_ground = |x: i32| Reality::BOTH.iter().any(|&reality| layout.ground(reality, x, y) != ground::EMPTY);
        let block =
            (is_ground(x) && !is_ground(x - 1) && !is_ground(x + 1)).then(|| Rect::new(x * CELL, y * CELL, CELL, CELL));
        let Some(part) = doors.filter(is_small).chain(block).find(|part| part.overlaps(&own)) else { return self };
        let sides = [[part.right() + 1 - own.x, 0], [part.x - 1 - own.right(), 0], [0, part.bottom() + 1 - own.y]];
        let is_free = |&[x, y]: &[i32; 2]| {
            own.x + x >= 0
                && all.iter().all(|it| matches!(it.kind, Kind::Water { .. }) || !it.area.overlaps(&own.moved(x, y)))
        };
        Self { middle: self.middle + IVec2::from(sides.into_iter().find(is_free).unwrap_or_default()), ..self }
    }

    /// Moves it along its target's `area`, or else to just under that, until it is clear of the `others`.
    fn keep_clear(&mut self, area: Rect, others: &[Self]) {
        let own = self.area();
        let (along, room) =
            if self.is_upright { (IVec2::Y, area.height - own.height) } else { (IVec2::X, area.width - own.width) };
        let slides = (0..=(room / 2).clamp(0, 64)).step_by(4).flat_map(|far| [far, -far]).map(|far| along * far);
        let is_clear =
            |shift: &IVec2| !others.iter().any(|other| other.area().widened(2).overlaps(&own.moved(shift.x, shift.y)));
        self.middle += slides.chain([IVec2::Y * (BADGE + 3)]).find(is_clear).unwrap_or_default();
    }
}

#[derive(Default)]
pub struct Wiring {
    pub wires: Vec<Wire>,
    tags: Vec<Tag>,
}

impl Wiring {
    pub fn new(stage: &Stage) -> Self {
        let layout = &*stage.resources.layout;
        let all = &layout.things;
        let triggers = things(stage).filter(|(thing, _)| !thing.kind.targets().is_empty()).enumerate();
        let triggers: Vec<_> = triggers.map(|(number, (thing, id))| (thing, Trigger { id, number })).collect();
        let tags = triggers.iter().map(|&(thing, trigger)| Tag::under(thing, trigger).uncover(layout)).collect();
        let mut wiring = Self { wires: Vec::new(), tags };
        let bridges =
            all.iter().filter(|thing| matches!(thing.kind, Kind::Door { .. }) && thing.area.width > thing.area.height);
        let bridges: Vec<Rect> = bridges.map(|thing| thing.area).collect();
        let mut pools: Vec<(Rect, Vec<usize>)> = Vec::new();
        for (index, Thing { kind, area, .. }) in all.iter().enumerate() {
            let (Kind::Door { needs_all, .. } | Kind::Water { needs_all, .. }) = *kind else { continue };
            let sources = triggers.iter().filter(|(thing, _)| thing.kind.targets().contains(&index));
            let sources: Vec<Trigger> = sources.map(|(_, trigger)| *trigger).take(MOST_ON_A_TAG).collect();
            let numbers: Vec<usize> = sources.iter().map(|trigger| trigger.number).collect();
            let is_on_water = matches!(kind, Kind::Water { .. });
            // A pool in several pieces gets one tag.
            let joins_earlier =
                is_on_water && pools.iter().any(|(other, its)| other.widened(1).overlaps(area) && *its == numbers);
            pools.extend(is_on_water.then_some((*area, numbers)));
            if sources.is_empty() || joins_earlier {
                continue;
            }
            let mut tag = Tag {
                middle: IVec2::new(area.center()[0], if is_on_water { area.y + 10 } else { area.center()[1] }),
                triggers: sources,
                word: if needs_all { "and" } else { "or" },
                is_upright: area.height > area.width && !is_on_water,
                verb: if let Kind::Water { drained, .. } = *kind {
                    Some(if drained { "fills" } else { "drains" })
                } else {
                    None
                },
                is_on_water,
                presence: Presence::Both,
            };
            tag = tag.uncover(layout);
            tag.keep_clear(*area, &wiring.tags[..triggers.len()]);
            tag.triggers.iter().for_each(|&trigger| wiring.lay(trigger, tag.middle, &bridges));
            wiring.tags.push(tag);
        }
        let waters = || all.iter().filter(|thing| matches!(thing.kind, Kind::Water { .. }));
        wiring.tags.iter_mut().for_each(|tag| tag.is_on_water = waters().any(|water| water.area.overlaps(&tag.area())));
        wiring
    }

    /// Takes the first lanes in which it runs along no other trigger's wire, and in no bridge, which it would seem to close.
    fn lay(&mut self, trigger: Trigger, end: IVec2, bridges: &[Rect]) {
        if self.wires.len() == MOST_WIRES {
            return;
        }
        let start = self.tags[trigger.number].middle;
        let laid = |[down, across]: [i32; 2]| {
            let bend = IVec2::new(end.x + across, start.y + down);
            Wire { trigger, corners: [start, start.with_y(bend.y), bend, bend.with_y(end.y), end] }
        };
        let is_free = |lanes: [i32; 2], stretch: usize| {
            let own = laid(lanes).stretches(1)[stretch];
            let others = self.wires.iter().filter(|other| other.trigger.id != trigger.id);
            let mut taken =
                others.map(|other| other.stretches(1)[stretch]).chain(bridges.iter().copied().filter(|_| stretch == 1));
            !taken.any(|other| other.overlaps(&own))
        };
        let down = LANES.into_iter().find(|&down| is_free([down, 0], 1)).unwrap_or(0);
        let across = LANES.into_iter().find(|&across| is_free([down, across], 2)).unwrap_or(0);
        self.wires.push(laid([down, across]));
    }

    /// Each wire has a dark sheath, so that it shows on any scenery, and plainly passes over those before it.
    pub fn draw_wires(&self, painter: &mut Painter, stage: &Stage, age: u32) {
        for wire in &self.wires {
            for (by, color) in [(1, INK.with_alpha(150)), (0, wire.trigger.color())] {
                wire.stretches(by).into_iter().for_each(|stretch| painter.fill(stretch, color));
            }
            if wire.trigger.is_on(stage) {
                for place in wire.points(age as usize / 2 % SPARK_STEP, SPARK_STEP) {
                    painter.tinted(painter.sprites.wire, place - 1, wire.trigger.color());
                }
            }
        }
    }

    /// Those on water, which lies in front of agents, or else the others.
    pub fn draw_tags(&self, painter: &mut Painter, stage: &Stage, on_water: bool) {
        for tag in self.tags.iter().filter(|tag| tag.is_on_water == on_water) {
            let joins = tag.triggers.len() as i32 - 1;
            let step = tag.step();
            painter.fill(tag.area(), INK);
            for (index, trigger) in (0..).zip(&tag.triggers) {
                let place = tag.middle - step * joins / 2 + step * index;
                trigger.emblem(painter, stage, place);
                if index < joins {
                    painter.text(place + step / 2 + IVec2::new(1, -6), Align::Center, PAPER, tag.word);
                }
            }
            if let Some(verb) = tag.verb {
                let width = text_width(verb) + 4;
                let under = Rect::new(tag.middle.x - width / 2, tag.area().bottom(), width, LINE - 2);
                painter.fill(under, INK);
                painter.text([tag.middle.x + 1, under.y - 2], Align::Center, PAPER, verb);
            }
            if let Presence::Only(reality) = tag.presence {
                painter.sprite(painter.sprites.reality_icon(reality), tag.middle + IVec2::new(6, -6));
            }
        }
    }
}
