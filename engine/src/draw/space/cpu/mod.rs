//! The ground on the processor.
//!
//! Vertices are projected, and triangles and dots binned to tiles of 64×16 pixels. In a tile each
//! leaves a *layer* in every cell that it touches: a bit for each of the cell's 64 samples. `order`
//! puts a cell's layers from near to far, and only then are they shaded, until no light gets through.

pub mod lanes;
mod light;
mod order;
mod shade;
mod tile;
mod triangle;

use std::cell::RefCell;

use fearless_simd::{Level, dispatch};
use glam::{Vec2, Vec3, Vec3Swizzles};

use self::tile::{Tile, WIDTH};
use super::eye::NEAR;
use super::lighting::Lighting;
use super::model::VERTEX;
use super::patch::Patches;
use super::scene::Scene;
use super::solid::{Item, Solid, apply};
use crate::draw::{BLOCK, Damage, Rect, threads};

/// Vertices are shared out among threads in runs of this many.
const RUN: usize = 8192;

#[derive(Clone, Copy, Default)]
pub struct Vertex {
    /// Its pixel times its weight, and its weight.
    place: Vec3,
    z: f32,
    /// How much Manim's shading lightens it.
    light: f32,
}

#[derive(Default)]
pub struct Ground {
    pub pixels: Vec<u32>,
    /// Those of each solid.
    vertices: Vec<Vec<Vertex>>,
    /// For each tile, the solids' numbers and their triangles' or dots'.
    bins: Vec<Vec<[u32; 2]>>,
    /// Whether each tile was left showing nothing but the `backdrop`.
    bare: Vec<bool>,
    backdrop: Option<(Rect, u32, u32)>,
}

thread_local!(static TOOLS: RefCell<(Patches, Tile)> = RefCell::default());

impl Ground {
    pub fn draw(&mut self, level: Level, scene: &Scene, damage: &mut Damage, threaded: bool) {
        let (width, columns) = (scene.size.x as usize, scene.size.x.div_ceil(WIDTH) as usize);
        let tiles = columns * scene.size.y.div_ceil(BLOCK) as usize;
        let backdrop = Some((scene.area, scene.clear, scene.background));
        if std::mem::replace(&mut self.backdrop, backdrop) != backdrop {
            self.bare.clear();
        }
        self.pixels.resize(scene.size.element_product() as usize, 0);
        self.bare.resize(tiles, false);
        self.bins.resize_with(tiles, Vec::new);
        self.project(scene, threaded);
        self.bin(scene, columns);

        let (vertices, pieces) = (&self.vertices, scene.pieces());
        let outputs = self.pixels.chunks_mut(width * BLOCK as usize).zip(damage.rows_mut());
        let tiles = self.bins.chunks(columns).zip(self.bare.chunks_mut(columns));
        let mut jobs: Vec<_> = (0..).zip(&pieces).zip(outputs.zip(tiles)).collect();
        threads::for_each(&mut jobs, threaded, |((band, pieces), ((pixels, blocks), (bins, bare)))| {
            TOOLS.with_borrow_mut(|(patches, tile)| {
                patches.cut(level, pieces, &scene.films, scene.size.x);
                let mut by_tile = vec![Vec::new(); columns + 1];
                patches.patches.iter().for_each(|patch| by_tile[(patch.column * 4 / WIDTH) as usize].push(patch));
                for (column, blocks) in blocks.chunks_mut((WIDTH / BLOCK) as usize).enumerate() {
                    let is_bare = bins[column].is_empty() && by_tile[column].is_empty();
                    if !(std::mem::replace(&mut bare[column], is_bare) && is_bare) {
                        let job = tile::Job {
                            scene,
                            vertices,
                            corner: [column as u32 * WIDTH, *band * BLOCK].into(),
                            solids: &bins[column],
                            patches: &by_tile[column],
                            cells: &patches.cells,
                        };
                        dispatch!(level, simd => tile.draw(simd, &job, pixels, blocks));
                    }
                }
            });
        });
    }

