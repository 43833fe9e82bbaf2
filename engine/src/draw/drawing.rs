//! One object, ready for the kernels: its shapes, band by band, each with its ink.

use std::cell::Cell;
use std::ops::Range;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::budget::Meter;
use super::ink::Ink;
use super::outline::{Bands, Path, Pen, Segment, Stroker, TOLERANCE, interior};
use super::prefetch::prefetch;
use super::view::View;
use super::{BLOCK, Rect};
use crate::frame::Look;
use crate::geometry::{Figure, Placed, Topology, cubic};
use crate::paint::{Color, Joint, Paint, Stroke, Style};
use crate::space::Mesh;

/// What of one shape lies in one band. Its segments are filled by non-zero winding.
#[derive(Clone, Debug)]
pub struct Piece {
    pub band: u16,
    /// The columns of pixels that it spans.
    pub columns: Range<u16>,
    /// A fill may tile the plane with its neighbours, where a stroke is likelier to cross them.
    pub is_fill: bool,
    pub segments: Range<u32>,
    pub ink: Ink,
    /// Blocks that it covers with opaque ink, in as many rows from the top as `opaque_rows` says.
    opaque: Range<u16>,
    opaque_rows: u8,
}

impl Piece {
    /// The blocks of its band that it spans.
    #[inline]
    pub fn blocks(&self) -> Range<usize> {
        usize::from(self.columns.start) / BLOCK as usize..usize::from(self.columns.end).div_ceil(BLOCK as usize)
    }

    /// The columns of 4×4 cells that its segments can fall in. Those on its right side fall beyond it.
    #[inline]
    pub fn cells(&self) -> Range<usize> {
        usize::from(self.columns.start) / 4..usize::from(self.columns.end) / 4 + 1
    }

    /// Blocks of its band in which nothing behind it shows, in a picture `height` pixels high.
    #[inline]
    pub fn hides(&self, height: u32) -> Range<usize> {
        let rows = (height - u32::from(self.band) * BLOCK).min(BLOCK);
        if u32::from(self.opaque_rows) < rows { 0..0 } else { self.opaque.start.into()..self.opaque.end.into() }
    }
}

#[derive(Default)]
pub struct Drawing {
    /// Within a band, from back to front.
    pub pieces: Vec<Piece>,
    segments: Vec<Segment>,
}

/// Buffers that outlive a drawing, so that a frame allocates next to nothing.
#[derive(Default)]
struct Tools {
    points: Vec<DVec3>,
    polygon: Vec<DVec2>,
    path: Path,
    stroker: Stroker,
    bands: Bands,
}

thread_local!(static TOOLS: Cell<Option<Box<Tools>>> = const { Cell::new(None) });

impl Drawing {
    #[inline]
    pub fn segments(&self, piece: &Piece) -> &[Segment] {
        &self.segments[piece.segments.start as usize..piece.segments.end as usize]
    }

    /// Whether drawing it again costs far more than new buffers do.
    pub fn is_long(&self) -> bool {
        self.segments.len() >= 128
    }

    /// Whether both have a piece at `index`, and the two are sure to give the same pixels.
    pub fn shares_piece(&self, other: &Self, index: usize) -> bool {
        self.pieces.get(index).zip(other.pieces.get(index)).is_some_and(|(own, theirs)| {
            matches!((&own.ink, &theirs.ink), (Ink::Solid(a), Ink::Solid(b)) if a == b)
                && (own.band, own.is_fill) == (theirs.band, theirs.is_fill)
                && self.segments(own) == other.segments(theirs)
        })
    }

    pub fn prefetch(&self) {
        prefetch(&self.pieces[..]);
        prefetch(&self.segments[..]);
    }

    pub fn prefetch_pieces(&self) {
        prefetch(&self.pieces[..]);
    }

    pub fn clear(&mut self) {
        self.pieces.clear();
        self.segments.clear();
    }

    pub fn add_rectangle(&mut self, area: Rect, color: Color, meter: &mut Meter) {
        let (min, max) = (area.min.as_dvec2(), area.max.as_dvec2());
        self.add_with(meter, |drawing, Tools { bands, .. }, meter| {
            bands.aim(area, DVec2::ONE);
            drawing.add_polygon(bands, &[min, min.with_x(max.x), max, max.with_x(min.x)], Ink::solid(color), meter)
        });
    }

