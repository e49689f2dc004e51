//! What the threads share: all that has been seen, how it was reached, and the work that is left.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::sync::Arc;

use arrayvec::ArrayVec;
use rustc_hash::{FxHashMap, FxHashSet};

use super::moves::KnownMove;
use super::pilot::{Figure, Moment, Stroke, digest};
use super::survey::{FLIGHT_DETAILS, Prospect, TOUR_DETAILS};
use crate::game::Act;
use crate::game::rules::MOST_AGENTS;

/// How dear a tick is for work that is new at each level of detail: those of flights, and then those of tours.
const PRICES: [u64; FLIGHT_DETAILS + TOUR_DETAILS] = [1, 4, 4, 8, 12, 1, 1, 4];
const FINEST_FLIGHT: usize = FLIGHT_DETAILS - 1;
/// So many jobs are taken at a time, so that threads seldom wait for each other.
const BATCH: usize = 8;

/// The last stroke of a way from the start.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trail(u32);

impl Trail {
    pub const START: Self = Self(u32::MAX);
}

/// Where a flight began.
#[derive(Clone, Copy, Debug)]
pub struct Launch {
    trail: Trail,
    pub place: u64,
    x: i32,
    pub agent: usize,
}

pub enum Task {
    Fly {
        finely: bool,
    },
    /// Past so many known moves of its place, which an earlier tour has tried.
    Tour {
        tried: Option<usize>,
    },
}

pub struct Job {
    pub moment: Arc<Moment>,
    pub trail: Trail,
    pub agent: usize,
    pub launch: Launch,
    pub task: Task,
}

/// Where a job has led.
pub struct Find {
    pub moment: Moment,
    pub from: Trail,
    pub strokes: Vec<Stroke>,
    pub launch: Option<Launch>,
    pub chapter: u64,
    /// For a settled moment its state and the move's result, with a prospect for each agent. Otherwise only the active
    /// one has one.
    pub settled: Option<[u64; 2]>,
    pub prospects: ArrayVec<Prospect, MOST_AGENTS>,
}

/// The work of one chapter that is new at one level of detail.
struct Queue {
    jobs: VecDeque<Job>,
    price: u64,
    spent: u64,
}

/// The known moves of one place, and the tours that have tried them all.
#[derive(Default)]
struct Place {
    moves: Vec<Arc<KnownMove>>,
    waiting: Vec<(usize, Job)>,
}

/// Jobs of one queue, each with the known moves that it has yet to try.
pub struct Batch {
    queue: usize,
    pub jobs: Vec<(Job, Vec<Arc<KnownMove>>)>,
}

#[derive(Default)]
pub struct Frontier {
    seen: FxHashSet<u64>,
    trails: Vec<(Trail, Stroke)>,
    queues: Vec<Queue>,
    queue_of: FxHashMap<(u64, usize), usize>,
    /// Each queue that has jobs, by what it had spent when it was put here.
    turns: BinaryHeap<Reverse<(u64, usize)>>,
    places: FxHashMap<u64, Place>,
    jobs_held: usize,
    /// The settled states that have been found.
    pub states: u64,
}

impl Frontier {
    /// Roughly, with the room that its tables need to grow.
    pub fn bytes(&self, agents: usize) -> usize {
        let job = 2 * size_of::<Job>() + size_of::<Moment>() + agents * size_of::<Figure>() + 48;
        self.seen.capacity() * 30 + self.trails.capacity() * 2 * size_of::<(Trail, Stroke)>() + self.jobs_held * job
    }

    /// The strokes that come after `start` on the way to `end`.
    pub fn strokes(&self, start: Trail, end: Trail) -> Vec<Stroke> {
        let step_back = |trail: &Trail| self.trails.get(trail.0 as usize).map(|(before, _)| *before);
        let trails = std::iter::successors(Some(end), step_back).take_while(|&trail| trail != start);
        let mut strokes: Vec<Stroke> = trails.map(|trail| self.trails[trail.0 as usize].1).collect();
        strokes.reverse();
        strokes
    }

    /// The coarsest of these descriptions that is new. All count as seen from now on.
    fn novelty(&mut self, descriptions: &[u64]) -> Option<usize> {
        descriptions.iter().enumerate().fold(None, |first, (detail, &own)| {
            let is_new = self.seen.insert(own);
            first.or(is_new.then_some(detail))
        })
    }

    fn queue(&mut self, chapter: u64, detail: usize) -> usize {
        *self.queue_of.entry((chapter, detail)).or_insert_with(|| {
            self.queues.push(Queue { jobs: VecDeque::new(), price: PRICES[detail], spent: 0 });
            self.queues.len() - 1
        })
    }

