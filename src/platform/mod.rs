//! A window with its events, gamepads, GPU surface and sound. This is the only module that names SDL3.
//!
//! ```no_run
//! use twinscape::platform::{Window, WindowEvent, WindowOptions};
//! use twinscape::{map::TileMap, render::*};
//!
//! let map = TileMap::open("cave.tmx")?;
//! let mut window = Window::open(&WindowOptions::new("Cave", [1280, 720]))?;
//! let mut renderer = window.renderer();
//! let mut open = true;
//! while open {
//!     window.poll(|event| open &= event != WindowEvent::Quit);
//!     if window.recover()? {
//!         renderer = window.renderer();
//!     }
//!     let view = View::new(Camera::fitting(map.bounds(), window.size()));
//!     window.frame(|target| renderer.render(target, &map, &DynamicTiles::new(), &view))?;
//! }
//! # Ok::<(), twinscape::Error>(())
//! ```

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
