//! Describes a moment at several levels of detail. The search takes first what is new at a coarse one, and drops what is
//! new at none.

use arrayvec::ArrayVec;
use rustc_hash::FxHashMap;
use twinscape::map::Reality;

use super::pilot::{Figure, Moment, digest};
use crate::game::Act;
use crate::game::rules::components::{Ability, Rect, State};
use crate::game::rules::layout::Layout;
use crate::game::rules::{CELL, MOST_AGENTS, Obstacles, Space};

const MOST_REMEMBERED: usize = 1 << 16;
pub const FLIGHT_DETAILS: usize = 5;
pub const TOUR_DETAILS: usize = 3;

/// The first and last x at which an agent can stand without leaving the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Floor {
    pub y: i32,
    pub left: i32,
    pub right: i32,
}

/// How one agent is placed.
#[derive(Clone, Copy, Debug)]
pub struct Stance {
    /// One who rides has the ends of its carrier's.
    pub floor: Option<Floor>,
    pub rides: bool,
    riders: u8,
    /// Whether a switch of reality would leave it where it is.
    anchored: bool,
}

/// What an agent could do from a moment, described in each way that tells the search what is new.
#[derive(Clone, Copy, Debug)]
pub struct Prospect {
    pub flight: [u64; FLIGHT_DETAILS],
    pub tour: [u64; TOUR_DETAILS],
    /// The moves that work from one floor are known by this.
    pub place: u64,
    pub x: i32,
}

pub struct Survey<'a> {
    moment: &'a Moment,
    pub stances: ArrayVec<Stance, MOST_AGENTS>,
}

/// Remembers the floors that it has measured.
pub struct Surveyor<'a> {
    layout: &'a Layout,
    footings: FxHashMap<u64, (Option<Floor>, bool)>,
}

fn is_safe(space: &Space, area: Rect) -> bool {
    space.holds_up(area) && !space.drowns(area) && !space.on_spikes(area)
}

pub fn stands_on(upper: &Figure, lower: &Figure) -> bool {
    upper.body.area.bottom() == lower.body.area.y && upper.body.area.moved(0, 1).overlaps(&lower.body.area)
}

impl<'a> Surveyor<'a> {
    pub fn new(layout: &'a Layout) -> Self {
        Self { layout, footings: FxHashMap::default() }
    }

    /// An agent's floor, and whether it has one in the other reality too.
    fn footing(&mut self, moment: &Moment, figure: &Figure) -> (Option<Floor>, bool) {
        let area = figure.body.area;
        if self.footings.len() > MOST_REMEMBERED {
            self.footings.clear();
        }
        let key = digest((moment.devices.digest, moment.reality, abilities(figure), area.x, area.y));
        *self.footings.entry(key).or_insert_with(|| {
            let mut obstacles = Obstacles::default();
            obstacles.fill(moment.devices.obstacles.iter());
            let space = |reality: Reality| obstacles.space(self.layout, reality, figure.agent.ability(reality));
            let [own, other] = [moment.reality, moment.reality.other()].map(space);
            let end = |way: i32| {
                let as_far_as = |from: i32, step: i32| {
                    from + step
                        * (1..).take_while(|steps| is_safe(&own, area.moved(from + step * steps, 0))).count() as i32
                };
                area.x + as_far_as(as_far_as(0, 4 * way), way)
            };
            let floor = is_safe(&own, area).then(|| Floor { y: area.y, left: end(-1), right: end(1) });
            (floor, if floor.is_some() { is_safe(&other, area) } else { other.wall(area).is_none() })
        })
    }

    pub fn survey<'m>(&mut self, moment: &'m Moment) -> Survey<'m> {
        let figures = &moment.figures;
        let on_its_own = |figure: &Figure| {
            let (floor, anchored) = if figure.body.grounded { self.footing(moment, figure) } else { (None, false) };
            let riders = figures.iter().filter(|other| stands_on(other, figure)).count() as u8;
            Stance { floor, rides: false, riders, anchored }
        };
        let mut stances: ArrayVec<Stance, MOST_AGENTS> = figures.iter().map(on_its_own).collect();
        let mut lowest_first: ArrayVec<usize, MOST_AGENTS> = (0..figures.len()).collect();
        lowest_first.sort_unstable_by_key(|&index| -figures[index].body.area.y);
        for index in lowest_first {
            let carrier = figures.iter().position(|other| stands_on(&figures[index], other));
            if let Some(carrier) = carrier.filter(|_| stances[index].floor.is_none()) {
                let floor = stances[carrier].floor.map(|floor| Floor { y: figures[index].body.area.y, ..floor });
                stances[index] = Stance { floor, rides: true, ..stances[index] };
            }
        }
        Survey { moment, stances }
    }
}

