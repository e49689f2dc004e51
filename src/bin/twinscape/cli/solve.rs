//! `twinscape solve`: searches for a way to win a level, or for ways round its idea.

use std::path::{Path, PathBuf};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::say;
use crate::game::solver::{self, Budget, Report, Verdict, audit};
use crate::game::{Level, verify};
use twinscape::{ErrorContext, Result, files};

#[derive(clap::Args)]
pub struct Solve {
    /// A level's name or number, a map file, or a share code
    level: String,
    /// Take a mechanic away first: jump, run, reality, possess, stack, carry, switch, plate or an ability
    #[arg(long, value_name = "FEATURE")]
    without: Option<String>,
    /// Search without each of the level's features in turn, and fail if that wins
    #[arg(long, conflicts_with_all = ["without", "output"])]
    audit: bool,
    #[command(flatten)]
    limits: Limits,
    /// Write the winning script
    #[arg(short, long, value_name = "SCRIPT")]
    output: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Limits {
    /// Give a search up after so long
    #[arg(long, value_name = "N", default_value = "60", value_parser = seconds)]
    seconds: Duration,
    /// Give a search up when it holds so many MiB
    #[arg(long, value_name = "MIB", default_value_t = 1024)]
    memory: u32,
}

fn seconds(typed: &str) -> Result<Duration> {
    match typed.trim().parse().map(Duration::try_from_secs_f64) {
        Ok(Ok(time)) => Ok(time),
        _ => bail!("write it as a number of seconds, such as 45 or 0.5"),
    }
}

impl Limits {
    fn budget(&self) -> Budget {
        Budget { time: self.seconds, bytes: (self.memory as usize).saturating_mul(1 << 20) }
    }
}

/// It shows only on a terminal.
fn spinner() -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {elapsed} {msg}").unwrap_or(ProgressStyle::default_spinner());
    ProgressBar::new_spinner().with_style(style).with_finish(indicatif::ProgressFinish::AndClear)
}

impl Solve {
    pub(super) fn run(self) -> Result<()> {
        let level = super::find_level(&self.level)?;
        let name = level.name();
        if self.audit {
            return if run_audit(&level, &self.limits)? { Ok(()) } else { bail!("{name} can be won without its idea") };
        }
        self.output
            .iter()
            .try_for_each(|output| super::keep_inputs(output, level.files.iter().map(PathBuf::as_path)))?;
        let whole = || Ok((level.layout.clone(), Vec::new()));
        let (layout, muted) =
            self.without.as_ref().map_or_else(whole, |feature| verify::without(feature, &level.layout))?;
        let bar = spinner();
        let Report { verdict, states } =
            solver::solve(&layout, &muted, self.limits.budget(), |states| bar.set_message(format!("{states} states")))?;
        drop(bar);
        let (result, ticks) = match verdict {
            Verdict::Won { ticks, .. } => ("won", ticks),
            Verdict::None => ("none", 0),
            Verdict::OutOfTime | Verdict::OutOfMemory => ("unknown", 0),
        };
        say(format!(r#"{{"result":"{result}","ticks":{ticks},"states":{states}}}"#))?;
        match verdict {
            Verdict::Won { script, .. } => self.output.as_deref().map_or(Ok(()), |path| write(path, &script)),
            lost => bail!("{name}: {}", in_words(&lost)),
        }
    }
}

fn write(path: &Path, script: &str) -> Result<()> {
    files::write_atomically(path, |file| std::io::Write::write_all(file, script.as_bytes()).in_file(path))
}

fn in_words(verdict: &Verdict) -> String {
    match verdict {
        Verdict::Won { ticks, .. } => format!("WON in {ticks} ticks"),
        Verdict::None => "no win; the search ran out of moves".to_owned(),
        Verdict::OutOfTime => "no win found before the time ran out (--seconds)".to_owned(),
        Verdict::OutOfMemory => "no win found before the memory ran out (--memory)".to_owned(),
    }
}

/// Prints what the audit finds, and returns whether the level needs all its features.
pub(super) fn run_audit(level: &Level, limits: &Limits) -> Result<bool> {
    let name = level.name();
    let bar = spinner();
    let show = |feature: &str, states: u64| bar.set_message(format!("{name} without {feature}: {states} states"));
    let found = audit::audit(level, level.hints.solution.as_ref(), limits.budget(), show)?;
    drop(bar);
    if found.searches.is_empty() {
        say(format!("{name} lists no \"features\", so no way round them was searched for"))?;
    }
    for (feature, Report { verdict, states }) in &found.searches {
        say(format!("{name} without {feature}: {}, {states} states", in_words(verdict)))?;
        if let Verdict::Won { script, .. } = verdict {
            script.lines().try_for_each(|line| say(format_args!("    {line}")))?;
        }
    }
    for thing in &found.untouched {
        say(format!("{name}: no solution touches the {} at ({}, {})", thing.kind.class(), thing.area.x, thing.area.y))?;
    }
    Ok(!found.searches.iter().any(|(_, report)| matches!(report.verdict, Verdict::Won { .. })))
}
