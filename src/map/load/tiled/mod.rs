//! Tiled's formats. XML is first put into the shape of the JSON, so one schema and one reader serve both.
//!
//! Imports run one way: `world`, `map`, `layers`, `objects`, `tileset`, `shapes`, and then the plain decoders.

mod data;
mod document;
mod layers;
mod map;
mod objects;
mod properties;
mod schema;
mod shapes;
mod tileset;
mod world;
mod xml;

pub(super) use map::{map_properties, read_map};
pub(super) use world::read_world;
