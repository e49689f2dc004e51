use serde_json::{Value, json};
use twinscape::map::*;
use twinscape::render::*;

use crate::fixtures::*;

pub fn tile(x: i32, index: u32) -> Value {
    json!({ "px": [x, 0], "src": [index * 8, 0], "f": 0 })
}

pub fn tile_layer(name: &str, tiles: Value) -> Value {
    json!({ "__identifier": name, "__type": "Tiles", "__cWid": 4, "__cHei": 1, "__gridSize": 8, "__tilesetDefUid": 7, "layerDefUid": 1, "gridTiles": tiles })
}

pub fn level(name: &str, x: i32, layers: Value) -> Value {
    json!({ "identifier": name, "worldX": x, "pxWid": 32, "pxHei": 8, "layerInstances": layers })
}

pub fn project(levels: Value) -> Value {
    let tileset = json!({ "uid": 7, "identifier": "Set", "relPath": "tiles.png", "pxWid": 32, "tileGridSize": 8, "customData": [{ "tileId": 3, "data": "B_tile = 1\nsolid: true" }] });
    json!({ "defs": { "layers": [{ "uid": 1, "intGridValues": [{ "value": 2, "identifier": "lava" }] }], "tilesets": [tileset] }, "worldLayout": "Free", "levels": levels })
}

pub fn sample() -> Value {
    let entities = json!({ "__identifier": "Things", "__type": "Entities", "__cWid": 4, "__cHei": 1, "__gridSize": 8, "entityInstances": [
        { "__identifier": "Chest", "px": [12, 8], "__pivot": [0.5, 1], "width": 8, "height": 8, "fieldInstances": [{ "__identifier": "tint", "__type": "Array<Color>", "__value": ["#102030"] }] }] });
    let walls = json!({ "__identifier": "Walls", "__type": "IntGrid", "__cWid": 4, "__cHei": 1, "__gridSize": 8, "layerDefUid": 1, "__tilesetDefUid": 7, "intGridCsv": [0, 2, 0, 0],
        "autoLayerTiles": [tile(0, 0), tile(0, 1), tile(11, 0), tile(8, 2), { "px": [16, 0], "src": [0, 0], "f": 3, "a": 0.2 }, tile(24, 3)] });
    project(json!([level("Cave", 0, json!([entities, tile_layer("Moss_B", json!([tile(8, 0)])), walls]))]))
}

#[test]
fn stacks_alpha_flips_and_realities_are_drawn_in_the_editors_order() {
    let map = Folder::new().load(sample().to_string());
    let picture = whole(&map);
    assert_eq!([4, 12, 17, 28].map(|x| picture.pixel(x, 4)).map(|color| color.a), [255, 255, 255, 255]);
    assert_eq!([4, 12, 28].map(|x| picture.pixel(x, 4)), [COLORS[1], COLORS[2], COLORS[3]]);
    assert_eq!(picture.pixel(23, 7), Color::WHITE.with_alpha(51));
    let other = row(&draw(&map, &View::whole(&map).in_reality(Reality::B)));
    assert!(other[1] == COLORS[0] && other[3] == COLORS[1] && map.is_solid(TilePos::new(3, 0), Reality::A));
}

#[test]
fn entities_fields_and_int_grid_values_arrive_as_data() {
    let map = Folder::new().load(sample().to_string());
    let chest = &map.layer(map.find_layer("Things").unwrap()).objects[0];
    let grid = map.layers().next().unwrap().1.int_grid.as_ref().unwrap();
    assert_eq!((&*chest.class, chest.position, chest.pivot), ("Chest", WorldPos::new(12.0, 8.0), [0.5, 1.0]));
    assert_eq!(chest.properties.get("tint"), Some(&Property::List(vec![Property::Color(Color::rgb(16, 32, 48))])));
    assert_eq!((grid.get(TilePos::new(1, 0)), grid.get(TilePos::new(5, 0)), grid.name(2)), (2, 0, Some("lava")));
}

