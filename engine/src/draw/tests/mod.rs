mod changes;
mod fills;
pub mod harness;
mod outputs;
mod pictures;
mod strokes;
