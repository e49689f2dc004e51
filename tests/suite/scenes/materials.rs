use super::*;
use crate::commands::run;

fn flat(color: &str) -> String {
    format!("fn shade(pixel: Pixel) -> vec4<f32> {{\n    return vec4({color}, 1.0) * pixel.color.a;\n}}\n")
}

fn shaded(material: Material) -> Scene {
    let mut scene = Scene::new();
    scene.map.set(scene.layer, TilePos::new(0, 0), Some(scene.tiles[0])).unwrap();
    scene.map.layer_mut(scene.layer).material = Some(scene.map.add_material(material));
    scene
}

#[test]
fn a_material_knows_its_place_in_the_world_and_its_reality_at_any_zoom_and_rotation() {
    let mut scene =
        shaded(Material::new("where", &flat("floor(pixel.world / 8.0) / 255.0, f32(pixel.reality)")).unwrap());
    (0..64 * 64).for_each(|index| {
        scene.map.set(scene.layer, TilePos::new(index % 64, index / 64), Some(scene.tiles[1])).unwrap()
    });
    let point = at(244, 260);
    for (zoom, rotation) in [(1.0, 0.0), (3.0, 30.0), (0.5, 90.0), (0.5, 200.0)] {
        (scene.view.camera.center, scene.view.camera.zoom, scene.view.camera.rotation) = (at(246, 258), zoom, rotation);
        for (lens, blue) in [(None, 0), (Some(Circle { center: point, radius: 50.0 }), 255)] {
            scene.view.lens = lens;
            let ScreenPos { x, y } = scene.view.camera.screen_from_world(point);
            assert_eq!(scene.picture().pixel(x as u32, y as u32), Color::rgb(30, 32, blue), "{zoom} {rotation}");
        }
    }
}

#[test]
fn parameters_and_textures_reach_the_shader_and_a_sprite_can_have_another_material() {
    let declared = "struct Knobs { unused: f32, red: f32 }\n@group(1) @binding(0) var<uniform> draw: Knobs;\n@group(1) @binding(3) var atlas: texture_2d<f32>;\n";
    let source =
        declared.to_owned() + &flat("draw.red, textureSample(atlas, nearest_sampler, pixel.uv).g, pixel.parameter");
    let mut scene = shaded(Material::new("knobs.wgsl", &source).unwrap());
    assert_eq!(row(&scene.picture())[0], Color::BLACK);
    let material = scene.map.material_mut(scene.map.layer(scene.layer).material.unwrap());
    material.set("red", &[0.2]).unwrap();
    material.set_texture("atlas", Image::from_fn(1, 1, |_, _| Color::rgb(0, 70, 0)).unwrap()).unwrap();
    assert!(material.set("rde", &[1.0]).unwrap_err().to_string().contains("the nearest is \"red\""));
    assert!(material.set("red", &[f32::NAN]).is_err() && material.set("red", &[0.0; 2]).is_err());

    let white = scene.map.add_material(Material::new("white", &flat("vec3(1.0)")).unwrap());
    for (material, x) in [(Some(white), 8), (None, 16)] {
        let mut sprite = DynamicTile::new(scene.tiles[1], at(x, 0));
        (sprite.material, sprite.parameter) = (material, 9);
        scene.dynamic.push(scene.layer, sprite);
    }
    assert_eq!(row(&scene.picture()), [Color::rgb(51, 70, 0), Color::WHITE, Color::rgb(51, 70, 9), CLEAR]);

    let other = Scene::new();
    assert!(
        scene.capture.picture(&other.map, &scene.dynamic, &scene.view).unwrap_err().to_string().contains("another map")
    );
}

#[test]
fn a_saved_material_takes_effect_and_a_mistake_names_its_line_and_keeps_the_last_good_one() {
    let folder = Folder::new();
    let mut scene = shaded(Material::open(folder.write("water.wgsl", flat("1.0, 0.0, 0.0"))).unwrap());
    let mut after_saving = |text: String| {
        folder.write("water.wgsl", text);
        let mut outcomes = std::iter::repeat_with(|| {
            std::thread::sleep(ms(20));
            scene.map.reload_materials()
        });
        let outcome = outcomes.by_ref().take(500).find(|outcome| *outcome != Ok(false)).unwrap();
        (outcome.err().map(|cause| cause.to_string()).unwrap_or_default(), row(&scene.picture())[0])
    };
    let blue = Color::rgb(0, 0, 255);
    assert_eq!(
        after_saving(format!("\u{feff}// Océan\n{}", flat("0.0, 0.0, 1.0")).replace('\n', "\r\n")),
        (String::new(), blue)
    );
    for (text, wanted) in [
        (flat("nothing"), "water.wgsl:2"),
        ("\n\n\nfn shade(".to_owned(), "water.wgsl:4"),
        (String::new(), "must define fn shade"),
    ] {
        let (error, color) = after_saving(text);
        assert!(error.contains(wanted) && color == blue, "{error}");
    }
}

