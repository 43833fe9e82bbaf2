//! A path that grows while it is shown, such as the trail of a point.
//!
//! As one shape it would be copied, hashed, decoded and drawn whole for each frame, and a film ten times as long
//! would cost a hundred times as much. So the take is told of it as finished pieces, which stand still, and a short
//! one that grows. That is the same picture only if the path is one opaque stroke, which hides where pieces overlap.

use std::sync::Arc;

use glam::DVec3;

use crate::frame::Look;
use crate::geometry::cubic::{self, Cubic};
use crate::geometry::{Figure, Shape, Topology};
use crate::paint::{Cap, Paint, Stroke, Style};

const CURVES_IN_A_PIECE: usize = 256;

#[derive(Debug, Default)]
pub(super) enum Trail {
    /// The figure has not been shown as it is.
    #[default]
    Unseen,
    Seen,
    /// Since it was seen, curves have been added at its end and nothing else has changed.
    Growing(Box<Pieces>),
}

#[derive(Debug, Default)]
pub(super) struct Pieces {
    finished: Vec<Arc<Shape>>,
    /// The end of the last finished piece, which the next repeats so that they meet with a joint and no seam.
    overlap: Vec<Cubic>,
}

impl Trail {
    pub fn grown(self) -> Self {
        if let Self::Seen = self { Self::Growing(Box::default()) } else { self }
    }

    /// Notes that the look is shown, and gives it in pieces if it is a long trail.
    pub fn show(&mut self, look: &Look) -> Option<Vec<Look>> {
        let Self::Growing(pieces) = self else {
            *self = Self::Seen;
            return None;
        };
        let curves = cubic::curves(look.figure.base.shape.points());
        if curves.len() <= CURVES_IN_A_PIECE || look.texture.is_some() || !hides_overlaps(&look.style) {
            return None;
        }
        let piece = |overlap: &[Cubic], own| Shape::new(Topology::Path, [overlap, own].concat().into_flattened());
        let mut start = pieces.finished.len() * CURVES_IN_A_PIECE;
        while start + CURVES_IN_A_PIECE < curves.len() {
            pieces.finished.push(piece(&pieces.overlap, &curves[start..][..CURVES_IN_A_PIECE]));
            start += CURVES_IN_A_PIECE;
            pieces.overlap = last_stretch(&curves[..start], look.style.stroke.width * Stroke::UNIT);
        }
        let shapes = pieces.finished.iter().cloned().chain([piece(&pieces.overlap, &curves[start..])]);
        Some(
            shapes.map(|shape| Look { figure: Figure::new(shape), style: look.style.clone(), texture: None }).collect(),
        )
    }
}

fn hides_overlaps(style: &Style) -> bool {
    matches!(style.stroke.paint, Paint::Solid(color) if color.alpha >= 1.0)
        && !(style.fill.is_visible() || style.back_stroke.is_visible() || style.finish.shaded)
        && style.cap != Cap::Square
}

/// About the last `length` of a path, without the curves on which it stood still.
fn last_stretch(curves: &[Cubic], mut length: f64) -> Vec<Cubic> {
    let chord = |curve: &Cubic| DVec3::distance(curve[0], curve[3]);
    let mut stretch = Vec::new();
    for curve in curves.iter().rev().filter(|curve| chord(curve) > 0.0).take(CURVES_IN_A_PIECE) {
        if chord(curve) >= length {
            stretch.push(cubic::part(curve, 1.0 - length / chord(curve), 1.0));
            break;
        }
        stretch.push(*curve);
        length -= chord(curve);
    }
    stretch.reverse();
    stretch
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::paint::Color;
    use crate::stage::{Body, path};

    fn drawn(curves: usize, alpha: f64) -> Body {
        let mut body = Body::default();
        body.style_mut().stroke = Stroke { paint: Paint::Solid(Color::WHITE.with_alpha(alpha)), width: 25.0 };
        body.set_points(vec![DVec3::ZERO]);
        for step in 1..=curves {
            body.extend_path(|points| path::continue_through(points, &[DVec3::X * step as f64]));
            body.show_in_pieces();
        }
        body
    }

    #[test]
    fn pieces_cover_the_trail_and_overlap_by_its_width() {
        let ends = |look: &Look| (look.figure.points()[0].x, look.figure.points().last().unwrap().x);
        let pieces = drawn(600, 1.0).show_in_pieces().unwrap();
        assert_eq!(pieces.iter().map(ends).collect::<Vec<_>>(), [(0.0, 256.0), (255.75, 512.0), (511.75, 600.0)]);
    }

    #[test]
    fn a_trail_stays_whole_if_it_is_translucent_or_has_moved() {
        assert!(drawn(600, 0.5).show_in_pieces().is_none());
        let mut body = drawn(600, 1.0);
        body.shift(DVec3::Y);
        assert!(body.show_in_pieces().is_none());
    }
}
