mod fills;
pub mod harness;
mod strokes;
