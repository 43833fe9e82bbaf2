use std::sync::{Arc, OnceLock};

use glam::DVec3;
use xxhash_rust::xxh3::xxh3_128_with_seed;

use super::Bounds;
use crate::space::Mesh;

/// Names content: equal keys mean equal content.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(pub u128);

impl Key {
    /// `kind` tells apart equal bytes that mean different things.
    pub fn of(bytes: &[u8], kind: u64) -> Self {
        Self(xxh3_128_with_seed(bytes, kind))
    }
}

/// What a shape's points stand for.
#[derive(Clone, Debug, PartialEq)]
pub enum Topology {
    /// Cubic Béziers, four points each; points left over are not drawn. A curve that does not
    /// start where the last one ended begins a subpath (see [`super::cubic::subpaths`]).
    Path,
    /// A disk at each point, as wide as the stroke, each in its own stop of the fill.
    Dots,
    /// The corners of a texture: upper left, upper right, lower left, lower right.
    Picture,
    /// The vertices of a mesh.
    Mesh(Arc<Mesh>),
}

/// Points that everything which shows them shares, and that never change while they are shared.
#[derive(Debug)]
pub struct Shape {
    topology: Topology,
    points: Vec<DVec3>,
    key: OnceLock<Key>,
    hull: OnceLock<Bounds>,
}

impl Shape {
    pub fn new(topology: Topology, points: impl Into<Vec<DVec3>>) -> Arc<Self> {
        Arc::new(Self { topology, points: points.into(), key: OnceLock::new(), hull: OnceLock::new() })
    }

    pub fn topology(&self) -> &Topology {
        &self.topology
    }

    pub fn points(&self) -> &[DVec3] {
        &self.points
    }

    /// The points to change, which only the shape's sole owner can ask for.
    pub fn points_mut(&mut self) -> &mut Vec<DVec3> {
        (self.key, self.hull) = (OnceLock::new(), OnceLock::new());
        &mut self.points
    }

    pub fn key(&self) -> Key {
        *self.key.get_or_init(|| {
            let kind = match &self.topology {
                Topology::Path => 0,
                Topology::Dots => 1,
                Topology::Picture => 2,
                Topology::Mesh(mesh) => mesh.key().0 as u64,
            };
            Key::of(bytemuck::cast_slice(&self.points), kind)
        })
    }

    /// The box around all points, handles included, and so around the curves.
    pub fn hull(&self) -> Bounds {
        *self.hull.get_or_init(|| Bounds::around(self.points.iter().copied()))
    }
}

impl PartialEq for Shape {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || (self.points.len() == other.points.len() && self.key() == other.key())
    }
}
