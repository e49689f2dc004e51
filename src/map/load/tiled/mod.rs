//! Tiled's formats. XML is first put into the shape of the JSON, so one schema and one reader serve both.

mod data;
mod layers;
mod objects;
mod properties;
mod schema;
mod tileset;
mod world;
mod xml;

use std::path::Path;

use glam::{DVec2, IVec2};

use super::builder::Builder;
use crate::error::{Context, bail};
use crate::map::tile_map::ENDLESS;
use crate::map::*;
use crate::{Result, text};
use layers::MapReader;
pub(super) use world::read_world;

/// Reads a document whose root is `kind`: a map, a tileset or a template.
fn parse<T: serde::de::DeserializeOwned>(content: &str, kind: &str) -> Result<T> {
    #[derive(serde::Deserialize)]
    struct Root {
        r#type: Option<String>,
    }
    let expect = |found: &str| match found {
        "map" | "tileset" | "template" | "world" if found != kind => bail!("this is a {found}, not a {kind}"),
        _ => Ok(()),
    };
    match content.trim_start().chars().next() {
        None => bail!("the file is empty"),
        Some('<') => {
            let (root, value) = xml::to_json(content)?;
            expect(&root)?;
            if root != kind {
                bail!("the root element is <{}>, not <{kind}>", text::excerpt(&root));
            }
            serde_json::from_value(value).within(format!("not a valid {kind}"))
        }
        Some('{') => {
            expect(&super::json::<Root>(content)?.r#type.unwrap_or_default())?;
            super::json(content)
        }
        Some(_) => bail!("not a {kind}: the file is neither XML nor JSON"),
    }
}

fn grid(map: &schema::Map) -> Result<Grid> {
    let axis = text::choose("stagger axis", &map.staggeraxis, [("x", Axis::X), ("y", Axis::Y), ("", Axis::Y)])?;
    let even = text::choose("stagger index", &map.staggerindex, [("even", true), ("odd", false), ("", false)])?;
    let orientations = [
        ("orthogonal", Orientation::Orthogonal),
        ("isometric", Orientation::Isometric { rows: map.height }),
        ("staggered", Orientation::Staggered { axis, even, side: 0 }),
        ("hexagonal", Orientation::Staggered { axis, even, side: map.hexsidelength }),
        ("oblique", Orientation::Oblique { skew: [map.skewx, map.skewy] }),
    ];
    let orders = [
        ("right-down", RenderOrder::RightDown),
        ("right-up", RenderOrder::RightUp),
        ("left-down", RenderOrder::LeftDown),
        ("left-up", RenderOrder::LeftUp),
        ("", RenderOrder::RightDown),
    ];
    let mut grid =
        Grid::new(text::choose("orientation", &map.orientation, orientations)?, map.tilewidth, map.tileheight);
    grid.order = text::choose("render order", &map.renderorder, orders)?;
    grid.check()?;
    Ok(grid)
}

/// Adds the map in `content` with its origin at `place`.
pub(super) fn read_map(builder: &mut Builder, path: &Path, content: &str, place: DVec2) -> Result<()> {
    let map: schema::Map = parse(content, "map")?;
    let grid = grid(&map)?;
    let extent = if map.infinite { ENDLESS } else { TileMap::checked_extent(map.width, map.height)? };
    builder.map.set_layout(grid, extent);

    let mut root = Layer::new(String::new(), grid, extent);
    root.offset = WorldPos::at(place);
    root.parallax_origin = WorldPos::at(place + DVec2::new(map.parallaxoriginx, map.parallaxoriginy));
    let hexagonal = text::same_name(&map.orientation, "hexagonal");
    let mut reader = MapReader::new(builder, path, grid, hexagonal);
    reader.claim_cells(&map.layers)?;
    reader.tilesets = reader.read_tilesets(path, map.tilesets)?;
    reader.read_layers(map.layers, &root)?;

    let cells =
        if map.infinite { reader.filled.unwrap_or(CellRect { min: IVec2::ZERO, max: IVec2::ZERO }) } else { extent };
    let bounds = grid.bounds(cells).shifted(place);
    let shifted = reader.cell_offsets.iter().map(|&offset| bounds.shifted(offset - place));
    let framed = shifted.chain(reader.pictures).fold(bounds, WorldRect::union);
    let section = Section {
        name: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
        class: map.class,
        bounds,
        background: properties::color(&map.backgroundcolor)?,
        properties: properties::convert(&map.properties)?,
    };
    builder.end_section(section, WorldRect::new(framed.min.vec().floor(), framed.max.vec().ceil()));
    Ok(())
}

/// A map's own properties, without reading any file that it refers to.
#[cfg(feature = "window")]
pub(crate) fn map_properties(content: &str) -> Result<Properties> {
    properties::convert(&parse::<schema::Map>(content, "map")?.properties)
}
