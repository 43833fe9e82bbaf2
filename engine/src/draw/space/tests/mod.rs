//! Views with a lens, on both back ends. At the lens's centre a scene unit is ten pixels.

mod depth;
mod light;
mod limits;

use std::sync::Arc;

use glam::{DVec2, DVec3, UVec2};

use crate::draw::tests::harness::{self, Shot};
use crate::frame::{Frame, Look};
use crate::geometry::{Figure, Shape, Topology, cubic};
use crate::paint::{Color, Style};
use crate::space::{Lattice, Lens, Mesh};

const SIZE: UVec2 = UVec2::new(150, 110);
const GREEN: Color = Color::new(0.0, 1.0, 0.0, 1.0);

fn view(lens: Lens, looks: impl IntoIterator<Item = Look>) -> Frame {
    let mut frame = harness::frame(looks);
    (frame.camera.center, frame.camera.size, frame.camera.lens) = (DVec3::ZERO, SIZE.as_dvec2() / 10.0, Some(lens));
    frame
}

/// From above, with no perspective.
fn plan() -> Lens {
    Lens { focal_distance: f64::INFINITY, ..Lens::default() }
}

fn oblique(theta: f64) -> Lens {
    Lens { phi: 1.1, theta, ..Lens::default() }
}

#[track_caller]
fn shots(frame: &Frame) -> [Shot; 2] {
    harness::shots_within(frame, SIZE, 0.01)
}

/// The pixel that a point falls in.
fn pixel_of(lens: &Lens, point: [f64; 3]) -> UVec2 {
    let seen = lens.to_view().transform_point3(point.into());
    (seen.truncate() * DVec2::new(10.0, -10.0) / (1.0 - seen.z / lens.focal_distance) + SIZE.as_dvec2() / 2.0)
        .as_uvec2()
}

#[track_caller]
fn assert_shows(frame: &Frame, expected: &[([f64; 3], [u8; 3])]) {
    for shot in shots(frame) {
        for &(point, [red, green, blue]) in expected {
            let pixel = pixel_of(frame.camera.lens.as_ref().unwrap(), point);
            shot.assert_at(pixel.x, pixel.y, [red, green, blue, 255], 1);
        }
    }
}

fn polyline(corners: &[DVec3], style: Style) -> Look {
    harness::path(corners.windows(2).flat_map(|pair| cubic::line(pair[0], pair[1])).collect(), style)
}

/// The corners of a square about the z axis, at the height that a function of x and y gives.
fn corners(half: f64, height: impl Fn(f64, f64) -> f64) -> [DVec3; 5] {
    [(-half, -half), (half, -half), (half, half), (-half, half), (-half, -half)]
        .map(|(x, y)| DVec3::new(x, y, height(x, y)))
}

fn mesh(mesh: Mesh, points: Vec<DVec3>, style: Style) -> Look {
    Look::new(Figure::new(Shape::new(Topology::Mesh(Arc::new(mesh)), points)), style)
}

/// A quadrilateral as a path or as two triangles.
fn sheet(corners: [DVec3; 5], color: Color, as_mesh: bool) -> Look {
    if !as_mesh {
        return polyline(&corners, Style::filled(color));
    }
    mesh(Mesh { triangles: vec![[0, 1, 2], [0, 2, 3]], ..Mesh::default() }, corners[..4].into(), Style::filled(color))
}

/// `point` takes u and v from 0 to 1.
fn lattice(faces: u16, steps: u8, style: Style, point: impl Fn(f64, f64) -> DVec3) -> Look {
    let shares = || (0..=faces * u16::from(steps)).map(|step| f64::from(step) / f64::from(faces * u16::from(steps)));
    let points = shares().flat_map(|u| shares().map(move |v| (u, v))).map(|(u, v)| point(u, v)).collect();
    mesh(Mesh { lattice: Some(Lattice { faces: [faces; 2], steps: [steps; 2] }), ..Mesh::default() }, points, style)
}

fn ball(center: [f64; 3], radius: f64, color: Color) -> Look {
    lattice(24, 2, Style::filled(color), |u, v| {
        let (around, up) = (DVec2::from_angle(u * std::f64::consts::TAU), DVec2::from_angle(v * std::f64::consts::PI));
        DVec3::from(center) + (around * up.y).extend(-up.x) * radius
    })
}

fn restyled(mut look: Look, change: impl FnOnce(&mut Style)) -> Look {
    change(Arc::make_mut(&mut look.style));
    look
}
