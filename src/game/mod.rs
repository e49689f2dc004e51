//! Twinscape, the game.

mod action;
pub mod assets;
pub mod campaign;
mod level;
pub mod rules;
pub mod verify;

pub use action::Act;
pub use level::Level;
