//! Reads a layer's auto rules, and picks those that hold in a level.

use std::sync::Arc;

use glam::{BVec2, DVec2, IVec2, UVec2};
use serde::Deserialize;
use serde_json::Value;

use super::schema;
use crate::Result;
use crate::error::{ErrorContext, bail};
use crate::map::terrain::{Checker, Choice, Rule, Test};
use crate::map::{TileMap, Tileset};

const ANYTHING: i32 = 1_000_001;
/// A pattern names a group as its number plus 1, times this.
const GROUP_STEP: i32 = 1000;
/// The editor's largest pattern has a side of 9.
const MOST_SIDE: usize = 15;
/// How many cells from its own a rule may put a tile.
const MOST_REACH: f64 = 64.0;

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
struct WrittenGroup {
    uid: i64,
    active: Option<bool>,
    is_optional: bool,
    required_biome_values: Vec<String>,
    /// 0 if any of them will do.
    biome_requirement_mode: u8,
    rules: Vec<WrittenRule>,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
struct WrittenRule {
    uid: i64,
    active: Option<bool>,
    size: usize,
    pattern: Vec<i32>,
    tile_rects_ids: Vec<Vec<u32>>,
    /// Before LDtk 1.5.
    tile_ids: Option<Vec<u32>>,
    tile_mode: String,
    alpha: Option<f64>,
    chance: Option<f64>,
    break_on_match: Option<bool>,
    flip_x: bool,
    flip_y: bool,
    x_modulo: i16,
    y_modulo: i16,
    x_offset: i16,
    y_offset: i16,
    checker: String,
    tile_x_offset: i16,
    tile_y_offset: i16,
    tile_random_x_min: i16,
    tile_random_x_max: i16,
    tile_random_y_min: i16,
    tile_random_y_max: i16,
    pivot_x: f64,
    pivot_y: f64,
    out_of_bounds_value: Option<i32>,
    perlin_active: bool,
    perlin_seed: i32,
    perlin_scale: f64,
    perlin_octaves: f64,
}

pub struct RuleGroup {
    written: WrittenGroup,
    rules: Vec<Arc<Rule>>,
}

/// What rules are read for.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub map: &'a TileMap,
    pub tileset: &'a Tileset,
    pub definition: &'a schema::LayerDefinition,
    pub cell_side: f64,
}

pub fn read(setting: Setting) -> Result<Vec<RuleGroup>> {
    let groups = Vec::<WrittenGroup>::deserialize(&setting.definition.auto_rule_groups).within("its rules")?;
    let read_group = |mut written: WrittenGroup| {
        let active = std::mem::take(&mut written.rules).into_iter().filter(|rule| rule.active != Some(false));
        let rules = active.map(|rule| rule.read(setting).map(Arc::new).within(format_args!("rule {}", rule.uid)));
        let mut rules: Vec<Arc<Rule>> = rules.collect::<Result<_>>()?;
        rules.retain(|rule| !rule.choices.is_empty() && rule.chance > 0.0);
        Ok(RuleGroup { written, rules })
    };
    groups.into_iter().map(read_group).collect()
}

/// `biome` is the value of the level's field: a name, a list of them, or nothing.
pub fn holding(groups: &[RuleGroup], layer: &schema::Layer, biome: Option<&Value>) -> Vec<Arc<Rule>> {
    let holds = |RuleGroup { written, .. }: &&RuleGroup| {
        let has = |name: &String| {
            biome
                .is_some_and(|own| own == name || own.as_array().is_some_and(|list| list.iter().any(|own| own == name)))
        };
        let mut required = written.required_biome_values.iter();
        let in_biome = biome.is_none()
            || required.len() == 0
            || if written.biome_requirement_mode == 0 { required.any(has) } else { required.all(has) };
        in_biome
            && if written.is_optional {
                layer.optional_rules.as_array().is_some_and(|chosen| chosen.contains(&written.uid.into()))
            } else {
                written.active != Some(false)
            }
    };
    groups.iter().filter(holds).flat_map(|group| group.rules.iter().cloned()).collect()
}

