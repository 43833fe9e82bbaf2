//! Paints the bar of controls, its timeline, and the hint over whatever is pointed at.

use glam::DVec2;

use super::area::Area;
use super::control::{Control, Slider};
use super::icon::Icon;
use super::layout::{CLOCK_EM, Layout, clock_text, decimal_text};
use super::sketch::{Part, Sketch};
use crate::player::Player;
use crate::player::action::Action;

/// Chapters narrower than this share a piece of the timeline.
const LEAST_CHAPTER: f64 = 10.0;

impl Player {
    pub(super) fn paint_bar(&self, sketch: &mut Sketch, layout: &Layout) {
        if layout.controls.is_empty() {
            return;
        }
        self.paint_invitation(sketch, layout);
        let colors = sketch.begin(Part::Bar);
        sketch.card(layout.bar, layout.bar.size().y / 2.0);
        let (mut room, passed, rest) = layout.clock.clone();
        room.cut_left(4.0);
        sketch.text(&passed, room.cut_left(CLOCK_EM * self.face.lettering.width(&passed)), CLOCK_EM, colors.ink);
        sketch.text(&rest, room, CLOCK_EM, colors.faint);

        let under_pointer = self.gesture.aim.hover.and_then(|hover| layout.control_at(hover));
        let pointed = self.gesture.aim.gripped.as_ref().map_or(under_pointer, |id| layout.find(id));
        for (index, control) in (0..).zip(&layout.controls) {
            let is_pointed = pointed.is_some_and(|pointed| pointed.id == control.id);
            sketch.begin(Part::Control(index));
            match &control.slider {
                Some(slider) => self.paint_slider(sketch, control, slider, is_pointed),
                None => self.paint_button(sketch, control, is_pointed),
            }
        }
        if let Some(control) = pointed.filter(|_| self.face.panel.is_none()) {
            self.paint_hint(sketch, control, layout.bar);
        }
    }

    /// A film's first frame is often blank, so one that has never played shows that it can.
    fn paint_invitation(&self, sketch: &mut Sketch, layout: &Layout) {
        let busy = self.face.panel.is_some() || self.reel.failure().is_some() || self.settings.slides;
        if self.transport.is_fresh() && !self.viewpoint.is_moved() && self.reel.duration() > 0.0 && !busy {
            let (colors, side) = (sketch.begin(Part::Invitation), 1.5 * layout.bar.size().y);
            let center = self.face.size() / 2.0;
            sketch.card(Area::around(center, side, side), side / 2.0);
            sketch.icon(Icon::Play, center, side / 2.0, colors.ink);
        }
    }

    fn paint_button(&self, sketch: &mut Sketch, control: &Control, is_pointed: bool) {
        let (colors, area) = (sketch.colors, control.area);
        let ink = if control.checked == Some(true) { colors.accent } else { colors.ink };
        match control.icon {
            Some(icon) => sketch.icon(icon, area.center(), 11.0 + area.size().y / 4.0, ink),
            None => sketch.centered_text(&format!("{}×", decimal_text(self.settings.rate)), area, 13.0, ink),
        }
        if is_pointed || control.expanded == Some(true) {
            sketch.fill(area, area.size().y / 2.0, colors.wash);
        }
    }

    fn paint_slider(&self, sketch: &mut Sketch, control: &Control, slider: &Slider, is_pointed: bool) {
        let (colors, track) = (sketch.colors, control.track());
        let is_timeline = matches!(control.action, Action::Seek(_));
        let place = |value: f64| track.min.x + track.size().x * (value / slider.most.max(1e-9)).min(1.0);
        let mut edges = vec![track.min.x];
        for chapter in self.reel.outline().chapters().iter().filter(|_| is_timeline) {
            let edge = place(chapter.start);
            if edge - edges[edges.len() - 1] >= LEAST_CHAPTER && track.max.x - edge >= LEAST_CHAPTER {
                edges.push(edge);
            }
        }
        edges.push(track.max.x);
        let (head, middle) = (place(slider.value), track.center().y);
        let thickness = if is_pointed && is_timeline { 6.0 } else { 4.0 };
        let lit = if is_timeline { colors.accent } else { colors.ink };
        for pair in edges.windows(2) {
            let (left, right) = (pair[0] + 1.0, pair[1] - 1.0);
            let piece = |right: f64| Area::new(left, middle - thickness / 2.0, right - left, thickness);
            sketch.fill(piece(right), thickness / 2.0, colors.track);
            sketch.fill(piece(right.min(head)), thickness / 2.0, lit);
        }
        sketch.disk(
            DVec2::new(head, middle),
            if is_pointed {
                7.0
            } else if is_timeline {
                6.0
            } else {
                5.0
            },
            lit,
        );
    }

    fn paint_hint(&self, sketch: &mut Sketch, control: &Control, bar: Area) {
        let hover = self.gesture.aim.hover.unwrap_or_default();
        let (middle, text) = match (control.action, control.value_at(hover)) {
            (Action::Seek(_), Some(seconds)) => {
                let time = format!("{}.{}", clock_text(seconds), ((seconds + 1e-6) * 10.0) as u64 % 10);
                let name = self.reel.outline().chapter_at(seconds).map_or("", |chapter| &chapter.name);
                let middle = hover.x.min(control.track().max.x).max(control.track().min.x);
                (middle, if name.is_empty() { time } else { format!("{time}   {name}") })
            }
            _ => (control.area.center().x, control.label.clone()),
        };
        let colors = sketch.begin(Part::Hint);
        let width = (12.0 * self.face.lettering.width(&text) + 20.0).min(bar.size().x);
        let area = Area::around(DVec2::new(middle, bar.min.y - 19.0), width, 26.0).kept_between(bar.min.x, bar.max.x);
        sketch.card(area, 8.0);
        sketch.text(&text, area.inset(10.0, 0.0), 12.0, colors.ink);
    }
}
