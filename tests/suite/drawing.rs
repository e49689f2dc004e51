//! The tile world and the renderer, on maps made in code.

use twinscape::Error;
use twinscape::map::*;
use twinscape::render::*;

use crate::fixtures::*;

fn at(x: i32) -> TilePos {
    TilePos::new(x, 0)
}

#[test]
fn a_cell_holds_a_tile_for_each_layer_and_setting_replaces() {
    let (mut map, sources, tiles) = blank(TileMap::finite(GRID, 2, 1));
    let [back, front] = ["back", "front"].map(|name| map.add_layer(name));
    for (layer, tile) in [(back, 0), (front, 1), (front, 2)] {
        map.set(layer, at(1), Some(tiles[tile])).unwrap();
    }
    assert_eq!(map.stack(at(1)).collect::<Vec<_>>(), [(back, tiles[0]), (front, tiles[2])]);
    assert_eq!(map.add_tile(Tile::new(sources[1])), Ok(tiles[1]));
    assert!(matches!(map.set(back, at(2), None), Err(Error::OutsideMap { x: 2, y: 0, .. })));
    assert_eq!(row(&whole(&map)), [CLEAR, COLORS[2]]);
}

#[test]
fn each_reality_falls_back_to_the_defaults_and_absence_is_not_texture_zero() {
    let (mut map, sources, _) = blank(TileMap::finite(GRID, 4, 1));
    let mut tiles = [0; 4].map(|_| Tile::new(sources[1]));
    tiles[0].b.texture = Some(sources[0].into());
    tiles[1].a.color = Some(Color::rgb(0, 255, 0));
    tiles[2].presence = Presence::Only(Reality::B);
    tiles[3].visible = false;
    let layer = map.add_layer("ground");
    for (tile, x) in tiles.into_iter().zip(0..) {
        let id = map.add_tile(tile).unwrap();
        map.set(layer, at(x), Some(id)).unwrap();
    }
    let mut capture = Capture::new(&GPU);
    let view = View::whole(&map);
    let mut drawn = |view: View| {
        (row(&capture.picture(&map, &DynamicTiles::new(), &view).unwrap()), capture.stats().uploaded_tile_bytes)
    };
    assert_eq!(drawn(view).0, [COLORS[1], Color::rgb(0, 200, 0), CLEAR, CLEAR]);
    assert_eq!(drawn(view.in_reality(Reality::B)), (vec![COLORS[0], COLORS[1], COLORS[1], CLEAR], 0));
    let mut rippling = view.in_reality(Reality::B);
    rippling.ripple = Some(Circle { center: WorldPos::new(0.0, 4.0), radius: 12.0 });
    assert!(matches!(drawn(rippling), (colors, 0) if colors[0] == COLORS[0] && colors[2] == CLEAR));
}

#[test]
fn an_edit_uploads_only_itself_and_a_flood_of_edits_only_its_chunks() {
    let (mut map, _, tiles) = blank(TileMap::finite(GRID, 256, 256));
    let layer = map.add_layer("ground");
    (0..256 * 256).for_each(|index| map.set(layer, TilePos::new(index % 256, index / 256), Some(tiles[0])).unwrap());
    let mut capture = Capture::new(&GPU);
    let view = View::new(Camera::new(WorldPos::new(8.0, 4.0), [16, 8]));
    let mut drawn = |map: &TileMap| (row(&capture.picture(map, &DynamicTiles::new(), &view).unwrap()), capture.stats());
    assert!(drawn(&map).1.visible_tiles <= 12);
    map.set(layer, at(1), Some(tiles[1])).unwrap();
    assert!(matches!(drawn(&map), (colors, stats) if colors == COLORS[..2] && stats.uploaded_tile_bytes == 16));
    (0..100_000).for_each(|index| map.set(layer, at(0), Some(tiles[index % 4])).unwrap());
    assert!(matches!(drawn(&map), (colors, stats) if colors[0] == COLORS[3] && stats.uploaded_tile_bytes == 4096));
}

