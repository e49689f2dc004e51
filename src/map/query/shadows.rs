//! What blocks light, and the colour that it reflects.

use glam::{DAffine2, DVec2};

use super::{Blocked, Outline};
use crate::map::*;

/// Of a layer, a tile and an object, any can forbid a shadow. Otherwise any can ask for one, and else solidity decides.
pub(super) fn casts<const N: usize>(stated: [Option<bool>; N], is_solid: bool) -> bool {
    !stated.contains(&Some(false)) && (is_solid || stated.contains(&Some(true)))
}

impl TileMap {
    /// Visits at least the outlines of the cells that block light in `area`.
    pub(crate) fn visit_shadow_cells(&self, area: WorldRect, reality: Reality, mut visit: impl FnMut(&Outline)) {
        self.visit_blocking(Blocked::Light, area, reality, &mut |solid| visit(&solid.outline));
    }

    /// Visits the outlines of a layer's objects and stamps that block light, each with its stamp if it is a tile's.
    pub(crate) fn visit_loose_shadows(
        &self,
        layer: &Layer,
        reality: Reality,
        mut visit: impl FnMut(&Outline, Option<&Stamp>),
    ) {
        let stamps = &layer.content.stamps;
        for object in layer.objects.iter().filter(|object| object.visible && object.presence.includes(reality)) {
            let is_solid = layer.solid || object.properties.is_solid();
            let stated = [layer.shadow, object.properties.shadow()];
            match object.shape {
                // It has taken its tile's properties.
                Shape::Tile(_) if casts(stated, is_solid) => {
                    let serials = (object.picture.first_serial..).take(object.picture.stamps.len());
                    for stamp in serials.filter_map(|serial| Some(&stamps.list()[stamps.find(serial).ok()?])) {
                        self.outlines_of(layer, stamp, reality).for_each(|outline| visit(&outline, Some(stamp)));
                    }
                }
                Shape::Tile(_) | Shape::Point => {}
                _ if casts(stated, is_solid) && !object.is_light() => visit(&layer.outline_of(object), None),
                _ => {}
            }
        }
        // Stamps that are stacked on cells count as cells.
        if self.may_block(Blocked::Light, layer, reality) && stamps.stacked.is_empty() {
            for (index, stamp) in stamps.list().iter().enumerate() {
                if self.blocks(Blocked::Light, layer, stamp.tile, reality) && !stamps.is_derived(index) {
                    self.outlines_of(layer, stamp, reality).for_each(|outline| visit(&outline, Some(stamp)));
                }
            }
        }
    }

    /// The collision shapes of a stamp's tile, or else its rectangle.
    pub(crate) fn outlines_of(
        &self,
        layer: &Layer,
        stamp: &Stamp,
        reality: Reality,
    ) -> impl Iterator<Item = Outline<'_>> {
        let tile = self.tile(stamp.tile);
        let exists = stamp.presence.and(tile.presence).includes(reality);
        let place = DAffine2::from_mat2_translation(stamp.axes().as_dmat2(), stamp.position.vec() + layer.offset.vec());
        let mut shapes = self.shapes_of(tile, DVec2::ZERO).peekable();
        let whole = shapes.peek().is_none().then(|| {
            let anchor_from_unit = tile.anchor_from_unit(&tile.texture, tile.texture.source);
            Outline::few(WorldRect::new(DVec2::ZERO, DVec2::ONE).corners(), anchor_from_unit.as_daffine2())
        });
        shapes.chain(whole).filter(move |_| exists).map(move |outline| outline.placed(place))
    }

    /// Whether some tile asks for a shadow of its own accord.
    pub(crate) fn has_shadow_tiles(&self) -> bool {
        self.has_shadow_tiles
    }
}
