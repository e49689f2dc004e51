//! The fields of Tiled's JSON format that matter here, under Tiled's names. What an element holds is not
//! serialised, since saving takes that from the map.

use serde::de::{self, Deserializer, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::map::origin::Fields;

#[derive(Deserialize, Serialize, Default)]
#[serde(default)]
pub struct Map {
    pub class: String,
    pub orientation: String,
    pub renderorder: String,
    pub width: u32,
    pub height: u32,
    pub tilewidth: u32,
    pub tileheight: u32,
    pub infinite: bool,
    pub hexsidelength: u32,
    pub staggeraxis: String,
    pub staggerindex: String,
    pub skewx: i32,
    pub skewy: i32,
    pub parallaxoriginx: f64,
    pub parallaxoriginy: f64,
    pub backgroundcolor: String,
    #[serde(skip_serializing)]
    pub tilesets: Vec<Tileset>,
    #[serde(skip_serializing)]
    pub layers: Vec<Layer>,
    pub properties: Value,
    /// What only saving needs.
    #[serde(flatten)]
    pub rest: Fields,
}

#[derive(Deserialize, Serialize, Default)]
#[serde(default)]
pub struct Layer {
    pub r#type: String,
    pub name: String,
    pub class: String,
    pub visible: Option<bool>,
    pub opacity: Option<f32>,
    pub tintcolor: String,
    pub mode: String,
    pub x: f64,
    pub y: f64,
    pub offsetx: Option<f64>,
    pub offsety: Option<f64>,
    pub parallaxx: Option<f64>,
    pub parallaxy: Option<f64>,
    pub properties: Value,
    pub width: u32,
    pub height: u32,
    pub encoding: String,
    pub compression: String,
    #[serde(skip_serializing)]
    pub data: Option<Data>,
    #[serde(skip_serializing)]
    pub chunks: Vec<Chunk>,
    pub draworder: String,
    #[serde(skip_serializing)]
    pub objects: Vec<Object>,
    pub image: String,
    pub imagedata: String,
    pub transparentcolor: String,
    pub repeatx: bool,
    pub repeaty: bool,
    #[serde(skip_serializing)]
    pub layers: Vec<Layer>,
    /// What only saving needs.
    #[serde(flatten)]
    pub rest: Fields,
}

#[derive(Deserialize, Default)]
#[serde(default)]
pub struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    pub data: Option<Data>,
}

/// A block of cells: global tile ids, or text in the layer's encoding.
pub enum Data {
    Ids(Vec<u32>),
    Text(String),
}

/// Written out because an untagged enum would first buffer 32 bytes for each cell.
impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;
        impl<'de> Visitor<'de> for Either {
            type Value = Data;

            fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                formatter.write_str("a list of tile ids or a string")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Data, E> {
                Ok(Data::Text(text.to_owned()))
            }

            fn visit_string<E: de::Error>(self, text: String) -> Result<Data, E> {
                Ok(Data::Text(text))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, ids: A) -> Result<Data, A::Error> {
                Vec::deserialize(de::value::SeqAccessDeserializer::new(ids)).map(Data::Ids)
            }
        }
        deserializer.deserialize_any(Either)
    }
}

/// What an object leaves out comes from its template.
#[derive(Deserialize, Serialize, Default, Clone)]
#[serde(default)]
pub struct Object {
    pub id: u32,
    pub template: Option<String>,
    pub name: Option<String>,
    pub r#type: Option<String>,
    pub class: Option<String>,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub rotation: Option<f64>,
    pub opacity: Option<f32>,
    pub visible: Option<bool>,
    pub gid: Option<u32>,
    pub ellipse: bool,
    pub capsule: bool,
    pub point: bool,
    pub polygon: Option<Vec<Point>>,
    pub polyline: Option<Vec<Point>>,
    pub text: Option<Text>,
    pub properties: Value,
}

#[derive(Deserialize, Serialize, Default, Clone, Copy)]
#[serde(default)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

#[derive(Deserialize, Serialize, Default, Clone)]
#[serde(default)]
pub struct Text {
    pub text: String,
    pub fontfamily: String,
    pub pixelsize: Option<f32>,
    pub color: String,
    pub wrap: bool,
    pub bold: bool,
    pub italic: bool,
    pub underline: bool,
    pub strikeout: bool,
    pub kerning: Option<bool>,
    pub halign: String,
    pub valign: String,
}

#[derive(Deserialize, Default)]
#[serde(default)]
pub struct Template {
    /// One tileset in JSON, a list in XML.
    pub tileset: Option<Tileset>,
    pub tilesets: Vec<Tileset>,
    pub object: Option<Object>,
}

#[derive(Deserialize, Serialize, Default)]
#[serde(default)]
pub struct Tileset {
    pub firstgid: u32,
    pub source: Option<String>,
    pub name: String,
    pub class: String,
    pub tilewidth: u32,
    pub tileheight: u32,
    pub margin: u32,
    pub spacing: u32,
    pub image: String,
    pub imagedata: String,
    pub transparentcolor: String,
    pub tileoffset: Point,
    pub objectalignment: String,
    pub tilerendersize: String,
    pub fillmode: String,
    /// A list, or before Tiled 1.2 an object keyed by id.
    pub tiles: Value,
    /// Before Tiled 1.2: each tile's properties, keyed by id.
    pub tileproperties: Fields,
    pub properties: Value,
    /// What only saving needs.
    #[serde(flatten)]
    pub rest: Fields,
}

#[derive(Deserialize, Default)]
#[serde(default)]
pub struct Tile {
    pub id: u32,
    pub r#type: String,
    pub class: String,
    pub image: String,
    pub imagedata: String,
    pub transparentcolor: String,
    pub x: u32,
    pub y: u32,
    pub width: Option<u32>,
    pub height: Option<u32>,
    pub animation: Vec<Frame>,
    pub objectgroup: Option<Layer>,
    pub properties: Value,
}

#[derive(Deserialize)]
pub struct Frame {
    pub tileid: u32,
    pub duration: u32,
}

#[derive(Deserialize, Default)]
#[serde(default)]
pub struct World {
    pub maps: Vec<WorldMap>,
    pub patterns: Vec<WorldPattern>,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
pub struct WorldMap {
    pub file_name: String,
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
pub struct WorldPattern {
    pub regexp: String,
    pub multiplier_x: Option<f64>,
    pub multiplier_y: Option<f64>,
    pub map_width: Option<f64>,
    pub map_height: Option<f64>,
    pub offset_x: f64,
    pub offset_y: f64,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
pub struct Project {
    pub property_types: Vec<PropertyType>,
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
pub struct PropertyType {
    pub name: String,
    pub r#type: String,
    pub use_as: Vec<String>,
    pub members: Vec<Value>,
}
