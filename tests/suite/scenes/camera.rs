use super::*;

#[test]
fn a_turned_camera_converts_both_ways_and_draws_each_cell_where_it_picks_it() {
    let mut random = fastrand::Rng::with_seed(4);
    for orientation in ORIENTATIONS {
        let mut scene = Scene::on(Grid::new(orientation, 8, 8));
        let layer = scene.map.layer_mut(scene.layer);
        (layer.parallax, layer.offset) = ([0.5, 1.0], at(3, -5));
        for _ in 0..4 {
            let camera = &mut scene.view.camera;
            (camera.center, camera.zoom, camera.rotation) =
                (at(random.i32(..) / 200, random.i32(..) / 200), 0.6 + random.f64() * 2.0, random.f64() * 720.0);
            let point = ScreenPos::new(random.f64() * 32.0, random.f64() * 32.0);
            let world = camera.world_from_screen(point);
            let back = camera.screen_from_world(world);
            assert!(
                (back.x - point.x).hypot(back.y - point.y) < 1e-6 && camera.world_rect().inset(-1e-6).contains(world)
            );
            let cell = scene.view.cell_at(scene.map.layer(scene.layer), ScreenPos::new(16.5, 16.5));
            scene.map.set(scene.layer, cell, Some(scene.tiles[2])).unwrap();
            let picture = scene.picture();

            let reach = if matches!(orientation, Orientation::Oblique { .. }) { 8 } else { 1 };
            assert!(
                (16 - reach..=16 + reach).any(|x| (16 - reach..=16 + reach).any(|y| picture.pixel(x, y).a > 0)),
                "{orientation:?} {:?}",
                scene.view.camera
            );
        }
    }
    let mut scene = Scene::new();
    scene.view.camera.rotation = f64::NAN;
    assert!(
        scene.capture.picture(&scene.map, &scene.dynamic, &scene.view).unwrap_err().to_string().contains("rotation")
    );
}

#[test]
fn a_slanted_view_is_filled_and_handed_hardly_more_cells_than_an_upright_one() {
    let mut scene = Scene::new();
    (0..160 * 160).for_each(|index| {
        scene.map.set(scene.layer, TilePos::new(index % 160, index / 160), Some(scene.tiles[0])).unwrap()
    });
    scene.view.camera = Camera::new(at(640, 640), [800, 200]);
    let [upright, slanted] = [0.0, 45.0].map(|rotation| {
        scene.view.camera.rotation = rotation;
        assert!(scene.picture().rgba().chunks(4).all(|pixel| pixel[3] == 255));
        scene.capture.stats().visible_tiles
    });
    assert!(slanted < upright * 11 / 10, "{upright} {slanted}");
}

#[test]
fn a_tint_and_a_fade_cover_a_view_and_an_inset_leaves_the_rest_of_the_target() {
    let mut scene = Scene::new();
    scene.map.set(scene.layer, TilePos::new(0, 0), Some(scene.tiles[0])).unwrap();
    scene.view.background = Color::WHITE;
    let mut inset = scene.view.at([16, 0]);
    inset.camera = Camera::new(at(8, 4), [16, 8]);
    (inset.tint, inset.fade) = (Color::rgb(255, 0, 0), Color::rgba(0, 0, 255, 51));
    let target = Offscreen::new(GPU.device(), GPU.queue(), [32, 32]).unwrap();
    let mut renderer = Renderer::new(GPU.device(), GPU.queue(), Offscreen::FORMAT);
    let mut drawn = |map: &TileMap, inset: View| {
        renderer
            .render_views(target.view(), map, &scene.dynamic, &[scene.view, inset])
            .map(|()| row(&target.read().unwrap()))
    };
    assert_eq!(
        drawn(&scene.map, inset),
        Ok(vec![COLORS[0], Color::WHITE, Color::rgb(176, 0, 51), Color::rgb(204, 0, 51)])
    );
    scene.map.set(scene.layer, TilePos::new(0, 0), Some(scene.tiles[1])).unwrap();
    assert!(drawn(&scene.map, inset.at([u32::MAX, 0])).is_err());
    assert_eq!(drawn(&scene.map, inset.at([900, 900])), Ok(vec![COLORS[1], Color::WHITE, Color::WHITE, Color::WHITE]));
}

#[test]
fn a_follower_lags_looks_ahead_keeps_its_bounds_and_shakes() {
    let start = || Follow::new(Camera::new(at(0, 0), [400, 200]));
    let after = |follow: &mut Follow, steps: i32, target: fn(i32) -> WorldPos| {
        (1..=steps).for_each(|step| follow.step(target(step), ms(10)));
        follow.camera_at(1.0).center
    };
    let mut follow = start();
    follow.lag = ms(200);
    assert_eq!(after(&mut follow, 20, |_| at(100, 0)).x.round(), 63.0);
    assert_eq!(after(&mut follow, 5, |_| WorldPos::new(f64::NAN, 0.0)).x.round(), 63.0);

    follow = start();
    follow.look_ahead = ms(300);
    assert_eq!(after(&mut follow, 400, |step| at(step, 0)).x.round(), 430.0);
    follow.bounds = Some(WorldRect::sized(at(0, 0), 500.0, 100.0));
    assert_eq!(after(&mut follow, 1, |_| at(900, 900)), at(300, 50));

    follow.shake(5.0, ms(100));
    let shaken: Vec<f64> = (0..10).map(|_| after(&mut follow, 1, |_| at(900, 900)).distance(at(300, 50))).collect();
    assert!(shaken[0] > 0.5 && shaken.iter().all(|&away| away < 7.1) && shaken[9] == 0.0, "{shaken:?}");
}

#[test]
fn in_a_pixel_exact_pan_the_tiles_never_step_back_and_a_followed_sprite_stands_still() {
    for (speed, zoom) in [(0.07, 3.0), (0.83, 2.0), (-0.31, 1.0)] {
        let mut scene = Scene::new();
        let mut follow = Follow::new(Camera::new(at(0, 0), [65, 40]));
        (follow.camera.pixel_exact, follow.camera.zoom, follow.dead_zone, follow.lag) = (true, zoom, [2.0; 2], ms(50));
        let mut origins = Vec::new();
        let mut sprites = Vec::new();
        for tick in 1..120 {
            follow.step(WorldPos::new(f64::from(tick) * speed, 0.0), ms(16));
            for fraction in [0.4, 1.0] {
                scene.view.camera = follow.camera_at(fraction);
                origins.push(scene.view.camera.screen_from_world(at(0, 0)).x);
                if tick > 90 {
                    let position = WorldPos::new((f64::from(tick - 1) + fraction) * speed - 4.0, -4.0);
                    sprites.push(inked(&scene.with_sprite(scene.tiles[0], position, |_| {})).unwrap());
                }
            }
        }
        let steps = origins.windows(2).map(|pair| (pair[0] - pair[1]) * speed.signum());
        assert!(steps.clone().all(|step| step == 0.0 || step == 1.0) && steps.sum::<f64>() > 10.0, "{origins:?}");
        assert!(sprites.iter().all(|sprite| *sprite == sprites[0]), "{speed}: {sprites:?}");
    }
}
