use std::path::Path;

use super::*;
use crate::support::window::{drop_file, has_own_display, run};
use twinscape::map::Image;
use twinscape::map::Loader;

const MAP: &str = r#"<map orientation="isometric" width="2" height="2" tilewidth="32" tileheight="16">
    <tileset firstgid="1" source="set.tsx"/><layer name="ground" width="2" height="2"><data encoding="csv">1,2,1,1</data></layer></map>"#;
const TILESET: &str = r#"<tileset name="old" tilewidth="32" tileheight="16"><image source="art.png"/></tileset>"#;

fn opened() -> (Viewer, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    Image::from_fn(64, 16, |_, _| Color::WHITE).unwrap().save(folder.path().join("art.png")).unwrap();
    std::fs::write(folder.path().join("set.tsx"), TILESET).unwrap();
    std::fs::write(folder.path().join("map.tmx"), MAP).unwrap();
    let viewer = Viewer::new(
        Window::open(&crate::window::options(crate::support::adapter::is_software())).unwrap(),
        Document::open(Loader::new(), &folder.path().join("map.tmx"), &[]).unwrap(),
        Reality::A,
    )
    .unwrap();
    (viewer, folder)
}

fn x(viewer: &mut Viewer, steps: &str) {
    for step in steps.split(", ") {
        run("xdotool", step);
        assert!(viewer.frame(Duration::from_millis(50)).unwrap());
    }
}

#[test]
fn dragging_keys_and_the_wheel_move_the_view_and_the_pointer_picks_a_tile() {
    if has_own_display() {
        let (mut viewer, _folder) = opened();
        x(&mut viewer, "mousemove 700 350, mousemove 740 360");
        let under = |viewer: &Viewer| viewer.view.camera.world_from_screen(viewer.pointer());
        let point = under(&viewer);
        let zoom = viewer.view.camera.zoom;
        assert_eq!(
            panel::under_pointer(&viewer.document.map, &viewer.view, viewer.pointer())[1..],
            ["Cell (1, 0)", "  ground: old #1"]
        );
        x(&mut viewer, "click 4, mousedown 1, mousemove 500 300, mouseup 1, key r");
        assert!(
            under(&viewer).distance(point) < 1e-6
                && viewer.view.camera.zoom > zoom
                && viewer.view.reality == Reality::B
        );
        x(&mut viewer, "keydown d, keyup d");
        assert!(under(&viewer).x > point.x);
    }
}

#[test]
fn saving_any_file_reloads_a_broken_save_keeps_the_picture_and_a_drop_opens() {
    if has_own_display() {
        let (mut viewer, folder) = opened();
        let ground = viewer.document.map.find_layer("ground").unwrap();
        viewer.document.set_visible(ground, false);
        let camera = viewer.view.camera;
        let after = |viewer: &mut Viewer, name: &str, content: &[u8]| {
            std::fs::write(folder.path().join(name), content).unwrap();
            for _ in 0..3 {
                std::thread::sleep(Duration::from_millis(220));
                viewer.frame(Duration::ZERO).unwrap();
            }
            (viewer.document.map.tilesets()[0].name.clone(), viewer.document.error.clone().unwrap_or_default())
        };
        assert_eq!(
            after(&mut viewer, "set.tsx", TILESET.replace("old", "newer").as_bytes()),
            ("newer".to_owned(), String::new())
        );
        let art = std::fs::read(folder.path().join("art.png")).unwrap();
        assert!(
            matches!(after(&mut viewer, "art.png", &art[..20]), (name, error) if name == "newer" && error.contains("art.png"))
        );
        assert_eq!(after(&mut viewer, "art.png", &art).1, "");
        assert!(after(&mut viewer, "map.tmx", &MAP.as_bytes()[..150]).1.contains("map.tmx"));
        assert!(viewer.view.camera == camera && !viewer.document.map.layer(ground).visible);

        drop_file(Path::new("assets/levels/template.tmx"));
        viewer.frame(Duration::ZERO).unwrap();
        assert_eq!((viewer.document.map.bounds().width(), viewer.document.error.as_deref()), (640.0, None));
    }
}

