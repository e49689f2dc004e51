use super::*;

#[test]
fn no_light_leaks_through_a_corner_or_between_two_tiles() {
    let diamond = "......... ....#.... ...#.#... ..#...#.. .#.....#. ..#...#.. ...#.#... ....#.... .........";
    let lamps = [(72.0, 72.0, 8.0), (64.0, 48.0, 0.0), (49.0, 49.0, 200.0), (72.0, 32.0, 30.0), (111.9, 79.9, 60.0)];
    for (quality, (x, y, size)) in QUALITIES.into_iter().flat_map(|quality| lamps.map(|lamp| (quality, lamp))) {
        let mut room = Room::new(diamond).with_lamp(x, y, |lamp| (lamp.size, lamp.intensity) = (size, 4.0));
        room.lighting().quality = quality;
        room.lighting().wall_depth = 3.0;
        let picture = room.picture();
        let is_outside = |&(x, y): &(u32, u32)| (x / CELL).abs_diff(4) + (y / CELL).abs_diff(4) > 3;
        let leak = pixels(&picture).filter(is_outside).find(|&(x, y)| picture.pixel(x, y) != Color::BLACK);
        assert_eq!((leak, picture.pixel(72, 72)), (None, Color::WHITE), "{quality:?}, from ({x}, {y})");
    }
}

#[test]
fn a_walls_face_is_lit_and_its_depths_are_not() {
    for quality in QUALITIES {
        let mut room = Room::new(&"...###.. ".repeat(3)).with_lamp(8.0, 24.0, |_| {}).without_bounce();
        room.lighting().quality = quality;
        let [face, middle, deep, behind] = [49, 56, 72, 97].map(|x| room.green_at(x, 24));
        assert!(
            face > 220 && (90..160).contains(&middle) && (deep, behind) == (0, 0),
            "{face} {middle} {deep} {behind}"
        );
    }
}

#[test]
fn a_shadow_softens_with_the_sources_size_and_with_distance() {
    let blurred = |size: f64, x: u32| {
        let rows = format!("{}{}", "............ ".repeat(3), "...#........ ".repeat(3));
        let picture = Room::new(&rows)
            .with_lamp(8.0, 48.0, |lamp| (lamp.size, lamp.radius) = (size, 9000.0))
            .without_bounce()
            .picture();
        (0..96).filter(|&y| (10..245).contains(&picture.pixel(x, y).g)).count()
    };
    assert!(blurred(0.0, 180) <= 3 && blurred(12.0, 80) < 8 && blurred(12.0, 180) > 16);
}

#[test]
fn a_cone_shines_along_its_rotation() {
    for (rotation, lit) in [(0.0, 0), (90.0, 1), (180.0, 2), (-90.0, 3)] {
        let cone = |lamp: &mut Light| (lamp.cone, lamp.rotation) = (60.0, rotation);
        let picture = Room::new(&"..... ".repeat(5)).with_lamp(40.0, 40.0, cone).picture();
        let around = [(70, 40), (40, 70), (10, 40), (40, 10)].map(|(x, y)| picture.pixel(x, y).g > 0);
        assert_eq!(around, std::array::from_fn(|side| side == lit));
    }
}

#[test]
fn each_change_to_what_blocks_light_shows_in_the_next_frame() {
    let mut room = Room::new("......").with_lamp(8.0, 8.0, |_| {}).without_bounce();
    let between = TilePos::new(2, 0);
    let shaded = |room: &mut Room| room.green_at(80, 8) == 0;
    assert!(!shaded(&mut room));
    room.map.set(room.walls, between, Some(room.wall)).unwrap();
    assert!(shaded(&mut room));
    room.map.layer_mut(room.walls).visible = false;
    assert!(shaded(&mut room), "a hidden wall still exists");
    room.map.layer_mut(room.walls).offset.y = 40.0;
    assert!(!shaded(&mut room));
    room.map.layer_mut(room.walls).offset.y = 0.0;
    room.map.layer_mut(room.walls).shadow = Some(false);
    assert!(!shaded(&mut room));
    room.map.layer_mut(room.walls).shadow = None;
    let [glass, curtain] = [false, true].map(|shadow| room.tile(|tile| tile.shadow = Some(shadow)));
    room.map.set(room.walls, between, Some(glass)).unwrap();
    assert!(!shaded(&mut room));

    room.map.set(room.things, between, Some(curtain)).unwrap();
    assert!(shaded(&mut room));
    room.map.set(room.things, between, None).unwrap();
    let stamp = room.map.keep_stamp(room.things, Stamp::new(curtain, WorldPos::new(32.0, 16.0))).unwrap();
    assert!(shaded(&mut room));
    room.map.remove_stamp(stamp);
    assert!(!shaded(&mut room));
}

#[test]
fn a_sprite_casts_a_shadow_if_it_asks_unless_it_is_open_or_holds_the_light() {
    let shaded = |x: f64, change: fn(&mut DynamicTile)| {
        let mut room = Room::new("......").with_lamp(8.0, 8.0, |_| {}).without_bounce();
        let mut door = DynamicTile::new(room.wall, WorldPos::new(x, 0.0));
        door.shadow = true;
        change(&mut door);
        room.dynamic.push(room.things, door);
        room.green_at(80, 8) == 0
    };
    assert!(
        shaded(32.0, |_| {}) && shaded(32.0, |door| door.mirrored = true) && shaded(32.0, |door| door.rotation = 30.0)
    );
    assert!(!shaded(32.0, |door| door.shadow = false) && !shaded(32.0, |door| door.open = true));
    assert!(!shaded(32.0, |door| door.presence = Presence::Only(Reality::B)) && !shaded(0.0, |_| {}));
}

#[test]
fn walls_of_every_orientation_are_tight() {
    for orientation in ORIENTATIONS {
        let (mut map, _, [floor, ..]) = blank(TileMap::infinite(Grid::new(orientation, 8, 8)));
        let [walls, sheet] = ["walls", "sheet"].map(|name| map.add_layer(name));
        map.layer_mut(walls).solid = true;
        // Around the corner that four blocks of edges share.
        let middle = map.grid().cell_at(WorldPos::new(256.0, 256.0));
        let center = map.grid().center(middle);
        for cell in TileRect::new(TilePos::new(middle.x - 30, middle.y - 30), 60, 60).iter() {
            let is_wall = (20.0..40.0).contains(&map.grid().center(cell).distance(center));
            map.set(walls, cell, is_wall.then_some(floor)).unwrap();
        }
        let mut dynamic = DynamicTiles::new();
        dynamic.push_light(Light::new(center, Color::WHITE, 300.0));
        Pen::new(&mut map, &mut dynamic, sheet)
            .fill(WorldRect::sized(center.moved(-70.0, -70.0), 140.0, 140.0), Color::WHITE);
        let mut view = View::new(Camera::new(center, [128, 128]));
        view.light = Some(Lighting::new(LightQuality::High).with_ambient([Color::BLACK; 2]));
        let picture = Capture::new(&GPU).picture(&map, &dynamic, &view).unwrap();
        let outside = pixels(&picture).filter(|&(x, y)| x.abs_diff(64).pow(2) + y.abs_diff(64).pow(2) > 48 * 48);
        let brightest = outside.map(|(x, y)| picture.pixel(x, y).g).max();
        assert_eq!((brightest, picture.pixel(64, 64).g), (Some(0), 255), "{orientation:?}");
    }
}
