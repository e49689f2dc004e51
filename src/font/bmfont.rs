//! Reads BMFont's text and XML files. Both are tags with `key=value` pairs, to which many tools add their own.

use std::path::Path;
use std::str::FromStr;

use glam::{IVec2, UVec2};
use regex_lite::Regex;
use rustc_hash::FxHashMap;

use super::Glyph;
use super::bitmap::{BitmapFont, Letter};
use crate::error::{ErrorContext, bail};
use crate::files::{disk, text};
use crate::map::load::files::Files;
use crate::map::load::picture;
use crate::map::{Color, Image, limits};
use crate::{Limit, Result};

const MOST_BYTES: u64 = 16 << 20;

struct Tag<'a> {
    name: &'a str,
    /// In the file.
    offset: usize,
    pairs: Vec<(&'a str, &'a str)>,
}

impl Tag<'_> {
    fn text(&self, key: &str) -> Option<&str> {
        self.pairs.iter().find(|(own, _)| own.eq_ignore_ascii_case(key)).map(|(_, value)| *value)
    }

    /// One that is left out is 0.
    fn number<T: FromStr>(&self, key: &str) -> Result<T> {
        let written = self.text(key).unwrap_or("0");
        let Ok(number) = written.trim().parse() else { bail!("{key} cannot be \"{}\"", text::excerpt(written)) };
        Ok(number)
    }

    /// Some tools give the picture for missing letters the id -1.
    fn letter(&self, key: &str) -> Result<char> {
        Ok(u32::try_from(self.number::<i64>(key)?).ok().and_then(char::from_u32).unwrap_or(char::REPLACEMENT_CHARACTER))
    }
}

fn tags(source: &str) -> Vec<Tag<'_>> {
    let token = Regex::new(r#"<!--[\s\S]*?-->|(\w+)(?:[ \t]*=[ \t]*(?:"([^"\n]*)"|'([^'\n]*)'|([^\s>]*)))?"#)
        .expect("the pattern is sound");
    let mut tags = Vec::new();
    for found in token.captures_iter(source) {
        let Some(word) = found.get(1) else { continue };
        match (found.iter().skip(2).flatten().next(), tags.last_mut()) {
            (Some(value), Some(Tag { pairs, .. })) => pairs.push((word.as_str(), value.as_str())),
            (_, Some(last)) if last.pairs.is_empty() => {
                *last = Tag { name: word.as_str(), offset: word.start(), pairs: Vec::new() }
            }
            _ => tags.push(Tag { name: word.as_str(), offset: word.start(), pairs: Vec::new() }),
        }
    }
    tags.retain(|tag| !tag.pairs.is_empty());
    tags
}

struct Reader<'a> {
    path: &'a Path,
    font: BitmapFont,
    pages: FxHashMap<u8, Image>,
}

pub fn open(path: &Path) -> Result<BitmapFont> {
    let source = disk::read_text_up_to(path, MOST_BYTES)?;
    if source.starts_with("BMF") {
        bail!("it is in BMFont's binary format; export it as text or XML");
    }
    let mut reader = Reader { path, font: BitmapFont::default(), pages: FxHashMap::default() };
    for tag in tags(&source) {
        if let Err(cause) = reader.read(&tag) {
            return Err(cause).within(format_args!("line {}", text::line_at(&source, tag.offset)));
        }
    }
    let font = reader.font;
    if font.line_height == 0 || font.letters.is_empty() {
        bail!("not a BMFont file: it needs a lineHeight and at least one char");
    }
    Ok(BitmapFont { size: if font.size > 0.0 { font.size } else { font.line_height as f32 }, ..font })
}

impl Reader<'_> {
    fn read(&mut self, tag: &Tag) -> Result<()> {
        let signed = |key: &str| tag.number::<i16>(key).map(i32::from);
        let unsigned = |key: &str| tag.number::<u16>(key).map(u32::from);
        match tag.name.to_ascii_lowercase().as_str() {
            "info" => self.font.size = tag.number::<f32>("size")?.abs().min(u16::MAX.into()),
            "common" if unsigned("packed")? != 0 => bail!("letters packed into colour channels are not supported"),
            "common" => self.font.line_height = unsigned("lineHeight")? as i32,
            "page" => {
                let page = self.page(tag.text("file").unwrap_or_default())?;
                self.pages.insert(tag.number("id")?, page);
            }
            "char" => {
                let Some(page) = self.pages.get(&tag.number("page")?) else { bail!("its page has not been named") };
                let corner = UVec2::new(unsigned("x")?, unsigned("y")?);
                let size = UVec2::new(unsigned("width")?, unsigned("height")?);
                Limit::TileSide.check(size.max_element(), limits::TILE_SIDE, "the letter")?;
                let offset = IVec2::new(signed("xoffset")?, signed("yoffset")?);
                let glyph = (size.min_element() > 0).then(|| Glyph::new(page.clone(), corner, size, offset));
                self.font.letters.insert(tag.letter("id")?, Letter { glyph, advance: signed("xadvance")? });
            }
            "kerning" => {
                self.font.kerning.insert([tag.letter("first")?, tag.letter("second")?], signed("amount")?);
            }
            _ => {}
        }
        Ok(())
    }

    /// A page without any transparency has light letters on black.
    fn page(&self, written: &str) -> Result<Image> {
        let mut files = Files::default();
        let path = files.resolve(self.path, &quick_xml::escape::unescape(written).unwrap_or(written.into()));
        let used: u64 = self.pages.values().map(|page| page.rgba().len() as u64 / 4).sum();
        let page = picture::decode(&files.read(&path)?, &path, limits::IMAGE_PIXELS - used).in_file(&path)?;
        if page.rgba().as_chunks().0.iter().any(|&[_, _, _, alpha]| alpha < 255) {
            return Ok(page);
        }
        Image::from_fn(page.width(), page.height(), |x, y| Color::WHITE.with_alpha(page.pixel(x, y).g))
    }
}
