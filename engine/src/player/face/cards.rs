//! What the face says: captions, progress, statistics, failures and the key help.

use glam::DVec2;

use super::area::Area;
use super::layout::decimal_text;
use super::lettering::Typeface;
use super::sketch::{Part, Sketch};
use crate::paint::Color;
use crate::player::keys::HELP;
use crate::player::{Player, Progress};
use crate::take::Failure;

impl Player {
    /// At the foot of the film, or above `floor` if the controls are in the way.
    pub(super) fn paint_captions(&self, sketch: &mut Sketch, seen: f64, floor: f64) {
        if !self.settings.captions || (self.settings.poster && self.transport.is_fresh()) {
            return;
        }
        let (area, lettering) = (self.film_area(), &self.face.lettering);
        let film = Area { min: area.min.as_dvec2() / self.face.scale, max: area.max.as_dvec2() / self.face.scale };
        let em = (0.04 * film.size().min_element()).max(12.0);
        let lines = lettering.wrap(&self.caption(seen), 0.86 * self.face.size().x / em, 6);
        let Some(widest) = lines.iter().map(|line| lettering.width(line)).reduce(f64::max) else { return };
        let (leading, bottom) = (1.35 * em, (film.max.y - 0.9 * em).min(floor - 0.5 * em));
        let (width, height) = ((em * (widest + 1.1)).min(self.face.size().x), leading * lines.len() as f64 + 0.4 * em);
        let plate = Area::around(DVec2::new(film.center().x, bottom - height / 2.0), width, height);
        sketch.begin(Part::Captions);
        sketch.fill(plate, 0.4 * em, Color::new(0.07, 0.08, 0.1, 0.85));
        let mut room = plate.inset(0.0, 0.2 * em);
        for line in &lines {
            sketch.centered_text(line, room.cut_top(leading), em, Color::WHITE);
        }
    }

    pub(super) fn paint_notices(&self, sketch: &mut Sketch, bar: Area) {
        let room = Area::new(0.0, 0.0, self.face.size().x, bar.min.y).inset(8.0, 6.0);
        if self.settings.statistics {
            self.paint_statistics(sketch);
        }
        match (self.reel.failure().filter(|_| !self.reel.failure_dismissed), &self.face.progress) {
            (Some(failure), _) => self.paint_failure(sketch, failure, room),
            (None, Some(progress)) => self.paint_progress(sketch, progress, room),
            (None, None) => {}
        }
    }

    fn paint_statistics(&self, sketch: &mut Sketch) {
        let (measured, pixels) = (self.face.statistics, self.face.pixels);
        let rows = [
            ("Renderer", measured.renderer.to_ascii_uppercase()),
            ("Picture", format!("{} × {}", pixels.x, pixels.y)),
            ("Frame", format!("{} ms", decimal_text((measured.frame_seconds * 1e4).round() / 10.0))),
            (
                "Memory",
                measured.memory_bytes.map_or("unknown".into(), |bytes| format!("{} MB", bytes.div_ceil(1_000_000))),
            ),
        ];
        let (colors, card) = (sketch.begin(Part::Statistics), Area::new(10.0, 10.0, 158.0, 86.0));
        sketch.card(card, 10.0);
        let mut room = card.inset(11.0, 7.0);
        for (name, value) in rows {
            let mut row = room.cut_top(18.0);
            sketch.text(name, row.cut_left(64.0), 11.5, colors.faint);
            sketch.text(&value, row, 11.5, colors.ink);
        }
    }

    /// In the middle of an empty screen, and out of the way of a film.
    fn paint_progress(&self, sketch: &mut Sketch, progress: &Progress, room: Area) {
        let width = (13.0 * self.face.lettering.width(&progress.label) + 32.0).max(190.0).min(room.size().x);
        let height = if progress.share.is_some() { 48.0 } else { 36.0 };
        let middle = if self.reel.header().is_some() { room.min.y + 4.0 + height / 2.0 } else { room.center().y };
        let card = Area::around(DVec2::new(room.center().x, middle), width, height);
        let colors = sketch.begin(Part::Notice);
        sketch.card(card, 12.0);
        let mut room = card.inset(16.0, 3.0);
        sketch.centered_text(&progress.label, room.cut_top(30.0), 13.0, colors.ink);
        if let Some(share) = progress.share {
            let mut track = room.cut_top(4.0);
            sketch.fill(track, 2.0, colors.track);
            sketch.fill(track.cut_left(track.size().x * share.clamp(0.0, 1.0)), 2.0, colors.accent);
        }
    }

