//! `twinscape levels`: lists the campaign, proves it, or writes it out to be edited.

use std::path::PathBuf;

use super::say;
use crate::game::rules::Stage;
use crate::game::{Act, Level, campaign, timing, verify};
use twinscape::Result;
use twinscape::sim::Script;

#[derive(clap::Args)]
pub struct Levels {
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Play every solution, and check that it fails without the level's featured mechanics and needs no close timing
    #[arg(long)]
    verify: bool,
    /// Search each level for a win without each of its features, and list those with their scripts
    #[arg(long, conflicts_with_all = ["json", "verify", "export"])]
    audit: bool,
    #[command(flatten)]
    limits: super::solve::Limits,
    /// Write the levels, the template, the art and a Tiled project into a new folder
    #[arg(long, value_name = "FOLDER", conflicts_with_all = ["json", "verify"])]
    export: Option<PathBuf>,
}

impl Levels {
    pub(super) fn run(self) -> Result<()> {
        if let Some(folder) = &self.export {
            return super::export::export(folder);
        }
        if self.audit {
            return audit(&self.limits);
        }
        let mut rows = Vec::new();
        let mut failed = 0;
        for (index, entry) in campaign::entries().enumerate() {
            let level = entry.load()?;
            let agents = level.layout.agents().len();
            let verdict = self.verify.then(|| verify_with_timing(&level, &entry.solution()?, index == 0)).transpose();
            let verdict = verdict.unwrap_or_else(|cause| {
                complain!("error: {}: {cause}", entry.path);
                failed += 1;
                None
            });
            rows.push(serde_json::json!({ "name": entry.name, "agents": agents, "solution": entry.solution_path(), "par_ticks": entry.par()? }));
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

fn verify_with_timing(level: &Level, solution: &Script<Act>, may_be_trivial: bool) -> Result<Stage> {
    let won = verify::verify(level, solution, may_be_trivial)?;
    timing::check(&level.layout, solution).map(|()| won)
}

fn audit(limits: &super::solve::Limits) -> Result<()> {
    let mut failed = 0;
    for entry in campaign::entries() {
        failed += usize::from(!super::solve::run_audit(&entry.load()?, limits)?);
    }
    if failed > 0 {
        bail!("{failed} levels can be won without their idea");
    }
    Ok(())
}
