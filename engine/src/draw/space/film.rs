//! A path or a picture: projected, drawn as in 2D, and given depths.
//!
//! A fill takes the depths of its plane, and so does a stroke where it can. Otherwise the stroke is
//! a ribbon that faces the eye, as deep as the nearest part of its *spine*, and lifted a little so
//! that a surface that it lies on hides none of its width.

use std::sync::Arc;

use glam::{DVec3, Vec3, Vec3Swizzles};

use super::eye::Eye;
use super::plane::{self, Form, Plane, Planes};
use super::projection::Projection;
use super::solid::Item;
use crate::draw::budget::{Budget, Meter};
use crate::draw::drawing::Drawing;
use crate::draw::ink::Ink;
use crate::draw::picture::{Mapping, Reductions};
use crate::frame::Look;
use crate::geometry::cubic::{self, Cubic};
use crate::geometry::{Bounds, Figure, Shape, Topology};
use crate::paint::{Color, Paint, Stroke, Style, Texture};

/// A plane seen more steeply than this would stretch a stroke's width over too much depth.
const STEEPEST: f64 = 16.0;
/// What a chord costs of the budget.
const CHORD_STEPS: u64 = 4;

pub struct Film {
    pub item: Item,
    pub drawing: Drawing,
    /// The factors of a pixel's x, y and 1 that give its depth.
    pub depths: Vec3,
    /// Chords in pixels and depth, if the stroke is a ribbon.
    pub spine: Vec<[Vec3; 2]>,
    points: Vec<DVec3>,
    bounds: Bounds,
    plane: Plane,
    form: Form,
    /// How far a ribbon is lifted.
    lift: Option<f64>,
    ink: Option<Ink>,
}

/// How much Manim lightens a surface at a point.
fn brightening(point: DVec3, normal: DVec3, light_source: DVec3) -> f64 {
    let cosine = normal.dot((light_source - point).normalize_or_zero());
    cosine * cosine * cosine * if cosine < 0.0 { 0.25 } else { 0.5 }
}

impl Film {
    pub fn new(item: Item) -> Self {
        let (drawing, depths, spine, points, plane, form, lift, ink) = Default::default();
        Self { item, drawing, depths, spine, points, bounds: Bounds::EMPTY, plane, form, lift, ink }
    }

    pub fn measure(&mut self, look: &Look, eye: &Eye) {
        look.figure.write_points(&mut self.points);
        self.bounds = Bounds::around(self.points.iter().copied().filter(|point| point.is_finite()));
        (self.plane, self.form) = plane::fit(&self.points, eye.hair);
        let (point, normal) = (eye.to_view.transform_point3(self.plane.point), self.plane.normal);
        let normal = eye.to_view.transform_vector3(normal);
        let facing = normal * 1f64.copysign(normal.z - normal.dot(point) * eye.inverse_focal);
        self.item.normals[0] = if self.form == Form::Straight { DVec3::Z } else { facing }.extend(0.0).as_vec4();
    }

    /// Films are placed in the order of this: by falling size, and straight ones last.
    pub fn rank(&self) -> u32 {
        if self.form == Form::Straight { u32::MAX } else { !(self.bounds.size().length() as f32).to_bits() }
    }

    /// Finds its depths. `solids` are the boxes of the frame's largest meshes, and `order` goes from 0
    /// to 1 over its objects.
    pub fn place(&mut self, style: &Style, order: f64, eye: &Eye, planes: &mut Planes, solids: &[Bounds]) {
        let filled = style.fill.is_visible() && self.form != Form::Straight;
        let reach = (style.stroke.width * Stroke::UNIT / 2.0).max(0.0) / eye.zoom.abs();
        let margin = 0.05 * self.bounds.size().max_element() + reach;
        let within = |solid: &Bounds| {
            (solid.min - margin).cmple(self.bounds.min).all() && (solid.max + margin).cmpge(self.bounds.max).all()
        };
        let on_solid = !filled && solids.iter().any(within);
        let (shared, on_fills) = match self.form {
            Form::Straight => planes.host(&self.points, self.bounds),
            Form::Flat => {
                let fill = if filled { self.bounds } else { Bounds::EMPTY };
                (Some(planes.share(self.plane, &self.points, fill)), filled)
            }
            Form::Twisted => (None, true),
        };
        let plane = shared.unwrap_or(self.plane);
        let (depths, steepness) = eye.depths(plane.point, plane.normal);
        self.depths = depths.as_vec3();
        self.item.radius = (reach * eye.scale.abs().max_element()).min(1e6) as f32;
        // A flat curve on a mesh, such as a level line, would have half its width inside it.
        let in_plane = shared.is_some() && steepness < STEEPEST && !(on_solid && self.form == Form::Flat);
        let lift = if on_solid || on_fills { 4.0 * reach + 24.0 * eye.hair } else { reach + eye.hair };
        let has_back = filled && style.back_stroke.is_visible();
        self.lift = (!in_plane && !has_back).then_some(lift + 8.0 * eye.hair * order);
    }

    /// Finds a picture's ink.
    pub fn dip(&mut self, look: &Look, eye: &Eye, reductions: &mut Reductions, budget: &Budget) {
        if let (Some(Texture::Image(image, resampling)), &[a, b, c, d]) = (&look.texture, &self.points[..]) {
            let corners = [a, b, c, d].map(|at| eye.view.to_pixels(eye.project(eye.to_view.transform_point3(at))));
            let tint = look.style.fill.stretched(0, 1);
            let picture = |mapping| reductions.picture(image, &mapping, *resampling, tint, budget);
            self.ink = Mapping::new(corners).and_then(picture).map(|picture| Ink::Picture(picture.into()));
        }
    }

