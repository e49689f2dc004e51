//! A layer on `bevy_ecs_tilemap`, with an entity for each tile.

use bevy::prelude::*;
use bevy_ecs_tilemap::prelude::*;

use crate::workload::*;
use crate::{LayerSetup, Tilemap};

pub struct Entities(TileStorage);

impl Entities {
    /// Where cells are edited, empty ones get a hidden tile, since toggling is cheaper than spawning.
    pub fn spawn(world: &mut World, setup: &LayerSetup) -> Self {
        let &LayerSetup { workload, layer, first_tile, root, chunk, .. } = setup;
        let color = LinearRgba::from_u8_array(workload.color(layer)).into();
        let side = workload.side;
        let [width, height] = workload.sets()[workload.set_of(layer)].size.map(|pixels| pixels as f32);
        let size = TilemapSize { x: side, y: side };
        let map = world.spawn(ChildOf(root)).id();
        let mut storage = TileStorage::empty(size);
        for (x, y) in (0..side).flat_map(|y| (0..side).map(move |x| (x, y))) {
            let tile = workload.cell(layer, x, y);
            let position = TilePos { x, y: side - 1 - y };
            if tile.is_some() || workload.edits > 0 {
                let bundle = TileBundle {
                    position,
                    texture_index: TileTextureIndex(tile.map_or(0, |tile| tile - first_tile)),
                    visible: TileVisible(tile.is_some()),
                    color: TileColor(color),
                    tilemap_id: TilemapId(map),
                    ..default()
                };
                storage.set(&position, world.spawn(bundle).id());
            }
        }
        // Tiles that overlap are in the right order only if each row is a chunk, and those are sorted.
        let is_isometric = workload.look == Look::Isometric;
        let render_chunk_size = if is_isometric { UVec2::new(side, 1) } else { UVec2::splat(chunk) };
        let [left, top] = workload.place(layer, 0, side - 1).map(|pixels| pixels as f32);
        world.entity_mut(map).insert(TilemapBundle {
            map_type: if is_isometric { TilemapType::Isometric(IsoCoordSystem::Diamond) } else { TilemapType::Square },
            grid_size: TilemapGridSize { x: width, y: TILE as f32 },
            size,
            storage: storage.clone(),
            texture: TilemapTexture::Single(setup.tileset.clone()),
            tile_size: TilemapTileSize { x: width, y: height },
            transform: Transform::from_xyz(left + width / 2.0, -top - height / 2.0, 0.0),
            render_settings: TilemapRenderSettings { render_chunk_size, y_sort: is_isometric },
            ..default()
        });
        Self(storage)
    }
}

impl Tilemap for Entities {
    fn set(&mut self, world: &mut World, x: u32, y: u32, tile: Option<u32>) {
        let Some(id) = self.0.get(&TilePos { x, y: self.0.size.y - 1 - y }) else { return };
        let mut entity = world.entity_mut(id);
        if let Some(mut visible) = entity.get_mut::<TileVisible>().filter(|visible| visible.0 != tile.is_some()) {
            visible.0 = tile.is_some();
        }
        if let (Some(tile), Some(mut index)) = (tile, entity.get_mut::<TileTextureIndex>()) {
            index.0 = tile;
        }
    }
}
