//! Reads the image behind an LDtk level into a layer.

use std::path::Path;

use glam::{BVec2, DVec2};

use super::schema::{self, BackgroundPlacement};
use crate::Result;
use crate::map::load::builder::Builder;
use crate::map::*;

pub fn read(builder: &mut Builder, project: &Path, level: &schema::LevelInstance, bounds: WorldRect) -> Result<()> {
    let Some(name) = level.bg_rel_path.as_deref().filter(|name| !name.is_empty()) else { return Ok(()) };
    let picture = match builder.image(project, name, None) {
        Ok(picture) => picture,
        Err(cause) => return builder.faults.lost(cause),
    };
    let size = picture.extent().as_dvec2();
    let repeats = level.bg_pos.as_deref() == Some("Repeat");
    let (corner, scale, shown) = match level.bg_placement.filter(|_| !repeats) {
        Some(BackgroundPlacement { top_left_px, scale, crop_rect: [x, y, width, height] }) => {
            let scale = DVec2::from(scale);
            let shown_from = bounds.min.vec() + DVec2::from(top_left_px);
            let shown = WorldRect::new(shown_from, shown_from + DVec2::new(width, height) * scale);
            (shown_from - DVec2::new(x, y) * scale, scale, shown.intersection(bounds))
        }
        None => {
            let room = bounds.max.vec() - bounds.min.vec() - size;
            (bounds.min.vec() + room * DVec2::new(level.bg_pivot_x, level.bg_pivot_y), DVec2::ONE, bounds)
        }
    };
    let mut layer = Layer::new("background image".to_owned(), Grid::default(), CellRect::sized(1, 1));
    layer.offset = WorldPos::at(corner);
    layer.clip = Some(shown.shifted(-corner));
    builder.add_picture_layer(layer, picture, scale.as_vec2(), BVec2::splat(repeats))
}
