//! Best times, and their file.

use std::collections::BTreeMap;

use crate::game::campaign;
use crate::game::journey::{JOURNEY, Stop};
use twinscape::Result;
use twinscape::files::{self, Entry, SettingsFormat};

/// So many levels of the main path are open past the furthest that is won, so that one hard level stops nobody.
const OPEN_AHEAD: usize = 2;

/// Ticks by [`Stop::key`]. Names that this build does not know are kept.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BestTimes(BTreeMap<String, u32>);

impl BestTimes {
    pub fn best(&self, level: &str) -> Option<u32> {
        self.0.get(level).copied()
    }

    pub fn add(&mut self, level: &str, ticks: u32) {
        let mut keys = JOURNEY.stops().flat_map(|stop| (0..=stop.revision).map(|revision| stop.key(revision)));
        let name = keys.find(|key| files::same_name(key, level)).unwrap_or_else(|| level.trim().to_lowercase());
        let best = self.0.entry(name).or_insert(ticks);
        *best = ticks.min(*best);
    }

    pub fn merge(&mut self, other: &Self) {
        other.0.iter().for_each(|(level, &ticks)| self.add(level, ticks));
    }

    /// The best time in the level as it is now.
    pub fn present(&self, stop: &Stop) -> Option<u32> {
        self.best(&stop.key(stop.revision))
    }

    /// The best time in the latest of its earlier revisions that was won.
    pub fn earlier(&self, stop: &Stop) -> Option<u32> {
        (0..stop.revision).rev().find_map(|revision| self.best(&stop.key(revision)))
    }

    pub fn is_won(&self, stop: &Stop) -> bool {
        self.present(stop).or(self.earlier(stop)).is_some()
    }

    pub fn is_within_par(&self, stop: &Stop) -> bool {
        let par = || campaign::find(&stop.name).and_then(|entry| entry.par());
        self.present(stop).is_some_and(|ticks| par().is_ok_and(|par| ticks <= par))
    }

    /// How many levels of the main path lie behind the player.
    fn reach(&self) -> usize {
        JOURNEY.stops().filter(|stop| self.is_won(stop)).map(|stop| stop.rank + 1).max().unwrap_or(0)
    }

    pub fn is_open(&self, stop: &Stop) -> bool {
        stop.rank < self.reach() + if stop.is_optional() { 0 } else { OPEN_AHEAD }
    }

    /// The level to go on with: the next on the main path, and after its end any that is left.
    pub fn next(&self) -> Option<&'static Stop> {
        JOURNEY.main_path().nth(self.reach()).or_else(|| JOURNEY.stops().find(|stop| !self.is_won(stop)))
    }
}

impl SettingsFormat for BestTimes {
    const VERSION: u64 = 1;
    const PROGRAM: &'static str = "Twinscape";

    /// A time counts under no heading too, so that a damaged heading costs nothing.
    fn read(&mut self, entry: &Entry) -> Result<()> {
        if entry.heading.is_some_and(|heading| !files::same_name(heading, "best_ticks")) {
            bail!("only [best_ticks] belongs here");
        }
        self.add(entry.name, entry.number(1.0..=u32::MAX.into())? as u32);
        Ok(())
    }

    fn to_toml(&self) -> String {
        let levels: toml::Table = self.0.iter().map(|(level, &ticks)| (level.clone(), ticks.into())).collect();
        format!("[best_ticks]\n{levels}")
    }
}
