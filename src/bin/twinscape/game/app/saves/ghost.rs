//! A level's best run, and its file.

use twinscape::Result;
use twinscape::files::{self, Entry, SettingsFormat};
use twinscape::sim::Script;

use crate::game::{Act, share};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BestRun {
    /// Its time on the level's clock.
    ticks: u32,
    /// A script, with `;` for each line end.
    run: String,
}

impl BestRun {
    pub fn improve(&mut self, ticks: u32, script: &str) {
        if self.ticks == 0 || ticks < self.ticks {
            *self = Self { ticks, run: script.replace('\n', ";") };
        }
    }

    pub fn script(&self) -> Option<Script<Act>> {
        let script: Script<Act> = self.run.replace(';', "\n").parse().ok()?;
        (!self.run.is_empty() && script.length() <= share::MOST_PROOF).then_some(script)
    }
}

impl SettingsFormat for BestRun {
    const VERSION: u64 = 1;
    const PROGRAM: &'static str = "Twinscape";

    fn read(&mut self, entry: &Entry) -> Result<()> {
        match files::choose("name", entry.name, [("ticks", true), ("run", false)])? {
            true => self.ticks = entry.number(0.0..=u32::MAX.into())? as u32,
            false => self.run = entry.text()?.to_owned(),
        }
        Ok(())
    }

    fn to_toml(&self) -> String {
        format!("ticks = {}\nrun = {}\n", self.ticks, toml::Value::from(&self.run[..]))
    }
}
