//! The camera's lens, and what each object tells it.

use manimgx_engine::glam::DVec3;
use manimgx_engine::space::{Anchor, Finish, Fog, Lens, Light, Material, Source};
use numpy::PyArray2;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::stage::{Node, PyLens, Vector, points_array, with_body};

/// Its kind, colour, intensity, position, direction, reach, angles, and whether it casts shadows.
type GivenLight = (String, Vector, f64, Vector, Vector, f64, [f64; 2], bool);

fn light((kind, color, intensity, Vector(position), Vector(direction), reach, angles, shadows): GivenLight) -> Light {
    let source = match &*kind {
        "sun" => Source::Sun { direction, shadows },
        "point" => Source::Point { position, reach },
        "spot" => Source::Spot { position, reach, direction, angles },
        _ => Source::Ambient,
    };
    Light { source, color: color.0, intensity }
}

/// `settings` are phi, theta, the focal distance, gamma and the zoom.
#[pyfunction]
fn lens(
    center: Vector,
    settings: [f64; 5],
    light_source: Option<Vector>,
    lights: Vec<GivenLight>,
    fog: Option<(Vector, f64, f64)>,
) -> PyResult<PyLens> {
    let [phi, theta, focal_distance, gamma, zoom] = settings;
    if !(phi + theta + gamma + zoom + center.0.element_sum()).is_finite() {
        return Err(PyValueError::new_err("the camera's angles, zoom and centre must be finite numbers"));
    }
    if focal_distance.is_nan() || focal_distance <= 0.0 {
        return Err(PyValueError::new_err(format!(
            "the camera's focal_distance must be above 0, not {focal_distance}"
        )));
    }
    if lights.len() > Lens::MOST_LIGHTS {
        return Err(PyValueError::new_err(format!("a scene may have at most {} lights", Lens::MOST_LIGHTS)));
    }
    Ok(PyLens(Lens {
        center: center.0,
        phi,
        theta,
        gamma,
        focal_distance,
        zoom,
        light_source: light_source.map(|source| source.0),
        lights: lights.into_iter().map(light).collect(),
        fog: fog.map(|(color, start, end)| Fog { color: color.0, start, end }),
    }))
}

/// The rows of the matrix that turns the scene into view space.
#[pyfunction]
fn rotation(py: Python<'_>, phi: f64, theta: f64, gamma: f64) -> Bound<'_, PyArray2<f64>> {
    let turn = Lens { phi, theta, gamma, ..Lens::default() }.to_view().matrix3;
    points_array(py, &turn.transpose().to_cols_array_2d().map(DVec3::from))
}

/// It touches only those that change, since a change takes an object out of its tween for an instant.
fn refinish(nodes: &[Bound<'_, Node>], change: impl Fn(&mut Finish)) {
    for node in nodes {
        with_body(node, |body| {
            let mut finish = body.look().style.finish.clone();
            change(&mut finish);
            if finish != body.look().style.finish {
                body.style_mut().finish = finish;
            }
        });
    }
}

/// `to` is "scene", "frame", a group's number, or a point.
#[pyfunction]
fn anchor(nodes: Vec<Bound<'_, Node>>, to: &Bound<'_, PyAny>) -> PyResult<()> {
    let anchor = if let Ok(name) = to.extract::<String>() {
        if name == "frame" { Anchor::Frame } else { Anchor::Scene }
    } else if let Ok(group) = to.extract() {
        Anchor::Group(group)
    } else {
        Anchor::Point(to.extract::<Vector>()?.0)
    };
    refinish(&nodes, |finish| finish.anchor = anchor);
    Ok(())
}

#[pyfunction]
fn set_material(nodes: Vec<Bound<'_, Node>>, metallic: f32, roughness: f32, glow: f32, tones: u8) {
    let material = Some(Material { metallic, roughness, glow, tones });
    refinish(&nodes, |finish| (finish.material, finish.shaded) = (material, true));
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(lens, module)?)?;
    module.add_function(wrap_pyfunction!(rotation, module)?)?;
    module.add_function(wrap_pyfunction!(anchor, module)?)?;
    module.add_function(wrap_pyfunction!(set_material, module)?)
}
