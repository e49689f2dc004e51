//! Lists what shines into a view: lamps, which are the map's and the program's lights, and tiles that glow.

use glam::{DVec2, IVec2, Vec2, Vec3, Vec4};

use super::LightGrid;
use crate::error::ErrorContext;
use crate::map::{Color, Layer, LayerId, Light, Reality, Stamp, TileId, TilePos, WorldRect, limits, tile};
use crate::render::resident::layers::stamp_bounds;
use crate::render::resident::looks::Needs;
use crate::render::view::visibility::FrameInputs;
use crate::{Limit, Result};

/// A glow reaches so many times its tile's size, within these bounds in pixels.
const GLOW_REACH: f64 = 4.0;
const LEAST_GLOW_RADIUS: f64 = 32.0;
const MOST_GLOW_RADIUS: f64 = 1024.0;
/// The share of a cone's half angle that has all the light.
const CONE_CORE: f64 = 0.8;
/// What reaches across fewer texels than this is too small to show a shadow, a glow or a reflection.
pub const LEAST_TEXELS: f64 = 2.0;

/// Where an emitter's light goes.
#[derive(Clone, Copy)]
pub enum Beam {
    /// With the cosines of the angles from `direction` at which it has no light, and all.
    Cone { direction: Vec2, rim: f32, core: f32 },
    /// Off the left of a piece of wall, which runs this far each way from the emitter.
    Reflected { half: DVec2 },
}

impl Beam {
    pub const ALL_AROUND: Self = Self::Cone { direction: Vec2::X, rim: -3.0, core: -2.0 };

    /// How much of a cone's light goes in a direction. This follows `lamp` in light.wgsl.
    pub fn strength(self, towards: Vec2) -> f32 {
        let Self::Cone { direction, rim, core } = self else { return 0.0 };
        let share = ((towards.dot(direction) - rim) / (core - rim)).clamp(0.0, 1.0);
        share * share * (3.0 - 2.0 * share)
    }
}

/// All lengths are in the map's pixels.
#[derive(Clone, Copy)]
pub struct Emitter {
    pub position: DVec2,
    pub radius: f64,
    pub size: f64,
    pub color: Vec3,
    pub beam: Beam,
    pub shadows: bool,
    /// A cell that glows shines out of the wall that it is part of, through edges that are this near.
    pub own_wall: f64,
}

impl Emitter {
    pub fn new(position: DVec2, radius: f64, color: Vec3) -> Self {
        Self { position, radius, size: 0.0, color, beam: Beam::ALL_AROUND, shadows: true, own_wall: 0.0 }
    }

    fn of_light(light: &Light) -> Self {
        let half_angle = (light.cone / 2.0).to_radians();
        let [rim, core] = [half_angle, half_angle * CONE_CORE].map(|angle| angle.cos() as f32);
        let cone = Beam::Cone { direction: tile::turn(light.rotation).as_vec2(), rim, core: core.max(rim + 1e-6) };
        let plain = Self::new(light.position.vec(), light.radius, rgb(light.color) * light.intensity);
        let beam = if light.cone < 360.0 { cone } else { plain.beam };
        Self { size: light.size, beam, shadows: light.shadows, ..plain }
    }

    fn of_glow(bounds: WorldRect, color: Vec3) -> Self {
        let side = bounds.width().max(bounds.height());
        Self { size: side / 2.0, ..Self::new(bounds.center().vec(), glow_radius(side), color) }
    }

    pub fn bounds(&self) -> WorldRect {
        WorldRect::new(self.position - self.radius, self.position + self.radius)
    }

    pub fn reaches(&self, area: WorldRect) -> bool {
        let nearest = self.position.max(area.min.vec()).min(area.max.vec());
        nearest.distance_squared(self.position) < self.radius * self.radius && self.color != Vec3::ZERO
    }
}

pub fn rgb(color: Color) -> Vec3 {
    Vec4::from(color.premultiplied()).truncate()
}

fn glow_radius(side: f64) -> f64 {
    (side * GLOW_REACH).clamp(LEAST_GLOW_RADIUS, MOST_GLOW_RADIUS)
}

