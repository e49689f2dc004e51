//! The art, sound and levels that are embedded in the program.

use std::io;
use std::path::Path;

use crate::Result;
use crate::error::Context;

/// Each file by its path in the repository, in order.
pub static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/assets.rs"));

pub fn find(path: &Path) -> io::Result<&'static [u8]> {
    let found = FILES.iter().find(|(name, _)| Path::new(name) == path);
    found.map(|(_, bytes)| *bytes).ok_or_else(|| io::ErrorKind::NotFound.into())
}

pub fn get(path: &str) -> Result<&'static [u8]> {
    find(Path::new(path)).in_file(path)
}
