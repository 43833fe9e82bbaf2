//! Frames become pixels.
