// Draws a light map: one added quad for each patch of each light. All lengths are in the map's texels.
//
// A texel sees its light through a beam that is one texel wide at its own end, and as wide as the source at the other.
// Each edge that crosses the beam hides some of its rays, which are the bits of a word. Edges that share a corner hide
// neighbouring bits, so nothing passes between them, and a ray that two edges hide is lost only once.

// A rectangle that one light shines on.
struct Patch {
    // Two opposite ones, in clip space.
    @location(0) corners: vec4<f32>,
    // The light's position, the inverse of its radius squared, and half the width of its source.
    @location(1) source: vec4<f32>,
    // With the inverse of the depth to which it enters walls.
    @location(2) color: vec4<f32>,
    // The direction of its cone, the cosine at the cone's rim, and the inverse of how much greater that is inside the
    // soft edge. For a reflecting wall or a seam, the first two lead from its middle to one end.
    @location(3) aim: vec4<f32>,
    // Where its edges begin, where those that face the light do, and where they end. Then 1 if normal maps follow it.
    @location(4) edges: vec4<u32>,
}

struct Shine {
    @builtin(position) position: vec4<f32>,
    @location(0) @interpolate(flat) source: vec4<f32>,
    @location(1) @interpolate(flat) color: vec4<f32>,
    @location(2) @interpolate(flat) aim: vec4<f32>,
    @location(3) @interpolate(flat) edges: vec4<u32>,
}

// A target without the last two drops them.
struct Planes {
    @location(0) light: vec4<f32>,
    @location(1) from_right: vec4<f32>,
    @location(2) from_below: vec4<f32>,
}

// Each is two corners, from the light. The inside of its wall is on the right.
@group(0) @binding(EDGES_BINDING) var edges: texture_2d<u32>;
@group(0) @binding(INDIRECT_BINDING) var indirect: texture_2d_array<f32>;
@group(0) @binding(LINEAR_BINDING) var linear: sampler;

const RAYS: f32 = 30.0;
const ALL_RAYS: u32 = 0x3fffffffu;
// Keeps texels off slopes that run exactly through their centres.
const OFF_CENTER: vec2<f32> = vec2(3.0, 7.0) / 1024.0;
const PI: f32 = 3.14159265;

@vertex
fn patch_vertex(@builtin(vertex_index) vertex: u32, own: Patch) -> Shine {
    let corner = select(own.corners.xy, own.corners.zw, vec2((vertex & 1u) != 0u, (vertex & 2u) != 0u));
    return Shine(vec4(corner, 0.0, 1.0), own.source, own.color, own.aim, own.edges);
}

fn cross2(a: vec2<f32>, b: vec2<f32>) -> f32 {
    return a.x * b.y - a.y * b.x;
}

// An edge's corners as the texel at `place` sees them: x is towards the light, and y is across.
fn edge_from(index: u32, place: vec2<f32>, towards: vec2<f32>) -> vec4<f32> {
    let ends = bitcast<vec4<f32>>(textureLoad(edges, vec2(index % ROW, index / ROW), 0)) - place.xyxy;
    return vec4(dot(towards, ends.xy), cross2(towards, ends.xy), dot(towards, ends.zw), cross2(towards, ends.zw));
}

// How far from the texel an edge crosses the middle of the beam, or 0 if it does not.
fn crossing(edge: vec4<f32>, distance: f32) -> f32 {
    let along = cross2(edge.xy, edge.zw) / (edge.w - edge.y);
    return select(0.0, along, (edge.y > 0.0) != (edge.w > 0.0) && along > 0.0 && along < distance);
}

