//! Writes custom properties: a thing's own, and not those that it inherits.

use std::path::Path;

use serde_json::{Value, json};

use super::Output;
use crate::map::load::tiled::classes::Classes;
use crate::map::origin::Fields;
use crate::map::{Color, Presence, Properties, Property, Reality, Section};

/// Where properties come from.
#[derive(Clone, Copy, Default)]
pub struct Context<'a> {
    /// What their paths start from.
    pub file: Option<&'a Path>,
    /// Is added to the ids of objects, where several maps become one.
    pub first_id: u32,
    /// Whether to write what they inherit too, because the new place lacks the project that gave it.
    pub spell_out: bool,
}

pub fn color(Color { r, g, b, a }: Color) -> String {
    if a == 255 { format!("#{r:02x}{g:02x}{b:02x}") } else { format!("#{a:02x}{r:02x}{g:02x}{b:02x}") }
}

/// Makes the `reality` property give `wanted` within `parent`, if it does not. False if none can.
pub fn set_presence(properties: &mut Properties, wanted: Presence, parent: Presence) -> bool {
    if properties.presence().is_ok_and(|own| own.and(parent) == wanted) {
        return true;
    }
    let name = match wanted {
        Presence::Only(Reality::A) => "a",
        Presence::Only(Reality::B) => "b",
        _ => "both",
    };
    properties.insert("reality", Property::Text(name.to_owned()));
    wanted != Presence::Neither && wanted.and(parent) == wanted
}

/// The entry with this name in a list of them as a file had it.
fn entry_in<'a>(written: &'a Value, name: &str) -> &'a Value {
    written.as_array().and_then(|entries| entries.iter().rfind(|entry| entry["name"] == name)).unwrap_or(&Value::Null)
}

impl<'a> Context<'a> {
    pub fn of(section: &'a Section, first_id: u32, output: &Output) -> Self {
        let origin = section.origin.as_deref();
        let spell_out = origin.is_some_and(|origin| origin.project.is_some() && origin.project != output.project);
        Self { file: origin.map(|origin| &*origin.file), first_id, spell_out }
    }

    /// Sets an element's `properties`. `origin` has them as they were loaded, and as they were written.
    pub fn put(
        self,
        fields: &mut Fields,
        properties: &Properties,
        origin: Option<(&Properties, &Value)>,
        output: &mut Output,
    ) {
        let written = origin.map_or(&Value::Null, |(_, written)| written);
        let own = Classes::default().convert(written);
        let entries = properties.iter().filter_map(|(name, value)| {
            let is_as_loaded =
                !self.spell_out && origin.is_some_and(|(loaded, _)| loaded.iter().any(|pair| pair == (name, value)));
            let value = if is_as_loaded { own.iter().filter(|(own, _)| *own == name).last()?.1 } else { value };
            Some(self.entry(Some(name), value, entry_in(written, name), output))
        });
        super::put_unless(fields, "properties", entries.collect(), Vec::new());
    }

    /// Writes again all properties in a tree as a file had it, which may have been XML.
    pub fn rewrite_all(self, tree: &mut Value, output: &mut Output) {
        match tree {
            Value::Array(items) => items.iter_mut().for_each(|item| self.rewrite_all(item, output)),
            Value::Object(fields) => {
                let written = fields.remove("properties").unwrap_or_default();
                fields.values_mut().for_each(|value| self.rewrite_all(value, output));
                let own = Classes::default().convert(&written);
                self.put(fields, &own, Some((&own, &written)), output);
            }
            _ => {}
        }
    }

    fn entry(self, name: Option<&str>, property: &Property, written: &Value, output: &mut Output) -> Value {
        let inner = &written["value"];
        let (kind, value) = match property {
            // Of Tiled's types, only a colour can be left empty.
            Property::Null => ("color", "".into()),
            Property::Bool(flag) => ("bool", json!(flag)),
            Property::Int(whole) => ("int", json!(whole)),
            Property::Float(real) => ("float", if real.is_finite() { json!(real) } else { real.to_string().into() }),
            Property::Text(text) => ("string", json!(text)),
            Property::Color(_) => ("color", property.to_string().into()),
            Property::File(path) => ("file", output.rebased(self.file, path).into()),
            Property::Object(id) => ("object", json!(if *id == 0 { 0 } else { id.saturating_add(self.first_id) })),
            Property::List(items) => (
                "list",
                items.iter().zip(0..).map(|(item, index)| self.entry(None, item, &inner[index], output)).collect(),
            ),
            Property::Class(members) => {
                let entries: Vec<Value> = members
                    .iter()
                    .map(|(name, member)| self.entry(Some(name), member, entry_in(inner, name), output))
                    .collect();
                ("class", if output.is_json { untyped_members(entries, output) } else { entries.into() })
            }
        };
        let mut entry = json!({ "type": kind, "value": value });
        for (key, value) in [("name", name), ("propertytype", written["propertytype"].as_str())] {
            if let Some(value) = value {
                entry[key] = value.into();
            }
        }
        entry
    }
}

fn untyped_members(entries: Vec<Value>, output: &mut Output) -> Value {
    let members = entries.into_iter().map(|mut entry| {
        let name = entry["name"].as_str().unwrap_or_default().to_owned();
        if let Some(kind @ ("color" | "file" | "object" | "list")) = entry["type"].as_str() {
            output.warn(format_args!(
                "in JSON the members of a class have no types, so only its project says that \"{name}\" is a {kind}"
            ));
        }
        (name, entry["value"].take())
    });
    Value::Object(members.collect())
}
