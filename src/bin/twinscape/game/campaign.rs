//! The campaign: every embedded `assets/levels/NN-name.tmx`, in the order of its number.

use super::{Act, Level, assets};
use twinscape::ErrorContext;
use twinscape::Result;
use twinscape::files;
use twinscape::sim::Script;

#[derive(Clone, Copy, Debug)]
pub struct CampaignEntry {
    /// What saves and commands call it. It stays the same if the level moves.
    pub name: &'static str,
    pub path: &'static str,
    stem: &'static str,
}

pub fn entries() -> impl Iterator<Item = CampaignEntry> {
    assets::FILES.iter().filter_map(|&(path, _)| {
        let stem = path.strip_prefix("assets/levels/")?.strip_suffix(".tmx")?;
        let (_, name) = stem.split_once('-').filter(|(number, _)| number.parse::<u32>().is_ok())?;
        Some(CampaignEntry { name, path, stem })
    })
}

/// By name, by number, or by both as in the file's name.
pub fn find(typed: &str) -> Result<CampaignEntry> {
    let Ok(number) = typed.trim().parse::<usize>() else {
        return files::choose("level", typed, entries().flat_map(|entry| [(entry.name, entry), (entry.stem, entry)]));
    };
    match number.checked_sub(1).and_then(|index| entries().nth(index)) {
        Some(entry) => Ok(entry),
        None => bail!("there is no level {number}; they are 1 to {}", entries().count()),
    }
}

impl CampaignEntry {
    pub fn load(&self) -> Result<Level> {
        Level::embedded(self.path, self.name)
    }

    /// Its title and its chapter. Loading every level's pictures for these would take too long.
    #[cfg(feature = "window")]
    pub fn heading(&self) -> Result<(String, String)> {
        let properties = assets::loader().properties(self.path)?;
        Ok((
            properties.text("title")?.unwrap_or(self.name).to_owned(),
            properties.text("chapter")?.unwrap_or_default().to_owned(),
        ))
    }

    /// The solution's path in the repository.
    pub fn solution_path(&self) -> String {
        format!("assets/solutions/{}.txt", self.stem)
    }

    pub fn solution(&self) -> Result<Script<Act>> {
        let path = self.solution_path();
        assets::text(&path)?.parse::<Script<Act>>().in_file(path)
    }
}
