//! Tiled's typed custom properties, with the defaults that the project gives each class.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::schema;
use crate::Result;
use crate::error::{ErrorContext, bail};
use crate::files::text;
use crate::map::load::files::Files;
use crate::map::load::{builder::Builder, json};
use crate::map::{Color, Properties, Property};

/// How deep classes give their defaults to the classes that hold them, and how many values that may come to.
const MOST_DEPTH: usize = 16;
const MOST_MEMBERS: usize = 1024;

/// A colour that may be left empty.
pub fn color(written: &str) -> Result<Option<Color>> {
    (!written.trim().is_empty()).then(|| written.parse()).transpose()
}

#[derive(PartialEq)]
pub struct Class {
    use_as: Vec<String>,
    pub defaults: Properties,
    /// Its members as the project has them.
    pub written: Value,
}

#[derive(Default, PartialEq)]
pub struct Classes {
    by_name: HashMap<String, Class>,
    pub project: Option<PathBuf>,
}

impl Classes {
    /// Those of the project at `chosen`, or else of the one nearest to `map`.
    pub(super) fn of_project(builder: &mut Builder, map: &Path, chosen: Option<&Path>) -> Result<Self> {
        let nearest = || nearest_project(builder.files, builder.files.identity(map).parent()?);
        let Some(path) = chosen.map(Path::to_owned).or_else(nearest) else { return Ok(Self::default()) };
        let bytes = builder.files.read(&path)?;
        let classes = Self::parse(&text::decode(&bytes)).in_file(&path)?;
        Ok(Self { project: Some(builder.files.identity(&path)), ..classes })
    }

    /// Each round gives the classes the defaults that their members had after the one before.
    fn parse(content: &str) -> Result<Self> {
        let project: schema::Project = json::parse(content)?;
        let mut known = Self::default();
        for _ in 0..MOST_DEPTH {
            let classes = project.property_types.iter().filter(|raw| raw.r#type == "class" && !raw.name.is_empty());
            let by_name = classes.map(|raw| Ok((raw.name.clone(), known.class(raw)?))).collect::<Result<_>>()?;
            let next = Self { by_name, project: None };
            if next == known {
                break;
            }
            known = next;
        }
        Ok(known)
    }

    fn class(&self, raw: &schema::PropertyType) -> Result<Class> {
        let mut count = 0;
        let members = raw.members.iter().map(|member| {
            let (name, value) = self.named(member);
            count += if let Property::Class(inner) = &value { 1 + inner.deep_count() } else { 1 };
            if count > MOST_MEMBERS {
                bail!("class \"{}\" has more than {MOST_MEMBERS} members, with those of its members", raw.name);
            }
            Ok((name, value))
        });
        Ok(Class {
            use_as: raw.use_as.clone(),
            written: raw.members.clone().into(),
            defaults: members.collect::<Result<_>>()?,
        })
    }

    pub fn get(&self, name: &str) -> Option<&Class> {
        self.by_name.get(name)
    }

    /// `own` over the defaults of `class`, if that is a class for this kind of thing, such as `layer`.
    pub fn completed(&self, own: Properties, class: &str, kind: &str) -> Properties {
        match self.by_name.get(class).filter(|class| class.use_as.iter().any(|allowed| allowed == kind)) {
            Some(class) => own.with_defaults(&class.defaults),
            None => own,
        }
    }

    /// Takes a list of typed entries or, as in class values and files from before Tiled 1.2, a plain object.
    pub fn convert(&self, raw: &Value) -> Properties {
        match raw {
            Value::Array(entries) => entries.iter().map(|entry| self.named(entry)).collect(),
            Value::Object(members) => {
                members.iter().map(|(name, value)| (name.clone(), Property::from_json(value))).collect()
            }
            _ => Properties::default(),
        }
    }

    fn named(&self, entry: &Value) -> (String, Property) {
        (entry["name"].as_str().unwrap_or_default().to_owned(), self.typed(entry))
    }

    /// Tiled opens a value that is not of its type. It is kept as text, and is an error only to whoever reads it.
    fn typed(&self, entry: &Value) -> Property {
        let value = &entry["value"];
        // XML has every value as text.
        let written = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let parsed = match entry["type"].as_str().unwrap_or_default() {
            "int" | "float" | "object" | "bool" | "color" if written.trim().is_empty() || value.is_null() => {
                Some(Property::Null)
            }
            "int" => written.trim().parse().ok().map(Property::Int),
            "float" => written.trim().parse().ok().map(Property::Float),
            "object" => written.trim().parse().ok().map(Property::Object),
            "bool" => {
                let spellings = [("true", true), ("false", false), ("1", true), ("0", false)];
                text::choose("value", &written, spellings).ok().map(Property::Bool)
            }
            "color" => written.parse().ok().map(Property::Color),
            "file" => return Property::File(written),
            "class" => {
                // A project spells the key otherwise than a map does.
                let name = entry["propertytype"].as_str().or(entry["propertyType"].as_str());
                let own = self.convert(value);
                Some(Property::Class(match name.and_then(|name| self.by_name.get(name)) {
                    Some(class) => own.with_defaults(&class.defaults),
                    None => own,
                }))
            }
            "list" => {
                Some(Property::List(value.as_array().into_iter().flatten().map(|item| self.typed(item)).collect()))
            }
            _ => Some(Property::from_json(value)),
        };
        parsed.unwrap_or(Property::Text(written))
    }
}

/// A map does not name its project. This takes the first in its `folder`, or in the nearest one above that has any.
pub fn nearest_project(files: &Files, folder: &Path) -> Option<PathBuf> {
    folder.ancestors().find_map(|folder| {
        let paths = files.names_in(folder).ok()?.into_iter().map(|name| folder.join(name));
        // macOS leaves `._NAME` files beside others on foreign disks.
        let shown = paths.filter(|file| !file.file_name().unwrap_or_default().as_encoded_bytes().starts_with(b"."));
        shown.filter(|file| file.extension().is_some_and(|it| it.eq_ignore_ascii_case("tiled-project"))).min()
    })
}
