//! The rules of the game, as a deterministic simulation in whole numbers. Nothing here draws, sounds or reads a file.

mod animation;
mod collision;
pub mod components;
mod devices;
mod intent;
pub mod layout;
mod motion;
mod outcome;
mod reality;
mod rect;
mod stage;
mod states;
pub mod tuning;
mod v1;
pub mod version;

pub use animation::Clip;
pub use collision::Obstacles;
#[cfg(not(target_family = "wasm"))]
pub use collision::Space;
pub use devices::REACH;
pub use stage::{Resources, Stage};
pub use v1::agent_area;

/// Ticks in a second.
pub const RATE: u32 = 60;
/// A cell's width and height in pixels.
pub const CELL: i32 = 16;
pub const MOST_PLAYERS: usize = 2;
pub const MOST_AGENTS: usize = 9;

type Scope<'a> = twinscape::sim::Scope<'a, Resources>;
