//! The version that every stored format states.

use super::text;
use crate::Result;
use crate::error::bail;

/// The `version` of a TOML file, if it states one, even where the rest is in a syntax that we cannot read.
pub(crate) fn stated_in_toml(content: &str) -> Option<u64> {
    let (_, value) =
        content.lines().filter_map(|line| line.split_once('=')).find(|(key, _)| text::same_name(key, "version"))?;
    value.split('#').next()?.trim().trim_matches(['"', '\'']).parse().ok()
}

/// Refuses a version that this build does not know. `lead` is what stands before the number in that format.
pub(crate) fn check(found: Option<u64>, known: u64, lead: &str) -> Result<()> {
    match found {
        None | Some(0) => bail!("it states no version; its first line should be `{lead} {known}`"),
        Some(found) => refuse_newer(found, known, "Twinscape"),
    }
}

pub(crate) fn refuse_newer(found: u64, known: u64, program: &str) -> Result<()> {
    if found > known {
        bail!("it is version {found}, from a newer {program}; this one reads up to {known}");
    }
    Ok(())
}
