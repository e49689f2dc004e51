//! Reads any of Tiled's files, as XML or as JSON, into its schema.

use super::xml;
use crate::Result;
use crate::error::{ErrorContext, bail};
use crate::files::text;
use crate::map::load::json;

/// Reads a document whose root is `kind`: a map, a tileset or a template.
pub fn parse<T: serde::de::DeserializeOwned>(content: &str, kind: &str) -> Result<T> {
    #[derive(serde::Deserialize)]
    struct Root {
        r#type: Option<String>,
    }
    let expect = |found: &str| match found {
        "map" | "tileset" | "template" | "world" if found != kind => bail!("this is a {found}, not a {kind}"),
        _ => Ok(()),
    };
    match content.trim_start().chars().next() {
        None => bail!("the file is empty"),
        Some('<') => {
            let (root, value) = xml::to_json(content)?;
            expect(&root)?;
            if root != kind {
                bail!("the root element is <{}>, not <{kind}>", text::excerpt(&root));
            }
            serde_json::from_value(value).within(format!("not a valid {kind}"))
        }
        Some('{') => {
            expect(&json::parse::<Root>(content)?.r#type.unwrap_or_default())?;
            json::parse(content)
        }
        Some(_) => bail!("not a {kind}: the file is neither XML nor JSON"),
    }
}
