//! The table that gives each tile its two looks on the GPU. Entry 0 is the empty cell.

use std::ops::BitOr;

use glam::{UVec2, Vec2, Vec4};

use super::atlas::Atlas;
use super::mips::Alpha;
use crate::Result;
use crate::map::edit::looks::LookEdit;
use crate::map::{Color, Reality, Source, Texture, Tile, TileId, TileMap};
use crate::render::device::buffer::GrowableBuffer;
use crate::render::device::records::{LookRecord, TileBounds, pair};
use crate::render::device::table::Table;
use crate::render::device::texture;
use crate::render::device::upload::Uploader;

/// In [`Looks::fills`], the bit after those of the two realities.
pub const FILLED_BIT: u32 = 2;

const SPARE_FRAMES: usize = 1024;

/// What holds for a tile, or for all of a layer's tiles, in every reality and frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TileTraits {
    /// A box around everything drawn, from the anchor.
    pub low: Vec2,
    pub high: Vec2,
    /// The smallest and largest picture.
    pub least_source: UVec2,
    pub most_source: UVec2,
    /// Whether every quad is that whole box, upright.
    pub fills_box: bool,
    /// Whether every picture is opaque.
    pub opaque: bool,
    /// Whether every tile shows in both realities.
    pub everywhere: bool,
    pub animated: bool,
    pub needs: Needs,
}

/// What the pixels of some tiles need of a shader, as bits.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Needs(u8);

impl Needs {
    pub const ALL: Self = Self(u8::MAX);
    /// A colour other than white.
    pub const COLOR: Self = Self(1);
    /// Pixels that are neither opaque nor clear.
    pub const TRANSLUCENCY: Self = Self(2);
    /// A page of the atlas after the first.
    pub const PAGES: Self = Self(4);
    /// In a lit view, a light of its own and a normal map.
    pub const GLOW: Self = Self(8);
    pub const NORMALS: Self = Self(16);

    pub fn when(self, holds: bool) -> Self {
        Self(self.0 * u8::from(holds))
    }

    /// Whether it has any of these.
    pub fn has(self, needs: Self) -> bool {
        self.0 & needs.0 != 0
    }
}

impl BitOr for Needs {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl TileTraits {
    /// Those of drawing nothing.
    pub const NONE: Self = Self {
        low: Vec2::INFINITY,
        high: Vec2::NEG_INFINITY,
        least_source: UVec2::MAX,
        most_source: UVec2::ZERO,
        fills_box: true,
        opaque: true,
        everywhere: true,
        animated: false,
        needs: Needs(0),
    };

    pub fn draws(&self) -> bool {
        self.low.is_finite()
    }

    pub fn with(self, other: Self) -> Self {
        let same_box = !self.draws() || !other.draws() || (self.low, self.high) == (other.low, other.high);
        Self {
            low: self.low.min(other.low),
            high: self.high.max(other.high),
            least_source: self.least_source.min(other.least_source),
            most_source: self.most_source.max(other.most_source),
            fills_box: self.fills_box && other.fills_box && same_box,
            opaque: self.opaque && other.opaque,
            everywhere: self.everywhere && other.everywhere,
            animated: self.animated || other.animated,
            needs: self.needs | other.needs,
        }
    }
}

pub struct Looks {
    pub atlas: Atlas,
    pub still_table: Table<LookRecord>,
    pub frame_table: Table<LookRecord>,
    pub bounds_buffer: GrowableBuffer,
    stills: Vec<LookRecord>,
    frames: Vec<LookRecord>,
    pub tile_bounds: Vec<TileBounds>,
    traits: Vec<TileTraits>,
    /// For each entry, a bit for each reality in which it is there and opaque, and then one unless it is empty.
    pub fills: Vec<u8>,
    /// Those of every tile that the table has had.
    pub needs: Needs,
    /// Changes when the traits of a known tile may have.
    pub revision: u64,
    known_edits: u64,
}

impl Looks {
    pub fn new(device: &wgpu::Device) -> Self {
        Self {
            atlas: Atlas::new(device),
            still_table: Table::new(device, "looks of tiles"),
            frame_table: Table::new(device, "animation frames"),
            bounds_buffer: GrowableBuffer::storage(device, "bounds of tiles"),
            stills: Vec::new(),
            frames: Vec::new(),
            tile_bounds: Vec::new(),
            traits: Vec::new(),
            fills: Vec::new(),
            needs: Needs::default(),
            revision: 0,
            known_edits: 0,
        }
    }

