// Enlarges a small picture crisply: texels stay square and flat, and only a pixel that straddles two is blended.

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var picture_sampler: sampler;

// At a whole scale no pixel straddles two texels, and the nearest one is enough.
override WHOLE_SCALE: bool = false;

struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) @interpolate(linear) uv: vec2<f32>,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Corner {
    let uv = vec2(f32(index & 1u), f32(index >> 1u));
    return Corner(vec4(uv * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0), uv);
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4<f32> {
    var uv = corner.uv;
    if !WHOLE_SCALE {
        let size = vec2<f32>(textureDimensions(picture));
        let texel = uv * size;
        let border = round(texel);
        uv = (border + clamp((texel - border) / min(fwidth(texel), vec2(1.0)), vec2(-0.5), vec2(0.5))) / size;
    }
    return textureSampleLevel(picture, picture_sampler, uv, 0.0);
}
