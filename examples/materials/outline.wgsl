// A line of one pixel around a picture, which needs a margin of as much.

// Red, green, blue and alpha. Until it is set, the line is white.
@group(1) @binding(0) var<uniform> color: vec4<f32>;

fn shade(pixel: Pixel) -> vec4<f32> {
    var beside = 0.0;
    for (var side = 0; side < 4; side++) {
        let way = array(vec2(1.0, 0.0), vec2(-1.0, 0.0), vec2(0.0, 1.0), vec2(0.0, -1.0))[side];
        beside = max(beside, sample_tile(pixel.uv + way / pixel.size).a);
    }
    // A faint shadow is no part of the shape.
    let is_edge = beside > 0.5 && sample_tile(pixel.uv).a <= 0.5;
    let line = select(vec4(color.rgb, 1.0) * color.a, vec4(1.0), color.a == 0.0) * pixel.tint.a;
    return select(pixel.color, line + pixel.color * (1.0 - line.a), is_edge);
}
