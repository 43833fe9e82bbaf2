mod changes;
mod fills;
pub mod harness;
mod limits;
mod outputs;
mod pictures;
mod strokes;
