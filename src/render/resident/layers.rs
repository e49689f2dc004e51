//! What the renderer remembers about each layer, and the layers' stamps on the GPU.
//!
//! Each layer has its own room in one buffer. One that outgrows it moves to the end, into twice as much.

use glam::{IVec2, Vec2};
use rustc_hash::FxHashMap;

use super::edits::Edits;
use super::looks::{Looks, Needs, TileTraits};
use crate::Result;
use crate::map::{Color, Layer, Stamp, TileMap, WorldRect};
use crate::render::device::buffer::GrowableBuffer;
use crate::render::device::records::{RUN, SpriteInstance, StampEdit};
use crate::render::device::upload::Uploader;

/// Stamps in one write, which bounds the memory that an upload needs.
const UPLOADED_AT_ONCE: usize = 1 << 14;

pub struct LayerSummary {
    serial: u64,
    /// Those of every tile that the layer's cells have held.
    pub traits: TileTraits,
    known_tiles: usize,
    /// Whether every stamp that it has held is opaque, and what they need.
    pub stamps_opaque: bool,
    pub stamp_needs: Needs,
    pub first_stamp: u32,
    room: usize,
    pub stamp_runs: Vec<StampRun>,
    /// How many stamps have a flash.
    pub flashes: u32,
    known_stamps: usize,
    known_changes: u64,
}

/// The stamps that one instance draws.
pub struct StampRun {
    /// Around every place where one has been since the layer was last uploaded whole.
    pub bounds: WorldRect,
    /// A bit for each that has a flash.
    flashing: u32,
}

pub struct LayerCache {
    pub summaries: Vec<LayerSummary>,
    pub stamp_buffer: GrowableBuffer,
    /// Where the last room ends.
    end: usize,
    known_revision: u64,
    sprites: Vec<SpriteInstance>,
}

impl LayerCache {
    pub fn new(device: &wgpu::Device) -> Self {
        let stamp_buffer = GrowableBuffer::storage(device, "stamps");
        Self { summaries: Vec::new(), stamp_buffer, end: 0, known_revision: 0, sprites: Vec::new() }
    }

    pub fn forget(&mut self) {
        self.summaries.clear();
        self.end = 0;
    }

    /// Uploads many stamps at once, and lists a few as `edits`.
    pub fn update(
        &mut self,
        uploader: &mut Uploader,
        map: &TileMap,
        looks: &Looks,
        edits: &mut Vec<StampEdit>,
    ) -> Result<()> {
        self.follow_layers(map);
        let traits_changed = std::mem::replace(&mut self.known_revision, looks.revision) != looks.revision;
        self.make_room(uploader.device, map)?;
        for (summary, (_, layer)) in self.summaries.iter_mut().zip(map.layers()) {
            if traits_changed {
                summary.traits = TileTraits::NONE;
                summary.known_tiles = 0;
            }
            let new = layer.content.used.iter().skip(summary.known_tiles);
            summary.traits = new.fold(summary.traits, |all, &tile| all.with(looks.traits(tile)));
            summary.known_tiles = layer.content.used.len();

            summary.list_edits(layer, looks, edits);
            for stamps in layer.stamps()[summary.known_stamps..].chunks(UPLOADED_AT_ONCE) {
                let first = summary.known_stamps;
                self.sprites.clear();
                self.sprites.extend(stamps.iter().zip(first..).map(|(stamp, index)| summary.note(index, stamp, looks)));
                let offset = (summary.first_stamp as usize + first) * size_of::<SpriteInstance>();
                uploader.write_buffer(&self.stamp_buffer.buffer, offset as u64, bytemuck::cast_slice(&self.sprites));
                summary.known_stamps += stamps.len();
            }
            if traits_changed {
                summary.forget_stamps();
                for (index, stamp) in layer.stamps().iter().enumerate() {
                    summary.note(index, stamp, looks);
                }
                summary.known_stamps = layer.stamps().len();
            }
        }
        Ok(())
    }

    /// Gives each layer its own summary, wherever it has been moved.
    fn follow_layers(&mut self, map: &TileMap) {
        let serials = || map.layers().map(|(_, layer)| layer.content.serial);
        if !serials().eq(self.summaries.iter().map(|summary| summary.serial)) {
            let mut known: FxHashMap<u64, LayerSummary> =
                self.summaries.drain(..).map(|summary| (summary.serial, summary)).collect();
            self.summaries
                .extend(serials().map(|serial| known.remove(&serial).unwrap_or_else(|| LayerSummary::new(serial))));
        }
    }

    fn make_room(&mut self, device: &wgpu::Device, map: &TileMap) -> Result<()> {
        let counts = || map.layers().map(|(_, layer)| layer.stamps().len());
        for (summary, count) in self.summaries.iter_mut().zip(counts()).filter(|(summary, count)| *count > summary.room)
        {
            summary.move_to(&mut self.end, count.max(summary.room * 2));
        }
        if (self.end * size_of::<SpriteInstance>()) as u64 <= self.stamp_buffer.bytes() {
            return Ok(());
        }
        // A new buffer has no gaps, and near the device's limit no spare room either.
        let rooms = self.summaries.iter().map(|summary| summary.room).sum();
        let has_spare = self.stamp_buffer.fit::<SpriteInstance>(device, rooms).is_ok();
        self.end = 0;
        for (summary, count) in self.summaries.iter_mut().zip(counts()) {
            summary.move_to(&mut self.end, if has_spare { summary.room } else { count });
        }
        self.stamp_buffer.fit::<SpriteInstance>(device, self.end).map(drop)
    }
}

