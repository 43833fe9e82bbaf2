// How two shapes that each cover part of a pixel lie to one another. `cpu/seam.rs` has the reasoning.

struct Region {
    area: f32,
    normal: vec2f,
    is_fill: bool,
}

struct Meeting {
    overlap: f32,
    area: f32,
    normal: vec2f,
}

fn meet(old: Region, next: Region) -> Meeting {
    let a = old.area;
    let b = next.area;
    let cosine = dot(old.normal, next.normal) / sqrt(span(old) * span(next));
    var lean = clamp(cosine * 1.125, -1, 1);
    if old.is_fill && next.is_fill {
        let unlike = (dot(abs(old.normal - next.normal), vec2f(1)) + abs(a - b)) * 16;
        lean = max(min(lean, cosine * 8), -1);
        lean -= (lean + 1) * saturate(max(bend(old), bend(next))) * min(unlike, 1);
    }
    let apart = max(-lean, 0);
    let nested = max(lean, 0);
    let product = a * b;
    let both = product + (max(a + b - 1, 0) - product) * apart + (min(a, b) - product) * nested;
    let larger = f32(b > a);
    let old_kept = 1 - b + b * apart - (larger - b) * nested;
    let next_kept = 1 - a + a * apart - (1 - larger - a) * nested;
    return Meeting(both / product, a + b - both, old.normal * old_kept + next.normal * next_kept);
}

fn span(region: Region) -> f32 {
    return max(dot(region.normal, region.normal), min(region.area, 1 - region.area) * 2);
}

fn bend(region: Region) -> f32 {
    let n = abs(region.normal);
    let lesser = min(region.area, 1 - region.area);
    let excess = (abs(lesser - n.x * n.y / 2) - 0.004) / (lesser * 0.0625 + 0.0005);
    return min(excess, (0.998 - max(n.x, n.y)) * 256);
}
