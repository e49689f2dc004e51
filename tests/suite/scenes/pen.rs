use super::*;

const FNT: &str = "info face=\"Blocks\" size=-8 spacing=-2,-2\ncommon lineHeight=10 pages=1\npage id=0 file=\"sub\\..\\TILES.png\"\nchars count=4294967295\n\
    char id=65 x=0 y=0 width=8 height=8 xoffset=0 yoffset=1 xadvance=9 page=0 chnl=0 letter=\"A\"\n\
    char id=233 x=8 y=0 width=4 height=8 xoffset=1 yoffset=1 xadvance=6 page=0\nchar id=32 xadvance=3\nkerning first=65 second=233 amount=-1\n";

fn blocks(text: impl AsRef<[u8]>) -> twinscape::Result<Font> {
    let folder = Folder::new();
    folder.write("sub/empty", "");
    Font::open(folder.write("blocks.FNT", text))
}

fn written(style: &TextStyle, text: &str) -> Image {
    let mut scene = Scene::new();
    scene.pen().text(at(16, 0), style, text);
    scene.picture()
}

#[test]
fn a_bmfont_is_read_as_text_or_xml_and_kerned_wrapped_and_aligned() {
    let quoted = |word: &str| {
        word.split_once('=').map_or(word.to_owned(), |(key, value)| format!("{key}=\"{}\"", value.trim_matches('"')))
    };
    let elements = FNT.lines().map(|line| format!("<{}/>", line.split(' ').map(quoted).collect::<Vec<_>>().join(" ")));
    let xml = format!("<?xml version=\"1.0\"?>\n<!-- char id=65 --><font>{}</font>", elements.collect::<String>());
    for text in [FNT.to_owned(), format!("\u{feff}{}", FNT.replace('\n', "\r\n")), xml] {
        let mut style = TextStyle::new(&blocks(text).unwrap());
        assert_eq!(
            [style.measure("Aé"), style.measure("Ae\u{301}?"), style.measure("")],
            [[14.0, 10.0], [14.0, 10.0], [0.0; 2]]
        );
        assert_eq!(inked(&written(&style, "Aé")), Some([16, 1, 29, 9]));
        style.width = Some(20.0);
        assert_eq!(
            [style.measure("AA  AA"), style.measure("AAAAA"), style.measure("A\r\n\nA")],
            [[18.0, 20.0], [18.0, 30.0], [9.0, 30.0]]
        );
        style.align = Align::Right;
        assert_eq!(inked(&written(&style, "é\nA")), Some([7, 1, 15, 19]));
        (style.size, style.most_lines) = (16.0, Some(1));
        assert_eq!(style.measure("A\nA"), [18.0, 20.0]);
    }
}

#[test]
fn a_broken_font_is_an_error_that_names_it_or_draws_without_a_panic() {
    for (text, wanted) in [
        ("", "not a BMFont"),
        ("BMF\x03", "binary"),
        (&FNT.replace("TILES", "lost"), "lost.png"),
        (&FNT.replace("x=8", "x=far"), "line 6"),
    ] {
        let error = blocks(text).unwrap_err().to_string();
        assert!(error.contains("blocks.FNT") && error.contains(wanted), "{error}");
    }
    assert!(
        Font::open(Folder::new().write("bad.ttf", "no font"))
            .unwrap_err()
            .to_string()
            .contains("bad.ttf: not a readable")
    );
    assert!(Font::system("No Such Family").is_err() && Font::grid(&tiles(8, 8), [0, 8], ['a']).is_err());
    assert!(Font::grid(&tiles(8, 8), [8, 8], 'a'..='e').unwrap_err().to_string().contains("none for 'e'"));

    let mut random = fastrand::Rng::with_seed(5);
    let mut scene = Scene::new();
    let mut opened = 0;
    for _ in 0..60 {
        let mut truetype = dejavu::sans::regular().to_vec();
        for within in [400, 60_000, 700_000].repeat(6) {
            truetype[random.usize(..within)] = random.u8(..);
        }
        for font in [Font::decode(truetype), blocks(crate::support::mutation::mutated(FNT.as_bytes(), &mut random))]
            .into_iter()
            .flatten()
        {
            scene.pen().text(at(0, 0), &TextStyle::new(&font), "Aé fi 12 Жλ سلام");
            opened += 1;
        }
    }
    assert!(opened > 30 && inked(&scene.picture()).is_some());
}

