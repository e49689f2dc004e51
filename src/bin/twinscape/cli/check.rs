//! `twinscape check`: validates maps and levels without a GPU.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::say;
use crate::game::{Level, share};
use twinscape::map::{Loader, TileMap};
use twinscape::{Error, Result};

#[derive(clap::Args)]
pub struct Check {
    /// Tiled maps or worlds, LDtk projects, or codes. A map with agents is also checked as a level
    #[arg(required = true, value_name = "MAP")]
    maps: Vec<PathBuf>,
}

impl Check {
    pub(super) fn run(self) -> Result<()> {
        let mut failed = 0;
        for path in &self.maps {
            failed += usize::from(!check(path)?);
        }
        if failed > 0 {
            bail!("{failed} of {} maps failed the check", self.maps.len());
        }
        Ok(())
    }
}

/// Says all that is wrong with a map, and returns whether it is sound.
fn check(path: &Path) -> Result<bool> {
    if let Some(code) = path.to_str().filter(|typed| share::is_meant(typed) && !path.is_file()) {
        let level = Level::find(code).inspect_err(|fault| complain!("error: {fault}"));
        let Ok(level) = level else { return Ok(false) };
        say(format!("{}: ok, {}", level.name(), summary(&level.map, Some(&level))))?;
        level.lints().iter().try_for_each(|lint| say(format!("warning: {}: {lint}", level.name())))?;
        return Ok(true);
    }
    let mut loader = Loader::new();
    let map = loader.load(path).ok();
    let meant_as_level = map.as_ref().filter(|map| Level::is_meant(map));
    let level = meant_as_level.map(|map| Level::from_file(map.clone(), path)).transpose();
    let faults: Vec<String> = loader.faults().chain(level.as_ref().err()).map(Error::to_string).collect();
    faults.iter().for_each(|fault| complain!("error: {fault}"));
    let level = level.ok().flatten();
    let Some(map) = map else { return Ok(false) };
    if faults.is_empty() {
        say(format!("{}: ok, {}", path.display(), summary(&map, level.as_ref())))?;
    }
    let listed: HashSet<&String> = faults.iter().collect();
    for warning in level.as_ref().map_or_else(|| map.warnings().to_vec(), Level::warnings) {
        let placed = format!("{}: {warning}", path.display());
        if !listed.contains(&placed) {
            say(format!("warning: {placed}"))?;
        }
    }
    Ok(faults.is_empty())
}

fn summary(map: &TileMap, level: Option<&Level>) -> String {
    let bounds = map.bounds();
    let layers = map.layers().len();
    let tiles = map.tile_count();
    let agents = level.map(|level| format!("; a level, agents: {}", level.layout.agents().len())).unwrap_or_default();
    format!("{}x{} pixels, {layers} layers, {tiles} distinct tiles{agents}", bounds.width(), bounds.height())
}
