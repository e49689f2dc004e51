//! Writes a recording as it happens, so that a crash loses at most half a second of it.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::replay::{SIGNATURE, VERSION};
use super::{PlayerEvent, Simulation};
use crate::Result;
use crate::error::ErrorContext;
use crate::input::Action;

/// The state's hash is written, and the file flushed, at least this often. Every tick with events has one too.
const HASH_EVERY: u64 = 30;

/// An open recording. Without [`Self::finish`], it reads as cut off. See [`Simulation`] for an example.
#[derive(Debug)]
pub struct Recorder {
    file: BufWriter<File>,
    path: PathBuf,
    ticks: u64,
}

impl Recorder {
    /// Starts a file with what the simulation begins from.
    pub fn create(path: impl AsRef<Path>, start: &impl serde::Serialize) -> Result<Self> {
        let path = path.as_ref().to_owned();
        let start = serde_json::to_string(start).in_file(&path)?;
        let mut file = BufWriter::new(File::create(&path).in_file(&path)?);
        writeln!(file, "{SIGNATURE} {VERSION}\n{start}").and_then(|()| file.flush()).in_file(&path)?;
        Ok(Self { file, path, ticks: 0 })
    }

    /// Records the tick that `simulation` has just run with `events`. This allocates nothing.
    pub fn record<S: Simulation>(&mut self, events: &[PlayerEvent<S::Action>], simulation: &S) -> Result<()> {
        self.ticks += 1;
        let periodic = self.ticks.is_multiple_of(HASH_EVERY);
        if events.is_empty() && !periodic {
            return Ok(());
        }
        let mut write = || -> io::Result<()> {
            write!(self.file, "{}", self.ticks)?;
            for PlayerEvent { player, event } in events {
                write!(
                    self.file,
                    " {}{}{}",
                    u32::from(*player) + 1,
                    if event.down { '+' } else { '-' },
                    event.action.name()
                )?;
            }
            writeln!(self.file, " ={:016x}", simulation.hash())?;
            if periodic { self.file.flush() } else { Ok(()) }
        };
        write().in_file(&self.path)
    }

    /// Marks the recording complete.
    pub fn finish(mut self, simulation: &impl Simulation) -> Result<()> {
        writeln!(self.file, "{} ={:016x} end", self.ticks, simulation.hash())
            .and_then(|()| self.file.flush())
            .in_file(&self.path)
    }
}
