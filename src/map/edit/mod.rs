//! Changes to a map beyond single cells. Each leaves a trace from which a renderer uploads only what changed.

pub(crate) mod journal;
mod layers;
pub(crate) mod looks;
mod regions;
