//! Draws one tile: finds each cell's layers, orders them, and looks through them.

use fearless_simd::{f32x16, prelude::*, u32x4, u32x16};
use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};

use super::lanes::{Colors, above};
use super::order::{Depths, Judge, Layer, Order};
use super::triangle::{Samples, Triangle, shares};
use super::{light, shade};
use crate::draw::BLOCK;
use crate::draw::budget::Meter;
use crate::draw::cpu::blend::byte;
use crate::draw::cpu::lanes::{along, centers, most, splat};
use crate::draw::space::eye::NEAR;
use crate::draw::space::footprint::{Vertex, extent};
use crate::draw::space::patch::{Patch, SPAN};
use crate::draw::space::recycle;
use crate::draw::space::scene::Scene;
use crate::draw::space::solid::Item;

pub const WIDTH: u32 = 4 * SPAN as u32;
const CELLS: u32 = 4 * SPAN as u32;
/// The most layers held at once. A tile with more is drawn a few cells at a time.
const MOST_LAYERS: usize = 1 << 21;
/// Once less light than this gets through, what lies behind cannot change a level.
const DARK: f32 = 1.0 / 1024.0;
/// Each lane's bit in half a mask, for its two samples.
const BITS: [[u32; 16]; 2] = {
    let (mut bits, mut bit) = ([[0; 16]; 2], 0);
    while bit < 32 {
        bits[bit / 16][bit % 16] = 1 << bit;
        bit += 1;
    }
    bits
};

pub struct Job<'a> {
    pub scene: &'a Scene,
    pub vertices: &'a [Vec<Vertex>],
    pub corner: UVec2,
    pub solids: &'a [[u32; 2]],
    pub patches: &'a [&'a Patch],
    pub cells: &'a [[u32; 16]],
}

/// What a layer is of. Each names its solid or its film.
#[derive(Clone, Copy)]
enum Part {
    Triangle { solid: u32, triangle: u32 },
    Dot { solid: u32, center: Vec2, color: u32 },
    Patch { film: u32, cell: u32 },
}

#[derive(Default)]
pub struct Tile {
    parts: Vec<Part>,
    /// Those of each part.
    depths: Vec<Depths>,
    hides: Vec<bool>,
    triangles: Vec<Triangle>,
    /// Those of each cell, row by row.
    layers: Vec<Vec<Layer>>,
    layer_count: usize,
    /// A bit for each cell whose layers are wanted.
    window: u64,
    order: Order,
}

/// The cells that a box of pixels touches: the first and the one past the last.
#[inline(always)]
fn cells_in([min, max]: [Vec2; 2]) -> [UVec2; 2] {
    let last = UVec2::new(SPAN as u32 - 1, 3);
    [(min * 0.25).as_uvec2(), (max * 0.25).as_uvec2().min(last) + 1]
}

/// A plane's value at a cell's middle, and how far it strays from that within the cell.
#[inline(always)]
fn spread(plane: Vec3, column: u32, row: u32) -> (f32, f32) {
    (
        plane.x * (4 * column + 2) as f32 + plane.y * (4 * row + 2) as f32 + plane.z,
        2.0 * (plane.x.abs() + plane.y.abs()),
    )
}

impl Tile {
    /// `pixels` are the band's rows. Sets those of the tile's `blocks` that change.
    #[inline(always)]
    pub fn draw<S: Simd>(&mut self, simd: S, job: &Job, pixels: &mut [u32], blocks: &mut [bool], meter: &mut Meter) {
        let mut rows = [[job.scene.background; WIDTH as usize]; BLOCK as usize];
        let (mut first, mut count) = (0, CELLS);
        while first < CELLS {
            if count < CELLS && !meter.spend((job.solids.len() + job.patches.len()) as u64 / 4) {
                return;
            }
            if !self.gather(simd, job, u64::MAX >> (CELLS - count) << first) {
                count /= 2;
                if count == 0 {
                    return meter.exhaust();
                }
                continue;
            }
            for cell in first..first + count {
                if !self.layers[cell as usize].is_empty() {
                    let (column, row) = (cell % SPAN as u32, cell / SPAN as u32);
                    let colors = self.look_through(simd, job, column, row, meter).to_array();
                    for (line, colors) in
                        rows[4 * row as usize..].iter_mut().zip(u32x4::load_four_interleaved(simd, &colors))
                    {
                        colors.store_slice(&mut line[4 * column as usize..][..4]);
                    }
                }
            }
            first += count;
            count = first & first.wrapping_neg();
        }
        hand_over(&mut rows, job, pixels, blocks);
    }

    /// Finds the layers of the cells in `window`, unless they are too many.
    #[inline(always)]
    fn gather<S: Simd>(&mut self, simd: S, job: &Job, window: u64) -> bool {
        self.layers.resize_with(CELLS as usize, Vec::new);
        self.layers.iter_mut().for_each(recycle);
        self.parts.clear();
        self.depths.clear();
        self.hides.clear();
        self.triangles.clear();
        (self.window, self.layer_count) = (window, 0);
        for &[solid, index] in job.solids {
            if job.scene.solids[solid as usize].item.has(Item::DOTS) {
                self.add_dot(job, solid, index);
            } else {
                self.add_triangle(simd, job, solid, index);
            }
            if self.layer_count > MOST_LAYERS {
                return false;
            }
        }
        for patch in job.patches {
            self.add_patch(simd, job, patch);
            if self.layer_count > MOST_LAYERS {
                return false;
            }
        }
        true
    }

