// Draws 8×8 pixels, with a thread for each of their samples.
//
// All threads sift the parts in the bins over the tile, one each. Those whose boxes reach it are set
// up side by side. Each sample then finds which of them cover it, and shades only those.

@group(0) @binding(6) var<storage, read_write> bins: array<u32>;
@group(0) @binding(7) var<storage> cells: array<u32>;
@group(0) @binding(8) var picture: texture_storage_2d<rgba8unorm, write>;

const THREADS = 256u;
const SLOTS = 64u;
// How many layers a sample keeps each time that it goes over the parts.
const KEPT = 8;
const DARK = 1.0 / 1024;
const FAR = -3e38;

struct Layer {
    depth: f32,
    number: u32,
    color: vec2u,
}

// For each level, where the entries of the tile's bin start, and how many there are.
var<workgroup> ranges: array<vec2u, 12>;
var<workgroup> setups: array<Setup, SLOTS>;
// The parts that passed the sieve, and in the end the samples' colours.
var<workgroup> scratch: array<u32, 2 * THREADS>;
var<workgroup> gathered: atomic<u32>;
var<workgroup> agreed: u32;

var<private> corner: vec2u;
var<private> center: vec3f;
var<private> offset: vec2f;
// The nearest layers found so far that lie behind `before`. Nothing behind `behind` can be kept, or seen.
var<private> kept: array<Layer, KEPT>;
var<private> before: Layer;
var<private> behind: Layer;

fn in_front(a: Layer, b: Layer) -> bool {
    return (a.depth > b.depth) | ((a.depth == b.depth) & (a.number > b.number));
}

fn pack_color(color: vec4f) -> vec2u {
    return vec2u(pack2x16unorm(color.rg), pack2x16unorm(color.ba));
}

fn unpack_color(color: vec2u) -> vec4f {
    return vec4f(unpack2x16unorm(color.x), unpack2x16unorm(color.y));
}

// Gives every thread what all have added to `gathered`, and empties that.
fn agree(thread: u32) -> u32 {
    workgroupBarrier();
    if thread == 0 {
        agreed = atomicExchange(&gathered, 0u);
    }
    return workgroupUniformLoad(&agreed);
}

// Fills `ranges`, and counts their entries.
fn find_bins(thread: u32) -> u32 {
    if thread < scene.levels {
        let bin = bin_at(thread, (corner / SIDE) >> vec2u(thread));
        ranges[thread] = vec2u(bins[bin + 1] - bins[bin], bins[bin]);
    }
    workgroupBarrier();
    if thread == 0 {
        agreed = 0;
        for (var level = 0u; level < scene.levels; level++) {
            agreed += ranges[level].y;
        }
        atomicStore(&gathered, 0u);
    }
    return workgroupUniformLoad(&agreed);
}

fn sift(entry: u32) {
    var rest = entry;
    var level = 0u;
    for (; rest >= ranges[level].y; level++) {
        rest -= ranges[level].y;
    }
    let number = entries[ranges[level].x + rest];
    let box = box_of(number);
    if all(box.xy < corner + SIDE) && all(box.zw >= corner) {
        scratch[atomicAdd(&gathered, 1u)] = number;
    }
}

// A bit for each of up to 32 slots whose part may cover the sample.
fn covering(first: u32, end: u32) -> u32 {
    let lines = (1u << u32(center.x)) | (1u << (SIDE + u32(center.y)));
    var found = 0u;
    for (var slot = first; slot < end; slot++) {
        let setup = &setups[slot];
        var covers = (setup.lines & lines) == lines;
        if covers && setup.side != 0 {
            let values = (center + vec3f(offset, 0)) * setup.edges;
            let by_axis = transpose(setup.edges);
            let owned = select(by_axis[0], by_axis[1], by_axis[0] == vec3f());
            covers = all(select(values, owned, values == vec3f()) > vec3f());
        }
        found |= u32(covers) << (slot - first);
    }
    return found;
}

