//! One picture of a film, fully resolved. Renderers know nothing else.

use std::sync::Arc;

use glam::{DMat3, DVec2, DVec3};

use crate::geometry::{Figure, Topology};
use crate::paint::{Color, Gradient, Paint, Style, Texture};
use crate::space::Lens;

/// An object as it is at one instant.
#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    pub figure: Figure,
    pub style: Arc<Style>,
    pub texture: Option<Texture>,
}

impl Look {
    pub fn new(figure: Figure, style: Style) -> Self {
        Self { figure, style: Arc::new(style), texture: None }
    }

    /// Replaces a stroke's [`Paint::Along`] by the straight gradient that best shows it where the path is shown.
    #[inline]
    pub fn fit_gradient(&mut self) {
        if let colors @ Paint::Along(_) = &self.style.stroke.paint {
            let Gradient { direction, paint } = Gradient::fit(&self.figure, colors);
            let style = Arc::make_mut(&mut self.style);
            (style.gradient_direction, style.stroke.paint) = (direction, paint);
        }
    }

    /// Turns the direction of a path's gradients. A style that has none stays shared.
    pub fn turn_gradients(&mut self, turn: DMat3) {
        let paints = [&self.style.fill, &self.style.stroke.paint, &self.style.back_stroke.paint];
        if *self.figure.topology() == Topology::Path && paints.iter().any(|paint| paint.stops().len() > 1) {
            let direction = &mut Arc::make_mut(&mut self.style).gradient_direction;
            *direction = turn * *direction;
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    /// The same from frame to frame, and unique in each: a hint for finding what changed.
    pub id: u32,
    pub look: Look,
}

/// The rectangle of the scene (y upwards) that is stretched over the picture.
#[derive(Clone, Debug, PartialEq)]
pub struct Camera {
    pub center: DVec3,
    pub size: DVec2,
    pub background: Color,
    /// Makes the view 3D.
    pub lens: Option<Lens>,
}

impl Camera {
    /// Widens or heightens the rectangle to a picture of other proportions, so nothing is stretched.
    pub fn fit(&mut self, film_aspect: f64, picture_aspect: f64) {
        let wider = picture_aspect / film_aspect;
        self.size *= DVec2::new(wider.max(1.0), wider.recip().max(1.0));
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    pub camera: Camera,
    /// Cameras that [`Texture::Inset`] shows. Each sees every object but those that show an inset.
    pub insets: Vec<Camera>,
    /// From back to front.
    pub objects: Vec<Object>,
}
