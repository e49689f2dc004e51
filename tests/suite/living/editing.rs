use std::collections::HashMap;

use super::*;

fn uploaded(capture: &mut Capture, map: &TileMap) -> u64 {
    capture.picture(map, &DynamicTiles::new(), &View::new(Camera::new(WorldPos::default(), [16, 16]))).unwrap();
    capture.stats().uploaded_tile_bytes
}

#[test]
fn any_run_of_edits_matches_a_plain_model_and_draws_what_a_new_renderer_draws() {
    let mut random = fastrand::Rng::with_seed(1);
    let (mut map, sources, tiles) = blank(TileMap::infinite(GRID));
    let mut model: Vec<HashMap<TilePos, TileId>> = Vec::new();
    let [mut kept, mut fresh] = [Capture::new(&GPU), Capture::new(&GPU)];
    let view = View::new(Camera::new(WorldPos::default(), [512, 512]));
    for round in 0..120 {
        while model.len() < 3 {
            let layer = map.add_layer("layer");
            map.layer_mut(layer).y_sort = random.bool().then_some(0);
            map.add_stamp(layer, Stamp::new(tiles[round % 4], WorldPos::new(round as f64, 9.0))).unwrap();
            model.push(HashMap::new());
        }
        let ids: Vec<LayerId> = map.layers().map(|(id, _)| id).collect();
        let [one, other] = [random.usize(..3), random.usize(..3)];
        let most = [6, 70, 330][random.usize(..3)];
        let area = block(
            random.i32(-40..10) - most as i32 / 3,
            random.i32(-40..10) - most as i32 / 3,
            random.u32(..most),
            random.u32(..most),
        );
        let tile = tiles[random.usize(..4)];
        match random.u8(..9) {
            0 | 1 => {
                map.fill(ids[one], area, tile).unwrap();
                model[one].extend(area.iter().map(|cell| (cell, tile)));
            }
            2 | 3 => {
                map.clear(ids[one], area);
                area.iter().for_each(|cell| _ = model[one].remove(&cell));
            }
            4 => {
                let target = TileRect { corner: cell(random.i32(-40..10), random.i32(-40..10)), ..area };
                map.copy(ids[one], area, ids[other], target.corner).unwrap();
                let copied: Vec<_> = area.iter().map(|cell| model[one].get(&cell).copied()).collect();
                for (cell, tile) in target.iter().zip(copied) {
                    _ = if let Some(tile) = tile {
                        model[other].insert(cell, tile)
                    } else {
                        model[other].remove(&cell)
                    };
                }
            }
            5 => {
                map.move_layer(ids[one], ids[other]);
                let moved = model.remove(one);
                model.insert(other, moved);
            }
            6 => {
                map.remove_layer(ids[one]);
                model.remove(one);
            }
            7 => {
                let mut look = Tile::new(sources[random.usize(..4)].part(0, 0, 8, [8, 5][random.usize(..2)]));
                look.texture.frames =
                    (0..random.usize(..3)).map(|index| Frame { source: sources[index], milliseconds: 9 }).collect();
                map.set_tile(tile, look).unwrap();
            }
            _ => {
                let color = Color::rgba(random.u8(..), 9, 9, [0, 255][random.usize(..2)]);
                map.set_pixels(sources[one].part(2, 1, 9, 3), &Image::from_fn(9, 3, |_, _| color).unwrap()).unwrap();
            }
        }
        assert!(
            map.layers().zip(&model).all(|((id, _), cells)| map.cells(id).collect::<HashMap<_, _>>() == *cells),
            "round {round}"
        );
        let [drawn, wanted] = [(&mut kept, &map), (&mut fresh, &map.clone())]
            .map(|(capture, map)| capture.picture(map, &DynamicTiles::new(), &view).unwrap());
        assert!(drawn == wanted, "round {round}");
    }
}

