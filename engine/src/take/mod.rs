//! The take: a film written down.
