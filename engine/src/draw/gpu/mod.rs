//! The back end on wgpu: compute on core WebGPU, within its default limits.
//!
//! The pieces that touch damaged blocks are binned on the CPU, which knows every size in advance,
//! so nothing overflows and nothing is read back. One dispatch then draws them, a workgroup to a
//! block, with each pixel in registers from the first piece to the last. A frame too large for one
//! buffer or one dispatch is drawn as several batches, each over the one before.

mod batch;
mod device;
#[cfg(feature = "gpu-native")]
mod readback;
#[cfg(test)]
pub(super) mod tests;
pub(super) mod texels;

use glam::UVec2;
use wgpu::{BindingResource, BufferUsages, TextureUsages};

use self::batch::{Batch, Start};
pub use self::device::{Gpu, Kernel, kernel, shader, texture};
use self::texels::Resident;
use super::drawing::Drawing;
use super::{BLOCK, Damage, Error, Rect};

pub const UPLOADED: BufferUsages = BufferUsages::STORAGE.union(BufferUsages::COPY_DST);

/// A picture on a device.
pub struct Canvas {
    pub gpu: Gpu,
    /// Packed RGBA, padded to whole blocks. Only 32-bit formats can be both read and written.
    picture: Option<wgpu::TextureView>,
    batch: Batch,
    job: Option<wgpu::Buffer>,
    texels: Resident,
    /// The last batch's pass. It is submitted with whatever reads the picture, since submitting is dear.
    pending: Option<wgpu::CommandEncoder>,
    #[cfg(feature = "gpu-native")]
    readback: readback::Readback,
}

impl Canvas {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            picture: None,
            batch: Batch::new(gpu.most_words, gpu.most_turns),
            job: None,
            texels: Resident::default(),
            pending: None,
            #[cfg(feature = "gpu-native")]
            readback: Default::default(),
        }
    }

    /// Redraws the damaged blocks, over `ground` or else over the colour `clear`.
    pub fn draw<'a>(
        &mut self,
        drawings: impl Iterator<Item = &'a Drawing> + Clone,
        clear: u32,
        ground: Option<&wgpu::TextureView>,
        damage: &Damage,
    ) -> Result<(), Error> {
        self.flush();
        let mut start = if ground.is_some() { Start::Ground } else { Start::Color };
        let (columns, most_words) = (damage.columns(), self.gpu.most_words);
        self.texels.prepare(
            &self.gpu,
            drawings.clone().flat_map(|drawing| &drawing.pieces).filter_map(|piece| piece.ink.texels()),
        );
        self.batch.clear(damage);
        for drawing in drawings {
            for piece in &drawing.pieces {
                if !damage.blocks()[usize::from(piece.band) * columns..][piece.blocks()].contains(&true) {
                    continue;
                }
                let texels = piece.ink.texels();
                let evicts = texels.is_some_and(|texels| !self.texels.has_room_for(texels));
                let is_full = self.batch.words_with(piece, damage) > most_words
                    || self.batch.turns_with(piece) > self.gpu.most_turns;
                if (evicts || is_full) && !self.batch.is_empty() {
                    self.encode(clear, std::mem::replace(&mut start, Start::Picture), ground, damage);
                    self.flush();
                    self.batch.clear(damage);
                }
                if self.batch.words_with(piece, damage) > most_words {
                    return Err(Error::Gpu("a gradient has more stops than a buffer holds".into()));
                }
                let first_texel = texels.map_or(0, |texels| self.texels.upload(&self.gpu, texels));
                self.batch.add(piece, drawing.segments(piece), first_texel, damage);
            }
        }
        self.encode(clear, start, ground, damage);
        #[cfg(feature = "gpu-native")]
        self.readback.unread.merge(damage);
        self.gpu.check()
    }

    /// A pass must be submitted before its buffers are written again.
    fn flush(&mut self) {
        if let Some(encoder) = self.pending.take() {
            self.gpu.queue().submit([encoder.finish()]);
        }
    }

    /// An encoder for commands that are to follow all drawing so far.
    fn encoder(&mut self) -> wgpu::CommandEncoder {
        self.pending.take().unwrap_or_else(|| self.gpu.encoder())
    }

    fn encode(&mut self, clear: u32, start: Start, ground: Option<&wgpu::TextureView>, damage: &Damage) {
        let (gpu, size) = (&self.gpu, Rect::of_size(damage.size()).blocks().max * BLOCK);
        self.picture.take_if(|view| UVec2::new(view.texture().width(), view.texture().height()) != size);
        let usage = TextureUsages::STORAGE_BINDING | TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC;
        let picture =
            self.picture.get_or_insert_with(|| texture(gpu.device(), size, wgpu::TextureFormat::R32Uint, usage));
        let (words, blocks) = self.batch.finish(damage, clear, start);
        let resources = [
            gpu.upload(&mut self.job, words, UPLOADED).as_entire_binding(),
            self.texels.buffer(gpu).as_entire_binding(),
            BindingResource::TextureView(picture),
            BindingResource::TextureView(ground.unwrap_or(&gpu.blank)),
        ];
        gpu.run(self.pending.insert(gpu.encoder()), &gpu.tile, &resources, blocks);
    }

    pub fn present(&mut self, target: &wgpu::Texture) -> Result<(), Error> {
        let mut encoder = self.encoder();
        let Some(picture) = &self.picture else { return Ok(()) };
        let presenter = self.gpu.presenter(target.format());
        let view = &target.create_view(&Default::default());
        let attachment =
            wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops: Default::default() };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(attachment)],
            ..Default::default()
        });
        pass.set_pipeline(&presenter.pipeline);
        pass.set_bind_group(0, &self.gpu.bind(&presenter.layout, &[BindingResource::TextureView(picture)]), &[]);
        pass.draw(0..3, 0..1);
        drop(pass);
        self.gpu.queue().submit([encoder.finish()]);
        self.gpu.check()
    }
}

/// Waiting for the device is what a page cannot do.
#[cfg(not(feature = "gpu-native"))]
impl Canvas {
    pub fn lend_rows(&mut self, _read: impl FnOnce(&[u8], usize)) -> Result<(), Error> {
        Err(Error::Gpu("a page cannot read a picture back".into()))
    }

    pub fn send_nv12(&mut self, _damage: Damage) -> Result<(), Error> {
        self.lend_rows(|_, _| ())
    }

    pub fn receive_nv12(&mut self, _video: &mut super::Nv12, _flush: bool, _threaded: bool) -> Result<bool, Error> {
        Ok(false)
    }
}
