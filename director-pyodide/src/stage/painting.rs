//! Reading and changing how families are painted. Layers are numbered as in [`Layer::ALL`].

use std::sync::Arc;

use manimgx_engine::glam::{DMat3, DVec3};
use manimgx_engine::paint::{Cap, Color, Joint, Paint, Resampling, Style, Texture};
use manimgx_engine::stage::{Brush, Layer};
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt};

use super::convert::{Rgba, Vector, numbers, rgba, vector_array};
use super::export;
use super::family::{Member, each, family_with_points};
use super::node::{PyImage, with_body};

type Channels = (f64, f64, f64, f64);

/// One number or several.
struct Opacities(Vec<f64>);

impl FromPyObject<'_, '_> for Opacities {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let is_number = value.is_instance_of::<PyFloat>() || value.is_instance_of::<PyInt>();
        Ok(Self(if is_number { vec![value.extract()?] } else { numbers(&value)?.0 }))
    }
}

/// Changes styles, which members that shared one go on sharing. `change` is also given the sheen.
fn restyle(node: &Member<'_>, family: bool, change: impl Fn(&mut Style, f64)) -> PyResult<()> {
    let mut last: Option<(Arc<Style>, f64, Arc<Style>)> = None;
    let mut restyled = |member: &Member<'_>| {
        with_body(member, |body| {
            let (old, sheen) = (body.look().style.clone(), body.sheen);
            let known = last.take().filter(|(before, its_sheen, _)| *before == old && *its_sheen == sheen);
            let (.., new) = last.insert(known.unwrap_or_else(|| {
                let mut new = Style::clone(&old);
                change(&mut new, sheen);
                (old, sheen, Arc::new(new))
            }));
            body.set_style(new.clone());
        });
    };
    if family {
        return each(node, restyled);
    }
    restyled(node);
    Ok(())
}

fn brush(colors: Option<Vec<Rgba>>, opacities: Option<Opacities>, width: Option<f64>) -> Brush {
    Brush {
        colors: colors.into_iter().flatten().map(|color| color.0.rgb).collect(),
        opacities: opacities.map(|opacities| opacities.0).unwrap_or_default(),
        width,
    }
}

/// Paints the layers from `first` to `last`.
#[pyfunction]
fn paint(
    node: &Member<'_>,
    first: usize,
    last: usize,
    colors: Option<Vec<Rgba>>,
    opacities: Option<Opacities>,
    width: Option<f64>,
    family: bool,
) -> PyResult<()> {
    let brush = brush(colors, opacities, width);
    restyle(node, family, |style, sheen| {
        Layer::ALL[first..=last].iter().for_each(|&layer| brush.apply(style, layer, sheen))
    })
}

/// Makes a node a VMobject, with its first fill and stroke.
#[pyfunction]
fn dress(
    node: &Member<'_>,
    fill: Vec<Rgba>,
    fill_opacity: Option<Opacities>,
    stroke: Vec<Rgba>,
    stroke_opacity: Option<Opacities>,
    width: Option<f64>,
) {
    node.borrow_mut().is_vector = true;
    with_body(node, |body| {
        let (mut style, sheen) = (Style::default(), body.sheen);
        brush(Some(fill), fill_opacity, None).apply(&mut style, Layer::Fill, sheen);
        brush(Some(stroke), stroke_opacity, width).apply(&mut style, Layer::Stroke, sheen);
        body.set_style(Arc::new(style));
    });
}

/// Multiplies every opacity.
#[pyfunction]
fn fade(node: &Member<'_>, factor: f64, family: bool) -> PyResult<()> {
    restyle(node, family, |style, _| {
        for layer in Layer::ALL {
            let paint = layer.of_mut(style);
            let faded = |stop: &Color| stop.with_alpha(stop.alpha * factor);
            *paint = match &*paint {
                Paint::Solid(color) => Paint::Solid(faded(color)),
                several => several.with_stops(several.stops().iter().map(faded)),
            };
        }
    })
}

#[pyfunction]
fn scale_strokes(node: &Member<'_>, factor: f64) -> PyResult<()> {
    restyle(node, true, |style, _| {
        style.stroke.width *= factor;
        style.back_stroke.width *= factor;
    })
}

/// Joints and caps are numbered as Manim's enums are.
#[pyfunction]
fn set_ends(node: &Member<'_>, joint: Option<u8>, cap: Option<u8>) -> PyResult<()> {
    restyle(node, false, |style, _| {
        style.joint =
            joint.map_or(style.joint, |joint| [Joint::Miter, Joint::Round, Joint::Bevel][usize::from(joint % 3)]);
        style.cap = cap.map_or(style.cap, |cap| [Cap::Butt, Cap::Round, Cap::Butt, Cap::Square][usize::from(cap % 4)]);
    })
}

#[pyfunction]
fn set_shaded(node: &Member<'_>, shaded: bool, family: bool) -> PyResult<()> {
    restyle(node, family, |style, _| style.finish.shaded = shaded)
}

