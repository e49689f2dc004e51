//! Drives a stage by held actions, and can put it back to any moment.

use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

use arrayvec::ArrayVec;
use hecs::Component;
use twinscape::input::{ActionEvent, ActionSet};
use twinscape::map::Reality;
use twinscape::sim::PlayerEvent;

use crate::game::Act;
use crate::game::rules::components::*;
use crate::game::rules::{MOST_AGENTS, Stage};

pub type Held = ActionSet<Act>;

/// One line of a script.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    pub held: Held,
    pub ticks: u32,
}

/// Stands for a value wherever only equality matters.
pub fn digest(value: impl Hash) -> u64 {
    rustc_hash::FxBuildHasher.hash_one(value).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
}

/// All that can change in a level but its agents, in the world's own order.
#[derive(Debug)]
pub struct Devices {
    pub digest: u64,
    pub obstacles: Vec<Obstacle>,
    sensors: Vec<Sensor>,
    gates: Vec<Gate>,
    trees: Vec<Tree>,
}

impl Devices {
    fn of(stage: &Stage) -> Arc<Self> {
        fn all<T: Component + Copy>(stage: &Stage) -> Vec<T> {
            stage.world.query::<&T>().iter().copied().collect()
        }
        let obstacles: Vec<Obstacle> = all(stage);
        let gates: Vec<Gate> = all(stage);
        let things = stage.resources.layout.things.iter().zip(&*stage.resources.things);
        let wired = things.filter(|(thing, _)| !thing.kind.targets().is_empty());
        let powered: Vec<bool> = wired.map(|(_, &id)| stage.get::<Sensor>(id).on).collect();
        let bytes: [&[u8]; 2] = [bytemuck::cast_slice(&obstacles), bytemuck::cast_slice(&gates)];
        Arc::new(Self { digest: digest((bytes, powered)), obstacles, sensors: all(stage), gates, trees: all(stage) })
    }