#[test]
fn each_kind_of_edit_uploads_only_what_changed() {
    let (mut map, sources, tiles) = blank(TileMap::finite(GRID, 256, 256));
    let [back, front] = ["back", "front"].map(|name| map.add_layer(name));
    [back, front].into_iter().for_each(|layer| map.fill(layer, block(0, 0, 256, 256), tiles[0]).unwrap());
    let kept = map.keep_stamp(back, Stamp::new(tiles[1], WorldPos::default())).unwrap();
    let mut capture = Capture::new(&GPU);
    assert!(uploaded(&mut capture, &map) > 2 * 256 * 256 * 4);
    let mut after = |edit: &dyn Fn(&mut TileMap)| {
        edit(&mut map);
        uploaded(&mut capture, &map)
    };
    assert_eq!(after(&|map| map.fill(back, block(30, 30, 4, 4), tiles[1]).unwrap()), 8 + 16 * 8);
    assert_eq!(after(&|map| map.fill(back, block(64, 64, 64, 32), tiles[1]).unwrap()), 2 * 4096);
    assert_eq!(after(&|map| map.copy(back, block(0, 0, 40, 40), front, cell(0, 0)).unwrap()), 8 + 16 * 8);
    assert_eq!(after(&|map| map.move_layer(back, front)), 0);
    assert_eq!(after(&|map| map.remove_layer(back)), 0);
    assert_eq!(after(&|map| map.set_tile(tiles[0], Tile::new(sources[2])).unwrap()), 2 * 64 + 24);
    assert!((1..1500).contains(&after(&|map| {
        map.set_pixels(sources[1].part(1, 1, 1, 1), &Image::from_rgba(1, 1, vec![9; 4]).unwrap()).unwrap()
    })));
    assert_eq!(map.stamp(kept).map(|stamp| stamp.tile), Some(tiles[1]));

    let outside = map.fill(back, block(250, 0, 7, 1), tiles[3]);
    assert!(matches!(outside, Err(twinscape::Error::OutsideMap { x: 256, y: 0, .. })));
    assert_eq!(map.get(back, cell(250, 0)), Some(tiles[0]));
    assert!(map.set_pixels(sources[3].part(1, 0, 8, 8), &Image::from_fn(8, 8, |_, _| CLEAR).unwrap()).is_err());
    let (mut endless, _, tiles) = blank(TileMap::infinite(GRID));
    let layer = endless.add_layer("all");
    assert_eq!(
        endless.fill(layer, block(0, 0, 1 << 20, 1 << 20), tiles[0]).unwrap_err().limit(),
        Some(twinscape::Limit::Cells)
    );
}

#[test]
fn emptied_chunks_are_used_again_and_given_back_on_both_sides() {
    let (mut map, _, tiles) = blank(TileMap::infinite(GRID));
    let layer = map.add_layer("ground");
    let mut capture = Capture::new(&GPU);
    let mut gpu_bytes = |map: &TileMap| (uploaded(&mut capture, map), capture.stats().gpu_bytes).1;
    let walk = |map: &mut TileMap, columns: std::ops::Range<i32>| {
        for (x, y) in columns.flat_map(|x| (0..40).map(move |y| (x, y))) {
            map.set(layer, cell(x, y), Some(tiles[0])).unwrap();
            map.set(layer, cell(x - 70, y), None).unwrap();
        }
    };
    walk(&mut map, 0..300);
    let before = gpu_bytes(&map);
    assert_eq!(twinscape::profile::Allocations::during(|| walk(&mut map, 300..20_000)).0.live_bytes, 0);
    assert_eq!(gpu_bytes(&map), before);

    let all = block(0, 100, 1024, 1024);
    let (allocations, ()) = twinscape::profile::Allocations::during(|| map.fill(layer, all, tiles[1]).unwrap());
    assert!(gpu_bytes(&map) > before + 4_000_000);
    let freed = twinscape::profile::Allocations::during(|| map.clear(layer, all)).0;
    assert!(allocations.live_bytes + freed.live_bytes < 20_000 && gpu_bytes(&map) <= before);
}

#[test]
fn drawing_on_a_large_picture_uploads_little_and_is_right_at_every_zoom() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut map = TileMap::infinite(GRID).unwrap();
    let image = map.add_image(Image::from_fn(310, 203, |x, y| Color::rgb(x as u8, y as u8, 0)).unwrap());
    let [layer, _] = ["picture", "other"].map(|name| map.add_layer(name));
    let tile = map.add_tile(Tile::new(image.part(9, 3, 300, 200))).unwrap();
    map.add_stamp(layer, Stamp::new(tile, WorldPos::new(-150.0, 100.0))).unwrap();
    let [mut kept, mut fresh] = [Capture::new(&GPU), Capture::new(&GPU)];
    uploaded(&mut kept, &map);
    for zoom in [1.0, 0.6, 0.3, 0.1, 0.02].repeat(4) {
        for _ in 0..2 {
            let [x, y] = [303, 196].map(|most| [0, random.u32(..most), most][random.usize(..3)]);
            let blot = Image::from_fn(7, 7, |_, _| Color::rgba(random.u8(..), 0, 255, random.u8(..))).unwrap();
            map.set_pixels(image.part(x, y, 7, 7), &blot).unwrap();
        }
        assert!(uploaded(&mut kept, &map) < 2500);
        let mut view = View::new(Camera::new(WorldPos::default(), [320, 220]));
        view.camera.zoom = zoom;
        assert!(
            kept.picture(&map, &DynamicTiles::new(), &view) == fresh.picture(&map.clone(), &DynamicTiles::new(), &view)
        );
    }
}
