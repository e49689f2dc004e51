//! `twinscape view`: a window on any map.

use super::{Adapter, Subject};
use crate::Result;

#[derive(clap::Args)]
pub struct View {
    #[command(flatten)]
    subject: Subject,
}

impl View {
    pub(super) fn run(self, _adapter: Adapter) -> Result<()> {
        with_window!({
            crate::viewer::run(self.subject.loader(), &self.subject.map, self.subject.reality, _adapter.software)
        })
    }
}
