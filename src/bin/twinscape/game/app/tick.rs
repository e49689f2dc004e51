//! One tick of the program. Input comes first (the overlay's capture, the hold timer, menus), and then the level.

use std::time::Duration;

use glam::DVec2;

use super::menus::MenuInput;
use super::menus::pages::Page;
use super::overlay::Mode;
use super::saves::Setting;
use super::session::{Driver, Scene};
use super::sound::Effect;
use super::{App, transport};
use crate::game::Act;
use crate::game::rules::MOST_PLAYERS;
use crate::game::rules::components::{Agent, Cue, Mind};
use twinscape::Result;
use twinscape::input::Event;
use twinscape::profile::zone;
use twinscape::render::ScreenPos;

/// A menu direction that is held repeats after this many ticks, and then this often.
const REPEAT_AFTER: u32 = 20;
const REPEAT_EVERY: u32 = 5;
/// How long a win is savoured before its menu opens.
const WIN_TICKS: u32 = 45;
const ENDING_TICKS: u32 = 240;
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
        let menu_input = {
            let _zone = zone("input");
            self.assign_pads();
            self.input.tick();
            self.tick_window_keys()?;
            self.menu_input()
        };
        let playing = matches!(self.session.driver, Driver::Players(_));
        if !self.menus.is_empty() {
            self.tick_menu(&menu_input)?;
        } else if playing && self.won_for == 0 && (self.pressed(Act::Pause) || self.input.interrupted()) {
            self.open(Page::Pause)?;
        } else if self.session.scene == Some(Scene::Opening) {
            if [Act::Confirm, Act::Back, Act::Pause, Act::Click].into_iter().any(|action| self.pressed(action)) {
                self.end_opening()?;
            }
        } else if !playing && (self.pressed(Act::Pause) || self.pressed(Act::Back)) {
            self.running = false;
        } else if let Driver::Replay { playback, paused } = &mut self.session.driver {
            transport::steer(playback, paused, &menu_input).unwrap_or_else(|cause| self.saves.say(cause.to_string()));
        }
        if self.menus.is_empty() || matches!(self.session.driver, Driver::Title(_)) {
            self.tick_level()?;
        }
        let is_ghostly = self.page() == Some(Page::Ghost);
        let stage = self
            .session
            .demonstration
            .as_ref()
            .filter(|_| is_ghostly)
            .map_or(self.session.driver.stage(), |it| &it.stage);
        self.session.presenter.ghostly = is_ghostly;
        self.session.presenter.tick(stage);
        self.sound.set_reality(stage.progress().reality());
        self.message_age = if self.saves.messages.is_empty() { 0 } else { self.message_age + 1 };
        if self.saves.messages.first().is_some_and(|message| self.message_age > 120 + 3 * message.len()) {
            self.saves.messages.remove(0);
            self.message_age = 0;
        }
        Ok(())
    }

    pub(super) fn page(&self) -> Option<Page> {
        self.menus.last().map(|(page, _)| *page)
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

    fn menu_input(&mut self) -> MenuInput {
        let repeats = |action: Act| {
            let held = (0..MOST_PLAYERS).map(|player| self.input.actions(player).held_ticks(action));
            i8::from(
                self.pressed(action)
                    || held.into_iter().any(|ticks| ticks > REPEAT_AFTER && ticks.is_multiple_of(REPEAT_EVERY)),
            )
        };
        let down = repeats(Act::MenuDown) - repeats(Act::MenuUp);
        let right = repeats(Act::MenuRight) - repeats(Act::MenuLeft);
        let confirm = self.pressed(Act::Confirm);
        let click = self.pressed(Act::Click);
        let position @ [x, y] = self.input.devices().pointer();
        let moved = self.pointer.replace(position).is_some_and(|last| last != position);
        let point = self.screen.upscaler.picture_from_target(ScreenPos::new(x.into(), y.into()), self.window.size());
        let pointer = DVec2::new(point.x, point.y).floor().as_ivec2();
        MenuInput {
            down,
            right,
            confirm,
            click,
            pointer: ((moved && self.overlay.mode != Mode::Focused) || click).then_some(pointer),
        }
    }

    fn tick_level(&mut self) -> Result<()> {
        let stepped = self.session.step(&self.input, self.saves.settings.on(Setting::HoldToRun));
        let stepped = stepped.unwrap_or_else(|cause| {
            self.saves.say(cause.to_string());
            true
        });
        let progress = self.session.stage().progress();
        match self.session.driver {
            Driver::Title(_) => return Ok(()),
            Driver::Script(..) if !stepped && self.session.scene.is_some() => return self.end_opening(),
            Driver::Script(..) if !stepped || progress.won => self.running = false,
            _ => {}
        }
        if stepped {
            self.sound_and_rumble();
        }
        if progress.won && matches!(self.session.driver, Driver::Players(_)) {
            self.won_for += 1;
            if self.won_for == 1 {
                self.session.finish_recording().unwrap_or_else(|cause| self.saves.say(cause.to_string()));
                self.best_before = self.keep_win(progress.clock);
            } else if self.won_for == WIN_TICKS && self.session.scene.is_none() {
                self.open(Page::Won(self.best_before))?;
            } else if self.won_for == ENDING_TICKS {
                self.open(Page::Credits)?;
            }
        }
        Ok(())
    }

    fn sound_and_rumble(&mut self) {
        let stage = self.session.driver.stage();
        if stage.rewinding && stage.ticks.0.is_multiple_of(REWIND_GRAIN_TICKS) {
            self.sound.play(Effect::Rewind);
        }
        if !stage.advanced {
            return;
        }
        let shared = stage.progress().cues;
        self.sound.play_cues(stage.world.query::<&Agent>().iter().fold(shared, |cues, agent| cues | agent.cues));
        for mind in stage.world.query::<&Mind>().iter().filter(|_| self.saves.settings.on(Setting::Rumble)) {
            let own = usize::from(mind.agent)
                .checked_sub(1)
                .map_or(0, |index| stage.get::<Agent>(stage.resources.agents[index]).cues);
            if let Some(&(_, strength, length)) = RUMBLES.iter().find(|(cue, ..)| (own | shared) & cue.bit() != 0) {
                self.input
                    .pads(mind.player.into())
                    .for_each(|(pad, _)| self.window.rumble(pad, strength, Duration::from_millis(length)));
            }
        }
    }
}
