use glam::DVec3;
use serde::{Deserialize, Serialize};

/// How an object behaves in a 3D view.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Finish {
    /// Light falls on it, and it casts a shadow.
    pub shaded: bool,
    pub anchor: Anchor,
    pub material: Option<Material>,
}

/// What an object holds still against while the camera moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Anchor {
    #[default]
    Scene,
    /// It is drawn as in 2D, over everything else.
    Frame,
    /// It faces the camera at its 2D size, about the centre of all the objects of this number.
    Group(u32),
    /// The same, about a point.
    Point(DVec3),
}

/// glTF's metallic-roughness model. The colour is the object's fill.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Material {
    pub metallic: f32,
    pub roughness: f32,
    /// The share of its colour that it shows with no light at all.
    pub glow: f32,
    /// Above zero, light falls in this many flat tones, as in a cartoon.
    pub tones: u8,
}

impl Default for Material {
    fn default() -> Self {
        Self { metallic: 0.0, roughness: 0.6, glow: 0.0, tones: 0 }
    }
}
