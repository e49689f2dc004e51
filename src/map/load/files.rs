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
    /// The names in each of a reader's folders, if it has said.
    folders: Option<HashMap<PathBuf, BTreeSet<OsString>>>,
    /// For each folder that has been searched, its names by their [`folded`] forms.
    spellings: HashMap<PathBuf, HashMap<String, OsString>>,
}

impl Files {
    /// Starts a new load.
    pub fn forget(&mut self) {
        self.touched.clear();
        self.spellings.clear();
    }

    pub fn set_listing(&mut self, paths: impl IntoIterator<Item = impl AsRef<Path>>) {
        let folders = self.folders.insert(HashMap::new());
        for path in paths {
            for entry in without_dots(path.as_ref()).ancestors() {
                if let Some((folder, name)) = entry.parent().zip(entry.file_name()) {
                    folders.entry(folder.to_owned()).or_default().insert(name.to_owned());
                }
            }
        }
    }

    pub fn names_in(&self, folder: &Path) -> io::Result<BTreeSet<OsString>> {
        match (&self.reader, &self.folders) {
            (None, _) => Ok(Path::new(".").join(folder).read_dir()?.flatten().map(|entry| entry.file_name()).collect()),
            (_, Some(folders)) => Ok(folders.get(&without_dots(folder)).cloned().unwrap_or_default()),
            (_, None) => Err(io::Error::other("a reader needs a listing for this")),
        }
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
        let path = if self.reader.is_some() { without_dots(&path) } else { path };
        self.respelled(&path).unwrap_or(path)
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
    fn respelled(&mut self, path: &Path) -> Option<PathBuf> {
        if self.is_known(path) {
            return Some(path.to_owned());
        }
        let mut found = PathBuf::new();
        for part in path.components() {
            if self.is_known(&found.join(part)) {
                found.push(part);
                continue;
            }
            if !self.spellings.contains_key(&found) {
                // Of names that fold alike, the first in order counts.
                let names = self.names_in(&found).unwrap_or_default().into_iter().rev();
                self.spellings.insert(found.clone(), names.map(|name| (folded(&name), name)).collect());
            }
            found.push(self.spellings[&found].get(&folded(part.as_os_str()))?);
        }
        Some(found)
    }

    /// Whether a file or a folder has just this path.
    fn is_known(&self, path: &Path) -> bool {
        match (&self.reader, &self.folders) {
            (None, _) => path.exists(),
            (_, Some(folders)) => path
                .parent()
                .zip(path.file_name())
                .is_none_or(|(folder, name)| folders.get(folder).is_some_and(|names| names.contains(name))),
            (_, None) => true,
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

fn folded(name: &OsStr) -> String {
    name.to_string_lossy().to_lowercase().nfc().collect()
}
