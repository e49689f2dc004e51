//! Reads one LDtk level into layers.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::Path;

use glam::{DVec2, IVec2};

use super::tileset::TilesetImage;
use super::{fields, schema};
use crate::Result;
use crate::error::{ErrorContext, bail};
use crate::files::text;
use crate::map::load::{builder::Builder, json};
use crate::map::*;

pub struct LevelReader<'a, 'b> {
    builder: &'a mut Builder<'b>,
    project: &'a Path,
    definitions: &'a schema::Definitions,
    /// Read on first use: a project may list tilesets that are gone and that no layer needs.
    sheets: HashMap<i64, Option<TilesetImage>>,
}

impl<'a, 'b> LevelReader<'a, 'b> {
    pub fn new(builder: &'a mut Builder<'b>, project: &'a Path, definitions: &'a schema::Definitions) -> Self {
        Self { builder, project, definitions, sheets: HashMap::new() }
    }

    pub fn read(&mut self, listed: &schema::LevelInstance, place: DVec2) -> Result<()> {
        let external: schema::LevelInstance;
        let level = match (&listed.layer_instances, &listed.external_rel_path) {
            (None, Some(file)) => {
                let path = self.builder.files.resolve(self.project, file);
                external = json::parse(&text::decode(&self.builder.files.read(&path)?)).in_file(&path)?;
                &external
            }
            _ => listed,
        };
        if level.px_wid.min(level.px_hei) == 0 {
            bail!("its width and height must be 1 or more");
        }
        if let Some(picture) = &level.bg_rel_path {
            self.builder.warn(format!("level \"{}\": background image \"{picture}\" is not drawn", level.identifier));
        }
        let bounds = WorldRect::new(place, place + DVec2::new(level.px_wid.into(), level.px_hei.into()));
        for layer in level.layer_instances.iter().flatten().rev() {
            self.read_layer(layer, bounds).within(format_args!("layer \"{}\"", layer.identifier))?;
        }
        let section = Section {
            name: level.identifier.clone(),
            class: String::new(),
            bounds,
            background: level.background.as_deref().and_then(|written| written.parse().ok()),
            properties: fields::convert(&level.field_instances),
        };
        self.builder.end_section(section, bounds);
        Ok(())
    }

    fn read_layer(&mut self, raw: &schema::Layer, level: WorldRect) -> Result<()> {
        let unknown = schema::LayerDefinition::default();
        let definition =
            self.definitions.layers.iter().find(|layer| layer.uid == raw.layer_def_uid).unwrap_or(&unknown);
        let grid = Grid::new(Orientation::Orthogonal, raw.grid_size, raw.grid_size);
        grid.check()?;
        let extent = TileMap::checked_extent(raw.columns, raw.rows)?;
        self.builder.claim_cells(raw.columns, raw.rows)?;
        self.builder.map.set_grid(grid, extent);

        let mut layer = Layer::new(raw.identifier.clone(), grid, extent);
        let offset =
            IVec2::new(raw.total_offset_x.unwrap_or(raw.px_offset_x), raw.total_offset_y.unwrap_or(raw.px_offset_y));
        layer.offset = WorldPos::at(level.min.vec() + offset.as_dvec2());
        layer.visible = raw.visible.unwrap_or(true);
        layer.opacity = raw.opacity.unwrap_or(1.0).clamp(0.0, 1.0);
        layer.parallax = [1.0 - definition.parallax_factor_x, 1.0 - definition.parallax_factor_y];
        layer.parallax_origin = level.center();
        if definition.parallax_scaling.unwrap_or(true) && definition.parallax_factor_x != 0.0 {
            layer.parallax_scale = layer.parallax[0].clamp(0.01, 2.0);
            layer.parallax_origin = level.min;
        }
        layer.presence = match raw.identifier.rsplit_once('_') {
            Some((_, "A" | "a")) => Presence::Only(Reality::A),
            Some((_, "B" | "b")) => Presence::Only(Reality::B),
            _ => Presence::Both,
        };
        layer.objects = raw.entity_instances.iter().map(entity).collect::<Result<_>>()?;
        layer.int_grid = (raw.kind == "IntGrid").then(|| int_grid(raw, definition)).transpose()?;
        let id = self.builder.add_layer(layer)?;

        if raw.auto_layer_tiles.is_empty() && raw.grid_tiles.is_empty() {
            return Ok(());
        }
        let uid =
            raw.tileset.or(raw.override_tileset_uid).or(definition.tileset_def_uid).or(definition.auto_tileset_def_uid);
        let Some(tileset) = self.definitions.tilesets.iter().find(|tileset| Some(tileset.uid) == uid) else {
            bail!("it has tiles, but the project has no tileset with uid {}", uid.unwrap_or(-1));
        };
        let label = format!("tileset \"{}\"", tileset.identifier);
        let sheet = match self.sheets.entry(tileset.uid) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(TilesetImage::read(self.builder, self.project, tileset).within(&label)?),
        };
        let Some(sheet) = sheet else {
            self.builder.warn(format!("layer \"{}\" is not drawn: {label} has no image file", raw.identifier));
            return Ok(());
        };
        place_tiles(&mut self.builder.map, id, raw, sheet).within(label)
    }
}

