//! Frames become pixels.
//!
//! ```text
//! frame ─▶ sheet ─▶ drawing ─▶ pieces ─▶ cpu or gpu ─▶ RGBA · NV12 · a surface
//!          what      outlines   segments   coverage,
//!          changed   and ink    by band    blending
//! ```
//!
//! Everything up to the pieces is written once. The kernels exist twice, under the same names.

mod budget;
mod choice;
mod cpu;
mod damage;
mod drawing;
#[cfg(feature = "gpu")]
mod gpu;
mod ink;
mod inset;
mod nv12;
mod outline;
mod picture;
mod prefetch;
mod renderer;
mod sheet;
mod space;
#[cfg(test)]
pub(crate) mod tests;
mod threads;
mod view;

use glam::UVec2;

pub use self::choice::Choice;
pub use self::damage::{BLOCK, Damage, Rect};
#[cfg(feature = "gpu")]
pub use self::gpu::Gpu;
pub use self::nv12::Nv12;
pub use self::renderer::{Layer, Renderer};

/// The longest side of a picture, in pixels: what every WebGPU device can hold.
pub const MAX_SIDE: u32 = 8192;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("cannot draw a picture of {}x{} pixels: each side must be from 1 to {MAX_SIDE}", .0.x, .0.y)]
    Size(UVec2),
    #[error(
        "this frame is over the limit of {} steps of drawing: draw fewer or simpler shapes, or a smaller picture",
        budget::MOST_STEPS
    )]
    Overdrawn,
    #[error("unknown renderer {0:?}: choose auto, cpu or gpu")]
    Choice(String),
    #[error("cannot draw on the GPU: {0}")]
    Gpu(String),
}
