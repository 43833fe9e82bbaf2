//! Curves and pens become closed polygons, and polygons become segments sorted into bands.
//!
//! Everything here is `f64` arithmetic and square roots, which are the same on every machine, and
//! ends in fixed point. Both back ends draw these very segments.

mod bands;
mod flatten;
mod stroke;

pub use bands::{Bands, ONE, Segment, interior};
pub use flatten::{Curve, Path, TOLERANCE};
pub use stroke::{Pen, Stroker};

/// A subpath whose outline needs more corners than this is over a frame's budget, in memory alone.
const MOST_CORNERS: usize = 1 << 23;
