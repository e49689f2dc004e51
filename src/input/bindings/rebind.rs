//! Changing bindings from a menu: asking for a control, and showing clashes before anything takes effect.

use crate::Result;
use crate::error::bail;
use crate::input::{Action, Bindings, Chord, Control, Device, Event, Input, MouseButton, PadAxis};

/// Two commands that one chord would set off together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clash<A> {
    /// The chord.
    pub chord: Chord,
    /// The player who gained it.
    pub player: usize,
    /// The action that gained it.
    pub action: A,
    /// The player who has it too. Players share the keyboard and the mouse.
    pub other_player: usize,
    /// The action that has it too.
    pub other_action: A,
}

impl<A: Action> std::fmt::Display for Clash<A> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            formatter,
            "\"{}\" is bound to both \"{}\" and \"{}\"",
            self.chord,
            self.action.name(),
            self.other_action.name()
        )
    }
}

/// Changes that wait to take effect. Drop it to cancel them.
///
/// ```
/// # use twinscape::input::*;
/// # twinscape::actions! {
/// #     enum Act { Jump = "jump", Confirm = "confirm" }
/// # }
/// let [space, enter]: [Chord; 2] = ["space".parse()?, "enter".parse()?];
/// let mut bindings = Bindings::new(1);
/// bindings.bind(0, Act::Jump, space).bind(0, Act::Confirm, enter);
///
/// let mut change = Rebinding::new(&bindings);
/// change.replace(0, Act::Jump, Some(space), Some(enter))?;
/// assert_eq!(change.clashes()[0].other_action, Act::Confirm);
/// change.swap()?;
/// assert_eq!(change.finish()?.command(0, Act::Confirm).chords, [space]);
/// # Ok::<(), twinscape::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Rebinding<A> {
    before: Bindings<A>,
    after: Bindings<A>,
}

impl<A: Action> Rebinding<A> {
    /// Starts from `bindings`.
    pub fn new(bindings: &Bindings<A>) -> Self {
        Self { before: bindings.clone(), after: bindings.clone() }
    }

    /// Puts `new` in the place of `old`; with one of them `None`, adds or removes. It is refused, with the reason, if
    /// the command is locked or if an essential one would lose its last control on a device.
    pub fn replace(&mut self, player: usize, action: A, old: Option<Chord>, new: Option<Chord>) -> Result<()> {
        let mut chords = self.after.command(player, action).chords.clone();
        let place = chords.iter().position(|&chord| Some(chord) == old);
        chords.retain(|&chord| Some(chord) != old && Some(chord) != new);
        if let Some(new) = new {
            chords.insert(place.unwrap_or(usize::MAX).min(chords.len()), new);
        }
        self.after.check_change(player, action, &chords)?;
        self.after.command_mut(player, action).chords = chords;
        Ok(())
    }

    /// Every clash that the changes bring.
    pub fn clashes(&self) -> Vec<Clash<A>> {
        self.after.clashes_since(&self.before)
    }

    /// Ends every clash by giving the other command the chord that was replaced. That is refused, and nothing changes,
    /// if none was replaced and the other command would lose its last control on the device.
    pub fn swap(&mut self) -> Result<()> {
        let mut swapped = self.clone();
        for Clash { chord, player, action, other_player, other_action } in self.clashes() {
            let kept = &self.after.command(player, action).chords;
            let freed = self.before.command(player, action).on(chord.device()).find(|old| !kept.contains(old));
            let taken = swapped
                .after
                .command(other_player, other_action)
                .chords
                .iter()
                .copied()
                .find(|other| other.overlaps(&chord));
            swapped.replace(other_player, other_action, taken, freed)?;
            if swapped.after.command(other_player, other_action).on(chord.device()).next().is_none() {
                bail!("\"{}\" would be left with no control; give it another first", other_action.name());
            }
        }
        *self = swapped;
        Ok(())
    }

    /// The new bindings, unless a clash remains.
    pub fn finish(self) -> Result<Bindings<A>> {
        if let Some(clash) = self.clashes().first() {
            bail!("{clash}");
        }
        Ok(self.after)
    }
}

/// "Press a control": reads the next control or chord from what a capturing context took.
#[derive(Clone, Debug, Default)]
pub struct ControlPrompt {
    /// A modifier key that is down. It is the answer by itself if it goes up with nothing else pressed.
    modifiers: Vec<Control>,
    /// Sticks and triggers that have been seen near rest, so that one that was already pushed is not the answer.
    rested: u32,
}

impl ControlPrompt {
    /// Call this after each tick until it answers. It is then as good as new.
    pub fn poll<A: Action>(&mut self, input: &Input<A>) -> Option<Chord> {
        self.listen(input).inspect(|_| *self = Self::default())
    }

    fn listen<A: Action>(&mut self, input: &Input<A>) -> Option<Chord> {
        // Alt+Tab lets go of Alt before it takes the focus away.
        if input.interrupted() {
            self.modifiers.clear();
            return None;
        }
        for &axis in PadAxis::ALL {
            let devices = input.devices();
            if devices.pads().all(|pad| devices.value(Control::Axis(axis), Some(pad)) < 0.3) {
                self.rested |= 1 << axis as u32;
            }
        }
        input.captured().events.iter().find_map(|event| {
            let trigger = match *event {
                Event::Key { key, down, repeat: false } => match (key.either_side().map(Control::Key), down) {
                    (Some(modifier), true) => {
                        self.modifiers.push(modifier);
                        return None;
                    }
                    (Some(modifier), false) => {
                        return self.modifiers.contains(&modifier).then_some(Control::Key(key).into());
                    }
                    (None, down) => down.then_some(Control::Key(key))?,
                },
                Event::MouseButton(button, true) => Control::Mouse(button),
                Event::Wheel(notches) => {
                    Control::Mouse(if notches > 0.0 { MouseButton::WheelUp } else { MouseButton::WheelDown })
                }
                Event::PadButton(_, button, true) => Control::Button(button),
                Event::PadAxis(_, axis, value) if value > 0.7 && self.rested >> axis as u32 & 1 == 1 => {
                    Control::Axis(axis)
                }
                _ => return None,
            };
            Some(self.modifiers.iter().fold(trigger.into(), |chord: Chord, &held| chord.holding(held).unwrap_or(chord)))
        })
    }
}

impl<A: Action> Bindings<A> {
    /// Every clash that these bindings have and `before` has not, such as one that a player's file brings.
    pub fn clashes_since(&self, before: &Self) -> Vec<Clash<A>> {
        let gained =
            self.all().filter(|(player, action, chord)| !before.command(*player, *action).chords.contains(chord));
        let mut clashes = Vec::new();
        for (player, action, chord) in gained {
            for (other_player, other_action, other) in self.all() {
                let meet =
                    if player == other_player { action != other_action } else { chord.device() != Device::Gamepad };
                let together =
                    self.command(player, action).groups & self.command(other_player, other_action).groups != 0;
                if meet && together && chord.overlaps(&other) {
                    clashes.push(Clash { chord, player, action, other_player, other_action });
                }
            }
        }
        clashes
    }
}
