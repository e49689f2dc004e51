//! `twinscape convert`: any map as a Tiled file.

use std::path::PathBuf;

use super::MapArgs;
use twinscape::Result;

#[derive(clap::Args)]
pub struct Convert {
    #[command(flatten)]
    map_args: MapArgs,
    /// The file to write: .tmx for XML, or .tmj for JSON
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

impl Convert {
    pub(super) fn run(self) -> Result<()> {
        super::leave_no_drafts_when_interrupted();
        let mut loader = self.map_args.loader();
        let map = loader.load(&self.map_args.map)?;
        super::keep_inputs(&self.output, loader.files())?;
        let of_saving = map.save(&self.output)?;
        // Those about what was lost come again from saving.
        let of_loading =
            map.warnings().iter().filter(|warning| !of_saving.iter().any(|other| other.ends_with(*warning)));
        of_loading
            .chain(&of_saving)
            .for_each(|warning| complain!("warning: {}: {warning}", self.map_args.map.display()));
        Ok(())
    }
}
