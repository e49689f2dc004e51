//! One dynamic tile, and the records that it becomes: 24 bytes, and a pose only if it needs one.

use std::num::NonZeroU32;
use std::time::Duration;

use glam::{DVec2, IVec2, Vec2};

use crate::map::{self, Blend, Color, MaterialId, Presence, Reality, Stamp, Tile, TileId, TileMap, WorldPos};
use crate::render::device::records::{DynamicRecord, Pose, SpriteInstance, pair};

/// Sixteenths of a pixel fit 32 bits within this.
const REACH: f64 = 134e6;

/// One tile for one frame.
///
/// ```
/// # use twinscape::{map::*, render::*};
/// # let mut map = TileMap::infinite(Grid::default())?;
/// # let picture = map.add_image(Image::from_fn(32, 32, |_, _| Color::WHITE)?);
/// # let sword = map.add_tile(Tile::new(picture))?;
/// let mut swung = DynamicTile::new(sword, WorldPos::new(64.0, 0.0));
/// swung.pivot = [0.5, 1.0];
/// swung.rotation = 40.0;
/// swung.flash = Color::WHITE.with_alpha(128);
/// # Ok::<(), twinscape::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DynamicTile {
    /// A tile of the map's table, with its looks and animation.
    pub tile: TileId,
    /// Its top left corner within its layer, kept to a sixteenth of a pixel. A tile that is 134 million pixels out
    /// or more, or at no finite position, is not drawn.
    pub position: WorldPos,
    /// Multiplies the tile's colour.
    pub color: Color,
    /// The size to stretch it to, in pixels.
    pub size: Option<[u16; 2]>,
    /// Swaps left and right.
    pub mirrored: bool,
    /// Swaps top and bottom.
    pub upside_down: bool,
    /// The point that scaling and turning leave in place: (0, 0) is its top left corner and (1, 1) its bottom right.
    pub pivot: [f32; 2],
    /// Stretches it across and down. A negative number flips it, and 0 draws nothing.
    pub scale: [f32; 2],
    /// Turns it clockwise, in degrees, after scaling. A tile with any number that is not finite is not drawn.
    pub rotation: f64,
    /// Is mixed into each of its pixels, as far as this is opaque.
    pub flash: Color,
    /// Replaces its layer's mode. Each change of mode or material from one tile to the next costs a draw, and a change to
    /// a mode that reads what is behind it two passes over the whole view.
    pub blend: Option<Blend>,
    /// Replaces its layer's material.
    pub material: Option<MaterialId>,
    /// What its material gets as `pixel.parameter`, with 255 for 1.
    pub parameter: u8,
    /// How long its animation has run. Without this it follows the view's time.
    pub clock: Option<Duration>,
    /// Whether the animation stays on its last frame.
    pub once: bool,
    /// How far below its bottom edge its foot lies, in a [sorted](map::Layer::y_sort) layer, beside the tile's own.
    pub sort_offset: f32,
    /// Draws it at 20% alpha, like an open door, which light passes.
    pub open: bool,
    /// Whether it blocks light, with its tile's collision shapes or else its rectangle. It also does if its tile's or its
    /// layer's `shadow` says so. It never blocks a light that lies within it.
    pub shadow: bool,
    /// The realities in which it is drawn.
    pub presence: Presence,
}

/// What only the CPU needs of a tile that has a pose.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ordering {
    pub sort_offset: f32,
    pub blend: Option<Blend>,
    pub material: Option<MaterialId>,
    pub shadow: bool,
}

/// The poses of all layers' tiles.
#[derive(Clone, Debug, Default)]
pub struct Poses {
    pub records: Vec<Pose>,
    pub orderings: Vec<Ordering>,
}

impl DynamicTile {
    /// The tile as it is, with its top left corner at `position`.
    pub const fn new(tile: TileId, position: WorldPos) -> Self {
        Self {
            tile,
            position,
            color: Color::WHITE,
            size: None,
            mirrored: false,
            upside_down: false,
            pivot: [0.5; 2],
            scale: [1.0; 2],
            rotation: 0.0,
            flash: Color::TRANSPARENT,
            blend: None,
            material: None,
            parameter: 0,
            clock: None,
            once: false,
            sort_offset: 0.0,
            open: false,
            shadow: false,
            presence: Presence::Both,
        }
    }

