//! The `twinscape` program: the game, the map viewer, the benchmark and the other commands. It is the library's first
//! customer, and can reach only its public interface.

// These panic if the stream is closed or full. `complain!` and `cli::say` take their place.
#![cfg_attr(not(test), deny(clippy::print_stdout, clippy::print_stderr))]
// A double click opens no console. `cli::console` finds the one that a command was typed in.
#![cfg_attr(all(not(test), feature = "window"), windows_subsystem = "windows")]
// Much of the game serves only the commands, which a page lacks.
#![cfg_attr(target_family = "wasm", allow(dead_code))]

/// Writes a line to stderr, or to a browser's console.
macro_rules! complain {
    ($($message:tt)*) => { crate::entry::complain(format_args!($($message)*)) };
}

/// Returns an `Error::Invalid` with a formatted message.
macro_rules! bail {
    ($($message:tt)*) => { return Err(twinscape::Error::Invalid(format!($($message)*))) };
}

#[cfg(not(target_family = "wasm"))]
mod bench;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod game;
#[cfg(feature = "window")]
mod gui;
mod layer_material;
#[cfg(target_family = "wasm")]
mod page;
#[cfg(feature = "window")]
mod refusals;
#[cfg(test)]
#[path = "../../../tests/support/mod.rs"]
mod support;
#[cfg(feature = "window")]
mod viewer;
#[cfg(feature = "window")]
mod window;

#[cfg(not(target_family = "wasm"))]
use cli as entry;
#[cfg(target_family = "wasm")]
use page as entry;

#[cfg(not(any(test, feature = "tracy-memory")))]
#[global_allocator]
static ALLOCATOR: twinscape::profile::CountingAllocator = twinscape::profile::CountingAllocator;

#[cfg(all(not(test), feature = "tracy-memory"))]
#[global_allocator]
static ALLOCATOR: tracy_client::ProfiledAllocator<twinscape::profile::CountingAllocator> =
    tracy_client::ProfiledAllocator::new(twinscape::profile::CountingAllocator, 0);

fn main() -> std::process::ExitCode {
    entry::main()
}
