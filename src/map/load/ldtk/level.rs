//! Reads one LDtk level into layers.

use std::collections::HashMap;
use std::path::Path;

use glam::{DVec2, IVec2};

use super::tileset::TilesetImage;
use super::{background, fields, schema, tiles};
use crate::error::{ErrorContext, bail};
use crate::files::text;
use crate::map::load::{builder::Builder, json};
use crate::map::*;
use crate::{Error, Result};

pub struct LevelReader<'a, 'b> {
    builder: &'a mut Builder<'b>,
    project: &'a Path,
    definitions: &'a schema::Definitions,
    /// Read on first use: a project may list tilesets that are gone and that no layer needs.
    sheets: HashMap<i64, Result<TilesetImage, Error>>,
}

impl<'a, 'b> LevelReader<'a, 'b> {
    pub fn new(builder: &'a mut Builder<'b>, project: &'a Path, definitions: &'a schema::Definitions) -> Self {
        Self { builder, project, definitions, sheets: HashMap::new() }
    }

    pub fn read(&mut self, listed: &schema::LevelInstance, place: DVec2) -> Result<()> {
        let mark = self.builder.faults.mark();
        let outcome = self.read_level(listed, place);
        self.builder.faults.end_part(mark, format_args!("level \"{}\"", listed.identifier), outcome).map(drop)
    }

    fn read_level(&mut self, listed: &schema::LevelInstance, place: DVec2) -> Result<()> {
        let external: schema::LevelInstance;
        let level = match (&listed.layer_instances, &listed.external_rel_path) {
            (None, Some(file)) => {
                let path = self.builder.files.resolve(self.project, file);
                external = match self.builder.files.read(&path) {
                    Ok(bytes) => json::parse(&text::decode(&bytes)).in_file(&path)?,
                    Err(cause) => return self.builder.faults.lost(cause),
                };
                &external
            }
            _ => listed,
        };
        if level.px_wid.min(level.px_hei) == 0 {
            bail!("its width and height must be 1 or more");
        }
        let bounds = WorldRect::new(place, place + DVec2::new(level.px_wid.into(), level.px_hei.into()));
        let mark = self.builder.faults.mark();
        let outcome = background::read(self.builder, self.project, level, bounds);
        self.builder.faults.end_part(mark, "background image", outcome)?;
        for layer in level.layer_instances.iter().flatten().rev() {
            let mark = self.builder.faults.mark();
            let outcome = self.read_layer(layer, bounds);
            self.builder.faults.end_part(mark, format_args!("layer \"{}\"", layer.identifier), outcome)?;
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
        if definition.parallax_scaling.unwrap_or(true) {
            layer.parallax_scale = layer.parallax[0].clamp(0.01, 2.0);
            layer.parallax_origin = level.min;
            layer.scaled_offset = offset.as_dvec2();
        }
        layer.presence = match raw.identifier.rsplit_once('_') {
            Some((_, "A" | "a")) => Presence::Only(Reality::A),
            Some((_, "B" | "b")) => Presence::Only(Reality::B),
            _ => Presence::Both,
        };
        layer.objects = raw.entity_instances.iter().map(|raw| self.builder.faults.or_default(entity(raw))).collect();
        layer.int_grid = (raw.kind == "IntGrid").then(|| int_grid(raw, definition)).transpose()?;
        let id = self.builder.add_layer(layer)?;

        if raw.auto_layer_tiles.is_empty() && raw.grid_tiles.is_empty() {
            return Ok(());
        }
        let uid =
            raw.tileset.or(raw.override_tileset_uid).or(definition.tileset_def_uid).or(definition.auto_tileset_def_uid);
        let Some(tileset) = self.definitions.tilesets.iter().find(|tileset| Some(tileset.uid) == uid) else {
            self.builder.faults.stale("the tileset of its tiles has been deleted");
            return Ok(());
        };
        let mark = self.builder.faults.mark();
        let outcome = self.place_tiles(id, raw, definition, tileset, level);
        self.builder.faults.end_part(mark, format_args!("tileset \"{}\"", tileset.identifier), outcome).map(drop)
    }

    fn place_tiles(
        &mut self,
        id: LayerId,
        raw: &schema::Layer,
        definition: &schema::LayerDefinition,
        tileset: &schema::Tileset,
        level: WorldRect,
    ) -> Result<()> {
        // The icons that are built into the editor have none.
        let Some(file) = &tileset.rel_path else {
            self.builder.faults.note("it has no image file, so the layer is not drawn".to_owned());
            return Ok(());
        };
        if !self.sheets.contains_key(&tileset.uid) {
            let sheet = match self.builder.image(self.project, file, None) {
                Ok(image) => Ok(TilesetImage::new(self.builder, image, tileset)?),
                Err(cause) => self.builder.faults.lost(cause.clone()).map(|()| Err(cause))?,
            };
            self.sheets.insert(tileset.uid, sheet);
        }
        let layer = self.builder.map.layer(id);
        let shown = level.shifted(-layer.offset.vec());
        match self.sheets.get_mut(&tileset.uid) {
            Some(Ok(sheet)) => {
                let covered = tiles::place(self.builder, id, raw, definition, sheet)?;
                self.builder.map.layer_mut(id).clip = (shown.union(covered) != shown).then_some(shown);
            }
            Some(Err(cause)) if layer.is_seen() => self.builder.faults.needed(cause.clone()),
            _ => {}
        }
        Ok(())
    }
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
        presence: properties.presence().within(format_args!("entity \"{}\" at {:?}", raw.identifier, raw.px))?,
        properties,
        ..Object::default()
    })
}
