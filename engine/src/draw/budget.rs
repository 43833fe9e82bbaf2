//! A limit on the work of one frame.
//!
//! A small take can ask for any amount of drawing, and how much depends on the picture's size, so
//! only the renderer can tell. Work is counted in *steps*, each some 50 ns of painting or 4 to 8
//! bytes, before it is done. A sum does not depend on its order, so neither does a refusal.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Error;

pub const MOST_STEPS: u64 = 1 << 27;

/// The steps that a frame has taken, on all threads.
pub struct Budget {
    spent: AtomicU64,
    most: u64,
}

impl Default for Budget {
    fn default() -> Self {
        Self::new(MOST_STEPS)
    }
}

impl Budget {
    pub fn new(most: u64) -> Self {
        Self { spent: AtomicU64::new(0), most: most.min(MOST_STEPS) }
    }

    /// Whether the frame is still within the limit. If not, work may stop anywhere.
    pub fn spend(&self, steps: u64) -> bool {
        let steps = steps.min(MOST_STEPS + 1);
        self.spent.fetch_add(steps, Relaxed) + steps <= self.most
    }

    pub fn spent(&self) -> u64 {
        self.spent.load(Relaxed)
    }

    pub fn left(&self) -> u64 {
        self.most.saturating_sub(self.spent())
    }

    pub fn check(&self) -> Result<(), Error> {
        if self.spent() <= self.most { Ok(()) } else { Err(Error::Overdrawn) }
    }

    pub fn meter(&self) -> Meter<'_> {
        Meter { budget: self, spent: 0, reported: 0, within: self.check().is_ok() }
    }
}

/// One thread's way to spend in small amounts, without contending for each.
pub struct Meter<'a> {
    budget: &'a Budget,
    spent: u64,
    reported: u64,
    within: bool,
}

impl Meter<'_> {
    #[inline]
    pub fn spend(&mut self, steps: u64) -> bool {
        self.spent = self.spent.saturating_add(steps);
        if self.spent - self.reported > 1 << 16 {
            self.report();
        }
        self.within
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// Gives up on the frame.
    pub fn exhaust(&mut self) {
        self.spend(MOST_STEPS + 1);
    }

    fn report(&mut self) {
        self.within = self.budget.spend(self.spent - self.reported);
        self.reported = self.spent;
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.report();
    }
}
