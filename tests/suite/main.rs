//! Tests through the public interface and the program. They share one binary, since linking is slow.

mod allocations;
mod bindings;
mod commands;
mod drawing;
mod fixtures;
mod input_cases;
mod levels;
mod light;
mod limits;
mod living;
mod maps;
mod picking;
mod scenes;
mod simulation;
mod snapshots;
mod sound;
#[path = "../support/mod.rs"]
mod support;
mod views;
#[cfg(feature = "window")]
mod window;
