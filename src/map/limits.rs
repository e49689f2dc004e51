//! What a map may hold. Loading refuses anything larger before it allocates for it. Later versions may raise these.

/// Cells in all layers together, counted in whole chunks of 32×32.
pub const CELLS: u64 = 1 << 28;
/// How far a cell's column or row may be from zero.
pub const COORDINATE: i32 = 1 << 24;
/// The width or height of one tile's picture, and of a grid cell, in pixels.
pub const TILE_SIDE: u32 = 4096;
/// The width or height of an image, in pixels.
pub const IMAGE_SIDE: u32 = 32_768;
/// Pixels in all of a map's images together.
pub const IMAGE_PIXELS: u64 = 1 << 28;
/// Distinct tiles, counting each flip and each animation frame.
pub const TILES: usize = 1 << 20;
/// Layers in a loaded map or world.
pub const LAYERS: usize = 1 << 16;
/// Lights that reach one view, in one reality.
pub const LIGHTS: usize = 1 << 14;
/// The radius of a light, in pixels.
pub const LIGHT_RADIUS: f64 = 16_384.0;
/// How deep elements may nest in an XML file.
pub const NESTING: usize = 64;
/// The size of any one file, in bytes.
pub const FILE_BYTES: u64 = 1 << 30;
