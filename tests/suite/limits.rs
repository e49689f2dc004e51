//! Each stated limit, at its value and one past it.

use twinscape::input::Bindings;
use twinscape::map::*;
use twinscape::render::*;
use twinscape::sim::Script;
use twinscape::{Error, Limit, Result};

use crate::commands;
use crate::fixtures::*;
use crate::input_cases::Act;

#[track_caller]
fn holds<T>(limit: Limit, most: u64, attempt: impl Fn(u64) -> Result<T>) {
    assert_eq!(attempt(most).err(), None);
    let refusal = attempt(most + 1).err().expect("one more is refused");
    assert_eq!(refusal.limit(), Some(limit), "{refusal}");
}

/// For a limit whose value is too costly to reach: there, the attempt must get as far as failing for another reason.
#[track_caller]
fn lets_pass<T>(limit: Limit, most: u64, attempt: impl Fn(u64) -> Result<T>) {
    assert_eq!([most, most + 1].map(|amount| attempt(amount).err().unwrap().limit()), [None, Some(limit)]);
}

fn corner(map: &TileMap, at: WorldPos) -> Result<Color> {
    Ok(Capture::new(&GPU).picture(map, &DynamicTiles::new(), &View::new(Camera::new(at, [2, 2])))?.pixel(1, 1))
}

#[test]
fn limits_of_maps_made_in_code() {
    holds(Limit::Coordinate, limits::COORDINATE as u64, |side| TileMap::finite(GRID, 1, side as u32));
    holds(Limit::TileSide, limits::TILE_SIDE.into(), |side| {
        TileMap::infinite(Grid::new(Orientation::Orthogonal, side as u32, 1))
    });
    holds(Limit::ImageSide, limits::IMAGE_SIDE.into(), |side| Image::from_fn(1, side as u32, |_, _| CLEAR));
    lets_pass(Limit::ImagePixels, 1 << 14, |height| Image::from_rgba(1 << 14, height as u32, Vec::new()));
    holds(Limit::TileSide, limits::TILE_SIDE.into(), |side| {
        let (mut map, sources, _) = blank(TileMap::infinite(GRID));
        map.add_tile(Tile::new(sources[0].part(0, 0, side as u32, 1)))
    });
    holds(Limit::Tiles, limits::TILES as u64, |count| {
        let (mut map, [source, ..], _) = blank(TileMap::infinite(GRID));
        let mut tile = Tile::new(source);
        tile.texture.frames = vec![Frame { source, milliseconds: 1 }; count as usize - map.tile_count() - 1];
        map.add_tile(tile)
    });
    for sign in [1, -1] {
        let (mut map, _, tiles) = blank(TileMap::infinite(GRID));
        let layer = map.add_layer("far");
        let far = TilePos::new(sign * limits::COORDINATE, sign * limits::COORDINATE);
        map.set(layer, far, Some(tiles[1])).unwrap();
        assert_eq!(corner(&map, GRID.center(far)), Ok(COLORS[1]));
        assert!(matches!(map.set(layer, TilePos::new(far.x + sign, 0), None), Err(Error::OutsideMap { .. })));
    }
}

