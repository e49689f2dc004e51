// The blend modes that must read what is behind a layer, as the W3C's compositing specification defines them.

@group(0) @binding(LAYER_BINDING) var layer: texture_2d<f32>;
@group(0) @binding(BACKDROP_BINDING) var backdrop: texture_2d<f32>;

// The numbers of `map::Blend`.
const OVERLAY = 4u;
const DARKEN = 5u;
const LIGHTEN = 6u;
const COLOR_DODGE = 7u;
const COLOR_BURN = 8u;
const HARD_LIGHT = 9u;
const SOFT_LIGHT = 10u;
const DIFFERENCE = 11u;

struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) place: vec2<f32>,
    @location(1) @interpolate(flat) mode: u32,
}

// One triangle over the viewport. The instance's number is the mode.
@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) mode: u32) -> Corner {
    let place = vec2(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return Corner(vec4(place * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0), place, mode);
}

fn texel(picture: texture_2d<f32>, place: vec2<f32>) -> vec4<f32> {
    return textureLoad(picture, vec2<u32>(place * vec2<f32>(textureDimensions(picture))), 0);
}

fn straight(color: vec4<f32>) -> vec3<f32> {
    return saturate(color.rgb / max(color.a, 1e-6));
}

fn hard_light(back: vec3<f32>, front: vec3<f32>) -> vec3<f32> {
    return select(1.0 - 2.0 * (1.0 - back) * (1.0 - front), 2.0 * back * front, front <= vec3(0.5));
}

fn soft_light(back: vec3<f32>, front: vec3<f32>) -> vec3<f32> {
    let lifted = select(sqrt(back), ((16.0 * back - 12.0) * back + 4.0) * back, back <= vec3(0.25));
    return back + (2.0 * front - 1.0) * select(lifted - back, back * (1.0 - back), front <= vec3(0.5));
}

fn mixed(mode: u32, back: vec3<f32>, front: vec3<f32>) -> vec3<f32> {
    switch mode {
        case OVERLAY: { return hard_light(front, back); }
        case DARKEN: { return min(back, front); }
        case LIGHTEN: { return max(back, front); }
        case COLOR_DODGE: { return saturate(back / max(1.0 - front, vec3(1e-6))); }
        case COLOR_BURN: { return 1.0 - saturate((1.0 - back) / max(front, vec3(1e-6))); }
        case HARD_LIGHT: { return hard_light(back, front); }
        case SOFT_LIGHT: { return soft_light(back, front); }
        case DIFFERENCE: { return abs(back - front); }
        default: { return back + front - 2.0 * back * front; }
    }
}

@fragment
fn blend_fragment(corner: Corner) -> @location(0) vec4<f32> {
    let front = texel(layer, corner.place);
    let back = texel(backdrop, corner.place);
    let both = vec4(mixed(corner.mode, straight(back), straight(front)), 1.0) * front.a * back.a;
    return both + front * (1.0 - back.a) + back * (1.0 - front.a);
}

// Hands the result to the view's real target.
@fragment
fn show_fragment(corner: Corner) -> @location(0) vec4<f32> {
    let color = texel(backdrop, corner.place);
    return select(color, vec4(linear_from_gamma(straight(color)) * color.a, color.a), SRGB_TARGET);
}
