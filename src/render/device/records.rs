//! The records that shaders read, laid out as in `shaders/`. A test compares every offset with naga's.

use bytemuck::{Pod, Zeroable};

/// Quads that one instance draws.
pub const RUN: u32 = 16;
/// Records in one row of a table.
pub const ROW: u32 = 512;

/// Declares records, and for tests lists their layouts.
macro_rules! records {
    ($($(#[$doc:meta])* $name:ident { $($field:ident: $type:ty),* $(,)? })*) => {
        $(
            $(#[$doc])*
            #[repr(C)]
            #[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
            pub struct $name { $(pub $field: $type),* }
        )*

        #[cfg(test)]
        pub const LAYOUTS: &[(&str, usize, &[(&str, usize)])] = &[
            $((stringify!($name), size_of::<$name>(), &[$((stringify!($field), std::mem::offset_of!($name, $field))),*])),*
        ];
    };
}

records! {
    LookRecord {
        origin: [f32; 2],
        across: [f32; 2],
        down: [f32; 2],
        corner: u32,
        size: u32,
        pages: u32,
        color: u32,
        first_frame: u32,
        frame_count: u32,
        milliseconds: u32,
        flip_and_glow: u32,
        swatch: u32,
        normal_corner: u32,
    }
    SpriteInstance {
        whole: [i32; 2],
        fraction: [f32; 2],
        across: [f32; 2],
        down: [f32; 2],
        state: u32,
        color: u32,
        flash: u32,
        started: u32,
    }
    DrawUniform {
        tint: [f32; 4],
        ripple: [f32; 4],
        lens: [f32; 4],
        clip: [f32; 4],
        base: [i32; 2],
        screen_of_base: [f32; 2],
        rounded_off: [f32; 2],
        viewport: [f32; 2],
        turn: [f32; 2],
        world_of_base: [f32; 2],
        step: [f32; 2],
        down: [f32; 2],
        level_corner: [f32; 2],
        level_size: [f32; 2],
        zoom: f32,
        cell_step: i32,
        first_sprite: u32,
        reality: u32,
        other_side: u32,
        milliseconds: u32,
        atlas_texel: f32,
        overdraw: u32,
        rim: f32,
        sprite_steps: f32,
        screen_corner: [f32; 2],
        light: LightPlacement,
    }
    LightPlacement { across: [f32; 2], origin: [f32; 2], texel_share: [f32; 2], dither_origin: u32, planes: u32 }
    Patch { corners: [f32; 4], source: [f32; 4], color: [f32; 4], aim: [f32; 4], edges: [u32; 4] }
    DynamicRecord { position: [i32; 2], tile: u32, color: u32, size: u32, state: u32 }
    Pose { scale: [f32; 2], turn: [f32; 2], pivot: [f32; 2], flash: u32, clock: u32, own_clock: u32, state: u32 }
    FrameHeader {
        first_batch: u32,
        first_record: u32,
        first_pose: u32,
        first_mover: u32,
        mover_count: u32,
        static_count: u32,
        milliseconds: u32,
        padding: u32,
    }
    Batch { base: [i32; 2], half: [f32; 2], turn: [f32; 2], first_record: u32, count: u32, first: u32, of_stamps: u32 }
    StaticTile { whole: [i32; 2], fraction: u32, what: u32 }
    Mover { record: u32, statics_before: u32 }
    StampEdit { sprite: SpriteInstance, index: u32, padding: u32 }
    SurvivorGroup { survivors: u32, first_place: u32 }
    DrawArguments { index_count: u32, instance_count: u32, first_index: u32, base_vertex: i32, first_instance: u32 }
    TileBounds { low: [f32; 2], high: [f32; 2], size: [f32; 2] }
}

impl SpriteInstance {
    pub const PRESENCE_SHIFT: u32 = 21;

    /// The bits of `state` that lie above the tile and its presence.
    pub fn playback(once: bool, parameter: u8) -> u32 {
        u32::from(once) << 23 | u32::from(parameter) << 24
    }
}

impl DynamicRecord {
    pub const PRESENCE: u32 = 3;
    pub const OPEN: u32 = 8;
    pub const POSE_SHIFT: u32 = 5;

    /// The index of its pose, unless it is plain.
    pub fn pose(&self) -> Option<usize> {
        (self.state as usize >> Self::POSE_SHIFT).checked_sub(1)
    }
}

impl StaticTile {
    pub const STAMP: u32 = 1 << 31;
}

/// The vertex attributes of one instance: a line of cells, some sprites, or a chunk. `occlusion.rs` packs cells into
/// the same 16 bytes.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Run {
    pub anchor: [f32; 2],
    pub first: u32,
    pub count: u32,
}

/// Two numbers below 65,536 in one word.
pub const fn pair(low: u32, high: u32) -> u32 {
    low | high << 16
}