#[test]
fn a_materials_own_names_and_comments_never_meet_the_renderers() {
    for (before, green) in [
        ("/* fn old() { /* older */ } } */ fn pair() -> f32 { return 1.0; }", "pair()"),
        ("const g = 1.0; fn draw() -> f32 { let own0_g = 0.0; return vec3(g)./* x */g + own0_g; }", "draw()"),
        ("diagnostic(off, derivative_uniformity);\nfn\u{200e}select(x: f32) -> f32 { return x; } // {", "select(1.0)"),
        ("@group(1) @binding(0) var<uniform,> looks: f32;", "looks + 1.0"),
    ] {
        let material = Material::new("green", &format!("{before}\n{}", flat(&format!("0.0, {green}, 0.0")))).unwrap();
        assert_eq!(row(&shaded(material).picture())[0], Color::rgb(0, 255, 0), "{before}");
    }
    let huge = "diagnostic(off, derivative_uniformity);\nstruct Big { @size(2048) x: f32 }\n@group(1) @binding(0) var<uniform> big: Big;\n";
    assert!(
        Material::new("big", &(huge.to_owned() + &flat("vec3(big.x)"))).unwrap_err().to_string().starts_with("big:3")
    );
}

#[test]
fn the_example_materials_look_as_they_did() {
    let mut map = TileMap::open("examples/village/village.tmx").unwrap();
    let open = |name: &str| Material::open(format!("examples/materials/{name}.wgsl")).unwrap();
    for (layer, name) in [("water", "water"), ("under the bridge", "water"), ("trees", "wind")] {
        map.layer_mut(map.find_layer(layer).unwrap()).material = Some(map.add_material(open(name)));
    }
    let mut palette = open("palette");
    palette
        .set_texture("palette", Image::from_fn(1, 2, |_, y| ["c04848", "40e0e0"][y as usize].parse().unwrap()).unwrap())
        .unwrap();
    let villager = Aseprite::open(&mut map, "examples/village/villager.aseprite").unwrap();
    let tile = map.add_tile(Tile::new(villager.tag("idle down").unwrap())).unwrap();
    let mut dynamic = DynamicTiles::new();
    for (material, parameter, position) in
        [(open("outline"), 0, at(420, 350)), (open("dissolve"), 100, at(420, 380)), (palette, 1, at(458, 378))]
    {
        let mut sprite = DynamicTile::new(tile, position);
        (sprite.material, sprite.parameter) = (Some(map.add_material(material)), parameter);
        dynamic.push(map.find_layer("people").unwrap(), sprite);
    }
    let mut view = View::new(Camera::new(at(476, 372), [128, 80]));
    view.time = ms(700);
    // Adapters differ in the last bits of a sine.
    Snapshot::new("tests/snapshots/materials.png")
        .tolerate(2, 40)
        .check(&Capture::new(&GPU).picture(&map, &dynamic, &view).unwrap())
        .unwrap();
}

#[test]
fn render_takes_a_rotation_and_materials_and_explains_mistakes_in_them() {
    let folder = Folder::new();
    folder.write("map.tmx", tmx(4, 1, &format!("{TILESET}</tileset>{}", layer("", 4, &[1, 2, 3, 4]))));
    folder.write("white.wgsl", flat("vec3(1.0)"));
    let render = |flags: &str| run(&folder, &format!("render map.tmx {flags}"));
    assert_eq!(render("-o out.png --rotation -90").0, 0);
    let turned = Image::open(folder.path("out.png")).unwrap();
    assert_eq!((turned.width(), turned.height(), turned.pixel(4, 4)), (8, 32, COLORS[3]));
    assert_eq!(render("-o out.png --material=Ground=white.wgsl").0, 0);
    assert_eq!(row(&Image::open(folder.path("out.png")).unwrap()), [Color::WHITE; 4]);
    for (flags, wanted) in [
        ("-o out.png --material=gruond=white.wgsl", "the nearest is \"ground\""),
        ("-o out.png --material=ground=lost.wgsl", "lost.wgsl"),
        ("-o out.png --material white.wgsl", "LAYER=FILE"),
        ("-o out.png --rotation nan", "degrees"),
        ("-o white.wgsl --material=ground=white.wgsl", "will not write over it"),
    ] {
        let (code, _, errors) = render(flags);
        assert!(code == 1 && errors.contains(wanted), "{errors}");
    }
}
