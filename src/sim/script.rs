//! Scripts: input that a person can write. Each line is a number of ticks and the actions held for them.

use std::path::Path;

use super::{PlayerEvent, Recording, Tick};
use crate::Result;
use crate::error::{ErrorContext, bail};
use crate::files::{disk, text, version};
use crate::input::{Action, ActionSet};

const VERSION: u64 = 1;
const MOST_PLAYERS: usize = 4;

/// Lines such as `18 right jump`. `#` starts a comment, `2:jump` is the second player's, and a first line
/// `version 1` is optional. An action on two lines in a row stays held.
///
/// ```
/// # use twinscape::input::*;
/// # twinscape::actions! {
/// #     enum Act { Jump = "jump", Confirm = "confirm" }
/// # }
/// use twinscape::sim::{Script, Tick};
///
/// let script: Script<Act> = "10\n5 jump".parse()?;
/// assert_eq!(script.length(), Tick(15));
/// assert!(script.events_after(Tick(10)).map(|own| own.event).eq([ActionEvent::down(Act::Jump)]));
/// # Ok::<(), twinscape::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Script<A> {
    events: Vec<(Tick, PlayerEvent<A>)>,
    /// Each line's number, and the tick at which it ends.
    lines: Vec<(usize, Tick)>,
}

impl<A: Action> Script<A> {
    /// Reads a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        disk::read_text(path.as_ref())?.parse::<Self>().in_file(path)
    }

    /// How long it is.
    pub fn length(&self) -> Tick {
        self.lines.last().map_or(Tick(0), |(_, end)| *end)
    }

    /// Each line that takes ticks: its number in the file, from 1, and the tick at which it ends.
    pub fn lines(&self) -> impl Iterator<Item = (usize, Tick)> {
        self.lines.iter().copied()
    }

    /// How many players it speaks for.
    pub fn players(&self) -> usize {
        self.events.iter().map(|(_, event)| usize::from(event.player) + 1).max().unwrap_or(1)
    }

    /// The events that the tick after `done` gets.
    pub fn events_after(&self, done: Tick) -> impl Iterator<Item = PlayerEvent<A>> {
        super::replay::events_after(&self.events, done)
    }

    fn read_line(&mut self, line: &str, number: usize, held: &mut [ActionSet<A>; MOST_PLAYERS]) -> Result<()> {
        let uncommented =
            line.split('#').next().unwrap_or_default().split(':').map(str::trim).collect::<Vec<_>>().join(":");
        let mut words = uncommented
            .split(|c: char| c.is_whitespace() || matches!(c, ',' | '+' | '='))
            .filter(|word| !word.is_empty());
        let Some(first) = words.next() else { return Ok(()) };
        if text::same_name(first, "version") {
            return version::check(words.next().and_then(|stated| stated.parse().ok()), VERSION, "version");
        }
        let Ok(ticks) = first.parse::<u64>() else {
            bail!(
                "a line starts with a number of ticks, as in \"18 right jump\", not with \"{}\"",
                text::excerpt(first)
            );
        };
        let start = self.length();
        let most = Recording::<A, ()>::MOST_TICKS;
        crate::Limit::Ticks.check(start.0.saturating_add(ticks), most, "the script")?;
        let mut next = [ActionSet::EMPTY; MOST_PLAYERS];
        for word in words {
            let (player, name) = word.split_once(':').unwrap_or(("1", word));
            match player.parse::<usize>().ok().and_then(|player| next.get_mut(player.checked_sub(1)?)) {
                Some(actions) => actions.insert(A::named(name)?),
                None => bail!("\"{}\" is no player; they are 1 to {MOST_PLAYERS}", text::excerpt(player)),
            }
        }
        for (player, (held, next)) in (0..).zip(held.iter_mut().zip(next)) {
            self.events.extend(held.changes_to(next).map(|event| (start, PlayerEvent { player, event })));
            *held = next;
        }
        self.lines.push((number, Tick(start.0 + ticks)));
        Ok(())
    }
}

impl<A: Action> std::str::FromStr for Script<A> {
    type Err = crate::Error;

    fn from_str(content: &str) -> Result<Self> {
        let mut script = Self { events: Vec::new(), lines: Vec::new() };
        let mut held = [ActionSet::EMPTY; MOST_PLAYERS];
        for (line, number) in content.trim_start_matches('\u{feff}').lines().zip(1..) {
            script.read_line(line, number, &mut held).within(format_args!("line {number}"))?;
        }
        Ok(script)
    }
}
