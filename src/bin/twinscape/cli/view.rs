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
            let MapArgs { map, reality, rotation, materials, .. } = &self.map_args;
            let document = crate::viewer::Document::open(self.map_args.loader(), map, materials)?;
            crate::viewer::run(document, *reality, *rotation, _adapter.software)
        })
    }
}
