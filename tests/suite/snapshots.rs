//! Pictures of each orientation and style, drawn under wgpu's and Vulkan's validation.

use twinscape::map::*;
use twinscape::render::*;

use crate::fixtures::*;

const H: u32 = 1 << 31;
const V: u32 = 1 << 30;
const D: u32 = 1 << 29;
const TALL: &str = r#"<tileset firstgid="5" name="tall" tilewidth="12" tileheight="20"><tileoffset x="-2" y="1"/><image source="tall.png"/></tileset>"#;

fn cases() -> Vec<(&'static str, String)> {
    let ids: Vec<u32> = (0..30)
        .map(|index| [1 + index % 4, 5 + index % 4, 0, 1 + index % 3 + H][(index * 7 % 9 % 4) as usize])
        .collect();
    let sets = format!("{TILESET}</tileset>{TALL}");
    let shaped = |shape: &str| {
        format!(r#"<map {shape} width="6" height="5" tilewidth="16" tileheight="8">{sets}{}</map>"#, layer("", 6, &ids))
    };
    let flips: Vec<u32> =
        [1, 5].into_iter().flat_map(|tile| (0..8).flat_map(move |flags| [tile | flags << 29, 0, 0])).collect();
    let turns: Vec<u32> =
        (0..6).flat_map(|turn| [5 | [0, D, 1 << 28, D | 1 << 28, H | V, H | V | D][turn], 0]).collect();
    let stripes = layer("", 4, &[1, 2, 3, 4].repeat(5));
    let blends = ["normal", "add", "multiply", "screen"].into_iter().zip(0..);
    let blends: String = blends
        .map(|(mode, y)| layer(&format!(r#"mode="{mode}" opacity="0.8" offsetx="4" offsety="{}""#, y * 10), 4, &[3; 4]))
        .collect();
    let objects = r#"<objectgroup><object gid="5" x="4" y="30"/><object gid="2" x="10" y="26" width="24" height="16"/>
        <object gid="2147483655" x="44" y="24" rotation="90"/><object gid="4" x="30" y="50" width="16" height="16" rotation="30"/></objectgroup>"#;
    let group = format!(
        r##"<group offsetx="3" opacity="0.5" tintcolor="#80ffff"><group offsety="5">{stripes}</group></group>"##
    );
    vec![
        ("isometric", shaped(r#"orientation="isometric""#)),
        ("staggered", shaped(r#"orientation="staggered" staggeraxis="y" staggerindex="even""#)),
        ("hexagonal", shaped(r#"orientation="hexagonal" staggeraxis="x" staggerindex="odd" hexsidelength="8""#)),
        ("oblique", shaped(r#"orientation="oblique" skewx="4" skewy="2""#)),
        ("left-up", shaped(r#"orientation="orthogonal" renderorder="left-up""#)),
        (
            "flips",
            tmx(24, 7, &format!("{sets}{}", layer("", 24, &[&[0; 24], &flips[..24], &[0; 96], &flips[24..]].concat()))),
        ),
        (
            "hexagonal-turns",
            format!(
                r#"<map orientation="hexagonal" staggeraxis="y" hexsidelength="14" width="12" height="1" tilewidth="14" tileheight="30">{sets}{}</map>"#,
                layer(r#"offsety="-4""#, 12, &turns)
            ),
        ),
        ("blends", tmx(4, 5, &format!("{sets}{stripes}{blends}"))),
        ("objects", tmx(9, 8, &format!("{sets}{objects}"))),
        (
            "groups",
            tmx(
                6,
                6,
                &format!(
                    r#"{sets}<imagelayer offsetx="5" offsety="2" repeatx="1" repeaty="1" opacity="0.4"><image source="tall.png"/></imagelayer>{group}"#
                ),
            ),
        ),
    ]
}

#[test]
fn every_orientation_and_style_looks_as_it_did_and_validation_is_clean() {
    let gpu = crate::support::adapter::open();
    let mut capture = Capture::new(&gpu);
    let folder = Folder::new();
    let mut faults = Vec::new();
    for (name, content) in cases() {
        let mut map = folder.load(content);
        let picture = capture.picture(&map, &DynamicTiles::new(), &View::whole(&map)).unwrap();
        faults.extend(Snapshot::new(format!("tests/snapshots/{name}.png")).check(&picture).err());

        // The compute passes and the other pipelines go through validation too.
        let layer = map.add_layer("more");
        let mut dynamic = DynamicTiles::new();
        let mut view = View::whole(&map);
        let source = map.add_image(tiles(8, 8));
        for (x, debug) in [(0, DebugView::Chunks), (1, DebugView::Overdraw)] {
            let tile = map.add_tile(Tile::new(source.part(0, 0, 8, 8))).unwrap();
            map.set(layer, TilePos::new(x, 0), Some(tile)).unwrap();
            dynamic.push(layer, DynamicTile::new(tile, WorldPos::default()));
            view.camera.zoom = 0.4;
            view.debug = debug;
            capture.picture(&map, &dynamic, &view).unwrap();
        }
    }
    assert_eq!(faults, []);
    assert_eq!(crate::support::adapter::complaints(), [""; 0]);
}

#[test]
fn a_failed_snapshot_leaves_the_new_picture_and_a_difference_and_updates_on_request() {
    let folder = Folder::new();
    let snapshot = Snapshot::new(folder.path("tiles.png")).update(false);
    let changed = Image::from_fn(32, 8, |x, y| if x == y { Color::BLACK } else { tiles(8, 8).pixel(x, y) }).unwrap();
    assert!(snapshot.check(&changed).unwrap_err().to_string().contains("8 pixels differ"));
    assert_eq!(Image::open(folder.path("tiles.new.png")), Ok(changed.clone()));
    assert_eq!(Image::open(folder.path("tiles.diff.png")).unwrap().pixel(3, 3), Color::rgb(255, 0, 255));
    assert!(snapshot.clone().tolerate(2, 8).check(&changed).is_ok() && snapshot.check(&tiles(8, 9)).is_err());
    snapshot.clone().update(true).check(&changed).unwrap();
    assert!(snapshot.check(&changed).is_ok() && !folder.path("tiles.new.png").exists());
}