#[test]
fn worlds_are_laid_out_and_levels_may_be_files_of_their_own() {
    let folder = Folder::new();
    let plain = |name: &str, x: i32, index: u32| level(name, x, json!([tile_layer("Tiles", json!([tile(0, index)]))]));
    folder.write("levels/far.ldtkl", plain("Far", 0, 1).to_string());
    let mut far = level("Far", 40, Value::Null);
    far["externalRelPath"] = "levels/far.ldtkl".into();
    let mut project = project(json!([]));
    project["worlds"] = json!([
        { "identifier": "Up", "worldLayout": "Free", "levels": [plain("Near", 0, 0), far] },
        { "identifier": "Down", "worldLayout": "LinearHorizontal", "levels": [plain("One", -1, 2), plain("Two", -1, 3)] }]);
    let path = folder.write("game.ldtk", project.to_string());
    let filled = |map: TileMap| {
        row(&whole(&map)).into_iter().enumerate().filter(|(_, color)| *color != CLEAR).collect::<Vec<_>>()
    };
    assert!(TileMap::open(&path).unwrap().warnings()[0].contains("Down"));
    assert_eq!(filled(TileMap::open(&path).unwrap()), [(0, COLORS[0]), (5, COLORS[1])]);
    assert_eq!(filled(Loader::new().level("down").load(&path).unwrap()), [(0, COLORS[2]), (4, COLORS[3])]);
    assert_eq!(filled(Loader::new().level("Far").load(&path).unwrap()), [(0, COLORS[1])]);
    assert!(Loader::new().level("Fra").load(&path).unwrap_err().to_string().contains("the nearest is \"Far\""));
}

#[test]
fn an_old_project_names_its_tileset_in_the_layers_definition() {
    let old = json!({ "__identifier": "Old", "__type": "IntGrid", "__cWid": 4, "__cHei": 1, "__gridSize": 8, "layerDefUid": 1, "pxOffsetX": 8,
        "intGrid": [{ "coordId": 2, "v": 0 }], "autoLayerTiles": [tile(0, 1)] });
    let mut project = project(json!([level("Level", 0, json!([old]))]));
    project["defs"]["layers"][0]["autoTilesetDefUid"] = 7.into();
    let map = Folder::new().load(project.to_string());
    assert_eq!(row(&whole(&map)), [CLEAR, COLORS[1], CLEAR, CLEAR]);
    assert_eq!(map.layers().next().unwrap().1.int_grid.as_ref().unwrap().get(TilePos::new(2, 0)), 1);
}

#[test]
fn parallax_lags_from_the_levels_middle_or_scales_the_layer() {
    let mut project = project(json!([level(
        "Level",
        0,
        json!([tile_layer("Far", (0..4).map(|index| tile(index as i32 * 8, index)).collect())])
    )]));
    project["defs"]["layers"][0]["parallaxFactorX"] = 0.5.into();
    for (scaling, center, tile) in [(false, 40.0, 3), (false, 8.0, 1), (true, 20.0, 2)] {
        project["defs"]["layers"][0]["parallaxScaling"] = scaling.into();
        let picture =
            draw(&Folder::new().load(project.to_string()), &View::new(Camera::new(WorldPos::new(center, 3.0), [2, 2])));
        assert_eq!(picture.pixel(1, 1), COLORS[tile], "{scaling} {center}");
    }
}

/// An Aseprite file with one layer and one uncompressed picture.
pub fn aseprite(image: &Image) -> Vec<u8> {
    let words = |values: &[u16]| values.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<u8>>();
    let sized = |body: Vec<u8>| [(body.len() as u32 + 4).to_le_bytes().to_vec(), body].concat();
    let [width, height] = [image.width() as u16, image.height() as u16];
    let layer = sized([words(&[0x2004, 1, 0, 0, 0, 0, 0]), vec![255, 0, 0, 0], words(&[0])].concat());
    let cel = sized(
        [words(&[0x2005, 0, 0, 0]), vec![255], words(&[0]), vec![0; 7], words(&[width, height]), image.rgba().to_vec()]
            .concat(),
    );
    let mut header = words(&[0xA5E0, 1, width, height, 32, 1, 0]);
    header.resize(124, 0);
    header[30..32].fill(1);
    sized([header, sized([words(&[0xF1FA, 2, 100, 0, 2, 0]), layer, cel].concat())].concat())
}

