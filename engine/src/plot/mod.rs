//! The work for each point behind the catalogue's shapes, plots and graphs.

mod contour;
mod corners;
mod hull;
mod layout;
mod outline;
pub mod polygon;

pub use contour::{Region, contour};
pub use corners::round_corners;
pub use hull::hull;
pub use layout::spring;
pub use outline::{arc, dashes};
