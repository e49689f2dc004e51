// The pixels of tiles with no material. material.wgsl takes this file's place for the others.

// Nothing is flat: Mesa's software adapter fills a quad as one rectangle only if all its values are interpolated.
struct Quad {
    // Neighbours that different pipelines draw must agree on their shared corners.
    @builtin(position) @invariant position: vec4<f32>,
    // Across and down the atlas, and the page.
    @location(0) place: vec3<f32>,
    @location(1) color: vec4<f32>,
    @location(2) screen: vec2<f32>,
}

fn quad_from(position: vec4<f32>, screen: vec2<f32>, unit: vec2<f32>, look: LookRecord, picture: Picture, paint: Paint) -> Quad {
    let uv = (picture.corner + picture.size * unit) * select(1.0, draw.atlas_texel, FILTERED || LEAN);
    return Quad(position, vec3(uv, f32(look.pages & 0xffffu)), premultiplied(look.color) * paint.color, screen);
}

fn color_of(quad: Quad) -> vec4<f32> {
    return ready_for_tint(texel_at(quad.place.xy, u32(quad.place.z + 0.5))) * quad.color;
}

// The least that a pixel can cost. Mesa's software adapter runs shaders as simple as these two a row at a time in
// 8 bits, several times faster; any further operation, or an array texture, loses that.
@fragment
fn lean_fragment(@location(0) place: vec3<f32>, @location(1) color: vec4<f32>) -> @location(0) vec4<f32> {
    return textureSample(first_page, nearest, place.xy) * color;
}

@fragment
fn uncolored_fragment(@location(0) place: vec3<f32>) -> @location(0) vec4<f32> {
    return textureSample(first_page, nearest, place.xy);
}