    #[inline(always)]
    fn add_part(&mut self, part: Part, depths: Depths, hides: bool) {
        self.parts.push(part);
        self.depths.push(depths);
        self.hides.push(hides);
    }

    #[inline(always)]
    fn add_layer(&mut self, column: u32, row: u32, layer: Layer) {
        let cell = row * SPAN as u32 + column;
        if self.window >> cell & 1 != 0 {
            self.layers[cell as usize].push(layer);
            self.layer_count += 1;
        }
    }

    #[inline(always)]
    fn add_triangle<S: Simd>(&mut self, simd: S, job: &Job, number: u32, index: u32) {
        let (solid, all) = (&job.scene.solids[number as usize], &job.vertices[number as usize]);
        let corners = solid.model.triangle(index as usize);
        let vertices = [all[corners[0] as usize], all[corners[1] as usize], all[corners[2] as usize]];
        let from_corner = |Vertex { place, .. }: Vertex| place - (job.corner.as_vec2() * place.z).extend(0.0);
        let places @ [a, b, c] = [from_corner(vertices[0]), from_corner(vertices[1]), from_corner(vertices[2])];
        let (z, weights) = (Vec3::new(vertices[0].z, vertices[1].z, vertices[2].z), Vec3::new(a.z, b.z, c.z));
        let Some(extent) = extent(places, Vec2::new(WIDTH as f32, BLOCK as f32)) else { return };
        let Some((mut triangle, mut depths)) = Triangle::new(places, z, corners) else { return };
        depths.z += solid.item.bias;
        let is_cut = weights.min_element() < NEAR as f32;
        let own = z / weights + solid.item.bias;
        let (low, high) = if is_cut { (f32::MIN, f32::MAX) } else { (own.min_element(), own.max_element()) };

        let [mut touched, filled] = triangle.cells(simd, cells_in(extent));
        touched &= self.window;
        if touched == 0 {
            return;
        }
        let (samples, part, mut is_seen) = (Samples::new(simd, &triangle), self.parts.len() as u32, false);
        let bound = |depth: f32| {
            let raised = if depth > low { depth } else { low };
            if raised < high { raised } else { high }
        };
        while touched != 0 {
            let cell = touched.trailing_zeros();
            let (column, row) = (cell % SPAN as u32, cell / SPAN as u32);
            touched &= touched - 1;
            let mut mask = if filled >> cell & 1 != 0 { u64::MAX } else { samples.inside(column, row) };
            if is_cut {
                let depth = along(depths, centers(simd, (4 * column) as f32, (4 * row) as f32));
                mask &= !above(depth - job.scene.lighting.nearest, [depths.x, depths.y], false);
            }
            if mask != 0 {
                let (depth, stray) = spread(depths, column, row);
                let range = [bound(depth - stray), bound(depth + stray)];
                self.add_layer(column, row, Layer { mask, part, depth: bound(depth), range });
                is_seen = true;
            }
        }
        if is_seen {
            let total = a + b + c;
            triangle.dress(solid, index, vertices, total.xy() / total.z);
            let hides = triangle.fill[3] == 1.0 && solid.texture.is_none() && !solid.item.has(Item::BY_VERTEX);
            self.add_part(
                Part::Triangle { solid: number, triangle: self.triangles.len() as u32 },
                Depths::Plane(depths),
                hides,
            );
            self.triangles.push(triangle);
        }
    }

    fn add_dot(&mut self, job: &Job, number: u32, index: u32) {
        let (solid, Vertex { place, z, .. }) =
            (&job.scene.solids[number as usize], job.vertices[number as usize][index as usize]);
        let (center, reach) = (place.xy() / place.z - job.corner.as_vec2(), solid.item.radius.max(0.5));
        let ([from, to], depth) = (cells_in([center - reach, center + reach]), z / place.z + solid.item.bias);
        let layer = Layer { mask: u64::MAX, part: self.parts.len() as u32, depth, range: [depth; 2] };
        for row in from.y..to.y {
            (from.x..to.x).for_each(|column| self.add_layer(column, row, layer));
        }
        self.add_part(
            Part::Dot { solid: number, center, color: solid.fill(index) },
            Depths::Plane(Vec3::Z * depth),
            false,
        );
    }

