//! Reads one LDtk level into layers.

use std::collections::HashMap;
use std::path::Path;

use glam::{DVec2, IVec2};

use super::tileset::TilesetImage;
use super::{background, fields, rules, schema, tiles};
use crate::error::{ErrorContext, bail};
use crate::files::text;
use crate::map::load::{builder::Builder, json};
use crate::map::origin::{Kept, SectionOrigin};
use crate::map::terrain::AutoLayer;
use crate::map::*;
use crate::{Error, Result};

pub struct LevelReader<'a, 'b> {
    builder: &'a mut Builder<'b>,
    project: &'a Path,
    definitions: &'a schema::Definitions,
    /// Read on first use: a project may list tilesets that are gone and that no layer needs.
    sheets: HashMap<i64, Result<TilesetImage, Error>>,
    /// By the uids of a layer's definition and of its tileset. Nothing for rules that cannot be run.
    rules: HashMap<[i64; 2], Option<Vec<rules::RuleGroup>>>,
    retile: bool,
}

/// One layer of a level, with all that is known of it.
#[derive(Clone, Copy)]
struct LayerInLevel<'a> {
    id: LayerId,
    raw: &'a schema::Layer,
    definition: &'a schema::LayerDefinition,
    level: &'a schema::LevelInstance,
    /// The level, in the layer's pixels.
    shown: WorldRect,
}

impl<'a, 'b> LevelReader<'a, 'b> {
    pub fn new(
        builder: &'a mut Builder<'b>,
        project: &'a Path,
        definitions: &'a schema::Definitions,
        retile: bool,
    ) -> Self {
        Self { builder, project, definitions, sheets: HashMap::new(), rules: HashMap::new(), retile }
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
        let first_layer = self.builder.map.layers().len() as u32;
        for layer in level.layer_instances.iter().flatten().rev() {
            let mark = self.builder.faults.mark();
            let outcome = self.read_layer(layer, level, bounds);
            self.builder.faults.end_part(mark, format_args!("layer \"{}\"", layer.identifier), outcome)?;
        }
        if self.retile {
            let end = self.builder.map.layers().len() as u32;
            (first_layer..end).try_for_each(|index| self.builder.map.retile(LayerId(index)))?;
        }
        let file = self.builder.files.absolute(self.project);
        let origin = SectionOrigin {
            file,
            place,
            written: Default::default(),
            classes: Default::default(),
            empty_groups: Vec::new(),
        };
        let section = Section {
            origin: Kept::new(origin),
            name: level.identifier.clone(),
            class: String::new(),
            bounds,
            background: level.background.as_deref().and_then(|written| written.parse().ok()),
            properties: fields::convert(&level.field_instances),
        };
        self.builder.end_section(section, bounds);
        Ok(())
    }

    fn read_layer(&mut self, raw: &schema::Layer, instance: &schema::LevelInstance, level: WorldRect) -> Result<()> {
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
        layer.seed = raw.seed.as_i64().unwrap_or(0) as u32;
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
        let shown = level.shifted(-layer.offset.vec());
        let layer = LayerInLevel { id: self.builder.add_layer(layer)?, raw, definition, level: instance, shown };

        if !(layer.has_tiles() || layer.has_rules()) {
            return Ok(());
        }
        let uid =
            raw.tileset.or(raw.override_tileset_uid).or(definition.tileset_def_uid).or(definition.auto_tileset_def_uid);
        let Some(tileset) = self.definitions.tilesets.iter().find(|tileset| Some(tileset.uid) == uid) else {
            if layer.has_tiles() {
                self.builder.faults.stale("the tileset of its tiles has been deleted");
            }
            return Ok(());
        };
        let mark = self.builder.faults.mark();
        let outcome = self.place_tiles(layer, tileset);
        self.builder.faults.end_part(mark, format_args!("tileset \"{}\"", tileset.identifier), outcome).map(drop)
    }

