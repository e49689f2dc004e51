// Swaps colours. The first row of `palette` holds those to replace, and a sprite's `parameter` is the row that it wears.

@group(1) @binding(1) var palette: texture_2d<f32>;

fn shade(pixel: Pixel) -> vec4<f32> {
    let size = textureDimensions(palette);
    let row = u32(round(pixel.parameter * 255.0)) % size.y;
    let own = sample_tile(pixel.uv);
    for (var column = 0u; column < size.x; column++) {
        if distance(own, textureLoad(palette, vec2(column, 0u), 0)) < 0.01 {
            return textureLoad(palette, vec2(column, row), 0) * pixel.tint;
        }
    }
    return pixel.color;
}
