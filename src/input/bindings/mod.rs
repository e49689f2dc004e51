//! Which controls set off which actions, for each player.

mod chord;
mod file;
mod rebind;

use super::{Action, Device};
pub use chord::Chord;
pub use rebind::{Clash, ControlPrompt, Rebinding};

/// What happens while two opposite actions, such as left and right, are both held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Opposites {
    /// The one pressed last is active, and the other returns when it is let go.
    #[default]
    LastWins,
    /// Neither is active.
    Neutral,
    /// Both are.
    Both,
}

/// One action of one player, with its controls.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Command {
    /// Any of these sets it off.
    pub chords: Vec<Chord>,
    /// Devices on which the player may not change its controls.
    pub locked: Vec<Device>,
    /// Rebinding and files must leave it a control on each device on which it has one. Set this for confirm and back.
    pub essential: bool,
    /// A bit for each place where it listens, such as play and menus; at first 1. Two commands with the same chord clash
    /// only if they share a bit.
    pub groups: u32,
}

impl Default for Command {
    fn default() -> Self {
        Self { chords: Vec::new(), locked: Vec::new(), essential: false, groups: 1 }
    }
}

impl Command {
    /// Its chords on one kind of device.
    pub fn on(&self, device: Device) -> impl Iterator<Item = Chord> {
        self.chords.iter().copied().filter(move |chord| chord.device() == device)
    }
}

/// The commands of all players. Players count from 0, and methods panic on one that does not exist.
///
/// ```
/// # use twinscape::input::*;
/// # twinscape::actions! {
/// #     enum Act { Jump = "jump", Confirm = "confirm" }
/// # }
/// let mut defaults = Bindings::new(1);
/// defaults.bind(0, Act::Jump, "space".parse::<Chord>()?);
///
/// let players = defaults.with_toml("version = 1\n[player1]\njump = [\"w\", \"pad south\"]")?;
/// assert_eq!(players.command(0, Act::Jump).on(Device::Keyboard).next(), Some("w".parse()?));
/// # Ok::<(), twinscape::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bindings<A> {
    /// How far a stick or trigger must go to count as pressed. It is let go at 60% of that, so it cannot chatter.
    pub dead_zone: f32,
    /// What the pairs given to [`Self::oppose`] do.
    pub opposites: Opposites,
    pub(super) pairs: Vec<[A; 2]>,
    commands: Vec<Vec<Command>>,
}

impl<A: Action> Bindings<A> {
    /// Nothing bound, for one or more players.
    pub fn new(players: usize) -> Self {
        let commands = vec![vec![Command::default(); A::ALL.len()]; players.max(1)];
        Self { dead_zone: 0.35, opposites: Opposites::default(), pairs: Vec::new(), commands }
    }

    /// How many players have commands.
    pub fn players(&self) -> usize {
        self.commands.len()
    }

    /// Gives an action one more control or chord.
    pub fn bind(&mut self, player: usize, action: A, chord: impl Into<Chord>) -> &mut Self {
        let chord = chord.into();
        let chords = &mut self.command_mut(player, action).chords;
        if !chords.contains(&chord) {
            chords.push(chord);
        }
        self
    }

    /// Declares two actions opposite.
    pub fn oppose(&mut self, one: A, other: A) -> &mut Self {
        self.pairs.push([one, other]);
        self
    }

    /// A player's command for an action.
    pub fn command(&self, player: usize, action: A) -> &Command {
        &self.commands[player][action.index()]
    }

    /// A command, to change with none of the checks that [`Rebinding`](super::Rebinding) makes.
    pub fn command_mut(&mut self, player: usize, action: A) -> &mut Command {
        &mut self.commands[player][action.index()]
    }

    /// Every player's every chord.
    pub(super) fn all(&self) -> impl Iterator<Item = (usize, A, Chord)> {
        self.commands.iter().enumerate().flat_map(|(player, commands)| {
            let actions = A::ALL.iter().zip(commands);
            actions.flat_map(move |(&action, command)| command.chords.iter().map(move |&chord| (player, action, chord)))
        })
    }

    /// Why a command may not have `chords` in place of its present ones, if it may not.
    pub(super) fn check_change(&self, player: usize, action: A, chords: &[Chord]) -> crate::Result<()> {
        let command = self.command(player, action);
        let name = action.name();
        for device in Device::ALL {
            let new = || chords.iter().filter(|chord| chord.device() == device);
            let same = new().all(|chord| command.chords.contains(chord))
                && command.on(device).all(|chord| chords.contains(&chord));
            if command.locked.contains(&device) && !same {
                crate::error::bail!("\"{name}\" is locked on the {device}");
            }
            if command.essential && !same && new().next().is_none() {
                crate::error::bail!("\"{name}\" would be left with no {device} control");
            }
        }
        Ok(())
    }
}
