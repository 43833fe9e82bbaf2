//! Reads glyphs, shapes and labels off Typst's frames.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use glam::{DAffine2, DVec2, DVec3, dvec2};
use rustc_hash::FxHashMap;
use typst::introspection::{Location, Tag};
use typst::layout::{Frame, FrameItem, Point, Transform};
use typst::syntax::Span;
use typst::text::{FontInstance, TextItem};
use typst::visualize::{self, Curve, CurveItem, FixedStroke, Geometry, Paint};
use typst_layout::PagedDocument;

use super::Rgba;
use crate::geometry::{Shape, Topology, cubic};

/// A source, typeset. Lengths are in points, and y points up.
#[derive(Debug, Default)]
pub struct Layout {
    /// Glyphs and rules: for LaTeX in the order that TeX ships them out, for Typst in its own.
    pub ink: Vec<Ink>,
    /// Every label in a Typst source, even one on something without ink.
    pub labels: BTreeSet<String>,
    /// Characters that no font has. They leave no ink; add a font and try again.
    pub missing: BTreeSet<char>,
    pub warnings: Vec<String>,
}

/// A glyph, a rule or a drawn shape.
#[derive(Clone, Debug)]
pub struct Ink {
    /// A glyph's outline is in ems, and every use of the glyph shares it.
    pub outline: Arc<Shape>,
    pub matrix: DAffine2,
    pub fill: Option<Rgba>,
    /// A colour and a width.
    pub stroke: Option<(Rgba, f64)>,
    /// The characters of a LaTeX source that made it. For a macro's own ink, that is the macro's name.
    pub place: Range<usize>,
    /// The Typst labels around it.
    pub labels: Vec<String>,
    pub(super) span: Span,
}

pub struct Outlines {
    glyphs: FxHashMap<(FontInstance, u16), Option<Arc<Shape>>>,
    square: Arc<Shape>,
}

impl Default for Outlines {
    fn default() -> Self {
        // Manim's rectangles start at the upper right.
        let corners =
            [(1.0, 0.5), (0.0, 0.5), (0.0, -0.5), (1.0, -0.5), (1.0, 0.5)].map(|(x, y)| DVec3::new(x, y, 0.0));
        let sides: Vec<DVec3> = corners.windows(2).flat_map(|side| cubic::line(side[0], side[1])).collect();
        Self { glyphs: FxHashMap::default(), square: Shape::new(Topology::Path, sides) }
    }
}

impl Outlines {
    /// The outline of every rule: a unit square, with the middle of its left side at the origin.
    pub fn square(&self) -> &Arc<Shape> {
        &self.square
    }

    fn glyph(&mut self, font: &FontInstance, id: u16) -> Option<Arc<Shape>> {
        let trace = || {
            // In TeX's faces a glyph is only a box, and its outline is as far again into the font.
            let boxes =
                if font.font().info().family.starts_with("Formula ") { font.ttf().number_of_glyphs() / 2 } else { 0 };
            crate::text::trace(font.ttf(), id + boxes, false)
        };
        self.glyphs.entry((font.clone(), id)).or_insert_with(trace).clone()
    }
}

/// Reads the pages, each set below the last.
pub fn read(document: &PagedDocument, outlines: &mut Outlines) -> Layout {
    let mut reader = Reader { outlines, layout: Layout::default(), open: Vec::new() };
    let mut matrix = DAffine2::from_scale(dvec2(1.0, -1.0));
    for page in document.pages() {
        reader.frame(&page.frame, matrix);
        matrix.translation.y -= page.frame.height().to_pt();
    }
    reader.layout
}

struct Reader<'a> {
    outlines: &'a mut Outlines,
    layout: Layout,
    /// The labelled elements that have begun and not ended.
    open: Vec<(Location, String)>,
}

