// The pixels of tiles that have a material or a flash. A material's `shade` is joined to this file.

struct Quad {
    @builtin(position) @invariant position: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) screen: vec2<f32>,
    @location(2) @interpolate(flat) color: vec4<f32>,
    // The corner and size of a `Picture`.
    @location(3) @interpolate(flat) picture: vec4<f32>,
    // The look's page and size, and the paint's flash and parameter.
    @location(4) @interpolate(flat) words: vec4<u32>,
}

fn quad_from(position: vec4<f32>, screen: vec2<f32>, unit: vec2<f32>, look: LookRecord, picture: Picture, paint: Paint) -> Quad {
    let words = vec4(look.page, look.size, paint.flash, paint.parameter);
    return Quad(position, unit, screen, premultiplied(look.color) * paint.color, vec4(picture.corner, picture.size), words);
}

var<private> shaded: Quad;

fn sample_within(uv: vec2<f32>) -> vec4<f32> {
    let place = shaded.picture.xy + shaded.picture.zw * uv;
    return ready_for_tint(texel_at(place * select(1.0, draw.atlas_texel, FILTERED), shaded.words.x));
}

fn sample_tile(uv: vec2<f32>) -> vec4<f32> {
    // The pixels at a quad's very edge can lie a hair outside it.
    let inside = all(abs(uv - 0.5) <= 0.5 + 1.0 / (256.0 * shaded.picture.zw));
    return select(vec4(0.0), sample_within(saturate(uv)), inside);
}

fn color_of(quad: Quad) -> vec4<f32> {
    shaded = quad;
    let world = draw.world_of_base + from_base(quad.screen) / draw.zoom;
    let time = f32(draw.milliseconds) / 1000.0;
    let color = shade(Pixel(
        sample_within(quad.uv) * quad.color, quad.color, world, quad.screen + draw.screen_corner, quad.uv,
        pair(quad.words.y), time, draw.reality, f32(quad.words.w) / 255.0,
    ));
    let flash = unpack4x8unorm(quad.words.z);
    // An empty cell of a chunk has no picture, and stays empty.
    return select(vec4(mix(color.rgb, flash.rgb * color.a, flash.a), color.a), vec4(0.0), quad.words.y == 0u);
}
