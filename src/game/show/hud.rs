//! The HUD: agents, reality, abilities, the clock and hints.

use std::fmt::{self, Display};

use super::agents::{COLORS, MIND_COLORS};
use super::hints::Hints;
use super::pen::{ALARM, Align, Edge, FAINT, GOLD, PAPER, Pen};
use super::{SCREEN, possessed};
use crate::game::Act;
use crate::game::rules::components::{Ability, Agent, Body, Rect};
use crate::game::rules::{CELL, RATE, Stage};
use crate::map::{Color, Reality};

const TOP: i32 = 4;
const HEIGHT: i32 = 18;
const TITLE_TICKS: u32 = 200;
const ABILITY_NAMES: [&str; 7] = ["", "Axe", "Keycard", "Double jump", "Dash", "Water walk", "Phase"];

/// Ticks, shown as minutes, seconds and hundredths.
pub struct Clock(pub u64);

impl Display for Clock {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hundredths = self.0 * 100 / u64::from(RATE);
        write!(formatter, "{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100)
    }
}

pub fn draw(pen: &mut Pen, stage: &Stage, hints: &Hints, (title, age): (&str, u32), refused: bool) {
    let progress = stage.progress();
    let mut left = roster(pen, stage);
    for (mind, index, _) in possessed(stage) {
        left = abilities(
            pen,
            left,
            stage.get(stage.facts.agents[index]),
            progress.reality(),
            MIND_COLORS[usize::from(mind.player)],
        );
    }

    let clock = Rect::new(SCREEN.x - 4 - 66, TOP, 66, HEIGHT);
    pen.plate(clock);
    pen.sprite(if stage.rewinding { pen.sprites.rewind } else { pen.sprites.clock }, [clock.x + 3, TOP + 3]);
    pen.text(
        [clock.x + 18, TOP + 3],
        Align::Left,
        if stage.rewinding { GOLD } else { PAPER },
        Clock(progress.clock.into()),
    );
    let name = ["Reality A", "Reality B"][progress.reality() as usize];
    let key = hints.label(0, Act::Switch);
    let width = pen.width(format_args!("{name}  {key}")) + 22;
    pen.plate(Rect::new(clock.x - 3 - width, TOP, width, HEIGHT));
    pen.sprite(pen.sprites.realities[progress.reality() as usize], [clock.x - width, TOP + 3]);
    pen.text([clock.x - width + 15, TOP + 3], Align::Left, PAPER, format_args!("{name}  [{key}]"));

    if age < TITLE_TICKS {
        pen.notice(Edge::Top(30), GOLD, title);
    }
    let bottom = SCREEN.y - 4;
    if progress.failed {
        pen.notice(Edge::Bottom(bottom), PAPER, &hints.lost);
    } else if refused {
        let width = 250;
        pen.panel(Rect::new((SCREEN.x - width) / 2, bottom - 26, width, 26));
        pen.text(
            [SCREEN.x / 2, bottom - 19],
            Align::Middle,
            ALARM,
            format_args!("Agent {} would be inside something solid.", progress.obstructed),
        );
    } else if let Some(text) = sign_in_reach(stage, hints).filter(|_| !progress.won) {
        pen.notice(Edge::Bottom(bottom), PAPER, text);
    }
}

fn sign_in_reach<'a>(stage: &Stage, hints: &'a Hints) -> Option<&'a str> {
    let reality = stage.progress().reality();
    possessed(stage).find_map(|(mind, _, area)| {
        let reach = Rect { y: area.y - CELL, height: area.height + 2 * CELL, ..area.widened(2 * CELL) };
        let near = stage
            .facts
            .layout
            .things
            .iter()
            .enumerate()
            .filter(|(_, thing)| thing.presence.includes(reality) && thing.area.overlaps(&reach));
        let signs =
            near.map(|(index, thing)| (thing.area.x.abs_diff(area.x), hints.sign(usize::from(mind.player), index)));
        signs.filter(|(_, text)| !text.is_empty()).min().map(|(_, text)| text)
    })
}

/// Each agent's head and number, or a tick once it is in a goal. Returns where the row ends.
fn roster(pen: &mut Pen, stage: &Stage) -> i32 {
    const SLOT: i32 = 24;
    let width = stage.facts.agents.len() as i32 * SLOT + 2;
    pen.plate(Rect::new(4, TOP, width, HEIGHT));
    for ((index, &id), x) in stage.facts.agents.iter().enumerate().zip((5..).step_by(SLOT as usize)) {
        let mind = possessed(stage).find(|(_, own, _)| *own == index).map(|(mind, ..)| usize::from(mind.player));
        if let Some(player) = mind {
            pen.outline(Rect::new(x, TOP + 1, SLOT, HEIGHT - 2), MIND_COLORS[player]);
        }
        pen.tinted(pen.sprites.head, [x + 3, TOP + 4], COLORS[index]);
        pen.text([x + 18, TOP + 3], Align::Middle, if mind.is_some() { PAPER } else { FAINT }, index + 1);
        if stage.get::<Body>(id).in_goal {
            pen.sprite(pen.sprites.check, [x + 3, TOP + 9]);
        }
    }
    4 + width
}

/// Both of an agent's abilities, with the present one bright and named.
fn abilities(pen: &mut Pen, left: i32, agent: Agent, reality: Reality, color: Color) -> i32 {
    if (agent.in_a, agent.in_b) == (Ability::None, Ability::None) {
        return left;
    }
    let name = ABILITY_NAMES[agent.ability(reality) as usize];
    let area = Rect::new(left + 3, TOP, 64 + pen.width(name), HEIGHT);
    pen.plate(area);
    for (side, x) in Reality::BOTH.into_iter().zip([area.x + 3, area.x + 32]) {
        let shade = Color::WHITE.with_alpha(if side == reality { 255 } else { 110 });
        pen.tinted(pen.sprites.realities[side as usize], [x, TOP + 3], shade);
        pen.tinted(pen.sprites.abilities[agent.ability(side) as usize], [x + 13, TOP + 3], shade);
    }
    pen.text([area.x + 61, TOP + 3], Align::Left, color, name);
    area.right()
}
