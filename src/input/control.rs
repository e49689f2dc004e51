//! The things that a player can press.

use std::fmt::{self, Display, Formatter};

use super::Key;

use crate::Error;
use crate::files::text;

/// A kind of device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Device {
    /// The keyboard.
    Keyboard,
    /// The mouse.
    Mouse,
    /// A gamepad.
    Gamepad,
}

impl Device {
    pub(super) const ALL: [Self; 3] = [Self::Keyboard, Self::Mouse, Self::Gamepad];
}

impl Display for Device {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Keyboard => "keyboard",
            Self::Mouse => "mouse",
            Self::Gamepad => "gamepad",
        })
    }
}

macro_rules! named {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $text:literal),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name { $(#[doc = concat!("`", $text, "` in a bindings file.")] $variant),* }

        impl $name {
            pub(super) const ALL: &[Self] = &[$(Self::$variant),*];

            fn name(self) -> &'static str {
                match self { $(Self::$variant => $text),* }
            }
        }
    };
}

named! {
    /// A mouse button. A notch of the wheel is a press and a release.
    MouseButton {
        Left = "mouse left", Middle = "mouse middle", Right = "mouse right", Back = "mouse back",
        Forward = "mouse forward", WheelUp = "wheel up", WheelDown = "wheel down",
    }
}

named! {
    /// A gamepad button, by where it is: `South` is A on an Xbox pad and B on a Nintendo one.
    PadButton {
        South = "pad south", East = "pad east", West = "pad west", North = "pad north", Back = "pad back",
        Guide = "pad guide", Start = "pad start", LeftStick = "pad left stick", RightStick = "pad right stick",
        LeftShoulder = "pad left shoulder", RightShoulder = "pad right shoulder", Up = "pad up", Down = "pad down",
        Left = "pad left", Right = "pad right",
    }
}

named! {
    /// One direction of a stick, or a trigger.
    PadAxis {
        LeftStickLeft = "left stick left", LeftStickRight = "left stick right", LeftStickUp = "left stick up",
        LeftStickDown = "left stick down", RightStickLeft = "right stick left", RightStickRight = "right stick right",
        RightStickUp = "right stick up", RightStickDown = "right stick down", LeftTrigger = "left trigger",
        RightTrigger = "right trigger",
    }
}

/// Whose names a gamepad has on its buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PadStyle {
    /// A, B, X and Y, with A at the bottom.
    #[default]
    Xbox,
    /// Cross, Circle, Square and Triangle.
    PlayStation,
    /// A, B, X and Y, with B at the bottom.
    Nintendo,
}

/// Anything that can be pressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Control {
    /// A key.
    Key(Key),
    /// A mouse button.
    Mouse(MouseButton),
    /// A gamepad button.
    Button(PadButton),
    /// A stick or trigger, past its dead zone.
    Axis(PadAxis),
}

impl Control {
    /// The kind of device that has it.
    pub const fn device(self) -> Device {
        match self {
            Self::Key(_) => Device::Keyboard,
            Self::Mouse(_) => Device::Mouse,
            Self::Button(_) | Self::Axis(_) => Device::Gamepad,
        }
    }

    /// The physical controls that count as this one.
    pub(super) fn sides(self) -> [Self; 2] {
        if let Self::Key(key) = self { key.sides().map(Self::Key) } else { [self; 2] }
    }

    /// What a player sees on it. `key_label` gives the character that the layout has on a key, if any.
    pub fn label(self, style: PadStyle, key_label: impl Fn(Key) -> Option<char>) -> String {
        let own = match self {
            Self::Key(key) => key_label(key).map(|letter| letter.to_ascii_uppercase().to_string()),
            _ => self.printed_on_pad(style).map(str::to_owned),
        };
        own.unwrap_or_else(|| {
            let mut name = self.to_string();
            name[..1].make_ascii_uppercase();
            name
        })
    }

    fn printed_on_pad(self, style: PadStyle) -> Option<&'static str> {
        let [xbox, play_station, nintendo] = match self {
            Self::Button(PadButton::South) => ["A", "Cross", "B"],
            Self::Button(PadButton::East) => ["B", "Circle", "A"],
            Self::Button(PadButton::West) => ["X", "Square", "Y"],
            Self::Button(PadButton::North) => ["Y", "Triangle", "X"],
            Self::Button(PadButton::Back) => ["View", "Share", "Minus"],
            Self::Button(PadButton::Guide) => ["Guide", "PS", "Home"],
            Self::Button(PadButton::Start) => ["Menu", "Options", "Plus"],
            Self::Button(PadButton::LeftStick) => ["LS", "L3", "LS"],
            Self::Button(PadButton::RightStick) => ["RS", "R3", "RS"],
            Self::Button(PadButton::LeftShoulder) => ["LB", "L1", "L"],
            Self::Button(PadButton::RightShoulder) => ["RB", "R1", "R"],
            Self::Button(PadButton::Up) => ["D-pad up"; 3],
            Self::Button(PadButton::Down) => ["D-pad down"; 3],
            Self::Button(PadButton::Left) => ["D-pad left"; 3],
            Self::Button(PadButton::Right) => ["D-pad right"; 3],
            Self::Axis(PadAxis::LeftTrigger) => ["LT", "L2", "ZL"],
            Self::Axis(PadAxis::RightTrigger) => ["RT", "R2", "ZR"],
            _ => return None,
        };
        Some(match style {
            PadStyle::Xbox => xbox,
            PadStyle::PlayStation => play_station,
            PadStyle::Nintendo => nintendo,
        })
    }
}

impl Display for Control {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(key) => key.fmt(formatter),
            Self::Mouse(button) => formatter.write_str(button.name()),
            Self::Button(button) => formatter.write_str(button.name()),
            Self::Axis(axis) => formatter.write_str(axis.name()),
        }
    }
}

impl std::str::FromStr for Control {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        name.parse().map(Self::Key).or_else(|_| {
            let all = (Key::named().map(|(name, key)| (name, Self::Key(key))))
                .chain(MouseButton::ALL.iter().map(|&button| (button.name(), Self::Mouse(button))))
                .chain(PadButton::ALL.iter().map(|&button| (button.name(), Self::Button(button))))
                .chain(PadAxis::ALL.iter().map(|&axis| (axis.name(), Self::Axis(axis))));
            text::choose("control", name, all)
        })
    }
}
