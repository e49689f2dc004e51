//! Finds the presses of a script that a person would have to time too closely.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use twinscape::Result;
use twinscape::sim::{PlayerEvent, Script, Simulation, Tick};

use super::Act;
use super::rules::layout::Layout;
use super::rules::{RATE, Stage};

/// Each press and release must have at least so many ticks in a row at which it works.
pub const LEEWAY: u64 = 6;

/// One line of a script: what changes as it begins, and how long it lasts.
struct Line {
    number: usize,
    events: Vec<PlayerEvent<Act>>,
    ticks: u64,
}

/// A line that wins only at these few lengths.
#[derive(Debug, PartialEq, Eq)]
pub struct Tight {
    pub line: usize,
    pub lengths: RangeInclusive<u64>,
}

impl Display for Tight {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "line {} wins only if it lasts {} to {} ticks", self.line, self.lengths.start(), self.lengths.end())
    }
}

fn lines(script: &Script<Act>) -> Vec<Line> {
    let mut start = Tick(0);
    let line = |(number, end): (usize, Tick)| {
        let start = std::mem::replace(&mut start, end);
        (end > start).then(|| Line { number, events: script.events_after(start).collect(), ticks: end.0 - start.0 })
    };
    script.lines().filter_map(line).collect()
}

/// Returns whether the level is won, once that is decided.
fn hold(stage: &mut Stage, events: &[PlayerEvent<Act>], ticks: u64) -> Option<bool> {
    (0..ticks).find_map(|tick| {
        stage.run_rules(if tick == 0 { events } else { &[] });
        let progress = stage.progress();
        (progress.won || progress.failed).then_some(progress.won)
    })
}

/// Plays `lines` with the first at another length. The last is held a second longer, as a player short of the goal would.
fn wins(start: &Stage, lines: &[Line], first_ticks: u64) -> bool {
    let mut stage = start.fork();
    let lengths = [first_ticks].into_iter().chain(lines.iter().skip(1).map(|line| line.ticks));
    let decided = lines.iter().zip(lengths).find_map(|(line, ticks)| hold(&mut stage, &line.events, ticks));
    decided.or_else(|| hold(&mut stage, &[], RATE.into())) == Some(true)
}

/// Makes each line in turn longer and shorter, so that the next press comes late or early, and all after it with it.
/// Nothing makes up for the slip.
pub fn tight_lines(layout: &Layout, script: &Script<Act>) -> Result<Vec<Tight>> {
    let lines = lines(script);
    let mut stage = Stage::without_history(layout)?;
    if !lines.first().is_some_and(|first| wins(&stage, &lines, first.ticks)) {
        bail!("to be timed, a script must win without rewinding or retrying");
    }
    let mut tight = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let works = |ticks: &u64| wins(&stage, &lines[index..], *ticks);
        let longer = (line.ticks + 1..line.ticks + LEEWAY).take_while(works).count() as u64;
        let shorter = (1..line.ticks).rev().take((LEEWAY - 1 - longer) as usize).take_while(works).count() as u64;
        if shorter + 1 + longer < LEEWAY {
            tight.push(Tight { line: line.number, lengths: line.ticks - shorter..=line.ticks + longer });
        }
        (0..line.ticks).for_each(|tick| stage.step(if tick == 0 { &line.events } else { &[] }));
        if stage.progress().won {
            break;
        }
    }
    Ok(tight)
}

pub fn check(layout: &Layout, script: &Script<Act>) -> Result<()> {
    let tight: String = tight_lines(layout, script)?.iter().map(|line| format!("\n  {line}")).collect();
    if !tight.is_empty() {
        bail!("its solution has presses that must be timed closer than {LEEWAY} ticks:{tight}");
    }
    Ok(())
}
