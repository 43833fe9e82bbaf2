//! Files that scenes load become shapes.

pub mod boolean;
mod curves;
pub mod picture;
pub mod svg;
