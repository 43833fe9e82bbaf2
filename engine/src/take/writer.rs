//! Turns a film into bytes while it is being made.

use rustc_hash::FxHashMap;

use super::asset::Store;
use super::cast::Cast;
use super::chunk::{self, Outlet, Span, kind};
use super::column::{Column, Sink};
use super::note::NoteTally;
use super::{Ending, Error, Failure, Header, Limit, Note, Sound, check};
use crate::geometry::Key;
use crate::moment::Moment;
use crate::time::Time;

/// A stretch runs from one key moment to the next, and a seek decodes at most one. It may weigh
/// this much beyond its key moment, or as a few key moments if that is more.
const STRETCH_WEIGHT: u64 = 96 << 20;
const CHUNK_SIZE: u64 = 2 << 20;
/// The most of the film that a viewer is kept waiting for, to make chunks that pack well.
const LONGEST_WAIT: Time = Time(2 * Time::TICKS_PER_SECOND);
const LONGEST_MESSAGE: usize = 1 << 16;

/// After an error it takes nothing more, but [`Writer::end`] still closes what came before.
pub struct Writer {
    outlet: Outlet,
    store: Store,
    cast: Cast,
    sink: Sink,
    /// Of the moments in `sink`.
    span: Option<Span>,
    /// Held back, since another at the same time would replace it.
    pending: Option<Moment>,
    latest: Time,
    reached: Time,
    sent: Time,
    /// The weight from which the next moment is a key moment.
    next_key: u64,
    files: FxHashMap<Key, u32>,
    sounds: u64,
    note_tally: NoteTally,
    fault: Option<Error>,
    ended: bool,
}

impl Writer {
    /// A header that no take can have makes the first moment fail.
    pub fn new(header: Header) -> Self {
        let mut outlet = Outlet::new();
        outlet.chunk(kind::HEADER, &chunk::to_bytes(&header));
        Self {
            outlet,
            store: Store::default(),
            cast: Cast::default(),
            sink: Sink::default(),
            span: None,
            pending: None,
            latest: Time::ZERO,
            reached: Time::ZERO,
            sent: Time::ZERO,
            next_key: 0,
            files: FxHashMap::default(),
            sounds: 0,
            note_tally: NoteTally::default(),
            fault: check::header(header, Error::Invalid).err(),
            ended: false,
        }
    }

    /// Times never fall, and a moment replaces one at the same time. One that changes nothing costs nothing.
    /// A fault in the moment itself is reported once the film goes past it.
    pub fn moment(&mut self, moment: Moment) -> Result<(), Error> {
        self.attempt(|writer| {
            if moment.time < writer.latest {
                return Err(Error::Invalid("its time runs backwards"));
            }
            writer.advance(moment.time)?;
            writer.latest = moment.time;
            writer.pending = Some(moment);
            Ok(())
        })
    }

    /// Going over [`Limit::NOTES`] makes the next call fail.
    pub fn note(&mut self, note: Note) {
        let body = chunk::to_bytes(&note);
        match self.note_tally.add(&body, Some(&note)) {
            Ok(()) if self.ended => {}
            Ok(()) => self.outlet.chunk(kind::NOTE, &body),
            Err(error) => self.fault = self.fault.take().or(Some(error)),
        }
    }

    pub fn sound(&mut self, Sound { start, gain, file }: Sound) -> Result<(), Error> {
        self.attempt(|writer| {
            writer.sounds += 1;
            Limit::SOUNDS.check(writer.sounds)?;
            Limit::CHUNK.check(file.len() as u64)?;
            check::sound(start, gain, Error::Invalid)?;
            let count = writer.files.len() as u32;
            let index = *writer.files.entry(Key::of(&file, 0)).or_insert_with(|| {
                writer.outlet.chunk(kind::FILE, &file);
                count
            });
            writer.outlet.chunk(kind::SOUND, &chunk::to_bytes(&(start, gain, index)));
            Ok(())
        })
    }

