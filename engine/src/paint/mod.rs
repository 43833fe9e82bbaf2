//! How things look: colours, gradients, strokes and textures.

mod color;
mod gradient;
mod style;
mod texture;

pub use color::{Color, Oklab};
pub use gradient::Gradient;
pub use style::{Cap, Joint, Paint, Stroke, Style};
pub use texture::{Image, Resampling, Texture};
