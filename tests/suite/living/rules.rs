use serde_json::{Value, json};

use super::*;
use crate::commands::run;

/// One level with an IntGrid layer that has these rule groups. Values 1 and 2 are in group 4.
fn project(width: usize, values: &[i32], groups: Value) -> Value {
    let rows = values.len() / width;
    let layer = json!({ "__identifier": "walls", "__type": "IntGrid", "__cWid": width, "__cHei": rows, "__gridSize": 8,
        "__tilesetDefUid": 1, "layerDefUid": 1, "intGridCsv": values, "seed": 77 });
    json!({
        "defs": {
            "tilesets": [{ "uid": 1, "identifier": "set", "relPath": "tiles.png", "tileGridSize": 8 }],
            "layers": [{ "uid": 1, "intGridValues": [{ "value": 1, "groupUid": 4 }, { "value": 2, "groupUid": 4 }, { "value": 3, "groupUid": 0 }], "autoRuleGroups": groups }],
        },
        "levels": [{ "identifier": "One", "pxWid": width * 8, "pxHei": rows * 8, "layerInstances": [layer] }],
    })
}

fn retiled(folder: &Folder, project: &Value) -> TileMap {
    Loader::new().retile(true).load(folder.write("map.ldtk", project.to_string())).unwrap()
}

/// A rule that puts this tile anywhere, with more options.
fn rule(tile: u32, options: Value) -> Value {
    let mut rule = json!({ "uid": 10 + tile, "size": 1, "pattern": [0], "tileRectsIds": [[tile]] });
    rule.as_object_mut().unwrap().extend(options.as_object().unwrap().clone());
    rule
}

