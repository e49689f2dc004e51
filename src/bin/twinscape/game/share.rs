//! A level and its proof as one line of text. docs/formats.md has the format.

use std::fmt::{self, Display, Write as _};
use std::io::{Read, Write};
use std::str::FromStr;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde::{Deserialize, Serialize};
use twinscape::input::{Action, ActionSet};
use twinscape::map::{Reality, TilePos};
use twinscape::sim::{PlayerEvent, Script, Simulation, Tick};
use twinscape::{Error, ErrorContext, Result};

use super::hints::{self, Hints};
use super::rules::layout::{Layout, MOST_SIDE, Thing};
use super::rules::tuning::Tuning;
use super::rules::version::RulesVersion;
use super::rules::{MOST_PLAYERS, RATE, Stage};
use super::scenery::CHAPTERS;
use super::{Act, Level, verify};

const MARK: &str = "twinscape";
const VERSION: u32 = 1;
pub const MOST_LETTERS: usize = 100_000;
/// Once inflated: room for the three grids of the largest level.
const MOST_BYTES: u64 = 4 << 20;
const MOST_TITLE: usize = 80;
pub const MOST_PROOF: Tick = Tick(3600 * RATE as u64);
/// What messages and recordings call such a level. Its title is a stranger's, and must never be taken for a path.
const NAME: &str = "shared level";
const DAMAGED: &str = "the code is cut off or altered; copy all of it again, and nothing after it";
const WALL: u8 = b':';

/// All that decides how a level plays, and enough to paint it. It names no file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shared {
    rules_version: RulesVersion,
    pub title: String,
    chapter: String,
    features: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    hints: Vec<String>,
    reality: Reality,
    /// Rows parted by `/`, for A and for B, and for the back walls.
    cells: [String; 2],
    walls: String,
    things: Vec<Thing>,
    /// A script that wins. Only a level in the player's own list may lack one.
    proof: Option<String>,
}

/// Without what a chat, a mail or a link may have added. It is cut just past the limit.
fn tidied(typed: &str) -> String {
    let is_added = |letter: char| letter.is_whitespace() || "\u{ad}\u{200b}\u{2060}\u{feff}`\"'<>“”‘’".contains(letter);
    let after_link = typed.rsplit('#').next().unwrap_or(typed);
    let start = after_link.find(&format!("{MARK}{VERSION}-")).filter(|&at| after_link[..at].ends_with(is_added));
    let after_words = &after_link[start.unwrap_or(0)..];
    let letters: String = after_words.chars().filter(|&letter| !is_added(letter)).take(MOST_LETTERS + 1).collect();
    ["%20", "%0A", "%0D"].iter().fold(letters, |letters, escape| letters.replace(escape, ""))
}

/// Its version, and what follows that.
fn parts(tidy: &str) -> Option<(u32, &str)> {
    let (head, rest) = tidy.split_once('-')?;
    Some((head.to_ascii_lowercase().strip_prefix(MARK)?.parse().ok()?, rest))
}

/// Whether something typed is meant as a code, whole or not.
pub fn is_meant(typed: &str) -> bool {
    let tidy = tidied(typed);
    let is_in_alphabet = |letter: u8| letter.is_ascii_alphanumeric() || b"-_".contains(&letter);
    parts(&tidy).is_some() || (tidy.len() > 100 && tidy.bytes().all(is_in_alphabet))
}

fn checksum(bytes: &[u8]) -> u32 {
    let mut sum = flate2::Crc::new();
    sum.update(bytes);
    sum.sum()
}

/// One line, of bounded length.
fn tidy_title(title: &str) -> String {
    title.chars().map(|letter| if letter.is_control() { ' ' } else { letter }).take(MOST_TITLE).collect()
}

impl Shared {
    /// Without a proof.
    pub fn of(level: &Level) -> Self {
        let Layout { rules_version, reality, cells, things, .. } = &level.layout;
        let [columns, rows] = level.layout.size().map(|side| side as usize);
        let mut walls = vec![vec![b'.'; columns]; rows];
        for TilePos { x, y } in level.back_walls() {
            walls.get_mut(y as usize).and_then(|row| row.get_mut(x as usize)).into_iter().for_each(|it| *it = WALL);
        }
        Self {
            rules_version: *rules_version,
            title: tidy_title(&level.title),
            chapter: level.chapter().to_owned(),
            features: level.features.clone(),
            hints: level.hints.texts.clone(),
            reality: *reality,
            cells: cells.each_ref().map(|rows| rows.join("/")),
            walls: walls.join(&b'/').into_iter().map(char::from).collect(),
            things: things.clone(),
            proof: None,
        }
    }

    /// With a proof made of `events`, each with the ticks done before it. They must win within `length`.
    pub fn proven(self, events: impl IntoIterator<Item = (Tick, PlayerEvent<Act>)>, length: Tick) -> Result<Self> {
        let proven = Self { proof: Some(script_of(events, length)), ..self };
        proven.winning_script()?;
        // What cannot be read is never handed out.
        proven.to_string().parse()
    }

    /// With the first `length` ticks of a script as its proof.
    pub fn proven_by(self, script: &Script<Act>, length: Tick) -> Result<Self> {
        let ticks = (0..length.0).map(Tick);
        self.proven(ticks.flat_map(|done| script.events_after(done).map(move |event| (done, event))), length)
    }

    #[cfg(feature = "window")]
    pub fn has_proof(&self) -> bool {
        self.proof.is_some()
    }

    /// The same for every code of one level, whatever its proof.
    #[cfg(feature = "window")]
    pub fn id(&self) -> u32 {
        checksum(&Self { proof: None, ..self.clone() }.json())
    }

