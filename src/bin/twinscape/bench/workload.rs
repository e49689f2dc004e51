//! The benchmark scenes as plain data. The SDL baseline and the Bevy peers compile this same file, so that all draw
//! the same pictures and are timed in the same way.

use std::time::Instant;

pub const SCREEN: [u32; 2] = [1920, 1080];
pub const TILE: u32 = 32;
/// The tileset is one column. Tiles 0 to 15 are opaque and 16 to 31 are cut-outs; reality B's follow them.
pub const TILES: u32 = 32;
pub const WARM_UP: u32 = 10;
/// Pictures are compared at this frame.
pub const PICTURE_FRAME: u32 = WARM_UP - 1;

#[derive(Clone, Copy, Debug)]
pub struct Workload {
    pub name: &'static str,
    /// The map's width and height in cells.
    pub side: u32,
    pub layers: u32,
    pub zoom: f64,
    pub edits: u32,
    pub switches: bool,
    pub movers: u32,
}

const PLAIN: Workload =
    Workload { name: "screen", side: 256, layers: 4, zoom: 1.0, edits: 0, switches: false, movers: 0 };

pub const WORKLOADS: [Workload; 7] = [
    PLAIN,
    Workload { name: "overview", side: 1024, layers: 1, zoom: 1.0 / 32.0, ..PLAIN },
    Workload { name: "edits", edits: 10_000, ..PLAIN },
    Workload { name: "switch", switches: true, ..PLAIN },
    Workload { name: "huge", side: 4096, ..PLAIN },
    Workload { name: "dynamic", movers: 100_000, ..PLAIN },
    Workload { name: "million", movers: 1_000_000, ..PLAIN },
];

fn hash(a: u32, b: u32, c: u32) -> u32 {
    let mixed =
        (u64::from(a) << 42 ^ u64::from(b) << 21 ^ u64::from(c)).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ mixed >> 31).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32) as u32
}

/// RGBA, [`TILE`] wide and `2 * TILES * TILE` high.
pub fn tileset() -> Vec<u8> {
    let pixel = |index: u32| {
        let x = index % TILE;
        let y = index / TILE % TILE;
        let tile = index / TILE / TILE;
        let [r, g, b, _] =
            hash(tile, 0, 0).to_le_bytes().map(|channel| channel / 2 + 40 + (hash(tile, x, y) % 24) as u8);
        let outside = (2 * x).abs_diff(TILE - 1).pow(2) + (2 * y).abs_diff(TILE - 1).pow(2) > 30 * 30;
        if tile % TILES >= 16 && outside { [0; 4] } else { [r, g, b, 255] }
    };
    (0..2 * TILES * TILE * TILE).flat_map(pixel).collect()
}

/// Turns RGBA pixels into `"bgra"` or back. The peers are tried with both orders.
#[allow(dead_code, reason = "only the peers, which compile this file too, have a choice")]
pub fn in_order(order: &str, mut pixels: Vec<u8>) -> Vec<u8> {
    if order == "bgra" {
        pixels.as_chunks_mut::<4>().0.iter_mut().for_each(|pixel| pixel.swap(0, 2));
    }
    pixels
}

/// The first layer is full and opaque. The others are 30% filled, half with cut-outs.
fn tile_for(layer: u32, random: u32) -> Option<u32> {
    if layer == 0 { Some(random % 16) } else { (random / TILES % 10 < 3).then_some(random % TILES) }
}

pub fn cell(layer: u32, x: u32, y: u32) -> Option<u32> {
    tile_for(layer, hash(layer + 1, x, y))
}

#[derive(Clone, Copy, Debug)]
pub struct Edit {
    pub layer: u32,
    pub x: u32,
    pub y: u32,
    pub tile: Option<u32>,
}

/// A tile that is not in the map. It flies straight, and wraps at the map's edges.
#[derive(Clone, Copy, Debug)]
pub struct Mover {
    pub x: i32,
    pub y: i32,
    pub tile: u32,
}

impl Workload {
    /// The middle of the view, in the map's pixels.
    pub fn center(&self, frame: u32) -> [f64; 2] {
        if self.zoom < 1.0 {
            return [f64::from(self.side * TILE / 2); 2];
        }
        [f64::from(1500 + frame * 7 % 5000), f64::from(1000 + frame * 3 % 6000)]
    }

    /// The offset of the shown reality's tiles in the tileset.
    pub fn first_tile(&self, frame: u32) -> u32 {
        if self.switches { frame % 2 * TILES } else { 0 }
    }

    pub fn edits(&self, frame: u32) -> impl Iterator<Item = Edit> {
        (0..self.edits).map(move |index| {
            let place = hash(9, frame, index);
            let layer = index % self.layers;
            Edit {
                layer,
                x: place % self.side,
                y: (place >> 16) % self.side,
                tile: tile_for(layer, hash(10, frame, index)),
            }
        })
    }

    pub fn mover(&self, index: u32, frame: u32) -> Mover {
        let along =
            |axis: u32| (hash(axis, index, 0) / 8 + frame * (hash(axis, index, 1) % 5)) % (self.side * TILE - TILE);
        Mover { x: along(11) as i32, y: along(12) as i32, tile: 16 + index % 16 }
    }
}

/// Milliseconds for each frame: on the clock, and of this thread's own CPU time.
#[derive(Default)]
pub struct Timings([Vec<f64>; 2]);

impl Timings {
    /// Times one frame, unless it is part of the warm-up. `work` must wait for the GPU.
    pub fn time<T>(&mut self, frame: u32, work: impl FnOnce() -> T) -> T {
        let clock = Instant::now();
        let cpu = cpu_time::ThreadTime::now();
        let result = work();
        let times = [clock.elapsed(), cpu.elapsed()];
        if frame >= WARM_UP {
            self.0.iter_mut().zip(times).for_each(|(list, time)| list.push(time.as_secs_f64() * 1000.0));
        }
        result
    }

    pub fn medians(self) -> [f64; 2] {
        self.0.map(|mut list| {
            list.sort_by(f64::total_cmp);
            (list.get(list.len() / 2).unwrap_or(&0.0) * 1000.0).round() / 1000.0
        })
    }
}
