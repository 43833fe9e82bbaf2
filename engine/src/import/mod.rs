//! Files that scenes load become shapes.
