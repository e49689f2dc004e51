//! The benchmark scenes as plain data. Every peer compiles this same folder, so that all draw the same pictures and are
//! timed in the same way.

#![allow(dead_code, reason = "each renderer needs another part")]

mod lights;
mod sheet;
mod timings;

pub use lights::*;
pub use sheet::*;
pub use timings::*;

pub const SCREEN: [u32; 2] = [1920, 1080];
/// The side of a square cell. An isometric one is twice as wide.
pub const TILE: u32 = 32;
/// The scenes' clock moves on by so many milliseconds in a frame.
pub const FRAME_MS: u32 = 16;
/// An animated tile has so many pictures, and shows each for as many frames.
pub const STEPS: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Look {
    Flat,
    /// Small movers over one layer.
    Swarm,
    /// Movers and a layer of trees.
    Forest,
    Isometric,
    /// With parallax, tint, opacity and animation, and more pictures than one atlas page holds.
    Layered,
}

/// How movers reach our renderer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Delivery {
    Pushed,
    /// After `DynamicTiles::clear_for`.
    Culled,
    /// As kept stamps, of which one in a hundred moves in a frame.
    Kept,
}

#[derive(Clone, Copy, Debug)]
pub struct Workload {
    pub name: &'static str,
    pub look: Look,
    /// The map's width and height in cells.
    pub side: u32,
    pub layers: u32,
    pub zoom: f64,
    pub edits: u32,
    pub switches: bool,
    pub movers: u32,
    pub delivery: Delivery,
    /// Whether the last layer and the movers are drawn in the order of their feet.
    pub sorted: bool,
    /// The screen is split into so many views across and down.
    pub split: u32,
    /// With any, the last layer is walls.
    pub lights: u32,
}

const PLAIN: Workload = Workload {
    name: "screen",
    look: Look::Flat,
    side: 256,
    layers: 4,
    zoom: 1.0,
    edits: 0,
    switches: false,
    movers: 0,
    delivery: Delivery::Pushed,
    sorted: false,
    split: 1,
    lights: 0,
};
const SWARM: Workload = Workload { name: "swarm", look: Look::Swarm, layers: 1, movers: 100_000, ..PLAIN };
const CROWD: Workload =
    Workload { name: "crowd", look: Look::Forest, layers: 2, movers: 20_000, sorted: true, ..PLAIN };

pub const WORKLOADS: [Workload; 18] = [
    PLAIN,
    Workload { name: "overview", side: 1024, layers: 1, zoom: 1.0 / 32.0, ..PLAIN },
    Workload { name: "edits", edits: 10_000, ..PLAIN },
    Workload { name: "switch", switches: true, ..PLAIN },
    Workload { name: "huge", side: 4096, ..PLAIN },
    Workload { name: "dynamic", movers: 100_000, delivery: Delivery::Culled, ..PLAIN },
    Workload { name: "million", movers: 1_000_000, delivery: Delivery::Culled, ..PLAIN },
    SWARM,
    Workload { name: "swarm-million", movers: 1_000_000, ..SWARM },
    CROWD,
    Workload { name: "crowd-unsorted", sorted: false, ..CROWD },
    Workload { name: "kept", movers: 1_000_000, delivery: Delivery::Kept, ..PLAIN },
    Workload { name: "kept-pushed", movers: 1_000_000, ..PLAIN },
    Workload { name: "isometric", look: Look::Isometric, layers: 3, zoom: 1.37, ..PLAIN },
    Workload { name: "layered", look: Look::Layered, layers: 12, ..PLAIN },
    Workload { name: "views", split: 2, ..PLAIN },
    Workload { name: "lit-16", lights: 16, ..PLAIN },
    Workload { name: "lit-1000", lights: 1000, ..PLAIN },
];

fn hash(a: u32, b: u32, c: u32) -> u32 {
    let mixed =
        (u64::from(a) << 42 ^ u64::from(b) << 21 ^ u64::from(c)).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ mixed >> 31).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32) as u32
}

#[derive(Clone, Copy, Debug)]
pub struct Edit {
    pub layer: u32,
    pub x: u32,
    pub y: u32,
    pub tile: Option<u32>,
}

