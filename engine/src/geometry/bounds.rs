use glam::{DAffine3, DVec3};

/// An axis-aligned box. The empty one is the identity of [`Bounds::union`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: DVec3,
    pub max: DVec3,
}

impl Bounds {
    pub const EMPTY: Self = Self { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };

    pub fn around(points: impl IntoIterator<Item = DVec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| bounds.union(Self { min: point, max: point }))
    }

    pub fn is_empty(self) -> bool {
        self.min.x > self.max.x
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn center(self) -> DVec3 {
        (self.min + self.max) / 2.0
    }

    pub fn size(self) -> DVec3 {
        self.max - self.min
    }

    /// A box around this one's image. It is tight if the matrix keeps the axes apart.
    pub fn under(self, matrix: &DAffine3) -> Self {
        if self.is_empty() {
            return self;
        }
        let mut image = Self { min: DVec3::ZERO, max: DVec3::ZERO };
        for axis in 0..3 {
            let column = matrix.matrix3.col(axis);
            let (low, high) = (column * self.min[axis], column * self.max[axis]);
            image.min += low.min(high);
            image.max += low.max(high);
        }
        Self { min: image.min + matrix.translation, max: image.max + matrix.translation }
    }
}
