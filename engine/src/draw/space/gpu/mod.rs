//! The ground on a device, in two compute passes.
//!
//! `bin` links each *part* (a triangle, a dot or a patch) into the finest of a pyramid of grids in
//! which it spans no more than 2×2 bins. So each owns four links, and nothing can overflow. `tile`
//! then runs a thread for each sample, which keeps the nearest few layers on its ray, blends them,
//! and goes over the parts again for as long as there are more and light gets through.

use std::sync::Arc;

use fearless_simd::Level;
use glam::UVec2;
use wgpu::{BindingResource, TextureUsages};

use super::patch::{Patch, Patches};
use super::scene::Scene;
use super::solid::{Item, Solid};
use crate::draw::gpu::texels::Resident;
use crate::draw::gpu::{MOST_WORDS, UPLOADED, kernel, texture};
use crate::draw::picture::Texels;
use crate::draw::{Gpu, threads};

const BIN: &str = concat!(include_str!("scene.wgsl"), include_str!("bin.wgsl"));
const TILE: &str = concat!(
    include_str!("scene.wgsl"),
    include_str!("triangle.wgsl"),
    include_str!("shade.wgsl"),
    include_str!("light.wgsl"),
    include_str!("tile.wgsl"),
);
/// A tile's side, in pixels.
const SIDE: u32 = 8;
/// Each bin has this many lists, so that as many threads can walk them at once.
const LISTS: u32 = 32;
const NONE: u32 = u32::MAX;

#[derive(Default)]
pub struct Ground {
    pub picture: Option<wgpu::TextureView>,
    resident: Resident,
    bands: Vec<Patches>,
    /// The header, the items, the patches, their cells, and the lists' heads and links.
    buffers: [Option<wgpu::Buffer>; 6],
}

fn tables(solid: &Solid) -> [Option<&Arc<Texels>>; 4] {
    [Some(&solid.model.words), solid.fills.as_ref(), solid.strokes.as_ref(), solid.texture.as_ref()]
}

fn picture<'a>(slot: &'a mut Option<wgpu::TextureView>, gpu: &Gpu, size: UVec2) -> &'a wgpu::TextureView {
    let usage = TextureUsages::STORAGE_BINDING | TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
    slot.get_or_insert_with(|| texture(gpu.device(), size, wgpu::TextureFormat::Rgba8Unorm, usage))
}

