//! An endless world, generated in blocks around the camera and cleared behind it. Its memory stays flat however far you
//! go. The arrows steer, and Escape quits.
//!
//! Given a Tiled world or an LDtk project, it streams that instead: `cargo run --example endless -- FILE`.

use std::time::Instant;

use twinscape::input::{Action, Bindings, Chord, Input};
use twinscape::{Result, map::*, platform::*, render::*};

twinscape::actions! {
    enum Act { Left = "left", Right = "right", Up = "up", Down = "down", Quit = "escape" }
}

/// A block's side in cells, and in pixels.
const BLOCK: i32 = 16;
const PIXELS: f64 = 256.0;

/// Smooth hills from -3 to 3, which are the same whenever a place is visited.
fn height(cell: TilePos, scale: f64) -> f64 {
    let [x, y] = [cell.x, cell.y].map(|number| f64::from(number) / scale);
    (x + (y * 0.7).sin() * 1.5).sin() + (y * 1.1 + (x * 0.6).cos() * 1.3).sin() + (x * 0.37 + y * 0.29).sin()
}

fn cells_of([x, y]: [i32; 2], margin: i32) -> TileRect {
    let side = (BLOCK + 2 * margin) as u32;
    TileRect::new(TilePos::new(x * BLOCK - margin, y * BLOCK - margin), side, side)
}

struct Land {
    layers: [LayerId; 3],
    trees: Vec<TileId>,
    blocks: Vec<[i32; 2]>,
}

impl Land {
    fn new(map: &mut TileMap) -> Result<Self> {
        let props = map.tilesets()[1].clone();
        let trees =
            props.tiles.iter().filter(|(_, data)| data.class == "tree").map(|(&id, _)| map.add_tile(props.tile(id)?));
        let trees = trees.collect::<Result<_>>()?;
        let layers = ["ground", "water", "trees"].map(|name| map.find_layer(name).expect("the map has it"));
        Ok(Self { layers, trees, blocks: Vec::new() })
    }

    /// Clears the blocks that are far from `near`, and makes those in it that are missing.
    fn update(&mut self, map: &mut TileMap, near: WorldRect) -> Result<()> {
        let [min, max] =
            [near.min, near.max].map(|corner| [corner.x, corner.y].map(|pixels| (pixels / PIXELS).floor() as i32));
        let is_within = |block: &[i32; 2]| (0..2).all(|axis| (min[axis] - 1..=max[axis] + 1).contains(&block[axis]));
        for block in self.blocks.extract_if(.., |block| !is_within(block)).collect::<Vec<_>>() {
            // Painting has also mended the cells around a block, which go with it unless they are another's.
            let is_free =
                |cell: &TilePos| !self.blocks.contains(&[cell.x, cell.y].map(|number| number.div_euclid(BLOCK)));
            for cell in cells_of(block, 2).iter().filter(is_free) {
                self.layers.iter().try_for_each(|&layer| map.set(layer, cell, None))?;
            }
        }
        for block in (min[1]..=max[1]).flat_map(|y| (min[0]..=max[0]).map(move |x| [x, y])) {
            if !self.blocks.contains(&block) {
                self.blocks.push(block);
                self.generate(map, block)?;
            }
        }
        Ok(())
    }

    /// Terrain does not depend on the order of the strokes, so blocks that are painted one cell further meet
    /// without a seam.
    fn generate(&self, map: &mut TileMap, block: [i32; 2]) -> Result<()> {
        let [ground, water, trees] = self.layers;
        let [grass, path, lake] = [map.find_terrain("grass")?, map.find_terrain("path")?, map.find_terrain("water")?];
        for cell in cells_of(block, 1).iter() {
            let land = height(cell, 7.0);
            map.paint(ground, cell, if (land + 0.5).abs() < 0.05 { path } else { grass })?;
            if land < -1.3 {
                map.paint(water, cell, lake)?;
            }
            let mut luck = fastrand::Rng::with_seed((cell.x as u64) << 32 ^ cell.y as u32 as u64);
            let has_tree = land > 0.2 && luck.f64() < (height(cell, 3.0) + 1.0) / 16.0;
            map.set(trees, cell, luck.choice(&self.trees).copied().filter(|_| has_tree))?;
        }
        Ok(())
    }
}

fn main() -> Result<()> {
    let mut map = TileMap::open(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/endless/endless.tmx"))?;
    let mut land = Land::new(&mut map)?;
    let mut stream = std::env::args_os().nth(1).map(Stream::open).transpose()?;
    let mut bindings = Bindings::new(1);
    for &action in Act::ALL {
        bindings.bind(0, action, action.name().parse::<Chord>()?);
    }
    let mut input = Input::new(bindings);
    let mut window = Window::open(&WindowOptions::new("Endless", [1280, 720]))?;
    let mut camera = Camera::new(WorldPos::default(), window.size());
    camera.zoom = 2.0;
    camera.pixel_exact = true;
    let mut last = Instant::now();
    while window.pump(|event| input.push(event)) && !input.actions(0).just_pressed(Act::Quit) {
        input.tick();
        let pixels = std::mem::replace(&mut last, Instant::now()).elapsed().as_secs_f64() * 400.0;
        let [x, y] =
            [input.actions(0).axis(Act::Left, Act::Right), input.actions(0).axis(Act::Up, Act::Down)].map(f64::from);
        camera.center = camera.center.moved(x * pixels, y * pixels);
        camera.size = window.size();
        let near = camera.world_rect().inset(-64.0);
        match &mut stream {
            Some(stream) => {
                _ = stream.update(&mut map, near.inset(-256.0), |member, event| println!("{}: {event:?}", member.name))
            }
            None => land.update(&mut map, near)?,
        }
        window.show(&map, &DynamicTiles::new(), &[View::new(camera)])?;
    }
    Ok(())
}
