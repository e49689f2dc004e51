//! `twinscape check`: validates maps and levels without a GPU.

use std::path::{Path, PathBuf};

use super::say;
use crate::Result;
use crate::error::bail;
use crate::map::TileMap;

#[derive(clap::Args)]
pub struct Check {
    /// Tiled maps or worlds, or LDtk projects. A map with agents or goals is also checked as a level
    #[arg(required = true, value_name = "MAP")]
    maps: Vec<PathBuf>,
}

impl Check {
    pub(super) fn run(self) -> Result<()> {
        let failed =
            self.maps.iter().filter_map(|path| check(path).err()).inspect(|cause| eprintln!("error: {cause}")).count();
        if failed > 0 {
            bail!("{failed} of {} maps failed the check", self.maps.len());
        }
        Ok(())
    }
}

fn check(path: &Path) -> Result<()> {
    let map = TileMap::open(path)?;
    let (bounds, layers, tiles) = (map.bounds(), map.layers().len(), map.tiles().len());
    say(format!(
        "{}: ok, {}x{} pixels, {layers} layers, {tiles} distinct tiles",
        path.display(),
        bounds.width(),
        bounds.height()
    ));
    map.warnings().iter().for_each(|warning| say(format!("warning: {}: {warning}", path.display())));
    Ok(())
}
