//! The versions of the rules. A level or a recording names one, and then behaves and hashes the same for good.
//!
//! The hash covers every byte of every component, so a released version's components and systems never change. A new
//! rule is a new version, made from the one before in [`Rules::new`]: its state goes into new components that only it
//! spawns and saves, its systems are added or swapped with `Schedule::replace`, and its tuning values have serde
//! defaults.

use hecs::{Entity, World};
use serde::{Deserialize, Serialize};
use twinscape::input::Combos;
use twinscape::sim::{Schedule, StateMachine, WorldCodec};
use twinscape::{Error, Result};

use super::components::{Gesture, State};
use super::layout::Thing;
use super::tuning::Tuning;
use super::{Resources, v1};
use crate::game::Act;

/// The default is that of a file that names none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub enum RulesVersion {
    #[default]
    V1,
}

impl From<RulesVersion> for u32 {
    fn from(version: RulesVersion) -> Self {
        match version {
            RulesVersion::V1 => 1,
        }
    }
}

impl TryFrom<u32> for RulesVersion {
    type Error = Error;

    fn try_from(number: u32) -> Result<Self> {
        match number {
            0 => bail!("versions of the rules count from 1"),
            1 => Ok(Self::V1),
            _ => bail!("it needs version {number} of the rules, from a newer Twinscape"),
        }
    }
}

/// All that decides how a world begins, changes and is hashed. Stages share it.
pub struct Rules {
    pub spawn: fn(&mut World, &Thing) -> Entity,
    pub combos: Combos<Act, Gesture, State>,
    pub input: Schedule<Resources>,
    pub update: Schedule<Resources>,
    pub machine: StateMachine<State>,
    pub codec: WorldCodec,
}

impl Rules {
    pub fn new(version: RulesVersion, tuning: &Tuning) -> Result<Self> {
        match version {
            RulesVersion::V1 => v1::rules(tuning),
        }
    }
}
