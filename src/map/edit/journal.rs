//! The latest changes to something, for any number of readers to catch up with.

#[derive(Clone, Debug)]
pub(crate) struct Journal<T> {
    latest: Vec<T>,
    /// How many changes came before those.
    forgotten: u64,
}

impl<T> Default for Journal<T> {
    fn default() -> Self {
        Self { latest: Vec::new(), forgotten: 0 }
    }
}

impl<T> Journal<T> {
    pub fn count(&self) -> u64 {
        self.forgotten + self.latest.len() as u64
    }

    /// The changes after the first `seen`, unless some are forgotten.
    pub fn since(&self, seen: u64) -> Option<&[T]> {
        self.latest.get(seen.checked_sub(self.forgotten)? as usize..)
    }

    /// Makes room, so that pushing with this limit allocates nothing.
    pub fn reserve(&mut self, limit: usize) {
        self.latest.reserve(limit.saturating_sub(self.latest.len()));
    }

    /// It remembers from half of `limit` up to all of it.
    pub fn push(&mut self, change: T, limit: usize) {
        if self.latest.len() >= limit {
            self.forgotten += self.latest.drain(..self.latest.len() / 2).len() as u64;
        }
        self.latest.push(change);
    }

    /// Tells every reader that anything may have changed.
    pub fn forget(&mut self) {
        self.forgotten = self.count() + 1;
        self.latest.clear();
    }
}
