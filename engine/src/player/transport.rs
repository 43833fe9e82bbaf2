//! Play, pause and seek, and what happens when the clock runs out of film.

use serde::{Deserialize, Serialize};

use super::{Clock, Reel, Settings};
use crate::time::Time;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum State {
    /// Never played nor moved, so a poster may show.
    #[default]
    Fresh,
    Paused,
    /// Paused where a slide ends and the next begins, showing the one that ends.
    Parked,
    Playing,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Transport {
    state: State,
    clock: Clock,
    /// The clock's limit is the end of a slide.
    parking: bool,
    /// The viewer is dragging the playhead, so the clock stands.
    pub held: bool,
    seeks: u32,
}

impl Transport {
    pub fn clock(&self) -> Clock {
        self.clock
    }

    pub fn time(&self, now: f64) -> f64 {
        self.clock.at(now)
    }

    /// The instant to draw. What a slide adds at its very start stays hidden until it is played.
    pub fn shown(&self, now: f64) -> Time {
        let time = self.time(now);
        let parked = self.state == State::Parked || (self.parking && time >= self.clock.limit());
        Time::from_seconds(time) - Time(parked.into())
    }

    pub fn seeks(&self) -> u32 {
        self.seeks
    }

    pub fn is_fresh(&self) -> bool {
        self.state == State::Fresh
    }

    pub fn is_paused(&self) -> bool {
        self.state != State::Playing
    }

    pub fn is_waiting(&self) -> bool {
        self.state == State::Playing && self.clock.rate() == 0.0 && !self.held
    }

    pub fn has_ended(&self, reel: &Reel) -> bool {
        self.state == State::Paused && reel.is_complete() && self.clock.limit() >= reel.duration()
    }

    pub fn play(&mut self, reel: &Reel) {
        if self.has_ended(reel) {
            self.seek(0.0);
        }
        self.state = State::Playing;
    }

    pub fn pause(&mut self, now: f64) {
        if self.state == State::Playing {
            self.stand(State::Paused, self.time(now));
        }
    }

    pub fn seek(&mut self, seconds: f64) {
        let state = if self.is_paused() { State::Paused } else { State::Playing };
        self.stand(state, seconds.max(0.0).min(f64::from(u32::MAX)));
        self.seeks = self.seeks.wrapping_add(1);
    }

    /// Stops where a slide ends.
    pub fn park(&mut self, seconds: f64, reel: &Reel) {
        self.seek(seconds);
        self.state = if seconds < reel.duration() { State::Parked } else { State::Paused };
    }

    fn stand(&mut self, state: State, position: f64) {
        (self.state, self.clock, self.parking) = (state, Clock::stopped(position), false);
    }

    /// Starts, stops or turns the clock as the film and the settings ask. True if that shows.
    pub fn tick(&mut self, now: f64, reel: &Reel, settings: &Settings) -> bool {
        let before = (self.state, self.clock.rate(), self.seeks);
        let (duration, mut time) = (reel.duration(), self.time(now));
        if self.parking && time >= self.clock.limit() {
            self.stand(State::Parked, time);
        } else if reel.is_complete() && time >= duration {
            let playing = self.state == State::Playing;
            if playing && settings.looping && !self.held && duration > 0.0 {
                // What ran past the end carries over, so a loop keeps its period.
                time = if self.clock.rate() > 0.0 {
                    (self.clock.unlimited(now) - duration).max(0.0) % duration
                } else {
                    0.0
                };
                self.seek(time);
            } else {
                self.stand(if playing && !self.held { State::Paused } else { self.state }, duration);
            }
        }
        if self.state == State::Playing {
            let time = self.time(now);
            let stop = reel.outline().stop_after(time).filter(|&stop| settings.slides && stop < duration);
            let limit = stop.unwrap_or(duration);
            if self.held || time >= limit || settings.rate == 0.0 {
                self.stand(State::Playing, time);
            } else if (self.clock.rate(), self.clock.limit(), self.parking) != (settings.rate, limit, stop.is_some()) {
                (self.clock, self.parking) = (Clock::running(time, now, settings.rate, limit), stop.is_some());
            }
        }
        before != (self.state, self.clock.rate(), self.seeks)
    }
}
