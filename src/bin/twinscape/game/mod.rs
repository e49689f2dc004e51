//! Twinscape, the game: `rules` simulates a level, `present` draws it, and `app` puts it in a window with menus and sound.

mod action;
#[cfg(feature = "window")]
pub mod app;
pub mod assets;
pub mod campaign;
pub mod controls;
mod footing;
pub mod headless;
mod hints;
#[cfg(feature = "window")]
mod journey;
mod level;
mod lints;
mod present;
pub mod rules;
mod scenery;
pub mod share;
#[cfg(not(target_family = "wasm"))]
pub mod solver;
#[cfg(test)]
mod tests;
pub mod timing;
pub mod verify;

pub use action::Act;
pub use level::Level;
