//! Keeps gamepads open, and turns their events into ours.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::time::Duration;

use sdl3::event::Event as Sdl;
use sdl3::gamepad::{Axis, Button, Gamepad, GamepadType};

use crate::input::{Event, PadAxis, PadButton, PadId, PadStyle};

pub(super) struct Gamepads {
    /// A game can be played without it.
    subsystem: Option<sdl3::GamepadSubsystem>,
    /// Dropping one closes it, and a removed one can no longer be asked for its id.
    open: Vec<(PadId, Gamepad)>,
}

pub fn gamepad_names() -> crate::Result<Vec<String>> {
    let listed = sdl3::init()
        .and_then(|sdl| sdl.gamepad())
        .and_then(|pads| Ok(pads.gamepads()?.into_iter().map(|id| pads.name_for_id(id).unwrap_or_default()).collect()));
    listed.map_err(|cause| crate::platform::failed("gamepads cannot be listed", cause))
}

impl Gamepads {
    pub fn new(sdl: &sdl3::Sdl) -> Self {
        Self { subsystem: sdl.gamepad().ok(), open: Vec::new() }
    }

    pub fn rumble(&mut self, id: PadId, strength: f32, length: Duration) {
        let motor = (strength * f32::from(u16::MAX)) as u16;
        for (_, pad) in self.open.iter_mut().filter(|(open, _)| *open == id) {
            // A pad with no motors says so with an error that allocates, so it is asked first.
            #[allow(unsafe_code)]
            // SAFETY: the pad is open, and this is the thread that initialised SDL.
            if unsafe { pad.has_rumble() } {
                drop(pad.set_rumble(motor, motor, length.as_millis() as u32));
            }
        }
    }

    pub fn translate(&mut self, event: &Sdl, take: &mut dyn FnMut(Event)) {
        match *event {
            // SDL also sends this for each pad that is there at the start.
            Sdl::GamepadAdded { which, .. } => {
                let Some(subsystem) = &self.subsystem else { return };
                let Ok(pad) = subsystem.open(which) else { return };
                let identity = BuildHasherDefault::<DefaultHasher>::new()
                    .hash_one((subsystem.guid_for_id(which).string(), pad.serial_number()));
                take(Event::PadAdded { pad: PadId(which.into()), identity, style: style(pad.r#type()) });
                self.open.push((PadId(which.into()), pad));
            }
            Sdl::GamepadRemoved { which, .. } => {
                self.open.retain(|(id, _)| *id != PadId(which.into()));
                take(Event::PadRemoved(PadId(which.into())));
            }
            Sdl::GamepadButtonDown { which, button: pressed, .. }
            | Sdl::GamepadButtonUp { which, button: pressed, .. } => {
                let down = matches!(event, Sdl::GamepadButtonDown { .. });
                if let Some(button) = button(pressed) {
                    take(Event::PadButton(PadId(which.into()), button, down));
                }
            }
            Sdl::GamepadAxisMotion { which, axis, value, .. } => {
                let value = f32::from(value) / f32::from(i16::MAX);
                let (negative, positive) = match axis {
                    Axis::LeftX => (Some(PadAxis::LeftStickLeft), PadAxis::LeftStickRight),
                    Axis::LeftY => (Some(PadAxis::LeftStickUp), PadAxis::LeftStickDown),
                    Axis::RightX => (Some(PadAxis::RightStickLeft), PadAxis::RightStickRight),
                    Axis::RightY => (Some(PadAxis::RightStickUp), PadAxis::RightStickDown),
                    Axis::TriggerLeft => (None, PadAxis::LeftTrigger),
                    Axis::TriggerRight => (None, PadAxis::RightTrigger),
                };
                // The side that was left goes first, so that a flick is a release and then a press.
                let mut sides = [(negative, -value), (Some(positive), value)];
                sides.sort_unstable_by(|a, b| a.1.total_cmp(&b.1));
                for (side, value) in sides {
                    if let Some(side) = side {
                        take(Event::PadAxis(PadId(which.into()), side, value.clamp(0.0, 1.0)));
                    }
                }
            }
            _ => {}
        }
    }
}

fn style(kind: GamepadType) -> PadStyle {
    use GamepadType::*;
    match kind {
        PS3 | PS4 | PS5 => PadStyle::PlayStation,
        NintendoSwitchPro | NintendoSwitchJoyconLeft | NintendoSwitchJoyconRight | NintendoSwitchJoyconPair => {
            PadStyle::Nintendo
        }
        _ => PadStyle::Xbox,
    }
}

fn button(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::Back => PadButton::Back,
        Button::Guide => PadButton::Guide,
        Button::Start => PadButton::Start,
        Button::LeftStick => PadButton::LeftStick,
        Button::RightStick => PadButton::RightStick,
        Button::LeftShoulder => PadButton::LeftShoulder,
        Button::RightShoulder => PadButton::RightShoulder,
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        _ => return None,
    })
}
