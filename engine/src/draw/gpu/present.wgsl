// Copies the picture onto a render target, with one triangle that covers it.

@group(0) @binding(0) var picture: texture_2d<u32>;

@vertex
fn corner(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(f32(index & 1) * 4 - 1, f32(index >> 1) * 4 - 1, 0, 1);
}

@fragment
fn copy(@builtin(position) place: vec4f) -> @location(0) vec4f {
    return unpack4x8unorm(textureLoad(picture, vec2u(place.xy), 0).x);
}
