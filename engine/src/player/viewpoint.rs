//! The viewer's own turn, zoom and pan, on top of whatever the film's camera does.

use std::f64::consts::PI;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::frame::Camera;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Viewpoint {
    /// Added to a 3D camera's theta and phi.
    turn: DVec2,
    /// Added to a 2D camera's centre, in shares of what it sees.
    pan: DVec2,
    zoom: f64,
    /// The film's own phi when last drawn, if it is 3D.
    pub phi: Option<f64>,
}

impl Default for Viewpoint {
    fn default() -> Self {
        Self { turn: DVec2::ZERO, pan: DVec2::ZERO, zoom: 1.0, phi: None }
    }
}

impl Viewpoint {
    pub fn is_moved(&self) -> bool {
        *self != Self { phi: self.phi, ..Self::default() }
    }

    /// `by` is in shares of the film's picture, y upwards.
    pub fn drag(&mut self, by: DVec2) {
        match self.phi {
            Some(phi) => {
                self.turn += by * DVec2::new(-1.5 * PI, PI);
                // Straight above and straight below are as far as it goes, unless the film goes further.
                self.turn.y = self.turn.y.clamp((-phi).min(0.0), (PI - phi).max(0.0));
            }
            None => self.pan -= by / self.zoom,
        }
    }

    /// In 2D, what lies under `about` (in shares from the picture's centre) stays there.
    pub fn magnify(&mut self, factor: f64, about: DVec2) {
        let zoom = (self.zoom * factor).clamp(0.1, 1000.0);
        if self.phi.is_none() {
            self.pan += about / self.zoom - about / zoom;
        }
        self.zoom = zoom;
    }

    pub fn apply(&mut self, camera: &mut Camera) {
        self.phi = camera.lens.as_ref().map(|lens| lens.phi);
        match &mut camera.lens {
            Some(lens) => {
                lens.theta += self.turn.x;
                lens.phi += self.turn.y;
                lens.zoom *= self.zoom;
            }
            None => {
                camera.center += (self.pan * camera.size).extend(0.0);
                camera.size /= self.zoom;
            }
        }
    }
}
