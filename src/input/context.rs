//! Contexts: who gets an event first.

use super::{Action, ActionSet};

/// What a context keeps from those below it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Consume {
    /// Only presses that set off one of its actions.
    Bound,
    /// Every press, as a menu does.
    All,
    /// Every keyboard and mouse event, as a debug overlay does. Those that set off none of its actions go to
    /// [`Input::captured`](super::Input::captured).
    CaptureKeyboardAndMouse,
    /// The same, for gamepads too.
    CaptureAll,
}

/// A set of actions that listens at some priority.
///
/// ```
/// # use twinscape::input::*;
/// # twinscape::actions! {
/// #     enum Act { Jump = "jump", Confirm = "confirm" }
/// # }
/// let mut bindings = Bindings::new(1);
/// bindings.bind(0, Act::Jump, "space".parse::<Chord>()?);
/// bindings.bind(0, Act::Confirm, "space".parse::<Chord>()?);
/// let mut input = Input::new(bindings);
/// input.add_context(Context::new("game", 0, [Act::Jump], Consume::Bound));
/// input.add_context(Context::new("menu", 1, [Act::Confirm], Consume::All));
///
/// input.push(Event::key("space".parse()?, true));
/// input.tick();
/// assert!(input.actions(0).active(Act::Confirm) && !input.actions(0).active(Act::Jump));
/// # Ok::<(), twinscape::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Context<A> {
    /// What it is removed by.
    pub name: &'static str,
    /// Higher goes first.
    pub priority: i32,
    /// The actions that it listens for.
    pub actions: ActionSet<A>,
    /// What it keeps from those below it.
    pub consume: Consume,
}

impl<A: Action> Context<A> {
    /// A context.
    pub fn new(name: &'static str, priority: i32, actions: impl IntoIterator<Item = A>, consume: Consume) -> Self {
        Self { name, priority, actions: actions.into_iter().collect(), consume }
    }

    pub(super) fn captures(&self, from_pad: bool) -> bool {
        self.consume == Consume::CaptureAll || (self.consume == Consume::CaptureKeyboardAndMouse && !from_pad)
    }

    pub(super) fn blocks(&self, from_pad: bool) -> bool {
        self.consume == Consume::All || self.captures(from_pad)
    }
}

/// The contexts that an event from this kind of device gets to, first to last.
pub(super) fn reached<A: Action>(contexts: &[Context<A>], from_pad: bool) -> &[Context<A>] {
    let last = contexts.iter().position(|context| context.blocks(from_pad));
    &contexts[..last.map_or(contexts.len(), |last| last + 1)]
}
