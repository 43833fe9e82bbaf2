//! Frames become pixels.

mod cpu;
mod damage;
mod drawing;
#[cfg(feature = "gpu")]
mod gpu;
mod ink;
mod inset;
mod nv12;
mod outline;
mod picture;
mod sheet;
#[cfg(test)]
mod tests;
mod threads;
mod view;

use glam::UVec2;

pub use damage::{BLOCK, Damage, Rect};
#[cfg(feature = "gpu")]
pub use gpu::Gpu;
pub use nv12::Nv12;

use self::cpu::Cpu;
use self::sheet::Sheet;
use crate::frame::Frame;
use crate::paint::Color;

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

/// Starts to bring up the process's device, if `choice` is sure to need it, and returns at once.
pub fn warm_up(_choice: Choice) {}

/// Keeps a picture, and redraws what changes in it from one frame to the next.
pub struct Renderer {
    cpu: Cpu,
    threaded: bool,
    sheets: Vec<Sheet>,
    clear: u32,
    damage: Damage,
    unconverted: Damage,
    nv12: Nv12,
}

impl Renderer {
    /// Blocks while a device comes up. Without the `gpu-native` feature there is only the CPU.
    pub fn new(_choice: Choice) -> Result<Self, Error> {
        Ok(Self::cpu())
    }

    pub fn cpu() -> Self {
        Self {
            cpu: Cpu::new(),
            threaded: true,
            sheets: Vec::new(),
            clear: 0,
            damage: Damage::default(),
            unconverted: Damage::default(),
            nv12: Nv12::default(),
        }
    }

    /// Whether large frames are shared out among threads, as they are at first.
    pub fn set_threaded(&mut self, threaded: bool) {
        self.threaded = threaded;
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
    pub fn draw_layers(&mut self, layers: &[Layer], size: UVec2) -> Result<&Damage, Error> {
        if size.min_element() == 0 || size.max_element() > MAX_SIDE {
            return Err(Error::Size(size));
        }
        let resized = size != self.damage.size();
        if resized {
            self.sheets.clear();
        }
        // The usual background, of a first layer that fills the picture, needs no drawing.
        let ground = layers.first().filter(|layer| layer.area == Rect::of_size(size));
        let clear = ground.map_or(0, |layer| ink::pack(layer.frame.camera.background));
        self.damage = Damage::new(size, std::mem::replace(&mut self.clear, clear) != clear || resized);
        for sheet in self.sheets.iter().skip(layers.len()) {
            sheet.drawings().for_each(|drawing| self.damage.add(drawing));
        }
        self.sheets.resize_with(layers.len(), Sheet::default);
        for (index, (sheet, layer)) in self.sheets.iter_mut().zip(layers).enumerate() {
            let background = if index == 0 && ground.is_some() { Color::CLEAR } else { layer.frame.camera.background };
            sheet.update(layer, background, &mut self.damage, self.threaded);
        }
        if !self.damage.is_empty() {
            self.cpu.draw(self.sheets.iter().flat_map(Sheet::drawings), clear, &mut self.damage, self.threaded);
        }
        if resized {
            self.damage = Damage::new(size, true);
        }
        self.unconverted.merge(&self.damage);
        Ok(&self.damage)
    }

    /// The picture as rows of premultiplied RGBA from the top, with no padding. On the GPU it waits
    /// for them, which a page cannot do.
    pub fn pixels(&mut self) -> Result<&[u8], Error> {
        Ok(bytemuck::cast_slice(&self.cpu.pixels))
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
        self.draw(frame, size)?;
        self.nv12.begin(self.unconverted.take());
        self.cpu.convert(&mut self.nv12, self.threaded);
        Ok(Some(&self.nv12))
    }

    /// The next picture that [`Self::push_nv12`] still owes.
    pub fn flush_nv12(&mut self) -> Result<Option<&Nv12>, Error> {
        Ok(None)
    }
}
