// Burns a picture away pixel by pixel. A sprite's `parameter` says how far, and `amount` does so for a whole layer.

@group(1) @binding(0) var<uniform> amount: f32;

const EMBER = vec3(1.0, 0.75, 0.3);
const EMBER_SHARE = 0.15;

fn noise(texel: vec2<u32>) -> f32 {
    var bits = texel.x * 0x9e3779b1u + texel.y * 0x85ebca77u;
    bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
    return f32(bits >> 16u) / 65536.0;
}

fn shade(pixel: Pixel) -> vec4<f32> {
    let burnt = max(amount, pixel.parameter) * (1.0 + EMBER_SHARE);
    let lasts_until = noise(vec2<u32>(pixel.uv * pixel.size));
    if lasts_until < burnt - EMBER_SHARE {
        return vec4(0.0);
    }
    return select(pixel.color, vec4(EMBER, 1.0) * pixel.color.a, lasts_until < burnt);
}
