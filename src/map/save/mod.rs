//! Saves a map for Tiled.
//!
//! The map becomes a tree in the shape of Tiled's JSON, which is then written as that or as XML. What was loaded from
//! Tiled starts from the fields that it came with; see `origin.rs`.

mod cells;
mod frame;
mod layers;
mod objects;
mod output;
mod parts;
mod properties;
mod tilesets;
mod xml;

use std::path::Path;

use serde_json::Value;

use super::origin::Fields;
use super::{Section, TileMap};
use crate::Result;
use crate::error::ErrorContext;
use frame::Frame;
use layers::LayerWriter;
use output::Output;
use properties::Context;
use tilesets::Tilesets;

impl TileMap {
    /// Writes a `.tmx` or `.tmj` file that Tiled opens, whole or not at all, and returns a sentence for each thing that
    /// the format cannot hold.
    ///
    /// Tilesets, templates and images that have files are referred to by paths from the new place. Other images are
    /// written beside it, under names that follow from their pixels. The same map gives the same bytes.
    ///
    /// ```
    /// use twinscape::map::TileMap;
    ///
    /// # let folder = tempfile::tempdir().unwrap();
    /// # let path = folder.path().join("cave.tmx");
    /// let map = TileMap::open("assets/levels/template.tmx")?;
    /// assert_eq!(map.save(&path)?, [""; 0]);
    /// assert_eq!(TileMap::open(&path)?.layers().len(), map.layers().len());
    /// # Ok::<(), twinscape::Error>(())
    /// ```
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Vec<String>> {
        let path = path.as_ref();
        let mut output = Output::new(path).in_file(path)?;
        let mut tree = Value::Object(self.tree(&mut output).in_file(path)?);
        tidy(&mut tree, "");
        let text = if output.is_json {
            serde_json::to_string_pretty(&tree).in_file(path)? + "\n"
        } else {
            xml::document(&tree, &mut output)
        };
        output.finish(path, &text)
    }

    fn tree(&self, output: &mut Output) -> Result<Fields> {
        self.losses.iter().for_each(|loss| output.warn(format_args!("what could not be loaded is not saved: {loss}")));
        for origin in self.sections.iter().filter_map(|section| section.origin.as_deref()) {
            if origin.written.is_empty() {
                output.warn("of an LDtk project, its definitions and enums, its entities' tags and icons, and its levels' ids, depths and neighbours are not saved");
            } else if origin.written.get("version").and_then(Value::as_f64).is_some_and(|version| version < 1.2) {
                output.warn("it is JSON from before Tiled 1.2, whose colour and file properties become text; save it in Tiled first");
            }
        }
        let frame = Frame::of(self, output)?;
        let mut fields = frame.fields();
        let mut writer = LayerWriter::new(self, &frame, Tilesets::new(self, frame.grid), output);
        let layers = writer.write_all()?;
        put(&mut fields, "nextlayerid", writer.next_layer_id);
        put(&mut fields, "nextobjectid", writer.next_object_id);
        let LayerWriter { tilesets, output, .. } = writer;
        put(&mut fields, "tilesets", tilesets.finish(output)?);
        put(&mut fields, "layers", layers);
        if let [section] = &self.sections[..] {
            describe(section, Context::of(section, 0, output), &mut fields, output);
        }
        Ok(fields)
    }
}

/// Gives a map, or the group that stands for a section, the section's class and properties.
fn describe(section: &Section, context: Context, fields: &mut Fields, output: &mut Output) {
    let written = section
        .origin
        .as_ref()
        .filter(|origin| !origin.written.is_empty())
        .map(|origin| origin.written.get("properties").unwrap_or(&Value::Null));
    let is_group = fields.get("type").is_some_and(|kind| kind == "group");
    // A group would not get the defaults of a map's class.
    let context = Context { spell_out: context.spell_out || is_group, ..context };
    context.put(
        fields,
        &section.class,
        &section.properties,
        written.map(|written| (&section.properties, written)),
        output,
    );
    fields.extend((!section.class.is_empty()).then(|| ("class".to_owned(), section.class.clone().into())));
    match section.background {
        Some(color) if !is_group => put(fields, "backgroundcolor", properties::color(color)),
        Some(_) => output.warn("a Tiled map has one background colour, so those of the levels are left out"),
        None => {}
    }
    if let Some(Value::String(target)) =
        fields.get_mut("editorsettings").and_then(|settings| settings.pointer_mut("/export/target"))
    {
        *target = output.rebased(context.file, target);
    }
}

fn put(fields: &mut Fields, key: &str, value: impl Into<Value>) {
    fields.insert(key.to_owned(), value.into());
}

/// Sets a field, or leaves it out if it has this default.
fn put_unless<T: Into<Value> + PartialEq>(fields: &mut Fields, key: &str, value: T, default: T) {
    if value == default { drop(fields.remove(key)) } else { put(fields, key, value) }
}

/// Writes numbers as Tiled does, which reads some of them only as whole ones.
fn tidy(value: &mut Value, key: &str) {
    match value {
        Value::Object(fields) => {
            fields.retain(|key, _| !key.ends_with("propertytypes"));
            fields.iter_mut().filter(|(key, _)| *key != "properties").for_each(|(key, value)| tidy(value, key))
        }
        Value::Array(items) => items.iter_mut().for_each(|item| tidy(item, key)),
        _ => match value.as_f64().filter(|_| value.is_f64()) {
            Some(real) if real.fract() == 0.0 && real.abs() < 1e15 => *value = (real as i64).into(),
            // These have been `f32`s.
            Some(real) if key == "opacity" => *value = (real as f32).to_string().parse().unwrap_or(real).into(),
            _ => {}
        },
    }
}
