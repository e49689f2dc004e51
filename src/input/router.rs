//! Routes stored events through contexts and bindings to each player's actions.

use super::context::reached;
use super::pads::Pads;
use super::player::{Hold, Player};
use super::*;

/// Events kept for the cursor. More than this between two ticks are routed early, not lost.
const STORED_EVENTS: usize = 1024;
/// A stick or trigger is let go at this share of the dead zone.
const RELEASE_SHARE: f32 = 0.6;

/// The input layer. [`push`](Self::push) events as they come, call [`tick`](Self::tick) once for each tick of the
/// simulation, and ask [`actions`](Self::actions). None of the three allocates.
///
/// ```
/// use twinscape::input::*;
///
/// twinscape::actions! {
///     enum Act { Jump = "jump", Confirm = "confirm" }
/// }
///
/// let mut bindings = Bindings::new(1);
/// bindings.bind(0, Act::Jump, "space".parse::<Chord>()?);
/// let mut input = Input::new(bindings);
///
/// input.push(Event::key("space".parse()?, true));
/// input.tick();
/// input.tick();
/// assert_eq!(input.actions(0).held_ticks(Act::Jump), 2);
/// # Ok::<(), twinscape::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Input<A> {
    bindings: Bindings<A>,
    store: EventStore,
    routed: u64,
    devices: DeviceState,
    pads: Pads,
    players: Vec<Player<A>>,
    playing: usize,
    /// Highest priority first. While there are none, every action listens.
    contexts: Vec<Context<A>>,
    /// Wheel movement that has not yet made a whole notch.
    wheel: f32,
    /// Each for the tick being gathered, then for the last tick.
    captured: [Captured; 2],
    interrupted: [bool; 2],
}

impl<A: Action> Input<A> {
    /// An input layer for all the players that `bindings` has.
    pub fn new(bindings: Bindings<A>) -> Self {
        Self {
            store: EventStore::new(STORED_EVENTS),
            routed: 0,
            devices: DeviceState::default(),
            pads: Pads::new(bindings.players()),
            players: (0..bindings.players()).map(|_| Player::new()).collect(),
            playing: bindings.players(),
            contexts: Vec::with_capacity(8),
            wheel: 0.0,
            captured: [Captured::new(), Captured::new()],
            interrupted: [false; 2],
            bindings,
        }
    }

    /// Stores an event for the next tick.
    pub fn push(&mut self, event: impl Into<InputEvent>) {
        if self.store.is_full() && self.routed == self.store.range().start {
            self.route_stored();
        }
        self.store.push(event.into());
    }

    /// Turns the events since the last tick into this tick's actions.
    pub fn tick(&mut self) {
        self.route_stored();
        for player in &mut self.players {
            player.tick();
            // The strongest of an action's controls decides, and a tap that is already over counts in full.
            player.events.iter().for_each(|event| player.state.set_value(event.action, 1.0));
            player.holds.iter().for_each(|hold| player.state.set_value(hold.action, 0.0));
            for hold in &player.holds {
                let floor = self.bindings.dead_zone * RELEASE_SHARE;
                let value = (self.devices.value(hold.control, hold.pad) - floor) / (1.0 - floor);
                player.state.set_value(hold.action, value.max(player.state.value(hold.action)));
            }
        }
        self.captured.swap(0, 1);
        self.captured[0].clear();
        self.interrupted = [false, self.interrupted[0]];
    }

    /// A player's actions in this tick.
    pub fn actions(&self, player: usize) -> &ActionState<A> {
        &self.players[player].state
    }

    /// The same, to [`consume`](ActionState::consume) a buffered press.
    pub fn actions_mut(&mut self, player: usize) -> &mut ActionState<A> {
        &mut self.players[player].state
    }

    /// Four actions as one direction, with x to the right and y down, and a length of at most 1.
    ///
    /// A stick that is bound to them is read as a whole. Its dead zone is round, and the length grows from 0 at the
    /// edge of that, so no diagonal is bent. Keys and buttons count in full.
    ///
    /// ```
    /// # use twinscape::input::*;
    /// # twinscape::actions! { enum Go { Left = "left", Right = "right", Up = "up", Down = "down" } }
    /// let mut bindings = Bindings::new(1);
    /// bindings.bind(0, Go::Right, "left stick right".parse::<Chord>()?).bind(0, Go::Right, "d".parse::<Chord>()?);
    /// let mut input = Input::new(bindings);
    /// input.push(Event::key("d".parse()?, true));
    /// input.tick();
    /// assert_eq!(input.vector(0, [Go::Left, Go::Right], [Go::Up, Go::Down]), [1.0, 0.0]);
    /// # Ok::<(), twinscape::Error>(())
    /// ```
    pub fn vector(&self, player: usize, across: [A; 2], down: [A; 2]) -> [f32; 2] {
        let lean =
            glam::Vec2::from([across, down].map(|[less, more]| self.lean(player, more) - self.lean(player, less)));
        let dead_zone = self.bindings.dead_zone;
        (lean.normalize_or_zero() * ((lean.length() - dead_zone) / (1.0 - dead_zone).max(f32::EPSILON)).clamp(0.0, 1.0))
            .into()
    }

