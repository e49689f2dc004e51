struct Layer {
    color: vec4<f32>,
    // The point of the layer at the screen's top left corner.
    corner: vec2<f32>,
    texel: vec2<f32>,
    zoom: f32,
    // How many pictures an animated tile has moved on, and how far down the shown reality's pictures lie.
    step: f32,
    reality: f32,
    // Where the layer begins among the cells, the map's side, and the logarithm of the tileset's columns.
    first_row: f32,
    side: f32,
    column_bits: f32,
}

@group(0) @binding(0) var<uniform> layer: Layer;
@group(0) @binding(1) var sheet: texture_2d<f32>;
@group(0) @binding(2) var nearest: sampler;
@group(0) @binding(3) var cells: texture_2d<u32>;

const SCREEN = vec2(1920.0, 1080.0);

struct Corner {
    @builtin(position) position: vec4<f32>,
    // Mesa 22.3 takes its fastest path only with a third number here.
    @location(0) place: vec3<f32>,
    @location(1) color: vec4<f32>,
}

fn corner(screen: vec2<f32>, place: vec2<f32>) -> Corner {
    return Corner(vec4(screen / SCREEN * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0), vec3(place, 0.0), layer.color);
}

@vertex
fn quad_vertex(@builtin(vertex_index) index: u32, @location(0) position: vec2<f32>, @location(1) picture: vec4<u32>) -> Corner {
    let within = vec2<f32>(vec2(index & 1u, index >> 1u) * picture.zw);
    let first = vec2(f32(picture.x & ~1u) + f32(picture.x & 1u) * layer.step * 32.0, f32(picture.y) + layer.reality);
    return corner((position + within - layer.corner) * layer.zoom, (first + within) * layer.texel);
}

@fragment
fn quad_fragment(@location(0) place: vec3<f32>) -> @location(0) vec4<f32> {
    return textureSample(sheet, nearest, place.xy);
}

@fragment
fn quad_fragment_colored(@location(0) place: vec3<f32>, @location(1) color: vec4<f32>) -> @location(0) vec4<f32> {
    return textureSample(sheet, nearest, place.xy) * color;
}

// The part of the screen that the layer covers.
@vertex
fn screen_vertex(@builtin(vertex_index) index: u32) -> Corner {
    let screen = vec2(f32(index & 1u), f32(index >> 1u)) * SCREEN;
    let place = clamp(layer.corner + screen / layer.zoom, vec2(0.0), vec2(layer.side * 32.0));
    return corner((place - layer.corner) * layer.zoom, place + vec2(0.0, layer.first_row * 32.0));
}

fn look_up(place: vec2<f32>) -> vec4<f32> {
    let pixel = vec2<u32>(place);
    let cell = textureLoad(cells, pixel >> vec2(5u), 0).x;
    let tile = cell - 1u + select(0u, u32(layer.step), (cell & 7u) == 1u);
    let bits = u32(layer.column_bits);
    let first = vec2(tile & ((1u << bits) - 1u), tile >> bits) * 32u + vec2(0u, u32(layer.reality));
    return select(textureLoad(sheet, first + (pixel & vec2(31u)), 0), vec4(0.0), cell == 0u);
}

@fragment
fn lookup_fragment(@location(0) place: vec3<f32>) -> @location(0) vec4<f32> {
    return look_up(place.xy);
}

@fragment
fn lookup_fragment_colored(@location(0) place: vec3<f32>) -> @location(0) vec4<f32> {
    return look_up(place.xy) * layer.color;
}
