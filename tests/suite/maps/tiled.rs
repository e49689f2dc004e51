use std::io::Write;
use std::time::Duration;

use base64::prelude::*;
use twinscape::map::*;
use twinscape::render::*;

use crate::fixtures::*;

fn simple(tiles: &str, layers: &str) -> String {
    tmx(4, 1, &format!("{TILESET}{tiles}</tileset>{layers}"))
}

pub const JSON: &str = r##"{"type":"map","orientation":"orthogonal","width":4,"height":1,"tilewidth":8,"tileheight":8,"infinite":true,
    "tilesets":[{"firstgid":1,"name":"set","tilewidth":8,"tileheight":8,"margin":0,"spacing":0,"image":"tiles.png",
        "tiles":[{"id":1,"animation":[{"tileid":1,"duration":50}],"properties":[{"name":"b_tile","type":"int","value":0}]}]}],
    "layers":[{"type":"group","offsetx":0,"opacity":1,"layers":[{"type":"tilelayer","chunks":[{"x":-16,"y":0,"width":4,"height":1,"data":[1,2,3,4]}]}]},
        {"type":"imagelayer","image":"tiles.png","repeatx":true,"offsety":16,"parallaxx":1},
        {"type":"objectgroup","objects":[{"id":1,"gid":1,"x":-9,"y":50,"width":8,"height":8,"rotation":0}]}]}"##;

