use glam::{DMat3, DVec3};
use serde::{Deserialize, Serialize};

/// Gamma-encoded sRGB and opacity, each from 0 to 1, not premultiplied.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Color {
    pub rgb: DVec3,
    pub alpha: f64,
}

/// A colour in Björn Ottosson's OKLab, where even steps look even.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Oklab {
    pub lab: DVec3,
    pub alpha: f64,
}

const fn rows([a, b, c]: [[f64; 3]; 3]) -> DMat3 {
    DMat3::from_cols_array(&[a[0], b[0], c[0], a[1], b[1], c[1], a[2], b[2], c[2]])
}

const LINEAR_TO_CONES: DMat3 = rows([
    [0.412_221_470_8, 0.536_332_536_3, 0.051_445_992_9],
    [0.211_903_498_2, 0.680_699_545_1, 0.107_396_956_6],
    [0.088_302_461_9, 0.281_718_837_6, 0.629_978_700_5],
]);
const CONES_TO_LAB: DMat3 = rows([
    [0.210_454_255_3, 0.793_617_785_0, -0.004_072_046_8],
    [1.977_998_495_1, -2.428_592_205_0, 0.450_593_709_9],
    [0.025_904_037_1, 0.782_771_766_2, -0.808_675_766_0],
]);
const LAB_TO_CONES: DMat3 = rows([
    [1.0, 0.396_337_777_4, 0.215_803_757_3],
    [1.0, -0.105_561_345_8, -0.063_854_172_8],
    [1.0, -0.089_484_177_5, -1.291_485_548_0],
]);
const CONES_TO_LINEAR: DMat3 = rows([
    [4.076_741_662_1, -3.307_711_591_3, 0.230_969_929_2],
    [-1.268_438_004_6, 2.609_757_401_1, -0.341_319_396_5],
    [-0.004_196_086_3, -0.703_418_614_7, 1.707_614_701_0],
]);

impl Color {
    pub const CLEAR: Self = Self::new(0.0, 0.0, 0.0, 0.0);
    pub const BLACK: Self = Self::new(0.0, 0.0, 0.0, 1.0);
    pub const WHITE: Self = Self::new(1.0, 1.0, 1.0, 1.0);

    pub const fn new(red: f64, green: f64, blue: f64, alpha: f64) -> Self {
        Self { rgb: DVec3::new(red, green, blue), alpha }
    }

    pub const fn with_alpha(self, alpha: f64) -> Self {
        Self { rgb: self.rgb, alpha }
    }

    pub fn to_oklab(self) -> Oklab {
        let decode = |c: f64| if c <= 0.04045 { c / 12.92 } else { libm::pow((c + 0.055) / 1.055, 2.4) };
        let cones = LINEAR_TO_CONES * self.rgb.map(decode);
        Oklab { lab: CONES_TO_LAB * cones.map(libm::cbrt), alpha: self.alpha }
    }

    /// The colour a share `t` of the way to `other`, as [`Oklab::mix`] has it.
    pub fn mix(self, other: Self, t: f64) -> Self {
        if t == 0.0 {
            self
        } else if t == 1.0 {
            other
        } else if self.rgb == other.rgb {
            self.with_alpha(mix_alpha(self.alpha, other.alpha, t))
        } else {
            self.to_oklab().mix(other.to_oklab(), t).to_color()
        }
    }
}

impl Oklab {
    /// Each end weighs by its opacity, so the hue of an invisible colour never shows.
    pub fn mix(self, other: Self, t: f64) -> Self {
        let alpha = mix_alpha(self.alpha, other.alpha, t);
        let weight = if alpha > 0.0 { other.alpha * t / alpha } else { t };
        Self { lab: self.lab + (other.lab - self.lab) * weight, alpha }
    }

    /// Colours outside sRGB are clipped channel by channel.
    pub fn to_color(self) -> Color {
        let encode = |c: f64| if c <= 0.003_130_8 { 12.92 * c } else { 1.055 * libm::pow(c, 1.0 / 2.4) - 0.055 };
        let cones = LAB_TO_CONES * self.lab;
        let linear = (CONES_TO_LINEAR * (cones * cones * cones)).clamp(DVec3::ZERO, DVec3::ONE);
        Color { rgb: linear.map(encode), alpha: self.alpha }
    }
}

fn mix_alpha(from: f64, to: f64, t: f64) -> f64 {
    (from + (to - from) * t).clamp(0.0, 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    const RED: Color = Color::new(1.0, 0.0, 0.0, 1.0);

    #[test]
    fn red_has_its_published_coordinates() {
        assert!(RED.to_oklab().lab.abs_diff_eq(DVec3::new(0.627_955, 0.224_863, 0.125_846), 1e-5));
    }

    #[test]
    fn colours_survive_the_round_trip() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..1000 {
            let color = Color::new(random.f64(), random.f64(), random.f64(), 1.0);
            assert!(color.to_oklab().to_color().rgb.abs_diff_eq(color.rgb, 1e-5));
        }
    }

    #[test]
    fn an_invisible_colour_lends_no_hue() {
        let mixed = Color::new(0.0, 0.0, 1.0, 0.0).mix(RED, 0.25);
        assert!(mixed.rgb.abs_diff_eq(RED.rgb, 1e-5));
        assert_eq!(mixed.alpha, 0.25);
    }
}
