//! Finds and reads the files that a map refers to.

use std::collections::BTreeSet;
use std::io;
use std::path::{Component, Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use crate::Result;
use crate::error::ErrorContext;
use crate::map::limits;

type Reader = Box<dyn Fn(&Path) -> io::Result<Vec<u8>> + Send + Sync>;

#[derive(Default)]
pub(super) struct Files {
    pub reader: Option<Reader>,
    pub touched: BTreeSet<PathBuf>,
}

impl Files {
    pub fn read(&mut self, path: &Path) -> Result<Vec<u8>> {
        self.touched.insert(path.to_owned());
        match &self.reader {
            Some(reader) => reader(path).in_file(path),
            None => crate::files::disk::read(path, limits::FILE_BYTES),
        }
    }

    /// The file that `reference` means when the file `from` holds it.
    pub fn resolve(&self, from: &Path, reference: &str) -> PathBuf {
        let path = from.parent().unwrap_or(Path::new("")).join(reference.replace('\\', "/"));
        if self.reader.is_some() {
            without_dots(&path)
        } else if path.exists() {
            path
        } else {
            spelled_otherwise(&path).unwrap_or(path)
        }
    }
}

fn without_dots(path: &Path) -> PathBuf {
    let mut clean = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if clean.file_name().is_some() => drop(clean.pop()),
            other => clean.push(other),
        }
    }
    clean
}

/// Windows and macOS ignore case and how accents are composed, so maps made there may spell names differently.
fn spelled_otherwise(path: &Path) -> Option<PathBuf> {
    let folded = |name: &std::ffi::OsStr| name.to_string_lossy().to_lowercase().nfc().collect::<String>();
    let mut found = PathBuf::new();
    for part in path.components() {
        if found.join(part).exists() {
            found.push(part);
            continue;
        }
        let entries = std::fs::read_dir(Path::new(".").join(&found)).ok()?;
        let wanted = folded(part.as_os_str());
        found.push(entries.flatten().map(|entry| entry.file_name()).filter(|name| folded(name) == wanted).min()?);
    }
    Some(found)
}
