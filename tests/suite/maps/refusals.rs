//! Bad maps get an error that names the file and the cause, and never a panic.

use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};
use twinscape::map::*;
use twinscape::profile::Allocations;
use twinscape::render::*;
use twinscape::{Error, Limit};

use crate::fixtures::*;

#[test]
fn each_mistake_is_named_and_nothing_large_is_allocated_for_it() {
    let folder = Folder::new();
    folder.write("self.tsx", r#"<tileset source="self.tsx"/>"#);
    folder.write("self.tx", r#"<template><object template="self.tx"/></template>"#);
    folder.write("text.png", "not a picture");
    let mut vast = std::fs::read(folder.path("tiles.png")).unwrap();
    vast[16..24].copy_from_slice(&[0, 0, 0xff, 0xff, 0, 0, 0xff, 0xff]);
    let mut checksum = flate2::Crc::new();
    checksum.update(&vast[12..29]);
    vast[29..33].copy_from_slice(&checksum.sum().to_be_bytes());
    folder.write("vast.png", vast);
    let with = |body: &str| tmx(2, 1, &format!("{TILESET}</tileset>{body}"));
    let needing = |name: &str| with(&format!(r#"<tileset firstgid="9" source="{name}"/>{}"#, layer("", 2, &[1, 9])));
    let cases = [
        (String::new(), "empty"),
        (with("")[..90].to_owned(), "line 1"),
        (with(&layer("", 2, &[1, 2]).replace("1,2", "1")), "layer \"ground\": the data has 1 cells"),
        (with(&layer("", 2, &[1, 2]).replace("1,2", "1,x")), "\"x\" is not a tile id"),
        (
            with(r#"<layer name="big" width="100000" height="100000"><data encoding="csv">1</data></layer>"#),
            "limit of 268435456",
        ),
        (
            with(r#"<layer name="thin" width="1" height="16000000"><data encoding="csv">1</data></layer>"#),
            "limit of 268435456",
        ),
        (with("").replace("firstgid", "margin=\"-2\" firstgid"), "line 1: margin of <tileset> is -2"),
        (with(&"<group>".repeat(100_000)), "nest"),
        (format!(r#"{{"layers":{}"#, r#"[{"layers":"#.repeat(300) + "[]" + &"}]".repeat(300) + "}"), "nest"),
        (needing("self.tsx"), "self.tsx: a tileset file may not refer to itself"),
        (needing("map.tmx"), "this is a map, not a tileset"),
        (
            with(r#"<objectgroup><object template="self.tx"/></objectgroup>"#),
            "self.tx: a template may not refer to itself",
        ),
        (
            with(r#"<group><properties><property name="reality" value="c"/></properties></group>"#),
            "must be a, b or both",
        ),
        (with(&layer("", 2, &[1, 2])).replace("tiles.png", "gone.png"), "gone.png"),
        (with(&layer("", 2, &[1, 2])).replace("tiles.png", "text.png"), "text.png: not a readable image"),
        (with("").replace("tiles.png", "vast.png"), "65535x65535"),
        (with("").replace("orthogonal", "isometrik"), "the nearest is \"isometric\""),
        (tmx(0, 1, ""), "width"),
        (r#"{"maps":[{"fileName":"map.tmx"}],"type":"world"}"#.to_owned(), "this is a world, not a map"),
    ];
    for (content, wanted) in cases {
        let path = folder.write("map.tmx", &content);
        let (allocations, outcome) = Allocations::during(|| TileMap::open(&path).map(drop));
        let message = outcome.unwrap_err().to_string();
        assert!(message.contains("map.tmx") && message.contains(wanted), "{message}");
        assert!(allocations.bytes < content.len() as u64 + (2 << 20), "{} bytes for {message}", allocations.bytes);
    }
}

#[test]
fn mutated_maps_load_and_draw_or_are_refused_but_never_panic() {
    let folder = Folder::new();
    let objects = r#"<objectgroup offsetx="1"><object id="1" gid="2" x="3" y="9" width="5" height="6" rotation="10"/></objectgroup>
        <imagelayer offsetx="2" offsety="3" repeatx="1" parallaxx="1"><image source="tall.png"/></imagelayer>"#;
    let tiles = r#"<tileoffset x="1" y="2"/><tile id="1" x="0" width="4"><image source="tall.png"/><animation><frame tileid="2" duration="9"/></animation></tile>"#;
    let xml = tmx(
        2,
        2,
        &format!("{TILESET}{tiles}</tileset>{}{objects}", layer(r#"opacity="1" offsety="2""#, 2, &[1, 2, 3, 4])),
    );
    let shaped = |shape: &str| xml.replace(r#""orthogonal""#, shape);
    let originals = [
        shaped(r#""hexagonal" hexsidelength="4" staggeraxis="x""#),
        shaped(r#""oblique" skewx="1" skewy="3""#),
        shaped(r#""isometric""#),
        xml.clone(),
    ];
    let originals: Vec<String> =
        originals.into_iter().chain([super::tiled::JSON.to_owned(), super::ldtk::sample().to_string()]).collect();
    let capture = std::cell::RefCell::new(Capture::new(&GPU));
    let loaded = std::cell::Cell::new(0);
    let config = ProptestConfig {
        cases: 1500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Default::default()
    };
    let outcome = TestRunner::new(config).run(&(0..originals.len(), any::<u64>()), |(index, seed)| {
        let mut random = fastrand::Rng::with_seed(seed);
        if let Ok(map) = TileMap::open(
            folder.write("map", crate::support::mutation::mutated(originals[index].as_bytes(), &mut random)),
        ) {
            let mut camera = Camera::new(map.bounds().min, [16, 16]);
            camera.zoom = [0.25, 1.0][random.usize(..2)];
            map.layers().for_each(|(_, layer)| _ = camera.cell_at(layer, ScreenPos::default()));
            let drawn = capture.borrow_mut().picture(&map, &DynamicTiles::new(), &View::new(camera));
            prop_assert!(!matches!(drawn, Err(twinscape::Error::Gpu(_))), "{drawn:?}");
            loaded.set(loaded.get() + 1);
        }
        Ok(())
    });
    outcome.unwrap();
    assert!(loaded.get() > 150);
}

#[test]
fn an_error_says_which_file_is_missing_or_broken_and_which_limit_was_passed() {
    let folder = Folder::new();
    folder.write("set.tsx", r#"<tileset name="set" tilewidth="8" tileheight="8"><image source="art.png"/></tileset>"#);
    let map = folder
        .write("map.tmx", tmx(1, 1, &format!(r#"<tileset firstgid="1" source="set.tsx"/>{}"#, layer("", 1, &[1]))));
    let fault = || match TileMap::open(&map).unwrap_err() {
        Error::File { path, missing, via, .. } => (path, missing, via.contains("map.tmx") && via.contains("set.tsx")),
        other => panic!("{other}"),
    };
    assert_eq!(fault(), (folder.path("art.png"), true, true));
    folder.write("art.png", "not a picture");
    assert_eq!(fault(), (folder.path("art.png"), false, true));

    let limit = |content: String| TileMap::open(folder.write("map.tmx", content)).unwrap_err().limit();
    assert_eq!(limit(tmx(1, 1, &"<group>".repeat(100))), Some(Limit::Nesting));
    assert_eq!(limit(tmx(1 << 25, 1, "")), Some(Limit::Coordinate));
    assert_eq!(limit(tmx(0, 1, "")), None);
    let misleading =
        r#"<layer name="it is past the limit of 5 cells" width="1" height="1"><data encoding="csv">x</data></layer>"#;
    assert_eq!(limit(tmx(1, 1, misleading)), None);
    assert!(
        matches!(TileMap::finite(GRID, 1 << 25, 1), Err(error @ Error::Invalid(_)) if error.limit() == Some(Limit::Coordinate))
    );
}
