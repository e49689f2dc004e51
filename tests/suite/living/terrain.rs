use super::*;

/// A tileset of one tile for each of `points`, in a map of 12 by 12.
fn with_set(shape: &str, kind: &str, extra: &str, points: &[[u8; 8]]) -> (TileMap, LayerId, [TerrainId; 2]) {
    with_sets(shape, kind, extra, points, "")
}

fn with_sets(
    shape: &str,
    kind: &str,
    extra: &str,
    points: &[[u8; 8]],
    others: &str,
) -> (TileMap, LayerId, [TerrainId; 2]) {
    let folder = Folder::new();
    Image::from_fn(8, 8 * points.len() as u32, |_, y| Color::rgb(y as u8, 0, 0))
        .unwrap()
        .save(folder.path("set.png"))
        .unwrap();
    let tile = |(id, points): (usize, &[u8; 8])| {
        format!(r#"<wangtile tileid="{id}" wangid="{}"/>"#, points.map(|it| it.to_string()).join(","))
    };
    let tiles: String = points.iter().enumerate().map(tile).collect();
    let map = folder.load(format!(
        r#"<map {shape} width="12" height="12" tilewidth="8" tileheight="8"><tileset firstgid="1" tilewidth="8" tileheight="8"><image source="set.png"/>{extra}
        <wangsets><wangset name="Land" type="{kind}"><wangcolor name="Sand"/><wangcolor name="Rock"/>{tiles}</wangset>{others}</wangsets></tileset><layer name="land"/></map>"#
    ));
    let terrains = ["sand", "land/ROCK"].map(|name| map.find_terrain(name).unwrap());
    (map.clone(), first_layer(&map), terrains)
}

const SQUARE: &str = r#"orientation="orthogonal""#;

/// Every way to put `colors` terrains or none at the points with these indices.
fn complete(indices: &[usize], colors: u32) -> Vec<[u8; 8]> {
    let digit = |code: u32, index: usize| {
        indices
            .iter()
            .position(|&own| own == index)
            .map_or(0, |place| code / (colors + 1).pow(place as u32) % (colors + 1))
    };
    (1..(colors + 1).pow(indices.len() as u32))
        .map(|code| std::array::from_fn(|index| digit(code, index) as u8))
        .collect()
}

fn points_at(map: &TileMap, set: &[[u8; 8]], cell: TilePos) -> [u8; 8] {
    map.get(first_layer(map), cell).map_or([0; 8], |tile| set[map.tile(tile).origin.unwrap().id as usize])
}

#[test]
fn neighbours_always_fit_and_the_order_of_the_strokes_does_not_matter() {
    let mut random = fastrand::Rng::with_seed(1);
    let shapes = [
        SQUARE,
        r#"orientation="isometric""#,
        r#"orientation="staggered" staggeraxis="x""#,
        r#"orientation="staggered" staggerindex="even""#,
    ];
    let kinds = [
        ("corner", complete(&[1, 3, 5, 7], 2)),
        ("edge", complete(&[0, 2, 4, 6], 2)),
        ("mixed", complete(&[0, 1, 2, 3, 4, 5, 6, 7], 1)),
    ];
    for ((kind, set), shape) in kinds.iter().flat_map(|kind| shapes.map(|shape| (kind, shape))) {
        // Twice, so that there is a choice.
        let set = set.repeat(2);
        let (blank, layer, terrains) = with_set(shape, kind, "", &set);
        let terrains = &terrains[..if *kind == "mixed" { 1 } else { 2 }];
        let mut map = blank.clone();
        let mut last = std::collections::HashMap::new();
        for _ in 0..300 {
            let (at, terrain) = (
                cell(random.i32(0..12), random.i32(0..12)),
                random.choice(terrains).copied().filter(|_| random.u8(..4) > 0),
            );
            if let Some(terrain) = terrain { map.paint(layer, at, terrain) } else { map.erase(layer, at, terrains[0]) }
                .unwrap();
            last.insert(at, terrain);
        }
        let painted = |seed: u32| {
            let mut map = blank.clone();
            map.layer_mut(layer).seed = seed;
            block(0, 0, 12, 12)
                .iter()
                .filter_map(|at| Some((at, (*last.get(&at)?)?)))
                .for_each(|(at, terrain)| map.paint(layer, at, terrain).unwrap());
            contents(&map, layer)
        };
        assert!(contents(&map, layer) == painted(0) && painted(0) != painted(1), "{kind} {shape}");

        // A cell that joins nothing has no tile that fits.
        let is_lone = |at: TilePos| {
            *kind != "corner" && map.grid().neighbors(at).all(|next| last.get(&next).copied().flatten().is_none())
        };
        for at in block(2, 2, 8, 8).iter().filter(|&at| !is_lone(at)) {
            for (next, side) in map.grid().neighbors(at).zip((0..).step_by(2)).filter(|(next, _)| !is_lone(*next)) {
                let [own, other] = [at, next].map(|at| points_at(&map, &set, at));
                assert!(
                    [7, 0, 1].iter().all(|step| own[(side + step) % 8] == other[(side + 12 - step) % 8]),
                    "{kind} {shape} {at:?} {side}"
                );
            }
        }
    }
}

#[test]
fn allowed_flips_stand_in_for_missing_tiles_and_probabilities_weigh_the_choice() {
    let set = [
        [0, 1, 0, 1, 0, 1, 0, 1],
        [0, 1, 0, 1, 0, 1, 0, 1],
        [0, 1, 0, 1, 0, 1, 0, 1],
        [0, 0, 0, 1, 0, 0, 0, 0],
        [0, 0, 0, 1, 0, 1, 0, 0],
    ];
    let extra = r#"<transformations rotate="1" preferuntransformed="1"/><tile id="1" probability="0.25"/><tile id="2" probability="0"/>"#;
    let (mut map, layer, [sand, _]) = with_set(SQUARE, "corner", extra, &set);
    block(1, 1, 10, 10).iter().for_each(|at| map.paint(layer, at, sand).unwrap());
    let shown = |x: i32, y: i32| {
        let tile = map.tile(map.get(layer, cell(x, y)).unwrap());
        (tile.origin.unwrap().id, [tile.flip.diagonal, tile.flip.horizontal, tile.flip.vertical].map(u8::from))
    };
    assert_eq!(
        [shown(0, 0), shown(11, 0), shown(11, 11), shown(0, 5)],
        [(3, [0, 0, 0]), (3, [1, 1, 0]), (3, [0, 1, 1]), (4, [1, 0, 1])]
    );
    let counts = [0, 1, 2].map(|id| block(1, 1, 10, 10).iter().filter(|at| shown(at.x, at.y) == (id, [0; 3])).count());
    assert!(counts[0] + counts[1] == 100 && (10..32).contains(&counts[1]), "{counts:?}");
    assert_eq!((map.terrain_at(layer, cell(4, 4)), map.terrain_at(layer, cell(0, 0))), (Some(sand), None));
    assert!(
        map.paint(layer, cell(12, 0), sand).is_err()
            && map.find_terrain("snad").unwrap_err().to_string().contains("Sand")
    );
}

#[test]
fn a_stroke_on_a_loaded_map_joins_what_is_there_and_leaves_the_rest() {
    let mut map = TileMap::open("examples/village/village.tmx").unwrap();
    let ground = map.find_layer("ground").unwrap();
    let before = contents(&map, ground);
    let [grass, path] = ["grass", "path"].map(|name| map.find_terrain(name).unwrap());
    assert_eq!([cell(25, 19), cell(40, 8)].map(|at| map.terrain_at(ground, at)), [Some(path), Some(grass)]);
    map.paint(ground, cell(25, 19), path).unwrap();
    map.paint(ground, cell(40, 8), path).unwrap();
    let changed: Vec<[i32; 2]> = contents(&map, ground)
        .into_iter()
        .zip(before)
        .filter(|(now, then)| now != then)
        .map(|(now, _)| now.0)
        .collect();
    assert_eq!(changed, block(39, 7, 3, 3).iter().map(|at| [at.y, at.x]).collect::<Vec<_>>());
}

#[test]
fn terrains_from_before_tiled_1_5_can_be_painted_and_are_saved_as_sets() {
    let folder = Folder::new();
    let old = [
        r#"<terraintypes><terrain name="Ice" tile="0"/></terraintypes><tile id="2" terrain="0,0,0,0"/><tile id="1" terrain=",,,0"/>"#,
        r#"<wangsets><wangset name="Old"><wangcornercolor name="Ice"/><wangtile tileid="2" wangid="0x10101010"/><wangtile tileid="1" wangid="0x1000"/></wangset></wangsets>"#,
    ];
    for set in old {
        folder.load(tmx(2, 2, &format!("{TILESET}{set}</tileset><layer/>"))).save(folder.path("saved.tmj")).unwrap();
        let mut map = TileMap::open(folder.path("saved.tmj")).unwrap();
        map.paint(first_layer(&map), cell(1, 1), map.find_terrain("ice").unwrap()).unwrap();
        let picture = whole(&map);
        assert_eq!([picture.pixel(4, 4), picture.pixel(12, 12)], [COLORS[1], COLORS[2]]);
    }
}

#[test]
fn two_sets_on_one_layer_give_the_same_tiles_in_either_order() {
    let set = complete(&[1, 3, 5, 7], 1);
    let tiles: String = (0..15)
        .map(|id| {
            format!(r#"<wangtile tileid="{}" wangid="{}"/>"#, 14 - id, set[id].map(|it| it.to_string()).join(","))
        })
        .collect();
    let other = format!(r#"<wangset name="Sea" type="corner"><wangcolor name="Water"/>{tiles}</wangset>"#);
    let (blank, layer, [sand, _]) = with_sets(SQUARE, "corner", "", &set, &other);
    let strokes = [(3, sand), (4, blank.find_terrain("water").unwrap()), (6, sand)];
    let [forwards, backwards] = [[0, 1, 2], [2, 1, 0]].map(|order| {
        let mut map = blank.clone();
        order.map(|at| strokes[at]).into_iter().for_each(|(x, terrain)| map.paint(layer, cell(x, 3), terrain).unwrap());
        contents(&map, layer)
    });
    assert!(forwards == backwards && forwards.len() == 18);
}
