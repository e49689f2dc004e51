//! Freely placed tiles, kept from frame to frame, with a journal of changes for renderers to follow.

use std::hash::{Hash, Hasher};
use std::time::Duration;

use glam::{IVec2, Mat2};
use rustc_hash::FxHashMap;

use super::edit::journal::Journal;
use super::layer::Content;
use super::{Color, LayerId, Presence, TileId, TileMap, WorldPos};
use crate::Result;
use crate::error::bail;

/// A tile that is placed freely, not in a cell, and stays on the GPU until it is changed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stamp {
    /// What is drawn.
    pub tile: TileId,
    /// Where the tile's bottom left corner lies.
    pub position: WorldPos,
    /// Stretches it across and down, from `position`. A negative number flips it.
    pub scale: [f32; 2],
    /// Turns it clockwise around `position`, in degrees.
    pub rotation: f64,
    /// Multiplies the tile's colour.
    pub color: Color,
    /// Is mixed into each of its pixels, as far as this is opaque.
    pub flash: Color,
    /// The realities in which it is drawn.
    pub presence: Presence,
    /// How far below `position` its foot lies, in a [sorted](super::Layer::y_sort) layer, beside the tile's own.
    pub sort_offset: f32,
    /// The view's time at which its animation begins.
    pub started: Duration,
    /// Whether the animation stays on its last frame.
    pub once: bool,
    /// What its layer's [material](super::Material) gets as `pixel.parameter`, with 255 for 1.
    pub parameter: u8,
}

impl Stamp {
    /// The tile as it is, with its bottom left corner at `position`.
    pub const fn new(tile: TileId, position: WorldPos) -> Self {
        Self {
            tile,
            position,
            scale: [1.0; 2],
            rotation: 0.0,
            color: Color::WHITE,
            flash: Color::TRANSPARENT,
            presence: Presence::Both,
            sort_offset: 0.0,
            started: Duration::ZERO,
            once: false,
            parameter: 0,
        }
    }

    pub(crate) fn axes(&self) -> Mat2 {
        super::tile::rotation(self.rotation) * Mat2::from_diagonal(self.scale.into())
    }

    #[inline]
    pub(crate) fn check(&self) -> Result<()> {
        let WorldPos { x, y } = self.position;
        let is_finite = self.scale.iter().chain([&self.sort_offset]).all(|value| value.is_finite());
        if !(x.abs() < 1e9 && y.abs() < 1e9 && is_finite && self.rotation.is_finite()) {
            bail!("a tile is placed at ({x}, {y}) with no usable size or position");
        }
        Ok(())
    }
}

/// A stamp that can be changed and removed. It never comes to stand for another, and means nothing to another map.
#[derive(Clone, Copy, Debug, Eq)]
pub struct StampId {
    layer_serial: u64,
    serial: u64,
    /// Its layer's place and its own when it was added, which save a search until others are moved or removed.
    first_layer: LayerId,
    first_index: u32,
}

impl PartialEq for StampId {
    fn eq(&self, other: &Self) -> bool {
        (self.layer_serial, self.serial) == (other.layer_serial, other.serial)
    }
}

impl Hash for StampId {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.layer_serial, self.serial).hash(state);
    }
}

impl TileMap {
    /// Places a tile freely, in front of the layer's other static tiles.
    pub fn add_stamp(&mut self, layer: LayerId, stamp: Stamp) -> Result<()> {
        self.check_ids(layer, Some(stamp.tile))?;
        stamp.check()?;
        self.layer_mut(layer).content.stamps.push(stamp);
        Ok(())
    }

    /// As [`Self::add_stamp`], with a handle. This suits things that seldom move: a frame uploads only those that
    /// changed.
    ///
    /// ```
    /// # use twinscape::map::*;
    /// # let mut map = TileMap::infinite(Grid::default())?;
    /// # let picture = map.add_image(Image::from_fn(32, 32, |_, _| Color::WHITE)?);
    /// # let barrel = map.add_tile(Tile::new(picture))?;
    /// # let layer = map.add_layer("props");
    /// let mut stamp = Stamp::new(barrel, WorldPos::new(64.0, 96.0));
    /// let id = map.keep_stamp(layer, stamp)?;
    /// stamp.position.x += 32.0;
    /// map.set_stamp(id, stamp)?;
    /// assert_eq!(map.remove_stamp(id), Some(stamp));
    /// assert_eq!(map.stamp(id), None);
    /// # Ok::<(), twinscape::Error>(())
    /// ```
    pub fn keep_stamp(&mut self, layer: LayerId, stamp: Stamp) -> Result<StampId> {
        self.add_stamp(layer, stamp)?;
        self.layer_mut(layer).content.stamps.ready_journal();
        Ok(self.stamp_id(layer, self.layer(layer).stamps().len() - 1))
    }

    pub(crate) fn stamp_id(&self, layer: LayerId, index: usize) -> StampId {
        let Content { stamps, serial, .. } = &self.layer(layer).content;
        StampId { layer_serial: *serial, serial: stamps.serial(index), first_layer: layer, first_index: index as u32 }
    }

    /// A kept stamp, unless it has been removed.
    pub fn stamp(&self, id: StampId) -> Option<Stamp> {
        self.find_stamp(id).map(|(layer, index)| self.layer(layer).stamps()[index])
    }