    fn push(&mut self, index: usize, job: Job) {
        let queue = &mut self.queues[index];
        if queue.jobs.is_empty() {
            self.turns.push(Reverse((queue.spent, index)));
        }
        queue.jobs.push_back(job);
        self.jobs_held += 1;
    }

    pub fn add(&mut self, Find { moment, from, strokes, launch, chapter, settled, prospects }: Find) {
        if let Some(([_, result], launch)) = settled.zip(launch) {
            self.learn(launch, from, &strokes, result);
        }
        if settled.is_some_and(|[state, _]| !self.seen.insert(state)) {
            return;
        }
        self.states += u64::from(settled.is_some());
        let mut details = ArrayVec::<(usize, usize, &Prospect), { 2 * MOST_AGENTS }>::new();
        for (index, prospect) in prospects.iter().enumerate() {
            let agent = if settled.is_some() { index } else { moment.active };
            let flight = self.novelty(&prospect.flight);
            let tour = settled.and_then(|_| self.novelty(&prospect.tour)).map(|detail| FLIGHT_DETAILS + detail);
            details.extend([flight, tour].into_iter().flatten().map(|detail| (agent, detail, prospect)));
        }
        if details.is_empty() {
            return;
        }
        let trail = strokes.into_iter().fold(from, |before, stroke| {
            self.trails.push((before, stroke));
            Trail(self.trails.len() as u32 - 1)
        });
        let moment = Arc::new(moment);
        for (agent, detail, &Prospect { place, x, .. }) in details {
            // What a tour leaves in mid-air began at no place that others could start from.
            let here = Launch { trail, place: if settled.is_some() { place } else { 0 }, x, agent };
            let launch = launch.filter(|_| settled.is_none()).unwrap_or(here);
            let task = if detail < FLIGHT_DETAILS {
                Task::Fly { finely: detail == FINEST_FLIGHT }
            } else {
                Task::Tour { tried: None }
            };
            let queue = self.queue(chapter, detail);
            self.push(queue, Job { moment: moment.clone(), trail, agent, launch, task });
        }
    }

    /// Keeps a flight that has led somewhere new from its place, and sends the tours of that place to try it.
    fn learn(&mut self, launch: Launch, from: Trail, last: &[Stroke], result: u64) {
        if launch.place == 0 {
            return;
        }
        let mut strokes = self.strokes(launch.trail, from);
        strokes.extend(last);
        strokes[0].held.remove(Act::POSSESS[launch.agent]);
        let count =
            |actions: &[Act]| strokes.iter().filter(|it| actions.iter().any(|&own| it.held.contains(own))).count();
        let only_for = (count(&Act::POSSESS) > 0).then_some(launch.agent);
        // One that needs no switch works where another agent forbids it.
        if !self.seen.insert(digest((launch.place, result, count(&[Act::Switch]) > 0, only_for))) {
            return;
        }
        let place = self.places.entry(launch.place).or_default();
        place.moves.push(Arc::new(KnownMove { x: launch.x, strokes, only_for }));
        for (queue, job) in std::mem::take(&mut place.waiting) {
            self.jobs_held -= 1;
            self.push(queue, job);
        }
    }

    pub fn is_idle(&self) -> bool {
        self.turns.is_empty()
    }

    /// Takes jobs from the queue that has spent least.
    pub fn take(&mut self) -> Option<Batch> {
        let Reverse((_, index)) = self.turns.pop()?;
        let queue = &mut self.queues[index];
        let taken: Vec<Job> = queue.jobs.drain(..queue.jobs.len().min(BATCH)).collect();
        if !queue.jobs.is_empty() {
            self.turns.push(Reverse((queue.spent, index)));
        }
        self.jobs_held -= taken.len();
        let with_moves = |job: Job| {
            let Task::Tour { tried } = job.task else { return (job, Vec::new()) };
            let place = self.places.entry(job.launch.place).or_default();
            let task = Task::Tour { tried: Some(place.moves.len()) };
            place.waiting.push((index, Job { moment: job.moment.clone(), task, ..job }));
            self.jobs_held += 1;
            (job, place.moves[tried.unwrap_or(0)..].to_vec())
        };
        Some(Batch { queue: index, jobs: taken.into_iter().map(with_moves).collect() })
    }

    pub fn charge(&mut self, batch: &Batch, ticks: u64) {
        let queue = &mut self.queues[batch.queue];
        queue.spent += ticks * queue.price;
    }
}