/// A tile that is not in the map, by its top left corner. It flies straight, and wraps at the edges.
#[derive(Clone, Copy, Debug)]
pub struct Mover {
    pub x: i32,
    pub y: i32,
    pub tile: u32,
}

impl Workload {
    pub fn named(name: &str) -> Option<Self> {
        WORKLOADS.into_iter().find(|workload| workload.name == name)
    }

    /// The index among [`Self::sets`] of the one that a layer takes its tiles from. Movers take the last.
    pub fn set_of(&self, layer: u32) -> usize {
        usize::from(matches!(self.look, Look::Forest | Look::Layered) && layer % 2 == 1)
    }

    /// The first layer is full and opaque. Trees stand on 10% of the cells. Other layers are 30% filled, half with cut-outs.
    fn tile_for(&self, layer: u32, random: u32) -> Option<u32> {
        let set = self.sets()[self.set_of(layer)];
        let group = if self.look == Look::Layered { (random >> 16) % (set.count / GROUP) } else { 0 };
        let tenths = if self.look == Look::Forest { 1 } else { 3 };
        let index = if layer == 0 { random % (GROUP / 2) } else { random % GROUP };
        (layer == 0 || random / GROUP % 10 < tenths).then_some(set.first + group * GROUP + index)
    }

    pub fn cell(&self, layer: u32, x: u32, y: u32) -> Option<u32> {
        if self.is_walls(layer) {
            return is_wall(x, y).then_some(0);
        }
        self.tile_for(layer, hash(layer + 1, x, y))
    }

    /// Each cell of a layer that has a tile, row by row.
    pub fn cells(self, layer: u32) -> impl Iterator<Item = (u32, u32, u32)> {
        let all = (0..self.side).flat_map(move |y| (0..self.side).map(move |x| (x, y)));
        all.filter_map(move |(x, y)| Some((x, y, self.cell(layer, x, y)?)))
    }

    /// A layer as peers keep it.
    pub fn array(&self, layer: u32) -> Vec<Option<u16>> {
        (0..self.side.pow(2))
            .map(|at| self.cell(layer, at % self.side, at / self.side).map(|tile| tile as u16))
            .collect()
    }

    /// The top left corner of a cell's tile in its layer.
    pub fn place(&self, layer: u32, x: u32, y: u32) -> [i32; 2] {
        let [x, y, tile, side] = [x, y, TILE, self.side].map(u32::cast_signed);
        let height = self.sets()[self.set_of(layer)].size[1] as i32;
        match self.look {
            Look::Isometric => [(x - y + side - 1) * tile, (x + y + 2) * tile / 2 - height],
            _ => [x * tile, (y + 1) * tile - height],
        }
    }

    /// How far a layer is moved up.
    pub fn lift(&self, layer: u32) -> f64 {
        if self.look == Look::Isometric { (layer * TILE).into() } else { 0.0 }
    }

    pub fn parallax(&self, layer: u32) -> f64 {
        if self.look == Look::Layered { f64::from(layer + 4) / 8.0 } else { 1.0 }
    }

    /// A layer's tint, and its opacity as the alpha.
    pub fn color(&self, layer: u32) -> [u8; 4] {
        let styles = [[255; 4], [255, 220, 180, 255], [255, 255, 255, 153], [180, 210, 255, 255]];
        styles[if self.look == Look::Layered { layer as usize % 4 } else { 0 }]
    }

    /// Whether a layer has nothing that is not opaque.
    pub fn is_opaque(&self, layer: u32) -> bool {
        layer == 0 && self.look != Look::Isometric
    }

    /// The middle of the view, in the map's pixels.
    pub fn center(&self, frame: u32) -> [f64; 2] {
        match self.look {
            _ if self.zoom < 1.0 => [self.side * TILE / 2; 2],
            Look::Isometric => [7000 + frame * 7 % 2400, 3000 + frame * 3 % 2000],
            // Every layer then lies on whole pixels.
            Look::Layered => [2000 + frame * 8 % 1600, 1600 + frame * 8 % 2000],
            _ => [1500 + frame * 7 % 5000, 1000 + frame * 3 % 6000],
        }
        .map(f64::from)
    }

