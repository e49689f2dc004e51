// Wind in foliage: a picture leans more the higher it is, as gusts cross the map. It needs a margin to lean into.

const LEAN_PIXELS = 2.0;

fn shade(pixel: Pixel) -> vec4<f32> {
    // In a mirrored tile, `uv.x` runs against the map.
    let way = sign(dpdx(pixel.uv.x) * dpdx(pixel.world.x) + dpdy(pixel.uv.x) * dpdy(pixel.world.x));
    let left = pixel.world.x - (0.5 + (pixel.uv.x - 0.5) * way) * pixel.size.x;
    let gust = sin(pixel.time * 1.6 - left * 0.02) * 0.75 + sin(pixel.time * 3.7 - left * 0.05) * 0.25;
    let height = 1.0 - floor(pixel.uv.y * pixel.size.y) / pixel.size.y;
    let lean = round(gust * height * LEAN_PIXELS);
    return sample_tile(pixel.uv - vec2(lean * way / pixel.size.x, 0.0)) * pixel.tint;
}
