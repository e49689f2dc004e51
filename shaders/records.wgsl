// The records that Rust and the shaders share. src/render/device/records.rs mirrors them, and a test compares the offsets.

// Quads that one instance draws.
const RUN: u32 = 16u;
// Records in one row of a table, a texture that holds them four words to a texel.
const ROW: u32 = 512u;

// How a tile looks in one reality, or in one frame of its animation.
struct LookRecord {
    // Pixels from the tile's anchor to the picture's top left corner, and along its top and left edges.
    origin: vec2<f32>,
    across: vec2<f32>,
    down: vec2<f32>,
    // The picture's corner and size in its atlas page, as pairs of 16 bits. A size of 0 draws nothing.
    corner: u32,
    size: u32,
    // A pair of its page and, counted from 1, the page of its normal map.
    pages: u32,
    color: u32,
    first_frame: u32,
    frame_count: u32,
    // When this frame ends, or the whole loop's length.
    milliseconds: u32,
    // Bits 0 to 2: diagonal, horizontal, vertical. The upper three bytes are the colour of its glow.
    flip_and_glow: u32,
    // The whole picture as one premultiplied, tinted colour.
    swatch: u32,
    normal_corner: u32,
}

// A freely placed tile. Its position is split so that it stays exact far from the origin.
struct SpriteInstance {
    whole: vec2<i32>,
    fraction: vec2<f32>,
    across: vec2<f32>,
    down: vec2<f32>,
    // The tile's id, and above it the fields that follow this record.
    state: u32,
    color: u32,
    flash: u32,
    // The view's millisecond at which its animation began.
    started: u32,
}

const TILE_MASK: u32 = 0x1fffffu;
// A bit for each reality.
const PRESENCE_SHIFT: u32 = 21u;
const ONCE: u32 = 0x800000u;
const PARAMETER_SHIFT: u32 = 24u;

fn pair(bits: u32) -> vec2<f32> {
    return vec2(f32(bits & 0xffffu), f32(bits >> 16u));
}

// `turn` is the cosine and sine of a clockwise angle.
fn turned(point: vec2<f32>, turn: vec2<f32>) -> vec2<f32> {
    return point * turn.x + vec2(-point.y, point.x) * turn.y;
}
