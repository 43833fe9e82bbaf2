//! The one interface to both back ends.

use glam::UVec2;

use super::budget::{self, Budget};
#[cfg(feature = "gpu-native")]
use super::choice::native;
use super::cpu::Cpu;
#[cfg(feature = "gpu")]
use super::gpu::{Canvas, Gpu};
use super::sheet::Sheet;
use super::space::Space;
use super::{Choice, Damage, Error, MAX_SIDE, Nv12, Rect, ink, threads};
use crate::frame::Frame;
use crate::paint::Color;

/// Copying this many bytes is a job worth another thread's while.
const BYTES_FOR_A_THREAD: usize = 1 << 17;

/// A frame, background included, stretched over a rectangle of the picture and cut to it.
#[derive(Clone, Copy, Debug)]
pub struct Layer<'a> {
    pub frame: &'a Frame,
    pub area: Rect,
}

pub(super) enum BackEnd {
    Cpu(Cpu),
    #[cfg(feature = "gpu")]
    Gpu(Box<Canvas>),
}

/// Keeps a picture, and redraws what changes in it from one frame to the next.
pub struct Renderer {
    pub(super) back_end: BackEnd,
    #[cfg(feature = "gpu-native")]
    auto: Option<native::Auto>,
    threaded: bool,
    most_steps: u64,
    /// That of the last frame.
    pub(super) budget: Budget,
    sheets: Vec<Sheet>,
    /// Present while the first layer has a lens.
    space: Option<Space>,
    /// The colour under everything, once the back end holds a picture.
    clear: Option<u32>,
    damage: Damage,
    /// What has changed since the last picture for a video.
    unconverted: Damage,
    video: Nv12,
    /// A GPU's picture, as it was last lent out.
    #[cfg(feature = "gpu")]
    copy: Vec<u8>,
}

impl Renderer {
    pub const MOST_STEPS: u64 = budget::MOST_STEPS;

    /// For [`Choice::Gpu`] it waits until the process's one device is up.
    pub fn new(choice: Choice) -> Result<Self, Error> {
        match choice {
            #[cfg(feature = "gpu-native")]
            Choice::Gpu => Ok(Self::gpu(&native::device()?)),
            #[cfg(feature = "gpu-native")]
            Choice::Auto => Ok(Self { auto: Some(native::Auto::default()), ..Self::cpu() }),
            #[cfg(not(feature = "gpu-native"))]
            Choice::Gpu => Err(Error::Gpu("this build opens no device of its own".into())),
            _ => Ok(Self::cpu()),
        }
    }

    pub fn cpu() -> Self {
        Self {
            back_end: BackEnd::Cpu(Cpu::new()),
            #[cfg(feature = "gpu-native")]
            auto: None,
            threaded: true,
            most_steps: Self::MOST_STEPS,
            budget: Budget::default(),
            sheets: Vec::new(),
            space: None,
            clear: None,
            damage: Damage::default(),
            unconverted: Damage::default(),
            video: Nv12::default(),
            #[cfg(feature = "gpu")]
            copy: Vec::new(),
        }
    }

    #[cfg(feature = "gpu")]
    pub fn gpu(gpu: &Gpu) -> Self {
        Self { back_end: BackEnd::Gpu(Box::new(Canvas::new(gpu))), ..Self::cpu() }
    }

    /// Whether large frames are shared out among threads, as they are at first.
    pub fn set_threaded(&mut self, threaded: bool) {
        self.threaded = threaded;
    }

    /// Refuses frames of more steps than this, which is [`Self::MOST_STEPS`] at first and at most.
    pub fn set_most_steps(&mut self, steps: u64) {
        self.most_steps = steps;
    }

