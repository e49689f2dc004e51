//! Chance that depends only on a seed and a place.

use std::f64::consts::TAU;

use glam::{DVec2, IVec2};

/// From 0 up to 1.
pub fn share_at(seed: u64, cell: IVec2) -> f64 {
    let stir = |bits: u64, more: u64| {
        let product = u128::from(bits ^ more ^ 0x2545_f491_4f6c_dd1d) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    };
    let bits = [seed, cell.x as u64, cell.y as u64, 0].into_iter().fold(0, stir);
    (bits >> 11) as f64 / (1_u64 << 53) as f64
}

/// Gradient noise around 0, with features about one unit wide.
pub fn smooth(seed: u64, point: DVec2, octaves: u32) -> f64 {
    let octave = |index: u32| {
        let frequency = f64::from(1_u32 << index);
        // Off the lattice, on which the noise is always 0.
        let point = point * frequency + 0.37;
        let first = point.floor();
        let part = |corner: DVec2| {
            let away = point - first - corner;
            let gradient =
                DVec2::from_angle(share_at(seed.wrapping_add(index.into()), (first + corner).as_ivec2()) * TAU);
            let near = 1.0 - away.abs();
            gradient.dot(away) * (near * near * (3.0 - 2.0 * near)).element_product()
        };
        [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE].map(part).iter().sum::<f64>() / frequency
    };
    (0..octaves.clamp(1, 8)).map(octave).sum()
}

/// LDtk's number below `count` for a cell. It runs as JavaScript, which multiplies in doubles and then cuts to 32 bits.
pub fn ldtk_pick(seed: i64, cell: IVec2, count: i64) -> i64 {
    let cut = |number: f64| number as i128 as i32;
    let mixed = cut(seed as f64 + f64::from(cell.x) * 374_761_393.0 + f64::from(cell.y) * 668_265_263.0);
    let mixed = cut(f64::from(mixed ^ mixed >> 13) * 1_274_126_177.0);
    i64::from(mixed ^ mixed >> 16) % count.max(1)
}
