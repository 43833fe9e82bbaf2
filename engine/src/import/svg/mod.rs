//! SVG files become paths with a style each.
//!
//! usvg resolves styles, references and units. What a Manim path cannot say is then made part of
//! its geometry: even-odd fills, clips and dashes. The rest is named in [`Drawing::lost`].
//! Nothing outside the file is ever read.

mod clip;
mod extent;
mod paint;
mod source;
mod style;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::ops::Range;

use glam::{DAffine3, DVec3};
use kurbo::{Affine, BezPath, Shape as _};
use usvg::tiny_skia_path::PathSegment;

pub use self::extent::MOST_BYTES;
use super::boolean::{self, NotFinite};
use super::curves;
use crate::geometry::{Figure, Shape, Topology};
use crate::paint::Style;

/// A stroke with more dashes than this is drawn whole.
const MOST_DASHES: f64 = 20_000.0;

#[derive(Debug, thiserror::Error)]
pub enum SvgError {
    #[error("it is not well-formed XML: {0}")]
    Xml(#[from] roxmltree::Error),
    #[error("its outermost element is <{0}>, not <svg>")]
    NotSvg(String),
    #[error("its elements, with those that they refer to, nest more than {} deep", extent::DEEPEST)]
    TooDeep,
    #[error("it has more than {} elements, counting each that <use> or a marker repeats", extent::MOST_ELEMENTS)]
    TooMany,
    #[error("it holds more than {} MB, counting all that <use> and entities repeat", MOST_BYTES >> 20)]
    TooLong,
    #[error("{0}")]
    Unresolved(#[from] usvg::Error),
    #[error("{0}")]
    PathData(#[from] kurbo::SvgParseError),
    #[error(transparent)]
    NotFinite(#[from] NotFinite),
}

#[derive(Debug, Default)]
pub struct Drawing {
    /// In the order of painting and in the file's user units, with y up. A stroke's width is in those units too.
    pub parts: Vec<(Figure, Style)>,
    /// The parts within each element that has an id.
    pub named: Vec<(String, Range<usize>)>,
    /// The kinds of thing in the file that are left out or simplified.
    pub lost: BTreeSet<&'static str>,
}

/// `defaults` are presentation attributes, such as `("fill", "#ff0000")`, for where the file has none.
pub fn read(text: &str, defaults: &[(String, String)]) -> Result<Drawing, SvgError> {
    let mut drawing = Drawing::default();
    let text = source::prepare(text, defaults, &mut drawing.lost)?;
    let image_href_resolver =
        usvg::ImageHrefResolver { resolve_data: Box::new(|_, _, _| None), resolve_string: Box::new(|_, _| None) };
    let tree = usvg::Tree::from_str(&text, &usvg::Options { image_href_resolver, ..Default::default() })?;
    drawing.add_group(tree.root(), Surroundings { transform: Affine::FLIP_Y, opacity: 1.0, clip: None })?;
    Ok(drawing)
}

/// The points of a `d` attribute, with y as written.
pub fn path_points(data: &str) -> Result<Vec<DVec3>, SvgError> {
    Ok(curves::points(BezPath::from_svg(data)?.segments()))
}

/// What an element takes from the groups around it.
#[derive(Clone, Copy)]
struct Surroundings<'a> {
    transform: Affine,
    opacity: f64,
    clip: Option<&'a BezPath>,
}

impl Drawing {
    fn add_group(&mut self, group: &usvg::Group, outer: Surroundings) -> Result<(), SvgError> {
        self.lost.extend(group.mask().map(|_| "masks"));
        self.lost.extend(group.filters().first().map(|_| "filters"));
        let transform = outer.transform * affine(group.transform());
        let clip = group.clip_path().map(|path| clip::region(path, transform, outer.clip)).transpose()?;
        let opacity = outer.opacity * f64::from(group.opacity().get());
        let inner = Surroundings { transform, opacity, clip: clip.as_ref().or(outer.clip) };
        for node in group.children() {
            let first = self.parts.len();
            match node {
                usvg::Node::Group(group) => self.add_group(group, inner)?,
                usvg::Node::Path(path) => self.add_path(path, inner)?,
                usvg::Node::Image(_) | usvg::Node::Text(_) => {}
            }
            if !node.id().is_empty() {
                self.named.push((node.id().into(), first..self.parts.len()));
            }
        }
        Ok(())
    }

    fn add_path(&mut self, path: &usvg::Path, around: Surroundings) -> Result<(), SvgError> {
        let mut outline = filled_outline(path)?;
        if let Some((stroke, pattern)) = path.stroke().and_then(|stroke| Some((stroke, stroke.dasharray()?))) {
            let pattern: Vec<f64> = pattern.iter().copied().map(f64::from).collect();
            let dashes = outline.perimeter(1e-3) / pattern.iter().sum::<f64>() * pattern.len() as f64 / 2.0;
            if path.fill().is_none() && dashes < MOST_DASHES {
                outline = kurbo::dash(outline.iter(), stroke.dashoffset().into(), &pattern).collect();
            } else {
                self.lost.insert("dashes that are very fine or around a fill");
            }
        }
        let cut = match around.clip {
            Some(region) => clip::cut(&(around.transform * &outline), region, path.fill().is_some())?,
            None => None,
        };
        // Left under its matrix, a path that the file uses many times is stored once.
        let (points, matrix) = match cut {
            Some(points) => (points, DAffine3::IDENTITY),
            None => (curves::points(outline.segments()), lift(around.transform)),
        };
        let figure = Figure::placed(Shape::new(Topology::Path, points), matrix);
        let style = paint::style(path, around, figure.loose_bounds(), &mut self.lost);
        self.parts.push((figure, style));
        Ok(())
    }
}

/// The path as written, unless the non-zero rule would fill it otherwise than its own rule does.
fn filled_outline(path: &usvg::Path) -> Result<BezPath, NotFinite> {
    let point = |p: usvg::tiny_skia_path::Point| kurbo::Point::new(p.x.into(), p.y.into());
    let element = |segment| match segment {
        PathSegment::MoveTo(to) => kurbo::PathEl::MoveTo(point(to)),
        PathSegment::LineTo(to) => kurbo::PathEl::LineTo(point(to)),
        PathSegment::QuadTo(handle, to) => kurbo::PathEl::QuadTo(point(handle), point(to)),
        PathSegment::CubicTo(first, second, to) => kurbo::PathEl::CurveTo(point(first), point(second), point(to)),
        PathSegment::Close => kurbo::PathEl::ClosePath,
    };
    let outline: BezPath = path.data().segments().map(element).collect();
    if path.fill().is_some_and(|fill| fill.rule() == usvg::FillRule::EvenOdd) {
        let region = closed(&outline);
        if !boolean::select(&region, |winding| winding != 0 && winding % 2 == 0)?.is_empty() {
            return boolean::select(&region, |winding| winding % 2 != 0);
        }
    }
    Ok(outline)
}

fn closed(outline: &BezPath) -> BezPath {
    curves::region(&curves::points(outline.segments()))
}

fn affine(transform: usvg::Transform) -> Affine {
    let usvg::Transform { sx, kx, ky, sy, tx, ty } = transform;
    Affine::new([sx, ky, kx, sy, tx, ty].map(f64::from))
}

fn lift(transform: Affine) -> DAffine3 {
    let [a, b, c, d, x, y] = transform.as_coeffs();
    DAffine3::from_cols_array(&[a, b, 0.0, c, d, 0.0, 0.0, 0.0, 1.0, x, y, 0.0])
}
