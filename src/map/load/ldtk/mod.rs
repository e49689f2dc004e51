//! Reads an LDtk project: picks the levels and lays them out.

mod background;
mod fields;
mod level;
mod schema;
mod tiles;
mod tileset;

use std::path::Path;

use glam::DVec2;

use super::builder::Builder;
use crate::Result;
use crate::error::bail;
use crate::files::text;
use level::LevelReader;

/// Loads the level or world named `only`, or else the first world.
pub(super) fn read(builder: &mut Builder, path: &Path, content: &str, only: Option<&str>) -> Result<()> {
    let project: schema::Project = super::json::parse(content)?;
    let mut worlds = project.worlds;
    if !project.levels.is_empty() {
        let world_layout = project.world_layout;
        let levels = project.levels;
        worlds.insert(0, schema::World { identifier: "World".to_owned(), world_layout, levels });
    }
    worlds.retain(|world| !world.levels.is_empty());
    let Some(first) = worlds.first() else { bail!("the project has no levels") };
    let placed = match only {
        Some(name) => chosen(&worlds, name)?,
        None => {
            for other in &worlds[1..] {
                builder
                    .faults
                    .note(format!("world \"{}\" is not drawn; ask for it by name, as for a level", other.identifier));
            }
            place_levels(first)
        }
    };
    let mut reader = LevelReader::new(builder, path, &project.defs);
    for (level, place) in placed {
        reader.read(level, place)?;
    }
    builder.require_a_section();
    Ok(())
}

/// `name` is a level, a world, or `world/level`.
fn chosen<'a>(worlds: &'a [schema::World], name: &str) -> Result<Vec<(&'a schema::LevelInstance, DVec2)>> {
    let mut options = Vec::new();
    for world in worlds {
        for level in &world.levels {
            let names = [level.identifier.clone(), format!("{}/{}", world.identifier, level.identifier)];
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
fn place_levels(world: &schema::World) -> Vec<(&schema::LevelInstance, DVec2)> {
    let direction = match world.world_layout.as_deref() {
        // Projects from before there were layouts are rows of levels.
        Some("LinearHorizontal") | None => Some(DVec2::X),
        Some("LinearVertical") => Some(DVec2::Y),
        Some(_) => None,
    };
    let mut next = DVec2::ZERO;
    let mut placed = Vec::new();
    for level in &world.levels {
        placed.push((level, direction.map_or(DVec2::new(level.world_x.into(), level.world_y.into()), |_| next)));
        next += direction.unwrap_or_default() * DVec2::new(level.px_wid.into(), level.px_hei.into());
    }
    placed.sort_by_key(|(level, _)| level.world_depth);
    placed
}
