//! Boxes, icons and lines of text, gathered into a frame.

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::{DAffine3, DVec2, DVec3};

use super::Face;
use super::area::Area;
use super::icon::{Corner, Icon, Mark};
use super::lettering::Typeface;
use super::theme::Colors;
use crate::frame::{Camera, Frame, Look, Object};
use crate::geometry::{Figure, Shape, Topology, cubic};
use crate::paint::{Cap, Color, Joint, Paint, Stroke, Style};

/// Half the height of a capital, in ems: what is centred when a line is.
const HALF_CAPITAL: f64 = 0.357;

/// Each part numbers its own objects, so that a change in one redraws no other.
#[derive(Clone, Copy)]
pub enum Part {
    Captions,
    Statistics,
    Notice,
    Invitation,
    Bar,
    Hint,
    Panel,
    Control(u32),
}

pub struct Sketch<'a> {
    face: &'a Face,
    pub colors: Colors,
    pub opacity: f64,
    next_id: u32,
    objects: Vec<Object>,
}

impl<'a> Sketch<'a> {
    pub fn new(face: &'a Face) -> Self {
        Self { face, colors: face.theme.colors(face.on_light), opacity: 1.0, next_id: 0, objects: Vec::new() }
    }

    pub fn into_frame(self) -> Frame {
        let size = self.face.size();
        let camera = Camera { center: upright(size / 2.0), size, background: Color::CLEAR, lens: None };
        Frame { camera, insets: Vec::new(), objects: self.objects }
    }

    pub fn begin(&mut self, part: Part) -> Colors {
        let number = match part {
            Part::Captions => 0,
            Part::Statistics => 1,
            Part::Notice => 2,
            Part::Invitation => 3,
            Part::Bar => 4,
            Part::Hint => 5,
            Part::Panel => 6,
            Part::Control(index) => 7 + index,
        };
        self.next_id = number << 16;
        self.colors
    }

    pub fn fill(&mut self, area: Area, radius: f64, color: Color) {
        let area = self.snapped(area);
        if area.size().min_element() > 0.0 {
            self.add(path(rounded(area, radius)), color, None);
        } else {
            self.next_id += 1;
        }
    }

    pub fn disk(&mut self, center: DVec2, radius: f64, color: Color) {
        self.add(path(arc(center, radius, 0.0, TAU)), color, None);
    }

    /// A panel with a fine edge, which sets it off from any film.
    pub fn card(&mut self, area: Area, radius: f64) {
        let line = self.face.scale.floor().max(1.0) / self.face.scale;
        self.fill(area, radius, self.colors.panel);
        let edge = rounded(self.snapped(area).inset(line / 2.0, line / 2.0), radius - line / 2.0);
        self.add(path(edge), Color::CLEAR, Some((self.colors.edge, line)));
    }

    pub fn icon(&mut self, icon: Icon, center: DVec2, side: f64, color: Color) {
        let (unit, center) = (side / Icon::GRID, self.snap(center));
        let place = |(x, y): Corner| center + (DVec2::new(x.into(), y.into()) - Icon::GRID / 2.0) * unit;
        let polyline = |corners: &[Corner], closed: bool| {
            let next = corners.iter().cycle().skip(1).take(corners.len() - usize::from(!closed));
            corners.iter().zip(next).flat_map(|(&a, &b)| cubic::line(upright(place(a)), upright(place(b)))).collect()
        };
        for mark in icon.marks() {
            let (points, fill) = match *mark {
                Mark::Line(corners) => (polyline(corners, false), Color::CLEAR),
                Mark::Solid(corners) => (polyline(corners, true), color),
                Mark::Frame(min, max) => (rounded(Area { min: place(min), max: place(max) }, 3.0 * unit), Color::CLEAR),
                Mark::Arc(middle, radius, from, to) => {
                    let [from, to] = [from, to].map(|degrees| f64::from(degrees).to_radians());
                    let fill = if radius < 1.0 { color } else { Color::CLEAR };
                    (arc(place(middle), f64::from(radius) * unit, from, to), fill)
                }
            };
            self.add(path(points), fill, Some((color, Icon::STROKE * unit)));
        }
    }

