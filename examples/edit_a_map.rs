//! Builds a map in code, edits it between two frames, and saves the second. Argument: the PNG to write.

use twinscape::map::{Color, Grid, Image, Reality, Tile, TileMap, TilePos};
use twinscape::render::{Capture, DynamicTiles, Gpu, View};

fn main() -> twinscape::Result<()> {
    let mut map = TileMap::finite(Grid::default(), 12, 4)?;
    let block =
        map.add_image(Image::from_fn(
            32,
            32,
            |x, y| if x == 0 || y < 3 { Color::WHITE } else { Color::rgb(170, 170, 170) },
        )?);

    // One tile with a colour for each reality, and one that exists only in B.
    let mut ground = Tile::new(block);
    ground.a.color = Some(Color::rgb(120, 200, 90));
    ground.b.color = Some(Color::rgb(90, 110, 230));
    let ground = map.add_tile(ground)?;
    let bridge = map.add_tile(Tile::new(block.part(0, 0, 32, 32)).only_in(Reality::B))?;

    let layer = map.add_layer("ground");
    for x in 0..12 {
        map.set(layer, TilePos::new(x, 3), Some(ground))?;
    }
    let mut capture = Capture::new(&Gpu::new()?);
    let view = View::whole(&map).in_reality(Reality::B);
    capture.picture(&map, &DynamicTiles::new(), &view)?;

    for x in 4..8 {
        map.set(layer, TilePos::new(x, 3), Some(bridge))?;
    }
    let picture = capture.picture(&map, &DynamicTiles::new(), &view)?;
    println!("four edits uploaded {} bytes", capture.stats().uploaded_tile_bytes);
    picture.save(std::env::args().nth(1).unwrap_or("edited.png".to_owned()))
}
