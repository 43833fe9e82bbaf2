// Lays ink on a pixel, by its coverage, rounding as the CPU does.

struct Pixel {
    color: vec4u,
    // The part that shapes have covered, if its area is above zero, and what the rest shows.
    part: Region,
    rest: vec4u,
}

fn channels(color: u32) -> vec4u {
    return (vec4u(color) >> vec4u(0, 8, 16, 24)) & vec4u(255);
}

fn by_255(product: vec4u) -> vec4u {
    let rounded = product + 128;
    return (rounded + (rounded >> vec4u(8))) >> vec4u(8);
}

fn over(ink: vec4u, level: u32, under: vec4u) -> vec4u {
    return by_255(ink * level + under * (255 - by_255(ink.aaaa * level)));
}

fn paint(old: Pixel, ink: vec4u, level: u32, normal: vec2f, is_fill: bool) -> Pixel {
    let part = Region(select(f32(level) / 255, 0, level == 255), normal, is_fill);
    if part.area == 0 || old.part.area == 0 {
        return Pixel(over(ink, level, old.color), part, old.color);
    }
    let meeting = meet(old.part, part);
    let hidden = mix(vec4f(old.rest), vec4f(old.color), meeting.overlap);
    let color = vec4f(old.color) + (vec4f(ink) - hidden * (f32(ink.a) / 255)) * part.area;
    let united = round(meeting.area * 255);
    return Pixel(
        vec4u(clamp(round(color), vec4f(), vec4f(255))),
        Region(select(0, united / 255, united < 255), meeting.normal, is_fill && old.part.is_fill),
        old.rest,
    );
}
