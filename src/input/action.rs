//! What a game's actions are.

use std::marker::PhantomData;

/// A game's own list of up to 64 things that a player can do. [`actions!`](crate::actions) implements it.
pub trait Action: Copy + Eq + std::fmt::Debug + Send + Sync + 'static {
    /// Every action, in the order of [`Self::index`].
    const ALL: &'static [Self];

    /// Its place in [`Self::ALL`].
    fn index(self) -> usize;

    /// Its name in bindings, scripts and recordings: one word, which should never change.
    fn name(self) -> &'static str;

    /// The action with this name, in any letter case. An error suggests the nearest name.
    fn named(name: &str) -> crate::Result<Self> {
        match Self::ALL.iter().find(|action| action.name() == name) {
            Some(&exact) => Ok(exact),
            None => crate::files::text::choose("action", name, Self::ALL.iter().map(|&action| (action.name(), action))),
        }
    }
}

/// Declares an enum of one byte that implements [`Action`](crate::input::Action), given each action's name.
#[macro_export]
macro_rules! actions {
    ($(#[$meta:meta])* $visibility:vis enum $name:ident { $($(#[$doc:meta])* $action:ident = $text:literal),+ $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[repr(u8)]
        $visibility enum $name { $($(#[$doc])* $action),+ }

        impl $crate::input::Action for $name {
            const ALL: &'static [Self] = &[$(Self::$action),+];

            fn index(self) -> usize {
                self as usize
            }

            fn name(self) -> &'static str {
                match self { $(Self::$action => $text),+ }
            }
        }
    };
}

pub(super) const MOST_ACTIONS: usize = 64;

pub(super) fn bit<A: Action>(action: A) -> u64 {
    const { assert!(A::ALL.len() <= MOST_ACTIONS, "an action type holds at most 64 actions") };
    1 << action.index()
}

/// The indices of the set bits, lowest first.
pub(super) fn indices(bits: u64) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(bits), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

/// An action going down or up. It goes down again, without going up, when a second control for it is pressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ActionEvent<A> {
    /// The action.
    pub action: A,
    /// True for a press, false for a release.
    pub down: bool,
}

impl<A> ActionEvent<A> {
    /// A press.
    pub const fn down(action: A) -> Self {
        Self { action, down: true }
    }

    /// A release.
    pub const fn up(action: A) -> Self {
        Self { action, down: false }
    }
}

/// Some of a game's actions, in one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ActionSet<A>(pub(super) u64, PhantomData<A>);

impl<A: Action> ActionSet<A> {
    /// No action.
    pub const EMPTY: Self = Self::from_bits(0);

    pub(super) const fn from_bits(bits: u64) -> Self {
        Self(bits, PhantomData)
    }

    /// Whether it holds `action`.
    pub fn contains(self, action: A) -> bool {
        self.0 & bit(action) != 0
    }

    /// Adds `action`.
    pub fn insert(&mut self, action: A) {
        self.0 |= bit(action);
    }

    /// Removes `action`.
    pub fn remove(&mut self, action: A) {
        self.0 &= !bit(action);
    }

    /// Its actions, in order.
    pub fn iter(self) -> impl Iterator<Item = A> {
        indices(self.0).map(|index| A::ALL[index])
    }

    /// The releases, then the presses, that lead from holding these actions to holding `next`.
    pub fn changes_to(self, next: Self) -> impl Iterator<Item = ActionEvent<A>> {
        let released = Self::from_bits(self.0 & !next.0);
        let pressed = Self::from_bits(next.0 & !self.0);
        released.iter().map(ActionEvent::up).chain(pressed.iter().map(ActionEvent::down))
    }
}

impl<A: Action> FromIterator<A> for ActionSet<A> {
    fn from_iter<I: IntoIterator<Item = A>>(actions: I) -> Self {
        Self::from_bits(actions.into_iter().fold(0, |bits, action| bits | bit(action)))
    }
}