    /// One line from the left of `area`, centred in its height, and cut short if it is too wide.
    pub fn text(&mut self, text: &str, area: Area, em: f64, color: Color) {
        self.text_in(Typeface::Sans, text, area, em, color);
    }

    pub fn text_in(&mut self, typeface: Typeface, text: &str, area: Area, em: f64, color: Color) {
        let line = self.face.lettering.fit(text, typeface, area.size().x / em + 1e-6);
        let origin = self.snap(DVec2::new(area.min.x, area.center().y + HALF_CAPITAL * em));
        let matrix = DAffine3::from_translation(upright(origin)) * DAffine3::from_scale(DVec3::splat(em));
        if !line.shape.points().is_empty() {
            self.add(Figure::placed(line.shape, matrix), color, None);
        }
    }

    pub fn centered_text(&mut self, text: &str, area: Area, em: f64, color: Color) {
        let spare = (area.size().x - em * self.face.lettering.width(text)).max(0.0);
        self.text(text, area.inset(spare / 2.0, 0.0), em, color);
    }

    fn add(&mut self, figure: Figure, fill: Color, stroke: Option<(Color, f64)>) {
        let paint = |color: Color| Paint::Solid(color.with_alpha(color.alpha * self.opacity));
        let stroke =
            stroke.map_or(Stroke::NONE, |(color, width)| Stroke { paint: paint(color), width: width / Stroke::UNIT });
        let style = Style { fill: paint(fill), stroke, joint: Joint::Round, cap: Cap::Round, ..Style::default() };
        self.objects.push(Object { id: self.next_id, look: Look::new(figure, style) });
        self.next_id += 1;
    }

    /// The nearest corner of a pixel.
    fn snap(&self, place: DVec2) -> DVec2 {
        (place * self.face.scale).round() / self.face.scale
    }

    fn snapped(&self, area: Area) -> Area {
        Area { min: self.snap(area.min), max: self.snap(area.max) }
    }
}

/// The face's y runs down, and a frame's up.
fn upright(place: DVec2) -> DVec3 {
    DVec3::new(place.x, -place.y, 0.0)
}

fn path(points: Vec<DVec3>) -> Figure {
    Figure::new(Shape::new(Topology::Path, points))
}

fn arc(center: DVec2, radius: f64, from: f64, to: f64) -> Vec<DVec3> {
    let count = ((to - from) / FRAC_PI_2 - 1e-6).ceil();
    let step = (to - from) / count;
    let handle = 4.0 / 3.0 * libm::tan(step / 4.0);
    let spoke = |index: u32| {
        let (sin, cos) = libm::sincos(from + step * f64::from(index));
        radius * DVec2::new(cos, sin)
    };
    let curve = |(a, b): (DVec2, DVec2)| [a, a + handle * a.perp(), b - handle * b.perp(), b];
    (0..count as u32).flat_map(|index| curve((spoke(index), spoke(index + 1)))).map(|to| upright(center + to)).collect()
}

fn rounded(area: Area, radius: f64) -> Vec<DVec3> {
    let radius = radius.min(area.size().min_element() / 2.0);
    let Area { min, max } = area.inset(radius, radius);
    let centers = [max, DVec2::new(min.x, max.y), min, DVec2::new(max.x, min.y)];
    let corner = |turn: usize| arc(centers[turn], radius, FRAC_PI_2 * turn as f64, FRAC_PI_2 * (turn + 1) as f64);
    let corners = [0, 1, 2, 3].map(corner);
    let mut points = Vec::with_capacity(32);
    for (corner, next) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        points.extend(corner);
        if !cubic::coincide(corner[3], next[0]) {
            points.extend(cubic::line(corner[3], next[0]));
        }
    }
    points
}
