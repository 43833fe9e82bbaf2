//! The work for each point behind the catalogue's polygons and plots.

mod contour;
mod corners;
mod gradient;
pub mod polygon;

pub use contour::{Region, contour};
pub use corners::round_corners;
pub use gradient::{Gradient, fit_gradient};
