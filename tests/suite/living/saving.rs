use super::*;
use crate::commands::run;

const NAMES: [&str; 5] = ["plain", "", "a \"b\" <c> & 'd' ]]>", "line\nbreak\r\n\ttab ", " Ünï 漢 &amp;"];

fn random_properties(random: &mut fastrand::Rng, depth: u32) -> Properties {
    let mut value = |index: usize| match random.u8(..if depth == 0 { 9 } else { 4 }) {
        0 => Property::Bool(random.bool()),
        1 => Property::Int(random.i32(..).into()),
        2 => Property::Float([2.0, random.f64() * 1e5][random.usize(..2)]),
        3 => Property::Text(NAMES[random.usize(..5)].to_owned()),
        4 => Property::Color(Color::rgba(random.u8(..), 1, 2, random.u8(..))),
        5 => Property::Object(index as u32),
        6 => Property::List(random_properties(random, 1).iter().map(|(_, value)| value.clone()).collect()),
        7 => Property::Null,
        _ => Property::Class(random_properties(random, 1)),
    };
    (0..3).map(|index| (format!("{index}{}", NAMES[index + 2]), value(index))).collect()
}

fn random_map(random: &mut fastrand::Rng) -> TileMap {
    let orientation = match ORIENTATIONS[random.usize(..5)] {
        Orientation::Isometric { .. } => Orientation::Isometric { rows: 9 },
        other => other,
    };
    let mut grid = Grid::new(orientation, 8, 8);
    grid.order = [RenderOrder::RightDown, RenderOrder::LeftUp][random.usize(..2)];
    let is_finite = random.bool();
    let (mut map, sources, _) = blank(if is_finite { TileMap::finite(grid, 20, 9) } else { TileMap::infinite(grid) });
    let mut tile = |_| {
        let mut tile = Tile::new(sources[random.usize(..4)].part(0, 0, [8, 11][random.usize(..2)], 8));
        [tile.flip.horizontal, tile.flip.vertical, tile.solid] = [random.bool(), random.bool(), random.bool()];
        match random.u8(..9) {
            0 => tile.b.texture = Some(sources[1].into()),
            1 => tile.a.color = Some(Color::rgb(255, 0, 128)),
            2 => tile.presence = Presence::Only(Reality::B),
            3 => tile.offset = [2, -3],
            4 => tile.color.a = 100,
            5 => tile.sort_offset = -5,
            6 => tile.size = Some([8, 8]),
            7 => tile.texture.frames = sources.map(|source| Frame { source, milliseconds: 100 }).to_vec(),
            _ => {}
        }
        map.add_tile(tile).unwrap()
    };
    let tiles: Vec<TileId> = (0..8).map(&mut tile).collect();
    let mut next_id = 1..;
    for _ in 0..4 {
        let id = map.add_layer(NAMES[random.usize(..5)]);
        let layer = map.layer_mut(id);
        (layer.class, layer.properties) = (NAMES[random.usize(..5)].to_owned(), random_properties(random, 0));
        (layer.visible, layer.solid, layer.opacity) = (random.u8(..9) > 0, random.bool(), random.f32().max(0.5));
        (layer.offset, layer.parallax) =
            (WorldPos::new(random.i8(-9..9).into(), 0.5), [1.0, [1.0, 0.25][random.usize(..2)]]);
        (layer.blend, layer.tint) =
            [(Blend::Normal, Color::WHITE), (Blend::Screen, Color::rgb(255, 200, 100))][random.usize(..2)];
        layer.presence = [Presence::Both, Presence::Only(Reality::A)][random.usize(..2)];
        if random.u8(..3) == 0 {
            let corners = vec![WorldPos::new(0.0, 0.0), WorldPos::new(random.f64(), -3.0), WorldPos::new(9.0, 1e-7)];
            for shape in [
                Shape::Rectangle,
                Shape::Ellipse,
                Shape::Capsule,
                Shape::Point,
                Shape::Polygon(corners.clone()),
                Shape::Polyline(corners),
            ] {
                let mut object = Object::default();
                (object.id, object.shape, object.visible) = (next_id.next().unwrap(), shape, random.bool());
                [object.name, object.class] = [0, 1].map(|_| NAMES[random.usize(..5)].to_owned());
                [object.position.x, object.position.y, object.width, object.rotation] =
                    [0; 4].map(|_| random.f64() * 90.0);
                object.properties = random_properties(random, 0);
                layer.objects.push(object);
            }
            continue;
        }
        let least = if is_finite { 0 } else { -20 };
        (0..60).for_each(|_| {
            map.set(id, cell(random.i32(least..20), random.i32(least..9)), random.choice(&tiles).copied()).unwrap()
        });
    }
    map
}

