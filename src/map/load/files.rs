//! Finds and reads the files that a map refers to.

use std::collections::{BTreeSet, HashMap};
use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Component, Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use crate::Result;
use crate::error::ErrorContext;
use crate::map::{Color, Image, limits};

type Reader = Box<dyn Fn(&Path) -> io::Result<Vec<u8>> + Send + Sync>;

#[derive(Default)]
pub(crate) struct Files {
    pub reader: Option<Reader>,
    pub touched: BTreeSet<PathBuf>,
    /// For a stream: the images that have been read, with their transparent colours, so that its maps share them.
    pub images: Option<HashMap<(PathBuf, Option<Color>), Image>>,
    /// For each folder that has been listed, its names by their [`folded`] forms.
    listings: HashMap<PathBuf, HashMap<String, OsString>>,
}

impl Files {
    /// Starts a new load.
    pub fn forget(&mut self) {
        self.touched.clear();
        self.listings.clear();
    }

    pub fn read(&mut self, path: &Path) -> Result<Vec<u8>> {
        self.touched.insert(path.to_owned());
        match &self.reader {
            Some(reader) => reader(path).in_file(path),
            None => crate::files::disk::read(path, limits::FILE_BYTES),
        }
    }

    /// The file that `reference` means when the file `from` holds it.
    pub fn resolve(&mut self, from: &Path, reference: &str) -> PathBuf {
        let path = from.parent().unwrap_or(Path::new("")).join(reference.replace('\\', "/"));
        if self.reader.is_some() { without_dots(&path) } else { self.as_spelled_on_disk(&path).unwrap_or(path) }
    }

    pub fn exists(&self, path: &Path) -> bool {
        self.reader.as_ref().map_or_else(|| path.is_file(), |reader| reader(path).is_ok())
    }

    /// The same for all paths that lead to one file.
    pub fn identity(&self, path: &Path) -> PathBuf {
        self.reader.is_none().then(|| path.canonicalize().ok()).flatten().unwrap_or_else(|| path.to_owned())
    }

    /// A path without dots that stays right when the working folder changes. It keeps its links, unless a `..` leads
    /// out of one.
    pub fn absolute(&self, path: &Path) -> PathBuf {
        if self.reader.is_some() {
            return without_dots(path);
        }
        let plain = without_dots(&std::path::absolute(path).unwrap_or_default());
        let [real, of_plain] = [path, &plain].map(|path| path.with_file_name(".").canonicalize().ok());
        real.filter(|real| Some(real) != of_plain.as_ref())
            .zip(path.file_name())
            .map_or(plain, |(folder, name)| folder.join(name))
    }

    /// Windows and macOS ignore case and how accents are composed, so maps made there may spell names differently.
    fn as_spelled_on_disk(&mut self, path: &Path) -> Option<PathBuf> {
        if path.exists() {
            return Some(path.to_owned());
        }
        let mut found = PathBuf::new();
        for part in path.components() {
            if found.join(part).exists() {
                found.push(part);
            } else {
                let listing = self.listings.entry(found.clone()).or_insert_with(|| listing(&found));
                found.push(listing.get(&folded(part.as_os_str()))?);
            }
        }
        Some(found)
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

fn folded(name: &OsStr) -> String {
    name.to_string_lossy().to_lowercase().nfc().collect()
}

/// Of names that fold alike, the first in order counts.
fn listing(folder: &Path) -> HashMap<String, OsString> {
    let entries = std::fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let names: BTreeSet<OsString> = entries.map(|entry| entry.file_name()).collect();
    names.into_iter().rev().map(|name| (folded(&name), name)).collect()
}
