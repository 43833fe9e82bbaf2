//! Takes become files.