impl WrittenRule {
    fn read(&self, setting: Setting) -> Result<Rule> {
        if self.size > MOST_SIDE || self.pattern.len() != self.size * self.size {
            bail!("its pattern of {} values is not a square of {}, up to {MOST_SIDE}", self.pattern.len(), self.size);
        }
        let side = self.size as i32;
        let pattern = self.pattern.iter().zip(0..).filter(|(value, _)| **value != 0).map(|(&value, index)| {
            let test = match value.saturating_abs() {
                ANYTHING => Test::Anything,
                group @ GROUP_STEP.. => Test::Group(group / GROUP_STEP - 1),
                own => Test::Value(own),
            };
            (IVec2::new(index % side, index / side) - side / 2, test, value > 0)
        });
        let pair = |x: i16, y: i16| IVec2::new(x.into(), y.into());
        let random = [
            pair(self.tile_random_x_min, self.tile_random_y_min),
            pair(self.tile_random_x_max, self.tile_random_y_max),
        ];
        let shift = random.map(|end| end + pair(self.tile_x_offset, self.tile_y_offset));
        let alpha = (self.alpha.unwrap_or(1.0) * 255.0).round() as u8;
        let is_stamp = self.tile_mode == "Stamp";
        let old = self
            .tile_ids
            .iter()
            .filter(|_| self.tile_rects_ids.is_empty())
            .flat_map(|ids| ids.chunks(if is_stamp { ids.len().max(1) } else { 1 }));
        let can_hide = shift == [IVec2::ZERO; 2] && alpha == 255;
        let choices = self.tile_rects_ids.iter().map(Vec::as_slice).chain(old).map(|ids| Choice {
            tiles: ids.iter().copied().zip(self.offsets(ids, is_stamp, setting)).collect(),
            hides: can_hide && ids.iter().any(|&id| is_opaque(setting, id)),
        });
        let choices: Vec<Choice> = choices.collect();
        let mut offsets = choices.iter().flat_map(|choice| &choice.tiles).map(|(_, offset)| *offset).chain(shift);
        if offsets.any(|offset| offset.as_dvec2().abs().max_element() > MOST_REACH * setting.cell_side) {
            bail!("it puts a tile more than {MOST_REACH} cells away");
        }
        Ok(Rule {
            uid: (self.uid as i32).into(),
            pattern: pattern.collect(),
            outside: self.out_of_bounds_value,
            chance: self.chance.unwrap_or(1.0),
            noise: self.perlin_active.then_some((
                self.perlin_seed.into(),
                self.perlin_scale,
                self.perlin_octaves as u32,
            )),
            modulo: pair(self.x_modulo, self.y_modulo).max(IVec2::ONE),
            phase: pair(self.x_offset, self.y_offset),
            checker: match self.checker.as_str() {
                "Horizontal" => Checker::Rows,
                "Vertical" => Checker::Columns,
                _ => Checker::None,
            },
            flips: BVec2::new(self.flip_x, self.flip_y),
            breaks: self.break_on_match.unwrap_or(true),
            choices,
            shift,
            alpha,
        })
    }

    /// A stamp's tiles lie as they do in the tileset, around its pivot.
    fn offsets(&self, ids: &[u32], is_stamp: bool, setting: Setting) -> impl Iterator<Item = IVec2> {
        let columns = setting.tileset.cut.map_or(1, |(_, _, [columns, _])| columns);
        let places = ids.iter().map(move |id| UVec2::new(id % columns, id / columns).as_dvec2());
        let first = places.clone().fold(DVec2::INFINITY, DVec2::min);
        let pivot = first + (places.clone().fold(first, DVec2::max) - first) * DVec2::new(self.pivot_x, self.pivot_y);
        let in_cell = DVec2::new(setting.definition.tile_pivot_x, setting.definition.tile_pivot_y);
        places.map(
            move |place| {
                if is_stamp { ((place - pivot + in_cell) * setting.cell_side).as_ivec2() } else { IVec2::ZERO }
            },
        )
    }
}

fn is_opaque(Setting { map, tileset, .. }: Setting, id: u32) -> bool {
    let pixels = tileset.source(id).and_then(|source| map.pixels(source));
    pixels.is_ok_and(|pixels| pixels.rgba().as_chunks().0.iter().all(|&[_, _, _, alpha]| alpha == 255))
}
