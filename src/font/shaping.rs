//! Finds fonts and shapes text, for maps' text objects and for pens alike.

use std::sync::Arc;

use cosmic_text::fontdb::{self, Family, Style, Weight};
use cosmic_text::{Align, Attrs, Buffer, FeatureTag, FontFeatures, FontSystem, Metrics, Shaping, UnderlineStyle, Wrap};

use crate::files::text;

/// The family that is built in. It stands for `sans-serif` too, so that such text is the same on every machine.
pub const BUILT_IN: &str = "DejaVu Sans";

#[derive(Clone, Copy, Default)]
pub struct Typeface<'a> {
    pub family: &'a str,
    pub pixel_size: f32,
    pub bold: bool,
    pub italic: bool,
    pub underline: bool,
    pub strikeout: bool,
    pub kerning: bool,
}

pub fn font_system(fonts: fontdb::Database) -> FontSystem {
    FontSystem::new_with_locale_and_db("en-US".to_owned(), fonts)
}

pub fn system_fonts() -> FontSystem {
    let mut fonts = fontdb::Database::new();
    for face in [dejavu::sans::regular(), dejavu::sans::bold()] {
        fonts.load_font_source(fontdb::Source::Binary(Arc::new(face)));
    }
    fonts.load_system_fonts();
    font_system(fonts)
}

/// A family's name as its font spells it.
pub fn installed_family(fonts: &fontdb::Database, typed: &str) -> Option<String> {
    let generic =
        [("", BUILT_IN), ("sans-serif", BUILT_IN), ("serif", "DejaVu Serif"), ("monospace", "DejaVu Sans Mono")];
    let own = text::choose("family", typed, generic).unwrap_or(typed);
    let system = text::choose("family", typed, [("serif", Family::Serif), ("monospace", Family::Monospace)]).ok();
    let find = |wanted: &str| {
        let mut names = fonts.faces().flat_map(|face| &face.families).map(|(name, _)| name);
        names.find(|name| text::same_name(name, wanted)).cloned()
    };
    find(own).or_else(|| find(fonts.family_name(&system?)))
}

/// Lines of glyphs, and how far their font reaches above and below a baseline. Tiled rounds those two up.
pub struct Lines {
    pub buffer: Buffer,
    pub ascent: f32,
    pub descent: f32,
}

/// Lines are aligned within `width`, and broken at it if they `wrap`.
pub fn lay_out(
    fonts: &mut FontSystem,
    typeface: Typeface,
    text: &str,
    width: Option<f32>,
    wrap: bool,
    align: Align,
) -> Lines {
    let family = typeface.family;
    let weight = if typeface.bold { Weight::BOLD } else { Weight::NORMAL };
    let style = if typeface.italic { Style::Italic } else { Style::Normal };
    let families = [Family::Name(family)];
    let face = fonts.db().query(&fontdb::Query { families: &families, weight, style, ..Default::default() });
    // The shaper passes over a family that lacks the weight that is asked for.
    let weight = face.and_then(|id| fonts.db().face(id)).map_or(weight, |face| face.weight);
    let [ascent, descent, leading] =
        face.and_then(|id| fonts.get_font(id, weight)).map_or([typeface.pixel_size, 0.0, 0.0], |font| {
            let metrics = font.metrics();
            [metrics.ascent, -metrics.descent, metrics.leading]
                .map(|units| units / f32::from(metrics.units_per_em.max(1)) * typeface.pixel_size)
        });
    let line_height = ascent + descent + leading;
    let mut features = FontFeatures::new();
    features.set(FeatureTag::KERNING, typeface.kerning.into());
    let mut attributes = Attrs::new().family(Family::Name(family)).weight(weight).style(style).font_features(features);
    attributes.text_decoration.underline =
        if typeface.underline { UnderlineStyle::Single } else { UnderlineStyle::None };
    attributes.text_decoration.strikethrough = typeface.strikeout;

    let mut buffer = Buffer::new_empty(Metrics::new(typeface.pixel_size, line_height.round().max(1.0)));
    buffer.set_wrap(if wrap { Wrap::WordOrGlyph } else { Wrap::None });
    buffer.set_size(width, None);
    buffer.set_text(text, &attributes, Shaping::Advanced, Some(align));
    buffer.shape_until_scroll(fonts, false);
    Lines { buffer, ascent: ascent.ceil(), descent: descent.ceil() }
}
