//! Both editors' ways of choosing tiles from what is painted, run while the game runs.

mod noise;
mod rules;
pub(crate) mod stacks;
mod wang;

pub(crate) use rules::{AutoLayer, Checker, Choice, Rule, Test};
pub(crate) use wang::{Painted, TerrainKind, TerrainSet, Transformations};
pub use wang::{Terrain, TerrainId};
