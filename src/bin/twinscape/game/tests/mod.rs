//! Tests of the rules and the campaign. They need no window.

mod campaign;
mod codes;
mod devices;
#[cfg(feature = "window")]
mod journey;
mod movement;
mod scenery;
mod solver;
mod time;
mod versions;

use super::Act;
use super::rules::components::*;
use super::rules::layout::{Kind, Layout, Thing};
use super::rules::tuning::Tuning;
use super::rules::{CELL, Stage};
use twinscape::input::{Action, ActionEvent, ActionSet};
use twinscape::map::{Presence, Reality};
use twinscape::sim::{PlayerEvent, Script, Simulation};

/// Rows of ground, in which digits are agents and `a` and `b` are blocks of one reality. The goal is out of reach.
fn layout(rows: &[&str], things: &[(Kind, [i32; 4])]) -> Layout {
    let thing = |kind: Kind, [x, y, width, height]: [i32; 4]| Thing {
        kind,
        area: Rect::new(x * CELL, y * CELL, width * CELL, height * CELL),
        presence: Presence::Both,
    };
    let mut things: Vec<Thing> = things.iter().map(|(kind, area)| thing(kind.clone(), *area)).collect();
    for (row, y) in rows.iter().zip(0..) {
        let agents = row.bytes().zip(0..).filter(|(cell, _)| cell.is_ascii_digit());
        things.extend(agents.map(|(digit, x)| thing(Kind::Agent { number: digit - b'0' }, [x, y, 1, 1])));
    }
    things.push(Thing { presence: Presence::Neither, ..thing(Kind::Goal, [0, 0, 1, 1]) });
    let cells = ['a', 'b']
        .map(|own| rows.iter().map(|row| row.replace(own, "#").replace(char::is_alphanumeric, ".")).collect());
    Layout {
        rules_version: Default::default(),
        level: "test".to_owned(),
        players: 1,
        reality: Reality::A,
        cells,
        things,
        tuning: Tuning::STANDARD,
    }
}

/// Plays script lines, parted by semicolons, and lets go of everything after them. Returns agent 1's highest point.
fn run(stage: &mut Stage, lines: &str) -> i32 {
    let script: Script<Act> = lines.replace(';', "\n").parse().unwrap();
    let mut highest = i32::MAX;
    for tick in 0..script.length().0 {
        let held = stage.resources.players[0].actions.down();
        let releases =
            held.changes_to(ActionSet::EMPTY).filter(|_| tick == 0).map(|event| PlayerEvent { player: 0, event });
        stage.step(&releases.chain(script.events_after(twinscape::sim::Tick(tick))).collect::<Vec<_>>());
        highest = highest.min(body(stage, 1).area.y);
    }
    highest
}

fn played(layout: &Layout, lines: &str) -> Stage {
    let mut stage = Stage::begin(layout).unwrap();
    run(&mut stage, lines);
    stage
}

fn body(stage: &Stage, number: usize) -> Body {
    stage.get(stage.resources.agents[number - 1])
}

fn agent(stage: &Stage, number: usize) -> Agent {
    stage.get(stage.resources.agents[number - 1])
}

/// Presses and releases at random. Rewinds are short and retries rare, so that play gets somewhere.
fn mash(random: &mut fastrand::Rng, events: &mut Vec<PlayerEvent<Act>>) {
    events.clear();
    while random.u8(..4) == 0 {
        let action = if random.bool() {
            [Act::Right, Act::Jump, Act::Left, Act::Ability][random.usize(..4)]
        } else {
            let recorded = || {
                Act::ALL
                    .iter()
                    .copied()
                    .filter(|&action| action.is_played() || matches!(action, Act::Steady | Act::Skim))
            };
            recorded().nth(random.usize(..recorded().count())).unwrap()
        };
        let odds = match action {
            Act::Retry => 40,
            Act::Rewind => 4,
            Act::Left => 3,
            _ => 2,
        };
        events
            .push(PlayerEvent { player: random.u8(..2), event: ActionEvent { action, down: random.u8(..odds) == 0 } });
    }
    if random.u8(..20) == 0 {
        events.extend([0, 1].map(|player| PlayerEvent { player, event: ActionEvent::up(Act::Rewind) }));
    }
}
