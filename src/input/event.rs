//! What devices report.

use std::time::Duration;

use super::{Key, MouseButton, PadAxis, PadButton, PadStyle};

/// A connected gamepad. Ids are not indices, and a pad gets a new one each time it is plugged in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PadId(pub u32);

/// Something that a device or the window did.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A key went down or up.
    Key {
        /// The key.
        key: Key,
        /// True for a press.
        down: bool,
        /// True if the system repeats a key that is held. Actions ignore repeats.
        repeat: bool,
    },
    /// A character was typed.
    Text(char),
    /// A mouse button went down (true) or up.
    MouseButton(MouseButton, bool),
    /// The pointer moved.
    MouseMotion {
        /// Where it is now, in the window's pixels.
        position: [f32; 2],
        /// How far it moved.
        delta: [f32; 2],
    },
    /// The wheel turned by this many notches; positive scrolls up.
    Wheel(f32),
    /// A gamepad was connected, or was there at the start.
    PadAdded {
        /// Its id from now on.
        pad: PadId,
        /// The same each time that this pad is connected, so that it can return to its player.
        identity: u64,
        /// The names on its buttons.
        style: PadStyle,
    },
    /// A gamepad was disconnected.
    PadRemoved(PadId),
    /// A gamepad's button went down (true) or up.
    PadButton(PadId, PadButton, bool),
    /// A stick or trigger is now this far along one direction, from 0 to 1.
    PadAxis(PadId, PadAxis, f32),
    /// The window lost the keyboard. Everything counts as released, whether or not its release came first.
    FocusLost,
}

impl Event {
    /// A key going down or up, not repeated.
    pub const fn key(key: Key, down: bool) -> Self {
        Self::Key { key, down, repeat: false }
    }

    /// This event with its time.
    pub const fn at(self, time: Duration) -> InputEvent {
        InputEvent { time, event: self }
    }

    pub(super) const fn pad(&self) -> Option<PadId> {
        match *self {
            Self::PadAdded { pad, .. } | Self::PadRemoved(pad) | Self::PadButton(pad, ..) | Self::PadAxis(pad, ..) => {
                Some(pad)
            }
            _ => None,
        }
    }
}

/// An event with a timestamp. Order comes from the queue, never from the time, which some devices report backwards.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct InputEvent {
    /// When it happened, from any fixed moment.
    pub time: Duration,
    /// What happened.
    pub event: Event,
}

/// An event at time zero.
impl From<Event> for InputEvent {
    fn from(event: Event) -> Self {
        event.at(Duration::ZERO)
    }
}
