//! Where things are: immutable shapes, placed by matrices.

mod bounds;
pub mod cubic;
mod figure;
mod shape;

pub use bounds::Bounds;
pub use figure::{Figure, Placed, Portion};
pub use shape::{Key, Shape, Topology};
