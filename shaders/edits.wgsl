// Scatters a frame's edited cells, so that any number of edits is one upload.

// Each is a cell's address and its tile. The first entry holds only their number.
@group(0) @binding(EDITS_BINDING) var<storage, read> edits: array<vec2<u32>>;
@group(0) @binding(CELLS_BINDING) var cells: texture_storage_2d_array<r32uint, write>;

@compute @workgroup_size(64)
fn scatter(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x < edits[0].x {
        let edit = edits[id.x + 1u];
        textureStore(cells, vec2(edit.x & 1023u, (edit.x >> 10u) & 2047u), edit.x >> 21u, vec4(edit.y));
    }
}
