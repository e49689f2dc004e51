//! A level on the screen, and what drives it: players, a script or a recording.

use std::path::Path;

use super::demonstration::Demonstration;
use crate::game::hints::Hints;
use crate::game::journey::{JOURNEY, Stop};
use crate::game::present::{Presenter, SCREEN};
use crate::game::rules::layout::Layout;
use crate::game::rules::{MOST_PLAYERS, Stage};
use crate::game::scenery::CHAPTERS;
use crate::game::share::{self, Shared};
use crate::game::{Act, Level, assets};
use twinscape::Result;
use twinscape::files::Watcher;
use twinscape::input::{ActionEvent, ActionSet, Input};
use twinscape::sim::{Playback, PlayerEvent, Recorder, Script, Simulation, Tick};

/// On the title screen the reality changes this often, in ticks.
const TITLE_SWITCH_TICKS: u64 = 420;
/// A run with more presses and releases than this makes no proof and no ghost.
const MOST_PRESSES: usize = 1 << 15;

pub enum Driver {
    Players(Box<Stage>),
    Script(Box<Stage>, Script<Act>),
    Title(Box<Stage>),
    Replay { playback: Box<Playback<Stage>>, paused: bool },
}

/// The levels that tell the story and are no part of the campaign. A script plays the opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scene {
    Opening,
    Ending,
}

pub struct Session {
    pub driver: Driver,
    pub presenter: Presenter,
    /// Its place in the campaign, if it has one.
    pub stop: Option<&'static Stop>,
    pub scene: Option<Scene>,
    pub chapter: &'static str,
    pub hints: Hints,
    /// How many of their texts have been asked for, and the ghost of the last.
    pub hints_given: usize,
    pub demonstration: Option<Demonstration>,
    /// What can be shared of a level that is not the campaign's.
    pub own: Option<Shared>,
    /// What was pressed in it, each with the ticks done before. It has room only where players play.
    presses: Vec<(Tick, PlayerEvent<Act>)>,
    pub has_files: bool,
    pub watch: Watcher,
    /// Why its file could not be reloaded, until that works again.
    pub last_error: Option<String>,
    pub wants_retry: bool,
    recorder: Option<Recorder>,
    /// What the stage has been told that each player holds.
    told: [ActionSet<Act>; MOST_PLAYERS],
    events: Vec<PlayerEvent<Act>>,
}

impl Session {
    /// Starts a level for players, or for a script.
    pub fn play(level: Level, script: Option<Script<Act>>, record: Option<&Path>) -> Result<Self> {
        let stage = Box::new(Stage::begin(&level.layout)?);
        let recorder = record.map(|path| Recorder::create(path, &level.layout)).transpose()?;
        let stop = JOURNEY.stop(level.name()).filter(|_| script.is_none() && level.files.is_empty());
        let own = (stop.is_none() && script.is_none()).then(|| Shared::of(&level));
        let presses = Vec::with_capacity(if script.is_none() { MOST_PRESSES } else { 0 });
        let driver = match script {
            Some(script) => Driver::Script(stage, script),
            None => Driver::Players(stage),
        };
        Ok(Self { stop, own, presses, recorder, ..Self::new(level, driver)? })
    }

    pub fn scene(scene: Scene, players: usize) -> Result<Self> {
        let mut level = scene.level()?;
        level.layout.players = players;
        let script =
            (scene == Scene::Opening).then(|| assets::text("assets/levels/opening.txt")?.parse()).transpose()?;
        Ok(Self { scene: Some(scene), own: None, ..Self::play(level, script, None)? })
    }

    pub fn title() -> Result<Self> {
        let level = Level::embedded("assets/levels/title.tmx", "title")?;
        let driver = Driver::Title(Box::new(Stage::begin(&level.layout)?));
        Self::new(level, driver)
    }

    /// The level's pictures are used only if it is still what was recorded.
    pub fn replay(playback: Playback<Stage>) -> Result<Self> {
        let recorded: &Layout = playback.recording().start();
        let found = Level::find(&recorded.level).ok().filter(|level| level.layout.cells == recorded.cells);
        let level = found.map_or_else(|| Level::painted(recorded.clone(), CHAPTERS[0], |_| false), Ok)?;
        Self::new(Level { files: Vec::new(), ..level }, Driver::Replay { playback: Box::new(playback), paused: false })
    }

    fn new(level: Level, driver: Driver) -> Result<Self> {
        Ok(Self {
            has_files: !level.files.is_empty(),
            watch: Watcher::new(&level.files),
            chapter: level.chapter(),
            hints: level.hints.clone(),
            presenter: Presenter::new(level, driver.stage())?,
            driver,
            stop: None,
            scene: None,
            hints_given: 0,
            demonstration: None,
            own: None,
            presses: Vec::new(),
            last_error: None,
            wants_retry: false,
            recorder: None,
            told: [ActionSet::EMPTY; MOST_PLAYERS],
            events: Vec::with_capacity(1024),
        })
    }

    pub fn stage(&self) -> &Stage {
        self.driver.stage()
    }

