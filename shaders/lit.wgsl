// Lights a tile's pixel from the view's light map, which light.wgsl has drawn.

// Where a light map lies on the target.
struct LightPlacement {
    // The step in texels for a pixel to the right, and the texel under the target's corner.
    across: vec2<f32>,
    origin: vec2<f32>,
    texel_share: vec2<f32>,
    // A pair that makes the dither move with the map.
    dither_origin: u32,
    // The layers for each reality: the light, and with normal maps also how much of it comes from the right and below.
    planes: u32,
}

@group(0) @binding(LIGHT_MAP_BINDING) var light_map: texture_2d_array<f32>;

override LIT: bool = false;

struct Surface {
    glow: vec3<f32>,
    tilt: vec2<f32>,
}

// Only material.wgsl sets it.
var<private> surface: Surface;

// Just under half a step of the target either way, so that a colour which light leaves alone stays as it is.
fn dither(pixel: vec2<f32>) -> f32 {
    let at = (vec2<u32>(pixel) + vec2(draw.light.dither_origin, draw.light.dither_origin >> 16u)) & vec2(255u);
    return (f32((at.x * 193u + at.y * 145u) & 255u) - 127.5) * (0.94 / 255.0 / 255.0);
}

fn lit(color: vec4<f32>, pixel: vec2<f32>) -> vec4<f32> {
    let layer = draw.other_side * draw.light.planes;
    let place = turned(pixel + 0.5, draw.light.across) + draw.light.origin;
    let uv = on_own_side(light_map, place, layer) * draw.light.texel_share;
    var light = textureSampleLevel(light_map, atlas_sampler, uv, layer, 0.0).rgb;
    if any(surface.tilt != vec2(0.0)) {
        light += surface.tilt.x * textureSampleLevel(light_map, atlas_sampler, uv, layer + 1u, 0.0).rgb;
        light += surface.tilt.y * textureSampleLevel(light_map, atlas_sampler, uv, layer + 2u, 0.0).rgb;
    }
    let shown = color.rgb * max(light, surface.glow) + dither(pixel) * color.a;
    return vec4(clamp(shown, vec3(0.0), vec3(color.a)), color.a);
}
