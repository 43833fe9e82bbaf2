use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::geometry::Key;

/// Pixels that never change: rows from the top, of sRGB RGBA bytes, not premultiplied.
#[derive(Debug)]
pub struct Image {
    width: u32,
    height: u32,
    rgba: Box<[u8]>,
    key: Key,
}

impl Image {
    /// `None` if there are no pixels, or the bytes are not `width × height` pixels.
    pub fn new(width: u32, height: u32, rgba: impl Into<Box<[u8]>>) -> Option<Arc<Self>> {
        let rgba = rgba.into();
        let whole = !rgba.is_empty() && rgba.len() as u128 == 4 * u128::from(width) * u128::from(height);
        whole.then(|| Arc::new(Self { width, height, key: Key::of(&rgba, width.into()), rgba }))
    }

    pub fn width(&self) -> u32 {
        self.width
    }

    pub fn height(&self) -> u32 {
        self.height
    }

    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }

    pub fn key(&self) -> Key {
        self.key
    }
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Resampling {
    Nearest,
    Linear,
    Cubic,
}

/// What a picture or a mesh shows, multiplied by its fill.
#[derive(Clone, Debug, PartialEq)]
pub enum Texture {
    Image(Arc<Image>, Resampling),
    /// What the frame's inset camera of this index sees.
    Inset(u32),
}
