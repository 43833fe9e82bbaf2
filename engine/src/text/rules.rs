//! Lines under, through and over text, and boxes behind it.

use std::ops::Range;

use glam::DVec3;

use super::Layout;
use super::layout::Body;
use crate::geometry::{Figure, Shape, Topology, cubic};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rule {
    Underline,
    DoubleUnderline,
    /// Clear of every descender.
    LowUnderline,
    WavyUnderline,
    Strikethrough,
    Overline,
    Background,
}

impl Layout {
    /// The figures of a rule along some characters, line by line.
    pub fn rule(&self, characters: Range<usize>, rule: Rule) -> Vec<Figure> {
        let mut figures = Vec::new();
        let first_line = self.lines.partition_point(|line| line.characters.end <= characters.start);
        for line in self.lines[first_line..].iter().take_while(|line| line.characters.start < characters.end) {
            let part = characters.start.max(line.characters.start)..characters.end.min(line.characters.end);
            let extents = self.extents[part.clone()].iter().flatten().cloned();
            let Some(across) = extents.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)) else { continue };
            let body = self.bodies[part.start];
            let Body { metrics, size, .. } = body;
            let height = |ems: f64| line.baseline + body.height(ems);
            let (under, thickness) = (height(metrics.underline.0), metrics.underline.1 * size);
            let bar = |top: f64, thickness: f64| ribbon(&[(across.start, top), (across.end, top)], thickness);
            match rule {
                Rule::Underline => figures.push(bar(under, thickness)),
                Rule::DoubleUnderline => {
                    figures.extend([bar(under - 2.0 * thickness, thickness), bar(under, thickness)])
                }
                Rule::LowUnderline => {
                    figures.push(bar(self.lowest_ink(part).min(height(0.0)) - thickness, thickness));
                }
                Rule::WavyUnderline => {
                    let length = across.end - across.start;
                    let steps = (length / (2.0 * thickness)).round().max(1.0).min(64.0 * part.len() as f64);
                    let corner = |n| (across.start + length * n / steps, under - 1.6 * thickness * (n % 2.0));
                    let corners: Vec<_> = (0..=steps as u32).map(f64::from).map(corner).collect();
                    figures.push(ribbon(&corners, 1.4 * thickness));
                }
                Rule::Strikethrough => {
                    figures.push(bar(height(metrics.strikethrough.0), metrics.strikethrough.1 * size))
                }
                Rule::Overline => figures.push(bar(height(metrics.ascent), thickness)),
                Rule::Background => {
                    figures.push(bar(height(metrics.ascent), (metrics.ascent - metrics.descent) * size))
                }
            }
        }
        figures
    }

    fn lowest_ink(&self, characters: Range<usize>) -> f64 {
        let position = |character| self.glyphs.partition_point(|glyph| glyph.character < character);
        let glyphs = &self.glyphs[position(characters.start)..position(characters.end)];
        glyphs.iter().map(|glyph| glyph.figure.loose_bounds().min.y).fold(f64::INFINITY, f64::min)
    }
}

/// The band between a polyline and the same one lower down.
fn ribbon(top: &[(f64, f64)], thickness: f64) -> Figure {
    let upper = top.iter().map(|&(x, y)| DVec3::new(x, y, 0.0));
    let lower = upper.clone().rev().map(|corner| corner - DVec3::Y * thickness);
    let corners: Vec<DVec3> = upper.clone().chain(lower).chain(upper.take(1)).collect();
    let points: Vec<DVec3> = corners.windows(2).flat_map(|side| cubic::line(side[0], side[1])).collect();
    Figure::new(Shape::new(Topology::Path, points))
}
