//! Versioned TOML files, read so that every mistake can be given its line.

use std::ops::RangeInclusive;

use toml::de::{DeTable, DeValue};

use super::{text, version};
use crate::Result;
use crate::error::bail;

/// Mends what a person means but TOML refuses: odd kinds of space, spaces in a name, and a word such as `False` or
/// `neutral` without quotes. Every line keeps its number.
pub(crate) fn tidy(content: &str) -> String {
    let is_plain = |words: &str| words.chars().all(|c| c.is_ascii_alphanumeric() || " _-+".contains(c));
    let joined = |name: &str| if is_plain(name.trim()) { name.trim().replace(' ', "_") } else { name.to_owned() };
    let tidy_line = |line: &str| {
        let uncommented = line.split('#').next().unwrap_or_default().trim();
        if let Some(heading) = uncommented.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            return format!("[{}]\n", joined(heading));
        }
        match uncommented.split_once('=').map(|(name, value)| (name, value.trim())) {
            Some((name, word)) if word.starts_with(char::is_alphabetic) && is_plain(word) => {
                format!("{} = \"{word}\"\n", joined(name))
            }
            Some((name, _)) => format!("{}{}\n", joined(name), &line.trim_start()[name.len()..]),
            None => format!("{line}\n"),
        }
    };
    let lines = content.trim_start_matches('\u{feff}').lines();
    lines.map(|line| tidy_line(&with_plain_spaces(line))).collect()
}

/// Makes each kind of space the usual one, except between a line's outermost quotes.
fn with_plain_spaces(line: &str) -> String {
    let quoted = line.find('"').unwrap_or(0)..line.rfind('"').unwrap_or(0);
    line.char_indices().map(|(at, c)| if c.is_whitespace() && !quoted.contains(&at) { ' ' } else { c }).collect()
}

/// Everything in [`tidy`] text but the version, which must be at most `known`.
pub(crate) fn parse(content: &str, known: u64) -> Result<DeTable<'_>> {
    version::check(version::stated_in_toml(content), known, "version =")?;
    match DeTable::parse(content) {
        Ok(table) => {
            Ok(table.into_inner().into_iter().filter(|(key, _)| !text::same_name(key.get_ref(), "version")).collect())
        }
        Err(cause) => {
            bail!("line {}: {}", text::line_at(content, cause.span().unwrap_or_default().start), cause.message())
        }
    }
}

pub(crate) fn number(value: &DeValue, range: RangeInclusive<f64>) -> Result<f64> {
    let found = match value {
        DeValue::Integer(whole) => i64::from_str_radix(whole.as_str(), whole.radix()).ok().map(|whole| whole as f64),
        DeValue::Float(real) => real.as_str().parse().ok(),
        DeValue::String(written) => written.trim().parse().ok(),
        _ => None,
    };
    match found.filter(|number| range.contains(number)) {
        Some(number) => Ok(number),
        None => bail!("this must be a number from {} to {}", range.start(), range.end()),
    }
}