    fn paint_failure(&self, sketch: &mut Sketch, failure: &Failure, room: Area) {
        let lettering = &self.face.lettering;
        let (em, padding) = if room.size().x < 464.0 { (12.0, 10.0) } else { (14.5, 18.0) };
        let (leading, gutter) = (1.45 * em, 2.1 * em);
        let file = failure.file.as_deref().and_then(|path| path.rsplit(['/', '\\']).next());
        let place = [file.map(String::from), failure.line.map(|line| format!("line {line}"))];
        let place = place.into_iter().flatten().collect::<Vec<_>>().join(", ");
        let source = failure.source_line.as_deref().unwrap_or_default().trim();
        let place_height = if place.is_empty() { 0.0 } else { leading };
        let source_height = if source.is_empty() { 0.0 } else { 2.7 * em };
        let frame = DVec2::new(2.0 * padding + gutter, 2.0 * padding + place_height + source_height);
        let most = DVec2::new(room.size().x.min(640.0), room.size().y) - frame;
        let lines = lettering.wrap(&failure.message, most.x / em, ((most.y / leading) as usize).clamp(1, 14));
        let widths = lines.iter().chain([&place]).map(|line| lettering.width(line));
        let widest = widths.fold(0.9 * lettering.line(source, Typeface::Mono).width + 1.5, f64::max);
        let size = frame + DVec2::new((em * widest).min(most.x), leading * lines.len() as f64);

        let (colors, card) = (sketch.begin(Part::Notice), Area::around(room.center(), size.x, size.y));
        sketch.card(card, 14.0);
        let mut room = card.inset(padding, padding);
        let badge = room.cut_left(gutter).min + DVec2::new(0.7 * em, leading / 2.0);
        sketch.icon(super::icon::Icon::Alert, badge, 1.5 * em, colors.alarm);
        for line in &lines {
            sketch.text(line, room.cut_top(leading), em, colors.ink);
        }
        sketch.text(&place, room.cut_top(place_height), 0.9 * em, colors.faint);
        room.cut_top(0.6 * em);
        sketch.fill(room, 7.0, colors.wash);
        sketch.text_in(Typeface::Mono, source, room.inset(0.7 * em, 0.0), 0.9 * em, colors.ink);
    }

    /// Two columns of seven, made smaller if they must be.
    pub(super) fn paint_keys(&self, sketch: &mut Sketch, bar: Area) {
        let room = Area::new(0.0, 0.0, self.face.size().x, bar.min.y).inset(6.0, 5.0);
        let em = (room.size() / DVec2::new(31.0, 11.6)).min_element().min(13.5);
        let rows = HELP.len() / 2;
        let row = ((room.size().y - 1.4 * em) / rows as f64).min(2.0 * em);
        let card = Area::around(room.center(), 31.0 * em, row * rows as f64 + 1.4 * em);
        let colors = sketch.begin(Part::Panel);
        sketch.card(card, 14.0);
        let mut columns = card.inset(1.2 * em, 0.7 * em);
        for entries in HELP.chunks(rows) {
            let mut column = columns.cut_left(15.4 * em);
            for (keys, meaning) in entries {
                let mut line = column.cut_top(row);
                let mut caps = line.cut_left(6.9 * em);
                for key in keys.split("  ") {
                    let cap = caps.cut_left((0.88 * self.face.lettering.width(key) + 0.8).max(1.5) * em);
                    sketch.fill(cap.inset(0.0, 0.12 * row), 0.35 * em, colors.wash);
                    sketch.centered_text(key, cap, 0.88 * em, colors.ink);
                    caps.cut_left(0.25 * em);
                }
                sketch.text(meaning, line, em, colors.faint);
            }
        }
    }
}
