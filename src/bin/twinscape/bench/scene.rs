//! A benchmark scene on our renderer.

use super::workload::{self, Edit, Mover, TILE, TILES, Workload};
use twinscape::Result;
use twinscape::map::*;
use twinscape::profile::zone;
use twinscape::render::*;

pub struct Scene {
    workload: Workload,
    gpu: Gpu,
    renderer: Renderer,
    pub target: Offscreen,
    map: TileMap,
    layers: Vec<LayerId>,
    tiles: Vec<TileId>,
    world: hecs::World,
    dynamic: DynamicTiles,
    edits: Vec<Edit>,
}

impl Scene {
    pub fn new(gpu: &Gpu, workload: Workload, size: [u32; 2]) -> Result<Self> {
        let mut map = TileMap::finite(Grid::default(), workload.side, workload.side)?;
        let sheet = map.add_image(Image::from_rgba(TILE, 2 * TILES * TILE, workload::tileset())?);
        let picture = |index: u32| sheet.part(0, index * TILE, TILE, TILE);
        let tile = |index: u32| {
            let mut tile = Tile::new(picture(index));
            tile.b.texture = Some(picture(index + TILES).into());
            tile
        };
        let tiles: Vec<TileId> = (0..TILES).map(|index| map.add_tile(tile(index))).collect::<Result<_>>()?;
        let layers: Vec<LayerId> = (0..workload.layers).map(|index| map.add_layer(format!("layer {index}"))).collect();
        for (index, &layer) in (0..).zip(&layers) {
            for (x, y) in (0..workload.side).flat_map(|y| (0..workload.side).map(move |x| (x, y))) {
                map.set(
                    layer,
                    TilePos::new(x as i32, y as i32),
                    workload::cell(index, x, y).map(|tile| tiles[tile as usize]),
                )?;
            }
        }
        let mut world = hecs::World::new();
        world.spawn_batch((0..workload.movers).map(|index| (workload.mover(index, 0),))).for_each(drop);
        Ok(Self {
            workload,
            gpu: gpu.clone(),
            renderer: Renderer::new(gpu.device(), gpu.queue(), Offscreen::FORMAT),
            target: Offscreen::new(gpu.device(), gpu.queue(), size)?,
            map,
            layers,
            tiles,
            world,
            dynamic: DynamicTiles::new(),
            edits: Vec::new(),
        })
    }

    /// The game's own work, which is the same for every renderer and is not timed.
    pub fn simulate(&mut self, frame: u32) {
        self.edits.clear();
        self.edits.extend(self.workload.edits(frame));
        for (index, mover) in (0..).zip(self.world.query_mut::<&mut Mover>()) {
            *mover = self.workload.mover(index, frame);
        }
    }

    /// Applies the edits, copies the ECS state, draws, and waits for the GPU.
    pub fn draw(&mut self, frame: u32) -> Result<FrameStats> {
        {
            let _zone = zone("edit the map");
            for &Edit { layer, x, y, tile } in &self.edits {
                self.map.set(
                    self.layers[layer as usize],
                    TilePos::new(x as i32, y as i32),
                    tile.map(|tile| self.tiles[tile as usize]),
                )?;
            }
        }
        let [x, y] = self.workload.center(frame);
        let mut camera = Camera::new(WorldPos::new(x, y), self.target.size());
        camera.zoom = self.workload.zoom;
        let reality = if self.workload.first_tile(frame) == 0 { Reality::A } else { Reality::B };
        let mut view = View::new(camera).in_reality(reality);
        view.background = Color::BLACK;
        {
            let _zone = zone("copy ECS state");
            let movers = self.world.query_mut::<&Mover>().into_iter();
            let tiles = movers.map(|mover| {
                DynamicTile::new(self.tiles[mover.tile as usize], WorldPos::new(mover.x.into(), mover.y.into()))
            });
            self.dynamic.clear_for(&self.map, &view);
            self.dynamic.extend(self.layers[self.layers.len() - 1], tiles);
        }
        self.renderer.render(self.target.view(), &self.map, &self.dynamic, &view)?;
        let _zone = zone("wait for the GPU");
        self.gpu.finish().map(|()| self.renderer.stats())
    }
}
