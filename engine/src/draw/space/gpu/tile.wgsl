// Draws 8×8 pixels, with a thread for each of their samples.

@group(0) @binding(4) var<storage> heads: array<u32>;
@group(0) @binding(5) var<storage> links: array<u32>;
@group(0) @binding(6) var<storage> cells: array<u32>;
@group(0) @binding(7) var picture: texture_storage_2d<rgba8unorm, write>;

// How many layers a sample keeps each time that it goes over the parts.
const KEPT = 8;
const DARK = 1.0 / 1024;
const FAR = -3e38;

struct Layer {
    depth: f32,
    number: u32,
    color: vec2u,
}

var<workgroup> setups: array<Setup, LISTS>;
var<workgroup> gathered: atomic<u32>;
var<workgroup> agreed: u32;
var<workgroup> samples: array<vec4f, 256>;

fn in_front(a: Layer, b: Layer) -> bool {
    return a.depth > b.depth || (a.depth == b.depth && a.number > b.number);
}

// Gives every thread what all have added to `gathered`, and empties that.
fn agree(thread: u32) -> u32 {
    workgroupBarrier();
    if thread == 0 {
        agreed = atomicExchange(&gathered, 0u);
    }
    return workgroupUniformLoad(&agreed);
}

// A part's layer in a sample, if it has one between `before` and `behind`. Otherwise its depth is `FAR`.
fn layer_of(slot: u32, center: vec3f, offset: vec2f, corner: vec2f, before: Layer, behind: Layer) -> Layer {
    let setup = &setups[slot];
    let none = Layer(FAR, 0, vec2u());
    let is_patch = setup.number >= scene.first_patch;
    let is_dot = (setup.flags & DOTS) != 0;
    var depth = dot(setup.depths, center);
    var layer = Layer(depth + dot(setup.depths.xy, offset), setup.number, vec2u());
    var color = vec4f();
    if is_patch {
        let at = setup.corners.x / 2 * 16 + u32(center.x) % 4 * 4 + u32(center.y) % 4;
        color = unpack4x8unorm(cells[at]);
        if setup.corners.x % 2 == 1 {
            depth = bitcast<f32>(cells[at + 16]);
            layer.depth = depth;
        }
    } else if is_dot {
        color = shade_dot(setup.edges[0], setup.fill, center);
    } else {
        let values = (center + vec3f(offset, 0)) * setup.edges;
        let by_axis = transpose(setup.edges);
        let owned = select(by_axis[0], by_axis[1], by_axis[0] == vec3f());
        if any(select(values, owned, values == vec3f()) <= vec3f()) || layer.depth > scene.nearest {
            return none;
        }
    }
    if !in_front(before, layer) || !in_front(layer, behind) {
        return none;
    }
    if !is_patch && !is_dot {
        color = shade_triangle(slot, center);
    }
    if color.a <= 0 {
        return none;
    }
    if (setup.flags & LIT) != 0 || scene.fog_rate > 0 {
        color = illuminate(color, slot, center, corner, depth);
    }
    layer.color = vec2u(pack2x16unorm(color.rg), pack2x16unorm(color.ba));
    return layer;
}

@compute @workgroup_size(256)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    // Threads that run together share a few pixels, so that a small part leaves most runs idle.
    let pixel = vec2u(thread / 4 % 4 + thread / 64 % 2 * 4, thread / 16 % 4 + thread / 128 * 4);
    let center = vec3f(vec2f(pixel) + 0.5, 1);
    let offset = vec2f(vec4f(-1, 3, -3, 1)[thread % 4], vec4f(-3, -1, 1, 3)[thread % 4]) / 8;
    let corner = vec2f(group.xy * 8);
    var sum = vec4f();
    var before = Layer(-FAR, 0, vec2u());
    loop {
        var kept = array<Layer, KEPT>();
        for (var index = 0; index < KEPT; index++) {
            kept[index].depth = FAR;
        }
        // Nothing behind this can be kept, or seen.
        var behind = kept[0];
        var level = 0u;
        var link = 0u;
        loop {
            // Each of the first threads walks one list of every level, up to its next part in this tile.
            while thread < LISTS && (link != 0 || level < scene.levels) {
                if link == 0 {
                    link = heads[bin_at(level, group.xy >> vec2u(level)) + thread];
                    level++;
                    continue;
                }
                let number = (link - 1) / 4;
                link = links[link - 1];
                let setup = set_up(number, corner);
                if setup.side != 0 {
                    setups[atomicAdd(&gathered, 1u)] = setup;
                    break;
                }
            }
            let count = agree(thread);
            if count == 0 {
                break;
            }
            for (var slot = 0u; slot < count; slot++) {
                let extent = setups[slot].extent;
                if any(center.xy + 0.5 <= extent.xy) || any(center.xy - 0.5 > extent.zw) {
                    continue;
                }
                var layer = layer_of(slot, center, offset, corner, before, behind);
                if layer.depth > FAR {
                    if layer.color.y >= 0xffff0000 {
                        behind = layer;
                    }
                    for (var index = 0; index < KEPT; index++) {
                        let other = kept[index];
                        if in_front(layer, other) {
                            kept[index] = layer;
                            layer = other;
                        }
                    }
                    if in_front(kept[KEPT - 1], behind) {
                        behind = kept[KEPT - 1];
                    }
                }
            }
            workgroupBarrier();
        }
        for (var index = 0; index < KEPT; index++) {
            sum += vec4f(unpack2x16unorm(kept[index].color.x), unpack2x16unorm(kept[index].color.y)) * (1 - sum.a);
        }
        before = kept[KEPT - 1];
        if 1 - sum.a < DARK {
            before = Layer(FAR, 0, vec2u());
        }
        if before.depth > FAR {
            atomicStore(&gathered, 1u);
        }
        if agree(thread) == 0 {
            break;
        }
    }
    samples[thread] = sum + unpack4x8unorm(scene.background) * (1 - sum.a);
    workgroupBarrier();
    let place = group.xy * 8 + pixel;
    if thread % 4 == 0 && all(place < scene.size) {
        let mean = (samples[thread] + samples[thread + 1] + samples[thread + 2] + samples[thread + 3]) / 4;
        let inside = all(place >= scene.area.xy) && all(place < scene.area.zw);
        textureStore(picture, place, select(unpack4x8unorm(scene.clear), mean, inside));
    }
}
