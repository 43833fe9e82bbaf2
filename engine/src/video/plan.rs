//! Which frames a video has, and which of them need drawing.

use glam::UVec2;

use super::Error;
use crate::draw::{self, MAX_SIDE};
use crate::frame::Frame;
use crate::take::{Header, Take};
use crate::time::Time;

/// Two days at 60 frames a second. Each frame can cost an entry in the tables that are held in memory.
const MOST_FRAMES: u64 = 10_000_000;

/// What to make of a film. What is not given is as the film has it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cut {
    pub size: Option<UVec2>,
    pub fps: Option<f64>,
    pub start: Time,
    /// The first instant left out.
    pub end: Option<Time>,
    /// Keeps what is see-through so, and leaves an opaque background out.
    pub transparent: bool,
    /// Stores every frame, even those that repeat the one before.
    pub constant_rate: bool,
}

/// A frame to draw. Those between it and the next shot repeat it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shot {
    /// Counted from the video's first frame.
    pub frame: u64,
    /// `None` for the last.
    pub next: Option<u64>,
}

impl Shot {
    /// How many frames show it.
    pub fn length(self) -> u64 {
        self.next.map_or(1, |next| next - self.frame)
    }
}

/// A [`Cut`] of a particular film.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub size: UVec2,
    pub fps: f64,
    pub cut: Cut,
    film_aspect: f64,
}

impl Plan {
    pub fn new(cut: Cut, header: Header) -> Result<Self, Error> {
        let (size, fps) = (cut.size.unwrap_or(UVec2::new(header.width, header.height)), cut.fps.unwrap_or(header.fps));
        if size.min_element() == 0 || size.max_element() > MAX_SIDE {
            return Err(draw::Error::Size(size).into());
        }
        if !(0.1..=1000.0).contains(&fps) {
            return Err(Error::Refused(format!("The frame rate must be from 0.1 to 1000, not {fps}.")));
        }
        Ok(Self { size, fps, cut, film_aspect: f64::from(header.width) / f64::from(header.height) })
    }

    /// The frame rate as a fraction: ticks in a second, and ticks in a frame.
    pub fn rate(&self) -> (u32, u32) {
        let broadcast = (self.fps * 1.001).round();
        if (self.fps - broadcast / 1.001).abs() < 1e-4 {
            (broadcast as u32 * 1000, 1001)
        } else {
            ((self.fps * 1000.0).round() as u32, 1000)
        }
    }

    /// The instant of the film that a frame of the video shows. A part keeps the whole film's frames.
    pub fn time(&self, frame: u64) -> Time {
        Time::of_frame(self.cut.start.next_frame(self.fps).saturating_add(frame), self.fps)
    }

    /// The film at an instant, framed for this picture.
    pub fn frame_at(&self, take: &mut Take, time: Time) -> Result<Frame, Error> {
        let mut frame = take.frame_at(time)?;
        frame.camera.fit(self.film_aspect, f64::from(self.size.x) / f64::from(self.size.y));
        if self.cut.transparent && frame.camera.background.alpha >= 1.0 {
            frame.camera.background.alpha = 0.0;
        }
        Ok(frame)
    }

    /// How many frames the video has, once the take tells. If it runs to the film's end, the last
    /// of them shows the scene as it ends.
    pub fn length(&self, take: &Take) -> Result<Option<u64>, Error> {
        let after = match (self.cut.end, take.ending()) {
            (Some(end), _) if end < take.duration() => end.next_frame(self.fps),
            (_, Some(ending)) => ending.duration.next_frame(self.fps) + 1,
            _ => return self.within_limit(take.duration().next_frame(self.fps)).map(|_| None),
        };
        match self.within_limit(after)? {
            0 => Err(Error::Refused(format!(
                "There is no frame from {} s to {} s.",
                self.cut.start.seconds(),
                self.cut.end.map_or(take.duration(), |end| end.min(take.duration())).seconds()
            ))),
            length => Ok(Some(length)),
        }
    }

    /// How many of the video's frames come before this one of the film.
    fn within_limit(&self, film_frame: u64) -> Result<u64, Error> {
        match film_frame.saturating_sub(self.cut.start.next_frame(self.fps)) {
            count @ ..=MOST_FRAMES => Ok(count),
            _ => Err(Error::Refused(format!("The video is over the limit of {MOST_FRAMES} frames. Export a part."))),
        }
    }

    /// The shot that starts at `frame`, or `None` until enough of the take has arrived.
    pub fn shot(&self, take: &mut Take, frame: u64) -> Result<Option<Shot>, Error> {
        let last = self.length(take)?.map(|length| length - 1);
        if last == Some(frame) {
            return Ok(Some(Shot { frame, next: None }));
        }
        let change = if self.cut.constant_rate { Some(Time::ZERO) } else { take.next_change(self.time(frame)) };
        let first = self.cut.start.next_frame(self.fps);
        let next = change.map(|time| time.next_frame(self.fps).saturating_sub(first).max(frame + 1));
        // The last frame is always a shot: many players ignore how long a final sample lasts.
        let next = match last {
            Some(last) => Some(next.map_or(last, |next| next.min(last))),
            None => next.filter(|&next| self.time(next) < take.duration()),
        };
        Ok(next.map(|next| Shot { frame, next: Some(next) }))
    }
}
