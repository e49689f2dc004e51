//! `twinscape check`: validates maps and levels without a GPU.

use std::path::{Path, PathBuf};

use super::say;
use crate::game::Level;
use twinscape::ErrorContext;
use twinscape::Result;
use twinscape::map::TileMap;

#[derive(clap::Args)]
pub struct Check {
    /// Tiled maps or worlds, or LDtk projects. A map with agents is also checked as a level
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
    let bounds = map.bounds();
    let layers = map.layers().len();
    let tiles = map.tile_count();
    let mut summary = format!("{}x{} pixels, {layers} layers, {tiles} distinct tiles", bounds.width(), bounds.height());
    let mut warnings = map.warnings().to_vec();
    if Level::is_meant(&map) {
        let level = Level::from_map(map, "").in_file(path)?;
        summary += &format!("; a level, agents: {}", level.layout.agents().len());
        warnings.extend(level.lints());
    }
    say(format!("{}: ok, {summary}", path.display()));
    warnings.iter().for_each(|warning| say(format!("warning: {}: {warning}", path.display())));
    Ok(())
}
