//! How a 2D camera's rectangle lies on the picture.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::Rect;
use crate::frame::Camera;
use crate::geometry::Bounds;

/// Maps the scene to *pen space*, which is in pixels, y downwards, but scaled the same along both
/// axes so that a pen stays round. Only a stretched camera makes it differ from the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct View {
    pub area: Rect,
    center: DVec2,
    middle: DVec2,
    /// Pen space for each scene unit.
    pub scale: f64,
    /// From pen space to the picture: at most 1.
    pub squeeze: DVec2,
}

impl View {
    /// `None` if the camera sees nothing that can be placed.
    pub fn new(camera: &Camera, area: Rect) -> Option<Self> {
        let scales = area.size().as_dvec2() / camera.size.abs();
        let scale = scales.max_element();
        let squeeze = scales / scale;
        let middle = (area.min + area.max).as_dvec2() / 2.0 / squeeze;
        let center = camera.center.xy();
        // Stretched further, pen space would be too coarse to flatten curves in.
        (middle.is_finite() && center.is_finite() && squeeze.min_element() > 1e-6).then_some(Self {
            area,
            center,
            middle,
            scale,
            squeeze,
        })
    }

    /// The same view, of which only `area` is drawn.
    pub fn cut_to(self, area: Rect) -> Self {
        Self { area, ..self }
    }

    #[inline]
    pub fn project(&self, point: DVec3) -> DVec2 {
        (point.xy() - self.center) * DVec2::new(self.scale, -self.scale) + self.middle
    }

    pub fn to_pixels(self, point: DVec3) -> DVec2 {
        self.project(point) * self.squeeze
    }

    /// The area in pen space, and `margin` more on every side.
    #[inline]
    pub fn window(&self, margin: f64) -> Window {
        Window {
            min: self.area.min.as_dvec2() / self.squeeze - margin,
            max: self.area.max.as_dvec2() / self.squeeze + margin,
        }
    }

    pub fn misses(&self, bounds: Bounds, margin: f64) -> bool {
        self.window(margin).misses(&[self.project(bounds.min), self.project(bounds.max)])
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub min: DVec2,
    pub max: DVec2,
}

impl Window {
    #[inline]
    pub fn holds(&self, point: DVec2) -> bool {
        (point.x >= self.min.x) & (point.x <= self.max.x) & (point.y >= self.min.y) & (point.y <= self.max.y)
    }

    /// Whether all the points lie beyond one and the same side.
    pub fn misses(&self, points: &[DVec2]) -> bool {
        (0..2).any(|axis| {
            points.iter().all(|point| point[axis] < self.min[axis])
                || points.iter().all(|point| point[axis] > self.max[axis])
        })
    }
}
