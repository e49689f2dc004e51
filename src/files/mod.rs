//! Files that people keep and edit: versioned settings, writes that are whole or not at all, and watching for saves.

pub(crate) mod disk;
mod settings;
pub(crate) mod text;
pub(crate) mod toml_file;
pub(crate) mod version;
mod watch;

pub use disk::{abandon_writes_and_exit, write_atomically};
pub use settings::{Entry, Loaded, SettingsFile, SettingsFormat};
pub use text::{choose, same_name};
pub use watch::Watcher;
