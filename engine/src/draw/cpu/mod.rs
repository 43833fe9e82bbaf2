//! The back end on the processor, and the reference for all others.
//!
//! Each band of the picture is drawn alone, in buffers that stay in the cache. Its pieces are laid
//! on from back to front: `cover` walks a piece's segments and marks the cells of 4×4 pixels that
//! they cross, and `blend` paints those by their coverage and the cells between them as runs. So a
//! shape costs by its edges, and one cell is one 16-lane vector at every SIMD level.
//!
//! Coverage is summed in integers, and no float operation is fused or crosses lanes: the bytes are
//! the same on every machine, on any number of threads.

pub(super) mod blend;
pub(super) mod cover;
pub(super) mod ink;
pub(super) mod lanes;
mod nv12;
mod seam;
mod tile;

use std::cell::RefCell;

use fearless_simd::{Level, dispatch};

use self::blend::Cell;
use self::tile::{Band, Job};
use super::drawing::Drawing;
use super::{BLOCK, Damage, Nv12, threads};

/// This many damaged blocks are worth waking other threads for.
const BLOCKS_FOR_THREADS: usize = 256;

thread_local!(static BAND: RefCell<Band> = RefCell::default());

pub struct Cpu {
    pub level: Level,
    /// The picture's rows. They are held as cells only so that they start on a cache line.
    store: Vec<Cell>,
    count: usize,
}

impl Cpu {
    pub fn new() -> Self {
        Self { level: Level::new(), store: Vec::new(), count: 0 }
    }

    pub fn pixels(&self) -> &[u32] {
        &bytemuck::cast_slice(&self.store)[..self.count]
    }

    /// Redraws the damaged blocks, over `ground` or else over the colour `clear`, and takes out of
    /// the damage those that came out the same.
    pub fn draw<'a>(
        &mut self,
        drawings: impl Iterator<Item = &'a Drawing>,
        clear: u32,
        ground: Option<&[u32]>,
        damage: &mut Damage,
        threaded: bool,
    ) {
        let (width, height, level) = (damage.size().x as usize, damage.size().y, self.level);
        let threaded = threaded && damage.count() > BLOCKS_FOR_THREADS;
        self.count = damage.size().element_product() as usize;
        self.store.resize(self.count.div_ceil(16), Cell::default());
        let pixels: &mut [u32] = &mut bytemuck::cast_slice_mut(&mut self.store)[..self.count];
        let mut grounds = ground.map(|ground| ground.chunks(width * BLOCK as usize));
        let mut jobs: Vec<_> = (damage.rows_mut().zip(pixels.chunks_mut(width * BLOCK as usize)))
            .map(|(blocks, pixels)| {
                let ground = grounds.as_mut().and_then(Iterator::next);
                Job { pieces: Vec::new(), hidden: Vec::new(), blocks, pixels, width, clear, ground }
            })
            .collect();
        for drawing in drawings {
            for piece in &drawing.pieces {
                let job = &mut jobs[usize::from(piece.band)];
                if job.blocks[piece.blocks()].contains(&true) {
                    let hides = piece.hides(height);
                    if !hides.is_empty() {
                        job.hidden.push((job.pieces.len() as u32, hides));
                    }
                    job.pieces.push((piece, drawing.segments(piece)));
                }
            }
        }
        jobs.retain(|job| job.blocks.contains(&true));
        threads::for_each(&mut jobs, threaded, |job| {
            BAND.with_borrow_mut(|band| dispatch!(level, simd => band.draw(simd, job)));
        });
    }

    /// Converts the blocks in `video.damage`, and takes out of it those that came out the same.
    pub fn convert(&self, video: &mut Nv12, threaded: bool) {
        let (width, level) = (video.damage.size().x as usize, self.level);
        let threaded = threaded && video.damage.count() > 4 * BLOCKS_FOR_THREADS;
        let rows = self.pixels().chunks(width * BLOCK as usize);
        let mut jobs: Vec<_> = video.bands().zip(rows).filter(|(band, _)| band.blocks.contains(&true)).collect();
        threads::for_each(
            &mut jobs,
            threaded,
            |(band, pixels)| dispatch!(level, simd => nv12::convert(simd, pixels, width, band)),
        );
    }
}
