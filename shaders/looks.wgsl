// What every way of drawing shares: the choice of reality and frame, and the mask that shows two realities at once.

// One draw's view of one layer.
struct DrawUniform {
    tint: vec4<f32>,
    // Centre and radius in pixels of the target. Outside the ripple and inside the lens is the other reality.
    ripple: vec4<f32>,
    lens: vec4<f32>,
    // Nothing is drawn outside these corners, which are `from_base`.
    clip: vec4<f32>,
    // A point of the layer near the camera. Positions are made relative to it before they become floats.
    base: vec2<i32>,
    screen_of_base: vec2<f32>,
    // What rounding took from that; see `on_subpixel` in src/render/view/style.rs.
    rounded_off: vec2<f32>,
    viewport: vec2<f32>,
    // The camera's rotation.
    turn: vec2<f32>,
    world_of_base: vec2<f32>,
    // From one quad of a run to the next; for a chunk, along its top and left edges; for packed cells, a cell's
    // size and the first chunk's anchor.
    step: vec2<f32>,
    down: vec2<f32>,
    // For chunks: where in a picture's atlas slot the level of detail lies, and its size.
    level_corner: vec2<f32>,
    level_size: vec2<f32>,
    zoom: f32,
    cell_step: i32,
    first_sprite: u32,
    reality: u32,
    // 1 if this draw fills the part of the mask that shows the other reality.
    other_side: u32,
    milliseconds: u32,
    atlas_texel: f32,
    overdraw: u32,
    // 1 if the edges of the ripple and the lens are lit.
    rim: f32,
    // The steps in a pixel that it was rounded to, or 0.
    sprite_steps: f32,
    // Where the target lies in the camera's picture, of which it may hold a part.
    screen_corner: vec2<f32>,
    light: LightPlacement,
}

// src/render/device/bindings.rs defines the numbers, here and in the other files.
@group(0) @binding(DRAW_BINDING) var<uniform> draw: DrawUniform;
@group(0) @binding(STAMPS_BINDING) var<storage, read> stamps: array<SpriteInstance>;
@group(0) @binding(SPRITES_BINDING) var<storage, read> sprites: array<SpriteInstance>;
@group(0) @binding(FIRST_PAGE_BINDING) var first_page: texture_2d<f32>;
@group(0) @binding(NEAREST_BINDING) var nearest: sampler;
@group(0) @binding(LOOKS_BINDING) var looks: texture_2d<u32>;
@group(0) @binding(FRAMES_BINDING) var frames: texture_2d<u32>;
@group(0) @binding(CELLS_BINDING) var cells: texture_2d_array<u32>;
@group(0) @binding(ATLAS_BINDING) var atlas: texture_2d_array<f32>;
@group(0) @binding(ATLAS_SAMPLER_BINDING) var atlas_sampler: sampler;

// Masking costs every pixel, so layers with one reality and no clipped edge in view use pipelines without it.
override MASKED: bool = false;
override TINTED: bool = false;
override FILTERED: bool = false;
override ANIMATED: bool = true;
// None of the above but animation, and quads of the first atlas page: see `lean_fragment`.
override LEAN: bool = false;

const RIM_WIDTH: f32 = 5.0;
const RIM_LIGHT: vec3<f32> = vec3(0.45, 0.55, 0.65);
const OVERDRAW_STEP: vec4<f32> = vec4(0.2, 0.09, 0.03, 1.0);

fn cell_at(address: u32) -> u32 {
    return textureLoad(cells, vec2(address & 1023u, (address >> 10u) & 2047u), address >> 21u, 0).x;
}

fn look_in(table: texture_2d<u32>, index: u32) -> LookRecord {
    let at = vec2(index % ROW * 4u, index / ROW);
    let one = bitcast<vec4<f32>>(textureLoad(table, at, 0));
    let two = textureLoad(table, at + vec2(1u, 0u), 0);
    let three = textureLoad(table, at + vec2(2u, 0u), 0);
    let four = textureLoad(table, at + vec2(3u, 0u), 0);
    return LookRecord(
        one.xy, one.zw, bitcast<vec2<f32>>(two.xy), two.z, two.w, three.x, three.y, three.z, three.w, four.x, four.y, four.z, four.w,
    );
}

fn look_of(tile: u32) -> LookRecord {
    return look_at(tile, draw.milliseconds, false);
}

