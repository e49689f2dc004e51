use super::*;

#[test]
fn a_lit_pixel_is_its_colour_times_the_ambient_and_the_light() {
    let mut room =
        Room::new("........").with_lamp(0.5, 8.5, |lamp| (lamp.color, lamp.radius) = (Color::rgb(255, 128, 0), 80.0));
    let floor = room.map.find_layer("floor").unwrap();
    room.map.layer_mut(floor).tint = Color::rgb(100, 100, 100);
    room.lighting().ambient = Some([Color::rgb(51, 51, 255); 2]);
    let picture = room.picture();
    for (x, wanted) in [(0, Color::rgb(120, 70, 100)), (40, Color::rgb(76, 48, 100)), (81, Color::rgb(20, 20, 100))] {
        assert!(difference(picture.pixel(x, 8), wanted) <= 1, "{:?} at {x}", picture.pixel(x, 8));
    }
}

#[test]
fn white_ambient_alone_changes_no_pixel_at_any_zoom() {
    let map = TileMap::open("assets/levels/template.tmx").unwrap();
    for zoom in [1.0, 0.3, 0.04] {
        let mut view = View::whole(&map);
        view.camera.zoom = zoom;
        assert!(furthest(&draw(&map, &view.lit(LightQuality::Medium)), &draw(&map, &view), [0, 0]) <= 1, "{zoom}");
    }
}

#[test]
fn a_dark_gradient_has_no_bands() {
    let dim = |lamp: &mut Light| (lamp.intensity, lamp.radius) = (0.02, 320.0);
    let picture = Room::new(&".................... ".repeat(2)).with_lamp(0.0, 16.0, dim).picture();
    // The light falls by five steps in all. A band would be a flat run of means, off by up to half a step.
    for left in (32..312).step_by(8) {
        let sum: u32 = (0..256).map(|at| u32::from(picture.pixel(left + at % 8, at / 8).g)).sum();
        let wanted = 5.1 * (1.0 - (f64::from(left + 4) / 320.0).powi(2)).powi(2);
        assert!((f64::from(sum) / 256.0 - wanted).abs() < 0.1, "{} and {wanted} at {left}", f64::from(sum) / 256.0);
    }
}

#[test]
fn materials_and_sorted_sprites_are_lit_and_unlit_layers_are_not() {
    let mut room = Room::new("....").with_lamp(8.0, 8.0, |lamp| (lamp.color, lamp.radius) = (RED, 9000.0));
    let material =
        Material::new("half", "fn shade(pixel: Pixel) -> vec4<f32> { return vec4(pixel.color.rgb * 0.4, 1.0); }");
    let mut sprite = DynamicTile::new(room.wall, WorldPos::new(32.0, 0.0));
    sprite.material = Some(room.map.add_material(material.unwrap()));
    room.dynamic.push(room.things, sprite);
    room.map.layer_mut(room.things).y_sort = Some(0);
    assert_eq!(room.picture().pixel(40, 8), Color::rgb(102, 0, 0));
    for change in
        [|layer: &mut Layer| layer.unlit = true, |layer: &mut Layer| (layer.unlit, layer.on_screen) = (false, true)]
    {
        change(room.map.layer_mut(room.things));
        assert_eq!(room.picture().pixel(40, 8), Color::rgb(102, 102, 102));
    }
}

#[test]
fn what_glows_shows_and_lights_its_surroundings_up_to_a_wall() {
    for (quality, kind) in QUALITIES.into_iter().flat_map(|quality| (0..4).map(move |kind| (quality, kind))) {
        let mut room = Room::new(&"..#..... ".repeat(5));
        room.lighting().quality = quality;
        let ember = room.tile(|tile| tile.b.glow = Some(RED));
        match kind {
            0 => room.map.set(room.things, TilePos::new(3, 2), Some(ember)).unwrap(),
            1 => room.map.set(room.walls, TilePos::new(3, 2), Some(ember)).unwrap(),
            2 => room.map.add_stamp(room.things, Stamp::new(ember, WorldPos::new(48.0, 48.0))).unwrap(),
            _ => room.dynamic.push(room.things, DynamicTile::new(ember, WorldPos::new(48.0, 32.0))),
        }
        assert_eq!(room.picture().pixel(56, 40), Color::BLACK);
        room.view.reality = Reality::B;
        let picture = room.picture();
        let [own, beside, behind] = [56, 76, 28].map(|x| picture.pixel(x, 40));
        assert!(
            own == RED && beside.r > 150 && beside.g == 0 && behind == Color::BLACK,
            "{quality:?} {kind}: {own:?} {beside:?}"
        );
    }
}

#[test]
fn light_bounces_into_a_shadow_in_the_walls_colour() {
    let mut room = Room::new("...... ...... ##.... ...... ......").with_lamp(8.0, 8.0, |_| {});
    let brick = room.tile(|tile| tile.color = RED);
    room.map.fill(room.walls, TileRect::new(TilePos::new(4, 0), 1, 5), brick).unwrap();
    let bounced = room.picture().pixel(36, 66);
    assert!(bounced.r > 12 && bounced.g == 0, "{bounced:?}");
    assert_eq!(room.without_bounce().picture().pixel(36, 66), Color::BLACK);
}

#[test]
fn a_normal_map_leans_with_every_flip_and_turn() {
    // Where the picture's right, and its top, point: right, down, left or up.
    type Change = fn(&mut Tile, &mut DynamicTile);
    let cases: [(Change, [usize; 2]); 7] = [
        (|_, _| {}, [0, 3]),
        (|tile, _| tile.flip.horizontal = true, [2, 3]),
        (|tile, _| tile.flip.vertical = true, [0, 1]),
        (|tile, _| tile.flip.diagonal = true, [1, 2]),
        (|_, sprite| sprite.mirrored = true, [2, 3]),
        (|_, sprite| sprite.rotation = 90.0, [1, 0]),
        (|tile, sprite| (tile.flip.horizontal, sprite.rotation) = (true, 90.0), [3, 0]),
    ];
    let mut room = Room::new(&"....... ".repeat(7));
    for (which, leaning) in [Color::rgb(218, 128, 218), Color::rgb(128, 218, 218)].into_iter().enumerate() {
        let picture = room.map.add_image(Image::from_fn(CELL, CELL, |_, _| Color::WHITE).unwrap());
        room.map.set_normal_map(picture, Image::from_fn(CELL, CELL, |_, _| leaning).unwrap()).unwrap();
        for (index, (change, wanted)) in cases.into_iter().enumerate() {
            let mut tile = Tile::new(picture);
            let mut sprite = DynamicTile::new(room.wall, WorldPos::new(48.0, 48.0));
            change(&mut tile, &mut sprite);
            sprite.tile = room.map.add_tile(tile).unwrap();
            room.view.camera.rotation = index as f64 * 50.0;
            room.view.camera.zoom = if index % 2 == 0 { 1.0 } else { 0.4 };
            let lit_from = [(106.0, 56.0), (56.0, 106.0), (6.0, 56.0), (56.0, 6.0)].map(|(x, y)| {
                room.dynamic.clear();
                room.dynamic.push(room.things, sprite);
                room.dynamic.push_light(Light::new(WorldPos::new(x, y), Color::rgb(100, 100, 100), 200.0));
                room.green_at(56, 56)
            });
            let [towards, across, away] = [0, 1, 2].map(|turns| lit_from[(wanted[which] + turns) % 4]);
            assert!(towards > 135 && (80..96).contains(&across) && away < 40, "case {index}: {lit_from:?}");
        }
    }
}
