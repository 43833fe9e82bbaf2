//! The way back from what Typst drew to the LaTeX behind it.

use std::sync::Arc;

use glam::{DAffine2, DVec2};
use rustc_hash::FxHashMap;
use typst::syntax::{Source, Span, SyntaxKind, SyntaxNode};

use super::Ink;
use super::latex::Code;
use crate::geometry::Shape;

/// Gives the ink that some code drew its places, colours and order, and turns lines into rules.
pub fn arrange(ink: Vec<Ink>, code: &Code, source: &Source, square: &Arc<Shape>) -> Vec<Ink> {
    let by_offset = code.marks().iter().enumerate().map(|(rank, (offset, _))| (*offset, rank)).collect();
    let mut ranks = FxHashMap::default();
    rank_spans(source.root(), 0, &by_offset, &mut ranks);
    let mut ranked: Vec<(usize, Ink)> = Vec::with_capacity(ink.len());
    for mut ink in ink {
        let before = ranked.last().map_or(0, |(rank, _)| *rank);
        let rank = ranks.get(&ink.span).copied().unwrap_or(before);
        let Some((_, mark)) = code.marks().get(rank) else { continue };
        (ink.place, ink.fill) = (mark.place.start..mark.place.end, Some(mark.color));
        if let Some((_, thickness)) = ink.stroke.take() {
            let along = ink.outline.points()[3].truncate();
            let across = -along.perp().normalize_or_zero() * mark.thickness.unwrap_or(thickness);
            if across.length_squared() == 0.0 {
                continue;
            }
            ink.matrix *= DAffine2::from_cols(along, across, DVec2::ZERO);
            ink.outline = square.clone();
        }
        ranked.push((rank, ink));
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    ranked.into_iter().map(|(_, ink)| ink).collect()
}

fn rank_spans(
    node: &SyntaxNode,
    mut at: usize,
    by_offset: &FxHashMap<usize, usize>,
    ranks: &mut FxHashMap<Span, usize>,
) {
    if matches!(node.kind(), SyntaxKind::Escape | SyntaxKind::FuncCall) {
        ranks.extend(by_offset.get(&at).map(|rank| (node.span(), *rank)));
    }
    for child in node.children() {
        rank_spans(child, at, by_offset, ranks);
        at += child.len();
    }
}
