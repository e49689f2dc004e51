//! Callbacks, for code that would rather be told than ask.

use super::{Action, ActionState};

/// When a listener is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trigger {
    /// In the tick of a press.
    Pressed,
    /// In every tick in which the action is active.
    Active,
    /// In the tick of a release.
    Released,
}

/// Names a listener, to remove it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ListenerId(u64);

type Callback<A, T> = Box<dyn FnMut(&mut T, &mut Changes<A, T>)>;

struct Listener<A, T> {
    id: ListenerId,
    action: A,
    trigger: Trigger,
    call: Callback<A, T>,
}

/// Additions and removals, which take effect at the start of the next [`Listeners::dispatch`].
pub struct Changes<A, T> {
    next: u64,
    added: Vec<Listener<A, T>>,
    removed: Vec<ListenerId>,
}

impl<A, T> Changes<A, T> {
    /// Adds a listener after those that there are.
    pub fn add(&mut self, action: A, trigger: Trigger, call: impl FnMut(&mut T, &mut Self) + 'static) -> ListenerId {
        let id = ListenerId(self.next);
        self.next += 1;
        self.added.push(Listener { id, action, trigger, call: Box::new(call) });
        id
    }

    /// Removes a listener, if it is still there.
    pub fn remove(&mut self, id: ListenerId) {
        self.removed.push(id);
    }
}

impl<A, T> std::fmt::Debug for Changes<A, T> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter
            .debug_struct("Changes")
            .field("added", &self.added.len())
            .field("removed", &self.removed)
            .finish_non_exhaustive()
    }
}

/// Any number of listeners for each action. Each is handed a `T` of the caller's.
///
/// ```
/// # use twinscape::input::*;
/// # twinscape::actions! {
/// #     enum Act { Jump = "jump", Confirm = "confirm" }
/// # }
/// let mut listeners = Listeners::<Act, u32>::default();
/// listeners.add(Act::Jump, Trigger::Pressed, |jumps, _| *jumps += 1);
///
/// let mut actions = ActionState::default();
/// actions.update([ActionEvent::down(Act::Jump)]);
/// let mut jumps = 0;
/// listeners.dispatch(&actions, &mut jumps);
/// assert_eq!(jumps, 1);
/// ```
pub struct Listeners<A, T = ()> {
    listeners: Vec<Listener<A, T>>,
    changes: Changes<A, T>,
}

impl<A, T> Default for Listeners<A, T> {
    fn default() -> Self {
        Self { listeners: Vec::new(), changes: Changes { next: 0, added: Vec::new(), removed: Vec::new() } }
    }
}

impl<A: Action, T> Listeners<A, T> {
    /// Adds a listener. It can add and remove listeners through its second argument.
    pub fn add(
        &mut self,
        action: A,
        trigger: Trigger,
        call: impl FnMut(&mut T, &mut Changes<A, T>) + 'static,
    ) -> ListenerId {
        self.changes.add(action, trigger, call)
    }

    /// Removes a listener.
    pub fn remove(&mut self, id: ListenerId) {
        self.changes.remove(id);
    }

    /// Calls the listeners that this tick concerns, in the order in which they were added.
    pub fn dispatch(&mut self, actions: &ActionState<A>, target: &mut T) {
        self.listeners.append(&mut self.changes.added);
        for id in self.changes.removed.drain(..) {
            self.listeners.retain(|listener| listener.id != id);
        }
        for listener in &mut self.listeners {
            let due = match listener.trigger {
                Trigger::Pressed => actions.just_pressed(listener.action),
                Trigger::Active => actions.active(listener.action),
                Trigger::Released => actions.just_released(listener.action),
            };
            if due {
                (listener.call)(target, &mut self.changes);
            }
        }
    }
}

impl<A, T> std::fmt::Debug for Listeners<A, T> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Listeners").field("count", &self.listeners.len()).finish_non_exhaustive()
    }
}
