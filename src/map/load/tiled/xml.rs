//! Turns Tiled's XML into the shape of its JSON, without recursion.

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use serde_json::{Map, Value, json};

use crate::error::{ErrorContext, bail};
use crate::files::text;
use crate::map::limits;
use crate::{Limit, Result};

const NUMBERS: &[&str] = &[
    "x",
    "y",
    "width",
    "height",
    "tilewidth",
    "tileheight",
    "hexsidelength",
    "skewx",
    "skewy",
    "parallaxoriginx",
    "parallaxoriginy",
    "firstgid",
    "margin",
    "spacing",
    "id",
    "gid",
    "opacity",
    "offsetx",
    "offsety",
    "parallaxx",
    "parallaxy",
    "rotation",
    "pixelsize",
    "tileid",
    "duration",
];
const COUNTS: &[&str] = &[
    "width",
    "height",
    "tilewidth",
    "tileheight",
    "hexsidelength",
    "firstgid",
    "margin",
    "spacing",
    "gid",
    "tileid",
    "duration",
];
const FLAGS: &[&str] =
    &["infinite", "visible", "repeatx", "repeaty", "wrap", "bold", "italic", "underline", "strikeout", "kerning"];

/// These matter only to terrains and to saving, so one that cannot be read stays text.
const MINOR_NUMBERS: &[&str] =
    &["probability", "tile", "columns", "tilecount", "nextlayerid", "nextobjectid", "compressionlevel"];
const MINOR_FLAGS: &[&str] = &["locked", "hflip", "vflip", "dflip", "rotate", "preferuntransformed"];

/// An element whose end tag is still to come.
#[derive(Default)]
struct Element {
    name: String,
    fields: Map<String, Value>,
    text: String,
}

/// The root element's name and content.
pub fn to_json(content: &str) -> Result<(String, Value)> {
    let mut reader = Reader::from_str(content);
    reader.config_mut().expand_empty_elements = true;
    read_root(&mut reader).or_else(|cause| {
        let offset = reader.error_position().max(reader.buffer_position());
        bail!("line {}: {cause}", text::line_at(content, offset as usize))
    })
}

fn read_root(reader: &mut Reader<&[u8]>) -> Result<(String, Value)> {
    let mut open: Vec<Element> = Vec::new();
    loop {
        match (reader.read_event().within("broken XML")?, open.last_mut()) {
            (Event::Start(tag), _) => {
                Limit::Nesting.check(open.len() + 1, limits::NESTING, "an element")?;
                open.push(start(&tag)?);
            }
            (Event::End(_), _) => match (open.pop(), open.last_mut()) {
                (Some(child), Some(parent)) => adopt(parent, child)?,
                (Some(root), None) => return Ok((root.name, Value::Object(root.fields))),
                (None, _) => bail!("an end tag has no start"),
            },
            (Event::Text(piece), Some(element)) => element.text.push_str(&piece.xml10_content()),
            (Event::CData(piece), Some(element)) => element.text.push_str(&piece),
            (Event::GeneralRef(name), Some(element)) => {
                element.text.push_str(&quick_xml::escape::unescape(&format!("&{};", &*name)).within("broken XML")?);
            }
            (Event::Eof, Some(element)) => bail!("the file is cut off inside <{}>", text::excerpt(&element.name)),
            (Event::Eof, None) => bail!("the file holds no element"),
            _ => {}
        }
    }
}

fn start(tag: &BytesStart) -> Result<Element> {
    let mut element = Element { name: tag.name().0.to_owned(), ..Element::default() };
    for attribute in tag.attributes() {
        let attribute = attribute.within("broken XML")?;
        let key = attribute.key.0;
        let written = attribute.normalized_value(XmlVersion::Explicit1_0).within("broken XML")?;
        let value = if NUMBERS.contains(&key) {
            number(&written).within(format_args!("{key} of <{}>", element.name))?
        } else if FLAGS.contains(&key) {
            text::choose(key, &written, [("1", true), ("0", false), ("true", true), ("false", false)])?.into()
        } else if MINOR_FLAGS.contains(&key) {
            matches!(written.trim(), "1" | "true").into()
        } else if MINOR_NUMBERS.contains(&key)
            && let Ok(number) = number(&written)
        {
            number
        } else {
            written.into()
        };
        // An object may have any size, and an image's stated size is not used.
        let counts = COUNTS.contains(&key) && (!matches!(element.name.as_str(), "object" | "image") || key == "gid");
        if counts && value.as_u64().is_none_or(|count| count > u32::MAX.into()) {
            bail!("{key} of <{}> is {value}; it must be a whole number from 0 to {}", element.name, u32::MAX);
        }
        element.fields.insert(key.to_owned(), value);
    }
    Ok(element)
}