impl Reader<'_> {
    fn frame(&mut self, frame: &Frame, matrix: DAffine2) {
        for (position, item) in frame.items() {
            let matrix = matrix * DAffine2::from_translation(vector(*position));
            match item {
                FrameItem::Group(group) => {
                    if group.clip.is_some() {
                        self.warn("clipping is not applied");
                    }
                    self.frame(&group.frame, matrix * affine(group.transform));
                }
                FrameItem::Text(text) => self.text(text, matrix),
                FrameItem::Shape(shape, span) => self.shape(shape, *span, matrix),
                FrameItem::Image(..) => self.warn("images are left out: use ImageMobject or SVGMobject"),
                FrameItem::Link(..) => {}
                FrameItem::Tag(tag @ Tag::Start(element, _)) => {
                    if let Some(label) = element.label() {
                        let name = label.resolve().as_str().to_owned();
                        self.layout.labels.insert(name.clone());
                        self.open.push((tag.location(), name));
                    }
                }
                FrameItem::Tag(end) => self.open.retain(|(location, _)| *location != end.location()),
            }
        }
    }

    fn text(&mut self, text: &TextItem, matrix: DAffine2) {
        let size = text.size.to_pt();
        let matrix = matrix * DAffine2::from_scale(dvec2(size, -size));
        let first = self.layout.ink.len();
        let mut pen = DVec2::ZERO;
        for glyph in &text.glyphs {
            let at = pen + dvec2(glyph.x_offset.get(), glyph.y_offset.get());
            pen += dvec2(glyph.x_advance.get(), glyph.y_advance.get());
            if glyph.id == 0 {
                let characters = text.text.get(glyph.range()).unwrap_or(&text.text).chars();
                self.layout.missing.extend(characters.filter(|character| !character.is_whitespace()));
            } else if let Some(outline) = self.outlines.glyph(&text.font, glyph.id) {
                let matrix = matrix * DAffine2::from_translation(at);
                self.push(outline, matrix, Some(&text.fill), text.stroke.as_ref(), glyph.span.0);
            }
        }
        // Typst builds a tall delimiter from the bottom, and TeX from the top.
        if pen.y > 0.0 {
            self.layout.ink[first..].reverse();
        }
    }

    fn shape(&mut self, shape: &visualize::Shape, span: Span, matrix: DAffine2) {
        let points = match &shape.geometry {
            Geometry::Line(end) => cubic::line(DVec3::ZERO, vector(*end).extend(0.0)).to_vec(),
            Geometry::Rect(size) => trace(&Curve::rect(*size)),
            Geometry::Curve(curve) => trace(curve),
        };
        if shape.stroke.as_ref().is_some_and(|stroke| stroke.dash.is_some()) {
            self.warn("dashed strokes are drawn solid");
        }
        if shape.fill.is_some() && shape.fill_rule == visualize::FillRule::EvenOdd {
            self.warn("shapes are filled by the non-zero rule");
        }
        if !points.is_empty() && (shape.fill.is_some() || shape.stroke.is_some()) {
            self.push(Shape::new(Topology::Path, points), matrix, shape.fill.as_ref(), shape.stroke.as_ref(), span);
        }
    }

    fn push(
        &mut self,
        outline: Arc<Shape>,
        matrix: DAffine2,
        fill: Option<&Paint>,
        stroke: Option<&FixedStroke>,
        span: Span,
    ) {
        let fill = fill.map(|paint| self.color(paint));
        let stroke = stroke.map(|stroke| (self.color(&stroke.paint), stroke.thickness.to_pt()));
        let labels = self.open.iter().map(|(_, name)| name.clone()).collect();
        self.layout.ink.push(Ink { outline, matrix, fill, stroke, place: 0..0, labels, span });
    }

    fn color(&mut self, paint: &Paint) -> Rgba {
        let Paint::Solid(color) = paint else {
            self.warn("gradients and tilings are drawn in the mobject's colour: use set_color_by_gradient");
            return [0, 0, 0, 255];
        };
        visualize::Color::from(color.to_rgb()).to_vec4_u8()
    }

    fn warn(&mut self, warning: &str) {
        if !self.layout.warnings.iter().any(|known| known == warning) {
            self.layout.warnings.push(warning.into());
        }
    }
}

fn vector(point: Point) -> DVec2 {
    dvec2(point.x.to_pt(), point.y.to_pt())
}

fn affine(Transform { sx, ky, kx, sy, tx, ty }: Transform) -> DAffine2 {
    DAffine2::from_cols_array(&[sx.get(), ky.get(), kx.get(), sy.get(), tx.to_pt(), ty.to_pt()])
}

fn trace(curve: &Curve) -> Vec<DVec3> {
    let lift = |point: &Point| vector(*point).extend(0.0);
    let (mut start, mut at, mut points) = (DVec3::ZERO, DVec3::ZERO, Vec::new());
    for item in &curve.0 {
        let piece = match item {
            CurveItem::Move(point) => {
                (start, at) = (lift(point), lift(point));
                continue;
            }
            CurveItem::Close if at == start => continue,
            CurveItem::Close => cubic::line(at, start),
            CurveItem::Line(end) => cubic::line(at, lift(end)),
            CurveItem::Cubic(first, second, end) => [at, lift(first), lift(second), lift(end)],
        };
        at = piece[3];
        points.extend(piece);
    }
    points
}
