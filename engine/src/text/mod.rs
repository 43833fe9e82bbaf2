//! Lines of text become glyph outlines.
