//! A film as bytes: a [`Writer`] stores moments, and a [`Take`] gives back frames.
#![allow(unused_variables, clippy::unused_self)]

mod error;
mod limit;
mod note;
pub mod sample;

pub use error::Error;
pub use limit::Limit;
pub use note::{Ending, Failure, Header, Note, Sound};

use crate::frame::Frame;
use crate::moment::Moment;
use crate::time::Time;

pub struct Writer;

impl Writer {
    pub fn new(header: Header) -> Self {
        Self
    }
    pub fn moment(&mut self, moment: Moment) -> Result<(), Error> {
        Err(Error::Invalid("the codec is missing"))
    }
    pub fn note(&mut self, note: Note) {}
    pub fn sound(&mut self, sound: Sound) -> Result<(), Error> {
        Ok(())
    }
    pub fn reach(&mut self, time: Time) -> Result<(), Error> {
        Ok(())
    }
    pub fn drain(&mut self) -> Vec<u8> {
        Vec::new()
    }
    /// Closes the take. `drain` then gives its last bytes, even after an error.
    pub fn end(&mut self, duration: Time, failure: Option<Failure>) -> Result<(), Error> {
        Ok(())
    }
}

#[derive(Clone, Default)]
pub struct Take {}

impl Take {
    pub fn read(bytes: &[u8]) -> Result<Self, Error> {
        Err(Error::NotATake)
    }
    pub fn feed(&mut self, bytes: &[u8]) -> Result<(), Error> {
        Err(Error::NotATake)
    }
    pub fn finish(&mut self) -> Result<(), Error> {
        Err(Error::CutShort)
    }
    pub fn header(&self) -> Option<Header> {
        None
    }
    pub fn duration(&self) -> Time {
        Time::ZERO
    }
    pub fn has_picture(&self) -> bool {
        false
    }
    pub fn ending(&self) -> Option<&Ending> {
        None
    }
    pub fn notes(&self) -> &[Note] {
        &[]
    }
    pub fn sounds(&self) -> &[Sound] {
        &[]
    }
    /// A time past `duration` shows the picture at `duration`.
    pub fn frame_at(&mut self, time: Time) -> Result<Frame, Error> {
        Err(Error::Empty)
    }
    /// `None` if nothing changes in what has arrived.
    pub fn next_change(&mut self, time: Time) -> Option<Time> {
        None
    }
}
