// A quad for each tile. An instance is a run of up to RUN cells in a line, or of as many sprites.

// Decides samples that fall exactly on a texel border, which rounding would otherwise decide.
const NUDGE: f32 = -1.0 / 512.0;

fn nothing() -> Quad {
    var nowhere: Quad;
    nowhere.position.w = 1.0;
    return nowhere;
}

fn quad(look: LookRecord, vertex: u32, anchor: vec2<f32>, paint: Paint) -> Quad {
    let axes = paint.axes;
    if look.size == 0u {
        return nothing();
    }
    var unit = unit_corner(vertex);
    var corner = pair(look.corner);
    var size = pair(look.size);
    if FILTERED {
        // The levels of detail lie in a column to the right of the picture, each with a gutter of one texel.
        let drawn = vec2(length(axes * look.across), length(axes * look.down)) * draw.zoom;
        var texels_per_pixel = max(size.x / drawn.x, size.y / drawn.y);
        var next = corner + vec2(size.x + 2.0, 0.0);
        while texels_per_pixel > 1.2 && max(size.x, size.y) > 1.0 {
            corner = next;
            size = ceil(size * 0.5);
            next.y += size.y + 2.0;
            texels_per_pixel *= 0.5;
        }
    } else {
        corner += NUDGE;
    }
    var position = clip_from_layer(anchor + axes * (look.origin + look.across * unit.x + look.down * unit.y));
    // An upright quad is trimmed to the viewport here, since clipping would cut it into odd triangles.
    let scale = draw.zoom / draw.viewport * vec2(2.0, -2.0);
    let across = turned(axes * look.across, draw.turn) * scale;
    let down = turned(axes * look.down, draw.turn) * scale;
    if LEAN && across.x * across.y == 0.0 && down.x * down.y == 0.0 {
        let inside = clamp(position.xy, vec2(-1.0), vec2(1.0));
        let cut = inside - position.xy;
        unit += vec2(dot(cut, across), dot(cut, down)) / max(vec2(dot(across, across), dot(down, down)), vec2(1e-30));
        position = vec4(inside, 0.0, 1.0);
    }
    return quad_from(position, screen_from_clip(position), unit, look, Picture(corner, size), paint);
}

@vertex
fn cell_vertex(@builtin(vertex_index) vertex: u32, @location(0) anchor: vec2<f32>, @location(1) run: vec2<u32>) -> Quad {
    let index = vertex / 4u;
    if index >= run.y {
        return nothing();
    }
    let look = look_of(cell_at(u32(i32(run.x) + i32(index) * draw.cell_step)));
    return quad(look, vertex, anchor + draw.step * f32(index), cell_paint());
}

// Up to nine cells from anywhere in one chunk, packed by src/render/view/occlusion.rs.
@vertex
fn packed_vertex(@builtin(vertex_index) vertex: u32, @location(0) run: vec4<u32>) -> Quad {
    let index = vertex / 4u;
    let word = select(select(run.w, run.z, index < 6u), run.y, index < 3u);
    if index % 3u >= (word >> 30u) {
        return nothing();
    }
    let cell = (word >> (index % 3u * 10u)) & 1023u;
    let place = vec2((run.x >> 18u) & 127u, run.x >> 25u) * 32u + vec2(cell & 31u, cell >> 5u);
    let look = look_of(cell_at(((run.x & 0x3ffffu) << 10u) | cell));
    return quad(look, vertex, draw.down + draw.step * vec2<f32>(place), cell_paint());
}

fn sprite_quad(sprite: SpriteInstance, vertex: u32, shift: vec2<f32>) -> Quad {
    if ((sprite.state >> (PRESENCE_SHIFT + draw.reality)) & 1u) == 0u {
        return nothing();
    }
    // A sprite whose texels are whole pixels is rounded as cells are, once its own fraction has been added.
    var fraction = turned(sprite.fraction, draw.turn) * draw.zoom + draw.rounded_off;
    if draw.sprite_steps > 0.0 && all(abs(sprite.across) + abs(sprite.down) == vec2(1.0)) {
        fraction = floor(fraction * draw.sprite_steps + 1e-3) / draw.sprite_steps;
    }
    let anchor = vec2<f32>(sprite.whole - draw.base) + shift + unturned(fraction) / draw.zoom;
    let look = look_at(sprite.state & TILE_MASK, draw.milliseconds - sprite.started, (sprite.state & ONCE) != 0u);
    let color = premultiplied(sprite.color) * draw.tint;
    let paint = Paint(color, sprite.flash, sprite.state >> PARAMETER_SHIFT, mat2x2(sprite.across, sprite.down));
    return quad(look, vertex, anchor, paint);
}

@vertex
fn stamp_vertex(@builtin(vertex_index) vertex: u32, @location(0) shift: vec2<f32>, @location(1) run: vec2<u32>) -> Quad {
    if vertex / 4u >= run.y {
        return nothing();
    }
    return sprite_quad(stamps[draw.first_sprite + run.x + vertex / 4u], vertex, shift);
}

// The compute pass pads a batch's last run with absent sprites. A part of a sorted list begins at its base vertex.
@vertex
fn sprite_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) run: u32) -> Quad {
    return sprite_quad(sprites[draw.first_sprite + run * RUN + vertex / 4u], vertex, vec2(0.0));
}

@fragment
fn quad_fragment(quad: Quad) -> @location(0) vec4<f32> {
    return finish(color_of(quad), quad.screen);
}

// One colour over the whole view.
@vertex
fn fill_vertex(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4<f32> {
    return vec4(unit_corner(vertex) * 2.0 - 1.0, 0.0, 1.0);
}

@fragment
fn fill_fragment() -> @location(0) vec4<f32> {
    return finish(draw.tint, vec2(0.0));
}
