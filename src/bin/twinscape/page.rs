//! What the pages in `packaging/web` call. They take the place of the commands.

use std::fmt::Arguments;
use std::process::ExitCode;

use twinscape::sim::{Playback, Recording};
use wasm_bindgen::prelude::*;

use crate::game::rules::Stage;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console)]
    fn warn(line: &str);
}

pub fn complain(line: Arguments) {
    warn(&line.to_string());
}

/// Loading the program starts nothing.
pub fn main() -> ExitCode {
    ExitCode::SUCCESS
}

/// Starts the game. The page's `address` begins the links to levels, and may itself be one.
#[cfg(feature = "window")]
#[wasm_bindgen]
pub fn play(address: Option<String>) -> Result<(), JsError> {
    use crate::game::app::{App, StartScreen};
    Ok(twinscape::platform::run(async move {
        let window = twinscape::platform::Window::request(&crate::window::options(false)).await?;
        let mut app = App::in_window(window, StartScreen::Title, "twinscape".into())?;
        address.map_or(Ok(()), |address| app.follow_link(&address))?;
        app.run().await
    })?)
}

/// Starts the viewer, with no map.
#[cfg(feature = "window")]
#[wasm_bindgen]
pub fn view() -> Result<(), JsError> {
    Ok(twinscape::platform::run(crate::viewer::run(None, twinscape::map::Reality::A, 0.0, None, false))?)
}

/// Returns what `twinscape replay --headless` prints for the text of a recording.
#[wasm_bindgen]
pub fn replay(recording: &str) -> Result<String, JsError> {
    let mut playback = Playback::<Stage>::new(Recording::parse(recording)?)?;
    playback.seek(playback.recording().length())?;
    Ok(crate::game::headless::report(playback.simulation()))
}
