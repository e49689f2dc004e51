//! Writes layers into their groups, taking each group's style out of its layers again.
//!
//! A layer of Tiled holds one kind of thing, so one of ours may become several: its picture, its cells, the tiles that are
//! stacked on those, its objects, and its other stamps.

use std::sync::Arc;

use glam::DVec2;
use rustc_hash::FxHashSet;
use serde_json::Value;

use super::cells::Plane;
use super::properties::{self, Context};
use super::tilesets::{self, Tilesets};
use super::{Frame, Output, put, put_unless};
use crate::Result;
use crate::map::load::tiled::{gids, layers::MODES};
use crate::map::origin::{Fields, LayerOrigin, Style};
use crate::map::*;

#[derive(Clone, Copy)]
enum GroupKey<'a> {
    /// One of several maps or levels.
    Section(usize),
    Own(&'a Arc<Group>),
    /// For layers that a program has sorted together.
    Sorted(u32),
}

impl PartialEq for GroupKey<'_> {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Section(one), Self::Section(other)) => one == other,
            (Self::Own(one), Self::Own(other)) => Arc::ptr_eq(one, other),
            (Self::Sorted(one), Self::Sorted(other)) => one == other,
            _ => false,
        }
    }
}

struct OpenGroup<'a> {
    key: GroupKey<'a>,
    fields: Fields,
    style: Style,
    layers: Vec<Value>,
}

pub struct LayerWriter<'a> {
    pub map: &'a TileMap,
    pub frame: &'a Frame,
    pub tilesets: Tilesets<'a>,
    pub output: &'a mut Output,
    pub next_layer_id: u64,
    pub next_object_id: u32,
    pub object_ids: FxHashSet<u32>,
    layer_ids: FxHashSet<u64>,
    /// For each section, what is added to the ids of its objects.
    first_ids: Vec<u32>,
    open: Vec<OpenGroup<'a>>,
    top: Vec<Value>,
}

