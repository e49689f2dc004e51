//! One player's side of the input layer: which controls hold which actions, and the action events that follow.

use super::action::{MOST_ACTIONS, bit};
use super::{Action, ActionEvent, ActionSet, ActionState, Bindings, Control, Device, Opposites, PadId};

/// Room for the last two events of every action, twice over.
const MOST_EVENTS: usize = MOST_ACTIONS * 4;

/// A control that is down, and the action that it set off when it was pressed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hold<A> {
    pub control: Control,
    pub pad: Option<PadId>,
    pub action: A,
}

#[derive(Clone, Debug)]
pub(super) struct Player<A> {
    /// Oldest first.
    pub holds: Vec<Hold<A>>,
    /// What the events so far say is down.
    announced: ActionSet<A>,
    pending: Vec<ActionEvent<A>>,
    /// Those of the last tick.
    pub events: Vec<ActionEvent<A>>,
    pub state: ActionState<A>,
    pub last_device: Device,
}

impl<A: Action> Player<A> {
    pub fn new() -> Self {
        Self {
            holds: Vec::with_capacity(MOST_EVENTS),
            announced: ActionSet::EMPTY,
            pending: Vec::with_capacity(MOST_EVENTS),
            events: Vec::with_capacity(MOST_EVENTS),
            state: ActionState::default(),
            last_device: Device::Keyboard,
        }
    }

    pub fn press(&mut self, hold: Hold<A>, bindings: &Bindings<A>) {
        let already = self.announced.contains(hold.action);
        self.holds.push(hold);
        self.last_device = hold.control.device();
        self.announce(bindings);
        if already {
            self.emit(ActionEvent::down(hold.action));
        }
    }

    pub fn release(&mut self, bindings: &Bindings<A>, ended: impl Fn(&Hold<A>) -> bool) {
        self.holds.retain(|hold| !ended(hold));
        self.announce(bindings);
    }

    fn announce(&mut self, bindings: &Bindings<A>) {
        let mut down: ActionSet<A> = self.holds.iter().map(|hold| hold.action).collect();
        for &[one, other] in &bindings.pairs {
            if down.contains(one) && down.contains(other) {
                let newest = self.holds.iter().rev().find(|hold| hold.action == one || hold.action == other);
                let both = bit(one) | bit(other);
                down.0 &= !match bindings.opposites {
                    Opposites::LastWins => both & !newest.map_or(0, |hold| bit(hold.action)),
                    Opposites::Neutral => both,
                    Opposites::Both => 0,
                };
            }
        }
        std::mem::replace(&mut self.announced, down).changes_to(down).for_each(|event| self.emit(event));
    }

    fn emit(&mut self, event: ActionEvent<A>) {
        if self.pending.len() == MOST_EVENTS {
            // An action's last two events hold its last press and where it ends up, so a flood loses neither.
            let mut later = [0_usize; MOST_ACTIONS];
            self.pending.iter().for_each(|event| later[event.action.index()] += 1);
            self.pending.retain(|event| {
                later[event.action.index()] -= 1;
                later[event.action.index()] < 2
            });
        }
        self.pending.push(event);
    }

    pub fn tick(&mut self) {
        std::mem::swap(&mut self.pending, &mut self.events);
        self.pending.clear();
        self.state.update(self.events.iter().copied());
    }

    pub fn reset(&mut self) {
        self.holds.clear();
        self.pending.clear();
        self.events.clear();
        self.announced = ActionSet::EMPTY;
        self.state.reset();
    }
}