    /// The point of a layer that is at the screen's top left corner.
    pub fn corner(&self, layer: u32, frame: u32) -> [f64; 2] {
        let [x, y] = [0, 1]
            .map(|axis| self.center(frame)[axis] * self.parallax(layer) - f64::from(SCREEN[axis]) / 2.0 / self.zoom);
        [x, y + self.lift(layer)]
    }

    /// Calls `take` with each row of a layer's cells whose tiles reach into view, back to front.
    pub fn rows_in_view(&self, layer: u32, frame: u32, mut take: impl FnMut(u32, std::ops::Range<u32>)) {
        let [left, top] = self.corner(layer, frame).map(|pixels| pixels / f64::from(TILE));
        let [width, height] = SCREEN.map(|pixels| f64::from(pixels) / self.zoom / f64::from(TILE));
        let tall = f64::from(self.sets()[self.set_of(layer)].size[1] / TILE);
        let within = |from: f64, to: f64| (from.floor() as u32).min(self.side)..(to.ceil() as u32).min(self.side);
        if self.look != Look::Isometric {
            return within(top, top + height + tall - 1.0).for_each(|y| take(y, within(left, left + width)));
        }
        let across = [left - 1.0, left + width].map(|edge| edge + 1.0 - f64::from(self.side));
        let down = [2.0 * top - 1.0, 2.0 * (top + height + tall) - 2.0];
        for y in within((down[0] - across[1]) / 2.0, (down[1] - across[0]) / 2.0) {
            let row = f64::from(y);
            take(y, within((across[0] + row).max(down[0] - row), (across[1] + row).min(down[1] - row)));
        }
    }

    pub fn is_in_b(&self, frame: u32) -> bool {
        self.switches && frame % 2 == 1
    }

    pub fn is_animated(&self, tile: u32) -> bool {
        self.look == Look::Layered && tile.is_multiple_of(2 * STEPS)
    }

    /// The picture that a tile shows in a frame.
    pub fn shown(&self, tile: u32, frame: u32) -> u32 {
        tile + u32::from(self.is_in_b(frame)) * GROUP + u32::from(self.is_animated(tile)) * (frame / STEPS % STEPS)
    }

    pub fn edits(&self, frame: u32) -> impl Iterator<Item = Edit> {
        (0..self.edits).map(move |index| {
            let place = hash(9, frame, index);
            let layer = index % self.layers;
            let tile = self.tile_for(layer, hash(10, frame, index));
            Edit { layer, x: place % self.side, y: (place >> 16) % self.side, tile }
        })
    }

    /// On a flat map they are everywhere, and otherwise all in view.
    pub fn mover(&self, index: u32, frame: u32) -> Mover {
        let set = self.sets()[self.sets().len() - 1];
        let [x, y] = [0, 1].map(|axis| {
            let (start, room) = if self.look == Look::Flat {
                (0.0, self.side * TILE)
            } else {
                (self.corner(0, frame)[axis], SCREEN[axis])
            };
            let seed = 11 + axis as u32;
            start as i32
                + ((hash(seed, index, 0) / 8 + frame * (hash(seed, index, 1) % 5)) % (room - set.size[axis])) as i32
        });
        Mover { x, y, tile: set.first + GROUP / 2 + index % (GROUP / 2) }
    }

    /// What a peer that lists quads does with movers: it culls them unless all are in view, and sorts them with `quads`.
    pub fn add_movers(&self, frame: u32, movers: &[Mover], pictures: &[[f32; 4]], quads: &mut Vec<Mover>) {
        let [left, top] = self.corner(0, frame).map(|pixels| pixels as i32 - TILE as i32);
        let is_seen = |mover: &&Mover| {
            (((mover.x - left) as u32) < SCREEN[0] + TILE) & (((mover.y - top) as u32) < SCREEN[1] + TILE)
        };
        if self.look == Look::Flat {
            quads.extend(movers.iter().filter(is_seen))
        } else {
            quads.extend(movers)
        }
        if self.sorted {
            quads.sort_by_key(|quad| quad.y + pictures[quad.tile as usize][3] as i32);
        }
    }

    pub fn all_movers(&self, frame: u32) -> Vec<Mover> {
        (0..self.movers).map(|index| self.mover(index, frame)).collect()
    }
}
