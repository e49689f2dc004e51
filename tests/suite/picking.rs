use twinscape::map::*;
use twinscape::render::*;

use crate::fixtures::*;

fn orientations() -> Vec<Orientation> {
    let staggered = [Axis::X, Axis::Y].into_iter().flat_map(|axis| {
        [(false, 0), (true, 0), (false, 8), (true, 8)].map(|(even, side)| Orientation::Staggered { axis, even, side })
    });
    staggered
        .chain([Orientation::Orthogonal, Orientation::Isometric { rows: 5 }, Orientation::Oblique { skew: [6, 0] }])
        .collect()
}

/// Whether a pixel of a 32×16 tile is well inside the outline of a cell.
fn is_inside(orientation: Orientation, x: u32, y: u32) -> bool {
    let [x, y] = [f64::from(x) + 0.5, f64::from(y) + 0.5];
    let [across, down] = [(x - 16.0).abs(), (y - 8.0).abs()];
    let reach = match orientation {
        Orientation::Staggered { axis: Axis::X, side, .. } => {
            (across + down * (16.0 - f64::from(side) / 2.0) / 8.0) / 16.0
        }
        Orientation::Staggered { side, .. } => (down + across * (8.0 - f64::from(side) / 2.0) / 16.0) / 8.0,
        Orientation::Isometric { .. } => across / 16.0 + down / 8.0,
        Orientation::Oblique { .. } => across / 9.0,
        _ => 0.0,
    };
    reach < 0.9 && across < 15.0 && down < 7.0
}

#[test]
fn the_cell_picked_at_a_pixel_is_the_one_drawn_there_in_every_orientation() {
    for orientation in orientations() {
        let mut map = TileMap::infinite(Grid::new(orientation, 32, 16)).unwrap();
        let shape = map.add_image(
            Image::from_fn(32, 16, |x, y| if is_inside(orientation, x, y) { Color::WHITE } else { CLEAR }).unwrap(),
        );
        let layer = map.add_layer("ground");
        let color = |cell: TilePos| Color::rgb((cell.x + 100) as u8, (cell.y + 100) as u8, 0);
        for cell in (0..900).map(|index| TilePos::new(index % 30 - 15, index / 30 - 15)) {
            let mut tile = Tile::new(shape);
            tile.color = color(cell);
            let id = map.add_tile(tile).unwrap();
            map.set(layer, cell, Some(id)).unwrap();
            assert_eq!(map.layer(layer).grid().cell_at(map.layer(layer).grid().center(cell)), cell);
        }
        map.layer_mut(layer).offset = WorldPos::new(5.0, -3.0);
        map.layer_mut(layer).parallax = [0.5, 1.0];
        let mut camera = Camera::new(WorldPos::new(-14.0, 6.0), [240, 120]);
        camera.zoom = 2.0;
        let picture = draw(&map, &View::new(camera));
        let drawn: Vec<(u32, u32)> = (0..240 * 120)
            .map(|index| (index % 240, index / 240))
            .filter(|&(x, y)| picture.pixel(x, y) != CLEAR)
            .collect();
        assert!(drawn.len() > 240 * 120 / 3, "{orientation:?}");
        for (x, y) in drawn {
            let cell = camera.cell_at(map.layer(layer), ScreenPos::new(f64::from(x) + 0.5, f64::from(y) + 0.5));
            assert_eq!(picture.pixel(x, y), color(cell), "{orientation:?} at ({x}, {y})");
        }
    }
}

#[test]
fn the_camera_converts_both_ways_floors_and_zooms_at_a_point() {
    let mut camera = Camera::new(WorldPos::new(32e6 + 0.25, -32e6), [640, 360]);
    let pointer = ScreenPos::new(100.0, 50.0);
    let under = camera.world_from_screen(pointer);
    camera.zoom_at(pointer, 4.0);
    assert_eq!((under, camera.screen_from_world(under)), (WorldPos::new(32e6 - 219.75, -32e6 - 130.0), pointer));
    assert_eq!(Grid::default().cell_at(WorldPos::new(-0.5, 31.9)), TilePos::new(-1, 0));
}
