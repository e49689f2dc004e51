//! Reads one map: its grid, its tilesets and layers, and the rectangle that Tiled exports.

use std::path::Path;
use std::sync::Arc;

use glam::{DVec2, IVec2};

use super::classes::{self, Classes};
use super::document::parse;
use super::layers::{self, Framing, LayerReader};
use super::objects::ObjectReader;
use super::schema;
use super::templates::TemplateReader;
use super::tileset::TilesetReader;
use crate::Result;
use crate::files::text;
use crate::map::load::builder::Builder;
use crate::map::load::faults::Severity;
use crate::map::load::typeset::Typesetter;
use crate::map::origin::{Kept, SectionOrigin, fields_of};
use crate::map::tile_map::ENDLESS;
use crate::map::*;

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

/// Reads maps, and what they share only once.
pub struct MapReader {
    classes: Arc<Classes>,
    templates: TemplateReader,
    typesetter: Typesetter,
}

impl MapReader {
    /// A reader for the map or world at `path`. Without its project, a map still opens in Tiled.
    pub fn new(builder: &mut Builder, path: &Path, project: Option<&Path>) -> Self {
        let classes = Arc::new(Classes::of_project(builder, path, project).unwrap_or_else(|cause| {
            builder
                .faults
                .add(Severity::Lost, cause.advising("until this project is mended, classes have no defaults"));
            Classes::default()
        }));
        let templates = TemplateReader::new(TilesetReader::new(classes.clone()));
        Self { classes, templates, typesetter: Typesetter::default() }
    }

    /// Readies it to read into another map.
    pub fn forget_tilesets(&mut self) {
        self.templates = TemplateReader::new(TilesetReader::new(self.classes.clone()));
    }

    /// Adds the map in `content` with its origin at `place`.
    pub fn read(&mut self, builder: &mut Builder, path: &Path, content: &str, place: DVec2) -> Result<()> {
        let map: schema::Map = parse(content, "map")?;
        let grid = grid(&map)?;
        let extent = if map.infinite { ENDLESS } else { TileMap::checked_extent(map.width, map.height)? };
        builder.map.set_grid(grid, extent);

        let mut root = Layer::new(String::new(), grid, extent);
        root.offset = WorldPos::at(place);
        root.parallax_origin = WorldPos::at(place + DVec2::new(map.parallaxoriginx, map.parallaxoriginy));
        let hexagonal = text::same_name(&map.orientation, "hexagonal");
        let written = fields_of(&map);
        let first_layer = builder.map.layers().len();
        layers::claim_cells(builder, &map.layers)?;
        let Self { classes, templates, typesetter } = self;
        let gids = &templates.tilesets.read_all(builder, path, map.tilesets)?;
        let objects = ObjectReader { path, grid, gids, classes, templates, typesetter };
        let mut reader =
            LayerReader { builder, objects, hexagonal, framing: Framing::default(), place, empty_groups: Vec::new() };
        reader.read_layers(map.layers, &root)?;
        let empty_groups =
            reader.empty_groups.into_iter().map(|(before, groups)| (before - first_layer, groups)).collect();
        let Framing { filled, cell_offsets, pictures } = reader.framing;

        let cells =
            if map.infinite { filled.unwrap_or(CellRect { min: IVec2::ZERO, max: IVec2::ZERO }) } else { extent };
        let bounds = grid.bounds(cells).shifted(place);
        // The offsets of tile layers widen the frame after the pictures have.
        let whole = pictures.into_iter().fold(bounds, WorldRect::union);
        let whole = WorldRect::new(whole.min.vec().floor(), whole.max.vec().ceil());
        let framed = cell_offsets.iter().map(|&offset| whole.shifted(offset - place)).fold(whole, WorldRect::union);
        let section = Section {
            name: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            bounds,
            background: classes::color(&map.backgroundcolor).unwrap_or_default(),
            properties: classes.completed(classes.convert(&map.properties), &map.class, "map"),
            class: map.class,
            origin: Kept::new(SectionOrigin {
                file: builder.files.absolute(path),
                place,
                written,
                classes: classes.clone(),
                empty_groups,
            }),
        };
        builder.end_section(section, WorldRect::new(framed.min.vec().floor(), framed.max.vec().ceil()));
        Ok(())
    }
}

/// The size of the cells that a map states.
pub fn pixel_size(content: &str) -> Result<DVec2> {
    let map: schema::Map = parse(content, "map")?;
    let bounds = grid(&map)?.bounds(TileMap::checked_extent(map.width, map.height)?);
    Ok(bounds.max.vec() - bounds.min.vec())
}

/// A map's own properties, without reading any file that it refers to.
pub fn map_properties(content: &str) -> Result<Properties> {
    Ok(Classes::default().convert(&parse::<schema::Map>(content, "map")?.properties))
}
