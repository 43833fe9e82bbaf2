//! The ground on a device, in compute passes.
//!
//! `bin` enters each *part* (a triangle, a dot or a patch) in the finest of a pyramid of grids in
//! which it spans no more than 2×2 bins. So each needs at most four entries, and nothing can overflow.
//! `tile` then runs a thread for each sample, which keeps the nearest few layers on its ray, blends
//! them, and goes over the parts again for as long as there are more and light gets through.
//!
//! A picture with more patches than a buffer holds is drawn in strips. Solids cannot be split so
//! without projecting them on the processor, which is most of drawing them there. So a scene whose
//! solids fill more than a buffer is declined, as is one that the `survey` finds too deep.

mod kernels;
mod survey;

use std::sync::Arc;

use fearless_simd::Level;
use glam::UVec2;
use wgpu::{BindingResource, BufferUsages, TextureUsages};

use self::kernels::Header;
use self::survey::{Loads, MOST_VISITS};
use super::patch::{Patch, Patches};
use super::scene::Scene;
use super::solid::{Item, Solid};
use crate::draw::budget::Budget;
use crate::draw::drawing::Piece;
use crate::draw::gpu::texels::Resident;
use crate::draw::gpu::{UPLOADED, texture};
use crate::draw::picture::Texels;
use crate::draw::{BLOCK, Gpu, threads};

const NONE: u32 = u32::MAX;
/// A part may need this many entries.
const ENTRIES: usize = 4;
const CELL_WORDS: usize = 16;

/// Each band's pieces, and the load of the solids there.
type Strip<'a> = (&'a [Vec<(u32, &'a Piece)>], &'a mut [Loads]);

#[derive(Default)]
pub struct Ground {
    pub picture: Option<wgpu::TextureView>,
    resident: Resident,
    /// Those of the strip at hand.
    bands: Vec<Patches>,
    patches: Vec<Patch>,
    buffers: Buffers,
}

/// Named as the shaders name them.
#[derive(Default)]
struct Buffers {
    scene: Option<wgpu::Buffer>,
    items: Option<wgpu::Buffer>,
    patches: Option<wgpu::Buffer>,
    boxes: Option<wgpu::Buffer>,
    entries: Option<wgpu::Buffer>,
    bins: Option<wgpu::Buffer>,
    cells: Option<wgpu::Buffer>,
}

fn tables(solid: &Solid) -> [Option<&Arc<Texels>>; 4] {
    [Some(&solid.model.words), solid.fills.as_ref(), solid.strokes.as_ref(), solid.texture.as_ref()]
}

fn picture<'a>(slot: &'a mut Option<wgpu::TextureView>, gpu: &Gpu, size: UVec2) -> &'a wgpu::TextureView {
    let usage = TextureUsages::STORAGE_BINDING | TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
    slot.get_or_insert_with(|| texture(gpu.device(), size, kernels::FORMAT, usage))
}

/// How many of these bands, from the first, are sure to make no more than `room` cells. At least one.
fn strip_length(bands: &[Vec<(u32, &Piece)>], room: usize) -> usize {
    let mut cells = 0;
    let fitting = bands.iter().take_while(|pieces| {
        cells += pieces.iter().map(|(_, piece)| Patches::most_cells(piece)).sum::<usize>();
        cells <= room
    });
    fitting.count().max(1)
}

impl Ground {
    /// Returns false if it declines the scene. The picture is then of no use.
    pub fn draw(&mut self, gpu: &Gpu, scene: &Scene, budget: &Budget, threaded: bool) -> bool {
        let (mut header, words) = (Header::new(scene), gpu.most_words);
        let item_words = (scene.solids.len() + scene.films.len()) * size_of::<Item>() / 4;
        let room = (words / ENTRIES).checked_sub(header.first_patch as usize);
        let Some(room) = room.filter(|_| item_words.max(header.bin_words()) <= words) else { return false };
        let Some(mut loads) = survey::of_solids(scene, threaded) else { return false };
        let Some(items) = self.upload_tables(gpu, scene, &mut header) else { return false };

        let (pieces, room) = (scene.pieces(), room.min(words / CELL_WORDS));
        let (mut top, mut visits) = (0, 0.0);
        while top < pieces.len() {
            let strip = top..top + strip_length(&pieces[top..], room);
            visits += self.cut(gpu, scene, (&pieces[strip.clone()], &mut loads[top..]), budget, threaded);
            let cells = self.join();
            if cells > room || visits > MOST_VISITS {
                return false;
            }
            header.strip = [strip.start, strip.end].map(|band| (band as u32 * BLOCK).min(scene.size.y));
            header.parts = header.first_patch + self.patches.len() as u32;
            self.submit(gpu, scene.size, &header, &items, cells);
            top = strip.end;
        }
        true
    }

