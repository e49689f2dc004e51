//! Every number that shapes how moving feels. A recording carries its own copy.

use serde::{Deserialize, Serialize};

/// Speeds are in these parts of a pixel for each tick, and accelerations in those for each tick again.
pub const SUBPIXELS: i32 = 256;

macro_rules! tuning {
    ($($(#[$doc:meta])* $name:ident = $value:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub struct Tuning { $($(#[$doc])* pub $name: i32,)* }

        impl Tuning {
            pub const STANDARD: Self = Self { $($name: $value,)* };

            /// Whether every value is one that the arithmetic is safe for.
            pub fn is_sane(&self) -> bool {
                [$(self.$name),*].iter().all(|value| (0..=1 << 16).contains(value))
            }
        }
    };
}

tuning! {
    walk_speed = 416,
    run_speed = 620,
    ground_acceleration = 80,
    air_acceleration = 52,
    /// How fast speed above the limit wears off while its direction is held.
    overspeed_drag = 10,
    gravity = 80,
    /// Gravity while rising with jump let go, which makes a short hop.
    cut_gravity = 210,
    /// Below this vertical speed, with jump held, gravity is halved.
    apex_speed = 200,
    fall_speed = 1280,
    /// Clears two cells, and not three.
    jump_speed = 1290,
    double_jump_speed = 1200,
    /// A jump still works this long after walking off an edge.
    coyote_ticks = 6,
    /// A jump pressed this long before landing still happens.
    jump_buffer_ticks = 7,
    /// A head that clips a corner by up to this many pixels slides past it, and so do feet at a ledge.
    corner_pixels = 4,
    dash_speed = 1280,
    dash_ticks = 12,
    dash_rest_ticks = 24,
    /// Down, forward, ability: a dash spent on a long jump.
    vault_speed = 1200,
    /// How fast an agent that walks on water rises out of it.
    float_speed = 400,
    /// The most ticks between two steps of a combo.
    combo_ticks = 14,
    /// A run survives this long with no direction held, so that it lasts through a turn.
    run_memory_ticks = 5,
    /// Whether agents can stand on each other, and whether one carries those on it: 1 or 0.
    stacking = 1,
    carrying = 1,
}
