// Enlarges a small picture crisply: texels stay square and flat, and only a pixel that straddles two is blended.

@group(0) @binding(PICTURE_BINDING) var picture: texture_2d<f32>;
@group(0) @binding(PICTURE_SAMPLER_BINDING) var picture_sampler: sampler;

struct Corner {
    @builtin(position) position: vec4<f32>,
    // The last number is unused. Without it, Mesa's software adapter does not take its fastest path.
    @location(0) place: vec3<f32>,
}

// Two triangles.
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Corner {
    let uv = vec2(f32((0x32u >> index) & 1u), f32((0x2cu >> index) & 1u));
    return Corner(vec4(uv * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0), vec3(uv, 0.0));
}

// At a whole scale no pixel straddles two texels, and the nearest one is enough.
@fragment
fn whole_fragment(@location(0) place: vec3<f32>) -> @location(0) vec4<f32> {
    return textureSample(picture, picture_sampler, place.xy);
}

@fragment
fn fractional_fragment(@location(0) place: vec3<f32>) -> @location(0) vec4<f32> {
    let size = vec2<f32>(textureDimensions(picture));
    let texel = place.xy * size;
    let border = round(texel);
    let uv = (border + clamp((texel - border) / min(fwidth(texel), vec2(1.0)), vec2(-0.5), vec2(0.5))) / size;
    let gamma = textureSampleLevel(picture, picture_sampler, uv, 0.0);
    return select(gamma, vec4(linear_from_gamma(gamma.rgb), gamma.a), SRGB_TARGET);
}
