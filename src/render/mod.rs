//! Draws a [`TileMap`](crate::map::TileMap) with wgpu.
//!
//! ```
//! use twinscape::map::*;
//! use twinscape::render::*;
//!
//! let mut map = TileMap::finite(Grid::default(), 2, 1)?;
//! let red = map.add_image(Image::from_fn(32, 32, |_, _| Color::rgb(255, 0, 0))?);
//! let tile = map.add_tile(Tile::new(red))?;
//! let layer = map.add_layer("ground");
//! map.set(layer, TilePos::new(1, 0), Some(tile))?;
//!
//! let picture = Capture::new(&Gpu::software()?).picture(&map, &DynamicTiles::new(), &View::whole(&map))?;
//! assert_eq!(picture.pixel(40, 10), Color::rgb(255, 0, 0));
//! # Ok::<(), twinscape::Error>(())
//! ```
//!
//! [`Capture`] draws into pictures, and [`Renderer`] into a texture or a pass. Both are made of three parts, which a
//! program with several views or maps holds itself:
//!
//! | part | one for each | holds |
//! | --- | --- | --- |
//! | [`RenderContext`] | device | shaders, pipelines and staging memory |
//! | [`ResidentMap`] | map | its pictures, tiles, cells and stamps |
//! | [`ViewRenderer`] | camera | what is in view, and the draws |

mod capture;
mod device;
mod light;
mod offscreen;
mod pen;
mod renderer;
mod resident;
mod sprites;
mod stats;
#[cfg(test)]
mod tests;
mod upscale;
mod view;

pub use crate::font::Font;
pub use capture::{Capture, Snapshot};
#[cfg(feature = "window")]
pub(crate) use device::gpu::{at_once, frame_label};
pub use device::{Gpu, RenderContext, Target};
pub use light::{LightQuality, Lighting};
pub use offscreen::Offscreen;
pub use pen::{Align, Panel, Pen, TextStyle};
pub use renderer::Renderer;
pub use resident::ResidentMap;
pub use sprites::{DynamicTile, DynamicTiles};
pub use stats::{FrameStats, GpuTimes};
pub use upscale::{Scaling, Upscaler};
pub use view::{Camera, Circle, DebugView, Follow, Item, Picked, ScreenPos, View, ViewRenderer};
/// The version of wgpu that this crate is built on.
pub use wgpu;
