// What every pass reads. The structs mirror those of the same names in Rust.

struct Lamp {
    position: vec3f,
    is_near: f32,
    color: vec3f,
    falloff: f32,
    aim: vec3f,
    spread: f32,
    has_shadow: u32,
}

// The `Header`, and then the `Lighting`.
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
    strip: vec2u,
    bins: u32,
    shadow: u32,
    level_starts: array<vec4u, 3>,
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
const SIDE = 8u;
const SHADOW_SIDE = 1024;

@group(0) @binding(0) var<uniform> scene: Scene;
@group(0) @binding(1) var<storage> items: array<Item>;
@group(0) @binding(2) var<storage> patches: array<Patch>;
@group(0) @binding(3) var<storage> words: array<u32>;
// For each part, its first and last column, and its first and last row.
@group(0) @binding(4) var<storage, read_write> boxes: array<vec2u>;
// The parts' numbers, bin by bin.
@group(0) @binding(5) var<storage, read_write> entries: array<u32>;

fn triple(at: u32) -> vec3u {
    return vec3u(words[at], words[at + 1], words[at + 2]);
}

// A triangle or a dot.
struct Part {
    item: u32,
    // Its number in its model.
    index: u32,
    corners: vec3u,
    // Its vertices in view space, and as pixels times their weights, with their weights.
    points: mat3x3f,
    places: mat3x3f,
    is_hole: bool,
}

fn part_of(number: u32) -> Part {
    var part = Part();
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
    for (var corner = 0; corner < 3; corner++) {
        let bits = triple(item.places.x + part.corners[corner] * select(8u, 3u, is_dot));
        // A shader may assume that no number is NaN, so holes are found by their bits.
        part.is_hole |= any((bits & vec3u(0x7f800000)) == vec3u(0x7f800000));
        let point = vec4f(bitcast<vec3f>(bits), 1) * item.to_view;
        let weight = 1 - point.z * scene.inverse_focal;
        part.points[corner] = point;
        part.places[corner] = vec3f(point.xy * scene.scale + scene.middle * weight, weight);
    }
    return part;
}

// A part's first pixel and its last.
fn box_of(number: u32) -> vec4u {
    let packed = boxes[number];
    return vec4u(packed & vec2u(0xffff), packed >> vec2u(16));
}

// Where a bin's count is in `bins`. At level 0 a bin is a tile.
fn bin_at(level: u32, bin: vec2u) -> u32 {
    let columns = (((scene.size.x - 1) / SIDE) >> level) + 1;
    return 1 + 2 * (scene.level_starts[level / 4][level % 4] + bin.y * columns + bin.x);
}
