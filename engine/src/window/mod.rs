//! The player in a window.
