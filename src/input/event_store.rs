//! The most recent events, in the order in which they came.

use std::collections::VecDeque;

use super::{DeviceState, InputEvent};

/// A ring of events. Each has a position that counts from the first ever pushed.
#[derive(Clone, Debug)]
pub struct EventStore {
    events: VecDeque<InputEvent>,
    capacity: usize,
    start: u64,
    /// The devices as they were before the oldest event kept.
    before: DeviceState,
}

impl EventStore {
    /// A store that keeps the last `capacity` events, and never allocates again.
    pub(super) fn new(capacity: usize) -> Self {
        let capacity = capacity.max(1);
        Self { events: VecDeque::with_capacity(capacity), capacity, start: 0, before: DeviceState::default() }
    }

    /// Adds an event, forgetting the oldest if the store is full.
    pub(super) fn push(&mut self, event: InputEvent) {
        if self.is_full()
            && let Some(oldest) = self.events.pop_front()
        {
            self.before.apply(&oldest.event);
            self.start += 1;
        }
        self.events.push_back(event);
    }

    pub(super) fn is_full(&self) -> bool {
        self.events.len() == self.capacity
    }

    /// The positions of the events that are kept.
    pub fn range(&self) -> std::ops::Range<u64> {
        self.start..self.start + self.events.len() as u64
    }

    /// The event at a position, if it is kept.
    pub fn get(&self, position: u64) -> Option<&InputEvent> {
        self.events.get(usize::try_from(position.checked_sub(self.start)?).ok()?)
    }

    /// A cursor just before the event at `position`, or at the nearer end of what is kept.
    pub fn cursor(&self, position: u64) -> Cursor<'_> {
        Cursor { store: self, position: position.clamp(self.start, self.range().end) }
    }
}

/// A place between two events of an [`EventStore`].
#[derive(Clone, Copy, Debug)]
pub struct Cursor<'a> {
    store: &'a EventStore,
    position: u64,
}

impl<'a> Cursor<'a> {
    /// The position of the event after it.
    pub fn position(&self) -> u64 {
        self.position
    }

    /// Steps over the next event.
    pub fn forward(&mut self) -> Option<&'a InputEvent> {
        self.store.get(self.position).inspect(|_| self.position += 1)
    }

    /// Steps back over the last event.
    pub fn back(&mut self) -> Option<&'a InputEvent> {
        self.store.get(self.position.checked_sub(1)?).inspect(|_| self.position -= 1)
    }

    /// The devices as they were here. This replays the kept events up to the cursor.
    pub fn devices(&self) -> DeviceState {
        let mut state = self.store.before;
        let past = self.store.events.iter().take((self.position - self.store.start) as usize);
        past.for_each(|stamped| state.apply(&stamped.event));
        state
    }
}
