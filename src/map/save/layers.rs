//! Writes layers into their groups, taking each group's style out of its layers again.

use std::sync::Arc;

use glam::DVec2;
use rustc_hash::FxHashSet;
use serde_json::Value;

use super::properties::{self, Context};
use super::tilesets::Tilesets;
use super::{Frame, Output, put, put_unless};
use crate::Result;
use crate::map::load::tiled::layers::MODES;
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
            if written[section] == 0 {
                self.enter(Some(section), &[], None);
            }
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
        context.put(fields, class, properties, origin, self.output);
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
        for (name, wanted, inherited) in [
            ("solid", layer.solid, parent.solid),
            ("y_sort", layer.y_sort.is_some(), parent.sorted),
            ("unlit", layer.unlit, parent.unlit),
        ] {
            if (inherited || properties.flag(name).unwrap_or(false)) != wanted {
                properties.insert(name, Property::Bool(wanted));
            }
        }
        properties.set_shadow(layer.shadow, parent.shadow);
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
            && (layer.unlit || !parent.unlit)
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
                has_parallax && Some(layer.parallax_origin.vec()) != self.frame.parallax_origin,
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
