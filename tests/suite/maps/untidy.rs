//! Projects that hold lost files, stale ids and other games' data open as they do in their editors.

use std::time::Duration;

use serde_json::json;
use twinscape::Error;
use twinscape::map::*;
use twinscape::render::*;

use super::ldtk;
use crate::commands;
use crate::fixtures::*;

fn with(tiles: &str, rest: &str) -> String {
    tmx(2, 1, &format!("{TILESET}{tiles}</tileset>{}{rest}", layer("", 2, &[1, 2])))
}

fn property(name: &str, kind: &str, value: &str) -> String {
    format!(r#"<properties><property name="{name}" type="{kind}" value="{value}"/></properties>"#)
}

const LOST_FILE: &str = r#"<tileset firstgid="9" source="gone.tsx"/>"#;
const LOST_SHEET: &str = r#"<tileset firstgid="9" tilewidth="8" tileheight="8"><image source="gone.png"/></tileset>"#;
const LOST_MEMBER: &str = r#"<tileset firstgid="9"><tile id="0"><image source="gone.png"/></tile></tileset>"#;
const LOST_FRAME: &str = r#"<tileset firstgid="9"><tile id="1"><image source="gone.png"/></tile>
    <tile id="0"><image source="tall.png"/><animation><frame tileid="1" duration="5"/></animation></tile></tileset>"#;

#[test]
fn a_lost_file_is_an_error_only_where_a_visible_tile_needs_it() {
    let folder = Folder::new();
    let cells = |attributes| layer(attributes, 2, &[9, 9]);
    let object = |visible| format!(r#"<objectgroup><object gid="9" visible="{visible}"/></objectgroup>"#);
    for tileset in [LOST_FILE, LOST_SHEET, LOST_MEMBER, LOST_FRAME] {
        for hidden in
            [String::new(), cells(r#"visible="0""#), format!(r#"<group visible="0">{}</group>"#, cells("")), object(0)]
        {
            let map = folder.load(with("", &format!("{tileset}{hidden}")));
            assert_eq!(row(&whole(&map)), COLORS[..2]);
            assert!(matches!(map.warnings(), [lost] if lost.contains("gone.")), "{:?}", map.warnings());
        }
        for shown in [cells(""), object(1)] {
            let error = TileMap::open(folder.write("map.tmx", with("", &format!("{tileset}{shown}")))).unwrap_err();
            assert!(matches!(error, Error::File { path, missing: true, .. } if path.file_stem().unwrap() == "gone"));
        }
    }
}

#[test]
fn what_is_stale_or_lost_is_left_out_and_named_and_fails_the_check() {
    let folder = Folder::new();
    let frames = r#"<tile id="0"><animation><frame tileid="40" duration="5"/><frame tileid="0" duration="5"/></animation></tile>"#;
    let cases = [
        (with("", &layer("", 2, &[77, 77 | 1 << 31])), "layer \"ground\": cell (0, 0): no tileset has tile id 77"),
        (with("", r#"<objectgroup><object id="4" gid="77"/></objectgroup>"#), "object 4: no tileset has tile id 77"),
        (with(frames, ""), "tile 0: a frame of its animation is tile 40"),
        (with(&format!(r#"<tile id="1">{}</tile>"#, property("a_tile", "int", "40")), ""), "tile 1: a_tile is tile 40"),
        (with("", r#"<imagelayer name="sky"><image source="gone.png"/></imagelayer>"#), "gone.png"),
        (with("", r#"<objectgroup><object template="gone.tx"/><object template="gone.tx"/></objectgroup>"#), "gone.tx"),
        (r#"{"maps":[{"fileName":"gone.tmx","x":16},{"fileName":"sound.tmx"}]}"#.to_owned(), "gone.tmx"),
    ];
    folder.write("sound.tmx", with("", ""));
    for (content, wanted) in cases {
        let map = folder.load(content);
        assert_eq!(row(&whole(&map)), COLORS[..2]);
        assert!(matches!(map.warnings(), [warning] if warning.contains(wanted)), "{:?}", map.warnings());
        let (code, out, errors) = commands::run(&folder, "check map.tmx");
        assert!(code == 1 && out.is_empty() && errors.contains(wanted), "{out}{errors}");
    }
    let nothing_left = folder.write("all.world", r#"{"maps":[{"fileName":"gone.tmx"}]}"#);
    assert!(matches!(TileMap::open(nothing_left), Err(Error::File { missing: true, .. })));
}

#[test]
fn one_check_lists_every_fault() {
    let folder = Folder::new();
    let wrong = property("reality", "string", "c");
    let layers = [
        layer("", 2, &[9, 7]).replace("ground", "first"),
        layer("", 2, &[1, 2]).replace("ground", "short").replace("1,2", "1"),
        format!(
            r#"<group name="odd">{wrong}<objectgroup><object id="5">{wrong}</object><object id="6" gid="8"/></objectgroup></group>"#
        ),
    ];
    folder
        .write("map.tmx", with(&format!(r#"<tile id="3">{wrong}</tile>"#), &format!("{LOST_FILE}{}", layers.concat())));
    let (code, _, errors) = commands::run(&folder, "check map.tmx");
    let wanted =
        ["tile 3", "gone.tsx", "visible tiles need", "id 7", "\"short\"", "\"odd\": property", "object 5", "object 6"];
    let lines: Vec<&str> = errors.lines().filter(|line| line.contains("map.tmx")).collect();
    assert!(code == 1 && lines.len() == wanted.len(), "{errors}");
    assert!(lines.iter().zip(wanted).all(|(line, wanted)| line.contains(wanted)), "{errors}");
}

#[test]
fn what_tiled_accepts_is_no_fault() {
    let folder = Folder::new();
    std::fs::copy(folder.path("tiles.png"), folder.path("Other.v2.png")).unwrap();
    folder.write("thing.tx", format!(r#"<template>{TILESET}</tileset><object gid="2"/></template>"#));
    let tile = |name, kind, value| format!(r#"<tile id="1">{}</tile>"#, property(name, kind, value));
    let cases = [
        with(&tile("solid", "string", "top"), ""),
        with(&tile("solid", "int", "7"), ""),
        with(&tile("b_tile", "int", ""), ""),
        with(&tile("count", "int", "many"), ""),
        with("", r#"<layer width="2" height="1"/><tileset firstgid="9" source=":/automap-tiles.tsx"/>"#),
        with("", "").replace("tiles.png", "tiles"),
        with("", "").replace("tiles.png", "other.v2"),
        with("", r#"<objectgroup><object template="thing.tx" gid="0" x="8" y="8"/></objectgroup>"#)
            .replace("1,2", "1,0"),
        with(
            "",
            r#"<objectgroup><object gid="2" x="0" y="8" width="16"/><object gid="1" y="8" height="8"/></objectgroup>"#,
        )
        .replace("1,2", "0,0"),
        with("", &format!(r#"<group mode="add">{}</group>"#, layer("", 2, &[1, 2]))),
    ];
    for content in cases {
        let mut loader = Loader::new();
        let map = loader.load(folder.write("map.tmx", &content)).unwrap();
        assert_eq!(row(&whole(&map)), COLORS[..2], "{content}");
        assert!(loader.faults().next().is_none() && !map.is_solid(TilePos::new(1, 0), Reality::A));
    }
}

#[test]
fn an_animation_in_properties_plays_and_says_when_it_next_changes() {
    let frames = [(0, 2, 10), (1, 3, 5)].map(|(index, frame, delay)| {
        format!(r#"<property name="animation-frame{index}" value="{frame}"/><property name="animation-delay{index}" value="{delay}"/>"#)
    });
    let map =
        Folder::new().load(with(&format!(r#"<tile id="0"><properties>{}</properties></tile>"#, frames.concat()), ""));
    let mut view = View::whole(&map);
    view.time = Duration::from_millis(30);
    let shown = [(); 3].map(|()| {
        let first = row(&draw(&map, &view))[0];
        view.time += map.until_next_frame(view.time).unwrap();
        (first, view.time.as_millis())
    });
    assert_eq!(shown, [(COLORS[2], 101), (COLORS[3], 151), (COLORS[2], 251)]);
}

#[test]
fn classes_take_their_defaults_from_the_project_above_the_map() {
    let folder = Folder::new();
    let class = |name: &str, uses: &[&str], members| json!({ "name": name, "type": "class", "useAs": uses, "members": members });
    let member = |name: &str, value: &str| json!({ "name": name, "type": "string", "value": value });
    let types = [
        class("Ghost", &["layer", "tile"], json!([member("reality", "b")])),
        class(
            "Chest",
            &["object"],
            json!([{ "name": "loot", "type": "class", "propertyType": "Loot", "value": { "size": "big" } }]),
        ),
        class("Loot", &["property"], json!([member("kind", "gold"), member("size", "small")])),
    ];
    folder.write("game.tiled-project", format!("\u{feff}{}", json!({ "propertyTypes": types })));
    let ghost = |own: &str| layer(r#"class="Ghost""#, 2, &[3, 0]).replace("<data", &format!("{own}<data"));
    let objects = r#"<objectgroup name="things"><object type="Chest"/><object type="Ghost"/></objectgroup>"#;
    let load = |layers: &str| {
        let content = with(r#"<tile id="1" type="Ghost"/>"#, layers).replace("tiles.png", "../tiles.png");
        TileMap::open(folder.write("maps/cave.tmx", content)).unwrap()
    };
    assert_eq!(row(&whole(&load(&ghost("")))), [COLORS[0], CLEAR]);
    assert_eq!(row(&whole(&load(&ghost(&property("Reality", "string", "both"))))), [COLORS[2], CLEAR]);
    let map = load(objects);
    let [chest, not_for_objects] = &map.layer(map.find_layer("things").unwrap()).objects[..] else { panic!() };
    assert_eq!(chest.properties.get("loot").unwrap().to_string(), r#"{kind = "gold", size = "big"}"#);
    assert_eq!(not_for_objects.presence, Presence::Both);

    folder.write("game.tiled-project", "{");
    assert!(matches!(load("").warnings(), [broken] if broken.contains("game.tiled-project")));
}

#[test]
fn a_class_that_holds_itself_many_times_is_refused_before_it_fills_the_memory() {
    let folder = Folder::new();
    let members =
        ["a", "b", "c"].map(|name| json!({ "name": name, "type": "class", "propertyType": "Knot", "value": {} }));
    let project = folder.write(
        "elsewhere/p",
        json!({ "propertyTypes": [{ "name": "Knot", "type": "class", "members": members }] }).to_string(),
    );
    let map = Loader::new().project(project).load(folder.write("map.tmx", with("", ""))).unwrap();
    assert!(matches!(map.warnings(), [knot] if knot.contains("more than 1024 members")));
}

#[test]
fn a_backdrop_wider_than_any_tile_is_drawn_whole_and_flipped() {
    let folder = Folder::new();
    let wide = Image::from_fn(4400, 8, |x, y| Color::rgb(x as u8, (x >> 8) as u8 * 8, y as u8 * 20)).unwrap();
    wide.save(folder.path("wide.png")).unwrap();
    let tileset = r#"<tileset firstgid="1"><tile id="0"><image source="wide.png"/></tile></tileset>"#;
    let mirrored = Image::from_fn(4400, 8, |x, y| wide.pixel(4399 - x, y)).unwrap();
    for (gid, wanted) in [(1, &wide), (1 | 1 << 31, &mirrored)] {
        for placed in [format!(r#"<objectgroup><object gid="{gid}" y="8"/></objectgroup>"#), layer("", 1, &[gid])] {
            assert_eq!(&whole(&folder.load(tmx(550, 1, &format!("{tileset}{placed}")))), wanted);
        }
    }
}

#[test]
fn a_position_just_short_of_a_half_rounds_down_and_a_half_up() {
    let folder = Folder::new();
    for (offset, x, wanted) in [(0.497, 0.0, 0), (0.0, 0.499, 0), (0.3, 0.198, 0), (0.3, 0.2, 1), (0.5, 0.0, 1)] {
        let objects = format!(r#"<objectgroup offsetx="{offset}"><object gid="1" x="{x}" y="8"/></objectgroup>"#);
        let picture = whole(&folder.load(tmx(2, 1, &format!("{TILESET}</tileset>{objects}"))));
        assert_eq!((0..16).find(|&x| picture.pixel(x, 4) != CLEAR), Some(wanted), "{offset} + {x}");
    }
}

/// The places are those that Tiled 1.12 exports.
#[test]
fn isometric_tiles_of_an_odd_size_lie_where_tiled_puts_them() {
    let folder = Folder::new();
    let corners = |width: u32, height: u32| {
        Image::from_fn(width, height, |x, y| if x + y == 0 { Color::WHITE } else { CLEAR })
            .unwrap()
            .save(folder.path("dot.png"))
            .unwrap();
        let size = format!(r#"tilewidth="{width}" tileheight="{height}""#);
        let body = format!(
            r#"<tileset firstgid="1" {size}><image source="dot.png"/></tileset>{}"#,
            layer("", 3, &[0, 0, 0, 0, 1, 1, 0, 0, 1])
        );
        let picture =
            whole(&folder.load(format!(r#"<map orientation="isometric" width="3" height="3" {size}>{body}</map>"#)));
        let pixels = (0..picture.height()).flat_map(|y| (0..picture.width()).map(move |x| (x, y)));
        pixels.filter(|&(x, y)| picture.pixel(x, y) != CLEAR).collect::<Vec<_>>()
    };
    assert_eq!(corners(15, 9), [(15, 10), (22, 14), (15, 19)]);
    assert_eq!(corners(16, 9), [(16, 10), (24, 14), (16, 19)]);
    assert_eq!(corners(23, 12), [(23, 12), (34, 18), (23, 24)]);
}

#[test]
fn a_world_reads_a_shared_tileset_and_its_image_once() {
    let folder = Folder::new();
    folder.write("set.tsx", format!("{TILESET}</tileset>"));
    let maps: Vec<_> = (0..3)
        .map(|index| {
            let name = format!("part{index}/map.tmx");
            folder.write(
                &name,
                tmx(1, 1, &format!(r#"<tileset firstgid="1" source="../set.tsx"/>{}"#, layer("", 1, &[2]))),
            );
            json!({ "fileName": name, "x": index * 8 })
        })
        .collect();
    let mut loader = Loader::new();
    let world = loader.load(folder.write("all.world", json!({ "maps": maps }).to_string())).unwrap();
    assert_eq!((world.tilesets().len(), world.tile_count(), loader.files().count()), (1, 1, 6));
    assert_eq!(row(&whole(&world)), [COLORS[1]; 3]);
}

#[test]
fn an_ldtk_project_opens_without_what_it_has_lost() {
    let folder = Folder::new();
    let ground = ldtk::tile_layer("Ground", json!([ldtk::tile(0, 0), ldtk::tile(8, 9)]));
    let mut deleted = ldtk::tile_layer("Deleted", json!([{ "px": [0, 0], "src": [-1, -1] }]));
    deleted["__tilesetDefUid"] = json!(null);
    let mut hidden = ldtk::tile_layer("Hidden", json!([ldtk::tile(0, 1)]));
    hidden["__tilesetDefUid"] = 8.into();
    hidden["visible"] = false.into();
    let mut far = ldtk::level("Far", 32, json!(null));
    far["externalRelPath"] = "gone.ldtkl".into();
    let mut project = ldtk::project(json!([ldtk::level("Cave", 0, json!([hidden, deleted, ground])), far]));
    project["levels"][0]["bgRelPath"] = "sky.png".into();
    project["defs"]["tilesets"]
        .as_array_mut()
        .unwrap()
        .push(json!({ "uid": 8, "relPath": "gone.png", "tileGridSize": 8 }));
    let map = folder.load(project.to_string());
    assert_eq!(row(&whole(&map)), [COLORS[0], CLEAR, CLEAR, CLEAR]);
    let wanted = ["sky.png", "outside the image", "deleted", "gone.png", "gone.ldtkl"];
    assert!(
        map.warnings().len() == 5
            && map.warnings().iter().zip(wanted).all(|(warning, wanted)| warning.contains(wanted))
    );

    project["levels"][0]["layerInstances"][0]["visible"] = true.into();
    assert!(TileMap::open(folder.write("map.ldtk", project.to_string())).unwrap_err().to_string().contains("gone.png"));
}

#[test]
fn an_image_layer_is_framed_even_without_its_image_and_before_the_offsets_of_tile_layers() {
    let layers = format!(r#"<imagelayer offsetx="100"/>{}"#, layer(r#"offsetx="40""#, 2, &[1, 2]));
    assert_eq!(Folder::new().load(with("", &layers)).bounds().width(), 140.0);
}
