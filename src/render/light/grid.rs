//! Where a light map's texels lie. They are fixed to the map, so that light neither swims as the camera pans nor
//! depends on which part of the map is in view.

use glam::{DVec2, IVec2, UVec2};

use crate::map::WorldRect;
use crate::render::View;
use crate::render::device::records::{LightPlacement, pair};
use crate::render::view::camera::Placement;

/// Glow and reflected light have texels that are this much wider.
pub const COARSER: u32 = 4;
/// A light map's sides are multiples of this, so that zooming seldom needs another texture.
const SIDE_STEP: u32 = 32;

#[derive(Clone, Copy)]
pub struct LightGrid {
    /// The first texel's top left corner.
    pub origin: DVec2,
    /// A texel's side in the map's pixels. It is a power of two, and at least 1.
    pub texel: f64,
    pub size: UVec2,
    /// The part of the map whose texels are read.
    pub area: WorldRect,
}

fn on_target(view: &View) -> Placement {
    let whole = view.camera.place_world();
    Placement { origin: whole.origin - UVec2::from(view.target_area().0).as_dvec2(), ..whole }
}

impl LightGrid {
    pub fn of(view: &View) -> Option<Self> {
        let texel = (view.light?.quality.pixels_in_a_texel() / view.camera.zoom).log2().round().exp2().max(1.0);
        let frustum = on_target(view).frustum(UVec2::from(view.target_area().1).as_dvec2());
        let area = frustum.area().inset(-texel);
        let coarse = texel * f64::from(COARSER);
        let needed = (frustum.reach() * 2.0 / texel).ceil().min(DVec2::splat(1e9)).as_uvec2() + 2 + 3 * COARSER;
        let size = needed.map(|side| side.next_multiple_of(SIDE_STEP));
        Some(Self { origin: ((area.min.vec() / coarse).floor() - 1.0) * coarse, texel, size, area })
    }

    /// The grid of glow and reflected light.
    pub fn coarser(self) -> Self {
        let texel = self.texel * f64::from(COARSER);
        Self { texel, size: self.size / COARSER, area: self.area.inset(-texel), ..self }
    }

    pub fn texels_from_world(&self, point: DVec2) -> DVec2 {
        (point - self.origin) / self.texel
    }

    /// The first texel that is read within `area`, and the one past the last.
    pub fn texels_in(&self, area: WorldRect) -> [IVec2; 2] {
        let WorldRect { min, max } = area.intersection(self.area);
        [self.texels_from_world(min.vec()).floor(), self.texels_from_world(max.vec()).ceil()].map(|it| it.as_ivec2())
    }

    /// The corners in clip space of a block of texels.
    pub fn clip_from_texels(&self, corners: [IVec2; 2]) -> [f32; 4] {
        let [one, other] = corners.map(|corner| corner.as_vec2() / self.size.as_vec2() * 2.0 - 1.0);
        [one.x, -one.y, other.x, -other.y]
    }

    pub fn placement(&self, view: &View, planes: usize) -> LightPlacement {
        let placement = on_target(view);
        let dither_origin = (-placement.origin).floor().rem_euclid(DVec2::splat(256.0)).as_uvec2();
        LightPlacement {
            across: (placement.turn * DVec2::new(1.0, -1.0) / (placement.zoom * self.texel)).as_vec2().into(),
            origin: self.texels_from_world(placement.layer_from_screen(DVec2::ZERO)).as_vec2().into(),
            texel_share: self.size.as_vec2().recip().into(),
            dither_origin: pair(dither_origin.x, dither_origin.y),
            planes: planes as u32,
        }
    }
}
