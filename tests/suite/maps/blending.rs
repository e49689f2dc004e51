//! The blend modes that read what is behind a layer.

use twinscape::map::*;
use twinscape::profile::Allocations;
use twinscape::render::*;

use crate::fixtures::*;
use crate::views::in_a_viewport;

/// The colours are those that Tiled 1.12 exports, over an opaque, a translucent and an empty pixel.
#[test]
fn each_mode_gives_tileds_colours() {
    let folder = Folder::new();
    Image::from_rgba(3, 1, vec![200, 90, 30, 255, 40, 160, 220, 128, 0, 0, 0, 0])
        .unwrap()
        .save(folder.path("back.png"))
        .unwrap();
    Image::from_fn(3, 1, |_, _| Color::rgba(70, 140, 230, 200)).unwrap().save(folder.path("front.png")).unwrap();
    let cases: [(&str, [u8; 12]); 9] = [
        ("overlay", [185, 95, 44, 255, 44, 156, 234, 203, 70, 140, 229, 150]),
        ("darken", [124, 90, 30, 255, 51, 145, 223, 203, 70, 140, 229, 150]),
        ("lighten", [200, 120, 147, 255, 62, 152, 227, 203, 70, 140, 229, 150]),
        ("color-dodge", [232, 155, 162, 255, 57, 188, 236, 203, 70, 140, 229, 150]),
        ("color-burn", [115, 37, 15, 255, 36, 123, 221, 203, 70, 140, 229, 150]),
        ("hard-light", [147, 100, 136, 255, 44, 156, 234, 203, 70, 140, 229, 150]),
        ("soft-light", [189, 94, 56, 255, 45, 154, 228, 203, 70, 140, 229, 150]),
        ("difference", [159, 67, 130, 255, 47, 100, 145, 203, 70, 140, 229, 150]),
        ("exclusion", [177, 114, 133, 255, 69, 139, 162, 203, 70, 140, 229, 150]),
    ];
    for (mode, wanted) in cases {
        let layers = format!(
            r#"<imagelayer><image source="back.png"/></imagelayer><imagelayer mode="{mode}" opacity="0.75"><image source="front.png"/></imagelayer>"#
        );
        let picture = whole(&folder.load(tmx(1, 1, &layers)));
        assert!(
            picture.rgba().iter().zip(wanted).all(|(found, wanted)| found.abs_diff(wanted) <= 3),
            "{mode}: {:?}",
            &picture.rgba()[..12]
        );
    }
}

fn stacked() -> TileMap {
    let layers = [
        ("normal", [1, 1, 1, 0]),
        ("darken", [2, 2, 2, 2]),
        ("normal", [0, 3, 0, 0]),
        ("difference", [4, 4, 0, 0]),
        ("normal", [0, 0, 3, 0]),
    ];
    let layers = layers.map(|(mode, ids)| layer(&format!(r#"mode="{mode}""#), 4, &ids));
    Folder::new().load(tmx(4, 1, &format!("{TILESET}</tileset>{}", layers.concat())))
}

#[test]
fn several_such_layers_keep_their_order_and_see_the_views_background() {
    let map = stacked();
    let mut view = View::whole(&map);
    assert_eq!(row(&draw(&map, &view)), [Color::rgb(200, 170, 0), Color::rgb(190, 120, 200), COLORS[2], COLORS[1]]);
    assert_eq!(in_a_viewport(&map, &view), draw(&map, &view));
    view.background = Color::rgb(10, 100, 250);
    assert_eq!(row(&draw(&map, &view))[3], Color::rgb(10, 100, 60));
}

#[test]
fn a_steady_frame_with_them_allocates_nothing_in_our_code() {
    let map = stacked();
    let view = View::whole(&map);
    let target = Offscreen::new(GPU.device(), GPU.queue(), view.camera.size).unwrap();
    let mut renderer = Renderer::new(GPU.device(), GPU.queue(), Offscreen::FORMAT);
    let mut frame = || renderer.render(target.view(), &map, &DynamicTiles::new(), &view).unwrap();
    frame();
    assert_eq!(Allocations::during(|| (0..5).for_each(|_| frame())).0.own, 0);
}
