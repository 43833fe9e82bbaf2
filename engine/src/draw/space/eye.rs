//! From the scene to pixels and depth.
//!
//! A point at z in view space is magnified by 1/w, where the *weight* w = 1 − z / focal distance.
//! Its *depth* is z/w, which grows towards the eye. That is linear over the picture for any plane,
//! and stays precise about the centre however far away the eye is.

use glam::{DAffine3, DVec2, DVec3, Vec3Swizzles};

use crate::draw::Rect;
use crate::draw::view::View;
use crate::frame::Camera;
use crate::geometry::Bounds;
use crate::space::Lens;

/// The weight at the near plane.
pub const NEAR: f64 = 1.0 / 256.0;

pub struct Eye {
    /// How the plane of projection lies on the picture.
    pub view: View,
    pub to_view: DAffine3,
    pub inverse_focal: f64,
    pub zoom: f64,
    /// The pixel that the lens's centre falls on.
    pub middle: DVec2,
    /// Pixels for each unit of view space at weight 1.
    pub scale: DVec2,
    /// A length too small to see: a ten-thousandth of the view's height.
    pub hair: f64,
}

impl Eye {
    /// `None` if nothing can be seen.
    pub fn new(camera: &Camera, lens: &Lens, area: Rect, picture: Rect) -> Option<Self> {
        let view = View::new(camera, area)?.cut_to(area.intersection(picture));
        let (to_view, zoom) = (lens.to_view(), lens.zoom);
        let scale = view.squeeze * DVec2::new(1.0, -1.0) * (view.scale * zoom);
        let inverse_focal = if lens.focal_distance > 0.0 { lens.focal_distance.max(1e-9).recip() } else { 0.0 };
        let (middle, hair) = (view.to_pixels(DVec3::ZERO), (1e-4 * camera.size.y / zoom).abs());
        let sees = to_view.is_finite() && scale.is_finite() && hair.is_finite() && !view.area.is_empty();
        sees.then_some(Self { view, to_view, inverse_focal, zoom, middle, scale, hair })
    }

    pub fn weight(&self, z: f64) -> f64 {
        1.0 - z * self.inverse_focal
    }

    /// From view space to the plane of projection, with depth for z.
    pub fn project(&self, point: DVec3) -> DVec3 {
        point * DVec3::new(self.zoom, self.zoom, 1.0) / self.weight(point.z).max(NEAR / 2.0)
    }

    /// The most pixels that a unit spans of anything in `bounds`.
    pub fn magnification(&self, bounds: Bounds) -> f64 {
        self.scale.abs().max_element() / self.weight(bounds.under(&self.to_view).max.z).max(NEAR)
    }

    /// Turns and scales an object about `pivot` so that it looks as it would in 2D.
    pub fn facing(&self, pivot: DVec3) -> DAffine3 {
        let size = self.weight(self.to_view.transform_point3(pivot).z).max(0.0) / self.zoom;
        let turn = self.to_view.matrix3.transpose() * size;
        DAffine3::from_mat3_translation(turn, pivot - turn * pivot)
    }

    /// For the plane through `point`: the factors of a pixel's x, y and 1 that give its depth there,
    /// and how steeply it is seen, as depth for each unit across.
    pub fn depths(&self, point: DVec3, normal: DVec3) -> (DVec3, f64) {
        let (point, normal) = (self.to_view.transform_point3(point), self.to_view.transform_vector3(normal));
        let facing = normal.z - normal.dot(point) * self.inverse_focal;
        let slope = -normal.xy() / facing.abs().max(1e-3).copysign(facing);
        let (by_pixel, weight) = (slope / self.scale, self.weight(point.z));
        let at_middle =
            if facing.abs() > 1e-3 { normal.dot(point) / facing } else { (point.z - slope.dot(point.xy())) / weight };
        (by_pixel.extend(at_middle - by_pixel.dot(self.middle)), slope.length())
    }
}
