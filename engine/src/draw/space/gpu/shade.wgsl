// The premultiplied colours of triangles and dots in a pixel, before lamps and fog.

fn shade_dot(disk: vec3f, fill: u32, center: vec3f) -> vec4f {
    let color = unpack4x8unorm(fill);
    let inside = saturate(max(disk.z, 0.5) + 0.5 - distance(center.xy, disk.xy));
    return vec4f(color.rgb, 1) * (inside * color.a * min(3 * disk.z * disk.z, 1));
}

fn weights_at(edges: mat3x3f, center: vec3f) -> vec3f {
    let weights = clamp(center * edges, vec3f(1e-20), vec3f(1e30));
    return weights / (weights.x + weights.y + weights.z);
}

fn sample_texture(item: u32, place: vec2f) -> vec4f {
    let size = items[item].texture_size;
    let repeated = place - trunc(place * 0.99999) + vec2f(place < vec2f());
    var texel = clamp(repeated * vec2f(size) - 0.5, vec2f(), vec2f(size - 1));
    if (items[item].flags & NEAREST) != 0 {
        texel = floor(texel + 0.5);
    }
    var sum = vec4f();
    for (var tap = 0; tap < 4; tap++) {
        let offset = vec2i(tap % 2, tap / 2);
        let at = min(vec2i(texel) + offset, size - 1);
        let shares = abs(fract(texel) - vec2f(1 - offset));
        sum += unpack4x8unorm(words[items[item].places.w + u32(at.y * size.x + at.x)]) * (shares.x * shares.y);
    }
    return sum;
}

fn shade_triangle(slot: u32, center: vec3f) -> vec4f {
    let setup = &setups[slot];
    let places = items[setup.item].places;
    var color = unpack4x8unorm(setup.fill);
    if (setup.flags & BY_VERTEX) != 0 || places.w != NONE {
        let weights = weights_at(setup.edges, center);
        let table = select(NONE, places.y, (setup.flags & BY_VERTEX) != 0);
        var place = vec2f();
        color = vec4f();
        for (var index = 0; index < 3; index++) {
            color += unpack4x8unorm(color_in(table, setup.corners[index], setup.fill)) * weights[index];
            place += vertex_uv(setup.item, setup.corners[index]) * weights[index];
        }
        if places.w != NONE {
            let texel = sample_texture(setup.item, place);
            color *= vec4f(texel.rgb / max(texel.a, 1e-6), texel.a);
        }
    }
    let per_sum = 1 / dot(setup.sum, center);
    let light = clamp(dot(setup.light, center) * per_sum, setup.light_range.x, setup.light_range.y);
    color = vec4f(saturate(color.rgb + light), 1) * color.a;
    if (setup.flags & RULED) != 0 {
        let place = center * setup.rule_places * per_sum;
        let rules = transpose(setup.rules);
        let lines = clamp(rules[0] - abs(place - round(place)) * rules[1], rules[2], rules[3]);
        let stroke = unpack4x8unorm(setup.stroke);
        color = mix(color, vec4f(saturate(stroke.rgb + light), 1), (lines.x + lines.y - lines.x * lines.y) * stroke.a);
    }
    return color;
}
