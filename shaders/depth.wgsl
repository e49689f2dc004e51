// Merges the sorted static tiles, which stay here from frame to frame, with the sorted dynamic ones. All of a view's
// lists lie one after another, from the first sprite on. src/render/view/depth.rs does the sorting.

struct StaticTile {
    // A cell's anchor, with its fraction as a pair of 16 bits.
    whole: vec2<i32>,
    fraction: u32,
    // A cell's tile, or `STAMP` and a stamp's index.
    what: u32,
}

const STAMP: u32 = 0x80000000u;

struct Mover {
    record: u32,
    statics_before: u32,
}

@group(0) @binding(MOVERS_BINDING) var<storage, read> movers: array<Mover>;
@group(0) @binding(STATICS_BINDING) var<storage, read> statics: array<StaticTile>;

fn movers_before(static_index: u32) -> u32 {
    var low = 0u;
    var high = header.mover_count;
    while low < high {
        let middle = (low + high) / 2u;
        if movers[header.first_mover + middle].statics_before > static_index {
            high = middle;
        } else {
            low = middle + 1u;
        }
    }
    return low;
}

fn static_sprite(tile: StaticTile) -> SpriteInstance {
    if tile.what >= STAMP {
        return stamps[tile.what - STAMP];
    }
    let state = tile.what | (PRESENCE << PRESENCE_SHIFT);
    return SpriteInstance(tile.whole, pair(tile.fraction) / 65536.0, vec2(1.0, 0.0), vec2(0.0, 1.0), state, ~0u, 0u, 0u);
}

@compute @workgroup_size(LANES)
fn merge(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x < header.static_count {
        sprites[id.x + movers_before(id.x)] = static_sprite(statics[id.x]);
    }
    if id.x < header.mover_count {
        let mover = movers[header.first_mover + id.x];
        sprites[id.x + mover.statics_before] = sprite_of(mover.record);
    }
}
