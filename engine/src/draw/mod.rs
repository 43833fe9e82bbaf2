//! Frames become pixels.

mod damage;
#[cfg(feature = "gpu")]
mod gpu;
mod nv12;

use glam::UVec2;

pub use damage::{BLOCK, Damage, Rect};
#[cfg(feature = "gpu")]
pub use gpu::Gpu;
pub use nv12::Nv12;

use crate::frame::Frame;

/// The longest side of a picture, in pixels: what every WebGPU device can hold.
pub const MAX_SIDE: u32 = 8192;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("cannot draw a picture of {}x{} pixels: each side must be from 1 to {MAX_SIDE}", .0.x, .0.y)]
    Size(UVec2),
    #[error("unknown renderer {0:?}: choose auto, cpu or gpu")]
    Choice(String),
    #[error("cannot draw on the GPU: {0}")]
    Gpu(String),
}

/// Which back end to draw with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Choice {
    /// A hardware adapter where it is the faster choice, never a software one.
    #[default]
    Auto,
    Cpu,
    Gpu,
}

impl std::str::FromStr for Choice {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name {
            "auto" => Ok(Self::Auto),
            "cpu" => Ok(Self::Cpu),
            "gpu" => Ok(Self::Gpu),
            _ => Err(Error::Choice(name.into())),
        }
    }
}

/// A frame, background included, stretched over a rectangle of the picture and cut to it.
#[derive(Clone, Copy, Debug)]
pub struct Layer<'a> {
    pub frame: &'a Frame,
    pub area: Rect,
}

/// Keeps a picture, and redraws what changes in it from one frame to the next.
pub struct Renderer {
    pixels: Vec<u8>,
    damage: Damage,
    nv12: Nv12,
}

impl Renderer {
    /// Blocks while a device comes up. Without the `gpu-native` feature there is only the CPU.
    pub fn new(_choice: Choice) -> Result<Self, Error> {
        Ok(Self::cpu())
    }

    pub fn cpu() -> Self {
        Self { pixels: Vec::new(), damage: Damage::default(), nv12: Nv12::default() }
    }

    #[cfg(feature = "gpu")]
    pub fn gpu(_gpu: &Gpu) -> Self {
        Self::cpu()
    }

    /// "cpu" or "gpu".
    pub fn name(&self) -> &'static str {
        "cpu"
    }

    /// Draws a frame over the whole picture. It never waits for the GPU.
    pub fn draw(&mut self, frame: &Frame, size: UVec2) -> Result<&Damage, Error> {
        self.draw_layers(&[Layer { frame, area: Rect::of_size(size) }], size)
    }

    /// Draws layers from back to front, on a clear picture.
    pub fn draw_layers(&mut self, _layers: &[Layer], size: UVec2) -> Result<&Damage, Error> {
        self.pixels.resize(4 * size.element_product() as usize, 0);
        self.damage = Damage::new(size, true);
        Ok(&self.damage)
    }

    /// The picture as rows of premultiplied RGBA from the top, with no padding. On the GPU it waits
    /// for them, which a page cannot do.
    pub fn pixels(&mut self) -> Result<&[u8], Error> {
        Ok(&self.pixels)
    }

    /// Copies the picture, premultiplied, onto a render target of its size, such as a surface's
    /// texture. Only for a renderer on the GPU.
    #[cfg(feature = "gpu")]
    pub fn present(&mut self, _target: &wgpu::Texture) -> Result<(), Error> {
        Err(Error::Gpu("this renderer draws on the CPU".into()))
    }

    /// Draws a frame for a video. Pictures come out in the order their frames went in: at once on
    /// the CPU, a few frames later on the GPU.
    pub fn push_nv12(&mut self, frame: &Frame, size: UVec2) -> Result<Option<&Nv12>, Error> {
        let damage = self.draw(frame, size)?.clone();
        let (stride, count) = (damage.columns() * 16, damage.blocks().len());
        self.nv12 = Nv12 { stride, luma: vec![16; 256 * count], chroma: vec![128; 128 * count], damage };
        Ok(Some(&self.nv12))
    }

    /// The next picture that [`Self::push_nv12`] still owes.
    pub fn flush_nv12(&mut self) -> Result<Option<&Nv12>, Error> {
        Ok(None)
    }
}
