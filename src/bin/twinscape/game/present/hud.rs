//! The HUD: agents, reality, abilities, the clock and hints.

use std::fmt::{self, Display};

use super::agents::{COLORS, MIND_COLORS};
use super::hints::Hints;
use super::painter::{ALARM, Align, Edge, FAINT, GOLD, PAPER, Painter};
use super::{SCREEN, possessed};
use crate::game::Act;
use crate::game::rules::components::{Ability, Agent, Body, Rect};
use crate::game::rules::{CELL, RATE, Stage};
use twinscape::map::{Color, Reality};

const TOP: i32 = 4;
const HEIGHT: i32 = 18;
const TITLE_TICKS: u32 = 200;

fn ability_name(ability: Ability) -> &'static str {
    match ability {
        Ability::None => "",
        Ability::Axe => "Axe",
        Ability::Keycard => "Keycard",
        Ability::DoubleJump => "Double jump",
        Ability::Dash => "Dash",
        Ability::WaterWalk => "Water walk",
        Ability::Phase => "Phase",
    }
}

/// Ticks, shown as minutes, seconds and hundredths.
pub struct Clock(pub u64);

impl Display for Clock {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hundredths = self.0 * 100 / u64::from(RATE);
        write!(formatter, "{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100)
    }
}

pub fn draw(painter: &mut Painter, stage: &Stage, hints: &Hints, (title, age): (&str, u32), refused: bool) {
    let progress = stage.progress();
    let mut left = roster(painter, stage);
    for (mind, index, _) in possessed(stage) {
        left = abilities(
            painter,
            left,
            stage.get(stage.resources.agents[index]),
            progress.reality(),
            MIND_COLORS[usize::from(mind.player)],
        );
    }

    let clock = Rect::new(SCREEN.x - 4 - 66, TOP, 66, HEIGHT);
    painter.plate(clock);
    painter
        .sprite(if stage.rewinding { painter.sprites.rewind } else { painter.sprites.clock }, [clock.x + 3, TOP + 3]);
    painter.text(
        [clock.x + 18, TOP + 3],
        Align::Left,
        if stage.rewinding { GOLD } else { PAPER },
        Clock(progress.clock.into()),
    );
    let name = if progress.in_b { "Reality B" } else { "Reality A" };
    let key = hints.label(0, Act::Switch);
    let width = painter.width(format_args!("{name}  {key}")) + 22;
    painter.plate(Rect::new(clock.x - 3 - width, TOP, width, HEIGHT));
    painter.sprite(painter.sprites.reality_icon(progress.reality()), [clock.x - width, TOP + 3]);
    painter.text([clock.x - width + 15, TOP + 3], Align::Left, PAPER, format_args!("{name}  [{key}]"));

    if age < TITLE_TICKS {
        painter.notice(Edge::Top(30), GOLD, title);
    }
    let bottom = SCREEN.y - 4;
    if progress.failed {
        painter.notice(Edge::Bottom(bottom), PAPER, &hints.lost);
    } else if refused {
        let width = 250;
        painter.panel(Rect::new((SCREEN.x - width) / 2, bottom - 26, width, 26));
        painter.text(
            [SCREEN.x / 2, bottom - 19],
            Align::Center,
            ALARM,
            format_args!("Agent {} would be inside something solid.", progress.obstructed),
        );
    } else if let Some(text) = sign_in_reach(stage, hints).filter(|_| !progress.won) {
        painter.notice(Edge::Bottom(bottom), PAPER, text);
    }
}

fn sign_in_reach<'a>(stage: &Stage, hints: &'a Hints) -> Option<&'a str> {
    let reality = stage.progress().reality();
    possessed(stage).find_map(|(mind, _, area)| {
        let reach = Rect { y: area.y - CELL, height: area.height + 2 * CELL, ..area.widened(2 * CELL) };
        let near = stage
            .resources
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
fn roster(painter: &mut Painter, stage: &Stage) -> i32 {
    const SLOT: i32 = 24;
    let width = stage.resources.agents.len() as i32 * SLOT + 2;
    painter.plate(Rect::new(4, TOP, width, HEIGHT));
    for ((index, &id), x) in stage.resources.agents.iter().enumerate().zip((5..).step_by(SLOT as usize)) {
        let mind = possessed(stage).find(|(_, own, _)| *own == index).map(|(mind, ..)| usize::from(mind.player));
        if let Some(player) = mind {
            painter.outline(Rect::new(x, TOP + 1, SLOT, HEIGHT - 2), MIND_COLORS[player]);
        }
        painter.tinted(painter.sprites.head, [x + 3, TOP + 4], COLORS[index]);
        painter.text([x + 18, TOP + 3], Align::Center, if mind.is_some() { PAPER } else { FAINT }, index + 1);
        if stage.get::<Body>(id).in_goal {
            painter.sprite(painter.sprites.check, [x + 3, TOP + 9]);
        }
    }
    4 + width
}

/// Both of an agent's abilities, with the present one bright and named.
fn abilities(painter: &mut Painter, left: i32, agent: Agent, reality: Reality, color: Color) -> i32 {
    if (agent.in_a, agent.in_b) == (Ability::None, Ability::None) {
        return left;
    }
    let name = ability_name(agent.ability(reality));
    let area = Rect::new(left + 3, TOP, 64 + painter.width(name), HEIGHT);
    painter.plate(area);
    for (side, x) in Reality::BOTH.into_iter().zip([area.x + 3, area.x + 32]) {
        let shade = Color::WHITE.with_alpha(if side == reality { 255 } else { 110 });
        painter.tinted(painter.sprites.reality_icon(side), [x, TOP + 3], shade);
        painter.tinted(painter.sprites.ability_icon(agent.ability(side)), [x + 13, TOP + 3], shade);
    }
    painter.text([area.x + 61, TOP + 3], Align::Left, color, name);
    area.right()
}
