use super::*;

/// Thirty maps of 32 px in a row. Every third has a picture of its own, and the sixth is broken.
fn world(folder: &Folder) -> Stream {
    for index in 0..30_u32 {
        let own = format!("{index}.png");
        Image::from_fn(8, 8, |_, _| Color::rgb(index as u8, 0, 255)).unwrap().save(folder.path(&own)).unwrap();
        let own = format!(
            r#"<tileset firstgid="5" name="own" tilewidth="8" tileheight="8"><image source="{own}"/></tileset>"#
        );
        let cells = layer("", 4, &[1 + index % 4, if index % 3 == 0 { 5 } else { 0 }, 0, 4]);
        let object = r#"<objectgroup name="things"><object id="1" gid="3" x="16" y="8"/></objectgroup>"#;
        folder.write(
            &format!("m{index}_0.tmx"),
            if index == 5 { "<map".to_owned() } else { tmx(4, 1, &format!("{TILESET}</tileset>{own}{cells}{object}")) },
        );
    }
    Stream::open(
        folder
            .write("all.world", r#"{"patterns":[{"regexp":"m(\\d+)_(\\d+)\\.tmx","multiplierX":32,"multiplierY":8}]}"#),
    )
    .unwrap()
}

/// Looks at one member, and returns what happened and the picture.
fn visit(stream: &mut Stream, map: &mut TileMap, capture: &mut Capture, index: u32) -> (Vec<String>, Vec<Color>) {
    let view = View::new(Camera::new(WorldPos::new(f64::from(index) * 32.0 + 16.0, 4.0), [32, 8]));
    let mut events = Vec::new();
    stream.wait(map, view.camera.world_rect(), |member, event| {
        events.push(match event {
            StreamEvent::Loaded { .. } => format!("+{}", member.name),
            StreamEvent::Dropped { edited, .. } => format!("-{}{}", member.name, if edited { " edited" } else { "" }),
            other => format!("{other:?}"),
        });
    });
    (events, row(&capture.picture(map, &DynamicTiles::new(), &view).unwrap()))
}

#[test]
fn a_world_is_loaded_near_the_camera_and_dropped_behind_it_with_all_that_only_it_used() {
    let folder = Folder::new();
    let mut stream = world(&folder);
    let (mut map, ..) = blank(TileMap::infinite(GRID));
    ["sky", "hero"].into_iter().for_each(|name| _ = map.add_layer(name));
    stream.layers_behind = 1;
    let mut capture = Capture::new(&GPU);
    for index in (0..30).chain((0..29).rev()) {
        let (events, drawn) = visit(&mut stream, &mut map, &mut capture, index);
        if index == 5 {
            assert!(events.last().unwrap().contains("m5_0.tmx") && drawn == [CLEAR; 4], "{events:?}");
            continue;
        }
        let own = if index % 3 == 0 { Color::rgb(index as u8, 0, 255) } else { CLEAR };
        assert_eq!(drawn, [COLORS[index as usize % 4], own, COLORS[2], COLORS[3]], "{index}");
        let names: Vec<&str> = map.layers().map(|(_, layer)| layer.name.as_str()).collect();
        assert!(
            names.len() <= 6 && (names[0], names[names.len() - 1]) == ("sky", "hero") && map.tile_count() <= 12,
            "{names:?} {}",
            map.tile_count()
        );
    }
    assert!(map.tilesets().len() <= 5, "{}", map.tilesets().len());
    assert_eq!(visit(&mut stream, &mut map, &mut capture, 20).0, ["-m0_0", "-m1_0", "+m20_0"]);
    assert!(Stream::open(folder.path("m1_0.tmx")).unwrap_err().to_string().contains("only a Tiled world"));
}

#[test]
fn an_edited_member_is_reported_kept_and_can_be_saved() {
    let folder = Folder::new();
    let mut stream = world(&folder);
    let mut map = TileMap::infinite(GRID).unwrap();
    let mut capture = Capture::new(&GPU);
    let (_, before) = visit(&mut stream, &mut map, &mut capture, 3);
    assert!(stream.edits(&map).unwrap().is_empty());
    map.set(first_layer(&map), cell(0, 0), None).unwrap();
    map.remove_object(map.find_layer("things").unwrap(), 1).unwrap();
    let after = [CLEAR, before[1], CLEAR, before[3]];
    assert_eq!(visit(&mut stream, &mut map, &mut capture, 20).0, ["-m3_0 edited", "+m20_0"]);
    assert_eq!(visit(&mut stream, &mut map, &mut capture, 3).1, after);
    visit(&mut stream, &mut map, &mut capture, 20);

    let [(member, edited)] = &stream.edits(&map).unwrap()[..] else { panic!() };
    assert_eq!(edited.save(folder.path("saved.tmx")).unwrap(), [""; 0]);
    assert_eq!(row(&whole(&TileMap::open(folder.path("saved.tmx")).unwrap())), after);
    stream.forget_edits(&map, member);
    stream.read_from(member, folder.path("saved.tmx"));
    assert_eq!(visit(&mut stream, &mut map, &mut capture, 3).1, after);
    assert!(stream.edits(&map).unwrap().is_empty());
}

#[test]
fn a_streamed_ldtk_project_looks_as_it_does_loaded_whole_and_a_still_update_allocates_nothing() {
    let folder = Folder::new();
    let path = folder.write("map.ldtk", crate::maps::ldtk::sample().to_string());
    let loaded = TileMap::open(&path).unwrap();
    let mut stream = Stream::open(&path).unwrap();
    let mut map = TileMap::infinite(GRID).unwrap();
    stream.wait(&mut map, loaded.bounds(), |_, event| assert!(matches!(event, StreamEvent::Loaded { .. })));
    assert!(
        stream.members().iter().map(|member| member.bounds).eq(loaded.sections().iter().map(|section| section.bounds))
    );
    assert_eq!(draw(&map, &View::whole(&loaded)), whole(&loaded));
    let (allocations, is_complete) =
        twinscape::profile::Allocations::during(|| stream.update(&mut map, loaded.bounds(), |_, _| panic!()));
    assert_eq!((allocations.own, is_complete), (0, true));

    map.clear(first_layer(&map), block(0, 0, 1, 9));
    let before = draw(&map, &View::whole(&loaded));
    let [(member, edited)] = &stream.edits(&map).unwrap()[..] else { panic!() };
    edited.save(folder.path("level.tmx")).unwrap();
    stream.forget_edits(&map, member);
    stream.read_from(member, folder.path("level.tmx"));
    [rect(1e6, 0.0, 1.0, 1.0), loaded.bounds()].into_iter().for_each(|area| stream.wait(&mut map, area, |_, _| {}));
    let after = draw(&map, &View::whole(&loaded));
    assert!(before != whole(&loaded) && are_alike(&after, &before), "{:?} {:?}", row(&before), row(&after));
}

#[test]
fn opening_a_world_of_ten_thousand_maps_reads_only_its_list() {
    let maps: Vec<_> = (0..10_000)
        .map(|index| serde_json::json!({ "fileName": format!("{index}.tmx"), "x": index * 8, "width": 8, "height": 8 }))
        .collect();
    let world = serde_json::json!({ "maps": maps }).to_string();
    let (sender, reads) = std::sync::mpsc::channel();
    let loader = Loader::new().reader(move |path| {
        sender.send((path.display().to_string(), std::thread::current().id())).unwrap();
        Ok(if path.ends_with("all.world") { world.clone() } else { tmx(1, 1, "") }.into())
    });
    let mut stream = loader.stream("all.world").unwrap();
    stream.wait(&mut TileMap::infinite(GRID).unwrap(), rect(40_000.0, 0.0, 8.0, 8.0), |_, _| {});
    let reads: Vec<_> = reads.try_iter().map(|(name, thread)| (name, thread == std::thread::current().id())).collect();
    assert_eq!(reads, [("all.world".to_owned(), true), ("5000.tmx".to_owned(), false)]);
}

#[test]
fn what_the_program_added_or_changed_outlasts_the_members_that_showed_it() {
    let folder = Folder::new();
    let mut stream = world(&folder);
    let (mut map, sources, tiles) = blank(TileMap::infinite(GRID));
    let mut capture = Capture::new(&GPU);
    visit(&mut stream, &mut map, &mut capture, 1);
    let layer = first_layer(&map);
    let [first, last] = [0, 3].map(|x| map.get(layer, cell(x, 0)).unwrap());
    map.set(layer, cell(1, 0), Some(tiles[0])).unwrap();
    map.set_tile(last, Tile::new(sources[2])).unwrap();
    map.set_pixels(map.tile(first).texture.source, &Image::from_fn(8, 8, |_, _| Color::BLACK).unwrap()).unwrap();
    for index in [20, 1, 22, 1, 13] {
        visit(&mut stream, &mut map, &mut capture, index);
    }
    assert_eq!(visit(&mut stream, &mut map, &mut capture, 13).1, [Color::BLACK, CLEAR, COLORS[2], COLORS[2]]);
    assert_eq!((map.tile(tiles[0]), map.pixels(sources[0]).unwrap().pixel(7, 7)), (&Tile::new(sources[0]), COLORS[0]));
    map.layer_mut(first_layer(&map)).on_screen = true;
    assert_eq!(visit(&mut stream, &mut map, &mut capture, 1).0, ["-m13_0 edited", "+m1_0"]);
}

#[test]
fn tilesets_that_share_an_image_leave_no_tiles_behind_and_a_reader_that_panics_fails_one_member() {
    let folder = Folder::new();
    let maps: Vec<_> = (0..40)
        .map(|index| {
            let set = format!(r#"{TILESET}<properties><property name="n" value="{index}"/></properties>"#);
            folder.write(&format!("{index}.tmx"), tmx(1, 1, &format!("{set}</tileset>{}", layer("", 1, &[1]))));
            serde_json::json!({ "fileName": format!("{index}.tmx"), "x": index * 8, "width": 8, "height": 8 })
        })
        .collect();
    let loader = Loader::new().reader(|path| if path.ends_with("7.tmx") { panic!() } else { std::fs::read(path) });
    let mut stream = loader.stream(folder.write("all.world", serde_json::json!({ "maps": maps }).to_string())).unwrap();
    let mut map = TileMap::infinite(GRID).unwrap();
    let mut failed = Vec::new();
    for index in 0..38 {
        stream.wait(&mut map, rect(f64::from(index) * 8.0, 0.0, 24.0, 8.0), |member, event| {
            failed.extend(matches!(event, StreamEvent::Failed(_)).then(|| member.name.clone()))
        });
    }
    assert!(failed == ["7"] && (3..=5).contains(&map.tile_count()), "{failed:?} {}", map.tile_count());
}