    pub fn gpu_bytes(&self) -> u64 {
        texture::bytes(&self.atlas.view)
            + self.still_table.bytes()
            + self.frame_table.bytes()
            + self.bounds_buffer.bytes()
    }

    /// Forgets the map, so that the next update starts anew.
    pub fn forget(&mut self) {
        self.stills.clear();
        self.frames.clear();
        self.tile_bounds.clear();
        self.traits.clear();
        self.fills.clear();
        self.needs = Needs::default();
        self.revision += 1;
    }

    pub fn traits(&self, tile: TileId) -> TileTraits {
        self.traits[tile.index()]
    }

    /// Those of the tiles with these ids. They are looked at only if some tile needs more than the least.
    pub fn needs_of(&self, tiles: impl Iterator<Item = u32>) -> Needs {
        if !self.needs.has(Needs::PAGES | Needs::COLOR) {
            return self.needs;
        }
        tiles.fold(Needs::default(), |all, tile| all | self.traits[tile as usize - 1].needs)
    }

    pub fn animated(&self) -> bool {
        !self.frames.is_empty()
    }

    /// The average colour of a tile, premultiplied. For an animation, that of its first frame.
    pub fn swatch(&self, tile: TileId, reality: Reality) -> Vec4 {
        let still = &self.stills[tile.index() * 2 + 2 + reality as usize];
        let look = if still.frame_count > 0 { &self.frames[still.first_frame as usize] } else { still };
        Vec4::from(look.swatch.to_le_bytes().map(f32::from)) / 255.0
    }

    /// From now on, pictures come with their normal maps.
    pub fn want_normals(&mut self, map: &TileMap) {
        if !std::mem::replace(&mut self.atlas.with_normals, true) && map.images.iter().any(|it| it.normals.is_some()) {
            self.forget();
        }
    }

    /// Uploads the tiles that the map has gained, and those that have changed.
    pub fn update(&mut self, uploader: &mut Uploader, map: &TileMap) -> Result<()> {
        let edits = map.look_edits.since(std::mem::replace(&mut self.known_edits, map.look_edits.count()));
        if self.traits.len() == map.tiles().len() && edits.is_some_and(<[_]>::is_empty) {
            return Ok(());
        }
        let changed = edits.filter(|_| !self.traits.is_empty()).map(|edits| self.refresh(uploader, map, edits));
        let new = &map.tiles()[self.traits.len()..];
        // A changed animation leaves its old frames behind.
        let changed = changed.filter(|_| self.frames.len() <= 2 * map.frame_count + SPARE_FRAMES).filter(|changed| {
            self.atlas.add(uploader, map, changed.iter().map(|&index| &map.tiles()[index]).chain(new))
        });
        if changed.is_none() {
            self.atlas.repack(uploader, map)?;
            self.forget();
        }
        let known_frames = self.frames.len();
        let known = self.tile_bounds.len();
        let first_new = self.traits.len();
        self.traits.resize(map.tiles().len(), TileTraits::NONE);
        self.stills.resize(self.traits.len() * 2 + 2, LookRecord::default());
        self.tile_bounds.resize(self.traits.len() + 1, TileBounds::default());
        self.fills.resize(self.traits.len() + 1, 0);
        (first_new..self.traits.len()).for_each(|index| self.describe(index, &map.tiles()[index]));
        self.still_table.mirror(uploader, &self.stills, known * 2)?;
        self.bounds_buffer.mirror(uploader, &self.tile_bounds, known)?;
        for index in changed.into_iter().flatten() {
            let before = (self.traits[index], self.fills[index + 1]);
            self.describe(index, &map.tiles()[index]);
            self.revision += u64::from(before != (self.traits[index], self.fills[index + 1]));
            self.still_table.write(uploader, &self.stills, index * 2 + 2..index * 2 + 4);
            self.bounds_buffer.write(uploader, &self.tile_bounds, index + 1..index + 2);
        }
        self.frame_table.mirror(uploader, &self.frames, known_frames)
    }

    /// Uploads changed pixels, and returns the indices of the known tiles that the edits have changed.
    fn refresh(&mut self, uploader: &mut Uploader, map: &TileMap, edits: &[LookEdit]) -> Vec<usize> {
        let mut changed = Vec::new();
        let mut parts = Vec::new();
        for edit in edits {
            match *edit {
                LookEdit::Tile(id) => changed.extend(Some(id.index()).filter(|&index| index < self.traits.len())),
                LookEdit::Pixels(part) => parts.push(part),
                LookEdit::Image(image) => self.atlas.forget(image),
            }
        }
        if !parts.is_empty() {
            self.atlas.refresh(uploader, map, &parts);
            let shows_any = |index: &usize| {
                map.tiles()[*index].sources().any(|source| parts.iter().any(|part| part.overlaps(source)))
            };
            changed.extend((0..self.traits.len()).filter(shows_any));
        }
        changed.sort_unstable();
        changed.dedup();
        changed
    }

