//! A level being played: its world, its players' input and its history.

use std::sync::Arc;

use hecs::{Entity, World};
use twinscape::Result;
use twinscape::input::{ActionState, ComboBuffer};
use twinscape::map::Reality;
use twinscape::sim::{History, PlayerEvent, SavedWorld, Simulation, Tick};

use super::MOST_PLAYERS;
use super::collision::Obstacles;
use super::components::*;
use super::layout::{Kind, Layout};
use super::version::Rules;
use crate::game::Act;

/// Ten minutes of nine agents that all move take about a third of this.
const HISTORY_BYTES: usize = 32 << 20;
/// A rewind goes twice as fast after each of these, up to eight times.
const REWIND_GEAR_TICKS: u32 = 90;
/// One tick of a rewind skips at most so many ticks of rest.
const MOST_SKIPPED: u32 = 1200;

/// One player's input. It is not rewound: it follows what they hold.
#[derive(Clone, Default)]
pub struct PlayerInput {
    pub actions: ActionState<Act>,
    pub combo_buffer: ComboBuffer<Act>,
    pub gesture: Option<(Gesture, State)>,
}

/// What systems may read and never write. A clone shares all but the players' input.
#[derive(Clone)]
pub struct Resources {
    pub layout: Arc<Layout>,
    pub rules: Arc<Rules>,
    pub players: [PlayerInput; MOST_PLAYERS],
    pub minds: Arc<[Entity]>,
    /// By number.
    pub agents: Arc<[Entity]>,
    /// In the layout's order.
    pub things: Arc<[Entity]>,
    /// Each door and water that can change, with the triggers wired to it.
    pub gates: Arc<[(Entity, Vec<Entity>)]>,
}

pub struct Stage {
    pub world: World,
    pub resources: Resources,
    pub ticks: Tick,
    /// Whether the last tick ran forwards. Cues belong to such ticks only.
    pub advanced: bool,
    pub rewinding: bool,
    beginning: Arc<SavedWorld>,
    /// The world after the last tick.
    present: SavedWorld,
    history: Option<History>,
}

impl Simulation for Stage {
    type Action = Act;
    type Start = Layout;

    fn begin(layout: &Layout) -> Result<Self> {
        let stage = Self::without_history(layout)?;
        Ok(Self { history: Some(History::new(&stage.present, HISTORY_BYTES)), ..stage })
    }

    fn step(&mut self, events: &[PlayerEvent<Act>]) {
        self.ticks.0 += 1;
        self.take_input(events);
        self.advanced = false;
        self.rewinding = false;
        let progress = self.progress();
        if progress.won {
            return;
        }
        let Resources { players, rules, .. } = &self.resources;
        let rewound_for = players.iter().map(|player| player.actions.held_ticks(Act::Rewind)).max().unwrap_or(0);
        if players.iter().any(|player| player.actions.just_pressed(Act::Retry)) {
            // A retry is a tick like any other, so it can be rewound.
            rules.codec.restore(&mut self.world, &self.beginning);
        } else if rewound_for > 0 {
            let skims = players.iter().any(|player| player.actions.active(Act::Skim));
            self.rewinding = self.rewind(1 << ((rewound_for - 1) / REWIND_GEAR_TICKS).min(3), skims);
            return;
        } else if progress.failed {
            return;
        } else {
            rules.input.run(&self.world, &self.resources);
            rules.update.run(&self.world, &self.resources);
            self.advanced = true;
        }
        self.save();
        if let Some(history) = &mut self.history {
            history.push(&self.present);
        }
    }

    fn hash(&self) -> u64 {
        self.present.hash()
    }
}

impl Stage {
    /// A stage that keeps no past, and so takes little memory. While rewind is held, it stands still.
    pub fn without_history(layout: &Layout) -> Result<Self> {
        layout.check()?;
        Self::with_rules(layout, Rules::new(layout.rules_version, &layout.tuning)?)
    }

    pub(in crate::game) fn with_rules(layout: &Layout, rules: Rules) -> Result<Self> {
        let mut world = World::new();
        let numbers = layout.agents();
        world.spawn((Progress { in_b: layout.reality == Reality::B, ..Progress::default() },));
        let mind = |player: u8| Mind {
            player,
            agent: numbers.get(usize::from(player)).copied().unwrap_or(0),
            ..Mind::default()
        };
        let minds = (0..layout.players as u8).map(|player| world.spawn((mind(player),))).collect();
        let sources = |target: usize| {
            (0..layout.things.len()).filter(move |&source| layout.things[source].kind.targets().contains(&target))
        };
        let things: Arc<[Entity]> = layout.things.iter().map(|thing| (rules.spawn)(&mut world, thing)).collect();
        let numbered = |&number: &u8| layout.things.iter().position(|thing| thing.kind == Kind::Agent { number });
        let gates = (0..things.len()).filter(|&index| {
            world.get::<&Gate>(things[index]).is_ok_and(|gate| gate.locked || sources(index).next().is_some())
        });
        let mut present = SavedWorld::default();
        rules.codec.save(&world, &mut present)?;
        let resources = Resources {
            layout: Arc::new(layout.clone()),
            rules: Arc::new(rules),
            players: Default::default(),
            minds,
            agents: numbers.iter().filter_map(numbered).map(|index| things[index]).collect(),
            gates: gates.map(|index| (things[index], sources(index).map(|source| things[source]).collect())).collect(),
            things,
        };
        let beginning = Arc::new(present.clone());
        let mut stage = Self {
            world,
            resources,
            ticks: Tick(0),
            advanced: false,
            rewinding: false,
            beginning,
            present,
            history: None,
        };
        stage.warm_queries();
        match stage.agent_in_wall() {
            Some(number) => bail!("agent {number} starts inside a wall"),
            None => Ok(stage),
        }
    }

