//! Tile worlds with two realities, drawn on the GPU; an input layer to drive them; and a game built on both.
//!
//! - [`map`] is the world as plain data, made in code or read from Tiled and LDtk.
//! - [`render`] draws it with wgpu, into a picture, a texture or a host's own render pass.
//! - [`input`] turns device events into a game's own actions.
//! - [`sim`] runs systems on a fixed tick, and saves, rewinds and replays them.
//! - `platform`, with the default `window` feature, gives a window and its events. Nothing else needs SDL.

mod bench;
#[doc(hidden)]
pub mod cli;
mod error;
mod game;
#[cfg(feature = "window")]
mod gui;
pub mod input;
pub mod map;
#[cfg(feature = "window")]
pub mod platform;
pub mod profile;
pub mod render;
pub mod sim;
mod store;
mod text;
mod toml_file;
mod version;
#[cfg(feature = "window")]
mod viewer;
#[cfg(feature = "window")]
mod watch;

pub use error::{Error, Result};

#[cfg(test)]
#[path = "../tests/suite/adapter.rs"]
mod adapter;
#[cfg(all(test, feature = "window"))]
#[path = "../tests/suite/mutation.rs"]
mod mutation;

#[cfg(test)]
#[global_allocator]
static ALLOCATOR: profile::CountingAllocator = profile::CountingAllocator;