#[test]
fn an_aseprite_file_serves_as_a_tileset() {
    let folder = Folder::new();
    folder.write("tiles.aseprite", aseprite(&tiles(8, 8)));
    assert_eq!(
        whole(&folder.load(sample().to_string().replace("tiles.png", "tiles.aseprite"))),
        whole(&folder.load(sample().to_string()))
    );
}

#[test]
fn a_tileset_gives_the_tile_that_the_level_has() {
    let mut map = Folder::new().load(sample().to_string());
    let placed = map.stack(TilePos::new(3, 0)).next().unwrap().1;
    assert_eq!(map.add_tile(map.tilesets()[0].tile(3).unwrap()), Ok(placed));
}

#[test]
fn tiles_end_at_their_levels_edge_in_the_picture_and_in_the_answers() {
    let next_door = level("Next", 32, json!([tile_layer("Tiles", json!([tile(-4, 3)]))]));
    let map = Folder::new().load(
        project(json!([level("Cave", 0, json!([tile_layer("Tiles", json!([tile(24, 0)]))])), next_door])).to_string(),
    );
    let picture = whole(&map);
    assert_eq!([31, 32, 35, 36].map(|x| picture.pixel(x, 4)), [COLORS[0], COLORS[3], COLORS[3], CLEAR]);
    assert_eq!(
        [31.5, 32.0, 35.5, 36.0].map(|x| map.is_solid_at(WorldPos::new(x, 4.0), Reality::A)),
        [false, true, true, false]
    );
}

#[test]
fn a_background_is_cropped_and_scaled_or_repeated_within_its_level() {
    let folder = Folder::new();
    let behind = |settings: Value| {
        let mut cave = level("Cave", 0, json!([]));
        cave.as_object_mut().unwrap().extend(settings.as_object().unwrap().clone());
        row(&whole(&folder.load(project(json!([cave, level("Bare", 32, json!([]))])).to_string())))[..5].to_vec()
    };
    let placed = json!({ "topLeftPx": [8, 0], "scale": [2, 2], "cropRect": [12, 2, 8, 4] });
    assert_eq!(
        behind(json!({ "bgRelPath": "tiles.png", "__bgPos": placed })),
        [CLEAR, COLORS[1], COLORS[2], CLEAR, CLEAR]
    );
    Image::from_fn(24, 3, |x, _| COLORS[x as usize / 8]).unwrap().save(folder.path("strip.png")).unwrap();
    let repeated = json!({ "bgRelPath": "strip.png", "bgPos": "Repeat", "bgPivotX": 1 });
    assert_eq!(behind(repeated), [COLORS[2], COLORS[0], COLORS[1], COLORS[2], CLEAR]);
}

#[test]
fn a_tile_larger_than_its_cell_is_placed_by_the_pivot_and_flipped_about_the_cell() {
    let span = |pivot: f64, flips: u8| {
        let mut project = project(json!([level(
            "Cave",
            0,
            json!([tile_layer("Tiles", json!([{ "px": [8, 0], "src": [0, 0], "f": flips }]))])
        )]));
        project["defs"]["tilesets"][0]["tileGridSize"] = 16.into();
        project["defs"]["layers"][0]["tilePivotX"] = pivot.into();
        let map = Folder::new().load(project.to_string());
        map.layers().next().unwrap().1.stamps()[0].position.x
    };
    assert_eq!([span(0.0, 0), span(0.5, 0), span(0.0, 1)], [8.0, 4.0, 0.0]);
}

#[test]
fn stacked_tiles_and_every_level_of_a_world_answer_for_their_own_cells() {
    let stack = level("Cave", 0, json!([tile_layer("Tiles", json!([tile(8, 0), tile(8, 3)]))]));
    let mut shifted = level("Next", 32, json!([tile_layer("Tiles", json!([tile(0, 3)]))]));
    shifted["layerInstances"][0]["__pxTotalOffsetX"] = 8.into();
    let map = Folder::new().load(project(json!([stack, shifted])).to_string());
    let cells = (0..8).map(|x| TilePos::new(x, 0));
    assert_eq!(cells.clone().map(|cell| map.stack(cell).count()).collect::<Vec<_>>(), [0, 2, 0, 0, 0, 1, 0, 0]);
    assert_eq!(cells.filter(|&cell| map.is_solid(cell, Reality::A)).map(|cell| cell.x).collect::<Vec<_>>(), [1, 5]);
}
