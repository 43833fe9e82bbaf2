//! Shapes as the kernels read them, kept for as long as frames go on showing them.

use std::sync::Arc;

use glam::{DMat3, DVec3, UVec2, Vec2, Vec3};
use rustc_hash::FxHashMap;

use crate::draw::picture::Texels;
use crate::geometry::{Key, Shape, Topology};
use crate::space::{Lattice, Mesh};

/// How far, in pixels, a lattice may stray for being drawn through fewer of its points.
const TOLERANCE: f64 = 0.25;
/// Nor may it turn by more radians than this at a vertex, which keeps a thin rod as wide as it is.
const SHARPEST: f64 = 0.6;
/// Light is found at vertices, so they stay this close together even where a surface is flat.
const LONGEST_STRIDE: f64 = 96.0;
/// A mesh's vertex is a position, a normal, and a place in the texture or, for a lattice, in faces.
const VERTEX: usize = 8;
const DOT: usize = 3;

#[derive(Clone)]
pub struct Model {
    /// Vertices and then triangles, or else dots' positions.
    pub words: Arc<Texels>,
    /// Where the triangles start in `words`.
    pub triangles_at: usize,
    /// How many words a vertex has.
    stride: usize,
    /// Of triangles, or of dots.
    pub count: usize,
    /// How many triangles make a face. They follow one another.
    pub per_face: usize,
    /// What positions are measured from, to spare their precision.
    pub origin: DVec3,
}

/// Any words can lie beside images on a device.
pub fn words(colors: Vec<u32>) -> Arc<Texels> {
    Arc::new(Texels { size: UVec2::ZERO, colors })
}

/// How a shape is seen.
pub struct Sight {
    /// From the shape's units to pixels, at most.
    pub to_pixels: DMat3,
    /// Faces differ, so no triangle may span two.
    pub by_face: bool,
}

/// The largest steps and second differences along u and v, and the largest twist, each by coordinate.
#[derive(Clone, Copy, Default)]
struct Bends {
    step: [DVec3; 2],
    bend: [DVec3; 2],
    twist: DVec3,
}

/// What is remembered under a key, and whether the present frame has asked for it.
pub struct Cache<K, V>(FxHashMap<K, (V, bool)>);

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<K: std::hash::Hash + Eq, V: Clone> Cache<K, V> {
    pub fn get(&mut self, key: K, make: impl FnOnce() -> V) -> V {
        let (value, used) = self.0.entry(key).or_insert_with(|| (make(), true));
        *used = true;
        value.clone()
    }

    pub fn forget_unused(&mut self) {
        self.0.retain(|_, (_, used)| std::mem::take(used));
    }
}

#[derive(Default)]
pub struct Models {
    bends: Cache<Key, Option<Bends>>,
    models: Cache<(Key, [usize; 2]), Model>,
}

impl Models {
    /// `None` if the shape lacks points that its mesh names.
    pub fn get(&mut self, shape: &Shape, sight: &Sight) -> Option<Model> {
        let (key, points) = (shape.key(), shape.points());
        let mesh = if let Topology::Mesh(mesh) = shape.topology() { Some(&**mesh) } else { None };
        let fits = || mesh.is_none_or(|mesh| mesh.least_points() <= points.len() as u64);
        let lattice = mesh.and_then(|mesh| mesh.lattice);
        let measure = || fits().then(|| lattice.map(|lattice| Bends::of(lattice, points)).unwrap_or_default());
        let bends = self.bends.get(key, measure)?;
        let strides = lattice.map_or([1; 2], |lattice| bends.strides(lattice, sight));
        Some(self.models.get((key, strides), || Model::new(shape, mesh, strides)))
    }

    pub fn forget_unused(&mut self) {
        self.bends.forget_unused();
        self.models.forget_unused();
    }
}

impl Bends {
    fn of(lattice: Lattice, points: &[DVec3]) -> Self {
        if !points.iter().all(|point| point.is_finite()) {
            // A longer stride would widen the holes.
            return Self { step: [DVec3::splat(1e30); 2], ..Self::default() };
        }
        let (mut bends, extent) = (Self::default(), lattice.extent());
        let next = [extent[1] + 1, 1];
        for (u, v) in (0..=extent[0]).flat_map(|u| (0..=extent[1]).map(move |v| (u, v))) {
            let at = &points[lattice.index([u, v])..];
            let room = [extent[0] - u, extent[1] - v];
            for axis in (0..2).filter(|&axis| room[axis] > 0) {
                let step = at[next[axis]] - at[0];
                bends.step[axis] = bends.step[axis].max(step.abs());
                if room[axis] > 1 {
                    bends.bend[axis] = bends.bend[axis].max((at[2 * next[axis]] - at[next[axis]] - step).abs());
                }
            }
            if room[0] > 0 && room[1] > 0 {
                bends.twist = bends.twist.max((at[next[0] + 1] - at[next[0]] - at[1] + at[0]).abs());
            }
        }
        bends
    }

