//! What a window reports.

use std::path::PathBuf;

use crate::Result;
use crate::input::InputEvent;

/// Something that happened to a [`Window`](super::Window).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum WindowEvent {
    /// An event for [`Input::push`](crate::input::Input::push).
    Input(InputEvent),
    /// The user asked to close it.
    Quit,
    /// A file was dropped on it, on a desktop.
    Dropped(PathBuf),
    /// It was uncovered, resized or rescaled, so a program that draws only on changes must draw again.
    Exposed,
    /// A page was given files, by a drop or through an `<input type="file">`. Those of a folder have their paths in it.
    /// More than 20,000 files or 512 MiB are refused unread.
    Received(Result<Vec<(PathBuf, Vec<u8>)>>),
    /// The browser has ended [fullscreen](super::Window::set_fullscreen), as it does on Escape.
    LeftFullscreen,
    /// Text from the clipboard, after Control+V, Command+V or [`Window::paste`](super::Window::paste), or why there is none.
    Pasted(Result<String>),
}
