//! Turns SDL's events into ours.

use std::path::PathBuf;
use std::time::Duration;

use sdl3::event::{Event as Sdl, WindowEvent as SdlWindow};
use sdl3::mouse::MouseButton as SdlButton;

use super::gamepads::Gamepads;
use crate::input::{Event, InputEvent, Key, MouseButton};

/// Something that happened to a [`Window`](super::Window).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum WindowEvent {
    /// An event for [`Input::push`](crate::input::Input::push).
    Input(InputEvent),
    /// The user asked to close it.
    Quit,
    /// A file was dropped on it.
    Dropped(PathBuf),
    /// It was uncovered, resized or rescaled, so a program that draws only on changes must draw again.
    Exposed,
}

/// `density` is pixels for each of the points in which SDL reports the pointer.
pub(super) fn translate(event: Sdl, density: f32, gamepads: &mut Gamepads, take: &mut dyn FnMut(WindowEvent)) {
    let time = Duration::from_nanos(event.get_timestamp());
    let mut input = |event: Event| take(WindowEvent::Input(event.at(time)));
    let down = matches!(event, Sdl::KeyDown { .. } | Sdl::MouseButtonDown { .. });
    match event {
        Sdl::KeyDown { scancode: Some(code), repeat, .. } | Sdl::KeyUp { scancode: Some(code), repeat, .. } => {
            if let Some(key) = Key::from_usage(code as u16) {
                input(Event::Key { key, down, repeat });
            }
        }
        Sdl::TextInput { text, .. } => text.chars().map(Event::Text).for_each(input),
        Sdl::MouseMotion { x, y, xrel, yrel, .. } => {
            input(Event::MouseMotion { position: [x * density, y * density], delta: [xrel * density, yrel * density] });
        }
        Sdl::MouseButtonDown { mouse_btn, .. } | Sdl::MouseButtonUp { mouse_btn, .. } => {
            let button = match mouse_btn {
                SdlButton::Left => MouseButton::Left,
                SdlButton::Middle => MouseButton::Middle,
                SdlButton::Right => MouseButton::Right,
                SdlButton::X1 => MouseButton::Back,
                SdlButton::X2 => MouseButton::Forward,
                SdlButton::Unknown => return,
            };
            input(Event::MouseButton(button, down));
        }
        Sdl::MouseWheel { y, .. } if y != 0.0 => input(Event::Wheel(y)),
        Sdl::Window { win_event: SdlWindow::FocusLost | SdlWindow::Minimized, .. } => input(Event::FocusLost),
        Sdl::Window {
            win_event:
                SdlWindow::Exposed | SdlWindow::Restored | SdlWindow::PixelSizeChanged(..) | SdlWindow::DisplayChanged(_),
            ..
        } => take(WindowEvent::Exposed),
        Sdl::Quit { .. } => take(WindowEvent::Quit),
        Sdl::DropFile { filename, .. } => take(WindowEvent::Dropped(filename.into())),
        other => gamepads.translate(&other, &mut input),
    }
}
