// Scatters a frame's edited cells and stamps, so that any number of edits is one upload.

struct StampEdit {
    sprite: SpriteInstance,
    index: u32,
    padding: u32,
}

// These two are one buffer. Its first entry holds the numbers of edited cells and stamps. Then comes each cell's
// address and tile, and the stamps follow at the next whole `StampEdit`.
@group(0) @binding(CELL_EDITS_BINDING) var<storage, read> cell_edits: array<vec2<u32>>;
@group(0) @binding(STAMP_EDITS_BINDING) var<storage, read> stamp_edits: array<StampEdit>;
@group(0) @binding(CELLS_BINDING) var cells: texture_storage_2d_array<r32uint, write>;
@group(0) @binding(STAMPS_BINDING) var<storage, read_write> stamps: array<SpriteInstance>;

const ENTRIES_PER_STAMP: u32 = 7u;

@compute @workgroup_size(64)
fn scatter(@builtin(global_invocation_id) id: vec3<u32>) {
    let counts = cell_edits[0];
    if id.x < counts.x {
        let edit = cell_edits[id.x + 1u];
        textureStore(cells, vec2(edit.x & 1023u, (edit.x >> 10u) & 2047u), edit.x >> 21u, vec4(edit.y));
    }
    if id.x < counts.y {
        let edit = stamp_edits[counts.x / ENTRIES_PER_STAMP + 1u + id.x];
        stamps[edit.index] = edit.sprite;
    }
}
