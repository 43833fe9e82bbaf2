//! The chunks of moments, kept as they came, and a cursor that decodes its way along them.

use std::sync::Arc;

use super::asset::Library;
use super::cast::Cast;
use super::chunk::{self, Span};
use super::column::{Column, Source};
use super::{Error, Limit, check};
use crate::moment::Moment;
use crate::time::Time;

const OUT_OF_ORDER: Error = Error::Damaged("its moments are out of order");

#[derive(Clone)]
struct Chunk {
    span: Span,
    /// The chunk that its stretch begins with.
    key: usize,
    columns: Arc<[u8]>,
}

#[derive(Default)]
pub struct Reel {
    pub library: Library,
    chunks: Vec<Chunk>,
    cursor: Option<Box<Cursor>>,
    /// The last seek that failed: its stretch, its time and why. Later times fail too, with nothing decoded again.
    fault: Option<(usize, Time, Error)>,
}

/// Shares the bytes and the decoded assets, but finds its own place.
impl Clone for Reel {
    fn clone(&self) -> Self {
        Self { library: self.library.clone(), chunks: self.chunks.clone(), cursor: None, fault: None }
    }
}

struct Cursor {
    cast: Cast,
    /// What checking the moment found, once that has been done.
    verdict: Option<Result<u64, Error>>,
    chunk: usize,
    source: Source,
    /// The most that a chunk of this stretch has unpacked to.
    unpacked: u64,
    /// How many of the chunk's moments are unread, and the time of the first of them.
    left: u32,
    next: Time,
}

impl Cursor {
    fn open(cast: Cast, chunks: &[Chunk], chunk: usize, allowance: u64) -> Result<Box<Self>, Error> {
        let Chunk { span, columns, .. } = &chunks[chunk];
        let mut source = Source::unpack(columns, allowance)?;
        if source.unsigned(Column::COUNTS)? != 0 {
            return Err(OUT_OF_ORDER);
        }
        Ok(Box::new(Self {
            cast,
            verdict: None,
            chunk,
            unpacked: source.size(),
            source,
            left: span.count,
            next: span.first,
        }))
    }

    fn step(&mut self, span: Span, library: &mut Library) -> Result<(), Error> {
        self.cast.read(self.next, library, &mut self.source)?;
        (self.verdict, self.left) = (None, self.left - 1);
        if self.left == 0 {
            return self.source.expect_end();
        }
        self.next = self.next + Time(self.source.unsigned(Column::COUNTS)?);
        if self.next > span.last { Err(OUT_OF_ORDER) } else { Ok(()) }
    }
}

impl Reel {
    /// Gives the time of the chunk's last moment.
    pub fn add(&mut self, body: &[u8]) -> Result<Time, Error> {
        let (span, columns) = chunk::parse::<Span>(body)?;
        let before = self.chunks.last();
        if span.count == 0 || span.last < span.first || before.is_some_and(|before| span.first < before.span.last) {
            return Err(OUT_OF_ORDER);
        }
        check::time(span.last)?;
        let key = if span.key { self.chunks.len() } else { before.ok_or(OUT_OF_ORDER)?.key };
        self.chunks.push(Chunk { span, key, columns: columns.into() });
        Ok(span.last)
    }

    pub fn catch_up(&mut self, leader: &Self) {
        self.chunks.extend(leader.chunks.iter().skip(self.chunks.len()).cloned());
        self.library.catch_up(&leader.library);
    }

    pub fn is_empty(&self) -> bool {
        self.chunks.is_empty()
    }

    /// The moment that holds at `time`, and when the next one begins. The first moment also holds before its time.
    pub fn seek(&mut self, time: Time) -> Result<(&Moment, Option<Time>), Error> {
        let time = time.max(self.chunks.first().ok_or(Error::Empty)?.span.first);
        let goal = self.chunks.partition_point(|chunk| chunk.span.first <= time) - 1;
        let key = self.chunks[goal].key;
        if let Some((.., error)) = self.fault.as_ref().filter(|&&(stretch, from, _)| stretch == key && from <= time) {
            return Err(error.clone());
        }
        let cursor = self.wind(time, goal).inspect_err(|error| self.fault = Some((key, time, error.clone())))?;
        let cursor = self.cursor.insert(cursor);
        cursor.verdict.get_or_insert_with(|| check::moment(&cursor.cast.moment, Error::Damaged)).clone()?;
        let later = self.chunks.get(goal + 1).map(|chunk| chunk.span.first);
        Ok((&cursor.cast.moment, if cursor.left > 0 { Some(cursor.next) } else { later }))
    }

    /// About the most bytes that any reader fills on its way to where this one is, and with a frame there.
    pub fn memory(&self) -> u64 {
        let Some(cursor) = &self.cursor else { return 0 };
        let (decoded, frame) = (Limit::DECODED.most - cursor.source.allowance, cursor.verdict.clone());
        decoded + cursor.unpacked + self.library.heaviest() + frame.and_then(Result::ok).unwrap_or(0)
    }

    /// A cursor at `time`, which lies in chunk `goal`.
    fn wind(&mut self, time: Time, goal: usize) -> Result<Box<Cursor>, Error> {
        let key = self.chunks[goal].key;
        let mut cursor =
            match self.cursor.take().filter(|cursor| cursor.chunk >= key && cursor.cast.moment.time <= time) {
                Some(cursor) => cursor,
                None => {
                    self.library.begin_stretch();
                    Cursor::open(Cast::default(), &self.chunks, key, Limit::DECODED.most)?
                }
            };
        loop {
            if cursor.left > 0 && cursor.next <= time {
                cursor.step(self.chunks[cursor.chunk].span, &mut self.library)?;
            } else if cursor.left == 0 && cursor.chunk < goal {
                let Cursor { cast, chunk, source, unpacked, .. } = *cursor;
                let allowance = source.allowance;
                drop(source);
                cursor = Cursor::open(cast, &self.chunks, chunk + 1, allowance)?;
                cursor.unpacked = cursor.unpacked.max(unpacked);
            } else {
                return Ok(cursor);
            }
        }
    }
}
