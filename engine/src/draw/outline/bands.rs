//! Polygons cut to the view, and their edges cut into bands one block high.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, IVec2};

use crate::draw::budget::Meter;
use crate::draw::view::Window;
use crate::draw::{BLOCK, Rect};

/// One pixel in fixed point. A band's height then fits 16 bits, and the widest picture an `f32`.
pub const ONE: i32 = 2048;
const BAND: i32 = ONE * BLOCK as i32;

/// A directed edge within one band, in fixed point. `y` counts from the top of the band.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
pub struct Segment {
    pub x: [i32; 2],
    pub y: [u16; 2],
}

/// Gathers the polygons of one shape.
#[derive(Default)]
pub struct Bands {
    area: Rect,
    /// From the polygons' units to fixed point.
    scale: DVec2,
    bands: Vec<Vec<Segment>>,
    /// The bands that hold something.
    used: Vec<u16>,
    /// Segments that have not been charged for, and their widths in fixed point.
    unpaid: (u64, u64),
}

impl Bands {
    /// Polygons from now on are scaled by `squeeze` into pixels, and cut to `area`.
    pub fn aim(&mut self, area: Rect, squeeze: DVec2) {
        self.area = area;
        self.scale = squeeze * f64::from(ONE);
        self.bands.resize_with(self.bands.len().max((area.max.y / BLOCK + 1) as usize), Vec::new);
    }

    /// Returns false if the frame's budget has run out.
    pub fn add(&mut self, polygon: &[DVec2], meter: &mut Meter) -> bool {
        let Some(&last) = polygon.last() else { return true };
        let corner = |corner: glam::UVec2| corner.as_dvec2() * f64::from(ONE);
        let window = Window { min: corner(self.area.min), max: corner(self.area.max) };
        let mut from = last * self.scale;
        let mut was_inside = window.holds(from);
        polygon.chunks(1024).all(|points| {
            for &point in points {
                let to = point * self.scale;
                let inside = window.holds(to);
                if inside & was_inside {
                    self.add_edge(round(from), round(to));
                } else {
                    self.add_cut_edge(from, to, &window);
                }
                (from, was_inside) = (to, inside);
            }
            let (segments, widths) = std::mem::take(&mut self.unpaid);
            meter.spend(points.len().div_ceil(2) as u64 + 3 * segments + widths / BAND as u64)
        })
    }

    pub fn is_empty(&self) -> bool {
        self.used.is_empty()
    }

    /// Moves what was added to the end of `segments`. `take` gets each band's number, its segments,
    /// their place there, and the columns of pixels that they span.
    pub fn drain(
        &mut self,
        segments: &mut Vec<Segment>,
        mut take: impl FnMut(u16, &[Segment], Range<u32>, Range<u16>),
    ) {
        for band in self.used.drain(..) {
            let own = &mut self.bands[usize::from(band)];
            let (left, right) = own.iter().fold((i32::MAX, 0), |(left, right), &Segment { x: [a, b], .. }| {
                (left.min(a.min(b)), right.max(a.max(b)))
            });
            if left < right {
                let start = segments.len() as u32;
                segments.extend_from_slice(own);
                take(band, own, start..segments.len() as u32, (left / ONE) as u16..((right + ONE - 1) / ONE) as u16);
            }
            own.clear();
        }
    }

    /// Drops what lies above or below the window, and presses what lies beside it onto its sides.
    #[inline(never)]
    fn add_cut_edge(&mut self, from: DVec2, to: DVec2, window: &Window) {
        let within = |point: DVec2, axis: usize, [a, b]: [DVec2; 2]| {
            let bound = point[axis].clamp(window.min[axis], window.max[axis]);
            if bound == point[axis] || (a[axis] - bound) * (b[axis] - bound) >= 0.0 {
                return point;
            }
            // From the nearer end, since the other may be too far away to be precise.
            let (near, far) = if (a[axis] - bound).abs() < (b[axis] - bound).abs() { (a, b) } else { (b, a) };
            let mut crossing = near + (far - near) * ((bound - near[axis]) / (far[axis] - near[axis]));
            crossing[axis] = bound;
            crossing
        };
        let ends = [within(from, 1, [from, to]), within(to, 1, [from, to])];
        let points = [ends[0], within(ends[0], 0, ends), within(ends[1], 0, ends), ends[1]];
        let points = points.map(|point| round(point.max(window.min).min(window.max)));
        for pair in points.windows(2) {
            self.add_edge(pair[0], pair[1]);
        }
    }

    #[inline(always)]
    fn add_edge(&mut self, from: IVec2, to: IVec2) {
        if (from.y ^ to.y) < BAND { self.push(from, to, from.y / BAND) } else { self.add_tall_edge(from, to) }
    }

    fn add_tall_edge(&mut self, from: IVec2, to: IVec2) {
        let (mut band, last, mut at) = (from.y / BAND, to.y / BAND, from);
        let slope = f64::from(to.x - from.x) / f64::from(to.y - from.y);
        let down = i32::from(last > band);
        while band != last {
            let y = (band + down) * BAND;
            let next = round(DVec2::new(f64::from(from.x) + f64::from(y - from.y) * slope, f64::from(y)));
            self.push(at, next, band);
            (at, band) = (next, band + 2 * down - 1);
        }
        self.push(at, to, band);
    }

    #[inline(always)]
    fn push(&mut self, from: IVec2, to: IVec2, band: i32) {
        // A level edge adds no area, but within a row of pixels it says which way the shape faces.
        if from.y == to.y && (from.x == to.x || from.y % ONE == 0) {
            return;
        }
        self.unpaid = (self.unpaid.0 + 1, self.unpaid.1 + u64::from(from.x.abs_diff(to.x)));
        let segments = &mut self.bands[band as usize];
        if segments.is_empty() {
            self.used.push(band as u16);
        }
        segments.push(Segment { x: [from.x, to.x], y: [(from.y - band * BAND) as u16, (to.y - band * BAND) as u16] });
    }
}

/// The whole blocks around the middle of `columns` that no segment crosses, and how many rows from
/// the top the shape covers there.
pub fn interior(segments: &[Segment], columns: &Range<u16>) -> (Range<u16>, u8) {
    let middle = (i32::from(columns.start) + i32::from(columns.end)) * (ONE / 2);
    let is_left = |segment: &&Segment| segment.x[0].min(segment.x[1]) < middle;
    let left = segments.iter().filter(is_left).map(|segment| segment.x[0].max(segment.x[1])).max();
    let right = segments.iter().filter(|segment| !is_left(segment)).map(|segment| segment.x[0].min(segment.x[1])).min();
    let blocks = ((left.unwrap_or(middle) + BAND - 1) / BAND) as u16..(right.unwrap_or(0) / BAND) as u16;
    if blocks.is_empty() {
        return (0..0, 0);
    }
    let covered = |row: &i32| {
        let within = |y: u16| (i32::from(y) - row * ONE).clamp(0, ONE);
        let heights = segments.iter().filter(is_left).map(|segment| within(segment.y[1]) - within(segment.y[0]));
        heights.fold(0, i32::wrapping_add).unsigned_abs() >= ONE as u32
    };
    (blocks, (0..BLOCK as i32).take_while(covered).count() as u8)
}

/// Adding 2⁵² leaves the nearest whole number in the low bits, sooner than a saturating cast would.
#[inline(always)]
fn round(point: DVec2) -> IVec2 {
    let shifted = point + 1.5 * (1u64 << 52) as f64;
    IVec2::new(shifted.x.to_bits() as i32, shifted.y.to_bits() as i32)
}