#[test]
fn a_cell_under_an_opaque_tile_is_not_drawn_in_the_reality_in_which_that_exists() {
    let (mut map, sources, tiles) = blank(TileMap::finite(GRID, 1, 1));
    let lid = map.add_tile(Tile::new(sources[1]).only_in(Reality::B)).unwrap();
    for tile in [tiles[0], tiles[2], lid] {
        let layer = map.add_layer("layer");
        map.set(layer, at(0), Some(tile)).unwrap();
    }
    let mut capture = Capture::new(&GPU);
    for (reality, color, handed) in [(Reality::A, 2, 2), (Reality::B, 1, 1)] {
        let picture = capture.picture(&map, &DynamicTiles::new(), &View::whole(&map).in_reality(reality)).unwrap();
        assert_eq!((row(&picture)[0], capture.stats().visible_tiles), (COLORS[color], handed));
    }
}

#[test]
fn a_removed_dynamic_tile_leaves_no_ghost_and_never_erases_a_static_one() {
    let (mut map, _, tiles) = blank(TileMap::finite(GRID, 3, 1));
    let [back, front] = ["back", "front"].map(|name| map.add_layer(name));
    map.set(back, at(0), Some(tiles[0])).unwrap();
    map.set(front, at(2), Some(tiles[3])).unwrap();
    let mut capture = Capture::new(&GPU);
    let mut dynamic = DynamicTiles::new();
    for (x, open) in [(0.0, false), (8.0, true), (16.0, false)] {
        let mut door = DynamicTile::new(tiles[2], WorldPos::new(x, 0.0));
        door.open = open;
        dynamic.push(back, door);
    }
    let colors = row(&capture.picture(&map, &dynamic, &View::whole(&map)).unwrap());
    assert_eq!((colors[0], colors[1].a, colors[2]), (COLORS[2], 51, COLORS[3]));
    dynamic.clear();
    assert_eq!(row(&capture.picture(&map, &dynamic, &View::whole(&map)).unwrap()), [COLORS[0], CLEAR, COLORS[3]]);
}

#[test]
fn the_picture_is_the_same_a_million_tiles_from_the_origin() {
    let picture = |first: i32| {
        let (mut map, _, tiles) = blank(TileMap::infinite(GRID));
        let layer = map.add_layer("ground");
        let mut dynamic = DynamicTiles::new();
        let corner = f64::from(first) * 8.0;
        (0..100).for_each(|index| {
            map.set(layer, TilePos::new(first + index % 10, first + index / 10), Some(tiles[index as usize % 3]))
                .unwrap()
        });
        map.add_stamp(layer, Stamp::new(tiles[3], WorldPos::new(corner + 30.25, corner + 30.5))).unwrap();
        dynamic.push(layer, DynamicTile::new(tiles[3], WorldPos::new(corner + 41.5, corner + 44.25)));
        let mut camera = Camera::new(WorldPos::new(corner + 40.3, corner + 40.6), [120, 120]);
        camera.zoom = 2.7;
        Capture::new(&GPU).picture(&map, &dynamic, &View::new(camera)).unwrap()
    };
    assert!(
        picture(0).pixel(74, 82) == COLORS[3] && picture(1_000_003) == picture(0) && picture(-1_000_003) == picture(0)
    );
}

#[test]
fn no_zoom_shows_a_seam_or_a_neighbours_colour() {
    let mut map = TileMap::finite(Grid::new(Orientation::Orthogonal, 10, 10), 200, 200).unwrap();
    let ringed = map.add_image(Image::from_fn(30, 30, |x, y| COLORS[usize::from(x / 10 == 1 && y / 10 == 1)]).unwrap());
    let layer = map.add_layer("ground");
    let tile = map.add_tile(Tile::new(ringed.part(10, 10, 10, 10))).unwrap();
    (0..200 * 200).for_each(|index| map.set(layer, TilePos::new(index % 200, index / 200), Some(tile)).unwrap());
    let mut capture = Capture::new(&GPU);
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..60 {
        let mut camera = Camera::new(WorldPos::new(1000.0 + random.f64(), 1000.0 + random.f64()), [61, 47]);
        camera.zoom = 0.04 * 100_f64.powf(random.f64());
        let picture = capture.picture(&map, &DynamicTiles::new(), &View::new(camera)).unwrap();
        assert!(picture.rgba().chunks(4).all(|pixel| pixel == [40, 200, 60, 255]), "{camera:?}");
    }
}

