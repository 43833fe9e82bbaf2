//! A path that grows while it is shown, such as the trail of a point.
//!
//! As one shape it would be copied, hashed, decoded and drawn whole for each frame, and a film ten times as long
//! would cost a hundred times as much. So the take is told of it as finished pieces, which stand still, and a short
//! one that grows. The pieces of one opaque stroke overlap unseen, and are drawn apart, so that only the last is drawn
//! again. Any others are sequels, which a frame joins into one path.

use std::ops::Range;
use std::sync::Arc;

use glam::DVec3;

use super::body::BLANK;
use crate::frame::Look;
use crate::geometry::cubic::{self, Cubic};
use crate::geometry::{Figure, Shape, Topology};
use crate::moment::Pose;
use crate::paint::{Cap, Paint, Stroke, Style};
use crate::time::Time;
use crate::tween::{Motion, Timing, Tween};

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
    finished: Vec<Pose>,
    are_sequels: bool,
    /// The end of the last finished piece, which the next repeats so that they meet with a joint and no seam.
    overlap: Vec<Cubic>,
}

impl Trail {
    pub fn grown(self) -> Self {
        if let Self::Seen = self { Self::Growing(Box::default()) } else { self }
    }

    /// Notes that the look is shown, and gives it in pieces if it is a long trail.
    pub fn show(&mut self, look: &Look) -> Option<Vec<Pose>> {
        let Self::Growing(pieces) = self else {
            *self = Self::Seen;
            return None;
        };
        let curves = cubic::curves(look.figure.base.shape.points());
        if curves.len() <= CURVES_IN_A_PIECE {
            return None;
        }
        let are_sequels = look.texture.is_some() || !hides_overlaps(&look.style);
        if pieces.are_sequels != are_sequels {
            **pieces = Pieces { are_sequels, ..Pieces::default() };
        }
        let piece = |overlap: &[Cubic], own: Range<usize>| {
            let shape = Shape::new(Topology::Path, [overlap, &curves[own.clone()]].concat().into_flattened());
            match own.start {
                start @ 1.. if are_sequels => sequel(shape, cubic::coincide(curves[start - 1][3], curves[start][0])),
                _ => Pose::Still(Look { figure: Figure::new(shape), style: look.style.clone(), texture: None }),
            }
        };
        let mut start = pieces.finished.len() * CURVES_IN_A_PIECE;
        while start + CURVES_IN_A_PIECE < curves.len() {
            pieces.finished.push(piece(&pieces.overlap, start..start + CURVES_IN_A_PIECE));
            start += CURVES_IN_A_PIECE;
            if !are_sequels {
                pieces.overlap = last_stretch(&curves[..start], look.style.stroke.width * Stroke::UNIT);
            }
        }
        for pose in &mut pieces.finished {
            if let Pose::Still(old) = pose
                && !(Arc::ptr_eq(&old.style, &look.style) && old.texture == look.texture)
            {
                (old.style, old.texture) = (look.style.clone(), look.texture.clone());
            }
        }
        Some(pieces.finished.iter().cloned().chain([piece(&pieces.overlap, start..curves.len())]).collect())
    }
}

fn sequel(shape: Arc<Shape>, meets: bool) -> Pose {
    let from = Look { figure: Figure::new(shape), style: BLANK.style.clone(), texture: None };
    let timing = Timing { start: Time::ZERO, duration: Time::ZERO, steps: Vec::new() };
    Pose::Moving(Arc::new(Tween { from, to: BLANK.clone(), motion: Motion::Sequel { meets }, timing }))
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
        let ends = |points: Vec<DVec3>| (points[0].x, points.last().unwrap().x);
        let ends = |pose: &Pose| ends(pose.at(Time::ZERO).figure.points());
        let pieces = drawn(600, 1.0).show_in_pieces().unwrap();
        assert_eq!(pieces.iter().map(ends).collect::<Vec<_>>(), [(0.0, 256.0), (255.75, 512.0), (511.75, 600.0)]);
    }

    #[test]
    fn a_translucent_trail_is_one_path_again_in_the_frame() {
        let mut body = drawn(600, 0.5);
        let moment = crate::take::sample::moment(0.0, body.show_in_pieces().unwrap());
        let objects = moment.frame_at(Time::ZERO).objects;
        assert_eq!((moment.actors.len(), objects.len(), &objects[0].look), (3, 1, body.look()));
    }

    #[test]
    fn a_trail_stays_whole_if_it_has_moved() {
        let mut body = drawn(600, 1.0);
        body.shift(DVec3::Y);
        assert!(body.show_in_pieces().is_none());
    }
}
