// Colours are premultiplied and in gamma space, and so is what `shade` returns.
struct Pixel {
    // What would be drawn: `sample_tile(uv) * tint`.
    color: vec4<f32>,
    // The colours of the tile, the sprite and the layer, with its opacity.
    tint: vec4<f32>,
    // In the map's pixels, and in the view's.
    world: vec2<f32>,
    screen: vec2<f32>,
    // From 0 to 1 across and down the tile's picture, before any flip, and that picture's size in its own pixels.
    uv: vec2<f32>,
    size: vec2<f32>,
    // The view's time in seconds.
    time: f32,
    // 0u for A and 1u for B.
    reality: u32,
    // The sprite's own number, from 0 to 1. For a cell it is 0.
    parameter: f32,
}

// For the material's own textures. Both repeat.
@group(1) @binding(5) var nearest_sampler: sampler;
@group(1) @binding(6) var linear_sampler: sampler;

