// Draws one damaged block: a thread for each pixel, over the block's pieces from back to front.

@group(0) @binding(0) var<storage> job: array<u32>;
@group(0) @binding(1) var<storage> texels: array<u32>;
@group(0) @binding(2) var picture: texture_storage_2d<r32uint, read_write>;
@group(0) @binding(3) var ground: texture_2d<f32>;

const FROM_GROUND = 1u;
const FROM_PICTURE = 2u;
// A piece with no more segments than this is not worth sifting.
const FEW = 24u;

var<workgroup> near: array<vec4i, 256>;
var<workgroup> near_count: atomic<u32>;
// For each row, the height of the segments that lie left of the block.
var<workgroup> carry: array<atomic<i32>, 16>;

// Each thread sifts one of up to 256 segments; then all cover with those that cross the block.
fn sift(first: u32, count: u32, left: i32, thread: u32, pixel: vec2i) -> vec3i {
    if thread < 16 {
        atomicStore(&carry[thread], 0);
        atomicStore(&near_count, 0u);
    }
    workgroupBarrier();
    if thread < count {
        let segment = segment_at(first + 3 * thread, left);
        if max(segment.x, segment.z) <= 0 {
            for (var row = min(segment.y, segment.w) / ONE; row * ONE < max(segment.y, segment.w); row++) {
                let cut = clamp(segment.yw - row * ONE, vec2i(), vec2i(ONE));
                atomicAdd(&carry[row], cut.y - cut.x);
            }
        } else if min(segment.x, segment.z) < 16 * ONE {
            near[atomicAdd(&near_count, 1u)] = segment;
        }
    }
    workgroupBarrier();
    var sum = vec3i(atomicLoad(&carry[pixel.y]) * (FULL / ONE), 0, 0);
    let crossing = atomicLoad(&near_count);
    for (var index = 0u; index < crossing; index++) {
        sum += cover(near[index], pixel);
    }
    workgroupBarrier();
    return sum;
}

@compute @workgroup_size(16, 16)
fn draw(
    @builtin(workgroup_id) group: vec3u,
    @builtin(local_invocation_id) local: vec3u,
    @builtin(local_invocation_index) thread: u32,
) {
    let index = group.y * 64 + group.x;
    if index >= job[2] {
        return;
    }
    let tile = job[3] + 3 * index;
    let corner = vec2u(job[tile] & 0xffff, job[tile] >> 16) * 16;
    let place = corner + local.xy;
    let left = i32(corner.x) * ONE;
    var pixel = Pixel();
    if job[1] == FROM_PICTURE {
        pixel.color = channels(textureLoad(picture, place).x);
    } else if job[1] == FROM_GROUND {
        pixel.color = vec4u(round(textureLoad(ground, min(place, textureDimensions(ground) - 1), 0) * 255));
    } else {
        pixel.color = channels(job[0]);
    }
    for (var entry = job[tile + 1]; entry < job[tile + 2]; entry++) {
        let piece = job[entry];
        let count = job[piece] >> 3;
        var sum = vec3i();
        if count == 0 {
            sum = tabulated(piece + 2, place.x, local.y);
        } else if count <= FEW {
            for (var done = 0u; done < count; done++) {
                sum += cover(segment_at(piece + 2 + 3 * done, left), vec2i(local.xy));
            }
        } else {
            for (var done = 0u; done < count; done += 256) {
                sum += sift(piece + 2 + 3 * done, count - done, left, thread, vec2i(local.xy));
            }
        }
        let level = level_of(sum.x);
        if level > 0 {
            let ink = ink_color(job[piece] & 3, job[piece + 1], vec2f(place) + 0.5);
            pixel = paint(pixel, ink, level, vec2f(sum.yz * sign(sum.x)) / ONE, (job[piece] & 4) != 0);
        }
    }
    let color = pixel.color << vec4u(0, 8, 16, 24);
    textureStore(picture, place, vec4u(color.r | color.g | color.b | color.a));
}
