//! A take that is still arriving, shared by the threads that draw it.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::{Error, Plan, Shot};
use crate::take::{Header, Take};

#[derive(Default)]
pub struct Feed {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    take: Take,
    /// The video's shots, as far as any thread has asked, each with the memory that reading it takes.
    shots: Vec<(Shot, u64)>,
    stopped: bool,
}

impl Feed {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits until `ready` has an answer.
    fn wait<T>(&self, mut ready: impl FnMut(&mut State) -> Result<Option<T>, Error>) -> Result<T, Error> {
        let mut state = self.state();
        loop {
            if state.stopped {
                return Err(Error::Cancelled);
            }
            if let Some(answer) = ready(&mut state)? {
                return Ok(answer);
            }
            state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
    }

    pub fn with_take<T>(&self, act: impl FnOnce(&mut Take) -> T) -> T {
        act(&mut self.state().take)
    }

    pub fn push(&self, bytes: &[u8]) -> Result<(), Error> {
        self.state().take.feed(bytes)?;
        self.changed.notify_all();
        Ok(())
    }

    /// Makes every wait, now or later, end in [`Error::Cancelled`].
    pub fn stop(&self) {
        self.state().stopped = true;
        self.changed.notify_all();
    }

    pub fn proceed(&self) -> Result<(), Error> {
        self.wait(|_| Ok(Some(())))
    }

    pub fn header(&self) -> Result<Header, Error> {
        self.wait(|state| Ok(state.take.header()))
    }

    /// The take, once it has ended.
    pub fn whole(&self) -> Result<Take, Error> {
        self.wait(|state| Ok(state.take.ending().map(|_| state.take.clone())))
    }

    /// Shot number `index` and its memory, or `None` if the video has fewer. `reader` is given what it needs to draw it.
    pub fn shot(&self, plan: &Plan, index: usize, reader: &mut Take) -> Result<Option<(Shot, u64)>, Error> {
        self.wait(|State { take, shots, .. }| {
            while shots.len() <= index {
                let Some(frame) = shots.last().map_or(Some(0), |(shot, _)| shot.next) else { return Ok(Some(None)) };
                let Some(shot) = plan.shot(take, frame)? else { return Ok(None) };
                shots.push((shot, take.memory_at(plan.time(frame))?));
            }
            reader.catch_up(take);
            Ok(Some(Some(shots[index])))
        })
    }
}