    fn project(&mut self, scene: &Scene, threaded: bool) {
        self.vertices.resize_with(scene.solids.len(), Vec::new);
        let (mut jobs, mut total) = (Vec::new(), 0);
        for (Solid { item, model, .. }, vertices) in scene.solids.iter().zip(&mut self.vertices) {
            let (stride, count) =
                if item.has(Item::DOTS) { (3, model.count) } else { (VERTEX, model.triangles_at / VERTEX) };
            vertices.resize(count, Vertex::default());
            total += count;
            let runs = vertices.chunks_mut(RUN).zip(model.numbers().chunks(RUN * stride));
            jobs.extend(runs.map(|(vertices, numbers)| (item, vertices, numbers.chunks_exact(stride))));
        }
        threads::for_each(&mut jobs, threaded && total > RUN, |(item, vertices, numbers)| {
            vertices
                .iter_mut()
                .zip(numbers)
                .for_each(|(vertex, numbers)| *vertex = project(numbers, item, &scene.lighting));
        });
    }

    fn bin(&mut self, scene: &Scene, columns: usize) {
        self.bins.iter_mut().for_each(Vec::clear);
        let (low, high) = (scene.area.min.as_vec2(), scene.area.max.as_vec2() - 0.01);
        for ((number, solid), vertices) in (0..).zip(&scene.solids).zip(&self.vertices) {
            for index in solid.item.first..solid.item.first + solid.count {
                let extent = if solid.item.has(Item::DOTS) {
                    let (place, reach) = (vertices[index as usize].place, solid.item.radius.max(0.5) + 0.5);
                    (place.z >= NEAR as f32).then(|| [place.xy() / place.z - reach, place.xy() / place.z + reach])
                } else {
                    let [a, b, c] = solid.model.triangle(index as usize);
                    extent([vertices[a as usize].place, vertices[b as usize].place, vertices[c as usize].place], high)
                };
                if let Some([min, max]) = extent.filter(|[min, max]| min.cmple(high).all() && max.cmpge(low).all()) {
                    let (min, max) = (min.max(low).as_uvec2(), max.min(high).as_uvec2());
                    for row in min.y / BLOCK..max.y / BLOCK + 1 {
                        let bins = &mut self.bins[row as usize * columns..]
                            [(min.x / WIDTH) as usize..=(max.x / WIDTH) as usize];
                        bins.iter_mut().for_each(|bin| bin.push([number, index]));
                    }
                }
            }
        }
    }
}

#[inline]
fn project(numbers: &[f32], item: &Item, lighting: &Lighting) -> Vertex {
    let point = apply(&item.to_view, Vec3::from_slice(numbers));
    let (weight, mut light) = (1.0 - point.z * lighting.inverse_focal, 0.0);
    if item.has(Item::SHADED) {
        let (normal, way) = (apply(&item.normals, Vec3::from_slice(&numbers[3..])), lighting.light_source - point);
        let cosine = normal.dot(way) / (normal.length_squared() * way.length_squared() + 1e-30).sqrt();
        light = cosine * cosine * cosine * if cosine < 0.0 { 0.25 } else { 0.5 };
    }
    Vertex { place: (point.xy() * lighting.scale + lighting.middle * weight).extend(weight), z: point.z, light }
}

/// The box around a triangle's pixels, if it may have any between the origin and `corner`. One that
/// crosses the near plane may reach anywhere.
#[inline(always)]
fn extent([a, b, c]: [Vec3; 3], corner: Vec2) -> Option<[Vec2; 2]> {
    if !(a + b + c).is_finite() {
        return None;
    }
    if a.z.min(b.z).min(c.z) >= NEAR as f32 {
        let (a, b, c) = (a.xy() / a.z, b.xy() / b.z, c.xy() / c.z);
        return Some([a.min(b).min(c), a.max(b).max(c)]);
    }
    let beyond = |place: Vec3| place.xy() - corner * place.z;
    let (most, least) = (a.max(b).max(c), beyond(a).min(beyond(b)).min(beyond(c)));
    (most.z >= NEAR as f32 && most.xy().min_element() >= 0.0 && least.max_element() <= 0.0)
        .then_some([Vec2::ZERO, corner])
}