    /// Replaces a kept stamp, which keeps its place among the others.
    #[inline]
    pub fn set_stamp(&mut self, id: StampId, stamp: Stamp) -> Result<()> {
        let Some((layer, index)) = self.find_stamp(id) else { bail!("the stamp has been removed") };
        self.check_ids(layer, Some(stamp.tile))?;
        stamp.check()?;
        self.layer_mut(layer).content.stamps.set(index, stamp);
        Ok(())
    }

    /// Removes a kept stamp, and returns it if it was still there.
    pub fn remove_stamp(&mut self, id: StampId) -> Option<Stamp> {
        self.find_stamp(id).map(|(layer, index)| self.layer_mut(layer).content.stamps.remove(index))
    }

    /// Removes a layer's stamps, and with them the pictures of its tile objects. Its objects stay.
    pub fn clear_stamps(&mut self, layer: LayerId) {
        let layer = self.layer_mut(layer);
        layer.content.stamps.clear();
        layer.objects.iter_mut().for_each(|object| object.picture.stamps.clear());
    }

    #[inline]
    fn find_stamp(&self, id: StampId) -> Option<(LayerId, usize)> {
        let first = self.layers.get(id.first_layer.index()).map(|layer| (id.first_layer, layer));
        let (place, layer) =
            first.into_iter().chain(self.layers()).find(|(_, layer)| layer.content.serial == id.layer_serial)?;
        let stamps = &layer.content.stamps;
        let unmoved = stamps.serials.get(id.first_index as usize) == Some(&(id.serial << 1));
        Some((place, if unmoved { id.first_index as usize } else { stamps.find(id.serial).ok()? }))
    }
}

/// The journal remembers at least half as many changes as this, or as there are stamps.
const LEAST_JOURNAL: usize = 64;

/// One layer's stamps. A removed one keeps its place, in no reality, until half are removed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stamps {
    list: Vec<Stamp>,
    /// For each, twice its serial number, and 1 more once it is removed. They ascend.
    serials: Vec<u64>,
    next_serial: u64,
    /// Those with lower serial numbers draw the layer's objects, its picture, or cells that are too large for a tile.
    derived: u64,
    removed: usize,
    /// The indices that changed, other than by being added at the end.
    pub journal: Journal<u32>,
    /// For each cell, the serial numbers of the stamps that are tiles stacked on it, as in LDtk, back to front.
    pub stacked: FxHashMap<IVec2, Vec<u64>>,
}

impl Stamps {
    pub fn list(&self) -> &[Stamp] {
        &self.list
    }

    pub fn serial(&self, index: usize) -> u64 {
        self.serials[index] >> 1
    }

    /// Says that all so far follow from something else in the layer.
    pub fn mark_derived(&mut self) {
        self.derived = self.next_serial;
    }

    pub fn is_derived(&self, index: usize) -> bool {
        self.serial(index) < self.derived
    }

    /// Those that are stacked on a cell, each with its index.
    pub fn stack(&self, cell: IVec2) -> impl DoubleEndedIterator<Item = (usize, &Stamp)> {
        let found = self.stacked.get(&cell).into_iter().flatten().filter_map(|&serial| self.find(serial).ok());
        found.map(|index| (index, &self.list[index])).filter(|(_, stamp)| stamp.presence != Presence::Neither)
    }

    /// For giving them to another map.
    pub fn tiles_mut(&mut self) -> impl Iterator<Item = &mut TileId> {
        self.list.iter_mut().map(|stamp| &mut stamp.tile)
    }

    /// Serial numbers for stamps that may be [inserted](Self::insert) later. Returns the first.
    pub fn claim_serials(&mut self, count: usize) -> u64 {
        self.next_serial += count as u64;
        self.next_serial - count as u64
    }

    /// The index of the stamp with this serial number, or where it would be.
    pub fn find(&self, serial: u64) -> Result<usize, usize> {
        self.serials.binary_search(&(serial << 1))
    }

    /// Returns its serial number.
    pub fn push(&mut self, stamp: Stamp) -> u64 {
        let serial = self.claim_serials(1);
        self.insert(self.list.len(), serial, stamp);
        serial
    }

    pub fn insert(&mut self, index: usize, serial: u64, stamp: Stamp) {
        if index < self.list.len() {
            self.journal.forget();
        }
        self.list.insert(index, stamp);
        self.serials.insert(index, serial << 1);
    }

    /// Makes room in the journal, so that changes allocate nothing.
    pub fn ready_journal(&mut self) {
        self.journal.reserve(self.journal_limit());
    }

    fn journal_limit(&self) -> usize {
        self.list.len().max(LEAST_JOURNAL)
    }

    #[inline]
    pub fn set(&mut self, index: usize, stamp: Stamp) {
        if std::mem::replace(&mut self.list[index], stamp) == stamp {
            return;
        }
        self.journal.push(index as u32, self.journal_limit());
    }

    pub fn remove(&mut self, index: usize) -> Stamp {
        let stamp = self.list[index];
        self.set(index, Stamp { presence: Presence::Neither, ..stamp });
        self.serials[index] |= 1;
        self.removed += 1;
        if self.removed > self.list.len() / 2 {
            let mut serials = self.serials.iter();
            self.list.retain(|_| serials.next().is_some_and(|serial| serial & 1 == 0));
            self.serials.retain(|serial| serial & 1 == 0);
            self.removed = 0;
            self.journal.forget();
        }
        stamp
    }

    fn clear(&mut self) {
        self.list.clear();
        self.serials.clear();
        self.stacked.clear();
        self.removed = 0;
        self.journal.forget();
    }
}