#[test]
fn a_reload_keeps_a_layer_hidden_and_not_its_namesake_in_another_group() {
    let groups = r#"<group name="far"><objectgroup name="trees"/></group><group name="near"><objectgroup name="trees"/></group>"#;
    let map =
        format!(r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">{groups}</map>"#);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.tmx");
    std::fs::write(&path, &map).unwrap();
    let mut document = Document::open(Loader::new(), &path, &[]).unwrap();
    let (near, _) = document.map.layers().nth(1).unwrap();
    document.set_visible(near, false);
    std::fs::write(&path, map.replace("</map>", r#"<objectgroup name="new"/></map>"#)).unwrap();
    for _ in 0..3 {
        std::thread::sleep(Duration::from_millis(220));
        document.reload_if_saved();
    }
    assert_eq!(document.map.layers().map(|(_, layer)| layer.visible).collect::<Vec<_>>(), [true, false, true]);
}

#[test]
fn a_material_outlives_a_reload_of_the_map_and_its_own_mistakes_are_shown() {
    let map = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"><objectgroup name="sea"/></map>"#;
    let folder = tempfile::tempdir().unwrap();
    let [path, shader] = ["map.tmx", "sea.wgsl"].map(|name| folder.path().join(name));
    std::fs::write(&path, map).unwrap();
    std::fs::write(&shader, "fn shade(pixel: Pixel) -> vec4<f32> { return pixel.color; }").unwrap();
    let material = format!("sea={}", shader.display()).parse().unwrap();
    let mut document = Document::open(Loader::new(), &path, &[material]).unwrap();
    let mut after_saving = |file: &Path, text: &str| {
        std::fs::write(file, text).unwrap();
        assert!((0..500).any(|_| {
            std::thread::sleep(Duration::from_millis(20));
            document.reload_if_saved()
        }));
        (
            document.map.layers().last().unwrap().1.material.is_some(),
            document.material_error.clone().unwrap_or_default(),
        )
    };
    assert_eq!(after_saving(&path, &map.replace("<objectgroup", "<objectgroup/><objectgroup")), (true, String::new()));
    let (is_shaded, error) = after_saving(&shader, "\nfn");
    assert!(is_shaded && error.contains("sea.wgsl:2"), "{error}");
}

#[test]
fn a_still_view_is_drawn_again_only_for_an_event_or_an_animations_next_frame() {
    if has_own_display() {
        let (mut viewer, folder) = opened();
        // A frame that is drawn takes this away.
        let draws = |viewer: &mut Viewer, milliseconds| {
            viewer.last_error = Some(String::new());
            viewer.frame(Duration::from_millis(milliseconds)).unwrap();
            viewer.last_error.is_none()
        };
        let settle = |viewer: &mut Viewer| {
            for _ in 0..30 {
                draws(viewer, 0);
                std::thread::sleep(Duration::from_millis(20));
            }
        };
        settle(&mut viewer);
        assert!(!draws(&mut viewer, 60_000));
        run("xdotool", "mousemove 300 300");
        assert!(draws(&mut viewer, 0));

        let frames = r#"<tile id="0"><animation><frame tileid="0" duration="500"/><frame tileid="1" duration="500"/></animation></tile>"#;
        std::fs::write(folder.path().join("set.tsx"), TILESET.replace("</tileset>", &format!("{frames}</tileset>")))
            .unwrap();
        settle(&mut viewer);
        assert_eq!([1, 499, 1].map(|milliseconds| draws(&mut viewer, milliseconds)), [true, false, true]);
    }
}

#[test]
fn the_brush_paints_undoes_and_saves_under_a_typed_name_but_never_over_a_file_unasked() {
    if has_own_display() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("map.tmx");
        twinscape::map::TileMap::open("examples/endless/endless.tmx").unwrap().save(&path).unwrap();
        let window = Window::open(&crate::window::options(true)).unwrap();
        let mut viewer = Viewer::new(window, Document::open(Loader::new(), &path, &[]).unwrap(), Reality::A).unwrap();
        viewer.view.camera = Camera::new(WorldPos::default(), viewer.window.size());
        let Document { map, brush, .. } = &mut viewer.document;
        brush.choose(map, map.find_terrain("water").unwrap());
        let water = map.find_layer("water").unwrap();
        // The cells that are painted, and whether the viewer is still open.
        let after = |viewer: &mut Viewer, steps: &str| {
            run("xdotool", steps);
            let is_open = (0..4).all(|_| viewer.frame(Duration::from_millis(16)).unwrap());
            (viewer.document.map.cells(water).count(), is_open)
        };
        assert_eq!(after(&mut viewer, "mousemove 648 368"), (0, true));
        assert_eq!(after(&mut viewer, "mousedown 1 mousemove 712 368 mouseup 1"), (21, true));
        assert_eq!(after(&mut viewer, "keydown shift click 1 keyup shift"), (18, true));
        assert_eq!(after(&mut viewer, "key ctrl+z"), (21, true));
        assert_eq!(after(&mut viewer, "key ctrl+z"), (0, true));
        assert_eq!(after(&mut viewer, "key ctrl+y key Escape"), (21, true));

        let original = std::fs::read(&path).unwrap();
        for (name, is_in_the_way) in [("map", true), ("fresh", false)] {
            for steps in ["key ctrl+s", "key ctrl+a", &format!("type {name}"), "key Return"] {
                after(&mut viewer, steps);
            }
            assert_eq!(viewer.document.save_as.in_the_way.is_some(), is_in_the_way);
            assert_eq!(after(&mut viewer, "key Escape"), (21, is_in_the_way));
        }
        assert_eq!(twinscape::map::TileMap::open(folder.path().join("fresh.tmx")).unwrap().cells(water).count(), 21);
        assert_eq!((std::fs::read(&path).unwrap(), viewer.view.reality), (original, Reality::A));
    }
}
