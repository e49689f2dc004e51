//! The map on `bevy_ecs_tilemap`, with an entity for each tile. Bevy's y points up.

use bevy::prelude::*;
use bevy_ecs_tilemap::prelude::*;

use crate::Tilemap;
use crate::workload::*;

pub struct Entities {
    side: u32,
    layers: Vec<(Entity, TileStorage)>,
}

impl Entities {
    /// Where cells are edited, empty ones get a hidden tile, since toggling is cheaper than spawning.
    pub fn spawn(world: &mut World, workload: Workload, chunk: u32, tileset: Handle<Image>) -> Self {
        let side = workload.side;
        let tile_size = TilemapTileSize { x: TILE as f32, y: TILE as f32 };
        let size = TilemapSize { x: side, y: side };
        let spawn = |layer: u32| {
            let map = world.spawn_empty().id();
            let mut storage = TileStorage::empty(size);
            for (x, y) in (0..side).flat_map(|y| (0..side).map(move |x| (x, y))) {
                let tile = cell(layer, x, y);
                let position = TilePos { x, y: side - 1 - y };
                if tile.is_some() || workload.edits > 0 {
                    let texture_index = TileTextureIndex(tile.unwrap_or(0));
                    let visible = TileVisible(tile.is_some());
                    storage.set(
                        &position,
                        world
                            .spawn(TileBundle {
                                position,
                                texture_index,
                                visible,
                                tilemap_id: TilemapId(map),
                                ..default()
                            })
                            .id(),
                    );
                }
            }
            world.entity_mut(map).insert(TilemapBundle {
                grid_size: tile_size.into(),
                size,
                storage: storage.clone(),
                texture: TilemapTexture::Single(tileset.clone()),
                tile_size,
                anchor: TilemapAnchor::TopLeft,
                transform: Transform::from_xyz(0.0, 0.0, layer as f32),
                render_settings: TilemapRenderSettings { render_chunk_size: UVec2::splat(chunk), ..default() },
                ..default()
            });
            (map, storage)
        };
        Self { side, layers: (0..workload.layers).map(spawn).collect() }
    }
}

impl Tilemap for Entities {
    fn edit(&mut self, world: &mut World, Edit { layer, x, y, tile }: Edit) {
        let Some(id) = self.layers[layer as usize].1.get(&TilePos { x, y: self.side - 1 - y }) else { return };
        let mut entity = world.entity_mut(id);
        if let Some(mut visible) = entity.get_mut::<TileVisible>().filter(|visible| visible.0 != tile.is_some()) {
            visible.0 = tile.is_some();
        }
        if let (Some(tile), Some(mut index)) = (tile, entity.get_mut::<TileTextureIndex>()) {
            index.0 = tile;
        }
    }

    fn roots(&self) -> Vec<Entity> {
        self.layers.iter().map(|(map, _)| *map).collect()
    }
}
