use glam::DVec2;
use serde::Serialize;

/// A rectangle in points. The default holds nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Area {
    pub min: DVec2,
    pub max: DVec2,
}

impl Area {
    pub fn new(left: f64, top: f64, width: f64, height: f64) -> Self {
        Self { min: DVec2::new(left, top), max: DVec2::new(left + width, top + height) }
    }

    pub fn around(center: DVec2, width: f64, height: f64) -> Self {
        Self::new(center.x - width / 2.0, center.y - height / 2.0, width, height)
    }

    pub fn size(self) -> DVec2 {
        self.max - self.min
    }

    pub fn center(self) -> DVec2 {
        self.min.midpoint(self.max)
    }

    pub fn contains(self, place: DVec2) -> bool {
        place.cmpge(self.min).all() && place.cmplt(self.max).all()
    }

    pub fn inset(self, x: f64, y: f64) -> Self {
        Self { min: self.min + DVec2::new(x, y), max: self.max - DVec2::new(x, y) }
    }

    /// Cuts a piece off the left and gives it.
    pub fn cut_left(&mut self, width: f64) -> Self {
        self.min.x += width;
        Self::new(self.min.x - width, self.min.y, width, self.size().y)
    }

    pub fn cut_right(&mut self, width: f64) -> Self {
        self.max.x -= width;
        Self::new(self.max.x, self.min.y, width, self.size().y)
    }

    pub fn cut_top(&mut self, height: f64) -> Self {
        self.min.y += height;
        Self::new(self.min.x, self.min.y - height, self.size().x, height)
    }

    /// Moved sideways as little as will bring it between two edges.
    pub fn kept_between(self, left: f64, right: f64) -> Self {
        let size = self.size();
        Self::new(self.min.x.min(right - size.x).max(left), self.min.y, size.x, size.y)
    }
}
