//! A versioned TOML file that a player may edit, a crash cannot tear, and a mistake cannot wipe.

use std::collections::HashSet;
use std::marker::PhantomData;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use toml::de::{DeTable, DeValue};

use super::{disk, text, toml_file, version};
use crate::error::{ErrorContext, bail};
use crate::{Error, Result};

/// What a [`SettingsFile`] holds. The default stands for a missing file, and for whatever a file leaves out.
pub trait SettingsFormat: Default {
    /// The version that is written, from 1. A file that states a later one is neither read nor changed.
    const VERSION: u64;

    /// What the refusal of a later version calls the program: "it is version 2, from a newer release".
    const PROGRAM: &'static str = "release";

    /// Takes one of the file's values, or refuses it and changes nothing. The error is given its line.
    fn read(&mut self, entry: &Entry<'_>) -> Result<()>;

    /// The file as TOML, without the line that states the version. Values are numbers, flags, text and lists of
    /// them, under at most one heading.
    fn to_toml(&self) -> String;
}

/// One `name = value` of a [`SettingsFile`]. Compare names with [`same_name`](super::same_name) or
/// [`choose`](super::choose), since people type them in any case.
#[derive(Debug)]
#[non_exhaustive]
pub struct Entry<'a> {
    /// The version that the file states, for migrating old values.
    pub version: u64,
    /// The `[heading]` that it stands under. In a damaged file, an entry that is refused is offered again with none.
    pub heading: Option<&'a str>,
    /// What stands before the `=`.
    pub name: &'a str,
    value: &'a DeValue<'a>,
}

impl Entry<'_> {
    /// The value as a number in `range`.
    pub fn number(&self, range: RangeInclusive<f64>) -> Result<f64> {
        toml_file::number(self.value, range)
    }

    /// The value as `true`, `false`, `on` or `off`.
    pub fn flag(&self) -> Result<bool> {
        let words = [("true", true), ("false", false), ("on", true), ("off", false)];
        let written = self.value.as_str().unwrap_or_default();
        match words.into_iter().find(|(word, _)| text::same_name(word, written)) {
            Some((_, on)) => Ok(on),
            None => bail!("this must be true or false"),
        }
    }

    /// The members of a `[list]`, each under this entry's name.
    pub fn items(&self) -> Result<impl Iterator<Item = Entry<'_>>> {
        let Some(items) = self.value.as_array() else { bail!("this must be a list in square brackets") };
        Ok(items.iter().map(|item| Entry { value: item.get_ref(), ..*self }))
    }

    /// The value as text. Plain words need no quotes.
    pub fn text(&self) -> Result<&str> {
        self.value.as_str().ok_or_else(|| Error::Invalid("this must be text".to_owned()))
    }
}

/// What a [`SettingsFile`] holds after a call.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded<T> {
    /// The settings.
    pub value: T,
    /// Set if the file was damaged, for the player to read. It says what was wrong, and where the original now lies.
    pub warning: Option<String>,
}

/// A TOML file of settings or progress.
///
/// It reads the same with a byte order mark, any line ends and any letter case. A damaged file is set aside as
/// `NAME.damaged`, and the lines that can still be read take its place.
///
/// ```
/// use twinscape::files::{Entry, SettingsFile, SettingsFormat, choose};
///
/// #[derive(Default)]
/// struct Options {
///     volume: u8,
/// }
///
/// impl SettingsFormat for Options {
///     const VERSION: u64 = 1;
///
///     fn read(&mut self, entry: &Entry) -> twinscape::Result<()> {
///         let field = choose("option", entry.name, [("volume", &mut self.volume)])?;
///         *field = entry.number(0.0..=100.0)? as u8;
///         Ok(())
///     }
///
///     fn to_toml(&self) -> String {
///         format!("volume = {}\n", self.volume)
///     }
/// }
///
/// # let folder = tempfile::tempdir().unwrap();
/// let file = SettingsFile::<Options>::new(folder.path().join("options.toml"));
/// file.update(|options| options.volume = 70)?;
/// assert_eq!(file.load()?.value.volume, 70);
/// # Ok::<(), twinscape::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct SettingsFile<T> {
    path: PathBuf,
    format: PhantomData<fn() -> T>,
}

enum Contents<T> {
    Intact(T),
    Damaged { content: String, cause: Error },
}

