//! `twinscape levels`: lists the campaign, proves it, or writes it out to be edited.

use std::path::{Path, PathBuf};

use super::say;
use crate::game::{assets, campaign, verify};
use twinscape::ErrorContext;
use twinscape::Result;

#[derive(clap::Args)]
pub struct Levels {
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Play every solution, and check that it fails without the level's featured mechanics
    #[arg(long)]
    verify: bool,
    /// Search each level for a win without each of its features, and list those with their scripts
    #[arg(long, conflicts_with_all = ["json", "verify", "export"])]
    audit: bool,
    #[command(flatten)]
    limits: super::solve::Limits,
    /// Write the levels, the template, the tilesets and the art into a new folder
    #[arg(long, value_name = "FOLDER", conflicts_with_all = ["json", "verify"])]
    export: Option<PathBuf>,
}

impl Levels {
    pub(super) fn run(self) -> Result<()> {
        if let Some(folder) = &self.export {
            return export(folder);
        }
        if self.audit {
            return audit(&self.limits);
        }
        let mut rows = Vec::new();
        let mut failed = 0;
        for (index, entry) in campaign::entries().enumerate() {
            let level = entry.load()?;
            let agents = level.layout.agents().len();
            let verdict = self.verify.then(|| verify::verify(&level, &entry.solution()?, index == 0)).transpose();
            let verdict = verdict.unwrap_or_else(|cause| {
                complain!("error: {}: {cause}", entry.path);
                failed += 1;
                None
            });
            rows.push(serde_json::json!({ "name": entry.name, "agents": agents, "solution": entry.solution_path() }));
            if !self.json {
                let won = verdict.map(|stage| format!("  won in {} ticks", stage.ticks)).unwrap_or_default();
                say(format!("{:>2}  {:<22}{:<24}agents: {agents}{won}", index + 1, entry.name, level.title))?;
            }
        }
        if self.json {
            say(serde_json::Value::from(rows))?;
        }
        if failed > 0 {
            bail!("{failed} levels failed");
        }
        Ok(())
    }
}

fn audit(limits: &super::solve::Limits) -> Result<()> {
    let mut failed = 0;
    for entry in campaign::entries() {
        failed += usize::from(!super::solve::run_audit(&entry.load()?, Some(&entry.solution()?), limits)?);
    }
    if failed > 0 {
        bail!("{failed} levels can be won without their idea");
    }
    Ok(())
}

fn export(folder: &Path) -> Result<()> {
    let wanted = assets::FILES.iter().filter(|(path, _)| !path.starts_with("assets/sound"));
    let files: Vec<(PathBuf, &[u8])> =
        wanted.map(|(path, bytes)| (folder.join(path.trim_start_matches("assets/")), *bytes)).collect();
    if let Some((path, _)) = files.iter().find(|(path, _)| path.exists()) {
        return Err("it exists already; export into a new folder").in_file(path);
    }
    for (path, bytes) in files {
        path.parent().map_or(Ok(()), std::fs::create_dir_all).in_file(&path)?;
        std::fs::write(&path, bytes).in_file(&path)?;
    }
    say(format!("Start from a copy of {}", folder.join("levels").join("template.tmx").display()))?;
    Ok(())
}