    /// How many steps a triangle may span along u and along v.
    fn strides(&self, lattice: Lattice, sight: &Sight) -> [usize; 2] {
        let pixels = |extent: DVec3| (sight.to_pixels.abs() * extent).max_element();
        let mut strides = [1; 2];
        for axis in [0, 1].repeat(8) {
            let (wider, other) = (2 * strides[axis], strides[1 - axis] as f64);
            let (span, steps) = (wider as f64, usize::from(lattice.steps[axis]));
            let allowed = if sight.by_face { steps % wider == 0 } else { wider <= lattice.extent()[axis] };
            let error = (pixels(self.bend[axis]) * span / 8.0).max(pixels(self.twist) * other / 8.0) * span;
            let is_gentle = self.bend[axis].max_element() * span <= SHARPEST * self.step[axis].max_element();
            if allowed && is_gentle && error < TOLERANCE && pixels(self.step[axis]) * span < LONGEST_STRIDE {
                strides[axis] = wider;
            }
        }
        strides
    }
}

impl Model {
    fn new(shape: &Shape, mesh: Option<&Mesh>, strides: [usize; 2]) -> Self {
        let points = shape.points();
        let origin = points.iter().copied().find(|point| point.is_finite()).unwrap_or_default();
        let bits = |vector: DVec3| vector.as_vec3().to_array().map(f32::to_bits);
        let mut data = Vec::new();
        let mut add = |point: DVec3, normal: DVec3, uv: [f32; 2]| {
            data.extend(bits(point - origin).into_iter().chain(bits(normal)).chain(uv.map(f32::to_bits)));
        };
        let (mut made, mut per_face) = (Vec::new(), 1);
        let triangles = match mesh {
            None => {
                data = points.iter().flat_map(|&point| bits(point - origin)).collect();
                let (triangles_at, count) = (data.len(), points.len());
                return Self { words: words(data), triangles_at, stride: DOT, count, per_face, origin };
            }
            Some(&Mesh { lattice: Some(lattice), .. }) => {
                let (extent, steps) = (lattice.extent(), lattice.steps.map(usize::from));
                let cells = [0, 1].map(|axis| extent[axis].div_ceil(strides[axis]));
                for cell in (0..=cells[0]).flat_map(|u| (0..=cells[1]).map(move |v| [u, v])) {
                    let place = [0, 1].map(|axis| (cell[axis] * strides[axis]).min(extent[axis]));
                    let uv = [0, 1].map(|axis| place[axis] as f32 / steps[axis] as f32);
                    add(points[lattice.index(place)], lattice.normal(points, place), uv);
                }
                let whole = (0..2).all(|axis| steps[axis] % strides[axis] == 0);
                let block = if whole { [0, 1].map(|axis| steps[axis] / strides[axis]) } else { [1; 2] };
                per_face = 2 * block[0] * block[1];
                add_grid(cells, block, &mut made);
                &made
            }
            Some(mesh) => {
                for (index, (&point, normal)) in points.iter().zip(mesh.normals(points)).enumerate() {
                    add(point, normal.normalize_or_zero(), mesh.uvs.get(index).copied().unwrap_or_default());
                }
                &mesh.triangles
            }
        };
        let triangles_at = data.len();
        data.extend(triangles.as_flattened());
        Self { words: words(data), triangles_at, stride: VERTEX, count: triangles.len(), per_face, origin }
    }

    pub fn vertex_count(&self) -> usize {
        self.triangles_at / self.stride
    }

    /// A vertex's numbers, and those that follow.
    #[inline(always)]
    pub fn vertex(&self, index: u32) -> &[f32] {
        bytemuck::cast_slice(&self.words.colors[index as usize * self.stride..])
    }

    #[inline(always)]
    pub fn normal(&self, index: u32) -> Vec3 {
        Vec3::from_slice(&self.vertex(index)[3..])
    }

    #[inline(always)]
    pub fn uv(&self, index: u32) -> Vec2 {
        Vec2::from_slice(&self.vertex(index)[6..])
    }

    #[inline(always)]
    pub fn triangle(&self, index: usize) -> [u32; 3] {
        self.words.colors[self.triangles_at..].as_chunks().0[index]
    }
}

/// Adds two triangles for each of a grid's cells, block by block.
pub fn add_grid(cells: [usize; 2], block: [usize; 2], triangles: &mut Vec<[u32; 3]>) {
    let (row, columns, size) = (cells[1] as u32 + 1, cells[1] / block[1], block[0] * block[1]);
    for (face, part) in (0..cells[0] * cells[1]).map(|cell| (cell / size, cell % size)) {
        let (u, v) = (face / columns * block[0] + part / block[1], face % columns * block[1] + part % block[1]);
        let corner = u as u32 * row + v as u32;
        triangles.extend([[corner, corner + row, corner + row + 1], [corner, corner + row + 1, corner + 1]]);
    }
}
