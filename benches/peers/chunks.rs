//! A layer as Bevy's own `TilemapChunk`s.

use bevy::prelude::*;
use bevy::sprite_render::{AlphaMode2d, TileData, TilemapChunk, TilemapChunkTileData};

use crate::workload::*;
use crate::{LayerSetup, Tilemap};

pub struct Chunks {
    side: u32,
    across: u32,
    color: Color,
    chunks: Vec<Entity>,
}

impl Chunks {
    pub fn spawn(world: &mut World, setup: &LayerSetup, masked: bool) -> Self {
        let &LayerSetup { workload, layer, first_tile, root, .. } = setup;
        // It packs a colour as sRGB, and uses that as it is.
        let color: Color = Srgba::from_u8_array(workload.color(layer)).into();
        let side = setup.chunk.min(workload.side);
        let mut all = Self { side, across: workload.side / side, color, chunks: Vec::new() };
        let alpha_mode = match masked && color.alpha() == 1.0 {
            _ if workload.is_opaque(layer) => AlphaMode2d::Opaque,
            true => AlphaMode2d::Mask(0.5),
            false => AlphaMode2d::Blend,
        };
        for index in 0..all.across.pow(2) {
            let left = index % all.across * side;
            let top = index / all.across * side;
            let tiles = (0..side * side).map(|at| workload.cell(layer, left + at % side, top + side - 1 - at / side));
            let tiles = tiles.map(|tile| all.data(tile.map(|tile| tile - first_tile))).collect();
            let chunk = TilemapChunk {
                chunk_size: UVec2::splat(side),
                tile_display_size: UVec2::splat(TILE),
                tileset: setup.tileset.clone(),
                alpha_mode,
            };
            let middle = |start: u32| ((start + side / 2) * TILE) as f32;
            let place = Transform::from_xyz(middle(left), -middle(top), 0.0);
            all.chunks.push(world.spawn((chunk, TilemapChunkTileData(tiles), place, ChildOf(root))).id());
        }
        all
    }

    fn data(&self, tile: Option<u32>) -> Option<TileData> {
        tile.map(|tile| TileData { color: self.color, ..TileData::from_tileset_index(tile as u16) })
    }
}

impl Tilemap for Chunks {
    fn set(&mut self, world: &mut World, x: u32, y: u32, tile: Option<u32>) {
        let side = self.side;
        let chunk = self.chunks[(y / side * self.across + x / side) as usize];
        if let Some(mut tiles) = world.get_mut::<TilemapChunkTileData>(chunk) {
            tiles[((side - 1 - y % side) * side + x % side) as usize] = self.data(tile);
        }
    }
}
