use super::*;
use crate::game::headless::HeadlessRenderer;
use crate::game::scenery::CHAPTERS;
use crate::game::{Level, campaign};
use twinscape::map::{TileMap, TilePos};
use twinscape::render::Snapshot;

fn roles(map: &TileMap, layer: &str) -> Vec<(TilePos, String)> {
    let cells = map.cells(map.find_layer(layer).unwrap());
    let class = |tile| map.tile_data(tile).unwrap().class.replace("shallow", "deep");
    cells.map(|(cell, tile)| (cell, class(tile))).filter(|(_, class)| !class.starts_with("ledge")).collect()
}

#[test]
fn plain_terrain_gets_the_edges_that_the_sketches_have_and_decoration_that_is_no_obstacle() {
    for entry in campaign::entries().step_by(5) {
        let sketched = entry.load().unwrap();
        let chapter = CHAPTERS.into_iter().find(|&own| own == sketched.map.tilesets()[0].name).unwrap();
        let mut plain = Level::painted(sketched.layout.clone(), chapter, |_| false).unwrap();
        plain.dress().unwrap();
        let painted = [roles(&plain.map, "terrain"), roles(&plain.map, "only b")].concat();
        for role in roles(&sketched.map, "terrain") {
            assert!(painted.contains(&role), "{}: {role:?}", entry.name);
        }
        let decoration = roles(&plain.map, "decoration");
        let is_free = |cell: TilePos| Reality::BOTH.iter().all(|&it| plain.layout.ground(it, cell.x, cell.y) == b'.');
        assert!(decoration.len() > 10 && decoration.iter().all(|(cell, _)| is_free(*cell)), "{}", entry.name);
        assert_eq!(plain.map.layer(plain.layer).name, "things");
    }
}

#[test]
fn a_level_with_its_own_tiles_gets_outlines_where_only_the_other_reality_has_a_wall() {
    let mut level = Level::find("tests/fixtures/v1/level.tmx").unwrap();
    level.layout.cells[0][0].replace_range(..2, "#.");
    level.layout.cells[1][0].replace_range(..2, ".#");
    level.dress().unwrap();
    let outlines = level.map.find_layer("outlines").unwrap();
    let seen_in = |x: i32| level.map.get(outlines, TilePos::new(x, 0)).map(|tile| level.map.tile(tile).presence);
    assert_eq!([0, 1, 2].map(seen_in), [Some(Presence::Only(Reality::B)), Some(Presence::Only(Reality::A)), None]);
    assert!(level.map.find_layer("decoration").is_none());
}

#[test]
fn a_level_from_a_code_looks_as_it_did() {
    let level = Level::find(&std::fs::read_to_string("tests/fixtures/v1/code.txt").unwrap()).unwrap();
    let stage = Stage::begin(&level.layout).unwrap();
    let mut renderer = HeadlessRenderer::new(&crate::support::adapter::open(), level, &stage).unwrap();
    Snapshot::new("tests/snapshots/level-code.png").tolerate(2, 20).check(&renderer.picture(&stage).unwrap()).unwrap();
}