    /// A copy that goes on from here by itself, [without history](Self::without_history).
    pub fn fork(&self) -> Self {
        let mut world = World::new();
        self.resources.rules.codec.restore(&mut world, &self.present);
        let resources = self.resources.clone();
        Self {
            world,
            resources,
            beginning: self.beginning.clone(),
            present: self.present.clone(),
            history: None,
            ..*self
        }
    }

    /// A tick that only runs the rules, for a search that keeps states of its own. It knows no rewind or retry, and leaves
    /// the hash as it was.
    pub fn run_rules(&mut self, events: &[PlayerEvent<Act>]) {
        self.ticks.0 += 1;
        self.take_input(events);
        self.resources.rules.input.run(&self.world, &self.resources);
        self.resources.rules.update.run(&self.world, &self.resources);
    }

    fn take_input(&mut self, events: &[PlayerEvent<Act>]) {
        let Resources { players, layout, rules, .. } = &mut self.resources;
        for (index, player) in (0..).zip(players).take(layout.players) {
            let own = || events.iter().filter(|event| event.player == index).map(|event| event.event);
            player.actions.update(own());
            player.gesture = None;
            for event in own() {
                player.combo_buffer.push(event, self.ticks.0);
                player.gesture = rules.combos.matched(&player.combo_buffer).or(player.gesture);
            }
        }
    }

    /// Goes back so many ticks, and returns whether there were any. If it `skims`, those at rest do not count.
    pub fn rewind(&mut self, ticks: u32, skims: bool) -> bool {
        let Some(mut history) = self.history.take() else { return false };
        let has_past = history.ticks() > 0;
        let mut left = ticks;
        let mut spare = if skims { MOST_SKIPPED } else { 0 };
        while left > 0
            && let Some(past) = history.pop()
        {
            self.resources.rules.codec.restore(&mut self.world, past);
            if spare > 0 && self.is_at_rest() { spare -= 1 } else { left -= 1 }
        }
        self.history = Some(history);
        self.save();
        has_past
    }

    /// Whether nothing moved or happened in the last tick.
    pub fn is_at_rest(&self) -> bool {
        let is_still = |&id: &Entity| {
            let agent = self.get::<Agent>(id);
            let is_busy = matches!(agent.state, State::Chop | State::Dash | State::Lost);
            self.get::<Body>(id).speed == [0; 2] && agent.cues == 0 && !is_busy
        };
        self.progress().cues == 0 && self.resources.agents.iter().all(is_still)
    }

    fn save(&mut self) {
        // This fails only on a component that the codec lacks, which the first save has ruled out.
        drop(self.resources.rules.codec.save(&self.world, &mut self.present));
    }

    /// hecs allocates when a world first meets each kind of query. This gets that over with before the first tick.
    fn warm_queries(&mut self) {
        let rules = &self.resources.rules;
        rules.input.run(&self.world, &self.resources);
        rules.update.run(&self.world, &self.resources);
        // These are asked only when something happens.
        self.world.query::<(&Agent, &Body, &Intent)>().iter().count();
        self.world.query::<(&Goal, &Place)>().iter().count();
        self.world.query::<(&Node, &Place)>().iter().count();
        self.world.query::<(&Tree, &Place)>().iter().count();
        self.world.query::<(&mut Tree, &Place, &mut Obstacle)>().iter().count();
        rules.codec.restore(&mut self.world, &self.beginning);
    }

    pub fn progress(&self) -> Progress {
        self.world.query::<&Progress>().iter().next().copied().unwrap_or_default()
    }

    /// A copy of an entity's component; the default if it has none.
    pub fn get<T: hecs::Component + Copy + Default>(&self, id: Entity) -> T {
        self.world.get::<&T>(id).map(|component| *component).unwrap_or_default()
    }

    /// The number of an agent that overlaps a wall, which no rule should let happen.
    pub fn agent_in_wall(&self) -> Option<u8> {
        let reality = self.progress().reality();
        let mut obstacles = Obstacles::default();
        obstacles.fill(self.world.query::<&Obstacle>().iter());
        let mut agents = self.world.query::<(&Agent, &Body)>();
        let stuck = agents.iter().find(|(agent, body)| {
            obstacles.space(&self.resources.layout, reality, agent.ability(reality)).wall(body.area).is_some()
        });
        stuck.map(|(agent, _)| agent.number)
    }
}
