//! One of a model's meshes, with its material and what moves its vertices.

use std::sync::Arc;

use glam::{DAffine3, DVec3, DVec4};
use gltf::json::material::AlphaMode;
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::texture::MagFilter;
use gltf::json::validation::Checked::Valid;
use rustc_hash::FxHashMap;

use super::source::{Source, known};
use super::{Error, widened};
use crate::geometry::{Figure, Shape, Topology};
use crate::paint::{Color, Paint, Resampling, Texture};
use crate::space::{Material, Mesh};

const UNEVEN: Error = Error::Damaged("a mesh's lists are not all of one length");

pub struct Part {
    pub name: Option<String>,
    pub fill: Paint,
    pub material: Material,
    pub texture: Option<Texture>,
    pub(super) node: usize,
    shape: Arc<Shape>,
    /// Each morph target's offsets.
    targets: Vec<Vec<DVec3>>,
    /// Its skin, and each vertex's joints and their weights.
    skin: Option<(usize, Vec<[[f64; 4]; 2]>)>,
}

/// glTF gives colours in linear light.
fn color(linear: DVec4, opaque: bool) -> Color {
    let encode = |c: f64| if c <= 0.003_130_8 { 12.92 * c } else { 1.055 * libm::pow(c, 1.0 / 2.4) - 0.055 };
    let linear = linear.map(|share| if share > 0.0 { share.min(1.0) } else { 0.0 });
    Color { rgb: linear.truncate().map(encode), alpha: if opaque { 1.0 } else { linear.w } }
}

/// `None` for points and lines.
fn triangles(primitive: &Primitive, count: usize, source: &Source) -> Result<Option<Vec<[u32; 3]>>, Error> {
    let indices: Vec<u32> = match primitive.indices {
        Some(indices) => source.numbers(indices)?.0.into_iter().map(|index| index as u32).collect(),
        None => (0..count as u32).collect(),
    };
    if indices.iter().any(|&index| index as usize >= count) {
        return Err(Error::Damaged("a mesh names a vertex that it does not have"));
    }
    let runs = indices.windows(3);
    Ok(match known(primitive.mode)? {
        Mode::Triangles => Some(indices.as_chunks().0.to_vec()),
        Mode::TriangleStrip => {
            Some(runs.enumerate().map(|(at, run)| [run[0], run[1 + at % 2], run[2 - at % 2]]).collect())
        }
        Mode::TriangleFan => Some(runs.map(|run| [indices[0], run[1], run[2]]).collect()),
        _ => None,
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
        let Some(positions) = attribute(Semantic::Positions) else { return Ok(None) };
        let points = source.rows::<3>(positions)?;
        let Some(mut triangles) = triangles(primitive, points.len(), source)?.filter(|all| !all.is_empty()) else {
            return Ok(None);
        };

        // With no normals, glTF asks for flat faces. Each triangle then has vertices of its own.
        let mut picks: Vec<u32> = (0..points.len() as u32).collect();
        if attribute(Semantic::Normals).is_none() {
            picks = triangles.as_flattened().to_vec();
            triangles = (0..triangles.len() as u32).map(|face| [0, 1, 2].map(|corner| 3 * face + corner)).collect();
        }
        let column = |accessor: Option<_>| -> Result<Vec<DVec4>, Error> {
            let Some((numbers, width)) = accessor.map(|accessor| source.numbers(accessor)).transpose()? else {
                return Ok(Vec::new());
            };
            let row = |&pick: &u32| {
                DVec4::from_array(std::array::from_fn(|at| {
                    if at < width { numbers[pick as usize * width + at] } else { 1.0 }
                }))
            };
            (numbers.len() == width * points.len()).then(|| picks.iter().map(row).collect()).ok_or(UNEVEN)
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

        let given = primitive.material.map(|material| source.get(material)).transpose()?;
        let plain = gltf::json::Material::default();
        let (material, model) = (given.unwrap_or(&plain), &given.unwrap_or(&plain).pbr_metallic_roughness);
        let (base, opaque) =
            (DVec4::from_slice(&widened(&model.base_color_factor.0)), material.alpha_mode == Valid(AlphaMode::Opaque));
        let colors: Vec<_> =
            column(attribute(Semantic::Colors(0)))?.into_iter().map(|own| color(own * base, opaque)).collect();
        let (mut uvs, mut texture) = (Vec::new(), None);
        if let Some(info) = &model.base_color_texture {
            uvs = column(attribute(Semantic::TexCoords(info.tex_coord)))?
                .iter()
                .map(|uv| [uv.x as f32, uv.y as f32])
                .collect();
            let named = source.get(info.index)?;
            let filter = named.sampler.and_then(|sampler| source.root.get(sampler)?.mag_filter);
            let resampling =
                if filter == Some(Valid(MagFilter::Nearest)) { Resampling::Nearest } else { Resampling::Linear };
            texture = Some(Texture::Image(source.image(named.source, opaque)?, resampling));
        }
        // Factors that scale a map which is not read would overstate it, so those get middling values.
        let is_mapped = given.is_none() || model.metallic_roughness_texture.is_some();
        let glow =
            material.emissive_factor.0.into_iter().filter(|_| material.emissive_texture.is_none()).fold(0.0, f32::max);
        let (metallic, roughness) =
            if is_mapped { (0.0, 0.6) } else { (model.metallic_factor.0, model.roughness_factor.0) };
        let mesh = Mesh { triangles, lattice: None, uvs, twins, colors_vertices: !colors.is_empty() };
        Ok(Some(Self {
            name: source.root.nodes[node].name.clone(),
            fill: if colors.is_empty() { Paint::Solid(color(base, opaque)) } else { Paint::new(&colors) },
            material: Material { metallic, roughness, glow, tones: 0 },
            texture,
            node,
            shape: Shape::new(Topology::Mesh(Arc::new(mesh)), positions),
            targets,
            skin,
        }))
    }

    pub(super) fn vertex_count(&self) -> usize {
        self.shape.points().len()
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
