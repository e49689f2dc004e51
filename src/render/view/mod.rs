//! One camera's frame. Data flows one way, and each step runs once:
//!
//! `visibility` (what of each layer is in view) → `occlusion` (which cells show) and `depth` (in what order) → `plan`
//! (the draws) → `renderer`.

pub mod camera;
mod compositor;
mod depth;
mod follow;
mod frame_data;
mod frustum;
mod occlusion;
mod options;
mod picking;
pub mod plan;
mod renderer;
mod runs;
mod style;
mod timer;
pub mod visibility;

pub use camera::{Camera, ScreenPos};
pub use follow::Follow;
pub use options::{Circle, DebugView, View};
pub use picking::{Item, Picked};
pub use renderer::ViewRenderer;