    /// Fills in all that is kept of the tile at `index` of the map's table.
    fn describe(&mut self, index: usize, tile: &Tile) {
        let mut traits = TileTraits::NONE;
        let mut opaque_in = 0;
        for reality in Reality::BOTH {
            let mut own = TileTraits::NONE;
            let look = tile
                .look(reality)
                .map(|(texture, color)| self.add_look(tile, texture, [color, tile.glow_in(reality)], &mut own));
            opaque_in |= u8::from(own.draws() && own.opaque) << reality as u8;
            traits = traits.with(TileTraits { everywhere: own.draws(), ..own });
            self.stills[index * 2 + 2 + reality as usize] = look.unwrap_or_default();
        }
        let (low, high) = if traits.draws() { (traits.low, traits.high) } else { Default::default() };
        self.tile_bounds[index + 1] =
            TileBounds { low: low.into(), high: high.into(), size: tile.natural_size().into() };
        self.traits[index] = traits;
        self.needs = self.needs | traits.needs;
        self.fills[index + 1] = opaque_in | 1 << FILLED_BIT;
    }

    fn add_look(&mut self, tile: &Tile, texture: &Texture, colors: [Color; 2], traits: &mut TileTraits) -> LookRecord {
        let mut look = |source: Source| {
            let (look, own) = picture(&self.atlas, tile, texture, source, colors);
            *traits = traits.with(own);
            look
        };
        if texture.frames.is_empty() {
            return look(texture.source);
        }
        let first = self.frames.len();
        let mut end: u32 = 0;
        for frame in &texture.frames {
            end = if frame.milliseconds == 0 { u32::MAX } else { end.saturating_add(frame.milliseconds) };
            self.frames.push(LookRecord { milliseconds: end, ..look(frame.source) });
        }
        traits.animated = true;
        LookRecord {
            first_frame: first as u32,
            frame_count: texture.frames.len() as u32,
            milliseconds: end,
            ..LookRecord::default()
        }
    }
}

fn picture(
    atlas: &Atlas,
    tile: &Tile,
    texture: &Texture,
    source: Source,
    [color, glow]: [Color; 2],
) -> (LookRecord, TileTraits) {
    let slot = atlas.slot(source);
    let normals = atlas.normals(source);
    let glow = u32::from_le_bytes(glow.premultiplied().map(|channel| (channel * 255.0).round() as u8)) << 8;
    let placed = tile.anchor_from_unit(texture, source);
    let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|unit| placed.transform_point2(unit));
    let look = LookRecord {
        origin: placed.translation.into(),
        across: placed.matrix2.x_axis.into(),
        down: placed.matrix2.y_axis.into(),
        corner: pair(slot.corner.x, slot.corner.y),
        size: pair(source.width, source.height),
        pages: pair(slot.page, normals.map_or(0, |normals| normals.page + 1)),
        normal_corner: normals.map_or(0, |normals| pair(normals.corner.x, normals.corner.y)),
        swatch: u32::from_le_bytes(std::array::from_fn(|at| {
            (f32::from(slot.average[at]) * color.premultiplied()[at]).round() as u8
        })),
        color: color.packed(),
        flip_and_glow: glow
            | u32::from(tile.flip.diagonal)
            | u32::from(tile.flip.horizontal) << 1
            | u32::from(tile.flip.vertical) << 2,
        ..LookRecord::default()
    };
    let traits = TileTraits {
        low: corners.into_iter().fold(Vec2::INFINITY, Vec2::min),
        high: corners.into_iter().fold(Vec2::NEG_INFINITY, Vec2::max),
        least_source: source.size().into(),
        most_source: source.size().into(),
        fills_box: tile.flip.sixths == 0 && (!tile.flip.diagonal || source.width == source.height),
        opaque: slot.alpha == Alpha::Opaque && color.a == 255,
        everywhere: true,
        animated: false,
        needs: Needs::PAGES.when(slot.page > 0)
            | Needs::COLOR.when(color != Color::WHITE)
            | Needs::GLOW.when(glow != 0)
            | Needs::NORMALS.when(normals.is_some())
            | Needs::TRANSLUCENCY.when(slot.alpha == Alpha::Translucent),
    };
    (look, traits)
}