    #[inline(always)]
    fn add_patch<S: Simd>(&mut self, simd: S, job: &Job, patch: &Patch) {
        let (first, row, cell) = (patch.column % SPAN as u32, patch.row % 4, patch.cell / 2);
        let plane = patch.depths.with_z(patch.depths.dot(job.corner.as_vec2().extend(1.0)));
        let depths = if patch.cell % 2 == 1 { Depths::Cell(cell + 1) } else { Depths::Plane(plane) };
        let inked = !u32x16::load_array(simd, job.cells[cell as usize]).simd_eq(0).to_bitmask() & 0xffff;
        for column in first..first + patch.count {
            let (depth, stray) = spread(plane, column, row);
            let mut range = [depth - stray, depth + stray];
            if patch.cell % 2 == 1 {
                let own = f32x16::load_array(simd, bytemuck::cast(job.cells[cell as usize + 1]));
                range = [own.reduce_min_precise(), own.reduce_max_precise()];
            }
            let (mask, part) = (inked * 0x0001_0001_0001_0001, self.parts.len() as u32);
            let layer = Layer { mask, part, depth: (range[0] + range[1]) / 2.0 + 0.0, range };
            self.add_layer(column, row, layer);
        }
        self.add_part(Part::Patch { film: patch.film, cell }, depths, false);
    }

    #[inline(always)]
    fn look_through<S: Simd>(&mut self, simd: S, job: &Job, column: u32, row: u32, meter: &mut Meter) -> u32x16<S> {
        let (scene, centers) = (job.scene, centers(simd, (4 * column) as f32, (4 * row) as f32));
        let mut layers = &self.layers[row as usize * SPAN + column as usize];
        // Layers that share no sample, such as the triangles of one surface, need no order.
        if layers.iter().try_fold(0, |seen, layer| (seen & layer.mask == 0).then_some(seen | layer.mask)).is_none() {
            self.order.arrange(
                layers,
                &Judge { depths: &self.depths, hides: &self.hides, cells: job.cells, centers },
                meter,
            );
            layers = &self.order.layers;
        }
        let zero = splat(simd, 0.0);
        // For each sample, how much light still gets through.
        let (mut sum, mut through, mut open): (Colors<S>, _, _) = ([zero; 4], [splat(simd, 1.0); 4], u64::MAX);
        for layer in layers {
            if layer.mask & open == 0 {
                continue;
            }
            let part = self.parts[layer.part as usize];
            let (mut colors, item, triangle) = match part {
                Part::Triangle { solid, triangle } => {
                    let (solid, triangle) = (&scene.solids[solid as usize], &self.triangles[triangle as usize]);
                    if self.hides[layer.part as usize] {
                        open &= !layer.mask;
                    }
                    (shade::triangle(triangle, solid, centers), &solid.item, Some((triangle, solid)))
                }
                Part::Dot { solid, center, color } => {
                    let item = &scene.solids[solid as usize].item;
                    (shade::dot(center, item.radius, shares(color), centers), item, None)
                }
                Part::Patch { film, cell } => (
                    shade::unpack(u32x16::load_array(simd, job.cells[cell as usize])),
                    &scene.films[film as usize].item,
                    None,
                ),
            };
            if item.has(Item::LIT) || scene.lighting.fog_rate > 0.0 {
                let depth = self.depths[layer.part as usize].at(centers, job.cells).0;
                colors = light::illuminate(colors, job, item, triangle, centers, depth);
            }
            let mut weight = zero;
            for (sample, through) in through.iter_mut().enumerate() {
                let bits = u32x16::splat(simd, (layer.mask >> (sample / 2 * 32)) as u32);
                let own = u32x16::load_array(simd, BITS[sample % 2]);
                let covered: u32x16<S> = (bits & own).simd_eq(own).to_vector().bitcast();
                let met: f32x16<S> = (covered & through.bitcast::<u32x16<S>>()).bitcast();
                (weight, *through) = (weight + met, *through - met * colors[3]);
            }
            for channel in 0..3 {
                sum[channel] += colors[channel] * weight;
            }
            if triangle.is_none()
                && most(most(through[0], through[1]), most(through[2], through[3])).simd_lt(DARK).all_true()
            {
                break;
            }
        }
        let left = (through[0] + through[1]) + (through[2] + through[3]);
        sum[3] = splat(simd, 4.0) - left;
        let mut packed = u32x16::splat(simd, 0);
        for (channel, behind) in shares(scene.background).into_iter().enumerate() {
            packed |= byte((sum[channel] + left * behind) * (255.0 / 4.0)) << (8 * channel as u32);
        }
        packed
    }
}

/// Writes a tile's rows into the band's `pixels`.
#[inline(never)]
fn hand_over(rows: &mut [[u32; WIDTH as usize]], job: &Job, pixels: &mut [u32], blocks: &mut [bool]) {
    let (area, left) = (job.scene.area, job.corner.x);
    let [from, to] = [area.min.x, area.max.x].map(|x| x.saturating_sub(left).min(WIDTH) as usize);
    for ((y, row), line) in (job.corner.y..).zip(rows).zip(pixels.chunks_mut(job.scene.size.x as usize)) {
        row[..if (area.min.y..area.max.y).contains(&y) { from } else { WIDTH as usize }].fill(job.scene.clear);
        row[to..].fill(job.scene.clear);
        let runs = line[left as usize..].chunks_mut(BLOCK as usize).zip(row.chunks(BLOCK as usize));
        for ((old, new), changed) in runs.zip(blocks.iter_mut()) {
            *changed = *changed || *old != new[..old.len()];
            old.copy_from_slice(&new[..old.len()]);
        }
    }
}
