//! Tiled's formats. XML is first put into the shape of the JSON, so one schema and one reader serve both.
//!
//! Imports run one way: `world`, `map`, `layers`, `cells` and `objects`, `templates`, `tileset`, `gids`, `shapes`,
//! `classes`, and then the plain decoders.

mod cells;
pub(crate) mod classes;
pub(crate) mod data;
mod document;
pub(crate) mod gids;
mod isometric;
pub(crate) mod layers;
mod map;
mod objects;
pub(crate) mod schema;
mod shapes;
mod templates;
mod tileset;
mod world;
mod xml;

pub(super) use map::{MapReader, map_properties};
pub(super) use world::{WorldEntry, read_member, read_world, sized_entries};
