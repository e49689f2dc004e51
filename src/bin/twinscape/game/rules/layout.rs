//! All that a level's simulation starts from, with no pictures. Recordings store it as JSON.

use serde::{Deserialize, Serialize};

use super::components::{Ability, Rect};
use super::tuning::Tuning;
use super::version::RulesVersion;
use super::{CELL, MOST_AGENTS, MOST_PLAYERS};
use twinscape::Result;
use twinscape::map::{Presence, Reality};

pub const MOST_SIDE: usize = 1024;
pub const MOST_THINGS: usize = 512;

/// What a cell is to an agent, as its character in [`Layout::cells`].
pub mod ground {
    pub const EMPTY: u8 = b'.';
    pub const SOLID: u8 = b'#';
    pub const PHASE: u8 = b'%';
    pub const HAZARD: u8 = b'^';
    pub const LEDGE: u8 = b'=';
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layout {
    /// It comes first, so that a newer recording is refused for that, and not for what else is new in it.
    #[serde(default)]
    pub rules_version: RulesVersion,
    /// The level's name or path, by which a windowed replay looks for its pictures.
    pub level: String,
    pub players: usize,
    pub reality: Reality,
    /// Rows of [`ground`] characters, for A and for B.
    pub cells: [Vec<String>; 2],
    pub things: Vec<Thing>,
    pub tuning: Tuning,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Thing {
    pub kind: Kind,
    pub area: Rect,
    pub presence: Presence,
}

/// `targets` are indices into [`Layout::things`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Agent { number: u8 },
    Goal,
    Switch { targets: Vec<usize> },
    Plate { targets: Vec<usize> },
    Door { locked: bool, open: bool, needs_all: bool },
    Water { drained: bool, needs_all: bool },
    Tree,
    Node { abilities: [Ability; 2] },
    Sign { text: String },
}

impl Kind {
    pub fn class(&self) -> &'static str {
        match self {
            Self::Agent { .. } => "agent",
            Self::Goal => "goal",
            Self::Switch { .. } => "switch",
            Self::Plate { .. } => "plate",
            Self::Door { .. } => "door",
            Self::Water { .. } => "water",
            Self::Tree => "tree",
            Self::Node { .. } => "node",
            Self::Sign { .. } => "sign",
        }
    }

    pub fn targets(&self) -> &[usize] {
        match self {
            Self::Switch { targets } | Self::Plate { targets } => targets,
            _ => &[],
        }
    }
}

impl Layout {
    /// The width and height in cells.
    pub fn size(&self) -> [i32; 2] {
        [self.cells[0].first().map_or(0, String::len) as i32, self.cells[0].len() as i32]
    }

    /// The sides are walls, the top row goes on upwards, and the bottom is open.
    pub fn ground(&self, reality: Reality, column: i32, row: i32) -> u8 {
        let [columns, _] = self.size();
        if !(0..columns).contains(&column) {
            return ground::SOLID;
        }
        self.cells[reality as usize]
            .get(row.max(0) as usize)
            .map_or(ground::EMPTY, |cells| cells.as_bytes()[column as usize])
    }

    /// The agents' numbers, in order.
    pub fn agents(&self) -> Vec<u8> {
        let numbers = self
            .things
            .iter()
            .filter_map(|thing| if let Kind::Agent { number } = thing.kind { Some(number) } else { None });
        let mut numbers: Vec<u8> = numbers.collect();
        numbers.sort_unstable();
        numbers
    }

    /// Refuses what the simulation could not safely run. A layout from a file is trusted only after this.
    pub fn check(&self) -> Result<()> {
        let [columns, rows] = self.size().map(|side| side as usize);
        let even = self.cells.iter().all(|cells| cells.len() == rows && cells.iter().all(|row| row.len() == columns));
        if !even || columns.min(rows) == 0 || columns.max(rows) > MOST_SIDE {
            bail!("a level is a rectangle of 1 to {MOST_SIDE} cells a side, not {columns}x{rows}");
        }
        if self.things.len() > MOST_THINGS || !(1..=MOST_PLAYERS).contains(&self.players) || !self.tuning.is_sane() {
            bail!(
                "a level has at most {MOST_THINGS} things and {MOST_PLAYERS} players, and tuning values of 0 to 65536"
            );
        }
        let agents = self.agents();
        if agents.is_empty() {
            bail!("the level has no agent; add an object of class \"agent\"");
        }
        if !agents.iter().copied().eq(1..=agents.len().min(MOST_AGENTS) as u8) {
            bail!("the agents are numbered {agents:?}; they must count from 1 to at most {MOST_AGENTS}");
        }
        if !self.things.iter().any(|thing| thing.kind == Kind::Goal) {
            bail!("the level has no goal; add an object of class \"goal\"");
        }
        let inside = |at: i32, length: i32, cells: usize| {
            let side = cells as i32 * CELL;
            (1..=side + CELL).contains(&length) && (1 - length..side).contains(&at)
        };
        for Thing { kind, area, .. } in &self.things {
            if !inside(area.x, area.width, columns) || !inside(area.y, area.height, rows) {
                bail!("the {} at ({}, {}) lies outside the level or has no size", kind.class(), area.x, area.y);
            }
            let wired = |&target: &usize| {
                matches!(self.things.get(target), Some(Thing { kind: Kind::Door { .. } | Kind::Water { .. }, .. }))
            };
            if kind.targets().len() > MOST_THINGS || !kind.targets().iter().all(wired) {
                bail!("the object at ({}, {}) is wired to something that is neither a door nor water", area.x, area.y);
            }
        }
        Ok(())
    }
}
