//! `twinscape play`: one level, in a window or without one.

use std::path::PathBuf;

use super::{Adapter, say};
#[cfg(feature = "window")]
use crate::game::app::StartScreen;
use crate::game::headless::{self, HeadlessRenderer};
use crate::game::rules::components::{Agent, Body, Gate, Obstacle};
use crate::game::rules::{CELL, MOST_PLAYERS, Stage};
use crate::game::{Act, Level, timing, verify};
use twinscape::ErrorContext;
use twinscape::sim::{Recorder, Script, Simulation};
use twinscape::{Error, Result};

#[derive(clap::Args)]
pub struct Play {
    /// A level's name or number, a code, or a map file, which is reloaded when it is saved
    level: String,
    /// Play these inputs: each line a number of ticks and the actions held, as in "18 right jump"
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// Write a recording
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Open no window; play the script, or else a code's proof, at once and print {"won", "ticks", "hash"}
    #[arg(long)]
    headless: bool,
    /// Save the last frame
    #[arg(long, value_name = "PNG")]
    screenshot: Option<PathBuf>,
    /// Save the whole run as an animated PNG
    #[arg(long, value_name = "PNG", requires_all = ["headless", "script"])]
    animation: Option<PathBuf>,
    /// After each line of the script, print where the agents are to stderr
    #[arg(long, requires = "headless")]
    trace: bool,
    /// Also check that the script fails without the level's features, and that hopping right does not win
    #[arg(long, requires_all = ["headless", "script"])]
    verify: bool,
    /// Also check that no press of the script must be timed closer than six ticks
    #[arg(long, requires_all = ["headless", "script"])]
    timing: bool,
}

impl Play {
    pub(super) fn run(self, adapter: Adapter) -> Result<()> {
        let mut level = super::find_level(&self.level)?;
        for output in [&self.record, &self.screenshot, &self.animation].into_iter().flatten() {
            super::keep_inputs(output, level.files.iter().chain(&self.script).map(PathBuf::as_path))?;
        }
        let script = self.script.as_ref().map(Script::<Act>::open).transpose()?;
        let script = script.or(level.proof.take().filter(|_| self.headless));
        level.layout.players = script.as_ref().map_or(1, Script::players);
        if let Some(path) = self.script.as_ref().filter(|_| level.layout.players > MOST_PLAYERS) {
            return Err(Error::file(
                path,
                format!("it has {} players, and the game at most {MOST_PLAYERS}", level.layout.players),
            ));
        }
        if self.headless {
            return self.run_headless(level, &script.map_or_else(|| "".parse(), Ok)?, adapter);
        }
        with_window!({
            let scripted = script.is_some();
            let mut app =
                adapter.app(StartScreen::Level { level: Box::new(level), script, record: self.record.as_deref() })?;
            pollster::block_on(app.run())?;
            if scripted {
                say(headless::report(app.stage()))?;
            }
            self.screenshot.map_or(Ok(()), |path| app.picture()?.save(path))
        })
    }

    fn run_headless(&self, level: Level, script: &Script<Act>, adapter: Adapter) -> Result<()> {
        let verdict =
            if self.verify { verify::verify(&level, script, false).map(drop).in_file(level.name()) } else { Ok(()) };
        let timed = || if self.timing { timing::check(&level.layout, script).in_file(level.name()) } else { Ok(()) };
        let verdict = verdict.and_then(|()| timed());
        let mut stage = Stage::begin(&level.layout)?;
        let mut recorder = self.record.as_ref().map(|path| Recorder::create(path, &level.layout)).transpose()?;
        let draws = self.screenshot.is_some() || self.animation.is_some();
        let gpu = draws.then(|| adapter.open()).transpose()?;
        let for_screenshot = gpu.as_ref().filter(|_| self.screenshot.is_some());
        let mut renderer = for_screenshot.map(|gpu| HeadlessRenderer::new(gpu, level.clone(), &stage)).transpose()?;
        let mut events = Vec::new();
        for (line, end) in script.lines() {
            while stage.ticks < end && !stage.progress().won {
                events.clear();
                events.extend(script.events_after(stage.ticks));
                stage.step(&events);
                recorder.as_mut().map_or(Ok(()), |recorder| recorder.record(&events, &stage))?;
                renderer.iter_mut().for_each(|renderer| renderer.tick(&stage));
            }
            if self.trace {
                complain!("line {line}: {}", describe(&stage));
            }
            if stage.progress().won {
                break;
            }
        }
        recorder.map_or(Ok(()), |recorder| recorder.finish(&stage))?;
        if draws {
            super::leave_no_drafts_when_interrupted();
        }
        if let Some((renderer, path)) = renderer.as_mut().zip(self.screenshot.as_ref()) {
            renderer.picture(&stage)?.save(path)?;
        }
        if let Some((gpu, path)) = gpu.as_ref().zip(self.animation.as_ref()) {
            headless::save_animation(gpu, level, script, stage.ticks, path)?;
        }
        say(headless::report(&stage))?;
        verdict
    }
}

/// The state in one line. Places are the column and row of a top left corner, with an agent's column that of the
/// cell that it is centred on.
fn describe(stage: &Stage) -> String {
    let cells = |pixels: i32| f64::from(pixels) / f64::from(CELL);
    let progress = stage.progress();
    let mut line = format!("tick {}, reality {:?}", stage.ticks, progress.reality());
    for (agent, body) in &mut stage.world.query::<(&Agent, &Body)>() {
        let column = cells(body.area.center()[0] - CELL / 2);
        let row = cells(body.area.y);
        let goal = if body.in_goal { " in goal" } else { "" };
        line += &format!(
            " | {} ({column:.2}, {row:.2}) {:?} {:?}/{:?}{goal}",
            agent.number, agent.state, agent.in_a, agent.in_b
        );
    }
    for (_, Obstacle { place, .. }) in stage.world.query::<(&Gate, &Obstacle)>().iter().filter(|(gate, _)| gate.open) {
        line += &format!(" | open ({}, {})", cells(place.area.x), cells(place.area.y));
    }
    line
}
