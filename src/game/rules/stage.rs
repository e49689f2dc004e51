//! The scene script of a level: it owns the world, both schedules and the history, and reacts to their flags.

use hecs::{Entity, World};

use super::collision::Obstacles;
use super::components::*;
use super::layout::{Kind, Layout, Thing};
use super::{MOST_PLAYERS, animation, devices, intent, motion, reality, states, verdict};
use crate::Result;
use crate::error::bail;
use crate::game::Act;
use crate::input::{ActionState, ComboBuffer, Combos};
use crate::map::Reality;
use crate::sim::{History, PlayerEvent, SavedWorld, Schedule, Simulation, StateMachine, System, Tick, WorldCodec};

/// Ten minutes of nine agents that all move take about a third of this.
const HISTORY_BYTES: usize = 32 << 20;
/// A rewind goes twice as fast after each of these, up to eight times.
const REWIND_GEAR_TICKS: u32 = 90;
const AGENT_SIZE: [i32; 2] = [12, 16];

/// One player's input. It is not rewound: it follows their hands.
#[derive(Clone, Default)]
pub struct Player {
    pub actions: ActionState<Act>,
    pub combo_buffer: ComboBuffer<Act>,
    pub gesture: Option<(Gesture, State)>,
}

/// What systems may read and never write.
pub struct Facts {
    pub layout: Layout,
    pub machine: StateMachine<State>,
    pub players: [Player; MOST_PLAYERS],
    pub minds: Vec<Entity>,
    /// By number.
    pub agents: Vec<Entity>,
    /// In the layout's order.
    pub things: Vec<Entity>,
    /// Each door and water, with the triggers wired to it.
    pub gates: Vec<(Entity, Vec<Entity>)>,
}

pub struct Stage {
    pub world: World,
    pub facts: Facts,
    pub ticks: Tick,
    /// Whether the last tick ran forwards. Cues belong to such ticks only.
    pub advanced: bool,
    pub rewinding: bool,
    input: Schedule<Facts>,
    update: Schedule<Facts>,
    combos: Combos<Act, Gesture, State>,
    codec: WorldCodec,
    beginning: SavedWorld,
    scratch: SavedWorld,
    history: History,
}

fn update_schedule() -> Result<Schedule<Facts>> {
    type Deciding<'a> = (&'a mut Agent, &'a mut Body, &'a Intent, &'a Animation, &'a Tree, &'a Place);
    type Gates<'a> = (&'a mut Gate, &'a mut Obstacle, &'a Trigger, &'a Agent, &'a Body, &'a Intent);
    Schedule::new(
        System::new::<(&mut Progress, &Mind, &Agent, &Body, &Obstacle)>("switch reality", reality::switch)
            >> System::new::<(Deciding, &Progress, &Obstacle)>("decide states", states::decide)
            >> System::new::<(&Agent, &Intent, &mut Body)>("accelerate", motion::accelerate)
            >> System::new::<(&mut Agent, &mut Body, &Progress, &Obstacle)>("travel", motion::travel)
            >> System::new::<(&mut Agent, &Body, &Intent, &Node, &Place, &Progress, &Obstacle)>(
                "nodes",
                devices::use_nodes,
            )
            >> System::new::<(&mut Agent, &Body, &Progress, &Obstacle)>("hazards", verdict::endanger)
            >> (System::new::<(&Agent, &mut Animation)>("animate", animation::animate)
                | (System::new::<(&mut Trigger, &Place, &Body, &Intent, &mut Progress)>(
                    "triggers",
                    devices::work_triggers,
                ) >> System::new::<(Gates, &mut Progress)>("gates", devices::work_gates)))
            >> System::new::<(&mut Tree, &mut Obstacle, &Place, &Agent, &Body, &Animation, &mut Progress)>(
                "trees",
                devices::fell_trees,
            )
            >> System::new::<(&Goal, &Place, &mut Body, &Animation, &mut Progress)>("judge", verdict::judge),
    )
}

fn spawn(world: &mut World, Thing { kind, area, presence }: &Thing) -> Entity {
    let place = Place { area: *area, realities: presence.bits() };
    let mut gate = |gate: Gate| {
        let gate = Gate { open_at_rest: gate.open, ..gate };
        world.spawn((gate, Obstacle { place, barrier: gate.barrier() }))
    };
    match *kind {
        Kind::Door { locked, open, needs_all } => gate(Gate { locked, open, needs_all, ..Gate::default() }),
        Kind::Water { drained, needs_all } => {
            gate(Gate { is_water: true, open: drained, needs_all, ..Gate::default() })
        }
        Kind::Agent { number } => {
            let [width, height] = AGENT_SIZE;
            let body = Body {
                area: Rect::new(area.center()[0] - width / 2, area.bottom() - height, width, height),
                ..Body::default()
            };
            world.spawn((
                Agent { number, facing: 1, ..Agent::default() },
                body,
                Intent::default(),
                Animation::default(),
            ))
        }
        Kind::Goal => world.spawn((Goal {}, place)),
        Kind::Switch { .. } => world.spawn((Trigger::default(), place)),
        Kind::Plate { .. } => world.spawn((Trigger { is_plate: true, ..Trigger::default() }, place)),
        Kind::Tree => world.spawn((Tree::default(), place, Obstacle { place, barrier: Barrier::Wall })),
        Kind::Node { abilities: [in_a, in_b] } => world.spawn((Node { in_a, in_b, padding: [0; 2] }, place)),
        Kind::Sign { .. } => world.spawn((place,)),
    }
}

