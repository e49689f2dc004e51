//! A graph of states that accepts or refuses transitions.

/// The transitions that are allowed between a game's own states. Each entity keeps its state in a component.
///
/// ```
/// let machine = twinscape::sim::StateMachine::default().allow(["closed"], ["open", "locked"]);
/// let mut door = "closed";
/// assert!(machine.enter(&mut door, "locked"));
/// assert!(!machine.enter(&mut door, "open"));
/// ```
#[derive(Clone, Debug)]
pub struct StateMachine<S>(Vec<(S, S)>);

impl<S> Default for StateMachine<S> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<S: Copy + PartialEq> StateMachine<S> {
    /// Allows going from each of `from` to each of `to`.
    pub fn allow(mut self, from: impl IntoIterator<Item = S>, to: impl IntoIterator<Item = S> + Clone) -> Self {
        self.0.extend(from.into_iter().flat_map(|from| to.clone().into_iter().map(move |to| (from, to))));
        self
    }

    /// Whether the graph has this transition.
    pub fn allows(&self, from: S, to: S) -> bool {
        self.0.contains(&(from, to))
    }

    /// Changes `state` to `to` if the graph allows it, and says whether it did.
    pub fn enter(&self, state: &mut S, to: S) -> bool {
        let allowed = self.allows(*state, to);
        if allowed {
            *state = to;
        }
        allowed
    }
}
