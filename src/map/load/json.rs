//! JSON, with errors short enough to show.

use crate::error::bail;
use crate::{Limit, Result};

/// Where serde_json stops.
const NESTING: usize = 127;

pub fn parse<T: serde::de::DeserializeOwned>(content: &str) -> Result<T> {
    serde_json::from_str(content).or_else(|cause| {
        if cause.to_string().starts_with("recursion limit") {
            return Err(Limit::Nesting.error(NESTING, format_args!("line {}: a value", cause.line())));
        }
        bail!("{}", cause.to_string().chars().take(300).collect::<String>())
    })
}