fn abilities(figure: &Figure) -> [Ability; 2] {
    [figure.agent.in_a, figure.agent.in_b]
}

/// The square of this side that an agent's middle is in.
fn square(figure: &Figure, side: i32) -> [i32; 2] {
    figure.body.area.center().map(|pixels| pixels.div_euclid(side))
}

impl Survey<'_> {
    /// Where an agent is, as far as it can walk from there.
    fn region(&self, index: usize) -> u64 {
        let figure = &self.moment.figures[index];
        let Stance { floor, rides, riders, anchored } = self.stances[index];
        let afloat = floor.is_none().then(|| square(figure, 2 * CELL));
        digest((floor, afloat, rides, riders, anchored, figure.body.in_goal, abilities(figure)))
    }

    fn cell(&self, index: usize) -> u64 {
        let figure = &self.moment.figures[index];
        let x = figure.body.area.x;
        let is_at_an_end = self.stances[index].floor.map(|floor| [x < floor.left + 6, x > floor.right - 6]);
        digest((self.region(index), square(figure, CELL), is_at_an_end))
    }

    /// Agents that are alike can trade places, so their order does not count.
    fn all_but(&self, left_out: Option<usize>, describe: impl Fn(usize) -> u64) -> u64 {
        (0..self.stances.len()).filter(|&index| Some(index) != left_out).map(describe).fold(0, u64::wrapping_add)
    }

    /// Settled moments with one such are one state.
    pub fn state(&self) -> u64 {
        digest((self.moment.devices.digest, self.moment.reality, self.all_but(None, |index| self.cell(index))))
    }

    /// The search shares its time evenly among these, so that a door that has just been opened is soon tried.
    pub fn chapter(&self) -> u64 {
        let figures = &self.moment.figures;
        let own = |index: usize| {
            digest((abilities(&figures[index]), figures[index].body.in_goal && figures[index].is_still()))
        };
        digest((self.moment.devices.digest, self.all_but(None, own)))
    }

    /// Where a move has led an agent. Of moves from one floor with one result, only the first is kept.
    pub fn result(&self, index: usize) -> u64 {
        digest((self.moment.devices.digest, self.moment.reality, self.region(index)))
    }

    fn motion(&self, index: usize, pixels: i32, speeds: [i32; 2]) -> u64 {
        let figure @ Figure { agent, body, .. } = &self.moment.figures[index];
        let speed = [body.speed[0] / speeds[0], (body.speed[1] + speeds[1] - 1).div_euclid(speeds[1])];
        let has = |ability: Ability| abilities(figure).contains(&ability);
        let jumps = (agent.coyote > 0, has(Ability::DoubleJump) && !agent.air_jump_spent);
        let dashes = (has(Ability::Dash) && !agent.dash_spent, (agent.state == State::Dash).then_some(agent.dash / 4));
        let rises = body.speed[1] < 0 && self.moment.held.contains(Act::Jump);
        digest((square(figure, pixels), speed, body.grounded, jumps, dashes, rises))
    }

    /// `origin` is the place from which the agent set out, if it is on its way.
    pub fn prospect(&self, index: usize, origin: Option<u64>) -> Prospect {
        let Moment { figures, devices, reality, .. } = self.moment;
        let others = || (0..figures.len()).filter(move |&other| other != index);
        let Stance { floor, rides, riders, .. } = self.stances[index];
        let own = (devices.digest, reality, abilities(&figures[index]), riders);
        let place = digest((own, floor, rides, floor.is_none().then(|| square(&figures[index], CELL))));
        // Otherwise a flight that dooms another agent, or whose switch is refused, would stand for the sound one.
        let can_switch = others().all(|other| self.stances[other].anchored);
        let setting = digest((own, can_switch, others().all(|other| figures[other].is_still())));
        let regions = self.all_but(Some(index), |other| self.region(other));
        let cells = self.all_but(Some(index), |other| self.cell(other));
        let origin = origin.unwrap_or(place);
        let coarse = self.motion(index, CELL, [320, 640]);
        let flight = [
            digest((0, setting, coarse)),
            digest((1, setting, self.motion(index, CELL / 2, [210, 430]))),
            digest((2, setting, coarse, origin, regions)),
            digest((3, setting, coarse, cells)),
            digest((4, setting, self.motion(index, CELL / 4, [150, 260]))),
        ];
        let at_home = others().filter(|&other| figures[other].body.in_goal).count();
        let spot = rides.then(|| square(&figures[index], CELL));
        let tour =
            [digest((5, place, can_switch, at_home)), digest((6, place, regions)), digest((7, place, cells, spot))];
        Prospect { flight, tour, place, x: figures[index].body.area.x }
    }
}