    /// Says that the film is known up to `time`. The first chunks close early, so that playing starts at once.
    pub fn reach(&mut self, time: Time) -> Result<(), Error> {
        self.attempt(|writer| {
            writer.advance(time)?;
            if writer.reached > writer.sent + writer.sent.min(LONGEST_WAIT) {
                writer.send();
            }
            Ok(())
        })
    }

    /// The bytes that are ready, and have not been given before.
    pub fn drain(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.outlet.bytes)
    }

    /// Closes the take. [`Writer::drain`] then gives its last bytes, even after an error, which
    /// cuts the film short and stands as its failure if it has no other.
    pub fn end(&mut self, duration: Time, failure: Option<Failure>) -> Result<(), Error> {
        let result = self.attempt(|writer| writer.advance(duration).and_then(|()| writer.commit()));
        if !std::mem::replace(&mut self.ended, true) {
            let own = || Some(Failure { message: result.as_ref().err()?.to_string(), ..Failure::default() });
            let mut failure = failure.or_else(own);
            if let Some(Failure { message, file, source_line, .. }) = &mut failure {
                for text in [Some(message), file.as_mut(), source_line.as_mut()].into_iter().flatten() {
                    text.truncate(text.floor_char_boundary(LONGEST_MESSAGE));
                }
            }
            self.send();
            self.outlet.chunk(kind::END, &chunk::to_bytes(&Ending { duration: self.reached, failure }));
            // A scene is freed late, by Python's collector, and should not hold on to these until then.
            (self.store, self.cast) = (Store::default(), Cast::default());
        }
        result
    }

    fn attempt(&mut self, action: impl FnOnce(&mut Self) -> Result<(), Error>) -> Result<(), Error> {
        if self.ended {
            return Err(Error::Invalid("it has already ended"));
        }
        if self.fault.is_none() {
            self.fault = action(self).err();
        }
        self.fault.clone().map_or(Ok(()), Err)
    }

    fn advance(&mut self, time: Time) -> Result<(), Error> {
        if time > self.latest {
            self.commit()?;
        }
        check::time(time)?;
        self.reached = self.reached.max(time);
        Ok(())
    }

    fn weight(&self) -> u64 {
        self.sink.weight + self.store.weight()
    }

    fn commit(&mut self) -> Result<(), Error> {
        let Some(moment) = self.pending.take() else { return Ok(()) };
        let Some(changes) = self.cast.changes(&moment)? else { return Ok(()) };
        check::moment(&moment, Error::Invalid)?;
        let (time, key) = (moment.time, self.weight() >= self.next_key);
        if key || self.sink.size() > CHUNK_SIZE {
            self.send_moments();
        }
        if key {
            self.sink.weight = 0;
        }
        let lengths = self.sink.lengths();
        let span = self.span.unwrap_or(Span { key, count: 0, first: time, last: time });
        self.sink.unsigned(Column::COUNTS, (time - span.last).0);
        self.store.begin_moment(key);
        self.cast.write(moment, changes, key, &mut self.store, &mut self.sink);
        let fits = Limit::DECODED.check(self.weight()).and(Limit::CHUNK.check(self.sink.size()));
        fits.and(self.store.fault()).inspect_err(|_| self.sink.truncate(lengths))?;
        self.span = Some(Span { count: span.count + 1, last: time, ..span });
        if key {
            self.next_key = (self.weight() + STRETCH_WEIGHT.max(8 * self.sink.weight)).min(Limit::DECODED.most / 2);
        }
        Ok(())
    }

    fn send_moments(&mut self) {
        if let Some(span) = self.span.take() {
            self.store.send(chunk::to_bytes(&span), &mut self.sink, &mut self.outlet);
        }
    }

    fn send(&mut self) {
        self.send_moments();
        if !self.ended {
            self.outlet.chunk(kind::REACH, &chunk::to_bytes(&self.reached));
            self.sent = self.reached;
        }
    }
}
