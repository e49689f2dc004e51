//! Writes a tree in the shape of Tiled's JSON as its XML. `load/tiled/xml.rs` goes the other way.

use std::fmt::Write;

use serde_json::{Value, json};

use super::Output;
use crate::map::origin::Fields;

/// The attributes that come first, for people who read the file.
const LEADING: [&str; 9] = ["version", "firstgid", "id", "name", "type", "x", "y", "width", "height"];
/// The fields that are children, in the order that Tiled writes them.
const CHILDREN: [&str; 25] = [
    "editorsettings",
    "chunksize",
    "export",
    "tileoffset",
    "grid",
    "transformations",
    "colors",
    "wangtiles",
    "properties",
    "image",
    "tilesets",
    "tiles",
    "objectgroup",
    "animation",
    "wangsets",
    "layers",
    "data",
    "chunks",
    "objects",
    "ellipse",
    "capsule",
    "point",
    "polygon",
    "polyline",
    "text",
];
/// Fields that are attributes of a child, or that only JSON has.
const ELSEWHERE: [&str; 7] =
    ["imagewidth", "imageheight", "transparentcolor", "encoding", "compression", "startx", "starty"];

struct Writer<'a> {
    text: String,
    depth: usize,
    output: &'a mut Output,
}

pub fn document(map: &Value, output: &mut Output) -> String {
    let mut writer = Writer { text: "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n".to_owned(), depth: 0, output };
    writer.element("map", map);
    writer.text
}

fn joined(items: &[Value], between: &str) -> String {
    items.iter().map(Value::to_string).collect::<Vec<_>>().join(between)
}

