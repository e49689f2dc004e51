//! Turns SDL's events into ours.

use std::time::Duration;

use sdl3::event::{Event as Sdl, WindowEvent as SdlWindow};
use sdl3::mouse::MouseButton as SdlButton;

use super::gamepads::Gamepads;
use crate::input::{Event, Key, MouseButton};
use crate::platform::WindowEvent;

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
