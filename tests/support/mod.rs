//! What the library's, the program's and the public interface's tests share. Each of the three compiles it.

#![allow(dead_code, reason = "each test binary uses a part of it")]

pub mod adapter;
#[cfg(feature = "window")]
pub mod display;
pub mod mutation;
pub mod process;
#[cfg(feature = "window")]
pub mod window;

#[global_allocator]
static ALLOCATOR: twinscape::profile::CountingAllocator = twinscape::profile::CountingAllocator;
