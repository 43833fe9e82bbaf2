//! The take that is shown, and the newer one that will replace it without losing the place.

use super::outline::Outline;
use crate::frame::Frame;
use crate::take::{Error, Failure, Header, Take};
use crate::time::Time;

/// Where the next bytes go.
#[derive(Default)]
enum Inlet {
    /// They start a take.
    #[default]
    Idle,
    Newer(Box<Take>),
    Shown,
    /// The take is broken, and the rest of it is dropped.
    Shut,
}

#[derive(Default)]
pub struct Reel {
    shown: Take,
    outline: Outline,
    inlet: Inlet,
    count: u32,
    failure: Option<Failure>,
    /// How many takes have failed, and whether the newest has.
    failures: (u32, bool),
    /// The viewer has put the failure away, to see the film beneath.
    pub failure_dismissed: bool,
}

impl Reel {
    pub fn take(&self) -> &Take {
        &self.shown
    }

    pub fn outline(&self) -> &Outline {
        &self.outline
    }

    pub fn count(&self) -> u32 {
        self.count
    }

    /// `None` until there is a picture.
    pub fn header(&self) -> Option<Header> {
        self.shown.header().filter(|_| self.shown.has_picture())
    }

    pub fn duration(&self) -> f64 {
        self.shown.duration().seconds()
    }

    pub fn is_complete(&self) -> bool {
        match self.inlet {
            Inlet::Shown => false,
            // A take that was cut off goes on as the newer one.
            Inlet::Newer(_) if self.shown.ending().is_none() => false,
            _ => self.shown.has_picture(),
        }
    }

    pub fn failure(&self) -> Option<&Failure> {
        self.failure.as_ref()
    }

    pub fn failure_count(&self) -> u32 {
        self.failures.0
    }

    pub fn is_between_takes(&self) -> bool {
        matches!(self.inlet, Inlet::Idle)
    }

    pub fn begin(&mut self) {
        self.failures.1 = false;
        self.inlet = Inlet::Newer(Box::default());
    }

    /// `place` is the moment shown, in seconds.
    pub fn feed(&mut self, bytes: &[u8], place: f64) -> Result<(), Error> {
        if self.is_between_takes() && !bytes.is_empty() {
            self.begin();
        }
        self.receive(place, |take| take.feed(bytes))
    }

    pub fn finish(&mut self, place: f64) -> Result<(), Error> {
        self.receive(place, Take::finish)
    }

    pub fn fail(&mut self, failure: Failure) {
        if self.failure.replace(failure).is_none() || !self.failures.1 {
            (self.failures, self.failure_dismissed) = ((self.failures.0.wrapping_add(1), true), false);
        }
    }

    fn receive(&mut self, place: f64, read: impl FnOnce(&mut Take) -> Result<(), Error>) -> Result<(), Error> {
        let take = match &mut self.inlet {
            Inlet::Idle | Inlet::Shut => return Ok(()),
            Inlet::Newer(take) => take,
            Inlet::Shown => &mut self.shown,
        };
        let result = read(take);
        let (ended, failure) = match (&result, take.ending()) {
            (Err(error), _) => (true, Some(Failure { message: error.to_string(), ..Failure::default() })),
            (Ok(()), ending) => (ending.is_some(), ending.and_then(|ending| ending.failure.clone())),
        };
        if let Inlet::Newer(take) = &mut self.inlet {
            let caught_up = take.duration().seconds() >= place || (ended && failure.is_none());
            if take.has_picture() && (caught_up || !self.shown.has_picture()) {
                self.shown = std::mem::take(take);
                (self.outline, self.failure, self.inlet) = (Outline::default(), None, Inlet::Shown);
                self.count = self.count.wrapping_add(1);
            }
        }
        self.outline.read(self.shown.notes());
        if ended {
            self.inlet = if result.is_ok() { Inlet::Idle } else { Inlet::Shut };
        }
        if let Some(failure) = failure {
            self.fail(failure);
        }
        result
    }

    pub fn frame_at(&mut self, time: Time) -> Result<Option<Frame>, Error> {
        self.header().map(|_| self.shown.frame_at(time)).transpose()
    }

    pub fn next_change(&mut self, time: Time) -> Option<Time> {
        [self.shown.next_change(time), self.outline.caption_change_after(time)].into_iter().flatten().min()
    }
}
