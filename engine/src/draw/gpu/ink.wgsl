// The colour of an ink in one pixel. `batch.rs` writes the records.

const SOLID = 0u;
const RAMP = 1u;

fn ink_color(kind: u32, ink: u32, center: vec2f) -> vec4u {
    if kind == SOLID {
        return channels(ink);
    }
    if kind == RAMP {
        return channels(job[ink + 4 + u32(clamp(along(ink, center), 0, f32(job[ink + 3] - 1)))]);
    }
    return sample_picture(ink, center);
}

fn along(at: u32, center: vec2f) -> f32 {
    let axis = bitcast<vec3f>(vec3u(job[at], job[at + 1], job[at + 2]));
    return center.x * axis.x + center.y * axis.y + axis.z;
}

struct Taps {
    first: i32,
    weights: vec4f,
}

fn taps(place: f32, footprint: f32, size: i32) -> Taps {
    let center = clamp(place, -1, f32(min(size, 1 << 21)) + 1);
    if footprint == 0 {
        let second = floor(center - 0.5);
        let t = center - 0.5 - second;
        let cubic = (vec4f(-1, 1, -1, 1) * t + vec4f(2, -2, 1, -1)) * t + vec4f(-1, 0, 1, 0);
        return Taps(i32(second) - 1, cubic * t + vec4f(0, 1, 0, 0));
    }
    let low = center - footprint / 2;
    let shares = saturate((floor(low) - low + vec4f(1, 2, 3, 4)) / footprint);
    return Taps(i32(floor(low)), shares - vec4f(0, shares.xyz));
}

fn sample_picture(at: u32, center: vec2f) -> vec4u {
    let size = vec2i(i32(job[at + 11]), i32(job[at + 12]));
    let depth = along(at + 6, center);
    let across = taps(along(at, center) / depth, bitcast<f32>(job[at + 9]), size.x);
    let down = taps(along(at + 3, center) / depth, bitcast<f32>(job[at + 10]), size.y);
    var sum = vec4f();
    for (var tap = 0; tap < 16; tap++) {
        let weight = across.weights[tap & 3] * down.weights[tap >> 2];
        if weight != 0 {
            let texel = clamp(vec2i(across.first + (tap & 3), down.first + (tap >> 2)), vec2i(), size - 1);
            sum += vec4f(channels(texels[job[at + 14] + u32(texel.y * size.x + texel.x)])) * weight;
        }
    }
    let levels = clamp(sum, vec4f(), vec4f(clamp(sum.a, 0, 255)));
    return vec4u(round(levels * vec4f(channels(job[at + 13])) / 255));
}
