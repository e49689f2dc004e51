//! What a game draws beyond a still map: depth, sprites, materials, text and a free camera.

mod camera;
mod depth;
mod materials;
mod pen;
mod sprites;

use std::time::Duration;

use twinscape::map::*;
use twinscape::render::*;

use crate::fixtures::*;

/// An endless map with one layer, seen from (0, 0) to (32, 32).
struct Scene {
    map: TileMap,
    layer: LayerId,
    sources: [Source; 4],
    tiles: [TileId; 4],
    dynamic: DynamicTiles,
    view: View,
    capture: Capture,
}

impl Scene {
    fn new() -> Self {
        Self::on(GRID)
    }

    fn on(grid: Grid) -> Self {
        let (mut map, sources, tiles) = blank(TileMap::infinite(grid));
        let layer = map.add_layer("things");
        let view = View::new(Camera::new(at(16, 16), [32, 32]));
        Self { map, layer, sources, tiles, dynamic: DynamicTiles::new(), view, capture: Capture::new(&GPU) }
    }

    fn picture(&mut self) -> Image {
        self.capture.picture(&self.map, &self.dynamic, &self.view).unwrap()
    }

    /// With only this dynamic tile, changed by `change`.
    fn with_sprite(&mut self, tile: TileId, position: WorldPos, change: impl FnOnce(&mut DynamicTile)) -> Image {
        let mut sprite = DynamicTile::new(tile, position);
        change(&mut sprite);
        self.dynamic.clear();
        self.dynamic.push(self.layer, sprite);
        self.picture()
    }

    fn pen(&mut self) -> Pen<'_> {
        Pen::new(&mut self.map, &mut self.dynamic, self.layer)
    }
}

fn at(x: i32, y: i32) -> WorldPos {
    WorldPos::new(x.into(), y.into())
}

fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

/// The left, top, right and bottom of what is drawn.
fn inked(picture: &Image) -> Option<[u32; 4]> {
    let places = (0..picture.height()).flat_map(|y| (0..picture.width()).map(move |x| (x, y)));
    let inked = places.filter(|&(x, y)| picture.pixel(x, y).a > 0).map(|(x, y)| [x, y, x + 1, y + 1]);
    inked.reduce(|all, one| [all[0].min(one[0]), all[1].min(one[1]), all[2].max(one[2]), all[3].max(one[3])])
}

const BAD_NUMBERS: [f64; 4] = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 1e300];
