//! Converts Tiled's typed custom properties.

use serde_json::Value;

use crate::Result;
use crate::error::{ErrorContext, bail};
use crate::files::text;
use crate::map::{Color, Properties, Property};

/// A colour that may be left empty.
pub fn color(written: &str) -> Result<Option<Color>> {
    (!written.trim().is_empty()).then(|| written.parse()).transpose()
}

/// Takes a list of typed entries or, as in class values and files from before Tiled 1.2, a plain object.
pub fn convert(raw: &Value) -> Result<Properties> {
    match raw {
        Value::Array(entries) => entries
            .iter()
            .map(|entry| {
                let name = entry["name"].as_str().unwrap_or_default();
                Ok((name.to_owned(), typed(entry).within(format_args!("property \"{name}\""))?))
            })
            .collect(),
        Value::Object(members) => Ok(members.iter().map(|(name, v)| (name.clone(), Property::from_json(v))).collect()),
        _ => Ok(Properties::default()),
    }
}

fn typed(entry: &Value) -> Result<Property> {
    let kind = entry["type"].as_str().unwrap_or_default();
    let value = &entry["value"];
    // XML has every value as text.
    let written = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let parsed = match kind {
        "int" => written.trim().parse().ok().map(Property::Int),
        "float" => written.trim().parse().ok().map(Property::Float),
        "object" => written.trim().parse().ok().map(Property::Object),
        "bool" => {
            let spellings = [("true", true), ("false", false), ("1", true), ("0", false)];
            Some(Property::Bool(text::choose("value", &written, spellings)?))
        }
        "color" => Some(color(&written)?.map_or(Property::Null, Property::Color)),
        "file" => return Ok(Property::File(written)),
        "class" => Some(Property::Class(convert(value)?)),
        "list" => Some(Property::List(value.as_array().into_iter().flatten().map(typed).collect::<Result<_>>()?)),
        _ => Some(Property::from_json(value)),
    };
    match parsed {
        Some(property) => Ok(property),
        None => bail!("\"{}\" is not of type {kind}", text::excerpt(&written)),
    }
}
