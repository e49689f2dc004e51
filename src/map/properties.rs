//! Custom properties, as set in the editor.

use super::{Color, Presence, Reality};
use crate::Result;
use crate::error::{ErrorContext, bail};
use crate::files::text;

/// The value of a custom property.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Property {
    /// An LDtk field or a Tiled property that has been left empty.
    Null,
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// Any other number.
    Float(f64),
    /// Text, or the name of an enum's value.
    Text(String),
    /// A colour.
    Color(Color),
    /// A path, as written: relative to the file that holds it.
    File(String),
    /// The id of a Tiled object; 0 is none.
    Object(u32),
    /// Several values.
    List(Vec<Property>),
    /// A Tiled class, or an LDtk point, tile or entity reference.
    Class(Properties),
}

/// Named values in the file's order. Names are looked up in any letter case.
///
/// ```
/// use twinscape::map::{Properties, Property};
///
/// let properties: Properties = [("Speed".to_owned(), Property::Int(3))].into_iter().collect();
/// assert_eq!(properties.number("speed")?, Some(3.0));
/// assert!(!properties.flag("locked")? && properties.color("speed").is_err());
/// # Ok::<(), twinscape::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties(Vec<(String, Property)>);

impl Properties {
    pub(crate) const GLOWS: [&str; 3] = ["glow", "a_glow", "b_glow"];

    /// The value with exactly this name or, failing that, with this name in another case.
    pub fn get(&self, name: &str) -> Option<&Property> {
        let exact = self.0.iter().rfind(|(key, _)| key == name);
        let alike = || self.0.iter().rfind(|(key, _)| key.trim().eq_ignore_ascii_case(name));
        exact.or_else(alike).map(|(_, value)| value)
    }

    /// Every name with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Property)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// Sets a property, in the place of any that [`Self::get`] would find.
    pub fn insert(&mut self, name: &str, value: Property) {
        let exact = self.0.iter().rposition(|(key, _)| key == name);
        match exact.or_else(|| self.0.iter().rposition(|(key, _)| key.trim().eq_ignore_ascii_case(name))) {
            Some(index) => self.0[index].1 = value,
            None => self.0.push((name.to_owned(), value)),
        }
    }

    /// These properties, after those of `base` that they do not replace.
    pub(crate) fn over(self, base: &Self) -> Self {
        let own: std::collections::HashSet<String> = self.0.iter().map(|(name, _)| name.to_lowercase()).collect();
        base.0.iter().filter(|(name, _)| !own.contains(&name.to_lowercase())).cloned().chain(self.0).collect()
    }

    /// As [`Self::over`], and the same within each class.
    pub(crate) fn with_defaults(mut self, defaults: &Self) -> Self {
        for (name, value) in &mut self.0 {
            if let (Property::Class(members), Some(Property::Class(inner))) = (value, defaults.get(name)) {
                *members = std::mem::take(members).with_defaults(inner);
            }
        }
        self.over(defaults)
    }

    /// How many values it holds, with those in classes.
    pub(crate) fn deep_count(&self) -> usize {
        self.0
            .iter()
            .map(|(_, value)| if let Property::Class(members) = value { 1 + members.deep_count() } else { 1 })
            .sum()
    }

    /// A value that is set. Editors leave empty text behind when one is cleared.
    fn set(&self, name: &str) -> Option<&Property> {
        self.get(name).filter(|value| match value {
            Property::Text(written) => !written.trim().is_empty(),
            other => **other != Property::Null,
        })
    }

    /// Text without the spaces around it. Like the other getters, this takes empty text as not set, and refuses a value
    /// that cannot be read as its type.
    pub fn text(&self, name: &str) -> Result<Option<&str>> {
        match self.set(name) {
            None => Ok(None),
            Some(Property::Text(written)) => Ok(Some(written.trim())),
            Some(other) => bail!("property \"{name}\" must be text, not {other}"),
        }
    }

    /// True or false; false if it is not set.
    pub fn flag(&self, name: &str) -> Result<bool> {
        match self.set(name) {
            _ if let Some(value) = self.stated_flag(name) => Ok(value),
            None => Ok(false),
            Some(Property::Text(written)) => text::choose("value", written, [("true", true), ("false", false)])
                .within(format_args!("property \"{name}\"")),
            Some(other) => bail!("property \"{name}\" must be true or false, not {other}"),
        }
    }

    /// A number, whole or not.
    pub fn number(&self, name: &str) -> Result<Option<f64>> {
        match self.set(name) {
            None => Ok(None),
            Some(Property::Int(whole)) => Ok(Some(*whole as f64)),
            Some(Property::Float(real)) => Ok(Some(*real)),
            Some(Property::Text(written)) if let Ok(number) = written.trim().parse() => Ok(Some(number)),
            Some(other) => bail!("property \"{name}\" must be a number, not {other}"),
        }
    }

