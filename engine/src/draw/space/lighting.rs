//! The eye, the lights and the fog in view space, as both back ends read them.

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec2, Vec3, Vec4};

use super::eye::{Eye, NEAR};
use crate::space::{Lens, Light, Source};

/// `scene.wgsl` has the same layout.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Lighting {
    pub middle: Vec2,
    pub scale: Vec2,
    pub light_source: Vec3,
    pub inverse_focal: f32,
    pub ambient: Vec3,
    /// The depth of the near plane.
    pub nearest: f32,
    pub fog_color: Vec3,
    /// How much fog each unit adds, or zero.
    pub fog_rate: f32,
    /// Rows, from view space to the shadow map's texels. Its depths are in texels too.
    pub to_shadow: [Vec4; 3],
    pub fog_start: f32,
    /// How far off its surface a point asks the shadow map, so that it does not shade itself.
    pub shadow_offset: f32,
    pub lamp_count: u32,
    padding: u32,
    pub lamps: [Lamp; Lens::MOST_LIGHTS],
}

/// A sun, a point light or a spot.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Lamp {
    /// For a sun, the way towards it.
    pub position: Vec3,
    /// 1, or 0 for a sun.
    pub is_near: f32,
    /// Linear, by a gamma of 2.
    pub color: Vec3,
    /// One over the square of its reach.
    pub falloff: f32,
    /// Its product with the way towards the lamp, plus `spread`, goes from 0 to 1 over a spot's rim.
    pub aim: Vec3,
    pub spread: f32,
    pub has_shadow: u32,
    padding: [u32; 3],
}

impl Lighting {
    /// Also gives the direction of the sun that casts shadows.
    pub fn new(lens: &Lens, eye: &Eye) -> (Self, Option<DVec3>) {
        let point = |point| eye.to_view.transform_point3(point).as_vec3();
        let towards = |direction: DVec3| -eye.to_view.transform_vector3(direction.normalize_or(DVec3::NEG_Z)).as_vec3();
        let light_source = lens.light_source.unwrap_or_default();
        let mut lighting = Self {
            middle: eye.middle.as_vec2(),
            scale: eye.scale.as_vec2(),
            light_source: point(light_source),
            inverse_focal: eye.inverse_focal as f32,
            nearest: ((1.0 - NEAR) / NEAR / eye.inverse_focal).min(1e30) as f32,
            ..Self::default()
        };
        if let Some(fog) = lens.fog {
            (lighting.fog_color, lighting.fog_start) = (fog.color.as_vec3(), fog.start as f32);
            lighting.fog_rate = (fog.end - fog.start).max(1e-6).recip() as f32;
        }
        // A material needs lamps, so a scene with none lends it Manim's light source.
        let white = |source, intensity| Light { source, color: DVec3::ONE, intensity };
        let usual = [white(Source::Ambient, 0.25), white(Source::Point { position: light_source, reach: 1e9 }, 0.9)];
        let mut sun = None;
        for light in if lens.lights.is_empty() { &usual[..] } else { &lens.lights }.iter().take(Lens::MOST_LIGHTS) {
            let color = (light.color * light.color * light.intensity).as_vec3();
            let mut lamp = Lamp { color, spread: 1.0, ..Lamp::default() };
            match light.source {
                Source::Ambient => {
                    lighting.ambient += color;
                    continue;
                }
                Source::Sun { direction, shadows } => {
                    (lamp.position, lamp.has_shadow) = (towards(direction), u32::from(shadows && sun.is_none()));
                    sun = sun.or(shadows.then(|| direction.normalize_or(DVec3::NEG_Z)));
                }
                Source::Point { position, reach } | Source::Spot { position, reach, .. } => {
                    (lamp.position, lamp.is_near) = (point(position), 1.0);
                    lamp.falloff = (reach * reach).max(1e-12).recip() as f32;
                }
            }
            if let Source::Spot { direction, angles, .. } = light.source {
                let [inner, outer] = angles.map(|angle| libm::cos(angle) as f32);
                let sharpness = (inner - outer).max(1e-3).recip();
                (lamp.aim, lamp.spread) = (towards(direction) * sharpness, -outer * sharpness);
            }
            lighting.lamps[lighting.lamp_count as usize] = lamp;
            lighting.lamp_count += 1;
        }
        (lighting, sun)
    }
}
