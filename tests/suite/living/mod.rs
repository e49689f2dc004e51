//! Maps that change while a game runs: edits, terrain, rules, saving, streaming and queries.

mod editing;
mod queries;
mod rules;
mod saving;
mod streaming;
mod terrain;

use twinscape::map::*;
use twinscape::render::*;

use crate::fixtures::*;

fn cell(x: i32, y: i32) -> TilePos {
    TilePos::new(x, y)
}

fn block(x: i32, y: i32, width: u32, height: u32) -> TileRect {
    TileRect::new(cell(x, y), width, height)
}

fn rect(x: f64, y: f64, width: f64, height: f64) -> WorldRect {
    WorldRect::sized(WorldPos::new(x, y), width, height)
}

fn first_layer(map: &TileMap) -> LayerId {
    map.layers().next().unwrap().0
}

/// A layer's cells with their tiles, in order.
fn contents(map: &TileMap, layer: LayerId) -> Vec<([i32; 2], Tile)> {
    let mut cells: Vec<_> = map.cells(layer).map(|(cell, tile)| ([cell.y, cell.x], map.tile(tile).clone())).collect();
    cells.sort_by_key(|(cell, _)| *cell);
    cells
}

fn are_alike(one: &Image, other: &Image) -> bool {
    let premultiplied = |pixel: &[u8]| {
        [0, 1, 2].map(|at| u32::from(pixel[at]) * u32::from(pixel[3]) / 255).into_iter().chain([pixel[3].into()])
    };
    let [a, b] = [one, other].map(|image| image.rgba().chunks(4).flat_map(premultiplied));
    (one.width(), one.height()) == (other.width(), other.height()) && a.zip(b).all(|(a, b)| a.abs_diff(b) <= 3)
}
