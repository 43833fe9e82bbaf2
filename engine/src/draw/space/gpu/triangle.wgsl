// A part as one tile sees it. Planes are the factors of x, y and 1, in pixels from the tile's corner.

struct Setup {
    // A dot has its centre and its radius in the first.
    edges: mat3x3f,
    depths: vec3f,
    number: u32,
    sum: vec3f,
    item: u32,
    light: vec3f,
    fill: u32,
    // For a patch, the first is its cell.
    corners: vec3u,
    stroke: u32,
    rule_places: mat2x3f,
    // Each is a peak, a rate and a range.
    rules: mat2x4f,
    light_range: vec2f,
    // 1 for the front of a triangle, -1 for its back, and 0 for other parts.
    side: f32,
    flags: u32,
    // A bit for each of the tile's columns that its box spans, and then for each row. None if it is not seen.
    lines: u32,
}

// Taken in one order, so that two triangles find a shared edge as exact opposites even where
// multiplies and adds are fused.
fn edge(a: vec3f, b: vec3f) -> vec3f {
    let swapped = a.x > b.x || (a.x == b.x && a.y > b.y);
    return cross(select(a, b, swapped), select(b, a, swapped)) * select(1.0, -1.0, swapped);
}

fn color_in(table: u32, index: u32, otherwise: u32) -> u32 {
    if table == NONE {
        return otherwise;
    }
    return words[table + index];
}

fn vertex_normal(item: u32, corner: u32) -> vec3f {
    return vec4f(bitcast<vec3f>(triple(items[item].places.x + 8 * corner + 3)), 0) * items[item].normals;
}

fn vertex_uv(item: u32, corner: u32) -> vec2f {
    return bitcast<vec2f>(triple(items[item].places.x + 8 * corner + 5).yz);
}

fn set_up(number: u32, corner: vec2f) -> Setup {
    var setup = Setup();
    let box = vec4u(clamp(vec4f(box_of(number)) - corner.xyxy, vec4f(), vec4f(f32(SIDE - 1))));
    let lines = (vec2u(2) << box.zw) - (vec2u(1) << box.xy);
    setup.lines = lines.x | (lines.y << SIDE);
    setup.number = number;
    if number >= scene.first_patch {
        let own = patches[number - scene.first_patch];
        setup.item = scene.solids + own.film;
        setup.flags = items[setup.item].flags;
        setup.depths = vec3f(own.depths.xy, dot(own.depths, vec3f(corner, 1)));
        setup.corners.x = own.cell;
        return setup;
    }
    var part = part_of(number);
    let item = &items[part.item];
    setup.item = part.item;
    setup.flags = item.flags;
    let a = part.places[0] - vec3f(corner * part.places[0].z, 0);
    let b = part.places[1] - vec3f(corner * part.places[1].z, 0);
    let c = part.places[2] - vec3f(corner * part.places[2].z, 0);
    let base = part.points[0].z / max(a.z, NEAR);
    let face = part.index / item.per_face;
    setup.fill = color_in(select(item.places.y, NONE, (item.flags & BY_VERTEX) != 0), face, item.fill);
    setup.depths.z = base + item.bias;
    if (item.flags & DOTS) != 0 {
        setup.edges[0] = vec3f(a.xy / a.z, item.radius);
        return setup;
    }
    let sum = cross(b - a, c - a);
    let volume = dot(sum, a);
    let edges = mat3x3f(edge(b, c), edge(c, a), edge(a, b)) * sign(volume);
    let by_axis = transpose(edges);
    if abs(volume) < 1e-30 || any(vec3f(4, 4, 1) * edges < -4 * (abs(by_axis[0]) + abs(by_axis[1]))) {
        setup.lines = 0;
        return setup;
    }
    setup.side = -sign(volume);
    setup.edges = edges;
    setup.sum = sum * sign(volume);
    setup.corners = part.corners;
    setup.depths += edges * (transpose(part.points)[2] - vec3f(a.z, b.z, c.z) * base) / abs(volume);
    if (item.flags & SHADED) != 0 {
        var light = vec3f();
        for (var index = 0; index < 3; index++) {
            let normal = vertex_normal(part.item, part.corners[index]);
            let way = scene.light_source - part.points[index];
            let cosine = dot(normal, way) / sqrt(dot(normal, normal) * dot(way, way) + 1e-30);
            light[index] = cosine * cosine * cosine * select(0.5, 0.25, cosine < 0);
        }
        setup.light = edges * (light - light.x) + setup.sum * light.x;
        setup.light_range = vec2f(min(min(light.x, light.y), light.z), max(max(light.x, light.y), light.z));
    }
    if (item.flags & RULED) != 0 {
        setup.stroke = color_in(item.places.z, face, item.stroke);
        let first = vertex_uv(part.item, part.corners.x);
        let second = vertex_uv(part.item, part.corners.y) - first;
        let third = vertex_uv(part.item, part.corners.z) - first;
        let at_middle = dot(setup.sum, a + b + c) / (a.z + b.z + c.z);
        for (var axis = 0; axis < 2; axis++) {
            let place = edges * vec3f(0, second[axis], third[axis]);
            let pixel = max(length((place - setup.sum * (second[axis] + third[axis]) / 3).xy / at_middle), 1e-6);
            let width = min(2 * item.radius * pixel, 1);
            let tone = width * saturate(2 * (width + pixel) - 2);
            setup.rule_places[axis] = place + setup.sum * fract(first[axis]);
            setup.rules[axis] = vec4f((width + pixel) / (2 * pixel), 1 / pixel, tone, max(min(width / pixel, 1), tone));
        }
    }
    return setup;
}
