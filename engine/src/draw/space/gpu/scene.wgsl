// What both passes read. The structs mirror those of the same names in Rust.

struct Lamp {
    position: vec3f,
    is_near: f32,
    color: vec3f,
    falloff: f32,
    aim: vec3f,
    spread: f32,
    has_shadow: u32,
}

// Some counts, and then the `Lighting`.
struct Scene {
    area: vec4u,
    size: vec2u,
    clear: u32,
    background: u32,
    solids: u32,
    // Parts are numbered with the solids' first, and then the patches.
    first_patch: u32,
    parts: u32,
    levels: u32,
    shadow: vec4u,
    middle: vec2f,
    scale: vec2f,
    light_source: vec3f,
    inverse_focal: f32,
    ambient: vec3f,
    nearest: f32,
    fog_color: vec3f,
    fog_rate: f32,
    to_shadow: mat3x4f,
    fog_start: f32,
    shadow_offset: f32,
    lamp_count: u32,
    lamps: array<Lamp, 32>,
}

struct Item {
    to_view: mat3x4f,
    normals: mat3x4f,
    material: vec4f,
    flags: u32,
    first: u32,
    per_face: u32,
    radius: f32,
    fill: u32,
    stroke: u32,
    bias: f32,
    triangles_at: u32,
    places: vec4u,
    texture_size: vec2i,
    number: u32,
}

struct Patch {
    depths: vec3f,
    film: u32,
    place: vec2u,
    count: u32,
    cell: u32,
}

const DOTS = 1u;
const SHADED = 2u;
const LIT = 4u;
const RULED = 8u;
const BY_VERTEX = 16u;
const NEAREST = 32u;
const NONE = 0xffffffffu;
const NEAR = 1.0 / 256;
const LISTS = 32u;
const SHADOW_SIDE = 1024;

@group(0) @binding(0) var<storage> scene: Scene;
@group(0) @binding(1) var<storage> items: array<Item>;
@group(0) @binding(2) var<storage> patches: array<Patch>;
@group(0) @binding(3) var<storage> words: array<u32>;

fn triple(at: u32) -> vec3u {
    return vec3u(words[at], words[at + 1], words[at + 2]);
}

// A triangle, a dot or a patch.
struct Part {
    item: u32,
    // Its number in its model, or among the patches.
    index: u32,
    corners: vec3u,
    // Its vertices in view space, and as pixels times their weights, with their weights.
    points: mat3x3f,
    places: mat3x3f,
    // The box around its pixels, which is inside out if it has none.
    extent: vec4f,
}

fn part_of(number: u32) -> Part {
    var part = Part();
    if number >= scene.first_patch {
        part.index = number - scene.first_patch;
        let own = patches[part.index];
        part.item = scene.solids + own.film;
        part.extent = vec4f(4 * vec4u(own.place, own.place + vec2u(own.count, 1))) - vec4f(0, 0, 0.5, 0.5);
        return part;
    }
    for (var end = scene.solids; part.item + 1 < end;) {
        let middle = (part.item + end) / 2;
        if items[middle].number <= number {
            part.item = middle;
        } else {
            end = middle;
        }
    }
    let item = &items[part.item];
    let is_dot = (item.flags & DOTS) != 0;
    part.index = number - item.number + item.first;
    part.corners = vec3u(part.index);
    if !is_dot {
        part.corners = triple(item.places.x + item.triangles_at + 3 * part.index);
    }
    part.extent = vec4f(1, 1, -1, -1);
    var least = vec3f(3e38);
    var most = -least;
    var beyond = least.xy;
    var pixels = vec4f(least.xy, most.xy);
    for (var corner = 0; corner < 3; corner++) {
        let bits = triple(item.places.x + part.corners[corner] * select(8u, 3u, is_dot));
        // A shader may assume that no number is NaN, so holes are found by their bits.
        if any((bits & vec3u(0x7f800000)) == vec3u(0x7f800000)) {
            return part;
        }
        let point = vec4f(bitcast<vec3f>(bits), 1) * item.to_view;
        let weight = 1 - point.z * scene.inverse_focal;
        let place = vec3f(point.xy * scene.scale + scene.middle * weight, weight);
        let pixel = place.xy / max(weight, NEAR);
        part.points[corner] = point;
        part.places[corner] = place;
        least = min(least, place);
        most = max(most, place);
        beyond = min(beyond, place.xy - vec2f(scene.size) * weight);
        pixels = vec4f(min(pixels.xy, pixel), max(pixels.zw, pixel));
    }
    if least.z >= NEAR {
        part.extent = pixels + vec4f(-1, -1, 1, 1) * select(0, max(item.radius, 0.5), is_dot);
    } else if all(most >= vec3f(0, 0, NEAR)) && all(beyond <= vec2f()) {
        part.extent = vec4f(0, 0, vec2f(scene.size));
    }
    return part;
}

// Where a bin's lists start. At level 0 a bin is a tile.
fn bin_at(level: u32, bin: vec2u) -> u32 {
    var first = 0u;
    for (var finer = 0u; finer < level; finer++) {
        let bins = ((scene.size - 1) >> vec2u(3 + finer)) + 1;
        first += bins.x * bins.y;
    }
    return (first + bin.y * (((scene.size.x - 1) >> (3 + level)) + 1) + bin.x) * LISTS;
}