// The share of a light that arrives at `place`. Light is stopped where it would leave a wall, and fades within one.
fn arriving(shine: Shine, place: vec2<f32>, distance: f32) -> f32 {
    let towards = -place / distance;
    let widening = (shine.source.w - 0.5) / distance;
    var hidden = 0u;
    // What rounding to whole rays has added to them. Taking it back leaves no steps in a soft shadow.
    var rounding = 0.0;
    var walls_entered = 0.0;
    var within_walls = 0.0;
    for (var index = shine.edges.x; index < shine.edges.y && hidden != ALL_RAYS; index++) {
        let edge = edge_from(index, place, towards);
        let along = clamp(edge.xz, vec2(0.0), vec2(distance));
        let slope = (edge.w - edge.y) / select(edge.z - edge.x, 1e30, edge.z == edge.x);
        let across = (edge.yw + (along - edge.xz) * slope) / (0.5 + widening * along);
        let rays = saturate(across * 0.5 + 0.5) * RAYS;
        let whole = floor(rays + 0.5);
        let bits = (vec2(1u) << vec2<u32>(vec2<i32>(whole))) - 1u;
        let exit = crossing(edge, distance);
        let counts = cross2(edge.xy, edge.zw) < 0.0 && max(edge.x, edge.z) > 0.0 && min(edge.x, edge.z) < distance;
        hidden |= select(0u, bits.x ^ bits.y, counts);
        rounding += select(0.0, abs(whole.x - whole.y) - abs(rays.x - rays.y), counts);
        walls_entered -= f32(counts && exit > 0.0);
        within_walls -= select(0.0, exit, counts);
    }
    for (var index = shine.edges.y; index < shine.edges.z && hidden != ALL_RAYS; index++) {
        let entry = crossing(edge_from(index, place, towards), distance);
        walls_entered += f32(entry > 0.0);
        within_walls += entry;
    }
    // A round source has less light near its rim than a flat one.
    let open = smoothstep(0.0, RAYS, RAYS - f32(countOneBits(hidden)) + rounding);
    let faded = smoothstep(0.0, 1.0, within_walls * shine.color.w) * f32(walls_entered > 0.0);
    return select(open * (1.0 - faded), 0.0, hidden == ALL_RAYS);
}

fn falloff(shine: Shine, place: vec2<f32>) -> f32 {
    let left = saturate(1.0 - dot(place, place) * shine.source.z);
    return left * left;
}

fn from_source(shine: Shine) -> vec2<f32> {
    return shine.position.xy + OFF_CENTER - shine.source.xy;
}

@fragment
fn lamp_fragment(shine: Shine) -> Planes {
    let place = from_source(shine);
    let distance = max(length(place), 1e-3);
    let cone = smoothstep(0.0, 1.0, (dot(place, shine.aim.xy) / distance - shine.aim.z) * shine.aim.w);
    let light = vec4(shine.color.rgb * (falloff(shine, place) * cone * arriving(shine, place, distance)), 0.0);
    // The lamp hangs a little above the picture, so that its direction does not jump under it.
    let towards = -place * inverseSqrt(distance * distance + 0.01 / shine.source.z) * f32(shine.edges.w);
    return Planes(light, light * towards.x, light * towards.y);
}

// A piece of wall gives as much of its colour as it covers of half the horizon.
@fragment
fn reflection_fragment(shine: Shine) -> Planes {
    let place = from_source(shine);
    let one = -shine.aim.xy - place;
    let other = shine.aim.xy - place;
    let share = max(atan2(-cross2(one, other), dot(one, other)), 0.0) / PI;
    let light = share * falloff(shine, place) * arriving(shine, place, max(length(place), 1e-3));
    return Planes(vec4(shine.color.rgb * light, 0.0), vec4(0.0), vec4(0.0));
}

// The patch holds the texels whose corners the edge's box reaches, and this keeps those that its line does.
@fragment
fn seam_fragment(shine: Shine) -> Planes {
    let half = shine.aim.xy;
    let is_crossed = abs(cross2(half, from_source(shine) + 0.5)) <= 0.5 * (abs(half.x) + abs(half.y));
    let seams = f32(half.y != 0.0) * UPRIGHT_SEAM + f32(half.x != 0.0) * LEVEL_SEAM;
    return Planes(vec4(0.0, 0.0, 0.0, seams * f32(is_crossed)), vec4(0.0), vec4(0.0));
}

// Adds the coarser map of glow and reflected light. The source holds the share of it that a texel is, and its scale.
@fragment
fn enlarge_fragment(shine: Shine) -> Planes {
    let place = on_own_side(indirect, shine.position.xy * shine.source.z, 0u);
    let light = textureSampleLevel(indirect, linear, place * shine.source.xy, 0u, 0.0);
    return Planes(vec4(light.rgb, 0.0), vec4(0.0), vec4(0.0));
}