/// Replaces `lamps` with those that reach `area`.
pub fn list_lamps(inputs: FrameInputs, reality: Reality, area: WorldRect, lamps: &mut Vec<Emitter>) -> Result<()> {
    lamps.clear();
    lamps.reserve(inputs.dynamic.lights.capacity().min(limits::LIGHTS));
    let checked =
        |(index, light): (usize, &Light)| light.check().map(|()| *light).within(format_args!("pushed light {index}"));
    for light in inputs.map.lights().chain(inputs.dynamic.lights.iter().enumerate().map(checked)) {
        let light = light?;
        let lamp = Emitter::of_light(&light);
        if light.presence.includes(reality) && light.cone > 0.0 && lamp.reaches(area) {
            Limit::Lights.check(lamps.len() + 1, limits::LIGHTS, "the frame")?;
            lamps.push(lamp);
        }
    }
    Ok(())
}

/// Replaces `glows` with the cells, stamps and dynamic tiles whose glow shows on `grid`.
pub fn list_glows(inputs: FrameInputs, reality: Reality, grid: &LightGrid, glows: &mut Vec<Emitter>) {
    let FrameInputs { map, resident, dynamic, view } = inputs;
    glows.clear();
    if !resident.looks.needs.has(Needs::GLOW) {
        return;
    }
    let mut add = |glow: Emitter| {
        if glow.radius >= LEAST_TEXELS * grid.texel && glow.reaches(grid.area) {
            glows.push(glow);
        }
    };
    let shining = |layer: &Layer| layer.is_seen() && !layer.on_screen && layer.presence.includes(reality);
    for (id, layer) in map.layers().filter(|(_, layer)| shining(layer)) {
        list_glowing_cells(inputs, id, reality, grid, &mut add);
        let has_stamps = resident.layers.summaries[id.index()].stamp_needs.has(Needs::GLOW);
        let records =
            dynamic.on(id).records.iter().filter(|record| map.tiles()[record.tile as usize - 1].glow_in(reality).a > 0);
        let sprites = records.filter_map(|record| record.stamp(&dynamic.poses, map, view.time));
        for stamp in layer.stamps().iter().take_while(|_| has_stamps).copied().chain(sprites) {
            let Stamp { tile, presence, color, .. } = stamp;
            if let Some(glow) = glow_of(inputs, tile, reality).filter(|_| presence.includes(reality)) {
                let bounds = stamp_bounds(&stamp, &resident.looks).shifted(layer.offset.vec());
                add(Emitter::of_glow(bounds, glow * f32::from(color.a) / 255.0 * layer.opacity.min(1.0)));
            }
        }
    }
}

fn glow_of(inputs: FrameInputs, tile: TileId, reality: Reality) -> Option<Vec3> {
    Some(inputs.map.tile(tile).glow_in(reality)).filter(|glow| glow.a > 0).map(rgb)
}

/// Neighbours share their strength, so that a lake of lava is about as bright as one cell of it.
fn list_glowing_cells(
    inputs: FrameInputs,
    id: LayerId,
    reality: Reality,
    grid: &LightGrid,
    mut add: impl FnMut(Emitter),
) {
    let FrameInputs { map, resident, .. } = inputs;
    let layer = map.layer(id);
    let traits = &resident.layers.summaries[id.index()].traits;
    let radius = glow_radius((traits.high - traits.low).max_element().into());
    if !traits.needs.has(Needs::GLOW) || radius < LEAST_TEXELS * grid.texel {
        return;
    }
    let Some(near) = layer.cells_near(grid.area, radius + f64::from(map.reach)) else { return };
    let glows =
        |cell: &IVec2| map.get(id, TilePos::at(*cell)).is_some_and(|tile| glow_of(inputs, tile, reality).is_some());
    for (cell, tile) in map.tiles_in(layer, near) {
        let Some(glow) = glow_of(inputs, tile, reality) else { continue };
        let own = resident.looks.traits(tile);
        let anchor = layer.grid.anchor(cell) + layer.offset.vec();
        let bounds = WorldRect::new(anchor + own.low.as_dvec2(), anchor + own.high.as_dvec2());
        let sharers = 1 + layer.grid.around(cell).into_iter().filter(glows).count();
        let emitter = Emitter::of_glow(bounds, glow * layer.opacity.min(1.0) / sharers as f32);
        add(Emitter { own_wall: layer.grid.cell_size().max_element() * 0.51, ..emitter });
    }
}
