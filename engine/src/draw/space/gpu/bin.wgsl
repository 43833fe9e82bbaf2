// Sorts the parts into their bins: `count` sizes each bin, `allot` gives it room, and `fill` enters them.

// How many entries have been allotted, and then for each bin its count and the end of its entries.
@group(0) @binding(6) var<storage, read_write> bins: array<atomic<u32>>;

// The box around a part's pixels, which is inside out if it has none.
fn extent_of(number: u32) -> vec4f {
    if number >= scene.first_patch {
        let own = patches[number - scene.first_patch];
        return vec4f(4 * vec4u(own.place, own.place + vec2u(own.count, 1))) - vec4f(0, 0, 0.5, 0.5);
    }
    var part = part_of(number);
    var least = vec3f(3e38);
    var most = -least;
    var beyond = least.xy;
    var pixels = vec4f(least.xy, most.xy);
    for (var corner = 0; corner < 3; corner++) {
        let place = part.places[corner];
        let pixel = place.xy / max(place.z, NEAR);
        least = min(least, place);
        most = max(most, place);
        beyond = min(beyond, place.xy - vec2f(scene.size) * place.z);
        pixels = vec4f(min(pixels.xy, pixel), max(pixels.zw, pixel));
    }
    let item = &items[part.item];
    if !part.is_hole && least.z >= NEAR {
        return pixels + vec4f(-1, -1, 1, 1) * select(0, max(item.radius, 0.5), (item.flags & DOTS) != 0);
    }
    if !part.is_hole && all(most >= vec3f(0, 0, NEAR)) && all(beyond <= vec2f()) {
        return vec4f(0, 0, vec2f(scene.size));
    }
    return vec4f(1, 1, -1, -1);
}

// The bins of a box at the finest level where it spans at most 2×2. Those that it does not need are `NONE`.
fn bins_of(box: vec4u) -> vec4u {
    var tiles = box / SIDE;
    var level = 0u;
    for (; any(tiles.zw - tiles.xy > vec2u(1)); level++) {
        tiles /= 2;
    }
    let all_four = vec4u(bin_at(level, tiles.xy), bin_at(level, tiles.zy), bin_at(level, tiles.xw), bin_at(level, tiles.zw));
    let single = tiles.xy == tiles.zw;
    return select(all_four, vec4u(NONE), vec4<bool>(false, single, any(single)));
}

@compute @workgroup_size(256)
fn count(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= scene.parts {
        return;
    }
    let extent = extent_of(id.x);
    let low = max(extent.xy, vec2f(0, f32(scene.strip.x)));
    let high = min(extent.zw, vec2f(f32(scene.size.x), f32(scene.strip.y)) - 0.01);
    if !all(low <= high) {
        boxes[id.x] = vec2u(NONE);
        return;
    }
    let box = vec4u(vec4f(low, high));
    boxes[id.x] = box.xy | (box.zw << vec2u(16));
    let own = bins_of(box);
    for (var corner = 0; corner < 4; corner++) {
        if own[corner] != NONE {
            atomicAdd(&bins[own[corner]], 1u);
        }
    }
}

@compute @workgroup_size(256)
fn allot(@builtin(global_invocation_id) id: vec3u) {
    let bin = 1 + 2 * id.x;
    if id.x < scene.bins && atomicLoad(&bins[bin]) > 0 {
        atomicStore(&bins[bin + 1], atomicAdd(&bins[0], atomicLoad(&bins[bin])));
    }
}

@compute @workgroup_size(256)
fn fill(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= scene.parts || boxes[id.x].x == NONE {
        return;
    }
    let own = bins_of(box_of(id.x));
    for (var corner = 0; corner < 4; corner++) {
        if own[corner] != NONE {
            entries[atomicAdd(&bins[own[corner] + 1], 1u)] = id.x;
        }
    }
}
