//! Light and shadow.

mod files;
mod reference;
mod shadows;
mod surfaces;
mod views;

use glam::DVec2;
use twinscape::map::*;
use twinscape::render::*;

use crate::fixtures::*;

const CELL: u32 = 16;
const QUALITIES: [LightQuality; 3] = [LightQuality::Low, LightQuality::Medium, LightQuality::High];
const RED: Color = Color::rgb(255, 0, 0);

/// A white floor in the dark, with white walls where its rows have `#`.
struct Room {
    map: TileMap,
    walls: LayerId,
    things: LayerId,
    white: Source,
    wall: TileId,
    dynamic: DynamicTiles,
    view: View,
    capture: Capture,
}

impl Room {
    fn new(rows: &str) -> Self {
        let rows: Vec<&str> = rows.split_whitespace().collect();
        let [width, height] = [rows[0].len() as u32, rows.len() as u32];
        let mut map = TileMap::finite(Grid::new(Orientation::Orthogonal, CELL, CELL), width, height).unwrap();
        let white = map.add_image(Image::from_fn(CELL, CELL, |_, _| Color::WHITE).unwrap());
        let wall = map.add_tile(Tile::new(white)).unwrap();
        let [floor, walls, things] = ["floor", "walls", "things"].map(|name| map.add_layer(name));
        map.layer_mut(walls).solid = true;
        for cell in TileRect::new(TilePos::new(0, 0), width, height).iter() {
            let is_wall = rows[cell.y as usize].as_bytes()[cell.x as usize] == b'#';
            map.set(floor, cell, Some(wall)).unwrap();
            map.set(walls, cell, is_wall.then_some(wall)).unwrap();
        }
        let mut view = View::whole(&map);
        view.light = Some(Lighting::new(LightQuality::High).with_ambient([Color::BLACK; 2]));
        Self { map, walls, things, white, wall, dynamic: DynamicTiles::new(), view, capture: Capture::new(&GPU) }
    }

    fn lighting(&mut self) -> &mut Lighting {
        self.view.light.as_mut().unwrap()
    }

    fn with_lamp(mut self, x: f64, y: f64, change: impl FnOnce(&mut Light)) -> Self {
        let mut light = Light::new(WorldPos::new(x, y), Color::WHITE, 400.0);
        change(&mut light);
        self.dynamic.push_light(light);
        self
    }

    fn without_bounce(mut self) -> Self {
        self.lighting().bounce = 0.0;
        self
    }

    fn tile(&mut self, change: impl FnOnce(&mut Tile)) -> TileId {
        let mut tile = Tile::new(self.white);
        change(&mut tile);
        self.map.add_tile(tile).unwrap()
    }

    fn picture(&mut self) -> Image {
        self.capture.picture(&self.map, &self.dynamic, &self.view).unwrap()
    }

    fn green_at(&mut self, x: u32, y: u32) -> u8 {
        self.picture().pixel(x, y).g
    }
}

fn pixels(picture: &Image) -> impl Iterator<Item = (u32, u32)> + use<> {
    let width = picture.width();
    (0..picture.height()).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

fn difference(one: Color, other: Color) -> u8 {
    one.r.abs_diff(other.r).max(one.g.abs_diff(other.g)).max(one.b.abs_diff(other.b))
}

/// The most that `part` differs from `whole`, with its corner at this pixel of that.
fn furthest(part: &Image, whole: &Image, [left, top]: [u32; 2]) -> u8 {
    pixels(part).map(|(x, y)| difference(part.pixel(x, y), whole.pixel(left + x, top + y))).max().unwrap()
}

/// Coloured walls and lamps on 16 by 12 cells.
struct Scattered {
    walls: Vec<(TilePos, Color)>,
    lamps: Vec<Light>,
}

impl Scattered {
    fn new(seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let color = |random: &mut fastrand::Rng| Color::rgb(random.u8(60..), random.u8(60..), random.u8(60..));
        let cells = TileRect::new(TilePos::new(0, 0), 16, 12).iter();
        let walls: Vec<_> = cells
            .filter_map(|cell| if random.u8(..7) == 0 { Some((cell, color(&mut random))) } else { None })
            .collect();
        let mut lamps = Vec::new();
        while lamps.len() < 3 {
            let cell = TilePos::new(random.i32(0..16), random.i32(0..12));
            let [x, y] = [cell.x, cell.y].map(|index| f64::from(index * 16) + 6.0 + random.f64() * 4.0);
            let mut lamp = Light::new(WorldPos::new(x, y), color(&mut random), 90.0 + random.f64() * 120.0);
            lamp.intensity = 0.7;
            lamp.size = 2.0 + random.f64() * 10.0;
            lamps.extend(walls.iter().all(|(wall, _)| *wall != cell).then_some(lamp));
        }
        Self { walls, lamps }
    }

    fn room(&self) -> Room {
        let mut room = Room::new(&"................ ".repeat(12));
        for &(cell, color) in &self.walls {
            let tile = room.tile(|tile| tile.color = color);
            room.map.set(room.walls, cell, Some(tile)).unwrap();
        }
        self.lamps.iter().for_each(|&lamp| room.dynamic.push_light(lamp));
        room
    }
}

fn vector(point: WorldPos) -> DVec2 {
    DVec2::new(point.x, point.y)
}