#[test]
fn far_zoom_averages_fine_detail_and_does_not_shimmer_when_panning() {
    let mut map = TileMap::finite(Grid::default(), 64, 64).unwrap();
    let checks = map
        .add_image(Image::from_fn(32, 32, |x, y| if (x + y) % 2 == 0 { Color::WHITE } else { Color::BLACK }).unwrap());
    let layer = map.add_layer("ground");
    let tile = map.add_tile(Tile::new(checks)).unwrap();
    (0..64 * 64).for_each(|index| map.set(layer, TilePos::new(index % 64, index / 64), Some(tile)).unwrap());
    let mut capture = Capture::new(&GPU);
    for (zoom, step) in [0.7, 0.31, 0.06].into_iter().flat_map(|zoom| (0..4).map(move |step| (zoom, step))) {
        let mut camera = Camera::new(WorldPos::new(1000.0 + f64::from(step) * 0.77, 1000.0), [40, 40]);
        camera.zoom = zoom;
        let picture = capture.picture(&map, &DynamicTiles::new(), &View::new(camera)).unwrap();
        assert!(picture.rgba().chunks(4).all(|pixel| pixel[0].abs_diff(128) <= 2), "{camera:?}");
    }
}

#[test]
fn more_tiles_layers_and_atlas_pages_than_the_buffers_hold_make_them_grow() {
    let (mut map, _, tiles) = blank(TileMap::finite(GRID, 300, 1));
    let mut capture = Capture::new(&GPU);
    let mut dynamic = DynamicTiles::new();
    let view = View::whole(&map);
    capture.picture(&map, &dynamic, &view).unwrap();
    for x in 0..299 {
        let layer = map.add_layer("one of many");
        (0..200).for_each(|index| {
            dynamic.push(layer, DynamicTile::new(tiles[(index + x) % 4], WorldPos::new(x as f64 * 8.0, 0.0)))
        });
    }
    let last = map.add_layer("last");
    for color in COLORS {
        let source = map.add_image(Image::from_fn(1100, 1100, |_, _| color).unwrap());
        let mut large = Tile::new(source);
        large.size = Some([8, 8]);
        let id = map.add_tile(large).unwrap();
        map.set(last, at(299), Some(id)).unwrap();
    }
    let wanted: Vec<Color> = (0..299).map(|x| COLORS[(199 + x) % 4]).chain([COLORS[3]]).collect();
    assert_eq!(row(&capture.picture(&map, &dynamic, &view).unwrap()), wanted);
}

#[test]
fn what_no_buffer_can_hold_or_another_map_made_is_refused_and_drawing_goes_on() {
    let (mut map, _, tiles) = blank(TileMap::finite(GRID, 1, 1));
    let layer = map.add_layer("ground");
    let mut capture = Capture::new(&GPU);
    let mut dynamic = DynamicTiles::new();
    dynamic.extend(layer, std::iter::repeat_n(DynamicTile::new(tiles[1], WorldPos::default()), 3_000_000));
    assert!(
        capture.picture(&map, &dynamic, &View::whole(&map)).unwrap_err().to_string().contains("too many dynamic tiles")
    );
    dynamic.clear();
    dynamic.push(layer, DynamicTile::new(tiles[1], WorldPos::default()));
    let other = TileMap::finite(GRID, 1, 1).unwrap();
    assert!(capture.picture(&other, &dynamic, &View::whole(&other)).unwrap_err().to_string().contains("another map"));
    assert_eq!(row(&capture.picture(&map, &dynamic, &View::whole(&map)).unwrap()), [COLORS[1]]);
}

