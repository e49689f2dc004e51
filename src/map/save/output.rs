//! Where a map is saved to: the paths from there, the images that go beside it, and the warnings.

use std::collections::{BTreeMap, HashSet};
use std::fmt::Display;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use crate::Result;
use crate::error::{ErrorContext, bail};
use crate::files::{disk, text};
use crate::map::Image;
use crate::map::load::files::Files;
use crate::map::load::tiled::classes;

/// The kinds of image that every Tiled reads.
const READABLE: [&str; 5] = ["png", "jpg", "jpeg", "bmp", "gif"];

pub struct Output {
    pub is_json: bool,
    /// The project that a map saved here belongs to.
    pub project: Option<PathBuf>,
    folder: PathBuf,
    stem: String,
    files: Files,
    /// The files to write beside it, by name.
    images: BTreeMap<String, Vec<u8>>,
    /// By address. Each is held, so that no other gets that.
    names: FxHashMap<usize, (Image, String)>,
    warnings: Vec<String>,
    warned: HashSet<String>,
}

impl Output {
    pub fn new(path: &Path) -> Result<Self> {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let Ok(is_json) =
            text::choose("extension", &extension, [("tmx", false), ("xml", false), ("tmj", true), ("json", true)])
        else {
            bail!("a map is saved as .tmx or .tmj")
        };
        disk::make_folder_for(path)?;
        let files = Files::default();
        let folder = files.absolute(path).parent().map(Path::to_owned).unwrap_or_default();
        Ok(Self {
            is_json,
            project: classes::nearest_project(&files, &folder.canonicalize().within("its folder")?)
                .and_then(|project| project.canonicalize().ok()),
            folder,
            // Tiled would take a name with a colon for an address.
            stem: path.file_stem().unwrap_or_default().to_string_lossy().replace([':', '\\'], "-"),
            files,
            images: BTreeMap::new(),
            names: FxHashMap::default(),
            warnings: Vec::new(),
            warned: HashSet::new(),
        })
    }

    pub fn warn(&mut self, message: impl Display) {
        if self.warned.insert(message.to_string()) {
            self.warnings.push(message.to_string());
        }
    }

    /// Tiled takes `..` off the path as it is spelled, and the system off the real one. From a folder that is reached
    /// through a link, only an absolute path may suit both.
    pub fn relative(&mut self, file: &Path) -> String {
        // Windows gives a project's real path a prefix, which the map's folder lacks.
        let file = self.files.absolute(dunce::simplified(file));
        let leads_there =
            |path: &PathBuf| !file.exists() || self.folder.join(path).canonicalize().ok() == file.canonicalize().ok();
        let path = pathdiff::diff_paths(&file, &self.folder).filter(leads_there).unwrap_or_else(|| {
            self.warn("no relative path leads from this folder to some of the map's files, so they are named in full");
            file
        });
        Some(path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))
            .filter(|path| !path.is_empty())
            .unwrap_or(".".to_owned())
    }

    /// A path as the file `from` wrote it, from the new place. One that does not start from that file stays as it is.
    pub fn rebased(&mut self, from: Option<&Path>, written: &str) -> String {
        let is_absolute = written.split(['/', '\\']).next().is_none_or(|first| first.is_empty() || first.contains(':'));
        match from.filter(|_| !is_absolute) {
            Some(from) => {
                let file = self.files.resolve(from, written);
                self.relative(&file)
            }
            None => written.to_owned(),
        }
    }

    /// The path of a file with exactly these pixels.
    pub fn image(&mut self, image: &Image) -> Result<String> {
        let is_readable = |file: &&Path| {
            READABLE.iter().any(|kind| file.extension().is_some_and(|own| own.eq_ignore_ascii_case(kind)))
                && file.is_file()
        };
        if let Some(file) = image.file.as_deref().filter(is_readable) {
            return Ok(self.relative(file));
        }
        if let Some((_, name)) = self.names.get(&image.address()) {
            return Ok(name.clone());
        }
        let png = image.png()?;
        let [pixels, file] = [image.rgba(), &png].map(|bytes| {
            let mut sum = flate2::Crc::new();
            sum.update(bytes);
            sum.sum()
        });
        let name = format!("{}-{pixels:08x}{file:08x}.png", self.stem);
        self.images.insert(name.clone(), png);
        self.names.insert(image.address(), (image.clone(), name.clone()));
        Ok(name)
    }

    /// The map comes last, so that it never names a file that is not there.
    pub fn finish(self, path: &Path, text: &str) -> Result<Vec<String>> {
        for (name, png) in &self.images {
            let file = self.folder.join(name);
            if !std::fs::read(&file).is_ok_and(|there| there == *png) {
                disk::write_atomically(&file, |out| out.write_all(png).in_file(&file))?;
            }
        }
        disk::write_text(path, text).map(|()| self.warnings)
    }
}
