//! The components: plain data with no padding, so that a world can be saved as words.
//!
//! Recordings hash these bytes, so fields, and the order of variants and cues, are fixed for good. See `version.rs`.

use bytemuck::{CheckedBitPattern, NoUninit};
use serde::{Deserialize, Serialize};

pub use super::rect::Rect;
use twinscape::map::Reality;

macro_rules! data {
    ($($(#[$meta:meta])* pub $kind:ident $name:ident $body:tt)*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, NoUninit, CheckedBitPattern)]
        $(#[$meta])*
        pub $kind $name $body
    )*};
}

data! {
    #[derive(Hash, Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    #[repr(u8)]
    pub enum Ability {
        #[default]
        None,
        Axe,
        Keycard,
        DoubleJump,
        Dash,
        WaterWalk,
        Phase,
    }

    #[derive(Hash)]
    #[repr(u8)]
    pub enum State {
        #[default]
        Idle,
        Walk,
        Run,
        Jump,
        Fall,
        Dash,
        Chop,
        Lost,
    }

    #[repr(u8)]
    pub enum Gesture {
        #[default]
        None,
        Run,
        Vault,
    }

    #[repr(u32)]
    pub enum Barrier {
        #[default]
        None,
        Wall,
        /// Stood on from above, and passed from below and the sides.
        Ledge,
        Water,
    }

    /// The level as a whole. One entity has it.
    #[repr(C)]
    pub struct Progress {
        /// Ticks played, less those rewound.
        pub clock: u32,
        pub cues: u32,
        /// What was in the way of the last switch that was refused, in the other reality, and of which agent.
        pub obstruction: Rect,
        pub obstructed: u8,
        pub in_b: bool,
        pub won: bool,
        /// An agent is lost, and time stands still until a rewind or a retry.
        pub failed: bool,
    }

    /// One player's mind.
    #[repr(C)]
    pub struct Mind {
        pub player: u8,
        /// The number of the agent possessed; 0 if the other player has the only one.
        pub agent: u8,
        pub wants_switch: bool,
        pub padding: u8,
    }

    /// What an agent's mind asks of it in this tick. Input reaches an agent through nothing else.
    #[repr(C)]
    pub struct Intent {
        /// -1, 0 or 1.
        pub direction: i8,
        pub jump: bool,
        pub jump_held: bool,
        pub down_held: bool,
        pub run_held: bool,
        pub interact: bool,
        pub ability: bool,
        pub gesture: Gesture,
        /// The state that the gesture asks for.
        pub gesture_state: State,
        pub padding: [u8; 3],
    }

    #[repr(C)]
    pub struct Agent {
        pub number: u8,
        pub state: State,
        /// -1 or 1.
        pub facing: i8,
        pub running: bool,
        pub in_a: Ability,
        pub in_b: Ability,
        pub air_jump_spent: bool,
        pub dash_spent: bool,
        /// Ticks left of each.
        pub coyote: i32,
        pub jump_buffer: i32,
        pub run_memory: i32,
        pub dash: i32,
        pub dash_rest: i32,
        pub cues: u32,
    }

    #[repr(C)]
    pub struct Body {
        pub area: Rect,
        /// In subpixels.
        pub remainder: [i32; 2],
        pub speed: [i32; 2],
        pub grounded: bool,
        /// Lets it fall through the ledge that it stands on.
        pub dropping: bool,
        /// Rising from a jump that letting go cuts short.
        pub can_cut: bool,
        pub in_goal: bool,
    }

    #[repr(C)]
    pub struct Animation {
        pub age: u16,
        pub state: State,
        /// Raised once a clip that does not loop has played.
        pub ended: bool,
    }

    /// Where a thing is, and in which realities.
    #[repr(C)]
    pub struct Place {
        pub area: Rect,
        /// A sum of [`Place::bit`]s.
        pub realities: u32,
    }

    /// How a door, tree or water stands in an agent's way now.
    #[repr(C)]
    pub struct Obstacle {
        pub place: Place,
        pub barrier: Barrier,
    }

    /// A switch, or a plate.
    #[repr(C)]
    pub struct Sensor {
        pub on: bool,
        pub is_plate: bool,
        pub padding: [u8; 2],
    }

    /// A door or water, which wires can open or drain.
    #[repr(C)]
    pub struct Gate {
        pub is_water: bool,
        pub locked: bool,
        pub open: bool,
        /// Whether it is open while its wires are off.
        pub open_at_rest: bool,
        pub needs_all: bool,
        /// Opened for good by a keycard.
        pub unlocked: bool,
        pub padding: [u8; 2],
    }

    #[repr(C)]
    pub struct Tree {
        /// 0 while it stands, then -1 or 1.
        pub fallen: i32,
    }

    #[repr(C)]
    pub struct Node {
        pub in_a: Ability,
        pub in_b: Ability,
        pub padding: [u8; 2],
    }

    #[repr(C)]
    pub struct Goal {}
}

/// Something that happened in this tick, for sound, particles and rumble. It is a bit of `cues`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Jump,
    DoubleJump,
    Land,
    Dash,
    Shift,
    Refuse,
    Possess,
    Lever,
    Plate,
    Door,
    Chop,
    Node,
    Splash,
    Lost,
    Win,
}

impl Cue {
    pub const fn bit(self) -> u32 {
        1 << self as u32
    }
}

impl Progress {
    pub const fn reality(&self) -> Reality {
        if self.in_b { Reality::B } else { Reality::A }
    }
}

impl Place {
    pub const fn bit(reality: Reality) -> u32 {
        match reality {
            Reality::A => 1,
            Reality::B => 2,
        }
    }

    pub const fn exists_in(&self, reality: Reality) -> bool {
        self.realities & Self::bit(reality) != 0
    }

    pub const fn touches(&self, area: &Rect, reality: Reality) -> bool {
        self.exists_in(reality) && self.area.overlaps(area)
    }
}

impl Agent {
    pub const fn ability(&self, reality: Reality) -> Ability {
        match reality {
            Reality::A => self.in_a,
            Reality::B => self.in_b,
        }
    }
}

impl Ability {
    /// Each with its name in levels.
    pub const NAMED: [(&str, Self); 7] = [
        ("none", Self::None),
        ("axe", Self::Axe),
        ("keycard", Self::Keycard),
        ("double_jump", Self::DoubleJump),
        ("dash", Self::Dash),
        ("water_walk", Self::WaterWalk),
        ("phase", Self::Phase),
    ];
}
