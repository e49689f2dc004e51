//! `twinscape share`: prints a level and its proof as one line.

use std::path::PathBuf;

use super::say;
use crate::game::rules::Stage;
use crate::game::share::Shared;
use crate::game::{Act, verify};
use twinscape::sim::{Script, Simulation};
use twinscape::{Error, ErrorContext, Result};

#[derive(clap::Args)]
pub struct Share {
    /// A map file, a level's name or number, or a code
    level: String,
    /// A script that wins it, as `solve -o` writes one
    #[arg(long, value_name = "FILE")]
    script: PathBuf,
}

impl Share {
    pub(super) fn run(self) -> Result<()> {
        let mut level = super::find_level(&self.level)?;
        let script = Script::<Act>::open(&self.script)?;
        level.layout.players = script.players();
        let end = verify::play(Stage::begin(&level.layout).in_file(&self.script)?, &script, &[]);
        if !end.progress().won {
            return Err(Error::file(&self.script, format!("it does not win {}", level.name())));
        }
        say(Shared::of(&level).proven_by(&script, end.ticks).within(level.name())?)
    }
}