    /// Puts the models, tables and textures on the device, if they fit. Gives the items, which say where.
    fn upload_tables(&mut self, gpu: &Gpu, scene: &Scene, header: &mut Header) -> Option<Vec<Item>> {
        let resident = &mut self.resident;
        if !resident.prepare(gpu, scene.solids.iter().flat_map(tables).flatten().chain(&scene.shadow)) {
            return None;
        }
        let mut place = |table: Option<&Arc<Texels>>| table.map_or(NONE, |table| resident.upload(gpu, table));
        let (mut items, mut number) = (Vec::new(), 0);
        for solid in &scene.solids {
            let mut item = solid.item;
            (item.places, item.number) = (tables(solid).map(&mut place), number);
            items.push(item);
            number += solid.count;
        }
        items.extend(scene.films.iter().map(|film| film.item));
        header.shadow = place(scene.shadow.as_ref());
        Some(items)
    }

    /// Cuts a strip's pieces into patches. Gives the visits that drawing it would take.
    fn cut(&mut self, gpu: &Gpu, scene: &Scene, (pieces, loads): Strip, budget: &Budget, threaded: bool) -> f32 {
        self.bands.resize_with(pieces.len(), Patches::default);
        let mut jobs: Vec<_> = self.bands.iter_mut().zip(pieces).zip(loads).map(|job| (job, 0.0)).collect();
        let most_turns = gpu.most_turns;
        threads::for_each(&mut jobs, threaded && !scene.films.is_empty(), |(((band, pieces), loads), visits)| {
            band.cut(Level::new(), pieces, scene, budget);
            *visits = loads.visits(&band.patches, most_turns);
        });
        jobs.iter().map(|(_, visits)| visits).sum()
    }

    /// Makes one list of the bands' patches, and counts their cells.
    fn join(&mut self) -> usize {
        self.patches.clear();
        self.bands.iter().fold(0, |cells, band| {
            self.patches
                .extend(band.patches.iter().map(|patch| Patch { cell: patch.cell + 2 * cells as u32, ..*patch }));
            cells + band.cells.len()
        })
    }

    fn submit(&mut self, gpu: &Gpu, size: UVec2, header: &Header, items: &[Item], cell_count: usize) {
        let Buffers { scene, items: item_slot, patches, boxes, entries, bins, cells } = &mut self.buffers;
        let cells = gpu.reserve(cells, CELL_WORDS * cell_count, UPLOADED);
        gpu.write_runs(cells, self.bands.iter().map(|band| bytemuck::cast_slice(&band.cells)));
        let bins = gpu.reserve(bins, header.bin_words(), UPLOADED);
        let uniform = BufferUsages::UNIFORM | BufferUsages::COPY_DST;
        let resources = [
            gpu.upload(scene, std::slice::from_ref(header), uniform).as_entire_binding(),
            gpu.upload(item_slot, items, UPLOADED).as_entire_binding(),
            gpu.upload(patches, &self.patches, UPLOADED).as_entire_binding(),
            self.resident.buffer(gpu).as_entire_binding(),
            gpu.reserve(boxes, 2 * header.parts as usize, BufferUsages::STORAGE).as_entire_binding(),
            gpu.reserve(entries, ENTRIES * header.parts as usize, BufferUsages::STORAGE).as_entire_binding(),
            bins.as_entire_binding(),
            cells.as_entire_binding(),
            BindingResource::TextureView(picture(&mut self.picture, gpu, size)),
        ];
        let mut encoder = gpu.encoder();
        encoder.clear_buffer(bins, 0, Some(4 * header.bin_words() as u64));
        kernels::run(gpu, &mut encoder, header, &resources);
        gpu.queue().submit([encoder.finish()]);
    }

    /// Takes a ground that the processor has drawn.
    pub fn show(&mut self, gpu: &Gpu, pixels: &[u32], size: UVec2) {
        let texture = picture(&mut self.picture, gpu, size).texture();
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * size.x), ..Default::default() };
        gpu.queue().write_texture(texture.as_image_copy(), bytemuck::cast_slice(pixels), layout, texture.size());
    }
}
