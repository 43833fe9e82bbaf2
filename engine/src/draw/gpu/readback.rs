//! Brings what changed in a picture back to the CPU, as RGBA or as a video's blocks.

use std::collections::VecDeque;
use std::sync::mpsc;

use wgpu::{BindingResource, BufferUsages};

use super::{Canvas, Gpu, UPLOADED};
use crate::draw::nv12::{BLUE_DIFFERENCE, Block, LUMA, RED_DIFFERENCE};
use crate::draw::{Damage, Error, Nv12, threads};

/// How many of a video's pictures may be on their way while the next is prepared.
const IN_FLIGHT: usize = 2;
/// Copying this many bytes is worth waking other threads for.
const BYTES_FOR_THREADS: u64 = 1 << 20;
const MAPPED: BufferUsages = BufferUsages::MAP_READ.union(BufferUsages::COPY_DST);

#[derive(Default)]
pub struct Readback {
    /// The blocks in which `rows` is behind the picture.
    pub unread: Damage,
    /// The whole picture, in memory that the processor can read.
    rows: Option<wgpu::Buffer>,
    job: Option<wgpu::Buffer>,
    blocks: Option<wgpu::Buffer>,
    spare: Vec<wgpu::Buffer>,
    /// A picture in which nothing changed has no transfer.
    pending: VecDeque<(Damage, Option<Transfer>)>,
}

/// Bytes on their way into a mapped buffer.
struct Transfer {
    buffer: wgpu::Buffer,
    size: u64,
    submission: Option<wgpu::SubmissionIndex>,
    mapped: mpsc::Receiver<Result<(), wgpu::BufferAsyncError>>,
}

impl Transfer {
    fn start(gpu: &Gpu, encoder: wgpu::CommandEncoder, buffer: &wgpu::Buffer, size: u64) -> Self {
        let (sender, mapped) = mpsc::channel();
        let submission = gpu.queue().submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, ..size, move |result| drop(sender.send(result)));
        Self { buffer: buffer.clone(), size, submission, mapped }
    }

    fn finish(self, gpu: &Gpu, read: impl FnOnce(&[u8])) -> Result<wgpu::Buffer, Error> {
        let failed = |error: &dyn std::error::Error| gpu.check().err().unwrap_or(Error::Gpu(error.to_string()));
        gpu.check()?;
        let wait = wgpu::PollType::Wait { submission_index: self.submission, timeout: None };
        gpu.device().poll(wait).map_err(|error| failed(&error))?;
        // Another renderer's poll may be the one that calls back.
        self.mapped.recv().map_err(|error| failed(&error))?.map_err(|error| failed(&error))?;
        read(&self.buffer.get_mapped_range(..self.size).map_err(|error| failed(&error))?);
        self.buffer.unmap();
        gpu.check().map(|()| self.buffer)
    }
}

impl Canvas {
    /// Waits for the picture, and gives `read` its bytes and how many lie from one row to the next.
    pub fn lend_rows(&mut self, read: impl FnOnce(&[u8], usize)) -> Result<(), Error> {
        let mut encoder = self.encoder();
        let (gpu, Readback { unread, rows, .. }) = (&self.gpu, &mut self.readback);
        let Some(picture) = &self.picture else { return Ok(()) };
        let stride = (4 * unread.size().x).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let bytes = stride * unread.size().y;
        let buffer = gpu.reserve(rows, bytes as usize / 4, MAPPED);
        if let Some(bounds) = unread.take().bounds() {
            let origin = wgpu::Origin3d { x: bounds.min.x, y: bounds.min.y, z: 0 };
            let offset = (origin.y * stride + 4 * origin.x).into();
            let layout = wgpu::TexelCopyBufferLayout { offset, bytes_per_row: Some(stride), rows_per_image: None };
            encoder.copy_texture_to_buffer(
                wgpu::TexelCopyTextureInfo { origin, ..picture.texture().as_image_copy() },
                wgpu::TexelCopyBufferInfo { buffer, layout },
                wgpu::Extent3d { width: bounds.size().x, height: bounds.size().y, depth_or_array_layers: 1 },
            );
        }
        Transfer::start(gpu, encoder, buffer, bytes.into()).finish(gpu, |rows| read(rows, stride as usize)).map(drop)
    }

    /// Starts to convert these blocks of the picture and to bring them back.
    pub fn send_nv12(&mut self, damage: Damage) -> Result<(), Error> {
        let count = damage.count();
        let encoder = (count > 0).then(|| self.encoder());
        let (gpu, readback) = (&self.gpu, &mut self.readback);
        let transfer = self.picture.as_ref().zip(encoder).map(|(picture, mut encoder)| {
            let mut words = vec![damage.size().x as i32 - 1, damage.size().y as i32 - 1, count as i32];
            words.extend([LUMA, BLUE_DIFFERENCE, RED_DIFFERENCE].as_flattened());
            for (y, row) in damage.rows().enumerate() {
                words.extend((0..row.len()).filter(|&x| row[x]).map(|x| (y << 16 | x) as i32));
            }
            let job = gpu.upload(&mut readback.job, &words, UPLOADED);
            let (size, most) = (count * size_of::<Block>(), damage.blocks().len() * size_of::<Block>() / 4);
            let blocks = gpu.reserve(&mut readback.blocks, most, BufferUsages::STORAGE | BufferUsages::COPY_SRC);
            let resources =
                [job.as_entire_binding(), BindingResource::TextureView(picture), blocks.as_entire_binding()];
            gpu.run(&mut encoder, &gpu.nv12, &resources, count);
            let mut spare = readback.spare.pop();
            let buffer = gpu.reserve(&mut spare, most, MAPPED);
            encoder.copy_buffer_to_buffer(blocks, 0, buffer, 0, size as u64);
            Transfer::start(gpu, encoder, buffer, size as u64)
        });
        readback.pending.push_back((damage, transfer));
        gpu.check()
    }

    /// Puts the oldest picture sent into `video`, if enough are on their way or `flush` asks for it.
    pub fn receive_nv12(&mut self, video: &mut Nv12, flush: bool, threaded: bool) -> Result<bool, Error> {
        let due = flush || self.readback.pending.len() > IN_FLIGHT;
        let Some((damage, transfer)) = self.readback.pending.pop_front_if(|_| due) else { return Ok(false) };
        video.begin(damage);
        let Some(transfer) = transfer else { return Ok(true) };
        let threaded = threaded && transfer.size > BYTES_FOR_THREADS;
        let buffer = transfer.finish(&self.gpu, |read| {
            let mut rest: &[Block] = bytemuck::cast_slice(read);
            let mut jobs = Vec::new();
            for band in video.bands() {
                let own;
                (own, rest) = rest.split_at(band.blocks.iter().filter(|&&set| set).count());
                jobs.push((band, own.iter()));
            }
            threads::for_each(&mut jobs, threaded, |(band, read)| {
                for index in 0..band.blocks.len() {
                    if band.blocks[index]
                        && let Some(block) = read.next()
                    {
                        band.store(index, block);
                    }
                }
            });
        })?;
        self.readback.spare.push(buffer);
        Ok(true)
    }
}
