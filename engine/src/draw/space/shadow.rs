//! What the sun sees: for each texel, the height towards it of the first thing that it meets.
//!
//! The map is made on the processor for both back ends, and only when a caster or the sun has moved.

use std::sync::Arc;

use glam::{DAffine3, DMat3, DVec3};

use super::model::{add_grid, words};
use crate::draw::budget::{Budget, Meter};
use crate::draw::picture::Texels;
use crate::frame::Look;
use crate::geometry::{Bounds, Topology, cubic};

/// `scene.wgsl` has the same.
pub const SIDE: usize = 1024;

pub struct Shadow {
    made_from: (DAffine3, Vec<Look>),
    pub heights: Arc<Texels>,
}

impl Shadow {
    /// Glass and wire cast no shadow.
    pub fn is_cast_by(look: &Look) -> bool {
        look.style.finish.shaded && look.style.fill.stretched(0, 1).alpha >= 0.5
    }

    /// Gives the map from the scene to texels. Only what the sun meets on its way into `seen` counts.
    pub fn update<'a>(
        slot: &'a mut Option<Self>,
        direction: DVec3,
        casters: Vec<Look>,
        seen: Bounds,
        budget: &Budget,
    ) -> (DAffine3, &'a Self) {
        let (x, y) = direction.any_orthonormal_pair();
        let turn = DAffine3::from_mat3(DMat3::from_cols(x, y, -direction).transpose());
        let boxes = casters.iter().map(|look| look.figure.loose_bounds().under(&turn));
        let all = boxes.filter(|bounds| bounds.size().is_finite()).fold(Bounds::EMPTY, Bounds::union);
        let (min, max) = (all.min.max(seen.under(&turn).min), all.max.min(seen.under(&turn).max));
        let scale = (SIDE - 8) as f64 / (max - min).truncate().max_element().max(1e-9);
        let corner = if all.is_empty() { DVec3::ZERO } else { 4.0 - min * scale };
        let to_texels = DAffine3::from_mat3_translation(turn.matrix3 * scale, corner);
        let made_from = (to_texels, casters);
        slot.take_if(|shadow| shadow.made_from != made_from);
        let make = || {
            let heights = vec![f32::MIN.to_bits(); SIDE * SIDE];
            let mut map = Map { heights, edges: Vec::new(), cuts: Vec::new(), meter: budget.meter() };
            made_from.1.iter().try_for_each(|look| map.add(look, &to_texels));
            Self { made_from, heights: words(map.heights) }
        };
        (to_texels, slot.get_or_insert_with(make))
    }
}

/// Its methods give `None` once the budget has run out.
struct Map<'a> {
    heights: Vec<u32>,
    edges: Vec<[DVec3; 2]>,
    /// Where edges cross a row: x, the way they cross, and the height.
    cuts: Vec<DVec3>,
    meter: Meter<'a>,
}

impl Map<'_> {
    fn add(&mut self, look: &Look, to_texels: &DAffine3) -> Option<()> {
        let mut figure = look.figure.clone();
        figure.transform(to_texels);
        let points = figure.points();
        match figure.topology() {
            Topology::Mesh(mesh) if mesh.least_points() <= points.len() as u64 => {
                let mut grid = Vec::new();
                mesh.lattice.inspect(|lattice| add_grid(lattice.extent(), lattice.steps.map(usize::from), &mut grid));
                let triangles = if grid.is_empty() { &mesh.triangles } else { &grid };
                for triangle in &triangles[figure.shown.of(triangles.len())] {
                    self.add_polygon(&triangle.map(|index| points[index as usize]));
                    self.fill()?;
                }
            }
            Topology::Path => {
                // Each curve becomes nine edges.
                self.meter.spend(16 * points.len() as u64).then_some(())?;
                for curves in cubic::subpaths(&points) {
                    let along = |curve| (0..=8).map(move |step| cubic::point_at(curve, f64::from(step) / 8.0));
                    self.add_polygon(&curves.iter().flat_map(along).collect::<Vec<_>>());
                }
                self.fill()?;
            }
            _ => {}
        }
        Some(())
    }

    fn add_polygon(&mut self, corners: &[DVec3]) {
        if corners.iter().all(|corner| corner.is_finite()) {
            self.edges.extend(corners.iter().zip(corners.iter().cycle().skip(1)).map(|(from, to)| [*from, *to]));
        }
    }

    /// Fills the polygons by non-zero winding, and forgets them.
    fn fill(&mut self) -> Option<()> {
        let texel = |place: f64| ((place + 0.5) as usize).min(SIDE);
        let bounds = Bounds::around(self.edges.iter().map(|[from, _]| *from));
        for row in texel(bounds.min.y)..texel(bounds.max.y) {
            let y = row as f64 + 0.5;
            self.cuts.clear();
            for [from, to] in self.edges.iter().rev().filter(|[from, to]| (from.y < y) != (to.y < y)) {
                self.cuts.push(from.lerp(*to, (y - from.y) / (to.y - from.y)).with_y(1f64.copysign(to.y - from.y)));
            }
            self.cuts.retain(|cut| !cut.x.is_nan());
            self.cuts.sort_by(|a, b| a.x.total_cmp(&b.x));
            let width = self.cuts.first().zip(self.cuts.last()).map_or(0, |(a, b)| texel(b.x).abs_diff(texel(a.x)));
            self.meter.spend((self.cuts.len() + (self.edges.len() + width) / 4) as u64).then_some(())?;
            let mut winding = 0.0;
            for pair in self.cuts.windows(2) {
                winding += pair[0].y;
                let slope = (pair[1].z - pair[0].z) / (pair[1].x - pair[0].x).max(1e-9);
                for column in (texel(pair[0].x)..texel(pair[1].x)).filter(|_| winding != 0.0) {
                    let (height, old) =
                        (pair[0].z + slope * (column as f64 + 0.5 - pair[0].x), &mut self.heights[row * SIDE + column]);
                    if height as f32 > f32::from_bits(*old) {
                        *old = (height as f32).to_bits();
                    }
                }
            }
        }
        self.edges.clear();
        Some(())
    }
}
