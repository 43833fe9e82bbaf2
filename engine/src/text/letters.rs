//! One figure for each character, which is how scenes index text.

use glam::{DAffine3, DVec3};

use super::{Glyph, Layout};
use crate::geometry::{Figure, Shape, Topology};

#[derive(Clone, Debug)]
pub struct Letter {
    pub character: usize,
    pub figure: Figure,
}

impl Layout {
    /// A letter for each character, in the text's order; for white space only if `with_spaces`.
    ///
    /// The glyphs of a cluster are dealt to its characters in turn, and the last takes all that are
    /// left. A character that gets none is a point in the middle of the letter before it, where
    /// it changes no bounds.
    pub fn letters(&self, with_spaces: bool) -> Vec<Letter> {
        let count = self.characters.len();
        let mut inked: Vec<Option<Figure>> = vec![None; count];
        for cluster in self.glyphs.chunk_by(|a, b| a.character == b.character) {
            let first = cluster[0].character;
            let joined = |&index: &usize| self.extents[index].is_none() && !self.characters[index].is_whitespace();
            let shares = cluster.len().min(1 + (first + 1..count).take_while(joined).count());
            for share in 0..shares {
                let end = if share + 1 == shares { cluster.len() } else { share + 1 };
                inked[first + share] = Some(merge(&cluster[share..end]));
            }
        }
        let point = Shape::new(Topology::Path, [DVec3::ZERO; 4]);
        let middle = |figure: &Figure| figure.loose_bounds().center();
        let mut place = inked.iter().flatten().next().map_or(DVec3::ZERO, middle);
        let kept =
            inked.into_iter().enumerate().filter(|&(index, _)| with_spaces || !self.characters[index].is_whitespace());
        kept.map(|(character, figure)| {
            place = figure.as_ref().map_or(place, middle);
            let figure = figure.unwrap_or_else(|| Figure::placed(point.clone(), DAffine3::from_translation(place)));
            Letter { character, figure }
        })
        .collect()
    }
}

fn merge(glyphs: &[Glyph]) -> Figure {
    if let [only] = glyphs {
        return only.figure.clone();
    }
    let points: Vec<DVec3> = glyphs.iter().flat_map(|glyph| glyph.figure.base.points()).collect();
    Figure::new(Shape::new(Topology::Path, points))
}
