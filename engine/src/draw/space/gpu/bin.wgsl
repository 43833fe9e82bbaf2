// Links each part into its bins. Part n owns links 4n to 4n + 3, and a list names them from 1.

@group(0) @binding(4) var<storage, read_write> heads: array<atomic<u32>>;
@group(0) @binding(5) var<storage, read_write> links: array<u32>;

@compute @workgroup_size(256)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= scene.parts {
        return;
    }
    let extent = part_of(id.x).extent;
    let low = max(extent.xy, vec2f());
    let high = min(extent.zw, vec2f(scene.size) - 0.01);
    if !all(low <= high) {
        return;
    }
    var first = vec2u(low) / 8;
    var last = vec2u(high) / 8;
    var level = 0u;
    for (; any(last - first > vec2u(1)); level++) {
        first /= 2;
        last /= 2;
    }
    for (var corner = 0u; corner < 4; corner++) {
        let bin = first + vec2u(corner % 2, corner / 2);
        if all(bin <= last) {
            let link = 4 * id.x + corner;
            links[link] = atomicExchange(&heads[bin_at(level, bin) + ((id.x * 2654435761) >> 27)], link + 1);
        }
    }
}
