//! Tests that run the game in a real window, frame by frame, and tests of the player's files.

mod faults;
mod files;
mod play;

use super::*;
use crate::game::rules::components::Body;
use crate::platform::tests::{has_own_display, run};

const TICK: Duration = Duration::from_nanos(16_666_667);

struct Rig {
    app: App,
    home: tempfile::TempDir,
}

impl Rig {
    fn new(opening: Opening) -> Self {
        let home = tempfile::tempdir().unwrap();
        let mut rig =
            Self { app: App::new(opening, home.path().to_owned(), crate::adapter::is_software()).unwrap(), home };
        run("xdotool", "mousemove 640 700");
        rig.frames(3);
        rig
    }

    fn on_level(name: &str) -> Self {
        Self::new(Opening::Level { level: Box::new(Level::find(name).unwrap()), script: None, record: None })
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

    fn page(&self) -> Option<Page> {
        self.app.menus.last().map(|(page, _)| *page)
    }

    fn agent_x(&self) -> i32 {
        self.app.stage().get::<Body>(self.app.stage().facts.agents[0]).area.x
    }

    fn file(&self, name: &str) -> String {
        std::fs::read_to_string(self.home.path().join(name)).unwrap()
    }
}
