//! A level in plain blocks, for a recording whose map has changed or is gone.

use crate::game::Level;
use crate::game::rules::CELL;
use crate::game::rules::layout::{Layout, ground};
use twinscape::Result;
use twinscape::map::*;

pub fn level(layout: &Layout) -> Result<Level> {
    let [columns, rows] = layout.size();
    let mut map =
        TileMap::finite(Grid::new(Orientation::Orthogonal, CELL as u32, CELL as u32), columns as u32, rows as u32)?;
    let blocks = [
        (ground::SOLID, 0..16, [110, 112, 140]),
        (ground::PHASE, 0..16, [170, 90, 200]),
        (ground::HAZARD, 9..16, [230, 80, 80]),
        (ground::LEDGE, 0..4, [190, 150, 90]),
    ];
    for (kind, span, [r, g, b]) in blocks {
        let shade = |x: u32, y: u32| {
            Color::rgba(
                r,
                g,
                b,
                if !span.contains(&y) {
                    0
                } else if x == 0 || y == span.start {
                    255
                } else {
                    190
                },
            )
        };
        let source = map.add_image(Image::from_fn(CELL as u32, CELL as u32, shade)?);
        for reality in Reality::BOTH {
            let layer = map.add_layer("blocks");
            let tile = map.add_tile(Tile::new(source).only_in(reality))?;
            let cells = (0..rows).flat_map(|y| (0..columns).map(move |x| TilePos::new(x, y)));
            cells
                .filter(|cell| layout.ground(reality, cell.x, cell.y) == kind)
                .try_for_each(|cell| map.set(layer, cell, Some(tile)))?;
        }
    }
    let layer = map.add_layer("things");
    let title = layout.level.clone();
    Ok(Level { title, features: Vec::new(), map, layout: layout.clone(), layer, files: Vec::new() })
}
