//! Writes custom properties: a thing's own, and not those that it inherits.

use std::path::Path;

use serde_json::{Value, json};

use super::Output;
use crate::map::load::tiled::classes::{Class, Classes};
use crate::map::origin::Fields;
use crate::map::{Color, Presence, Properties, Property, Reality, Section};

/// Where properties come from.
#[derive(Clone, Copy, Default)]
pub struct Context<'a> {
    /// What their paths start from.
    pub file: Option<&'a Path>,
    /// Is added to the ids of objects, where several maps become one.
    pub first_id: u32,
    pub classes: Option<&'a Classes>,
    /// Whether to write the defaults of classes too, because the new place lacks the project that gave them.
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
        let classes = origin.map(|origin| &*origin.classes);
        let spell_out = classes.is_some_and(|classes| classes.project.is_some() && classes.project != output.project);
        Self { file: origin.map(|origin| &*origin.file), first_id, classes, spell_out }
    }

    fn class(self, name: &str) -> Option<&'a Class> {
        self.classes?.get(name)
    }

    /// For the defaults of classes, whose paths start from the project.
    fn in_project(self) -> Self {
        Self { file: self.classes.and_then(|classes| classes.project.as_deref()), ..self }
    }

    /// Sets the `properties` of an element of this class. `origin` has them as they were loaded, and as they were written.
    pub fn put(
        self,
        fields: &mut Fields,
        class: &str,
        properties: &Properties,
        origin: Option<(&Properties, &Value)>,
        output: &mut Output,
    ) {
        let written = origin.map_or(&Value::Null, |(_, written)| written);
        let own = Classes::default().convert(written);
        let entries = properties.iter().filter_map(|(name, value)| {
            let is_as_loaded = origin.is_some_and(|(loaded, _)| loaded.iter().any(|pair| pair == (name, value)));
            let stated = own.iter().filter(|(own, _)| *own == name).last().map(|(_, stated)| stated);
            if is_as_loaded && stated.is_none() {
                let class =
                    self.class(class).filter(|class| self.spell_out && class.defaults.get(name) == Some(value))?;
                return Some(self.in_project().entry(Some(name), value, entry_in(&class.written, name), output));
            }
            let value = stated.filter(|_| is_as_loaded && !self.spell_out).unwrap_or(value);
            Some(self.entry(Some(name), value, entry_in(written, name), output))
        });
        super::put_unless(fields, "properties", entries.collect(), Vec::new());
    }

    /// Writes again all properties and templates in a tree as a file had it, which may have been XML.
    pub fn rewrite_all(self, tree: &mut Value, output: &mut Output) {
        match tree {
            Value::Array(items) => items.iter_mut().for_each(|item| self.rewrite_all(item, output)),
            Value::Object(fields) => {
                let written = fields.remove("properties").unwrap_or_default();
                fields.values_mut().for_each(|value| self.rewrite_all(value, output));
                let own = Classes::default().convert(&written);
                self.put(fields, "", &own, Some((&own, &written)), output);
                if let Some(Value::String(template)) = fields.get_mut("template") {
                    *template = output.rebased(self.file, template);
                }
            }
            _ => {}
        }
    }

    fn entry(self, name: Option<&str>, property: &Property, written: &Value, output: &mut Output) -> Value {
        let inner = &written["value"];
        // A project spells the key otherwise than a map does.
        let own_type = written["propertytype"].as_str().or(written["propertyType"].as_str());
        let written_type = written["type"].as_str().filter(|kind| !["class", "list", "file"].contains(kind));
        let (kind, value) = match property {
            // Of Tiled's types, only a colour comes back as nothing. For an LDtk field, empty text is the plainer word.
            Property::Null => (written_type.unwrap_or(if self.file.is_some() { "string" } else { "color" }), "".into()),
            Property::Bool(flag) => ("bool", json!(flag)),
            Property::Int(whole) => ("int", json!(whole)),
            Property::Float(real) => ("float", if real.is_finite() { json!(real) } else { real.to_string().into() }),
            // A value that was not of its type keeps that type.
            Property::Text(text) => (written_type.filter(|_| inner == text).unwrap_or("string"), json!(text)),
            Property::Color(_) => ("color", property.to_string().into()),
            Property::File(path) => ("file", output.rebased(self.file, path).into()),
            Property::Object(id) => ("object", json!(if *id == 0 { 0 } else { id.saturating_add(self.first_id) })),
            Property::List(items) => (
                "list",
                items.iter().zip(0..).map(|(item, index)| self.entry(None, item, &inner[index], output)).collect(),
            ),
            Property::Class(members) => {
                ("class", self.members(members, inner, own_type.and_then(|name| self.class(name)), output))
            }
        };
        let mut entry = json!({ "type": kind, "value": value });
        for (key, value) in [("name", name), ("propertytype", own_type)] {
            if let Some(value) = value {
                entry[key] = value.into();
            }
        }
        entry
    }

    /// In JSON the members of a class have no types, and take them from the project.
    fn members(self, members: &Properties, written: &Value, class: Option<&Class>, output: &mut Output) -> Value {
        let entries = members.iter().map(|(name, member)| {
            let default = class.and_then(|class| class.defaults.get(name));
            let member = match (member, default) {
                (Property::Text(path), Some(Property::File(_))) => Property::File(path.clone()),
                (Property::Text(written), Some(Property::Color(_))) if let Ok(color) = written.parse() => {
                    Property::Color(color)
                }
                (&Property::Int(id), Some(Property::Object(_))) if let Ok(id) = id.try_into() => Property::Object(id),
                _ => member.clone(),
            };
            let mut own = entry_in(written, name).clone();
            let is_default = own.is_null() && written[name].is_null() && default == Some(&member);
            if let Some(class) = class.filter(|_| own.is_null()) {
                own = json!({ "propertytype": entry_in(&class.written, name)["propertyType"], "value": written[name] });
            }
            let entry = if is_default { self.in_project() } else { self }.entry(Some(name), &member, &own, output);
            if output.is_json
                && (default.is_none() || self.spell_out)
                && let Some(kind @ ("color" | "file" | "object" | "list")) = entry["type"].as_str()
            {
                output.warn(format_args!(
                    "in JSON the members of a class have no types, and no project here says that \"{name}\" is a {kind}"
                ));
            }
            (name.to_owned(), entry)
        });
        let entries: Vec<(String, Value)> = entries.collect();
        if output.is_json {
            entries.into_iter().map(|(name, mut entry)| (name, entry["value"].take())).collect()
        } else {
            entries.into_iter().map(|(_, entry)| entry).collect()
        }
    }
}