/// All that a program can see of a map's layers, but for the pictures and the properties that stand for fields.
fn described(map: &TileMap) -> Vec<String> {
    let described = map.layers().map(|(id, it)| {
        let own: Vec<_> = it.properties.iter().filter(|(name, _)| !["reality", "solid"].contains(name)).collect();
        let style = (
            it.visible,
            it.opacity,
            it.tint,
            it.blend,
            it.offset,
            it.parallax,
            it.presence,
            it.solid,
            it.y_sort.is_some(),
        );
        let cells: Vec<_> = contents(map, id)
            .into_iter()
            .map(|(at, tile)| (at, tile.flip, tile.solid, tile.presence, tile.offset, tile.sort_offset))
            .collect();
        let groups: Vec<_> = it.groups.iter().map(|group| (&group.name, &group.class, &group.properties)).collect();
        let objects: Vec<_> = it
            .objects
            .iter()
            .map(|it| {
                let shape = if let Shape::Tile(tile) = it.shape {
                    format!("{:?}", map.tile(tile).origin)
                } else {
                    format!("{:?}", it.shape)
                };
                (
                    it.id,
                    &it.name,
                    &it.class,
                    it.position,
                    [it.width, it.height, it.rotation],
                    it.visible,
                    it.presence,
                    shape,
                    &it.properties,
                )
            })
            .collect();
        format!("{:?}", (&it.name, &it.class, own, style, it.grid(), groups, objects, cells))
    });
    described.collect()
}

fn assert_same_pictures(capture: &mut Capture, one: &TileMap, other: &TileMap) {
    for reality in Reality::BOTH {
        let mut view = View::new(Camera::new(WorldPos::new(40.0, 20.0), [320, 240])).in_reality(reality);
        view.time = std::time::Duration::from_millis(250);
        let [one, other] = [one, other].map(|map| capture.picture(map, &DynamicTiles::new(), &view).unwrap());
        assert!(are_alike(&one, &other), "{reality:?}");
    }
}

#[test]
fn a_map_made_in_code_loads_as_it_was_saved_and_always_gives_the_same_bytes() {
    let folder = Folder::new();
    let mut capture = Capture::new(&GPU);
    for (seed, name) in (0..40).zip(["map.tmx", "in/map.TMJ"].into_iter().cycle()) {
        let map = random_map(&mut fastrand::Rng::with_seed(seed));
        let path = folder.path(name);
        assert_eq!(map.save(&path).unwrap(), [""; 0]);
        let bytes = std::fs::read(&path).unwrap();
        let loaded = TileMap::open(&path).unwrap();
        assert_eq!((described(&loaded), loaded.warnings()), (described(&map), &[][..]), "seed {seed}");
        assert_same_pictures(&mut capture, &map, &loaded);
        map.clone().save(&path).unwrap();
        assert!(std::fs::read(&path).unwrap() == bytes, "seed {seed}");
    }
}

#[test]
fn stamps_and_layers_that_a_program_has_sorted_look_the_same_after_saving() {
    let folder = Folder::new();
    let mut random = fastrand::Rng::with_seed(2);
    for orientation in ORIENTATIONS {
        let (mut map, sources, mut tiles) = blank(TileMap::infinite(Grid::new(orientation, 8, 8)));
        let mut odd = Tile::new(sources[0].part(0, 0, 12, 6));
        (odd.offset, odd.sort_offset) = ([3, 1], 7);
        tiles[0] = map.add_tile(odd).unwrap();
        for name in ["one", "two"] {
            let layer = map.add_layer(name);
            map.layer_mut(layer).y_sort = Some(3);
            map.fill(layer, block(random.i32(0..4), 0, 4, 4), tiles[1]).unwrap();
            for _ in 0..40 {
                let mut stamp = Stamp::new(
                    tiles[random.usize(..4)],
                    WorldPos::new(random.i32(-20..90).into(), random.i32(-20..60).into()),
                );
                stamp.scale = [0; 2].map(|_| [1.0, -1.0, 2.0][random.usize(..3)]);
                (stamp.rotation, stamp.sort_offset, stamp.color.a) =
                    (f64::from(random.u8(..4)) * 90.0, random.f32() * 9.0, random.u8(128..));
                map.add_stamp(layer, stamp).unwrap();
            }
        }
        assert_eq!(map.save(folder.path("map.tmx")).unwrap(), [""; 0]);
        assert_same_pictures(&mut Capture::new(&GPU), &map, &TileMap::open(folder.path("map.tmx")).unwrap());
    }
}

