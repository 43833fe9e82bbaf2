use glam::DVec3;

use crate::paint::{Color, Paint, Style};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    Fill,
    Stroke,
    BackStroke,
}

impl Layer {
    pub const ALL: [Self; 3] = [Self::Fill, Self::Stroke, Self::BackStroke];

    pub fn of(self, style: &Style) -> &Paint {
        match self {
            Self::Fill => &style.fill,
            Self::Stroke => &style.stroke.paint,
            Self::BackStroke => &style.back_stroke.paint,
        }
    }

    pub fn of_mut(self, style: &mut Style) -> &mut Paint {
        match self {
            Self::Fill => &mut style.fill,
            Self::Stroke => &mut style.stroke.paint,
            Self::BackStroke => &mut style.back_stroke.paint,
        }
    }

    /// The layer's width, unless it is the fill.
    pub fn width_mut(self, style: &mut Style) -> Option<&mut f64> {
        match self {
            Self::Fill => None,
            Self::Stroke => Some(&mut style.stroke.width),
            Self::BackStroke => Some(&mut style.back_stroke.width),
        }
    }
}

/// A change to a layer. What is empty stays as it was.
#[derive(Debug, Default)]
pub struct Brush {
    pub colors: Vec<DVec3>,
    pub opacities: Vec<f64>,
    pub width: Option<f64>,
}

impl Brush {
    /// Lists of different lengths are stretched to the longest.
    pub fn apply(&self, style: &mut Style, layer: Layer, sheen: f64) {
        if let (Some(width), Some(old)) = (self.width, layer.width_mut(style)) {
            *old = width;
        }
        let lit;
        let colors = match self.colors[..] {
            [only] if sheen != 0.0 => {
                lit = [only, (only + sheen).clamp(DVec3::ZERO, DVec3::ONE)];
                &lit[..]
            }
            _ => &self.colors,
        };
        let paint = layer.of_mut(style);
        let count = paint.stops().len().max(colors.len()).max(self.opacities.len());
        let stop = |index| {
            let old = paint.stretched(index, count);
            let pick = |length: usize| (index as u64 * length as u64 / count as u64) as usize;
            Color {
                rgb: colors.get(pick(colors.len())).copied().unwrap_or(old.rgb),
                alpha: self.opacities.get(pick(self.opacities.len())).copied().unwrap_or(old.alpha),
            }
        };
        *paint = if count == 1 { Paint::Solid(stop(0)) } else { paint.with_stops((0..count).map(stop)) };
    }
}
