//! The memory that a video's workers share.
//!
//! A take's limits bound what one frame needs, and many workers would multiply that. So each claims
//! what its next frame may need, and waits until there is room. One at a time may go over, so that
//! any frame can be drawn, and workers that each hold a part never all wait for the rest.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

pub struct Room {
    state: Mutex<State>,
    freed: Condvar,
}

struct State {
    free: u64,
    overdrawn: bool,
}

/// A worker's part of the room, given back when it is dropped.
pub struct Claim<'a> {
    room: &'a Room,
    bytes: u64,
    overdrawn: bool,
}

impl Room {
    pub fn new(bytes: u64) -> Self {
        Self { state: Mutex::new(State { free: bytes, overdrawn: false }), freed: Condvar::new() }
    }

    pub fn claim(&self) -> Claim<'_> {
        Claim { room: self, bytes: 0, overdrawn: false }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Claim<'_> {
    /// Makes it this large, if that needs no waiting.
    pub fn try_resize(&mut self, bytes: u64) -> bool {
        self.settle(&mut self.room.state(), bytes)
    }

    /// Makes it this large, once it can be.
    pub fn resize(&mut self, bytes: u64) {
        let room = self.room;
        drop(room.freed.wait_while(room.state(), |state| !self.settle(state, bytes)));
    }

    fn settle(&mut self, state: &mut State, bytes: u64) -> bool {
        if let Some(free) = (state.free + self.bytes).checked_sub(bytes) {
            if self.overdrawn || bytes < self.bytes {
                self.room.freed.notify_all();
            }
            state.overdrawn &= !self.overdrawn;
            (state.free, self.bytes, self.overdrawn) = (free, bytes, false);
            return true;
        }
        self.overdrawn |= !std::mem::replace(&mut state.overdrawn, true);
        self.overdrawn
    }
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.resize(0);
    }
}

#[cfg(test)]
mod tests {
    use super::Room;

    #[test]
    fn one_claim_at_a_time_may_go_over() {
        let room = Room::new(10);
        let [mut first, mut second, mut third] = [(); 3].map(|()| room.claim());
        assert!(first.try_resize(6) && second.try_resize(100) && second.try_resize(200));
        assert!(!third.try_resize(5) && third.try_resize(4) && !first.try_resize(7));
        assert!(second.try_resize(0) && first.try_resize(7));
        std::thread::scope(|scope| {
            scope.spawn(|| third.resize(50));
            drop(first);
        });
        assert!(second.try_resize(6) && !second.try_resize(7));
    }
}
