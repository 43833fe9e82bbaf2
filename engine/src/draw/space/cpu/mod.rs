//! The ground on the processor.
//!
//! Vertices are projected, and triangles and dots binned to tiles of 64×16 pixels. In a tile each
//! leaves a *layer* in every cell that it touches: a bit for each of the cell's 64 samples. `order`
//! puts a cell's layers from near to far, and only then are they shaded, until no light gets through.

mod lanes;
mod light;
mod order;
mod shade;
mod tile;
mod triangle;

use std::cell::RefCell;

use fearless_simd::{Level, dispatch};
use glam::UVec2;

use self::tile::{Tile, WIDTH};
use super::footprint::{self, Sides, Vertex};
use super::patch::Patches;
use super::recycle;
use super::scene::Scene;
use super::solid::Item;
use crate::draw::budget::{Budget, Meter};
use crate::draw::{BLOCK, Damage, Rect, threads};

/// Vertices are shared out among threads in runs of this many.
const RUN: usize = 8192;
/// What a part's entry in a tile costs of the budget, beside a step for each cell that it may touch.
const ENTRY_STEPS: u32 = 2;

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
    pub fn draw(&mut self, level: Level, scene: &Scene, damage: &mut Damage, budget: &Budget, threaded: bool) {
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
        if self.bin(scene, columns, &mut budget.meter()).is_none() {
            return;
        }

        let (vertices, pieces) = (&self.vertices, scene.pieces());
        let outputs = self.pixels.chunks_mut(width * BLOCK as usize).zip(damage.rows_mut());
        let tiles = self.bins.chunks(columns).zip(self.bare.chunks_mut(columns));
        let mut jobs: Vec<_> = (0..).zip(&pieces).zip(outputs.zip(tiles)).collect();
        threads::for_each(&mut jobs, threaded, |((band, pieces), ((pixels, blocks), (bins, bare)))| {
            TOOLS.with_borrow_mut(|(patches, tile)| {
                patches.cut(level, pieces, scene, budget);
                let mut meter = budget.meter();
                let mut by_tile = vec![Vec::new(); columns + 1];
                patches.patches.iter().for_each(|patch| by_tile[(patch.column * 4 / WIDTH) as usize].push(patch));
                for (column, blocks) in blocks.chunks_mut((WIDTH / BLOCK) as usize).enumerate() {
                    let is_bare = bins[column].is_empty() && by_tile[column].is_empty();
                    if !(std::mem::replace(&mut bare[column], is_bare) && is_bare) && meter.spend(0) {
                        let job = tile::Job {
                            scene,
                            vertices,
                            corner: [column as u32 * WIDTH, *band * BLOCK].into(),
                            solids: &bins[column],
                            patches: &by_tile[column],
                            cells: &patches.cells,
                        };
                        dispatch!(level, simd => tile.draw(simd, &job, pixels, blocks, &mut meter));
                    }
                }
            });
        });
    }

    fn project(&mut self, scene: &Scene, threaded: bool) {
        self.vertices.resize_with(scene.solids.len(), Vec::new);
        let (mut jobs, mut total) = (Vec::new(), 0);
        for (solid, vertices) in scene.solids.iter().zip(&mut self.vertices) {
            vertices.resize(solid.model.vertex_count(), Vertex::default());
            vertices.shrink_to(2 * vertices.len());
            total += vertices.len();
            jobs.extend((0..).step_by(RUN).zip(vertices.chunks_mut(RUN)).map(|(first, run)| (solid, first, run)));
        }
        threads::for_each(&mut jobs, threaded && total > RUN, |(solid, first, run)| {
            for (index, vertex) in (*first..).zip(run.iter_mut()) {
                *vertex = footprint::project(solid.model.vertex(index), &solid.item, &scene.lighting);
            }
        });
    }

    /// `None` if the budget runs out.
    fn bin(&mut self, scene: &Scene, columns: usize, meter: &mut Meter) -> Option<()> {
        self.bins.iter_mut().for_each(recycle);
        for ((number, solid), vertices) in (0..).zip(&scene.solids).zip(&self.vertices) {
            let place = |corner: u32| vertices[corner as usize].place;
            for index in solid.item.first..solid.item.first + solid.count {
                let Some([min, max]) = footprint::pixels(solid, index, scene.area, place) else { continue };
                let is_large = (max - min).cmpgt(UVec2::new(WIDTH, BLOCK)).all() && !solid.item.has(Item::DOTS);
                let sides = is_large.then(|| Sides::new(solid.model.triangle(index as usize).map(place)));
                for band in min.y / BLOCK..max.y / BLOCK + 1 {
                    let rows = [min.y.max(band * BLOCK), max.y.min(band * BLOCK + BLOCK - 1)];
                    let [left, right] =
                        sides.as_ref().map_or([min.x, max.x], |sides| sides.narrow([min.x, max.x], rows));
                    let cells = (right.saturating_sub(left) / 4 + 1) * ((rows[1] - rows[0]) / 4 + 1);
                    meter.spend((ENTRY_STEPS + cells).into()).then_some(())?;
                    for column in left / WIDTH..right / WIDTH + 1 {
                        self.bins[band as usize * columns + column as usize].push([number, index]);
                    }
                }
            }
        }
        Some(())
    }
}
