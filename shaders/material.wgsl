// The pixels of tiles that have a material or a flash, or in a lit view a glow or a normal map.
// A material's `shade` is joined to this file.

struct Quad {
    @builtin(position) @invariant position: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) screen: vec2<f32>,
    @location(2) @interpolate(flat) color: vec4<f32>,
    // The corner and size of a `Picture`.
    @location(3) @interpolate(flat) picture: vec4<f32>,
    // The look's pages and size, the paint's flash, and its parameter below the look's glow.
    @location(4) @interpolate(flat) words: vec4<u32>,
    // The corner of the normal map's level of detail, and the directions of the picture's right and down in the map.
    @location(5) @interpolate(flat) normals: vec2<u32>,
}

fn quad_from(position: vec4<f32>, screen: vec2<f32>, unit: vec2<f32>, look: LookRecord, picture: Picture, paint: Paint) -> Quad {
    let words = vec4(look.pages, look.size, paint.flash, paint.parameter | (look.flip_and_glow & 0xffffff00u));
    var normals = vec2(0u);
    if LIT {
        let level = vec2<u32>(picture.corner + 0.5 - pair(look.corner));
        let axes = vec4(normalize(paint.axes * look.across), normalize(paint.axes * look.down));
        normals = vec2(look.normal_corner + level.x + (level.y << 16u), pack4x8snorm(axes));
    }
    let color = premultiplied(look.color) * paint.color;
    return Quad(position, unit, screen, color, vec4(picture.corner, picture.size), words, normals);
}

var<private> shaded: Quad;

fn sample_within(uv: vec2<f32>) -> vec4<f32> {
    let place = shaded.picture.xy + shaded.picture.zw * uv;
    return ready_for_tint(texel_at(place * select(1.0, draw.atlas_texel, FILTERED), shaded.words.x & 0xffffu));
}

fn sample_tile(uv: vec2<f32>) -> vec4<f32> {
    // The pixels at a quad's very edge can lie a hair outside it.
    let inside = all(abs(uv - 0.5) <= 0.5 + 1.0 / (256.0 * shaded.picture.zw));
    return select(vec4(0.0), sample_within(saturate(uv)), inside);
}

// Which way the surface leans, along the map's axes.
fn tilt_of(quad: Quad) -> vec2<f32> {
    let page = quad.words.x >> 16u;
    if page == 0u {
        return vec2(0.0);
    }
    // What is not whole in the picture's corner is its nudge.
    let place = pair(quad.normals.x) + quad.picture.xy - round(quad.picture.xy) + quad.picture.zw * quad.uv;
    let texel = texel_at(place * select(1.0, draw.atlas_texel, FILTERED), page - 1u);
    let own = (texel.xy * 255.0 - 128.0 * texel.a) / 127.0;
    let axes = unpack4x8snorm(quad.normals.y);
    return axes.xy * own.x - axes.zw * own.y;
}

fn color_of(quad: Quad) -> vec4<f32> {
    shaded = quad;
    if LIT {
        surface = Surface(unpack4x8unorm(quad.words.w).yzw, tilt_of(quad));
    }
    let world = draw.world_of_base + from_base(quad.screen) / draw.zoom;
    let time = f32(draw.milliseconds) / 1000.0;
    let color = shade(Pixel(
        sample_within(quad.uv) * quad.color, quad.color, world, quad.screen + draw.screen_corner, quad.uv,
        pair(quad.words.y), time, draw.reality, f32(quad.words.w & 255u) / 255.0,
    ));
    let flash = unpack4x8unorm(quad.words.z);
    // An empty cell of a chunk has no picture, and stays empty.
    return select(vec4(mix(color.rgb, flash.rgb * color.a, flash.a), color.a), vec4(0.0), quad.words.y == 0u);
}
