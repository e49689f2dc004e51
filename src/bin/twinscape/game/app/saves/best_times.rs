//! Best times, and their file.

use std::collections::BTreeMap;

use crate::game::campaign;
use twinscape::Result;
use twinscape::files::{self, Entry, SettingsFormat};

/// This many unfinished levels are open at a time, so that one hard level stops nobody.
const OPEN_AHEAD: usize = 3;

/// Ticks by level name. Names that this build does not know are kept.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BestTimes(BTreeMap<String, u32>);

impl BestTimes {
    pub fn best(&self, level: &str) -> Option<u32> {
        self.0.get(level).copied()
    }

    pub fn add(&mut self, level: &str, ticks: u32) {
        let known = campaign::entries().find(|entry| files::same_name(entry.name, level));
        let name = known.map_or_else(|| level.trim().to_lowercase(), |entry| entry.name.to_owned());
        let best = self.0.entry(name).or_insert(ticks);
        *best = ticks.min(*best);
    }

    pub fn merge(&mut self, other: &Self) {
        other.0.iter().for_each(|(level, &ticks)| self.add(level, ticks));
    }

    /// The campaign's unfinished levels, by index.
    pub fn unfinished(&self) -> impl Iterator<Item = usize> {
        campaign::entries().enumerate().filter(|(_, entry)| self.best(entry.name).is_none()).map(|(index, _)| index)
    }

    pub fn is_open(&self, index: usize) -> bool {
        !self.unfinished().skip(OPEN_AHEAD).any(|locked| locked == index)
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
