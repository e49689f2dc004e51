//! What the renderer remembers about each layer, and the layers' stamps on the GPU.

use glam::Vec2;

use super::buffer::{Growing, Link};
use super::looks::{Looks, Traits};
use super::records::{RUN, Sprite};
use crate::Result;
use crate::map::{Color, Stamp, TileMap, WorldRect};

pub struct LayerFacts {
    /// Those of every tile that the layer's cells have held.
    pub traits: Traits,
    known_tiles: usize,
    /// Of these only `opaque` and `colored` hold, since a stamp can be turned and stretched.
    pub stamp_traits: Traits,
    pub first_stamp: u32,
    /// A box around each run of stamps.
    pub stamp_bounds: Vec<WorldRect>,
}

pub struct LayerCache {
    pub layers: Vec<LayerFacts>,
    pub stamp_buffer: Growing,
    known_stamps: usize,
}

impl LayerCache {
    pub fn new(link: &Link) -> Self {
        Self { layers: Vec::new(), stamp_buffer: Growing::storage(link, "stamps"), known_stamps: 0 }
    }

    pub fn forget(&mut self) {
        self.layers.clear();
        self.known_stamps = 0;
    }

    pub fn update(&mut self, link: &mut Link, map: &TileMap, looks: &Looks) -> Result<()> {
        let blank = || LayerFacts {
            traits: Traits::NONE,
            known_tiles: 0,
            stamp_traits: Traits::NONE,
            first_stamp: 0,
            stamp_bounds: Vec::new(),
        };
        self.layers.resize_with(map.layers().len(), blank);
        for (facts, (_, layer)) in self.layers.iter_mut().zip(map.layers()) {
            let new = layer.content.used.iter().skip(facts.known_tiles);
            facts.traits = new.fold(facts.traits, |all, &tile| all.with(looks.traits(tile)));
            facts.known_tiles = layer.content.used.len();
        }
        if self.known_stamps == map.stamp_edits {
            return Ok(());
        }
        let mut sprites = Vec::new();
        for (facts, (_, layer)) in self.layers.iter_mut().zip(map.layers()) {
            facts.first_stamp = sprites.len() as u32;
            sprites.extend(layer.stamps().iter().map(sprite));
            facts.stamp_traits =
                layer.stamps().iter().map(|stamp| traits(stamp, looks)).fold(Traits::NONE, Traits::with);
            let bounds = |run: &[Stamp]| WorldRect::around(run.iter().flat_map(|stamp| corners(stamp, looks)));
            facts.stamp_bounds = layer.stamps().chunks(RUN as usize).map(bounds).collect();
        }
        self.known_stamps = map.stamp_edits;
        self.stamp_buffer.mirror(link, &sprites, 0)
    }
}

fn sprite(stamp: &Stamp) -> Sprite {
    let position = stamp.position.vec();
    let axes = stamp.axes();
    Sprite {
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

fn traits(stamp: &Stamp, looks: &Looks) -> Traits {
    let own = looks.traits(stamp.tile);
    Traits { opaque: own.opaque && stamp.color.a == 255, colored: own.colored || stamp.color != Color::WHITE, ..own }
}

fn corners(stamp: &Stamp, looks: &Looks) -> [glam::DVec2; 4] {
    let outline = looks.outlines[stamp.tile.0.get() as usize];
    let own = WorldRect::new(Vec2::from(outline.low).as_dvec2(), Vec2::from(outline.high).as_dvec2());
    own.corners().map(|corner| stamp.position.vec() + stamp.axes().as_dmat2() * corner)
}