#[test]
fn a_picture_larger_than_the_largest_texture_is_written_whole() {
    let (mut map, _, tiles) = blank(TileMap::finite(GRID, 1100, 70));
    let layer = map.add_layer("ground");
    let folder = Folder::new();
    let mut rows = Vec::new();
    (0..1100 * 70).for_each(|index| {
        map.set(layer, TilePos::new(index % 1100, index / 1100), Some(tiles[index as usize % 3])).unwrap()
    });
    Capture::new(&GPU)
        .save(&map, &DynamicTiles::new(), &View::whole(&map), folder.path("large.png"), |done| rows.push(done))
        .unwrap();
    let picture = Image::open(folder.path("large.png")).unwrap();
    assert_eq!((picture.width(), rows), (8800, vec![512, 560]));
    assert!(
        (0..1100 * 70)
            .all(|index| picture.pixel(index % 1100 * 8 + 7, index / 1100 * 8 + 7) == COLORS[index as usize % 3])
    );
}

#[test]
fn a_hosts_own_device_can_be_lost_without_a_panic() {
    // This device has wgpu's own error handler, which panics.
    let (device, queue) = pollster::block_on(GPU.adapter().request_device(&Default::default())).unwrap();
    let (mut map, _, tiles) = blank(TileMap::finite(GRID, 4, 4));
    let layer = map.add_layer("ground");
    map.set(layer, TilePos::new(1, 1), Some(tiles[0])).unwrap();
    let mut renderer = Renderer::new(&device, &queue, wgpu::TextureFormat::Rgba8Unorm);
    let mut draws = || {
        let mut encoder = device.create_command_encoder(&Default::default());
        renderer.prepare(&mut encoder, &map, &DynamicTiles::new(), &View::whole(&map)).unwrap();
        queue.submit([encoder.finish()]);
        device.poll(wgpu::PollType::wait_indefinitely()).ok();
        renderer.stats().draws
    };
    assert_eq!(draws(), 1);
    device.destroy();
    assert_eq!([draws(), draws(), draws()], [1; 3]);
}

#[test]
fn the_edge_of_a_lens_lights_the_world_and_not_what_is_fixed_to_the_view() {
    let (mut map, _, tiles) = blank(TileMap::finite(GRID, 1, 1));
    let layer = map.add_layer("things");
    let mut dynamic = DynamicTiles::new();
    let mut view = View::whole(&map);
    dynamic.push(layer, DynamicTile::new(tiles[0], WorldPos::default()));
    view.lens = Some(Circle { center: WorldPos::new(-20.0, 4.0), radius: 24.0 });
    let shown = |map: &TileMap| Capture::new(&GPU).picture(map, &dynamic, &view).unwrap().pixel(4, 4);
    assert!(shown(&map).b > COLORS[0].b + 100);
    map.layer_mut(layer).parallax = [0.0; 2];
    map.layer_mut(layer).parallax_origin = view.camera.center;
    assert_eq!(shown(&map), COLORS[0]);
}

#[test]
fn a_dynamic_tile_at_no_finite_place_is_not_drawn_and_disturbs_no_other() {
    let (mut map, _, tiles) = blank(TileMap::finite(GRID, 3, 1));
    let layer = map.add_layer("things");
    let view = View::whole(&map);
    for culled in [false, true] {
        let mut dynamic = DynamicTiles::new();
        if culled {
            dynamic.clear_for(&map, &view);
        }
        dynamic.push(layer, DynamicTile::new(tiles[1], WorldPos::new(8.0, 0.0)));
        for far in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 268_435_456.0, -1e300] {
            for (position, size) in [(WorldPos::new(far, 0.0), None), (WorldPos::new(0.0, far), Some([99, 99]))] {
                let mut lost = DynamicTile::new(tiles[0], position);
                lost.size = size;
                dynamic.push(layer, lost);
            }
        }
        dynamic.push(layer, DynamicTile::new(tiles[2], WorldPos::new(16.0, 0.0)));
        assert_eq!(row(&Capture::new(&GPU).picture(&map, &dynamic, &view).unwrap()), [CLEAR, COLORS[1], COLORS[2]]);
    }
}
