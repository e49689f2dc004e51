//! How one frame sees one layer: what of it is in view, and the uniform and pipeline that draw it.

use glam::DVec2;

use super::cover::Lattice;
use super::layer_cache::LayerFacts;
use super::looks::{Looks, Traits};
use super::pipelines::{Geometry, Key, Mix};
use super::records::Draw;
use super::{Circle, DebugView, DynamicTiles, View};
use crate::map::{Blend, CellRect, Color, Layer, Orientation, Presence, TileMap, WorldRect};

/// An edge exactly on a pixel's centre goes right and down, as it does in Tiled.
const TIE_BREAK: f64 = 1.0 / 128.0;
/// How far from its origin a layer can be looked at. Beyond it, integer positions on the GPU could wrap.
const REACH: f64 = 1e9;

/// What the planner reads.
pub struct Scene<'a> {
    pub map: &'a TileMap,
    pub facts: &'a [LayerFacts],
    pub dynamic: &'a DynamicTiles,
    pub view: &'a View,
    pub looks: &'a Looks,
}

impl Scene<'_> {
    /// The realities on screen.
    pub fn shown(&self) -> Presence {
        if self.view.ripple.is_some() || self.view.lens.is_some() {
            Presence::Both
        } else {
            Presence::Only(self.view.reality)
        }
    }
}

/// One layer as the frame sees it.
pub struct Sight<'a> {
    pub scene: &'a Scene<'a>,
    pub layer: &'a Layer,
    /// What is in view, in the layer's pixels.
    pub area: WorldRect,
    pub base: DVec2,
    pub zoom: f64,
    origin: DVec2,
    pub uniform: Draw,
}

impl<'a> Sight<'a> {
    /// `None` if nothing of the layer can show.
    pub fn new(scene: &'a Scene<'a>, layer: &'a Layer) -> Option<Self> {
        let view = scene.view;
        let (corner, size) = view.part.unwrap_or(([0; 2], view.camera.size));
        let [corner, size] = [corner, size].map(|pair| glam::UVec2::from(pair).as_dvec2());
        let mut placement = view.camera.place(layer, view.parallax);
        placement.origin -= corner;
        let area = WorldRect::new(placement.layer_from_screen(DVec2::ZERO), placement.layer_from_screen(size));
        let base = area.center().vec().floor();
        let exists = layer.presence.and(scene.shown()) != Presence::Neither;
        let reachable = placement.zoom > 0.0 && base.is_finite() && base.abs().max_element() < REACH;
        if !(layer.visible && layer.opacity > 0.0 && exists && reachable) {
            return None;
        }
        let on_screen = |circle: Option<Circle>, otherwise: f32| {
            circle.map_or([0.0, 0.0, otherwise, 0.0], |Circle { center, radius }| {
                let center = (view.camera.screen_from_world(center).vec() - corner).as_vec2();
                [center.x, center.y, (radius * view.camera.zoom) as f32, 0.0]
            })
        };
        let uniform = Draw {
            tint: layer.tint.premultiplied().map(|channel| channel * layer.opacity.min(1.0)),
            ripple: on_screen(view.ripple, 1e9),
            lens: on_screen(view.lens, -1e9),
            base: base.as_ivec2().into(),
            screen_of_base: (placement.origin
                + base * placement.zoom
                + if placement.zoom < 1.0 { 0.0 } else { TIE_BREAK })
            .as_vec2()
            .into(),
            viewport: size.as_vec2().into(),
            zoom: placement.zoom as f32,
            milliseconds: view.time.as_millis() as u32,
            atlas_texel: 1.0 / scene.looks.atlas.side() as f32,
            overdraw: u32::from(view.debug == DebugView::Overdraw),
            rim: 1.0,
            ..Draw::default()
        };
        Some(Self { scene, layer, area, base, zoom: placement.zoom, origin: placement.origin, uniform })
    }

    /// The cells from which a tile that spans `low` to `high` around its anchor can reach into view.
    pub fn cells(&self, low: DVec2, high: DVec2) -> Option<CellRect> {
        let anchors = WorldRect::new(self.area.min.vec() - high, self.area.max.vec() - low);
        self.layer.grid.cells_anchored_in(anchors).intersection(self.layer.extent)
    }

    /// Where the cells fall and which are in view, if every tile exactly fills its cell.
    pub fn aligned(&self, traits: &Traits) -> Option<(Lattice, CellRect)> {
        let grid = &self.layer.grid;
        let cell = self.layer.grid.cell_size();
        let low = traits.low.as_dvec2();
        let high = traits.high.as_dvec2();
        let fits = grid.orientation == Orientation::Orthogonal
            && traits.fills_box
            && (low, high) == (cell * DVec2::NEG_Y, cell * DVec2::X);
        Some((Lattice { origin: self.origin, cell: cell * self.zoom }, fits.then(|| self.cells(low, high))??))
    }

    /// Whether the layer's opaque pixels hide what is behind them.
    pub fn can_cover(&self) -> bool {
        self.key(Geometry::Cells).mix == Mix::Normal && self.uniform.tint[3] == 1.0
    }

    pub fn key(&self, geometry: Geometry) -> Key {
        let view = self.scene.view;
        let overdraw = view.debug == DebugView::Overdraw;
        let mix = match if overdraw { Blend::Add } else { self.layer.blend } {
            Blend::Normal => Mix::Normal,
            Blend::Add => Mix::Add,
            Blend::Multiply => Mix::Multiply,
            Blend::Screen => Mix::Screen,
        };
        let masked = overdraw || self.scene.shown() == Presence::Both;
        let tinted = self.layer.tint != Color::WHITE;
        let looks = self.scene.looks;
        let filtered = self.zoom < 1.0;
        let lean = looks.atlas.has_one_page() && !(masked || tinted || filtered);
        Key { geometry, mix, masked, tinted, filtered, animated: looks.animated(), lean, colored: true }
    }

    /// The key for tiles of which more is known.
    pub fn key_for(&self, geometry: Geometry, traits: &Traits) -> Key {
        let key = self.key(geometry);
        Key { colored: !key.lean || traits.colored || self.uniform.tint != [1.0; 4], ..key }
    }

    /// Whether these cells of an orthogonal layer reach every edge of the view.
    pub fn is_filled_by(&self, range: CellRect) -> bool {
        let size = self.layer.grid.cell_size();
        (range.min.as_dvec2() * size).cmple(self.area.min.vec()).all()
            && ((range.max + 1).as_dvec2() * size).cmpge(self.area.max.vec()).all()
    }
}
