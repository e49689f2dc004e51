//! What one device shares among all maps and views.

pub mod bindings;
pub mod buffer;
mod context;
pub mod gpu;
pub mod pass;
pub mod pipelines;
pub mod readback;
pub mod records;
pub mod shaders;
pub mod table;
pub mod texture;
pub mod upload;

pub use context::RenderContext;
pub use gpu::Gpu;
pub use pipelines::Target;
