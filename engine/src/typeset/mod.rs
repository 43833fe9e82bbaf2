//! Formulas become glyph outlines.