fn number(written: &str) -> Result<Value> {
    match written.trim().parse::<f64>() {
        Ok(real) if real.fract() == 0.0 && real.abs() < 1e15 => Ok((real as i64).into()),
        Ok(real) if real.is_finite() => Ok(real.into()),
        _ => bail!("\"{}\" is not a number", text::excerpt(written)),
    }
}

impl Element {
    fn push(&mut self, list: &str, item: Map<String, Value>) {
        match self.fields.entry(list).or_insert(Value::Null) {
            Value::Array(items) => items.push(item.into()),
            other => *other = json!([item]),
        }
    }

    fn set(&mut self, key: &str, value: Option<impl Into<Value>>) {
        if let Some(value) = value {
            self.fields.insert(key.to_owned(), value.into());
        }
    }
}

/// Puts a finished element where the JSON format has it.
fn adopt(parent: &mut Element, child: Element) -> Result<()> {
    let Element { name, mut fields, text } = child;
    match (parent.name.as_str(), name.as_str()) {
        ("data" | "chunk", "tile") => {
            parent.text.push_str(&fields.get("gid").map_or("0".to_owned(), Value::to_string));
            parent.text.push(',');
        }
        ("image", "data") => parent.text = text,
        (_, "data") => {
            if !fields.contains_key("chunks") {
                fields.insert("data".to_owned(), text.into());
            }
            parent.fields.extend(fields);
        }
        (_, "chunk") => {
            fields.insert("data".to_owned(), text.into());
            parent.push("chunks", fields);
        }
        (_, "image") => {
            parent.set("image", fields.remove("source"));
            parent.set("transparentcolor", fields.remove("trans"));
            parent.set("imagedata", Some(text.trim()));
        }
        ("tile", "objectgroup")
        | ("template", "object")
        | (_, "tileoffset" | "grid" | "transformations" | "editorsettings" | "chunksize" | "export") => {
            parent.set(&name, Some(fields))
        }
        (_, "layer" | "objectgroup" | "imagelayer" | "group") => {
            // Tiled takes an image layer without `offsetx` for an old one that `x` and `y` place.
            if name == "imagelayer" && !fields.contains_key("offsetx") {
                fields.remove("offsety");
            }
            fields.insert("type".to_owned(), if name == "layer" { "tilelayer" } else { &name }.into());
            parent.push("layers", fields);
        }
        (_, "wangcolor" | "wangcornercolor" | "wangedgecolor") => parent.push(&format!("{}s", &name[4..]), fields),
        (_, "terraintypes") => parent.set("terrains", fields.remove("terrains")),
        (_, "tileset" | "tile" | "object" | "wangset" | "wangtile" | "terrain") => {
            parent.push(&format!("{name}s"), fields)
        }
        (_, "frame") => parent.push("animation", fields),
        (_, "animation" | "properties" | "wangsets") => parent.set(&name, fields.remove(&name)),
        (_, "property" | "item") => {
            let nested = fields.remove("properties").or_else(|| fields.remove("items"));
            fields.entry("value").or_insert(nested.unwrap_or(text.into()));
            parent.push(if name == "item" { "items" } else { "properties" }, fields);
        }
        (_, "ellipse" | "point" | "capsule") => parent.set(&name, Some(true)),
        (_, "polygon" | "polyline") => {
            let pairs = fields.get("points").and_then(Value::as_str).unwrap_or_default().split_whitespace();
            let points = pairs.map(|pair| {
                let (x, y) = pair.split_once(',').unwrap_or((pair, ""));
                Ok(json!({ "x": number(x)?, "y": number(y)? }))
            });
            parent.set(&name, Some(points.collect::<Result<Vec<Value>>>().within(&name)?));
        }
        (_, "text") => {
            fields.insert("text".to_owned(), text.into());
            parent.set("text", Some(fields));
        }
        _ => {}
    }
    Ok(())
}
