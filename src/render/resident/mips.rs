//! A picture with its levels of detail, as one block for the atlas.
//!
//! The smaller levels lie in a column to the right of the picture. Each is made from that picture alone and has a
//! gutter that repeats its edge, so no filter at any zoom can reach a neighbour's colour.

use std::ops::Range;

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

#[derive(Clone, Copy, PartialEq)]
pub enum Alpha {
    Opaque,
    /// Each pixel is opaque or clear.
    CutOut,
    Translucent,
}

/// A picture's premultiplied texels with its levels, in BGRA for the reason that `Offscreen::FORMAT` is. The picture starts
/// at (1, 1).
pub struct Block {
    source: Source,
    pub width: u32,
    pub texels: Vec<[u8; 4]>,
}

impl Block {
    pub fn new(image: &Image, source: Source) -> Self {
        let size = block_size(source.size().into());
        let mut block = Self { source, width: size.x, texels: vec![[0; 4]; size.element_product() as usize] };
        block.update(image, source, |_, _| {});
        block
    }

    /// Follows a change to a part of the image, and gives `changed` the texels of each level that it reaches.
    pub fn update(&mut self, image: &Image, part: Source, mut changed: impl FnMut(&Self, Range<UVec2>)) {
        let source = self.source;
        let origin = UVec2::new(source.x, source.y);
        let first = UVec2::new(part.x, part.y);
        let mut area = first.saturating_sub(origin)
            ..first.saturating_add(part.size().into()).saturating_sub(origin).min(source.size().into());
        let mut finer = None;
        for (corner, size) in mip_chain(source.size().into()) {
            if let Some((_, from)) = finer {
                area = area.start * size / from..(area.end * size + from - 1) / from;
            }
            for at in places(area.clone()) {
                let texel = finer.map_or_else(
                    || {
                        let [x, y] = origin.saturating_add(at).into();
                        let [red, green, blue, alpha] = image.premultiplied(x, y);
                        [blue, green, red, alpha]
                    },
                    |(corner, from)| self.average_at(corner + 1, from, size, at),
                );
                let index = self.index(corner + 1 + at);
                self.texels[index] = texel;
            }
            let padded = UVec2::select(area.start.cmpeq(UVec2::ZERO), UVec2::ZERO, area.start + 1)
                ..UVec2::select(area.end.cmpeq(size), size + 2, area.end + 1);
            for y in padded.start.y..padded.end.y {
                let row = self.index(corner + UVec2::new(0, y));
                let from = self.index(corner + UVec2::new(0, y.clamp(1, size.y)));
                let across = size.x as usize;
                if row != from {
                    self.texels.copy_within(from + 1..=from + across, row + 1);
                }
                self.texels[row] = self.texels[row + 1];
                self.texels[row + across + 1] = self.texels[row + across];
            }
            changed(self, corner + padded.start..corner + padded.end);
            finer = Some((corner, size));
        }
    }

    pub fn rows(&self, area: Range<UVec2>) -> impl Iterator<Item = &[[u8; 4]]> {
        let Range { start, end } = area;
        (start.y..end.y).map(move |y| &self.texels[self.index(start.with_y(y))..self.index(end.with_y(y))])
    }

    pub fn alpha(&self) -> Alpha {
        let rows = self.rows(UVec2::ONE..UVec2::from(self.source.size()) + 1);
        let kind = |texel: &[u8; 4]| u8::from(texel[3] != 255) + u8::from(texel[3].wrapping_add(1) > 1);
        let worst = rows.map(|row| row.iter().map(kind).fold(0, u8::max)).fold(0, u8::max);
        [Alpha::Opaque, Alpha::CutOut, Alpha::Translucent][usize::from(worst)]
    }

    /// In RGBA.
    pub fn average(&self) -> [u8; 4] {
        let (corner, _) = level_for(self.source.size().into(), f32::INFINITY);
        let [blue, green, red, alpha] = self.texels[self.index(corner + 1)];
        [red, green, blue, alpha]
    }

    fn index(&self, at: UVec2) -> usize {
        (at.y * self.width + at.x) as usize
    }

    /// Averages by area, so that odd sizes neither shift nor lose their last row.
    fn average_at(&self, corner: UVec2, from: UVec2, to: UVec2, at: UVec2) -> [u8; 4] {
        if from == to * 2 {
            let four = [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE]
                .map(|step| self.texels[self.index(corner + at * 2 + step)]);
            return std::array::from_fn(|channel| {
                (four.iter().fold(2, |sum, texel| sum + u16::from(texel[channel])) / 4) as u8
            });
        }
        let covered = |index: u32, from: u32, to: u32| {
            let start = index * from;
            let end = (index + 1) * from;
            let share = move |texel: u32| (end.min((texel + 1) * to) - start.max(texel * to)) as f32 / from as f32;
            (start / to..end.div_ceil(to)).map(move |texel| (texel, share(texel)))
        };
        let mut sum = Vec4::splat(0.5);
        for (y, height) in covered(at.y, from.y, to.y) {
            for (x, width) in covered(at.x, from.x, to.x) {
                sum += Vec4::from(self.texels[self.index(corner + UVec2::new(x, y))].map(f32::from)) * width * height;
            }
        }
        sum.to_array().map(|channel| channel as u8)
    }
}

fn places(Range { start, end }: Range<UVec2>) -> impl Iterator<Item = UVec2> {
    (start.y..end.y).flat_map(move |y| (start.x..end.x).map(move |x| UVec2::new(x, y)))
}
