//! What only a 3D view needs: its lens and lights, meshes, and how a surface takes light.

mod finish;
mod lens;
mod mesh;
#[cfg(feature = "director")]
pub mod model;

pub use finish::{Anchor, Finish, Material};
pub use lens::{Fog, Lens, Light, Source};
pub use mesh::{Lattice, Mesh};
