//! How a layer is shaded in one frame: the pipeline and the uniform that all its draws start from.

use glam::{DVec2, UVec2};

use super::camera::Placement;
use super::visibility::FrameInputs;
use super::{Circle, DebugView};
use crate::map::{Blend, Color, Layer, MaterialId, Presence, TileMap, WorldRect};
use crate::render::device::pipelines::{Blending, Geometry, PipelineKey, Shading};
use crate::render::device::records::DrawUniform;
use crate::render::light::{self, LightGrid};
use crate::render::resident::looks::Needs;

/// An edge exactly on a pixel's centre goes right and down, as it does in Tiled.
const TIE_BREAK: f64 = 1.0 / 128.0;
const SUBPIXELS: f64 = 64.0;
/// A clip that cuts nothing off.
const UNCLIPPED: [f32; 4] = [-1e9, -1e9, 1e9, 1e9];

/// Rounds down, so that [`TIE_BREAK`] cannot carry an edge that is just short of a pixel's centre past it.
fn on_subpixel(screen: DVec2) -> DVec2 {
    (screen * SUBPIXELS + 1e-3).floor() / SUBPIXELS
}

#[derive(Clone, Copy, PartialEq)]
pub struct LayerStyle {
    key: PipelineKey,
    /// Whether its layer is, whatever its mode.
    lit: bool,
    pub mode: Blend,
    pub material: Option<MaterialId>,
    pub uniform: DrawUniform,
    pub presence: Presence,
}

impl LayerStyle {
    /// `placement` is on the target, and `base` and `clip` in the layer.
    pub fn new(
        FrameInputs { map, resident, view, .. }: FrameInputs,
        layer: &Layer,
        placement: Placement,
        base: DVec2,
        clip: Option<WorldRect>,
    ) -> Self {
        let looks = &resident.looks;
        let (corner, size) = view.target_area();
        let on_target = |circle: Option<Circle>, otherwise: f32| {
            circle.map_or([0.0, 0.0, otherwise, 0.0], |Circle { center, radius }| {
                let center = (view.camera.screen_from_world(center).vec() - UVec2::from(corner).as_dvec2()).as_vec2();
                [center.x, center.y, (radius * view.camera.zoom) as f32, 0.0]
            })
        };
        let overdraw = view.debug == DebugView::Overdraw;
        let light = LightGrid::of(view).filter(|_| !(layer.unlit || layer.on_screen || overdraw));
        let filtered = placement.zoom < 1.0;
        let whole_zoom = placement.zoom.fract() == 0.0 && placement.turn.element_product() == 0.0;
        let exact = placement.screen_from_layer(base);
        let rounded = if whole_zoom { on_subpixel(exact) } else { exact };
        let screen_of_base = rounded + if filtered { 0.0 } else { TIE_BREAK };
        let clip_from_base = clip.map_or(UNCLIPPED, |clip| {
            let [min, max] = [clip.min, clip.max].map(|corner| ((corner.vec() - base) * placement.zoom).as_vec2());
            [min.x, min.y, max.x, max.y]
        });
        let uniform = DrawUniform {
            tint: layer.tint.premultiplied().map(|channel| channel * layer.opacity.min(1.0)),
            ripple: on_target(view.ripple, 1e9),
            lens: on_target(view.lens, -1e9),
            clip: clip_from_base,
            rounded_off: (exact - rounded).as_vec2().into(),
            sprite_steps: if whole_zoom { SUBPIXELS as f32 } else { 0.0 },
            base: base.as_ivec2().into(),
            screen_of_base: screen_of_base.as_vec2().into(),
            viewport: UVec2::from(size).as_vec2().into(),
            turn: placement.turn.as_vec2().into(),
            world_of_base: (base + layer.offset.vec()).as_vec2().into(),
            screen_corner: UVec2::from(corner).as_vec2().into(),
            zoom: placement.zoom as f32,
            milliseconds: view.time.as_millis() as u32,
            atlas_texel: 1.0 / looks.atlas.side() as f32,
            overdraw: u32::from(overdraw),
            rim: f32::from(!layer.on_screen),
            light: light.map(|grid| grid.placement(view, light::planes(looks))).unwrap_or_default(),
            ..DrawUniform::default()
        };

        let masked = overdraw || clip.is_some() || view.realities_shown() == Presence::Both;
        let tinted = layer.tint != Color::WHITE;
        let lean = !(masked || filtered);
        let animated = looks.animated();
        let key = PipelineKey { masked, tinted, filtered, animated, lean, ..PipelineKey::plain(Geometry::Cells) };
        let style =
            Self { key, lit: light.is_some(), mode: layer.blend, material: None, uniform, presence: layer.presence };
        style.with(map, Some(layer.blend), layer.material)
    }

    /// The same style with another mode or material, where one is given.
    pub fn with(mut self, map: &TileMap, mode: Option<Blend>, material: Option<MaterialId>) -> Self {
        self.mode = mode.unwrap_or(self.mode);
        self.key.blend = match if self.uniform.overdraw == 1 { Blend::Add } else { self.mode } {
            Blend::Normal => Blending::Normal,
            Blend::Add => Blending::Add,
            Blend::Multiply => Blending::Multiply,
            Blend::Screen => Blending::Screen,
            _ => Blending::Apart,
        };
        // The other modes only change what is behind them, which has its light already.
        self.key.lit = self.lit && matches!(self.mode, Blend::Normal | Blend::Add | Blend::Screen);
        if let Some(id) = material {
            self.material = material;
            self.key = self.key.shaded(Shading::Material(map.materials[id.index()].program.serial));
        }
        self
    }

    /// The style of the layer's dynamic tiles. Those that are fixed to the view are an interface, and not in the world
    /// that the circles light.
    pub fn for_dynamic(mut self, layer: &Layer) -> Self {
        self.uniform.rim *= f32::from(layer.parallax != [0.0; 2]);
        self.uniform.clip = UNCLIPPED;
        self
    }

    pub fn is_apart(&self) -> bool {
        self.key.blend == Blending::Apart
    }

    /// Whether the layer's opaque pixels hide what is behind them.
    pub fn can_occlude(&self) -> bool {
        let [_, _, _, alpha] = self.uniform.tint;
        self.key.blend == Blending::Normal && self.material.is_none() && alpha == 1.0 && self.uniform.clip == UNCLIPPED
    }

    /// The key and the uniform for tiles with these needs.
    pub fn draw_of(&self, geometry: Geometry, needs: Needs) -> (PipelineKey, DrawUniform) {
        // Only translucent pixels tell Tiled's tint from a plain product, and filtering makes some.
        let tinted = self.key.tinted && (self.key.filtered || needs.has(Needs::TRANSLUCENCY));
        let lean = self.key.lean && !tinted && !self.key.lit && !needs.has(Needs::PAGES);
        let colored = !lean || needs.has(Needs::COLOR) || self.uniform.tint != [1.0; 4];
        let key = PipelineKey { geometry, tinted, lean, colored, ..self.key };
        (key.detailed(key.lit && needs.has(Needs::GLOW | Needs::NORMALS)), self.uniform)
    }
}
