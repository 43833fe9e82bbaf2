//! One of a model's meshes, with its material and what moves its vertices.

use std::sync::Arc;

use glam::{DAffine3, DVec3, DVec4, Vec4Swizzles};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use rustc_hash::FxHashMap;

use super::coat::Coat;
use super::source::{Source, known};
use super::{Error, NUMBERS, VERTICES};
use crate::geometry::{Figure, Shape, Topology};
use crate::paint::{Paint, Texture};
use crate::space::{Material, Mesh};

const UNEVEN: Error = Error::Damaged("a mesh's lists are not all of one length");

pub struct Part {
    pub name: Option<String>,
    pub fill: Paint,
    /// `None` if light does not fall on it.
    pub material: Option<Material>,
    pub texture: Option<Texture>,
    pub(super) node: usize,
    shape: Arc<Shape>,
    /// Each morph target's offsets.
    targets: Vec<Vec<DVec3>>,
    /// Its skin, and each vertex's joints and their weights.
    skin: Option<(usize, Vec<[[f64; 4]; 2]>)>,
}

/// Whether it is made of points or lines.
pub(super) fn is_wire(primitive: &Primitive) -> bool {
    matches!(primitive.mode, Valid(Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip))
}

fn triangles(primitive: &Primitive, count: usize, source: &Source) -> Result<Vec<[u32; 3]>, Error> {
    let indices: Vec<u32> = match primitive.indices {
        Some(indices) => source.numbers(indices)?.0.into_iter().map(|index| index as u32).collect(),
        None => (0..count as u32).collect(),
    };
    if indices.iter().any(|&index| index as usize >= count) {
        return Err(Error::Damaged("a mesh names a vertex that it does not have"));
    }
    let runs = indices.windows(3);
    Ok(match known(primitive.mode)? {
        Mode::TriangleStrip => runs.enumerate().map(|(at, run)| [run[0], run[1 + at % 2], run[2 - at % 2]]).collect(),
        Mode::TriangleFan => runs.map(|run| [indices[0], run[1], run[2]]).collect(),
        _ => indices.as_chunks().0.to_vec(),
    })
}

impl Part {
    /// `skin` is its number and how many joints it has. `None` if the primitive has no triangles.
    pub(super) fn read(
        primitive: &Primitive,
        node: usize,
        skin: Option<(usize, usize)>,
        source: &mut Source,
    ) -> Result<Option<Self>, Error> {
        let attribute = |semantic| primitive.attributes.get(&Valid(semantic)).copied();
        let Some(positions) = attribute(Semantic::Positions).filter(|_| !is_wire(primitive)) else { return Ok(None) };
        let coat = Coat::read(primitive.material, source)?;
        let count = source.get(positions)?.count.0;
        source.spend(VERTICES, count)?;
        let count = count as usize;
        let mut triangles = triangles(primitive, count, source)?;
        if triangles.is_empty() {
            return Ok(None);
        }

        // With no normals, glTF asks for flat faces. Each triangle then has vertices of its own.
        let mut picks: Vec<u32> = (0..count as u32).collect();
        if attribute(Semantic::Normals).is_none() {
            source.spend(VERTICES, (3 * triangles.len()).saturating_sub(count) as u64)?;
            picks = triangles.as_flattened().to_vec();
            triangles = (0..triangles.len() as u32).map(|face| [0, 1, 2].map(|corner| 3 * face + corner)).collect();
        }
        let column = |accessor: Option<_>| -> Result<Vec<DVec4>, Error> {
            let Some((numbers, width)) = accessor.map(|accessor| source.numbers(accessor)).transpose()? else {
                return Ok(Vec::new());
            };
            source.spend(NUMBERS, (picks.len().saturating_sub(count) * width) as u64)?;
            let row = |&pick: &u32| {
                DVec4::from_array(std::array::from_fn(|at| {
                    if at < width { numbers[pick as usize * width + at] } else { 1.0 }
                }))
            };
            (numbers.len() == width * count).then(|| picks.iter().map(row).collect()).ok_or(UNEVEN)
        };
        let vectors = |accessor| column(accessor).map(|rows| rows.into_iter().map(DVec4::truncate).collect::<Vec<_>>());
        let (positions, normals) = (vectors(Some(positions))?, vectors(attribute(Semantic::Normals))?);
        let mut firsts = FxHashMap::default();
        let twin = |(index, (point, normal)): (u32, (&DVec3, &DVec3))| {
            *firsts.entry((point.to_array().map(f64::to_bits), (*normal * 64.0).round().as_ivec3())).or_insert(index)
        };
        let twins = (0..).zip(positions.iter().zip(&normals)).map(twin).collect();
        let targets =
            primitive.targets.iter().flatten().map(|target| vectors(target.positions)).collect::<Result<_, _>>()?;

        let (joints, weights) = (column(attribute(Semantic::Joints(0)))?, column(attribute(Semantic::Weights(0)))?);
        let skin = skin.filter(|_| !joints.is_empty() && !weights.is_empty());
        if skin.is_some_and(|(_, count)| joints.iter().flat_map(DVec4::to_array).any(|joint| joint as usize >= count)) {
            return Err(Error::Damaged("a vertex follows a joint that its skin does not have"));
        }
        let bonds = joints.iter().zip(weights).map(|(joints, weights)| [joints.to_array(), weights.to_array()]);
        let skin = skin.map(|(skin, _)| (skin, bonds.collect()));

        let colors: Vec<_> = column(attribute(Semantic::Colors(0)))?.into_iter().map(|own| coat.color(own)).collect();
        let mut uvs = Vec::new();
        if let Some(wrap) = &coat.texture {
            let places = column(attribute(Semantic::TexCoords(wrap.set)))?;
            uvs.extend(places.into_iter().map(|uv| wrap.matrix.transform_point2(uv.xy()).as_vec2().to_array()));
        }
        let mesh = Mesh { triangles, lattice: None, uvs, twins, colors_vertices: !colors.is_empty() };
        Ok(Some(Self {
            name: source.root.nodes[node].name.clone(),
            fill: if colors.is_empty() { Paint::Solid(coat.color(DVec4::ONE)) } else { Paint::new(&colors) },
            material: coat.material,
            texture: coat.texture.map(|wrap| wrap.texture),
            node,
            shape: Shape::new(Topology::Mesh(Arc::new(mesh)), positions),
            targets,
            skin,
        }))
    }

    /// A part that only its node moves keeps its shape, so a take stores no more than its matrix.
    pub(super) fn figure(&self, matrix: DAffine3, weights: &[f64], skins: &[Vec<DAffine3>]) -> Figure {
        if self.skin.is_none() && self.targets.is_empty() {
            return Figure::placed(self.shape.clone(), matrix);
        }
        let mut points = self.shape.points().to_vec();
        for (offsets, &weight) in self.targets.iter().zip(weights) {
            points.iter_mut().zip(offsets).for_each(|(point, offset)| *point += *offset * weight);
        }
        if let Some((skin, bonds)) = &self.skin {
            for (point, [joints, weights]) in points.iter_mut().zip(bonds) {
                let moved = |at: usize| skins[*skin][joints[at] as usize].transform_point3(*point) * weights[at];
                *point = (0..4).map(moved).sum::<DVec3>() / weights.iter().sum::<f64>().max(1e-9);
            }
        }
        let shape = Shape::new(self.shape.topology().clone(), points);
        Figure::placed(shape, if self.skin.is_some() { DAffine3::IDENTITY } else { matrix })
    }
}
