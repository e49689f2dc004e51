//! A window with its events, gamepads, GPU surface and sound, on a desktop or in a page. This is the only module that
//! names SDL3 or the browser.

mod audio;
#[cfg_attr(target_family = "wasm", path = "browser/mod.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "desktop/mod.rs")]
mod backend;
mod event;
mod surface;
mod window;

pub use audio::AudioOutput;
pub use event::WindowEvent;
pub use window::{Window, WindowOptions};

use crate::Result;

/// Whether the program runs in a page, where it has no files of the user's and nothing to quit to.
pub const IN_BROWSER: bool = cfg!(target_family = "wasm");

/// Runs a program that is written for both desktops and pages.
///
/// On a desktop this returns what `program` does. In a page it returns at once, and shows an error or a panic as text in the
/// element `#message`. There, [settings](crate::files::SettingsFile), bindings and whatever is
/// [written atomically](crate::files::write_atomically) are kept in the browser's local storage.
///
/// ```standalone_crate
/// use twinscape::{map::*, platform::*, render::*};
///
/// # let _display = include!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/support/doc_display.rs"));
/// run(async {
///     let map = TileMap::finite(Grid::default(), 16, 9)?;
///     let mut window = Window::request(&WindowOptions::new("Cave", [1280, 720])).await?;
///     let mut view = View::whole(&map);
///     while window.pump(|_| {}) {
///         view.camera = Camera::fitting(map.bounds(), window.size());
///         window.show(&map, &DynamicTiles::new(), &[view])?;
///         view.time += window.next_frame().await?;
/// #       break;
///     }
///     Ok(())
/// })?;
/// # Ok::<(), twinscape::Error>(())
/// ```
pub fn run(program: impl Future<Output = Result<()>> + 'static) -> Result<()> {
    backend::run(program)
}

/// The names of the gamepads that are connected. This needs no display. A page learns of one at its first press.
pub fn gamepad_names() -> Result<Vec<String>> {
    backend::gamepad_names()
}

fn failed(what: &str, cause: impl std::fmt::Display) -> crate::Error {
    crate::Error::Platform(format!("{what}: {cause}"))
}