#[test]
fn a_missing_glyph_and_bad_numbers_draw_nothing() {
    let style = TextStyle::new(&Font::built_in());
    assert!(style.font.has('Ж') && !style.font.has('漢'));
    assert_eq!(inked(&written(&style, "漢\0")), None);
    let mut scene = Scene::new();
    let panel = Panel::new(&mut scene.map, &Tile::new(scene.sources[0]), [2; 4]).unwrap();
    assert!(Panel::new(&mut scene.map, &Tile::new(scene.sources[0]), [4, 0, u32::MAX, 0]).is_err());
    for bad in [f64::NAN, f64::NEG_INFINITY, -1.0, 0.0] {
        let changes: [fn(&mut TextStyle, f64); 3] =
            [|it, bad| it.size = bad, |it, bad| it.density = bad, |it, bad| it.width = Some(bad)];
        let mut pen = scene.pen();
        for change in changes {
            let mut style = style.clone();
            change(&mut style, bad);
            pen.text(at(0, 0), &style, "Hello");
        }
        let area = WorldRect::sized(at(4, 4), bad, 9.0);
        pen.fill(area, Color::WHITE);
        pen.panel(&panel, area);
        pen.outline(area, 1.0, Color::WHITE);
        pen.outline(WorldRect::sized(at(4, 4), 9.0, 9.0), bad, Color::WHITE);
        pen.line(at(0, 0), at(9, 9), bad, Color::WHITE);
        pen.circle(at(9, 9), bad, 1.0, Color::WHITE);
        assert_eq!(inked(&scene.picture()), None, "{bad}");
    }
}

#[test]
fn numbers_that_share_a_layout_show_their_own_digits_and_typing_moves_no_letter() {
    let mut style = TextStyle::new(&Font::built_in());
    style.size = 10.0;
    let alone = |text: &str, x: f64| {
        let mut scene = Scene::new();
        scene.pen().text(WorldPos::new(x, 0.0), &style, text);
        scene.picture()
    };
    let digits: Vec<Image> = (0..10).map(|digit| alone(&digit.to_string(), 16.0)).collect();
    assert!((0..10).all(|one| (0..one).all(|other| digits[one] != digits[other])));
    style.reveal = Some(1);
    assert_eq!(written(&style, "71"), digits[7]);
}

#[test]
fn a_pens_text_is_the_picture_of_a_maps_text_object() {
    let object = r##"<objectgroup><object width="96" height="24"><text color="#ffffff">Wavy Ж 47</text></object></objectgroup>"##;
    let map = Folder::new().load(tmx(12, 3, object));
    let mut scene = Scene::new();
    scene.view = View::whole(&map);
    scene.pen().text(at(0, 0), &TextStyle::new(&Font::system("sans-serif").unwrap()), "Wavy Ж 47");
    let [own, objects] = [scene.picture(), whole(&map)];
    assert!(
        inked(&own).is_some()
            && own.rgba().iter().zip(objects.rgba()).skip(3).step_by(4).all(|(a, b)| a.abs_diff(*b) <= 1)
    );
}

#[test]
fn an_interface_looks_as_it_did_whatever_the_camera_does() {
    let mut scene = Scene::new();
    scene.map.layer_mut(scene.layer).on_screen = true;
    scene.view = View::new(Camera::new(at(900, -70), [320, 200]));
    (scene.view.camera.zoom, scene.view.camera.rotation, scene.view.camera.screen_zoom) = (0.3, 40.0, 2.0);
    scene.view.background = Color::rgb(60, 110, 70);
    let frame = Tile::new(scene.map.add_image(Image::open("examples/village/panel.png").unwrap()));
    let panel = Panel::new(&mut scene.map, &frame, [8; 4]).unwrap();
    let mut style = TextStyle::new(&Font::built_in());
    (style.size, style.density, style.width, style.align) = (8.0, 2.0, Some(120.0), Align::Center);
    (style.highlight, style.shadow) = (Some(COLORS[3]), Some((Color::BLACK, [0.5; 2])));
    let screen = scene.view.camera.screen_rect();
    let mut pen = scene.pen();
    pen.panel(&panel, WorldRect { min: at(0, 30), ..screen }.inset(4.0));
    let lines = pen.text(at(80, 44), &style, "Press [E] to talk, or wander about. Καλημέρα, привет!\nمرحبا 12 שלום");
    pen.outline(lines, 0.5, COLORS[2]);
    pen.fill(WorldRect::sized(at(6, 6), 41.5, 6.0), COLORS[0]);
    pen.outline(WorldRect::sized(at(5, 5), 62.0, 8.0), 1.0, Color::BLACK.with_alpha(128));
    pen.line(at(80, 24), at(120, 6), 2.0, COLORS[3]);
    pen.circle(at(140, 16), 10.0, 1.0, Color::WHITE);
    Snapshot::new("tests/snapshots/interface.png").tolerate(2, 12).check(&scene.picture()).unwrap();
}

#[test]
fn in_a_sorted_layer_all_that_a_pen_draws_shares_its_foot() {
    let mut scene = Scene::new();
    scene.map.layer_mut(scene.layer).y_sort = Some(0);
    scene.map.set(scene.layer, TilePos::new(1, 0), Some(scene.tiles[0])).unwrap();
    for (foot, middle) in [(7.9, COLORS[0]), (8.0, Color::BLACK)] {
        scene.dynamic.clear();
        let mut pen = scene.pen();
        pen.foot = Some(foot);
        pen.fill(WorldRect::sized(at(0, 0), 32.0, 30.3), Color::WHITE);
        pen.line(at(0, 4), at(24, 4), 3.0, Color::BLACK);
        assert_eq!(row(&scene.picture()), [Color::BLACK, middle, Color::BLACK, Color::WHITE]);
    }
}