    /// `texture` is the ink of a picture that has one.
    pub fn add_look(&mut self, look: &Look, texture: Option<Ink>, view: &View, meter: &mut Meter) {
        let style = &*look.style;
        let reach = || pen(&style.stroke, style, view).reach().max(pen(&style.back_stroke, style, view).reach());
        let stops = style.fill.stops().len() + style.stroke.paint.stops().len() + style.back_stroke.paint.stops().len();
        let is_out = || !starts_within(&look.figure, view) && view.misses(look.figure.loose_bounds(), reach());
        if !meter.spend(stops as u64 / 8) || !style.is_visible() || is_out() {
            return;
        }
        self.add_with(meter, |drawing, tools, meter| {
            if !meter.spend(look.figure.base.shape.points().len() as u64 / 4) {
                return false;
            }
            look.figure.write_points(&mut tools.points);
            tools.bands.aim(view.area, view.squeeze);
            match look.figure.topology() {
                Topology::Path => drawing.add_path(tools, style, view, meter),
                Topology::Dots => drawing.add_dots(tools, look, view, meter),
                Topology::Picture => {
                    let plain = || look.texture.is_none().then(|| Ink::solid(style.fill.stretched(0, 1)));
                    let (&[a, b, c, d], Some(ink)) = (&tools.points[..], texture.clone().or_else(plain)) else {
                        return true;
                    };
                    drawing.add_polygon(&mut tools.bands, &[a, b, d, c].map(|corner| view.project(corner)), ink, meter)
                }
                Topology::Mesh(mesh) => drawing.add_faces(tools, mesh, look, view, meter),
            }
        });
    }

    /// Like every `add_` below, `add` returns false if it had to stop short. The frame is then refused.
    #[inline(always)]
    fn add_with(&mut self, meter: &mut Meter, add: impl FnOnce(&mut Self, &mut Tools, &mut Meter) -> bool) {
        let mut tools = TOOLS.take().unwrap_or_default();
        if add(self, &mut tools, meter) {
            TOOLS.set(Some(tools));
        } else {
            meter.exhaust();
            *self = Self::default();
        }
    }

    fn add_path(&mut self, tools: &mut Tools, style: &Style, view: &View, meter: &mut Meter) -> bool {
        tools.path.project(&tools.points, view);
        (!style.back_stroke.is_visible() || self.add_stroke(tools, &style.back_stroke, style, view, meter))
            && (!style.fill.is_visible() || self.add_fill(tools, style, view, meter))
            && (!style.stroke.is_visible() || self.add_stroke(tools, &style.stroke, style, view, meter))
    }

    fn add_fill(&mut self, tools: &mut Tools, style: &Style, view: &View, meter: &mut Meter) -> bool {
        tools.path.fill(&view.window(0.0), &mut tools.polygon, |polygon| tools.bands.add(polygon, meter))
            && self.finish(&mut tools.bands, true, || path_ink(&style.fill, style, &tools.path, view), meter)
    }

    fn add_stroke(
        &mut self,
        tools: &mut Tools,
        stroke: &Stroke,
        style: &Style,
        view: &View,
        meter: &mut Meter,
    ) -> bool {
        let Tools { path, stroker, bands, .. } = tools;
        let pen = pen(stroke, style, view);
        let window = view.window(pen.reach());
        stroker.set_pen(pen);
        path.subpaths()
            .all(|(curves, closed)| stroker.stroke(curves, closed, &window, |polygon| bands.add(polygon, meter)))
            && self.finish(bands, false, || path_ink(&stroke.paint, style, path, view), meter)
    }

    fn add_dots(&mut self, tools: &mut Tools, look: &Look, view: &View, meter: &mut Meter) -> bool {
        let radius = pen(&look.style.stroke, &look.style, view).radius;
        let (disk, window) = (disk(radius), view.window(radius));
        let count = look.figure.base.shape.points().len();
        meter.spend(disk.len() as u64)
            && look.figure.shown.of(count).zip(&tools.points).all(|(index, &point)| {
                let (center, color) = (view.project(point), look.style.fill.stretched(index, count));
                if !(radius > 0.0 && color.alpha > 0.0 && window.holds(center) && center.is_finite()) {
                    return true;
                }
                tools.polygon.clear();
                tools.polygon.extend(disk.iter().map(|&spoke| center + spoke));
                tools.bands.add(&tools.polygon, meter)
                    && self.finish(&mut tools.bands, false, || Ink::solid(color), meter)
            })
    }