impl Ground {
    /// Returns false, having drawn nothing, if the scene does not fit the buffers that every device has.
    pub fn draw(&mut self, gpu: &Gpu, scene: &Scene, threaded: bool) -> bool {
        let pieces = scene.pieces();
        self.bands.resize_with(pieces.len(), Patches::default);
        let mut jobs: Vec<_> = self.bands.iter_mut().zip(&pieces).collect();
        let threaded = threaded && !scene.films.is_empty();
        threads::for_each(&mut jobs, threaded, |(band, pieces)| {
            band.cut(Level::new(), pieces, &scene.films, scene.size.x)
        });
        let (mut patches, mut cells) = (Vec::new(), 0);
        for band in &self.bands {
            let renumber = |patch: &Patch| Patch { cell: patch.cell + 2 * cells as u32, ..*patch };
            patches.extend(band.patches.iter().map(renumber));
            cells += band.cells.len();
        }
        let parts = patches.len() + scene.solids.iter().map(|solid| solid.count as usize).sum::<usize>();
        let item_words = (scene.solids.len() + scene.films.len()) * size_of::<Item>() / 4;
        let levels = (scene.size.max_element().div_ceil(SIDE).next_power_of_two().ilog2()).max(1);
        let bins = |level: u32| ((scene.size - 1) / (SIDE << level) + 1).element_product();
        let heads = ((0..levels).map(bins).sum::<u32>() * LISTS) as usize;
        if (4 * parts).max(16 * cells).max(item_words).max(heads) > MOST_WORDS {
            return false;
        }

        let resident = &mut self.resident;
        resident.prepare(gpu, scene.solids.iter().flat_map(tables).flatten().chain(&scene.shadow));
        let mut fits = true;
        let mut place = |table: Option<&Arc<Texels>>| {
            fits &= table.is_none_or(|table| resident.has_room_for(table));
            table.filter(|_| fits).map_or(NONE, |table| resident.upload(gpu, table))
        };
        let (mut items, mut number) = (Vec::new(), 0);
        for solid in &scene.solids {
            let mut item = solid.item;
            (item.places, item.number) = (tables(solid).map(&mut place), number);
            items.push(item);
            number += solid.count;
        }
        items.extend(scene.films.iter().map(|film| film.item));
        let shadow = place(scene.shadow.as_ref());
        if !fits {
            return false;
        }

        let (min, max, solids) = (scene.area.min, scene.area.max, scene.solids.len() as u32);
        let counts = [min.x, min.y, max.x, max.y, scene.size.x, scene.size.y, scene.clear, scene.background];
        let counts = [&counts[..], &[solids, number, parts as u32, levels, shadow, 0, 0, 0]].concat();
        let header = [bytemuck::cast_slice(&counts), bytemuck::bytes_of(&scene.lighting)].concat();
        let contents = [&header[..], bytemuck::cast_slice(&items), bytemuck::cast_slice(&patches), &[], &[], &[]];
        let sizes = [header.len() / 4, item_words, 8 * patches.len(), 16 * cells, heads, 4 * parts];
        let mut buffers = Vec::new();
        for ((slot, words), content) in self.buffers.iter_mut().zip(sizes).zip(contents) {
            buffers.push(gpu.reserve(slot, words, UPLOADED));
            gpu.queue().write_buffer(buffers[buffers.len() - 1], 0, content);
        }
        if let Some(size) = wgpu::BufferSize::new(64 * cells as u64)
            && let Some(mut view) = gpu.queue().write_buffer_with(buffers[3], 0, size)
        {
            let mut start = 0;
            for bytes in self.bands.iter().map(|band| bytemuck::cast_slice::<_, u8>(&band.cells)) {
                view.slice(start..start + bytes.len()).copy_from_slice(bytes);
                start += bytes.len();
            }
        }

        let [header, items, patches, cells, lists, links] =
            [0, 1, 2, 3, 4, 5].map(|at| buffers[at].as_entire_binding());
        let (words, picture) = (resident.buffer(gpu).as_entire_binding(), picture(&mut self.picture, gpu, scene.size));
        let resources = [header, items, patches, words, lists, links, cells, BindingResource::TextureView(picture)];
        let [bin, tile] =
            gpu.space.get_or_init(|| [kernel(gpu.device(), "bin", BIN), kernel(gpu.device(), "space", TILE)]);
        let mut encoder = gpu.device().create_command_encoder(&Default::default());
        encoder.clear_buffer(buffers[4], 0, Some(4 * heads as u64));
        let mut pass = encoder.begin_compute_pass(&Default::default());
        let passes = [
            (bin, &resources[..6], UVec2::new((parts as u32).div_ceil(256), 1)),
            (tile, &resources, (scene.size - 1) / SIDE + 1),
        ];
        for (kernel, resources, groups) in passes {
            pass.set_pipeline(kernel);
            pass.set_bind_group(0, &gpu.bind(&kernel.get_bind_group_layout(0), resources), &[]);
            pass.dispatch_workgroups(groups.x.max(1), groups.y, 1);
        }
        drop(pass);
        gpu.queue().submit([encoder.finish()]);
        true
    }

    /// Takes a ground that the processor has drawn.
    pub fn show(&mut self, gpu: &Gpu, pixels: &[u32], size: UVec2) {
        let texture = picture(&mut self.picture, gpu, size).texture();
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * size.x), ..Default::default() };
        gpu.queue().write_texture(texture.as_image_copy(), bytemuck::cast_slice(pixels), layout, texture.size());
    }
}
