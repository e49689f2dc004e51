//! The `twinscape` program: the game, the map viewer, the benchmark and the other commands. It is the library's first
//! customer, and can reach only its public interface.

// These panic if the stream is closed or full. `complain!` and `cli::say` take their place.
#![cfg_attr(not(test), deny(clippy::print_stdout, clippy::print_stderr))]

/// Writes a line to stderr. If that fails, there is nowhere left to say so.
macro_rules! complain {
    ($($message:tt)*) => {{
        use std::io::Write;
        drop(writeln!(std::io::stderr(), $($message)*))
    }};
}

/// Returns an `Error::Invalid` with a formatted message.
macro_rules! bail {
    ($($message:tt)*) => { return Err(twinscape::Error::Invalid(format!($($message)*))) };
}

mod bench;
mod cli;
mod game;
#[cfg(feature = "window")]
mod gui;
mod layer_material;
#[cfg(feature = "window")]
mod refusals;
#[cfg(test)]
#[path = "../../../tests/support/mod.rs"]
mod support;
#[cfg(feature = "window")]
mod viewer;

#[cfg(not(any(test, feature = "tracy-memory")))]
#[global_allocator]
static ALLOCATOR: twinscape::profile::CountingAllocator = twinscape::profile::CountingAllocator;

#[cfg(all(not(test), feature = "tracy-memory"))]
#[global_allocator]
static ALLOCATOR: tracy_client::ProfiledAllocator<twinscape::profile::CountingAllocator> =
    tracy_client::ProfiledAllocator::new(twinscape::profile::CountingAllocator, 0);

fn main() -> std::process::ExitCode {
    cli::main()
}
