use super::*;

#[test]
fn a_sprite_passes_behind_and_before_a_cell_on_every_orientation_and_uploads_no_tiles() {
    for orientation in ORIENTATIONS {
        let mut scene = Scene::on(Grid::new(orientation, 8, 8));
        let cell = TilePos::new(32, 31);
        scene.map.set(scene.layer, cell, Some(scene.tiles[0])).unwrap();
        scene.map.layer_mut(scene.layer).y_sort = Some(0);
        let center = scene.map.grid().center(cell);
        let half_height = if matches!(orientation, Orientation::Oblique { .. }) { 5.0 } else { 4.0 };
        scene.view.camera.center = center;
        scene.view.lens = Some(Circle { center, radius: 100.0 });
        scene.picture();
        // An equal foot is in front, as dynamic tiles are.
        for (below_foot, wanted) in [(-0.25, COLORS[0]), (0.0, COLORS[1]), (0.25, COLORS[1])] {
            let position = center.moved(-4.0, half_height - 8.0 + below_foot);
            assert_eq!(scene.with_sprite(scene.tiles[1], position, |_| {}).pixel(15, 17), wanted, "{orientation:?}");
            assert_eq!(scene.capture.stats().uploaded_tile_bytes, 0);
        }
    }
}

#[test]
fn a_moving_sprite_uploads_as_little_in_a_forest_as_on_a_plain() {
    let uploaded = [0, 60].map(|side| {
        let mut scene = Scene::new();
        scene.map.layer_mut(scene.layer).y_sort = Some(0);
        (0..side * side).for_each(|index| {
            scene.map.set(scene.layer, TilePos::new(index % side, index / side), Some(scene.tiles[0])).unwrap()
        });
        scene.view.camera = Camera::new(at(240, 240), [400, 400]);
        for y in [100, 300] {
            scene.with_sprite(scene.tiles[1], at(200, y), |_| {});
        }
        (scene.capture.stats().uploaded_bytes, scene.capture.stats().draws)
    });
    assert_eq!(uploaded[0], uploaded[1]);
}

#[test]
fn a_group_is_one_list_in_which_each_layer_keeps_its_style_and_objects_can_be_moved() {
    let sorted = r#"<properties><property name="Y_Sort" type="bool" value="true"/></properties>"#;
    let objects =
        r##"<objectgroup name="props" tintcolor="#00ff00"><object id="7" gid="2" x="0" y="7"/></objectgroup>"##;
    let mut map = Folder::new().load(tmx(
        2,
        2,
        &format!("{TILESET}</tileset><group>{sorted}{}{objects}</group>", layer("", 2, &[1, 0, 0, 0])),
    ));
    let props = map.find_layer("props").unwrap();
    let mut capture = Capture::new(&GPU);
    let mut seen = |map: &TileMap| capture.picture(map, &DynamicTiles::new(), &View::whole(map)).unwrap().pixel(4, 5);
    let green = Color::rgb(0, COLORS[1].g, 0);
    assert_eq!(seen(&map), COLORS[0]);
    map.move_object(props, 7, at(0, 9)).unwrap();
    assert_eq!(seen(&map), green);
    map.show_object(props, 7, false).unwrap();
    assert_eq!(seen(&map), COLORS[0]);
    map.show_object(props, 7, true).unwrap();
    assert_eq!(seen(&map), green);
    assert!(map.move_object(props, 7, WorldPos::new(f64::NAN, 0.0)).is_err());
    assert_eq!(map.remove_object(props, 7).unwrap().position, at(0, 9));
    assert_eq!(seen(&map), COLORS[0]);
    assert!(map.remove_object(props, 7).unwrap_err().to_string().contains("no object 7"));
}

#[test]
fn any_run_of_changes_to_stamps_cells_and_the_camera_draws_what_a_new_renderer_draws() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut scene = Scene::new();
    let layers = [scene.layer, scene.map.add_layer("sorted"), scene.map.add_layer("with it")];
    layers[1..].iter().for_each(|&layer| scene.map.layer_mut(layer).y_sort = Some(1));
    scene.view.camera.size = [96, 96];
    let mut fresh = Capture::new(&GPU);
    let mut kept = Vec::new();
    for round in 0..60 {
        for _ in 0..[1, 5, 40, 1500][random.usize(..4)] {
            let layer = layers[random.usize(..3)];
            let mut stamp =
                Stamp::new(scene.tiles[random.usize(..4)], at(random.i32(-200..200), random.i32(-200..200)));
            stamp.flash = Color::WHITE.with_alpha(if random.u8(..100) == 0 { 200 } else { 0 });
            match (random.u8(..8), random.usize(..kept.len().max(1))) {
                (0..3, index) if index < kept.len() => scene.map.set_stamp(kept[index], stamp).unwrap(),
                (3 | 4, index) if index < kept.len() => {
                    assert!(scene.map.remove_stamp(kept.swap_remove(index)).is_some())
                }
                (5, _) => scene
                    .map
                    .set(
                        layer,
                        TilePos::new(random.i32(-20..20), random.i32(-20..20)),
                        random.bool().then_some(stamp.tile),
                    )
                    .unwrap(),
                _ if round < 40 => kept.push(scene.map.keep_stamp(layer, stamp).unwrap()),
                _ => {}
            }
        }
        scene.view.camera.center = at(random.i32(-30..30), random.i32(-30..30));
        assert!(
            scene.picture() == fresh.picture(&scene.map.clone(), &scene.dynamic, &scene.view).unwrap(),
            "round {round}"
        );
    }
}

#[test]
fn a_frame_uploads_only_the_kept_stamps_that_changed() {
    let mut scene = Scene::new();
    let stamp = Stamp::new(scene.tiles[2], at(500, 500));
    let kept: Vec<StampId> = (0..10_000).map(|_| scene.map.keep_stamp(scene.layer, stamp).unwrap()).collect();
    assert_eq!(inked(&scene.picture()), None);
    kept.iter().step_by(100).for_each(|&id| scene.map.set_stamp(id, Stamp::new(stamp.tile, at(8, 16))).unwrap());
    assert_eq!(inked(&scene.picture()), Some([8, 8, 16, 16]));
    assert_eq!(scene.capture.stats().uploaded_tile_bytes, 101 * 56);
    assert!(scene.map.set_stamp(kept[0], Stamp::new(stamp.tile, WorldPos::new(f64::NAN, 0.0))).is_err());
    scene.map.remove_stamp(kept[0]);
    assert!(scene.map.set_stamp(kept[0], stamp).is_err());
}

#[test]
fn sorted_layers_that_read_their_backdrop_blend_with_each_other_as_unsorted_ones_do() {
    let mut scene = Scene::new();
    scene.view.background = Color::rgb(90, 30, 200);
    let layers = [scene.layer, scene.map.add_layer("above")];
    for (layer, tile) in layers.into_iter().zip(scene.tiles) {
        scene.map.set(layer, TilePos::new(0, 0), Some(tile)).unwrap();
        scene.map.layer_mut(layer).blend = Blend::Difference;
    }
    let unsorted = scene.picture();
    layers.into_iter().for_each(|layer| scene.map.layer_mut(layer).y_sort = Some(0));
    assert_eq!(scene.picture(), unsorted);
}
