//! The state of a running scene.
