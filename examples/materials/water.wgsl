// Water: rows of pixels sway, and glints drift across. Only blue pixels move, so that a bank in the same tile stays.

const SWAY_PIXELS = 1.4;
const GLINT = vec3(0.16, 0.2, 0.2);

fn is_water(color: vec4<f32>) -> bool {
    return color.b > color.r && color.b > color.g * 0.9;
}

fn shade(pixel: Pixel) -> vec4<f32> {
    // Whole pixels of the map keep pixel art sharp at any zoom.
    let world = floor(pixel.world);
    let sway = round(sin(world.y * 0.45 + pixel.time * 2.0) * SWAY_PIXELS);
    let swayed = sample_tile(vec2(fract(pixel.uv.x + sway / pixel.size.x), pixel.uv.y));
    if !is_water(swayed) || !is_water(sample_tile(pixel.uv)) {
        return pixel.color;
    }
    let crest = sin(world.y * 0.7 + sin(world.x * 0.13 + pixel.time) * 2.0 - pixel.time * 1.5);
    let patchy = sin(world.x * 0.21 + world.y * 0.17 + pixel.time * 0.7);
    return vec4(swayed.rgb + GLINT * swayed.a * step(0.93, crest) * step(0.3, patchy), swayed.a) * pixel.tint;
}