    /// The back end that draws now: "cpu" or "gpu".
    pub fn name(&self) -> &'static str {
        if matches!(self.back_end, BackEnd::Cpu(_)) { "cpu" } else { "gpu" }
    }

    /// Draws a frame over the whole picture. It never waits for the GPU.
    pub fn draw(&mut self, frame: &Frame, size: UVec2) -> Result<&Damage, Error> {
        self.draw_layers(&[Layer { frame, area: Rect::of_size(size) }], size)
    }

    /// Draws layers from back to front, on a clear picture. Only the first may have a lens.
    pub fn draw_layers(&mut self, layers: &[Layer], size: UVec2) -> Result<&Damage, Error> {
        if size.min_element() == 0 || size.max_element() > MAX_SIDE {
            return Err(Error::Size(size));
        }
        #[cfg(feature = "gpu-native")]
        if let Some(gpu) = self.auto.as_ref().and_then(native::Auto::better) {
            (self.back_end, self.auto, self.clear) = (BackEnd::Gpu(Box::new(Canvas::new(gpu))), None, None);
        }
        let fresh = self.clear.is_none() || size != self.damage.size();
        if fresh {
            (self.sheets, self.space) = (Vec::new(), None);
        }
        #[cfg(feature = "gpu-native")]
        let began = std::time::Instant::now();
        self.budget = Budget::new(self.most_steps);
        let clear = self.update(layers, size, fresh);
        #[cfg(feature = "gpu-native")]
        let outlining = began.elapsed();
        // Should painting fail, the next frame starts afresh.
        self.clear = None;
        self.budget.check()?;
        self.paint(layers, clear)?;
        self.clear = Some(clear);
        #[cfg(feature = "gpu-native")]
        self.auto.iter_mut().for_each(|auto| auto.count(outlining, began.elapsed() - outlining));
        if fresh {
            self.damage = Damage::new(size, true);
        }
        self.unconverted.merge(&self.damage);
        Ok(&self.damage)
    }

    /// Brings the sheets and the damage up to date. Returns the colour under everything.
    fn update(&mut self, layers: &[Layer], size: UVec2, fresh: bool) -> u32 {
        // The usual background, of a first layer that fills the picture, needs no drawing.
        let whole = layers.first().filter(|layer| layer.area == Rect::of_size(size));
        let clear = whole.map_or(0, |layer| ink::pack(layer.frame.camera.background));
        let deep = layers.first().is_some_and(|layer| layer.frame.camera.lens.is_some());
        self.damage = Damage::new(size, fresh || self.clear != Some(clear) || deep != self.space.is_some());
        self.space = deep.then(|| self.space.take().unwrap_or_default());
        for sheet in self.sheets.iter().skip(layers.len()) {
            sheet.drawings().for_each(|drawing| self.damage.add(drawing));
        }
        self.sheets.resize_with(layers.len(), Sheet::default);
        for (index, (sheet, layer)) in self.sheets.iter_mut().zip(layers).enumerate() {
            let drawn = index == 0 && (deep || whole.is_some());
            let background = if drawn { Color::CLEAR } else { layer.frame.camera.background };
            sheet.update(layer, background, &mut self.damage, self.threaded, &self.budget);
        }
        clear
    }

    fn paint(&mut self, layers: &[Layer], clear: u32) -> Result<(), Error> {
        let (damage, budget, threaded) = (&mut self.damage, &self.budget, self.threaded);
        let drawings = self.sheets.iter().flat_map(Sheet::drawings);
        match &mut self.back_end {
            BackEnd::Cpu(cpu) => {
                let ground = self.space.as_mut().map(|space| space.on_cpu(&layers[0], clear, damage, budget, threaded));
                budget.check()?;
                if !damage.is_empty() {
                    cpu.draw(drawings, clear, ground, damage, threaded);
                }
                Ok(())
            }
            #[cfg(feature = "gpu")]
            BackEnd::Gpu(canvas) => {
                let (space, gpu) = (self.space.as_mut(), &canvas.gpu);
                let ground = space.and_then(|space| space.on_gpu(gpu, &layers[0], clear, damage, budget, threaded));
                budget.check()?;
                if damage.is_empty() { canvas.gpu.check() } else { canvas.draw(drawings, clear, ground, damage) }
            }
        }
    }

    /// The picture as rows of premultiplied RGBA from the top, with no padding. On the GPU it waits
    /// for them, which a page cannot do.
    pub fn pixels(&mut self) -> Result<&[u8], Error> {
        #[cfg(feature = "gpu")]
        if matches!(self.back_end, BackEnd::Gpu(_)) {
            let mut copy = std::mem::take(&mut self.copy);
            copy.resize(4 * self.damage.size().element_product() as usize, 0);
            self.read(&mut copy, |row, into| into.copy_from_slice(row))?;
            self.copy = copy;
        }
        Ok(match &self.back_end {
            BackEnd::Cpu(cpu) => bytemuck::cast_slice(cpu.pixels()),
            #[cfg(feature = "gpu")]
            BackEnd::Gpu(_) => &self.copy,
        })
    }

    /// Fills `into` with the same bytes, by calling `copy` for each row and its place there. The rows
    /// come straight from where they were drawn or sent, on several threads.
    pub fn read(&mut self, into: &mut [u8], copy: fn(&[u8], &mut [u8])) -> Result<(), Error> {
        let (width, threaded) = (4 * self.damage.size().x.max(1) as usize, self.threaded);
        let mut hand_over = |rows: &[u8], stride: usize| {
            let count = BYTES_FOR_A_THREAD / width;
            let mut jobs: Vec<_> = rows.chunks(count * stride).zip(into.chunks_mut(count * width)).collect();
            threads::for_each(&mut jobs, threaded, |(rows, into)| {
                rows.chunks(stride).zip(into.chunks_mut(width)).for_each(|(row, into)| copy(&row[..width], into));
            });
        };
        match &mut self.back_end {
            BackEnd::Cpu(cpu) => hand_over(bytemuck::cast_slice(cpu.pixels()), width),
            #[cfg(feature = "gpu")]
            BackEnd::Gpu(canvas) => canvas.lend_rows(hand_over)?,
        }
        Ok(())
    }

    /// Copies the picture, premultiplied, onto a render target of its size that does no sRGB
    /// encoding of its own, such as a canvas's texture. Only for a renderer on the GPU.
    #[cfg(feature = "gpu")]
    pub fn present(&mut self, target: &wgpu::Texture) -> Result<(), Error> {
        match &mut self.back_end {
            BackEnd::Cpu(_) => Err(Error::Gpu("this renderer draws on the CPU".into())),
            BackEnd::Gpu(canvas) => canvas.present(target),
        }
    }

    /// Draws a frame for a video. Pictures come out in the order their frames went in: at once on
    /// the CPU, a few frames later on the GPU.
    pub fn push_nv12(&mut self, frame: &Frame, size: UVec2) -> Result<Option<&Nv12>, Error> {
        self.draw(frame, size)?;
        let damage = self.unconverted.take();
        match &mut self.back_end {
            BackEnd::Cpu(cpu) => {
                self.video.begin(damage);
                cpu.convert(&mut self.video, self.threaded);
                Ok(Some(&self.video))
            }
            #[cfg(feature = "gpu")]
            BackEnd::Gpu(canvas) => {
                canvas.send_nv12(damage)?;
                Ok(canvas.receive_nv12(&mut self.video, false, self.threaded)?.then_some(&self.video))
            }
        }
    }

    /// The next picture that [`Self::push_nv12`] still owes.
    pub fn flush_nv12(&mut self) -> Result<Option<&Nv12>, Error> {
        match &mut self.back_end {
            BackEnd::Cpu(_) => Ok(None),
            #[cfg(feature = "gpu")]
            BackEnd::Gpu(canvas) => {
                Ok(canvas.receive_nv12(&mut self.video, true, self.threaded)?.then_some(&self.video))
            }
        }
    }
}
