//! The level's light. By day a far sun leaves soft shade. At night the agents and what they can use shine, over an
//! ambient that is bright enough to play by, so that light only ever draws the eye.

use glam::{DVec2, IVec2};

use super::agents::{COLORS, MIND_COLORS};
use super::things::things;
use super::wires::Wiring;
use super::{middle, possessed, world_pos};
use crate::game::Level;
use crate::game::rules::components::{Body, Gate};
use crate::game::rules::layout::Kind;
use crate::game::rules::{CELL, Stage};
use twinscape::Result;
use twinscape::map::*;
use twinscape::render::{DynamicTile, DynamicTiles, LightQuality, Lighting};

const AMBIENT: [Color; 2] = [Color::rgb(204, 208, 226), Color::rgb(178, 182, 204)];
/// From the middle of the level, where the skies have their sun.
const SUN_PLACE: DVec2 = DVec2::new(-1100.0, -2000.0);
const SUN_WIDTH: f64 = 260.0;
const SUN_COLOR: Color = Color::rgb(62, 54, 32);
/// The radius and intensity of each thing that shines at night. The mind is the greatest in both.
const MIND: (f64, f32) = (150.0, 1.5);
const SLEEPER: (f64, f32) = (48.0, 0.35);
const GOAL: (f64, f32) = (104.0, 0.8);
const NODE: (f64, f32) = (64.0, 0.5);
const KEYHOLE: (f64, f32) = (40.0, 0.6);
const LIVE_WIRE: (f64, f32) = (30.0, 0.9);
const GOAL_COLOR: Color = Color::rgb(190, 160, 255);
const NODE_COLOR: Color = Color::rgb(150, 230, 255);
/// Pixels between the lights of a live wire.
const WIRE_STEP: usize = 24;
const MIST_RADIUS: u32 = 88;
const MIST_COLOR: Color = Color::rgba(104, 112, 150, 84);
/// No more lights than this are pushed, however many wires a level has.
pub const MOST_LIGHTS: usize = 1024;

/// A level can state its own `ambient`. Its skies are never lit, nor is a level with a faulty light, of which loading
/// has warned.
pub fn prepare(map: &mut TileMap) -> Option<Lighting> {
    map.lights().try_for_each(|light| light.map(drop)).ok()?;
    let skies: Vec<_> = map.layers().filter(|(_, layer)| layer.parallax != [1.0; 2]).map(|(id, _)| id).collect();
    skies.into_iter().for_each(|id| map.layer_mut(id).unlit = true);
    let stated = |reality: Reality| map.sections().first()?.ambient(reality).ok().filter(|&own| own != Color::WHITE);
    let mut lighting = Lighting::new(LightQuality::High);
    lighting.wall_depth = 2.5;
    Some(lighting.with_ambient(Reality::BOTH.map(|reality| stated(reality).unwrap_or(AMBIENT[reality as usize]))))
}

/// A soft disc behind the possessed agent. Skies take no light, so this is what shows its light and shadows in the open.
pub struct Mist {
    tile: TileId,
    layer: LayerId,
}

impl Mist {
    /// Puts its layer in front of the skies.
    pub fn new(level: &mut Level) -> Result<Self> {
        let radius = f64::from(MIST_RADIUS);
        let picture = Image::from_fn(2 * MIST_RADIUS, 2 * MIST_RADIUS, |x, y| {
            let left = (1.0 - DVec2::new(x.into(), y.into()).distance(DVec2::splat(radius)) / radius).max(0.0);
            MIST_COLOR.with_alpha((f64::from(MIST_COLOR.a) * left * left * (3.0 - 2.0 * left)) as u8)
        })?;
        let picture = level.map.add_image(picture);
        let first_lit = level.map.layers().find(|(_, layer)| !layer.unlit).map_or(level.layer, |(id, _)| id);
        let layer = level.insert_layer("mist", first_lit);
        Ok(Self { tile: level.map.add_tile(Tile::new(picture).only_in(Reality::B))?, layer })
    }

    pub fn layer(&self) -> LayerId {
        self.layer
    }

    pub fn draw(&self, tiles: &mut DynamicTiles, stage: &Stage, corners: &[IVec2]) {
        for (_, index, area) in possessed(stage) {
            let corner = corners[index] + IVec2::new(area.width / 2, 2) - MIST_RADIUS as i32;
            tiles.push(self.layer, DynamicTile::new(self.tile, world_pos(corner.as_dvec2())));
        }
    }
}

/// `corners` are the agents', and `view` is the middle of the view.
pub fn shine(tiles: &mut DynamicTiles, stage: &Stage, wiring: &Wiring, corners: &[IVec2], view: DVec2) {
    let level = IVec2::from(stage.resources.layout.size()).as_dvec2() * f64::from(CELL);
    let mut sun = Light::new(world_pos(DVec2::new(level.x / 2.0, 0.0) + SUN_PLACE), SUN_COLOR, limits::LIGHT_RADIUS);
    sun.size = SUN_WIDTH;
    sun.presence = Presence::Only(Reality::A);
    tiles.push_light(sun);

    let mut room = MOST_LIGHTS - 1;
    let mut at_night = |place: DVec2, color: Color, (radius, intensity): (f64, f32), shadows: bool| {
        if room > 0 && (place - view).abs().cmplt(super::SCREEN.as_dvec2()).all() {
            let mut light = Light::new(world_pos(place), color, radius);
            light.intensity = intensity;
            light.shadows = shadows;
            light.presence = Presence::Only(Reality::B);
            tiles.push_light(light);
            room -= 1;
        }
    };
    for (index, (&id, corner)) in stage.resources.agents.iter().zip(corners).enumerate() {
        let head = corner.as_dvec2() + DVec2::new(f64::from(stage.get::<Body>(id).area.width) / 2.0, 2.0);
        match possessed(stage).find(|(_, own, _)| *own == index) {
            Some((mind, ..)) => at_night(head, MIND_COLORS[usize::from(mind.player)], MIND, true),
            None => at_night(head, COLORS[index], SLEEPER, true),
        }
    }
    for (thing, id) in things(stage).filter(|(thing, _)| thing.presence.includes(Reality::B)) {
        match thing.kind {
            Kind::Goal => at_night(middle(thing.area), GOAL_COLOR, GOAL, true),
            Kind::Node { .. } => at_night(middle(thing.area), NODE_COLOR, NODE, true),
            Kind::Door { locked: true, .. } if !stage.get::<Gate>(id).open => {
                at_night(middle(thing.area), super::painter::GOLD, KEYHOLE, false)
            }
            _ => {}
        }
    }
    for wire in wiring.wires.iter().filter(|wire| wire.trigger.is_on(stage)) {
        wire.points(0, WIRE_STEP).for_each(|point| at_night(point.as_dvec2(), wire.trigger.color(), LIVE_WIRE, false));
    }
}
