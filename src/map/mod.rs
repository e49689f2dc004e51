//! The tile world as plain data, with no GPU in sight.
//!
//! ```
//! use twinscape::map::*;
//!
//! let mut map = TileMap::finite(Grid::default(), 64, 64)?;
//! let stone = map.add_image(Image::from_fn(32, 32, |_, _| Color::rgb(90, 90, 110))?);
//! let bridge = map.add_tile(Tile::new(stone).only_in(Reality::B))?;
//! let ground = map.add_layer("ground");
//! map.set(ground, TilePos::new(3, 5), Some(bridge))?;
//! assert_eq!(map.get(ground, TilePos::new(3, 5)), Some(bridge));
//! # Ok::<(), twinscape::Error>(())
//! ```

pub(crate) mod cells;
mod color;
pub(crate) mod edit;
mod grid;
mod image;
mod layer;
mod light;
pub mod limits;
pub(crate) mod load;
mod material;
mod object;
pub(crate) mod origin;
mod properties;
pub(crate) mod query;
mod save;
mod stamps;
mod stream;
pub(crate) mod terrain;
pub(crate) mod tile;
mod tile_map;
mod tileset;
mod units;

pub use color::Color;
pub use grid::{Axis, Grid, Orientation, RenderOrder};
pub use image::Image;
pub use layer::{Blend, Group, IntGrid, Layer, LayerId};
pub use light::Light;
pub use load::{Aseprite, Loader, Tag};
pub(crate) use material::Program;
pub use material::{Material, MaterialId};
pub use object::{Object, Shape};
pub use properties::{Properties, Property};
pub use query::{CostGrid, Hit, Outlines};
pub use stamps::{Stamp, StampId};
pub use stream::{Member, Stream, StreamEvent};
pub use terrain::{Terrain, TerrainId};
pub use tile::{Flip, Frame, Look, Presence, Reality, Source, Texture, Tile, TileId, TileOrigin};
pub(crate) use tile_map::PenTile;
pub use tile_map::{Section, TileMap};
pub use tileset::{TileData, Tileset};
pub(crate) use units::CellRect;
pub use units::{TilePos, TileRect, WorldPos, WorldRect};
