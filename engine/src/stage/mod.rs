//! The state of a running scene: each object's [`Body`], and the arithmetic that scenes ask of it.
//! Families are lists that the scene's own code changes, so the director walks them.

mod align;
mod body;
pub mod easing;
mod painting;
pub mod path;
mod playing;
pub mod spline;
mod trail;

pub use align::align_paths;
pub use body::Body;
pub use painting::{Brush, Layer};
pub use playing::Clock;