    fn json(&self) -> Vec<u8> {
        serde_json::to_vec(self).unwrap_or_default()
    }

    fn layout(&self) -> Layout {
        Layout {
            rules_version: self.rules_version,
            level: NAME.to_owned(),
            players: 1,
            reality: self.reality,
            cells: self.cells.each_ref().map(|rows| rows.split('/').take(MOST_SIDE + 1).map(str::to_owned).collect()),
            things: self.things.clone(),
            tuning: Tuning::STANDARD,
        }
    }

    fn winning_script(&self) -> Result<Script<Act>> {
        let Some(text) = &self.proof else { bail!("the code has no proof that its level can be won") };
        let script: Script<Act> = text.parse::<Script<Act>>().within("the code's proof")?;
        if script.length() > MOST_PROOF {
            bail!("a proof may last an hour, or {MOST_PROOF} ticks, not {}", script.length());
        }
        let stage = Stage::begin(&Layout { players: script.players(), ..self.layout() })?;
        if !verify::play(stage, &script, &[]).progress().won {
            bail!("the proof does not win the level");
        }
        Ok(script)
    }

    #[cfg(feature = "window")]
    pub fn level(&self) -> Result<Level> {
        self.level_with(self.winning_script().ok())
    }

    fn level_with(&self, proof: Option<Script<Act>>) -> Result<Level> {
        let layout = self.layout();
        Stage::without_history(&layout)?;
        let chapter = CHAPTERS.into_iter().find(|&own| own == self.chapter).unwrap_or(CHAPTERS[0]);
        let walls: Vec<&[u8]> = self.walls.split('/').take(MOST_SIDE).map(str::as_bytes).collect();
        let has_wall =
            |cell: TilePos| walls.get(cell.y as usize).and_then(|row| row.get(cell.x as usize)) == Some(&WALL);
        let level = Level::painted(layout, chapter, has_wall)?;
        let hints = Hints { texts: self.hints.clone(), solution: proof.clone(), fault: None };
        Ok(Level { title: self.title.clone(), features: self.features.clone(), hints, proof, ..level })
    }

    /// The level, once its proof has been played and has won.
    pub fn proven_level(&self) -> Result<Level> {
        self.level_with(Some(self.winning_script()?))
    }
}

impl Display for Shared {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut deflater = flate2::write::DeflateEncoder::new(Vec::new(), flate2::Compression::best());
        let packed = deflater.write_all(&self.json()).and_then(|()| deflater.finish()).map_err(|_| fmt::Error)?;
        let bytes = [&checksum(&packed).to_be_bytes()[..], &packed].concat();
        write!(out, "{MARK}{VERSION}-{}", URL_SAFE_NO_PAD.encode(bytes))
    }
}

impl FromStr for Shared {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let tidy = tidied(typed);
        if tidy.len() > MOST_LETTERS {
            bail!("the code is past the limit of {MOST_LETTERS} characters");
        }
        let body = match parts(&tidy) {
            Some((VERSION, body)) => body.trim_end_matches(['.', ',', '!', ')']),
            Some((newer @ 2.., _)) => bail!("the code is of version {newer}, from a newer Twinscape, or it is altered"),
            _ if is_meant(&tidy) => bail!("{DAMAGED}"),
            _ => bail!("this is no level's code; one begins with \"{MARK}{VERSION}-\""),
        };
        let bytes = URL_SAFE_NO_PAD.decode(body).unwrap_or_default();
        let whole = bytes.split_first_chunk().filter(|(sum, packed)| checksum(packed).to_be_bytes() == **sum);
        let Some((_, packed)) = whole else { bail!("{DAMAGED}") };
        let mut json = Vec::new();
        flate2::read::DeflateDecoder::new(packed).take(MOST_BYTES + 1).read_to_end(&mut json).within(DAMAGED)?;
        if json.len() as u64 > MOST_BYTES {
            bail!("unpacked, the code is past the limit of {MOST_BYTES} bytes");
        }
        // Lists take more room than their text, so they are counted first. Only a proof has lines.
        let members = json.iter().filter(|&&byte| byte == b',').count();
        if members > MOST_LETTERS || json.iter().filter(|&&byte| byte == b'\\').count() > MOST_LETTERS {
            bail!("the code is past the limit of {MOST_LETTERS} values or lines");
        }
        let shared: Self = serde_json::from_slice(&json).within("the code holds no level")?;
        shared.layout().check().within("the code's level")?;
        let hints = hints::tidied(shared.hints.iter().map(String::as_str));
        Ok(Self { title: tidy_title(&shared.title), hints, ..shared })
    }
}

/// A line for each event, so that those of one tick keep their order.
pub fn script_of(events: impl IntoIterator<Item = (Tick, PlayerEvent<Act>)>, length: Tick) -> String {
    let mut script = String::new();
    let mut held = [ActionSet::<Act>::EMPTY; MOST_PLAYERS];
    let mut since = Tick(0);
    for (tick, event) in events.into_iter().map(|(tick, event)| (tick, Some(event))).chain([(length, None)]) {
        let _ = write!(script, "{}", tick.0 - std::mem::replace(&mut since, tick).0);
        for (actions, player) in held.iter().zip(["", "2:"]) {
            script.extend(actions.iter().flat_map(|action| [" ", player, action.name()]));
        }
        script.push('\n');
        if let Some(PlayerEvent { player, event }) = event
            && let Some(actions) = held.get_mut(usize::from(player))
        {
            if event.down { actions.insert(event.action) } else { actions.remove(event.action) }
        }
    }
    script
}
