//! The player's files. No trouble with them stops the game: each becomes a message, and nothing is overwritten unread.

use std::fs::File;
use std::path::{Path, PathBuf};

use super::records::{self, Records};
use super::settings::{self, Settings};
use crate::error::Context;
use crate::game::{Act, controls};
use crate::input::{Bindings, Rebinding};
use crate::{Result, store, toml_file};

const SETTINGS: &str = "settings.toml";
const PROGRESS: &str = "progress.toml";
const BINDINGS: &str = "bindings.toml";

pub struct Home {
    folder: PathBuf,
    pub settings: Settings,
    pub records: Records,
    /// For the player to read, oldest first.
    pub messages: Vec<String>,
}

impl Home {
    pub fn open(folder: PathBuf) -> Self {
        let mut home =
            Self { folder, settings: Settings::default(), records: Records::default(), messages: Vec::new() };
        let settings = home.read(SETTINGS, settings::VERSION, Settings::parse);
        home.settings = home.or_say("Settings were not read", settings).unwrap_or_default();
        let records = home.read(PROGRESS, records::VERSION, Records::parse);
        home.records = home.or_say("Progress was not read", records).unwrap_or_default();
        home
    }

    pub fn say(&mut self, message: String) {
        eprintln!("warning: {message}");
        self.messages.push(message);
    }

    fn or_say<T>(&mut self, what: &str, result: Result<T>) -> Option<T> {
        result.map_err(|cause| self.say(format!("{what}: {cause}"))).ok()
    }

    fn say_set_aside(&mut self, path: &Path, cause: impl std::fmt::Display) {
        self.say(format!("A damaged file was set aside as {}: {cause}", path.display()));
    }

    /// A missing file is the default, and a newer one an error. A damaged one is set aside, and its sound lines take
    /// its place.
    fn read<T: Default>(&mut self, name: &str, version: u64, parse: fn(&str) -> Result<T>) -> Result<T> {
        let path = self.folder.join(name);
        if !path.exists() {
            return Ok(T::default());
        }
        let content = store::read_text(&path)?;
        parse(&content).or_else(|cause| {
            self.say_set_aside(&store::set_aside(&path, version)?, cause);
            let sound = toml_file::salvage(&content, version, |lines| parse(lines).is_ok());
            self.or_say("What could be read of it was not saved", store::write_text(&path, &sound));
            parse(&sound)
        })
    }

    /// A file with a mistake stays where it is, for its author to mend.
    pub fn bindings(&mut self) -> Result<Bindings<Act>> {
        let defaults = controls::defaults()?;
        let path = self.folder.join(BINDINGS);
        let Some(loaded) = self.or_say("The default controls are in use", defaults.load(&path)) else {
            return Ok(defaults);
        };
        if let Some(clash) = Rebinding::new_clashes(&defaults, &loaded).first() {
            self.say(format!("{}: {clash}", path.display()));
        }
        Ok(loaded)
    }

    pub fn save_bindings(&mut self, bindings: &Bindings<Act>) {
        let saved = controls::defaults().and_then(|defaults| bindings.save(self.folder.join(BINDINGS), &defaults));
        if let Some(Some(path)) = self.or_say("Controls were not saved", saved) {
            self.say_set_aside(&path, "it had a mistake");
        }
    }

    pub fn save_settings(&mut self) {
        let path = self.folder.join(SETTINGS);
        let saved = self
            .read(SETTINGS, settings::VERSION, Settings::parse)
            .and_then(|_| store::write_text(&path, &self.settings.to_toml()));
        self.or_say("Settings were not saved", saved);
    }

    /// Another copy of the game may have saved meanwhile, so the file is merged in, under a lock.
    pub fn save_time(&mut self, level: &str, ticks: u32) {
        self.records.add(level, ticks);
        let path = self.folder.join(PROGRESS);
        let lock = self.folder.join("progress.lock");
        let mut save = || {
            let lock = std::fs::create_dir_all(&self.folder).and_then(|()| File::create(&lock)).in_file(&path)?;
            // Some network file systems have no locks, and saving without one is better than not saving.
            drop(lock.lock());
            let on_disk = self.read(PROGRESS, records::VERSION, Records::parse)?;
            self.records.merge(&on_disk);
            store::write_text(&path, &self.records.to_toml())
        };
        let saved = save();
        self.or_say("Progress was not saved", saved);
    }
}
