//! The most that a take may hold. Writers and readers refuse the same things.

use super::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit {
    pub most: u64,
    pub what: &'static str,
}

impl Limit {
    pub const SIDE: Self = Self { most: 16_384, what: "pixels along a side of a picture" };

    pub fn check(self, amount: u64) -> Result<(), Error> {
        if amount <= self.most { Ok(()) } else { Err(Error::OverLimit(self)) }
    }
}
