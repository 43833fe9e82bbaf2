//! What a glTF material makes of a mesh: its colour, its texture, and how it takes light.

use glam::{DAffine2, DVec2, DVec4, Vec2, Vec4};
use gltf::json;
use gltf::json::material::AlphaMode;
use gltf::json::texture::{Info, MagFilter};
use gltf::json::validation::Checked::Valid;

use super::Error;
use super::source::Source;
use crate::paint::{Color, Resampling, Texture};
use crate::space::Material;

pub struct Coat {
    /// `None` if it shows its own colours whatever the light.
    pub material: Option<Material>,
    pub texture: Option<Wrap>,
    /// In linear light.
    base: DVec4,
    /// What is at least this opaque is wholly so, and the rest is unseen. `None` blends.
    cutoff: Option<f32>,
}

/// A texture, and how it lies on a mesh.
pub struct Wrap {
    pub texture: Texture,
    /// Which of the mesh's lists of texture coordinates it goes by, and what is done to them.
    pub set: u32,
    pub matrix: DAffine2,
}

impl Coat {
    pub fn read(index: Option<json::Index<json::Material>>, source: &mut Source) -> Result<Self, Error> {
        let Some(given) = index.map(|index| source.get(index)).transpose()? else {
            return Ok(Self {
                material: Some(Material::default()),
                texture: None,
                base: DVec4::ONE,
                cutoff: Some(0.0),
            });
        };
        let (usual, extensions) = (&given.pbr_metallic_roughness, given.extensions.as_ref());
        // Factors that scale a map which is not read would overstate it, so those get middling values.
        let mut material = Material::default();
        let (base, info) = match extensions.and_then(|extensions| extensions.pbr_specular_glossiness.as_ref()) {
            Some(older) => {
                if older.specular_glossiness_texture.is_none() {
                    material.roughness = 1.0 - older.glossiness_factor.0;
                }
                (older.diffuse_factor.0, &older.diffuse_texture)
            }
            None => {
                if usual.metallic_roughness_texture.is_none() {
                    (material.metallic, material.roughness) = (usual.metallic_factor.0, usual.roughness_factor.0);
                }
                (usual.base_color_factor.0, &usual.base_color_texture)
            }
        };
        if given.emissive_texture.is_none() {
            material.glow = given.emissive_factor.0.into_iter().fold(0.0, f32::max);
        }
        let is_lit = extensions.is_none_or(|extensions| extensions.unlit.is_none());
        let cutoff = match given.alpha_mode {
            Valid(AlphaMode::Blend) => None,
            Valid(AlphaMode::Mask) => Some(given.alpha_cutoff.unwrap_or_default().0),
            _ => Some(0.0),
        };
        let texture = info.as_ref().map(|info| Wrap::read(info, cutoff, source)).transpose()?;
        Ok(Self { material: is_lit.then_some(material), texture, base: Vec4::from(base).as_dvec4(), cutoff })
    }

    /// The colour of a vertex that has its `own` in linear light.
    pub fn color(&self, own: DVec4) -> Color {
        let encode = |c: f64| if c <= 0.003_130_8 { 12.92 * c } else { 1.055 * libm::pow(c, 1.0 / 2.4) - 0.055 };
        let linear = (own * self.base).map(|share| if share > 0.0 { share.min(1.0) } else { 0.0 });
        let alpha = self.cutoff.map_or(linear.w, |cutoff| f64::from(linear.w >= f64::from(cutoff)));
        Color { rgb: linear.truncate().map(encode), alpha }
    }
}

impl Wrap {
    fn read(info: &Info, cutoff: Option<f32>, source: &mut Source) -> Result<Self, Error> {
        let named = source.get(info.index)?;
        let webp = named.extensions.as_ref().and_then(|all| all.others.get("EXT_texture_webp")?["source"].as_u64());
        let image = source.image(webp.map_or(named.source, |index| json::Index::new(index as u32)), cutoff)?;
        let filter = named.sampler.and_then(|sampler| source.root.get(sampler)?.mag_filter);
        let resampling =
            if filter == Some(Valid(MagFilter::Nearest)) { Resampling::Nearest } else { Resampling::Linear };
        let moved = info.extensions.as_ref().and_then(|all| all.texture_transform.clone()).unwrap_or_default();
        let [scale, offset]: [DVec2; 2] = [moved.scale.0, moved.offset.0].map(|pair| Vec2::from(pair).as_dvec2());
        Ok(Self {
            texture: Texture::Image(image, resampling),
            set: moved.tex_coord.unwrap_or(info.tex_coord),
            // The angle is anticlockwise as the picture is seen, and v runs down it.
            matrix: DAffine2::from_scale_angle_translation(scale, -f64::from(moved.rotation.0), offset),
        })
    }
}
