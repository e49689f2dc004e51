//! One tick of the program. Input comes first (the overlay's capture, the hold timer, menus), and then the level.

use std::time::Duration;

use glam::{IVec2, Vec2};

use super::menu::Steering;
use super::overlay::Mode;
use super::pages::Page;
use super::session::Driver;
use super::settings::Setting;
use super::sound::Chime;
use super::{App, transport};
use crate::Result;
use crate::game::rules::MOST_PLAYERS;
use crate::game::rules::components::{Agent, Cue, Mind};
use crate::game::show::SCREEN;
use crate::game::{Act, campaign};
use crate::input::Event;
use crate::profile::zone;
use crate::render::upscale;

/// A menu direction that is held repeats after this many ticks, and then this often.
const REPEAT: (u32, u32) = (20, 5);
/// How long a win is savoured before its menu opens.
const WIN_TICKS: u32 = 45;
/// The rewind sound's length.
const REWIND_GRAIN_TICKS: u64 = 15;
/// Strength and milliseconds.
const RUMBLES: [(Cue, f32, u64); 6] = [
    (Cue::Lost, 0.9, 250),
    (Cue::Refuse, 0.5, 120),
    (Cue::Chop, 0.6, 150),
    (Cue::Shift, 0.3, 90),
    (Cue::Dash, 0.35, 80),
    (Cue::Land, 0.12, 40),
];

impl App {
    pub(super) fn tick(&mut self) -> Result<()> {
        let steering = {
            let _zone = zone("input");
            self.seat_players();
            self.input.tick();
            self.tick_window_keys()?;
            self.steering()
        };
        let playing = matches!(self.session.driver, Driver::Players(_));
        if !self.menus.is_empty() {
            self.tick_menu(&steering)?;
        } else if playing && self.won_for == 0 && (self.pressed(Act::Pause) || self.input.interrupted()) {
            self.open(Page::Pause)?;
        } else if !playing && (self.pressed(Act::Pause) || self.pressed(Act::Back)) {
            self.running = false;
        } else if let Driver::Replay { playback, paused } = &mut self.session.driver {
            transport::steer(playback, paused, &steering).unwrap_or_else(|cause| self.home.say(cause.to_string()));
        }
        if self.menus.is_empty() || matches!(self.session.driver, Driver::Title(_)) {
            self.tick_level()?;
        }
        self.session.show.tick(self.session.driver.stage());
        self.message_age = if self.home.messages.is_empty() { 0 } else { self.message_age + 1 };
        if self.home.messages.first().is_some_and(|message| self.message_age > 120 + 3 * message.len()) {
            self.home.messages.remove(0);
            self.message_age = 0;
        }
        Ok(())
    }

    /// Whether any player has just pressed it.
    pub(super) fn pressed(&self, action: Act) -> bool {
        (0..MOST_PLAYERS).any(|player| self.input.actions(player).just_pressed(action))
    }

    fn tick_window_keys(&mut self) -> Result<()> {
        if let (Mode::Focused, Some(gui)) = (self.overlay.mode, &mut self.screen.gui) {
            self.input.captured().events.iter().for_each(|event| gui.feed(event));
        }
        if self.pressed(Act::Overlay) {
            self.overlay.mode = match self.overlay.mode {
                Mode::Closed => Mode::Focused,
                Mode::Focused => Mode::Watching,
                Mode::Watching => Mode::Closed,
            };
            if let (Mode::Watching, Some(gui)) = (self.overlay.mode, &mut self.screen.gui) {
                gui.feed(&Event::FocusLost);
            }
            self.window.set_text_input(self.overlay.mode == Mode::Focused);
            self.set_contexts();
        }
        if self.pressed(Act::Fullscreen) { self.adjust(Setting::Fullscreen, 0) } else { Ok(()) }
    }

    fn steering(&mut self) -> Steering {
        let repeats = |action: Act| {
            let held = (0..MOST_PLAYERS).map(|player| self.input.actions(player).held_ticks(action));
            i8::from(
                self.pressed(action)
                    || held.into_iter().any(|ticks| ticks > REPEAT.0 && ticks.is_multiple_of(REPEAT.1)),
            )
        };
        let down = repeats(Act::MenuDown) - repeats(Act::MenuUp);
        let right = repeats(Act::MenuRight) - repeats(Act::MenuLeft);
        let confirm = self.pressed(Act::Confirm);
        let click = self.pressed(Act::Click);
        let (corner, scale) = upscale::fit(SCREEN.as_uvec2().into(), self.window.size());
        let pointer: IVec2 = ((Vec2::from(self.input.devices().pointer()) - corner) / scale).floor().as_ivec2();
        let moved = self
            .pointer
            .replace(self.input.devices().pointer())
            .is_some_and(|last| last != self.input.devices().pointer());
        Steering {
            down,
            right,
            confirm,
            click,
            pointer: ((moved && self.overlay.mode != Mode::Focused) || click).then_some(pointer),
        }
    }

    fn tick_level(&mut self) -> Result<()> {
        let stepped = self.session.step(&self.input, self.home.settings.on(Setting::HoldToRun));
        let stepped = stepped.unwrap_or_else(|cause| {
            self.home.say(cause.to_string());
            true
        });
        let progress = self.session.stage().progress();
        self.sound.set_reality(progress.in_b);
        match self.session.driver {
            Driver::Title(_) => return Ok(()),
            Driver::Script(..) if !stepped || progress.won => self.running = false,
            _ => {}
        }
        if stepped {
            self.sound_and_rumble();
        }
        if progress.won && matches!(self.session.driver, Driver::Players(_)) {
            self.won_for += 1;
            if self.won_for == 1 {
                self.session.finish_recording().unwrap_or_else(|cause| self.home.say(cause.to_string()));
                let name = self.session.index.and_then(|index| campaign::entries().nth(index)).map(|entry| entry.name);
                self.best_before = name.and_then(|name| self.home.records.best(name));
                if let Some(name) = name {
                    self.home.save_time(name, progress.clock);
                }
            } else if self.won_for == WIN_TICKS {
                self.open(Page::Won(self.best_before))?;
            }
        }
        Ok(())
    }

    fn sound_and_rumble(&mut self) {
        let stage = self.session.driver.stage();
        if stage.rewinding && stage.ticks.0.is_multiple_of(REWIND_GRAIN_TICKS) {
            self.sound.chime(Chime::Rewind);
        }
        if !stage.advanced {
            return;
        }
        let shared = stage.progress().cues;
        self.sound.cue(stage.world.query::<&Agent>().iter().fold(shared, |cues, agent| cues | agent.cues));
        for mind in stage.world.query::<&Mind>().iter().filter(|_| self.home.settings.on(Setting::Rumble)) {
            let own = usize::from(mind.agent)
                .checked_sub(1)
                .map_or(0, |index| stage.get::<Agent>(stage.facts.agents[index]).cues);
            if let Some(&(_, strength, length)) = RUMBLES.iter().find(|(cue, ..)| (own | shared) & cue.bit() != 0) {
                self.input
                    .pads(mind.player.into())
                    .for_each(|(pad, _)| self.window.rumble(pad, strength, Duration::from_millis(length)));
            }
        }
    }
}
