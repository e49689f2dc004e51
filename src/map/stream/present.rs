//! A member that is in the map, and whether the program has changed it.

use super::transfer::Assets;
use crate::Result;
use crate::map::{Layer, Section, TileMap};

pub struct Present {
    pub member: usize,
    pub section: Section,
    pub assets: Assets,
    /// Its layers as they came, each with its count of edits, unless it came edited.
    pub pristine: Option<Vec<(Layer, u64)>>,
}

pub fn snapshot(map: &TileMap, section: usize) -> Vec<(Layer, u64)> {
    map.layers
        .iter()
        .filter(|layer| layer.came_with(section))
        .map(|layer| (layer.without_cells(), layer.content.cell_edits))
        .collect()
}

impl Present {
    pub fn is_edited(&self, map: &TileMap) -> bool {
        fn state(layer: &Layer, cell_edits: u64) -> impl PartialEq {
            let Layer { name, class, properties, groups, objects, int_grid, content, .. } = layer;
            let style = (layer.visible, layer.opacity, layer.tint, layer.blend, layer.offset, layer.parallax);
            let depth = (layer.material, layer.on_screen, layer.parallax_origin, layer.parallax_scale);
            let rules = (layer.presence, layer.solid, layer.y_sort, layer.seed, layer.shadow, layer.unlit);
            (
                name,
                class,
                properties,
                groups,
                objects,
                int_grid,
                (style, depth),
                rules,
                cell_edits,
                content.stamps.journal.count(),
                layer.stamps().len(),
            )
        }
        let Some(section) = map.find_section(&self.section) else { return false };
        let now = map
            .layers
            .iter()
            .filter(|layer| layer.came_with(section))
            .map(|layer| state(layer, layer.content.cell_edits));
        self.pristine.as_ref().is_none_or(|before| !now.eq(before.iter().map(|(layer, edits)| state(layer, *edits))))
    }

    pub fn extract(&self, map: &TileMap) -> Result<TileMap> {
        let mut own = TileMap::infinite(map.grid())?;
        if let Some(section) = map.find_section(&self.section) {
            own.copy_section(map, section, self.assets.tilesets.iter().copied(), &mut Assets::default())?;
        }
        if let Some(&Layer { grid, extent, .. }) = own.layers.last() {
            own.set_grid(grid, extent);
        }
        own.bounds = Some(self.section.bounds);
        Ok(own)
    }
}
