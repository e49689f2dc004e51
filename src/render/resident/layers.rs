//! What the renderer remembers about each layer, and the layers' stamps on the GPU.

use glam::Vec2;

use super::looks::{Looks, TileTraits};
use crate::Result;
use crate::map::{Color, Stamp, TileMap, WorldRect};
use crate::render::device::buffer::GrowableBuffer;
use crate::render::device::records::{RUN, SpriteInstance};
use crate::render::device::upload::Uploader;

pub struct LayerSummary {
    /// Those of every tile that the layer's cells have held.
    pub traits: TileTraits,
    known_tiles: usize,
    /// Of these only `opaque` and `colored` hold, since a stamp can be turned and stretched.
    pub stamp_traits: TileTraits,
    pub first_stamp: u32,
    /// A box around each run of stamps.
    pub stamp_bounds: Vec<WorldRect>,
}

pub struct LayerCache {
    pub summaries: Vec<LayerSummary>,
    pub stamp_buffer: GrowableBuffer,
    known_stamps: usize,
}

impl LayerCache {
    pub fn new(device: &wgpu::Device) -> Self {
        Self { summaries: Vec::new(), stamp_buffer: GrowableBuffer::storage(device, "stamps"), known_stamps: 0 }
    }

    pub fn forget(&mut self) {
        self.summaries.clear();
        self.known_stamps = 0;
    }

    pub fn update(&mut self, uploader: &mut Uploader, map: &TileMap, looks: &Looks) -> Result<()> {
        let blank = || LayerSummary {
            traits: TileTraits::NONE,
            known_tiles: 0,
            stamp_traits: TileTraits::NONE,
            first_stamp: 0,
            stamp_bounds: Vec::new(),
        };
        self.summaries.resize_with(map.layers().len(), blank);
        for (summary, (_, layer)) in self.summaries.iter_mut().zip(map.layers()) {
            let new = layer.content.used.iter().skip(summary.known_tiles);
            summary.traits = new.fold(summary.traits, |all, &tile| all.with(looks.traits(tile)));
            summary.known_tiles = layer.content.used.len();
        }
        if self.known_stamps == map.stamp_edits {
            return Ok(());
        }
        let mut sprites = Vec::new();
        for (summary, (_, layer)) in self.summaries.iter_mut().zip(map.layers()) {
            summary.first_stamp = sprites.len() as u32;
            sprites.extend(layer.stamps().iter().map(sprite));
            summary.stamp_traits =
                layer.stamps().iter().map(|stamp| traits(stamp, looks)).fold(TileTraits::NONE, TileTraits::with);
            let bounds = |run: &[Stamp]| WorldRect::around(run.iter().flat_map(|stamp| corners(stamp, looks)));
            summary.stamp_bounds = layer.stamps().chunks(RUN as usize).map(bounds).collect();
        }
        self.known_stamps = map.stamp_edits;
        self.stamp_buffer.mirror(uploader, &sprites, 0)
    }
}

fn sprite(stamp: &Stamp) -> SpriteInstance {
    let position = stamp.position.vec();
    let axes = stamp.axes();
    SpriteInstance {
        whole: position.floor().as_ivec2().into(),
        fraction: (position - position.floor()).as_vec2().into(),
        across: axes.x_axis.into(),
        down: axes.y_axis.into(),
        tile: stamp.tile.0.get(),
        color: stamp.color.packed(),
        presence: stamp.presence.bits(),
        padding: 0,
    }
}

fn traits(stamp: &Stamp, looks: &Looks) -> TileTraits {
    let own = looks.traits(stamp.tile);
    TileTraits {
        opaque: own.opaque && stamp.color.a == 255,
        colored: own.colored || stamp.color != Color::WHITE,
        ..own
    }
}

fn corners(stamp: &Stamp, looks: &Looks) -> [glam::DVec2; 4] {
    let bounds = looks.tile_bounds[stamp.tile.0.get() as usize];
    let own = WorldRect::new(Vec2::from(bounds.low).as_dvec2(), Vec2::from(bounds.high).as_dvec2());
    own.corners().map(|corner| stamp.position.vec() + stamp.axes().as_dmat2() * corner)
}
