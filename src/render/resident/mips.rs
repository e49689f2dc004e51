//! A picture with its levels of detail, as one block for the atlas.
//!
//! The smaller levels lie in a column to the right of the picture. Each is made from that picture alone and has a
//! gutter that repeats its edge, so no filter at any zoom can reach a neighbour's colour.

use glam::{UVec2, Vec4};

use crate::map::{Image, Source};

/// A level is used while it has at most this many texels for each pixel. `quads.wgsl` has the same number.
const MOST_TEXELS_PER_PIXEL: f32 = 1.2;

/// The corner and size of each level, relative to the picture's own corner.
fn mip_chain(size: UVec2) -> impl Iterator<Item = (UVec2, UVec2)> {
    std::iter::successors(Some((UVec2::ZERO, size)), move |&(corner, level)| {
        let next = if corner.x == 0 { UVec2::new(size.x + 2, 0) } else { corner + UVec2::new(0, level.y + 2) };
        (level.max_element() > 1).then_some((next, (level + 1) / 2))
    })
}

/// The level to draw when the whole picture would have this many texels for each pixel.
pub fn level_for(size: UVec2, texels_per_pixel: f32) -> (UVec2, UVec2) {
    let coarser =
        (0..32).take_while(|&level| texels_per_pixel / (1_u64 << level) as f32 > MOST_TEXELS_PER_PIXEL).count();
    mip_chain(size).take(coarser + 1).last().unwrap_or_default()
}

pub fn block_size(size: UVec2) -> UVec2 {
    mip_chain(size).map(|(corner, level)| corner + level + 2).fold(UVec2::ZERO, UVec2::max)
}

/// The block's premultiplied texels, whether the picture is opaque, and its average. The picture starts at (1, 1).
pub fn block(image: &Image, source: Source) -> (Vec<[u8; 4]>, bool, [u8; 4]) {
    let mut size = UVec2::from(source.size());
    let outer = block_size(size);
    let mut block = vec![[0; 4]; outer.element_product() as usize];
    let pixel = |at: UVec2| image.premultiplied(source.x.saturating_add(at.x), source.y.saturating_add(at.y));
    let mut texels: Vec<[u8; 4]> = places(size).map(pixel).collect();
    let opaque = texels.iter().all(|texel| texel[3] == 255);
    for (corner, level) in mip_chain(size) {
        if level != size {
            texels = shrink(&texels, size, level);
            size = level;
        }
        for at in places(size + 2) {
            let from = at.clamp(UVec2::ONE, size) - 1;
            let to = corner + at;
            block[(to.y * outer.x + to.x) as usize] = texels[(from.y * size.x + from.x) as usize];
        }
    }
    (block, opaque, texels[0])
}

fn places(size: UVec2) -> impl Iterator<Item = UVec2> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| UVec2::new(x, y)))
}

/// Averages by area, so that odd sizes neither shift nor lose their last row.
fn shrink(texels: &[[u8; 4]], from: UVec2, to: UVec2) -> Vec<[u8; 4]> {
    let covered = |index: u32, from: u32, to: u32| {
        let start = index * from;
        let end = (index + 1) * from;
        let share = move |texel: u32| (end.min((texel + 1) * to) - start.max(texel * to)) as f32 / from as f32;
        (start / to..end.div_ceil(to)).map(move |texel| (texel, share(texel)))
    };
    let average = |at: UVec2| {
        let mut sum = Vec4::splat(0.5);
        for (y, height) in covered(at.y, from.y, to.y) {
            for (x, width) in covered(at.x, from.x, to.x) {
                sum += Vec4::from(texels[(y * from.x + x) as usize].map(f32::from)) * width * height;
            }
        }
        sum.to_array().map(|channel| channel as u8)
    };
    places(to).map(average).collect()
}