/// The tile that shows in each cell, row by row.
fn shown(map: &TileMap) -> String {
    let picture = whole(map);
    let letter = |x: u32, y: u32| {
        COLORS
            .iter()
            .position(|&color| color == picture.pixel(x * 8 + 4, y * 8 + 4))
            .map_or('.', |tile| char::from(b'0' + tile as u8))
    };
    (0..picture.height() / 8)
        .map(|y| (0..picture.width() / 8).map(|x| letter(x, y)).collect::<String>())
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn each_option_of_a_rule_does_what_it_does_in_the_editor() {
    let folder = Folder::new();
    let values = [0, 1, 2, 3, 0, 0, 0, 1];
    let left_is_empty = json!([0, 0, 0, -1_000_001, 1_000_001, 0, 0, 0, 0]);
    for (options, wanted) in [
        (json!({ "pattern": [1] }), ".0.. ...0"),
        (json!({ "pattern": [-1] }), "0.00 000."),
        (json!({ "pattern": [5000] }), ".00. ...0"),
        (json!({ "pattern": [-5000] }), "0..0 000."),
        (json!({ "size": 3, "pattern": left_is_empty }), ".0.. ...0"),
        (json!({ "size": 3, "pattern": left_is_empty, "flipX": true, "outOfBoundsValue": 0 }), ".0.0 ...0"),
        (json!({ "xModulo": 2, "xOffset": 1 }), ".0.0 .0.0"),
        (json!({ "xModulo": 2, "checker": "Horizontal" }), "0.0. .0.0"),
        (json!({ "yModulo": 2, "checker": "Vertical" }), "0.0. .0.0"),
        (json!({ "chance": 0 }), ".... ...."),
        (json!({ "pattern": [2], "tileYOffset": 8 }), ".... ..0."),
        (json!({ "pattern": [2], "tileMode": "Stamp", "tileRectsIds": [[1, 2]], "pivotX": 1 }), ".12. ...."),
        (json!({ "pattern": [2], "tileMode": "Stamp", "tileRectsIds": [], "tileIds": [1, 2] }), "..12 ...."),
        (json!({ "active": false }), ".... ...."),
    ] {
        assert_eq!(
            shown(&retiled(&folder, &project(4, &values, json!([{ "rules": [rule(0, options.clone())] }])))),
            wanted,
            "{options}"
        );
    }
    for (breaks, stacked) in [(true, 1), (false, 2)] {
        let rules = [
            rule(0, json!({ "breakOnMatch": breaks, "alpha": 0.5 })),
            rule(1, json!({ "breakOnMatch": false })),
            rule(2, json!({})),
        ];
        assert_eq!(retiled(&folder, &project(1, &[1], json!([{ "rules": rules }]))).stack(cell(0, 0)).count(), stacked);
    }
}

#[test]
fn optional_groups_biomes_and_another_layers_tiles_switch_rules_on_and_off() {
    let folder = Folder::new();
    let groups = json!([
        { "uid": 1, "isOptional": true, "rules": [rule(0, json!({}))] },
        { "requiredBiomeValues": ["Cold", "Wet"], "biomeRequirementMode": 1, "rules": [rule(1, json!({}))] },
        { "requiredBiomeValues": ["Cold", "Wet"], "rules": [rule(2, json!({}))] },
        { "active": false, "rules": [rule(0, json!({}))] },
        { "rules": [rule(3, json!({}))] },
    ]);
    let mut project = project(2, &[1, 1], groups);
    project["defs"]["layers"][0]["biomeFieldUid"] = 9.into();
    for (optional, biome, wanted) in
        [(1, json!(null), "00"), (0, json!(["Wet", "Cold"]), "11"), (0, json!("Wet"), "22"), (0, json!(null), "33")]
    {
        project["levels"][0]["layerInstances"][0]["optionalRules"] = json!([optional]);
        project["levels"][0]["fieldInstances"] = json!([{ "defUid": 9, "__value": biome }]);
        assert_eq!(shown(&retiled(&folder, &project)), wanted);
    }
    project["defs"]["layers"][0]["autoTilesKilledByOtherLayerUid"] = 2.into();
    let other = json!({ "__cWid": 2, "__cHei": 1, "__gridSize": 8, "__tilesetDefUid": 1, "layerDefUid": 2, "visible": false, "gridTiles": [{ "px": [8, 0], "src": [0, 0] }] });
    project["levels"][0]["layerInstances"].as_array_mut().unwrap().push(other);
    assert_eq!(shown(&retiled(&folder, &project)), "3.");

    assert_eq!(run(&folder, "render map.ldtk -o out.png --retile").0, 0);
    assert_eq!(row(&Image::open(folder.path("out.png")).unwrap()), [COLORS[3], CLEAR]);
    project["defs"]["layers"][0]["autoRuleGroups"][4]["rules"][0]["size"] = 900.into();
    assert!(retiled(&folder, &project).warnings()[0].contains("rule 13: its pattern"));
}

fn random_rule(random: &mut fastrand::Rng, tile: u32) -> Value {
    let size = [1, 3, 5][random.usize(..3)];
    let mut pattern = vec![0; size * size];
    (0..2).for_each(|_| {
        pattern[random.usize(..size * size)] = [1, 2, 5000, 1_000_001][random.usize(..4)] * [1, -1][random.usize(..2)]
    });
    let spread = [0, 0, 6][random.usize(..3)];
    let tiles = [json!([[0], [tile]]), json!([[1, 2, 3]])][random.usize(..2)].clone();
    rule(
        tile,
        json!({ "size": size, "pattern": pattern, "tileRectsIds": tiles, "tileMode": "Stamp", "pivotX": random.f64(),
        "chance": random.f64() + 0.3, "alpha": random.f64() + 0.5, "breakOnMatch": random.bool(), "flipX": random.bool(), "flipY": random.bool(),
        "xModulo": random.u8(1..3), "tileRandomXMin": -spread, "tileRandomYMax": spread, "outOfBoundsValue": random.bool().then_some(1),
        "perlinActive": random.u8(..4) == 0, "perlinScale": 0.3, "perlinOctaves": 2 }),
    )
}

#[test]
fn any_run_of_edits_equals_one_full_run() {
    let folder = Folder::new();
    let [mut kept, mut fresh] = [Capture::new(&GPU), Capture::new(&GPU)];
    for seed in 0..30 {
        let mut random = fastrand::Rng::with_seed(seed);
        let groups = json!([{ "rules": (0..4).map(|tile| random_rule(&mut random, tile)).collect::<Vec<_>>() }]);
        let mut values: Vec<i32> = (0..20 * 16).map(|_| random.i32(0..4)).collect();
        let mut map = retiled(&folder, &project(20, &values, groups.clone()));
        let view = View::whole(&map);
        kept.picture(&map, &DynamicTiles::new(), &view).unwrap();
        for _ in 0..random.usize(1..40) {
            let index = random.usize(..values.len());
            values[index] = random.i32(0..4);
            map.set_int(first_layer(&map), cell(index as i32 % 20, index as i32 / 20), values[index]).unwrap();
        }
        let full = retiled(&folder, &project(20, &values, groups));
        let stacks = |map: &TileMap| {
            block(0, 0, 20, 16)
                .iter()
                .flat_map(|at| map.stack(at))
                .map(|(_, tile)| map.tile(tile).clone())
                .collect::<Vec<_>>()
        };
        assert!(!stacks(&full).is_empty() && stacks(&map) == stacks(&full), "seed {seed}");
        assert!(
            kept.picture(&map, &DynamicTiles::new(), &view) == fresh.picture(&full, &DynamicTiles::new(), &view),
            "seed {seed}"
        );
    }
}

#[test]
fn an_edit_uploads_and_allocates_as_little_in_a_large_level_as_in_a_small_one() {
    let folder = Folder::new();
    let rules = [rule(0, json!({ "pattern": [1], "tileXOffset": 3, "breakOnMatch": false })), rule(1, json!({}))];
    let costs = [24, 200].map(|side| {
        let mut map = retiled(&folder, &project(side, &vec![1; side * side], json!([{ "rules": rules }])));
        let layer = first_layer(&map);
        let mut capture = Capture::new(&GPU);
        let view = View::new(Camera::new(WorldPos::default(), [8, 8]));
        map.set_int(layer, cell(3, 3), 0).unwrap();
        capture.picture(&map, &DynamicTiles::new(), &view).unwrap();
        let (allocations, outcome) = twinscape::profile::Allocations::during(|| map.set_int(layer, cell(12, 12), 0));
        capture.picture(&map, &DynamicTiles::new(), &view).unwrap();
        assert!(outcome.is_ok() && map.set_int(layer, cell(-1, 0), 1).is_err());
        (allocations.own, capture.stats().uploaded_tile_bytes)
    });
    assert!(costs[0] == costs[1] && (1..500).contains(&costs[0].1), "{costs:?}");
}

#[test]
fn stored_tiles_stay_whole_until_a_rule_runs_and_regions_take_their_stacks_along() {
    let folder = Folder::new();
    let rules = [rule(0, json!({ "pattern": [1], "tileXOffset": 3, "breakOnMatch": false })), rule(1, json!({}))];
    let mut values = [1, 0, 0, 0, 0, 0, 1, 0];
    let mut stored = project(8, &values, json!([{ "rules": rules }]));
    let tiles = (0..8).map(|x| (x * 8, 1)).chain([(3, 0), (51, 0)]);
    let tiles: Value = tiles.map(|(x, id)| json!({ "px": [x, 0], "src": [id * 8, 0] })).collect();
    stored["levels"][0]["layerInstances"][0]["autoLayerTiles"] = tiles;
    let mut map = TileMap::open(folder.write("stored.ldtk", stored.to_string())).unwrap();
    let layer = first_layer(&map);
    assert_eq!((map.tile_count(), map.layer(layer).stamps().len(), shown(&map)), (2, 2, "01111101".to_owned()));

    let mut arranged = map.clone();
    arranged.copy(layer, block(0, 0, 2, 1), layer, cell(3, 0)).unwrap();
    arranged.clear(layer, block(6, 0, 2, 1));
    assert_eq!((shown(&arranged), arranged.stack(cell(3, 0)).count()), ("011011..".to_owned(), 2));

    values[0] = 0;
    map.set_int(layer, cell(0, 0), 0).unwrap();
    assert_eq!(whole(&map), whole(&retiled(&folder, &project(8, &values, json!([{ "rules": rules }])))));

    stored["levels"][0]["layerInstances"][0]["autoLayerTiles"] = json!([]);
    stored["defs"]["tilesets"][0]["relPath"] = "gone.png".into();
    folder.write("empty.ldtk", stored.to_string());
    assert_eq!(run(&folder, "check empty.ldtk").0, 0);
}
