//! Tests through the public interface and the program. They share one binary, since linking is slow.

mod allocations;
mod bindings;
mod blending;
mod commands;
mod drawing;
mod fixtures;
mod input_cases;
mod ldtk;
mod limits;
mod picking;
mod refusals;
mod simulation;
mod snapshots;
mod sound;
#[path = "../support/mod.rs"]
mod support;
mod text;
mod tiled;
mod untidy;
mod views;
#[cfg(feature = "window")]
mod window;
