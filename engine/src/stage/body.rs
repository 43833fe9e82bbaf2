//! A body moves by composing matrices, so its shape stays shared with its copies and with the take.
//! A new shape is made only when points are set.

use std::sync::{Arc, LazyLock};

use glam::{DAffine3, DMat3, DVec3};

use super::align_paths;
use super::playing::{Clock, Playing};
use super::trail::Trail;
use crate::frame::Look;
use crate::geometry::{Bounds, Figure, Portion, Shape, Topology};
use crate::moment::Pose;
use crate::paint::{Color, Paint, Style, Texture};
use crate::tween::{Motion, Timing, Tween};

pub(super) static BLANK: LazyLock<Look> =
    LazyLock::new(|| Look::new(Figure::new(Shape::new(Topology::Path, [])), Style::default()));

/// One object's own geometry and paint. Reading takes `&mut`, since a tween is evaluated, and
/// bounds are found, only when someone asks.
#[derive(Debug)]
pub struct Body {
    look: Look,
    /// How much lighter than a single colour the far end of its gradient is made.
    pub sheen: f64,
    hull: Option<Bounds>,
    anchors: Option<Bounds>,
    playing: Option<Playing>,
    trail: Trail,
    /// The colours of the latest dots, which join the fill when it is next needed.
    new_colors: Vec<Color>,
}

impl Default for Body {
    fn default() -> Self {
        Self {
            look: BLANK.clone(),
            sheen: 0.0,
            hull: None,
            anchors: None,
            playing: None,
            trail: Trail::Unseen,
            new_colors: Vec::new(),
        }
    }
}

fn make_plain(look: &mut Look) {
    if look.figure.morph.is_some() || look.figure.shown != Portion::WHOLE {
        look.fit_gradient();
        look.figure = Figure::new(Shape::new(look.figure.topology().clone(), look.figure.points()));
    }
}

impl Body {
    pub fn look(&mut self) -> &Look {
        if let Some(look) = self.playing.as_mut().and_then(Playing::catch_up) {
            self.look = look;
            self.forget_figure();
        }
        self.join_colors();
        &self.look
    }

    fn join_colors(&mut self) {
        if !self.new_colors.is_empty() {
            let fill = &mut Arc::make_mut(&mut self.look.style).fill;
            *fill = Paint::new(&[fill.stops(), &std::mem::take(&mut self.new_colors)].concat());
        }
    }

    fn forget_figure(&mut self) {
        (self.hull, self.anchors, self.trail) = (None, None, Trail::Unseen);
    }

    fn look_mut(&mut self) -> &mut Look {
        self.look();
        if let Some(playing) = &mut self.playing {
            playing.overrule();
        }
        &mut self.look
    }

    /// A body that looks as this one does now, and stays so.
    pub fn snapshot(&mut self) -> Self {
        Self { look: self.look().clone(), playing: None, trail: Trail::Unseen, new_colors: Vec::new(), ..*self }
    }

    pub fn set_look(&mut self, look: Look) {
        *self.look_mut() = look;
        self.forget_figure();
    }

    /// Takes another body's look, but goes on behaving in 3D as before: fixed in frame, say.
    pub fn take_look(&mut self, look: Look) {
        let look = self.with_own_finish(look);
        self.set_look(look);
    }

    fn with_own_finish(&self, mut look: Look) -> Look {
        if self.has_points() && look.style.finish != self.look.style.finish {
            Arc::make_mut(&mut look.style).finish = self.look.style.finish.clone();
        }
        look
    }

    pub fn set_figure(&mut self, figure: Figure) {
        self.look_mut().figure = figure;
        self.forget_figure();
    }

    pub fn show(&mut self, portion: Portion) {
        self.look_mut().figure.shown = portion;
        self.forget_figure();
    }

    pub fn set_texture(&mut self, texture: Option<Texture>) {
        self.look_mut().texture = texture;
    }

    pub fn set_style(&mut self, style: Arc<Style>) {
        self.look_mut().style = style;
    }

    pub fn turn_gradients(&mut self, turn: DMat3) {
        self.look_mut().turn_gradients(turn);
    }

    pub fn style_mut(&mut self) -> &mut Style {
        Arc::make_mut(&mut self.look_mut().style)
    }

    pub fn has_points(&self) -> bool {
        !self.look.figure.base.shape.points().is_empty()
    }

    pub fn is_path(&self) -> bool {
        *self.look.figure.topology() == Topology::Path
    }

    pub fn point_count(&mut self) -> usize {
        let figure = &self.look().figure;
        if figure.shown == Portion::WHOLE { figure.base.shape.points().len() } else { figure.points().len() }
    }

