//! A scene's pictures, which all lie in one image.

use super::{Look, TILE, Workload, hash};

/// Of so many tiles in a row, the first half are opaque and the second cut-outs. In `switch`, the next are reality B's.
pub const GROUP: u32 = 32;

/// Tiles of one size. They lie in rows, below the sets before them.
#[derive(Clone, Copy, Debug)]
pub struct Set {
    pub first: u32,
    pub count: u32,
    pub size: [u32; 2],
    columns: u32,
}

const GROUND: Set = Set { first: 0, count: 2 * GROUP, size: [TILE; 2], columns: 16 };
const NEXT: Set = Set { first: GROUND.count, count: GROUP, ..GROUND };
const TREES: Set = Set { size: [TILE, 3 * TILE], ..NEXT };
const MANY: Set = Set { count: 48 * GROUP, columns: 64, ..GROUND };

impl Workload {
    pub fn sets(&self) -> &'static [Set] {
        match self.look {
            Look::Flat => &[GROUND],
            Look::Swarm => &[GROUND, Set { size: [8; 2], ..NEXT }],
            Look::Forest => &[GROUND, TREES, Set { first: TREES.first + GROUP, size: [16; 2], ..NEXT }],
            Look::Isometric => &[Set { count: GROUP, size: [2 * TILE; 2], ..GROUND }],
            Look::Layered => &[MANY, Set { first: MANY.count, ..MANY }],
        }
    }

    /// Each tile's x, y, width and height in the image.
    pub fn pictures(&self) -> Vec<[u32; 4]> {
        let mut pictures = Vec::new();
        let mut top = 0;
        for &Set { count, size: [width, height], columns, .. } in self.sets() {
            pictures.extend((0..count).map(|at| [at % columns * width, top + at / columns * height, width, height]));
            top += count / columns * height;
        }
        pictures
    }

    /// The image's size, and its RGBA pixels.
    pub fn sheet(&self) -> ([u32; 2], Vec<u8>) {
        let pictures = self.pictures();
        let size =
            [0, 1].map(|axis| pictures.iter().map(|picture| picture[axis] + picture[axis + 2]).fold(0, u32::max));
        let mut sheet = vec![[0; 4]; (size[0] * size[1]) as usize];
        for (tile, [left, top, width, height]) in (0..).zip(pictures) {
            for (at, pixel) in (0..).zip(self.pixels(tile, [width, height])) {
                sheet[((top + at / width) * size[0] + left + at % width) as usize] = pixel;
            }
        }
        (size, sheet.into_flattened())
    }

    /// One tile's pixels: a square, an ellipse, or on an isometric map a cube.
    pub fn pixels(self, tile: u32, [width, height]: [u32; 2]) -> impl Iterator<Item = [u8; 4]> {
        (0..width * height).map(move |at| {
            let [x, y] = [at % width, at / width];
            let [across, down] = [(2 * x).abs_diff(width - 1), (2 * y).abs_diff(height - 1)];
            let outside = match self.look {
                Look::Isometric => across + 2 * down > 2 * height,
                _ if tile % GROUP < GROUP / 2 && width == height => false,
                _ => (across * height).pow(2) + (down * width).pow(2) > (width * height * 15 / 16).pow(2),
            };
            let [r, g, b, _] =
                hash(tile, 0, 0).to_le_bytes().map(|channel| channel / 2 + 40 + (hash(tile, x, y) % 24) as u8);
            if outside { [0; 4] } else { [r, g, b, 255] }
        })
    }
}

/// Turns RGBA pixels into `"bgra"` or back. The peers are tried with both orders.
pub fn in_order(order: &str, mut pixels: Vec<u8>) -> Vec<u8> {
    if order == "bgra" {
        pixels.as_chunks_mut::<4>().0.iter_mut().for_each(|pixel| pixel.swap(0, 2));
    }
    pixels
}