impl<T: SettingsFormat> SettingsFile<T> {
    /// The file at `path`. Neither it nor its folder need exist yet.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), format: PhantomData }
    }

    /// Reads the file. That fails if it cannot be opened, or is from a newer version.
    pub fn load(&self) -> Result<Loaded<T>> {
        let (content, cause) = match self.read()? {
            Contents::Intact(value) => return Ok(Loaded { value, warning: None }),
            Contents::Damaged { content, cause } => (content, cause),
        };
        disk::lock(&self.path).and_then(|_lock| self.read_or_mend()).or_else(|failure| {
            let warning = format!("{}: {cause}. It could not be mended: {failure}", self.path.display());
            Ok(Loaded { value: salvage(&content), warning: Some(warning) })
        })
    }

    /// Reads the file, applies `change`, and writes it whole or not at all. All that happens under a lock, so two
    /// running programs keep each other's changes. The lock is on a file beside it that ends in `.lock`.
    pub fn update(&self, change: impl FnOnce(&mut T)) -> Result<Loaded<T>> {
        let _lock = disk::lock(&self.path)?;
        let mut loaded = self.read_or_mend()?;
        change(&mut loaded.value);
        self.write(&loaded.value)?;
        Ok(loaded)
    }

    fn read(&self) -> Result<Contents<T>> {
        if !disk::exists(&self.path) {
            return Ok(Contents::Intact(T::default()));
        }
        let content = toml_file::tidy(&disk::read_text(&self.path)?);
        version::refuse_newer(version::stated_in_toml(&content).unwrap_or(0), T::VERSION, T::PROGRAM)
            .in_file(&self.path)?;
        Ok(parse(&content).map_or_else(|cause| Contents::Damaged { content, cause }, Contents::Intact))
    }

    /// The caller holds the lock.
    fn read_or_mend(&self) -> Result<Loaded<T>> {
        match self.read()? {
            Contents::Intact(value) => Ok(Loaded { value, warning: None }),
            Contents::Damaged { content, cause } => {
                let copy = disk::copy_aside(&self.path, T::VERSION)?;
                let value = salvage(&content);
                self.write(&value)?;
                let warning = format!("A damaged file was set aside as {}: {cause}", copy.display());
                Ok(Loaded { value, warning: Some(warning) })
            }
        }
    }

    fn write(&self, value: &T) -> Result<()> {
        disk::write_text(&self.path, &format!("version = {}\n\n{}", T::VERSION, value.to_toml()))
    }
}

fn parse<T: SettingsFormat>(content: &str) -> Result<T> {
    let table = toml_file::parse(content, T::VERSION)?;
    let version = version::stated_in_toml(content).unwrap_or(T::VERSION);
    let mut settings = T::default();
    for (key, value) in &table {
        let members = match value.get_ref().as_table() {
            Some(members) => members.iter().map(|member| (Some(&**key.get_ref()), member)).collect(),
            None => vec![(None, (key, value))],
        };
        for (heading, (name, value)) in members {
            let entry = Entry { version, heading, name: name.get_ref(), value: value.get_ref() };
            if let Err(cause) = settings.read(&entry) {
                bail!("line {}: {cause}", text::line_at(content, name.span().start));
            }
        }
    }
    Ok(settings)
}

/// Reads each line by itself, so that a damaged one costs no other. Of two values with one name, the first counts.
fn salvage<T: SettingsFormat>(content: &str) -> T {
    let version = version::stated_in_toml(content).filter(|&stated| stated > 0).unwrap_or(T::VERSION);
    let mut settings = T::default();
    let mut heading: Option<String> = None;
    let mut taken: HashSet<(Option<String>, String)> = HashSet::new();
    for line in content.lines() {
        let Ok(table) = DeTable::parse(line) else { continue };
        for (name, value) in table.get_ref() {
            let name: &str = name.get_ref();
            let key = (heading.clone(), name.to_owned());
            if value.get_ref().is_table() {
                heading = Some(name.to_owned());
            } else if !text::same_name(name, "version") && !taken.contains(&key) {
                let entry = Entry { version, heading: heading.as_deref(), name, value: value.get_ref() };
                if settings.read(&entry).or_else(|_| settings.read(&Entry { heading: None, ..entry })).is_ok() {
                    taken.insert(key);
                }
            }
        }
    }
    settings
}
