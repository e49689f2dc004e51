//! The lit scenes' walls and lights, on bevy_firefly or bevy_lit. Both have soft shadows, the same falloff as ours, and a
//! light map of half the screen's width and height, as our medium quality has. Neither reflects light. Where
//! lights overlap, firefly keeps the brightest and does not add them.

use std::any::TypeId;

use bevy::camera::visibility::{VisibilitySystems, VisibleEntities};
use bevy::prelude::*;
use bevy_firefly::prelude as firefly;
use bevy_lit::prelude as lit;

use crate::workload::*;

const LIGHT_MAP_SCALE: f32 = 0.5;

#[derive(Clone, Copy, PartialEq)]
pub enum Plugin {
    Firefly,
    Lit,
}

impl Plugin {
    pub fn add_to(self, app: &mut App) {
        match self {
            Self::Firefly => app
                .add_plugins(firefly::FireflyPlugin)
                .add_systems(PostUpdate, list_lights.after(VisibilitySystems::CheckVisibility)),
            Self::Lit => app.add_plugins(lit::Lighting2dPlugin),
        };
    }

    /// Returns the lights.
    pub fn spawn(self, world: &mut World, workload: Workload, camera: Entity) -> Vec<Entity> {
        match self {
            Self::Firefly => world.entity_mut(camera).insert(firefly::FireflyConfig {
                ambient_brightness: AMBIENT,
                z_sorting: false,
                lightmap_size: firefly::LightmapSize::Scaled(LIGHT_MAP_SCALE),
                ..default()
            }),
            Self::Lit => world.entity_mut(camera).insert((
                lit::Lighting2dSettings { scale: LIGHT_MAP_SCALE, ..default() },
                lit::AmbientLight2d { color: Color::WHITE, intensity: AMBIENT },
            )),
        };
        let square = world.add_asset(Rectangle::from_length(1.0));
        for [x, y, width, height] in workload.walls() {
            let place = Transform::from_xyz(x + width / 2.0, -y - height / 2.0, 0.0);
            match self {
                Self::Firefly => world.spawn((firefly::Occluder2d::rectangle(width, height), place)),
                Self::Lit => world.spawn((
                    Mesh2d(square.clone()),
                    lit::LightOccluder2d::default(),
                    place.with_scale(Vec3::new(width, height, 1.0)),
                )),
            };
        }
        let light = |index: u32| {
            let Lamp { radius, color: [red, green, blue], intensity, .. } = workload.lamp(index, 0);
            // The scene's textures are in gamma space, so its colours go in as they are.
            let color = Color::linear_rgb(f32::from(red) / 255.0, f32::from(green) / 255.0, f32::from(blue) / 255.0);
            let core = firefly::LightCore::from_radius_boost(SOURCE / 2.0, 0.0);
            match self {
                Self::Firefly => {
                    world.spawn(firefly::PointLight2d { color, intensity, radius, core, ..default() }).id()
                }
                Self::Lit => world
                    .spawn(lit::PointLight2d { color, intensity, outer_radius: radius, falloff: 0.0, ..default() })
                    .id(),
            }
        };
        (0..workload.lights).map(light).collect()
    }
}

/// Firefly fills a camera's list of lights in no fixed order with Bevy's system that empties it, and so may draw none.
fn list_lights(
    mut cameras: Query<&mut VisibleEntities>,
    lights: Query<(Entity, &ViewVisibility), With<firefly::PointLight2d>>,
) {
    for mut visible in &mut cameras {
        let list = visible.get_mut(TypeId::of::<firefly::PointLight2d>());
        list.clear();
        list.extend(lights.iter().filter(|(_, seen)| seen.get()).map(|(light, _)| light));
        list.sort_unstable();
    }
}

pub fn simulate(world: &mut World, workload: Workload, lights: &[Entity], frame: u32) {
    for (&light, index) in lights.iter().zip(0..) {
        let Lamp { x, y, .. } = workload.lamp(index, frame);
        world.entity_mut(light).insert(Transform::from_xyz(x, -y, 0.0));
    }
}