impl Writer<'_> {
    /// Line breaks in an attribute would be read as spaces.
    fn escaped(&mut self, text: &str, in_attribute: bool) {
        for letter in quick_xml::escape::escape(text).chars() {
            match letter {
                '\n' if !in_attribute => self.text.push(letter),
                '\n' | '\r' | '\t' | '\u{85}' | '\u{2028}' => _ = write!(self.text, "&#{};", letter as u32),
                '\0'..' ' | '\u{fffe}' | '\u{ffff}' => {
                    self.output.warn(format_args!(
                        "XML cannot hold the character U+{:04X}, so it is left out; JSON can",
                        letter as u32
                    ));
                }
                _ => self.text.push(letter),
            }
        }
    }

    fn start<'v>(&mut self, name: &str, attributes: impl IntoIterator<Item = (&'v str, &'v Value)>) {
        _ = write!(self.text, "{:1$}<{name}", "", self.depth);
        for (key, value) in attributes {
            let text = match value {
                Value::String(text) => text.clone(),
                Value::Bool(flag) if key != "value" => u8::from(*flag).to_string(),
                Value::Array(numbers) if key == "wangid" => joined(numbers, ","),
                Value::Bool(_) | Value::Number(_) => value.to_string(),
                Value::Null => continue,
                _ => String::new(),
            };
            let is_name = key.starts_with(char::is_alphabetic)
                && key.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
            if !is_name || (text.is_empty() && !value.is_string()) {
                self.output.warn(format_args!("XML has no place for the field \"{key}\" of <{name}>"));
                continue;
            }
            _ = write!(self.text, " {key}=\"");
            self.escaped(&text, true);
            self.text.push('"');
        }
    }

    /// Ends the start tag, and writes what `children` does.
    fn close(&mut self, name: &str, children: impl FnOnce(&mut Self)) {
        self.text.push_str(">\n");
        let before = self.text.len();
        self.depth += 1;
        children(self);
        self.depth -= 1;
        if self.text.len() == before {
            self.text.replace_range(before - 2.., "/>\n");
        } else {
            _ = writeln!(self.text, "{:1$}</{name}>", "", self.depth);
        }
    }

    fn element(&mut self, name: &str, element: &Value) {
        let Some(fields) = element.as_object() else { return };
        let nested = matches!(name, "property" | "item").then(|| element["value"].as_array()).flatten();
        let is_attribute = |(key, value): &(&String, &Value)| match key.as_str() {
            "type" => {
                !matches!(name, "map" | "layer" | "objectgroup" | "imagelayer" | "group")
                    && (*value != "string" || !matches!(name, "property" | "item"))
            }
            "value" => nested.is_none(),
            "visible" | "opacity" if name != "object" || element["template"].is_null() => {
                **value != true && **value != 1
            }
            key => !CHILDREN.contains(&key) && !ELSEWHERE.contains(&key),
        };
        let mut attributes: Vec<_> =
            fields.iter().filter(is_attribute).map(|(key, value)| (key.as_str(), value)).collect();
        attributes.sort_by_key(|(key, _)| LEADING.iter().position(|leading| leading == key).unwrap_or(LEADING.len()));
        self.start(name, attributes);
        self.close(name, |writer| match nested {
            Some(items) if element["type"] == "list" => items.iter().for_each(|item| writer.element("item", item)),
            Some(_) => writer.child("properties", &element["value"], fields),
            None => CHILDREN
                .iter()
                .filter_map(|&key| fields.get_key_value(key))
                .for_each(|(key, value)| writer.child(key, value, fields)),
        });
    }

    fn child(&mut self, key: &str, value: &Value, parent: &Fields) {
        let items = value.as_array().map_or(&[][..], Vec::as_slice);
        let of_parent = |key: &str| parent.get(key).unwrap_or(&Value::Null);
        let mut each = |name: &str| items.iter().for_each(|item| self.element(name, item));
        match key {
            "tilesets" | "tiles" | "objects" | "wangtiles" => each(&key[..key.len() - 1]),
            "colors" => each("wangcolor"),
            "layers" => items.iter().for_each(|layer| {
                self.element(layer["type"].as_str().filter(|&kind| kind != "tilelayer").unwrap_or("layer"), layer)
            }),
            "properties" | "animation" | "wangsets" => {
                let name = if key == "properties" {
                    "property"
                } else if key == "animation" {
                    "frame"
                } else {
                    "wangset"
                };
                self.start(key, []);
                self.close(key, |writer| items.iter().for_each(|item| writer.element(name, item)));
            }
            "image" => {
                let key = of_parent("transparentcolor").as_str().map(|color| color.trim_start_matches('#'));
                self.element("image", &json!({ "source": value, "trans": key, "width": of_parent("imagewidth"), "height": of_parent("imageheight") }));
            }
            "data" | "chunks" => {
                self.start(
                    "data",
                    [
                        ("encoding", parent.get("encoding").unwrap_or(&"csv".into())),
                        ("compression", of_parent("compression")),
                    ],
                );
                self.close("data", |writer| {
                    if key == "data" {
                        return writer.cells(value, of_parent("width"));
                    }
                    for chunk in items {
                        writer.start("chunk", ["x", "y", "width", "height"].map(|key| (key, &chunk[key])));
                        writer.close("chunk", |writer| writer.cells(&chunk["data"], &chunk["width"]));
                    }
                });
            }
            "ellipse" | "capsule" | "point" if *value == true => self.element(key, &json!({})),
            "polygon" | "polyline" => {
                let points: Vec<String> = items.iter().map(|point| format!("{},{}", point["x"], point["y"])).collect();
                self.element(key, &json!({ "points": points.join(" ") }));
            }
            "text" => {
                self.start(
                    "text",
                    value
                        .as_object()
                        .into_iter()
                        .flatten()
                        .filter(|(key, _)| *key != "text")
                        .map(|(key, value)| (key.as_str(), value)),
                );
                self.text.push('>');
                self.escaped(value["text"].as_str().unwrap_or_default(), false);
                self.text.push_str("</text>\n");
            }
            _ => self.element(key, value),
        }
    }

    fn cells(&mut self, data: &Value, width: &Value) {
        let rows = data.as_array().map(|gids| {
            gids.chunks(width.as_u64().unwrap_or(1).max(1) as usize)
                .map(|row| joined(row, ","))
                .collect::<Vec<_>>()
                .join(",\n")
        });
        _ = writeln!(self.text, "{}", rows.as_deref().or(data.as_str()).unwrap_or_default());
    }
}
