//! Lists the maps of a Tiled world or the levels of an LDtk project, and reads them one at a time.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use glam::DVec2;

use super::faults::Faults;
use super::{FormatKeys, Loader, build, ldtk, tiled};
use crate::Result;
use crate::error::{ErrorContext, bail};
use crate::files::text;
use crate::map::{Member, TileMap, WorldRect};

pub struct Members {
    loader: Loader,
    path: PathBuf,
    contents: Contents,
}

enum Contents {
    Tiled(Vec<tiled::WorldEntry>),
    Ldtk(ldtk::Levels),
}

impl Members {
    pub fn open(mut loader: Loader, path: &Path) -> Result<(Self, Vec<Member>)> {
        let bytes = loader.files.read(path)?;
        let content = text::decode(&bytes);
        let list = |loader: &mut Loader| match FormatKeys::of(&content)? {
            keys if keys.defs.is_some() => ldtk::Levels::list(&content, loader.level.as_deref()).map(Contents::Ldtk),
            keys if keys.is_world() => tiled::sized_entries(&mut loader.files, path, &content).map(Contents::Tiled),
            _ => bail!("only a Tiled world or an LDtk project can be streamed"),
        };
        let contents = list(&mut loader).in_file(path)?;
        let member = |name: String, file: PathBuf, place: DVec2, size: DVec2| Member {
            name,
            file,
            bounds: WorldRect::new(place, place + size),
            index: 0,
        };
        let mut members: Vec<Member> = match &contents {
            Contents::Tiled(entries) => {
                let named = entries.iter().map(|entry| (entry, path.with_file_name(entry.name.replace('\\', "/"))));
                named
                    .map(|(entry, file)| {
                        member(
                            file.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
                            file,
                            entry.place,
                            entry.size,
                        )
                    })
                    .collect()
            }
            Contents::Ldtk(levels) => {
                levels.iter().map(|(name, place, size)| member(name.to_owned(), path.to_owned(), place, size)).collect()
            }
        };
        members.iter_mut().enumerate().for_each(|(index, member)| member.index = index);
        loader.files.images = Some(HashMap::new());
        Ok((Self { path: loader.files.absolute(path), loader, contents }, members))
    }

    /// A function that reads the member with an index, or a Tiled map in its place.
    pub fn into_reader(self) -> impl FnMut(usize, Option<&Path>) -> Result<TileMap> {
        let Self { loader: Loader { project, retile, mut files, .. }, path, contents } = self;
        let mut maps: Option<tiled::MapReader> = None;
        move |index: usize, instead: Option<&Path>| {
            files.touched.clear();
            files.images.iter_mut().for_each(|images| images.retain(|_, image| image.is_shared()));
            let mut faults = Faults::default();
            let map = build(&mut files, &mut faults, &path, |builder| {
                let instead = instead.map(|file| builder.files.absolute(file));
                let (file, place) = match (&contents, instead) {
                    (Contents::Ldtk(levels), None) => {
                        levels.read(builder, &path, index, retile)?;
                        builder.require_a_section();
                        return Ok(());
                    }
                    (Contents::Ldtk(levels), Some(file)) => {
                        (file, levels.iter().nth(index).map_or(DVec2::ZERO, |(_, place, _)| place))
                    }
                    (Contents::Tiled(entries), file) => (
                        file.unwrap_or_else(|| builder.files.resolve(&path, &entries[index].name)),
                        entries[index].place,
                    ),
                };
                let maps = maps.get_or_insert_with(|| tiled::MapReader::new(builder, &path, project.as_deref()));
                maps.forget_tilesets();
                tiled::read_member(builder, maps, &file, place)?;
                builder.require_a_section();
                Ok(())
            });
            faults.first_fatal().cloned().map_or(map, Err)
        }
    }
}