    /// How far an action's controls are pushed, before any dead zone.
    fn lean(&self, player: usize, action: A) -> f32 {
        let holds = self.players[player].holds.iter().filter(|hold| hold.action == action);
        let held = holds
            .map(|hold| self.devices.value(hold.control, hold.pad))
            .filter(|_| self.actions(player).active(action));
        let is_heard =
            self.contexts.is_empty() || reached(&self.contexts, true).iter().any(|it| it.actions.contains(action));
        let chords = self.bindings.command(player, action).chords.iter();
        let axes = chords
            .filter(|chord| is_heard && matches!(chord.trigger(), Control::Axis(_)) && chord.modifiers().count() == 0);
        let leans =
            axes.flat_map(|axis| self.pads(player).map(|(pad, _)| self.devices.value(axis.trigger(), Some(pad))));
        held.chain(leans).fold(0.0, f32::max)
    }

    /// The presses and releases of this tick in order, for combos and recordings.
    pub fn events(&self, player: usize) -> &[ActionEvent<A>] {
        &self.players[player].events
    }

    /// Whether the window lost focus or a gamepad was removed in this tick. A game should pause.
    pub fn interrupted(&self) -> bool {
        self.interrupted[1]
    }

    /// What a capturing context took in this tick.
    pub fn captured(&self) -> &Captured {
        &self.captured[1]
    }

    /// The raw devices.
    pub fn devices(&self) -> &DeviceState {
        &self.devices
    }

    /// The last 1,024 events.
    pub fn store(&self) -> &EventStore {
        &self.store
    }

    /// The bindings in force.
    pub fn bindings(&self) -> &Bindings<A> {
        &self.bindings
    }

    /// Releases everything and changes the bindings.
    pub fn set_bindings(&mut self, bindings: Bindings<A>) {
        self.release(|_| true);
        self.players.resize_with(bindings.players(), Player::new);
        let playing = if bindings.players() == self.bindings.players() { self.playing } else { bindings.players() };
        self.bindings = bindings;
        if playing != self.playing {
            self.set_players(playing);
        }
    }

    /// Lets only the first `count` players play, and deals the gamepads out among them again.
    pub fn set_players(&mut self, count: usize) {
        self.release(|_| true);
        self.playing = count.clamp(1, self.players.len());
        self.pads.connected.iter_mut().enumerate().for_each(|(index, pad)| pad.player = index % self.playing);
    }

    /// Gives a gamepad to a player.
    pub fn assign_pad(&mut self, id: PadId, player: usize) {
        self.release(|hold| hold.pad == Some(id));
        if let Some(pad) = self.pads.get(id) {
            pad.player = player.min(self.playing - 1);
        }
    }

    /// A player's gamepads, to rumble them or to label their buttons.
    pub fn pads(&self, player: usize) -> impl Iterator<Item = (PadId, PadStyle)> {
        self.pads.connected.iter().filter(move |pad| pad.player == player).map(|pad| (pad.id, pad.style))
    }

    /// The device with which a player last set off an action, whose controls prompts should show.
    pub fn last_device(&self, player: usize) -> Device {
        self.players[player].last_device
    }

    /// Adds a context, or replaces the one of that name. Actions that it hides are released, and a control that is
    /// already down does nothing in it until it is pressed again.
    pub fn add_context(&mut self, context: Context<A>) {
        self.contexts.retain(|other| other.name != context.name);
        self.contexts.insert(self.contexts.partition_point(|other| other.priority > context.priority), context);
        self.release_hidden();
    }

    /// Removes a context, and releases its actions.
    pub fn remove_context(&mut self, name: &str) {
        self.contexts.retain(|context| context.name != name);
        self.release_hidden();
    }

