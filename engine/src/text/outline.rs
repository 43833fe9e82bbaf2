//! A glyph's contours as cubics, in ems.

use std::sync::Arc;

use glam::DVec3;
use rustybuzz::ttf_parser::{Face, GlyphId, OutlineBuilder};

use crate::geometry::cubic::{self, Cubic};
use crate::geometry::{Shape, Topology};

/// How much wider, in ems, a stem grows in a family that has no bold face. FreeType's measure.
pub const EMBOLDENING: f64 = 1.0 / 24.0;

/// `None` for a glyph that has no ink.
pub fn trace(face: &Face, glyph: u16, embolden: bool) -> Option<Arc<Shape>> {
    let mut pen = Pen { em: face.units_per_em().into(), start: DVec3::ZERO, at: DVec3::ZERO, contours: Vec::new() };
    face.outline_glyph(GlyphId(glyph), &mut pen)?;
    if embolden {
        thicken(&mut pen.contours);
    }
    let points = pen.contours.concat().into_flattened();
    (!points.is_empty()).then(|| Shape::new(Topology::Path, points))
}

/// Manim's `Text` ends each contour with a curve of no length, which counts in how fast `Write` draws it.
pub fn as_manim_has_it(glyph: Arc<Shape>) -> Arc<Shape> {
    let contours = cubic::subpaths(glyph.points());
    let curves = contours.flat_map(|contour| contour.iter().copied().chain(contour.last().map(|last| [last[3]; 4])));
    Shape::new(Topology::Path, curves.flatten().collect::<Vec<_>>())
}

struct Pen {
    em: f64,
    start: DVec3,
    at: DVec3,
    contours: Vec<Vec<Cubic>>,
}

impl Pen {
    fn point(&self, x: f32, y: f32) -> DVec3 {
        DVec3::new(x.into(), y.into(), 0.0) / self.em
    }

    fn push(&mut self, curve: Cubic) {
        self.at = curve[3];
        if let Some(contour) = self.contours.last_mut().filter(|_| curve != [curve[0]; 4]) {
            contour.push(curve);
        }
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.start = self.point(x, y);
        self.at = self.start;
        self.contours.push(Vec::new());
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.push(cubic::line(self.at, self.point(x, y)));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let (handle, end) = (self.point(x1, y1), self.point(x, y));
        self.push([self.at, self.at.lerp(handle, 2.0 / 3.0), end.lerp(handle, 2.0 / 3.0), end]);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.push([self.at, self.point(x1, y1), self.point(x2, y2), self.point(x, y)]);
    }

    fn close(&mut self) {
        self.push(cubic::line(self.at, self.start));
    }
}

/// Moves each side of the control polygons away from the ink, whichever way the font winds.
fn thicken(contours: &mut [Vec<Cubic>]) {
    let sides = contours.iter().flatten().flat_map(|curve| curve.windows(2));
    let area: f64 = sides.map(|side| side[0].cross(side[1]).z).sum();
    let reach = EMBOLDENING / 2.0 * area.signum();
    for contour in contours {
        let corners: Vec<DVec3> = contour.iter().flat_map(|curve| [curve[0], curve[1], curve[2]]).collect();
        let count = corners.len();
        let moved = |index: usize| {
            let corner = corners[index % count];
            let toward = |step: usize| {
                let mut others = (1..count).map(|n| corners[(index + n * step) % count]);
                others.find_map(|other| (other - corner).try_normalize()).unwrap_or_default()
            };
            let (arriving, leaving) = (-toward(count - 1), toward(1));
            // The floor on the divisor keeps sharp corners from growing spikes.
            let mitre = (arriving + leaving).cross(DVec3::Z) / (1.0 + arriving.dot(leaving)).max(0.5);
            corner + mitre * reach + DVec3::X * reach.abs()
        };
        for (index, curve) in contour.iter_mut().enumerate() {
            *curve = std::array::from_fn(|n| moved(3 * index + n));
        }
    }
}
