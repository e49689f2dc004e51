//! Versioned TOML files, read so that every mistake can be given its line.

use std::ops::RangeInclusive;

use toml::de::{DeTable, DeValue};

use crate::error::bail;
use crate::{Result, text, version};

/// Everything but the version, which must be at most `known`.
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
