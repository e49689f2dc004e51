// Rebuilds the dynamic sprites: state becomes looks, what is out of view is dropped, and the rest is packed.
//
// The order is kept by a prefix sum; appending atomically would make overlapping tiles flicker. Records come in
// groups of 32, so a group's survivors are one word of bits. `mark` sets the bits, `scan` gives each group its first
// place and each layer its draw, and `place` writes the sprites. src/render/tests/twin.rs does the same on the CPU.

struct DynamicRecord {
    // In sixteenths of a pixel.
    position: vec2<i32>,
    tile: u32,
    color: u32,
    // A pair of 16 bits; 0 is the tile's own size.
    size: u32,
    state: u32,
}

// One layer's records. Each starts at a whole group.
struct Batch {
    view_min: vec2<i32>,
    view_max: vec2<i32>,
    first: u32,
    count: u32,
}

struct SurvivorGroup {
    survivors: u32,
    first_place: u32,
}

struct DrawArguments {
    index_count: u32,
    instance_count: u32,
    first_index: u32,
    base_vertex: i32,
    first_instance: u32,
}

// What is the same in both realities and all frames: a box around a tile, and its size.
struct TileBounds {
    low: vec2<f32>,
    high: vec2<f32>,
    size: vec2<f32>,
}

// These two are the same buffer: the batches, which are as large as records, and then the records.
@group(0) @binding(BATCHES_BINDING) var<storage, read> batches: array<Batch>;
@group(0) @binding(RECORDS_BINDING) var<storage, read> records: array<DynamicRecord>;
@group(0) @binding(TILE_BOUNDS_BINDING) var<storage, read> tile_bounds: array<TileBounds>;
@group(0) @binding(GROUPS_BINDING) var<storage, read_write> groups: array<SurvivorGroup>;
@group(0) @binding(SPRITES_BINDING) var<storage, read_write> sprites: array<SpriteInstance>;
@group(0) @binding(DRAWS_BINDING) var<storage, read_write> draws: array<DrawArguments>;

const GROUP: u32 = 32u;
const LANES: u32 = 64u;
const PRESENCE: u32 = 3u;
const MIRRORED: u32 = 4u;
const OPEN: u32 = 8u;
const OPEN_ALPHA_DIVISOR: u32 = 5u;

fn sprite_of(record: DynamicRecord) -> SpriteInstance {
    let natural = tile_bounds[record.tile].size;
    let size = select(vec2(f32(record.size & 0xffffu), f32(record.size >> 16u)), natural, record.size == 0u);
    var scale = select(size / natural, vec2(1.0), record.size == 0u);
    var fraction = vec2<f32>(record.position & vec2(15)) / 16.0 + vec2(0.0, size.y);
    if (record.state & MIRRORED) != 0u {
        scale.x = -scale.x;
        fraction.x += size.x;
    }
    var color = record.color;
    if (record.state & OPEN) != 0u {
        color = (color & 0xffffffu) | (((color >> 24u) / OPEN_ALPHA_DIVISOR) << 24u);
    }
    let whole = record.position >> vec2(4u);
    return SpriteInstance(whole, fraction, vec2(scale.x, 0.0), vec2(0.0, scale.y), record.tile, color, record.state & PRESENCE, 0u);
}

fn survives(record: DynamicRecord, batch: Batch) -> bool {
    let sprite = sprite_of(record);
    let scale = sprite.across + sprite.down;
    let one = tile_bounds[record.tile].low * scale + sprite.fraction;
    let other = tile_bounds[record.tile].high * scale + sprite.fraction;
    let in_view = all(max(one, other) > vec2<f32>(batch.view_min - sprite.whole))
        && all(min(one, other) < vec2<f32>(batch.view_max - sprite.whole));
    return in_view && sprite.presence != 0u && sprite.color >> 24u != 0u;
}

// `skip` is the number of batches before the records.
fn mark_group(batch: Batch, group: u32, skip: u32) {
    let start = group * GROUP;
    var survivors = 0u;
    for (var index = 0u; index < min(GROUP, batch.count - start); index++) {
        survivors |= u32(survives(records[skip + batch.first + start + index], batch)) << index;
    }
    groups[batch.first / GROUP + group].survivors = survivors;
}

var<workgroup> lane_totals: array<u32, LANES>;

fn scan_batch(layer: u32, lane: u32) {
    let batch = batches[layer];
    let group_count = (batch.count + GROUP - 1u) / GROUP;
    let share = (group_count + LANES - 1u) / LANES;
    let start = batch.first / GROUP + min(lane * share, group_count);
    let end = batch.first / GROUP + min((lane + 1u) * share, group_count);
    var total = 0u;
    for (var group = start; group < end; group++) {
        total += countOneBits(groups[group].survivors);
    }
    lane_totals[lane] = total;
    workgroupBarrier();
    var count = 0u;
    for (var earlier = 0u; earlier < lane; earlier++) {
        count += lane_totals[earlier];
    }
    for (var group = start; group < end; group++) {
        groups[group].first_place = batch.first + count;
        count += countOneBits(groups[group].survivors);
    }
    if lane == LANES - 1u {
        // The first instance stays 0: some adapters drop an indirect draw that has another.
        draws[layer] = DrawArguments(RUN * 6u, (count + RUN - 1u) / RUN, 0u, 0, 0u);
        for (var place = count; place % RUN != 0u; place++) {
            sprites[batch.first + place].presence = 0u;
        }
    }
}

fn place_record(batch: Batch, index: u32, skip: u32) {
    let group = groups[(batch.first + index) / GROUP];
    let bit = 1u << (index % GROUP);
    if (group.survivors & bit) != 0u {
        let record = records[skip + batch.first + index];
        sprites[group.first_place + countOneBits(group.survivors & (bit - 1u))] = sprite_of(record);
    }
}

@compute @workgroup_size(LANES)
fn mark(@builtin(global_invocation_id) id: vec3<u32>, @builtin(num_workgroups) counts: vec3<u32>) {
    if id.x * GROUP < batches[id.y].count {
        mark_group(batches[id.y], id.x, counts.y);
    }
}

@compute @workgroup_size(LANES)
fn scan(@builtin(global_invocation_id) id: vec3<u32>) {
    scan_batch(id.y, id.x);
}

@compute @workgroup_size(LANES)
fn place(@builtin(global_invocation_id) id: vec3<u32>, @builtin(num_workgroups) counts: vec3<u32>) {
    if id.x < batches[id.y].count {
        place_record(batches[id.y], id.x, counts.y);
    }
}

// All three steps in one dispatch, for batches of at most one group for each lane. A lane reads only its own group.
@compute @workgroup_size(LANES)
fn all_steps(@builtin(global_invocation_id) id: vec3<u32>, @builtin(num_workgroups) counts: vec3<u32>) {
    let batch = batches[id.y];
    if id.x * GROUP < batch.count {
        mark_group(batch, id.x, counts.y);
    }
    scan_batch(id.y, id.x);
    for (var index = id.x * GROUP; index < min((id.x + 1u) * GROUP, batch.count); index++) {
        place_record(batch, index, counts.y);
    }
}
