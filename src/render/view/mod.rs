//! One camera's frame. Data flows one way, and each step runs once:
//!
//! `visibility` (what of each layer is in view) → `occlusion` (which cells show) → `plan` (the draws) → `renderer`.

mod camera;
mod compositor;
mod frame_data;
mod occlusion;
mod options;
pub mod plan;
mod renderer;
mod runs;
mod style;
mod timer;
mod visibility;

pub use camera::{Camera, ScreenPos};
pub use options::{Circle, DebugView, View};
pub use renderer::ViewRenderer;
