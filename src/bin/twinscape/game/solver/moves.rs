//! What the search can do next. A flight goes on a few ticks at a time, with every choice of controls. A tour walks to each
//! spot of an agent's floor, and there repeats the flights that have led somewhere from such a floor before.

use arrayvec::ArrayVec;

use super::pilot::{Figure, Held, Moment, Outcome, Pilot, Stroke};
use super::survey::{Floor, Stance, stands_on};
use crate::game::Act;
use crate::game::rules::components::{Ability, Rect, State};
use crate::game::rules::layout::{Kind, Layout};
use crate::game::rules::tuning::SUBPIXELS;
use crate::game::rules::{CELL, REACH};

/// Ticks between two choices of a flight, and in its finest search or a dash.
const STEP: u32 = 6;
const FINE_STEP: u32 = 3;
/// Longer than a chop, or a dash with its rest.
const PATIENCE: u32 = 60;
/// A walk ends within two pixels of its spot, so this far from an edge is safe.
const MARGIN: i32 = 3;
const WAYS: [(Option<Act>, i32); 3] = [(None, 0), (Some(Act::Left), -1), (Some(Act::Right), 1)];

/// A flight from rest to rest, which is worth trying wherever the same floor is met again.
#[derive(Debug)]
pub struct KnownMove {
    pub x: i32,
    pub strokes: Vec<Stroke>,
    /// Set if it possesses another on the way, and so cannot be lent to a different agent.
    pub only_for: Option<usize>,
}

/// A few single ticks, and then what stays held.
struct Choice {
    lead: ArrayVec<Held, 3>,
    held: Held,
}

fn set<const N: usize>(actions: [Option<Act>; N]) -> Held {
    actions.into_iter().flatten().collect()
}

fn with(mut held: Held, action: Act) -> Held {
    held.insert(action);
    held
}

pub struct Mover<'a> {
    pub pilot: Pilot,
    pub layout: &'a Layout,
    /// The actions that the search must do without.
    pub muted: Held,
}

