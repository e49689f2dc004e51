//! The state of every action in one tick.

use std::marker::PhantomData;

use super::action::{MOST_ACTIONS, bit, indices};
use super::{Action, ActionEvent, ActionSet};

/// Extra presses of one action in one tick show in the ticks after it, up to this many.
const MOST_OWED: u8 = 3;

/// Where an action is between press and release.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Not active.
    Released,
    /// Pressed in this tick.
    Pressed,
    /// Pressed in an earlier tick, and still active.
    Held,
}

/// One player's actions. It follows from the events given to [`Self::update`] alone, so a replay can rebuild it.
///
/// ```
/// use twinscape::input::{ActionEvent, ActionState};
///
/// twinscape::actions! { enum Move { Jump = "jump" } }
///
/// let mut state = ActionState::default();
/// state.update([ActionEvent::down(Move::Jump)]);
/// assert!(state.just_pressed(Move::Jump));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct ActionState<A> {
    /// What the events last said. An action tapped within one tick is active without being down.
    down: u64,
    active: u64,
    pressed: u64,
    released: u64,
    unconsumed: u64,
    owing: u64,
    owed: [u8; MOST_ACTIONS],
    now: u32,
    pressed_at: [u32; MOST_ACTIONS],
    active_since: [u32; MOST_ACTIONS],
    values: [f32; MOST_ACTIONS],
    actions: PhantomData<A>,
}

impl<A: Action> Default for ActionState<A> {
    fn default() -> Self {
        Self {
            down: 0,
            active: 0,
            pressed: 0,
            released: 0,
            unconsumed: 0,
            owing: 0,
            owed: [0; MOST_ACTIONS],
            now: 0,
            pressed_at: [0; MOST_ACTIONS],
            active_since: [0; MOST_ACTIONS],
            values: [1.0; MOST_ACTIONS],
            actions: PhantomData,
        }
    }
}

impl<A: Action> ActionState<A> {
    /// Moves on by one tick, in which `events` happened. The cost follows the events, not the number of actions.
    pub fn update(&mut self, events: impl IntoIterator<Item = ActionEvent<A>>) {
        self.now = self.now.wrapping_add(1);
        let mut pressed = self.owing;
        let mut lifted = 0;
        for index in indices(self.owing) {
            self.owed[index] -= 1;
            self.owing &= !(u64::from(self.owed[index] == 0) << index);
        }
        for ActionEvent { action, down } in events {
            let bit = bit(action);
            if !down {
                lifted |= bit & self.down;
                self.down &= !bit;
                continue;
            }
            if pressed & !self.down & bit != 0 {
                self.owed[action.index()] = MOST_OWED.min(self.owed[action.index()] + 1);
                self.owing |= bit;
            }
            pressed |= bit;
            self.down |= bit;
        }
        let active = self.down | pressed;
        self.released = self.active & (lifted | !active);
        for index in indices(pressed) {
            self.pressed_at[index] = self.now;
            if (self.released | !self.active) >> index & 1 == 1 {
                self.active_since[index] = self.now;
            }
        }
        self.active = active;
        self.pressed = pressed;
        self.unconsumed |= pressed;
    }

    /// Forgets everything, as at a change of scene. Nothing reads as just released.
    pub fn reset(&mut self) {
        *self = Self::default();
    }

    /// Whether it is pressed or held.
    pub fn active(&self, action: A) -> bool {
        self.active & bit(action) != 0
    }

    /// Whether it was pressed in this tick.
    pub fn just_pressed(&self, action: A) -> bool {
        self.pressed & bit(action) != 0
    }

    /// Whether it was let go in this tick.
    pub fn just_released(&self, action: A) -> bool {
        self.released & bit(action) != 0
    }

    /// For how many ticks it has been active, counting this one; 0 if it is not.
    pub fn held_ticks(&self, action: A) -> u32 {
        if self.active(action) { self.now.wrapping_sub(self.active_since[action.index()]).saturating_add(1) } else { 0 }
    }

    /// Whether it has been active for at least `ticks`.
    pub fn held_for(&self, action: A, ticks: u32) -> bool {
        self.held_ticks(action) >= ticks.max(1)
    }

    /// Released, pressed or held.
    pub fn phase(&self, action: A) -> Phase {
        match (self.just_pressed(action), self.active(action)) {
            (true, _) => Phase::Pressed,
            (_, true) => Phase::Held,
            _ => Phase::Released,
        }
    }

    /// From 0 to 1: how far a stick or trigger is past its dead zone, or 1 for a button.
    pub fn value(&self, action: A) -> f32 {
        if self.active(action) { self.values[action.index()] } else { 0.0 }
    }

    /// From -1 to 1: the value of `more`, less that of `less`.
    pub fn axis(&self, less: A, more: A) -> f32 {
        self.value(more) - self.value(less)
    }

    /// Takes a press from this tick or the `within` before it. Each press can be taken once.
    pub fn consume(&mut self, action: A, within: u32) -> bool {
        let fresh = self.now.wrapping_sub(self.pressed_at[action.index()]) <= within;
        let taken = fresh && self.unconsumed & bit(action) != 0;
        if taken {
            self.unconsumed &= !bit(action);
        }
        taken
    }

    /// The actions whose last event was a press.
    pub fn down(&self) -> ActionSet<A> {
        ActionSet::from_bits(self.down)
    }

    pub(super) fn set_value(&mut self, action: A, value: f32) {
        self.values[action.index()] = value;
    }
}
