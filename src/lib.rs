//! Tile worlds with two realities, drawn on the GPU; an input layer to drive them; and a game built on both.
//!
//! - [`map`] is the world as plain data, made in code or read from Tiled and LDtk.
//! - [`render`] draws it with wgpu, into a picture, a texture or a host's own render pass.
//! - [`input`] turns device events into a game's own actions.
//! - [`sim`] runs systems on a fixed tick, and saves, rewinds and replays them.
//!
//! Without the default `window` feature, nothing here needs SDL.

#[doc(hidden)]
pub mod cli;
mod error;
mod game;
pub mod input;
pub mod map;
pub mod profile;
pub mod render;
pub mod sim;
mod store;
mod text;
mod toml_file;

pub use error::{Error, Result};
