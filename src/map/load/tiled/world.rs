//! Reads a `.world` file: maps placed side by side, listed or found by pattern.

use std::path::{Path, PathBuf};

use glam::DVec2;

use super::map::MapReader;
use super::schema;
use crate::Result;
use crate::error::{ErrorContext, bail};
use crate::files::text;
use crate::map::load::{builder::Builder, json};

pub fn read_world(
    builder: &mut Builder,
    mut reader: MapReader,
    path: &Path,
    content: &str,
    only: Option<&str>,
) -> Result<()> {
    let world: schema::World = json::parse(content)?;
    let listed = world.maps.iter().map(|map| (builder.files.resolve(path, &map.file_name), DVec2::new(map.x, map.y)));
    let mut maps: Vec<(PathBuf, DVec2)> = listed.collect();
    if builder.files.reader.is_some() && !world.patterns.is_empty() {
        bail!("a world that finds its maps by pattern can be read only from disk");
    }
    for pattern in &world.patterns {
        maps.extend(matching(path, pattern).within(format_args!("pattern \"{}\"", pattern.regexp))?);
    }
    if let Some(name) = only {
        let spellings = maps.iter().flat_map(|(file, _)| {
            [file.file_stem(), file.file_name()].map(|name| (name.unwrap_or_default().to_string_lossy(), file))
        });
        maps = vec![(text::choose("map", name, spellings)?.clone(), DVec2::ZERO)];
    }
    if maps.is_empty() {
        bail!("the world has no maps");
    }
    for (file, place) in maps {
        match builder.files.read(&file) {
            Ok(bytes) => {
                let mark = builder.faults.mark();
                let outcome = reader.read(builder, &file, &text::decode(&bytes), place);
                builder.faults.end_file(mark, &file, outcome)?;
            }
            Err(cause) => builder.faults.lost(cause)?,
        }
    }
    builder.require_a_section();
    Ok(())
}

/// The maps beside `world` whose names hold a column and a row.
fn matching(world: &Path, pattern: &schema::WorldPattern) -> Result<Vec<(PathBuf, DVec2)>> {
    let expression = regex_lite::Regex::new(&pattern.regexp).within("not a regular expression")?;
    if expression.captures_len() != 3 {
        bail!("it needs two groups, for x and y");
    }
    let step = DVec2::new(pattern.multiplier_x.unwrap_or(1.0), pattern.multiplier_y.unwrap_or(1.0));
    let folder = world.with_file_name(".");
    let names =
        std::fs::read_dir(&folder).in_file(&folder)?.flatten().filter_map(|entry| entry.file_name().into_string().ok());
    let mut maps: Vec<(PathBuf, DVec2)> = names
        .filter_map(|name| {
            let groups = expression.captures(&name)?;
            let number = |group: usize| groups.get(group)?.as_str().parse::<i32>().ok().map(f64::from);
            let place = DVec2::new(number(1)?, number(2)?) * step + DVec2::new(pattern.offset_x, pattern.offset_y);
            Some((world.with_file_name(&name), place))
        })
        .collect();
    maps.sort_by(|a, b| a.0.cmp(&b.0));
    Ok(maps)
}
