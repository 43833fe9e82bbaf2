//! glTF models: their meshes, and the figures that their animations give them.
//!
//! The `gltf` crate parses the document. Its readers panic on a damaged one, so `source` reads the
//! numbers, and every index is checked here before a pose relies on it.

mod clip;
mod coat;
mod part;
mod source;

use glam::{DAffine3, DMat3, DMat4, DQuat, DVec3, DVec4};
use gltf::json;
use rustc_hash::FxHashSet;

pub use self::clip::Clip;
pub use self::part::Part;
use self::source::Source;
use crate::geometry::Figure;
use crate::take::Limit;

// Each limit is over the whole model, and counts a thing again each time that the file uses it.
const VERTICES: Limit = Limit { most: 1 << 23, what: "vertices" };
const PARTS: Limit = Limit { most: 100_000, what: "parts" };
const NUMBERS: Limit = Limit { most: 1 << 26, what: "numbers in its meshes and animations" };
const TEXELS: Limit = Limit { most: 1 << 27, what: "pixels in its textures" };
const BYTES: Limit = Limit { most: 1 << 30, what: "bytes in its buffers" };

/// A file may require these. Its lights are left out, as those of any file are.
const EXTENSIONS: [&str; 6] = [
    "EXT_texture_webp",
    "KHR_lights_punctual",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
];

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("it is not a glTF 2 file: {0}")]
    Format(#[from] gltf::Error),
    #[error("it is damaged: {0}")]
    Damaged(&'static str),
    #[error("it needs the extension {0}. Export it again without that")]
    Extension(String),
    #[error("it has over {} {}", .0.most, .0.what)]
    TooLarge(Limit),
    #[error("{0}")]
    Resource(String),
}

/// Gives the bytes that a URI in a model stands for, or says why it cannot.
pub type Fetch<'a> = &'a dyn Fn(&str) -> Result<Vec<u8>, String>;

/// A node's translation, rotation and scale, and its mesh's morph weights.
type Stance = [Vec<f64>; 4];

struct Node {
    parent: Option<usize>,
    /// Stands in place of the stance.
    matrix: Option<DAffine3>,
    rest: Stance,
}

pub struct Model {
    pub parts: Vec<Part>,
    pub clips: Vec<Clip>,
    /// It also has points or lines, which are left out.
    pub has_lines: bool,
    nodes: Vec<Node>,
    /// The scene's nodes, parents first.
    order: Vec<usize>,
    /// Each joint's node and inverse bind matrix.
    skins: Vec<Vec<(usize, DAffine3)>>,
}

fn affine(columns: &[f64; 16]) -> DAffine3 {
    let matrix = DMat4::from_cols_array(columns);
    DAffine3::from_mat3_translation(DMat3::from_mat4(matrix), matrix.w_axis.truncate())
}

fn widened(numbers: &[f32]) -> Vec<f64> {
    numbers.iter().copied().map(f64::from).collect()
}

impl Model {
    /// Reads a `.gltf` or a `.glb` file.
    pub fn read(file: &[u8], fetch: Fetch) -> Result<Self, Error> {
        let file = file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file);
        let gltf::Gltf { document, blob } = gltf::Gltf::from_slice_without_validation(file)?;
        let root = document.as_json();
        if let Some(name) = root.extensions_required.iter().find(|name| !EXTENSIONS.contains(&name.as_str())) {
            return Err(Error::Extension(name.clone()));
        }
        let mut source = Source::new(root, blob, fetch)?;
        let (nodes, order) = read_nodes(&source)?;
        let skins = root.skins.iter().map(|skin| read_skin(skin, &source)).collect::<Result<Vec<_>, _>>()?;
        let clips = root.animations.iter().map(|clip| Clip::read(clip, &source)).collect::<Result<_, _>>()?;
        let (mut parts, mut has_lines) = (Vec::new(), false);
        for &node in &order {
            let Some(mesh) = root.nodes[node].mesh else { continue };
            for primitive in &source.get(mesh)?.primitives {
                source.spend(PARTS, 1)?;
                let skin = root.nodes[node].skin.map(|skin| source.get(skin).map(|_| skin.value())).transpose()?;
                let part = Part::read(primitive, node, skin.map(|skin| (skin, skins[skin].len())), &mut source)?;
                has_lines |= part::is_wire(primitive);
                parts.extend(part);
            }
        }
        Ok(Self { parts, clips, has_lines, nodes, order, skins })
    }

    /// Each part's figure at rest, or some seconds into a clip. Up is z, where glTF's is y.
    pub fn pose(&self, clip: Option<&Clip>, seconds: f64) -> Vec<Figure> {
        let mut stances: Vec<_> = self.nodes.iter().map(|node| node.rest.clone()).collect();
        clip.inspect(|clip| clip.apply(seconds, &mut stances));
        let upright = DAffine3::from_cols(DVec3::X, DVec3::Z, DVec3::NEG_Y, DVec3::ZERO);
        let mut matrices = vec![upright; self.nodes.len()];
        for &index in &self.order {
            let (node, [shift, turn, scale, _]) = (&self.nodes[index], &stances[index]);
            let turn = DQuat::from_vec4(DVec4::from_slice(turn).normalize_or(DVec4::W));
            let own =
                DAffine3::from_scale_rotation_translation(DVec3::from_slice(scale), turn, DVec3::from_slice(shift));
            matrices[index] = node.parent.map_or(upright, |parent| matrices[parent]) * node.matrix.unwrap_or(own);
        }
        let joints = |skin: &Vec<(usize, DAffine3)>| skin.iter().map(|&(node, bind)| matrices[node] * bind).collect();
        let skins: Vec<Vec<_>> = self.skins.iter().map(joints).collect();
        self.parts.iter().map(|part| part.figure(matrices[part.node], &stances[part.node][3], &skins)).collect()
    }
}

