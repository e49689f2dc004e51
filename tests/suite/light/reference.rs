//! A plain ray tracer, and how far the renderer is from it. docs/light.md quotes the bounds.

use std::f64::consts::TAU;

use glam::DVec3;

use super::*;

const SOURCE_SAMPLES: u32 = 64;
const BOUNCE_RAYS: u32 = 256;
const BOUNCE_REACH: f64 = 6.0 * CELL as f64;

struct WallHit {
    /// In lengths of the ray.
    along: f64,
    normal: DVec2,
    color: DVec3,
}

fn rgb(color: Color) -> DVec3 {
    DVec3::new(color.r.into(), color.g.into(), color.b.into()) / 255.0
}

fn falloff(distance: f64, radius: f64) -> f64 {
    (1.0 - (distance / radius).powi(2)).max(0.0).powi(2)
}

impl Scattered {
    fn first_hit(&self, from: DVec2, ray: DVec2) -> Option<WallHit> {
        let hits = self.walls.iter().filter_map(|&(cell, color)| {
            let corner = DVec2::new(cell.x.into(), cell.y.into()) * f64::from(CELL);
            let [one, other] = [corner, corner + f64::from(CELL)].map(|side| (side - from) / ray);
            let enters = one.min(other);
            let along = enters.max_element();
            let normal = -ray.signum() * if enters.x > enters.y { DVec2::X } else { DVec2::Y };
            let is_hit = (0.0..1.0).contains(&along) && along < one.max(other).min_element();
            is_hit.then(|| WallHit { along, normal, color: rgb(color) })
        });
        hits.min_by(|one, other| one.along.total_cmp(&other.along))
    }

    /// From round sources. A wall's face, which has a `normal`, gets less from the side.
    fn direct(&self, point: DVec2, normal: Option<DVec2>, samples: u32) -> DVec3 {
        let from_lamp = |lamp: &Light| {
            let way = vector(lamp.position) - point;
            let on_source = |index: u32| {
                DVec2::from_angle(f64::from(index) * 2.399_963) * (f64::from(index) / f64::from(samples)).sqrt()
            };
            let seen =
                (0..samples).filter(|&index| self.first_hit(point, way + on_source(index) * lamp.size / 2.0).is_none());
            let slant = normal.map_or(1.0, |normal| normal.dot(way.normalize()).max(0.0));
            let strength = f64::from(lamp.intensity) * falloff(way.length(), lamp.radius) * slant;
            rgb(lamp.color) * strength * seen.count() as f64 / f64::from(samples)
        };
        self.lamps.iter().map(from_lamp).sum()
    }

    fn bounced(&self, point: DVec2) -> DVec3 {
        let along_ray = |index: u32| {
            let ray = DVec2::from_angle((f64::from(index) + 0.5) / f64::from(BOUNCE_RAYS) * TAU) * BOUNCE_REACH;
            let WallHit { along, normal, color } = self.first_hit(point, ray)?;
            Some(color * self.direct(point + ray * along + normal * 1e-3, Some(normal), 1) * falloff(along, 1.0))
        };
        (0..BOUNCE_RAYS).filter_map(along_ray).sum::<DVec3>() * 2.0 / f64::from(BOUNCE_RAYS)
    }

    /// Some pixels that are not a wall's.
    fn open_pixels(&self) -> impl Iterator<Item = (u32, u32)> {
        let all = (0..192).step_by(5).flat_map(|y| (y % 7..256).step_by(7).map(move |x| (x, y)));
        all.filter(|&(x, y)| self.walls.iter().all(|(cell, _)| *cell != TilePos::new(x as i32 / 16, y as i32 / 16)))
    }
}

/// The mean and the 99th percentile, in steps of 255.
fn summary(mut errors: Vec<f64>) -> [f64; 2] {
    errors.sort_by(f64::total_cmp);
    [errors.iter().sum::<f64>() / errors.len() as f64, errors[errors.len() * 99 / 100]].map(|error| error * 255.0)
}

#[test]
fn direct_light_and_one_bounce_agree_with_a_ray_tracer() {
    let mut direct = QUALITIES.map(|_| Vec::new());
    let mut bounced = QUALITIES.map(|_| Vec::new());
    for seed in 0..6 {
        let scene = Scattered::new(seed);
        let mut room = scene.room();
        let pictures = QUALITIES.map(|quality| {
            room.lighting().quality = quality;
            [0.0, 1.0].map(|bounce| {
                room.lighting().bounce = bounce;
                room.picture()
            })
        });
        for (x, y) in scene.open_pixels() {
            let point = DVec2::new(x.into(), y.into()) + 0.5;
            let first = scene.direct(point, None, SOURCE_SAMPLES);
            let [first, both] = [first, first + scene.bounced(point)].map(|light| light.min(DVec3::ONE));
            for (index, [without, with]) in pictures.iter().enumerate() {
                let [without, with] = [without, with].map(|picture| rgb(picture.pixel(x, y)));
                direct[index].extend((without - first).abs().to_array());
                bounced[index].extend(((with - without) - (both - first)).abs().to_array());
            }
        }
    }
    let [direct, bounced] = [direct, bounced].map(|errors| errors.map(summary));
    let holds = |found: &[[f64; 2]], bounds: &[[f64; 2]]| {
        found.as_flattened().iter().zip(bounds.as_flattened()).all(|(found, bound)| found <= bound)
    };
    let errors = format!("direct {direct:.2?}, bounce {bounced:.2?}");
    assert!(holds(&direct, &[[2.6, 33.0], [1.4, 20.0], [0.6, 7.0]]), "{errors}");
    assert!(holds(&bounced[1..], &[[1.0, 11.0], [0.8, 7.0]]), "{errors}");
    // Low quality has no bounce, so its error is all the light that there is to get right.
    assert!(bounced[0][0] > 4.0 * bounced[1][0], "{errors}");
}
