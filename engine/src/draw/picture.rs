//! Images as ink: how pixels map to texels, and which reduction of the image they read.
//!
//! A pixel takes the mean of the texels under a box. For `Nearest` the box is the pixel itself, so
//! texels are squares with exact edges. For `Linear` it is at least a texel wide, which is linear
//! interpolation. `Cubic` is Keys' cubic with a = -1, as in Manim CE, until the image shrinks. A box
//! wider than three texels reads an image halved along that axis, so four taps a side always do.

use std::sync::{Arc, Weak};

use glam::{DMat2, DMat3, DVec2, DVec3, DVec4, Mat3, UVec2, UVec4, Vec2, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::budget::Budget;
use super::ink::pack;
use crate::geometry::Key;
use crate::paint::{Color, Image, Resampling};

/// Larger images are reduced first, so that one fits in any GPU's buffer with room to spare.
const MOST_TEXELS: f64 = (1 << 24) as f64;

/// Premultiplied pixels, in rows from the top.
#[derive(Debug)]
pub struct Texels {
    pub size: UVec2,
    pub colors: Vec<u32>,
}

#[derive(Debug)]
pub struct Picture {
    pub texels: Arc<Texels>,
    /// From a pixel's (x, y, 1) to texels, in homogeneous coordinates.
    pub to_texels: Mat3,
    /// The width of the box along each axis, in texels. Zero asks for the cubic.
    pub footprint: Vec2,
    /// Premultiplied; multiplies every texel.
    pub tint: u32,
}

/// The map from pixels to the unit square, for corners in the order of `Topology::Picture`.
#[derive(Clone, Copy)]
pub struct Mapping {
    to_square: DMat3,
    /// How much of each of the square's sides one pixel spans, at the middle.
    pub rate: DVec2,
}

impl Mapping {
    /// `None` if the corners enclose nothing.
    pub fn new([a, b, c, d]: [DVec2; 4]) -> Option<Self> {
        let sides = DMat2::from_cols(b - d, c - d);
        let lean = sides.try_inverse().map_or(DVec2::ZERO, |inverse| inverse * ((a - b) + (d - c)));
        // Only a convex quadrilateral is a square in perspective.
        let lean = if lean.min_element().min(lean.element_sum()) > -0.999 { lean } else { DVec2::ZERO };
        let across = ((b - a) + b * lean.x).extend(lean.x);
        let down = ((c - a) + c * lean.y).extend(lean.y);
        let to_square = DMat3::from_cols(across, down, a.extend(1.0)).try_inverse()?;
        let map = |pixel: DVec2| {
            let point = to_square * pixel.extend(1.0);
            point.xy() / point.z
        };
        let middle = (a + b + c + d) / 4.0;
        let (by_x, by_y) = (map(middle + DVec2::X) - map(middle), map(middle + DVec2::Y) - map(middle));
        let rate = (by_x * by_x + by_y * by_y).map(f64::sqrt);
        rate.is_finite().then_some(Self { to_square, rate })
    }

    /// `extent` is how many texels the square spans.
    pub fn picture(&self, texels: Arc<Texels>, extent: DVec2, resampling: Resampling, tint: Color) -> Picture {
        let footprint = (self.rate * extent).map(|width| match resampling {
            Resampling::Nearest => width.clamp(1e-3, 3.0),
            Resampling::Cubic if width < 1.0 + 1e-6 => 0.0,
            _ => width.clamp(1.0, 3.0),
        });
        let to_texels = DMat3::from_diagonal(DVec3::new(extent.x, extent.y, 1.0)) * self.to_square;
        Picture { texels, to_texels: to_texels.as_mat3(), footprint: footprint.as_vec2(), tint: pack(tint) }
    }
}

/// Images as they were last reduced, for as long as some picture reads them.
#[derive(Default)]
pub struct Reductions(FxHashMap<(Key, UVec2), Weak<Texels>>);

impl Reductions {
    /// `None` if the frame's budget has run out.
    pub fn picture(
        &mut self,
        image: &Image,
        mapping: &Mapping,
        resampling: Resampling,
        tint: Color,
        budget: &Budget,
    ) -> Option<Picture> {
        let size = UVec2::new(image.width(), image.height());
        let spanned = (mapping.rate * size.as_dvec2() / 3.0).map(libm::ceil).as_uvec2();
        let mut factor = spanned.clamp(UVec2::ONE, size).map(u32::next_power_of_two);
        while (size / factor + 1).as_dvec2().element_product() > MOST_TEXELS {
            let longer = (size / factor).max_position();
            factor[longer] *= 2;
        }
        let entry = self.0.entry((image.key(), factor)).or_default();
        let afford = || budget.spend(image.rgba().len() as u64 / 32);
        let texels = entry.upgrade().or_else(|| afford().then(|| Arc::new(reduce(image, factor))))?;
        *entry = Arc::downgrade(&texels);
        Some(mapping.picture(texels, size.as_dvec2() / factor.as_dvec2(), resampling, tint))
    }

    pub fn forget_unused(&mut self) {
        self.0.retain(|_, texels| texels.strong_count() > 0);
    }
}

/// The premultiplied mean of each box of `factor` pixels.
fn reduce(image: &Image, factor: UVec2) -> Texels {
    let (width, across) = (image.width() as usize, factor.x as usize);
    let size = UVec2::new(image.width().div_ceil(factor.x), image.height().div_ceil(factor.y));
    let weighted = |&[red, green, blue, alpha]: &[u8; 4]| {
        UVec4::new(red.into(), green.into(), blue.into(), 255) * u32::from(alpha)
    };
    let to_color = |levels: UVec4| u32::from_le_bytes(levels.to_array().map(|level| level as u8));
    let pixels = image.rgba().as_chunks::<4>().0;
    if factor == UVec2::ONE {
        return Texels { size, colors: pixels.iter().map(|pixel| to_color((weighted(pixel) + 127) / 255)).collect() };
    }
    let mut colors = Vec::with_capacity(size.element_product() as usize);
    let mut sums = vec![DVec4::ZERO; size.x as usize];
    for rows in pixels.chunks(width * factor.y as usize) {
        for row in rows.chunks(width) {
            for (sum, run) in sums.iter_mut().zip(row.chunks(across)) {
                run.iter().for_each(|pixel| *sum += weighted(pixel).as_dvec4());
            }
        }
        colors.extend(sums.iter_mut().enumerate().map(|(column, sum)| {
            let count = rows.len() / width * across.min(width - column * across);
            to_color((std::mem::take(sum) * (1.0 / (255.0 * count as f64)) + 0.5).as_uvec4())
        }));
    }
    Texels { size, colors }
}
