//! An SVG path's fill and stroke as a [`Style`].

use std::collections::BTreeSet;

use glam::DVec3;
use kurbo::{Point, Vec2};

use super::{Surroundings, affine};
use crate::geometry::Bounds;
use crate::paint::{Cap, Color, Joint, Paint, Stroke, Style};

/// Our stops are evenly spaced and mix in OKLab, so a gradient is sampled at this many.
const SAMPLES: u32 = 17;

pub fn style(path: &usvg::Path, around: Surroundings, bounds: Bounds, lost: &mut BTreeSet<&'static str>) -> Style {
    let mut style = Style::default();
    let shown = if path.is_visible() { around.opacity } else { 0.0 };
    let mut direction = None;
    let mut convert = |paint: &usvg::Paint, opacity: usvg::Opacity| {
        let opacity = shown * f64::from(opacity.get());
        let faded = |color: Color| color.with_alpha(color.alpha * opacity);
        match paint {
            usvg::Paint::Color(rgb) => Paint::Solid(color(*rgb, opacity)),
            usvg::Paint::LinearGradient(gradient) => {
                let (across, colors) = sample(gradient, around, bounds);
                direction.get_or_insert(across);
                Paint::Stops(colors.into_iter().map(faded).collect())
            }
            usvg::Paint::RadialGradient(gradient) => {
                lost.insert("radial gradients");
                Paint::Solid(faded(color_at(gradient.stops(), 0.5)))
            }
            usvg::Paint::Pattern(_) => {
                lost.insert("patterns");
                Paint::Solid(Color::CLEAR)
            }
        }
    };
    if let Some(fill) = path.fill() {
        style.fill = convert(fill.paint(), fill.opacity());
    }
    style.stroke.paint = Paint::Solid(Color::WHITE);
    if let Some(stroke) = path.stroke() {
        let width = f64::from(stroke.width().get()) * around.transform.determinant().abs().sqrt();
        style.stroke = Stroke { paint: convert(stroke.paint(), stroke.opacity()), width };
        style.cap = match stroke.linecap() {
            usvg::LineCap::Butt => Cap::Butt,
            usvg::LineCap::Round => Cap::Round,
            usvg::LineCap::Square => Cap::Square,
        };
        style.joint = match stroke.linejoin() {
            usvg::LineJoin::Miter | usvg::LineJoin::MiterClip => Joint::Miter,
            usvg::LineJoin::Round => Joint::Round,
            usvg::LineJoin::Bevel => Joint::Bevel,
        };
        if path.paint_order() == usvg::PaintOrder::StrokeAndFill && path.fill().is_some() {
            std::mem::swap(&mut style.stroke, &mut style.back_stroke);
        }
    }
    style.gradient_direction = direction.unwrap_or(style.gradient_direction);
    style
}

/// A [`Style::gradient_direction`] that spans the bounds the way the gradient runs, and the colours along it.
fn sample(gradient: &usvg::LinearGradient, around: Surroundings, bounds: Bounds) -> (DVec3, Vec<Color>) {
    let to_gradient = (around.transform * affine(gradient.transform())).inverse();
    let start = Point::new(gradient.x1().into(), gradient.y1().into());
    let axis = Point::new(gradient.x2().into(), gradient.y2().into()) - start;
    let offset_at = |p: DVec3| Vec2::dot(to_gradient * Point::new(p.x, p.y) - start, axis) / axis.hypot2();
    let (center, half) = (bounds.center(), bounds.size() / 2.0);
    let rise = |step: DVec3| offset_at(center + step) - offset_at(center);
    let Some(uphill) = DVec3::new(rise(DVec3::X), rise(DVec3::Y), 0.0).try_normalize() else {
        return (DVec3::X, vec![color_at(gradient.stops(), 1.0)]);
    };
    let reach = uphill * half.dot(uphill.abs());
    let color = |index: u32| {
        let offset = offset_at(center + reach * (2.0 * f64::from(index) / f64::from(SAMPLES - 1) - 1.0));
        let offset = match gradient.spread_method() {
            usvg::SpreadMethod::Pad => offset,
            usvg::SpreadMethod::Reflect => 1.0 - (offset.rem_euclid(2.0) - 1.0).abs(),
            usvg::SpreadMethod::Repeat => offset.rem_euclid(1.0),
        };
        color_at(gradient.stops(), offset)
    };
    (reach / half.max(DVec3::splat(1e-9)), (0..SAMPLES).map(color).collect())
}

/// SVG mixes its stops in sRGB.
fn color_at(stops: &[usvg::Stop], offset: f64) -> Color {
    let place = |stop: &usvg::Stop| f64::from(stop.offset().get());
    let next = stops.partition_point(|stop| place(stop) <= offset);
    let (Some(before), Some(after)) = (stops.get(next.saturating_sub(1)), stops.get(next).or(stops.last())) else {
        return Color::CLEAR;
    };
    let share = ((offset - place(before)) / (place(after) - place(before)).max(1e-9)).clamp(0.0, 1.0);
    let [from, to] = [before, after].map(|stop| color(stop.color(), stop.opacity().get().into()));
    Color { rgb: from.rgb.lerp(to.rgb, share), alpha: from.alpha + (to.alpha - from.alpha) * share }
}

fn color(usvg::Color { red, green, blue }: usvg::Color, alpha: f64) -> Color {
    Color { rgb: DVec3::new(red.into(), green.into(), blue.into()) / 255.0, alpha }
}
