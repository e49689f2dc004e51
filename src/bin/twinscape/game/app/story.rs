//! The way through the campaign: its opening, its map and levels, hints, what a win leaves, and its ending.

use twinscape::Result;

use super::App;
use super::demonstration::Demonstration;
use super::menus::pages::Page;
use super::saves::Setting;
use super::session::{Scene, Session};
use super::world_map::{self, WorldMap};
use crate::game::journey::{JOURNEY, Stop};
use crate::game::present::Ghost;
use crate::game::{Level, campaign};

impl App {
    /// A chapter's story is told until one of its levels is won.
    pub(super) fn play_stop(&mut self, stop: &'static Stop) -> Result<()> {
        self.play(campaign::find(&stop.name)?.load()?)?;
        let is_begun =
            JOURNEY.stops().any(|other| other.chapter == stop.chapter && self.saves.best_times.is_won(other));
        if is_begun { Ok(()) } else { self.open(Page::Story(stop.chapter)) }
    }

    pub(super) fn play_scene(&mut self, scene: Scene) -> Result<()> {
        self.begin(Session::scene(scene, self.saves.settings.players())?)
    }

    pub(super) fn end_opening(&mut self) -> Result<()> {
        JOURNEY.main_path().next().map_or(Ok(()), |first| self.play_stop(first))
    }

    /// After a win, the robot goes on to the next level.
    pub(super) fn make_world_map(&mut self) -> Result<()> {
        let best_times = &self.saves.best_times;
        let next = best_times.next().or(self.session.stop).or(JOURNEY.main_path().last());
        let focus = self.session.stop.filter(|_| self.won_for == 0).or(next);
        let make = |focus: &'static Stop| WorldMap::new(best_times, self.session.stop.unwrap_or(focus), focus);
        self.world_map = focus.map(make).transpose()?;
        Ok(())
    }

    /// Gives the level that has just begun its times and the ghost of its best run.
    pub(super) fn show_best(&mut self) -> Result<()> {
        if let Some(stop) = self.session.stop {
            self.session.presenter.note = world_map::times(stop, &self.saves.best_times)?;
        }
        let key = self.session.key().filter(|_| self.saves.settings.on(Setting::Ghost));
        let run = key.and_then(|key| self.saves.best_run(&key));
        let ghost = run.and_then(|run| Ghost::of(&self.session.stage().resources.layout, &run).ok());
        self.session.presenter.ghost = ghost.unwrap_or_default();
        Ok(())
    }

    /// Saves the time and the run. Returns the best time before.
    pub(super) fn keep_win(&mut self, ticks: u32) -> Option<u32> {
        let before = match self.session.stop {
            Some(stop) => {
                let before = self.saves.best_times.present(stop);
                self.saves.save_time(&stop.key(stop.revision), ticks);
                before
            }
            None => self.keep_own_win(ticks),
        };
        let is_kept = self.session.own.as_ref().is_none_or(|own| self.saves.own_levels.has(own.id()));
        if let Some((key, run)) = self.session.key().zip(self.session.run()).filter(|_| is_kept) {
            self.saves.save_run(&key, ticks, &run);
        }
        before
    }

    /// From the player's own state, or else `onward` from where the ghost stopped.
    pub(super) fn demonstrate(&mut self, onward: bool) -> Result<()> {
        match (&mut self.session.demonstration, &self.session.hints.solution) {
            (Some(shown), _) if onward => shown.go_on(),
            (_, Some(script)) => self.session.demonstration = Some(Demonstration::new(script, self.session.stage())?),
            _ => return Ok(()),
        }
        self.open(Page::Ghost)
    }
}

impl Scene {
    pub fn level(self) -> Result<Level> {
        let name = if self == Self::Opening { "opening" } else { "ending" };
        Level::embedded(&format!("assets/levels/{name}.tmx"), name)
    }
}
