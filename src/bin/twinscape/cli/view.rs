//! `twinscape view`: a window on any map.

use super::{Adapter, MapArgs, ShowArgs};
use twinscape::Result;

#[derive(clap::Args)]
pub struct ViewArgs {
    #[command(flatten)]
    map_args: MapArgs,
    #[command(flatten)]
    show: ShowArgs,
}

impl ViewArgs {
    pub(super) fn run(self, _adapter: Adapter) -> Result<()> {
        with_window!({
            let ShowArgs { reality, rotation, materials, .. } = &self.show;
            let light = self.show.light(twinscape::render::LightQuality::Medium);
            let document = crate::viewer::Document::open(self.map_args.loader(), &self.map_args.map, materials)?;
            pollster::block_on(crate::viewer::run(Some(document), *reality, *rotation, light, _adapter.software))
        })
    }
}
