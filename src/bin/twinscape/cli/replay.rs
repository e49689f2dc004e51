//! `twinscape replay`: plays a recording, and checks it.

use std::path::PathBuf;

use super::{Adapter, say};
use crate::game::headless;
use crate::game::rules::Stage;
use twinscape::ErrorContext;
use twinscape::Result;
use twinscape::sim::{Playback, Recording};

#[derive(clap::Args)]
pub struct Replay {
    /// A file written by `play --record`
    file: PathBuf,
    /// Open no window; print {"won", "ticks", "hash"}, or fail at the first tick that differs
    #[arg(long)]
    headless: bool,
}

impl Replay {
    pub(super) fn run(self, _adapter: Adapter) -> Result<()> {
        let mut playback = Playback::<Stage>::new(Recording::open(&self.file)?).in_file(&self.file)?;
        let length = playback.recording().length();
        if !playback.recording().is_complete() {
            complain!("warning: {}: the recording is cut off; it plays up to tick {length}", self.file.display());
        }
        if !self.headless {
            return with_window!({
                pollster::block_on(_adapter.app(crate::game::app::StartScreen::Replay(Box::new(playback)))?.run())
            });
        }
        playback.seek(length).in_file(&self.file)?;
        say(headless::report(playback.simulation()))
    }
}