    pub fn points(&mut self) -> Vec<DVec3> {
        self.look().figure.points()
    }

    /// A negative index counts from the end.
    pub fn point(&mut self, index: isize) -> Option<DVec3> {
        let pick = |points: &[DVec3]| {
            let index = if index < 0 { points.len().checked_add_signed(index)? } else { index as usize };
            points.get(index).copied()
        };
        match &self.look().figure {
            Figure { base, morph: None, shown: Portion::WHOLE } => {
                pick(base.shape.points()).map(|point| base.matrix.transform_point3(point))
            }
            figure => pick(&figure.points()),
        }
    }

    /// The points keep their meaning, except that a mesh cannot change its number of vertices.
    pub fn set_points(&mut self, points: Vec<DVec3>) {
        let shape = &self.look().figure.base.shape;
        let topology = match shape.topology() {
            Topology::Mesh(_) if points.len() != shape.points().len() => Topology::Path,
            topology => topology.clone(),
        };
        self.set_figure(Figure::new(Shape::new(topology, points)));
    }

    pub fn edit_points(&mut self, edit: impl FnOnce(&mut Vec<DVec3>)) {
        // What is built curve by curve, or dot by dot, grows in place, or building it would cost n².
        if matches!(self.look.figure.topology(), Topology::Path | Topology::Dots)
            && let Figure { base, morph: None, shown: Portion::WHOLE } = &mut self.look_mut().figure
            && base.matrix == DAffine3::IDENTITY
            && let Some(shape) = Arc::get_mut(&mut base.shape)
        {
            edit(shape.points_mut());
            self.forget_figure();
            return;
        }
        let mut points = self.points();
        edit(&mut points);
        self.set_points(points);
    }

    /// [`Body::edit_points`], for an edit that only adds points at the end.
    pub fn extend_path(&mut self, extend: impl FnOnce(&mut Vec<DVec3>)) {
        self.look();
        let trail = std::mem::take(&mut self.trail);
        self.edit_points(extend);
        if self.is_path() {
            self.trail = trail.grown();
        }
    }

    /// Adds dots to a cloud, at a cost that does not depend on how many it has.
    pub fn add_dots(&mut self, points: &[DVec3], colors: impl Iterator<Item = Color>) {
        let mut waiting = std::mem::take(&mut self.new_colors);
        self.edit_points(|all| all.extend(points));
        waiting.extend(colors);
        self.new_colors = waiting;
        if self.playing.is_some() {
            self.join_colors();
        }
    }

    pub fn shift(&mut self, by: DVec3) {
        self.trail = Trail::Unseen;
        self.look_mut().figure.base.matrix.translation += by;
        for bounds in [&mut self.hull, &mut self.anchors].into_iter().flatten() {
            *bounds = Bounds { min: bounds.min + by, max: bounds.max + by };
        }
    }

    pub fn transform(&mut self, matrix: &DAffine3) {
        self.trail = Trail::Unseen;
        self.look_mut().figure.transform(matrix);
        let keeps_axes = matrix.matrix3 == DMat3::from_diagonal(matrix.matrix3.diagonal());
        for bounds in [&mut self.hull, &mut self.anchors] {
            *bounds = bounds.filter(|_| keeps_axes).map(|bounds| bounds.under(matrix));
        }
    }

    /// The box around all points, or around a path's anchors alone.
    pub fn bounds(&mut self, anchors_only: bool) -> Bounds {
        self.look();
        let anchors_only = anchors_only && self.is_path();
        let figure = &self.look.figure;
        let cache = if anchors_only { &mut self.anchors } else { &mut self.hull };
        *cache.get_or_insert_with(|| {
            // A point that is not finite is a hole, and has no place.
            let counts = |(index, point): (usize, DVec3)| {
                (point.is_finite() && (!anchors_only || matches!(index % 4, 0 | 3))).then_some(point)
            };
            match figure {
                Figure { base, morph: None, shown: Portion::WHOLE } => {
                    Bounds::around(base.points().enumerate().filter_map(counts))
                }
                _ => Bounds::around(figure.points().into_iter().enumerate().filter_map(counts)),
            }
        })
    }

    /// The look as one whole shape under one matrix, which is what a tween starts from.
    pub fn plain_look(&mut self) -> Look {
        self.look();
        make_plain(&mut self.look);
        self.look.clone()
    }

    /// The look for one end of a motion. A flash along a path keeps the rest of that path, to go on along it later.
    pub fn end_look(&mut self) -> Look {
        match self.look() {
            look if matches!(look.style.stroke.paint, Paint::Along(_)) && look.figure.morph.is_none() => look.clone(),
            _ => self.plain_look(),
        }
    }