    /// The same tile with a tint.
    pub const fn tinted(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// The same tile, open or shut.
    pub const fn opened(self, open: bool) -> Self {
        Self { open, ..self }
    }

    /// Whether it may reach further than its tile does.
    #[inline]
    pub(super) fn is_reshaped(&self) -> bool {
        self.size.is_some() | (self.scale != [1.0; 2]) | (self.rotation != 0.0)
    }

    #[inline]
    fn needs_pose(&self) -> bool {
        let is_moved = (self.scale != [1.0; 2]) | (self.rotation != 0.0) | (self.sort_offset != 0.0);
        let is_styled = (self.flash.a > 0) | self.blend.is_some() | self.material.is_some() | (self.parameter > 0);
        is_moved | is_styled | self.clock.is_some() | self.once | self.shadow
    }

    #[inline]
    pub(super) fn record(&self, poses: &mut Poses) -> DynamicRecord {
        let in_reach = (self.position.x.abs() < REACH) & (self.position.y.abs() < REACH);
        let empty = !in_reach | self.size.is_some_and(|size| size.contains(&0));
        let flags = u32::from(self.mirrored) << 2 | u32::from(self.open) << 3 | u32::from(self.upside_down) << 4;
        let pose = if self.needs_pose() { self.add_pose(poses) } else { Some(0) };
        let state =
            pose.filter(|_| !empty).map(|pose| self.presence.bits() | flags | pose << DynamicRecord::POSE_SHIFT);
        DynamicRecord {
            position: [self.position.x, self.position.y].map(|pixels| nearest(pixels * 16.0)),
            tile: self.tile.0.get(),
            color: self.color.packed(),
            size: self.size.map_or(0, |[width, height]| pair(width.into(), height.into())),
            state: state.unwrap_or(0),
        }
    }

    /// Returns the pose's number, from 1, unless it shows nothing.
    fn add_pose(self, poses: &mut Poses) -> Option<u32> {
        let Self { scale, pivot, sort_offset, blend, material, shadow, .. } = self;
        let turn = map::tile::turn(self.rotation).as_vec2().into();
        if ![scale, pivot, turn, [sort_offset; 2]].as_flattened().iter().all(|value| value.abs() < 1e9)
            || scale.contains(&0.0)
        {
            return None;
        }
        // The shader takes a clock past 2³¹ ms for one that has not begun.
        let most = if self.once { i32::MAX as u128 } else { u128::MAX };
        poses.records.push(Pose {
            scale,
            turn,
            pivot,
            flash: self.flash.packed(),
            clock: self.clock.map_or(0, |clock| clock.as_millis().min(most) as u32),
            own_clock: self.clock.is_some().into(),
            state: SpriteInstance::playback(self.once, self.parameter),
        });
        poses.orderings.push(Ordering { sort_offset, blend, material, shadow });
        Some(poses.records.len() as u32)
    }
}

impl DynamicRecord {
    pub fn size_of(&self, tile: &Tile) -> DVec2 {
        if self.size == 0 {
            tile.natural_size().as_dvec2()
        } else {
            DVec2::new((self.size & 0xffff).into(), (self.size >> 16).into())
        }
    }

    /// The stamp that draws the same at this time of the view, if the map has its tile.
    pub fn stamp(&self, poses: &Poses, map: &TileMap, time: Duration) -> Option<Stamp> {
        let id = TileId(NonZeroU32::new(self.tile)?);
        let tile = map.tiles().get(id.index())?;
        let size = self.size_of(tile);
        let flipped = DVec2::new((self.state >> 2 & 1).into(), (self.state >> 4 & 1).into());
        let still = Pose { scale: [1.0; 2], turn: [1.0, 0.0], ..Pose::default() };
        let pose = self.pose().map_or(still, |index| poses.records[index]);
        let [scale, turn, pivot] = [pose.scale, pose.turn, pose.pivot].map(|pair| Vec2::from(pair).as_dvec2());
        let from_pivot = turn.rotate(((DVec2::Y - flipped).abs() - pivot) * size * scale);
        let started = (time.as_millis() as u32).wrapping_sub(pose.clock) * pose.own_clock;
        Some(Stamp {
            scale: (scale * size / tile.natural_size().as_dvec2() * (1.0 - 2.0 * flipped)).as_vec2().into(),
            rotation: turn.to_angle().to_degrees(),
            color: Color::WHITE.with_alpha((self.color >> 24) as u8),
            presence: [Presence::Neither, Presence::Only(Reality::A), Presence::Only(Reality::B), Presence::Both]
                [(self.state & Self::PRESENCE) as usize],
            started: Duration::from_millis(started.into()),
            once: pose.state & SpriteInstance::playback(true, 0) != 0,
            ..Stamp::new(id, WorldPos::at(IVec2::from(self.position).as_dvec2() / 16.0 + pivot * size + from_pivot))
        })
    }
}

/// Rounds without a call into libm, which `f64::round` is on plain x86-64: the sum leaves the integer in its low bits.
#[inline]
fn nearest(value: f64) -> i32 {
    const SHIFT: f64 = (3_u64 << 51) as f64;
    (value + SHIFT).to_bits() as i32
}
