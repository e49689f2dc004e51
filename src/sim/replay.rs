//! Reads recordings and plays them back. `docs/formats.md` describes the file.

use std::path::Path;

use serde::de::DeserializeOwned;

use super::Tick;
use crate::Result;
use crate::error::{ErrorContext, bail};
use crate::files::{disk, text, version};
use crate::input::{Action, ActionEvent};

pub(super) const SIGNATURE: &str = "twinscape-replay";
pub(super) const VERSION: u64 = 1;
const MOST_BYTES: u64 = 256 << 20;

/// One player's press or release.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayerEvent<A> {
    /// The player, from 0.
    pub player: u8,
    /// What they did.
    pub event: ActionEvent<A>,
}

/// A game whose every tick follows from its start and its action events alone.
///
/// ```
/// # use twinscape::input::*;
/// # twinscape::actions! {
/// #     enum Act { Jump = "jump", Confirm = "confirm" }
/// # }
/// use twinscape::sim::*;
///
/// struct Jumps(u64);
///
/// impl Simulation for Jumps {
///     type Action = Act;
///     type Start = u64;
///
///     fn begin(start: &u64) -> twinscape::Result<Self> {
///         Ok(Self(*start))
///     }
///
///     fn step(&mut self, events: &[PlayerEvent<Act>]) {
///         self.0 += events.iter().filter(|own| own.event == ActionEvent::down(Act::Jump)).count() as u64;
///     }
///
///     fn hash(&self) -> u64 {
///         self.0
///     }
/// }
///
/// # let folder = tempfile::tempdir().unwrap();
/// let path = folder.path().join("run.replay");
/// let mut game = Jumps::begin(&5)?;
/// let mut recorder = Recorder::create(&path, &5)?;
/// let events = [PlayerEvent { player: 0, event: ActionEvent::down(Act::Jump) }];
/// game.step(&events);
/// recorder.record(&events, &game)?;
/// recorder.finish(&game)?;
///
/// let mut playback = Playback::<Jumps>::new(Recording::open(&path)?)?;
/// while playback.step()? {}
/// assert_eq!(playback.simulation().0, 6);
/// # Ok::<(), twinscape::Error>(())
/// ```
pub trait Simulation: Sized {
    /// What players can do.
    type Action: Action;
    /// All that it needs to begin, such as collision data and tuning. A recording carries this.
    type Start;

    /// The simulation before its first tick. `start` may come from a damaged file.
    fn begin(start: &Self::Start) -> Result<Self>;

    /// Runs one tick.
    fn step(&mut self, events: &[PlayerEvent<Self::Action>]);

    /// A hash of the whole state.
    fn hash(&self) -> u64;
}

pub(super) fn events_after<A: Action>(
    events: &[(Tick, PlayerEvent<A>)],
    done: Tick,
) -> impl Iterator<Item = PlayerEvent<A>> {
    let later = &events[events.partition_point(|(tick, _)| *tick < done)..];
    later.iter().take_while(move |(tick, _)| *tick == done).map(|(_, event)| *event)
}

/// A recording in memory, with a start of type `S`. See [`Simulation`] for an example.
#[derive(Clone, Debug)]
pub struct Recording<A, S> {
    start: S,
    /// Each with the number of ticks done before it.
    events: Vec<(Tick, PlayerEvent<A>)>,
    hashes: Vec<(Tick, u64)>,
    length: Tick,
    complete: bool,
}

impl<A, S> Recording<A, S> {
    /// About 46 hours at 60 ticks a second.
    pub(super) const MOST_TICKS: u64 = 10_000_000;
}

