//! A layer of Tiled holds one kind of thing, so one of ours may become several: its picture, its cells, the tiles that are
//! stacked on those, its objects, and its other stamps.

use glam::DVec2;
use rustc_hash::FxHashSet;
use serde_json::Value;

use super::cells::Plane;
use super::layers::LayerWriter;
use super::properties::Context;
use super::{put, tilesets};
use crate::Result;
use crate::map::load::tiled::gids;
use crate::map::origin::Fields;
use crate::map::*;

/// One of the layers that a layer becomes: its type, what it holds, and its offset in the file's map.
type Part = (&'static str, Fields, DVec2);

impl LayerWriter<'_> {
    pub fn parts(&mut self, layer: &Layer, context: Context) -> Result<Vec<Part>> {
        let written = layer.origin.as_ref().map(|origin| origin.written.clone()).unwrap_or_default();
        let own_kind = written.get("type").and_then(Value::as_str).unwrap_or_default().to_owned();
        let start = |kind: &str| if own_kind == kind { written.clone() } else { Fields::new() };
        let offset = layer.offset.vec() - self.frame.origin;
        let mut parts = Vec::new();
        if own_kind == "imagelayer" {
            let mut fields = start("imagelayer");
            let shown = layer
                .stamps()
                .first()
                .map(|stamp| &self.map.images[self.map.tile(stamp.tile).texture.source.image as usize]);
            tilesets::move_image(
                &mut fields,
                context.file,
                shown.filter(|image| layer.content.is_picture && (image.edited || image.file.is_some())),
                self.output,
            )?;
            parts.push(("imagelayer", fields, offset));
        } else if let Some(clip) =
            layer.clip.filter(|clip| layer.content.is_picture && clip.width().min(clip.height()) > 0.0)
        {
            let mut fields = Fields::new();
            let corner = clip.min.vec() + offset;
            tilesets::put_image(
                &mut fields,
                &self.picture(layer, clip.shifted(corner.round() - corner))?,
                self.output,
            )?;
            parts.push(("imagelayer", fields, corner.round()));
        }

        let (planes, loose) = self.sort_tiles(layer)?;
        let is_bare = parts.is_empty() && own_kind.is_empty() && layer.objects.is_empty() && loose.is_empty();
        for (depth, plane) in planes
            .iter()
            .enumerate()
            .filter(|(depth, plane)| !plane.is_empty() || (*depth == 0 && (is_bare || own_kind == "tilelayer")))
        {
            let mut fields = if depth == 0 { start("tilelayer") } else { Fields::new() };
            plane.write(&mut fields, self.frame)?;
            parts.push(("tilelayer", fields, self.frame.placing(layer).map_or(offset, |placing| placing.offset)));
        }
        if own_kind == "objectgroup" || !layer.objects.is_empty() {
            let mut fields = start("objectgroup");
            fields.entry("draworder").or_insert("topdown".into());
            let objects = layer.objects.iter().filter_map(|object| self.object(layer, object, context).transpose());
            put(&mut fields, "objects", objects.collect::<Result<Value>>()?);
            parts.push(("objectgroup", fields, offset));
        }
        if !loose.is_empty() {
            let mut fields = Fields::new();
            put(&mut fields, "draworder", "index");
            put(&mut fields, "objects", loose.iter().map(|stamp| self.stamp(layer, stamp)).collect::<Result<Value>>()?);
            parts.push(("objectgroup", fields, offset));
        }
        if let Some(own) = parts.iter().position(|(kind, ..)| *kind == own_kind).filter(|&own| own > 0) {
            self.output.warn(format_args!(
                "layer \"{}\": its objects are now in \"{0} {}\", since it has cells too",
                layer.name,
                own + 1
            ));
        }
        Ok(parts)
    }

    /// The cells, each further depth of the stacks on them, and all that can only be a tile object.
    fn sort_tiles(&mut self, layer: &Layer) -> Result<(Vec<Plane>, Vec<Stamp>)> {
        let map = self.map;
        let placing = self.frame.placing(layer);
        let mut planes = vec![Plane::default()];
        let mut loose = Vec::new();
        let mut gids: rustc_hash::FxHashMap<TileId, Option<u32>> = Default::default();
        let mut place = |writer: &mut Self, cell: glam::IVec2, id: TileId, depth: usize| -> Result<bool> {
            let Some(cell) =
                placing.map(|placing| placing.cell(cell)).filter(|&cell| writer.frame.extent.contains(cell))
            else {
                return Ok(false);
            };
            let gid = match gids.get(&id) {
                Some(&known) => known,
                None => {
                    let flags = gids::flags(map.tile(id).flip, writer.frame.is_hexagonal())
                        .filter(|_| writer.tilesets.fits_a_cell(map.tile(id)));
                    let gid = flags
                        .map(|flags| writer.tilesets.entry(id, true, writer.output).map(|entry| entry.gid | flags))
                        .transpose()?;
                    *gids.entry(id).or_insert(gid)
                }
            };
            planes.resize_with(planes.len().max(depth + 1), Plane::default);
            Ok(gid.map(|gid| planes[depth].set(cell, gid)).is_some())
        };

        let mut chunks: Vec<_> = layer.chunks_in(tile_map::ENDLESS).map(|(_, _, part)| part).collect();
        chunks.sort_unstable_by_key(|part| (part.min.y, part.min.x));
        let mut as_objects = FxHashSet::default();
        for (cell, tile) in chunks.into_iter().flat_map(|part| map.tiles_in(layer, part)) {
            if !place(self, cell, tile, 0)? {
                as_objects.insert(cell);
                loose.push(Stamp::new(tile, WorldPos::at(layer.grid.anchor(cell))));
            }
        }
        if !loose.is_empty() {
            self.output.warn(format_args!(
                "layer \"{}\": cells that the map's grid cannot hold become tile objects",
                layer.name
            ));
        }
        let stamps = &layer.content.stamps;
        let mut stacks: Vec<_> = stamps.stacked.keys().copied().filter(|cell| !as_objects.contains(cell)).collect();
        stacks.sort_unstable_by_key(|cell| (cell.y, cell.x));
        let mut in_planes = FxHashSet::default();
        for cell in stacks {
            for ((index, stamp), depth) in stamps.stack(cell).zip(1..) {
                let fills_cell = *stamp == Stamp::new(stamp.tile, WorldPos::at(layer.grid.anchor(cell)))
                    && map.tile(stamp.tile).natural_size().as_dvec2() == layer.grid.cell_size();
                if !(fills_cell && place(self, cell, stamp.tile, depth)?) {
                    break;
                }
                in_planes.insert(index);
            }
        }
        let is_loose = |(index, stamp): &(usize, &Stamp)| {
            stamp.presence != Presence::Neither && !stamps.is_derived(*index) && !in_planes.contains(index)
        };
        loose.extend(layer.stamps().iter().enumerate().filter(is_loose).map(|(_, stamp)| *stamp));
        Ok((planes, loose))
    }

    /// What an LDtk background shows within its level. Tiled can neither scale nor crop an image layer.
    fn picture(&self, layer: &Layer, area: WorldRect) -> Result<Image> {
        Image::from_fn(area.width().round().max(1.0) as u32, area.height().round().max(1.0) as u32, |x, y| {
            let point = area.min.vec() + DVec2::new(x.into(), y.into()) + 0.5 - 1.0 / 128.0;
            let point =
                WorldPos::at(DVec2::select(layer.repeat.cmpgt(DVec2::ZERO), point.rem_euclid(layer.repeat), point));
            let colors = layer.stamps().iter().map(|stamp| self.map.color_at(stamp, point, Reality::A, 0));
            colors.max_by_key(|color| color.a).unwrap_or(Color::TRANSPARENT)
        })
    }
}