    /// A view with no depth shows a mesh's faces one over another, as it would so many paths.
    fn add_faces(&mut self, tools: &mut Tools, mesh: &Mesh, look: &Look, view: &View, meter: &mut Meter) -> bool {
        let (points, count, mut outline) = (std::mem::take(&mut tools.points), mesh.face_count(), Vec::new());
        let mut style = Style { back_stroke: Stroke::NONE, ..Style::clone(&look.style) };
        (style.joint, style.stroke.width) = (Joint::Bevel, mesh.lattice.map_or(0.0, |_| style.stroke.width));
        look.figure.shown.of(count).all(|face| {
            mesh.write_outline(face, &points, &mut outline);
            let corner = mesh.triangles.get(face).filter(|_| mesh.colors_vertices);
            let (place, places) = corner.map_or((face, count), |corners| (corners[0] as usize, points.len()));
            style.fill = Paint::Solid(look.style.fill.stretched(place, places));
            style.stroke.paint = Paint::Solid(look.style.stroke.paint.stretched(face, count));
            let sides = outline.iter().zip(outline.iter().cycle().skip(1));
            tools.points.clear();
            tools.points.extend(sides.flat_map(|(&from, &to)| cubic::line(from, to)));
            let is_finite = outline.iter().all(|point| point.is_finite());
            meter.spend(outline.len() as u64) && (!is_finite || self.add_path(tools, &style, view, meter))
        })
    }

    fn add_polygon(&mut self, bands: &mut Bands, polygon: &[DVec2], ink: Ink, meter: &mut Meter) -> bool {
        let shows = !matches!(ink, Ink::Solid(0)) && polygon.iter().all(|point| point.length_squared().is_finite());
        !shows || (bands.add(polygon, meter) && self.finish(bands, true, || ink, meter))
    }

    /// Makes one shape of the polygons in `bands`. Its ink is made only if it reaches the view's rows.
    fn finish(&mut self, bands: &mut Bands, is_fill: bool, make_ink: impl FnOnce() -> Ink, meter: &mut Meter) -> bool {
        if bands.is_empty() {
            return meter.spend(0);
        }
        let ink = make_ink();
        let (mut steps, per_block) = match &ink {
            Ink::Solid(_) => (0, 1),
            Ink::Ramp(ramp) => (ramp.colors.len(), 2),
            Ink::Picture(_) => (0, 16),
        };
        bands.drain(&mut self.segments, |band, own, segments, columns| {
            let may_hide = columns.len() >= 2 * BLOCK as usize && ink.is_opaque();
            let (opaque, opaque_rows) = if may_hide { interior(own, &columns) } else { (0..0, 0) };
            let piece = Piece { band, columns, is_fill, segments, ink: ink.clone(), opaque, opaque_rows };
            steps += 8 + per_block * piece.blocks().len();
            self.pieces.push(piece);
        });
        meter.spend(steps as u64)
    }
}

/// Whether a figure's first point is in view, which settles sooner than its bounds that it is to be drawn.
fn starts_within(figure: &Figure, view: &View) -> bool {
    let first = |placed: &Placed| placed.points().next().unwrap_or(DVec3::NAN);
    view.window(0.0).holds(view.project(first(&figure.base) + figure.morph.as_ref().map_or(DVec3::ZERO, first)))
}

fn pen(stroke: &Stroke, style: &Style, view: &View) -> Pen {
    let radius = stroke.width * (Stroke::UNIT / 2.0) * view.scale;
    Pen { radius: if radius > 0.0 { radius.min(1e15) } else { 0.0 }, joint: style.joint, cap: style.cap }
}

#[inline(always)]
fn path_ink(paint: &Paint, style: &Style, path: &Path, view: &View) -> Ink {
    match paint {
        Paint::Solid(color) => Ink::solid(*color),
        Paint::Stops(stops) | Paint::Along(stops) => {
            let (min, max) = path.anchor_box();
            let offset = (max - min) * style.gradient_direction.xy() * DVec2::new(0.5, -0.5);
            Ink::gradient(stops, min.midpoint(max) - offset, min.midpoint(max) + offset, view.squeeze)
        }
    }
}

/// A regular polygon with a disk's area. It strays to both sides of the circle, so it needs fewer corners.
fn disk(radius: f64) -> Vec<DVec2> {
    let corners = ((std::f64::consts::PI * (radius / (3.0 * TOLERANCE)).sqrt()) as u32 + 1).clamp(4, 1 << 14);
    let angle = std::f64::consts::TAU / f64::from(corners);
    let spoke = radius * (angle / libm::sin(angle)).sqrt();
    (0..corners).map(|corner| DVec2::from_angle(angle * f64::from(corner)) * spoke).collect()
}
