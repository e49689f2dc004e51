//! Reads and frees a stream's maps, on a thread of its own where there are threads.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use crate::Result;
use crate::error::bail;
use crate::map::TileMap;

/// So many are asked for at a time, so that a camera that jumps does not wait for those that it has left behind.
pub const IN_FLIGHT: usize = 4;

/// A member, and the file that stands in for its own.
pub type Request = (usize, Option<PathBuf>);
type Answer = (Request, Result<TileMap>);
type Reader = Box<dyn FnMut(usize, Option<&Path>) -> Result<TileMap> + Send>;

pub enum Job {
    Read(Request),
    /// Freeing a map takes time too.
    Free(Box<TileMap>),
}

/// The locks only make it `Sync`.
pub struct Worker {
    jobs: SyncSender<Job>,
    answers: Mutex<Receiver<Answer>>,
    /// Here until a thread has taken it.
    work: Mutex<Option<Work>>,
}

struct Work {
    read: Reader,
    jobs: Receiver<Job>,
    answers: SyncSender<Answer>,
}

impl Work {
    fn run(&mut self, job: Job) {
        match job {
            Job::Read(request) => {
                // A program's own reader may panic, and the rest must go on.
                let outcome = catch_unwind(AssertUnwindSafe(|| (self.read)(request.0, request.1.as_deref())));
                drop(self.answers.send((request, outcome.unwrap_or_else(|_| bail!("reading it panicked")))));
            }
            Job::Free(map) => drop(map),
        }
    }
}

fn inside<T>(lock: &mut Mutex<T>) -> &mut T {
    lock.get_mut().unwrap_or_else(PoisonError::into_inner)
}

impl Worker {
    /// One that works in [`Self::take_turn`].
    pub fn new(read: Reader) -> Self {
        let (jobs, waiting) = mpsc::sync_channel(4 * IN_FLIGHT);
        let (done, answers) = mpsc::sync_channel(IN_FLIGHT);
        let work = Work { read, jobs: waiting, answers: done };
        Self { jobs, answers: Mutex::new(answers), work: Mutex::new(Some(work)) }
    }

    /// Hands the work to a thread, if one can be started.
    pub fn on_a_thread(mut self) -> Self {
        let (give, take) = mpsc::channel::<Work>();
        let thread = std::thread::Builder::new().name("map stream".to_owned()).spawn(move || {
            let Ok(mut work) = take.recv() else { return };
            while let Ok(job) = work.jobs.recv() {
                work.run(job);
            }
        });
        drop(inside(&mut self.work).take_if(|_| thread.is_ok()).map(|work| give.send(work)));
        self
    }

    /// Returns whether there was room for it.
    pub fn give(&self, job: Job) -> bool {
        self.jobs.try_send(job).is_ok()
    }

    /// With no thread, this does one job.
    pub fn take_turn(&mut self) {
        if let Some(work) = inside(&mut self.work)
            && let Ok(job) = work.jobs.try_recv()
        {
            work.run(job);
        }
    }

    pub fn answer(&mut self) -> Option<Answer> {
        inside(&mut self.answers).try_recv().ok()
    }

    /// Lets its thread get on, if it has one.
    pub fn pause_caller(&mut self) {
        if inside(&mut self.work).is_none() {
            std::thread::sleep(Duration::from_micros(200));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map::Grid;

    #[test]
    fn with_no_thread_each_turn_reads_one_map() {
        let mut worker = Worker::new(Box::new(|index, _| TileMap::finite(Grid::default(), index as u32, 1)));
        assert!(worker.give(Job::Read((2, None))) && worker.give(Job::Read((3, None))));
        for index in [2, 3] {
            assert!(worker.answer().is_none());
            worker.take_turn();
            let (request, map) = worker.answer().unwrap();
            assert_eq!((request.0, map.unwrap().bounds().width()), (index, 32.0 * index as f64));
        }
    }
}
