//! Converts LDtk's fields and tile custom data into properties.

use serde_json::Value;

use super::schema;
use crate::map::{Properties, Property};

pub fn convert(fields: &[schema::Field]) -> Properties {
    fields.iter().map(|field| (field.identifier.clone(), typed(&field.kind, &field.value))).collect()
}

fn typed(kind: &str, value: &Value) -> Property {
    let inner = kind.strip_prefix("Array<").and_then(|rest| rest.strip_suffix('>'));
    match (kind, value, inner) {
        (_, Value::Array(items), Some(inner)) => Property::List(items.iter().map(|item| typed(inner, item)).collect()),
        ("Color", Value::String(written), _) => {
            written.parse().map_or(Property::Text(written.clone()), Property::Color)
        }
        ("FilePath", Value::String(path), _) => Property::File(path.clone()),
        ("Float", Value::Number(number), _) => Property::Float(number.as_f64().unwrap_or_default()),
        _ => Property::from_json(value),
    }
}

/// A tile's custom data is free text. It is kept whole as `data`, and also read as a JSON object or as pairs such as
/// `reality=b` or `reality: b`, parted by line ends, commas or semicolons.
pub fn custom_data(written: &str) -> Vec<(String, Property)> {
    let mut pairs = vec![("data".to_owned(), Property::Text(written.to_owned()))];
    if let Ok(Value::Object(members)) = serde_json::from_str(written) {
        pairs.extend(members.iter().map(|(name, value)| (name.clone(), Property::from_json(value))));
        return pairs;
    }
    for (name, value) in written.split(['\n', ',', ';']).filter_map(|pair| pair.split_once(['=', ':'])) {
        let value = value.trim().trim_matches('"');
        pairs.push((name.trim().to_owned(), Property::Text(value.to_owned())));
    }
    pairs
}
