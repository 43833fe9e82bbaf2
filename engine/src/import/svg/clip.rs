//! Clip paths cut the paths under them.

use glam::DVec3;
use kurbo::{Affine, BezPath, ParamCurve, PathSeg, Point, Shape, Vec2};

use super::{affine, closed, filled_outline};
use crate::import::boolean::{self, NotFinite, Operation};
use crate::import::curves;

/// Each curve is tried at this many steps for leaving the clip.
const STEPS: u32 = 16;

/// What a clip path lets through of `outer`.
pub fn region(clip: &usvg::ClipPath, transform: Affine, outer: Option<&BezPath>) -> Result<BezPath, NotFinite> {
    let mut own = BezPath::new();
    gather(clip.root(), transform * affine(clip.transform()), &mut own)?;
    let narrower = clip.clip_path().map(|next| region(next, transform, outer)).transpose()?;
    match narrower.as_ref().or(outer) {
        Some(outer) => boolean::apply(Operation::Intersection, &own, outer),
        None => Ok(own),
    }
}

fn gather(group: &usvg::Group, transform: Affine, region: &mut BezPath) -> Result<(), NotFinite> {
    for node in group.children() {
        match node {
            usvg::Node::Group(group) => gather(group, transform * affine(group.transform()), region)?,
            usvg::Node::Path(path) => {
                region.extend(boolean::select(&closed(&(transform * filled_outline(path)?)), |winding| winding != 0)?);
            }
            usvg::Node::Image(_) | usvg::Node::Text(_) => {}
        }
    }
    Ok(())
}

/// The part of a path within a region, or `None` if that is all of it.
pub fn cut(path: &BezPath, region: &BezPath, is_filled: bool) -> Result<Option<Vec<DVec3>>, NotFinite> {
    // A path along the clip's very edge, such as a chart's outermost grid line, is within it.
    let margin = region.bounding_box().size().max_side() * 1e-5;
    let nudges = [(margin, margin), (-margin, -margin), (margin, -margin), (-margin, margin)].map(Vec2::from);
    let is_inside = |point: Point| nudges.iter().any(|&nudge| region.contains(point + nudge));
    let kept: Vec<PathSeg> = path.segments().flat_map(|segment| stretches(segment, is_inside)).collect();
    let encloses_a_hole = || region.segments().any(|side| path.contains(side.start())) && region.segments().count() > 4;
    Ok(if kept.iter().copied().eq(path.segments()) && !(is_filled && encloses_a_hole()) {
        None
    } else if is_filled {
        Some(curves::points(boolean::apply(Operation::Intersection, &closed(path), region)?.segments()))
    } else {
        Some(curves::points(kept))
    })
}

fn stretches(segment: PathSeg, is_inside: impl Fn(Point) -> bool) -> Vec<PathSeg> {
    let mut stretches = Vec::new();
    let mut entered = is_inside(segment.start()).then_some(0.0);
    for step in 0..STEPS {
        let [mut before, mut after] = [step, step + 1].map(|step| f64::from(step) / f64::from(STEPS));
        let has_crossed = |t: f64| is_inside(segment.eval(t)) != entered.is_some();
        if has_crossed(after) {
            for _ in 0..24 {
                let middle = (before + after) / 2.0;
                *(if has_crossed(middle) { &mut after } else { &mut before }) = middle;
            }
            stretches.extend(entered.map(|start| segment.subsegment(start..after)));
            entered = entered.is_none().then_some(after);
        }
    }
    stretches.extend(entered.map(|start| if start == 0.0 { segment } else { segment.subsegment(start..1.0) }));
    stretches
}
