//! Gives terrain, blocks, ledges and back walls the edges that their neighbours call for.

use twinscape::Result;
use twinscape::map::{TileId, TileMap, TilePos};

use super::{Roles, dice, placed, with_presence};
use crate::game::rules::layout::Layout;

/// A mask has a bit for each of these neighbours, clockwise from north.
const STEPS: [[i32; 2]; 8] = [[0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1]];
pub const SIDES: u8 = 0b0101_0101;
const EAST: u8 = 1 << 2;
const WEST: u8 = 1 << 6;

/// Tiles that join each other.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Terrain,
    Block(char),
    Ledge,
    Wall,
}

impl Family {
    pub fn of(map: &TileMap, tile: TileId) -> Option<Self> {
        let class = &map.tile_data(tile)?.class;
        Some(match class.split_once(' ').unwrap_or((class, "")) {
            ("terrain", _) | ("shallow" | "deep", "") => Self::Terrain,
            ("block", rest) => Self::Block(rest.chars().next()?),
            ("ledge", _) => Self::Ledge,
            ("wall", _) => Self::Wall,
            _ => return None,
        })
    }
}

/// What lies past the level's edge counts as the cell at the edge.
pub fn mask(layout: &Layout, cell: TilePos, joins: impl Fn(TilePos) -> bool) -> u8 {
    let [columns, rows] = layout.size();
    let near = |[x, y]: [i32; 2]| TilePos::new((cell.x + x).clamp(0, columns - 1), (cell.y + y).clamp(0, rows - 1));
    (0..).zip(STEPS).map(|(bit, step)| u8::from(joins(near(step))) << bit).sum()
}

/// A tile that fits stays as it was painted.
pub fn join(map: &mut TileMap, layout: &Layout) -> Result<()> {
    let roles: Vec<Roles> = (0..map.tilesets().len()).map(|index| Roles::of(map, index)).collect();
    for (layer, cell, id) in placed(map).collect::<Vec<_>>() {
        let Some((family, origin)) = Family::of(map, id).zip(map.tile(id).origin) else { continue };
        let presence = map.tile(id).presence;
        let is_kin = |near: TilePos| {
            let is_ground = || map.layers().filter_map(|(other, _)| map.get(other, near)).any(|it| map.tile(it).solid);
            let tile = map.get(layer, near).filter(|&tile| map.tile(tile).presence == presence);
            tile.is_some_and(|tile| Family::of(map, tile) == Some(family)) || (family == Family::Wall && is_ground())
        };
        let around = |cell: TilePos| mask(layout, cell, is_kin);
        let own = around(cell);
        let role = match family {
            Family::Terrain if own < u8::MAX => {
                // A corner counts only between two sides.
                format!("terrain {}", own & (SIDES | own.rotate_left(1) & own.rotate_right(1)))
            }
            Family::Terrain if mask(layout, cell, |near| around(near) == u8::MAX) == u8::MAX => "deep".to_owned(),
            Family::Terrain => "shallow".to_owned(),
            Family::Block(reality) => format!("block {reality} {}", own & SIDES),
            Family::Wall => format!("wall {}", own & SIDES),
            Family::Ledge => {
                let parts = [["single", "left"], ["right", "middle"]];
                format!("ledge {}", parts[usize::from(own & WEST != 0)][usize::from(own & EAST != 0)])
            }
        };
        let roles = &roles[origin.tileset];
        let variants = roles.ids(&role);
        if !variants.is_empty() && !variants.contains(&origin.id) {
            // The first variants are the plainest, and come up most.
            let mut dice = dice("variant", cell);
            let rolls = if matches!(role.as_str(), "deep") || family == Family::Wall { 4 } else { 1 };
            let variant = (0..rolls).map(|_| dice.u32(..variants.len() as u32)).min().unwrap_or(0);
            let tile = map.add_tile(with_presence(roles.tile(map, variants[variant as usize])?, presence))?;
            map.set(layer, cell, Some(tile))?;
        }
    }
    Ok(())
}
