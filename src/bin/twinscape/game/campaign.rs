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
        let mut level = Level::embedded(self.path, self.name)?;
        level.hints.solution = Some(self.solution()?);
        Ok(level)
    }

    /// Loading every level's pictures for this would take too long.
    #[cfg(feature = "window")]
    pub fn title(&self) -> Result<String> {
        Ok(assets::loader().properties(self.path)?.text("title")?.unwrap_or(self.name).to_owned())
    }

    /// In ticks: a fifth more than its solution takes, up to the next five seconds.
    pub fn par(&self) -> Result<u32> {
        Ok((self.solution()?.length().0 as u32 * 6 / 5).next_multiple_of(5 * super::rules::RATE))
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
