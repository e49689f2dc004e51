//! Combos: sequences of presses and releases, matched from the newest event back in a trie.

use super::{Action, ActionEvent};
use crate::Result;
use crate::error::bail;

const BUFFERED: usize = 16;

/// The last 16 presses and releases, with their ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ComboBuffer<A>([Option<(ActionEvent<A>, u64)>; BUFFERED]);

impl<A: Action> Default for ComboBuffer<A> {
    fn default() -> Self {
        Self([None; BUFFERED])
    }
}

impl<A: Action> ComboBuffer<A> {
    /// Remembers an event.
    pub fn push(&mut self, event: ActionEvent<A>, tick: u64) {
        self.0.rotate_right(1);
        self.0[0] = Some((event, tick));
    }

    /// The events and their ticks, newest first.
    pub fn iter(&self) -> impl Iterator<Item = (ActionEvent<A>, u64)> {
        self.0.iter().copied().flatten()
    }
}

/// A sequence, and what it means.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Combo<A, E, S> {
    /// Oldest first. Releases that it does not list may come in between; other presses may not.
    pub steps: Vec<ActionEvent<A>>,
    /// The most ticks from one step to the next.
    pub window: u64,
    /// What to tell the game.
    pub event: E,
    /// The state to ask a state machine for.
    pub target: S,
}

impl<A, E, S> Combo<A, E, S> {
    /// A combo with these fields.
    pub fn new(steps: impl IntoIterator<Item = ActionEvent<A>>, window: u64, event: E, target: S) -> Self {
        Self { steps: steps.into_iter().collect(), window, event, target }
    }
}

#[derive(Clone, Debug)]
struct TrieNode<A, E, S> {
    /// An earlier step, the most ticks by which it may be earlier, and its node.
    children: Vec<(ActionEvent<A>, u64, usize)>,
    outcome: Option<(E, S)>,
}

/// A set of combos.
///
/// ```
/// # use twinscape::input::*;
/// # twinscape::actions! {
/// #     enum Act { Jump = "jump", Confirm = "confirm" }
/// # }
/// let double_tap = [ActionEvent::down(Act::Jump), ActionEvent::up(Act::Jump), ActionEvent::down(Act::Jump)];
/// let combos = Combos::new([Combo::new(double_tap, 10, "somersault", ())])?;
///
/// let mut buffer = ComboBuffer::default();
/// for (event, tick) in double_tap.into_iter().zip([1, 4, 7]) {
///     buffer.push(event, tick);
/// }
/// assert_eq!(combos.matched(&buffer), Some(("somersault", ())));
/// # Ok::<(), twinscape::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Combos<A, E, S>(Vec<TrieNode<A, E, S>>);

impl<A: Action, E: Copy, S: Copy> Combos<A, E, S> {
    /// Refuses a combo that has no steps, more than 16, or the same steps and window as another.
    pub fn new(combos: impl IntoIterator<Item = Combo<A, E, S>>) -> Result<Self> {
        let blank = || TrieNode { children: Vec::new(), outcome: None };
        let mut nodes: Vec<TrieNode<A, E, S>> = vec![blank()];
        for Combo { steps, window, event, target } in combos {
            if !(1..=BUFFERED).contains(&steps.len()) {
                bail!("a combo has {} steps; it must have 1 to {BUFFERED}", steps.len());
            }
            let mut at = 0;
            for &step in steps.iter().rev() {
                let known =
                    nodes[at].children.iter().find(|child| (child.0, child.1) == (step, window)).map(|child| child.2);
                at = known.unwrap_or_else(|| {
                    let new = nodes.len();
                    nodes[at].children.push((step, window, new));
                    nodes.push(blank());
                    new
                });
            }
            if nodes[at].outcome.replace((event, target)).is_some() {
                bail!("two combos have the steps {steps:?}");
            }
        }
        Ok(Self(nodes))
    }

    /// The event and target of the longest combo that the buffer's newest event completes.
    pub fn matched(&self, buffer: &ComboBuffer<A>) -> Option<(E, S)> {
        let (_, newest) = buffer.0[0]?;
        self.longest(0, 0, &buffer.0, newest).map(|(_, outcome)| outcome)
    }

    fn longest(
        &self,
        node: usize,
        depth: usize,
        older: &[Option<(ActionEvent<A>, u64)>],
        later: u64,
    ) -> Option<(usize, (E, S))> {
        let mut best = self.0[node].outcome.map(|outcome| (depth, outcome));
        for (index, &(event, tick)) in older.iter().flatten().enumerate() {
            for &(step, window, child) in &self.0[node].children {
                if step == event && later.saturating_sub(tick) <= window {
                    let found = self.longest(child, depth + 1, &older[index + 1..], tick);
                    best = [found, best].into_iter().flatten().max_by_key(|(length, _)| *length);
                }
            }
            if event.down || depth == 0 {
                break;
            }
        }
        best
    }
}
