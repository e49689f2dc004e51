//! The map as Bevy's own `TilemapChunk`s. Bevy's y points up.

use bevy::prelude::*;
use bevy::sprite_render::{AlphaMode2d, TileData, TilemapChunk, TilemapChunkTileData};

use crate::Tilemap;
use crate::workload::*;

pub struct Chunks {
    side: u32,
    across: u32,
    chunks: Vec<Entity>,
}

fn data(tile: Option<u32>) -> Option<TileData> {
    tile.map(|tile| TileData::from_tileset_index(tile as u16))
}

impl Chunks {
    pub fn spawn(world: &mut World, workload: Workload, side: u32, tileset: Handle<Image>, upper: AlphaMode2d) -> Self {
        let side = side.min(workload.side);
        let across = workload.side / side;
        let spawn = |index: u32| {
            let layer = index / across / across;
            let left = index % across * side;
            let top = index / across % across * side;
            let tiles =
                (0..side * side).map(|at| data(cell(layer, left + at % side, top + side - 1 - at / side))).collect();
            let alpha_mode = if layer == 0 { AlphaMode2d::Opaque } else { upper };
            let chunk = TilemapChunk {
                chunk_size: UVec2::splat(side),
                tile_display_size: UVec2::splat(TILE),
                tileset: tileset.clone(),
                alpha_mode,
            };
            let middle = |start: u32| ((start + side / 2) * TILE) as f32;
            world
                .spawn((
                    chunk,
                    TilemapChunkTileData(tiles),
                    Transform::from_xyz(middle(left), -middle(top), layer as f32),
                ))
                .id()
        };
        Self { side, across, chunks: (0..workload.layers * across * across).map(spawn).collect() }
    }
}

impl Tilemap for Chunks {
    fn edit(&mut self, world: &mut World, Edit { layer, x, y, tile }: Edit) {
        let side = self.side;
        let across = self.across;
        let chunk = self.chunks[((layer * across + y / side) * across + x / side) as usize];
        if let Some(mut tiles) = world.get_mut::<TilemapChunkTileData>(chunk) {
            tiles[((side - 1 - y % side) * side + x % side) as usize] = data(tile);
        }
    }

    fn roots(&self) -> Vec<Entity> {
        self.chunks.clone()
    }
}
