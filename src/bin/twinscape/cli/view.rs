//! `twinscape view`: a window on any map.

use super::{Adapter, Subject};
use twinscape::Result;

#[derive(clap::Args)]
pub struct ViewArgs {
    #[command(flatten)]
    subject: Subject,
}

impl ViewArgs {
    pub(super) fn run(self, _adapter: Adapter) -> Result<()> {
        with_window!({
            crate::viewer::run(self.subject.loader(), &self.subject.map, self.subject.reality, _adapter.software)
        })
    }
}
