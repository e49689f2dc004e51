//! Reads a `.world` file: maps placed side by side, listed or found by pattern.

use std::path::{Path, PathBuf};

use glam::DVec2;

use super::map::{self, MapReader};
use super::schema;
use crate::Result;
use crate::error::{ErrorContext, bail};
use crate::files::text;
use crate::map::load::{builder::Builder, files::Files, json};

/// A map that a world lists or finds.
pub struct WorldEntry {
    /// Its path, as written.
    pub name: String,
    pub place: DVec2,
    /// 0 where the world does not say.
    pub size: DVec2,
}

fn entries(files: &Files, path: &Path, content: &str) -> Result<Vec<WorldEntry>> {
    let world: schema::World = json::parse(content)?;
    let listed = world.maps.into_iter().map(|map| WorldEntry {
        name: map.file_name,
        place: DVec2::new(map.x, map.y),
        size: DVec2::new(map.width, map.height),
    });
    let mut entries: Vec<WorldEntry> = listed.collect();
    for pattern in &world.patterns {
        entries.extend(matching(files, path, pattern).within(format_args!("pattern \"{}\"", pattern.regexp))?);
    }
    if entries.is_empty() {
        bail!("the world has no maps");
    }
    Ok(entries)
}

/// Where the world states no size, a map is taken to be as large as the first such one that can be read.
pub fn sized_entries(files: &mut Files, path: &Path, content: &str) -> Result<Vec<WorldEntry>> {
    let mut entries = entries(files, path, content)?;
    let has_none = |entry: &WorldEntry| entry.size.min_element() <= 0.0;
    let guess = entries.iter().filter(|entry| has_none(entry)).find_map(|entry| {
        let file = files.resolve(path, &entry.name);
        map::pixel_size(&text::decode(&files.read(&file).ok()?)).ok()
    });
    entries.iter_mut().filter(|entry| has_none(entry)).for_each(|entry| entry.size = guess.unwrap_or(DVec2::ONE));
    Ok(entries)
}

pub fn read_world(
    builder: &mut Builder,
    mut reader: MapReader,
    path: &Path,
    content: &str,
    only: Option<&str>,
) -> Result<()> {
    let entries = entries(builder.files, path, content)?;
    let mut maps: Vec<(PathBuf, DVec2)> =
        entries.iter().map(|entry| (builder.files.resolve(path, &entry.name), entry.place)).collect();
    if let Some(name) = only {
        let spellings = maps.iter().flat_map(|(file, _)| {
            [file.file_stem(), file.file_name()].map(|name| (name.unwrap_or_default().to_string_lossy(), file))
        });
        maps = vec![(text::choose("map", name, spellings)?.clone(), DVec2::ZERO)];
    }
    maps.into_iter().try_for_each(|(file, place)| read_member(builder, &mut reader, &file, place))?;
    builder.require_a_section();
    Ok(())
}

pub fn read_member(builder: &mut Builder, reader: &mut MapReader, file: &Path, place: DVec2) -> Result<()> {
    match builder.files.read(file) {
        Ok(bytes) => {
            let mark = builder.faults.mark();
            let outcome = reader.read(builder, file, &text::decode(&bytes), place);
            builder.faults.end_file(mark, file, outcome).map(drop)
        }
        Err(cause) => builder.faults.lost(cause),
    }
}

/// The maps beside `world` whose names hold a column and a row.
fn matching(files: &Files, world: &Path, pattern: &schema::WorldPattern) -> Result<Vec<WorldEntry>> {
    let expression = regex_lite::Regex::new(&pattern.regexp).within("not a regular expression")?;
    if expression.captures_len() != 3 {
        bail!("it needs two groups, for x and y");
    }
    let step = DVec2::new(pattern.multiplier_x.unwrap_or(1.0), pattern.multiplier_y.unwrap_or(1.0));
    let folder = world.with_file_name(".");
    let names = files.names_in(&folder).in_file(&folder)?.into_iter().filter_map(|name| name.into_string().ok());
    let size = DVec2::new(pattern.map_width.unwrap_or(step.x), pattern.map_height.unwrap_or(step.y)).abs();
    // With no multiplier, the names hold pixels and say nothing of the size.
    let size = if size.min_element() > 1.0 { size } else { DVec2::ZERO };
    let maps = names.filter_map(|name| {
        let groups = expression.captures(&name)?;
        let number = |group: usize| groups.get(group)?.as_str().parse::<i32>().ok().map(f64::from);
        let place = DVec2::new(number(1)?, number(2)?) * step + DVec2::new(pattern.offset_x, pattern.offset_y);
        Some(WorldEntry { name, place, size })
    });
    Ok(maps.collect())
}
