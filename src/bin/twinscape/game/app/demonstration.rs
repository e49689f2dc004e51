//! The last hint: a ghost plays the next part of the solution, from the moment of it that is most like the player's.

use twinscape::Result;
use twinscape::sim::{PlayerEvent, Script, Simulation, Tick};

use crate::game::Act;
use crate::game::rules::components::{Agent, Body, Gate, Sensor, Tree};
use crate::game::rules::layout::Layout;
use crate::game::rules::{RATE, Stage};

/// A part ends at the first rest after the least of these ticks, or else at the most.
const LEAST_PART: u64 = 4 * RATE as u64;
const MOST_PART: u64 = 9 * RATE as u64;
/// The ghost stands still for so many ticks before and after.
const PAUSE: u32 = 40;
/// What differences count for, in pixels of distance. No distance counts for more than `FAR`.
const FAR: u32 = 240;
const OTHER_ABILITIES: u32 = 400;
const OTHER_DEVICE: u32 = 500;
const OTHER_REALITY: u32 = 8;
/// Height is harder to make up than distance.
const HEIGHT_WEIGHT: u32 = 4;

pub struct Demonstration {
    pub stage: Stage,
    script: Script<Act>,
    start: Tick,
    /// Ticks of the present pause.
    waited: u32,
    events: Vec<PlayerEvent<Act>>,
}

fn agents(stage: &Stage) -> impl Iterator<Item = (Agent, Body)> {
    stage.resources.agents.iter().map(|&id| (stage.get(id), stage.get(id)))
}

fn stands(stage: &Stage) -> bool {
    stage.is_at_rest() || agents(stage).all(|(_, body)| body.grounded)
}

/// Agents can trade places, so each is compared with the likest that is left.
fn difference(ghost: &Stage, player: &Stage) -> u32 {
    let mut left: Vec<(Agent, Body)> = agents(player).collect();
    let mut sum = OTHER_REALITY * u32::from(ghost.progress().in_b != player.progress().in_b);
    for (agent, body) in agents(ghost) {
        let apart = |(other, its): &(Agent, Body)| {
            let distance = body.area.x.abs_diff(its.area.x) + HEIGHT_WEIGHT * body.area.y.abs_diff(its.area.y);
            distance.min(FAR) + OTHER_ABILITIES * u32::from([agent.in_a, agent.in_b] != [other.in_a, other.in_b])
        };
        if let Some(likest) = (0..left.len()).min_by_key(|&index| apart(&left[index])) {
            sum += apart(&left.swap_remove(likest));
        }
    }
    let lasting = |stage: &Stage, index: usize| {
        let id = stage.resources.things[index];
        let sensor = stage.get::<Sensor>(id);
        (sensor.on && !sensor.is_plate, stage.get::<Gate>(id).unlocked, stage.get::<Tree>(id))
    };
    let others = (0..ghost.resources.things.len()).filter(|&index| lasting(ghost, index) != lasting(player, index));
    sum + OTHER_DEVICE * others.count() as u32
}

impl Demonstration {
    /// Of moments that are equally like, the last counts, so that a proof's failed tries are left out.
    pub fn new(script: &Script<Act>, player: &Stage) -> Result<Self> {
        let layout = Layout { players: script.players(), ..(*player.resources.layout).clone() };
        let begin = || {
            let events = Vec::with_capacity(256);
            Stage::begin(&layout).map(|stage| Self { stage, script: script.clone(), start: Tick(0), waited: 0, events })
        };
        let mut scout = begin()?;
        let mut likest = (difference(&scout.stage, player), Tick(0));
        for (_, end) in script.lines() {
            scout.run_to(end);
            let own = difference(&scout.stage, player);
            if own <= likest.0 && stands(&scout.stage) && !scout.is_spent() {
                likest = (own, end);
            }
        }
        let mut demonstration = begin()?;
        demonstration.run_to(likest.1);
        demonstration.go_on();
        Ok(demonstration)
    }

    fn run_to(&mut self, end: Tick) {
        while self.stage.ticks < end && !self.is_spent() {
            self.events.clear();
            self.events.extend(self.script.events_after(self.stage.ticks));
            self.stage.step(&self.events);
        }
    }

    /// Whether nothing of the solution is left.
    pub fn is_spent(&self) -> bool {
        self.stage.progress().won || self.stage.ticks >= self.script.length()
    }

    /// Begins the part after the one that has been shown.
    pub fn go_on(&mut self) {
        self.start = self.stage.ticks;
        self.waited = 0;
    }

    /// Returns false once the part is over.
    pub fn tick(&mut self) -> bool {
        let shown = self.stage.ticks.0 - self.start.0;
        let has_ended = self.is_spent() || shown >= MOST_PART || (shown >= LEAST_PART && self.stage.is_at_rest());
        if has_ended || (shown == 0 && self.waited < PAUSE) {
            self.waited += 1;
            return !has_ended || self.waited < PAUSE;
        }
        self.waited = 0;
        self.run_to(Tick(self.stage.ticks.0 + 1));
        true
    }
}
