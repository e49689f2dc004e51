//! The map that the viewer shows, and its reloading.

use std::path::{Path, PathBuf};

use super::brush::Brush;
use super::bundle::Bundle;
use super::tools::SaveAs;
use crate::layer_material::LayerMaterial;
use twinscape::Result;
use twinscape::files::Watcher;
use twinscape::map::{Grid, Layer, LayerId, Loader, MaterialId, TileMap};

pub struct Document {
    pub path: PathBuf,
    /// The last map that loaded.
    pub map: TileMap,
    /// In a page, the files that it was last given.
    pub bundle: Bundle,
    /// Why the last load failed, if it did.
    pub error: Option<String>,
    /// Why the material last saved is not in use, if it is not.
    pub material_error: Option<String>,
    pub brush: Brush,
    pub save_as: SaveAs,
    /// Whether the user is being told that leaving loses changes.
    pub warned_of_loss: bool,
    /// Whether the last frame showed that.
    pub warning_drawn: bool,
    /// Layers that the user has shown or hidden, by name, which a reload keeps.
    toggled: Vec<(String, bool)>,
    materials: Vec<(LayerMaterial, MaterialId)>,
    loader: Loader,
    watch: Watcher,
}

impl Document {
    pub fn open(mut loader: Loader, path: &Path, materials: &[LayerMaterial]) -> Result<Self> {
        let mut map = loader.load(path)?;
        let materials =
            materials.iter().map(|wanted| Ok((wanted.clone(), wanted.open(&mut map)?))).collect::<Result<_>>()?;
        Ok(Self { materials, ..Self::of(map, path, loader) })
    }

    /// For a page that has been given no files yet.
    pub fn empty() -> Result<Self> {
        Ok(Self::of(TileMap::infinite(Grid::default())?, Path::new("No map"), Loader::new()))
    }

    fn of(map: TileMap, path: &Path, loader: Loader) -> Self {
        Self {
            path: path.to_owned(),
            map,
            bundle: Bundle::default(),
            error: None,
            material_error: None,
            brush: Brush::new(),
            save_as: SaveAs::default(),
            warned_of_loss: false,
            warning_drawn: false,
            toggled: Vec::new(),
            materials: Vec::new(),
            watch: Watcher::new(loader.files()),
            loader,
        }
    }

    /// Whether it may be closed. With unsaved changes, an attempt only warns until the warning has been drawn.
    pub fn may_close(&mut self) -> bool {
        !self.brush.has_unsaved_changes() || (std::mem::replace(&mut self.warned_of_loss, true) && self.warning_drawn)
    }

    pub fn report(&mut self, outcome: Result<()>) {
        outcome.unwrap_or_else(|cause| self.fail(&cause));
    }

    /// Opens another file, and says whether that worked.
    pub fn replace(&mut self, path: &Path) -> bool {
        if !self.may_close() {
            return false;
        }
        match Self::open(Loader::new(), path, &[]) {
            Ok(opened) => *self = opened,
            Err(cause) => self.fail(&cause),
        }
        self.error.is_none()
    }

    /// Opens the likeliest map of some files, and says whether that worked.
    pub fn receive(&mut self, files: Result<Vec<(PathBuf, Vec<u8>)>>) -> bool {
        match files.and_then(Bundle::new) {
            Ok(bundle) => self.bundle = bundle,
            Err(cause) => {
                self.fail(&cause);
                return false;
            }
        }
        self.choose(0)
    }

    /// Opens one of the bundle's maps, and says whether that worked.
    pub fn choose(&mut self, index: usize) -> bool {
        match Self::open(self.bundle.loader(), &self.bundle.maps[index], &[]) {
            Ok(opened) => *self = Self { bundle: std::mem::take(&mut self.bundle), ..opened },
            Err(cause) => self.fail(&cause),
        }
        self.error.is_none()
    }

    /// Goes on with the file that the map has just been saved as, so that reloading keeps the changes. Returns what the user
    /// may not expect that file to hold.
    pub fn adopt(&mut self, path: &Path) -> Option<String> {
        self.path = path.to_owned();
        self.loader = Loader::new();
        // Only loading it tells which files it has.
        self.error = self.loader.load(path).err().map(|cause| cause.to_string());
        self.watch = Watcher::new(self.loader.files());
        (!self.toggled.is_empty()).then(|| "Its layers are hidden and shown as they are here.".to_owned())
    }

    pub fn set_visible(&mut self, id: LayerId, visible: bool) {
        self.map.layer_mut(id).visible = visible;
        self.toggled.push((full_name(&self.map, self.map.layer(id)), visible));
    }

    /// Returns whether a file was saved.
    pub fn reload_if_saved(&mut self) -> bool {
        if !self.watch.changed() {
            return self.reload_materials();
        }
        if self.brush.has_unsaved_changes() {
            self.error = Some("Its files have been saved, but it is not loaded again over your changes.".to_owned());
            return true;
        }
        match self.load() {
            Ok(map) => {
                self.map = map;
                let choice = std::mem::replace(&mut self.brush, Brush::new()).choice;
                self.brush.choice = choice.filter(|(terrain, layer)| {
                    layer.index() < self.map.layers().len() && self.map.terrains().any(|(id, _)| id == *terrain)
                });
                self.error = None;
            }
            Err(cause) => self.fail(&cause),
        }
        self.watch = Watcher::new(self.loader.files());
        for (name, visible) in &self.toggled {
            let found = self.map.layers().find(|(_, layer)| full_name(&self.map, layer) == *name).map(|(id, _)| id);
            if let Some(id) = found {
                self.map.layer_mut(id).visible = *visible;
            }
        }
        true
    }

    /// The map as it is saved, with the materials as they last worked. Those keep their ids.
    fn load(&mut self) -> Result<TileMap> {
        let mut map = self.loader.load(&self.path)?;
        for (wanted, id) in &self.materials {
            wanted.give(&mut map, self.map.material_mut(*id).clone())?;
        }
        Ok(map)
    }

    fn reload_materials(&mut self) -> bool {
        match self.map.reload_materials() {
            Ok(false) => return false,
            Ok(true) => self.material_error = None,
            Err(cause) => {
                complain!("error: {cause}");
                self.material_error = Some(cause.to_string());
            }
        }
        true
    }

    fn fail(&mut self, cause: &twinscape::Error) {
        complain!("error: {cause}");
        self.error = Some(cause.to_string());
    }
}

/// A layer's name after those of its level and groups, since the levels of a world repeat names.
pub fn full_name(map: &TileMap, layer: &Layer) -> String {
    let section = map.sections().get(layer.section).filter(|_| map.sections().len() > 1).map(|section| &section.name);
    let names = section.into_iter().chain(layer.groups.iter().map(|group| &group.name)).chain([&layer.name]);
    names.map(String::as_str).collect::<Vec<_>>().join(" / ")
}
