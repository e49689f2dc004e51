//! The HUD: a bar above the level with the agents, the reality and the clock, and one below it for words. The camera keeps
//! the level between them.

use std::fmt::{self, Display};

use super::agents::{COLORS, MIND_COLORS};
use super::captions::Captions;
use super::painter::{ALARM, Align, FAINT, GOLD, PAPER, Painter, TOP_BAR};
use super::{SCREEN, possessed};
use crate::game::Act;
use crate::game::rules::components::{Ability, Agent, Body, Rect, State};
use crate::game::rules::{CELL, RATE, Stage};
use twinscape::map::{Color, Reality};

/// Where icons and text stand in the top bar.
const TOP: i32 = 4;
const ICON: i32 = 13;
/// An agent's head and number.
const HEAD: i32 = 24;
/// With more agents than this, there is no room for the sun and moon beside their abilities.
const MOST_IN_FULL: usize = 4;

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

pub fn top(painter: &mut Painter, stage: &Stage, captions: &Captions) {
    let progress = stage.progress();
    painter.top_bar();
    let clock = SCREEN.x - 66;
    painter.sprite(if stage.rewinding { painter.sprites.rewind } else { painter.sprites.clock }, [clock, TOP]);
    let color = if stage.rewinding { GOLD } else { PAPER };
    painter.text([clock + 15, TOP], Align::Left, color, Clock(progress.clock.into()));

    let name = if progress.in_b { "Night" } else { "Day" };
    let key = captions.label(0, Act::Switch);
    let reality = clock - 28 - painter.width(format_args!("Night  {key}"));
    painter.sprite(painter.sprites.reality_icon(progress.reality()), [reality, TOP]);
    painter.text([reality + 15, TOP], Align::Left, PAPER, format_args!("{name}  [{key}]"));

    let mut left = (0..stage.resources.agents.len()).fold(3, |left, index| slot(painter, stage, index, left)) + 4;
    for (mind, index, _) in possessed(stage) {
        let name = ability_name(stage.get::<Agent>(stage.resources.agents[index]).ability(progress.reality()));
        if left + painter.width(name) < reality {
            painter.text([left, TOP], Align::Left, MIND_COLORS[usize::from(mind.player)], name);
            left += painter.width(name) + 8;
        }
    }
}

/// An agent's head and number, a tick once it is in a goal, and its abilities with the present one bright. Returns its right edge.
fn slot(painter: &mut Painter, stage: &Stage, index: usize, left: i32) -> i32 {
    let id = stage.resources.agents[index];
    let agent = stage.get::<Agent>(id);
    let player = possessed(stage).find(|(_, own, _)| *own == index).map(|(mind, ..)| usize::from(mind.player));
    painter.tinted(painter.sprites.head, [left + 3, TOP + 1], COLORS[index]);
    painter.text([left + 18, TOP], Align::Center, if player.is_some() { PAPER } else { FAINT }, index + 1);
    if stage.get::<Body>(id).in_goal {
        painter.sprite(painter.sprites.check, [left + 3, TOP + 3]);
    }
    let differs = agent.in_a != agent.in_b;
    let shown = if differs { 2 } else { usize::from(agent.in_a != Ability::None) };
    let mut right = left + HEAD;
    for side in Reality::BOTH.into_iter().take(shown) {
        let shade = Color::WHITE.with_alpha(if differs && side != stage.progress().reality() { 110 } else { 255 });
        let has_room = differs && stage.resources.agents.len() <= MOST_IN_FULL;
        let sky = has_room.then(|| painter.sprites.reality_icon(side));
        for icon in sky.into_iter().chain([painter.sprites.ability_icon(agent.ability(side))]) {
            painter.tinted(icon, [right, TOP], shade);
            right += ICON;
        }
    }
    let frame = player.map_or(FAINT.with_alpha(50), |player| MIND_COLORS[player]);
    painter
        .outline(Rect::new(left, 1, right - left, TOP_BAR - 3), if agent.state == State::Lost { ALARM } else { frame });
    right + 1
}

/// What has gone wrong, or a sign, or else the level's `title` with a `note`.
pub fn bottom(painter: &mut Painter, stage: &Stage, captions: &Captions, [title, note]: [&str; 2], refused: bool) {
    let progress = stage.progress();
    if progress.failed {
        painter.bottom_bar(PAPER, &captions.lost);
    } else if refused {
        painter.bottom_bar(ALARM, format_args!("Robot {} would be inside something solid.", progress.obstructed));
    } else if let Some(text) = sign_in_reach(stage, captions).filter(|_| !progress.won) {
        painter.bottom_bar(PAPER, text);
    } else {
        let y = painter.bottom_bar(PAPER, "");
        painter.text([6, y], Align::Left, FAINT, format_args!("[{title}]    {note}"));
        painter.text([SCREEN.x - 6, y], Align::Right, FAINT, &captions.help);
    }
}

fn sign_in_reach<'a>(stage: &Stage, captions: &'a Captions) -> Option<&'a str> {
    let reality = stage.progress().reality();
    possessed(stage).find_map(|(mind, _, area)| {
        let reach = Rect { y: area.y - CELL, height: area.height + 2 * CELL, ..area.widened(2 * CELL) };
        let things = stage.resources.layout.things.iter().enumerate();
        let near = things.filter(|(_, thing)| thing.presence.includes(reality) && thing.area.overlaps(&reach));
        let signs =
            near.map(|(index, thing)| (thing.area.x.abs_diff(area.x), captions.sign(usize::from(mind.player), index)));
        signs.filter(|(_, text)| !text.is_empty()).min().map(|(_, text)| text)
    })
}
