//! Scatters plants and props over plain terrain, wherever they hide nothing.

use std::collections::{BTreeMap, HashSet};

use twinscape::Result;
use twinscape::map::{LayerId, Reality, TileMap, TilePos};

use super::{Roles, cells_of, dice};
use crate::game::rules::CELL;
use crate::game::rules::components::Rect;
use crate::game::rules::layout::{Layout, ground};

/// Each kind in the order of placing: the chance of one in a cell that suits it, whether its ground is a row down or up,
/// and whether it keeps a cell away from things and from its own kind.
const KINDS: [(&str, f32, i32, bool); 5] = [
    ("large", 0.3, 1, true),
    ("small", 0.35, 1, true),
    ("hanging", 0.3, -1, true),
    ("turf", 0.75, 1, false),
    ("fringe", 0.45, -1, false),
];

pub fn is_one(kind: &str) -> bool {
    KINDS.iter().any(|(own, ..)| *own == kind)
}

/// The pieces of a kind, from roles such as `large stump 1 0`: each tile with its column and row.
fn pieces(roles: &Roles, kind: &str) -> Vec<Vec<([i32; 2], u32)>> {
    let mut pieces: BTreeMap<&str, Vec<([i32; 2], u32)>> = BTreeMap::new();
    for (role, ids) in &roles.0 {
        if let [own, name, column, row] = role.split(' ').collect::<Vec<_>>()[..]
            && let (true, Ok(column), Ok(row)) = (own == kind, column.parse::<u8>(), row.parse::<u8>())
        {
            pieces.entry(name).or_default().push(([column.into(), row.into()], ids[0]));
        }
    }
    pieces.into_values().collect()
}

pub fn scatter(map: &mut TileMap, layer: LayerId, layout: &Layout, roles: &Roles) -> Result<()> {
    let [_, rows] = layout.size();
    let is = |kind: u8, [x, y]: [i32; 2]| {
        (0..rows).contains(&y) && Reality::BOTH.iter().all(|&reality| layout.ground(reality, x, y) == kind)
    };
    let mut taken: HashSet<[i32; 2]> = HashSet::new();
    for (kind, chance, support, is_shy) in KINDS {
        let pieces = pieces(roles, kind);
        let margin = i32::from(is_shy);
        let mut crowded: HashSet<[i32; 2]> = HashSet::new();
        for cell in cells_of(layout).filter(|cell| is(ground::SOLID, [cell.x, cell.y + support])) {
            let mut dice = dice(kind, cell);
            if pieces.is_empty() || dice.f32() >= chance {
                continue;
            }
            let piece = &pieces[dice.u32(..pieces.len() as u32) as usize];
            let rise = if support > 0 { piece.iter().map(|([_, row], _)| *row).max().unwrap_or(0) } else { 0 };
            let places = || piece.iter().map(|&([column, row], id)| ([cell.x + column, cell.y + row - rise], id));
            let fits = |place @ [x, y]: [i32; 2]| {
                let room = Rect::new(x * CELL, y * CELL, CELL, CELL).widened(margin * CELL);
                is(ground::EMPTY, place)
                    && is(ground::SOLID, [x, cell.y + support])
                    && !(taken.contains(&place) || crowded.contains(&place))
                    && !layout.things.iter().any(|thing| thing.area.overlaps(&room))
            };
            if !places().all(|(place, _)| fits(place)) {
                continue;
            }
            for ([x, y], id) in places() {
                let tile = map.add_tile(roles.tile(map, id)?)?;
                map.set(layer, TilePos::new(x, y), Some(tile))?;
                taken.insert([x, y]);
                crowded.extend([[x - margin, y], [x + margin, y]]);
            }
        }
    }
    Ok(())
}
