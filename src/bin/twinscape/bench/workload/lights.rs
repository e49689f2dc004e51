//! The walls and lights of the lit scenes.

use super::{SCREEN, TILE, Workload, hash};

/// A share of white.
pub const AMBIENT: f32 = 0.2;
/// The width of a light's source, in pixels.
pub const SOURCE: f32 = 12.0;
/// Each square of so many cells has one straight wall.
const ROOM: u32 = 5;

#[derive(Clone, Copy, Debug)]
pub struct Lamp {
    pub x: f32,
    pub y: f32,
    pub radius: f32,
    pub color: [u8; 3],
    pub intensity: f32,
}

/// A room's wall: its first cell, and its width and height in cells. Walls fill a tenth of the map, and never touch.
fn wall_of(room_x: u32, room_y: u32) -> [u32; 4] {
    let [length, is_upright, across, _] = hash(20, room_x, room_y).to_le_bytes().map(u32::from);
    let [length, across] = [1 + length % (ROOM - 1), across % (ROOM - 1)];
    let [x, y] = [room_x * ROOM, room_y * ROOM];
    if is_upright % 2 == 1 { [x + across, y, 1, length] } else { [x, y + across, length, 1] }
}

pub(super) fn is_wall(x: u32, y: u32) -> bool {
    let [left, top, width, height] = wall_of(x / ROOM, y / ROOM);
    (left..left + width).contains(&x) && (top..top + height).contains(&y)
}

impl Workload {
    pub fn is_walls(&self, layer: u32) -> bool {
        self.lights > 0 && layer + 1 == self.layers
    }

    /// Each wall as one rectangle in pixels, which is the fewest shapes that a peer can be given.
    pub fn walls(&self) -> impl Iterator<Item = [f32; 4]> {
        let rooms = self.side / ROOM;
        (0..rooms * rooms).map(move |room| wall_of(room % rooms, room / rooms).map(|cells| (cells * TILE) as f32))
    }

    /// All are in view. Each flies along one of the lanes between the rooms, which no wall crosses.
    pub fn lamp(&self, index: u32, frame: u32) -> Lamp {
        let mut place = [0, 1].map(|axis| {
            let travelled = hash(21, index, axis) / 8 + frame * (1 + hash(22, index, axis) % 3);
            self.corner(0, frame)[axis as usize] as u32 + travelled % SCREEN[axis as usize]
        });
        let lane = &mut place[index as usize % 2];
        *lane = *lane / (ROOM * TILE) * ROOM * TILE + ROOM * TILE - TILE / 2;
        let [red, green, blue, _] = hash(23, index, 0).to_le_bytes().map(|channel| channel / 2 + 128);
        // Each pixel is in reach of about four of the few, and of twenty-five of the many.
        let (radius, intensity) = if self.lights <= 16 { (400.0, 0.9) } else { (128.0, 0.15) };
        Lamp { x: place[0] as f32, y: place[1] as f32, radius, color: [red, green, blue], intensity }
    }
}
