//! Searches the simulation for a way to win a level. It is given the rules and the layout, and nothing else.
//!
//! `pilot` runs the rules, `moves` says what can be tried, `survey` what is new about the result, and `frontier` what to
//! try next. docs/levels.md says what a result proves.

pub mod audit;
mod frontier;
mod moves;
mod pilot;
mod survey;

use std::fmt::Write;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use twinscape::Result;
use twinscape::input::Action;
use twinscape::sim::Simulation;

use super::rules::Stage;
use super::rules::layout::Layout;
use super::{Act, verify};
use frontier::{Batch, Find, Frontier, Job, Launch, Task, Trail};
use moves::Mover;
use pilot::{Held, Outcome, Pilot, Stroke};
use survey::Surveyor;

const REPORT_EVERY: Duration = Duration::from_millis(250);
/// Agents that start in the air have landed by then, or never will.
const MOST_SETTLING: u32 = 3600;

#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub time: Duration,
    pub bytes: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Won {
        script: String,
        ticks: u64,
    },
    /// Every move has been tried from every state that they reach.
    None,
    OutOfTime,
    OutOfMemory,
}

#[derive(Clone, Debug)]
pub struct Report {
    pub verdict: Verdict,
    pub states: u64,
}

struct Shared {
    frontier: Frontier,
    /// How many threads have a batch, and so may yet add work.
    busy: usize,
    verdict: Option<Verdict>,
}

struct Search<'a> {
    layout: &'a Layout,
    muted: Held,
    budget: Budget,
    shared: Mutex<Shared>,
    changed: Condvar,
}

/// Searches on all cores, without the `muted` actions. `progress` is told how many states there are so far.
pub fn solve(layout: &Layout, muted: &[Act], budget: Budget, mut progress: impl FnMut(u64)) -> Result<Report> {
    let started = Instant::now();
    let layout = &Layout { players: 1, ..layout.clone() };
    let start = Stage::without_history(layout)?;
    let shared = Mutex::new(Shared { frontier: Frontier::default(), busy: 0, verdict: None });
    let search = Search { layout, muted: muted.iter().copied().collect(), budget, shared, changed: Condvar::new() };
    search.begin(&start);
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| search.work(start.fork()));
        }
        loop {
            let mut shared = search.lock();
            if started.elapsed() >= budget.time {
                shared.verdict.get_or_insert(Verdict::OutOfTime);
            }
            let states = shared.frontier.states;
            if let Some(verdict) = shared.verdict.clone() {
                search.changed.notify_all();
                return Ok(Report { verdict, states });
            }
            let wait = REPORT_EVERY.min(budget.time.saturating_sub(started.elapsed()));
            drop(search.changed.wait_timeout_while(shared, wait, |shared| shared.verdict.is_none()));
            progress(states);
        }
    })
}

impl Search<'_> {
    fn lock(&self) -> MutexGuard<'_, Shared> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// An agent may have to act before it has landed, so the first tick is searched from, and so is the first rest.
    fn begin(&self, start: &Stage) {
        let mut pilot = Pilot::new(start.fork());
        let mut surveyor = Surveyor::new(self.layout);
        let mut shared = self.lock();
        for ticks in [1, MOST_SETTLING] {
            match pilot.hold(Held::EMPTY, ticks, |_| true) {
                Outcome::Won => return shared.verdict = self.prove(&pilot.strokes),
                Outcome::Lost => return,
                outcome => shared.frontier.add(describe(&mut surveyor, &pilot, outcome, Trail::START, None)),
            }
        }
    }

    fn next_batch(&self) -> Option<Batch> {
        let mut shared = self.lock();
        while shared.verdict.is_none() {
            if shared.frontier.bytes(self.layout.agents().len()) > self.budget.bytes {
                shared.verdict = Some(Verdict::OutOfMemory);
            } else if let Some(batch) = shared.frontier.take() {
                shared.busy += 1;
                return Some(batch);
            } else if shared.busy == 0 {
                shared.verdict = Some(Verdict::None);
            } else {
                shared = self.changed.wait(shared).unwrap_or_else(PoisonError::into_inner);
            }
        }
        self.changed.notify_all();
        None
    }

    fn work(&self, stage: Stage) {
        let mut mover = Mover { pilot: Pilot::new(stage), layout: self.layout, muted: self.muted };
        let mut surveyor = Surveyor::new(self.layout);
        let mut finds = Vec::new();
        let mut wins = Vec::new();
        while let Some(batch) = self.next_batch() {
            for (Job { moment, trail, agent, launch, task }, known) in &batch.jobs {
                let stance = surveyor.survey(moment).stances[*agent];
                let launch = matches!(task, Task::Fly { .. }).then_some(*launch);
                let mut found = |pilot: &Pilot, outcome: Outcome| match outcome {
                    Outcome::Lost => {}
                    Outcome::Won => wins.push((*trail, pilot.strokes.clone())),
                    _ => finds.push(describe(&mut surveyor, pilot, outcome, *trail, launch)),
                };
                match *task {
                    Task::Fly { finely } => mover.fly(moment, *agent, finely, &mut found),
                    Task::Tour { tried } => {
                        let known: Vec<_> = known.iter().map(|own| &**own).collect();
                        mover.tour(moment, *agent, stance, (&known, tried.is_some()), &mut found);
                    }
                }
            }
            let mut shared = self.lock();
            let was_idle = shared.frontier.is_idle();
            shared.frontier.charge(&batch, std::mem::take(&mut mover.pilot.ticks_run));
            finds.drain(..).for_each(|find| shared.frontier.add(find));
            for (trail, last) in wins.drain(..) {
                let strokes = [shared.frontier.strokes(Trail::START, trail), last].concat();
                shared.verdict = shared.verdict.take().or_else(|| self.prove(&strokes));
            }
            shared.busy -= 1;
            if was_idle {
                self.changed.notify_all();
            }
        }
    }

    /// A moment forgets the presses that lead up to a combo, so only a script that wins from the start counts.
    fn prove(&self, strokes: &[Stroke]) -> Option<Verdict> {
        let mut script = "version 1\n".to_owned();
        for same in strokes.chunk_by(|one, other| one.held == other.held) {
            let names: String = same[0].held.iter().map(|action| format!(" {}", action.name())).collect();
            writeln!(script, "{}{names}", same.iter().map(|stroke| stroke.ticks).sum::<u32>()).ok()?;
        }
        let end = verify::play(Stage::begin(self.layout).ok()?, &script.parse().ok()?, &[]);
        end.progress().won.then_some(Verdict::Won { script, ticks: end.ticks.0 })
    }
}

fn describe(surveyor: &mut Surveyor, pilot: &Pilot, outcome: Outcome, from: Trail, launch: Option<Launch>) -> Find {
    let moment = pilot.moment();
    let survey = surveyor.survey(&moment);
    let settled =
        (outcome == Outcome::Settled).then(|| [survey.state(), survey.result(launch.map_or(0, |it| it.agent))]);
    let prospects = match settled {
        Some(_) => (0..moment.figures.len()).map(|index| survey.prospect(index, None)).collect(),
        None => [survey.prospect(moment.active, launch.map(|launch| launch.place))].into_iter().collect(),
    };
    let chapter = survey.chapter();
    drop(survey);
    Find { moment, from, strokes: pilot.strokes.clone(), launch, chapter, settled, prospects }
}