    fn put_into(&self, stage: &mut Stage) {
        fn put<T: Component + Copy>(stage: &mut Stage, all: &[T]) {
            stage.world.query_mut::<&mut T>().into_iter().zip(all).for_each(|(own, saved)| *own = *saved);
        }
        put(stage, &self.obstacles);
        put(stage, &self.sensors);
        put(stage, &self.gates);
        put(stage, &self.trees);
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Figure {
    pub agent: Agent,
    pub body: Body,
    animation: Animation,
}

impl Figure {
    /// One that floats against a ceiling is still too, though not grounded.
    pub fn is_still(&self) -> bool {
        self.body.speed == [0; 2] && !matches!(self.agent.state, State::Chop | State::Dash)
    }
}

/// A level's state, in a tenth of the memory of a saved world.
#[derive(Clone, Debug)]
pub struct Moment<Figures = Box<[Figure]>> {
    pub figures: Figures,
    pub devices: Arc<Devices>,
    pub reality: Reality,
    /// The index of the possessed agent.
    pub active: usize,
    pub held: Held,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Moving,
    /// Nothing will change until something is pressed.
    Settled,
    Won,
    Lost,
}

pub struct Pilot {
    pub stage: Stage,
    pub now: Moment<ArrayVec<Figure, MOST_AGENTS>>,
    /// What has been held since it was last put back.
    pub strokes: Vec<Stroke>,
    pub ticks_run: u64,
    /// For how many ticks nothing has been held, has moved or has changed.
    calm: u32,
}

const CHANGES: u32 = Cue::Lever.bit() | Cue::Plate.bit() | Cue::Door.bit() | Cue::Chop.bit() | Cue::Splash.bit();

impl Pilot {
    pub fn new(stage: Stage) -> Self {
        let now = Moment {
            figures: ArrayVec::new(),
            devices: Devices::of(&stage),
            reality: Reality::A,
            active: 0,
            held: Held::EMPTY,
        };
        let mut pilot = Self { stage, now, strokes: Vec::new(), ticks_run: 0, calm: 0 };
        pilot.look();
        pilot
    }

    pub fn moment(&self) -> Moment {
        let Moment { ref figures, ref devices, reality, active, held } = self.now;
        Moment { figures: figures[..].into(), devices: devices.clone(), reality, active, held }
    }

    pub fn figure(&self) -> &Figure {
        &self.now.figures[self.now.active]
    }

    /// `strokes` are those that led there.
    pub fn put_back(&mut self, moment: &Moment, strokes: &[Stroke]) {
        let Moment { ref figures, ref devices, reality, active, held } = *moment;
        if !Arc::ptr_eq(devices, &self.now.devices) {
            devices.put_into(&mut self.stage);
        }
        let Stage { world, resources, .. } = &mut self.stage;
        for (agent, body, animation) in world.query_mut::<(&mut Agent, &mut Body, &mut Animation)>() {
            let saved = figures[usize::from(agent.number) - 1];
            *agent = saved.agent;
            *body = saved.body;
            *animation = saved.animation;
        }
        world.query_mut::<&mut Progress>().into_iter().for_each(|progress| progress.in_b = reality == Reality::B);
        world.query_mut::<&mut Mind>().into_iter().for_each(|mind| mind.agent = active as u8 + 1);
        let player = &mut resources.players[0];
        *player = Default::default();
        player.actions.update(held.iter().map(ActionEvent::down));
        self.now =
            Moment { figures: figures.iter().copied().collect(), devices: devices.clone(), reality, active, held };
        self.strokes.clear();
        self.strokes.extend(strokes);
        self.calm = 0;
    }

    fn look(&mut self) -> Progress {
        let world = &mut self.stage.world;
        let figures = world.query_mut::<(&Agent, &Body, &Animation)>().into_iter();
        self.now.figures.clear();
        self.now.figures.extend(figures.map(|(&agent, &body, &animation)| Figure { agent, body, animation }));
        self.now.figures.sort_unstable_by_key(|figure| figure.agent.number);
        let progress = world.query_mut::<&Progress>().into_iter().next().copied().unwrap_or_default();
        self.now.reality = progress.reality();
        progress
    }

    pub fn tick(&mut self, wanted: Held) -> Outcome {
        // With this held, two steps the same way are no double tap.
        let mut held = wanted;
        held.insert(Act::Steady);
        let before = std::mem::replace(&mut self.now.held, held);
        let events: ArrayVec<_, 16> = before.changes_to(held).map(|event| PlayerEvent { player: 0, event }).collect();
        self.stage.run_rules(&events);
        self.ticks_run += 1;
        match self.strokes.last_mut() {
            Some(last) if last.held == held => last.ticks += 1,
            _ => self.strokes.push(Stroke { held, ticks: 1 }),
        }
        let progress = self.look();
        if let Some(index) = Act::POSSESS.iter().position(|&action| held.contains(action)) {
            self.now.active = index;
        }
        // Unlocking a door that is open already makes no sound.
        let has_changed =
            progress.cues & CHANGES != 0 || wanted.contains(Act::Interact) || wanted.contains(Act::Ability);
        if has_changed {
            self.now.devices = Devices::of(&self.stage);
        }
        let figures = &self.now.figures;
        let is_calm = wanted == Held::EMPTY && !has_changed && figures.iter().all(Figure::is_still);
        self.calm = if is_calm { self.calm + 1 } else { 0 };
        let stands =
            |it: &Figure| (it.body.grounded || self.calm > 1) && it.agent.jump_buffer + it.agent.dash_rest == 0;
        match () {
            () if progress.won => Outcome::Won,
            () if figures.iter().any(|figure| figure.agent.state == State::Lost) => Outcome::Lost,
            () if is_calm && figures.iter().all(stands) => Outcome::Settled,
            () => Outcome::Moving,
        }
    }

    /// Holds something for at most so many ticks, while the level is moving and `goes_on`.
    pub fn hold(&mut self, held: Held, ticks: u32, goes_on: impl Fn(&Self) -> bool) -> Outcome {
        for _ in 0..ticks {
            match self.tick(held) {
                Outcome::Moving if goes_on(self) => {}
                outcome => return outcome,
            }
        }
        Outcome::Moving
    }
}
