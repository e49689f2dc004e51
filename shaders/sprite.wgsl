// Turns a dynamic tile's state into a sprite. src/render/tests/twin.rs does the same on the CPU.

// Where the parts of a frame's buffer begin, each counted in its own records.
struct FrameHeader {
    first_batch: u32,
    first_record: u32,
    first_pose: u32,
    first_mover: u32,
    mover_count: u32,
    static_count: u32,
    milliseconds: u32,
    padding: u32,
}

struct DynamicRecord {
    // In sixteenths of a pixel.
    position: vec2<i32>,
    tile: u32,
    color: u32,
    // A pair of 16 bits; 0 is the tile's own size.
    size: u32,
    state: u32,
}

const PRESENCE: u32 = 3u;
const MIRRORED: u32 = 4u;
const OPEN: u32 = 8u;
const UPSIDE_DOWN: u32 = 16u;
// The bits from here on count poses from 1. A plain tile has none.
const POSE_SHIFT: u32 = 5u;
const OPEN_ALPHA_DIVISOR: u32 = 5u;

// What only some tiles have.
struct Pose {
    scale: vec2<f32>,
    turn: vec2<f32>,
    // In shares of the size, from the top left corner.
    pivot: vec2<f32>,
    flash: u32,
    // The milliseconds that its animation has run, if `own_clock` is 1.
    clock: u32,
    own_clock: u32,
    // As in a sprite's.
    state: u32,
}

// What is the same in both realities and all frames: a box around a tile, and its size.
struct TileBounds {
    low: vec2<f32>,
    high: vec2<f32>,
    size: vec2<f32>,
}

// The first three are one buffer.
@group(0) @binding(HEADER_BINDING) var<uniform> header: FrameHeader;
@group(0) @binding(RECORDS_BINDING) var<storage, read> records: array<DynamicRecord>;
@group(0) @binding(POSES_BINDING) var<storage, read> poses: array<Pose>;
@group(0) @binding(TILE_BOUNDS_BINDING) var<storage, read> tile_bounds: array<TileBounds>;
@group(0) @binding(SPRITES_BINDING) var<storage, read_write> sprites: array<SpriteInstance>;
@group(0) @binding(STAMPS_BINDING) var<storage, read> stamps: array<SpriteInstance>;

const LANES: u32 = 64u;

fn sprite_of(index: u32) -> SpriteInstance {
    let record = records[header.first_record + index];
    let natural = tile_bounds[record.tile].size;
    let size = select(pair(record.size), natural, record.size == 0u);
    let flipped = (vec2(record.state) & vec2(MIRRORED, UPSIDE_DOWN)) != vec2(0u);
    let stretch = select(size / natural, vec2(1.0), record.size == 0u) * select(vec2(1.0), vec2(-1.0), flipped);
    // From the top left corner to where the tile's bottom left one goes.
    let anchor = size * select(vec2(0.0, 1.0), vec2(1.0, 0.0), flipped);
    var sprite = SpriteInstance(
        record.position >> vec2(4u), anchor, vec2(stretch.x, 0.0), vec2(0.0, stretch.y),
        record.tile | ((record.state & PRESENCE) << PRESENCE_SHIFT), record.color, 0u, 0u,
    );
    if (record.state & OPEN) != 0u {
        sprite.color = (record.color & 0xffffffu) | (((record.color >> 24u) / OPEN_ALPHA_DIVISOR) << 24u);
    }
    if record.state >> POSE_SHIFT != 0u {
        let pose = poses[header.first_pose + (record.state >> POSE_SHIFT) - 1u];
        let pivot = pose.pivot * size;
        sprite.fraction = pivot + turned((anchor - pivot) * pose.scale, pose.turn);
        sprite.across = turned(sprite.across * pose.scale, pose.turn);
        sprite.down = turned(sprite.down * pose.scale, pose.turn);
        sprite.state |= pose.state;
        sprite.flash = pose.flash;
        sprite.started = (header.milliseconds - pose.clock) * pose.own_clock;
    }
    sprite.fraction += vec2<f32>(record.position & vec2(15)) / 16.0;
    return sprite;
}
