//! Materials: a program's own WGSL for a layer or for sprites, with its parameters and textures.

mod names;
mod program;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Image, TileMap};
use crate::error::{ErrorContext, bail};
use crate::files::{Watcher, disk, text};
use crate::{Error, Result};
pub(crate) use program::Program;

/// One of a map's materials. It means nothing to another map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MaterialId(u32);

impl MaterialId {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// WGSL that decides the colour of each pixel of a layer or a sprite. It never comes from a map's file.
///
/// It defines `fn shade(pixel: Pixel) -> vec4<f32>`, and is given this:
///
/// ```wgsl
#[doc = include_str!("../../../shaders/pixel.wgsl")]
/// // The tile's picture at another `uv`, without tint. Outside the tile it is transparent.
/// fn sample_tile(uv: vec2<f32>) -> vec4<f32>
/// ```
///
/// In `@group(1)` it may declare a uniform of `f32`s at binding 0, of at most 1,024 bytes, and a `texture_2d<f32>` at
/// each of bindings 1 to 4. Until they are set, parameters are 0 and textures transparent.
///
/// ```
/// use twinscape::map::{Grid, Material, TileMap};
///
/// let mut pulse = Material::new("pulse.wgsl", "
///     @group(1) @binding(0) var<uniform> speed: f32;
///     fn shade(pixel: Pixel) -> vec4<f32> { return pixel.color * (0.75 + 0.25 * sin(pixel.time * speed)); }
/// ")?;
/// pulse.set("speed", &[4.0])?;
///
/// let mut map = TileMap::infinite(Grid::default())?;
/// let ghosts = map.add_layer("ghosts");
/// map.layer_mut(ghosts).material = Some(map.add_material(pulse));
/// # Ok::<(), twinscape::Error>(())
/// ```
#[derive(Clone)]
pub struct Material {
    path: PathBuf,
    watcher: Option<Watcher>,
    pub(crate) program: Arc<Program>,
    /// The uniform's contents.
    pub(crate) values: [f32; Program::MOST_VALUES],
    /// Where each parameter that has been set begins.
    was_set: [bool; Program::MOST_VALUES],
    pub(crate) textures: [Option<Image>; Program::MOST_TEXTURES],
}

impl Material {
    /// Checks WGSL that is in memory. `name` stands for its file in errors.
    pub fn new(name: impl AsRef<Path>, source: &str) -> Result<Self> {
        Ok(Self {
            path: name.as_ref().to_owned(),
            watcher: None,
            program: Arc::new(Program::new(name.as_ref(), source)?),
            values: [0.0; _],
            was_set: [false; _],
            textures: Default::default(),
        })
    }

    /// Reads and checks a file, which [`TileMap::reload_materials`] then watches. A mistake names its line, as in
    /// `water.wgsl:2`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let watcher = Some(Watcher::new([path]));
        Ok(Self { watcher, ..Self::new(path, &disk::read_text(path)?)? })
    }

    /// Sets the uniform of this name, or this member of it. That allocates nothing.
    pub fn set(&mut self, name: &str, values: &[f32]) -> Result<()> {
        let place = find("parameter", name, &self.program.parameters).in_file(&self.path)?;
        if values.len() != place.len() || !values.iter().all(|value| value.is_finite()) {
            bail!("{}: parameter \"{name}\" needs {} finite numbers, not {values:?}", self.path.display(), place.len());
        }
        self.was_set[place.start] = true;
        self.values[place].copy_from_slice(values);
        Ok(())
    }

    /// Sets the texture of this name. The shader reads it premultiplied.
    pub fn set_texture(&mut self, name: &str, image: Image) -> Result<()> {
        self.textures[find("texture", name, &self.program.textures).in_file(&self.path)?] = Some(image);
        Ok(())
    }

    /// Reads the file again. It must still have what has been set, so that a save cannot make setting that fail.
    fn reload(&mut self) -> Result<()> {
        let mut fresh = Self::new(&self.path, &disk::read_text(&self.path)?)?;
        let in_use = |cause: Error| cause.advising("the running program sets it");
        for (name, place) in self.program.parameters.iter().filter(|(_, place)| self.was_set[place.start]) {
            fresh.set(name, &self.values[place.clone()]).map_err(in_use)?;
        }
        for (name, index) in &self.program.textures {
            if let Some(image) = self.textures[*index].clone() {
                fresh.set_texture(name, image).map_err(in_use)?;
            }
        }
        *self = Self { watcher: self.watcher.take(), ..fresh };
        Ok(())
    }
}

/// Only a name that is not spelled exactly costs an allocation.
fn find<T: Clone>(kind: &str, name: &str, known: &[(String, T)]) -> Result<T> {
    let exact = known.iter().find(|(own, _)| own == name).map(|(_, found)| found.clone());
    exact.map_or_else(|| text::choose(kind, name, known.iter().cloned()), Ok)
}

impl std::fmt::Debug for Material {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Material({})", self.path.display())
    }
}

impl TileMap {
    /// Adds a material, for [`Layer::material`](super::Layer::material) and
    /// [`DynamicTile::material`](crate::render::DynamicTile::material).
    pub fn add_material(&mut self, material: Material) -> MaterialId {
        self.materials.push(material);
        MaterialId(self.materials.len() as u32 - 1)
    }

    /// A material, to set its parameters or to replace it. It panics on an id that this map never gave out.
    pub fn material_mut(&mut self, id: MaterialId) -> &mut Material {
        &mut self.materials[id.index()]
    }

    /// Reads the materials whose files have been saved, and says whether there were any. It is cheap enough for every
    /// frame. A mistake is returned once for each save, and the last good version stays.
    pub fn reload_materials(&mut self) -> Result<bool> {
        let mut reloaded = false;
        for material in &mut self.materials {
            if material.watcher.as_mut().is_some_and(Watcher::changed) {
                material.reload()?;
                reloaded = true;
            }
        }
        Ok(reloaded)
    }
}
