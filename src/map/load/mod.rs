//! Reads Tiled and LDtk files into a [`TileMap`].

mod aseprite;
mod builder;
mod faults;
pub(crate) mod files;
mod json;
mod ldtk;
pub(crate) mod members;
pub(crate) mod picture;
pub(crate) mod tiled;
mod typeset;

use std::path::{Path, PathBuf};

use super::{Properties, Reality, TileData, TileMap, Tileset};
use crate::error::{ErrorContext, bail};
use crate::files::text;
use crate::{Error, Result};
pub use aseprite::{Aseprite, Tag};
use builder::Builder;
use faults::{Faults, Severity};
use files::Files;

/// Loads maps, with more control than [`TileMap::open`].
///
/// ```
/// use twinscape::map::Loader;
///
/// const CAVE: &str = r#"<map orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="16"/>"#;
/// let mut loader = Loader::new().reader(|_path| Ok(CAVE.into()));
/// assert_eq!(loader.load("maps/cave.tmx")?.bounds().width(), 64.0);
/// assert_eq!(loader.files().count(), 1);
/// # Ok::<(), twinscape::Error>(())
/// ```
#[derive(Default)]
pub struct Loader {
    level: Option<String>,
    project: Option<PathBuf>,
    retile: bool,
    files: Files,
    faults: Faults,
}

impl Loader {
    /// A loader that reads whole projects from disk.
    pub fn new() -> Self {
        Self::default()
    }

    /// Loads only this level or world of an LDtk project, or this map of a Tiled world.
    pub fn level(mut self, name: impl Into<String>) -> Self {
        self.level = Some(name.into());
        self
    }

    /// Takes the defaults of classes from this `.tiled-project` file. Otherwise they come from the nearest one in the
    /// map's folder or above it, which a [reader](Self::reader) can look for only in a [listing](Self::listing).
    pub fn project(mut self, path: impl Into<PathBuf>) -> Self {
        self.project = Some(path.into());
        self
    }

    /// Runs an LDtk project's auto-layer rules, and does not use the tiles that the editor has stored. They come out the
    /// same, but for rules with Perlin noise, which get a noise of our own.
    pub fn retile(mut self, retile: bool) -> Self {
        self.retile = retile;
        self
    }

    /// Reads every file through `read` and not from disk, for example to load embedded files. Paths come with `..`
    /// resolved.
    pub fn reader(mut self, read: impl Fn(&Path) -> std::io::Result<Vec<u8>> + Send + Sync + 'static) -> Self {
        self.files.reader = Some(Box::new(read));
        self
    }

    /// Says which files the [reader](Self::reader) has. As on disk, a name is then found in another letter case, a world
    /// can find its maps by pattern, and a map its project.
    pub fn listing(mut self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        self.files.set_listing(paths);
        self
    }

    /// Reads a map and everything that it refers to. The kind of file is told from its content.
    ///
    /// Stale ids, and lost files that no visible tile needs, are left out with a [warning](TileMap::warnings).
    pub fn load(&mut self, path: impl AsRef<Path>) -> Result<TileMap> {
        self.files.forget();
        self.faults = Faults::default();
        let map = self.read(path.as_ref()).inspect_err(|cause| self.faults.add(Severity::Fatal, cause.clone()));
        self.faults.first_fatal().cloned().map_or(map, Err)
    }

    fn read(&mut self, path: &Path) -> Result<TileMap> {
        let bytes = self.files.read(path)?;
        let Self { level, project, retile, files, faults } = self;
        build(files, faults, path, |builder| {
            read_any(builder, path, &text::decode(&bytes), level.as_deref(), project.as_deref(), *retile)
        })
    }

    /// Every mistake, lost file and stale id that the last load met, whether or not it failed, up to 10,000. A load goes
    /// on past each, unless a limit is passed or the map's own file cannot be parsed.
    pub fn faults(&self) -> impl Iterator<Item = &Error> {
        self.faults.errors()
    }

    /// Reads only a Tiled map's own properties, and none of the files that it refers to. That is quick enough for a menu
    /// of levels.
    pub fn properties(&mut self, path: impl AsRef<Path>) -> Result<Properties> {
        let path = path.as_ref();
        self.files.forget();
        tiled::map_properties(&text::decode(&self.files.read(path)?)).in_file(path)
    }

    /// The files that the last load read or looked for, also if it failed. Watch these to reload on save.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.touched.iter().map(PathBuf::as_path)
    }
}

impl std::fmt::Debug for Loader {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter
            .debug_struct("Loader")
            .field("level", &self.level)
            .field("files", &self.files.touched)
            .finish_non_exhaustive()
    }
}

/// Lets `fill` make a map of the file at `path`.
fn build(
    files: &mut Files,
    faults: &mut Faults,
    path: &Path,
    fill: impl FnOnce(&mut Builder) -> Result<()>,
) -> Result<TileMap> {
    let start = faults.mark();
    let mut builder = Builder::new(files, faults)?;
    let outcome = fill(&mut builder);
    let mut map = builder.map;
    note_faults_of_light(&map, faults);
    map.warnings = faults.messages();
    map.losses = faults.errors().map(Error::to_string).collect();
    faults.end_file(start, path, outcome)?;
    Ok(map)
}

/// These are only notes: another game may mean something else by our names, and an unlit view reads none of them.
fn note_faults_of_light(map: &TileMap, faults: &mut Faults) {
    let ambients = map.sections.iter().filter_map(|section| section.ambient(Reality::B).err());
    for fault in ambients.chain(map.lights().filter_map(Result::err)) {
        faults.note(format!("{fault}, so the map cannot be lit"));
    }
    for Tileset { name, tiles, .. } in &map.tilesets {
        for (id, TileData { properties, .. }) in tiles {
            let glows = Properties::GLOWS.map(|name| properties.color(name).err());
            for fault in glows.into_iter().chain([properties.flag("shadow").err()]).flatten() {
                faults.note(format!("tileset \"{name}\": tile {id}: {fault}, so it is ignored"));
            }
        }
    }
}

/// The keys that tell JSON formats apart.
#[derive(serde::Deserialize, Default)]
#[serde(default)]
struct FormatKeys {
    defs: Option<serde::de::IgnoredAny>,
    maps: Option<serde::de::IgnoredAny>,
    patterns: Option<serde::de::IgnoredAny>,
    #[serde(rename = "layerInstances")]
    layer_instances: Option<serde::de::IgnoredAny>,
}

impl FormatKeys {
    fn of(content: &str) -> Result<Self> {
        if content.trim_start().starts_with('{') { json::parse(content) } else { Ok(Self::default()) }
    }

    fn is_world(&self) -> bool {
        self.maps.is_some() || self.patterns.is_some()
    }
}

fn read_any(
    builder: &mut Builder,
    path: &Path,
    content: &str,
    level: Option<&str>,
    project: Option<&Path>,
    retile: bool,
) -> Result<()> {
    let keys = FormatKeys::of(content)?;
    if keys.defs.is_some() {
        ldtk::read(builder, path, content, level, retile)
    } else if keys.layer_instances.is_some() {
        bail!("this is one level of an LDtk project; open the .ldtk file and name the level")
    } else if keys.is_world() {
        let maps = tiled::MapReader::new(builder, path, project);
        tiled::read_world(builder, maps, path, content, level)
    } else if let Some(level) = level {
        bail!("there is no level \"{level}\": only LDtk projects and Tiled worlds have levels")
    } else {
        tiled::MapReader::new(builder, path, project).read(builder, path, content, glam::DVec2::ZERO)
    }
}