impl Mover<'_> {
    fn choices(&self, moment: &Moment, index: usize) -> ArrayVec<Choice, 32> {
        let figure @ Figure { agent, body, .. } = &moment.figures[index];
        let was_held = if index == moment.active { moment.held } else { Held::EMPTY };
        let ability = agent.ability(moment.reality);
        let floats = (was_held.contains(Act::Jump) && !body.grounded).then_some(Act::Jump);
        let going = |way: Option<Act>, jump: Option<Act>| set([way, way.and(Some(Act::Run)), jump]);
        let heading = [Act::Left, Act::Right].into_iter().find(|&way| was_held.contains(way));
        let mut choices = ArrayVec::<Choice, 32>::new();
        let mut add = |lead: &[Held], held: Held| choices.push(Choice { lead: lead.iter().copied().collect(), held });

        let can_jump = agent.coyote > 1 || body.grounded || (ability == Ability::DoubleJump && !agent.air_jump_spent);
        let can_dash = ability == Ability::Dash && !agent.dash_spent && agent.dash_rest <= 1;
        for (way, side) in WAYS.into_iter().filter(|&(way, _)| agent.state != State::Dash || way == heading) {
            let steering = going(way, floats);
            add(&[], steering);
            if can_jump && agent.state != State::Dash {
                // A button that is held must be let go before it can be pressed.
                add(&[going(way, None)][..usize::from(was_held.contains(Act::Jump))], going(way, Some(Act::Jump)));
            }
            let is_tree = |kind: &Kind| *kind == Kind::Tree;
            let chops =
                ability == Ability::Axe && body.grounded && self.is_near(body.area.moved(side * REACH, 0), is_tree);
            if side != 0 && (can_dash || chops) {
                add(&[with(steering, Act::Ability)], if chops { Held::EMPTY } else { steering });
            }
            if side != 0 && can_dash && body.grounded {
                add(&[set([Some(Act::Down)]), steering, with(steering, Act::Ability)], with(steering, Act::Jump));
            }
        }
        let onwards = going(heading, floats);
        add(&[with(onwards, Act::Switch)], onwards);
        if floats.is_some() && body.can_cut && body.speed[1] < 0 {
            add(&[], going(heading, None));
        }
        if body.grounded && figure.is_still() && !was_held.contains(Act::Jump) {
            add(&[set([Some(Act::Down), Some(Act::Jump)])], Held::EMPTY);
        }
        let is_worked = |kind: &Kind| match kind {
            Kind::Node { abilities } => *abilities != [agent.in_a, agent.in_b],
            Kind::Switch { targets } => !targets.is_empty(),
            Kind::Door { locked, .. } => *locked && ability == Ability::Keycard,
            _ => false,
        };
        if self
            .is_near(Rect { y: body.area.y - 1, height: body.area.height + 2, ..body.area.widened(REACH) }, is_worked)
        {
            add(&[with(onwards, Act::Interact)], onwards);
        }
        for (other, own) in moment.figures.iter().enumerate().filter(|&(other, _)| other != index) {
            if !(own.is_still() && own.body.grounded) || (stands_on(own, figure) && !figure.is_still()) {
                choices.push(Choice { lead: ArrayVec::new(), held: set([Some(Act::POSSESS[other])]) });
            }
        }
        choices
    }

    fn is_near(&self, area: Rect, wanted: impl Fn(&Kind) -> bool) -> bool {
        self.layout.things.iter().any(|thing| thing.area.overlaps(&area) && wanted(&thing.kind))
    }

    fn is_allowed(&self, held: Held) -> bool {
        !self.muted.iter().any(|action| held.contains(action))
    }

    /// Tries each choice of the agent at `index`, and shows `found` where it has led.
    pub fn fly(&mut self, moment: &Moment, index: usize, finely: bool, found: &mut dyn FnMut(&Pilot, Outcome)) {
        for Choice { mut lead, held } in self.choices(moment, index) {
            let is_handover = Act::POSSESS.into_iter().any(|action| held.contains(action));
            if index != moment.active && !is_handover {
                let first = lead.pop_at(0).unwrap_or(held);
                lead.insert(0, with(first, Act::POSSESS[index]));
            }
            if !(self.is_allowed(held) && lead.iter().all(|&held| self.is_allowed(held))) {
                continue;
            }
            self.pilot.put_back(moment, &[]);
            let mut outcome = Outcome::Moving;
            for &held in &lead {
                outcome = if outcome == Outcome::Moving { self.pilot.tick(held) } else { outcome };
            }
            if outcome == Outcome::Moving {
                let is_dashing = self.pilot.figure().agent.state == State::Dash;
                let step = if is_handover {
                    1
                } else if finely || is_dashing {
                    FINE_STEP
                } else {
                    STEP
                };
                outcome = self.go_on(held, step);
            }
            found(&self.pilot, outcome);
        }
    }

    /// Holds something until the next choice, which comes early when anyone lands or leaves the ground.
    fn go_on(&mut self, held: Held, step: u32) -> Outcome {
        let grounded =
            |pilot: &Pilot| pilot.now.figures.iter().fold(0, |all, it| all << 1 | u32::from(it.body.grounded));
        let before = grounded(&self.pilot);
        let takes_off = held.contains(Act::Jump) && self.pilot.figure().body.grounded;
        let is_alike = |pilot: &Pilot| takes_off || grounded(pilot) == before;
        let drift = |pilot: &Pilot| (pilot.figure().body.area.center().map(|it| it / CELL), pilot.figure().body.speed);
        let first = drift(&self.pilot);
        let mut outcome = self.pilot.hold(held, step, is_alike);
        // A slow and steady drift would look like nothing new until it reaches the next cell.
        let drifts = |pilot: &Pilot| is_alike(pilot) && drift(pilot) == first && !pilot.figure().is_still();
        if outcome == Outcome::Moving && step == STEP && drifts(&self.pilot) {
            outcome = self.pilot.hold(held, 3 * STEP, drifts);
        }
        match outcome {
            Outcome::Moving if held == Held::EMPTY => self.come_to_rest(),
            outcome => outcome,
        }
    }

    /// Waits, for as long as there is nothing to decide.
    pub fn come_to_rest(&mut self) -> Outcome {
        let is_quiet = |pilot: &Pilot| pilot.now.figures.iter().all(|it| it.body.grounded || it.body.speed[1] == 0);
        if is_quiet(&self.pilot) { self.pilot.hold(Held::EMPTY, PATIENCE, is_quiet) } else { Outcome::Moving }
    }

    /// With `only_known`, it stops only where one of the known moves begins.
    pub fn tour(
        &mut self,
        moment: &Moment,
        index: usize,
        stance: Stance,
        (known, only_known): (&[&KnownMove], bool),
        found: &mut dyn FnMut(&Pilot, Outcome),
    ) {
        let area = moment.figures[index].body.area;
        self.pilot.put_back(moment, &[]);
        if index != moment.active {
            let possess = set([Some(Act::POSSESS[index])]);
            if !self.is_allowed(possess) || self.pilot.tick(possess) != Outcome::Moving {
                return;
            }
        }
        let floor = stance.floor.filter(|_| !stance.rides).unwrap_or(Floor { y: area.y, left: area.x, right: area.x });
        let mut extra = vec![KnownMove {
            x: area.x,
            strokes: vec![Stroke { held: set([Some(Act::Switch)]), ticks: 1 }],
            only_for: None,
        }];
        let beside =
            moment.figures.iter().enumerate().filter(|&(other, it)| other != index && it.body.area.y == area.y);
        extra.extend(beside.map(|(_, other)| {
            let strokes = [(set([Some(Act::Jump)]), 22), (Held::EMPTY, 20)].map(|(held, ticks)| Stroke { held, ticks });
            KnownMove { x: other.body.area.x, strokes: strokes.into(), only_for: None }
        }));
        let moves = known.iter().copied().chain(extra.iter().filter(|_| !only_known));
        let is_in_reach = |x: i32| (floor.left - MARGIN..=floor.right + MARGIN).contains(&x);
        let mut stops: Vec<(i32, Option<&KnownMove>)> = moves
            .filter(|own| is_in_reach(own.x) && own.only_for.is_none_or(|agent| agent == index))
            .map(|own| (own.x, Some(own)))
            .collect();
        if !only_known && floor.left < floor.right {
            let centred =
                (floor.left.div_euclid(CELL)..=floor.right / CELL).map(|cell| cell * CELL + (CELL - area.width) / 2);
            let ends = [floor.left + MARGIN, floor.right - MARGIN, floor.left - 2, floor.right + 2];
            stops.extend(centred.chain(ends).filter(|&x| is_in_reach(x)).map(|x| (x, None)));
        }
        stops.sort_by_key(|(x, _)| x.abs_diff(area.x));
        let start = (self.pilot.moment(), self.pilot.strokes.clone());
        for (way, side) in WAYS {
            self.pilot.put_back(&start.0, &start.1);
            let is_this_way = |x: i32| side == if x.abs_diff(area.x) <= 1 { 0 } else { (x - area.x).signum() };
            for &(x, known) in stops.iter().filter(|(x, _)| is_this_way(*x)) {
                let outcome = self.walk_until_it_would_stop_at(x, way, side);
                if outcome != Outcome::Moving {
                    found(&self.pilot, outcome);
                    break;
                }
                let passing = (self.pilot.moment(), self.pilot.strokes.clone());
                let outcome = match (self.come_to_rest(), known) {
                    (Outcome::Settled, Some(known)) => self.repeat(known),
                    (outcome, _) => outcome,
                };
                found(&self.pilot, outcome);
                self.pilot.put_back(&passing.0, &passing.1);
            }
        }
    }

    /// It also stops when anything falls, or a wall is in the way.
    fn walk_until_it_would_stop_at(&mut self, x: i32, way: Option<Act>, side: i32) -> Outcome {
        let braking = self.layout.tuning.ground_acceleration.max(1);
        let is_short = |pilot: &Pilot| {
            let body = pilot.figure().body;
            let speed = body.speed[0].abs();
            let slide = speed * (speed - braking).max(0) / (2 * braking) + speed / 2;
            body.grounded && (x - body.area.x) * side * SUBPIXELS - body.remainder[0] * side > slide
        };
        let goes_on = |pilot: &Pilot| is_short(pilot) && pilot.figure().body.speed[0] != 0;
        if side != 0 && is_short(&self.pilot) { self.pilot.hold(set([way]), 1 << 16, goes_on) } else { Outcome::Moving }
    }

    fn repeat(&mut self, known: &KnownMove) -> Outcome {
        for &Stroke { mut held, ticks } in &known.strokes {
            held.remove(Act::Steady);
            let outcome = if self.is_allowed(held) { self.pilot.hold(held, ticks, |_| true) } else { Outcome::Lost };
            if matches!(outcome, Outcome::Won | Outcome::Lost) {
                return outcome;
            }
        }
        self.come_to_rest()
    }
}