/// The first tile that exactly fills a cell goes into it. Any other becomes a stamp, which is drawn over the cells,
/// so every later tile that it touches must become one too.
fn place_tiles(map: &mut TileMap, layer: LayerId, raw: &schema::Layer, sheet: &mut TilesetImage) -> Result<()> {
    let extent = map.layer(layer).extent;
    let size = IVec2::splat(raw.grid_size as i32);
    let mut taken = vec![false; raw.columns as usize * raw.rows as usize];
    let index = |cell: IVec2| cell.y as usize * raw.columns as usize + cell.x as usize;
    for placed in raw.auto_layer_tiles.iter().chain(&raw.grid_tiles) {
        let tile = sheet.tile(map, placed)?;
        let corner = IVec2::from(placed.px);
        let last = corner.saturating_add(IVec2::splat(sheet.side as i32 - 1));
        let cells = CellRect { min: corner.div_euclid(size), max: last.div_euclid(size) };
        let fills_cell = sheet.side == raw.grid_size && cells.min == cells.max && extent.contains(cells.min);
        if fills_cell && !taken[index(cells.min)] {
            map.set(layer, TilePos::new(cells.min.x, cells.min.y), Some(tile))?;
        } else {
            let foot = corner.as_dvec2() + DVec2::Y * f64::from(sheet.side);
            map.add_stamp(layer, Stamp::new(tile, WorldPos::at(foot)))?;
        }
        if let Some(CellRect { min, max }) = cells.intersection(extent) {
            (min.y..=max.y).for_each(|y| taken[index(min.with_y(y))..=index(max.with_y(y))].fill(true));
        }
    }
    Ok(())
}

fn int_grid(raw: &schema::Layer, definition: &schema::LayerDefinition) -> Result<IntGrid> {
    let count = raw.columns as usize * raw.rows as usize;
    let mut values = raw.int_grid_csv.clone();
    if values.is_empty() {
        values = vec![0; count];
        // The old list counts values from 0.
        for cell in raw.int_grid.iter().flatten().filter(|cell| cell.coord_id < count) {
            values[cell.coord_id] = cell.v.saturating_add(1);
        }
    } else if values.len() != count {
        bail!("it has {} IntGrid values, but its size needs {count}", values.len());
    }
    let named = definition.int_grid_values.iter().zip(1..);
    let names = named.filter_map(|(entry, place)| Some((entry.value.unwrap_or(place), entry.identifier.clone()?)));
    Ok(IntGrid { width: raw.columns, values, names: names.collect() })
}

fn entity(raw: &schema::Entity) -> Result<Object> {
    let properties = fields::convert(&raw.field_instances);
    Ok(Object {
        name: raw.iid.clone(),
        class: raw.identifier.clone(),
        position: WorldPos::at(raw.px.into()),
        pivot: raw.pivot,
        width: raw.width,
        height: raw.height,
        visible: true,
        presence: properties.presence().within(format_args!("entity \"{}\"", raw.identifier))?,
        properties,
        ..Object::default()
    })
}
