//! Best times, and their file.

use std::collections::BTreeMap;

use crate::error::{Context, bail};
use crate::game::campaign;
use crate::{Result, text, toml_file};

pub const VERSION: u64 = 1;
/// This many unfinished levels are open at a time, so that one hard level stops nobody.
const OPEN_AHEAD: usize = 3;

/// Ticks by level name. Names that this build does not know are kept.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Records(BTreeMap<String, u32>);

impl Records {
    pub fn best(&self, level: &str) -> Option<u32> {
        self.0.get(level).copied()
    }

    pub fn add(&mut self, level: &str, ticks: u32) {
        let known = campaign::entries().find(|entry| text::same_name(entry.name, level));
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

    pub fn parse(content: &str) -> Result<Self> {
        let mut records = Self::default();
        let content = &toml_file::tidy(content);
        let line = |span: std::ops::Range<usize>| format!("line {}", text::line_at(content, span.start));
        for (key, value) in &toml_file::parse(content, VERSION)? {
            let Some(levels) = value.get_ref().as_table().filter(|_| text::same_name(key.get_ref(), "best_ticks"))
            else {
                bail!("{}: only [best_ticks] belongs here", line(key.span()));
            };
            for (level, ticks) in levels {
                let ticks = toml_file::number(ticks.get_ref(), 1.0..=u32::MAX.into()).within(line(level.span()))?;
                records.add(level.get_ref(), ticks as u32);
            }
        }
        Ok(records)
    }

    pub fn to_toml(&self) -> String {
        let levels: toml::Table = self.0.iter().map(|(level, &ticks)| (level.clone(), ticks.into())).collect();
        format!("version = {VERSION}\n\n[best_ticks]\n{levels}")
    }
}
