// Lamps, materials, shadows and fog. Light adds up in linear colour, taken as the square of sRGB.

fn unit(vector: vec3f) -> vec3f {
    return vector / sqrt(dot(vector, vector) + 1e-30);
}

fn sunlit(point: vec3f) -> f32 {
    let place = vec4f(point, 1) * scene.to_shadow;
    let texel = clamp(place.xy, vec2f(1), vec2f(SHADOW_SIDE - 1.5));
    let after = fract(texel);
    var shares = array((1 - after) * (1 - after) / 2, after * (1 - after) + 0.5, after * after / 2);
    var lit = 0.0;
    for (var tap = 0; tap < 9; tap++) {
        let at = vec2i(texel) + vec2i(tap % 3, tap / 3) - 1;
        if bitcast<f32>(words[scene.shadow + u32(at.y * SHADOW_SIDE + at.x)]) < place.z + 1 {
            lit += shares[tap % 3].x * shares[tap / 3].y;
        }
    }
    return lit;
}

// Lambert's law, and a GGX highlight with Schlick's Fresnel term.
fn reflected(color: vec3f, material: vec4f, point: vec3f, normal: vec3f, to_eye: vec3f) -> vec3f {
    let albedo = color * color;
    let spread = material.y * material.y;
    let seen = clamp(dot(normal, to_eye), 1e-3, 1);
    let head_on = mix(vec3f(0.04), albedo, material.x);
    var sum = albedo * (scene.ambient + material.z);
    for (var index = 0u; index < scene.lamp_count; index++) {
        let lamp = scene.lamps[index];
        let way = lamp.position - point * lamp.is_near;
        let to_lamp = unit(way);
        let halfway = unit(to_lamp + to_eye);
        let rim = saturate(dot(to_lamp, lamp.aim) + lamp.spread);
        let facing = saturate(dot(normal, to_lamp));
        let aligned = saturate(dot(normal, halfway));
        var amount = facing * rim * rim / (dot(way, way) * lamp.falloff + 1);
        if lamp.has_shadow != 0 {
            amount *= sunlit(point + normal * scene.shadow_offset);
        }
        let peak = aligned * aligned * (spread * spread - 1) + 1;
        var gloss = spread * spread / (peak * peak * mix(4 * facing * seen, 2 * (facing + seen), spread));
        if material.w > 0 {
            let level = saturate(amount) * material.w;
            amount = (floor(level) + saturate(fract(level) * 24)) / material.w;
            gloss = 0;
        }
        let grazing = 1 - saturate(dot(halfway, to_eye));
        let shine = mix(head_on, vec3f(1), grazing * grazing * grazing * grazing * grazing) * gloss;
        sum += (albedo * (1 - material.x) + shine) * amount * lamp.color;
    }
    return sqrt(saturate(sum));
}

fn illuminate(color: vec4f, slot: u32, center: vec3f, corner: vec2f, depth: f32) -> vec4f {
    let setup = &setups[slot];
    let across = (center.xy + corner - scene.middle) / scene.scale;
    let point = vec3f(across, depth) / clamp(depth * scene.inverse_focal + 1, 1e-6, 1e6);
    var rgb = color.rgb / color.a;
    if (setup.flags & LIT) != 0 {
        var normal = items[setup.item].normals[0].xyz;
        if setup.number < scene.first_patch {
            let weights = weights_at(setup.edges, center) * setup.side;
            normal = vec3f();
            for (var index = 0; index < 3; index++) {
                normal += vertex_normal(setup.item, setup.corners[index]) * weights[index];
            }
        }
        let to_eye = unit(vec3f(across * -scene.inverse_focal, 1));
        rgb = reflected(rgb, items[setup.item].material, point, unit(normal), to_eye);
    }
    return vec4f(mix(rgb, scene.fog_color, saturate((-point.z - scene.fog_start) * scene.fog_rate)), 1) * color.a;
}
