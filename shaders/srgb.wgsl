// Colours are kept in gamma space. An sRGB target encodes what it is given, so it must be given this.

override SRGB_TARGET: bool = false;

// src/render/device/pass.rs has the same curve, for the colour that a pass clears to.
fn linear_from_gamma(gamma: vec3<f32>) -> vec3<f32> {
    return select(pow((gamma + 0.055) / 1.055, vec3(2.4)), gamma / 12.92, gamma <= vec3(0.04045));
}
