//! Turns global tile ids into tiles, or says why there is none.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use crate::Error;
use crate::map::load::faults::Faults;
use crate::map::*;

const FLIP_HORIZONTAL: u32 = 1 << 31;
const FLIP_VERTICAL: u32 = 1 << 30;
const FLIP_DIAGONAL: u32 = 1 << 29;
const TURN_120: u32 = 1 << 28;

/// What only the reader needs to know of a tileset.
pub struct TilesetStyle {
    /// Its place in [`TileMap::tilesets`].
    pub index: usize,
    /// The longest side of any tile.
    pub longest_side: u32,
    /// The tiles' properties without the defaults of their classes, which an object may replace.
    pub own_properties: HashMap<u32, Properties>,
    /// The tiles that need an image that could not be read.
    pub lost_tiles: HashMap<u32, Error>,
}

/// Why an id gives no tile.
#[derive(Clone)]
pub enum Absence {
    Stale(u32),
    Lost(Error),
    /// Its tileset has already said why.
    Reported,
}

impl Absence {
    /// The same, where the file at `path` is what led to it.
    pub fn through(self, path: &Path) -> Self {
        if let Self::Lost(cause) = self { Self::Lost(Error::file(path, cause)) } else { self }
    }

    pub fn report(self, faults: &mut Faults, is_visible: bool) {
        match self {
            Self::Stale(id) => faults.stale(format_args!("no tileset has tile id {id}")),
            Self::Lost(cause) if is_visible => faults.needed(cause),
            Self::Lost(_) | Self::Reported => {}
        }
    }
}

/// A tileset that a file lists.
pub type Listed = Result<Arc<TilesetStyle>, Absence>;

/// Tilesets with their first global ids, in rising order.
pub struct GidTable(Vec<(u32, Listed)>);

impl GidTable {
    pub fn new(mut tilesets: Vec<(u32, Listed)>) -> Self {
        tilesets.sort_by_key(|(first, _)| *first);
        Self(tilesets)
    }

    /// The tile that a global id names, and its tileset. On hexagonal layers two of the flags mean turns.
    pub fn tile(&self, map: &TileMap, gid: u32, hexagonal: bool) -> Result<(Tile, &TilesetStyle), Absence> {
        let number = without_flags(gid);
        let (first, listed) =
            self.0[..self.0.partition_point(|(first, _)| *first <= number)].last().ok_or(Absence::Stale(number))?;
        let style = listed.as_ref().map_err(Absence::clone)?;
        let id = number - first;
        if let Some(cause) = style.lost_tiles.get(&id) {
            return Err(Absence::Lost(cause.clone()));
        }
        let tileset = &map.tilesets[style.index];
        tileset.source(id).map_err(|_| Absence::Stale(number))?;
        let mut tile = tileset.tile(id).map_err(|_| Absence::Reported)?;
        let has = |flag: u32| gid & flag != 0;
        tile.flip = Flip {
            horizontal: has(FLIP_HORIZONTAL),
            vertical: has(FLIP_VERTICAL),
            diagonal: has(FLIP_DIAGONAL) && !hexagonal,
            sixths: if hexagonal { u8::from(has(FLIP_DIAGONAL)) + 2 * u8::from(has(TURN_120)) } else { 0 },
        };
        Ok((tile, style))
    }
}

/// The flags for a flip, unless a layer of this kind has none for it.
pub fn flags(flip: Flip, hexagonal: bool) -> Option<u32> {
    // Half a turn is both mirrors.
    let is_inverted = flip.sixths % 6 >= 3;
    let turn = match (flip.diagonal, flip.sixths % 3, hexagonal) {
        (false, 0, _) => 0,
        (true, 0, false) | (false, 1, true) => FLIP_DIAGONAL,
        (false, 2, true) => TURN_120,
        _ => return None,
    };
    Some(
        turn | (FLIP_HORIZONTAL * u32::from(flip.horizontal != is_inverted))
            | (FLIP_VERTICAL * u32::from(flip.vertical != is_inverted)),
    )
}

pub fn without_flags(gid: u32) -> u32 {
    gid & (TURN_120 - 1)
}

/// Whether a global id, whatever its flags, means an empty cell.
pub fn is_empty(gid: u32) -> bool {
    without_flags(gid) == 0
}
