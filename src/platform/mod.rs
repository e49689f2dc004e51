//! A window with its events, gamepads, GPU surface and sound. This is the only module that names SDL3.

mod audio;
mod events;
mod gamepads;
mod surface;
#[cfg(test)]
mod tests;
mod window;

pub use audio::AudioOutput;
pub use events::WindowEvent;
pub use gamepads::gamepad_names;
pub use window::{Window, WindowOptions};

fn failed(what: &str, cause: impl std::fmt::Display) -> crate::Error {
    crate::Error::Platform(format!("{what}: {cause}"))
}
