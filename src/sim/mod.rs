//! A deterministic simulation's machinery: fixed ticks, schedules, state machines, saving, rewinding and replay. It
//! knows no rule of any game.

mod history;
mod recorder;
mod replay;
mod save;
mod schedule;
mod script;
mod state_machine;
mod step;
mod system;

/// The version of bytemuck whose traits a saved component needs.
pub use bytemuck;
/// The version of hecs that this crate is built on.
pub use hecs;
pub use history::History;
pub use recorder::Recorder;
pub use replay::{Playback, PlayerEvent, Recording, Simulation};
pub use save::{SavedWorld, WorldCodec};
pub use schedule::{Schedule, Systems};
pub use script::Script;
pub use state_machine::StateMachine;
pub use step::{FixedStep, Tick};
pub use system::{Scope, System};
