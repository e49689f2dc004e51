//! Twinscape, the game: `rules` simulates a level, `show` draws it, and `app` puts it in a window with menus and sound.

mod action;
#[cfg(feature = "window")]
pub mod app;
pub mod assets;
pub mod campaign;
mod controls;
mod doubts;
pub mod film;
mod level;
pub mod rules;
mod show;
#[cfg(test)]
mod tests;
pub mod verify;

pub use action::Act;
pub use level::Level;
