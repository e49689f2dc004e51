//! Collects all that is wrong with a map, so that reading can go on past each fault.

use std::collections::HashSet;
use std::fmt::Display;
use std::path::Path;

use crate::{Error, Result};

/// A file of nothing but faults must not fill the memory with their messages.
const MOST_LISTED: usize = 10_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Severity {
    /// The map is sound, but something in it is not drawn as the editor draws it.
    Note,
    /// A lost file or a stale id, which the map can do without.
    Lost,
    /// The map is refused.
    Fatal,
}

/// Where the faults of one part of a file begin.
#[derive(Clone, Copy)]
pub struct Mark(usize);

#[derive(Default)]
pub struct Faults {
    listed: Vec<(Severity, Error)>,
    refused: bool,
    /// The lost files that have been said to be needed.
    needed: HashSet<String>,
}

impl Faults {
    pub fn add(&mut self, severity: Severity, fault: Error) {
        let is_first_fatal = severity == Severity::Fatal && !std::mem::replace(&mut self.refused, true);
        if self.listed.len() < MOST_LISTED || is_first_fatal {
            self.listed.push((severity, fault));
        }
    }

    pub fn note(&mut self, message: String) {
        self.add(Severity::Note, Error::Invalid(message));
    }

    /// An id that names nothing any more. `message` says which.
    pub fn stale(&mut self, message: impl Display) {
        self.add(Severity::Lost, Error::Invalid(format!("{message}, so it is left out; replace it in the editor")));
    }

    /// A file that cannot be read. Being past a limit is not that, and is returned.
    pub fn lost(&mut self, cause: Error) -> Result<()> {
        if cause.limit().is_some() {
            return Err(cause);
        }
        self.add(Severity::Lost, cause.advising("restore the file, or remove it in the editor"));
        Ok(())
    }

    /// Visible tiles need a file that is [lost](Self::lost). Only the first of them is named.
    pub fn needed(&mut self, cause: Error) {
        if self.needed.insert(cause.to_string()) {
            self.add(
                Severity::Fatal,
                cause.advising("visible tiles need it, so the map opens only once it is restored"),
            );
        }
    }

    pub fn refuse_for_last_loss(&mut self) {
        if let Some((severity @ Severity::Lost, _)) = self.listed.last_mut() {
            *severity = Severity::Fatal;
        }
    }

    /// Goes on past a mistake as if the value had not been set.
    pub fn or_default<T: Default>(&mut self, value: Result<T>) -> T {
        value.map_err(|mistake| self.add(Severity::Fatal, mistake)).unwrap_or_default()
    }

    pub fn mark(&self) -> Mark {
        Mark(self.listed.len())
    }

    /// Ends the reading of a part, such as a layer: its error becomes a fault, and all since `mark` get its name. Only
    /// a limit that was passed stops the reading.
    pub fn end_part<T>(&mut self, mark: Mark, name: impl Display, outcome: Result<T>) -> Result<Option<T>> {
        self.end(mark, outcome, |fault| Error::within(&name, fault))
    }

    /// As [`Self::end_part`], for a whole file.
    pub fn end_file<T>(&mut self, mark: Mark, path: &Path, outcome: Result<T>) -> Result<Option<T>> {
        self.end(mark, outcome, |fault| Error::file(path, fault))
    }

    fn end<T>(&mut self, Mark(first): Mark, outcome: Result<T>, placed: impl Fn(Error) -> Error) -> Result<Option<T>> {
        self.listed[first..].iter_mut().for_each(|(_, fault)| *fault = placed(fault.clone()));
        outcome.map(Some).map_err(placed).or_else(|cause| {
            if cause.limit().is_some() {
                return Err(cause);
            }
            self.add(Severity::Fatal, cause);
            Ok(None)
        })
    }

    pub fn first_fatal(&self) -> Option<&Error> {
        self.listed.iter().find(|(severity, _)| *severity == Severity::Fatal).map(|(_, fault)| fault)
    }

    pub fn messages(&self) -> Vec<String> {
        self.listed.iter().map(|(_, fault)| fault.to_string()).collect()
    }

    /// All but the notes.
    pub fn errors(&self) -> impl Iterator<Item = &Error> {
        self.listed.iter().filter(|(severity, _)| *severity != Severity::Note).map(|(_, fault)| fault)
    }
}