fn read_nodes(source: &Source) -> Result<(Vec<Node>, Vec<usize>), Error> {
    let root = source.root;
    let read = |node: &json::Node| Node {
        parent: None,
        matrix: node.matrix.map(|matrix| affine(&matrix.map(f64::from))),
        rest: [
            widened(&node.translation.unwrap_or_default()),
            widened(&node.rotation.unwrap_or_default().0),
            widened(&node.scale.unwrap_or([1.0; 3])),
            widened(node.weights.as_deref().or_else(|| root.get(node.mesh?)?.weights.as_deref()).unwrap_or_default()),
        ],
    };
    let mut nodes: Vec<_> = root.nodes.iter().map(read).collect();
    let tops = match root.scene.map(|scene| source.get(scene)).transpose()?.or(root.scenes.first()) {
        Some(scene) => scene.nodes.clone(),
        None => {
            let held: FxHashSet<_> = root.nodes.iter().flat_map(|node| node.children.iter().flatten()).collect();
            (0..nodes.len() as u32).map(json::Index::new).filter(|node| !held.contains(node)).collect()
        }
    };
    let mut waiting: Vec<_> = tops.into_iter().rev().map(|node| (node, None)).collect();
    let (mut order, mut met) = (Vec::new(), vec![false; nodes.len()]);
    while let Some((index, parent)) = waiting.pop() {
        let children = source.get(index)?.children.iter().flatten();
        if std::mem::replace(&mut met[index.value()], true) {
            return Err(Error::Damaged("a node has two parents, or holds itself"));
        }
        nodes[index.value()].parent = parent;
        order.push(index.value());
        waiting.extend(children.rev().map(|&child| (child, Some(index.value()))));
    }
    Ok((nodes, order))
}

fn read_skin(skin: &json::Skin, source: &Source) -> Result<Vec<(usize, DAffine3)>, Error> {
    let binds = skin.inverse_bind_matrices.map(|binds| source.rows::<16>(binds)).transpose()?.unwrap_or_default();
    let joint = |(index, &node): (usize, &json::Index<json::Node>)| {
        source.get(node).map(|_| (node.value(), binds.get(index).map_or(DAffine3::IDENTITY, affine)))
    };
    skin.joints.iter().enumerate().map(joint).collect()
}
