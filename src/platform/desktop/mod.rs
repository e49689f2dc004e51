//! The back end for Linux, Windows and macOS, on SDL3.

mod events;
mod gamepads;
mod shell;
mod speaker;
#[cfg(test)]
mod tests;

pub use gamepads::gamepad_names;
pub use pollster::block_on as run;
pub use shell::Shell;
pub use speaker::Speaker;
