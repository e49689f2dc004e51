//! The game in a window. [`App`] owns the level, the menus, the input contexts and the files.

mod auto_light;
mod collision_boxes;
mod demonstration;
mod draw;
mod flow;
mod menus;
mod overlay;
mod own_levels;
mod saves;
mod screen;
mod session;
mod sound;
mod story;
#[cfg(test)]
mod tests;
mod tick;
mod transport;
mod world_map;

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::present::captions::{Captions, PromptDevice};
use super::rules::{MOST_PLAYERS, RATE, Stage};
use super::{Act, Level};
use crate::refusals::Refusals;
use auto_light::AutoLight;
use menus::Menu;
use menus::control_card::ControlCard;
use menus::pages::{MenuAction, Page};
use menus::rebinder::Rebinder;
use overlay::Overlay;
use saves::{LightChoice, Saves, Setting};
use screen::Screen;
use session::{Driver, Session};
use sound::Soundtrack;
use twinscape::Result;
use twinscape::input::Input;
use twinscape::map::Image;
use twinscape::platform::{Window, WindowEvent};
use twinscape::profile::{self, Allocations};
use twinscape::render::{FrameStats, Gpu};
use twinscape::sim::{FixedStep, Playback, Script};
use world_map::WorldMap;

/// A slow frame runs at most this many ticks.
const MOST_CATCH_UP: u32 = 8;

/// What the window opens on.
pub enum StartScreen<'a> {
    Title,
    Level { level: Box<Level>, script: Option<Script<Act>>, record: Option<&'a Path> },
    Replay(Box<Playback<Stage>>),
}

pub struct App {
    screen: Screen,
    refusals: Refusals,
    sound: Soundtrack,
    window: Window,
    input: Input<Act>,
    step: FixedStep,
    auto_light: AutoLight,
    saves: Saves,
    session: Session,
    /// The last is on top.
    menus: Vec<(Page, Menu<MenuAction>)>,
    /// While its page is open.
    world_map: Option<WorldMap>,
    control_card: ControlCard,
    rebinder: Rebinder,
    overlay: Overlay,
    captions: Captions,
    help: String,
    /// What the captions were made for.
    devices: Option<[PromptDevice; MOST_PLAYERS]>,
    /// The number of players that pads were assigned for, and the most pads that they have had.
    player_count: usize,
    most_pads: usize,
    pointer: Option<[f32; 2]>,
    won_for: u32,
    best_before: Option<u32>,
    message_age: usize,
    /// What stands before a code to make it a link, in a browser.
    link: String,
    running: bool,
}

impl App {
    /// `folder` holds the player's settings and progress.
    pub fn new(start_screen: StartScreen, folder: PathBuf, software: bool) -> Result<Self> {
        Self::in_window(Window::open(&crate::window::options(software))?, start_screen, folder)
    }

    pub fn in_window(window: Window, start_screen: StartScreen, folder: PathBuf) -> Result<Self> {
        let mut saves = Saves::open(folder);
        let session = match start_screen {
            StartScreen::Title => Session::title()?,
            StartScreen::Replay(playback) => Session::replay(*playback)?,
            StartScreen::Level { mut level, script, record } => {
                level.layout.players = script.as_ref().map_or(saves.settings.players(), Script::players);
                Session::play(*level, script, record)?
            }
        };
        let mut app = Self {
            screen: Screen::new(&window)?,
            refusals: Refusals::default(),
            sound: Soundtrack::open(&window)?,
            auto_light: AutoLight::new(window.gpu().device().adapter_info().device_type == wgpu::DeviceType::Cpu),
            window,
            input: Input::new(saves.bindings()?),
            step: FixedStep::new(RATE, MOST_CATCH_UP),
            saves,
            session,
            menus: Vec::new(),
            world_map: None,
            control_card: ControlCard::default(),
            rebinder: Rebinder::default(),
            overlay: Overlay::default(),
            captions: Captions::default(),
            help: String::new(),
            devices: None,
            player_count: 0,
            most_pads: 0,
            pointer: None,
            won_for: 0,
            best_before: None,
            message_age: 0,
            link: String::new(),
            running: true,
        };
        app.welcome_session()?;
        if app.saves.settings.on(Setting::Fullscreen) {
            app.apply_fullscreen();
        }
        if matches!(app.session.driver, Driver::Title(_)) {
            app.open(Page::Title)?;
        }
        Ok(app)
    }

    /// Plays until the window is closed.
    pub async fn run(&mut self) -> Result<()> {
        // Loading was no part of the game's time.
        let mut outcome = self.window.next_frame().await.map(drop);
        while self.running && outcome.is_ok() {
            self.window.wait_for_turn();
            outcome = self.window.next_frame().await.and_then(|elapsed| self.frame(elapsed)).map(drop);
        }
        outcome.and(self.session.finish_recording())
    }

    /// Takes events, runs the ticks that `elapsed` makes due, and draws. Returns what that allocated.
    pub fn frame(&mut self, elapsed: Duration) -> Result<Allocations> {
        let (mut allocations, overlays) = Allocations::during(|| {
            let mut left_fullscreen = false;
            let mut given = Vec::new();
            self.window.poll(|event| match event {
                WindowEvent::Input(event) => self.input.push(event),
                WindowEvent::Quit => self.running = false,
                WindowEvent::LeftFullscreen => left_fullscreen = true,
                WindowEvent::Pasted(_) | WindowEvent::Dropped(_) | WindowEvent::Received(_) => given.push(event),
                _ => {}
            });
            given.into_iter().try_for_each(|event| self.receive(event))?;
            if left_fullscreen && self.saves.settings.on(Setting::Fullscreen) {
                self.adjust(Setting::Fullscreen, 0)?;
            }
            if matches!(self.session.driver, Driver::Players(_)) && self.session.watch.changed() {
                self.reload()?;
            }
            let speed = if self.menus.is_empty() { self.saves.settings.share(Setting::Speed) } else { 1.0 };
            for _ in 0..self.step.advance(elapsed.mul_f64(speed.into())) {
                if self.running {
                    self.tick()?;
                }
            }
            let chosen = self.saves.settings.light();
            if chosen == LightChoice::Auto {
                self.auto_light.watch(elapsed);
            }
            self.session.presenter.light = chosen.quality(self.auto_light.quality());
            self.draw()
        });
        allocations.own -= overlays?.own;
        self.overlay.end_frame(elapsed, allocations);
        profile::end_frame(allocations);
        Ok(allocations)
    }

    pub fn is_running(&self) -> bool {
        self.running
    }

    pub fn stage(&self) -> &Stage {
        self.session.stage()
    }

    /// The last frame, at the game's own size.
    pub fn picture(&self) -> Result<Image> {
        self.screen.picture.read()
    }

    pub fn gpu(&self) -> &Gpu {
        self.window.gpu()
    }

    pub fn stats(&self) -> FrameStats {
        self.screen.renderer.stats()
    }
}
