use std::f64::consts::FRAC_PI_2;

use glam::{DAffine3, DMat3, DVec3};
use serde::{Deserialize, Serialize};

/// How a camera looks at a point in 3D, in Manim's terms. It projects the scene onto the plane that
/// the camera's rectangle lies in, with `center` at the origin.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lens {
    pub center: DVec3,
    /// The eye's angle from the z axis.
    pub phi: f64,
    /// The eye's angle about the z axis, from the x axis.
    pub theta: f64,
    /// The turn about the line of sight.
    pub gamma: f64,
    /// From the eye to `center`.
    pub focal_distance: f64,
    pub zoom: f64,
    /// What shades objects while there are no `lights`. Without either they keep their colours.
    pub light_source: Option<DVec3>,
    pub lights: Vec<Light>,
    pub fog: Option<Fog>,
}

impl Default for Lens {
    /// Straight from above, as Manim's camera starts.
    fn default() -> Self {
        Self {
            center: DVec3::ZERO,
            phi: 0.0,
            theta: -FRAC_PI_2,
            gamma: 0.0,
            focal_distance: 20.0,
            zoom: 1.0,
            light_source: Some(DVec3::new(-7.0, -9.0, 10.0)),
            lights: Vec::new(),
            fog: None,
        }
    }
}

impl Lens {
    /// A view uses no more lights than this.
    pub const MOST_LIGHTS: usize = 32;

    /// From the scene to view space: x to the right, y upwards, and z from `center` towards the eye.
    pub fn to_view(&self) -> DAffine3 {
        let turn = DMat3::from_rotation_z(self.gamma)
            * DMat3::from_rotation_x(-self.phi)
            * DMat3::from_rotation_z(-self.theta - FRAC_PI_2);
        DAffine3::from_mat3_translation(turn, -(turn * self.center))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Light {
    pub source: Source,
    /// Gamma-encoded, as a [`crate::paint::Color`] is.
    pub color: DVec3,
    /// At 1, a matt surface that faces white light shows its own colour.
    pub intensity: f64,
}

/// A `direction` is the way that the light travels.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Source {
    Ambient,
    /// Of several suns, the first that asks for shadows casts them.
    Sun {
        direction: DVec3,
        shadows: bool,
    },
    /// It is half as bright `reach` away.
    Point {
        position: DVec3,
        reach: f64,
    },
    /// It lights all within the first of `angles` from its direction, and fades out by the second.
    Spot {
        position: DVec3,
        reach: f64,
        direction: DVec3,
        angles: [f64; 2],
    },
}

/// Objects fade into a colour between two distances beyond the lens's centre, along the line of sight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fog {
    pub color: DVec3,
    pub start: f64,
    pub end: f64,
}
