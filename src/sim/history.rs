//! Runs time backwards: a ring of what each tick changed.

use std::collections::VecDeque;

use super::SavedWorld;

/// Stands in place of a word's index, before each tick's changes.
const NEW_TICK: u32 = u32::MAX;

/// The past of a world, in a fixed amount of memory: 8 bytes for each tick and for each word that it changed. When
/// that is full, the oldest ticks go. It reaches back to the last time that an entity or component came or went.
///
/// ```
/// # use twinscape::sim::*;
/// # let codec = WorldCodec::default().with::<u32>();
/// # let mut world = hecs::World::new();
/// # let score = world.spawn((10_u32,));
/// # let mut saved = SavedWorld::default();
/// # codec.save(&world, &mut saved)?;
/// let mut history = History::new(&saved, 1 << 20);
///
/// *world.get::<&mut u32>(score).unwrap() += 1;
/// codec.save(&world, &mut saved)?;
/// history.push(&saved);
///
/// codec.restore(&mut world, history.pop().expect("one tick was pushed"));
/// assert_eq!(*world.get::<&u32>(score).unwrap(), 10);
/// # Ok::<(), twinscape::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct History {
    /// Each is a word's index and its earlier value.
    changes: VecDeque<(u32, u32)>,
    room: usize,
    ticks: usize,
    present: SavedWorld,
}

impl History {
    /// A history that starts at `present` and takes `bytes`, all allocated now.
    pub fn new(present: &SavedWorld, bytes: usize) -> Self {
        Self { changes: VecDeque::with_capacity(bytes / 8), room: bytes / 8, ticks: 0, present: present.clone() }
    }

    /// How many ticks can be undone.
    pub fn ticks(&self) -> usize {
        self.ticks
    }

    /// The newest state.
    pub fn present(&self) -> &SavedWorld {
        &self.present
    }

    /// Adds the state after one more tick.
    pub fn push(&mut self, next: &SavedWorld) {
        let count = 1 + self.present.words.iter().zip(&next.words).filter(|(old, new)| old != new).count();
        if next.table != self.present.table || count > self.room {
            self.changes.clear();
            self.ticks = 0;
            self.present = next.clone();
            return;
        }
        while self.changes.len() + count > self.room {
            let oldest = self.changes.iter().skip(1).take_while(|change| change.0 != NEW_TICK).count();
            self.changes.drain(..=oldest);
            self.ticks -= 1;
        }
        self.changes.push_back((NEW_TICK, 0));
        for (index, (old, &new)) in self.present.words.iter_mut().zip(&next.words).enumerate() {
            if *old != new {
                self.changes.push_back((index as u32, std::mem::replace(old, new)));
            }
        }
        self.ticks += 1;
    }

    /// Undoes the newest tick, and returns the state before it.
    pub fn pop(&mut self) -> Option<&SavedWorld> {
        self.ticks = self.ticks.checked_sub(1)?;
        while let Some((index, old)) = self.changes.pop_back().filter(|change| change.0 != NEW_TICK) {
            self.present.words[index as usize] = old;
        }
        Some(&self.present)
    }
}
