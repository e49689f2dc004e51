//! A benchmark scene on our renderer.

use std::time::Duration;

use super::workload::{
    AMBIENT, Delivery, Edit, FRAME_MS, GROUP, Lamp, Look, Mover, SCREEN, SOURCE, STEPS, TILE, Workload,
};
use twinscape::Result;
use twinscape::map::*;
use twinscape::profile::zone;
use twinscape::render::*;

/// One in so many kept sprites moves in a frame.
const KEPT_PERIOD: u32 = 100;
const AMBIENT_COLOR: Color = Color::WHITE.with_alpha((AMBIENT * 255.0) as u8);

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
    edits: Vec<(LayerId, TilePos, Option<TileId>)>,
    kept: Vec<StampId>,
    moved: Vec<(StampId, Mover)>,
    lights: Vec<Light>,
    views: Vec<View>,
}

fn add_tiles(map: &mut TileMap, workload: Workload) -> Result<Vec<TileId>> {
    let ([width, height], pixels) = workload.sheet();
    let sheet = map.add_image(Image::from_rgba(width, height, pixels)?);
    let pictures: Vec<Source> =
        workload.pictures().into_iter().map(|[x, y, width, height]| sheet.part(x, y, width, height)).collect();
    let tile = |index: usize| {
        let mut tile = Tile::new(pictures[index]);
        tile.b.texture = pictures.get(index + GROUP as usize).filter(|_| workload.switches).map(|&other| other.into());
        if workload.is_animated(index as u32) {
            let frame = |&source: &Source| Frame { source, milliseconds: STEPS * FRAME_MS };
            tile.texture.frames = pictures[index..][..STEPS as usize].iter().map(frame).collect();
        }
        tile
    };
    (0..pictures.len()).map(|index| map.add_tile(tile(index))).collect()
}

fn stamp(tiles: &[TileId], mover: Mover) -> Stamp {
    Stamp::new(tiles[mover.tile as usize], WorldPos::new(mover.x.into(), f64::from(mover.y) + f64::from(TILE)))
}

fn light(Lamp { x, y, radius, color: [red, green, blue], intensity }: Lamp) -> Light {
    let mut light = Light::new(WorldPos::new(x.into(), y.into()), Color::rgb(red, green, blue), radius.into());
    light.intensity = intensity;
    light.size = SOURCE.into();
    light
}

impl Scene {
    pub fn new(gpu: &Gpu, workload: Workload) -> Result<Self> {
        let grid = match workload.look {
            Look::Isometric => Grid::new(Orientation::Isometric { rows: workload.side }, 2 * TILE, TILE),
            _ => Grid::default(),
        };
        let mut map = TileMap::finite(grid, workload.side, workload.side)?;
        let tiles = add_tiles(&mut map, workload)?;
        let layers: Vec<LayerId> = (0..workload.layers).map(|index| map.add_layer(format!("layer {index}"))).collect();
        for (index, &id) in (0..).zip(&layers) {
            let [red, green, blue, alpha] = workload.color(index);
            let layer = map.layer_mut(id);
            layer.tint = Color::rgb(red, green, blue);
            layer.opacity = f32::from(alpha) / 255.0;
            layer.parallax = [workload.parallax(index); 2];
            layer.solid = workload.is_walls(index);
            layer.offset.y = -workload.lift(index);
            layer.y_sort = (workload.sorted && index + 1 == workload.layers).then_some(0);
            for (x, y, tile) in workload.cells(index) {
                map.set(id, TilePos::new(x as i32, y as i32), Some(tiles[tile as usize]))?;
            }
        }
        let mut world = hecs::World::new();
        let mut kept = Vec::new();
        for mover in workload.all_movers(0) {
            match workload.delivery {
                Delivery::Kept => kept.push(map.keep_stamp(layers[layers.len() - 1], stamp(&tiles, mover))?),
                _ => drop(world.spawn((mover,))),
            }
        }
        Ok(Self {
            workload,
            gpu: gpu.clone(),
            renderer: Renderer::new(gpu.device(), gpu.queue(), Offscreen::FORMAT),
            target: Offscreen::new(gpu.device(), gpu.queue(), SCREEN)?,
            map,
            layers,
            tiles,
            world,
            dynamic: DynamicTiles::new(),
            edits: Vec::new(),
            kept,
            moved: Vec::new(),
            lights: Vec::new(),
            views: Vec::new(),
        })
    }

    /// The game's own work, which is the same for every renderer and is not timed.
    pub fn simulate(&mut self, frame: u32) {
        let workload = self.workload;
        self.edits.clear();
        self.edits.extend(workload.edits(frame).map(|Edit { layer, x, y, tile }| {
            (self.layers[layer as usize], TilePos::new(x as i32, y as i32), tile.map(|tile| self.tiles[tile as usize]))
        }));
        for (index, mover) in (0..).zip(self.world.query_mut::<&mut Mover>()) {
            *mover = workload.mover(index, frame);
        }
        let moving = (frame % KEPT_PERIOD..self.kept.len() as u32).step_by(KEPT_PERIOD as usize);
        self.moved.clear();
        self.moved.extend(moving.map(|index| (self.kept[index as usize], workload.mover(index, frame))));
        self.lights.clear();
        self.lights.extend((0..workload.lights).map(|index| light(workload.lamp(index, frame))));

        let [x, y] = workload.center(frame);
        let size = SCREEN.map(|side| side / workload.split);
        self.views.clear();
        self.views.extend((0..workload.split.pow(2)).map(|index| {
            let [across, down] = [index % workload.split, index / workload.split];
            let mut camera = Camera::new(WorldPos::new(x + f64::from(across * 1100), y + f64::from(down * 700)), size);
            camera.zoom = workload.zoom;
            let mut view = View::new(camera).in_reality(if workload.is_in_b(frame) { Reality::B } else { Reality::A });
            view.background = Color::BLACK;
            view.light =
                (workload.lights > 0).then_some(Lighting::new(LightQuality::Medium).with_ambient([AMBIENT_COLOR; 2]));
            view.time = Duration::from_millis((frame * FRAME_MS + 1).into());
            if workload.split > 1 { view.at([across * size[0], down * size[1]]) } else { view }
        }));
    }

    /// Applies the edits, copies the ECS state, draws, and waits for the GPU.
    pub fn draw(&mut self) -> Result<FrameStats> {
        {
            let _zone = zone("edit the map");
            self.edits.iter().try_for_each(|&(layer, cell, tile)| self.map.set(layer, cell, tile))?;
            self.moved.iter().try_for_each(|&(id, mover)| self.map.set_stamp(id, stamp(&self.tiles, mover)))?;
        }
        {
            let _zone = zone("copy ECS state");
            let movers = self.world.query_mut::<&Mover>().into_iter();
            let tiles = movers.map(|mover| {
                DynamicTile::new(self.tiles[mover.tile as usize], WorldPos::new(mover.x.into(), mover.y.into()))
            });
            match self.workload.delivery {
                Delivery::Culled => self.dynamic.clear_for(&self.map, &self.views[0]),
                _ => self.dynamic.clear(),
            }
            self.dynamic.extend(self.layers[self.layers.len() - 1], tiles);
            self.lights.iter().for_each(|&light| self.dynamic.push_light(light));
        }
        self.renderer.render_views(self.target.view(), &self.map, &self.dynamic, &self.views)?;
        let _zone = zone("wait for the GPU");
        self.gpu.finish().map(|()| self.renderer.stats())
    }
}