    /// A whole number from 0 up.
    pub fn whole_number(&self, name: &str) -> Result<Option<u32>> {
        let Some(value) = self.set(name) else { return Ok(None) };
        let number = match value {
            Property::Int(whole) => u32::try_from(*whole).ok(),
            Property::Float(real) => (f64::from(*real as u32) == *real).then_some(*real as u32),
            Property::Text(written) => written.trim().parse().ok(),
            _ => None,
        };
        match number {
            None => bail!("property \"{name}\" must be a whole number from 0 up, not {value}"),
            some => Ok(some),
        }
    }

    /// A colour.
    pub fn color(&self, name: &str) -> Result<Option<Color>> {
        match self.set(name) {
            None => Ok(None),
            Some(Property::Color(color)) => Ok(Some(*color)),
            Some(Property::Text(written)) => {
                written.parse::<Color>().map(Some).within(format_args!("property \"{name}\""))
            }
            Some(other) => bail!("property \"{name}\" must be a colour, not {other}"),
        }
    }

    /// True or false, if it is set to one of them. Other games give our names values such as `top`, which are only data
    /// to us. It allocates nothing.
    fn stated_flag(&self, name: &str) -> Option<bool> {
        match self.set(name)? {
            Property::Bool(value) => Some(*value),
            Property::Int(value @ (0 | 1)) => Some(*value == 1),
            Property::Text(written) => [("true", true), ("false", false)]
                .into_iter()
                .find(|(word, _)| text::same_name(word, written))
                .map(|it| it.1),
            _ => None,
        }
    }

    /// What the `solid` property says.
    pub(crate) fn is_solid(&self) -> bool {
        self.stated_flag("solid") == Some(true)
    }

    /// What the `shadow` property says.
    pub(crate) fn shadow(&self) -> Option<bool> {
        self.stated_flag("shadow")
    }

    /// Has [`Self::shadow`], or else what is `inherited`, say `wanted`.
    pub(crate) fn set_shadow(&mut self, wanted: Option<bool>, inherited: Option<bool>) {
        if self.shadow().or(inherited) != wanted {
            self.insert("shadow", wanted.map_or(Property::Text(String::new()), Property::Bool));
        }
    }

    /// What `glow`, `a_glow` and `b_glow` say, in that order.
    pub(crate) fn glows(&self) -> [Option<Color>; 3] {
        Self::GLOWS.map(|name| self.color(name).ok().flatten())
    }

    /// What the `sort_offset` property says.
    pub(crate) fn sort_offset(&self) -> Result<f64> {
        Ok(self.number("sort_offset")?.unwrap_or(0.0).clamp(-1e9, 1e9))
    }

    /// What the `reality` property says.
    pub(crate) fn presence(&self) -> Result<Presence> {
        match self.text("reality")?.map(str::to_ascii_lowercase).as_deref() {
            None | Some("both") => Ok(Presence::Both),
            Some("a") => Ok(Presence::Only(Reality::A)),
            Some("b") => Ok(Presence::Only(Reality::B)),
            Some(other) => bail!("property \"reality\" is \"{}\"; it must be a, b or both", text::excerpt(other)),
        }
    }
}

impl FromIterator<(String, Property)> for Properties {
    fn from_iter<I: IntoIterator<Item = (String, Property)>>(pairs: I) -> Self {
        Self(pairs.into_iter().collect())
    }
}

impl Property {
    /// A JSON value that comes with no type of its own.
    pub(crate) fn from_json(value: &serde_json::Value) -> Self {
        use serde_json::Value;
        match value {
            Value::Null => Self::Null,
            Value::Bool(flag) => Self::Bool(*flag),
            Value::Number(n) => n.as_i64().map_or_else(|| Self::Float(n.as_f64().unwrap_or_default()), Self::Int),
            Value::String(written) => Self::Text(written.clone()),
            Value::Array(items) => Self::List(items.iter().map(Self::from_json).collect()),
            Value::Object(members) => {
                Self::Class(members.iter().map(|(name, member)| (name.clone(), Self::from_json(member))).collect())
            }
        }
    }
}

/// For people to read, not to be parsed.
impl std::fmt::Display for Property {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Null => formatter.write_str("nothing"),
            Self::Bool(flag) => flag.fmt(formatter),
            Self::Int(whole) => whole.fmt(formatter),
            Self::Float(real) => real.fmt(formatter),
            Self::Text(written) | Self::File(written) => write!(formatter, "\"{written}\""),
            Self::Color(Color { r, g, b, a }) => write!(formatter, "#{a:02x}{r:02x}{g:02x}{b:02x}"),
            Self::Object(id) => write!(formatter, "object {id}"),
            Self::List(items) => {
                write!(formatter, "[{}]", items.iter().map(Self::to_string).collect::<Vec<_>>().join(", "))
            }
            Self::Class(members) => {
                let members: Vec<String> = members.iter().map(|(name, value)| format!("{name} = {value}")).collect();
                write!(formatter, "{{{}}}", members.join(", "))
            }
        }
    }
}
