//! Text that names a player's own controls. It is made ahead, so that drawing it allocates nothing.

use crate::game::Act;
use crate::game::rules::layout::{Kind, Layout};
use twinscape::input::{Action, ActionSet, Bindings, Device, Key, PadStyle};

/// More than a sign has room for.
const MOST_NAMES: usize = 256;

/// How to name one player's controls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PromptDevice {
    pub device: Device,
    pub style: PadStyle,
}

impl PromptDevice {
    pub const KEYBOARD: Self = Self { device: Device::Keyboard, style: PadStyle::Xbox };
}

#[derive(Default)]
pub struct Captions {
    /// By player, then by action.
    labels: Vec<Vec<String>>,
    /// By player, the actions that the device in hand has a control for.
    bound: Vec<ActionSet<Act>>,
    /// By player, then by thing; empty for what is no sign.
    signs: Vec<Vec<String>>,
    hold_to_run: bool,
    pub lost: String,
    pub help: String,
}

/// What the player sees on the controls of a chord.
pub fn chord_label(chord: twinscape::input::Chord, style: PadStyle, key_label: &dyn Fn(Key) -> Option<char>) -> String {
    // A key goes by its place if the font lacks its letter, or takes it for markup.
    let drawable =
        |key: Key| key_label(key).filter(|&letter| super::painter::can_write(letter) && !matches!(letter, '[' | ']'));
    chord.controls().map(|control| control.label(style, drawable)).collect::<Vec<_>>().join("+")
}

/// Besides actions, a sign may name this in braces.
pub const HOW_TO_RUN: &str = "how_to_run";

/// What stands in braces.
pub fn names_in(text: &str) -> impl Iterator<Item = &str> {
    text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0))
}

fn replace(text: &str, meaning: impl Fn(&str) -> Option<String>) -> String {
    let known = names_in(text).take(MOST_NAMES).filter_map(|name| Some((format!("{{{name}}}"), meaning(name)?)));
    known.fold(text.to_owned(), |text, (name, meaning)| text.replace(&name, &meaning))
}

impl Captions {
    pub fn new(
        layout: &Layout,
        bindings: &Bindings<Act>,
        devices: &[PromptDevice],
        hold_to_run: bool,
        key_label: &dyn Fn(Key) -> Option<char>,
    ) -> Self {
        let mut captions = Self { hold_to_run, ..Self::default() };
        for (player, PromptDevice { device, style }) in devices.iter().copied().enumerate() {
            let label = |action: Act| {
                let bound = |action: Act| bindings.command(player, action).on(device).next();
                // A pad has no number keys, and gets to an agent by stepping.
                let stepping = || bound(Act::Next).filter(|_| Act::POSSESS.contains(&action));
                let chord =
                    bound(action).or_else(stepping).or(bindings.command(player, action).chords.first().copied());
                chord.map_or("(unbound)".to_owned(), |chord| chord_label(chord, style, key_label))
            };
            captions.labels.push(Act::ALL.iter().copied().map(label).collect());
            let is_bound = |action: &Act| bindings.command(player, *action).on(device).next().is_some();
            captions.bound.push(Act::ALL.iter().copied().filter(is_bound).collect());
            let signs = layout.things.iter().map(|thing| match &thing.kind {
                Kind::Sign { text } => captions.fill(player, text),
                _ => String::new(),
            });
            let signs = signs.collect();
            captions.signs.push(signs);
        }
        captions.lost = captions.fill(0, "A robot is lost. Hold {rewind} to rewind, or press {retry} to start again.");
        captions.help = captions.fill(0, "{pause} hints and controls");
        captions
    }

    /// Replaces each `{action}` with its control.
    pub fn fill(&self, player: usize, text: &str) -> String {
        let how_to_run = if self.hold_to_run { "Hold {run}" } else { "Double-tap a direction" };
        let text = replace(text, |name| twinscape::files::same_name(name, HOW_TO_RUN).then(|| how_to_run.to_owned()));
        replace(&text, |name| Some(format!("[{}]", self.label(player, Act::named(name).ok()?))))
    }

    /// Whether the player's device has a control for any action that the text names, if it names one.
    #[cfg(feature = "window")]
    pub fn can_do(&self, player: usize, text: &str) -> bool {
        let mut actions = names_in(text).filter_map(|name| Act::named(name).ok()).peekable();
        actions.peek().is_none() || actions.any(|action| self.bound.get(player).is_some_and(|own| own.contains(action)))
    }

    pub fn label(&self, player: usize, action: Act) -> &str {
        self.labels.get(player).map_or("", |labels| &labels[action.index()])
    }

    pub fn sign(&self, player: usize, thing: usize) -> &str {
        self.signs.get(player).and_then(|signs| signs.get(thing)).map_or("", String::as_str)
    }
}
