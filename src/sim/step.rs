//! Fixed ticks out of frames of any length.

use std::time::Duration;

/// A number of ticks since a simulation began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tick(pub u64);

impl std::fmt::Display for Tick {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(formatter)
    }
}

const NANOSECONDS: u128 = 1_000_000_000;

/// Says how many ticks are due. It counts in whole numbers, so it never drifts.
///
/// ```
/// use std::time::Duration;
///
/// let mut step = twinscape::sim::FixedStep::new(50, 4);
/// assert_eq!(step.advance(Duration::from_millis(50)), 2);
/// assert_eq!(step.fraction(), 0.5);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct FixedStep {
    rate: u32,
    most: u32,
    /// Nanoseconds times the rate: a tick is 10⁹ of these.
    owed: u128,
}

impl FixedStep {
    /// `rate` ticks a second. A frame that owes more than `most` ticks drops the rest, so slow frames cannot spiral.
    pub const fn new(rate: u32, most: u32) -> Self {
        Self { rate, most, owed: 0 }
    }

    /// Lets time pass, and returns how many ticks to run.
    pub fn advance(&mut self, elapsed: Duration) -> u32 {
        let owed = self.owed + elapsed.as_nanos() * u128::from(self.rate);
        self.owed = owed % NANOSECONDS;
        (owed / NANOSECONDS).min(self.most.into()) as u32
    }

    /// How far the frame is from the last tick to the next, from 0 to 1, for interpolation.
    pub fn fraction(&self) -> f64 {
        self.owed as f64 / NANOSECONDS as f64
    }
}
