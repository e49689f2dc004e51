//! Controls that are pressed together.

use std::fmt::{self, Display, Formatter};

use crate::Error;
use crate::error::bail;
use crate::input::{Control, Device};

/// A control, and up to three that must already be down when it is pressed. It is written as `shift+1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chord {
    trigger: Control,
    held: [Option<Control>; 3],
}

impl Chord {
    /// The control whose press sets it off.
    pub const fn trigger(&self) -> Control {
        self.trigger
    }

    /// The controls that must be down first.
    pub fn modifiers(&self) -> impl Iterator<Item = Control> {
        self.held.into_iter().flatten()
    }

    /// Its controls in the order in which they are pressed.
    pub fn controls(&self) -> impl Iterator<Item = Control> {
        self.modifiers().chain([self.trigger])
    }

    /// The device of its trigger.
    pub const fn device(&self) -> Device {
        self.trigger.device()
    }

    /// The same chord with one more control held first.
    pub fn holding(mut self, modifier: Control) -> crate::Result<Self> {
        let Some(free) = self.held.iter_mut().find(|held| held.is_none()) else {
            bail!("a chord has at most four controls")
        };
        *free = Some(modifier);
        Ok(self)
    }

    /// Whether one press could set both off.
    pub(in crate::input) fn overlaps(&self, other: &Self) -> bool {
        let alike = |a: Control, b: Control| a.sides().iter().any(|side| b.sides().contains(side));
        alike(self.trigger, other.trigger)
            && self.modifiers().count() == other.modifiers().count()
            && self.modifiers().all(|own| other.modifiers().any(|theirs| alike(own, theirs)))
    }
}

impl From<Control> for Chord {
    fn from(trigger: Control) -> Self {
        Self { trigger, held: [None; 3] }
    }
}

impl Display for Chord {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        self.modifiers().try_for_each(|modifier| write!(formatter, "{modifier}+"))?;
        self.trigger.fmt(formatter)
    }
}

impl std::str::FromStr for Chord {
    type Err = Error;

    fn from_str(written: &str) -> Result<Self, Error> {
        let Some((modifiers, trigger)) = written.rsplit_once('+') else {
            return written.parse::<Control>().map(Self::from);
        };
        modifiers
            .split('+')
            .try_fold(Self::from(trigger.parse::<Control>()?), |chord, name| chord.holding(name.parse()?))
    }
}
