//! Tests of the renderer that need its insides. Those that need only its interface are in `tests/`.

mod fast_paths;
mod shaders;
mod twin;

use std::sync::LazyLock;

use super::Gpu;

static GPU: LazyLock<Gpu> = LazyLock::new(crate::support::adapter::open);
