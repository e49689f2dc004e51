use twinscape::profile::Allocations;

use super::*;

/// Scattered solid cells on a layer with an offset. Those of the last tile are there only in B.
fn scattered(orientation: Orientation, random: &mut fastrand::Rng) -> (TileMap, LayerId) {
    let (mut map, sources, mut tiles) = blank(TileMap::infinite(Grid::new(orientation, 12, 8)));
    tiles[3] = map.add_tile(Tile::new(sources[3]).only_in(Reality::B)).unwrap();
    let layer = map.add_layer("walls");
    (map.layer_mut(layer).solid, map.layer_mut(layer).offset) = (true, WorldPos::new(5.0, -3.0));
    block(-12, -12, 24, 24)
        .iter()
        .for_each(|at| map.set(layer, at, (random.u8(..4) == 0).then(|| tiles[random.usize(..4)])).unwrap());
    (map, layer)
}

fn somewhere(random: &mut fastrand::Rng) -> WorldPos {
    WorldPos::new(random.f64() * 120.0 - 60.0, random.f64() * 80.0 - 40.0)
}

#[test]
fn rays_boxes_and_areas_agree_with_asking_point_by_point_on_every_orientation() {
    let mut random = fastrand::Rng::with_seed(1);
    for (orientation, reality) in
        ORIENTATIONS.into_iter().flat_map(|orientation| Reality::BOTH.map(|reality| (orientation, reality)))
    {
        let (map, layer) = scattered(orientation, &mut random);
        let mut hits = 0;
        for _ in 0..150 {
            let [from, to] = [somewhere(&mut random), somewhere(&mut random)];
            let way = [to.x - from.x, to.y - from.y];
            let area = WorldRect::sized(from, random.f64() * 9.0, random.f64() * 9.0);
            let (allocations, (ray, sweep, slid, count)) = Allocations::during(|| {
                (
                    map.raycast(from, to, reality),
                    map.sweep(area, way, reality),
                    map.slide(area, way, reality),
                    map.cells_in(layer, area, reality).count(),
                )
            });
            assert_eq!((allocations.own, count > 0), (0, map.overlaps_solid(area, reality)));
            let found: Vec<TilePos> = map.cells_in(layer, area, reality).map(|(at, _)| at).collect();
            for point in (0..25)
                .map(|at| from.moved(area.width() * f64::from(at % 5) / 4.0, area.height() * f64::from(at / 5) / 4.0))
            {
                assert!(
                    !map.is_solid_at(point, reality) || found.contains(&map.grid().cell_at(point.moved(-5.0, 3.0)))
                );
            }
            let before = |hit: Option<Hit>| {
                (0..100).map(move |step| hit.map_or(1.0, |hit| hit.fraction) * f64::from(step) / 100.0)
            };
            if !map.is_solid_at(from, reality) {
                assert!(
                    before(ray).all(|share| !map.is_solid_at(from.moved(way[0] * share, way[1] * share), reality)),
                    "{orientation:?}"
                );
                if let Some(Hit { point, normal: [x, y], cell, .. }) = ray {
                    assert!(
                        map.is_solid_at(point.moved(-x * 1e-4, -y * 1e-4), reality)
                            && !map.is_solid_at(point.moved(x * 1e-4, y * 1e-4), reality)
                    );
                    assert_eq!(map.grid().cell_at(point.moved(-5.0 - x * 1e-4, 3.0 - y * 1e-4)), cell);
                    hits += 1;
                }
            }
            if count == 0 {
                let is_blocked = |share: f64| map.overlaps_solid(area.moved(way[0] * share, way[1] * share), reality);
                assert!(
                    !before(sweep).any(is_blocked) && sweep.is_none_or(|hit| is_blocked(hit.fraction + 1e-4)),
                    "{orientation:?}"
                );
                assert!(!map.overlaps_solid(slid, reality), "{orientation:?}");
            }
        }
        assert!(hits > 40);
    }
}