    pub fn draw(&mut self, look: &Look, eye: &Eye, light_source: DVec3, meter: &mut Meter) {
        let seen: Vec<_> = self.points.iter().map(|&point| eye.to_view.transform_point3(point)).collect();
        let flat = |topology, points: Vec<DVec3>, style| Look {
            figure: Figure::new(Shape::new(topology, points)),
            style,
            texture: look.texture.clone(),
        };
        if *look.figure.topology() == Topology::Picture {
            let corners = seen.iter().map(|&corner| eye.project(corner)).collect();
            let picture = flat(Topology::Picture, corners, look.style.clone());
            return self.drawing.add_look(&picture, self.ink.take(), &eye.view, meter);
        }
        let Some(projection) = Projection::of(&seen, eye, meter) else { return };
        if let Some(lift) = self.lift.filter(|_| look.style.stroke.is_visible() || look.style.back_stroke.is_visible())
            && !projection.curves.iter().all(|curve| meter.spend(CHORD_STEPS * self.add_to_spine(curve, lift, eye)))
        {
            return;
        }
        let mut style = self.style(look, &projection.curves, eye, light_source);
        if projection.is_cut {
            // The fill is closed along the near plane, where no stroke runs.
            let fill = Style { stroke: Stroke::NONE, back_stroke: Stroke::NONE, ..Style::clone(&style) };
            self.drawing.add_look(&flat(Topology::Path, projection.bridged(), Arc::new(fill)), None, &eye.view, meter);
            Arc::make_mut(&mut style).fill = Paint::Solid(Color::CLEAR);
        }
        self.drawing.add_look(&flat(Topology::Path, projection.curves.into_flattened(), style), None, &eye.view, meter);
    }

    /// Gives how many chords that took.
    fn add_to_spine(&mut self, curve: &Cubic, lift: f64, eye: &Eye) -> u64 {
        let [a, b, c, d] = *curve;
        let length = |vector: DVec3| vector.length_squared().sqrt();
        let bend = length(a - b * 2.0 + c).max(length(b - c * 2.0 + d)) * eye.view.scale;
        let is_line = length((b - a).cross(d - a)) + length((c - a).cross(d - a)) < eye.hair * length(d - a);
        let steps = if is_line { 1 } else { (bend.sqrt() as u32).min(255) + 1 };
        let at = |step: u32| {
            let point = cubic::point_at(curve, f64::from(step) / f64::from(steps));
            // Depth stretches by the square of the magnification.
            let stretch = 1.0 + point.z * eye.inverse_focal;
            eye.view.to_pixels(point).extend(point.z + lift * stretch * stretch.min(1.5)).as_vec3()
        };
        self.spine.extend((0..steps).map(|step| [at(step), at(step + 1)]));
        steps.into()
    }

    /// The style with Manim's shading, and with its gradient's direction as the eye sees it.
    fn style(&self, look: &Look, curves: &[Cubic], eye: &Eye, light_source: DVec3) -> Arc<Style> {
        let (mut style, shaded) = (look.style.clone(), self.item.has(Item::SHADED));
        let graded =
            [&style.fill, &style.stroke.paint, &style.back_stroke.paint].iter().any(|paint| paint.stops().len() > 1);
        if curves.is_empty() || !(shaded || graded) {
            return style;
        }
        let ends = if shaded && !graded {
            // Manim shades a path at its start, and at an anchor halfway along.
            let last = self.points.len() - 1;
            [0, if self.form == Form::Straight { last } else { last / 6 * 3 }].map(|index| self.points[index])
        } else {
            [-0.5, 0.5].map(|share| self.bounds.center() + self.bounds.size() * style.gradient_direction * share)
        };
        let [from, to] = ends.map(|end| eye.project(eye.to_view.transform_point3(end)));
        let size = Bounds::around(curves.iter().flat_map(|curve| [curve[0], curve[3]])).size();
        let changed = Arc::make_mut(&mut style);
        changed.gradient_direction = ((to - from).xy() / size.xy().max(glam::DVec2::splat(1e-9))).extend(0.0);
        if shaded {
            let [start, end] = ends.map(|end| brightening(end, self.plane.normal, light_source));
            for paint in [&mut changed.fill, &mut changed.stroke.paint, &mut changed.back_stroke.paint] {
                let count = paint.stops().len().max(2);
                let stop = |index| {
                    let share = index as f64 / (count - 1) as f64;
                    let Color { rgb, alpha } = paint.stretched(index, count);
                    Color { rgb: (rgb + start + (end - start) * share).clamp(DVec3::ZERO, DVec3::ONE), alpha }
                };
                let (first, last) = (stop(0), stop(count - 1));
                // A gradient of a level or two is not worth its table.
                *paint = if count == 2 && first.alpha == last.alpha && first.rgb.abs_diff_eq(last.rgb, 0.01) {
                    Paint::Solid(Color { rgb: first.rgb.midpoint(last.rgb), alpha: first.alpha })
                } else {
                    Paint::Stops((0..count).map(stop).collect())
                };
            }
        }
        style
    }
}
