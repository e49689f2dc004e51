//! Reads a map's layers, folding each group's style into the layers inside it.

use std::path::Path;
use std::sync::Arc;

use glam::{DVec2, IVec2};
use rustc_hash::FxHashMap;

use super::objects::ObjectReader;
use super::tileset::{self, GidTable, TilesetReader};
use super::{data, properties, schema};
use crate::Result;
use crate::error::{ErrorContext, bail};
use crate::files::text;
use crate::map::load::builder::Builder;
use crate::map::*;

/// Tiled frames an infinite map by whole blocks of this many cells.
const TILED_CHUNK: i32 = 16;
/// A small repeating image is tiled up to this size, so that few quads cover a view.
const LEAST_REPEAT: u32 = 256;

/// Counts all layers' cells against the limit before any is decoded.
pub fn claim_cells(builder: &mut Builder, layers: &[schema::Layer]) -> Result<()> {
    for layer in layers {
        let whole = layer.data.is_some().then_some((layer.width, layer.height));
        for (width, height) in layer.chunks.iter().map(|chunk| (chunk.width, chunk.height)).chain(whole) {
            builder.claim_cells(width, height).within(format_args!("layer \"{}\"", layer.name))?;
        }
        claim_cells(builder, &layer.layers)?;
    }
    Ok(())
}

pub struct LayerReader<'a, 'b> {
    builder: &'a mut Builder<'b>,
    path: &'a Path,
    grid: Grid,
    hexagonal: bool,
    gids: &'a GidTable,
    objects: ObjectReader<'a>,
    cell_tiles: FxHashMap<u32, TileId>,
    /// What decides the exported rectangle: the cells in use, the tile layers' offsets and the image layers.
    pub filled: Option<CellRect>,
    pub cell_offsets: Vec<DVec2>,
    pub pictures: Vec<WorldRect>,
}

impl<'a, 'b> LayerReader<'a, 'b> {
    pub fn new(
        builder: &'a mut Builder<'b>,
        path: &'a Path,
        grid: Grid,
        hexagonal: bool,
        gids: &'a GidTable,
        tilesets: TilesetReader,
    ) -> Self {
        Self {
            builder,
            path,
            grid,
            hexagonal,
            gids,
            objects: ObjectReader::new(path, grid, gids, tilesets),
            cell_tiles: FxHashMap::default(),
            filled: None,
            cell_offsets: Vec::new(),
            pictures: Vec::new(),
        }
    }

    pub fn read_layers(&mut self, raws: Vec<schema::Layer>, parent: &Layer) -> Result<()> {
        for raw in raws {
            let label = format!("layer \"{}\"", raw.name);
            self.read_layer(raw, parent).within(label)?;
        }
        Ok(())
    }

