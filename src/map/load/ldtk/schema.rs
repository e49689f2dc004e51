//! The fields of LDtk's JSON that matter here. Nearly all have defaults, since older projects lack many.

use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase", bound = "L: Deserialize<'de> + Default")]
pub struct Project<L> {
    pub defs: Definitions,
    pub world_layout: Option<String>,
    pub levels: Vec<L>,
    pub worlds: Vec<World<L>>,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase", bound = "L: Deserialize<'de> + Default")]
pub struct World<L> {
    pub identifier: String,
    pub world_layout: Option<String>,
    pub levels: Vec<L>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
pub struct Definitions {
    pub layers: Vec<LayerDefinition>,
    pub tilesets: Vec<Tileset>,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
pub struct LayerDefinition {
    pub uid: i64,
    pub parallax_factor_x: f64,
    pub parallax_factor_y: f64,
    pub parallax_scaling: Option<bool>,
    pub tile_pivot_x: f64,
    pub tile_pivot_y: f64,
    pub tileset_def_uid: Option<i64>,
    pub auto_tileset_def_uid: Option<i64>,
    pub int_grid_values: Vec<IntGridValue>,
    pub auto_source_layer_def_uid: Option<i64>,
    pub auto_tiles_killed_by_other_layer_uid: Option<i64>,
    pub biome_field_uid: Option<i64>,
    /// Read apart, so that a project whose rules are not understood still opens.
    pub auto_rule_groups: Value,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
pub struct IntGridValue {
    pub group_uid: Option<i32>,
    pub value: Option<i32>,
    pub identifier: Option<String>,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
pub struct Tileset {
    pub uid: i64,
    pub identifier: String,
    pub rel_path: Option<String>,
    pub px_wid: u32,
    pub tile_grid_size: u32,
    pub spacing: u32,
    pub padding: u32,
    pub custom_data: Vec<CustomData>,
    pub enum_tags: Vec<EnumTag>,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
pub struct CustomData {
    pub tile_id: u32,
    pub data: String,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
pub struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<u32>,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
pub struct LevelInstance {
    pub identifier: String,
    pub world_x: i32,
    pub world_y: i32,
    pub world_depth: i32,
    pub px_wid: u32,
    pub px_hei: u32,
    #[serde(rename = "__bgColor")]
    pub background: Option<String>,
    pub bg_rel_path: Option<String>,
    pub bg_pos: Option<String>,
    pub bg_pivot_x: f64,
    pub bg_pivot_y: f64,
    #[serde(rename = "__bgPos")]
    pub bg_placement: Option<BackgroundPlacement>,
    pub external_rel_path: Option<String>,
    pub field_instances: Vec<Field>,
    pub layer_instances: Option<Vec<Layer>>,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
pub struct Layer {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__cWid")]
    pub columns: u32,
    #[serde(rename = "__cHei")]
    pub rows: u32,
    #[serde(rename = "__gridSize")]
    pub grid_size: u32,
    #[serde(rename = "__opacity")]
    pub opacity: Option<f32>,
    #[serde(rename = "__pxTotalOffsetX")]
    pub total_offset_x: Option<i32>,
    #[serde(rename = "__pxTotalOffsetY")]
    pub total_offset_y: Option<i32>,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<i64>,
    pub override_tileset_uid: Option<i64>,
    pub px_offset_x: i32,
    pub px_offset_y: i32,
    pub layer_def_uid: i64,
    pub visible: Option<bool>,
    pub seed: Value,
    pub optional_rules: Value,
    pub int_grid_csv: Vec<i32>,
    /// Before LDtk 0.8.
    pub int_grid: Option<Vec<OldIntGridCell>>,
    pub auto_layer_tiles: Vec<Tile>,
    pub grid_tiles: Vec<Tile>,
    pub entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct OldIntGridCell {
    pub coord_id: usize,
    pub v: i32,
}

#[derive(Deserialize)]
pub struct Tile {
    pub px: [i32; 2],
    /// Negative if its tileset has been deleted.
    pub src: [i32; 2],
    #[serde(default)]
    pub f: u8,
    pub a: Option<f32>,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
pub struct Entity {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__pivot")]
    pub pivot: [f64; 2],
    pub iid: String,
    pub px: [f64; 2],
    pub width: f64,
    pub height: f64,
    pub field_instances: Vec<Field>,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
pub struct Field {
    pub def_uid: Option<i64>,
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__value")]
    pub value: Value,
}

#[derive(Deserialize, Clone, Copy)]
#[serde(rename_all = "camelCase")]
pub struct BackgroundPlacement {
    pub top_left_px: [f64; 2],
    pub scale: [f64; 2],
    /// The corner and size of the part of the image that shows.
    pub crop_rect: [f64; 4],
}
