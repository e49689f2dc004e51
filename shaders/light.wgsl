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
    // Where its edges begin, where those that light can only enter do, and where they end. Then 1 if normal maps follow it.
    @location(4) edges: vec4<u32>,
}

struct Shine {
    @builtin(position) position: vec4<f32>,
    @location(0) @interpolate(flat) source: vec4<f32>,
    @location(1) @interpolate(flat) color: vec4<f32>,
    @location(2) @interpolate(flat) aim: vec4<f32>,
    @location(3) @interpolate(flat) edges: vec4<u32>,
}

// For a light map with normal maps.
struct Planes {
    @location(0) light: vec4<f32>,
    @location(1) from_right: vec4<f32>,
    @location(2) from_below: vec4<f32>,
}

// Each is two corners, from the light. The inside of its wall is on the right.
@group(0) @binding(EDGES_BINDING) var edges: texture_2d<u32>;
@group(0) @binding(INDIRECT_BINDING) var indirect: texture_2d_array<f32>;
@group(0) @binding(LINEAR_BINDING) var linear: sampler;

// Whether the patches have edges.
override SHADED: bool = true;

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

// The share of a light that arrives at `place`. Light is stopped where it would leave a wall, and fades within one.
fn arriving(shine: Shine, place: vec2<f32>, distance: f32) -> f32 {
    if !SHADED {
        return 1.0;
    }
    let towards = -place / distance;
    let widening = (shine.source.w - 0.5) / distance;
    var hidden = 0u;
    // What rounding to whole rays has added to them. Taking it back leaves no steps in a soft shadow.
    var rounding = 0.0;
    var walls_entered = 0.0;
    var within_walls = 0.0;
    var index = shine.edges.x;
    // The test comes last, since Mesa's software adapter would run the body once more before it left.
    loop {
        // The corners as the texel sees them: x is towards the light, and y is across.
        let ends = bitcast<vec4<f32>>(textureLoad(edges, vec2(index % ROW, index / ROW), 0)) - place.xyxy;
        let x = vec2(dot(towards, ends.xy), dot(towards, ends.zw));
        let y = vec2(cross2(towards, ends.xy), cross2(towards, ends.zw));
        let facing = cross2(ends.xy, ends.zw);

        let along = clamp(x, vec2(0.0), vec2(distance));
        let slope = (y.y - y.x) / select(x.y - x.x, 1e30, x.y == x.x);
        let across = (y + (along - x) * slope) / (1.0 + 2.0 * widening * along);
        // Where an edge passes the texel, the rays beyond it begin within its wall, and are hidden too.
        let rays = select(saturate(across + 0.5), step(vec2(0.0), across), x < vec2(0.0)) * RAYS;
        let whole = vec2<i32>(rays + 0.5);
        let bits = (vec2(1u) << vec2<u32>(whole)) - 1u;
        // An edge that points at the texel can still be left by the rays beside the middle one.
        let is_left = facing < 0.0 || (min(x.x, x.y) > 0.0 && across.y < across.x);
        let is_exit = index < shine.edges.y && is_left && max(x.x, x.y) > 0.0 && min(x.x, x.y) < distance;
        hidden |= select(0u, bits.x ^ bits.y, is_exit);
        rounding += select(0.0, f32(abs(whole.x - whole.y)) - abs(rays.x - rays.y), is_exit);

        let crossing = facing / (y.y - y.x);
        let is_crossed = (y.x > 0.0) != (y.y > 0.0) && crossing > 0.0 && crossing < distance;
        let entered = select(0.0, select(1.0, -1.0, facing < 0.0), is_crossed);
        walls_entered += entered;
        within_walls += select(0.0, entered * crossing, is_crossed);
        continuing {
            index++;
            break if index >= shine.edges.z || hidden == ALL_RAYS;
        }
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

fn lamp(shine: Shine) -> vec4<f32> {
    let place = from_source(shine);
    let distance = max(length(place), 1e-3);
    let cone = smoothstep(0.0, 1.0, (dot(place, shine.aim.xy) / distance - shine.aim.z) * shine.aim.w);
    return vec4(shine.color.rgb * (falloff(shine, place) * cone * arriving(shine, place, distance)), 0.0);
}

@fragment
fn lamp_fragment(shine: Shine) -> @location(0) vec4<f32> {
    return lamp(shine);
}

@fragment
fn directed_lamp_fragment(shine: Shine) -> Planes {
    let light = lamp(shine);
    let place = from_source(shine);
    // The lamp hangs a little above the picture, so that its direction does not jump under it.
    let towards = -place * inverseSqrt(dot(place, place) + 0.01 / shine.source.z) * f32(shine.edges.w);
    return Planes(light, light * towards.x, light * towards.y);
}

// A piece of wall gives as much of its colour as it covers of half the horizon.
@fragment
fn reflection_fragment(shine: Shine) -> @location(0) vec4<f32> {
    let place = from_source(shine);
    let one = -shine.aim.xy - place;
    let other = shine.aim.xy - place;
    let share = max(atan2(-cross2(one, other), dot(one, other)), 0.0) / PI;
    let light = share * falloff(shine, place) * arriving(shine, place, max(length(place), 1e-3));
    return vec4(shine.color.rgb * light, 0.0);
}

// The patch holds the texels whose corners the edge's box reaches, and this keeps those that its line does.
@fragment
fn seam_fragment(shine: Shine) -> @location(0) vec4<f32> {
    let half = shine.aim.xy;
    let is_crossed = abs(cross2(half, from_source(shine) + 0.5)) <= 0.5 * (abs(half.x) + abs(half.y));
    let seams = f32(half.y != 0.0) * UPRIGHT_SEAM + f32(half.x != 0.0) * LEVEL_SEAM;
    return vec4(0.0, 0.0, 0.0, seams * f32(is_crossed));
}

// Adds the coarser map of glow and reflected light. The source holds the share of it that a texel is, and its scale.
@fragment
fn enlarge_fragment(shine: Shine) -> @location(0) vec4<f32> {
    let place = on_own_side(indirect, shine.position.xy * shine.source.z, 0u);
    let light = textureSampleLevel(indirect, linear, place * shine.source.xy, 0u, 0.0);
    return vec4(light.rgb, 0.0);
}
