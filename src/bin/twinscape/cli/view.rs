//! `twinscape view`: a window on any map.

use super::{Adapter, MapArgs};
use twinscape::Result;

#[derive(clap::Args)]
pub struct ViewArgs {
    #[command(flatten)]
    map_args: MapArgs,
}

impl ViewArgs {
    pub(super) fn run(self, _adapter: Adapter) -> Result<()> {
        with_window!({
            crate::viewer::run(self.map_args.loader(), &self.map_args.map, self.map_args.reality, _adapter.software)
        })
    }
}
