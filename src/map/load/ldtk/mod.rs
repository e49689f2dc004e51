//! Reads an LDtk project: picks the levels and lays them out.

mod background;
mod fields;
mod level;
mod rules;
mod schema;
mod tiles;
mod tileset;

use std::path::Path;

use glam::DVec2;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::builder::Builder;
use super::json;
use crate::Result;
use crate::error::{ErrorContext, bail};
use crate::files::text;
use level::LevelReader;

/// What placing a level needs to know of it.
trait Level: serde::de::DeserializeOwned + Default {
    fn listed(&self) -> &schema::LevelInstance;
}

impl Level for schema::LevelInstance {
    fn listed(&self) -> &schema::LevelInstance {
        self
    }
}

/// A level of which only the name, the place and the size have been read.
#[derive(Default)]
struct Deferred {
    head: schema::LevelInstance,
    text: Box<RawValue>,
}

impl<'de> Deserialize<'de> for Deferred {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize, Default)]
        #[serde(default, rename_all = "camelCase")]
        struct Head {
            identifier: String,
            world_x: i32,
            world_y: i32,
            world_depth: i32,
            px_wid: u32,
            px_hei: u32,
        }
        let text = Box::<RawValue>::deserialize(deserializer)?;
        let Head { identifier, world_x, world_y, world_depth, px_wid, px_hei } =
            serde_json::from_str(text.get()).map_err(serde::de::Error::custom)?;
        Ok(Self {
            head: schema::LevelInstance {
                identifier,
                world_x,
                world_y,
                world_depth,
                px_wid,
                px_hei,
                ..Default::default()
            },
            text,
        })
    }
}

impl Level for Deferred {
    fn listed(&self) -> &schema::LevelInstance {
        &self.head
    }
}

/// The definitions, and the worlds that have levels.
fn parse<L: Level>(content: &str) -> Result<(schema::Definitions, Vec<schema::World<L>>)> {
    let schema::Project { defs, world_layout, levels, mut worlds } = json::parse(content)?;
    worlds.insert(0, schema::World { identifier: "World".to_owned(), world_layout, levels });
    worlds.retain(|world| !world.levels.is_empty());
    if worlds.is_empty() {
        bail!("the project has no levels");
    }
    Ok((defs, worlds))
}

/// Loads the level or world named `only`, or else the first world.
pub(super) fn read(builder: &mut Builder, path: &Path, content: &str, only: Option<&str>, retile: bool) -> Result<()> {
    let (definitions, worlds) = parse::<schema::LevelInstance>(content)?;
    for other in worlds[1..].iter().filter(|_| only.is_none()) {
        builder.faults.note(format!("world \"{}\" is not drawn; ask for it by name, as for a level", other.identifier));
    }
    let placed = only.map_or_else(|| Ok(place_levels(&worlds[0])), |name| chosen(&worlds, name))?;
    let mut reader = LevelReader::new(builder, path, &definitions, retile);
    for (level, place) in placed {
        reader.read(level, place)?;
    }
    builder.require_a_section();
    Ok(())
}

/// The levels of one world, to be read one at a time.
pub(super) struct Levels {
    definitions: schema::Definitions,
    /// Each one's name, place, size and text.
    levels: Vec<(String, DVec2, DVec2, Box<str>)>,
}

impl Levels {
    pub fn list(content: &str, only: Option<&str>) -> Result<Self> {
        let (definitions, worlds) = parse::<Deferred>(content)?;
        let placed = only.map_or_else(|| Ok(place_levels(&worlds[0])), |name| chosen(&worlds, name))?;
        let levels = placed.into_iter().map(|(Deferred { head, text }, place)| {
            (head.identifier.clone(), place, size_of_level(head), text.get().into())
        });
        Ok(Self { levels: levels.collect(), definitions })
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, DVec2, DVec2)> {
        self.levels.iter().map(|(name, place, size, _)| (name.as_str(), *place, *size))
    }

    pub fn read(&self, builder: &mut Builder, path: &Path, index: usize, retile: bool) -> Result<()> {
        let (name, place, _, text) = &self.levels[index];
        let level = json::parse(text).within(format_args!("level \"{name}\", counting lines from its start"))?;
        LevelReader::new(builder, path, &self.definitions, retile).read(&level, *place)
    }
}

fn size_of_level(level: &schema::LevelInstance) -> DVec2 {
    DVec2::new(level.px_wid.into(), level.px_hei.into())
}

/// `name` is a level, a world, or `world/level`.
fn chosen<'a, L: Level>(worlds: &'a [schema::World<L>], name: &str) -> Result<Vec<(&'a L, DVec2)>> {
    let mut options = Vec::new();
    for world in worlds {
        for level in &world.levels {
            let own = &level.listed().identifier;
            let names = [own.clone(), format!("{}/{own}", world.identifier)];
            options.extend(names.map(|name| (name, (world, Some(level)))));
        }
    }
    options.extend(worlds.iter().map(|world| (world.identifier.clone(), (world, None))));
    options.sort_by_key(|(option, _)| option != name);
    Ok(match text::choose("level", name, options)? {
        (_, Some(level)) => vec![(level, DVec2::ZERO)],
        (world, None) => place_levels(world),
    })
}

/// Each level with its place, lowest depth first. Linear layouts store no places, so their levels lie edge to edge.
fn place_levels<L: Level>(world: &schema::World<L>) -> Vec<(&L, DVec2)> {
    let direction = match world.world_layout.as_deref() {
        // Projects from before there were layouts are rows of levels.
        Some("LinearHorizontal") | None => Some(DVec2::X),
        Some("LinearVertical") => Some(DVec2::Y),
        Some(_) => None,
    };
    let mut next = DVec2::ZERO;
    let mut placed = Vec::new();
    for level in &world.levels {
        let listed = level.listed();
        placed.push((level, direction.map_or(DVec2::new(listed.world_x.into(), listed.world_y.into()), |_| next)));
        next += direction.unwrap_or_default() * size_of_level(listed);
    }
    placed.sort_by_key(|(level, _)| level.listed().world_depth);
    placed
}
