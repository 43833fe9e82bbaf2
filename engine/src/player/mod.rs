//! The player: one state machine behind a page's canvas and a window.
//!
//! A screen owns the time and the pixels. It tells the player the time with every call (`now`, in
//! seconds from any origin), hands on takes and input, draws the [`Picture`] when [`Player::wake`]
//! says that one is due, and does what the player [`Request`]s. So all of the player's behaviour
//! is tested with no screen and no sleep.

mod action;
mod clock;
mod face;
mod keys;
mod outline;
mod picture;
mod pointer;
mod reel;
mod settings;
#[cfg(test)]
mod tests;
mod transport;
mod twin;
mod viewpoint;

use glam::UVec2;
use serde::{Deserialize, Serialize};

pub use clock::Clock;
pub use face::{Control, Role, Theme};
pub use picture::{Picture, Statistics, changed_bands};
pub use pointer::{Pointer, PointerPhase};
pub use settings::Settings;
pub use twin::{Sighting, Stance};

use crate::take::{self, Failure, Sound};
use crate::time::Time;
use face::Face;
use pointer::Gesture;
use reel::Reel;
use transport::Transport;
use viewpoint::Viewpoint;

/// What a screen or a director tells the player, outside any take.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Notice {
    /// The scenes in the file, and the one being run.
    Scenes {
        names: Vec<String>,
        chosen: String,
    },
    Failure(Failure),
    /// Work that the viewer is waiting for, or `None` once it is over.
    Progress(Option<Progress>),
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Progress {
    pub label: String,
    pub share: Option<f64>,
}

/// What only the screen can do.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Request {
    /// Run another scene of the file.
    Scene(String),
    Fullscreen(bool),
    /// Start saving a video, or stop if one is being saved.
    Export(bool),
    /// Hand this file of `fonts/` to [`Player::add_font`].
    Font(String),
}

/// The player as seen from outside.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Status<'a> {
    pub time: f64,
    /// As much of the film as has arrived.
    pub duration: f64,
    /// No more of the take is coming.
    pub complete: bool,
    pub paused: bool,
    /// Playing, but held at the last frame made.
    pub waiting: bool,
    pub ended: bool,
    /// How many times the clock was moved by hand or by looping.
    pub seeks: u32,
    /// How many takes have been shown.
    pub takes: u32,
    pub sounds: usize,
    /// The film's nominal size, once it has a picture.
    pub size: Option<UVec2>,
    pub section: usize,
    pub caption: String,
    pub failure: Option<&'a Failure>,
    /// How many takes have failed.
    pub failures: u32,
    /// The next bytes would start a take.
    pub between_takes: bool,
    pub cursor: &'static str,
    pub settings: &'a Settings,
}

#[derive(Default)]
pub struct Player {
    reel: Reel,
    transport: Transport,
    settings: Settings,
    viewpoint: Viewpoint,
    gesture: Gesture,
    face: Face,
    requests: Vec<Request>,
    /// When the last picture was made, if nothing but time has changed since.
    drawn: Option<picture::Drawn>,
    /// The take, by its count, and the instant of it that could not be drawn.
    undrawable: Option<(u32, Time)>,
    /// Why, until a leader has been told.
    given_up: Option<String>,
}

impl Player {
    /// The next bytes start a newer take. It replaces the one shown once it reaches the moment shown.
    pub fn begin_take(&mut self) {
        self.reel.begin();
    }

    /// Bytes of the take, cut anywhere. After a take's end they start a newer one.
    pub fn feed(&mut self, now: f64, bytes: &[u8]) -> Result<(), take::Error> {
        self.change(now, |player| player.reel.feed(bytes, player.transport.time(now)))
    }

    /// No more bytes will come for this take.
    pub fn finish_take(&mut self, now: f64) -> Result<(), take::Error> {
        self.change(now, |player| player.reel.finish(player.transport.time(now)))
    }

    pub fn tell(&mut self, now: f64, notice: Notice) {
        self.change(now, |player| match notice {
            Notice::Scenes { names, chosen } => (player.face.scenes, player.face.scene) = (names, chosen),
            Notice::Failure(failure) => player.reel.fail(failure),
            Notice::Progress(progress) => player.face.progress = progress,
        });
    }