impl LayerSummary {
    fn new(serial: u64) -> Self {
        Self {
            serial,
            traits: TileTraits::NONE,
            known_tiles: 0,
            stamps_opaque: true,
            stamp_needs: Needs::default(),
            first_stamp: 0,
            room: 0,
            stamp_runs: Vec::new(),
            flashes: 0,
            known_stamps: 0,
            known_changes: 0,
        }
    }

    fn move_to(&mut self, end: &mut usize, room: usize) {
        self.first_stamp = *end as u32;
        self.room = room;
        *end += room;
        self.forget_stamps();
        self.stamp_runs.reserve(room.div_ceil(RUN as usize));
    }

    fn forget_stamps(&mut self) {
        self.stamps_opaque = true;
        self.stamp_needs = Needs::default();
        self.stamp_runs.clear();
        self.flashes = 0;
        self.known_stamps = 0;
    }

    /// Lists the stamps that changed, and the new ones if they are few. The rest are left to be uploaded.
    fn list_edits(&mut self, layer: &Layer, looks: &Looks, edits: &mut Vec<StampEdit>) {
        let stamps = layer.stamps();
        let seen = std::mem::replace(&mut self.known_changes, layer.content.stamps.journal.count());
        let few = Edits::FEW_STAMPS.max(stamps.len() / 2);
        let Some(changed) = layer.content.stamps.journal.since(seen).filter(|changed| changed.len() <= few) else {
            return self.forget_stamps();
        };
        let known = self.known_stamps;
        if known > 0 && stamps.len() - known <= Edits::FEW_STAMPS {
            self.known_stamps = stamps.len();
        }
        // Each edit carries the stamp's present value, so repeats of an index cannot race.
        let changed = changed.iter().map(|&index| index as usize).filter(|&index| index < known);
        // In so short a loop, the reads of scattered runs wait for memory together, and `note` finds them at hand.
        std::hint::black_box(
            changed.clone().fold(0, |all, index| all | self.stamp_runs[index / RUN as usize].flashing),
        );
        edits.extend(changed.chain(known..self.known_stamps).map(|index| StampEdit {
            sprite: self.note(index, &stamps[index], looks),
            index: self.first_stamp + index as u32,
            padding: 0,
        }));
    }

    /// Takes account of a stamp that is known or the next, and returns its record.
    fn note(&mut self, index: usize, stamp: &Stamp, looks: &Looks) -> SpriteInstance {
        let own = looks.traits(stamp.tile);
        self.stamps_opaque &= own.opaque & (stamp.color.a == 255);
        self.stamp_needs = self.stamp_needs | own.needs | Needs::COLOR.when(stamp.color != Color::WHITE);

        let bounds = stamp_bounds(stamp, looks);
        if index / RUN as usize == self.stamp_runs.len() {
            self.stamp_runs.push(StampRun { bounds, flashing: 0 });
        }
        let run = &mut self.stamp_runs[index / RUN as usize];
        run.bounds = run.bounds.union(bounds);
        let bit = index as u32 % RUN;
        self.flashes = self.flashes + u32::from(stamp.flash.a > 0) - (run.flashing >> bit & 1);
        run.flashing = run.flashing & !(1 << bit) | u32::from(stamp.flash.a > 0) << bit;
        sprite(stamp)
    }
}

fn sprite(stamp: &Stamp) -> SpriteInstance {
    let position = stamp.position.vec();
    // `floor` is a call where the processor may lack an instruction for it.
    let whole = position.as_ivec2() - IVec2::from(position.cmplt(position.as_ivec2().as_dvec2()));
    let axes = stamp.axes();
    let presence = stamp.presence.bits() << SpriteInstance::PRESENCE_SHIFT;
    SpriteInstance {
        whole: whole.into(),
        fraction: (position - whole.as_dvec2()).as_vec2().into(),
        across: axes.x_axis.into(),
        down: axes.y_axis.into(),
        state: stamp.tile.0.get() | presence | SpriteInstance::playback(stamp.once, stamp.parameter),
        color: stamp.color.packed(),
        flash: stamp.flash.packed(),
        started: stamp.started.as_millis() as u32,
    }
}

/// A box around all that a stamp can draw.
pub fn stamp_bounds(stamp: &Stamp, looks: &Looks) -> WorldRect {
    let bounds = looks.tile_bounds[stamp.tile.0.get() as usize];
    let [low, high] = [bounds.low, bounds.high].map(|corner| Vec2::from(corner).as_dvec2());
    let axes = stamp.axes().as_dmat2();
    let middle = stamp.position.vec() + axes * low.midpoint(high);
    let half = axes.abs() * (high - low) / 2.0;
    WorldRect::new(middle - half, middle + half)
}