/// A floor of six cells with a ramp on its fourth and a mirrored one on its sixth, in which only the shapes are solid.
fn ramps() -> TileMap {
    let ramp = r#"<tile id="1"><objectgroup><object x="0" y="8"><polygon points="0,0 8,-8 8,0"/></object></objectgroup></tile>"#;
    let cells = layer("", 6, &[0, 0, 0, 2, 1, 2 | 1 << 31, 1, 1, 1, 1, 1, 1]);
    let mut map = Folder::new().load(tmx(6, 2, &format!("{TILESET}{ramp}</tileset>{cells}")));
    map.layer_mut(first_layer(&map)).solid = true;
    map
}

#[test]
fn a_box_never_catches_on_a_seam_and_collision_shapes_follow_flips() {
    let map = ramps();
    let mut body = rect(0.0, 4.0, 4.0, 4.0);
    for _ in 0..20 {
        body = map.slide(body, [1.0, 3.0], Reality::A);
    }
    assert_eq!(body, rect(20.0, 4.0, 4.0, 4.0));
    let climbed = map.slide(body, [4.0, 0.0], Reality::A);
    assert!(climbed.min.distance(WorldPos::new(22.0, 2.0)) < 1e-9);

    let down = |x: f64| {
        map.raycast(WorldPos::new(x, -1e9), WorldPos::new(x, 1e9), Reality::A)
            .map(|hit| ((hit.point.y * 1e3).round() / 1e3, hit.normal.map(|part| (part * 10.0).round())))
    };
    assert_eq!(
        [down(8.0), down(26.0), down(42.0), down(48.0)],
        [Some((8.0, [0.0, -10.0])), Some((6.0, [-7.0, -7.0])), Some((2.0, [7.0, -7.0])), None]
    );
    for bad in [f64::NAN, f64::INFINITY] {
        assert_eq!(
            (
                map.raycast(WorldPos::new(bad, 0.0), WorldPos::new(9.0, 9.0), Reality::A),
                map.slide(body, [bad, 0.0], Reality::A)
            ),
            (None, body)
        );
        assert_eq!(
            map.cells_in(first_layer(&map), rect(0.0, 0.0, bad, bad), Reality::A).count(),
            if bad > 0.0 { 9 } else { 0 }
        );
    }
}

#[test]
fn outlines_merge_cells_shapes_and_layers_and_enclose_exactly_what_is_solid() {
    let mut map = ramps();
    let again = map.add_layer("again");
    map.layer_mut(again).solid = true;
    map.copy(first_layer(&map), block(0, 0, 4, 2), again, cell(0, 0)).unwrap();
    let mut outlines = Outlines::default();
    outlines.fill(&map, map.bounds(), Reality::A);
    let wanted =
        [[0, 8], [24, 8], [32, 0], [40, 0], [48, 8], [48, 16], [0, 16]].map(|corner| corner.map(|it| it as f32));
    assert_eq!((outlines.loops().collect::<Vec<_>>(), outlines.indices()[6]), (vec![&wanted[..]], [6, 0]));

    let mut random = fastrand::Rng::with_seed(2);
    for orientation in ORIENTATIONS {
        let (mut map, layer) = scattered(orientation, &mut random);
        let shifted = map.add_layer("shifted");
        (map.layer_mut(shifted).solid, map.layer_mut(shifted).offset) = (true, WorldPos::new(1.5, 2.25));
        map.copy(layer, block(-12, -12, 24, 24), shifted, cell(-11, -12)).unwrap();
        let all = rect(-999.0, -999.0, 2000.0, 2000.0);
        outlines.fill(&map, all, Reality::A);
        assert_eq!(Allocations::during(|| outlines.fill(&map, all, Reality::A)).0.own, 0);
        for point in (0..500).map(|_| somewhere(&mut random)) {
            let edges = outlines
                .indices()
                .iter()
                .map(|edge| edge.map(|index| outlines.vertices()[index as usize].map(f64::from)));
            let crossed = edges.filter(|[[x0, y0], [x1, y1]]| {
                (*y0 > point.y) != (*y1 > point.y) && x0 + (point.y - y0) / (y1 - y0) * (x1 - x0) > point.x
            });
            let winding: f64 = crossed.map(|[from, to]| (to[1] - from[1]).signum()).sum();
            assert_eq!(winding, f64::from(map.is_solid_at(point, Reality::A)), "{orientation:?} {point:?}");
        }
    }
}

