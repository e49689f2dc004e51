//! Reads a map's layers, folding each group's style into the layers inside it.

use std::sync::Arc;

use glam::{BVec2, DVec2, Vec2};

use super::cells::CellReader;
use super::objects::ObjectReader;
use super::tileset::{self, Picture};
use super::{classes, schema};
use crate::Result;
use crate::error::ErrorContext;
use crate::files::text;
use crate::map::load::builder::Builder;
use crate::map::origin::{Kept, LayerOrigin, Style, fields_of};
use crate::map::*;

pub const MODES: [(&str, Blend); 14] = [
    ("", Blend::Normal),
    ("normal", Blend::Normal),
    ("add", Blend::Add),
    ("multiply", Blend::Multiply),
    ("screen", Blend::Screen),
    ("overlay", Blend::Overlay),
    ("darken", Blend::Darken),
    ("lighten", Blend::Lighten),
    ("color-dodge", Blend::ColorDodge),
    ("color-burn", Blend::ColorBurn),
    ("hard-light", Blend::HardLight),
    ("soft-light", Blend::SoftLight),
    ("difference", Blend::Difference),
    ("exclusion", Blend::Exclusion),
];

/// Counts all layers' cells against the limit before any is decoded.
pub(super) fn claim_cells(builder: &mut Builder, layers: &[schema::Layer]) -> Result<()> {
    for layer in layers {
        let whole = layer.data.is_some().then_some((layer.width, layer.height));
        for (width, height) in layer.chunks.iter().map(|chunk| (chunk.width, chunk.height)).chain(whole) {
            builder.claim_cells(width, height).within(format_args!("layer \"{}\"", layer.name))?;
        }
        claim_cells(builder, &layer.layers)?;
    }
    Ok(())
}

/// What decides the exported rectangle: the cells in use, the tile layers' offsets and the image layers.
#[derive(Default)]
pub struct Framing {
    pub filled: Option<CellRect>,
    pub cell_offsets: Vec<DVec2>,
    pub pictures: Vec<WorldRect>,
}

pub(super) struct LayerReader<'a, 'b> {
    pub builder: &'a mut Builder<'b>,
    pub objects: ObjectReader<'a>,
    pub hexagonal: bool,
    pub framing: Framing,
    /// Where the map's origin lies.
    pub place: DVec2,
    /// Each with the number of layers that the whole map had before it.
    pub empty_groups: Vec<(usize, Vec<Arc<Group>>)>,
}

impl LayerReader<'_, '_> {
    pub fn read_layers(&mut self, raws: Vec<schema::Layer>, parent: &Layer) -> Result<()> {
        for raw in raws {
            let label = format!("layer \"{}\"", raw.name);
            let mark = self.builder.faults.mark();
            let outcome = self.read_layer(raw, parent);
            self.builder.faults.end_part(mark, label, outcome)?;
        }
        Ok(())
    }

