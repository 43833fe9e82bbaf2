//! What to draw, and when.

use glam::{DVec2, UVec2};

use super::Player;
use crate::draw::{BLOCK, Damage, Error, Layer, Rect, Renderer};
use crate::frame::Frame;
use crate::paint::Color;
use crate::take::Failure;
use crate::time::Time;

/// The film at its place, and the face over all of the screen.
pub struct Picture {
    pub size: UVec2,
    pub film: Option<Frame>,
    pub film_area: Rect,
    pub face: Frame,
}

impl Picture {
    pub fn draw<'a>(&self, renderer: &'a mut Renderer) -> Result<&'a Damage, Error> {
        let film = self.film.iter().map(|frame| Layer { frame, area: self.film_area });
        let layers: Vec<Layer> = film.chain([Layer { frame: &self.face, area: Rect::of_size(self.size) }]).collect();
        renderer.draw_layers(&layers, self.size)
    }

    pub fn is_opaque(&self) -> bool {
        let covers = self.film_area == Rect::of_size(self.size);
        covers && self.film.as_ref().is_some_and(|film| film.camera.background.alpha >= 1.0)
    }
}

/// What the screen measured, for the statistics overlay.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Statistics {
    pub renderer: &'static str,
    /// How long the screen's thread spent on a frame.
    pub frame_seconds: f64,
    pub memory_bytes: Option<u64>,
}

/// What the last picture showed.
#[derive(Clone, Copy, Default)]
pub struct Drawn {
    time: Time,
    presence: f64,
}

impl Player {
    /// The picture to be seen `lead` seconds after `now`, which is a refresh of the screen.
    pub fn picture(&mut self, now: f64, lead: f64) -> Picture {
        self.tick(now);
        let time = self.transport.shown(now + lead);
        let under_poster = self.settings.poster && self.transport.is_fresh();
        let is_hidden = under_poster || self.undrawable == Some((self.reel.count(), time));
        let mut film = match if is_hidden { Ok(None) } else { self.reel.frame_at(time) } {
            Ok(film) => film,
            Err(error) => {
                self.give_up_frame(now, &error);
                return self.picture(now, lead);
            }
        };
        if let Some(Frame { camera, .. }) = &mut film {
            self.face.on_light = camera.background.alpha > 0.5 && camera.background.to_oklab().lab.x > 0.7;
            self.viewpoint.apply(camera);
            if self.settings.transparent {
                camera.background = Color::CLEAR;
            }
        }
        self.drawn = Some(Drawn { time, presence: self.presence(now) });
        Picture { size: self.face.pixels, film, film_area: self.film_area(), face: self.paint_face(now, now + lead) }
    }

    /// The last picture's film could not be drawn. The player pauses, and the next picture says why in its place.
    pub fn give_up_frame(&mut self, now: f64, error: &impl ToString) {
        self.halt(now, error.to_string());
        self.undrawable = Some((self.reel.count(), self.transport.shown(now)));
        self.given_up = Some(error.to_string());
    }

    pub(super) fn halt(&mut self, now: f64, message: String) {
        self.pause(now);
        self.reel.fail(Failure { message, ..Failure::default() });
        self.reel.failure_dismissed = false;
    }

    /// When the next picture is due: `now` or later. `None` if only a call can change it.
    pub fn wake(&mut self, now: f64) -> Option<f64> {
        self.tick(now);
        let (clock, presence) = (self.clock(), self.presence(now));
        let Some(drawn) = self.drawn.filter(|drawn| drawn.presence == presence) else { return Some(now) };
        let running = clock.rate() > 0.0;
        if (running && (presence > 0.0 || self.settings.statistics)) || (presence > 0.0 && presence < 1.0) {
            return Some(now);
        }
        let fade = (presence > 0.0 && !self.is_face_pinned()).then(|| self.face.fades_at());
        let change = running.then(|| self.reel.next_change(drawn.time)).flatten().map_or(f64::MAX, Time::seconds);
        let film = clock.reaches(change.min(clock.limit()));
        fade.into_iter().chain(film).reduce(f64::min).map(|due| due.max(now))
    }

    /// The frame time is smoothed, so that it can be read.
    pub fn record_statistics(&mut self, measured: Statistics) {
        let before = self.face.statistics;
        let weight = if before.renderer == measured.renderer { 0.1 } else { 1.0 };
        let frame_seconds = before.frame_seconds + weight * (measured.frame_seconds - before.frame_seconds);
        self.face.statistics = Statistics { frame_seconds, ..measured };
    }

    /// The largest centred rectangle of the film's proportions. It never leaves a sliver of a pixel or two.
    pub(super) fn film_area(&self) -> Rect {
        let header = self.reel.header().unwrap_or_default();
        let (film, screen) = (UVec2::new(header.width, header.height).as_dvec2(), self.face.pixels);
        let fitted = film * (screen.as_dvec2() / film).min_element();
        let spare = screen.saturating_sub(fitted.round().as_uvec2().max(UVec2::ONE));
        let spare = if spare.max_element() <= 2 { UVec2::ZERO } else { spare };
        Rect { min: spare / 2, max: spare / 2 + screen - spare }
    }

    /// A place in points, as shares of the film's picture from its centre, y upwards.
    pub(super) fn share_of_film(&self, place: DVec2) -> DVec2 {
        let area = self.film_area();
        ((place * self.face.scale - area.min.as_dvec2()) / area.size().as_dvec2() - 0.5) * DVec2::new(1.0, -1.0)
    }
}

/// A rectangle of pixels around each run of damaged rows, so that a film's change and the
/// timeline's are copied to a screen without all that lies between them.
pub fn changed_bands(damage: &Damage) -> Vec<Rect> {
    let mut bands: Vec<Rect> = Vec::new();
    for (y, row) in (0..).zip(damage.rows()) {
        let Some((first, last)) = row.iter().position(|&set| set).zip(row.iter().rposition(|&set| set)) else {
            continue;
        };
        let min = UVec2::new(first as u32, y) * BLOCK;
        let max = (UVec2::new(last as u32 + 1, y + 1) * BLOCK).min(damage.size());
        match bands.last_mut().filter(|band| band.max.y == min.y) {
            Some(band) => *band = Rect { min: band.min.min(min), max: band.max.max(max) },
            None => bands.push(Rect { min, max }),
        }
    }
    bands
}
