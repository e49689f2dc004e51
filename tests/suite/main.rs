//! Tests through the public interface and the program. They share one binary, since linking is slow.

mod adapter;
mod allocations;
mod bindings;
mod commands;
#[cfg(feature = "window")]
mod display;
mod drawing;
mod fixtures;
mod input_cases;
mod ldtk;
mod mutation;
mod picking;
mod refusals;
mod simulation;
mod snapshots;
mod tiled;
#[cfg(feature = "window")]
mod window;

use twinscape::render;

#[global_allocator]
static ALLOCATOR: twinscape::profile::CountingAllocator = twinscape::profile::CountingAllocator;
