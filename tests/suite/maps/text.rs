//! Tiled's text objects, in the built-in font.

use twinscape::map::*;

use crate::fixtures::*;

fn with_text(object: &str, attributes: &str, text: &str) -> TileMap {
    let object =
        format!(r#"<object x="20" y="20" width="100" height="60" {object}><text {attributes}>{text}</text></object>"#);
    Folder::new().load(tmx(18, 18, &format!("<objectgroup>{object}</objectgroup>")))
}

/// The left, top, right and bottom of what is drawn, and how much ink that is.
fn ink(map: &TileMap) -> ([u32; 4], u32) {
    let picture = whole(map);
    let pixels = (0..144 * 144).map(|index| (index % 144, index / 144));
    let inked: Vec<(u32, u32)> = pixels.filter(|&(x, y)| picture.pixel(x, y).a > 100).collect();
    let columns = inked.iter().map(|(x, _)| *x);
    (
        [columns.clone().min().unwrap(), inked[0].1, columns.max().unwrap() + 1, inked[inked.len() - 1].1 + 1],
        inked.len() as u32,
    )
}

/// The edges are those that Tiled 1.12 exports.
#[test]
fn text_lies_in_its_box_as_in_tiled() {
    let cases = [
        ("", "", "Hello", [21, 23, 60, 35]),
        ("", r#"halign="right" valign="bottom""#, "Hello", [81, 64, 119, 76]),
        ("", r#"halign="center" valign="center" pixelsize="24""#, "Hello", [42, 40, 99, 59]),
        ("", r#"wrap="1""#, "Hello, wide world", [21, 23, 107, 54]),
        ("", "", "Hello, wide world", [21, 23, 120, 37]),
        (r#"rotation="30""#, "", "Hello", [14, 24, 50, 51]),
    ];
    for (object, attributes, text, wanted) in cases {
        let (edges, _) = ink(&with_text(object, attributes, text));
        assert!(
            edges.iter().zip(wanted).all(|(found, wanted)| found.abs_diff(wanted) <= 1),
            "{object} {attributes}: {edges:?}"
        );
    }
}

#[test]
fn colour_weight_and_lines_show() {
    let amount = |attributes| ink(&with_text("", attributes, "Mill")).1;
    assert!(
        [r#"bold="1""#, r#"underline="1""#, r#"strikeout="1""#].iter().all(|styled| amount(styled) > amount("") + 10)
    );
    let picture = whole(&with_text("", r##"pixelsize="200" halign="center" valign="center" color="#20c040""##, "I"));
    assert_eq!(picture.pixel(70, 50), Color::rgb(0x20, 0xc0, 0x40));
}

#[test]
fn a_font_that_is_not_installed_is_named_and_the_built_in_one_stands_in() {
    let map = with_text("", r#"fontfamily="No Such Face""#, "Hello");
    assert!(matches!(map.warnings(), [font] if font.contains("No Such Face")));
    assert_eq!(whole(&map), whole(&with_text("", "", "Hello")));
}