    /// Forgets every action and buffered press, for a change of scene. What is down must be pressed again.
    pub fn reset(&mut self) {
        self.players.iter_mut().for_each(Player::reset);
    }

    fn release(&mut self, ended: impl Fn(&Hold<A>) -> bool) {
        self.players.iter_mut().for_each(|player| player.release(&self.bindings, &ended));
    }

    fn release_hidden(&mut self) {
        let heard = [false, true]
            .map(|pad| reached(&self.contexts, pad).iter().fold(0, |all, context| all | context.actions.0));
        if !self.contexts.is_empty() {
            self.release(|hold| !ActionSet::from_bits(heard[usize::from(hold.pad.is_some())]).contains(hold.action));
        }
    }

    fn route_stored(&mut self) {
        while let Some(&InputEvent { event, .. }) = self.store.get(self.routed) {
            self.routed += 1;
            let from_pad = event.pad().is_some();
            if !self.route(event)
                && reached(&self.contexts, from_pad).last().is_some_and(|last| last.captures(from_pad))
            {
                self.captured[0].take(event);
            }
        }
    }

    /// Whether the event set off an action.
    fn route(&mut self, event: Event) -> bool {
        let button = match event {
            Event::Key { key, down, repeat: false } => Some((Control::Key(key), down)),
            Event::MouseButton(button, down) => Some((Control::Mouse(button), down)),
            Event::PadButton(_, button, down) => Some((Control::Button(button), down)),
            _ => None,
        };
        let changed = button.filter(|&(control, down)| (self.devices.value(control, event.pad()) > 0.0) != down);
        self.devices.apply(&event);
        match event {
            Event::PadAdded { pad, identity, style } => self.pads.add(pad, identity, style, self.playing),
            Event::PadRemoved(pad) => {
                self.release(|hold| hold.pad == Some(pad));
                self.interrupted[0] |= self.pads.remove(pad);
            }
            Event::FocusLost => {
                self.release(|_| true);
                self.interrupted[0] = true;
            }
            Event::PadAxis(id, axis, value) => {
                let Some(pad) = self.pads.get(id) else { return false };
                let was = pad.pushed >> axis as u32 & 1 == 1;
                if was != (value >= self.bindings.dead_zone * if was { RELEASE_SHARE } else { 1.0 }) {
                    pad.pushed ^= 1 << axis as u32;
                    return self.change(Control::Axis(axis), Some(id), !was);
                }
            }
            Event::Wheel(notches) if notches.is_finite() => {
                let turned = self.wheel + notches;
                self.wheel = turned.fract();
                let control = Control::Mouse(if turned > 0.0 { MouseButton::WheelUp } else { MouseButton::WheelDown });
                let mut is_bound = false;
                for _ in 0..(turned.abs() as u32).min(8) {
                    is_bound = self.change(control, None, true);
                    self.change(control, None, false);
                }
                return is_bound;
            }
            _ => {}
        }
        changed.is_some_and(|(control, down)| self.change(control, event.pad(), down))
    }

    fn change(&mut self, control: Control, pad: Option<PadId>, down: bool) -> bool {
        if !down {
            self.release(|hold| (hold.control, hold.pad) == (control, pad));
            return false;
        }
        let (owner, pushed) = match pad.map(|id| self.pads.get(id)) {
            Some(None) => return false,
            Some(Some(pad)) => (Some(pad.player), pad.pushed),
            None => (None, 0),
        };
        let is_down = |modifier: Control| match modifier {
            Control::Axis(axis) => pushed >> axis as u32 & 1 == 1,
            other => self.devices.value(other, pad) > 0.0,
        };
        let everything = self.contexts.is_empty().then_some(ActionSet::from_bits(u64::MAX));
        for actions in reached(&self.contexts, pad.is_some()).iter().map(|context| context.actions).chain(everything) {
            let matching = || {
                self.bindings.all().filter(|&(player, action, chord)| {
                    let theirs = player < self.playing && owner.is_none_or(|owner| owner == player);
                    theirs
                        && actions.contains(action)
                        && chord.trigger().sides().contains(&control)
                        && chord.modifiers().all(is_down)
                })
            };
            // Shift+1 hides plain 1.
            let Some(longest) = matching().map(|(_, _, chord)| chord.modifiers().count()).max() else { continue };
            for (player, action, _) in matching().filter(|(_, _, chord)| chord.modifiers().count() == longest) {
                self.players[player].press(Hold { control, pad, action }, &self.bindings);
            }
            return true;
        }
        false
    }
}
