//! One face at one weight, with what it has worked out so far.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use rustybuzz::ttf_parser::{LineMetrics, Tag};
use rustybuzz::{Face, Feature, GlyphBuffer, ShapePlan, UnicodeBuffer};

use super::outline;
use crate::geometry::Shape;

pub const WEIGHT_AXIS: Tag = Tag::from_bytes(b"wght");
const MOST_PLANS: usize = 64;

/// In ems above the baseline. A line is given as its top and its thickness.
#[derive(Clone, Copy, Debug, Default)]
pub struct Metrics {
    pub ascent: f64,
    pub descent: f64,
    pub underline: (f64, f64),
    pub strikethrough: (f64, f64),
}

type PlanKey = (rustybuzz::Direction, rustybuzz::Script, Option<rustybuzz::Language>, Vec<Feature>);

pub struct Font {
    pub face: Face<'static>,
    pub metrics: Metrics,
    /// Whether its outlines are thickened, for want of a bold face.
    pub emboldened: bool,
    outlines: FxHashMap<u16, Option<Arc<Shape>>>,
    /// Making a plan costs more than shaping a line with it.
    plans: Vec<(PlanKey, ShapePlan)>,
}

impl Font {
    pub fn new(face: Face<'static>, emboldened: bool) -> Self {
        let ems = |units: i16| f64::from(units) / f64::from(face.units_per_em());
        let line = |metrics: Option<LineMetrics>, otherwise: f64| {
            metrics.filter(|m| m.thickness > 0).map_or((otherwise, 0.05), |m| (ems(m.position), ems(m.thickness)))
        };
        let metrics = Metrics {
            ascent: ems(face.ascender()),
            descent: ems(face.descender()),
            underline: line(face.underline_metrics(), -0.1),
            strikethrough: line(face.strikeout_metrics(), 0.3),
        };
        Self { face, metrics, emboldened, outlines: FxHashMap::default(), plans: Vec::new() }
    }

    pub fn outline(&mut self, glyph: u16) -> Option<Arc<Shape>> {
        self.outlines
            .entry(glyph)
            .or_insert_with(|| outline::trace(&self.face, glyph, self.emboldened).map(outline::as_manim_has_it))
            .clone()
    }

    /// The buffer's direction and script must be set.
    pub fn shape(&mut self, buffer: UnicodeBuffer, features: Vec<Feature>) -> GlyphBuffer {
        let key = (buffer.direction(), buffer.script(), buffer.language(), features);
        let index = self.plans.iter().position(|(known, _)| *known == key).unwrap_or_else(|| {
            let plan = ShapePlan::new(&self.face, key.0, Some(key.1), key.2.as_ref(), &key.3);
            self.plans.truncate(MOST_PLANS - 1);
            self.plans.push((key, plan));
            self.plans.len() - 1
        });
        rustybuzz::shape_with_plan(&self.face, &self.plans[index].1, buffer)
    }
}
