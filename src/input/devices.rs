//! What the devices look like after some events.

use super::{Control, Event, Key, PadAxis, PadId};

/// Pads past this many are ignored until one is removed.
pub(super) const MOST_PADS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
struct PadState {
    id: PadId,
    buttons: u32,
    axes: [f32; PadAxis::ALL.len()],
}

/// The raw state of keyboard, mouse and gamepads.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DeviceState {
    keys: [u64; Key::COUNT / 64],
    mouse_buttons: u64,
    pointer: [f32; 2],
    pads: [Option<PadState>; MOST_PADS],
}

impl DeviceState {
    /// How far a control is pressed, from 0 to 1, before any dead zone. `pad` says whose, for a gamepad's.
    pub fn value(&self, control: Control, pad: Option<PadId>) -> f32 {
        let pad = self.pads.iter().flatten().find(|state| Some(state.id) == pad);
        let down = match control {
            Control::Key(key) => {
                key.sides().iter().any(|side| self.keys[usize::from(side.usage()) / 64] >> (side.usage() % 64) & 1 == 1)
            }
            Control::Mouse(button) => self.mouse_buttons >> button as u32 & 1 == 1,
            Control::Button(button) => pad.is_some_and(|pad| pad.buttons >> button as u32 & 1 == 1),
            Control::Axis(axis) => return pad.map_or(0.0, |pad| pad.axes[axis as usize]),
        };
        f32::from(u8::from(down))
    }

    /// Whether a key is down.
    pub fn key_down(&self, key: Key) -> bool {
        self.value(Control::Key(key), None) > 0.0
    }

    /// Where the pointer is, in the window's pixels.
    pub fn pointer(&self) -> [f32; 2] {
        self.pointer
    }

    /// The connected gamepads.
    pub fn pads(&self) -> impl Iterator<Item = PadId> {
        self.pads.iter().flatten().map(|pad| pad.id)
    }

    pub(super) fn apply(&mut self, event: &Event) {
        let set = |bits: u64, index: u32, on: bool| bits & !(1 << index) | u64::from(on) << index;
        let slot = self.pads.iter().position(|pad| pad.is_some_and(|pad| Some(pad.id) == event.pad()));
        match (*event, slot.and_then(|slot| self.pads[slot].as_mut())) {
            (Event::Key { key, down, repeat: false }, _) => {
                let word = &mut self.keys[usize::from(key.usage()) / 64];
                *word = set(*word, u32::from(key.usage() % 64), down);
            }
            (Event::MouseButton(button, down), _) => self.mouse_buttons = set(self.mouse_buttons, button as u32, down),
            (Event::MouseMotion { position, .. }, _) => self.pointer = position,
            (Event::PadAdded { pad, .. }, None) => {
                if let Some(free) = self.pads.iter_mut().find(|slot| slot.is_none()) {
                    *free = Some(PadState { id: pad, buttons: 0, axes: Default::default() });
                }
            }
            (Event::PadRemoved(_), Some(_)) => self.pads[slot.unwrap_or_default()] = None,
            (Event::PadButton(_, button, down), Some(pad)) => {
                pad.buttons = set(pad.buttons.into(), button as u32, down) as u32
            }
            (Event::PadAxis(_, axis, value), Some(pad)) => {
                pad.axes[axis as usize] = if value > 0.0 { value.min(1.0) } else { 0.0 }
            }
            (Event::FocusLost, _) => (self.keys, self.mouse_buttons) = Default::default(),
            _ => {}
        }
    }
}
