//! Tests that run the game in a real window, frame by frame, and tests of the player's files.

mod faults;
mod files;
mod journey;
mod own_levels;
mod play;

use super::*;
use crate::game::rules::components::Body;
use crate::support::window::{has_own_display, run};

const TICK: Duration = Duration::from_nanos(16_666_667);

struct Rig {
    app: App,
    saves: tempfile::TempDir,
}

impl Rig {
    fn new(start_screen: StartScreen) -> Self {
        let saves = tempfile::tempdir().unwrap();
        let mut rig = Self {
            app: App::new(start_screen, saves.path().to_owned(), crate::support::adapter::is_software()).unwrap(),
            saves,
        };
        run("xdotool", "mousemove 640 700");
        rig.frames(3);
        rig
    }

    fn on_level(name: &str) -> Self {
        Self::new(StartScreen::Level { level: Box::new(Level::find(name).unwrap()), script: None, record: None })
    }

    fn frames(&mut self, count: u32) {
        (0..count).for_each(|_| _ = self.app.frame(TICK).unwrap());
    }

    /// Real events, as `xdotool` arguments parted by commas, with two frames after each.
    fn x(&mut self, steps: &str) {
        for step in steps.split(", ") {
            run("xdotool", step);
            self.frames(2);
        }
    }

    fn click_overlay(&mut self, [x, y]: [u32; 2]) {
        self.x(&format!("mousemove {x} {y}, click 1"));
        // Its sections take a moment to open and close.
        std::thread::sleep(Duration::from_millis(300));
        self.frames(3);
    }

    fn page(&self) -> Option<Page> {
        self.app.page()
    }

    fn agent_x(&self) -> i32 {
        self.app.stage().get::<Body>(self.app.stage().resources.agents[0]).area.x
    }

    fn file(&self, name: &str) -> String {
        std::fs::read_to_string(self.saves.path().join(name)).unwrap()
    }
}
