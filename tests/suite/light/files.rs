use super::*;

fn properties(all: &[(&str, &str, &str)]) -> String {
    let one = |(name, kind, value): &(&str, &str, &str)| {
        format!(r#"<property name="{name}" type="{kind}" value="{value}"/>"#)
    };
    format!("<properties>{}</properties>", all.iter().map(one).collect::<String>())
}

/// Everything that a map can say about light.
fn cave(folder: &Folder) -> String {
    let stone = |x: u32, y: u32| match x / 8 {
        0 => Color::rgb(190, 185, 175),
        1 => Color::rgb(210, 70, 50),
        2 if x % 8 + y >= 7 => Color::rgb(70, 190, 90),
        2 => CLEAR,
        _ => Color::rgb(120, 220, 255),
    };
    Image::from_fn(32, 8, stone).unwrap().save(folder.path("stone.png")).unwrap();
    let bevel = |at: u32| [70, 128, 128, 128, 128, 128, 128, 186][at as usize % 8];
    Image::from_fn(32, 8, |x, y| Color::rgb(bevel(x), bevel(7 - y), 240))
        .unwrap()
        .save(folder.path("Bumps.png"))
        .unwrap();
    let slope = r#"<objectgroup><object x="0" y="8"><polygon points="0,0 8,-8 8,0"/></object></objectgroup>"#;
    let tileset = format!(
        r#"<tileset firstgid="1" name="set" tilewidth="8" tileheight="8"><image source="stone.png"/>{}
           <tile id="1">{}</tile><tile id="2">{}{slope}</tile><tile id="3">{}</tile></tileset>"#,
        properties(&[("Normal_Map", "file", ".\\bumps.png")]),
        properties(&[("solid", "bool", "true")]),
        properties(&[("shadow", "bool", "true")]),
        properties(&[("glow", "color", "#ff40a0ff")]),
    );
    let placed = [((9, 2), 2), ((9, 3), 2), ((9, 4), 2), ((3, 9), 3), ((17, 10), 4), ((18, 10), 4), ((14, 7), 2)];
    let things: Vec<u32> =
        (0..20 * 14).map(|at| placed.iter().find(|it| it.0 == (at % 20, at / 20)).map_or(0, |it| it.1)).collect();
    let objects = format!(
        r#"<objectgroup name="lamps"><object id="1" class="Light" x="44" y="36">{}<point/></object>
           <object id="2" name="torch" type="light" x="150" y="14" rotation="125">{}</object>
           <object id="3" x="52" y="60" width="12" height="12">{}<ellipse/></object>
           <object id="4" x="10" y="20">{}<polyline points="0,0 14,-10"/></object></objectgroup>"#,
        properties(&[("color", "color", "#ffffd9a0"), ("radius", "int", "100")]),
        properties(&[
            ("cone", "float", "50"),
            ("radius", "string", " 120 "),
            ("intensity", "float", "1.5"),
            ("reality", "string", "B")
        ]),
        properties(&[("shadow", "bool", "true")]),
        properties(&[("solid", "bool", "true")]),
    );
    let sky = format!(r#"<group>{}{}</group>"#, properties(&[("unlit", "bool", "true")]), layer("", 20, &[1; 20]));
    let ambient = properties(&[("ambient", "color", "#ff404048"), ("B_Ambient", "color", "#ff101828")]);
    tmx(20, 14, &[ambient, tileset, layer("", 20, &[1; 280]), layer("", 20, &things), objects, sky].concat())
}

#[test]
fn a_maps_light_looks_as_it_did_and_survives_saving() {
    let folder = Folder::new();
    let map = folder.load(cave(&folder));
    assert_eq!(map.warnings(), [""; 0]);
    std::fs::create_dir(folder.path("elsewhere")).unwrap();
    map.save(folder.path("elsewhere/cave.tmj")).unwrap();
    let saved = TileMap::open(folder.path("elsewhere/cave.tmj")).unwrap();
    for (name, reality, quality) in [
        ("a-high", Reality::A, LightQuality::High),
        ("b-high", Reality::B, LightQuality::High),
        ("b-low", Reality::B, LightQuality::Low),
    ] {
        let mut view = View::whole(&map).in_reality(reality).lit(quality);
        view.camera.zoom = 2.0;
        view.camera.size = [320, 224];
        let picture = draw(&map, &view);
        Snapshot::new(format!("tests/snapshots/light-{name}.png")).tolerate(3, 40).check(&picture).unwrap();
        assert!(draw(&saved, &view) == picture);
    }
}

#[test]
fn what_a_program_says_of_light_is_saved() {
    let mut room = Room::new("..");
    let tile = room.tile(|tile| (tile.shadow, tile.glow, tile.b.glow) = (Some(true), RED, Some(Color::WHITE)));
    room.map.set(room.things, TilePos::new(0, 0), Some(tile)).unwrap();
    let things = room.map.layer_mut(room.things);
    (things.unlit, things.shadow) = (true, Some(false));
    let folder = Folder::new();
    room.map.save(folder.path("room.tmx")).unwrap();
    let saved = TileMap::open(folder.path("room.tmx")).unwrap();
    let tile = saved.tile(saved.get(room.things, TilePos::new(0, 0)).unwrap());
    assert_eq!((tile.shadow, tile.glow, tile.b.glow), (Some(true), RED, Some(Color::WHITE)));
    assert_eq!((saved.layer(room.things).unlit, saved.layer(room.things).shadow), (true, Some(false)));
}

#[test]
fn each_map_of_a_world_has_its_own_ambient() {
    let folder = Folder::new();
    for (name, ambient) in [("one", "#ff0000"), ("two", "#0000ff")] {
        let body = [properties(&[("ambient", "color", ambient)]), format!("{TILESET}</tileset>"), layer("", 1, &[4])];
        folder.write(&format!("{name}.tmx"), tmx(1, 1, &body.concat()));
    }
    let world = r#"{"maps": [{"fileName": "one.tmx", "x": 0, "y": 0}, {"fileName": "two.tmx", "x": 8, "y": 0}]}"#;
    let map = TileMap::open(folder.write("both.world", world)).unwrap();
    assert_eq!(
        row(&draw(&map, &View::whole(&map).lit(LightQuality::High))),
        [Color::rgb(240, 0, 0), Color::rgb(0, 0, 40)]
    );
}

#[test]
fn a_bad_value_names_its_object_and_stops_only_a_lit_picture() {
    let folder = Folder::new();
    let run = |arguments: &[&str]| {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_twinscape"));
        let output = command.current_dir(folder.path("")).args(arguments).output().unwrap();
        (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
    };
    let sound = cave(&folder);
    folder.write("cave.tmx", &sound);
    assert_eq!(run(&["render", "cave.tmx", "--lit", "-o", "lit.png"]).0, Some(0));
    let map = TileMap::open(folder.path("cave.tmx")).unwrap();
    assert!(
        furthest(
            &Image::open(folder.path("lit.png")).unwrap(),
            &draw(&map, &View::whole(&map).lit(LightQuality::High)),
            [0, 0]
        ) <= 3
    );

    for (wrong, cause) in [("far", "must be a number"), ("-3", "its radius is -3"), ("1e9", "from 0 to 16384")] {
        folder.write("cave.tmx", sound.replace(" 120 ", wrong));
        for (arguments, status) in
            [("render cave.tmx --lit -o x.png", 1), ("render cave.tmx -o x.png", 0), ("check cave.tmx", 0)]
        {
            let (code, said) = run(&arguments.split(' ').collect::<Vec<_>>());
            let is_named = ["cave.tmx", "object 2 \"torch\"", cause].iter().all(|words| said.contains(words));
            assert!(code == Some(status) && is_named, "{arguments}: {said}");
        }
    }
    tiles(8, 9).save(folder.path("Bumps.png")).unwrap();
    assert!(folder.load(&sound).warnings()[0].contains("a normal map of 32x9 does not fit its image of 32x8"));
}
