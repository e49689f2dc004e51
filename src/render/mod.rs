//! Draws a [`TileMap`](crate::map::TileMap) with wgpu.
//!
//! ```
//! use twinscape::map::*;
//! use twinscape::render::*;
//!
//! let mut map = TileMap::finite(Grid::default(), 2, 1)?;
//! let red = map.add_image(Image::from_fn(32, 32, |_, _| Color::rgb(255, 0, 0))?);
//! let layer = map.add_layer("ground");
//! let tile = map.add_tile(Tile::new(red))?;
//! map.set(layer, TilePos::new(1, 0), Some(tile))?;
//!
//! let picture = Capture::new(&Gpu::software()?).picture(&map, &DynamicTiles::new(), &View::whole(&map))?;
//! assert_eq!(picture.pixel(40, 10), Color::rgb(255, 0, 0));
//! # Ok::<(), twinscape::Error>(())
//! ```

mod atlas;
mod buffer;
mod camera;
mod capture;
mod cell_texture;
mod cover;
mod dynamic;
mod dynamic_pass;
mod frame_buffer;
mod gpu;
mod layer_cache;
mod looks;
mod mips;
mod pass;
mod pipelines;
mod plan;
mod records;
mod renderer;
mod runs;
mod shaders;
mod sight;
mod snapshot;
mod stats;
#[cfg(test)]
mod tests;
mod timer;
pub(crate) mod upscale;
mod view;

pub use camera::{Camera, ScreenPos};
pub use capture::Capture;
pub(crate) use capture::Offscreen;
pub use dynamic::{DynamicTile, DynamicTiles};
pub use gpu::Gpu;
pub use pipelines::Target;
pub use renderer::Renderer;
#[cfg(feature = "window")]
pub(crate) use shaders::FILES as SHADER_FILES;
pub use snapshot::Snapshot;
pub use stats::{FrameStats, GpuTimes};
pub use view::{Circle, DebugView, View};
/// The version of wgpu that this crate is built on.
pub use wgpu;
