// Rebuilds the dynamic sprites: state becomes looks, what is out of view is dropped, and the rest is packed.
//
// The order is kept by a prefix sum; appending atomically would make overlapping tiles flicker. Records come in
// groups of 32, so a group's survivors are one word of bits. `mark` sets the bits, `scan` gives each group its first
// place and each layer its draw, and `place` writes the sprites. src/render/tests/twin.rs does the same on the CPU.

// One layer's records, or its stamps where they are too many and too scattered for the CPU to cull.
struct Batch {
    // The view in the layer: a whole pixel near its middle, how far it reaches from there, and its rotation.
    base: vec2<i32>,
    half: vec2<f32>,
    turn: vec2<f32>,
    first_record: u32,
    count: u32,
    // The place of its first sprite, at a whole group.
    first: u32,
    of_stamps: u32,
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

@group(0) @binding(BATCHES_BINDING) var<storage, read> batches: array<Batch>;
@group(0) @binding(GROUPS_BINDING) var<storage, read_write> groups: array<SurvivorGroup>;
@group(0) @binding(DRAWS_BINDING) var<storage, read_write> draws: array<DrawArguments>;

const GROUP: u32 = 32u;

fn sprite_in(batch: Batch, index: u32) -> SpriteInstance {
    if batch.of_stamps == 1u {
        return stamps[batch.first_record + index];
    }
    return sprite_of(batch.first_record + index);
}

fn survives(sprite: SpriteInstance, batch: Batch) -> bool {
    let bounds = tile_bounds[sprite.state & TILE_MASK];
    let from_anchor = mat2x2(sprite.across, sprite.down) * (bounds.low + bounds.high) * 0.5;
    let middle = turned(vec2<f32>(sprite.whole - batch.base) + sprite.fraction + from_anchor, batch.turn);
    let half = (bounds.high - bounds.low) * 0.5;
    let reach = abs(turned(sprite.across, batch.turn)) * half.x + abs(turned(sprite.down, batch.turn)) * half.y;
    let exists = ((sprite.state >> PRESENCE_SHIFT) & PRESENCE) != 0u && sprite.color >> 24u != 0u;
    return exists && all(abs(middle) < batch.half + reach);
}

fn mark_group(batch: Batch, group: u32) {
    let start = group * GROUP;
    var survivors = 0u;
    for (var index = 0u; index < min(GROUP, batch.count - start); index++) {
        survivors |= u32(survives(sprite_in(batch, start + index), batch)) << index;
    }
    groups[batch.first / GROUP + group].survivors = survivors;
}

var<workgroup> lane_totals: array<u32, LANES>;

fn scan_batch(layer: u32, lane: u32) {
    let batch = batches[header.first_batch + layer];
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
            sprites[batch.first + place].state = 0u;
        }
    }
}

fn place_record(batch: Batch, index: u32) {
    let group = groups[(batch.first + index) / GROUP];
    let bit = 1u << (index % GROUP);
    if (group.survivors & bit) != 0u {
        sprites[group.first_place + countOneBits(group.survivors & (bit - 1u))] = sprite_in(batch, index);
    }
}

@compute @workgroup_size(LANES)
fn mark(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x * GROUP < batches[header.first_batch + id.y].count {
        mark_group(batches[header.first_batch + id.y], id.x);
    }
}

@compute @workgroup_size(LANES)
fn scan(@builtin(global_invocation_id) id: vec3<u32>) {
    scan_batch(id.y, id.x);
}

@compute @workgroup_size(LANES)
fn place(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x < batches[header.first_batch + id.y].count {
        place_record(batches[header.first_batch + id.y], id.x);
    }
}

// All three steps in one dispatch, for batches of at most one group for each lane. A lane reads only its own group.
@compute @workgroup_size(LANES)
fn all_steps(@builtin(global_invocation_id) id: vec3<u32>) {
    let batch = batches[header.first_batch + id.y];
    if id.x * GROUP < batch.count {
        mark_group(batch, id.x);
    }
    scan_batch(id.y, id.x);
    for (var index = id.x * GROUP; index < min((id.x + 1u) * GROUP, batch.count); index++) {
        place_record(batch, index);
    }
}
