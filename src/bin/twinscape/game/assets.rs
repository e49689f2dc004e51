//! The art, sound and levels that are embedded in the program.

use std::io;
use std::path::Path;

use twinscape::ErrorContext;
use twinscape::Result;
use twinscape::map::{Image, Loader};

/// Each file by its path in the repository, in order.
pub static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/assets.rs"));

pub fn find(path: &Path) -> io::Result<&'static [u8]> {
    let found = FILES.iter().find(|(name, _)| Path::new(name) == path);
    found.map(|(_, bytes)| *bytes).ok_or_else(|| io::ErrorKind::NotFound.into())
}

pub fn get(path: &str) -> Result<&'static [u8]> {
    find(Path::new(path)).in_file(path)
}

pub fn text(path: &str) -> Result<&'static str> {
    str::from_utf8(get(path)?).in_file(path)
}

pub fn image(path: &str) -> Result<Image> {
    Image::decode(get(path)?).in_file(path)
}

/// A loader of the embedded maps.
pub fn loader() -> Loader {
    Loader::new().reader(|path| find(path).map(<[u8]>::to_vec))
}
