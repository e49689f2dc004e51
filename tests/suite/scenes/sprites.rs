use super::*;

#[test]
fn a_sprite_turns_and_scales_about_its_pivot_and_flips() {
    let mut scene = Scene::new();
    let mut drawn = |change: fn(&mut DynamicTile)| scene.with_sprite(scene.tiles[0], at(8, 8), change);
    let turned = drawn(|it| (it.pivot, it.rotation) = ([1.0, 1.0], 90.0));
    assert_eq!((inked(&turned), turned.pixel(23, 10)), (Some([16, 8, 24, 16]), Color::WHITE));
    assert_eq!(inked(&drawn(|it| it.scale = [2.0, 0.5])), Some([4, 10, 20, 14]));
    assert_eq!(drawn(|it| it.upside_down = true).pixel(10, 15), Color::WHITE);
    assert_eq!(drawn(|it| it.scale = [-1.0; 2]), drawn(|it| it.rotation = 180.0));
    assert_eq!(drawn(|it| (it.mirrored, it.upside_down) = (true, true)), drawn(|it| it.rotation = -180.0));
}

#[test]
fn a_sprite_with_a_bad_number_draws_nothing() {
    let mut scene = Scene::new();
    let changes: [fn(&mut DynamicTile, f64); 4] = [
        |it, bad| it.scale[1] = bad as f32,
        |it, bad| (it.pivot[0], it.rotation) = (bad as f32, 10.0),
        |it, bad| it.sort_offset = bad as f32,
        |it, bad| it.position.y = bad,
    ];
    for y_sort in [None, Some(0)] {
        scene.map.layer_mut(scene.layer).y_sort = y_sort;
        for (change, bad) in changes.into_iter().flat_map(|change| BAD_NUMBERS.map(|bad| (change, bad))) {
            assert_eq!(inked(&scene.with_sprite(scene.tiles[0], at(8, 8), |it| change(it, bad))), None);
        }
        assert_eq!(inked(&scene.with_sprite(scene.tiles[0], at(8, 8), |it| it.rotation = f64::NAN)), None);
        assert_eq!(inked(&scene.with_sprite(scene.tiles[0], at(8, 8), |it| it.scale = [0.0, 1.0])), None);
    }
}

#[test]
fn a_flash_keeps_the_shape_and_a_sprites_own_mode_leaves_its_neighbours_alone() {
    let mut scene = Scene::new();
    let flashed =
        scene.with_sprite(scene.tiles[0], at(0, 0), |it| (it.flash, it.color.a) = (Color::rgb(0, 0, 255), 51));
    assert_eq!((flashed.pixel(4, 4), inked(&flashed)), (Color::rgba(0, 0, 255, 51), Some([0, 0, 8, 8])));

    scene.dynamic.clear();
    scene.view.background = Color::rgb(10, 100, 100);
    for (blend, x) in [None, Some(Blend::Add), Some(Blend::Darken), None].into_iter().zip((0..).step_by(8)) {
        let mut sprite = DynamicTile::new(scene.tiles[0], at(x, 0));
        sprite.blend = blend;
        scene.dynamic.push(scene.layer, sprite);
    }
    assert_eq!(row(&scene.picture()), [COLORS[0], Color::rgb(230, 140, 140), Color::rgb(10, 40, 40), COLORS[0]]);
}

#[test]
fn sprites_and_stamps_have_clocks_of_their_own_that_loop_or_stop() {
    let mut scene = Scene::new();
    let mut texture = Texture::from(scene.sources[0]);
    texture.frames = scene.sources[..3].iter().map(|&source| Frame { source, milliseconds: 100 }).collect();
    let tile = scene.map.add_tile(Tile::new(texture)).unwrap();
    let mut stamp = Stamp::new(tile, at(8, 8));
    let id = scene.map.keep_stamp(scene.layer, stamp).unwrap();
    scene.view.time = ms(1150);
    for (played, once, wanted) in [(0, false, 0), (150, false, 1), (350, false, 0), (150, true, 1), (950, true, 2)] {
        (stamp.started, stamp.once) = (ms(1150 - played), once);
        scene.map.set_stamp(id, stamp).unwrap();
        let picture = scene.with_sprite(tile, at(0, 0), |it| (it.clock, it.once) = (Some(ms(played)), once));
        assert_eq!(row(&picture)[..2], [COLORS[wanted]; 2], "{played} {once}");
    }
}

const HERO: &[u8] = include_bytes!("../../../examples/village/hero.aseprite");

#[test]
fn an_aseprite_tag_plays_in_its_direction_and_for_its_repeats() {
    let (mut map, ..) = blank(TileMap::infinite(GRID));
    let name = HERO.windows(9).position(|bytes| bytes == b"walk down").unwrap();
    for (direction, repeats, wanted) in
        [(0, 0, "0123"), (1, 2, "32103210"), (2, 0, "012321"), (2, 2, "0123210"), (3, 1, "3210")]
    {
        let mut bytes = HERO.to_vec();
        bytes[name - 15..][..2].copy_from_slice(&[direction, repeats]);
        let file = Aseprite::decode(&mut map, &bytes).unwrap();
        let tag = file.tag("Walk_Down").unwrap();
        let own = &file.texture.frames[bytes[name - 19].into()..];
        let played: String =
            tag.texture.frames.iter().map(|frame| own.iter().position(|it| it == frame).unwrap().to_string()).collect();
        assert_eq!((&*played, tag.once), (wanted, repeats > 0));
    }
    let file = Aseprite::decode(&mut map, HERO).unwrap();
    assert_eq!(file.tag("cheer").unwrap().texture.frames.iter().map(|frame| frame.milliseconds).sum::<u32>(), 950);
    assert!(file.tag("chear").unwrap_err().to_string().contains("the nearest is \"cheer\""));
}

#[test]
fn a_damaged_aseprite_file_is_an_error_that_names_it() {
    let (mut map, ..) = blank(TileMap::infinite(GRID));
    let folder = Folder::new();
    let mut huge = HERO.to_vec();
    huge[6..12].copy_from_slice(&[255, 255, 0, 16, 0, 16]);
    let mut huge_cel = HERO.to_vec();
    let cel = HERO.windows(4).position(|bytes| bytes == [5, 0x20, 0, 0]).unwrap() + 2;
    huge_cel[cel + 16..][..4].fill(255);
    for bytes in [&huge_cel, &HERO[..0], &HERO[..140], &HERO[..HERO.len() / 2], b"a picture", &huge] {
        assert!(
            Aseprite::open(&mut map, folder.write("hero.aseprite", bytes))
                .unwrap_err()
                .to_string()
                .contains("hero.aseprite: ")
        );
    }
}
