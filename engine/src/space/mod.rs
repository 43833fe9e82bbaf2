//! What only a 3D view needs: its lens, meshes, and how a surface takes light.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::geometry::Key;

/// How a camera looks at its centre in 3D, in Manim's terms.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lens {
    pub phi: f64,
    pub theta: f64,
    pub gamma: f64,
    pub focal_distance: f64,
    pub zoom: f64,
    pub light_source: DVec3,
}

/// How a shape's points are joined into a surface.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Mesh {
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    pub fn key(&self) -> Key {
        Key::of(bytemuck::cast_slice(&self.triangles), 3)
    }
}

/// How an object behaves in a 3D view.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Finish {
    pub shaded: bool,
}