    fn place_tiles(&mut self, layer: LayerInLevel, tileset: &schema::Tileset) -> Result<()> {
        let LayerInLevel { id, raw, definition, shown, .. } = layer;
        // The icons that are built into the editor have none.
        let Some(file) = &tileset.rel_path else {
            if layer.has_tiles() {
                self.builder.faults.note("it has no image file, so the layer is not drawn".to_owned());
            }
            return Ok(());
        };
        if !self.sheets.contains_key(&tileset.uid) {
            let sheet = match self.builder.image(self.project, file, None) {
                Ok(image) => Ok(TilesetImage::new(self.builder, image, tileset)?),
                Err(cause) if !(layer.has_tiles() || self.retile) => {
                    self.builder.faults.note(format!("{cause}, so the layer's rules cannot run"));
                    return Ok(());
                }
                Err(cause) => self.builder.faults.lost(cause.clone()).map(|()| Err(cause))?,
            };
            self.sheets.insert(tileset.uid, sheet);
        }
        let auto = self.auto_layer(layer, tileset.uid);
        match (self.sheets.get_mut(&tileset.uid), auto) {
            (Some(Ok(_)), Some(auto)) if self.retile => self.builder.map.layer_mut(id).content.auto = Some(auto),
            (Some(Ok(sheet)), auto) => {
                let covered = tiles::place(self.builder, id, raw, definition, sheet)?;
                let cell = f64::from(raw.grid_size);
                let Layer { clip, content, grid, extent, .. } = self.builder.map.layer_mut(id);
                *clip = (shown.union(covered) != shown).then_some(shown);
                let stamps = content.stamps.list();
                let is_in_a_cell = |stamp: &Stamp| {
                    stamp.position.vec() % cell == DVec2::ZERO
                        && extent.contains(grid.cell_at(stamp.position.moved(0.5, -0.5)).vec())
                };
                let fit = sheet.side == raw.grid_size && stamps.iter().all(is_in_a_cell);
                content.auto = auto.map(|auto| AutoLayer { uncut: if fit { 0 } else { stamps.len() as u64 }, ..auto });
            }
            (Some(Err(cause)), _) if self.builder.map.layer(id).is_seen() && layer.has_tiles() => {
                self.builder.faults.needed(cause.clone())
            }
            _ => {}
        }
        Ok(())
    }

    fn auto_layer(&mut self, layer: LayerInLevel, tileset_uid: i64) -> Option<AutoLayer> {
        let LayerInLevel { raw, definition, level, shown, .. } = layer;
        let tileset = self.sheets.get(&tileset_uid)?.as_ref().ok().filter(|_| layer.has_rules())?.index;
        let cell_side = f64::from(raw.grid_size);
        let Builder { map, faults, .. } = &mut *self.builder;
        let groups = self.rules.entry([definition.uid, tileset_uid]).or_insert_with(|| {
            let read = rules::read(rules::Setting { map, tileset: &map.tilesets[tileset], definition, cell_side });
            read.inspect_err(|cause| faults.note(format!("{cause}, so the layer keeps its stored tiles"))).ok()
        });
        let field = definition
            .biome_field_uid
            .and_then(|uid| level.field_instances.iter().find(|field| field.def_uid == Some(uid)));
        let killers = level
            .layer_instances
            .iter()
            .flatten()
            .filter(|other| Some(other.layer_def_uid) == definition.auto_tiles_killed_by_other_layer_uid);
        let cells = killers.flat_map(|other| {
            other.grid_tiles.iter().map(|tile| IVec2::from(tile.px) / (other.grid_size as i32).max(1))
        });
        Some(AutoLayer {
            rules: rules::holding(groups.as_ref()?, raw, field.map(|field| &field.value)),
            source: if raw.kind == "IntGrid" { definition.uid } else { definition.auto_source_layer_def_uid? },
            tileset,
            inset: DVec2::new(definition.tile_pivot_x, definition.tile_pivot_y).clamp(DVec2::ZERO, DVec2::ONE)
                * cell_side,
            shown,
            suppressed: cells.collect(),
            uncut: 0,
        })
    }
}

impl LayerInLevel<'_> {
    fn has_tiles(&self) -> bool {
        !(self.raw.auto_layer_tiles.is_empty() && self.raw.grid_tiles.is_empty())
    }

    fn has_rules(&self) -> bool {
        self.raw.grid_tiles.is_empty()
            && self.definition.auto_rule_groups.as_array().is_some_and(|groups| !groups.is_empty())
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
    let groups = definition.int_grid_values.iter().filter_map(|entry| entry.value.zip(entry.group_uid));
    Ok(IntGrid { width: raw.columns, values, names: names.collect(), groups: groups.collect(), uid: raw.layer_def_uid })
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
