//! How a layer is shaded in one frame: the pipeline and the uniform that all its draws start from.

use glam::{DVec2, UVec2};

use super::camera::Placement;
use super::{Circle, DebugView, View};
use crate::map::{Blend, Color, Layer, Presence, WorldRect};
use crate::render::device::pipelines::{Blending, Geometry, PipelineKey};
use crate::render::device::records::DrawUniform;
use crate::render::resident::looks::{Looks, TileTraits};

/// An edge exactly on a pixel's centre goes right and down, as it does in Tiled.
const TIE_BREAK: f64 = 1.0 / 128.0;
const SUBPIXELS: f64 = 64.0;
/// A clip that cuts nothing off.
pub const UNCLIPPED: [f32; 4] = [-1e9, -1e9, 1e9, 1e9];

/// Rounds down, so that [`TIE_BREAK`] cannot carry an edge that is just short of a pixel's centre past it.
fn on_subpixel(screen: DVec2) -> DVec2 {
    (screen * SUBPIXELS + 1e-3).floor() / SUBPIXELS
}

pub struct LayerStyle {
    key: PipelineKey,
    pub uniform: DrawUniform,
    pub presence: Presence,
}

impl LayerStyle {
    /// `placement` is on the target, and `base` and `clip` in the layer.
    pub fn new(
        view: &View,
        looks: &Looks,
        layer: &Layer,
        placement: Placement,
        base: DVec2,
        clip: Option<WorldRect>,
    ) -> Self {
        let (corner, size) = view.target_area();
        let on_target = |circle: Option<Circle>, otherwise: f32| {
            circle.map_or([0.0, 0.0, otherwise, 0.0], |Circle { center, radius }| {
                let center = (view.camera.screen_from_world(center).vec() - UVec2::from(corner).as_dvec2()).as_vec2();
                [center.x, center.y, (radius * view.camera.zoom) as f32, 0.0]
            })
        };
        let overdraw = view.debug == DebugView::Overdraw;
        let filtered = placement.zoom < 1.0;
        let whole_zoom = placement.zoom.fract() == 0.0;
        let exact = placement.origin + base * placement.zoom;
        let rounded = if whole_zoom { on_subpixel(exact) } else { exact };
        let screen_of_base = rounded + if filtered { 0.0 } else { TIE_BREAK };
        let clip_on_target = clip.map_or(UNCLIPPED, |clip| {
            let [min, max] =
                [clip.min, clip.max].map(|corner| (screen_of_base + (corner.vec() - base) * placement.zoom).as_vec2());
            [min.x, min.y, max.x, max.y]
        });
        let uniform = DrawUniform {
            tint: layer.tint.premultiplied().map(|channel| channel * layer.opacity.min(1.0)),
            ripple: on_target(view.ripple, 1e9),
            lens: on_target(view.lens, -1e9),
            clip: clip_on_target,
            rounded_off: (exact - rounded).as_vec2().into(),
            sprite_steps: if whole_zoom { SUBPIXELS as f32 } else { 0.0 },
            base: base.as_ivec2().into(),
            screen_of_base: screen_of_base.as_vec2().into(),
            viewport: UVec2::from(size).as_vec2().into(),
            zoom: placement.zoom as f32,
            milliseconds: view.time.as_millis() as u32,
            atlas_texel: 1.0 / looks.atlas.side() as f32,
            overdraw: u32::from(overdraw),
            rim: 1.0,
            ..DrawUniform::default()
        };

        let blend = match if overdraw { Blend::Add } else { layer.blend } {
            Blend::Normal => Blending::Normal,
            Blend::Add => Blending::Add,
            Blend::Multiply => Blending::Multiply,
            Blend::Screen => Blending::Screen,
            _ => Blending::Apart,
        };
        let masked = overdraw || clip.is_some() || view.realities_shown() == Presence::Both;
        let tinted = layer.tint != Color::WHITE;
        let lean = looks.atlas.has_one_page() && !(masked || tinted || filtered);
        let animated = looks.animated();
        let key =
            PipelineKey { blend, masked, tinted, filtered, animated, lean, ..PipelineKey::plain(Geometry::Cells) };
        Self { key, uniform, presence: layer.presence }
    }

    /// Whether the layer's opaque pixels hide what is behind them.
    pub fn can_occlude(&self) -> bool {
        let [_, _, _, alpha] = self.uniform.tint;
        self.key.blend == Blending::Normal && alpha == 1.0 && self.uniform.clip == UNCLIPPED
    }

    /// The key for any tiles.
    pub fn key(&self, geometry: Geometry) -> PipelineKey {
        PipelineKey { geometry, ..self.key }
    }

    /// The key for tiles of which more is known.
    pub fn key_for(&self, geometry: Geometry, traits: &TileTraits) -> PipelineKey {
        let colored = !self.key.lean || traits.colored || self.uniform.tint != [1.0; 4];
        PipelineKey { colored, ..self.key(geometry) }
    }
}
