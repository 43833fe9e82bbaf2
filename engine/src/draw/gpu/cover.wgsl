// The exact area of a shape in one pixel. Sums are integers, so their order does not matter.

const ONE = 2048;
const FULL = 131072;

// Both ends in fixed point, from the tile's corner.
fn segment_at(at: u32, left: i32) -> vec4i {
    let y = job[at + 2];
    return vec4i(i32(job[at]) - left, i32(y & 0xffff), i32(job[at + 1]) - left, i32(y >> 16));
}

// What a segment adds to a pixel: the area to its right, and its normal within the pixel.
fn cover(segment: vec4i, pixel: vec2i) -> vec3i {
    let ends = segment - pixel.xyxy * ONE;
    if max(ends.y, ends.w) <= 0 || min(ends.y, ends.w) >= ONE || min(ends.x, ends.z) >= ONE {
        return vec3i();
    }
    let cut = clamp(ends.yw, vec2i(), vec2i(ONE));
    if max(ends.x, ends.z) <= 0 {
        return vec3i((cut.y - cut.x) * (FULL / ONE), 0, 0);
    }
    let slope = f32(ends.z - ends.x) / f32(select(ends.w - ends.y, 1, ends.w == ends.y));
    let x = (vec2f(ends.xz) + vec2f(cut - ends.yw) * slope) / ONE;
    let inside = saturate(x);
    let low = min(x.x, x.y);
    // The shares of the segment that lie left of the pixel's two sides.
    let shares = saturate(vec2f(-low, 1 - low) / max(abs(x.y - x.x), 1e-6));
    let height = f32(cut.y - cut.x);
    let area = shares.x + (shares.y - shares.x) * (1 - (inside.x + inside.y) / 2);
    return vec3i(round(vec3f(height * area * (FULL / ONE), height * (shares.y - shares.x), (inside.x - inside.y) * ONE)));
}

// The same for a whole piece that the processor has covered. It rounds back to the level in the table.
fn tabulated(table: u32, column: u32, y: u32) -> vec3i {
    let x = column - job[table];
    let at = table + 1 + x / 4 * 128 + y / 4 * 32 + x % 4 * 4 + y % 4;
    let normal = i32(job[at + 16]);
    return vec3i(i32(job[at]) * (FULL / 255), (normal << 16) >> 16, (normal + 0x8000) >> 16);
}

fn level_of(winding: i32) -> u32 {
    return (u32(min(abs(winding), FULL)) * 255 + FULL / 2) / FULL;
}
