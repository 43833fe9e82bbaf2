mod fidelity;
mod films;
mod hostile;
mod size;
mod stored;
mod stream;

use glam::DVec3;

use super::{Header, Take, sample};
use crate::frame::{Camera, Frame};
use crate::geometry::{Topology, cubic};
use crate::moment::Moment;
use crate::paint::Style;
use crate::time::Time;

fn record(moments: &[Moment], seconds: f64) -> Vec<u8> {
    sample::record(Header::default(), moments.iter().cloned(), seconds).unwrap()
}

/// 1/32 of a pixel at 4K.
fn tolerance(camera: &Camera) -> f64 {
    camera.size.y / 2160.0 / 32.0
}

fn expected_frame(moments: &[Moment], time: Time) -> Frame {
    moments[moments.partition_point(|moment| moment.time <= time).max(1) - 1].frame_at(time)
}

/// Checks the take of these moments at each of the times, and gives its bytes.
fn round_trip(moments: &[Moment], seconds: f64, times: impl IntoIterator<Item = f64>) -> Vec<u8> {
    let bytes = record(moments, seconds);
    let mut take = Take::read(&bytes).unwrap();
    for time in times.into_iter().map(Time::from_seconds) {
        assert_alike(&take.frame_at(time).unwrap(), &expected_frame(moments, time));
    }
    bytes
}

fn assert_alike(found: &Frame, expected: &Frame) {
    assert_eq!((&found.camera, &found.insets), (&expected.camera, &expected.insets));
    assert_eq!(found.objects.len(), expected.objects.len());
    let tolerance = expected.insets.iter().map(tolerance).fold(tolerance(&expected.camera), f64::min);
    for (found, expected) in found.objects.iter().zip(&expected.objects) {
        assert_eq!(found.id, expected.id);
        let (found, expected) = (&found.look, &expected.look);
        assert_eq!(found.texture, expected.texture);
        assert_eq!(found.figure.topology(), expected.figure.topology());
        // A path's portion may be rounded, which its points show.
        assert!(found.figure.shown == expected.figure.shown || *expected.figure.topology() == Topology::Path);
        assert_styles_alike(&found.style, &expected.style);
        let (points, wanted) = (found.figure.points(), expected.figure.points());
        assert_eq!(points.len(), wanted.len());
        for (point, wanted) in points.iter().zip(&wanted) {
            let tolerance = tolerance + wanted.length() * 8.0 * f64::EPSILON;
            assert!(point.distance(*wanted) <= tolerance, "{point} is not within {tolerance} of {wanted}");
        }
        if *expected.figure.topology() == Topology::Path {
            assert_ends_still_meet(found.figure.base.shape.points(), expected.figure.base.shape.points());
        }
    }
}

fn assert_ends_still_meet(points: &[DVec3], wanted: &[DVec3]) {
    let mut start = 0;
    for subpath in cubic::subpaths(wanted) {
        let end = start + 4 * subpath.len();
        assert!((start + 4..end).step_by(4).all(|index| cubic::coincide(points[index - 1], points[index])));
        assert!(!cubic::coincide(wanted[start], wanted[end - 1]) || cubic::coincide(points[start], points[end - 1]));
        start = end;
    }
}

fn assert_styles_alike(found: &Style, expected: &Style) {
    let colors = |style: &Style| {
        [&style.fill, &style.stroke.paint, &style.back_stroke.paint].map(|paint| paint.stops()).concat()
    };
    assert_eq!(colors(found).len(), colors(expected).len());
    for (found, expected) in colors(found).iter().zip(colors(expected)) {
        assert!((found.rgb * found.alpha).abs_diff_eq(expected.rgb * expected.alpha, 1.0 / 255.0));
        assert!((found.alpha - expected.alpha).abs() < 1e-3);
    }
    assert_eq!(
        (found.stroke.width, found.joint, &found.finish),
        (expected.stroke.width, expected.joint, &expected.finish)
    );
}
