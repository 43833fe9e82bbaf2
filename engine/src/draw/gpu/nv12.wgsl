// Converts blocks for a video and packs them one after another: a thread for each four bytes.

// The picture's last pixel, the number of blocks, three weights each for Y, Cb and Cr, then the blocks.
@group(0) @binding(0) var<storage> job: array<i32>;
@group(0) @binding(1) var picture: texture_2d<u32>;
@group(0) @binding(2) var<storage, read_write> blocks: array<u32>;

fn color(place: vec2i) -> vec3i {
    let packed = textureLoad(picture, min(place, vec2i(job[0], job[1])), 0).x;
    return vec3i((vec3u(packed) >> vec3u(0, 8, 16)) & vec3u(255));
}

fn weigh(sum: vec3i, at: i32, offset: i32, shift: u32) -> u32 {
    return u32((dot(sum, vec3i(job[at], job[at + 1], job[at + 2])) + ((2 * offset + 1) << (shift - 1))) >> shift);
}

@compute @workgroup_size(4, 24)
fn convert(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) local: vec3u) {
    let index = group.y * 64 + group.x;
    if index >= u32(job[2]) {
        return;
    }
    let start = vec2i(job[12 + index] & 0xffff, job[12 + index] >> 16) * 16 + vec2i(i32(local.x) * 4, 0);
    var bytes = 0u;
    if local.y < 16 {
        for (var x = 0; x < 4; x++) {
            bytes |= weigh(color(start + vec2i(x, i32(local.y))), 3, 16, 16) << u32(8 * x);
        }
    } else {
        for (var x = 0; x < 4; x += 2) {
            let at = start + vec2i(x, 2 * (i32(local.y) - 16));
            let sum = color(at) + color(at + vec2i(1, 0)) + color(at + vec2i(0, 1)) + color(at + 1);
            bytes |= (weigh(sum, 6, 128, 18) | (weigh(sum, 9, 128, 18) << 8)) << u32(8 * x);
        }
    }
    blocks[index * 96 + local.y * 4 + local.x] = bytes;
}