    pub fn play(&mut self, now: f64) {
        self.change(now, |player| player.transport.play(&player.reel));
    }

    pub fn pause(&mut self, now: f64) {
        self.change(now, |player| player.transport.pause(now));
    }

    /// In a take that is still arriving, a time beyond its edge is kept until the take reaches it.
    pub fn seek(&mut self, now: f64, seconds: f64) {
        self.change(now, |player| player.transport.seek(seconds));
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn configure(&mut self, now: f64, settings: Settings) {
        self.change(now, |player| {
            player.settings = settings.within_range();
            if !player.settings.orbit {
                player.viewpoint = Viewpoint::default();
            }
        });
    }

    pub fn set_theme(&mut self, theme: Theme) {
        if self.face.theme != theme {
            (self.face.theme, self.drawn) = (theme, None);
        }
    }

    /// The picture's size in the screen's own pixels, and how many of them make a CSS pixel.
    pub fn resize(&mut self, size: UVec2, density: f64) {
        self.face.resize(size, density);
        self.drawn = None;
    }

    /// The picture's size, which is less than the screen's if that is too large to draw.
    pub fn pixels(&self) -> UVec2 {
        self.face.pixels
    }

    /// Makes a picture due, for a screen that has lost its own.
    pub fn redraw(&mut self) {
        self.drawn = None;
    }

    /// Answers a [`Request::Font`], with no bytes if the file cannot be had.
    pub fn add_font(&mut self, name: &str, file: Vec<u8>) {
        self.face.lettering.add_font(name, file);
        self.drawn = None;
    }

    pub fn sounds(&self) -> &[Sound] {
        self.reel.take().sounds()
    }

    /// The take's notes, in the order that they were written.
    pub fn notes(&self) -> &[take::Note] {
        self.reel.take().notes()
    }

    /// What sound must follow.
    pub fn clock(&self) -> Clock {
        self.transport.clock()
    }

    pub fn drain_requests(&mut self) -> Vec<Request> {
        self.requests.extend(self.face.lettering.drain_wanted_fonts().into_iter().map(Request::Font));
        std::mem::take(&mut self.requests)
    }

    pub fn status(&mut self, now: f64) -> Status<'_> {
        self.tick(now);
        let time = self.transport.time(now);
        Status {
            time,
            duration: self.reel.duration(),
            complete: self.reel.is_complete(),
            paused: self.transport.is_paused(),
            waiting: self.transport.is_waiting(),
            ended: self.transport.has_ended(&self.reel),
            seeks: self.transport.seeks(),
            takes: self.reel.count(),
            sounds: self.sounds().len(),
            size: self.reel.header().map(|header| UVec2::new(header.width, header.height)),
            section: self.reel.outline().section_at(self.transport.shown(now).seconds()),
            caption: self.caption(now),
            failure: self.reel.failure(),
            failures: self.reel.failure_count(),
            between_takes: self.reel.is_between_takes(),
            cursor: self.cursor(now),
            settings: &self.settings,
        }
    }

    fn caption(&self, now: f64) -> String {
        self.reel.outline().caption_at(self.transport.shown(now))
    }

    /// Brings the clock up to `now`, before and after anything that it depends on changes.
    fn change<T>(&mut self, now: f64, change: impl FnOnce(&mut Self) -> T) -> T {
        self.tick(now);
        let result = change(self);
        self.tick(now);
        self.drawn = None;
        result
    }

    fn tick(&mut self, now: f64) {
        if self.is_face_pinned() {
            self.face.rouse(now);
        }
        if self.transport.tick(now, &self.reel, &self.settings) {
            self.drawn = None;
        }
    }

    /// The controls stay up, however long the viewer does nothing.
    fn is_face_pinned(&self) -> bool {
        let watching = self.settings.slides || self.settings.unobtrusive || !self.transport.is_paused();
        !watching || self.settings.focused || self.face.panel.is_some() || self.gesture.aim.is_on_controls()
    }
}
