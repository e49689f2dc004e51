//! The player's files. No trouble with them stops the game: each becomes a message, and nothing is overwritten unread.

mod best_times;
mod ghost;
mod own_levels;
mod settings;

use std::path::PathBuf;

use twinscape::Result;
use twinscape::files::{Loaded, SettingsFile};
use twinscape::input::Bindings;
use twinscape::sim::Script;

use crate::game::{Act, controls};
pub use best_times::BestTimes;
use ghost::BestRun;
pub use own_levels::{MOST_LEVELS, OwnLevels};
pub use settings::{LightChoice, Setting, Settings};

pub struct Saves {
    settings_file: SettingsFile<Settings>,
    progress_file: SettingsFile<BestTimes>,
    levels_file: SettingsFile<OwnLevels>,
    bindings_path: PathBuf,
    ghosts_folder: PathBuf,
    pub settings: Settings,
    /// The settings as they were last read or saved, which tells what this game has changed.
    saved_settings: Settings,
    pub best_times: BestTimes,
    pub own_levels: OwnLevels,
    /// For the player to read, oldest first.
    pub messages: Vec<String>,
}

impl Saves {
    pub fn open(folder: PathBuf) -> Self {
        let mut saves = Self {
            settings_file: SettingsFile::new(folder.join("settings.toml")),
            progress_file: SettingsFile::new(folder.join("progress.toml")),
            levels_file: SettingsFile::new(folder.join("levels.toml")),
            bindings_path: folder.join("bindings.toml"),
            ghosts_folder: folder.join("ghosts"),
            settings: Settings::default(),
            saved_settings: Settings::default(),
            best_times: BestTimes::default(),
            own_levels: OwnLevels::default(),
            messages: Vec::new(),
        };
        saves.settings = saves.loaded("Settings were not read", saves.settings_file.load()).unwrap_or_default();
        saves.saved_settings = saves.settings;
        saves.best_times = saves.loaded("Progress was not read", saves.progress_file.load()).unwrap_or_default();
        saves.own_levels = saves.loaded("Your levels were not read", saves.levels_file.load()).unwrap_or_default();
        saves
    }

    pub fn say(&mut self, message: String) {
        complain!("warning: {message}");
        self.messages.push(message);
    }

    fn or_say<T>(&mut self, what: &str, result: Result<T>) -> Option<T> {
        result.map_err(|cause| self.say(format!("{what}: {cause}"))).ok()
    }

    fn loaded<T>(&mut self, what: &str, result: Result<Loaded<T>>) -> Option<T> {
        let Loaded { value, warning, .. } = self.or_say(what, result)?;
        warning.into_iter().for_each(|warning| self.say(warning));
        Some(value)
    }

    /// A file with a mistake stays where it is, for its author to mend.
    pub fn bindings(&mut self) -> Result<Bindings<Act>> {
        let defaults = controls::defaults()?;
        let Some(loaded) = self.or_say("The default controls are in use", defaults.load(&self.bindings_path)) else {
            return Ok(defaults);
        };
        if let Some(clash) = loaded.clashes_since(&defaults).first() {
            self.say(format!("{}: {clash}", self.bindings_path.display()));
        }
        Ok(loaded)
    }

    pub fn save_bindings(&mut self, bindings: &Bindings<Act>) {
        let saved = controls::defaults().and_then(|defaults| bindings.save(&self.bindings_path, &defaults));
        if let Some(Some(path)) = self.or_say("Controls were not saved", saved) {
            self.say(format!("A damaged file was set aside as {}: it had a mistake", path.display()));
        }
    }

    /// Another copy of the game may have saved meanwhile, so only what this one has changed is written.
    pub fn save_settings(&mut self) {
        let saved = self.settings_file.update(|on_disk| on_disk.take_changes(&self.saved_settings, &self.settings));
        if self.loaded("Settings were not saved", saved).is_some() {
            self.saved_settings = self.settings;
        }
    }

    /// The change is made to what the file holds now, for the same reason. If that fails, it lasts until the game ends.
    pub fn change_own_levels(&mut self, change: impl Fn(&mut OwnLevels)) {
        change(&mut self.own_levels);
        if let Some(merged) = self.loaded("Your levels were not saved", self.levels_file.update(change)) {
            self.own_levels = merged;
        }
    }

    fn run_file(&self, key: &str) -> SettingsFile<BestRun> {
        SettingsFile::new(self.ghosts_folder.join(format!("{key}.toml")))
    }

    pub fn best_run(&mut self, key: &str) -> Option<Script<Act>> {
        self.loaded("The ghost was not read", self.run_file(key).load())?.script()
    }

    /// It is kept only if it is the best.
    pub fn save_run(&mut self, key: &str, ticks: u32, script: &str) {
        self.loaded("The ghost was not saved", self.run_file(key).update(|best| best.improve(ticks, script)));
    }

    pub fn forget_run(&mut self, key: &str) {
        if self.best_run(key).is_some() {
            self.loaded("The ghost was not removed", self.run_file(key).update(|best| *best = BestRun::default()));
        }
    }

    /// The times in the file are merged in, for the same reason.
    pub fn save_time(&mut self, level: &str, ticks: u32) {
        self.best_times.add(level, ticks);
        let saved = self.progress_file.update(|on_disk| on_disk.merge(&self.best_times));
        if let Some(merged) = self.loaded("Progress was not saved", saved) {
            self.best_times = merged;
        }
    }
}
