//! Tests on real SDL events, and what the game's window tests share with them.

#[path = "../../tests/suite/display.rs"]
mod display;

use sdl3::gamepad::{Axis, Button};
use sdl3::joystick::{Joystick, JoystickType, VirtualJoystickConnection, VirtualJoystickDescription};

use super::*;
use crate::input::*;

const CHILD: &str = "TWINSCAPE_TEST_CHILD";

/// SDL lives on one thread of one process. This runs the calling test again in a process with a display of its own,
/// and is true there.
pub fn has_own_display() -> bool {
    if std::env::var_os(CHILD).is_some() {
        return true;
    }
    let display = display::Display::start();
    let test = std::thread::current().name().unwrap().to_owned();
    let mut child = display.command(std::env::current_exe().unwrap());
    let output = child
        .args([&test, "--exact", "--nocapture"])
        .env(CHILD, "1")
        .env("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
        .output()
        .unwrap();
    let said = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned()).concat();
    assert!(output.status.success() && said.contains("1 passed"), "{said}");
    false
}

pub fn run(program: &str, arguments: &str) {
    assert!(std::process::Command::new(program).args(arguments.split(' ')).status().unwrap().success());
    std::thread::sleep(std::time::Duration::from_millis(60));
}

pub fn set_hint(name: &str, value: &str) {
    sdl3::hint::set_with_priority(name, value, &sdl3::hint::Hint::Override);
}

pub fn resize(window: &mut Window, [width, height]: [u32; 2]) {
    drop(window.window.set_size(width, height));
    window.window.sync();
}

pub fn lose_surface(window: &mut Window) {
    window.surface = None;
}

/// X11 has no windows of zero size, as Windows does while one is minimised, so this asks for such a frame directly.
pub fn shows_a_frame_of(window: &mut Window, size: [u32; 2]) -> bool {
    window.frame_of_size(size, |_| Ok(())).unwrap()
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

crate::actions! {
    enum Move { Right = "right", Jump = "jump" }
}

struct Rig {
    window: Window,
    input: Input<Move>,
}

impl Rig {
    fn new() -> Self {
        let mut bindings = Bindings::new(2);
        for player in 0..2 {
            bindings.bind(player, Move::Jump, Control::Button(PadButton::South)).bind(
                player,
                Move::Right,
                Control::Axis(PadAxis::LeftStickRight),
            );
        }
        let window =
            Window::open(&WindowOptions { software: true, ..WindowOptions::new("test", [1280, 720]) }).unwrap();
        Self { window, input: Input::new(bindings) }
    }

    /// Whether each player is jumping after a tick.
    fn tick(&mut self) -> [bool; 2] {
        self.window.poll(|event| {
            if let WindowEvent::Input(event) = event {
                self.input.push(event);
            }
        });
        self.input.tick();
        [0, 1].map(|player| self.input.actions(player).active(Move::Jump))
    }
}

#[test]
fn a_pad_attached_before_the_start_works_whatever_its_id() {
    if has_own_display() {
        let sdl = sdl3::init().unwrap();
        let _joysticks = sdl.joystick().unwrap();
        drop(VirtualPad::attach("earlier"));
        let pad = VirtualPad::attach("pad");
        let mut rig = Rig::new();
        rig.tick();
        pad.set(PadButton::South, true);
        assert_eq!(rig.tick(), [true, false]);
        assert!(rig.input.pads(0).all(|(id, _)| id.0 > 1));
    }
}

#[test]
fn each_pad_moves_its_own_player_and_returns_to_them_after_being_removed() {
    if has_own_display() {
        let mut rig = Rig::new();
        let [first, second] = ["first", "second"].map(VirtualPad::attach);
        rig.tick();
        second.set(PadButton::South, true);
        assert_eq!(rig.tick(), [false, true]);
        drop((first, second));
        assert_eq!((rig.tick(), rig.input.interrupted()), ([false, false], true));
        let second = VirtualPad::attach("second");
        rig.tick();
        second.set(PadButton::South, true);
        assert_eq!(rig.tick(), [false, true]);
    }
}

#[test]
fn a_stick_that_trembles_at_the_dead_zone_is_one_press() {
    if has_own_display() {
        let mut rig = Rig::new();
        let mut events = Vec::new();
        let pad = VirtualPad::attach("pad");
        rig.tick();
        for lean in [0.3, 0.4, 0.31, 0.39, 0.28, 0.42, 0.33, 0.6] {
            pad.lean(lean);
            rig.tick();
            events.extend_from_slice(rig.input.events(0));
        }
        assert_eq!(events, [ActionEvent::down(Move::Right)]);
        assert!((0.4..0.6).contains(&rig.input.actions(0).value(Move::Right)));
    }
}