    /// The two ends of a motion from `self` to `target`, with equally many points if it blends them.
    pub fn ends(&mut self, target: Look, motion: Motion) -> (Look, Look) {
        let (mut from, mut to) = (self.end_look(), self.with_own_finish(target));
        let keeps_stretch = matches!(motion, Motion::Straight | Motion::Arc { .. } | Motion::Turn { .. });
        if !(keeps_stretch && from.figure.shown == to.figure.shown && from.figure.base.shape == to.figure.base.shape) {
            [&mut from, &mut to].into_iter().for_each(make_plain);
        }
        if motion.blends() && from.figure.base.shape.points().len() != to.figure.base.shape.points().len() {
            if self.is_path() && *to.figure.topology() == Topology::Path {
                let paths = align_paths(&from.figure.points(), &to.figure.points());
                [from.figure, to.figure] = paths.map(|points| Figure::new(Shape::new(Topology::Path, points)));
            } else {
                from.figure = to.figure.clone();
            }
        }
        (from, to)
    }

    /// Takes the look that a motion gives at progress `t`.
    pub fn strike(&mut self, from: &Look, to: &Look, motion: Motion, t: f64) {
        let look = motion.between(from, to, t);
        self.playing = None;
        match motion {
            // These leave the paint to other animations, unless they have turned a gradient.
            Motion::Turn { .. } | Motion::Reveal { .. } if Arc::ptr_eq(&look.style, &from.style) => {
                self.set_figure(look.figure);
            }
            _ => self.set_look(look),
        }
    }

    /// From now until [`Body::stop`], the body follows the clock.
    pub fn play(&mut self, from: Look, to: Look, motion: Motion, timing: Timing, clock: &Clock) {
        if motion == Motion::Straight && from == to {
            return self.set_look(from);
        }
        self.playing = Some(Playing::new(Tween { from, to, motion, timing }, clock.clone()));
    }

    pub fn stop(&mut self) {
        self.look();
        self.playing = None;
    }

    pub fn is_playing(&self) -> bool {
        self.playing.is_some()
    }

    /// What the take is told.
    pub fn pose(&mut self) -> Pose {
        self.join_colors();
        match self.playing.as_ref().and_then(Playing::tween) {
            Some(tween) => Pose::Moving(tween.clone()),
            None => Pose::Still(self.look.clone()),
        }
    }

    /// Notes that the take is being told of the body. Gives the poses to tell in place of its own, if it is a long trail.
    pub fn show_in_pieces(&mut self) -> Option<Vec<Pose>> {
        if self.playing.is_some() { None } else { self.trail.show(&self.look) }
    }

    /// Whether any frame of the pose can have ink.
    pub fn is_visible(&mut self) -> bool {
        self.join_colors();
        self.has_points()
            && match self.playing.as_ref().and_then(Playing::tween) {
                Some(tween) => tween.from.style.is_visible() || tween.to.style.is_visible(),
                None => self.look.style.is_visible(),
            }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stage::path;
    use crate::time::Time;

    fn segment() -> Body {
        let mut body = Body::default();
        body.set_points(path::through_corners(&[DVec3::ZERO, DVec3::X]));
        body
    }

    #[test]
    fn cached_bounds_follow_every_matrix() {
        let mut random = fastrand::Rng::with_seed(2);
        let mut body = segment();
        for round in 0..200 {
            let mut vector = || DVec3::new(random.f64() - 0.5, random.f64() + 0.5, random.f64());
            match round % 3 {
                0 => body.shift(vector()),
                1 => body.transform(&DAffine3::from_scale(vector())),
                _ => body.transform(&DAffine3::from_axis_angle(vector().normalize(), 1.0)),
            }
            let (cached, found) = (body.bounds(false), Bounds::around(body.points()));
            assert!(cached.min.abs_diff_eq(found.min, 1e-9) && cached.max.abs_diff_eq(found.max, 1e-9));
        }
    }

    #[test]
    fn a_change_overrules_a_tween_for_one_instant() {
        let (mut body, mut target, clock) = (segment(), segment(), Clock::default());
        target.shift(DVec3::Y);
        let (from, to) = body.ends(target.plain_look(), Motion::Straight);
        body.play(from, to, Motion::Straight, Timing { start: Time(0), duration: Time(4), steps: vec![] }, &clock);
        clock.set(Time(1));
        body.shift(DVec3::X);
        assert_eq!(body.point(0), Some(DVec3::new(1.0, 0.25, 0.0)));
        assert!(matches!(body.pose(), Pose::Still(_)));
        clock.set(Time(2));
        assert!(matches!(body.pose(), Pose::Moving(_)));
        assert_eq!(body.point(0), Some(DVec3::new(0.0, 0.5, 0.0)));
    }
}
