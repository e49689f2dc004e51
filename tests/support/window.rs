//! What tests in a real window need: a display, and what a desktop and a gamepad would do.

use sdl3::gamepad::{Axis, Button};
use sdl3::joystick::{Joystick, JoystickType, VirtualJoystickConnection, VirtualJoystickDescription};
use twinscape::input::PadButton;
use twinscape::map::{Color, Image};

use super::display::Display;
use super::process;

/// SDL lives on one thread of one process. This runs the calling test again in a process with a display of its own,
/// and is true there.
pub fn has_own_display() -> bool {
    if !process::is_child() {
        let display = Display::start();
        let mut command = display.command(std::env::current_exe().unwrap());
        // As in a release, where what is made anew in each frame has no label.
        command.env("WGPU_DEBUG", "0");
        process::rerun(command.env("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1"));
    }
    process::is_child()
}

pub fn run(program: &str, arguments: &str) {
    assert!(std::process::Command::new(program).args(arguments.split(' ')).status().unwrap().success());
    std::thread::sleep(std::time::Duration::from_millis(60));
}

/// What the display shows, read from the server's XWD file.
pub fn screenshot() -> Image {
    std::thread::sleep(std::time::Duration::from_millis(100));
    let file = std::fs::read(std::env::var_os("XVFB_SCREEN").unwrap()).unwrap();
    let word = |at: usize| u32::from_be_bytes(file[at..at + 4].try_into().unwrap());
    let [header, width, height, stride, palette] = [0, 16, 20, 48, 76].map(word);
    let pixel = |x, y| {
        let [blue, green, red, _] = word((header + palette * 12 + y * stride + x * 4) as usize).to_be_bytes();
        Color::rgb(red, green, blue)
    };
    Image::from_fn(width, height, pixel).unwrap()
}

pub fn set_hint(name: &str, value: &str) {
    sdl3::hint::set_with_priority(name, value, &sdl3::hint::Hint::Override);
}

/// Resizes the process's one window from within, as a desktop would from without.
pub fn resize([width, height]: [u32; 2]) {
    use sdl3::sys::video::{SDL_GetWindows, SDL_SetWindowSize, SDL_SyncWindow};
    #[allow(unsafe_code)]
    // SAFETY: this is SDL's thread, and the list holds a live window. It is freed after its last use.
    unsafe {
        let windows = SDL_GetWindows(std::ptr::null_mut());
        SDL_SetWindowSize(*windows, width as i32, height as i32);
        SDL_SyncWindow(*windows);
        sdl3::sys::stdinc::SDL_free(windows.cast());
    }
}

pub fn drop_file(path: &std::path::Path) {
    let name = std::ffi::CString::new(path.to_str().unwrap()).unwrap().into_raw();
    let drop = sdl3::sys::events::SDL_DropEvent {
        r#type: sdl3::sys::events::SDL_EVENT_DROP_FILE,
        data: name,
        ..Default::default()
    };
    #[allow(unsafe_code)]
    // SAFETY: the event is whole, and its string is never freed.
    let pushed = unsafe { sdl3::sys::events::SDL_PushEvent(&mut sdl3::sys::events::SDL_Event { drop }) };
    assert!(pushed);
}

pub struct VirtualPad {
    stick: Joystick,
    _connection: VirtualJoystickConnection,
}

impl VirtualPad {
    pub fn attach(name: &str) -> Self {
        let joysticks = sdl3::init().unwrap().joystick().unwrap();
        let buttons = (0..15).map(|index| Button::from_ll(sdl3::sys::gamepad::SDL_GamepadButton(index)).unwrap());
        let description = VirtualJoystickDescription::new().name(name).joystick_type(JoystickType::Gamepad);
        let connection = joysticks
            .attach_virtual_joystick(description.with_buttons(buttons).with_axes([Axis::LeftX, Axis::LeftY]))
            .unwrap();
        Self { stick: joysticks.open(connection.id()).unwrap(), _connection: connection }
    }

    pub fn set(&self, button: PadButton, down: bool) {
        self.stick.set_virtual_button(button as u32, down).unwrap();
    }

    pub fn lean(&self, right: f32) {
        self.stick.set_virtual_axis(0, (right * 32767.0) as i16).unwrap();
    }
}
