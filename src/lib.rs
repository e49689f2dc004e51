//! Tile worlds with two realities, drawn on the GPU, and what a game needs around them.
//!
//! - [`map`] is the world as plain data, made in code or read from Tiled and LDtk.
//! - [`render`] draws it with wgpu, into a picture, a texture or a host's own render pass.
//! - [`input`] turns device events into a game's own actions.
//! - [`sim`] runs systems on a fixed tick, and saves, rewinds and replays them.
//! - [`sound`] mixes music and effects.
//! - [`files`] keeps a player's settings safe, and notices when a file is saved.
//! - [`profile`] times stretches of work and counts allocations.
//! - `platform`, with the default `window` feature, gives a window, its events and a sound device, from SDL or from a
//!   browser. Nothing else needs either.

mod error;
pub mod files;
mod font;
pub mod input;
pub mod map;
#[cfg(feature = "window")]
pub mod platform;
pub mod profile;
pub mod render;
pub mod sim;
pub mod sound;

pub use error::{Error, ErrorContext, Limit, Result};

/// The README's program must compile.
#[cfg(all(doctest, feature = "window"))]
#[doc = include_str!("../README.md")]
struct Readme;

// The shared test support names this crate as its users do.
#[cfg(test)]
extern crate self as twinscape;
#[cfg(test)]
#[path = "../tests/support/mod.rs"]
mod support;