#[test]
fn limits_of_map_files() {
    let folder = Folder::new();
    let open = |content: String| TileMap::open(folder.write("map", content));
    holds(Limit::Coordinate, limits::COORDINATE as u64, |side| open(tmx(side as u32, 1, "")));
    holds(Limit::TileSide, limits::TILE_SIDE.into(), |side| {
        open(tmx(1, 1, "").replace("\"8\"", &format!("\"{side}\"")))
    });
    holds(Limit::Layers, limits::LAYERS as u64, |count| open(tmx(1, 1, &"<objectgroup/>".repeat(count as usize))));
    holds(Limit::Nesting, limits::NESTING as u64, |depth| {
        open(tmx(1, 1, &["<group>", "</group>"].map(|tag| tag.repeat(depth as usize - 1)).concat()))
    });
    holds(Limit::Nesting, 127, |depth| {
        let value = ["[", "]"].map(|bracket| bracket.repeat(depth as usize - 1)).concat();
        open(format!(
            r#"{{"orientation":"orthogonal","width":1,"height":1,"tilewidth":8,"tileheight":8,"properties":{value}}}"#
        ))
    });
    holds(Limit::Cells, 1 << 14, |height| {
        open(tmx(1, 1, &format!(r#"<layer width="16384" height="{height}"><data encoding="csv"/></layer>"#)))
    });
    holds(Limit::ImageSide, limits::IMAGE_SIDE.into(), |side| {
        image::RgbaImage::new(side as u32, 1).save(folder.path("long.png")).unwrap();
        open(tmx(1, 1, r#"<imagelayer><image source="long.png"/></imagelayer>"#))
    });
    holds(Limit::Tiles, limits::TILES as u64, |count| {
        // Each of its eight flips is a tile with all the frames. Tile 2 makes one more.
        let frames = r#"<frame tileid="0" duration="1"/>"#.repeat(limits::TILES / 8 - 1);
        let ids: Vec<u32> =
            (0..8).map(|flips| 1 | flips << 29).chain([2 * (count as u32 - limits::TILES as u32)]).collect();
        open(tmx(
            9,
            1,
            &format!(r#"{TILESET}<tile id="0"><animation>{frames}</animation></tile></tileset>{}"#, layer("", 9, &ids)),
        ))
    });
    let warnings_at = |size: u32| {
        let text = format!(r#"<objectgroup><object><text pixelsize="{size}">I</text></object></objectgroup>"#);
        open(tmx(1, 1, &text)).unwrap().warnings().len()
    };
    assert_eq!([4096, 4097].map(warnings_at), [0, 1]);
    let at_column = |x: i32| {
        let cells =
            format!(r#"<layer><data encoding="csv"><chunk x="{x}" width="1" height="1">1</chunk></data></layer>"#);
        open(tmx(1, 1, &format!("{TILESET}</tileset>{cells}")).replace("<map", r#"<map infinite="1""#)).is_ok()
    };
    let most = limits::COORDINATE;
    assert_eq!([-most - 1, -most, most, most + 1].map(at_column), [false, true, true, false]);
}

#[test]
fn limits_of_pictures_and_cameras() {
    let folder = Folder::new();
    let map = TileMap::infinite(GRID).unwrap();
    let save = |size: [u32; 2], name: &str| {
        let view = View::new(Camera::new(WorldPos::default(), size));
        Capture::new(&GPU).save(&map, &DynamicTiles::new(), &view, folder.path(name), |_| {})
    };
    holds(Limit::PictureSide, 1 << 18, |side| save([side as u32, 1], "long.png"));
    lets_pass(Limit::PicturePixels, 1 << 17, |side| save([1 << 17, side as u32], "no folder/vast.png"));
    let most = GPU.device().limits().max_texture_dimension_2d;
    holds(Limit::DeviceTextureSide, most.into(), |side| Offscreen::new(GPU.device(), GPU.queue(), [side as u32, 1]));
    let zooms = [(1.0_f64 / 4096.0).next_down(), 1.0 / 4096.0, 1024.0, 1024_f64.next_up()].map(|zoom| {
        let mut view = View::whole(&map);
        view.camera.zoom = zoom;
        Capture::new(&GPU).picture(&map, &DynamicTiles::new(), &view).is_ok()
    });
    assert_eq!(zooms, [false, true, true, false]);
}

#[test]
fn limits_of_scripts_bindings_and_recordings() {
    let folder = Folder::new();
    holds(Limit::Ticks, 10_000_000, |ticks| format!("1\n{} jump", ticks - 1).parse::<Script<Act>>());
    let padded = |bytes: u64| folder.write("padded", format!("version = 1\n#{}", " ".repeat(bytes as usize - 13)));
    holds(Limit::FileBytes, 4 << 20, |bytes| Bindings::<Act>::new(1).load(padded(bytes)));
    holds(Limit::Ticks, 10_000_000, |tick| {
        twinscape::sim::Recording::<Act, u32>::open(
            folder.write("long.replay", format!("twinscape-replay 1\n7\n{tick} =0 end\n")),
        )
    });
}

#[test]
fn limits_of_levels() {
    let folder = Folder::new();
    let is_level = |side: u32, things: usize| {
        let signs = r#"<object type="tree" x="32"/>"#.repeat(things - 2);
        let objects =
            format!(r#"<objectgroup><object type="agent"/><object type="goal" x="64"/>{signs}</objectgroup>"#);
        folder.write(
            "level.tmx",
            tmx(side, 8, &objects).replace("width=\"8\" tileheight=\"8\"", "width=\"16\" tileheight=\"16\""),
        );
        commands::run(&folder, "play level.tmx --headless").0 == 0
    };
    assert_eq!([is_level(1024, 512), is_level(1025, 512), is_level(1024, 513)], [true, false, false]);
}

#[test]
#[ignore = "it needs 3 GB of memory; scripts/soak runs it"]
fn limits_that_take_gigabytes_to_reach() {
    let folder = Folder::new();
    let of_size = |bytes: u64| {
        std::fs::File::create(folder.path("zeros")).and_then(|file| file.set_len(bytes)).unwrap();
        folder.path("zeros")
    };
    lets_pass(Limit::FileBytes, limits::FILE_BYTES, |bytes| TileMap::open(of_size(bytes)));
    lets_pass(Limit::FileBytes, 256 << 20, |bytes| twinscape::sim::Recording::<Act, u32>::open(of_size(bytes)));
    holds(Limit::Cells, limits::CELLS / 1024, |chunks| {
        let (mut map, _, tiles) = blank(TileMap::infinite(GRID));
        let layer = map.add_layer("long");
        (0..chunks as i32).try_for_each(|chunk| map.set(layer, TilePos::new(chunk * 32, 0), Some(tiles[0])))
    });
    image::GrayImage::new(1 << 14, 1 << 14).save(folder.path("vast.png")).unwrap();
    image::GrayImage::new(1, 1).save(folder.path("dot.png")).unwrap();
    holds(Limit::ImagePixels, 1, |count| {
        let layers = ["vast", "dot"].map(|name| format!(r#"<imagelayer><image source="{name}.png"/></imagelayer>"#));
        TileMap::open(folder.write("map.tmx", tmx(1, 1, &layers[..count as usize].concat())))
    });
}