#[test]
fn every_encoding_gives_the_same_cells() {
    let bytes: Vec<u8> = [1_u32, 2, 3, 4].into_iter().flat_map(u32::to_le_bytes).collect();
    let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    zlib.write_all(&bytes).and(gzip.write_all(&bytes)).unwrap();
    let zstd = ruzstd::encoding::compress_to_vec(&bytes[..], ruzstd::encoding::CompressionLevel::Fastest);
    let packed = [("", bytes), ("zlib", zlib.finish().unwrap()), ("gzip", gzip.finish().unwrap()), ("zstd", zstd)];
    let packed = packed.map(|(name, bytes)| {
        format!("<data encoding=\"base64\" compression=\"{name}\">\n {}\n</data>", BASE64_STANDARD.encode(bytes))
    });
    let elements = r#"<data><tile gid="1"/><tile gid="2"/><tile gid="3"/><tile gid="4"/></data>"#.to_owned();
    let folder = Folder::new();
    for data in packed.into_iter().chain([elements]) {
        assert_eq!(
            row(&whole(&folder.load(simple("", &format!(r#"<layer width="4" height="1">{data}</layer>"#))))),
            COLORS,
            "{data}"
        );
    }
    let infinite = folder.load(JSON);
    assert_eq!((infinite.bounds().min, &row(&whole(&infinite))[..4]), (WorldPos::new(-128.0, 0.0), &COLORS[..]));
}

#[test]
fn files_as_windows_and_macs_save_them_read_like_clean_ones() {
    let folder = Folder::new();
    folder.write("Art/e\u{301}t\u{e9}.PNG", std::fs::read(folder.path("tiles.png")).unwrap());
    folder.write(
        "sets/set.tsj",
        "\u{feff}{\"tilewidth\":8,\r\n\"tileheight\":8,\"image\":\"..\\\\art\\\\\u{e9}t\u{e9}.png\"}",
    );
    let map = tmx(
        4,
        1,
        &format!(
            "\r\n<!-- \u{e9} --><tileset firstgid=\"1\" source=\"SETS\\Set.tsj\"/>\r\n{}",
            layer("", 4, &[1, 2, 3, 4])
        ),
    );
    let utf16 = format!("\u{feff}{map}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for content in [format!("\u{feff}{map}").into_bytes(), utf16, map.chars().map(|letter| letter as u8).collect()] {
        assert_eq!(row(&whole(&folder.load(content))), COLORS);
    }
}

#[test]
fn reality_properties_work_in_any_case_on_tiles_layers_groups_and_objects() {
    let only = |reality: &str| format!(r#"<properties><property name="Reality" value="{reality}"/></properties>"#);
    let tiles = format!(
        r##"<tile id="0"><properties><property name="B_Tile" type="int" value="3"/><property name="SOLID" type="bool" value="true"/>
        <property name="a_color" type="color" value="#ff00ff00"/></properties></tile><tile id="1">{}</tile>"##,
        only("B")
    );
    let grouped = format!("<group>{}{}</group>", only("a"), layer("", 4, &[0, 0, 3, 0]));
    let object = format!(r#"<objectgroup><object gid="3" x="24" y="8">{}</object></objectgroup>"#, only("b"));
    let map = Folder::new().load(simple(&tiles, &format!("{}{grouped}{object}", layer("", 4, &[1, 2, 0, 0]))));
    assert_eq!(row(&whole(&map)), [Color::rgb(0, 40, 0), CLEAR, COLORS[2], CLEAR]);
    assert_eq!(row(&draw(&map, &View::whole(&map).in_reality(Reality::B))), [COLORS[3], COLORS[1], CLEAR, COLORS[2]]);
    assert_eq!([0, 1].map(|x| map.is_solid(TilePos::new(x, 0), Reality::B)), [true, false]);
}

#[test]
fn animation_runs_in_the_shader_and_loops_exactly_after_days() {
    let frames = r#"<tile id="0"><animation><frame tileid="1" duration="100"/><frame tileid="2" duration="50"/><frame tileid="3" duration="7"/></animation></tile>"#;
    let map = Folder::new().load(simple(frames, &layer("", 4, &[1; 4])));
    let mut capture = Capture::new(&GPU);
    for (milliseconds, tile) in [(0, 1), (100, 1), (101, 2), (151, 3), (158, 1), (157 * 2_000_000 + 120, 2)] {
        let mut view = View::whole(&map);
        view.time = Duration::from_millis(milliseconds);
        assert_eq!(
            capture.picture(&map, &DynamicTiles::new(), &view).unwrap().pixel(4, 4),
            COLORS[tile],
            "{milliseconds}"
        );
        assert_eq!(capture.stats().uploaded_tile_bytes > 0, milliseconds == 0);
    }
}

#[test]
fn margins_colour_keys_collections_and_render_sizes_pick_the_right_pixels() {
    let folder = Folder::new();
    Image::from_fn(21, 12, |x, y| if y < 2 || x < 2 || x == 10 { Color::BLACK } else { COLORS[usize::from(x > 10)] })
        .unwrap()
        .save(folder.path("spaced.png"))
        .unwrap();
    let sets = r#"<tileset firstgid="1" tilewidth="8" tileheight="8" margin="2" spacing="1"><image source="spaced.png" trans="dc2828"/></tileset>
        <tileset firstgid="3" tilerendersize="grid"><tile id="7" x="24" y="0" width="12" height="20"><image source="tall.png"/></tile></tileset>
        <tileset firstgid="20" tilewidth="4" tileheight="8" tilerendersize="grid" fillmode="preserve-aspect-fit"><image source="tiles.png"/></tileset>"#;
    let picture = whole(&folder.load(tmx(4, 1, &format!("{sets}{}", layer("", 4, &[1, 2, 10, 27])))));
    assert_eq!(row(&picture), [CLEAR, COLORS[1], COLORS[2], COLORS[3]]);
    assert_eq!(
        [8, 15, 23, 25, 26, 29, 30].map(|x| picture.pixel(x, 7)),
        [COLORS[1], COLORS[1], COLORS[2], CLEAR, COLORS[3], COLORS[3], CLEAR]
    );
}

#[test]
fn oversize_tiles_overlap_in_render_order_across_chunk_borders_and_reach_into_view() {
    let tall = r#"<tileset firstgid="1" tilewidth="12" tileheight="20"><image source="tall.png"/></tileset>"#;
    let mut ids = vec![0; 34 * 34];
    for (tile, (x, y)) in (1..).zip([(31, 31), (32, 31), (31, 32), (32, 32)]) {
        ids[y * 34 + x] = tile;
    }
    for (order, last) in [("right-down", 3), ("right-up", 1), ("left-down", 2), ("left-up", 0)] {
        let map = Folder::new().load(
            tmx(34, 34, &format!("{tall}{}", layer("", 34, &ids)))
                .replace("<map ", &format!("<map renderorder=\"{order}\" ")),
        );
        assert_eq!(
            draw(&map, &View::new(Camera::new(WorldPos::new(259.0, 249.0), [2, 2]))).pixel(0, 0),
            COLORS[last],
            "{order}"
        );
    }
}

#[test]
fn parallax_shifts_a_layer_from_its_origin_but_not_in_an_export() {
    let layers = format!(r#"<group parallaxx="0.5">{}</group>"#, layer(r#"parallaxx="0.5""#, 4, &[1, 2, 3, 4]));
    let map = Folder::new().load(simple("", &layers).replace("<map ", r#"<map parallaxoriginx="4" "#));
    let in_the_middle = |x: f64| draw(&map, &View::new(Camera::new(WorldPos::new(x, 4.0), [2, 2]))).pixel(1, 1);
    assert_eq!([4.0, 36.0, 68.0, 100.0].map(in_the_middle), COLORS);
    assert_eq!(row(&whole(&map)), COLORS);
}

#[test]
fn a_template_gives_what_its_object_leaves_out_from_its_own_tilesets() {
    let folder = Folder::new();
    folder.write(
        "set.tsx",
        r#"<tileset tilewidth="8" tileheight="8" objectalignment="topleft"><image source="tiles.png"/></tileset>"#,
    );
    folder.write("t/crate.tx", r#"<template><tileset firstgid="10" source="../set.tsx"/><object type="crate" gid="12" width="16" height="8">
        <properties><property name="weight" type="int" value="3"/><property name="loot" value="none"/></properties></object></template>"#);
    folder.write(
        "t/coin.tj",
        r#"{"type":"template","tileset":{"firstgid":1,"source":"../set.tsx"},"object":{"gid":4,"width":8,"height":8}}"#,
    );
    let objects = r#"<objectgroup><object template="t/crate.tx" x="0" y="0"><properties><property name="loot" value="key"/></properties></object>
        <object template="t/coin.tj" x="16" y="0"/><object template="t/coin.tj" gid="1" x="24" y="8"/></objectgroup>"#;
    let map = folder.load(simple("", objects));
    assert_eq!(row(&whole(&map)), [COLORS[2], COLORS[2], COLORS[3], COLORS[0]]);
    let object = &map.layers().next().unwrap().1.objects[0];
    assert_eq!(
        (&*object.class, object.properties.get("weight"), object.properties.get("loot")),
        ("crate", Some(&Property::Int(3)), Some(&Property::Text("key".into())))
    );
}

#[test]
fn a_tint_on_translucent_pixels_and_a_half_pixel_offset_come_out_as_in_tiled() {
    let folder = Folder::new();
    Image::from_fn(8, 8, |_, _| Color::rgba(80, 96, 80, 128)).unwrap().save(folder.path("tiles.png")).unwrap();
    let picture = whole(&folder.load(simple("", &layer(r##"tintcolor="#ff8040" offsetx="3.5""##, 4, &[1, 0, 0, 0]))));
    let Color { r, g, b, a } = picture.pixel(11, 4);
    assert!(
        r.abs_diff(167) <= 2 && g.abs_diff(88) <= 2 && b.abs_diff(42) <= 2 && a == 128 && picture.pixel(3, 4) == CLEAR
    );
}

#[test]
fn objects_are_drawn_by_height_or_by_index() {
    for (order, top) in [("topdown", 0), ("index", 1)] {
        let objects = format!(
            r#"<objectgroup draworder="{order}"><object gid="1" x="0" y="9"/><object gid="2" x="0" y="8"/></objectgroup>"#
        );
        assert_eq!(whole(&Folder::new().load(simple("", &objects))).pixel(4, 4), COLORS[top]);
    }
}

#[test]
fn shapes_and_properties_arrive_as_data_and_what_is_not_drawn_is_named() {
    let objects = r#"<objectgroup name="things" mode="glitter"><object id="1"><polygon points="0,0 4,-2.5"/></object><object id="2"><ellipse/>
        <properties><property name="door" type="object" value="1"/><property name="note">two &amp;
lines</property><property name="box" type="class"><properties><property name="size" type="float" value="1.5"/></properties></property></properties>
        </object><object id="3"><text>Hello</text></object></objectgroup>"#;
    let map = Folder::new().load(simple("", objects));
    let objects = &map.layer(map.find_layer("things").unwrap()).objects;
    assert_eq!(objects[0].shape, Shape::Polygon(vec![WorldPos::default(), WorldPos::new(4.0, -2.5)]));
    let values: Vec<&Property> = objects[1].properties.iter().map(|(_, value)| value).collect();
    let class = Property::Class([("size".to_owned(), Property::Float(1.5))].into_iter().collect());
    assert_eq!(values, [&Property::Object(1), &Property::Text("two &\nlines".into()), &class]);
    assert!(matches!(map.warnings(), [mode] if mode.contains("things") && mode.contains("glitter")));
}

#[test]
fn a_world_places_listed_maps_and_those_that_match_a_pattern() {
    let folder = Folder::new();
    for (name, tile) in [("home.tmx", 1), ("part-1-0.tmx", 2), ("part-3-0.tmx", 4)] {
        folder.write(name, tmx(1, 1, &format!("{TILESET}</tileset>{}", layer("", 1, &[tile]))));
    }
    let world = folder.write("all.world", r#"{"maps":[{"fileName":"home.tmx","x":-8,"y":0}],"patterns":[{"regexp":"part-(\\d+)-(\\d+)","multiplierX":8,"offsetX":-8}]}"#);
    assert_eq!(row(&whole(&TileMap::open(&world).unwrap())), [COLORS[0], COLORS[1], CLEAR, COLORS[3]]);
    assert_eq!(row(&whole(&Loader::new().level("part-3-0").load(&world).unwrap())), [COLORS[3]]);
}

#[test]
fn a_reader_with_a_listing_finds_patterns_other_spellings_and_the_project() {
    let class = r#"{"propertyTypes":[{"type":"class","name":"wall","useAs":["layer"],"members":[{"name":"solid","type":"bool","value":true}]}]}"#;
    let part = tmx(
        1,
        1,
        &format!(
            "{}</tileset>{}",
            TILESET.replace("tiles.png", "..\\ART\\Tiles.png"),
            layer(r#"class="wall""#, 1, &[2])
        ),
    );
    let files = [
        ("game.tiled-project", class.as_bytes().to_vec()),
        ("maps/all.world", br#"{"patterns":[{"regexp":"part-(\\d+)-(\\d+)","multiplierX":8}]}"#.to_vec()),
        ("maps/part-0-0.tmx", part.into_bytes()),
        ("art/tiles.png", std::fs::read(Folder::new().path("tiles.png")).unwrap()),
    ];
    let names = files.clone().map(|(name, _)| name);
    let mut loader = Loader::new().reader(move |path| {
        files
            .iter()
            .find(|(name, _)| path == *name)
            .map(|(_, bytes)| bytes.clone())
            .ok_or(std::io::ErrorKind::NotFound.into())
    });
    assert!(loader.load("maps/all.world").unwrap_err().to_string().contains("needs a listing"));
    let map = loader.listing(names).load("maps/all.world").unwrap();
    assert_eq!(row(&whole(&map)), [COLORS[1]]);
    assert!(map.is_solid(TilePos::new(0, 0), Reality::A));
}

#[test]
fn a_tile_that_no_cell_uses_can_be_taken_from_its_tileset_on_another_thread() {
    let tile = r#"<tile id="2"><properties><property name="b_tile" type="int" value="3"/><property name="speed" value=" 2.5"/></properties></tile>"#;
    let folder = Folder::new();
    let mut loader = Loader::new();
    let path = folder.write("map.tmx", simple(tile, &layer("", 4, &[0; 4])));
    let mut map = std::thread::spawn(move || loader.load(path)).join().unwrap().unwrap();
    let id = map.add_tile(map.tilesets()[0].tile(2).unwrap()).unwrap();
    map.set(map.find_layer("ground").unwrap(), TilePos::new(0, 0), Some(id)).unwrap();
    assert_eq!(Reality::BOTH.map(|reality| row(&draw(&map, &View::whole(&map).in_reality(reality)))[0]), COLORS[2..]);
    assert_eq!(map.tile_data(id).unwrap().properties.number("Speed"), Ok(Some(2.5)));
    assert!(map.tilesets()[0].tile(4).unwrap_err().to_string().contains("has no tile 4"));
}

#[test]
fn a_tile_object_has_its_rectangle_and_its_picture_can_be_taken_away() {
    let objects =
        r#"<objectgroup name="things"><object id="1" gid="2" x="8" y="8" width="8" height="8"/></objectgroup>"#;
    let mut map = Folder::new().load(simple("", objects));
    let mut capture = Capture::new(&GPU);
    let layer = map.find_layer("things").unwrap();
    let bounds = map.layer(layer).objects[0].bounds();
    assert_eq!((bounds.min, map.grid().cell_at(bounds.center())), (WorldPos::new(8.0, 0.0), TilePos::new(1, 0)));
    for wanted in [COLORS[1], CLEAR] {
        assert_eq!(row(&capture.picture(&map, &DynamicTiles::new(), &View::whole(&map)).unwrap())[1], wanted);
        map.clear_stamps(layer);
    }
}