fn rich_map(folder: &Folder) -> TileMap {
    let set = r##"<tileset name="own" tilewidth="8" tileheight="8"><image source="../tiles.png"/><tile id="1" type="coin"><properties><property name="worth" type="int" value="5"/></properties></tile></tileset>"##;
    folder.write("art/set.tsx", set);
    folder.write("art/coin.tx", r#"<template><tileset firstgid="1" source="set.tsx"/><object name="coin" gid="2" width="8" height="8"/></template>"#);
    let classes = r#"{"propertyTypes":[{"name":"Night","type":"class","useAs":["layer"],"members":[{"name":"reality","type":"string","value":"b"}]}]}"#;
    folder.write("maps/game.tiled-project", classes);
    let embedded = r##"<tileset firstgid="5" name="held" tilewidth="12" tileheight="20"><image source="..\TALL.png" trans="ffffff"/>
        <tile id="0" probability="0.5"><objectgroup><object id="1" width="4" height="4"><ellipse/></object></objectgroup><animation><frame tileid="1" duration="100"/><frame tileid="2" duration="200"/></animation></tile>
        <wangsets><wangset name="Land" type="edge" tile="-1"><wangcolor name="Road" color="#ff0000" tile="-1" probability="1"/><wangtile tileid="3" wangid="1,0,1,0,1,0,1,0"/></wangset></wangsets></tileset>"##;
    let objects = r#"<objectgroup id="4" name="things" class="Night"><object id="3" template="../art/coin.tx" x="8" y="16"/><object id="9" gid="2147483654" x="20" y="30" rotation="90" opacity="0.5"/>
        <object id="5" x="1" y="2" width="60" height="20"><properties><property name="door" type="class" propertytype="Door"><properties><property name="open" type="bool" value="true"/></properties></property>
        <property name="to" type="object" value="9"/></properties><text bold="1" halign="right">a &lt;b&gt;
 c</text></object></objectgroup>"#;
    let body = format!(
        r##"<properties><property name="music" type="file" value="song.ogg"/></properties><tileset firstgid="1" source="../art/set.tsx"/>{embedded}
        <group id="7" name="outer" opacity="0.5" offsetx="3" tintcolor="#80ffff" locked="1"><group id="8" name="empty"/>{}{objects}</group><imagelayer id="2" name="sky" offsetx="0" offsety="9" repeatx="1"><image source="../tall.png"/></imagelayer>"##,
        layer(r#"id="6" opacity="0.8""#, 4, &[1, 0, 5, 3])
    );
    TileMap::open(folder.write("maps/map.tmx", tmx(4, 1, &body))).unwrap()
}

#[test]
fn a_tiled_map_keeps_its_structure_and_its_files_wherever_it_is_saved() {
    let folder = Folder::new();
    let map = rich_map(&folder);
    let mut capture = Capture::new(&GPU);
    let mut last = map.clone();
    for name in ["maps/again.tmx", "far/away/map.tmj", "map.tmx"] {
        assert_eq!(last.save(folder.path(name)).unwrap(), [""; 0]);
        last = TileMap::open(folder.path(name)).unwrap();
        assert_eq!((described(&last), last.warnings()), (described(&map), &[][..]), "{name}");
        assert_same_pictures(&mut capture, &map, &last);
        assert!(last.find_terrain("road").is_ok() && last.tilesets()[1].tiles == map.tilesets()[1].tiles);
    }
    let [near, far] = ["maps/again.tmx", "map.tmx"].map(|name| std::fs::read_to_string(folder.path(name)).unwrap());
    for wanted in [
        r#"source="art/set.tsx""#,
        r#"<object id="3" x="8" y="16" template="art/coin.tx""#,
        r#"<group id="8" name="empty"/>"#,
        r#"locked="1""#,
        r#"propertytype="Door""#,
        r#"value="maps/song.ogg""#,
        r#"probability="0.5""#,
    ] {
        assert!(far.contains(wanted), "{wanted} in {far}");
    }
    assert!(!near.contains("reality") && !near.contains("worth") && far.contains("reality"), "{near}");
}

#[test]
fn edits_to_a_tiled_map_are_saved_and_what_cannot_be_is_named() {
    let folder = Folder::new();
    let mut map = rich_map(&folder);
    let [ground, things, sky] = ["ground", "things", "sky"].map(|name| map.find_layer(name).unwrap());
    map.move_object(things, 3, WorldPos::new(1.5, 30.0)).unwrap();
    map.layer_mut(things).objects[0].properties.insert("Worth", Property::Int(6));
    (map.layer_mut(ground).opacity, map.layer_mut(ground).offset.y) = (0.25, 4.0);
    let red = map.tile(map.get(ground, cell(0, 0)).unwrap()).texture.source;
    map.set_pixels(red, &Image::from_fn(8, 8, |_, _| Color::BLACK).unwrap()).unwrap();
    map.move_layer(sky, things);
    assert_eq!(
        map.save(folder.path("maps/edited.tmx")).unwrap(),
        ["tileset \"own\" is not as its file has it, so the map holds a copy"]
    );
    let loaded = TileMap::open(folder.path("maps/edited.tmx")).unwrap();
    assert_same_pictures(&mut Capture::new(&GPU), &map, &loaded);
    assert_eq!(loaded.layer(sky).objects[0].properties.number("worth"), Ok(Some(6.0)));

    let layer = map.layer_mut(ground);
    (layer.opacity, layer.on_screen, layer.name) = (1.0, true, "bell\u{7}".to_owned());
    let warnings = map.save(folder.path("maps/edited.tmx")).unwrap().join("\n");
    assert!(["group's style", "to the screen", "U+0007"].iter().all(|wanted| warnings.contains(wanted)), "{warnings}");
}

#[test]
fn convert_takes_ldtk_levels_and_worlds_and_never_harms_a_file() {
    let folder = Folder::new();
    folder.write("map.ldtk", crate::maps::ldtk::sample().to_string());
    folder.write("one.tmx", tmx(2, 1, &format!("{TILESET}</tileset>{}", layer("", 2, &[1, 99]))));
    folder.write("all.world", r#"{"maps":[{"fileName":"one.tmx","x":-16},{"fileName":"one.tmx","x":4,"y":8}]}"#);
    for (name, warning) in [("map.ldtk", "IntGrid"), ("all.world", "is not saved")] {
        let (code, _, errors) = run(&folder, &format!("convert {name} -o out/map.tmj"));
        assert!(code == 0 && errors.contains(warning), "{errors}");
        let [original, converted] = [name, "out/map.tmj"].map(|name| whole(&TileMap::open(folder.path(name)).unwrap()));
        assert!(are_alike(&original, &converted), "{name}");
    }
    folder.write("notes.txt", "mine");
    for (output, wanted) in [
        ("one.tmx", "will not write over it"),
        ("notes.txt", "notes.txt: a map is saved as"),
        ("notes.txt/map.tmx", "notes.txt"),
    ] {
        let (code, _, errors) = run(&folder, &format!("convert one.tmx -o {output}"));
        assert!(code == 1 && errors.contains(wanted), "{errors}");
    }
    assert_eq!(std::fs::read(folder.path("notes.txt")).unwrap(), b"mine");
}

#[test]
#[cfg(unix)]
fn paths_stay_right_whichever_file_wrote_them_and_through_links() {
    let folder = Folder::new();
    let member = r#"{"name":"sound","type":"file","value":"default.ogg"}"#;
    folder.write(
        "game/game.tiled-project",
        format!(r#"{{"propertyTypes":[{{"name":"Bell","type":"class","useAs":["object"],"members":[{member}]}}]}}"#),
    );
    folder.write("store/bell.tx", r#"<template><object type="Bell"><properties><property name="note" type="file" value="note.txt"/></properties></object></template>"#);
    std::os::unix::fs::symlink(folder.path("store"), folder.path("game/art")).unwrap();
    let properties = r#"[{"name":"chime","type":"class","propertytype":"Bell","value":{"sound":"own.ogg"}},{"name":"far","type":"file","value":"C:/a.txt"}]"#;
    let layers = format!(
        r#"[{{"type":"objectgroup","objects":[{{"id":1,"template":"../art/bell.tx","properties":{properties}}}]}}]"#
    );
    let map = format!(
        r#"{{"orientation":"orthogonal","width":1,"height":1,"tilewidth":8,"tileheight":8,"layers":{layers}}}"#
    );
    TileMap::open(folder.write("game/maps/map.tmj", map)).unwrap().save(folder.path("out.tmx")).unwrap();
    let saved = std::fs::read_to_string(folder.path("out.tmx")).unwrap();
    let paths = ["game/art/bell.tx", "game/default.ogg", "game/maps/own.ogg", "C:/a.txt"];
    assert!(paths.iter().all(|path| saved.contains(&format!("\"{path}\""))) && !saved.contains("note.txt"), "{saved}");
}
