//! Reads a tileset's terrain sets, after bringing the forms from before Tiled 1.5 into today's.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::super::classes::Classes;
use crate::files::text;
use crate::map::origin::Fields;
use crate::map::terrain::{TerrainKind, TerrainSet, Transformations};
use crate::map::{Color, Terrain};

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// From a list, or from the text that XML has in its place.
fn numbers(value: &Value) -> Vec<Option<u64>> {
    match value.as_str().map(str::trim) {
        Some(written) if let Some(digits) = written.strip_prefix("0x") => {
            let bits = u64::from_str_radix(digits, 16).unwrap_or(0);
            (0..8).map(|index| Some(bits >> (index * 4) & 15)).collect()
        }
        Some(written) => written.split(',').map(|number| number.trim().parse().ok()).collect(),
        None => list(value).iter().map(Value::as_u64).collect(),
    }
}

/// Leaves a tileset's fields with all its terrain sets in `wangsets`, as Tiled writes them in JSON today.
pub fn modernise(tileset: &mut Fields, tiles: &mut [Value]) {
    let mut sets = list(&tileset.remove("wangsets").unwrap_or_default()).to_vec();
    sets.retain(Value::is_object);
    for set in sets.iter_mut().filter_map(Value::as_object_mut) {
        let [edges, corners] =
            ["edgecolors", "cornercolors"].map(|key| list(&set.remove(key).unwrap_or_default()).to_vec());
        if edges.len() + corners.len() > 0 {
            let kind = if edges.is_empty() {
                "corner"
            } else if corners.is_empty() {
                "edge"
            } else {
                "mixed"
            };
            set.extend([
                ("type".to_owned(), kind.into()),
                ("colors".to_owned(), [&edges[..], &corners].concat().into()),
            ]);
        }
        let is_plain = |tile: &&Value| ["hflip", "vflip", "dflip"].iter().all(|&flip| tile[flip] != true);
        let wang_tiles = list(set.get("wangtiles").unwrap_or(&Value::Null)).iter().filter(is_plain).map(|tile| {
            let points = numbers(&tile["wangid"]).into_iter().map(|number| number.unwrap_or(0).min(255)).zip(0..);
            let points = points
                .map(|(number, index)| if index % 2 == 1 && number > 0 { number + edges.len() as u64 } else { number });
            json!({ "tileid": tile["tileid"], "wangid": points.collect::<Vec<_>>() })
        });
        set.insert("wangtiles".to_owned(), wang_tiles.collect());
    }
    let wang_tile = |tile: &mut Value| {
        let corners = numbers(&tile.as_object_mut()?.remove("terrain")?);
        let [top_left, top_right, bottom_left, bottom_right] =
            <[_; 4]>::try_from(corners).ok()?.map(|index| index.map_or(0, |index| index.min(254) + 1));
        Some(json!({ "tileid": tile["id"], "wangid": [0, top_right, 0, bottom_right, 0, bottom_left, 0, top_left] }))
    };
    let wang_tiles: Vec<Value> = tiles.iter_mut().filter_map(wang_tile).collect();
    if let Some(Value::Array(mut colors)) = tileset.remove("terrains") {
        colors.retain(Value::is_object);
        for (color, shade) in colors.iter_mut().zip(["#ff0000", "#00ff00", "#0000ff", "#ff7700"].into_iter().cycle()) {
            color["color"] = shade.into();
            color["probability"] = 1.into();
        }
        sets.push(
            json!({ "name": "Terrains", "type": "corner", "tile": -1, "colors": colors, "wangtiles": wang_tiles }),
        );
    }
    tileset.extend((!sets.is_empty()).then(|| ("wangsets".to_owned(), sets.into())));
}

/// `exists` says whether the tileset has a picture for an id.
pub fn read(tileset: &Fields, tiles: &[Value], classes: &Classes, exists: impl Fn(u32) -> bool) -> Vec<TerrainSet> {
    let [sets, allowed] = ["wangsets", "transformations"].map(|key| tileset.get(key).unwrap_or(&Value::Null));
    let [horizontal, vertical, rotate, prefer_plain] =
        ["hflip", "vflip", "rotate", "preferuntransformed"].map(|key| allowed[key] == true);
    let probabilities: HashMap<u64, f64> =
        tiles.iter().filter_map(|tile| tile["id"].as_u64().zip(tile["probability"].as_f64())).collect();
    let text_of = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let read_set = |set: &Value| {
        let kinds = [("corner", TerrainKind::Corner), ("edge", TerrainKind::Edge)];
        let kind = text::choose("type", &text_of(&set["type"]), kinds).unwrap_or(TerrainKind::Mixed);
        let terrains = list(&set["colors"]).iter().map(|color| Terrain {
            name: text_of(&color["name"]),
            set: text_of(&set["name"]),
            color: text_of(&color["color"]).parse().unwrap_or(Color::WHITE),
            properties: classes.completed(
                classes.convert(&color["properties"]),
                &text_of(&color["class"]),
                "wangcolor",
            ),
            probability: color["probability"].as_f64().unwrap_or(1.0),
        });
        let tiles = list(&set["wangtiles"]).iter().filter_map(|tile| {
            let id = u32::try_from(tile["tileid"].as_u64()?).ok().filter(|&id| exists(id))?;
            let points =
                <[_; 8]>::try_from(numbers(&tile["wangid"])).ok()?.map(|number| number.unwrap_or(0).min(255) as u8);
            Some((id, points, probabilities.get(&id.into()).copied().unwrap_or(1.0)))
        });
        TerrainSet::new(kind, terrains.collect(), tiles, Transformations { horizontal, vertical, rotate, prefer_plain })
    };
    list(sets).iter().map(read_set).collect()
}