#[test]
fn neighbours_share_an_edge_and_a_cost_grid_leads_a_search_around_walls_and_mud() {
    for grid in ORIENTATIONS.map(|orientation| Grid::new(orientation, 12, 8)) {
        for at in block(-2, -2, 4, 4).iter() {
            let shared = |next: TilePos| {
                grid.outline(at).filter(|&corner| grid.outline(next).any(|other| other == corner)).count()
            };
            assert_eq!(
                grid.neighbors(at).map(shared).collect::<Vec<_>>(),
                vec![2; grid.outline(at).count()],
                "{grid:?}"
            );
        }
    }
    let property = |id: u32, name: &str, value: &str| {
        format!(r#"<tile id="{id}"><properties><property name="{name}" value="{value}"/></properties></tile>"#)
    };
    let set = format!("{TILESET}{}{}</tileset>", property(1, "cost", "9"), property(2, "solid", "true"));
    let map = Folder::new().load(tmx(3, 3, &(set + &layer("", 3, &[1, 2, 1, 1, 3, 1, 0, 0, 0]))));
    let mut costs = CostGrid::default();
    costs.fill(&map, block(0, 0, 3, 3), Reality::A).unwrap();
    assert_eq!(Allocations::during(|| costs.fill(&map, block(0, 0, 3, 3), Reality::A)).0.own, 0);
    assert_eq!([cell(1, 0), cell(1, 1), cell(3, 0)].map(|at| costs.cost(at)), [Some(9), None, None]);
    let (path, cost) =
        pathfinding::prelude::astar(&cell(0, 0), |&at| costs.successors(at), |_| 0, |&at| at == cell(2, 0)).unwrap();
    assert_eq!((path.len(), cost), (7, 6));
}

#[test]
fn objects_are_found_by_their_outlines() {
    let objects = r#"<objectgroup offsetx="100"><object id="1" x="10" width="20" height="4" rotation="90"/><object id="2" x="20" width="20" height="20"><ellipse/></object>
        <object id="3" x="50" y="5"><properties><property name="reality" value="b"/></properties><point/></object></objectgroup>"#;
    let map = Folder::new().load(tmx(1, 1, objects));
    let found = |area: WorldRect, reality: Reality| {
        map.objects_in(area, reality).map(|(_, object)| object.id).collect::<Vec<_>>()
    };
    assert_eq!(found(rect(107.0, 15.0, 1.0, 1.0), Reality::A), [1]);
    assert_eq!(found(rect(111.0, 0.0, 11.0, 2.0), Reality::A), [0; 0]);
    assert_eq!(
        [Reality::A, Reality::B].map(|reality| found(rect(130.0, 5.0, 99.0, 1.0), reality)),
        [vec![2], vec![2, 3]]
    );
}

#[test]
fn picking_names_what_is_drawn_at_each_pixel() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut capture = Capture::new(&GPU);
    for (orientation, zoom, rotation) in ORIENTATIONS
        .into_iter()
        .zip([(1.0, 0.0), (2.0, 90.0), (1.7, 33.0), (3.0, 180.0), (1.0, 270.0)])
        .map(|(one, (zoom, turn))| (one, zoom, turn))
    {
        let mut map = TileMap::infinite(Grid::new(orientation, 8, 8)).unwrap();
        let color = |tile: usize, reality: Reality| Color::rgb(tile as u8 * 20, reality as u8 * 200, 0);
        let mut tile = |index: usize| {
            let [a, b] = Reality::BOTH.map(|reality| {
                map.add_image(
                    Image::from_fn(10, 14, |x, y| if (x / 3 + y / 4) % 3 == 0 { CLEAR } else { color(index, reality) })
                        .unwrap(),
                )
            });
            let mut tile = Tile::new(a);
            (tile.b.texture, tile.flip.horizontal, tile.sort_offset) =
                (Some(b.into()), index.is_multiple_of(2), index as i32 % 3);
            map.add_tile(tile).unwrap()
        };
        let tiles: Vec<TileId> = (0..12).map(&mut tile).collect();
        let mut dynamic = DynamicTiles::new();
        for y_sort in [None, Some(0), Some(0)] {
            let layer = map.add_layer("layer");
            (map.layer_mut(layer).y_sort, map.layer_mut(layer).parallax) = (y_sort, [0.5, 1.0]);
            for _ in 0..40 {
                let whole =
                    |random: &mut fastrand::Rng| WorldPos::new(random.i32(-50..50).into(), random.i32(-50..50).into());
                map.set(layer, cell(random.i32(-7..7), random.i32(-7..7)), random.choice(&tiles).copied()).unwrap();
                map.add_stamp(layer, Stamp::new(tiles[random.usize(..12)], whole(&mut random))).unwrap();
                let mut sprite = DynamicTile::new(tiles[random.usize(..12)], whole(&mut random));
                (sprite.rotation, sprite.mirrored, sprite.scale[1]) =
                    (f64::from(random.u8(..4)) * 90.0, random.bool(), [1.0, 2.0][random.usize(..2)]);
                dynamic.push(layer, sprite);
            }
        }
        let mut view = View::new(Camera::new(WorldPos::new(4.0, -2.0), [60, 60]));
        (view.camera.zoom, view.camera.rotation) = (zoom, rotation);
        view.lens = Some(Circle { center: WorldPos::new(900.0, 0.0), radius: 895.0 });
        let picture = capture.picture(&map, &dynamic, &view).unwrap();
        let is_wrong = |index: &u32| {
            let picked = view.pick(&map, &dynamic, ScreenPos::new(f64::from(index % 60) + 0.9, f64::from(index / 60)));
            let wanted = picked.map_or(CLEAR, |picked| {
                color(tiles.iter().position(|&tile| tile == picked.tile).unwrap(), picked.reality)
            });
            let drawn = picture.pixel(index % 60, index / 60);
            // The lens has a lit edge.
            drawn.b == 0 && drawn != wanted
        };
        let (allocations, wrong) = Allocations::during(|| (0..3600).filter(is_wrong).count());
        assert!(allocations.own == 0 && wrong <= if zoom == 1.7 { 36 } else { 0 }, "{orientation:?}: {wrong}");
    }
    let map = Folder::new().load(tmx(
        2,
        1,
        &format!(
            r#"{TILESET}</tileset>{}<objectgroup><object/><object gid="2" x="4" y="8"/></objectgroup>"#,
            layer("", 2, &[1, 0])
        ),
    ));
    let item =
        |x: f64| View::whole(&map).pick(&map, &DynamicTiles::new(), ScreenPos::new(x, 4.0)).map(|picked| picked.item);
    assert_eq!(
        [item(3.0), item(4.0), item(12.0), item(f64::NAN)],
        [Some(Item::Cell(cell(0, 0))), Some(Item::Object(1)), None, None]
    );
}

#[test]
fn a_box_whose_position_is_kept_in_an_f32_and_a_point_slide_along_a_floor() {
    for (row, height, fall) in [(40, 13.3, 1.0), (40, 13.3, 0.0), (8750, 13.3, 1.0), (40, 0.0, 1.0)] {
        let (mut map, _, tiles) = blank(TileMap::infinite(GRID));
        let floor = map.add_layer("floor");
        map.layer_mut(floor).solid = true;
        map.fill(floor, block(0, row, 40, 1), tiles[0]).unwrap();
        let top = f64::from(row * 8) - height;
        let mut place = [1.0, top as f32];
        for _ in 0..100 {
            let moved = map.slide(rect(place[0].into(), place[1].into(), height, height), [2.0, fall], Reality::A);
            place = [moved.min.x as f32, moved.min.y as f32];
        }
        assert!((place[0] - 201.0).abs() < 0.01 && (f64::from(place[1]) - top).abs() < 0.01, "{row} {place:?}");
        assert!(map.raycast(WorldPos::new(4.0, 0.0), WorldPos::new(4.0, f64::MAX), Reality::A).is_some());
    }
}
