//! The player's own levels, and their file.

use std::collections::BTreeMap;

use crate::game::share::Shared;
use twinscape::Result;
use twinscape::files::{self, Entry, SettingsFormat};

pub const MOST_LEVELS: usize = 200;

/// Codes and best times, by [`Shared::id`]. A code that this build cannot read is kept.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct OwnLevels {
    codes: BTreeMap<u32, String>,
    best_ticks: BTreeMap<u32, u32>,
}

impl OwnLevels {
    pub fn ids(&self) -> impl Iterator<Item = u32> {
        self.codes.keys().copied()
    }

    pub fn has(&self, id: u32) -> bool {
        self.codes.contains_key(&id)
    }

    pub fn level(&self, id: u32) -> Result<Shared> {
        self.codes.get(&id).map_or("", String::as_str).parse()
    }

    pub fn best(&self, id: u32) -> Option<u32> {
        self.best_ticks.get(&id).copied()
    }

    /// A level that is there already keeps its time, and its proof if it has one.
    pub fn add(&mut self, level: &Shared) {
        if !self.level(level.id()).is_ok_and(|known| known.has_proof()) {
            self.codes.insert(level.id(), level.to_string());
        }
    }

    pub fn add_time(&mut self, id: u32, ticks: u32) {
        let best = self.best_ticks.entry(id).or_insert(ticks);
        *best = ticks.min(*best);
    }

    pub fn remove(&mut self, id: u32) {
        self.codes.remove(&id);
        self.best_ticks.remove(&id);
    }
}

impl SettingsFormat for OwnLevels {
    const VERSION: u64 = 1;
    const PROGRAM: &'static str = "Twinscape";

    /// The value tells a code from a time, so that a damaged heading costs nothing.
    fn read(&mut self, entry: &Entry) -> Result<()> {
        entry
            .heading
            .map_or(Ok(()), |heading| files::choose("heading", heading, [("codes", ()), ("best_ticks", ())]))?;
        let Ok(id) = u32::from_str_radix(entry.name.trim(), 16) else { bail!("a level's name is eight hex digits") };
        match (entry.number(1.0..=u32::MAX.into()), entry.text()) {
            (Ok(ticks), _) => self.add_time(id, ticks as u32),
            (Err(_), Ok(code)) if code.contains(char::is_alphabetic) => drop(self.codes.insert(id, code.to_owned())),
            (Err(cause), _) => return Err(cause),
        }
        Ok(())
    }

    fn to_toml(&self) -> String {
        let codes: toml::Table = self.codes.iter().map(|(id, code)| (format!("{id:08x}"), code[..].into())).collect();
        let times: toml::Table = self.best_ticks.iter().map(|(id, &best)| (format!("{id:08x}"), best.into())).collect();
        format!("[codes]\n{codes}\n[best_ticks]\n{times}")
    }
}