    fn read_layer(&mut self, raw: schema::Layer, parent: &Layer) -> Result<()> {
        let mut layer = self.styled(&raw, parent)?;
        match raw.r#type.as_str() {
            "group" => {
                let properties = std::mem::take(&mut layer.properties);
                layer.groups.push(Arc::new(Group { name: raw.name, class: raw.class, properties }));
                self.read_layers(raw.layers, &layer)
            }
            "tilelayer" => self.read_cells(raw, layer),
            "objectgroup" => self.objects.read_layer(self.builder, raw, layer),
            "imagelayer" => self.read_picture(&raw, layer),
            other => {
                self.builder
                    .warn(format!("layer \"{}\" is of the unknown type \"{other}\" and is not drawn", raw.name));
                Ok(())
            }
        }
    }

    fn styled(&mut self, raw: &schema::Layer, parent: &Layer) -> Result<Layer> {
        let properties = properties::convert(&raw.properties)?;
        // Before Tiled 0.15, an image layer's offset was its x and y.
        let old = if raw.r#type == "imagelayer" { DVec2::new(raw.x, raw.y) } else { DVec2::ZERO };
        let modes = [("add", Blend::Add), ("multiply", Blend::Multiply), ("screen", Blend::Screen)];
        let modes = modes.into_iter().chain([("normal", parent.blend), ("", parent.blend)]);
        let blend = text::choose("mode", &raw.mode, modes).unwrap_or_else(|_| {
            self.builder.warn(format!("layer \"{}\": blend mode \"{}\" is drawn as normal", raw.name, raw.mode));
            Blend::Normal
        });
        Ok(Layer {
            name: raw.name.clone(),
            class: raw.class.clone(),
            visible: parent.visible && raw.visible.unwrap_or(true),
            opacity: parent.opacity * raw.opacity.unwrap_or(1.0).clamp(0.0, 1.0),
            tint: parent.tint.times(properties::color(&raw.tintcolor)?.unwrap_or(Color::WHITE)),
            blend,
            offset: WorldPos::at(
                parent.offset.vec() + DVec2::new(raw.offsetx.unwrap_or(old.x), raw.offsety.unwrap_or(old.y)),
            ),
            parallax: [
                parent.parallax[0] * raw.parallaxx.unwrap_or(1.0),
                parent.parallax[1] * raw.parallaxy.unwrap_or(1.0),
            ],
            presence: parent.presence.and(properties.presence()?),
            solid: parent.solid || properties.flag("solid")?,
            properties,
            ..parent.clone()
        })
    }

    fn read_cells(&mut self, raw: schema::Layer, layer: Layer) -> Result<()> {
        self.cell_offsets.push(layer.offset.vec());
        let infinite = layer.extent.min.x < 0;
        let id = self.builder.add_layer(layer)?;
        // An infinite layer that is empty has its <data> with no chunks in it.
        let blank = infinite && matches!(&raw.data, Some(schema::Data::Text(written)) if written.trim().is_empty());
        if raw.data.is_none() && !infinite && raw.chunks.is_empty() {
            bail!("it has no data");
        }
        let data = raw.data.filter(|_| !blank);
        let whole = schema::Chunk { x: raw.x as i32, y: raw.y as i32, width: raw.width, height: raw.height, data };
        for chunk in raw.chunks.into_iter().chain([whole]) {
            let Some(data) = chunk.data else { continue };
            let gids =
                data::decode(data, &raw.encoding, &raw.compression, chunk.width as usize * chunk.height as usize)?;
            for (row, gids) in gids.chunks(chunk.width.max(1) as usize).enumerate() {
                for (column, &gid) in gids.iter().enumerate().filter(|(_, gid)| !tileset::is_empty(**gid)) {
                    let cell = TilePos::new(chunk.x.saturating_add(column as i32), chunk.y.saturating_add(row as i32));
                    let tile = self.cell_tile(gid).within(format_args!("cell ({}, {})", cell.x, cell.y))?;
                    self.builder.map.set(id, cell, Some(tile))?;
                    let min: IVec2 = cell.vec() & !(TILED_CHUNK - 1);
                    let block = CellRect { min, max: min + (TILED_CHUNK - 1) };
                    self.filled = Some(self.filled.map_or(block, |filled| filled.union(block)));
                }
            }
        }
        Ok(())
    }

    fn cell_tile(&mut self, gid: u32) -> Result<TileId> {
        if let Some(&id) = self.cell_tiles.get(&gid) {
            return Ok(id);
        }
        let (mut tile, style) = self.gids.tile(&self.builder.map, gid, self.hexagonal)?;
        tile.size = style.fits_grid.then_some([self.grid.cell_width, self.grid.cell_height]);
        tile.keep_aspect = style.keeps_aspect;
        let id = self.builder.map.add_tile(tile)?;
        self.cell_tiles.insert(gid, id);
        Ok(id)
    }

    fn read_picture(&mut self, raw: &schema::Layer, mut layer: Layer) -> Result<()> {
        let found = tileset::picture(self.builder, self.path, &raw.image, &raw.imagedata, &raw.transparentcolor)?;
        let Some(mut picture) = found else { return self.builder.add_layer(layer).map(drop) };
        let repeats = glam::BVec2::new(raw.repeatx, raw.repeaty);
        // On an axis where it repeats, it has no edge to frame.
        let min = layer.offset.vec();
        let max = layer.offset.vec() + picture.extent().as_dvec2();
        self.pictures.push(WorldRect::new(
            DVec2::select(repeats, DVec2::INFINITY, min),
            DVec2::select(repeats, DVec2::NEG_INFINITY, max),
        ));
        let widened = |side: u32, repeat: bool| if repeat { LEAST_REPEAT.next_multiple_of(side) } else { side };
        let [width, height] = [widened(picture.width, raw.repeatx), widened(picture.height, raw.repeaty)];
        if [width, height] != picture.size() {
            let image = &self.builder.map.images[picture.image as usize];
            let tiled = Image::from_fn(width, height, |x, y| image.pixel(x % picture.width, y % picture.height))?;
            picture = self.builder.add_image(tiled)?;
        }
        layer.repeat = DVec2::select(repeats, picture.extent().as_dvec2(), DVec2::ZERO);
        let id = self.builder.add_layer(layer)?;
        self.builder.stamp_picture(id, picture)
    }
}