impl<A: Action, S: DeserializeOwned> Recording<A, S> {
    /// Reads a file. One that was cut off is read up to the cut.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::parse(&disk::read_text_up_to(path.as_ref(), MOST_BYTES)?).in_file(path)
    }

    /// Reads the text of a file.
    pub fn parse(content: &str) -> Result<Self> {
        crate::Limit::FileBytes.check(content.len() as u64, MOST_BYTES, "its size")?;
        let mut lines = content.split_inclusive('\n').zip(1..).filter(|(line, _)| !line.trim().is_empty());
        match lines.next().map(|(line, _)| line.split_whitespace().take(3).collect::<Vec<_>>()).as_deref() {
            Some([signature, stated]) if signature.eq_ignore_ascii_case(SIGNATURE) => {
                version::check(stated.parse().ok(), VERSION, SIGNATURE)?
            }
            _ => bail!("not a recording: it does not begin with \"{SIGNATURE} {VERSION}\""),
        }
        let (start, number) = lines.next().unwrap_or(("", 2));
        let start =
            serde_json::from_str(start).within(format_args!("line {number}: the start state cannot be read"))?;
        let mut recording = Self { start, events: Vec::new(), hashes: Vec::new(), length: Tick(0), complete: false };
        for (line, number) in lines {
            // A last line without its line end may lack more than that.
            if line.ends_with('\n') || line.trim_end().ends_with(" end") {
                recording.read_line(&line.to_ascii_lowercase()).within(format_args!("line {number}"))?;
            }
        }
        Ok(recording)
    }

    fn read_line(&mut self, line: &str) -> Result<()> {
        let mut words = line.split_whitespace();
        let tick = Tick(words.next().unwrap_or_default().parse().within("not a tick")?);
        crate::Limit::Ticks.check(tick.0, Self::MOST_TICKS, format_args!("tick {tick}"))?;
        if tick < self.length || self.complete {
            bail!("tick {tick} is out of order");
        }
        self.length = tick;
        for word in words {
            if word == "end" {
                self.complete = true;
            } else if let Some(hash) = word.strip_prefix('=') {
                self.hashes.push((tick, u64::from_str_radix(hash, 16).within("not a hash")?));
            } else if let (Some((player, name)), Some(before)) = (word.split_once(['+', '-']), tick.0.checked_sub(1)) {
                let event = ActionEvent { action: A::named(name)?, down: word[player.len()..].starts_with('+') };
                let player = player.parse::<std::num::NonZeroU8>().within("not a player")?.get() - 1;
                self.events.push((Tick(before), PlayerEvent { player, event }));
            } else {
                bail!("\"{}\" is not an event", text::excerpt(word));
            }
        }
        Ok(())
    }

    /// What the simulation began with.
    pub fn start(&self) -> &S {
        &self.start
    }

    /// How many ticks it holds.
    pub fn length(&self) -> Tick {
        self.length
    }

    /// False if the file was cut off.
    pub fn is_complete(&self) -> bool {
        self.complete
    }
}

/// A simulation that a recording drives, and checks. See [`Simulation`] for an example.
pub struct Playback<S: Simulation> {
    recording: Recording<S::Action, S::Start>,
    simulation: S,
    done: Tick,
    events: Vec<PlayerEvent<S::Action>>,
}

impl<S: Simulation> Playback<S> {
    /// A playback before its first tick.
    pub fn new(recording: Recording<S::Action, S::Start>) -> Result<Self> {
        Ok(Self { simulation: S::begin(&recording.start)?, recording, done: Tick(0), events: Vec::with_capacity(64) })
    }

    /// The simulation as it is now.
    pub fn simulation(&self) -> &S {
        &self.simulation
    }

    /// What is being played.
    pub fn recording(&self) -> &Recording<S::Action, S::Start> {
        &self.recording
    }

    /// How many ticks have been played.
    pub fn position(&self) -> Tick {
        self.done
    }

    /// Plays one tick, or returns false at the end. An error names the first tick whose hash differs.
    pub fn step(&mut self) -> Result<bool> {
        if self.done == self.recording.length {
            return Ok(false);
        }
        self.events.clear();
        self.events.extend(events_after(&self.recording.events, self.done));
        self.simulation.step(&self.events);
        self.done.0 += 1;
        let hashes = &self.recording.hashes;
        if let Ok(index) = hashes.binary_search_by_key(&self.done, |(tick, _)| *tick) {
            let wanted = hashes[index].1;
            let found = self.simulation.hash();
            if wanted != found {
                let good = index.checked_sub(1).map_or(Tick(0), |earlier| hashes[earlier].0);
                bail!(
                    "tick {} differs: its hash is {found:016x}, not {wanted:016x} (the last one checked was {good})",
                    self.done
                );
            }
        }
        Ok(true)
    }

    /// Goes to a tick, or to the end. Going back plays from the start again.
    pub fn seek(&mut self, to: Tick) -> Result<()> {
        if to < self.done {
            self.simulation = S::begin(&self.recording.start)?;
            self.done = Tick(0);
        }
        while self.done < to && self.step()? {}
        Ok(())
    }
}

impl<S: Simulation> std::fmt::Debug for Playback<S> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Playback").field("done", &self.done).finish_non_exhaustive()
    }
}
