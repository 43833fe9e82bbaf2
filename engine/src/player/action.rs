//! What a viewer can do. A click, a tap, a key and a screen reader all come down to these.

use super::face::Panel;
use super::{Player, Request, Viewpoint};
use crate::time::Time;

pub const RATES: [f64; 7] = [0.25, 0.5, 0.75, 1.0, 1.25, 1.5, 2.0];
/// Going back within this many seconds of a chapter's start goes to the chapter before.
const CHAPTER_GRACE: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    PlayOrPause,
    Seek(f64),
    Skip(f64),
    /// Pause, and move by frames.
    Step(i64),
    NextChapter,
    PreviousChapter,
    NextSlide,
    PreviousSlide,
    Rate(f64),
    Volume(f64),
    Mute,
    Captions,
    Loop,
    Slides,
    Statistics,
    Fullscreen,
    Export,
    Scene(usize),
    /// Open a panel, or close it if it is open.
    Toggle(Panel),
    NextPage,
    DismissFailure,
    ResetView,
}

impl Player {
    /// Presses one of [`Player::controls`], or sets it to `value` if it is a slider.
    pub fn operate(&mut self, now: f64, id: &str, value: f64) {
        if let Some(control) = self.controls(now).into_iter().find(|control| control.id == id) {
            self.act(now, control.action_at(value));
        }
    }

    pub(super) fn act(&mut self, now: f64, action: Action) {
        self.change(now, |player| player.perform(now, action));
    }

    fn perform(&mut self, now: f64, action: Action) {
        let Self { transport, reel, settings, face, requests, .. } = self;
        let (time, duration, outline) = (transport.time(now), reel.duration(), reel.outline());
        let open = face.panel.take();
        match action {
            Action::PlayOrPause if transport.is_paused() => transport.play(reel),
            Action::PlayOrPause => transport.pause(now),
            Action::Seek(seconds) => transport.seek(seconds.min(duration)),
            Action::Skip(seconds) => transport.seek((time + seconds).min(duration)),
            Action::Step(frames) => {
                let fps = reel.header().unwrap_or_default().fps;
                let frame = ((time * fps).round() as u64).saturating_add_signed(frames);
                transport.pause(now);
                transport.seek(Time::of_frame(frame, fps).seconds().min(duration));
            }
            Action::NextChapter => transport.seek(outline.chapter_after(time).map_or(duration, |next| next.start)),
            Action::PreviousChapter => {
                let grace = if transport.is_paused() { 1e-6 } else { CHAPTER_GRACE };
                transport.seek(outline.chapter_at(time - grace).map_or(0.0, |chapter| chapter.start));
            }
            Action::NextSlide if transport.has_ended(reel) && !settings.looping => {}
            Action::NextSlide if transport.is_paused() => transport.play(reel),
            Action::NextSlide => transport.park(outline.stop_after(time).unwrap_or(duration), reel),
            Action::PreviousSlide => transport.park(outline.stop_before(time), reel),
            Action::Rate(rate) => settings.rate = rate,
            Action::Volume(volume) => (settings.volume, settings.muted) = (volume.clamp(0.0, 1.0), false),
            Action::Mute if settings.volume == 0.0 => (settings.volume, settings.muted) = (1.0, false),
            Action::Mute => settings.muted ^= true,
            Action::Captions => settings.captions ^= true,
            Action::Loop => settings.looping ^= true,
            Action::Slides => settings.slides ^= true,
            Action::Statistics => settings.statistics ^= true,
            Action::Fullscreen => requests.extend(settings.fullscreen.map(|full| Request::Fullscreen(!full))),
            Action::Export => requests.extend(settings.exporting.map(|busy| Request::Export(!busy))),
            Action::Scene(index) => {
                if let Some(name) = face.scenes.get(index).filter(|name| **name != face.scene) {
                    transport.seek(0.0);
                    requests.push(Request::Scene(name.clone()));
                }
            }
            Action::Toggle(panel) => {
                (face.panel, face.page, face.item) = ((open != Some(panel)).then_some(panel), 0, None)
            }
            Action::NextPage => (face.panel, face.page, face.item) = (open, face.page + 1, face.item.map(|_| 0)),
            Action::DismissFailure => reel.failure_dismissed = true,
            Action::ResetView => self.viewpoint = Viewpoint::default(),
        }
    }
}