// Shades a part that covers the sample, and keeps it if it is among the nearest.
fn consider(slot: u32) {
    let setup = &setups[slot];
    let is_triangle = setup.side != 0;
    var depth = dot(setup.depths, center);
    var layer = Layer(depth + dot(setup.depths.xy, offset), setup.number, vec2u());
    var color = vec4f();
    if setup.number >= scene.first_patch {
        let at = setup.corners.x / 2 * 16 + u32(center.x) % 4 * 4 + u32(center.y) % 4;
        color = unpack4x8unorm(cells[at]);
        if setup.corners.x % 2 == 1 {
            depth = bitcast<f32>(cells[at + 16]);
            layer.depth = depth;
        }
    } else if !is_triangle {
        color = shade_dot(setup.edges[0], setup.fill, center);
    }
    if !in_front(before, layer) | !in_front(layer, behind) | (is_triangle & (layer.depth > scene.nearest)) {
        return;
    }
    if is_triangle {
        color = shade_triangle(slot, center);
    }
    if color.a <= 0 {
        return;
    }
    if (setup.flags & LIT) != 0 || scene.fog_rate > 0 {
        color = illuminate(color, slot, center, vec2f(corner), depth);
    }
    layer.color = pack_color(color);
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

// Goes once over the tile's entries, and fills `kept`.
fn gather(thread: u32, total: u32) {
    behind = Layer(FAR, NONE, vec2u());
    for (var index = 0; index < KEPT; index++) {
        kept[index] = behind;
    }
    for (var sifted = 0u; sifted < total; sifted += THREADS) {
        if sifted + thread < total {
            sift(sifted + thread);
        }
        let passed = agree(thread);
        for (var done = 0u; done < passed; done += SLOTS) {
            let count = min(passed - done, SLOTS);
            if thread < count {
                setups[thread] = set_up(scratch[done + thread], vec2f(corner));
            }
            workgroupBarrier();
            for (var first = 0u; first < count && before.depth > FAR; first += 32) {
                for (var left = covering(first, min(first + 32, count)); left != 0; left &= left - 1) {
                    consider(first + firstTrailingBit(left));
                }
            }
            workgroupBarrier();
        }
    }
}

@compute @workgroup_size(THREADS)
fn draw(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    // Threads that run together share a few pixels, so that a small part leaves most runs idle.
    let pixel = vec2u(thread / 4 % 4 + thread / 64 % 2 * 4, thread / 16 % 4 + thread / 128 * 4);
    center = vec3f(vec2f(pixel) + 0.5, 1);
    offset = vec2f(vec4f(-1, 3, -3, 1)[thread % 4], vec4f(-3, -1, 1, 3)[thread % 4]) / 8;
    corner = group.xy * SIDE + vec2u(0, scene.strip.x);
    before = Layer(-FAR, 0, vec2u());
    let total = find_bins(thread);
    var sum = vec4f();
    for (var more = total; more > 0; more = agree(thread)) {
        gather(thread, total);
        for (var index = 0; index < KEPT; index++) {
            sum += unpack_color(kept[index].color) * (1 - sum.a);
        }
        before = kept[KEPT - 1];
        if 1 - sum.a < DARK {
            before.depth = FAR;
        }
        if before.depth > FAR {
            atomicStore(&gathered, 1u);
        }
    }
    let color = pack_color(sum + unpack4x8unorm(scene.background) * (1 - sum.a));
    scratch[thread] = color.x;
    scratch[THREADS + thread] = color.y;
    workgroupBarrier();
    let place = corner + pixel;
    if thread % 4 == 0 && all(place < scene.size) {
        var mean = vec4f();
        for (var own = thread; own < thread + 4; own++) {
            mean += unpack_color(vec2u(scratch[own], scratch[THREADS + own])) / 4;
        }
        let inside = all(place >= scene.area.xy) && all(place < scene.area.zw);
        textureStore(picture, place, select(unpack4x8unorm(scene.clear), mean, inside));
    }
}