#[pyfunction]
fn is_shaded(node: &Member<'_>) -> bool {
    with_body(node, |body| body.look().style.finish.shaded)
}

#[pyfunction]
fn set_gradient_direction(node: &Member<'_>, direction: Vector, family: bool) -> PyResult<()> {
    restyle(node, family, |style, _| style.gradient_direction = direction.0)
}

#[pyfunction]
fn rotate_gradients(node: &Member<'_>, angle: f64, axis: Vector, family: bool) -> PyResult<()> {
    let turn = DMat3::from_axis_angle(axis.0.normalize_or(DVec3::Z), angle);
    each(node, |member| {
        if family || member.is(node) {
            with_body(member, |body| body.turn_gradients(turn));
        }
    })
}

#[pyfunction]
fn gradient_direction<'py>(node: &Member<'py>) -> Bound<'py, PyArray1<f64>> {
    vector_array(node.py(), with_body(node, |body| body.look().style.gradient_direction))
}

#[pyfunction]
fn stops(node: &Member<'_>, layer: usize) -> Vec<Channels> {
    with_body(node, |body| {
        Layer::ALL[layer].of(&body.look().style).stops().iter().map(|&stop| rgba(stop).into()).collect()
    })
}

#[pyfunction]
fn stroke_width(node: &Member<'_>, background: bool) -> f64 {
    with_body(node, |body| {
        let style = &body.look().style;
        if background { style.back_stroke.width } else { style.stroke.width }
    })
}

/// Gives `node` the paint of `from` mixed with `to`'s.
#[pyfunction]
fn mix_style(node: &Member<'_>, from: &Member<'_>, to: &Member<'_>, t: f64, family: bool) -> PyResult<()> {
    let [(from, from_sheen), (to, to_sheen)] =
        [from, to].map(|end| with_body(end, |body| (body.look().style.clone(), body.sheen)));
    let mixed = if t == 1.0 { Style::clone(&to) } else { from.mix(&to, t) };
    with_body(node, |body| body.sheen = from_sheen + (to_sheen - from_sheen) * t);
    restyle(node, family, |style, _| {
        *style = Style { joint: style.joint, cap: style.cap, finish: style.finish.clone(), ..mixed.clone() };
    })
}

/// Fills and strokes the members with points, from first to last, along a gradient.
#[pyfunction]
fn paint_in_turn(node: &Member<'_>, colors: Vec<Rgba>) -> PyResult<()> {
    let members = family_with_points(node)?;
    let Some(last) = colors.len().checked_sub(1) else { return Ok(()) };
    for (index, member) in members.iter().enumerate() {
        let place = (index * last) as f64 / (members.len() - 1).max(1) as f64;
        let color = colors[place as usize].0.mix(colors[(place as usize + 1).min(last)].0, place.fract());
        paint(member, 0, 1, Some(vec![Rgba(color)]), None, None, false)?;
    }
    Ok(())
}

/// Turns each member into the outline that is drawn before it is filled.
#[pyfunction]
fn outline(node: &Member<'_>, color: Option<Vec<Rgba>>, width: f64) -> PyResult<()> {
    let given = color.map(|color| brush(Some(color), None, Some(width)));
    restyle(node, true, |style, sheen| {
        let filled = style.fill.stretched(0, 1).alpha > 0.0;
        let layer = if style.stroke.width <= 0.0 && filled { Layer::Fill } else { Layer::Stroke };
        let own = brush(Some(vec![Rgba(layer.of(style).stretched(0, 1))]), None, Some(width));
        given.as_ref().unwrap_or(&own).apply(style, Layer::Stroke, sheen);
        brush(None, Some(Opacities(vec![0.0])), None).apply(style, Layer::Fill, sheen);
    })
}

/// `resampling` is numbered as in PIL: 0 nearest, 2 linear, 3 cubic.
#[pyfunction]
fn set_texture(node: &Member<'_>, image: Option<&PyImage>, resampling: u8) {
    let resampling = match resampling {
        0 => Resampling::Nearest,
        2 => Resampling::Linear,
        _ => Resampling::Cubic,
    };
    with_body(node, |body| body.set_texture(image.map(|image| Texture::Image(image.0.clone(), resampling))));
}

#[pyfunction]
fn show_inset(node: &Member<'_>, index: u32) {
    with_body(node, |body| body.set_texture(Some(Texture::Inset(index))));
}

#[pyfunction]
fn mix_colors(from: Rgba, to: Rgba, t: f64) -> Channels {
    rgba(from.0.mix(to.0, t)).into()
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    export!(
        module,
        paint,
        dress,
        fade,
        scale_strokes,
        set_ends,
        set_shaded,
        is_shaded,
        set_gradient_direction,
        rotate_gradients,
        gradient_direction,
        stops,
        stroke_width,
        mix_style,
        paint_in_turn,
        outline,
        set_texture,
        show_inset,
        mix_colors,
    )
}
