// Reads a light map. Its colours are light, and its alpha marks the seams: where an edge of a wall runs between four
// neighbouring texels, the top left one has these added, so that light is not blended across that edge.

const UPRIGHT_SEAM: f32 = 1.0 / 32.0;
const LEVEL_SEAM: f32 = 1.0;

// Where to sample for a point in texels, so that no wall lies between it and a texel that it is blended from.
fn on_own_side(map: texture_2d_array<f32>, place: vec2<f32>, layer: u32) -> vec2<f32> {
    let seams = textureLoad(map, vec2<i32>(place - 0.5), layer, 0).a;
    return select(place, floor(place) + 0.5, vec2(fract(seams) > 0.0, seams >= LEVEL_SEAM));
}
