//! Lamps, materials, shadows and fog. Light adds up in linear colour, taken as the square of sRGB.

use fearless_simd::{f32x16, prelude::*};
use glam::Vec3;

use super::lanes::{Colors, Vector};
use super::shade::weights;
use super::tile::Job;
use super::triangle::Triangle;
use crate::draw::cpu::blend::whole;
use crate::draw::cpu::lanes::{Lanes, gather, splat, within};
use crate::draw::space::scene::Scene;
use crate::draw::space::shadow::SIDE;
use crate::draw::space::solid::{Item, Solid, apply};

/// `colors` are premultiplied, before and after.
#[inline(never)]
pub fn illuminate<S: Simd>(
    mut colors: Colors<S>,
    job: &Job,
    item: &Item,
    triangle: Option<(&Triangle, &Solid)>,
    centers: [Lanes<S>; 2],
    depth: Lanes<S>,
) -> Colors<S> {
    let (simd, lighting) = (depth.token(), &job.scene.lighting);
    simd.vectorize(
        #[inline(always)]
        || {
            let weight = splat(simd, 1.0) / within(depth * lighting.inverse_focal + 1.0, 1e-6, 1e6);
            let offset = job.corner.as_vec2() - lighting.middle;
            let (x, y) = ((centers[0] + offset.x) / lighting.scale.x, (centers[1] + offset.y) / lighting.scale.y);
            let point = Vector([x * weight, y * weight, depth * weight]);
            if item.has(Item::LIT) {
                let mut normal = Vector::splat(simd, item.normals[0].truncate());
                if let Some((triangle, solid)) = triangle {
                    normal = Vector::splat(simd, Vec3::ZERO);
                    for (weight, corner) in weights(triangle, centers).into_iter().zip(triangle.corners) {
                        let own = apply(&item.normals, solid.model.normal(corner));
                        normal = normal.plus(Vector::splat(simd, if triangle.is_front { own } else { -own }), weight);
                    }
                }
                let to_eye = Vector([x * -lighting.inverse_focal, y * -lighting.inverse_focal, splat(simd, 1.0)]);
                reflect(&mut colors, job.scene, item, point, normal.unit(), to_eye.unit());
            }
            let fog = within((-point.0[2] - lighting.fog_start) * lighting.fog_rate, 0.0, 1.0);
            for channel in 0..3 {
                colors[channel] += (colors[3] * lighting.fog_color[channel] - colors[channel]) * fog;
            }
            colors
        },
    )
}

/// Lambert's law, and a GGX highlight with Schlick's Fresnel term.
#[inline(always)]
fn reflect<S: Simd>(
    colors: &mut Colors<S>,
    scene: &Scene,
    item: &Item,
    point: Vector<S>,
    normal: Vector<S>,
    to_eye: Vector<S>,
) {
    let (simd, lighting, [metallic, roughness, glow, tones]) =
        (colors[0].token(), &scene.lighting, item.material.to_array());
    let (one, spread) = (splat(simd, 1.0), roughness * roughness);
    let (mut albedo, mut sum, per_alpha) = ([one; 3], [one; 3], one / within(colors[3], 1e-6, 1.0));
    for channel in 0..3 {
        albedo[channel] = (colors[channel] * per_alpha) * (colors[channel] * per_alpha);
        sum[channel] = albedo[channel] * (lighting.ambient[channel] + glow);
    }
    let seen = within(normal.dot(to_eye), 1e-3, 1.0);
    for lamp in &lighting.lamps[..lighting.lamp_count as usize] {
        let way = Vector::splat(simd, lamp.position).plus(point, splat(simd, -lamp.is_near));
        let (to_lamp, half) = (way.unit(), way.unit().plus(to_eye, one).unit());
        let rim = within(to_lamp.dot(Vector::splat(simd, lamp.aim)) + lamp.spread, 0.0, 1.0);
        let (facing, aligned) = (within(normal.dot(to_lamp), 0.0, 1.0), within(normal.dot(half), 0.0, 1.0));
        let mut amount = facing * rim * rim / (way.dot(way) * lamp.falloff + 1.0);
        if let Some(shadow) = scene.shadow.as_ref().filter(|_| lamp.has_shadow != 0) {
            amount *= sunlit(&shadow.colors, scene, point.plus(normal, splat(simd, lighting.shadow_offset)));
        }
        let peak = aligned * aligned * (spread * spread - 1.0) + 1.0;
        let masking = facing * seen * (4.0 - 4.0 * spread) + (facing + seen) * (2.0 * spread);
        let mut gloss = splat(simd, spread * spread) / (peak * peak * masking);
        if tones > 0.0 {
            let level = within(amount, 0.0, 1.0) * tones;
            (amount, gloss) =
                ((level.floor() + within((level - level.floor()) * 24.0, 0.0, 1.0)) / tones, splat(simd, 0.0));
        }
        let grazing = one - within(half.dot(to_eye), 0.0, 1.0);
        let fresnel = (grazing * grazing) * (grazing * grazing) * grazing;
        for channel in 0..3 {
            let head_on = albedo[channel] * metallic + 0.04 * (1.0 - metallic);
            let shine = (head_on + (one - head_on) * fresnel) * gloss;
            sum[channel] += (albedo[channel] * (1.0 - metallic) + shine) * amount * lamp.color[channel];
        }
    }
    for channel in 0..3 {
        colors[channel] = within(sum[channel], 0.0, 1.0).sqrt() * colors[3];
    }
}

/// The share of the sun that reaches a point, over three texels each way.
#[inline(always)]
fn sunlit<S: Simd>(heights: &[u32], scene: &Scene, point: Vector<S>) -> Lanes<S> {
    let (simd, mut place) = (point.0[0].token(), point.0);
    for (place, row) in place.iter_mut().zip(scene.lighting.to_shadow) {
        *place = point.dot(Vector::splat(simd, row.truncate())) + row.w;
    }
    let (mut first, mut shares) = ([whole(place[0]); 2], [[place[0]; 3]; 2]);
    for axis in 0..2 {
        let texel = within(place[axis], 1.0, SIDE as f32 - 1.5);
        let (after, before) = (texel - texel.floor(), texel.floor() - texel + 1.0);
        (first[axis], shares[axis]) =
            (whole(texel.floor()) - 1, [before * before * 0.5, after * before + 0.5, after * after * 0.5]);
    }
    let mut lit = splat(simd, 0.0);
    for tap in 0..9 {
        let height: f32x16<S> = gather(heights, (first[1] + tap / 3) * SIDE as i32 + first[0] + tap % 3).bitcast();
        let share = shares[0][tap as usize % 3] * shares[1][tap as usize / 3];
        lit += height.simd_lt(place[2] + 1.0).select(share, splat(simd, 0.0));
    }
    lit
}
