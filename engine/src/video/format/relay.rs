//! Feeds x264 from a thread of its own, so that it starts on one picture while the next is drawn.
//!
//! One copy of the picture goes back and forth, and is brought up to date by the blocks that changed.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use super::x264::Encoder;
use super::{Coder, Effort, Store};
use crate::draw::{Nv12, Renderer};
use crate::frame::Frame;
use crate::video::h264::{Cue, Pacer};
use crate::video::{Error, Packet, Plan, Shot};

type Order = (Nv12, Cue);

pub struct Relay {
    plan: Plan,
    pacer: Pacer,
    thread: Option<(Sender<Order>, JoinHandle<Encoder>)>,
    /// The copy, with what the encoder gave out on taking it in.
    returns: Receiver<(Nv12, Result<Option<Packet>, Error>)>,
}

fn stopped<T>(_: T) -> Error {
    Error::encoder("the encoder's thread has stopped")
}

impl Relay {
    pub fn new(plan: &Plan, mut encoder: Encoder) -> Result<Self, Error> {
        let ((sender, pictures), (back, returns)) = (mpsc::channel(), mpsc::channel());
        back.send((Nv12::default(), Ok(None))).map_err(stopped)?;
        let thread = thread::Builder::new().spawn(move || {
            for (picture, cue) in pictures {
                let packet = encoder.code(&picture, cue);
                drop(back.send((picture, packet)));
            }
            encoder
        })?;
        Ok(Self { plan: *plan, pacer: Pacer::default(), thread: Some((sender, thread)), returns })
    }

    /// Waits for the copy to come back.
    fn reclaim(&self, store: Store) -> Result<Nv12, Error> {
        let (copy, packet) = self.returns.recv().map_err(stopped)?;
        packet?.map_or(Ok(()), store).map(|()| copy)
    }

    fn send(&mut self, picture: &Nv12, store: Store) -> Result<(), Error> {
        let Some((cue, (sender, _))) = self.pacer.cue(&self.plan, &picture.damage).zip(self.thread.as_ref()) else {
            return Ok(());
        };
        let mut copy = self.reclaim(store)?;
        copy.follow(picture);
        sender.send((copy, cue)).map_err(stopped)
    }

    fn join(&mut self) -> Option<Encoder> {
        let (sender, thread) = self.thread.take()?;
        drop(sender);
        thread.join().ok()
    }
}

impl Coder for Relay {
    fn restart(&mut self) {
        self.pacer.restart();
    }

    fn push(&mut self, renderer: &mut Renderer, frame: &Frame, shot: Shot, store: Store) -> Result<(), Error> {
        let picture = renderer.push_nv12(frame, self.plan.size)?;
        self.pacer.expect(shot);
        picture.map_or(Ok(()), |picture| self.send(picture, store))
    }

    fn finish(mut self: Box<Self>, renderer: &mut Renderer, store: Store) -> Result<Effort, Error> {
        while let Some(picture) = renderer.flush_nv12()? {
            self.send(picture, store)?;
        }
        self.reclaim(store)?;
        self.join().ok_or_else(|| stopped(()))?.finish(store)
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.join();
    }
}
