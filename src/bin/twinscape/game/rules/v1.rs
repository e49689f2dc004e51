//! Version 1 of the rules. Released recordings depend on all of it.

use hecs::{Entity, World};
use twinscape::Result;
use twinscape::map::Reality;
use twinscape::sim::{Schedule, System, WorldCodec};

use super::components::*;
use super::layout::{Kind, Thing};
use super::tuning::Tuning;
use super::version::Rules;
use super::{Resources, animation, devices, intent, motion, outcome, reality, states};

const AGENT_SIZE: [i32; 2] = [12, 16];

pub fn rules(tuning: &Tuning) -> Result<Rules> {
    Ok(Rules {
        spawn,
        combos: intent::combos(tuning)?,
        input: Schedule::new(intent::systems())?,
        update: update_schedule()?,
        machine: states::machine(),
        codec: codec(),
    })
}

fn codec() -> WorldCodec {
    let agents = WorldCodec::default().with::<Agent>().with::<Intent>().with::<Body>().with::<Animation>();
    let things = agents.with::<Place>().with::<Obstacle>().with::<Sensor>().with::<Gate>().with::<Tree>();
    things.with::<Node>().with::<Goal>().with::<Progress>().with::<Mind>()
}

fn update_schedule() -> Result<Schedule<Resources>> {
    type Deciding<'a> = (&'a mut Agent, &'a mut Body, &'a Intent, &'a Animation, &'a Tree, &'a Place);
    type Gates<'a> = (&'a mut Gate, &'a mut Obstacle, &'a Sensor, &'a Agent, &'a Body, &'a Intent);
    Schedule::new(
        System::new::<(&mut Progress, &Mind, &Agent, &Body, &Obstacle)>("switch reality", reality::switch)
            >> System::new::<(Deciding, &Progress, &Obstacle)>("decide states", states::decide)
            >> System::new::<(&Agent, &Intent, &mut Body)>("accelerate", motion::accelerate)
            >> System::new::<(&mut Agent, &mut Body, &Progress, &Obstacle)>("travel", motion::travel)
            >> System::new::<(&mut Agent, &Body, &Intent, &Node, &Place, &Progress, &Obstacle)>(
                "nodes",
                devices::use_nodes,
            )
            >> System::new::<(&mut Agent, &Body, &Progress, &Obstacle)>("hazards", outcome::endanger)
            >> (System::new::<(&Agent, &mut Animation)>("animate", animation::animate)
                | (System::new::<(&mut Sensor, &Place, &Body, &Intent, &mut Progress)>(
                    "triggers",
                    devices::work_triggers,
                ) >> System::new::<(Gates, &mut Progress)>("gates", devices::work_gates)))
            >> System::new::<(&mut Tree, &mut Obstacle, &Place, &Agent, &Body, &Animation, &mut Progress)>(
                "trees",
                devices::fell_trees,
            )
            >> System::new::<(&Goal, &Place, &mut Body, &Animation, &mut Progress)>("judge", outcome::judge),
    )
}

/// The body of an agent whose object has this area.
pub fn agent_area(object: Rect) -> Rect {
    let [width, height] = AGENT_SIZE;
    Rect::new(object.center()[0] - width / 2, object.bottom() - height, width, height)
}

fn spawn(world: &mut World, Thing { kind, area, presence }: &Thing) -> Entity {
    let place = Place {
        area: *area,
        realities: Reality::BOTH.into_iter().filter(|&reality| presence.includes(reality)).map(Place::bit).sum(),
    };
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
            let body = Body { area: agent_area(*area), ..Body::default() };
            world.spawn((
                Agent { number, facing: 1, ..Agent::default() },
                body,
                Intent::default(),
                Animation::default(),
            ))
        }
        Kind::Goal => world.spawn((Goal {}, place)),
        Kind::Switch { .. } => world.spawn((Sensor::default(), place)),
        Kind::Plate { .. } => world.spawn((Sensor { is_plate: true, ..Sensor::default() }, place)),
        Kind::Tree => world.spawn((Tree::default(), place, Obstacle { place, barrier: Barrier::Wall })),
        Kind::Node { abilities: [in_a, in_b] } => world.spawn((Node { in_a, in_b, padding: [0; 2] }, place)),
        Kind::Sign { .. } => world.spawn((place,)),
    }
}