    /// Runs one tick, and says whether there was one to run. An error ends the recording, or the replay.
    pub fn step(&mut self, input: &Input<Act>, hold_to_run: bool) -> Result<bool> {
        self.events.clear();
        let stage = match &mut self.driver {
            Driver::Replay { paused: true, .. } => return Ok(false),
            Driver::Replay { playback, paused } => {
                let stepped = playback.step();
                *paused = stepped != Ok(true);
                return stepped;
            }
            Driver::Script(stage, script) if stage.ticks >= script.length() => return Ok(false),
            Driver::Script(stage, script) => {
                self.events.extend(script.events_after(stage.ticks));
                stage
            }
            Driver::Title(stage) => {
                let ticks = stage.ticks.0;
                let still = self.presenter.accessibility.reduced_motion;
                let down = ticks % TITLE_SWITCH_TICKS == TITLE_SWITCH_TICKS - 1
                    && !self.presenter.accessibility.reduced_flashes;
                self.events.push(PlayerEvent { player: 0, event: ActionEvent { action: Act::Switch, down } });
                let sway = if still { 0.0 } else { 1.0 - (ticks as f64 / 900.0).cos() };
                self.presenter.steer = Some(twinscape::map::WorldPos::new(320.0 + 320.0 * sway, f64::from(SCREEN.y)));
                stage
            }
            Driver::Players(stage) => {
                for (player, told) in self.told.iter_mut().enumerate().take(stage.resources.layout.players) {
                    forward(input, player, hold_to_run, told, &mut self.events);
                }
                if std::mem::take(&mut self.wants_retry) {
                    self.events.extend(
                        [true, false]
                            .map(|down| PlayerEvent { player: 0, event: ActionEvent { action: Act::Retry, down } }),
                    );
                }
                stage
            }
        };
        let room = if stage.progress().won { 0 } else { self.presses.capacity() - self.presses.len() };
        self.presses.extend(self.events.iter().take(room).map(|&event| (stage.ticks, event)));
        stage.step(&self.events);
        let recorded = self.recorder.as_mut().map_or(Ok(()), |recorder| recorder.record(&self.events, &**stage));
        recorded.inspect_err(|_| self.recorder = None).map(|()| true)
    }

    /// Whether a player is in charge, and no script or recording.
    pub fn is_interactive(&self) -> bool {
        matches!(self.driver, Driver::Players(_) | Driver::Title(_))
    }

    /// The player's own level, with the run that has won it as its proof.
    pub fn won_code(&self) -> Result<Shared> {
        let Some(own) = self.own.clone() else { bail!("this level is the campaign's") };
        own.proven(self.presses.iter().copied(), self.stage().ticks)
    }

    /// What its ghost is saved under.
    pub fn key(&self) -> Option<String> {
        let own = || self.own.as_ref().map(|own| format!("{:08x}", own.id()));
        self.stop.map(|stop| stop.key(stop.revision)).or_else(own)
    }

    /// All that has been pressed, as a script, unless that is too much.
    pub fn run(&self) -> Option<String> {
        let is_whole = self.presses.len() < self.presses.capacity() && self.stage().ticks <= share::MOST_PROOF;
        is_whole.then(|| share::script_of(self.presses.iter().copied(), self.stage().ticks))
    }

    /// The opening's words for this moment.
    pub fn caption(&self) -> Option<&'static str> {
        let Driver::Script(stage, script) = &self.driver else { return None };
        let index = stage.ticks.0 as usize * JOURNEY.opening.len() / (script.length().0 as usize + 1);
        JOURNEY.opening.get(index).filter(|_| self.scene.is_some()).map(String::as_str)
    }

    pub fn is_recording(&self) -> bool {
        self.recorder.is_some()
    }

    pub fn finish_recording(&mut self) -> Result<()> {
        self.recorder.take().map_or(Ok(()), |recorder| recorder.finish(self.driver.stage()))
    }
}

impl Driver {
    pub fn stage(&self) -> &Stage {
        match self {
            Self::Players(stage) | Self::Script(stage, _) | Self::Title(stage) => stage,
            Self::Replay { playback, .. } => playback.simulation(),
        }
    }
}

/// Passes a player's events on, and makes up for any that fell into ticks in which the game was paused.
fn forward(
    input: &Input<Act>,
    player: usize,
    hold_to_run: bool,
    told: &mut ActionSet<Act>,
    events: &mut Vec<PlayerEvent<Act>>,
) {
    let counts = |action: &Act| action.is_played() && (*action != Act::Run || hold_to_run);
    let mut tell = |event: ActionEvent<Act>| events.push(PlayerEvent { player: player as u8, event });
    for &event in input.events(player).iter().filter(|event| counts(&event.action)) {
        if event.down {
            told.insert(event.action)
        } else {
            told.remove(event.action)
        }
        tell(event);
    }
    let options = [Some(Act::Skim), hold_to_run.then_some(Act::Steady)].into_iter().flatten();
    let held = input.actions(player).down().iter().filter(counts).chain(options).collect();
    std::mem::replace(told, held).changes_to(held).for_each(tell);
}
