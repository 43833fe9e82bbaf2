//! What a shape is filled with, in the form that the kernels read.

use std::sync::Arc;

use glam::{DVec2, DVec4, Vec3};

use super::picture::Picture;
use crate::paint::{Color, Oklab};

/// Colours are premultiplied RGBA bytes in a `u32`, red lowest.
#[derive(Clone, Debug)]
pub enum Ink {
    Solid(u32),
    Ramp(Arc<Ramp>),
    Picture(Arc<Picture>),
}

/// A gradient as a table.
#[derive(Debug)]
pub struct Ramp {
    /// Its product with a pixel's (x, y, 1), rounded down, is the pixel's place in `colors`.
    pub axis: Vec3,
    pub colors: Vec<u32>,
}

impl Ink {
    #[inline]
    pub fn solid(color: Color) -> Self {
        Self::Solid(pack(color))
    }

    pub fn is_opaque(&self) -> bool {
        matches!(self, Self::Solid(color) if color >> 24 == 255)
    }

    #[cfg(feature = "gpu")]
    pub fn texels(&self) -> Option<&Arc<super::picture::Texels>> {
        if let Self::Picture(picture) = self { Some(&picture.texels) } else { None }
    }

    /// Evenly spaced stops from `start` to `end`, in a pen space that `squeeze` takes to pixels.
    pub fn gradient(stops: &[Color], start: DVec2, end: DVec2, squeeze: DVec2) -> Self {
        let length = start.distance(end);
        if stops.iter().all(|stop| *stop == stops[0]) || length < 1e-6 || !length.is_finite() {
            return Self::solid(stops.get(stops.len() / 2).copied().unwrap_or(Color::CLEAR));
        }
        // Steps finer than a level, or than an eighth of a pixel, would not show.
        let spans = stops.len() - 1;
        let steps = ((8.0 * length) as usize / spans).min(4096 / spans).clamp(4, 512);
        let mut colors = vec![pack(stops[spans]); spans * steps + 1];
        let mut ends = [stops[0].to_oklab(); 2];
        for (pair, table) in stops.windows(2).zip(colors.chunks_exact_mut(steps)) {
            if pair[0] == pair[1] {
                table.fill(pack(pair[0]));
                continue;
            }
            ends = [ends[1], pair[1].to_oklab()];
            let levels = [levels(pair[0]), levels(pair[1])];
            // Between colours far apart, the way can bend to and fro and yet cross the line midway.
            let longest_line = if levels[0].abs_diff_eq(levels[1], NEAR) { steps } else { steps / 4 };
            tabulate(table, 0, &Span { ends, steps, longest_line }, levels);
        }
        let along = (end - start) * ((spans * steps) as f64 / (length * length));
        Self::Ramp(Arc::new(Ramp { axis: (along / squeeze).extend(0.5 - along.dot(start)).as_vec3(), colors }))
    }
}

/// Stops that differ by at most this many levels are joined by one gentle bend.
const NEAR: f64 = 32.0;

/// The part of a gradient between two stops.
struct Span {
    ends: [Oklab; 2],
    steps: usize,
    /// The most steps that one straight line may stand for.
    longest_line: usize,
}

/// Fills the stretch of a span that starts at step `first`, given the levels at its two ends.
/// Leaving OKLab is slow, so it is done only as often as a straight line would stray.
fn tabulate(table: &mut [u32], first: usize, span: &Span, [from, to]: [DVec4; 2]) {
    let (half, count) = (table.len() / 2, table.len() as f64);
    if half > 0 {
        let middle = levels(span.ends[0].mix(span.ends[1], (first + half) as f64 / span.steps as f64).to_color());
        if table.len() > span.longest_line || !from.lerp(to, half as f64 / count).abs_diff_eq(middle, 0.25) {
            let (before, after) = table.split_at_mut(half);
            tabulate(before, first, span, [from, middle]);
            return tabulate(after, first + half, span, [middle, to]);
        }
    }
    // In 2⁻²² levels. The stride is rounded towards zero, so the line never passes its end.
    let fixed = |levels: DVec4| (levels * f64::from(1 << 22)).as_ivec4();
    let (mut at, stride) = (fixed(from + 0.5), fixed((to - from) / count));
    for entry in table {
        // A premultiplied colour must not outgrow its alpha by rounding.
        let [red, green, blue, alpha] = at.to_array().map(|level| (level.min(at.w) >> 22) as u32);
        *entry = red | green << 8 | blue << 16 | alpha << 24;
        at += stride;
    }
}

#[inline]
fn levels(color: Color) -> DVec4 {
    (color.rgb.map(|channel| channel.clamp(0.0, 1.0)) * 255.0).extend(255.0) * color.alpha.clamp(0.0, 1.0)
}

#[inline]
pub fn pack(color: Color) -> u32 {
    u32::from_le_bytes((levels(color) + 0.5).to_array().map(|level| level as u8))
}