/// One of the layers that a layer becomes: its type, what it holds, and its offset in the file's map.
type Part = (&'static str, Fields, DVec2);

impl<'a> LayerWriter<'a> {
    pub fn new(map: &'a TileMap, frame: &'a Frame, tilesets: Tilesets<'a>, output: &'a mut Output) -> Self {
        let stated = |key: &str| {
            map.sections
                .iter()
                .filter_map(|section| section.origin.as_ref()?.written.get(key)?.as_u64())
                .max()
                .unwrap_or(1)
                .min(i32::MAX as u64)
        };
        let mut highest = vec![0; map.sections.len().max(1)];
        let mut next_layer_id = stated("nextlayerid");
        for layer in &map.layers {
            let own = &mut highest[layer.section.min(map.sections.len().saturating_sub(1))];
            *own = layer.objects.iter().map(|object| object.id).fold(*own, u32::max);
            let origins = layer.groups.iter().map(|group| &group.origin).chain([&layer.origin]);
            let ids = origins.filter_map(|origin| origin.as_ref()?.written.get("id")?.as_u64());
            next_layer_id = ids.map(|id| id.min(i32::MAX as u64) + 1).fold(next_layer_id, u64::max);
        }
        let mut total = 0_u32;
        let mut first_ids = Vec::new();
        for own in highest {
            first_ids.push(total);
            total = total.saturating_add(own);
        }
        Self {
            map,
            frame,
            tilesets,
            output,
            next_layer_id,
            next_object_id: total.saturating_add(1).max(stated("nextobjectid") as u32),
            object_ids: FxHashSet::default(),
            layer_ids: FxHashSet::default(),
            first_ids,
            open: Vec::new(),
            top: Vec::new(),
        }
    }

    pub fn write_all(&mut self) -> Result<Vec<Value>> {
        let map = self.map;
        let mut written = vec![0; map.sections.len()];
        let mut empty_groups: Vec<_> = map
            .sections
            .iter()
            .map(|section| section.origin.iter().flat_map(|origin| &origin.empty_groups).peekable())
            .collect();
        for (index, layer) in map.layers.iter().enumerate() {
            let section = Some(layer.section).filter(|&section| layer.content.loaded && section < map.sections.len());
            let mut flush = |writer: &mut Self, up_to: usize| {
                while let Some((_, groups)) =
                    section.and_then(|section| empty_groups[section].next_if(|(before, _)| *before <= up_to))
                {
                    writer.enter(section, groups, None);
                }
            };
            flush(self, section.map_or(0, |section| written[section]));
            self.layer(index, layer, section)?;
            if let Some(own) = section {
                written[own] += 1;
                if map.layers.get(index + 1).is_none_or(|next| !next.content.loaded || next.section != own) {
                    flush(self, written[own]);
                }
            }
        }
        for (section, rest) in empty_groups.into_iter().enumerate() {
            rest.for_each(|(_, groups)| self.enter(Some(section), groups, None));
        }
        self.enter(None, &[], None);
        Ok(std::mem::take(&mut self.top))
    }

    fn context(&self, section: Option<usize>) -> Context<'a> {
        section.map_or_else(Context::default, |index| {
            Context::of(&self.map.sections[index], self.first_ids[index], self.output)
        })
    }

    fn parent_style(&self) -> Style {
        self.open.last().map_or(Style::PLAIN, |group| group.style)
    }

    fn add(&mut self, mut fields: Fields) {
        let own = fields
            .get("id")
            .and_then(Value::as_u64)
            .filter(|&id| id > 0 && id < self.next_layer_id && self.layer_ids.insert(id));
        let id = own.unwrap_or(self.next_layer_id);
        self.next_layer_id += u64::from(own.is_none());
        put(&mut fields, "id", id);
        for (key, value) in [("name", "".into()), ("opacity", 1.into()), ("visible", Value::Bool(true))] {
            fields.entry(key).or_insert(value);
        }
        self.open.last_mut().map_or(&mut self.top, |group| &mut group.layers).push(fields.into());
    }

    /// Closes and opens groups until exactly these are open.
    fn enter(&mut self, section: Option<usize>, groups: &'a [Arc<Group>], sorted: Option<u32>) {
        let outermost = section.filter(|_| self.map.sections.len() > 1).map(GroupKey::Section);
        let path: Vec<GroupKey> =
            outermost.into_iter().chain(groups.iter().map(GroupKey::Own)).chain(sorted.map(GroupKey::Sorted)).collect();
        let shared = self.open.iter().zip(&path).take_while(|(open, key)| open.key == **key).count();
        while self.open.len() > shared
            && let Some(OpenGroup { mut fields, layers, .. }) = self.open.pop()
        {
            put(&mut fields, "layers", layers);
            self.add(fields);
        }
        let context = self.context(section);
        for &key in &path[shared..] {
            let mut style = self.parent_style();
            let mut fields = Fields::new();
            put(&mut fields, "type", "group");
            match key {
                GroupKey::Section(index) => {
                    put(&mut fields, "name", self.map.sections[index].name.as_str());
                    super::describe(&self.map.sections[index], context, &mut fields, self.output);
                }
                GroupKey::Own(group) => {
                    fields.extend(group.origin.iter().flat_map(|origin| origin.written.clone()));
                    style = group.origin.as_ref().map_or(style, |origin| origin.style);
                    self.name(
                        &mut fields,
                        &group.name,
                        &group.class,
                        &group.properties,
                        group.origin.as_deref(),
                        context,
                    );
                }
                GroupKey::Sorted(_) => {
                    style.sorted = true;
                    self.name(
                        &mut fields,
                        "sorted",
                        "",
                        &Properties::from_iter([("y_sort".to_owned(), Property::Bool(true))]),
                        None,
                        context,
                    );
                }
            }
            self.open.push(OpenGroup { key, fields, style, layers: Vec::new() });
        }
    }

    fn name(
        &mut self,
        fields: &mut Fields,
        name: &str,
        class: &str,
        properties: &Properties,
        origin: Option<&LayerOrigin>,
        context: Context,
    ) {
        put(fields, "name", name);
        put_unless(fields, "class", class, "");
        let origin =
            origin.map(|origin| (&origin.properties, origin.written.get("properties").unwrap_or(&Value::Null)));
        context.put(fields, properties, origin, self.output);
    }

    fn layer(&mut self, index: usize, layer: &'a Layer, section: Option<usize>) -> Result<()> {
        let context = self.context(section);
        let parts = self.parts(layer, context)?;
        let is_sorted_by_group =
            layer.groups.last().and_then(|group| group.origin.as_ref()).is_some_and(|origin| origin.style.sorted);
        let neighbours =
            [index.wrapping_sub(1), index + 1].map(|other| self.map.layers.get(other).and_then(|other| other.y_sort));
        self.enter(
            section,
            &layer.groups,
            layer.y_sort.filter(|_| !is_sorted_by_group && (parts.len() > 1 || neighbours.contains(&layer.y_sort))),
        );

        let parent = self.parent_style();
        let mut properties = layer.properties.clone();
        let is_present = properties::set_presence(&mut properties, layer.presence, parent.presence);
        for (name, wanted, inherited) in
            [("solid", layer.solid, parent.solid), ("y_sort", layer.y_sort.is_some(), parent.sorted)]
        {
            if (inherited || properties.flag(name).unwrap_or(false)) != wanted {
                properties.insert(name, Property::Bool(wanted));
            }
        }
        if let Some(values) = &layer.int_grid {
            let rows = values
                .values
                .chunks(values.width as usize)
                .map(|row| row.iter().map(i32::to_string).collect::<Vec<_>>().join(","));
            properties.insert("int_grid", Property::Text(rows.collect::<Vec<_>>().join("\n")));
        }
        let mut style = Fields::new();
        let is_styled = put_style(&mut style, layer, parent)
            && is_present
            && (layer.solid || !parent.solid)
            && (layer.y_sort.is_some() || !parent.sorted);
        self.warn_of_losses(layer, is_styled);

        for (number, (kind, held, offset)) in parts.into_iter().enumerate() {
            let origin = layer.origin.as_deref().filter(|_| number == 0);
            let mut fields = held;
            put(&mut fields, "type", kind);
            fields.retain(|key, _| {
                !["x", "y", "visible", "opacity", "tintcolor", "parallaxx", "parallaxy", "mode"].contains(&key.as_str())
                    && (number == 0 || key != "id")
            });
            fields.extend(style.clone());
            // Tiled needs both for an image layer.
            let own = (offset - parent.offset)
                .map(|pixels| if pixels.abs() < 1e6 { (pixels * 1e9).round() / 1e9 } else { pixels });
            for (key, pixels) in [("offsetx", own.x), ("offsety", own.y)] {
                put_unless(&mut fields, key, Some(pixels).filter(|_| own != DVec2::ZERO && own.is_finite()), None);
            }
            let name = if number == 0 { layer.name.clone() } else { format!("{} {}", layer.name, number + 1) };
            let is_shared = |name: &str| number == 0 || name != "int_grid";
            let own: Properties = properties
                .iter()
                .filter(|(name, _)| is_shared(name))
                .map(|(name, value)| (name.to_owned(), value.clone()))
                .collect();
            self.name(&mut fields, &name, &layer.class, &own, origin, context);
            self.add(fields);
        }
        Ok(())
    }

    fn warn_of_losses(&mut self, layer: &Layer, is_styled: bool) {
        let has_parallax = layer.parallax != [1.0; 2];
        let losses = [
            (!is_styled, "its group's style cannot be undone for it alone"),
            (layer.material.is_some(), "a map file names no material"),
            (layer.on_screen, "Tiled cannot fix a layer to the screen"),
            (layer.parallax_scale != 1.0, "Tiled's parallax does not scale"),
            (
                has_parallax && layer.parallax_origin.vec() != self.frame.parallax_origin,
                "Tiled has one parallax origin for all layers",
            ),
            (layer.clip.is_some() && !layer.content.is_picture, "Tiled does not cut tiles off at a level's edge"),
            (
                layer.int_grid.is_some(),
                "Tiled has no IntGrid, so the values become the text property \"int_grid\", without their names",
            ),
            (layer.content.auto.is_some(), "Tiled has no auto-layer rules, so only their tiles are saved"),
            (layer.seed != 0 && layer.int_grid.is_none() && !layer.content.loaded, "Tiled keeps no seed"),
        ];
        for (_, loss) in losses.into_iter().filter(|(is_lost, _)| *is_lost) {
            self.output.warn(format_args!("layer \"{}\": {loss}", layer.name));
        }
    }

    fn parts(&mut self, layer: &Layer, context: Context) -> Result<Vec<Part>> {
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
            tilesets::move_image(&mut fields, context.file, shown.filter(|_| layer.content.is_picture), self.output)?;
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

/// Sets what a layer must state to have its style within `parent`, and says whether that is possible.
fn put_style(fields: &mut Fields, layer: &Layer, parent: Style) -> bool {
    put_unless(
        fields,
        "mode",
        MODES.iter().rfind(|(_, mode)| *mode == layer.blend).map_or("normal", |(name, _)| name),
        "normal",
    );
    let own = Style::of(layer, DVec2::ZERO);
    let loaded =
        layer.origin.as_deref().filter(|origin| Style { sorted: parent.sorted, ..origin.parent_style } == parent);
    let mut is_possible = true;
    // What has not changed stays as it was written, since a group can hide what that was.
    let mut set = |keys: &[&str], is_as_loaded: fn(&Style, &Style) -> bool, values: &[Value], fits: bool| {
        let written = loaded.filter(|origin| is_as_loaded(&origin.style, &own)).map(|origin| &origin.written);
        is_possible &= fits || written.is_some();
        for (&key, value) in keys.iter().zip(values) {
            put_unless(
                fields,
                key,
                written.map_or(value, |written| written.get(key).unwrap_or(&Value::Null)).clone(),
                Value::Null,
            );
        }
    };
    set(&["visible"], |one, other| one.visible == other.visible, &[own.visible.into()], parent.visible || !own.visible);
    let opacity = if own.opacity > 0.0 { own.opacity.min(1.0) / parent.opacity } else { 0.0 };
    set(&["opacity"], |one, other| one.opacity == other.opacity, &[opacity.min(1.0).into()], opacity <= 1.0);
    let share = |at: usize| {
        (u32::from(own.tint.bytes()[at]) * 255).div_ceil(parent.tint.bytes()[at].max(1).into()).min(255) as u8
    };
    let tint = Color::rgba(share(0), share(1), share(2), share(3));
    set(
        &["tintcolor"],
        |one, other| one.tint == other.tint,
        &[(tint != Color::WHITE).then(|| properties::color(tint)).into()],
        parent.tint.times(tint) == own.tint,
    );
    let parallax = [0, 1].map(|axis| {
        if own.parallax[axis] == parent.parallax[axis] { 1.0 } else { own.parallax[axis] / parent.parallax[axis] }
    });
    set(
        &["parallaxx", "parallaxy"],
        |one, other| one.parallax == other.parallax,
        &parallax.map(|factor| (factor != 1.0).then_some(factor).into()),
        parallax.iter().all(|factor| factor.is_finite()),
    );
    is_possible
}
