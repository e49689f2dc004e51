//! What the loaders make of the editors' files.

mod blending;
pub mod ldtk;
mod refusals;
mod text;
mod tiled;
mod untidy;