    fn read_layer(&mut self, raw: schema::Layer, parent: &Layer) -> Result<()> {
        let mut layer = self.styled(&raw, parent);
        let [style, parent_style] = [&layer, parent].map(|layer| Style::of(layer, self.place));
        layer.origin = Kept::new(LayerOrigin {
            written: fields_of(&raw),
            properties: layer.properties.clone(),
            style,
            parent_style,
        });
        match raw.r#type.as_str() {
            "group" => {
                let properties = std::mem::take(&mut layer.properties);
                layer.groups.push(Arc::new(Group {
                    name: raw.name,
                    class: raw.class,
                    properties,
                    origin: layer.origin.clone(),
                }));
                if raw.layers.is_empty() {
                    self.empty_groups.push((self.builder.map.layers().len(), layer.groups.clone()));
                }
                self.read_layers(raw.layers, &layer)
            }
            "tilelayer" => self.read_cells(raw, layer),
            "objectgroup" => self.objects.read_layer(self.builder, raw, layer),
            "imagelayer" => self.read_picture(&raw, layer),
            other => {
                self.builder.faults.note(format!("it is of the unknown type \"{other}\" and is not drawn"));
                Ok(())
            }
        }
    }

    /// A mistake in a layer's style does not hide the faults of what it holds.
    fn styled(&mut self, raw: &schema::Layer, parent: &Layer) -> Layer {
        let faults = &mut *self.builder.faults;
        let project = self.objects.classes;
        let properties = project.completed(project.convert(&raw.properties), &raw.class, "layer");
        // Before Tiled 0.15, an image layer's offset was its x and y.
        let old = if raw.r#type == "imagelayer" { DVec2::new(raw.x, raw.y) } else { DVec2::ZERO };
        // Unlike the rest of its style, a group's mode does nothing to its layers.
        let blend = text::choose("mode", &raw.mode, MODES).unwrap_or_else(|_| {
            faults.note(format!("the unknown blend mode \"{}\" is drawn as normal", text::excerpt(&raw.mode)));
            Blend::Normal
        });
        let tint = faults.or_default(classes::color(&raw.tintcolor).within("tint"));
        let is_sorted = properties.flag("y_sort").unwrap_or_else(|cause| {
            faults.note(format!("{cause}, so it is not sorted"));
            false
        });
        Layer {
            // The index of its first layer tells a list from its neighbours.
            y_sort: parent.y_sort.or(is_sorted.then_some(self.builder.map.layers().len() as u32)),
            name: raw.name.clone(),
            class: raw.class.clone(),
            visible: parent.visible && raw.visible.unwrap_or(true),
            opacity: parent.opacity * raw.opacity.unwrap_or(1.0).clamp(0.0, 1.0),
            tint: parent.tint.times(tint.unwrap_or(Color::WHITE)),
            blend,
            offset: WorldPos::at(
                parent.offset.vec() + DVec2::new(raw.offsetx.unwrap_or(old.x), raw.offsety.unwrap_or(old.y)),
            ),
            parallax: [
                parent.parallax[0] * raw.parallaxx.unwrap_or(1.0),
                parent.parallax[1] * raw.parallaxy.unwrap_or(1.0),
            ],
            presence: parent.presence.and(faults.or_default(properties.presence())),
            solid: parent.solid || properties.is_solid(),
            shadow: properties.shadow().or(parent.shadow),
            unlit: parent.unlit || properties.flag("unlit").unwrap_or(false),
            properties,
            ..parent.clone()
        }
    }

    fn read_cells(&mut self, raw: schema::Layer, layer: Layer) -> Result<()> {
        self.framing.cell_offsets.push(layer.offset.vec());
        let id = self.builder.add_layer(layer)?;
        let filled = CellReader::new(self.builder, id, self.objects.gids, self.hexagonal).read(raw)?;
        self.framing.filled = self.framing.filled.into_iter().chain(filled).reduce(CellRect::union);
        Ok(())
    }

    fn read_picture(&mut self, raw: &schema::Layer, layer: Layer) -> Result<()> {
        let found =
            tileset::picture(self.builder, self.objects.path, &raw.image, &raw.imagedata, &raw.transparentcolor)?;
        let picture = if let Picture::Found(picture) = found { Some(picture) } else { None };
        let repeats = BVec2::new(raw.repeatx, raw.repeaty);
        // On an axis where it repeats, it has no edge to frame.
        let min = layer.offset.vec();
        let max = layer.offset.vec() + picture.map_or(Vec2::ZERO, Source::extent).as_dvec2();
        self.framing.pictures.push(WorldRect::new(
            DVec2::select(repeats, DVec2::INFINITY, min),
            DVec2::select(repeats, DVec2::NEG_INFINITY, max),
        ));
        match picture {
            Some(picture) => self.builder.add_picture_layer(layer, picture, Vec2::ONE, repeats),
            None => self.builder.add_layer(layer).map(drop),
        }
    }
}
