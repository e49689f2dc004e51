//! The map that the viewer shows, and its reloading.

use std::path::{Path, PathBuf};

use crate::Result;
use crate::map::{LayerId, Loader, TileMap};
use crate::watch::Watch;

pub struct Document {
    pub path: PathBuf,
    /// The last map that loaded.
    pub map: TileMap,
    /// Why the last load failed, if it did.
    pub error: Option<String>,
    /// Layers that the user has shown or hidden, by name, which a reload keeps.
    toggled: Vec<(String, bool)>,
    loader: Loader,
    watch: Watch,
}

impl Document {
    pub fn open(mut loader: Loader, path: &Path) -> Result<Self> {
        let map = loader.load(path)?;
        Ok(Self {
            path: path.to_owned(),
            map,
            error: None,
            toggled: Vec::new(),
            watch: Watch::new(loader.files()),
            loader,
        })
    }

    /// Opens another file, and says whether that worked.
    pub fn replace(&mut self, path: &Path) -> bool {
        match Self::open(Loader::new(), path) {
            Ok(opened) => *self = opened,
            Err(cause) => self.fail(&cause),
        }
        self.error.is_none()
    }

    pub fn set_visible(&mut self, id: LayerId, visible: bool) {
        let layer = self.map.layer_mut(id);
        layer.visible = visible;
        self.toggled.push((layer.name.clone(), visible));
    }

    pub fn reload_if_saved(&mut self) {
        if !self.watch.changed() {
            return;
        }
        match self.loader.load(&self.path) {
            Ok(map) => (self.map, self.error) = (map, None),
            Err(cause) => self.fail(&cause),
        }
        self.watch = Watch::new(self.loader.files());
        for (name, visible) in &self.toggled {
            if let Some(id) = self.map.find_layer(name) {
                self.map.layer_mut(id).visible = *visible;
            }
        }
    }

    fn fail(&mut self, cause: &crate::Error) {
        eprintln!("error: {cause}");
        self.error = Some(cause.to_string());
    }
}
