//! What it costs to enter each cell, for a path finder.

use crate::map::*;
use crate::{Limit, Result};

/// The cost of entering each cell of a block. Fill it again when they change; it keeps its memory.
///
/// A cell whose middle is solid cannot be entered. Otherwise the topmost tile or layer there with a `cost` property
/// decides, and without one it is 1.
///
/// ```
/// use pathfinding::prelude::dijkstra;
/// use twinscape::map::*;
///
/// let map = TileMap::open("examples/village/village.tmx")?;
/// let mut costs = CostGrid::default();
/// let island = TilePos::new(37, 20);
/// for (reality, has_a_bridge) in [(Reality::A, false), (Reality::B, true)] {
///     costs.fill(&map, TileRect::new(TilePos::new(0, 0), 48, 36), reality)?;
///     let path = dijkstra(&TilePos::new(25, 19), |&cell| costs.successors(cell), |&cell| cell == island);
///     assert_eq!(path.is_some(), has_a_bridge);
/// }
/// # Ok::<(), twinscape::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct CostGrid {
    grid: Grid,
    block: TileRect,
    costs: Vec<Option<u32>>,
}

impl CostGrid {
    /// Reads a block of [the map's grid](TileMap::grid), counted from the map's origin.
    pub fn fill(&mut self, map: &TileMap, block: TileRect, reality: Reality) -> Result<()> {
        Limit::Cells.check(u64::from(block.width) * u64::from(block.height), limits::CELLS, "the cost grid")?;
        self.grid = map.grid();
        self.block = block;
        self.costs.clear();
        self.costs.extend(block.iter().map(|cell| {
            let middle = self.grid.center(cell);
            let existing = map
                .stack_at(middle)
                .rev()
                .filter(|&(layer, tile)| map.layer(layer).presence.and(map.tile(tile).presence).includes(reality));
            let mut properties = existing.flat_map(|(layer, tile)| {
                map.tile_data(tile).map(|data| &data.properties).into_iter().chain([&map.layer(layer).properties])
            });
            let cost = properties.find_map(|properties| properties.number("cost").ok().flatten());
            // With a little room, since the middle of a cell is often on the edge of a shape.
            let is_blocked = map.overlaps_solid(WorldRect { min: middle, max: middle }.inset(-0.25), reality);
            (!is_blocked).then(|| cost.map_or(1, |cost| cost.round() as u32))
        }));
        Ok(())
    }

    /// Nothing for a cell that is solid, or outside the block.
    pub fn cost(&self, cell: TilePos) -> Option<u32> {
        let cells = self.block.cells().filter(|cells| cells.contains(cell.vec()))?;
        let inside = (cell.vec() - cells.min).as_usizevec2();
        *self.costs.get(inside.y * self.block.width as usize + inside.x)?
    }

    /// The [neighbours](Grid::neighbors) that can be entered, with their costs, as the `pathfinding` crate's searches
    /// ask for them.
    pub fn successors(&self, cell: TilePos) -> impl Iterator<Item = (TilePos, u32)> {
        self.grid.neighbors(cell).filter_map(|next| Some((next, self.cost(next)?)))
    }

    /// All costs, row by row.
    pub fn costs(&self) -> &[Option<u32>] {
        &self.costs
    }
}
