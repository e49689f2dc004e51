// A quad for each chunk, in which every pixel looks its own cell up. For tiles that exactly fill their cells.

struct Chunk {
    @builtin(position) position: vec4<f32>,
    // Not `linear`: Mesa's software adapter gets that wrong where it clips a slanted quad.
    @location(0) cell: vec2<f32>,
    @location(1) @interpolate(flat) address: u32,
    @location(2) screen: vec2<f32>,
}

const CHUNK: f32 = 32.0;

@vertex
fn chunk_vertex(@builtin(vertex_index) vertex: u32, @location(0) corner: vec2<f32>, @location(1) run: vec2<u32>) -> Chunk {
    let unit = unit_corner(vertex);
    let position = clip_from_layer(corner + draw.step * unit.x + draw.down * unit.y);
    return Chunk(position, unit * CHUNK, run.x, screen_from_clip(position));
}

// A pixel centre on the border of two cells belongs to the later one, as it does with quads.
fn cell_under(chunk: Chunk) -> vec2<f32> {
    return clamp(floor(chunk.cell + 1e-4), vec2(0.0), vec2(CHUNK - 1.0));
}

// For when a tile's level of detail is a single texel.
@fragment
fn swatch_fragment(chunk: Chunk) -> @location(0) vec4<f32> {
    let cell = cell_under(chunk);
    let look = look_of(cell_at(chunk.address + u32(cell.y * CHUNK + cell.x)));
    return finish(unpack4x8unorm(look.swatch) * draw.tint, chunk.screen);
}

@fragment
fn lookup_fragment(chunk: Chunk) -> @location(0) vec4<f32> {
    let cell = cell_under(chunk);
    let look = look_of(cell_at(chunk.address + u32(cell.y * CHUNK + cell.x)));
    var unit = chunk.cell - cell;
    unit = select(unit, 1.0 - unit, vec2((look.flip_and_glow & 2u) != 0u, (look.flip_and_glow & 4u) != 0u));
    unit = select(unit, unit.yx, (look.flip_and_glow & 1u) != 0u);
    let picture = Picture(pair(look.corner) + draw.level_corner, draw.level_size);
    return finish(color_of(quad_from(chunk.position, chunk.screen, unit, look, picture, cell_paint())), chunk.screen);
}

@fragment
fn border_fragment(chunk: Chunk) -> @location(0) vec4<f32> {
    let pixels = min(chunk.cell, CHUNK - chunk.cell) / fwidth(chunk.cell);
    return select(vec4(0.0), vec4(1.0, 0.2, 0.8, 1.0), min(pixels.x, pixels.y) < 1.0);
}
