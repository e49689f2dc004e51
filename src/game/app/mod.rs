//! The game in a window. [`App`] is the scene script: it owns the level, the menus, the input contexts and the files.

mod collision_boxes;
mod draw;
mod flow;
mod home;
mod menu;
mod overlay;
mod pages;
mod rebinder;
mod records;
mod screen;
mod session;
mod settings;
mod sound;
mod stand_in;
#[cfg(test)]
mod tests;
mod tick;
mod transport;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::rules::{MOST_PLAYERS, RATE, Stage};
use super::show::hints::{Hands, Hints};
use super::{Act, Level};
use crate::Result;
use crate::input::Input;
use crate::map::Image;
use crate::platform::{Window, WindowEvent, WindowOptions};
use crate::profile::{self, Allocations};
use crate::render::{FrameStats, Gpu};
use crate::sim::{FixedStep, Playback, Script};
use home::Home;
use menu::Menu;
use overlay::Overlay;
use pages::{Command, Page};
use rebinder::Rebinder;
use screen::Screen;
use session::{Driver, Session};
use settings::Setting;
use sound::Sound;

/// A slow frame runs at most this many ticks.
const MOST_CATCH_UP: u32 = 8;

/// What the window opens on.
pub enum Opening<'a> {
    Title,
    Level { level: Box<Level>, script: Option<Script<Act>>, record: Option<&'a Path> },
    Replay(Box<Playback<Stage>>),
}

pub struct App {
    screen: Screen,
    sound: Sound,
    window: Window,
    input: Input<Act>,
    step: FixedStep,
    home: Home,
    session: Session,
    /// The last is on top.
    menus: Vec<(Page, Menu<Command>)>,
    rebinder: Rebinder,
    overlay: Overlay,
    hints: Hints,
    help: String,
    /// What the hints were made for.
    hands: Option<[Hands; MOST_PLAYERS]>,
    /// The number of players, and the most pads that they have had.
    seated: (usize, usize),
    pointer: Option<[f32; 2]>,
    won_for: u32,
    best_before: Option<u32>,
    message_age: usize,
    running: bool,
}

impl App {
    /// `folder` holds the player's settings and progress.
    pub fn new(opening: Opening, folder: PathBuf, software: bool) -> Result<Self> {
        let window = Window::open(&WindowOptions { software, ..WindowOptions::new("Twinscape", [1280, 720]) })?;
        let mut home = Home::open(folder);
        let session = match opening {
            Opening::Title => Session::title()?,
            Opening::Replay(playback) => Session::replay(*playback)?,
            Opening::Level { mut level, script, record } => {
                level.layout.players = script.as_ref().map_or(home.settings.players(), Script::players);
                Session::play(*level, script, record)?
            }
        };
        let mut app = Self {
            screen: Screen::new(&window),
            sound: Sound::open(&window)?,
            window,
            input: Input::new(home.bindings()?),
            step: FixedStep::new(RATE, MOST_CATCH_UP),
            home,
            session,
            menus: Vec::new(),
            rebinder: Rebinder::default(),
            overlay: Overlay::default(),
            hints: Hints::default(),
            help: String::new(),
            hands: None,
            seated: (0, 0),
            pointer: None,
            won_for: 0,
            best_before: None,
            message_age: 0,
            running: true,
        };
        app.apply_settings();
        app.set_contexts();
        if app.home.settings.on(Setting::Fullscreen) {
            app.apply_fullscreen();
        }
        if matches!(app.session.driver, Driver::Title(_)) {
            app.open(Page::Title)?;
        }
        Ok(app)
    }

    /// Plays until the window is closed.
    pub fn run(&mut self) -> Result<()> {
        let mut last = Instant::now();
        while self.running {
            let now = Instant::now();
            self.frame(now - std::mem::replace(&mut last, now))?;
        }
        self.session.finish_recording()
    }

    /// Takes events, runs the ticks that `elapsed` makes due, and draws. Returns what that allocated.
    pub fn frame(&mut self, elapsed: Duration) -> Result<Allocations> {
        let (mut allocations, overlays) = Allocations::during(|| {
            self.window.poll(|event| match event {
                WindowEvent::Input(event) => self.input.push(event),
                WindowEvent::Quit => self.running = false,
                WindowEvent::Dropped(_) => {}
            });
            if matches!(self.session.driver, Driver::Players(_)) && self.session.watch.changed() {
                self.reload()?;
            }
            let speed = if self.menus.is_empty() { self.home.settings.share(Setting::Speed) } else { 1.0 };
            for _ in 0..self.step.advance(elapsed.mul_f64(speed.into())) {
                if self.running {
                    self.tick()?;
                }
            }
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
        self.screen.upscale.picture.read(self.window.gpu())
    }

    pub fn gpu(&self) -> &Gpu {
        self.window.gpu()
    }

    pub fn stats(&self) -> FrameStats {
        self.screen.renderer.stats()
    }
}
