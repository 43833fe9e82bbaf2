//! Reads a take while it arrives, and gives its frames in any order.

use std::sync::Arc;

use super::chunk::{self, Inlet, kind};
use super::note::NoteTally;
use super::reel::Reel;
use super::{Ending, Error, Header, Limit, Note, Sound, cast, check};
use crate::frame::Frame;
use crate::moment::Pose;
use crate::time::Time;

/// A film, kept as it was coded. A clone shares those bytes, and seeks on its own.
#[derive(Clone, Default)]
pub struct Take {
    inlet: Inlet,
    contents: Contents,
    size: u64,
    fault: Option<Error>,
}

#[derive(Clone, Default)]
struct Contents {
    header: Option<Header>,
    reel: Reel,
    duration: Time,
    notes: Vec<Note>,
    note_tally: NoteTally,
    files: Vec<Arc<[u8]>>,
    sounds: Vec<Sound>,
    ending: Option<Ending>,
}

impl Take {
    /// Reads a whole take.
    pub fn read(bytes: &[u8]) -> Result<Self, Error> {
        let mut take = Self::default();
        take.feed(bytes)?;
        take.finish()?;
        Ok(take)
    }

    /// Takes the next bytes, cut anywhere. After an error no more are taken, but what came before still plays.
    pub fn feed(&mut self, bytes: &[u8]) -> Result<(), Error> {
        if self.fault.is_none() {
            self.size += bytes.len() as u64;
            let fits = if cfg!(target_family = "wasm") { Limit::IN_A_PAGE.check(self.size) } else { Ok(()) };
            self.fault =
                fits.and_then(|()| self.inlet.feed(bytes, |kind, body| self.contents.accept(kind, body))).err();
        }
        self.fault.clone().map_or(Ok(()), Err)
    }

    /// Says that no more bytes will come. What has arrived still plays, even if this fails.
    pub fn finish(&mut self) -> Result<(), Error> {
        if self.fault.is_none() && self.contents.ending.is_none() {
            self.fault = Some(if self.inlet.is_unused() { Error::NotATake } else { Error::CutShort });
        }
        self.fault.clone().map_or(Ok(()), Err)
    }

    /// Adopts the pictures that `leader` has been fed, and keeps its own place. It must not be fed itself.
    pub fn catch_up(&mut self, leader: &Self) {
        self.contents.reel.catch_up(&leader.contents.reel);
        self.contents.duration = leader.duration();
    }

    /// How many bytes have been fed.
    pub fn size(&self) -> u64 {
        self.size
    }

    pub fn header(&self) -> Option<Header> {
        self.contents.header
    }

    /// How much of the film has arrived.
    pub fn duration(&self) -> Time {
        self.contents.duration
    }

    /// Until it has, [`Take::frame_at`] gives [`Error::Empty`].
    pub fn has_picture(&self) -> bool {
        !self.contents.reel.is_empty()
    }

    pub fn ending(&self) -> Option<&Ending> {
        self.contents.ending.as_ref()
    }

    pub fn notes(&self) -> &[Note] {
        &self.contents.notes
    }

    pub fn sounds(&self) -> &[Sound] {
        &self.contents.sounds
    }

    /// A time past the duration shows the picture at the duration. Playing on decodes only what is new.
    pub fn frame_at(&mut self, time: Time) -> Result<Frame, Error> {
        let time = time.min(self.duration());
        Ok(self.contents.reel.seek(time)?.0.frame_at(time))
    }

    /// The picture at `time` is held until then: `time` itself while something moves.
    /// `None` if it is held to the end of what has arrived, or cannot be read.
    pub fn next_change(&mut self, time: Time) -> Option<Time> {
        let duration = self.duration();
        let (moment, next) = self.contents.reel.seek(time).ok().filter(|_| time < duration)?;
        let starts = cast::poses(moment).take_while(|_| !moment.stepped).filter_map(|pose| match pose {
            Pose::Moving(tween) if time < tween.timing.end() => Some(time.max(tween.timing.start)),
            _ => None,
        });
        starts.filter(|&start| start <= duration).chain(next).min()
    }

    /// About the most bytes that a reader fills to give the frame at `time`, beside its [`Take::cached_weight`].
    pub fn memory_at(&mut self, time: Time) -> Result<u64, Error> {
        self.contents.reel.seek(time.min(self.contents.duration))?;
        Ok(self.contents.reel.memory())
    }

    /// About the bytes of the decoded assets that it keeps.
    pub fn cached_weight(&self) -> u64 {
        self.contents.reel.library.decoded_weight()
    }

    #[cfg(test)]
    pub(super) fn moment_at(&mut self, time: Time) -> Result<&crate::moment::Moment, Error> {
        Ok(self.contents.reel.seek(time)?.0)
    }
}

impl Contents {
    fn accept(&mut self, kind: u8, body: &[u8]) -> Result<(), Error> {
        if self.ending.is_some() || self.header.is_none() != (kind == kind::HEADER) {
            return Err(Error::Damaged("its chunks are out of order"));
        }
        match kind {
            kind::HEADER => {
                let header = chunk::parse(body)?.0;
                check::header(header, Error::Damaged)?;
                self.header = Some(header);
            }
            kind::BLOCK => self.reel.library.add(body)?,
            kind::MOMENTS => self.duration = self.duration.max(self.reel.add(body)?),
            kind::REACH => self.reach(chunk::parse(body)?.0)?,
            kind::NOTE => {
                Limit::NOTES.check(body.len() as u64)?;
                let note = chunk::parse::<Note>(body).ok().map(|(note, _)| note);
                self.note_tally.add(body, note.as_ref())?;
                self.notes.extend(note);
            }
            kind::FILE => self.files.push(body.into()),
            kind::SOUND => {
                let (start, gain, index): (Time, f64, u32) = chunk::parse(body)?.0;
                Limit::SOUNDS.check(self.sounds.len() as u64 + 1)?;
                check::sound(start, gain, Error::Damaged)?;
                let file = self.files.get(index as usize).ok_or(Error::Damaged("a sound's file is missing"))?;
                self.sounds.push(Sound { start, gain, file: file.clone() });
            }
            kind::END => {
                Limit::NOTES.check(body.len() as u64)?;
                let ending: Ending = chunk::parse(body)?.0;
                self.reach(ending.duration)?;
                self.ending = Some(Ending { duration: self.duration, ..ending });
            }
            kind::OPTIONAL.. => {}
            _ => return Err(Error::Damaged("a chunk is of an unknown kind")),
        }
        Ok(())
    }

    fn reach(&mut self, time: Time) -> Result<(), Error> {
        check::time(time)?;
        self.duration = self.duration.max(time);
        Ok(())
    }
}
