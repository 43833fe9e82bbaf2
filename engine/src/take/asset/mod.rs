//! Things stored once, under their content, and named by number from then on.
//!
//! Assets travel in blocks, each of which decodes by itself, but for the meshes that its shapes name.
//! A mesh is alone in its block, so that no block leads to a chain of others.

mod library;
mod store;

use std::sync::Arc;

pub use library::Library;
use serde::{Deserialize, Serialize};
pub use store::Store;

use super::column::Column;
use crate::geometry::Shape;
use crate::paint::{Image, Style};
use crate::space::Mesh;

pub type Table = Arc<[[f64; 2]]>;

#[derive(Clone)]
enum Asset {
    Shape(Arc<Shape>),
    Style(Arc<Style>),
    Table(Table),
    Image(Arc<Image>),
    /// With the fewest points that it can join.
    Mesh(Arc<Mesh>, u64),
}

mod tag {
    pub const SHAPE: u8 = 0;
    pub const STYLE: u8 = 1;
    pub const TABLE: u8 = 2;
    pub const IMAGE: u8 = 3;
    pub const MESH: u8 = 4;
    /// An image too, in another coding.
    pub const PHOTOGRAPH: u8 = 5;
}

/// Where references to assets of this tag go.
fn references(tag: u8) -> Column {
    Column::ASSETS.lane(tag.min(tag::IMAGE).into())
}

/// What opens a block.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Label {
    count: u32,
    /// Of all its assets, and of the mesh of each shape.
    weight: u64,
}