// A clock that has wrapped below zero has not begun.
fn look_at(tile: u32, milliseconds: u32, once: bool) -> LookRecord {
    let still = look_in(looks, tile * 2u + draw.reality);
    if !ANIMATED || still.frame_count == 0u {
        return still;
    }
    // As in Tiled, a frame still shows at the very millisecond at which it ends.
    let played = max(milliseconds, 1u) - 1u;
    let time = select(played % still.milliseconds, u32(max(i32(played), 0)), once);
    var low = 0u;
    var high = still.frame_count - 1u;
    while low < high {
        let middle = (low + high) / 2u;
        if time < look_in(frames, still.first_frame + middle).milliseconds {
            high = middle;
        } else {
            low = middle + 1u;
        }
    }
    return look_in(frames, still.first_frame + low);
}

fn premultiplied(color: u32) -> vec4<f32> {
    let straight = unpack4x8unorm(color);
    return vec4(straight.rgb * straight.a, straight.a);
}

// Tiled lays a layer's tint over translucent pixels as if they were on white, and then gives them their alpha back.
fn ready_for_tint(texel: vec4<f32>) -> vec4<f32> {
    return select(texel, vec4((texel.rgb + 1.0 - texel.a) * texel.a, texel.a), TINTED);
}

// Neighbours compute a shared corner from equal numbers, so no crack can open between them.
fn clip_from_layer(point: vec2<f32>) -> vec4<f32> {
    let screen = turned(point, draw.turn) * draw.zoom + draw.screen_of_base;
    return vec4(screen / draw.viewport * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);
}

fn unturned(point: vec2<f32>) -> vec2<f32> {
    return turned(point, draw.turn * vec2(1.0, -1.0));
}

// In pixels of the target, along the layer's axes.
fn from_base(screen: vec2<f32>) -> vec2<f32> {
    return unturned(screen - draw.screen_of_base);
}

fn unit_corner(vertex: u32) -> vec2<f32> {
    return vec2(f32(vertex & 1u), f32((vertex >> 1u) & 1u));
}

// A fragment's own position counts from the target's corner, and a host's viewport may begin elsewhere.
fn screen_from_clip(position: vec4<f32>) -> vec2<f32> {
    return (position.xy * vec2(0.5, -0.5) + 0.5) * draw.viewport;
}

// The part of the atlas that a tile is drawn from, in texels.
struct Picture {
    corner: vec2<f32>,
    size: vec2<f32>,
}

// How a cell or sprite shows its look. Only material.wgsl uses more than the colour.
struct Paint {
    color: vec4<f32>,
    flash: u32,
    parameter: u32,
    // How a sprite turns and stretches it.
    axes: mat2x2<f32>,
}

fn cell_paint() -> Paint {
    return Paint(draw.tint, 0u, 0u, mat2x2(1.0, 0.0, 0.0, 1.0));
}

// `place` is in texels, or in shares of the page where it is filtered.
fn texel_at(place: vec2<f32>, page: u32) -> vec4<f32> {
    if FILTERED {
        return textureSampleLevel(atlas, atlas_sampler, place, page, 0.0);
    }
    return textureLoad(atlas, vec2<i32>(place), page, 0);
}

fn finish(color: vec4<f32>, screen: vec2<f32>) -> vec4<f32> {
    var shown = color;
    if LIT {
        shown = lit(shown, floor(screen));
    }
    if MASKED {
        let pixel = floor(screen) + 0.5;
        let past_ripple = distance(pixel, draw.ripple.xy) - draw.ripple.z;
        let past_lens = distance(pixel, draw.lens.xy) - draw.lens.z;
        let is_other_side = (past_ripple > 0.0) != (past_lens < 0.0);
        let point = from_base(pixel);
        if is_other_side != (draw.other_side == 1u) || any(point < draw.clip.xy) || any(point >= draw.clip.zw) {
            discard;
        }
        let rim = max(1.0 - min(abs(past_ripple), abs(past_lens)) / RIM_WIDTH, 0.0) * draw.rim;
        shown = vec4(min(shown.rgb + RIM_LIGHT * rim * shown.a, vec3(shown.a)), shown.a);
        shown = select(shown, OVERDRAW_STEP, draw.overdraw == 1u);
    }
    if SRGB_TARGET {
        shown = vec4(linear_from_gamma(shown.rgb / max(shown.a, 1e-6)) * shown.a, shown.a);
    }
    return shown;
}
