use glam::DVec3;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use crate::geometry::{Key, cubic};

/// How a shape's points are joined into a surface. Its fill's stops are stretched over its faces.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mesh {
    /// Anticlockwise, seen from outside.
    pub triangles: Vec<[u32; 3]>,
    /// Stands in place of `triangles`.
    pub lattice: Option<Lattice>,
    /// Each vertex's place in the texture, from its upper left corner. It repeats beyond 0 and 1.
    pub uvs: Vec<[f32; 2]>,
    /// For each vertex, the one whose normal it shares, so that a seam in the texture leaves no crease.
    pub twins: Vec<u32>,
    /// The fill's stops are stretched over the vertices instead.
    pub colors_vertices: bool,
}

/// A grid of points, v running fastest. Each face spans several steps, so that its sides can curve,
/// and the stroke runs along those sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lattice {
    pub faces: [u16; 2],
    pub steps: [u8; 2],
}

impl Mesh {
    pub fn key(&self) -> Key {
        let Lattice { faces: [u, v], steps } = self.lattice.unwrap_or(Lattice { faces: [0; 2], steps: [0; 2] });
        let counts = [self.triangles.len(), self.uvs.len(), self.colors_vertices.into(), u.into(), v.into()];
        let mut hash = Xxh3::new();
        hash.update(bytemuck::cast_slice(&counts.map(|count| count as u64)));
        hash.update(&steps);
        hash.update(bytemuck::cast_slice(&self.triangles));
        hash.update(bytemuck::cast_slice(&self.uvs));
        hash.update(bytemuck::cast_slice(&self.twins));
        Key(hash.digest128())
    }

    /// The fewest points that a shape with this mesh may have. No shape fits a lattice with no extent.
    pub fn least_points(&self) -> u64 {
        let named = self.triangles.as_flattened().iter().chain(&self.twins).max();
        let spanned = self.lattice.map_or(0, |lattice| match lattice.extent() {
            [0, _] | [_, 0] => u64::MAX,
            [u, v] => (u as u64 + 1) * (v as u64 + 1),
        });
        named.map_or(0, |&index| u64::from(index) + 1).max(spanned)
    }

    pub fn face_count(&self) -> usize {
        self.lattice.map_or(self.triangles.len(), |Lattice { faces: [u, v], .. }| usize::from(u) * usize::from(v))
    }

    /// Replaces `outline` with the points around a face.
    pub fn write_outline(&self, face: usize, points: &[DVec3], outline: &mut Vec<DVec3>) {
        let point = |index: usize| points.get(index).copied().unwrap_or(DVec3::NAN);
        outline.clear();
        match self.lattice {
            Some(lattice) => (0..4).for_each(|side| outline.extend(lattice.side(face, side).skip(1).map(point))),
            None => outline.extend(self.triangles[face].map(|index| point(index as usize))),
        }
    }

    /// A face as a closed path, with one curve for each side.
    pub fn face_path(&self, face: usize, points: &[DVec3]) -> Vec<DVec3> {
        let Some(lattice) = self.lattice else {
            let [a, b, c] = self.triangles[face].map(|index| points[index as usize]);
            return [cubic::line(a, b), cubic::line(b, c), cubic::line(c, a)].concat();
        };
        let curve = |side| {
            let run: Vec<_> = lattice.side(face, side).map(|index| points[index]).collect();
            let last = run.len() - 1;
            let handle = |end| slope(|step| run[step], end, last) * (last as f64 / 3.0);
            [run[0], run[0] + handle(0), run[last] - handle(last), run[last]]
        };
        (0..4).flat_map(curve).collect()
    }

    /// Each vertex's normal, of no set length: the sum over the triangles that it or its twins are in.
    pub fn normals(&self, points: &[DVec3]) -> Vec<DVec3> {
        let twin = |index: usize| self.twins.get(index).map_or(index, |&twin| twin as usize);
        let mut sums = vec![DVec3::ZERO; points.len()];
        for triangle in &self.triangles {
            let [a, b, c] = triangle.map(|index| points[index as usize]);
            let normal = (b - a).cross(c - a);
            if normal.is_finite() {
                triangle.iter().for_each(|&index| sums[twin(index as usize)] += normal);
            }
        }
        (0..points.len()).map(|index| sums[twin(index)]).collect()
    }
}

impl Lattice {
    /// How many steps it spans along u and v.
    pub fn extent(self) -> [usize; 2] {
        [0, 1].map(|axis| usize::from(self.faces[axis]) * usize::from(self.steps[axis]))
    }

    pub fn index(self, [u, v]: [usize; 2]) -> usize {
        u * (self.extent()[1] + 1) + v
    }

    /// The points along one of a face's four sides, both ends included.
    pub fn side(self, face: usize, side: usize) -> impl Iterator<Item = usize> {
        let ([across, along], columns) = (self.steps.map(usize::from), usize::from(self.faces[1]));
        let (u, v) = (face / columns * across, face % columns * along);
        (0..=[across, along][side % 2]).map(move |step| match side {
            0 => self.index([u + step, v]),
            1 => self.index([u + across, v + step]),
            2 => self.index([u + across - step, v + along]),
            _ => self.index([u, v + along - step]),
        })
    }

    /// The unit normal at a point, or zero if it has none. At a pole it is that of the next cell.
    pub fn normal(self, points: &[DVec3], place: [usize; 2]) -> DVec3 {
        let extent = self.extent();
        let [by_u, by_v] = [0, 1].map(|axis| {
            let at = |step| points[self.index(if axis == 0 { [step, place[1]] } else { [place[0], step] })];
            slope(at, place[axis], extent[axis])
        });
        let normal = by_u.cross(by_v);
        if normal.length() > 1e-3 * by_u.length_squared().max(by_v.length_squared()) {
            return normal.normalize_or_zero();
        }
        let [u, v] = [0, 1].map(|axis| place[axis].min(extent[axis] - 1));
        let [a, b, c, d] = [[u, v], [u + 1, v], [u + 1, v + 1], [u, v + 1]].map(|corner| points[self.index(corner)]);
        (c - a).cross(d - b).normalize_or_zero()
    }
}

/// The derivative at one of the points from 0 to `last`, exact for a parabola.
fn slope(at: impl Fn(usize) -> DVec3, step: usize, last: usize) -> DVec3 {
    match step {
        _ if last == 1 => at(1) - at(0),
        0 => at(1) * 2.0 - at(0) * 1.5 - at(2) * 0.5,
        _ if step == last => at(last) * 1.5 - at(last - 1) * 2.0 + at(last - 2) * 0.5,
        _ => (at(step + 1) - at(step - 1)) * 0.5,
    }
}