impl Simulation for Stage {
    type Action = Act;
    type Start = Layout;

    fn begin(layout: &Layout) -> Result<Self> {
        layout.check()?;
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
        let things: Vec<Entity> = layout.things.iter().map(|thing| spawn(&mut world, thing)).collect();
        let numbered = |&number: &u8| layout.things.iter().position(|thing| thing.kind == Kind::Agent { number });
        let gates = (0..things.len()).filter(|&index| world.satisfies::<&Gate>(things[index]));
        let facts = Facts {
            layout: layout.clone(),
            machine: states::machine(),
            players: Default::default(),
            minds,
            agents: numbers.iter().filter_map(numbered).map(|index| things[index]).collect(),
            gates: gates.map(|index| (things[index], sources(index).map(|source| things[source]).collect())).collect(),
            things,
        };
        let codec = codec();
        let mut beginning = SavedWorld::default();
        codec.save(&world, &mut beginning)?;
        let mut stage = Self {
            world,
            facts,
            ticks: Tick(0),
            advanced: false,
            rewinding: false,
            input: Schedule::new(intent::systems())?,
            update: update_schedule()?,
            combos: intent::combos(&layout.tuning)?,
            history: History::new(&beginning, HISTORY_BYTES),
            scratch: beginning.clone(),
            codec,
            beginning,
        };
        stage.rehearse();
        match stage.agent_in_wall() {
            Some(number) => bail!("agent {number} starts inside a wall"),
            None => Ok(stage),
        }
    }

    fn step(&mut self, events: &[PlayerEvent<Act>]) {
        self.ticks.0 += 1;
        for (index, player) in (0..).zip(&mut self.facts.players).take(self.facts.layout.players) {
            let own = || events.iter().filter(|event| event.player == index).map(|event| event.event);
            player.actions.update(own());
            player.gesture = None;
            for event in own() {
                player.combo_buffer.push(event, self.ticks.0);
                player.gesture = self.combos.matched(&player.combo_buffer).or(player.gesture);
            }
        }
        let progress = self.progress();
        let players = &self.facts.players;
        let rewound_for = players.iter().map(|player| player.actions.held_ticks(Act::Rewind)).max().unwrap_or(0);
        self.advanced = false;
        self.rewinding = false;
        if progress.won {
            return;
        }
        if players.iter().any(|player| player.actions.just_pressed(Act::Retry)) {
            // A retry is a tick like any other, so it can be rewound.
            self.codec.restore(&mut self.world, &self.beginning);
            self.history.push(&self.beginning);
        } else if rewound_for > 0 {
            let ticks = 1 << ((rewound_for - 1) / REWIND_GEAR_TICKS).min(3);
            for _ in 0..ticks {
                self.rewinding |= self.history.pop().is_some();
            }
            self.codec.restore(&mut self.world, self.history.present());
        } else if !progress.failed {
            self.input.run(&self.world, &self.facts);
            self.update.run(&self.world, &self.facts);
            self.advanced = true;
            // Saving fails only on a component that the codec lacks, which `begin` has ruled out.
            if self.codec.save(&self.world, &mut self.scratch).is_ok() {
                self.history.push(&self.scratch);
            }
        }
    }

    fn hash(&self) -> u64 {
        self.history.present().hash()
    }
}

impl Stage {
    /// hecs allocates when a world first meets each kind of query. This gets that over with before the first tick.
    fn rehearse(&mut self) {
        self.input.run(&self.world, &self.facts);
        self.update.run(&self.world, &self.facts);
        // These are asked only when something happens.
        self.world.query::<(&Agent, &Body, &Intent)>().iter().count();
        self.world.query::<(&Goal, &Place)>().iter().count();
        self.world.query::<(&Node, &Place)>().iter().count();
        self.world.query::<(&Tree, &Place)>().iter().count();
        self.world.query::<(&mut Tree, &Place, &mut Obstacle)>().iter().count();
        self.codec.restore(&mut self.world, &self.beginning);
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
        let obstacles = Obstacles::from(self.world.query::<&Obstacle>().iter());
        let mut agents = self.world.query::<(&Agent, &Body)>();
        let stuck = agents.iter().find(|(agent, body)| {
            obstacles.space(&self.facts.layout, reality, agent.ability(reality)).wall(body.area).is_some()
        });
        stuck.map(|(agent, _)| agent.number)
    }
}
