//! Draws the agents, and the marks over their heads.

use glam::IVec2;

use super::captions::Captions;
use super::painter::{Align, BOTTOM_BAR, GOLD, INK, Painter, TOP_BAR, tile};
use super::sprites::AgentClip;
use super::{SCREEN, possessed};
use crate::game::Act;
use crate::game::rules::components::*;
use crate::game::rules::layout::Kind;
use crate::game::rules::{Clip, MOST_AGENTS, REACH, Stage};
use twinscape::map::Color;

pub const COLORS: [Color; MOST_AGENTS] = [
    Color::rgb(255, 104, 84),
    Color::rgb(84, 190, 255),
    Color::rgb(255, 214, 72),
    Color::rgb(120, 224, 110),
    Color::rgb(232, 124, 255),
    Color::rgb(255, 160, 60),
    Color::rgb(80, 236, 212),
    Color::rgb(255, 156, 190),
    Color::rgb(164, 150, 255),
];
/// The wisp of each player's mind.
pub const MIND_COLORS: [Color; 2] = [Color::rgb(255, 250, 200), Color::rgb(140, 255, 230)];
/// From an agent's box to its sprite.
const SPRITE_OFFSET: IVec2 = IVec2::new(-6, -8);

/// What a hint's agents are tinted with.
const GHOSTLY: Color = Color::rgba(175, 225, 255, 230);

/// Which picture an agent has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub state: State,
    pub frame: usize,
    pub mirrored: bool,
}

impl Pose {
    pub fn of(stage: &Stage, index: usize) -> Self {
        let id = stage.resources.agents[index];
        let Animation { state, age, .. } = stage.get(id);
        Self {
            state,
            frame: (age / Clip::of(state).ticks_per_frame).into(),
            mirrored: stage.get::<Agent>(id).facing < 0,
        }
    }
}

/// `colors` are for its body and its trim.
pub fn body(painter: &mut Painter, clip: &AgentClip, pose: Pose, corner: IVec2, colors: [Color; 2]) {
    for (strip, color) in [&clip.body, &clip.trim].into_iter().zip(colors) {
        let mut sprite = tile(strip[pose.frame % strip.len()], corner + SPRITE_OFFSET).tinted(color);
        sprite.mirrored = pose.mirrored;
        painter.pen.put(sprite);
    }
}

/// The agents that are possessed, or else those that sleep.
pub fn bodies(painter: &mut Painter, stage: &Stage, corners: &[IVec2], age: u32, awake: bool, ghostly: bool) {
    let sprites = painter.sprites;
    for index in 0..stage.resources.agents.len() {
        if possessed(stage).any(|(_, own, _)| own == index) != awake {
            continue;
        }
        let (clip, pose) = match Pose::of(stage, index) {
            pose if pose.state == State::Idle && !awake => {
                (&sprites.asleep, Pose { frame: age as usize / 40 + index, ..pose })
            }
            pose => (sprites.agent(pose.state), pose),
        };
        let tint = if ghostly { GHOSTLY } else { Color::WHITE };
        body(painter, clip, pose, corners[index], [tint, COLORS[index].with_alpha(tint.a)]);
    }
}

/// `corners` are on the screen. An agent that is out of view has its mark at the nearest edge.
pub fn marks(painter: &mut Painter, stage: &Stage, corners: &[IVec2], captions: &Captions, age: u32) {
    let areas = || stage.resources.agents.iter().map(|&id| stage.get::<Body>(id).area);
    for (index, area) in areas().enumerate() {
        let over = corners[index] + IVec2::new(area.width / 2, -18);
        let at = over.clamp(IVec2::new(8, TOP_BAR + 3), SCREEN - IVec2::new(8, BOTTOM_BAR + 10));
        // Under the top bar there is no room over its head.
        let at = at + IVec2::X * if (TOP_BAR - area.height..TOP_BAR + 10).contains(&corners[index].y) { 14 } else { 0 };
        let carries = areas().any(|other| other.overlaps(&area.moved(0, -area.height)));
        match possessed(stage).find(|(_, own, _)| *own == index) {
            Some((mind, ..)) => {
                let bob = [0, -1, -2, -1][age as usize / 10 % 4];
                let corner = at + IVec2::new(-4, 1 + bob);
                for side in [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y] {
                    painter.tinted(painter.sprites.mind, corner + side, INK.with_alpha(150));
                }
                painter.tinted(painter.sprites.mind, corner, MIND_COLORS[usize::from(mind.player)]);
                if let Some((action, verb)) = offer(stage, index, area) {
                    let label = captions.label(usize::from(mind.player), action);
                    let width = painter.width(format_args!("{label} {verb}")) + 7;
                    let x = at.x.clamp(width / 2, (SCREEN.x - width / 2).max(width / 2));
                    let y = (at.y + 38).min(SCREEN.y - BOTTOM_BAR - 13);
                    painter.plate(Rect::new(x - width / 2, y, width, 13));
                    painter.text(
                        [x + 1, y + 1],
                        Align::Center,
                        super::painter::PAPER,
                        format_args!("[{label}] {verb}"),
                    );
                }
            }
            None if carries => {}
            None => {
                painter.plate(Rect::new(at.x - 5, at.y - 2, 10, 11));
                painter.text(
                    [at.x + 1, at.y - 2],
                    Align::Center,
                    if at == over { COLORS[index] } else { GOLD },
                    index + 1,
                );
            }
        }
    }
}

/// What the agent could work from where it stands.
fn offer(stage: &Stage, index: usize, area: Rect) -> Option<(Act, &'static str)> {
    let agent = stage.get::<Agent>(stage.resources.agents[index]);
    let reality = stage.progress().reality();
    let near = stage.resources.layout.things.iter().zip(stage.resources.things.iter());
    let mut near =
        near.filter(|(thing, _)| thing.presence.includes(reality) && thing.area.overlaps(&area.widened(REACH)));
    near.find_map(|(thing, &id)| match (&thing.kind, agent.ability(reality)) {
        (Kind::Switch { .. }, _) => Some((Act::Interact, "pull")),
        (Kind::Node { abilities }, _) if *abilities != [agent.in_a, agent.in_b] => Some((Act::Interact, "take")),
        (Kind::Tree, Ability::Axe) if stage.get::<Tree>(id).fallen == 0 => Some((Act::Ability, "chop")),
        (Kind::Door { locked: true, .. }, Ability::Keycard) if !stage.get::<Gate>(id).open => {
            Some((Act::Ability, "unlock"))
        }
        _ => None,
    })
}
